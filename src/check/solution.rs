//! Which of a hand's distinct solutions a correct working is.

use super::equation::Equation;
use crate::expr::{Formula, Tree, Way, normal_form};
use crate::game::{Hand, Number, Op, Rules, Step};
use crate::rating::{Solution, Solutions};
use crate::solve::solve;

/// A number on the table, and a tree with no negative step that makes its size.
type Made = (Number, Tree);

pub fn solution_of(working: &[Equation], hand: &Hand, rules: &Rules) -> Option<Solution> {
    let record = solve(hand, rules, Solutions::All).ok()?;
    let card = |&card: &u16| {
        (Number::from_integer(card.into()), Tree::card(hand.cards().partition_point(|&lower| lower < card)))
    };
    let mut table: Vec<Made> = hand.cards().iter().map(card).collect();
    for step in working {
        let made = make(&step.formula, &mut table)?;
        table.push(made);
    }
    let normal = |tree: Tree| normal_form(&Way::new(tree, hand));
    let played = normal(table.last()?.1.as_printed());
    record.solutions.into_iter().find(|solution| normal(solution.expr().tree()) == played)
}

fn make(formula: &Formula, table: &mut Vec<Made>) -> Option<Made> {
    let (op, [left, right]) = match formula {
        // Of equal numbers, the one made last is likeliest to be meant.
        Formula::Number(value, _) => {
            return Some(table.remove(table.iter().rposition(|(held, _)| Some(*held) == *value)?));
        }
        Formula::Step(op, operands) => (*op, &**operands),
    };
    let ((a, left), (b, right)) = (make(left, table)?, make(right, table)?);
    let (value, is_negative) = (Step::new(a, op, b).ok()?.value(), |number: Number| *number.numer() < 0);
    let tree = match op {
        Op::Mul | Op::Div => Tree::join(op, left, right),
        _ if (is_negative(a) == is_negative(b)) == (op == Op::Add) => Tree::join(Op::Add, left, right),
        // The result keeps the sign of the larger.
        _ if *value.numer() == 0 || is_negative(value) == is_negative(a) => Tree::join(Op::Sub, left, right),
        _ => Tree::join(Op::Sub, right, left),
    };
    Some((value, tree))
}
