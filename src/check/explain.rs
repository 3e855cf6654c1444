//! Follows a reply's working one step at a time, up to the step that lost it.

use std::fmt;

use itertools::Itertools;
use serde::Serialize;

use super::equation::{Equation, Written, readings};
use super::line::{Line, from_the_end};
use super::markup::without_bold;
use crate::error::{Error, Result};
use crate::expr::{Formula, Kind};
use crate::game::{Foul, Hand, MAX_CARDS, Number, Position, Rules};
use crate::rating::Solution;
use crate::solve::Solver;

/// A longer line is more than a step.
const MAX_LINE_BYTES: usize = 400;

/// Where a working went wrong, or which solution it is. It serialises as three keys of a grade.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Explanation {
    steps: Vec<WrittenStep>,
    fatal_step: Option<usize>,
    solution: Option<Solution>,
}

impl Explanation {
    /// The working, from the hand up to its first fault.
    pub fn steps(&self) -> &[WrittenStep] {
        &self.steps
    }

    /// The number, from 1, of the step that isn't [`Status::Alive`].
    pub fn fatal_step(&self) -> Option<usize> {
        self.fatal_step
    }

    /// For a correct answer of up to six cards, the hand's distinct solution that it is.
    pub fn solution(&self) -> Option<&Solution> {
        self.solution.as_ref()
    }
}

/// One step of a working.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct WrittenStep {
    text: String,
    status: Status,
}

impl WrittenStep {
    /// The step, safe to print.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// How it stands.
    pub fn status(&self) -> Status {
        self.status
    }
}

/// How a step stands: the first of these that applies. It displays and serialises as `wrong_cards`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Status {
    /// An operand isn't on the table.
    WrongCards,
    /// It divides by zero, or the rules forbid its result.
    Illegal,
    /// The result that it claims isn't exact.
    False,
    /// The target could be made before it, and can't now.
    Dead,
    /// None of those.
    Alive,
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// Explains the reply's lines that are each one step or, with none, the steps of its answer.
pub fn explain(
    reply: &str,
    answer: &[Equation],
    solution: Option<Solution>,
    cards: &[u16],
    rules: &Rules,
) -> Result<Explanation> {
    let texts = from_the_end(reply)
        .filter(|text| text.len() <= MAX_LINE_BYTES && text.contains(['=', '＝', '等']))
        .collect_vec();
    let is_one_step = |text: &str| one_step(&Line::new(text, rules.letters())).is_some_and(|step| step.has_result());
    let texts =
        texts.into_iter().rev().map(without_bold).filter(|text| is_one_step(text)).take(cards.len() - 1).collect_vec();
    let lines = texts.iter().map(|text| Line::new(text, rules.letters())).collect_vec();
    let written = lines.iter().filter_map(one_step).collect_vec();

    let steps =
        if written.is_empty() { Walk::along(answer, cards, rules)? } else { best_walk(&written, cards, rules)? };
    let fatal_step = steps.iter().position(|step| step.status != Status::Alive).map(|place| place + 1);
    Ok(Explanation { steps, fatal_step, solution })
}

/// The steps, by the reading that goes furthest.
fn best_walk(written: &[Written], cards: &[u16], rules: &Rules) -> Result<Vec<WrittenStep>> {
    let merit = |steps: &Vec<WrittenStep>| {
        (steps.iter().filter(|step| step.status == Status::Alive).count(), steps.last().map(|step| step.status))
    };
    let mut best = Vec::new();
    for reading in readings(written).into_iter().flatten() {
        best = std::cmp::max_by_key(Walk::along(&reading, cards, rules)?, best, merit);
    }
    Ok(best)
}

