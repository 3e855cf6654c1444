//! What the statistics say in words, in the text page and in the report.

use itertools::Itertools;
use make24::{Measure, Rules, Share, Solutions, Stats};

use super::commands::Commands;
use crate::output::named;
use crate::text::{counted, grouped};

pub fn title(stats: &Stats) -> String {
    format!("Making {}", stats.rules.target())
}

pub fn summary(stats: &Stats) -> String {
    let (hands, solvable) = (counted(stats.hands.total, "hand"), grouped(stats.hands.solvable));
    let solutions = match &stats.rated {
        Some(rated) => format!(", with {}", counted(rated.solutions, "distinct solution")),
        None => String::new(),
    };
    format!("{hands}: {solvable} solvable{solutions}, and {} not.", grouped(stats.unsolvable()))
}

/// The solvable share by one way of counting.
pub struct Headline {
    pub share: Share,
    /// What is counted: hands, deals or draws.
    pub unit: &'static str,
    pub meaning: &'static str,
}

/// Draws are no one's chance if some cards have more copies than others, so such a deck has none.
pub fn headlines(stats: &Stats) -> Vec<Headline> {
    let mut headlines = vec![
        Headline { share: stats.hands, unit: "hands", meaning: "each set of values counts once" },
        Headline { share: stats.deals, unit: "deals", meaning: "hands come as often as a shuffled deck gives them" },
    ];
    let deck = stats.rules.deck();
    if deck.cards().map(|card| deck.copies(card)).all_equal() {
        headlines.push(Headline {
            share: stats.draws,
            unit: "draws",
            meaning: "each ordered pick of values counts once",
        });
    }
    headlines
}

pub fn luckiest_cards(stats: &Stats) -> String {
    let (by_deals, by_hands) = (stats.luckiest_cards(Measure::Deals), stats.luckiest_cards(Measure::Hands));
    let luckiest = |cards: &[u16]| match cards {
        _ if cards.len() == stats.by_card.len() => "no card is luckier than another".to_owned(),
        [card] => format!("the luckiest card is {card}"),
        _ => format!("the luckiest cards are {}, which tie", named(cards)),
    };
    if by_deals == by_hands {
        format!("By deals and by hands, {}.", luckiest(&by_deals))
    } else {
        format!("By deals, {}. By hands, {}.", luckiest(&by_deals), luckiest(&by_hands))
    }
}

/// What comes first in each chart.
pub fn findings(stats: &Stats) -> Vec<String> {
    let mut findings = vec![luckiest_cards(stats)];
    if let Some(rated) = &stats.rated {
        if let Some(hardest) = rated.hardest.top().first() {
            findings.push(format!("No hand is harder than {}: {}.", hardest.hand(), hardest.solutions()[0]));
        }
        if let Some(record) = rated.most_solutions.top().first().filter(|record| record.solutions().len() > 1) {
            let solutions = grouped(record.solutions().len());
            findings.push(format!("No hand has more distinct solutions than {}, with {solutions}.", record.hand()));
        }
        if rated.needs_fractions > 0 {
            findings.push(format!("{} can be solved only through a fraction.", counted(rated.needs_fractions, "hand")));
        }
    }
    if let Some(ways) = &stats.ways {
        if let Some((step, hands)) = ways.last_steps.first() {
            findings.push(format!("No last step is commoner than {step}, which can end {}.", counted(hands, "hand")));
        }
        if let Some((form, hands @ 1..)) = ways.forms.as_ref().and_then(|forms| forms.ranking.first()) {
            findings.push(format!("No form solves more than {form}, with {}.", counted(hands, "hand")));
        }
    }
    findings
}

/// How far difficulty can be trusted under these rules.
pub fn difficulty_note(rules: &Rules) -> &'static str {
    if *rules == Rules::default() {
        "Difficulty is fitted to people's solving times in the classic game."
    } else {
        "Difficulty is fitted to people's solving times in the classic game. Under these rules it gives an order, \
         but its levels are not fifths, and can't be compared with another game's."
    }
}

/// A sentence, and the command that it leads up to.
pub struct Note {
    pub sentence: String,
    pub command: Option<String>,
}

impl Note {
    fn plain(sentence: impl Into<String>) -> Self {
        Self { sentence: sentence.into(), command: None }
    }

    pub fn with_command(sentence: impl Into<String>, command: String) -> Self {
        Self { sentence: sentence.into(), command: Some(command) }
    }
}

/// What is left out and why, and then how to get it.
pub fn left_out(stats: &Stats, commands: &Commands) -> Vec<Note> {
    let rules = &stats.rules;
    let mut notes = stats.left_out().into_iter().map(Note::plain).collect_vec();
    if stats.rated.is_none() && Solutions::choose(None, true, rules, rules.cards()).is_ok() {
        notes.push(match commands.stats_of_all_solutions() {
            Ok(command) => Note::with_command(
                "For the hardest hands and the other ratings, find all solutions, which takes longer:",
                command,
            ),
            Err(refusal) => Note::plain(format!("Finding all solutions here is past a limit: {refusal}.")),
        });
        notes.push(Note::plain(difficulty_note(rules)));
    }
    if stats.unsolvable() > stats.unsolvable_hands.len() as u64 {
        notes.push(Note::with_command("To list all the unsolvable hands, run:", commands.list_unsolvable()));
    }
    if stats.rated.as_ref().is_some_and(|rated| rated.needs_fractions > rated.fraction_hands.len() as u64) {
        let command = commands.list_needing_fractions();
        notes.push(Note::with_command("To list all the hands that need a fraction, run:", command));
    }
    notes
}
