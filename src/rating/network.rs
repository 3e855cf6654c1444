//! The small network that gives a way's cost. A player finds the way at a rate of `exp(-cost)`, and rates add up.
//!
//! It only adds, multiplies and compares, in a fixed order, so every machine gets the same bits.

use std::f32::consts::LOG2_E;
use std::ops;
use std::sync::LazyLock;

use super::weights::*;
use super::writing::Awkwardness;
use crate::expr::{Operand, WorkedStep};
use crate::game::{Hand, Op, Value};

/// The cost of a step more or fewer than the three of the classic game. The times can't fit it,
/// since all their hands have three, so it is set to offset the growth in ways with each card.
const EXTRA_STEP: f32 = 3.0;
const CLASSIC_STEPS: f32 = 3.0;

/// What a hand or a step gives to a way: to its units, and straight to its cost.
#[derive(Clone, Copy, Default)]
pub struct Effect {
    units: [f32; WAY_TO_COST.len()],
    cost: f32,
}

impl Effect {
    pub fn of_hand(hand: &Hand, target: u32) -> Self {
        let mut effect = Self::default();
        for (amount, weights) in hand_features(hand, target).into_iter().zip(&HAND_TO_WAY) {
            add_weighted(&mut effect.units, amount, weights);
        }
        effect
    }

    #[inline(never)]
    fn of_step(step: &WorkedStep, is_last: bool, target: u32) -> Self {
        let (mut effect, mut step_units) = (Self::default(), [0.0; UNITS_TO_COST.len()]);
        step_features(step, is_last, target, |feature, amount| {
            add_weighted(&mut step_units, amount, &STEP_TO_UNITS[feature as usize]);
            effect.cost += amount * STEP_TO_COST[feature as usize];
        });
        for (unit, &amount) in step_units.iter().enumerate() {
            add_weighted(&mut effect.units, fire(amount), &UNITS_TO_WAY[unit]);
            effect.cost += fire(amount) * UNITS_TO_COST[unit];
        }
        effect
    }

    /// The rate of a way of so many steps, if this is the effect of its hand and of all those steps.
    #[inline]
    pub fn rate(self, steps: usize) -> f64 {
        let cost =
            self.units.iter().zip(WAY_TO_COST).fold(self.cost, |cost, (&unit, weight)| cost + fire(unit) * weight);
        // `expf` branches on its argument, and is slower.
        libm::exp2f(-(cost + EXTRA_STEP * (steps as f32 - CLASSIC_STEPS)) * LOG2_E).into()
    }
}

impl ops::Add for Effect {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self { units: std::array::from_fn(|unit| self.units[unit] + other.units[unit]), cost: self.cost + other.cost }
    }
}

/// A ReLU.
fn fire(unit: f32) -> f32 {
    if unit > 0.0 { unit } else { 0.0 }
}

fn add_weighted<const N: usize>(sums: &mut [f32; N], amount: f32, weights: &[f32; N]) {
    for (sum, weight) in sums.iter_mut().zip(weights) {
        *sum += amount * weight;
    }
}

/// What the network sees of a step. [`step_features`] says when it has each, and `examples/refit/features.py` has
/// the same, in the same order.
#[derive(Clone, Copy)]
#[rustfmt::skip]
enum Feature {
    Add, Sub, Mul, Div, LastAdd, LastSub, LastMul, LastDiv, Last,
    LeftSize, RightSize, ValueSize, Fraction, Carry,
    EqualOperands, RightZero, RightOne, RightTwo, OperandTen, OperandTwelve, OperandHardOdd,
    TwoCards, TwoResults, LeftResult, RightResult, SameOperator, TakesSum, TakesProduct,
    MakesZero, MakesOne, MakesOdd, MakesTargetEarly, PassesTarget, MakesFactor,
}
use Feature::*;

/// `ln(1 + value)`, by `libm` so that every machine gets the same bits.
#[inline]
pub fn size(value: Value) -> f32 {
    static SMALL: LazyLock<[f32; 256]> = LazyLock::new(|| std::array::from_fn(|n| libm::log1pf(n as f32)));
    match value {
        Value { num: num @ ..256, den: 1 } => SMALL[num as usize],
        Value { num, den } => libm::log1pf(num as f32 / den as f32),
    }
}

