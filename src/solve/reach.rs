//! Works forward from the cards, for questions about many targets at once.

use std::hint::select_unpredictable;
use std::ops::RangeInclusive;

use itertools::Itertools;

use super::Solver;
use super::part::{Cards, Part};
use super::tables::Tables;
use super::values::Values;
use crate::expr::{Expr, Tree};
use crate::game::{Hand, Rules, Value};

/// Seven cards have millions of values.
pub const MAX_REACH_CARDS: usize = 6;

/// The best that a hand can do when it misses the target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Nearest {
    value: u64,
    solution: Expr,
}

impl Nearest {
    /// The number that it makes.
    pub fn value(&self) -> u64 {
        self.value
    }

    /// One way to make it.
    pub fn solution(&self) -> Expr {
        self.solution
    }
}

/// The whole number nearest the target that the hand can make, the lower of two. `None` above six cards.
pub fn nearest(hand: &Hand, rules: &Rules) -> Option<Nearest> {
    let solver = (hand.len() <= MAX_REACH_CARDS).then(|| Solver::new(rules))?;
    let (value, tree) = match solver.few(hand) {
        Some(few) => few.nearest(rules.target().into()).map(|(value, tree)| (value, tree.as_printed()))?,
        None => solver.using_tables(hand, |tables| solver.nearest(tables, hand))?,
    };
    Some(Nearest { value, solution: Expr::new(tree, hand) })
}

impl Solver<'_> {
    fn nearest(&self, tables: &Tables, hand: &Hand) -> Option<(u64, Tree)> {
        let (cards, target) = (&tables.cards(hand), u64::from(self.rules.target()));
        let mut best = (u64::MAX, 0);
        for part in self.spare_parts(cards).chain([Part::whole(hand)]) {
            tables.each_result(cards, part, |value| {
                best = value.as_whole().map_or(best, |whole| best.min((whole.abs_diff(target), whole)));
            });
        }
        Some((best.1, self.first_to(tables, hand, best.1)?))
    }

    /// For each of the targets, whether the hand can make it.
    pub fn reach(&self, hand: &Hand, targets: &RangeInclusive<u32>) -> Vec<bool> {
        self.using_tables(hand, |tables| self.reach_by(tables, hand, targets))
    }

    fn reach_by(&self, tables: &Tables, hand: &Hand, targets: &RangeInclusive<u32>) -> Vec<bool> {
        let (cards, whole) = (&tables.cards(hand), Part::whole(hand));
        let mut marks = Marks::new(targets);
        if hand.len() == 1 {
            marks.mark([cards.at(0).into()]);
        }
        for part in self.spare_parts(cards) {
            let values = tables.values(cards, part);
            marks.mark(between(&values.wholes, marks.low, marks.high).iter().copied());
        }
        // Even splits are the cheapest, and often reach every target.
        for (small, large) in cards.splits(whole).sorted_by_key(|(_, large)| large.len()) {
            self.mark_split(&tables.values(cards, small), &tables.values(cards, large), &mut marks);
            if !marks.targets().contains(&false) {
                break;
            }
        }
        marks.reached.truncate(marks.targets().len());
        marks.reached
    }

    fn mark_split(&self, small: &Values, large: &Values, marks: &mut Marks) {
        small.wholes.iter().for_each(|&whole| marks.mark_wholes(whole, &large.wholes));
        let mut mark_pair = |a: Value, b: Value| {
            self.arithmetic.steps(a, b, |_, value| marks.mark(value.as_whole()));
        };
        for &fraction in &large.fractions {
            small.iter().for_each(|other| mark_pair(other, fraction));
        }
        for &fraction in &small.fractions {
            large.wholes.iter().for_each(|&other| mark_pair(fraction, Value::whole(other)));
        }
    }

    fn spare_parts(&self, cards: &Cards) -> impl Iterator<Item = Part> {
        self.rules.spare_cards().then(|| cards.smaller_parts()).into_iter().flatten()
    }
}

/// The targets reached so far.
struct Marks {
    low: u64,
    high: u64,
    /// A place for each target, and a last one for every miss: a store costs less than a branch.
    reached: Vec<bool>,
}

impl Marks {
    fn new(targets: &RangeInclusive<u32>) -> Self {
        let (low, high) = (u64::from(*targets.start()), u64::from(*targets.end()));
        Self { low, high, reached: vec![false; (high - low + 2) as usize] }
    }

    fn targets(&self) -> &[bool] {
        &self.reached[..self.reached.len() - 1]
    }

    #[inline(always)]
    fn mark(&mut self, values: impl IntoIterator<Item = u64>) {
        let (low, reached) = (self.low, self.reached.as_mut_slice());
        let Some(miss) = reached.len().checked_sub(1) else { return };
        values.into_iter().for_each(|value| reached[value.wrapping_sub(low).min(miss as u64) as usize] = true);
    }

    /// Marks each step between `a` and one of `others`, trying only those that can land on a target.
    fn mark_wholes(&mut self, a: u64, others: &[u64]) {
        let (low, high) = (self.low, self.high);
        let near = between(others, a.saturating_sub(high), a + high);
        self.mark(near.iter().map(|&b| a.abs_diff(b)));
        if a == 0 {
            return self.mark(others.first().map(|_| 0));
        }
        self.mark(near.iter().map(|&b| a + b).take_while(|&sum| sum <= high));
        self.mark(others.iter().map(|&b| a * b).take_while(|&product| product <= high));
        let quotient = |a: u64, b: u64| select_unpredictable(a.is_multiple_of(b), a / b, u64::MAX);
        self.mark(between(others, a.saturating_mul(low), a.saturating_mul(high)).iter().map(|&b| quotient(b, a)));
        let divisors = others.iter().skip_while(|&&b| b == 0).take_while(|&&b| b.saturating_mul(low.max(1)) <= a);
        self.mark(divisors.map(|&b| quotient(a, b)));
    }
}

fn between(ascending: &[u64], low: u64, high: u64) -> &[u64] {
    let rest = &ascending[ascending.partition_point(|&value| value < low)..];
    &rest[..rest.partition_point(|&value| value <= high)]
}
