//! Follows a reply's working one step at a time, up to the step that lost it.

use itertools::Itertools;
use num_traits::Signed;

use super::fault::Fault;
use super::finder::{Answer, lines, pieces};
use super::judge::{Equation, Judge, Origin, Replay, TableNumber, Turn, Written, read_working};
use super::solution::solution_of;
use super::token::Kind;
use super::{Explanation, Status, WrittenStep};
use crate::error::{Error, Result};
use crate::game::{Foul, Hand, MAX_CARDS, Number, Op, Step};
use crate::play::Position;
use crate::solve::Solver;
use crate::text::printable;

/// A longer line is more than a step.
const MAX_LINE_BYTES: usize = 400;
/// The most readings of one working that are followed.
const MAX_READINGS: usize = 128;
/// Factorials use no card, so with them a working may have this many lines for each card.
const MAX_LINES_PER_CARD: usize = 8;

/// Explains the reply's lines that are each one step or, with none, the steps of its answer.
pub fn explain(reply: &str, answer: Option<&Answer>, judge: &Judge) -> Result<Explanation> {
    let (mut written, mut solution) = (step_lines(reply, judge), None);
    let mut steps = Vec::new();
    if let Some(Answer::Working { judged, line }) = answer {
        if judged.is_correct() {
            solution = Hand::new(judge.cards).ok().and_then(|hand| solution_of(&judged.replay, &hand, judge.rules));
        }
        // A wrong answer is followed as it was written, with the steps on its line that led nowhere.
        let on_its_line = pieces(line, 0..line.len(), judge.rules.letters());
        let is_read_otherwise = on_its_line.len() > 1 || matches!(judged.fault, Some(Fault::RunsOn));
        if written.is_empty() && !judged.is_correct() && is_read_otherwise {
            written = on_its_line.into_iter().map(|piece| piece.written).collect();
        } else if written.is_empty() {
            steps = follow(&judged.steps, &judged.replay, judge)?;
        }
    }
    if !written.is_empty() {
        steps = follow_best_reading(&written, judge)?;
    }
    let fatal_step = steps.iter().position(|step| step.status != Status::Alive).map(|place| place + 1);
    Ok(Explanation { steps, fatal_step, solution })
}

/// The first lines that each hold one step with its result, as many as it takes to use the cards up.
fn step_lines<'a>(reply: &'a str, judge: &Judge) -> Vec<Written<'a>> {
    let mut all = lines(reply).filter(|line| line.len() <= MAX_LINE_BYTES).collect_vec();
    all.retain(|line| reply[line.clone()].contains(['=', '＝', '等', '🟰']));
    let (mut steps, mut numbers_left) = (Vec::new(), judge.cards.len());
    for line in all.into_iter().rev() {
        if steps.len() == MAX_LINES_PER_CARD * judge.cards.len() || (numbers_left == 1 && !judge.rules.allows(Op::Fact))
        {
            break;
        }
        let written = pieces(reply, line, judge.rules.letters()).into_iter().map(|piece| piece.written);
        let Ok(step) = written.filter(Written::has_result).exactly_one() else { continue };
        let uses_a_number = !step.tokens.iter().any(|token| token.kind == Kind::Op(Op::Fact));
        if step.is_one_step(judge.rules) && numbers_left > usize::from(uses_a_number) {
            numbers_left -= usize::from(uses_a_number);
            steps.push(step);
        }
    }
    steps
}

/// The steps, by the reading that goes furthest.
fn follow_best_reading(written: &[Written], judge: &Judge) -> Result<Vec<WrittenStep>> {
    let merit = |steps: &Vec<WrittenStep>| {
        (steps.iter().filter(|step| step.status == Status::Alive).count(), steps.last().map(|step| step.status))
    };
    let mut working = read_working(written.iter().rev(), judge.rules);
    working.iter_mut().for_each(|readings| readings.retain(|reading| !reading.runs_on));
    let mut best = Vec::new();
    for reading in working.into_iter().rev().multi_cartesian_product().take(MAX_READINGS) {
        best = std::cmp::max_by_key(follow(&reading, &Replay::new(&reading, judge), judge)?, best, merit);
    }
    Ok(best)
}

