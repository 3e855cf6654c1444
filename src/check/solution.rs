//! Which of a hand's distinct solutions a correct working is.

use super::equation::Equation;
use crate::expr::{Formula, Tree, Way, normal_form};
use crate::game::{Hand, Number, Op, Rules, Step};
use crate::rating::{Solution, Solutions};
use crate::solve::solve;

/// A number on the table.
struct Made {
    value: Number,
    /// It makes the number's size, with no negative step.
    tree: Tree,
    /// A card has none.
    step: Option<Step>,
}

pub fn solution_of(working: &[Equation], hand: &Hand, rules: &Rules) -> Option<Solution> {
    let record = solve(hand, rules, Solutions::All).ok()?;
    let card = |&card: &u16| {
        let tree = Tree::card(hand.cards().partition_point(|&lower| lower < card));
        Made { value: Number::from_integer(card.into()), tree, step: None }
    };
    let mut table: Vec<Made> = hand.cards().iter().map(card).collect();
    for equation in working {
        let made = make(&equation.formula, equation, &mut table)?;
        table.push(made);
    }
    let normal = |tree: Tree| normal_form(&Way::new(tree, hand));
    let played = normal(table.last()?.tree.as_printed());
    record.solutions.into_iter().find(|solution| normal(solution.expr().tree()) == played)
}

/// Whether the equation, by the same kind of step, only gives back a number that went into this one.
fn unmakes(equation: &Equation, made: &Made) -> bool {
    let (Formula::Step(op, _), Some(step)) = (&equation.formula, made.step) else { return false };
    op.family() == step.op.family() && [Some(step.left), Some(step.right)].contains(&equation.leaves())
}

fn make(formula: &Formula, equation: &Equation, table: &mut Vec<Made>) -> Option<Made> {
    let (op, [left, right]) = match formula {
        Formula::Number(value, _) => {
            // Of equal numbers the one made last is likeliest to be meant, but after `6-2=4` the 4 of `2+4=6` is a card.
            let equal = (0..table.len()).filter(|&at| Some(table[at].value) == *value);
            return Some(table.remove(equal.max_by_key(|&at| !unmakes(equation, &table[at]))?));
        }
        Formula::Step(op, operands) => (*op, &**operands),
    };
    let (left, right) = (make(left, equation, table)?, make(right, equation, table)?);
    let step = Step::new(left.value, op, right.value).ok()?;
    let is_negative = |number: Number| *number.numer() < 0;
    let tree = match op {
        Op::Mul | Op::Div => Tree::join(op, left.tree, right.tree),
        _ if (is_negative(left.value) == is_negative(right.value)) == (op == Op::Add) => {
            Tree::join(Op::Add, left.tree, right.tree)
        }
        // The result keeps the sign of the larger.
        _ if *step.value.numer() == 0 || is_negative(step.value) == is_negative(left.value) => {
            Tree::join(Op::Sub, left.tree, right.tree)
        }
        _ => Tree::join(Op::Sub, right.tree, left.tree),
    };
    Some(Made { value: step.value, tree, step: Some(step) })
}
