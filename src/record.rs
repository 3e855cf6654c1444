use std::fmt;

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::expr::{Formula, parse, tokenize};
use crate::hand::{Hand, MAX_RATED_CARDS};
use crate::number::{Number, Op};
use crate::rules::Preset;
use crate::technique::{Technique, Techniques};
use crate::text::Lang;

/// How many solutions to find for a hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Solutions {
    /// Every distinct solution, rated and easiest first. For up to six cards.
    All,
    /// The first in a fixed order, with nothing rated.
    One,
}

impl Solutions {
    pub(crate) fn default_for(cards: usize) -> Self {
        if cards <= 5 { Self::All } else { Self::One }
    }

    pub(crate) fn name(self) -> &'static str {
        if self == Self::All { "all" } else { "one" }
    }

    pub(crate) fn check(self, cards: usize) -> Result<()> {
        if self == Self::All && cards > MAX_RATED_CARDS {
            return Err(Error::invalid(format!(
                "all solutions are found for up to {MAX_RATED_CARDS} cards, not {cards}; use --solutions one"
            )));
        }
        Ok(())
    }

    /// Refuses `wanted`, which needs ratings, unless there are any.
    pub(crate) fn require_ratings(self, wanted: &str) -> Result<()> {
        if self == Self::All {
            return Ok(());
        }
        Err(Error::invalid(format!(
            "{wanted} needs every solution of a hand, and under --solutions one only the first is kept and nothing is rated; \
             use --solutions all, which is allowed up to {MAX_RATED_CARDS} cards"
        )))
    }
}

/// All that is known of one hand.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub(crate) hand: Hand,
    pub(crate) target: u32,
    pub(crate) deals: u64,
    pub(crate) kept: Solutions,
    pub(crate) solutions: Vec<Solution>,
    pub(crate) rating: Option<Rating>,
}

/// How hard a solvable hand is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rating {
    /// The difficulty in tenths, so that it is written and compared exactly.
    pub tenths: u16,
    pub level: u8,
    pub needs_fractions: bool,
}

impl Record {
    /// The hand.
    pub fn hand(&self) -> &Hand {
        &self.hand
    }

    /// The number to make.
    pub fn target(&self) -> u32 {
        self.target
    }

    /// Whether the hand can make the target.
    pub fn is_solvable(&self) -> bool {
        !self.solutions.is_empty()
    }

    /// The distinct solutions, easiest first; under [`Solutions::One`], at most one.
    pub fn solutions(&self) -> &[Solution] {
        &self.solutions
    }

    /// Whether [`solutions`](Self::solutions) holds them all.
    pub fn is_complete(&self) -> bool {
        self.kept == Solutions::All || !self.is_solvable()
    }

    /// The ways to draw the hand from the deck: its weight in a real deal.
    pub fn deals(&self) -> u64 {
        self.deals
    }

    /// Whether the hand is solvable, but only through a fraction. `None` under [`Solutions::One`].
    pub fn needs_fractions(&self) -> Option<bool> {
        (self.kept == Solutions::All).then(|| self.rating.is_some_and(|rating| rating.needs_fractions))
    }

    /// From 0 to 100, higher being harder. `None` if the hand is unsolvable or not rated.
    pub fn difficulty(&self) -> Option<f64> {
        self.rating.map(|rating| f64::from(rating.tenths) / 10.0)
    }

    /// From 1 to 5, higher being harder. `None` if the hand is unsolvable or not rated.
    pub fn level(&self) -> Option<u8> {
        self.rating.map(|rating| rating.level)
    }

    /// The techniques of all its solutions, each once.
    pub fn techniques(&self) -> Vec<Technique> {
        let mut all = Vec::with_capacity(2 * self.solutions.len());
        self.solutions.iter().for_each(|solution| all.extend_from_slice(&solution.techniques));
        all.sort_unstable();
        all.dedup();
        all
    }
}

/// One way to make the target. It displays as `8/(3-8/3)`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    pub(crate) text: String,
    pub(crate) techniques: Techniques,
}

impl Solution {
    pub(crate) fn unrated(text: String) -> Self {
        Self { text, techniques: Techniques::new() }
    }

    /// ASCII, with no spaces, no negative step and only the brackets that it needs.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// The techniques that it uses. Empty under [`Solutions::One`].
    pub fn techniques(&self) -> &[Technique] {
        &self.techniques
    }

    /// Its steps, in the order that one works them out.
    pub fn steps(&self) -> Vec<Step> {
        fn work(formula: &Formula, steps: &mut Vec<Step>) -> Option<Number> {
            let Formula::Step(op, operands) = formula else { return formula.as_result() };
            let (left, right) = (work(&operands[0], steps)?, work(&operands[1], steps)?);
            let value = op.exact(left, right)?;
            steps.push(Step { left, op: *op, right, value });
            Some(value)
        }
        let mut steps = Vec::new();
        if let Ok(formula) = parse(&tokenize(&self.text, Preset::Classic.letters()), Lang::En) {
            work(&formula, &mut steps);
        }
        steps
    }

    /// The text with the signs that schools use: `8 ÷ (3 − 8 ÷ 3)`.
    pub(crate) fn school_text(&self) -> String {
        let respell = |text: String, op: &Op| text.replace(op.symbol(), &format!(" {} ", op.school_symbol()));
        Op::ALL.iter().fold(self.text.clone(), respell)
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

/// One step of a solution. It displays as `8 ÷ (1/3) = 24`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub(crate) left: Number,
    pub(crate) op: Op,
    pub(crate) right: Number,
    pub(crate) value: Number,
}

impl Step {
    /// The left and the right operand.
    pub fn operands(&self) -> (Number, Number) {
        (self.left, self.right)
    }

    /// One of `+ - * /`.
    pub fn operator(&self) -> char {
        self.op.symbol()
    }

    /// What the step makes.
    pub fn value(&self) -> Number {
        self.value
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let operand = |number: Number| {
            let is_plain = *number.numer() >= 0 && (number.is_integer() || self.op.family() == Op::Add);
            if is_plain { number.to_string() } else { format!("({number})") }
        };
        write!(f, "{} {} {} = {}", operand(self.left), self.op.school_symbol(), operand(self.right), self.value)
    }
}
