//! Statistics over every way to the target. A database keeps only distinct solutions, so these use the solver.

use std::cmp::Reverse;
use std::collections::HashMap;

use itertools::Itertools;

use super::forms::{Forms, TAUGHT};
use crate::error::{Error, Result};
use crate::expr::{Tree, Way};
use crate::game::{Catalog, Hand, Number, Rules};
use crate::parallel::Progress;
use crate::solve::Solver;
use crate::text::grouped;

const MAX_HANDS: u64 = 50_000;
const MAX_CARDS: usize = 5;

/// The [statistics](super::Stats) of every way to the target: each rearrangement of each solution.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct WayStats {
    /// The hands that can end with each step, such as `3*8`, the most first.
    pub last_steps: Vec<(String, u64)>,
    /// For hands of four cards.
    pub forms: Option<FormStats>,
}

/// The algebraic forms of four cards, such as `(a+b-c)*d`, with the cards in any order.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FormStats {
    /// The hands that each form solves, the most first.
    pub ranking: Vec<(String, u64)>,
    /// The hands that the first six of the ranking solve between them.
    pub top_six_cover: u64,
    /// The hands that the six commonly taught forms solve between them.
    pub taught_six_cover: u64,
}

pub fn why_left_out() -> String {
    let limit = grouped(MAX_HANDS);
    format!("Last steps and forms: they solve the table again, for up to {limit} hands of up to {MAX_CARDS} cards.")
}

impl WayStats {
    /// `None` past the limits.
    pub(super) fn of(rules: &Rules, progress: &dyn Progress) -> Result<Option<Self>> {
        let catalog = Catalog::new(rules);
        if catalog.len() > MAX_HANDS || rules.cards() > MAX_CARDS {
            return Ok(None);
        }
        let (solver, forms) = (Solver::for_deck(rules), (rules.cards() == 4).then(Forms::new));
        let summarise = |hand: Hand| {
            let ways = solver.ways(&hand);
            let last_steps = ways.iter().filter_map(|&way| last_step(way, &hand)).unique().collect_vec();
            (last_steps, ways.iter().filter_map(|&way| forms.as_ref()?.of(way)).unique().collect_vec())
        };
        let (mut last_steps, mut forms_by_hand): (HashMap<String, u64>, Vec<Vec<usize>>) = Default::default();
        catalog.for_each_chunk(
            progress,
            |_, hands| hands.map(summarise).collect_vec(),
            |hands| {
                for (steps, forms) in hands {
                    steps.into_iter().for_each(|step| *last_steps.entry(step).or_default() += 1);
                    forms_by_hand.push(forms);
                }
                Ok::<(), Error>(())
            },
        )?;
        let forms = forms.map(|forms| FormStats::new(&forms.names, &forms_by_hand));
        Ok(Some(Self { last_steps: ranked(last_steps), forms }))
    }
}

impl FormStats {
    fn new(names: &[String], forms_by_hand: &[Vec<usize>]) -> Self {
        let cover = |chosen: &[&str]| {
            forms_by_hand
                .iter()
                .filter(|forms| forms.iter().any(|&form| chosen.contains(&names[form].as_str())))
                .count() as u64
        };
        let ranking = ranked(names.iter().map(|name| (name.clone(), cover(&[name]))));
        let top_six = ranking.iter().take(6).map(|(name, _)| name.as_str()).collect_vec();
        Self { top_six_cover: cover(&top_six), taught_six_cover: cover(&TAUGHT), ranking }
    }
}

fn ranked(counts: impl IntoIterator<Item = (String, u64)>) -> Vec<(String, u64)> {
    counts.into_iter().sorted_by_cached_key(|(name, hands)| (Reverse(*hands), name.clone())).collect()
}

/// `3*8` or `8/(1/3)`, the smaller number first where order doesn't matter.
fn last_step(way: Tree, hand: &Hand) -> Option<String> {
    let last = Way::new(way, hand).steps.pop()?;
    let (op, left, right) = (last.op, last.left.value.to_number(), last.right.value.to_number());
    let (left, right) = if op.commutes() { (left.min(right), left.max(right)) } else { (left, right) };
    let operand = |number: Number| if number.is_integer() { number.to_string() } else { format!("({number})") };
    Some(format!("{}{}{}", operand(left), op.symbol(), operand(right)))
}
