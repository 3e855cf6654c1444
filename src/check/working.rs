//! Follows an expression or a list of steps from the hand, and finds its first fault.

use super::equation::{Equation, Written, readings};
use super::fault::Fault;
use crate::game::{Foul, Number, Position, Rules};

/// A working, judged by its best reading.
pub struct Judged<'a> {
    pub steps: Vec<Equation<'a>>,
    pub value: Option<Number>,
    pub fault: Option<Fault<'a>>,
}

impl<'a> Judged<'a> {
    pub fn faulty(fault: Fault<'a>) -> Self {
        Self { steps: Vec::new(), value: None, fault: Some(fault) }
    }

    pub fn verdict(&self) -> super::Verdict {
        self.fault.as_ref().map_or(super::Verdict::Correct, Fault::verdict)
    }
}

/// If any reading is legal and true, it stands.
pub fn judge<'a>(written: &[Written<'_, 'a>], cards: &[u16], rules: &Rules, unary_minus: bool) -> Judged<'a> {
    let readings = match readings(written) {
        Ok(readings) => readings,
        Err(fault) => return Judged::faulty(fault),
    };
    let mut best = Judged::faulty(Fault::UnaryMinus);
    for steps in readings {
        let (value, fault) = match account(&steps, cards, rules, unary_minus) {
            Ok(()) => work(&steps, rules),
            Err(fault) => (None, Some(fault)),
        };
        let judged = Judged { steps, value, fault };
        if best.steps.is_empty() || judged.verdict() > best.verdict() {
            best = judged;
        }
        if best.fault.is_none() {
            break;
        }
    }
    best
}

/// Each step must take its numbers off the table, and the last must leave no others.
fn account<'a>(steps: &[Equation<'a>], cards: &[u16], rules: &Rules, unary_minus: bool) -> Result<(), Fault<'a>> {
    let (mut table, mut extra, mut negates) = (Position::of_cards(cards), Vec::new(), false);
    for (i, step) in steps.iter().enumerate() {
        // A false step leaves what it claims, so that the fault is found in it and not in the next.
        if let Some(result) = steps[..i].last().and_then(Equation::leaves) {
            table.put(result);
        }
        step.formula.each_number(&mut |value, text| {
            if value.is_none_or(|value| table.take(value).is_err() && !(unary_minus && table.take(-value).is_ok())) {
                negates |= !text.ends_with(char::is_alphanumeric) && !text.ends_with('}');
                extra.push(text);
            }
        });
    }
    let unused = if rules.spare_cards() { &[] } else { table.numbers() };
    match (negates, extra.is_empty() && unused.is_empty()) {
        (true, _) => Err(Fault::UnaryMinus),
        (_, true) => Ok(()),
        _ => Err(Fault::WrongCards { extra, unused: unused.to_vec() }),
    }
}

/// The value, if there is one, and the first fault in the order of the verdicts.
fn work<'a>(steps: &[Equation<'a>], rules: &Rules) -> (Option<Number>, Option<Fault<'a>>) {
    let target = Number::from_integer(rules.target().into());
    let (mut illegal, mut value, mut falsehood): (Option<Foul>, _, _) = Default::default();
    for (number, step) in (1..).zip(steps) {
        let made = match step.formula.work(&mut |step| illegal = illegal.or(step.under(rules).err())) {
            Ok(made) => made,
            Err(foul) => return (None, Some(Fault::Foul(foul))),
        };
        // Later steps rest on a false one, so a list then has no value.
        falsehood = step.false_side(made).map(|claimed| Fault::FalseEquation {
            step: (steps.len() > 1).then_some(number),
            made,
            claimed,
        });
        value = Some(made).filter(|_| steps.len() == 1 || falsehood.is_none());
        if falsehood.is_some() {
            break;
        }
    }
    let missed = value.filter(|&value| value != target).map(Fault::WrongValue);
    (value, illegal.map(Fault::Foul).or(missed).or(falsehood))
}
