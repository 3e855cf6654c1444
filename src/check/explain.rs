//! Follows a reply's working one step at a time, up to the step that lost it, and says which solution a right one is.

use std::cmp::Reverse;

use itertools::Itertools;
use num_traits::Signed;

use super::finder::{Answer, lines, pieces};
use super::judge::{Equation, Judge, Origin, Replay, TableNumber, Turn, Written};
use super::token::Kind;
use super::{Explanation, Status, WrittenStep};
use crate::error::{Error, Result, invalid};
use crate::expr::{Tree, Way, normal_form};
use crate::game::{Foul, Hand, MAX_CARDS, Number, Op, Rules, Solutions, Step};
use crate::play::Position;
use crate::rating::Solution;
use crate::solve::solve;
use crate::text::printable;

/// A longer line is more than a step.
const MAX_LINE_BYTES: usize = 400;
/// The most readings of one working that are followed.
const MAX_READINGS: usize = 128;
/// Factorials use no card, so with them a working may have this many lines for each card.
const MAX_LINES_PER_CARD: usize = 8;

/// Explains the reply's lines that are each one step or, with none, the steps of its answer.
pub fn explain(reply: &str, answer: Option<&Answer>, judge: &Judge) -> Result<Explanation> {
    let (mut equations, mut solution) = (best_reading(&step_lines(reply, judge), judge), None);
    if let Some(Answer::Working { judged, line }) = answer {
        if judged.is_correct() {
            solution = Hand::new(judge.cards).ok().and_then(|hand| solution_of(&judged.replay, &hand, judge.rules));
        }
        if equations.is_empty() {
            // A wrong answer is followed as it was written, with the steps on its line that led nowhere.
            let on_its_line = pieces(line, 0..line.len(), judge.rules).into_iter().map(|it| it.written).collect_vec();
            let is_read_otherwise = !judged.is_correct() && (on_its_line.len() > 1 || judged.last_step().runs_on);
            equations = if is_read_otherwise { best_reading(&on_its_line, judge) } else { judged.steps.clone() };
        }
    }
    let (mut steps, sound) = follow(&equations, &Replay::new(&equations, judge), judge);
    if !steps.is_empty() {
        cut_at_dead_step(&mut steps, &sound, judge)?;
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
        let written = pieces(reply, line, judge.rules).into_iter().map(|piece| piece.written);
        let Ok(step) = written.filter(Written::has_result).exactly_one() else { continue };
        let uses_a_number = !step.tokens.iter().any(|token| token.kind == Kind::Op(Op::Fact));
        if step.is_one_step(judge.rules) && numbers_left > usize::from(uses_a_number) {
            numbers_left -= usize::from(uses_a_number);
            steps.push(step);
        }
    }
    steps
}

/// The reading that goes furthest. A fraction is one number, unless only its own step of division makes the line sound.
fn best_reading<'a>(written: &[Written<'a>], judge: &Judge) -> Vec<Equation<'a>> {
    let merit = |equations: &Vec<Equation>| {
        let replay = Replay::new(equations, judge);
        let status = follow(equations, &replay, judge).0.last().map_or(Status::Alive, |step| step.status);
        (status, replay.table.is_empty() && replay.result.value == Some(judge.target()), Reverse(replay.turns.len()))
    };
    let (mut best, mut sound) = (Vec::new(), vec![Vec::new()]);
    for step in written {
        let mut readings = step.readings(Some(&|_| true), judge.rules).unwrap_or_default();
        readings.retain(|reading| !reading.runs_on);
        let longer = sound.iter().cartesian_product(readings).map(|(earlier, last)| [&earlier[..], &[last]].concat());
        let ranked =
            longer.take(MAX_READINGS).map(|it| (merit(&it), it)).sorted_by_key(|it| Reverse(it.0)).collect_vec();
        best = ranked.first().map_or(best, |(_, equations)| equations.clone());
        sound = ranked.into_iter().filter(|(merit, _)| merit.0 == Status::Alive).map(|(_, it)| it).collect();
    }
    best
}

/// The turns of a replay, up to the first that is faulty, and the sound steps among them.
fn follow(equations: &[Equation], replay: &Replay, judge: &Judge) -> (Vec<WrittenStep>, Vec<Step>) {
    let (mut steps, mut sound) = (Vec::new(), Vec::new());
    if equations.iter().any(|equation| equation.foreign_sign.is_some()) {
        return (steps, sound);
    }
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
                return (steps, sound);
            }
        }
    }
    (steps, sound)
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
fn cut_at_dead_step(steps: &mut Vec<WrittenStep>, sound: &[Step], judge: &Judge) -> Result<()> {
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
        let can_win = match (index, position.numbers().len() <= judge.rules.max_cards().min(MAX_CARDS - 1)) {
            (0, _) => judge.is_solvable(),
            (_, can_search) => can_search.then(|| position.is_solvable(judge.rules)).transpose()?,
        };
        if can_win.ok_or_else(|| too_many_to_search(judge))? {
            if index + 1 < positions.len() {
                steps.truncate(index + 1);
                steps[index].status = Status::Dead;
            }
            break;
        }
    }
    Ok(())
}

fn too_many_to_search(judge: &Judge) -> Error {
    let (cards, most) = (judge.cards.len(), judge.rules.max_cards());
    invalid!(
        "this hand of {cards} cards is too large to search for the step that lost; \
         explain hands of up to {most}, or grade it with no explanation"
    )
}

/// Which of the hand's distinct solutions a correct working is.
fn solution_of(replay: &Replay, hand: &Hand, rules: &Rules) -> Option<Solution> {
    let record = solve(hand, rules, Solutions::All).ok()?;
    let normal = |tree: Tree| normal_form(&Way::new(tree, hand));
    let played = normal(tree_of(replay.result, replay, hand)?);
    record.solutions.into_iter().find(|solution| normal(solution.expr().tree()) == played)
}

/// The tree that makes the size of this number, with no negative step.
fn tree_of(number: TableNumber, replay: &Replay, hand: &Hand) -> Option<Tree> {
    let turn = match number.origin {
        Origin::Card(card) => return Some(Tree::card(hand.cards().partition_point(|&lower| lower < card))),
        Origin::Turn(index) => &replay.turns[index],
        Origin::Nowhere => return None,
    };
    let Step { left, op, right, value } = turn.outcome?.ok()?;
    let [first, second] = turn.operands.map(|operand| tree_of(operand, replay, hand));
    Some(match op {
        Op::Mul | Op::Div => Tree::join(op, first?, second?),
        _ if (left.is_negative() == right.is_negative()) == (op == Op::Add) => Tree::join(Op::Add, first?, second?),
        // The result keeps the sign of the larger.
        _ if value.is_negative() == left.is_negative() => Tree::join(Op::Sub, first?, second?),
        _ => Tree::join(Op::Sub, second?, first?),
    })
}
