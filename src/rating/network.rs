//! The small network that gives a way's cost. `docs/difficulty.md` describes it.
//!
//! It only adds, multiplies and compares, in a fixed order, so every machine gets the same bits.

use std::ops::Add;

use super::features::{hand_features, step_features};
use super::weights::*;
use crate::expr::{Operand, WorkedStep};
use crate::game::Hand;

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

    /// The cost of a way, if this is the effect of its hand and of all its steps.
    #[inline]
    pub fn cost(self) -> f32 {
        self.units.iter().zip(WAY_TO_COST).fold(self.cost, |cost, (&unit, weight)| cost + fire(unit) * weight)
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

/// The effects of recent steps, each in the slot that its key hashes to. Hands share most of their steps.
/// It changes no result.
#[derive(Default)]
pub struct RecentSteps(Vec<(u64, Effect)>);

impl RecentSteps {
    /// Larger hands have more different steps, but clearing room for those would slow the classic table.
    pub fn make_room(&mut self, cards: usize) {
        let slots = if cards <= 4 { 1 << 12 } else { 1 << 14 };
        self.0.resize(self.0.len().max(slots), Default::default());
    }

    #[inline]
    pub fn effect(&mut self, step: &WorkedStep, is_last: bool, target: u32) -> Effect {
        let key = key(step, is_last, target);
        // Fibonacci hashing: the top bits of the product depend on every bit of the key.
        let place = key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (u64::BITS - self.0.len().ilog2());
        let slot = &mut self.0[place as usize];
        if slot.0 != key || key == NO_KEY {
            *slot = (key, Effect::of_step(step, is_last, target));
        }
        slot.1
    }
}

/// The key of an empty slot, and of a step whose numbers are too large to have one.
const NO_KEY: u64 = 0;

/// All that the features of a step depend on, in 64 bits. A target is less than 2^21.
fn key(step: &WorkedStep, is_last: bool, target: u32) -> u64 {
    let (left, right) = (step.left.value, step.right.value);
    let fits = (left.num | right.num) < 1 << 11 && (left.den | right.den) < 1 << 6;
    let operand = |Operand { tree, value }| value.num << 9 | value.den << 3 | tree.op().map_or(4, |op| op as u64);
    let rest = u64::from(target) << 3 | (step.op as u64) << 1 | u64::from(is_last);
    if fits { rest << 40 | operand(step.left) << 20 | operand(step.right) } else { NO_KEY }
}
