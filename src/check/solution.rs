//! Which of a hand's distinct solutions a correct working is.

use num_traits::Signed;

use super::judge::{Origin, Replay, TableNumber};
use crate::expr::{Tree, Way, normal_form};
use crate::game::{Hand, Op, Rules, Solutions, Step};
use crate::rating::Solution;
use crate::solve::solve;

pub fn solution_of(replay: &Replay, hand: &Hand, rules: &Rules) -> Option<Solution> {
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
