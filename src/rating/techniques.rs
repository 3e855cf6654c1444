//! Which taught methods a solution uses.

use arrayvec::ArrayVec;

use crate::expr::{Node, Tree, Way};
use crate::hand::{Hand, MAX_CARDS};
use crate::number::Op;
use crate::technique::{Technique, Techniques};

pub fn of(way: &Way, normal: Tree, hand: &Hand) -> Techniques {
    let makes_zero = way.steps.iter().any(|step| step.op.family() == Op::Mul && step.has_operand(0));
    let techniques = [
        ending(way),
        (normal.cards() < way.tree.cards() || makes_zero).then_some(Technique::ZeroOne),
        (hand.groups().count() < hand.len() && shares_factor(way)).then_some(Technique::SharedFactor),
        way.has_fraction().then_some(Technique::Fraction),
    ];
    techniques.into_iter().flatten().collect()
}

fn ending(way: &Way) -> Option<Technique> {
    let last = way.steps.last()?;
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

/// Whether a sum has a product and another term with a card in common: `5*8-2*8`, `5*6-6`.
fn shares_factor(way: &Way) -> bool {
    // A factor of 1 is no use of the distributive law.
    let operands = way.steps.iter().flat_map(|step| [step.left, step.right]);
    let ones = operands
        .filter(|operand| operand.is(0) || operand.is(1))
        .map(|operand| operand.tree)
        .collect::<ArrayVec<Tree, { 2 * MAX_CARDS }>>();
    way.steps.iter().filter(|step| step.op.family() == Op::Add).any(|step| {
        let (left, right) = (Terms::of(step.left.tree, &ones), Terms::of(step.right.tree, &ones));
        left.in_products & right.anywhere != 0 || right.in_products & left.anywhere != 0
    })
}

/// The cards that multiply the terms of a sum, a bit for each.
struct Terms {
    anywhere: u8,
    in_products: u8,
}

impl Terms {
    fn of(tree: Tree, ones: &[Tree]) -> Self {
        if let Node::Step(Op::Add | Op::Sub, left, right) = tree.root() {
            let (left, right) = (Self::of(left, ones), Self::of(right, ones));
            return Self {
                anywhere: left.anywhere | right.anywhere,
                in_products: left.in_products | right.in_products,
            };
        }
        let (cards, count) = factors(tree, ones);
        Self { anywhere: cards, in_products: if count > 1 { cards } else { 0 } }
    }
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
