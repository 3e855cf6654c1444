//! The native half of the rewards.

use make24::{Grader, Options, Preset, Rules, Verdict};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyString;
use serde_json::json;

use crate::job::on_hand;
use crate::output::OrRaise;
use crate::values::{self, Any, Keywords, finish, to_json};

/// A strict `check` that builds no dict and reads its options once, since a trainer calls it for every sample.
#[pyclass(frozen)]
pub struct Scorer {
    rules: Rules,
    format_score: f64,
    thinking: bool,
    unary_minus: bool,
    /// The target of the preset, if it has one.
    #[pyo3(get)]
    usual_target: Option<u32>,
}

#[pymethods]
impl Scorer {
    #[new]
    fn new(keywords: &Keywords) -> PyResult<Self> {
        // Each sample brings its own target.
        keywords.set_item("target", 0)?;
        let mut options = values::options(keywords)?;
        let scorer = Self::read(&mut options).or_raise()?;
        finish(&options)?;
        if !(0.0..=1.0).contains(&scorer.format_score) {
            return Err(PyValueError::new_err(format!("format_score: {} is not {SCORE}", scorer.format_score)));
        }
        Ok(scorer)
    }

    /// The cards of a hand, in ascending order.
    fn cards(&self, hand: &Any) -> PyResult<Vec<u16>> {
        let mut cards = Options::cards(&to_json(hand), &self.rules).or_raise()?;
        cards.sort_unstable();
        Ok(cards)
    }

    fn score(&self, hand: &Any, target: &Any, reply: &Bound<PyString>) -> PyResult<f64> {
        let rules = self.rules.with_target(read_target(target)?).or_raise()?;
        let (cards, reply) = (self.cards(hand)?, reply.to_string_lossy());
        let grader = Grader::new(&rules).strict(true).thinking(self.thinking).unary_minus(self.unary_minus);
        let grade = on_hand(hand.py(), cards.len(), &reply, || grader.grade(&cards, &reply)).or_raise()?;
        Ok(match grade.verdict() {
            Verdict::Correct => 1.0,
            Verdict::Syntax => 0.0,
            _ => self.format_score,
        })
    }
}

const SCORE: &str = "a number from 0 to 1";

impl Scorer {
    fn read(options: &mut Options) -> make24::Result<Self> {
        Ok(Self {
            rules: options.rules()?,
            format_score: options.get("format_score", SCORE)?.unwrap_or(0.0),
            thinking: options.is_on("thinking")?,
            unary_minus: options.is_on("unary_minus")?,
            usual_target: options.named::<Preset>("preset")?.unwrap_or_default().target(),
        })
    }
}

fn read_target(target: &Any) -> PyResult<u32> {
    let target = to_json(target);
    if let Some(target) = target.as_u64().and_then(|target| target.try_into().ok()) {
        return Ok(target);
    }
    // The library words the refusal, unless there is no target at all.
    Options::new(json!({ "target": target })).and_then(|mut options| options.rules()).or_raise()?;
    Err(PyValueError::new_err("a puzzle has no target; give each one a `target`, such as 24"))
}
