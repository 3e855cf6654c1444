//! Statistics over every way to the target. A database keeps only some solutions, so these solve its hands again.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use itertools::Itertools;

use super::forms::Forms;
use crate::error::Result;
use crate::expr::{Tree, Way};
use crate::game::{Hand, Op, Rules};
use crate::parallel::{Progress, map_on_all_cores};
use crate::rating::Record;
use crate::solve::Solver;
use crate::text::grouped;

/// The most solvable hands that are solved again.
const MAX_HANDS: usize = 50_000;
/// The most cards for which every way is gone through.
const MAX_WAY_CARDS: usize = 5;

type Counts = Vec<(String, u64)>;

/// The solvable hands of a table, while they are few enough to solve again.
pub struct Solvable<'a> {
    rules: &'a Rules,
    /// Each with the operators that it may need: those that all its stored solutions use.
    hands: Vec<(Hand, Vec<Op>)>,
}

impl<'a> Solvable<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        Self { rules, hands: Vec::new() }
    }

    pub fn add(&mut self, record: &Record) {
        if record.is_solvable() && self.hands.len() <= MAX_HANDS {
            let all_use = |op: &Op| record.solutions().iter().all(|solution| solution.as_str().contains(op.symbol()));
            self.hands.push((*record.hand(), self.rules.ops().iter().filter(all_use).collect()));
        }
    }

    pub fn why_no_needs(&self) -> Option<String> {
        // Without `+`, a hand may need a negative step, and the search for those is slow.
        let is_quick = self.rules.whole_steps() && self.rules.can_rate();
        self.why_too_large(MAX_WAY_CARDS + usize::from(is_quick))
    }

    pub fn why_no_ways(&self) -> Option<String> {
        if self.rules.can_rate() {
            return self.why_too_large(MAX_WAY_CARDS);
        }
        Some(format!("they need every way to the target, and the operators {} give only one", self.rules.signs()))
    }

    fn why_too_large(&self, cards: usize) -> Option<String> {
        let limit = format!("{} solvable hands of up to {cards} cards", grouped(MAX_HANDS));
        (self.hands.len() > MAX_HANDS || self.rules.cards() > cards)
            .then(|| format!("they solve the table again, which is done only for up to {limit}"))
    }

    /// For each operator, the hands that have no solution without it.
    pub fn needs(&self, progress: &dyn Progress) -> Result<BTreeMap<Op, u64>> {
        let mut needs = BTreeMap::new();
        for op in self.rules.ops().iter() {
            let rules = self.rules.without(op);
            let solver = rules.as_ref().map(Solver::for_deck);
            let can_do_without = |hand: &Hand| match &solver {
                Some(solver) => solver.is_solvable(hand),
                None => self.rules.needs_no_step(hand, self.rules.target()),
            };
            let needs_it = |(hand, may_need): &(Hand, Vec<Op>)| Ok(may_need.contains(&op) && !can_do_without(hand));
            let answers = map_on_all_cores(&self.hands, self.rules.cards(), progress, needs_it)?;
            needs.insert(op, answers.into_iter().map(u64::from).sum());
        }
        Ok(needs)
    }

    /// The hands that can end with each step, the most first and equals by name; and each hand's forms.
    pub fn ways(&self, forms: Option<&Forms>, progress: &dyn Progress) -> Result<(Counts, Vec<Vec<usize>>)> {
        let solver = Solver::for_deck(self.rules);
        let found = map_on_all_cores(&self.hands, self.rules.cards(), progress, |(hand, _)| {
            let ways = solver.ways(hand);
            let last_steps = ways.iter().filter_map(|&way| last_step(way, hand)).unique().collect_vec();
            Ok((last_steps, ways.iter().filter_map(|&way| forms?.of(way)).unique().collect_vec()))
        })?;
        let (last_steps, forms_by_hand): (Vec<_>, _) = found.into_iter().unzip();
        let counts = last_steps.into_iter().flatten().counts();
        let named = counts.into_iter().map(|(step, hands)| (Reverse(hands as u64), spell(step)));
        Ok((named.sorted_unstable().map(|(Reverse(hands), step)| (step, hands)).collect(), forms_by_hand))
    }
}

/// The left number, the operator and the right number, each number as its numerator and denominator.
type LastStep = ((u64, u64), Op, (u64, u64));

/// The smaller number comes first where order doesn't matter.
fn last_step(way: Tree, hand: &Hand) -> Option<LastStep> {
    let last = Way::new(way, hand).steps.pop()?;
    let (mut left, mut right) = (last.left.value, last.right.value);
    if last.op.commutes() && left.to_number() > right.to_number() {
        (left, right) = (right, left);
    }
    Some(((left.num, left.den), last.op, (right.num, right.den)))
}

/// `3*8` or `8/(1/3)`.
fn spell((left, op, right): LastStep) -> String {
    let number = |(num, den)| if den == 1 { format!("{num}") } else { format!("({num}/{den})") };
    format!("{}{op}{}", number(left), number(right))
}
