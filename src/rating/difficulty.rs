//! The race model: each way to the target is found at a rate of `exp(-cost)`, and the rates add up.

use std::f32::consts::LOG2_E;

use super::Rating;
use super::network::{self, Effect};
use super::weights::{BIAS, LEVEL_STARTS, SLOPE};
use crate::expr::Way;
use crate::game::Hand;

/// The cost of a step more or fewer than the three of the classic game. The times can't fit it,
/// since all their hands have three, so it is set to offset the growth in ways with each card.
const EXTRA_STEP: f32 = 3.0;

/// The ways of one hand. It uses `libm`, so that every machine gets the same bits.
pub struct Race {
    target: u32,
    of_hand: Effect,
    total_rate: f64,
}

impl Race {
    pub fn new(hand: &Hand, target: u32) -> Self {
        Self { target, of_hand: Effect::of_hand(hand, target), total_rate: 0.0 }
    }

    /// Enters a way, and gives its rate.
    pub fn enter(&mut self, way: &Way) -> f64 {
        let cost = network::cost(way, self.target, self.of_hand) + EXTRA_STEP * (way.steps.len() as f32 - 3.0);
        // `expf` branches on its argument, and is slower.
        let rate = f64::from(libm::exp2f(-cost * LOG2_E));
        self.total_rate += rate;
        rate
    }

    pub fn cost(&self) -> f64 {
        -libm::log(self.total_rate)
    }

    /// The rating of the hand, once all its ways are entered.
    pub fn rating(&self, needs_fractions: bool) -> Rating {
        let cost = self.cost();
        let tenths = libm::round(1000.0 / (1.0 + libm::exp(-BIAS - SLOPE * cost))) as u16;
        let level = 1 + LEVEL_STARTS.iter().filter(|&&start| tenths >= start).count() as u8;
        Rating { tenths, level, needs_fractions }
    }
}
