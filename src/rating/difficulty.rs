//! The race model: each way to the target is found at a rate of `exp(-cost)`, and the rates add up.
//!
//! It uses `libm`, so that every machine gets the same bits.

use std::f32::consts::LOG2_E;

use super::Rating;
use super::network::Effect;
use super::weights::{BIAS, LEVEL_STARTS, SLOPE};

/// The cost of a step more or fewer than the three of the classic game. The times can't fit it,
/// since all their hands have three, so it is set to offset the growth in ways with each card.
const EXTRA_STEP: f32 = 3.0;
const CLASSIC_STEPS: f32 = 3.0;

/// The rate of a way of so many steps. `effect` is that of its hand and of all those steps.
#[inline]
pub fn rate(effect: Effect, steps: usize) -> f64 {
    let cost = effect.cost() + EXTRA_STEP * (steps as f32 - CLASSIC_STEPS);
    // `expf` branches on its argument, and is slower.
    libm::exp2f(-cost * LOG2_E).into()
}

/// The cost of a hand whose ways' rates add up to this.
pub fn hand_cost(total_rate: f64) -> f64 {
    -libm::log(total_rate)
}

pub fn rating(cost: f64, needs_fractions: bool) -> Rating {
    let tenths = libm::round(1000.0 / (1.0 + libm::exp(-BIAS - SLOPE * cost))) as u16;
    let level = 1 + LEVEL_STARTS.iter().filter(|&&start| tenths >= start).count() as u8;
    Rating { tenths, level, needs_fractions }
}
