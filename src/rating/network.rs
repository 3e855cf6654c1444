//! The small network that gives a way's cost. `docs/difficulty.md` describes it.
//!
//! It only adds, multiplies and compares, in a fixed order, so every machine gets the same bits.

use std::cell::RefCell;

use super::features::{hand_features, step_features};
use super::weights::*;
use crate::expr::{Operand, Way, WorkedStep};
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
            add(&mut effect.units, amount, weights);
        }
        effect
    }

    #[inline(never)]
    fn of_step(step: &WorkedStep, is_last: bool, target: u32) -> Self {
        let (mut effect, mut step_units) = (Self::default(), [0.0; UNITS_TO_COST.len()]);
        step_features(step, is_last, target, |feature, amount| {
            add(&mut step_units, amount, &STEP_TO_UNITS[feature as usize]);
            effect.cost += amount * STEP_TO_COST[feature as usize];
        });
        for (unit, &amount) in step_units.iter().enumerate() {
            add(&mut effect.units, fire(amount), &UNITS_TO_WAY[unit]);
            effect.cost += fire(amount) * UNITS_TO_COST[unit];
        }
        effect
    }
}

/// The cost of a way of the hand that has this effect.
pub fn cost(way: &Way, target: u32, of_hand: Effect) -> f32 {
    let Effect { mut units, mut cost } = of_hand;
    RECENT.with_borrow_mut(|recent| {
        for (i, step) in way.steps.iter().enumerate() {
            let effect = recent.effect(step, i + 1 == way.steps.len(), target);
            add(&mut units, 1.0, &effect.units);
            cost += effect.cost;
        }
    });
    units.iter().zip(WAY_TO_COST).fold(cost, |cost, (&unit, weight)| cost + fire(unit) * weight)
}

fn fire(unit: f32) -> f32 {
    if unit > 0.0 { unit } else { 0.0 }
}

fn add<const N: usize>(sums: &mut [f32; N], amount: f32, weights: &[f32; N]) {
    for (sum, weight) in sums.iter_mut().zip(weights) {
        *sum += amount * weight;
    }
}

thread_local! {
    static RECENT: RefCell<Recent> = RefCell::new(Recent(vec![Default::default(); Recent::SLOTS]));
}

/// The effects of recent steps, each in the slot that its key hashes to.
///
/// Five steps in six of the classic table are found here. Without it, solving and rating a table takes 25 to 35% more
/// instructions. It changes no result.
struct Recent(Vec<(u64, Effect)>);

impl Recent {
    const SLOTS: usize = 1 << 12;

    fn effect(&mut self, step: &WorkedStep, is_last: bool, target: u32) -> &Effect {
        let key = key(step, is_last, target);
        // Fibonacci hashing: the top bits of the product depend on every bit of the key.
        let slot = &mut self.0[(key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - Self::SLOTS.ilog2())) as usize];
        if slot.0 != key || key == NO_KEY {
            *slot = (key, Effect::of_step(step, is_last, target));
        }
        &slot.1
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
