//! What a finished survey shows, as a chart and in words.

use std::cmp::Reverse;
use std::io;

use itertools::Itertools;
use make24::{Survey, TargetRow};

use crate::output::{Bar, Page, percent};
use crate::text::{counted, grouped};

/// More targets than this are charted in groups.
const MAX_BARS: usize = 100;
/// How many of the best and of the worst targets are named.
const NAMED: usize = 5;

/// The totals, and how the game's own target stands if it was surveyed.
pub fn write(survey: &Survey, own_target: Option<u32>, page: &mut Page) -> io::Result<()> {
    let count = survey.targets.len() as u64;
    page.heading("In all")?;
    let (hands, pairs) = (counted(survey.hands, "hand"), survey.hands * count);
    let (solvable, share) = (grouped(survey.solvable_pairs), percent(survey.solvable_pairs, pairs));
    let (targets, pairs, perfect) = (counted(count, "target"), grouped(pairs), grouped(survey.perfect_hands));
    page.paragraph(&format!("{hands} and {targets}: {solvable} of {pairs} pairs are solvable ({share})."))?;
    page.paragraph(&format!("Hands that make every target: {perfect}."))?;
    let ranking = survey.targets.iter().sorted_by_key(|row| Reverse(row.solvable)).collect_vec();
    let name = |row: &&TargetRow| format!("{} ({})", row.target, grouped(row.solvable));
    if ranking.len() > NAMED {
        page.paragraph(&format!("Most hands: {}.", ranking.iter().take(NAMED).map(name).join(", ")))?;
        page.paragraph(&format!("Fewest hands: {}.", ranking.iter().rev().take(NAMED).map(name).join(", ")))?;
        if let Some(own) = ranking.iter().find(|row| Some(row.target) == own_target) {
            page.heading(&format!("Why {}?", own.target))?;
            page.paragraph(&standing(own, survey))?;
        }
    }
    Ok(())
}

pub fn target_bars(survey: &Survey) -> Vec<Bar> {
    let count = survey.targets.len();
    let group = if count > MAX_BARS { count.div_ceil(MAX_BARS / 2).next_multiple_of(10) } else { 1 };
    let bar = |rows: &[TargetRow]| {
        let (solvable, pairs) = (rows.iter().map(|row| row.solvable).sum(), survey.hands * rows.len() as u64);
        let (length, share) = (solvable as f64 / pairs as f64, percent(solvable, pairs));
        match rows {
            [first, .., last] => Bar {
                label: format!("{}..{}", first.target, last.target),
                length,
                figure: format!("{share:>6} on average"),
            },
            _ => {
                Bar { label: rows[0].target.to_string(), length, figure: format!("{share:>6}  {}", grouped(solvable)) }
            }
        }
    };
    survey.targets.chunks(group).map(bar).collect()
}

/// How the game's own target compares with the others.
fn standing(own: &TargetRow, survey: &Survey) -> String {
    let (target, better) = (own.target, survey.targets.iter().filter(|row| row.solvable > own.solvable).collect_vec());
    let (hands, deals) = (percent(own.solvable, survey.hands), percent(own.deals_solvable, survey.deals));
    let rivals = match better.last() {
        None => "No target beats it.".to_owned(),
        Some(largest) => {
            let (count, largest) = (counted(better.len(), "target"), largest.target);
            let verdict = if largest < target {
                format!(": no target above {target} here is made by more hands")
            } else {
                String::new()
            };
            format!("It is beaten by {count}, of which the largest is {largest}{verdict}.")
        }
    };
    let divisors = counted((1..=target).filter(|&factor| target.is_multiple_of(factor)).count(), "divisor");
    format!(
        "{target} is made by {hands} of hands and {deals} of real deals. {rivals} It has {divisors}, and each pair of them is a way to finish."
    )
}
