//! The small network that gives a way's cost. `docs/difficulty.md` describes it.
//!
//! It only adds, multiplies and compares, in a fixed order, so every machine gets the same bits.

use std::ops::Add;

use super::features::{hand_features, step_features};
use super::weights::*;
use crate::expr::WorkedStep;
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
    pub fn of_step(step: &WorkedStep, is_last: bool, target: u32) -> Self {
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