/// The line's arithmetic, if it is one operator between two numbers, fractions among them, and perhaps a result.
pub fn one_step<'t, 'a>(line: &'t Line<'a>) -> Option<Written<'t, 'a>> {
    let [piece] = &line.pieces[..] else { return None };
    let step = Written { line: line.text, tokens: line.tokens(piece) };
    let equation = readings(&[step]).ok()?.next()?.pop()?;
    let worked = step.tokens.split(|token| token.kind == Kind::Equals).max_by_key(|side| side.len())?;
    let is_number = |tokens| crate::expr::parse(tokens).is_ok_and(|formula| formula.as_result().is_some());
    let parts_at =
        |at: usize| matches!(worked[at].kind, Kind::Op(_)) && is_number(&worked[..at]) && is_number(&worked[at + 1..]);
    let is_single = equation.is_one_step() || (0..worked.len()).any(parts_at);
    (is_single && equation.others.iter().all(|side| side.as_result().is_some())).then_some(step)
}

fn too_many_to_search(cards: usize) -> Error {
    Error::invalid(format!(
        "this hand of {cards} cards is too large to search for the step that lost; \
         explain hands of up to {MAX_CARDS}, or grade it with no explanation"
    ))
}

struct Walk<'a> {
    rules: &'a Rules,
    /// The hand, and what each sound step left.
    positions: Vec<Position>,
    steps: Vec<WrittenStep>,
}

impl Walk<'_> {
    fn along(working: &[Equation], cards: &[u16], rules: &Rules) -> Result<Vec<WrittenStep>> {
        let mut walk = Walk { rules, positions: vec![Position::of_cards(cards)], steps: Vec::new() };
        let _ = working.iter().try_for_each(|equation| walk.follow(equation));
        if walk.steps.is_empty() {
            return Ok(Vec::new());
        }
        // The positions that can win come first, and the later ones are the quicker to search.
        for (i, position) in walk.positions.iter().enumerate().rev() {
            let can_win = match Hand::new(cards) {
                Ok(hand) if i == 0 => Solver::new(rules).is_solvable(&hand),
                _ if position.numbers().len() >= MAX_CARDS => return Err(too_many_to_search(cards.len())),
                _ => position.is_solvable(rules)?,
            };
            if can_win && i + 1 < walk.positions.len() {
                walk.steps.truncate(i + 1);
                walk.steps[i].status = Status::Dead;
            }
            if can_win {
                break;
            }
        }
        Ok(walk.steps)
    }

    /// `None` at a fault.
    fn follow(&mut self, equation: &Equation) -> Option<()> {
        let (first, made) = (self.steps.len(), self.play(&equation.formula));
        // A whole step keeps the words that it was written in.
        if self.steps.len() == first + 1 && !equation.others.is_empty() {
            self.steps[first].text = crate::text::printable(equation.text);
        }
        let Some(claimed) = equation.false_side(made?).filter(|_| !equation.is_denied) else { return Some(()) };
        let last = self.steps[first..].last_mut()?;
        if let Some((sum, _)) = last.text.rsplit_once(" = ").filter(|_| last.text != equation.text) {
            last.text = claimed.map_or_else(|| sum.to_owned(), |claimed| format!("{sum} = {claimed}"));
        }
        last.status = Status::False;
        self.positions.pop();
        None
    }

    fn play(&mut self, formula: &Formula) -> Option<Number> {
        let Formula::Step(op, operands) = formula else { return formula.as_result() };
        let mut values = [None; 2];
        for (value, operand) in values.iter_mut().zip(operands.iter()) {
            *value = if let Formula::Number(value, _) = operand { *value } else { Some(self.play(operand)?) };
        }
        let position = self.positions.last()?;
        let played = values[0].zip(values[1]).map(|(left, right)| position.after(left, *op, right, self.rules));
        let [left, right] = values.map(|value| value.map_or("…".to_owned(), |value| value.to_string()));
        let sum = format!("{left} {} {right}", op.school_symbol());
        let (text, status) = match played {
            Some(Ok((step, next))) => {
                self.steps.push(WrittenStep { text: step.to_string(), status: Status::Alive });
                self.positions.push(next);
                return Some(step.value());
            }
            Some(Err(Foul::NotWhole(step))) => (step.to_string(), Status::Illegal),
            Some(Err(Foul::Missing(_))) | None => (sum, Status::WrongCards),
            Some(Err(_)) => (sum, Status::Illegal),
        };
        self.steps.push(WrittenStep { text, status });
        None
    }
}
