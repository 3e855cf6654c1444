//! The statistics as titled charts with their captions, which the text page and the report both show.

use std::cmp::Reverse;
use std::fmt::Display;

use itertools::Itertools;
use make24::{CardStats, FormStats, Lang, Measure, RatedStats, Record, Share, Stats, Technique, WayStats};

use crate::output::{Bar, named, percent, ties};
use crate::text::{counted, grouped};

pub struct Section {
    pub title: &'static str,
    pub caption: String,
    /// The names of the figures, if a bar has several.
    pub columns: &'static [&'static str],
    /// Labels, and what they mean.
    pub glossary: Vec<(String, String)>,
    bars: Vec<Bar>,
    most_charted: usize,
}

impl Section {
    fn new(title: &'static str, caption: impl Into<String>, bars: Vec<Bar>) -> Self {
        Self { title, caption: caption.into(), columns: &[], glossary: Vec::new(), bars, most_charted: 15 }
    }

    pub fn charted(&self) -> &[Bar] {
        &self.bars[..self.bars.len().min(self.most_charted)]
    }

    /// The rows that get no bar, as text.
    pub fn rest(&self) -> impl ExactSizeIterator<Item = String> {
        self.bars.iter().skip(self.most_charted).map(|bar| format!("{}: {}", bar.label, bar.figures.join(" / ")))
    }
}

pub fn title(stats: &Stats) -> String {
    format!("Making {}", stats.rules.target())
}

pub fn summary(stats: &Stats) -> String {
    let (hands, solvable, unsolvable) =
        (counted(stats.hands.total, "hand"), grouped(stats.hands.solvable), grouped(stats.unsolvable()));
    let solutions =
        stats.rated.as_ref().map(|rated| format!(", with {}", counted(rated.solutions, "distinct solution")));
    format!("{hands}: {solvable} solvable{}, and {unsolvable} not.", solutions.unwrap_or_default())
}

/// Each share, with what it counts and how. Draws mean nothing if some cards have more copies than others.
pub fn headlines(stats: &Stats) -> impl Iterator<Item = (Share, &'static str, &'static str)> {
    let deck = stats.rules.deck();
    let is_even = deck.cards().map(|card| deck.copies(card)).all_equal();
    let draws = is_even.then_some((stats.draws, "draws", "each ordered pick of values counts once"));
    let hands = (stats.hands, "hands", "each set of values counts once");
    [hands, (stats.deals, "deals", "hands come as often as a shuffled deck gives them")].into_iter().chain(draws)
}

pub fn by_card(stats: &Stats) -> Section {
    let bar = |(card, of): (&u16, &CardStats)| Bar {
        label: card.to_string(),
        length: of.deals.fraction(),
        figures: [of.deals, of.hands].map(|share| percent(share.solvable, share.total)).into(),
    };
    let (by_deals, by_hands) = (stats.luckiest_cards(Measure::Deals), stats.luckiest_cards(Measure::Hands));
    let luckiest = |cards: &[u16]| match cards {
        _ if cards.len() == stats.by_card.len() => "no card is luckier than another".to_owned(),
        [card] => format!("the luckiest card is {card}"),
        _ => format!("the luckiest cards are {}, which tie", named(cards)),
    };
    let verdict = if by_deals == by_hands {
        format!("By both measures, {}.", luckiest(&by_deals))
    } else {
        format!("By deals, {}. By hands, {}.", luckiest(&by_deals), luckiest(&by_hands))
    };
    let caption = format!(
        "Of the real deals and of the hands that hold each card, the solvable share. The bars show deals. {verdict}"
    );
    let section = Section::new("Solvability by card", caption, stats.by_card.iter().map(bar).collect());
    Section { columns: &["of deals", "of hands"], most_charted: 30, ..section }
}

