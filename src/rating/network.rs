//! The small network that gives a way's cost. A player finds the way at a rate of `exp(-cost)`, and rates add up.
//!
//! It only adds, multiplies and compares, in a fixed order, so every machine gets the same bits.

use std::f32::consts::LOG2_E;
use std::ops::Add;

use super::features::{hand_features, step_features};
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

impl Add for Effect {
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

#[derive(Clone, Copy, Default)]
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
        let slots = if cards <= 4 { 1 << 12 } else { 1 << 14 };
        self.0.resize(self.0.len().max(slots), Slot::default());
    }

    /// The effect of the step that makes `value`.
    #[inline]
    pub fn effect_of(
        &mut self,
        op: Op,
        operands: [(&Operand, OperandKey); 2],
        value: Value,
        is_last: bool,
        target: u32,
    ) -> &StepEffect {
        let [(left, OperandKey(a)), (right, OperandKey(b))] = operands;
        let (a, b) = if op.commutes() { (a.min(b), a.max(b)) } else { (a, b) };
        let key = u64::from(a) << 34 | u64::from(b) << 4 | (op as u64) << 1 | u64::from(is_last);
        // Fibonacci hashing: the top bits of the product depend on every bit of the key.
        let place = key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (u64::BITS - self.0.len().ilog2());
        let slot = &mut self.0[place as usize];
        if (slot.key, slot.target) != (key, target) || a == 0 || b == 0 {
            let step = WorkedStep::join(op, *left, *right, value);
            let (effect, awkwardness) = (Effect::of_step(&step, is_last, target), Awkwardness::of_step(&step, is_last));
            *slot = Slot { key, target, added: StepEffect { effect, awkwardness } };
        }
        &slot.added
    }
}
