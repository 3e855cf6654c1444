//! Which taught methods a solution uses.

use arrayvec::ArrayVec;

use crate::expr::{Node, Operand, Tree, Way, WorkedStep};
use crate::game::{Hand, MAX_RATED_CARDS, Op};
use crate::rating::{Technique, Techniques};

/// `main_steps` are the way's steps less those of its spare pairs.
pub fn techniques(way: &Way, main_steps: &[WorkedStep], normal: Tree, hand: &Hand) -> Techniques {
    let makes_zero = way.steps.iter().any(|step| step.op.family() == Op::Mul && step.has_operand(0));
    let has_repeats = hand.groups().count() < hand.len();
    let techniques = [
        main_steps.last().and_then(ending),
        (normal.cards() < way.tree.cards() || makes_zero).then_some(Technique::ZeroOne),
        (has_repeats && !way.has_fraction() && shares_factor(main_steps, hand)).then_some(Technique::SharedFactor),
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

/// Whether a card can be factored out of a sum in whole numbers: `5*8-2*8` and `5*6-6`, but not `10-10/5`.
fn shares_factor(steps: &[WorkedStep], hand: &Hand) -> bool {
    let is_whole_sum = |(place, step): &(usize, &WorkedStep)| {
        let tree = step.tree();
        let goes_on =
            |later: &WorkedStep| later.op.family() == Op::Add && [later.left.tree, later.right.tree].contains(&tree);
        step.op.family() == Op::Add && !steps[place + 1..].iter().any(goes_on)
    };
    steps.iter().enumerate().filter(is_whole_sum).any(|(_, sum)| {
        let mut terms = ArrayVec::new();
        push_terms(sum, steps, &mut terms);
        let shared_cards = terms.iter().fold(u8::MAX, |shared, term| shared & multiplying_cards(term.tree));
        let mut shared =
            hand.cards().iter().enumerate().filter(|&(place, &card)| shared_cards >> place & 1 == 1 && card > 1);
        shared.any(|(_, &card)| {
            let mut values = terms.iter().map(|term| term.value.num);
            values.clone().all(|value| value.is_multiple_of(card.into())) && values.any(|value| value > card.into())
        })
    })
}

fn push_terms(sum: &WorkedStep, steps: &[WorkedStep], terms: &mut ArrayVec<Operand, MAX_RATED_CARDS>) {
    for operand in [sum.left, sum.right] {
        let makes_it = |step: &&WorkedStep| step.tree() == operand.tree;
        match operand.tree.is_in(Op::Add).then(|| steps.iter().find(makes_it)).flatten() {
            Some(inner_sum) => push_terms(inner_sum, steps, terms),
            None => terms.push(operand),
        }
    }
}

/// The cards that multiply a term, with a bit for each place.
fn multiplying_cards(term: Tree) -> u8 {
    match term.root() {
        Node::Card(place) => 1 << place,
        Node::Step(Op::Mul, left, right) => multiplying_cards(left) | multiplying_cards(right),
        Node::Step(Op::Div, left, _) => multiplying_cards(left),
        Node::Step(..) => 0,
    }
}