/// The other sections that have rows, with those together that belong side by side.
pub fn groups(stats: &Stats) -> Vec<Vec<Section>> {
    let (rated, ways) = (stats.rated.as_ref(), stats.ways.as_ref());
    let methods = [
        rated.map(techniques_section),
        ways.map(|ways| last_steps_section(ways, rated)),
        ways.and_then(|ways| ways.forms.as_ref()).map(|forms| forms_section(forms, stats.hands.solvable)),
    ];
    let mut groups =
        rated.iter().flat_map(|rated| [solution_sections(rated), difficulty_sections(rated)]).collect_vec();
    groups.push(methods.into_iter().flatten().collect());
    groups.iter_mut().for_each(|group| group.retain(|section| !section.bars.is_empty()));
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

fn counts(counts: impl IntoIterator<Item = (impl Display, u64)>) -> Vec<Bar> {
    let counts = Vec::from_iter(counts);
    let most = counts.iter().map(|&(_, count)| count).fold(1, u64::max) as f64;
    let bar = |label: String, count: u64| Bar { label, length: count as f64 / most, figures: vec![grouped(count)] };
    counts.into_iter().map(|(item, count)| bar(item.to_string(), count)).collect()
}

fn solution_sections(rated: &RatedStats) -> Vec<Section> {
    let richest = rated.most_solutions.top().iter().map(|record| (record.hand(), record.solutions().len() as u64));
    let caption = format!("By number of distinct solutions.{}", ties(&rated.most_solutions));
    vec![
        Section::new(
            "Solutions per hand",
            "Hands with each number of distinct solutions.",
            counts(rated.solution_counts.clone()),
        ),
        Section::new("Most solutions", caption, counts(richest)),
    ]
}

fn difficulty_sections(rated: &RatedStats) -> Vec<Section> {
    let bar = |record: &Record| {
        let score = record.difficulty()?;
        Some(Bar { label: record.hand().to_string(), length: score / 100.0, figures: vec![format!("{score:.1}")] })
    };
    let caption = format!("By difficulty, out of 100.{}", ties(&rated.hardest));
    vec![
        Section::new("Levels", "Hands at each level, from 1 (easy) to 5 (hard).", counts(rated.levels.clone())),
        Section::new("Difficulty", "Hands in each band of difficulty.", counts(bands(rated))),
        Section::new("Hardest hands", caption, rated.hardest.top().iter().filter_map(bar).collect()),
    ]
}

fn is_factor_pair(technique: Technique) -> bool {
    matches!(technique, Technique::Factors(..))
}

fn techniques_section(rated: &RatedStats) -> Section {
    let techniques = techniques(rated);
    // One factor pair explains the others.
    let terms = techniques.iter().map(|&(term, _)| term).unique_by(|&term| (!is_factor_pair(term)).then_some(term));
    let glossary = terms.map(|term| (term.to_string(), term.meaning(Lang::En))).collect();
    let caption = "Hands that have a solution by each method. A hand can have several.";
    Section { glossary, ..Section::new("Techniques", caption, counts(techniques)) }
}

fn last_steps_section(ways: &WayStats, rated: Option<&RatedStats>) -> Section {
    let contrast = |(technique, hands): (Technique, u64)| {
        let Technique::Factors(low, high) = technique else { return None };
        let (step, ending) = ways.last_steps.iter().find(|(step, _)| *step == format!("{low}*{high}"))?;
        (*ending != hands).then(|| {
            let (ending, hands) = (grouped(ending), grouped(hands));
            format!(
                " A technique describes a solution only as it is printed, \
                 so {technique} ({hands}) and the last step {step} ({ending}) differ."
            )
        })
    };
    let contrast = rated.and_then(|rated| techniques(rated).into_iter().find_map(contrast)).unwrap_or_default();
    let caption = format!("Hands that can end with each step, however a solution is rearranged.{contrast}");
    Section::new("Last steps", caption, counts(ways.last_steps.clone()))
}

fn forms_section(forms: &FormStats, solvable: u64) -> Section {
    let cover = |hands: u64| format!("{} ({})", grouped(hands), percent(hands, solvable));
    let useful = forms.ranking.iter().filter(|(_, hands)| *hands > 0).cloned().collect_vec();
    let caption = format!(
        "Hands that each algebraic form solves, with the cards in any order. Of the {} forms, {} solve nothing. \
         Of the solvable hands, the top six cover {} together, and the six that are commonly taught cover {}.",
        forms.ranking.len(),
        forms.ranking.len() - useful.len(),
        cover(forms.top_six_cover),
        cover(forms.taught_six_cover),
    );
    Section::new("Forms", caption, counts(useful))
}
