//! From a hand's cost to its difficulty and level, on the scale of its game.
//!
//! It uses `libm`, so that every machine gets the same bits.

use std::sync::LazyLock;

use super::network::size;
use super::record::Rating;
use super::scales::LEVEL_COSTS;
use super::weights::{BIAS, LEVEL_STARTS, SLOPE};
use crate::expr::{Way, WorkedStep};
use crate::game::{Op, Preset, Rules, Setup, Targets};

/// A subtraction outweighs the carries and sizes of a plain sum of playing cards.
const SUBTRACTION: f64 = 6.0;
const CARRY: f64 = 1.0;

/// The cost of a working in a game of only `+ -`. It is stated, and not fitted to people.
pub fn cost_of_sums(way: &Way) -> f64 {
    let cost = |&WorkedStep { op, left, right, value }: &WorkedStep| {
        let sizes = f64::from(size(left.value) + size(right.value));
        match op {
            Op::Add => sizes + CARRY * carries(left.value.num, right.value.num),
            // It borrows wherever the sum that undoes it carries.
            _ => sizes + CARRY * carries(value.num, right.value.num) + SUBTRACTION,
        }
    };
    way.steps.iter().map(cost).sum()
}

/// How many columns carry when the two are added on paper.
fn carries(a: u64, b: u64) -> f64 {
    [10, 100, 1000].into_iter().filter(|unit| a % unit + b % unit >= *unit).count() as f64
}

/// Difficulty is a logistic curve of the cost.
#[derive(Clone, Copy)]
pub struct Scale {
    bias: f64,
    slope: f64,
    /// The difficulties, in tenths, at which levels 2 to 5 begin.
    level_starts: [u16; 4],
}

const CLASSIC: Scale = Scale { bias: BIAS, slope: SLOPE, level_starts: LEVEL_STARTS };

impl Scale {
    /// The game's own scale, or else that of the classic cards under the same kind of cost.
    pub fn of(rules: &Rules, hand_size: usize) -> Self {
        Self::own(rules, hand_size)
            .unwrap_or_else(|| if rules.is_sums() { Self::through(LEVEL_COSTS[0].2) } else { CLASSIC })
    }

    fn own(rules: &Rules, hand_size: usize) -> Option<Self> {
        static PRESETS: LazyLock<[Rules; LEVEL_COSTS.len()]> = LazyLock::new(|| {
            let rules = |preset, ops: &str| Setup { ops: ops.parse().ok(), ..Rules::builder(preset) }.build_for(None);
            LEVEL_COSTS.map(|(preset, ops, _)| rules(preset, ops).expect("a preset is valid").0)
        });
        // Sums are always whole. Copies of a card change how often a hand is dealt, and not how hard it is.
        let steps = |rules: &Rules| (!rules.is_sums()).then(|| (rules.ops(), rules.whole_steps()));
        let kind = |rules: &Rules| (rules.spare_cards(), steps(rules));
        let is_this_game = |&(game, &(preset, ..)): &(&Rules, &(Preset, _, _))| {
            (game.target() == rules.target() || matches!(preset.targets(), Targets::Range(_)))
                && (game.cards(), kind(game)) == (hand_size, kind(rules))
                // A record carries no deck, and Countdown is known without one.
                && (preset == Preset::Countdown || game.deck().cards().eq(rules.deck().cards()))
        };
        PRESETS.iter().zip(&LEVEL_COSTS).find(is_this_game).map(|(_, &(.., costs))| Self::through(costs))
    }

    /// The scale on which levels 2 to 5 begin at these costs, the first at a difficulty of 20 and the last at 80.
    fn through(costs @ [low, _, _, high]: [f64; 4]) -> Self {
        let slope = 2.0 * libm::log(80.0 / 20.0) / (high - low);
        let curve = Self { bias: -slope * (low + high) / 2.0, slope, level_starts: [0; 4] };
        Self { level_starts: costs.map(|cost| curve.tenths(cost)), ..curve }
    }

    fn tenths(self, cost: f64) -> u16 {
        libm::round(1000.0 / (1.0 + libm::exp(-self.bias - self.slope * cost))) as u16
    }

    pub fn rating(self, cost: f64, needs_fractions: bool) -> Rating {
        let tenths = self.tenths(cost);
        let level = 1 + self.level_starts.iter().filter(|&&start| tenths >= start).count() as u8;
        Rating { tenths, level, needs_fractions }
    }
}

impl Rules {
    /// Whether the game has a scale of its own, on which each level is about a fifth of its solvable puzzles.
    /// Other rules use the classic game's scale, or under `+ -` that of the classic cards.
    pub fn has_own_scale(&self) -> bool {
        Scale::own(self, self.cards()).is_some()
    }

    /// Whether the game only adds and subtracts. Its ratings then come from a stated cost, and not the fitted model.
    pub fn is_sums(&self) -> bool {
        ![Op::Mul, Op::Div, Op::Pow, Op::Fact].into_iter().any(|op| self.allows(op))
    }
}
