//! Which way of writing a solution is printed. "Distinct solutions" in `docs/reference.md` states the rules.

use std::cmp::Reverse;
use std::ops::Add;

use crate::expr::{Tree, Way, WorkedStep};
use crate::game::Op;

/// How often some steps do each thing that a person avoids.
///
/// Each count is one byte, the worst highest, so adding or comparing two of these adds or compares all their counts.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Awkwardness(u64);

impl Awkwardness {
    pub const NONE: Self = Self(0);

    #[inline]
    pub fn of_step(step: &WorkedStep, is_last: bool) -> Self {
        let WorkedStep { op, left, right, value } = *step;
        let nests = |operand: Tree| u8::from(operand.op().is_some() && !operand.is_in(op));
        let divides_a_product = op == Op::Div && left.tree.ends_in(Op::Mul);
        Self(u64::from_be_bytes([
            // A fraction.
            u8::from(value.den > 1),
            // `/1`, `-0` and `0/5`, where `*1`, `+0` and `0*5` would do.
            u8::from(!op.commutes() && (step.does_nothing() || (op == Op::Div && left.is(0)))),
            // A last step that does nothing, which hides the method.
            u8::from(is_last && step.does_nothing()),
            // The brackets of `a-(b-c)` and `a/(b*c)`.
            u8::from(!op.commutes() && right.tree.is_in(op)),
            // Sums and products inside one another: `(1*13-5)*3` has one more than `(13-5)*1*3`.
            nests(left.tree) + nests(right.tree),
            // The cards multiplied before a division: `4*8*9/12` passes through more than `4*9/12*8` does.
            if divides_a_product { left.tree.cards() as u8 } else { 0 },
            // `7-1+18`, for `18+7-1`.
            u8::from(op == Op::Add && left.tree.ends_in(Op::Sub)),
            // `1+2+3*7`, for `3*7+1+2`.
            u8::from(op.commutes() && right.tree.op().is_some()),
        ]))
    }

    fn has_fraction(self) -> bool {
        self.0.to_be_bytes()[0] > 0
    }
}

impl Add for Awkwardness {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

/// A way as it would be written. Of a solution's writings, the least is printed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Writing {
    pub has_fraction: bool,
    pub cards: u8,
    /// The cards that are not in a closing `+c-c`.
    pub main_cards: u8,
    /// Of the steps on those cards alone.
    awkwardness: Awkwardness,
    /// The greatest tree has its larger cards later, so it is the one in ascending order.
    tree: Reverse<Tree>,
}

impl Writing {
    #[inline]
    pub fn new(tree: Tree, awkwardness: Awkwardness) -> Self {
        let (has_fraction, cards) = (awkwardness.has_fraction(), tree.cards() as u8);
        Self { has_fraction, cards, main_cards: cards, awkwardness, tree: Reverse(tree) }
    }

    /// The same, and then `+c-c`.
    pub fn with_spare_pair(self, card: Tree) -> Self {
        let tree = Tree::step(Op::Sub, Tree::step(Op::Add, self.tree(), card), card);
        Self { cards: self.cards + 2, tree: Reverse(tree), ..self }
    }

    pub fn tree(&self) -> Tree {
        self.tree.0
    }
}

/// How little a solution asks of a player, the least first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Plainness {
    /// `6+6+6+6`, `1*2*3*4`.
    Plain,
    /// `3*8+4-4`, `1*5+6+13`.
    PlainWithSpares,
    Mixed,
}

impl Plainness {
    /// `main_steps` are the way's steps less those of its spare pairs.
    pub fn of(way: &Way, main_steps: &[WorkedStep]) -> Self {
        if is_plain(way.steps.iter()) {
            Self::Plain
        } else if is_plain(main_steps.iter().filter(|step| !step.does_nothing())) {
            Self::PlainWithSpares
        } else {
            Self::Mixed
        }
    }
}

fn is_plain<'a>(steps: impl Iterator<Item = &'a WorkedStep> + Clone) -> bool {
    [Op::Add, Op::Mul].into_iter().any(|op| steps.clone().all(|step| step.op == op))
}
