//! Works forward from the cards, for questions about many targets at once.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::Solver;
use super::part::{Cards, Part};
use super::values::Values;
use crate::hand::Hand;
use crate::number::Value;
use crate::rules::Rules;

/// Seven cards have millions of values.
pub const MAX_REACH_CARDS: usize = 6;

/// The best that a hand can do when it misses the target.
#[derive(serde::Serialize)]
pub struct Nearest {
    pub value: u64,
    pub solution: String,
}

/// The whole number nearest the target that the hand can make, the lower of two.
pub fn nearest(hand: &Hand, rules: &Rules) -> Option<Nearest> {
    let solver = (hand.len() <= MAX_REACH_CARDS).then(|| Solver::for_hand(hand, rules))?;
    let (cards, target) = (Cards::new(hand), u64::from(rules.target()));
    let mut best = (u64::MAX, 0);
    for part in solver.spare_parts(cards).chain([Part::whole(hand)]) {
        solver.tables.each_result(cards, part, |value| {
            best = value.as_whole().map_or(best, |whole| best.min((whole.abs_diff(target), whole)));
        });
    }
    Some(Nearest { value: best.1, solution: solver.first_to(hand, best.1)?.text(hand) })
}

impl Solver {
    /// For each of the targets, whether the hand can make it.
    pub fn reach(&self, hand: &Hand, targets: &RangeInclusive<u32>) -> Vec<bool> {
        let (cards, whole) = (Cards::new(hand), Part::whole(hand));
        let mut marks = Marks::new(targets);
        if hand.len() == 1 {
            marks.mark(cards.at(0).into());
        }
        for part in self.spare_parts(cards) {
            let values = self.tables.values(cards, part);
            between(&values.wholes, marks.low, marks.high).iter().for_each(|&value| marks.mark(value));
        }
        // Even splits are the cheapest, and often reach every target.
        for (small, large) in cards.splits(whole).sorted_by_key(|(_, large)| large.len()) {
            self.mark_split(&self.tables.values(cards, small), &self.tables.values(cards, large), &mut marks);
            if !marks.reached.contains(&false) {
                break;
            }
        }
        marks.reached
    }

    fn mark_split(&self, small: &Values, large: &Values, marks: &mut Marks) {
        small.wholes.iter().for_each(|&whole| marks.mark_wholes(whole, &large.wholes));
        let mut mark_pair = |a: Value, b: Value| {
            self.tables.moves.results(a, b, |value| value.as_whole().into_iter().for_each(|whole| marks.mark(whole)));
        };
        for &fraction in &large.fractions {
            small.iter().for_each(|other| mark_pair(other, fraction));
        }
        for &fraction in &small.fractions {
            large.wholes.iter().for_each(|&other| mark_pair(fraction, Value::whole(other)));
        }
    }

    fn spare_parts(&self, cards: Cards) -> impl Iterator<Item = Part> {
        self.rules.spare_cards().then(|| cards.smaller_parts()).into_iter().flatten()
    }
}

/// The targets reached so far.
struct Marks {
    low: u64,
    high: u64,
    reached: Vec<bool>,
}

impl Marks {
    fn new(targets: &RangeInclusive<u32>) -> Self {
        let (low, high) = (u64::from(*targets.start()), u64::from(*targets.end()));
        Self { low, high, reached: vec![false; (high - low + 1) as usize] }
    }

    #[inline(always)]
    fn mark(&mut self, value: u64) {
        if let Some(reached) = usize::try_from(value.wrapping_sub(self.low)).ok().and_then(|i| self.reached.get_mut(i))
        {
            *reached = true;
        }
    }

    /// Marks each step between `a` and one of `others`, trying only those that can land on a target.
    fn mark_wholes(&mut self, a: u64, others: &[u64]) {
        let (low, high) = (self.low, self.high);
        if a == 0 && !others.is_empty() {
            self.mark(0);
        }
        between(others, a.saturating_sub(high), a + high).iter().for_each(|&b| self.mark(a.abs_diff(b)));
        if a == 0 {
            return;
        }
        if a <= high {
            others.iter().take_while(|&&b| a + b <= high).for_each(|&b| self.mark(a + b));
        }
        others.iter().take_while(|&&b| a * b <= high).for_each(|&b| self.mark(a * b));
        for &b in between(others, a.saturating_mul(low), a.saturating_mul(high)) {
            self.mark(if b.is_multiple_of(a) { b / a } else { u64::MAX });
        }
        for &b in between(others, 1, a / low.max(1)) {
            self.mark(if a.is_multiple_of(b) { a / b } else { u64::MAX });
        }
    }
}

fn between(ascending: &[u64], low: u64, high: u64) -> &[u64] {
    let rest = &ascending[ascending.partition_point(|&value| value < low)..];
    &rest[..rest.partition_point(|&value| value <= high)]
}
