//! The statistics as bar charts with their captions, which the text page and the report both show.

use std::cmp::Reverse;
use std::fmt::Display;

use itertools::Itertools;
use make24::{FormStats, Lang, RatedStats, Rules, Stats, Technique, WayStats};

use super::sentences::{difficulty_note, luckiest_cards};
use crate::output::{Bar, percent, ties};
use crate::text::{counted, grouped};

/// The rows of a chart that get a bar. The chart of cards has more, so that it shows most decks whole.
const MAX_BARS: usize = 15;
const MAX_CARD_BARS: usize = 30;
/// How many forms are commonly taught, and so how many of the best are set beside them.
const TAUGHT_FORMS: usize = 6;

pub struct Chart {
    pub title: &'static str,
    pub caption: String,
    /// The heading of the labels.
    pub label_column: &'static str,
    /// The heading of each figure.
    pub figure_columns: Vec<&'static str>,
    /// Labels, and what they mean.
    pub glossary: Vec<(String, String)>,
    rows: Vec<Bar>,
    max_bars: usize,
}

impl Chart {
    /// `columns` are the headings of the labels and of the one figure.
    fn new(title: &'static str, caption: impl Into<String>, columns: [&'static str; 2], rows: Vec<Bar>) -> Self {
        let [label_column, figure_column] = columns;
        let (caption, figure_columns) = (caption.into(), vec![figure_column]);
        Self { title, caption, label_column, figure_columns, glossary: Vec::new(), rows, max_bars: MAX_BARS }
    }

    pub fn bars(&self) -> &[Bar] {
        &self.rows[..self.rows.len().min(self.max_bars)]
    }

    /// The rows that get no bar, as text.
    pub fn further_rows(&self) -> impl ExactSizeIterator<Item = String> {
        self.rows.iter().skip(self.max_bars).map(|row| format!("{}: {}", row.label, row.figures.join(" / ")))
    }
}

pub fn by_card(stats: &Stats) -> Chart {
    let mut rows = Vec::new();
    for (card, holding) in &stats.by_card {
        let figures = [holding.deals, holding.hands].map(|share| percent(share.solvable, share.total));
        rows.push(Bar { label: card.to_string(), length: holding.deals.fraction(), figures: figures.into() });
    }
    let caption = format!(
        "The solvable share of the deals and of the hands that hold each card. The bars show deals. {}",
        luckiest_cards(stats)
    );
    let mut chart = Chart::new("Solvability by card", caption, ["card", "of deals"], rows);
    chart.figure_columns.push("of hands");
    chart.max_bars = MAX_CARD_BARS;
    chart
}

/// The other charts that have rows, with those together that belong side by side.
pub fn groups(stats: &Stats) -> Vec<Vec<Chart>> {
    let (mut groups, mut methods) = (Vec::new(), Vec::new());
    if let Some(rated) = &stats.rated {
        groups.push(solution_charts(rated));
        groups.push(difficulty_charts(rated, &stats.rules));
        methods.push(techniques_chart(rated));
    }
    if let Some(ways) = &stats.ways {
        methods.push(last_steps_chart(ways, stats.rated.as_ref()));
        if let Some(forms) = &ways.forms {
            methods.push(forms_chart(forms, stats));
        }
    }
    groups.push(methods);
    for group in &mut groups {
        group.retain(|chart| !chart.rows.is_empty());
    }
    groups
}

/// The bands of difficulty, if any hand has one.
pub fn bands(rated: &RatedStats) -> impl Iterator<Item = (String, u64)> {
    let ends = rated.difficulties.keys().skip(1).chain([&100]);
    rated.difficulties.iter().zip(ends).map(|((low, &hands), end)| (format!("{low}..{end}"), hands))
}

/// The most used first.
pub fn techniques(rated: &RatedStats) -> Vec<(Technique, u64)> {
    rated.techniques.clone().into_iter().sorted_by_key(|&(_, hands)| Reverse(hands)).collect()
}

/// A row for each count. The largest has the full length.
fn count_rows(counts: impl IntoIterator<Item = (impl Display, u64)>) -> Vec<Bar> {
    let counts = Vec::from_iter(counts);
    let most = counts.iter().map(|&(_, count)| count).fold(1, u64::max) as f64;
    let row = |label: String, count: u64| Bar { label, length: count as f64 / most, figures: vec![grouped(count)] };
    counts.into_iter().map(|(item, count)| row(item.to_string(), count)).collect()
}

