//! Statistics over every way to the target. A database keeps only distinct solutions, so these use the solver.

use std::cmp::Reverse;
use std::collections::HashMap;

use itertools::Itertools;

use super::forms::{FORM_CARDS, Forms, TAUGHT};
use crate::error::{Error, Result};
use crate::expr::{Tree, Way};
use crate::game::{Catalog, Hand, Number, Rules};
use crate::parallel::Progress;
use crate::solve::Solver;
use crate::text::grouped;

/// The largest table that is solved again.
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
    /// The hands that each form solves, the most first. It has every form that the rules' operators can write.
    pub ranking: Vec<(String, u64)>,
    /// The hands that the first six of the ranking solve between them.
    pub top_six_cover: u64,
    /// The hands that the six commonly taught forms solve between them. One with a banned operator solves none.
    pub taught_six_cover: u64,
}

/// Why these rules have no [`WayStats`], if they have none.
pub fn why_left_out(rules: &Rules) -> Option<String> {
    if !rules.can_rate() {
        Some(format!("they need every way to the target, and the operators {} give only one", rules.signs()))
    } else if rules.cards() > MAX_CARDS || Catalog::new(rules).len() > MAX_HANDS {
        let limit = grouped(MAX_HANDS);
        Some(format!(
            "they solve the table again, which is done only for up to {limit} hands of up to {MAX_CARDS} cards"
        ))
    } else {
        None
    }
}

/// The different last steps and forms among one hand's ways.
struct HandWays {
    last_steps: Vec<String>,
    /// Indexes in the names of the [`Forms`].
    forms: Vec<usize>,
}

impl HandWays {
    fn new(hand: &Hand, solver: &Solver, forms: Option<&Forms>) -> Self {
        let ways = solver.ways(hand);
        Self {
            last_steps: ways.iter().filter_map(|&way| last_step(way, hand)).unique().collect(),
            forms: ways.iter().filter_map(|&way| forms?.of(way)).unique().collect(),
        }
    }
}

impl WayStats {
    /// `None` if they are [left out](why_left_out).
    pub(super) fn of(rules: &Rules, progress: &dyn Progress) -> Result<Option<Self>> {
        if why_left_out(rules).is_some() {
            return Ok(None);
        }
        let solver = Solver::for_deck(rules);
        let forms = (rules.cards() == FORM_CARDS).then(|| Forms::new(&Vec::from_iter(rules.ops().iter())));
        let solve = |hand: Hand| HandWays::new(&hand, &solver, forms.as_ref());

        let mut last_steps: HashMap<String, u64> = HashMap::new();
        let mut forms_by_hand = Vec::new();
        let count = |hands: Vec<HandWays>| {
            for hand in hands {
                for step in hand.last_steps {
                    *last_steps.entry(step).or_default() += 1;
                }
                forms_by_hand.push(hand.forms);
            }
            Ok::<(), Error>(())
        };
        Catalog::new(rules).for_each_chunk(progress, |_, hands| hands.map(solve).collect_vec(), count)?;

        let forms = forms.map(|forms| FormStats::new(&forms.names, &forms_by_hand));
        Ok(Some(Self { last_steps: ranked(last_steps), forms }))
    }
}

impl FormStats {
    fn new(names: &[String], forms_by_hand: &[Vec<usize>]) -> Self {
        let cover = |chosen: &[&str]| hands_covered(chosen, names, forms_by_hand);
        let ranking = ranked(names.iter().map(|name| (name.clone(), cover(&[name]))));
        let top_six = ranking.iter().take(6).map(|(name, _)| name.as_str()).collect_vec();
        Self { top_six_cover: cover(&top_six), taught_six_cover: cover(&TAUGHT), ranking }
    }
}

/// The hands that at least one of the chosen forms solves.
fn hands_covered(chosen: &[&str], names: &[String], forms_by_hand: &[Vec<usize>]) -> u64 {
    let is_chosen = |form: &usize| chosen.contains(&names[*form].as_str());
    forms_by_hand.iter().filter(|forms| forms.iter().any(is_chosen)).count() as u64
}

/// The most hands first, and equals by name.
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
