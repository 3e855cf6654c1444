//! Works forward from the cards, to find which of many targets a hand can make.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::tables::{Cards, Tables};
use super::values::Values;
use crate::game::{Fraction, Op, Value};
use crate::solve::arithmetic::Arithmetic;
use crate::solve::part::Part;

/// For each of the targets, whether the hand can make it. `parts` are those that a solution may use.
pub fn reach(
    tables: &Tables,
    cards: &Cards,
    parts: impl Iterator<Item = Part>,
    targets: &RangeInclusive<u32>,
) -> Vec<bool> {
    let (whole, mut marks) = (Part::whole(cards.hand.len()), Marks::new(tables.arithmetic, targets));
    for part in parts.filter(|&part| part != whole || part.len() == 1) {
        let values = tables.values(cards, part);
        marks.mark(between(&values.wholes, marks.low, marks.high).iter().copied());
    }
    // The whole hand has too many values to list. Even splits are the cheapest, and often reach every target.
    for (small, large) in cards.repeats.splits(whole).sorted_by_key(|(_, large)| large.len()) {
        marks.mark_split(&tables.values(cards, small), &tables.values(cards, large));
        if !marks.targets().contains(&false) {
            break;
        }
    }
    marks.reached.pop();
    marks.reached
}

/// The targets reached so far.
struct Marks {
    arithmetic: Arithmetic,
    low: u64,
    high: u64,
    /// A place for each target, and a last one for every miss: a store costs less than a branch.
    reached: Vec<bool>,
}

impl Marks {
    fn new(arithmetic: Arithmetic, targets: &RangeInclusive<u32>) -> Self {
        let (low, high) = (u64::from(*targets.start()), u64::from(*targets.end()));
        Self { arithmetic, low, high, reached: vec![false; (high - low + 2) as usize] }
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

    fn mark_split(&mut self, small: &Values, large: &Values) {
        small.wholes.iter().for_each(|&whole| self.mark_wholes(whole, &large.wholes));
        let arithmetic = self.arithmetic;
        let mut mark_pair = |a: Value, b: Value| arithmetic.steps(a, b, |_, value| self.mark(value.as_whole()));
        for &fraction in &large.fractions {
            small.iter().for_each(|other| mark_pair(other, fraction));
        }
        for &fraction in &small.fractions {
            large.wholes.iter().for_each(|&other| mark_pair(fraction, Value::whole(other)));
        }
    }

    /// Marks each step between `a` and one of `others`, trying only those that can land on a target.
    fn mark_wholes(&mut self, a: u64, others: &[u64]) {
        let (low, high) = (self.low, self.high);
        let near = between(others, a.saturating_sub(high), a + high);
        let (below, above) = near.split_at(near.partition_point(|&b| b < a));
        self.mark_steps(Op::Sub, below.iter().map(|&b| (a, b)));
        self.mark_steps(Op::Sub, above.iter().map(|&b| (b, a)));
        self.mark_steps(Op::Add, near.iter().take_while(|&&b| a + b <= high).map(|&b| (a, b)));
        self.mark_steps(Op::Mul, others.iter().take_while(|&&b| a * b <= high).map(|&b| (a, b)));
        let divisors = others.iter().skip_while(|&&b| b == 0).take_while(|&&b| b.saturating_mul(low) <= a);
        self.mark_steps(Op::Div, divisors.take_while(|&&b| b <= a || a == 0).map(|&b| (a, b)));
        if a > 0 {
            let dividends = between(others, a.saturating_mul(low), a.saturating_mul(high));
            self.mark_steps(Op::Div, dividends.iter().map(|&b| (b, a)));
        }
    }

    /// Marks the whole results of these operands, if the rules have the operator.
    #[inline(always)]
    fn mark_steps(&mut self, op: Op, operands: impl Iterator<Item = (u64, u64)>) {
        if self.arithmetic.ops.has(op) {
            let results = operands.map(|(left, right)| Fraction::whole(left).apply(op, Fraction::whole(right)));
            // A fraction is marked as a miss.
            self.mark(results.map(|Fraction { num, den }| if num.is_multiple_of(den) { num / den } else { u64::MAX }));
        }
    }
}

fn between(ascending: &[u64], low: u64, high: u64) -> &[u64] {
    let rest = &ascending[ascending.partition_point(|&value| value < low)..];
    &rest[..rest.partition_point(|&value| value <= high)]
}