fn solution_charts(rated: &RatedStats) -> Vec<Chart> {
    let per_hand = Chart::new(
        "Solutions per hand",
        "Hands with each number of distinct solutions.",
        ["solutions", "hands"],
        count_rows(rated.solution_counts.clone()),
    );
    // Where no hand has a second solution, as with `+` and `-` alone, there is nothing to rank.
    if rated.solution_counts.keys().all(|&solutions| solutions == 1) {
        return vec![per_hand];
    }
    let most = Chart::new(
        "Most solutions",
        format!("By number of distinct solutions.{}", ties(&rated.most_solutions)),
        ["hand", "solutions"],
        count_rows(rated.most_solutions.top().iter().map(|record| (record.hand(), record.solutions().len() as u64))),
    );
    vec![per_hand, most]
}

fn difficulty_charts(rated: &RatedStats, rules: &Rules) -> Vec<Chart> {
    let levels = format!("Hands at each level, from 1 (easy) to 5 (hard). {}", difficulty_note(rules));
    vec![
        Chart::new("Levels", levels, ["level", "hands"], count_rows(rated.levels.clone())),
        Chart::new("Difficulty", "Hands in each band of difficulty.", ["band", "hands"], count_rows(bands(rated))),
        hardest_chart(rated),
    ]
}

fn hardest_chart(rated: &RatedStats) -> Chart {
    let mut rows = Vec::new();
    for record in rated.hardest.top() {
        let (label, difficulty) = (record.hand().to_string(), record.difficulty().unwrap_or_default());
        rows.push(Bar { label, length: difficulty / 100.0, figures: vec![format!("{difficulty:.1}")] });
    }
    let mut caption =
        "By difficulty, out of 100. Where that is equal, the unrounded cost behind it sets the order.".to_owned();
    if let (Some(first), tied @ 2..) = (rows.first(), rated.hardest.tied_first()) {
        caption += &format!(" {} hands round to {}.", grouped(tied), first.figures[0]);
    }
    Chart::new("Hardest hands", caption, ["hand", "difficulty"], rows)
}

fn techniques_chart(rated: &RatedStats) -> Chart {
    let caption = "Hands that have a solution by each method. A hand can have several.";
    let mut chart = Chart::new("Techniques", caption, ["technique", "hands"], count_rows(techniques(rated)));
    let mut has_factor_pair = false;
    for (technique, _) in techniques(rated) {
        let is_factor_pair = matches!(technique, Technique::Factors(..));
        // One factor pair explains the others.
        if !(is_factor_pair && has_factor_pair) {
            chart.glossary.push((technique.to_string(), technique.meaning(Lang::En)));
        }
        has_factor_pair |= is_factor_pair;
    }
    chart
}

fn last_steps_chart(ways: &WayStats, rated: Option<&RatedStats>) -> Chart {
    let contrast = rated.and_then(|rated| contrast_with_techniques(ways, rated)).unwrap_or_default();
    let caption = format!("Hands that can end with each step, however a solution is rearranged.{contrast}");
    Chart::new("Last steps", caption, ["step", "hands"], count_rows(ways.last_steps.clone()))
}

/// Explains why a factor pair such as `3x8` and the last step `3*8` have different counts, if any have.
fn contrast_with_techniques(ways: &WayStats, rated: &RatedStats) -> Option<String> {
    for (technique, by_technique) in techniques(rated) {
        if let Technique::Factors(low, high) = technique
            && let Some((step, by_step)) = ways.last_steps.iter().find(|(step, _)| *step == format!("{low}*{high}"))
            && *by_step != by_technique
        {
            let (by_technique, by_step) = (grouped(by_technique), grouped(by_step));
            return Some(format!(
                " A technique describes a solution only as it is printed, \
                 so {technique} ({by_technique}) and the last step {step} ({by_step}) differ."
            ));
        }
    }
    None
}

fn forms_chart(forms: &FormStats, stats: &Stats) -> Chart {
    let useful = forms.ranking.iter().filter(|(_, hands)| *hands > 0).cloned().collect_vec();
    let mut caption = "Hands that each algebraic form solves, using all four cards in any order.".to_owned();
    let (all, idle) = (counted(forms.ranking.len(), "form"), forms.ranking.len() - useful.len());
    if idle > 0 {
        caption += &format!(" Of the {all}, {idle} {} nothing.", if idle == 1 { "solves" } else { "solve" });
    }
    if useful.len() > TAUGHT_FORMS {
        let cover = |hands: u64| format!("{} ({})", grouped(hands), percent(hands, stats.hands.solvable));
        caption += &format!(" Of the solvable hands, the top six cover {} together.", cover(forms.top_six_cover));
        // The taught forms use all four of the classic operators.
        if stats.rules.ops().is_classic() {
            caption += &format!(" The six that are commonly taught cover {}.", cover(forms.taught_six_cover));
        }
    }
    Chart::new("Forms", caption, ["form", "hands"], count_rows(useful))
}
