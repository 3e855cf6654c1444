//! Which taught methods a solution uses.

use arrayvec::ArrayVec;

use crate::expr::{Node, Tree, Way, WorkedStep};
use crate::game::{Hand, MAX_CARDS, Op};
use crate::rating::{Technique, Techniques};

/// `working` is the way's steps less those of its spare pairs.
pub fn of(way: &Way, working: &[WorkedStep], normal: Tree, hand: &Hand) -> Techniques {
    let makes_zero = way.steps.iter().any(|step| step.op.family() == Op::Mul && step.has_operand(0));
    let has_repeats = hand.groups().count() < hand.len();
    let techniques = [
        working.last().and_then(ending),
        (normal.cards() < way.tree.cards() || makes_zero).then_some(Technique::ZeroOne),
        (has_repeats && !way.has_fraction() && shares_factor(working)).then_some(Technique::SharedFactor),
        way.has_fraction().then_some(Technique::Fraction),
    ];
    techniques.into_iter().flatten().collect()
}

fn ending(last: &WorkedStep) -> Option<Technique> {
    let wholes = last.left.value.as_whole().zip(last.right.value.as_whole());
    match (last.op, wholes) {
        (Op::Add, _) => Some(Technique::Sum),
        (Op::Sub, _) => Some(Technique::Difference),
        // Neither is 0, so both divide the target and fit.
        (Op::Mul, Some((a @ 1.., b @ 1..))) => Some(Technique::Factors(a.min(b) as u32, a.max(b) as u32)),
        (Op::Div, Some((1.., 2..))) => Some(Technique::Multiple),
        _ => None,
    }
}

/// Whether one card multiplies every term of a sum: `5*8-2*8`, `5*6-6`.
fn shares_factor(steps: &[WorkedStep]) -> bool {
    // A factor of 1 is no use of the distributive law.
    let operands = steps.iter().flat_map(|step| [&step.left, &step.right]);
    let ones = operands.filter(|operand| operand.is(0) || operand.is(1)).map(|operand| operand.tree);
    let ones: ArrayVec<Tree, { 2 * MAX_CARDS }> = ones.collect();
    let products = steps.iter().filter(|step| step.op.family() == Op::Mul);
    let whole = steps.last().map(|last| Tree::step(last.op, last.left.tree, last.right.tree));
    let mut sums = products.flat_map(|step| [step.left.tree, step.right.tree]).chain(whole);
    sums.any(|sum| sum.is_in(Op::Add) && matches!(common_factors(sum, &ones), (1.., true)))
}

/// The cards that multiply every term, a bit for each, and whether any term is a product.
fn common_factors(sum: Tree, ones: &[Tree]) -> (u8, bool) {
    if let Node::Step(Op::Add | Op::Sub, left, right) = sum.root() {
        let (left, right) = (common_factors(left, ones), common_factors(right, ones));
        return (left.0 & right.0, left.1 || right.1);
    }
    let (cards, count) = factors(sum, ones);
    (cards, count > 1)
}

/// The cards that multiply a term, and its number of factors other than 1.
fn factors(tree: Tree, ones: &[Tree]) -> (u8, usize) {
    match tree.root() {
        _ if ones.contains(&tree) => (0, 0),
        Node::Card(place) => (1 << place, 1),
        Node::Step(Op::Add | Op::Sub, ..) => (0, 1),
        Node::Step(op, left, right) => {
            let (left, right) = (factors(left, ones), factors(right, ones));
            if op == Op::Mul { (left.0 | right.0, left.1 + right.1) } else { (left.0, left.1 + right.1) }
        }
    }
}