/// Gives each feature that the step has, with its amount.
#[inline]
fn step_features(step: &WorkedStep, is_last: bool, target: u32, mut add: impl FnMut(Feature, f32)) {
    let (op, value, target) = (step.op, step.value, u64::from(target));
    let (mut left, mut right) = (&step.left, &step.right);
    // The larger operand of a sum or product counts as its left, and of equal ones the card does.
    let (mut left_size, mut right_size) = (size(left.value), size(right.value));
    if op.commutes() && (left_size < right_size || (step.has_equal_operands() && right.tree.op().is_none())) {
        (left, right, left_size, right_size) = (right, left, right_size, left_size);
    }
    // Less a usual size, so that each is about 0 on average.
    add(LeftSize, left_size - 2.0);
    add(RightSize, right_size - 1.5);
    add(ValueSize, size(value) - 2.3);

    // Listing them takes no branch, where adding each at once would take one that can't be predicted.
    let (mut flags, mut count) = ([Add; 32], 0);
    let mut flag = |feature: Feature, holds: bool| {
        flags[count] = feature;
        count += usize::from(holds);
    };
    flag([Add, Sub, Mul, Div][op as usize], true);
    flag([LastAdd, LastSub, LastMul, LastDiv][op as usize], is_last);
    flag(Last, is_last);

    let is_whole = left.value.den == 1 && right.value.den == 1 && value.den == 1;
    flag(Fraction, !is_whole);
    if is_whole && op.family() == Op::Add {
        let (a, b) = (left.value.num % 10, right.value.num % 10);
        flag(Carry, if op == Op::Add { a + b >= 10 } else { a < b });
    }
    flag(EqualOperands, step.has_equal_operands());
    flag(RightZero, right.is(0));
    flag(RightOne, right.is(1));
    flag(RightTwo, right.is(2));
    flag(OperandTen, step.has_operand(10));
    flag(OperandTwelve, step.has_operand(12));
    flag(OperandHardOdd, [left, right].iter().any(|it| matches!(it.value, Value { num: 7 | 9 | 11 | 13, den: 1 })));

    let made_by = [left.tree.op(), right.tree.op()];
    flag(TwoCards, made_by == [None, None]);
    flag(TwoResults, made_by[0].is_some() && made_by[1].is_some());
    for (feature, earlier) in [(LeftResult, made_by[0]), (RightResult, made_by[1])] {
        if let Some(earlier) = earlier {
            flag(feature, true);
            flag(SameOperator, earlier == op);
            flag(if earlier.family() == Op::Add { TakesSum } else { TakesProduct }, true);
        }
    }

    flag(PassesTarget, u128::from(value.num) > u128::from(target) * u128::from(value.den));
    if let Value { num: value, den: 1 } = value {
        flag(MakesZero, value == 0);
        flag(MakesOne, value == 1);
        flag(MakesOdd, value % 2 == 1);
        flag(MakesTargetEarly, value == target && !is_last);
        flag(MakesFactor, 1 < value && value < target && target.is_multiple_of(value));
    }
    flags[..count].iter().for_each(|&feature| add(feature, 1.0));
}

/// What slows or speeds every way of a hand, each less its usual amount.
fn hand_features(hand: &Hand, target: u32) -> [f32; 6] {
    let sizes = || hand.cards().iter().map(|&card| size(Value::whole(card.into())));
    let count = |holds: &dyn Fn(u32) -> bool| hand.cards().iter().filter(|&&card| holds(card.into())).count() as f32;
    [
        1.0,
        hand.groups().count() as f32 - 3.0,
        count(&|card| card == 1),
        count(&|card| card > 1 && target.is_multiple_of(card)) - 1.5,
        sizes().map(|size| size - 2.0).sum(),
        sizes().fold(0.0, f32::max) - 2.4,
    ]
}

/// What a step adds to each way that has it.
#[derive(Clone, Copy, Default)]
pub struct StepEffect {
    pub effect: Effect,
    pub awkwardness: Awkwardness,
}

/// All that a step's effect depends on in one operand, in 30 bits. It is 0 if the operand is too large for that.
#[derive(Clone, Copy)]
pub struct OperandKey(u32);

impl OperandKey {
    pub fn of(Operand { tree, value }: Operand) -> Self {
        if value.num >= 1 << 14 || value.den >= 1 << 10 {
            return Self(0);
        }
        let made_by = tree.op().map_or(0, |op| op as u32 + 1);
        // Dividing a longer product is more awkward.
        let factors = if tree.ends_in(Op::Mul) { tree.cards() as u32 } else { 0 };
        Self((value.num as u32) << 16 | (value.den as u32) << 6 | made_by << 3 | factors)
    }
}

/// All that a step's effect depends on but the target. It holds only `is_last` if an operand is too large.
#[derive(Clone, Copy)]
pub struct StepKey(u64);

impl StepKey {
    #[inline]
    pub fn of(op: Op, OperandKey(a): OperandKey, OperandKey(b): OperandKey, is_last: bool) -> Self {
        let (a, b) = if op.commutes() & (a > b) { (b, a) } else { (a, b) };
        let step = u64::from(a) << 34 | u64::from(b) << 4 | (op as u64) << 1;
        Self(if a == 0 || b == 0 { 0 } else { step } | u64::from(is_last))
    }
}

/// One cache line.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Slot {
    key: u64,
    target: u32,
    added: StepEffect,
}

/// What recent steps added to their ways. Hands share most of their steps, so few are worked out. It changes no result.
///
/// Each step has the slot that its key hashes to, until another step takes it.
#[derive(Default)]
pub struct RecentSteps(Vec<Slot>);

impl RecentSteps {
    /// Larger hands have more different steps, but clearing room for those would slow the classic table.
    pub fn make_room(&mut self, cards: usize) {
        let slots = if cards <= 4 { 1 << 12 } else { 1 << 15 };
        self.0.resize(self.0.len().max(slots), Slot::default());
    }

    /// `step` is called only if the key is not recent.
    #[inline]
    pub fn effect_of(&mut self, key: StepKey, target: u32, step: impl FnOnce() -> WorkedStep) -> &StepEffect {
        let (place, is_last) = (self.place(key), key.0 & 1 == 1);
        let slot = &mut self.0[place];
        if (slot.key, slot.target) != (key.0, target) || key.0 <= 1 {
            let step = step();
            let (effect, awkwardness) = (Effect::of_step(&step, is_last, target), Awkwardness::of_step(&step, is_last));
            *slot = Slot { key: key.0, target, added: StepEffect { effect, awkwardness } };
        }
        &slot.added
    }

    /// Fibonacci hashing: the top bits of the product depend on every bit of the key.
    #[inline]
    fn place(&self, key: StepKey) -> usize {
        (key.0.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (u64::BITS - self.0.len().ilog2())) as usize
    }
}