/// The turns of a replay, up to the first that is faulty or loses the game.
fn follow(equations: &[Equation], replay: &Replay, judge: &Judge) -> Result<Vec<WrittenStep>> {
    if equations.iter().any(|equation| equation.foreign_sign.is_some()) {
        return Ok(Vec::new());
    }
    let (mut steps, mut sound) = (Vec::new(), Vec::new());
    for turns in replay.turns.chunk_by(|a, b| a.equation == b.equation) {
        let equation = &equations[turns[0].equation];
        for (number, turn) in (1..).zip(turns) {
            let (mut text, mut status) = describe(turn, judge);
            if let (Status::Alive, Some(Ok(step))) = (status, turn.outcome) {
                match equation.false_side(step.value).filter(|_| number == turns.len() && !equation.is_denied) {
                    Some(side) => {
                        let claimed = side.value().map(|claimed| format!(" = {claimed}")).unwrap_or_default();
                        (text, status) = (without_result(turn) + &claimed, Status::False);
                    }
                    None => sound.push(step),
                }
            }
            // A whole step keeps the words that it was written in.
            if turns.len() == 1 && !equation.others.is_empty() {
                text = printable(&equation.unmarked_text());
            }
            steps.push(WrittenStep { text, status });
            if status != Status::Alive {
                return up_to_the_dead_step(steps, &sound, judge);
            }
        }
    }
    up_to_the_dead_step(steps, &sound, judge)
}

fn describe(turn: &Turn, judge: &Judge) -> (String, Status) {
    let is_on_table = |operand: &TableNumber| {
        let is_negated_card =
            matches!(operand.origin, Origin::Card(_)) && operand.value.is_some_and(|value| value.is_negative());
        operand.origin != Origin::Nowhere && (judge.unary_minus || !is_negated_card)
    };
    match turn.outcome {
        _ if !turn.operands.iter().all(is_on_table) => (without_result(turn), Status::WrongCards),
        Some(Ok(step)) => (step.to_string(), Status::Alive),
        Some(Err(Foul::NotWhole(step))) => (step.to_string(), Status::Illegal),
        _ => (without_result(turn), Status::Illegal),
    }
}

fn without_result(turn: &Turn) -> String {
    let [left, right] = turn.operands.map(|operand| operand.value.map_or("…".to_owned(), |value| value.to_string()));
    let bracketed = |number: String| if number.contains(['-', '/']) { format!("({number})") } else { number };
    match turn.op {
        Op::Fact => format!("{}!", bracketed(left)),
        Op::Pow => format!("{}^{}", bracketed(left), bracketed(right)),
        op => format!("{left} {} {right}", op.school_symbol()),
    }
}

/// Cuts the steps at the first after which the target can't be made, if it could be before.
fn up_to_the_dead_step(mut steps: Vec<WrittenStep>, sound: &[Step], judge: &Judge) -> Result<Vec<WrittenStep>> {
    if steps.is_empty() {
        return Ok(steps);
    }
    // Where a minus sign is free, only a number's size matters.
    let held = |number: Number| if judge.unary_minus { number.abs() } else { number };
    let mut positions = vec![Position::of_cards(judge.cards)];
    for (index, step) in sound.iter().enumerate() {
        let mut next = positions[index].clone();
        if [Some(step.left), step.right()].into_iter().flatten().any(|operand| next.take(held(operand)).is_err()) {
            steps.truncate(index + 1);
            steps[index].status = Status::WrongCards;
            break;
        }
        next.put(held(step.value));
        positions.push(next);
    }
    // The positions that can win come first, and the later ones are the quicker to search.
    for (index, position) in positions.iter().enumerate().rev() {
        let can_win = match Hand::new(judge.cards) {
            Ok(hand) if index == 0 && judge.cards.len() <= judge.rules.max_cards() => {
                Solver::new(judge.rules).is_solvable(&hand)
            }
            _ if position.numbers().len() > judge.rules.max_cards().min(MAX_CARDS - 1) => {
                return Err(too_many_to_search(judge));
            }
            _ => position.is_solvable(judge.rules)?,
        };
        if can_win && index + 1 < positions.len() {
            steps.truncate(index + 1);
            steps[index].status = Status::Dead;
        }
        if can_win {
            break;
        }
    }
    Ok(steps)
}

fn too_many_to_search(judge: &Judge) -> Error {
    let (cards, most) = (judge.cards.len(), judge.rules.max_cards());
    Error::invalid(format!(
        "this hand of {cards} cards is too large to search for the step that lost; \
         explain hands of up to {most}, or grade it with no explanation"
    ))
}
