//! The race model: each way to the target is found at a rate of `exp(-cost)`, and the rates add up.

use super::features::{hand_features, way_features};
use super::weights::{BIAS, LEVEL_STARTS, SLOPE, WEIGHTS};
use crate::expr::Way;
use crate::game::Hand;
use crate::rating::Rating;

/// The cost of a step more or fewer than the three of the classic game. The times can't fit it,
/// since all their hands have three, so it is set to offset the growth in ways with each card.
const EXTRA_STEP: f64 = 2.0;

pub fn rate_of(way: &Way, target: u32) -> f64 {
    let mut cost = EXTRA_STEP * (way.steps.len() as f64 - 3.0);
    way_features(way, target, |feature, amount| cost += WEIGHTS[feature] * amount);
    libm::exp(-cost)
}

/// The rating of a hand whose ways have this rate in all.
pub fn rating(hand: &Hand, target: u32, rate: f64, needs_fractions: bool) -> Rating {
    let mut cost = -libm::log(rate);
    hand_features(hand, target, |feature, amount| cost += WEIGHTS[feature] * amount);
    let tenths = libm::round(1000.0 / (1.0 + libm::exp(-BIAS - SLOPE * cost))) as u16;
    let level = 1 + LEVEL_STARTS.iter().filter(|&&start| tenths >= start).count() as u8;
    Rating { tenths, level, needs_fractions }
}
