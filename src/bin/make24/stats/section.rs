//! The statistics as titled tables, which the text page, the CSV and the report all show.

use std::fmt::{self, Display};

use make24::{FormStats, RatedStats, Record, Share, Stats};

use crate::output::{Bar, percent};
use crate::text::{counted, grouped};

pub struct Section {
    /// Its name in the CSV.
    pub key: &'static str,
    pub title: &'static str,
    pub caption: String,
    pub rows: Vec<Row>,
    /// How many rows get a bar at first sight.
    pub charted: usize,
}

pub struct Row {
    pub item: String,
    pub value: Amount,
    /// The whole, if the value is a share of one.
    pub of: Option<u64>,
}

#[derive(Clone, Copy)]
pub enum Amount {
    Count(u64),
    Score(f64),
}

impl Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Count(count) => write!(f, "{count}"),
            Self::Score(score) => write!(f, "{score:.1}"),
        }
    }
}

fn counts(counts: impl IntoIterator<Item = (impl Display, u64)>) -> Vec<Row> {
    counts
        .into_iter()
        .map(|(item, count)| Row { item: item.to_string(), value: Amount::Count(count), of: None })
        .collect()
}

fn shares(shares: impl IntoIterator<Item = (impl Display, Share)>) -> Vec<Row> {
    let row = |item: String, share: Share| Row { item, value: Amount::Count(share.solvable), of: Some(share.total) };
    shares.into_iter().map(|(item, share)| row(item.to_string(), share)).collect()
}

impl Section {
    fn new(key: &'static str, title: &'static str, caption: impl Into<String>, rows: Vec<Row>) -> Self {
        Self { key, title, caption: caption.into(), rows, charted: 15 }
    }

    pub fn bars(&self) -> Vec<Bar> {
        let most = self.rows.iter().map(|row| if let Amount::Count(count) = row.value { count } else { 0 }).max();
        let bar = |row: &Row| {
            let (length, figure) = match (row.value, row.of) {
                (Amount::Score(score), _) => (score / 100.0, row.value.to_string()),
                (Amount::Count(count), None) => (count as f64 / most.unwrap_or(0).max(1) as f64, grouped(count)),
                (Amount::Count(count), Some(of)) => (
                    count as f64 / of as f64,
                    format!("{} ({} of {})", percent(count, of), grouped(count), grouped(of)),
                ),
            };
            Bar { label: row.item.clone(), length, figure }
        };
        self.rows.iter().map(bar).collect()
    }
}

pub fn summary(stats: &Stats) -> String {
    let (hands, solvable, unsolvable) =
        (counted(stats.hands.total, "hand"), grouped(stats.hands.solvable), grouped(stats.unsolvable()));
    let solutions =
        stats.rated.as_ref().map(|rated| format!(", with {}", counted(rated.solutions, "distinct solution")));
    format!("{hands}: {solvable} solvable{}, and {unsolvable} not.", solutions.unwrap_or_default())
}

/// The single figures, which the pages give in words.
pub fn totals(stats: &Stats) -> [Section; 2] {
    let (rated, forms) = (stats.rated.as_ref(), stats.ways.as_ref().and_then(|ways| ways.forms.as_ref()));
    let totals = [
        ("hands", Some(stats.hands.total)),
        ("solvable", Some(stats.hands.solvable)),
        ("unsolvable", Some(stats.unsolvable())),
        ("solutions", rated.map(|rated| rated.solutions)),
        ("needs_fractions", rated.map(|rated| rated.needs_fractions)),
        ("top_six_forms", forms.map(|forms| forms.top_six_cover)),
        ("taught_six_forms", forms.map(|forms| forms.taught_six_cover)),
    ];
    let fraction_hands = rated.iter().flat_map(|rated| &rated.fraction_hands).map(|hand| (hand, 1));
    [
        Section::new("total", "", "", counts(totals.into_iter().filter_map(|(name, count)| Some((name, count?))))),
        Section::new("fraction_hands", "", "", counts(fraction_hands)),
    ]
}

/// Each section that has rows.
pub fn sections(stats: &Stats) -> Vec<Section> {
    let mut sections = vec![
        Section::new(
            "solvable_share",
            "Solvable share",
            "By hand, each set of values counts once. By deal, hands come as often as a shuffled deck gives them. \
             By draw, each ordered pick of values counts once.",
            shares([("hands", stats.hands), ("deals", stats.deals), ("draws", stats.draws)]),
        ),
        Section::new(
            "by_card",
            "Solvability by card",
            "The solvable share of the hands that hold each card.",
            shares(stats.by_card.clone()),
        ),
    ];
    sections.extend(stats.rated.iter().flat_map(rated_sections));
    if let Some(ways) = &stats.ways {
        let caption = "Hands that can end with each step, in any way.";
        sections.push(Section::new("last_steps", "Last steps", caption, counts(ways.last_steps.clone())));
        sections.extend(ways.forms.as_ref().map(|forms| forms_section(forms, stats.hands.solvable)));
    }
    sections.retain(|section| !section.rows.is_empty());
    sections
}

fn rated_sections(rated: &RatedStats) -> [Section; 6] {
    let tens = (0..).step_by(10).map(|low| format!("{low}..{}", low + 10)).zip(rated.difficulties);
    let score = |record: &Record| {
        Some(Row { item: record.hand().to_string(), value: Amount::Score(record.difficulty()?), of: None })
    };
    let richest = rated.most_solutions.iter().map(|record| (record.hand(), record.solutions().len() as u64));
    let mut techniques = Vec::from_iter(rated.techniques.clone());
    techniques.sort_by_key(|&(_, hands)| std::cmp::Reverse(hands));
    [
        Section::new(
            "solution_counts",
            "Solutions per hand",
            "Hands with each number of distinct solutions.",
            counts(rated.solution_counts.clone()),
        ),
        Section::new(
            "levels",
            "Levels",
            "Hands at each level, from 1 (easy) to 5 (hard).",
            counts(rated.levels.clone()),
        ),
        Section::new(
            "difficulties",
            "Difficulty",
            "Hands in each band of difficulty.",
            counts(tens.filter(|_| rated.solutions > 0)),
        ),
        Section::new(
            "hardest",
            "Hardest hands",
            "By difficulty, out of 100.",
            rated.hardest.iter().filter_map(score).collect(),
        ),
        Section::new("most_solutions", "Most solutions", "By number of distinct solutions.", counts(richest)),
        Section::new("techniques", "Techniques", "Hands that have a solution by each method.", counts(techniques)),
    ]
}

fn forms_section(forms: &FormStats, solvable: u64) -> Section {
    let cover = |hands: u64| format!("{} ({})", grouped(hands), percent(hands, solvable));
    let caption = format!(
        "Hands that each of the {} algebraic forms solves, with the cards in any order. \
         Of the solvable hands, the top six cover {} together, and the six that are commonly taught cover {}.",
        forms.ranking.len(),
        cover(forms.top_six_cover),
        cover(forms.taught_six_cover),
    );
    Section::new("forms", "Forms", caption, counts(forms.ranking.clone()))
}
