//! The native half of the rewards.

use make24::options::{Given, Options};
use make24::{Reward, Rules, Setup, Targets, Verdict};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyString;
use serde_json::json;

use crate::job::on_hand;
use crate::output::OrRaise;
use crate::values::{self, Any, Keywords, finish, to_json};

type Text<'py> = Bound<'py, PyString>;

/// A reward that reads its options once and builds no dict, since a trainer calls it for every sample.
#[pyclass(frozen)]
pub struct Scorer {
    reward: Reward,
    format_score: f64,
    rules: Rules,
    /// Whether the target of the rules was asked for, so that no puzzle may have another.
    is_target_fixed: bool,
    /// Whether that target serves for a puzzle with none, as it doesn't in Countdown.
    has_target: bool,
}

#[pymethods]
impl Scorer {
    /// `own` has the rules that the puzzles bring.
    #[new]
    fn new(asked: &Keywords, own: &Keywords) -> PyResult<Self> {
        let mut options = values::options(asked)?;
        let (reward, setup) = (options.take().or_raise()?, options.take::<Setup>().or_raise()?);
        let format_score = options.get("format_score").or_raise()?.unwrap_or(0.0);
        finish(&options)?;
        if !(0.0..=1.0).contains(&format_score) {
            return Err(PyValueError::new_err(format!("format_score: {format_score} is not a number from 0 to 1")));
        }
        let own = values::options(own)?.take().or_raise()?;
        let (rules, targets) = setup.with_own(&own).and_then(|setup| setup.build_for(None)).or_raise()?;
        let has_target = matches!(targets, Targets::One(_));
        Ok(Self { reward, format_score, rules, is_target_fixed: setup.target.is_some(), has_target })
    }

    /// The cards of a hand, in ascending order.
    fn cards(&self, hand: &Any) -> PyResult<Vec<u16>> {
        let mut cards = Given(to_json(hand)).cards(&self.rules).or_raise()?;
        cards.sort_unstable();
        Ok(cards)
    }

    /// What the reply earns, and whether it is correct.
    fn score(&self, hand: &Any, target: &Any, reply: &Text, prompt: &Text) -> PyResult<(f64, bool)> {
        let puzzle = Given(to_json(hand)).typed(&self.rules).or_raise()?;
        let rules = self.rules.with_target(self.target([read_target(target)?, puzzle.target])?).or_raise()?;
        let (cards, reply, prompt) =
            (puzzle.plain_cards().or_raise()?, reply.to_string_lossy(), prompt.to_string_lossy());
        let verdict = on_hand(hand.py(), cards.len(), &reply, || self.reward.verdict(&rules, cards, &reply, &prompt));
        Ok(match verdict.or_raise()? {
            Verdict::Correct => (1.0, true),
            Verdict::Syntax => (0.0, false),
            _ => (self.format_score, false),
        })
    }
}

impl Scorer {
    /// The one target that a puzzle is given, in its column or after its hand, or else that of the rules.
    fn target(&self, own: [Option<u32>; 2]) -> PyResult<u32> {
        let usual = self.rules.target();
        let mut given = self.is_target_fixed.then_some(usual).into_iter().chain(own.into_iter().flatten());
        let Some(target) = given.next().or(self.has_target.then_some(usual)) else {
            return Err(PyValueError::new_err("a puzzle has no target; give each one a `target`, such as 24"));
        };
        given.find(|&other| other != target).map_or(Ok(target), |other| {
            Err(PyValueError::new_err(format!("target is given twice, as {target} and as {other}; give one of them")))
        })
    }
}

fn read_target(target: &Any) -> PyResult<Option<u32>> {
    let target = to_json(target);
    match (target.as_u64().and_then(|target| target.try_into().ok()), target.as_str()) {
        (Some(target), _) => Ok(Some(target)),
        (_, Some("")) => Ok(None),
        (_, Some(cell)) => Rules::read_target(cell).map(Some).or_raise(),
        _ if target.is_null() => Ok(None),
        // The library words the refusal.
        _ => Options::new(json!({ "target": target })).and_then(|mut options| options.get("target")).or_raise(),
    }
}
