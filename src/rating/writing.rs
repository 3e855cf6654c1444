//! Which way of writing a solution is printed. `docs/distinct.md` states the rules.

use std::cmp::Reverse;
use std::ops::Add;

use crate::expr::{Tree, Way, WorkedStep};
use crate::game::{Hand, Op};

/// How often some steps do each thing that a person avoids, the worst first.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Awkwardness {
    has_fraction: bool,
    /// `/1`, `-0` and `0/5`, where `*1`, `+0` and `0*5` would do.
    idle_inverses: u8,
    /// A last step that does nothing hides the method.
    ends_idly: bool,
    /// `a-(b-c)` and `a/(b*c)`.
    needless_brackets: u8,
    /// `(1*13-5)*3` nests one more product than `(13-5)*1*3`.
    nestings: u8,
    /// The cards multiplied before a division: `4*8*9/12` passes through more than `4*9/12*8` does.
    late_divisions: u8,
    /// `7-1+18`, for `18+7-1`.
    early_subtractions: u8,
    /// `1+2+3*7`, for `3*7+1+2`.
    late_results: u8,
}

impl Awkwardness {
    #[inline]
    pub fn of_step(step: &WorkedStep, is_last: bool) -> Self {
        let WorkedStep { op, left, right, value } = *step;
        let nests = |operand: Tree| u8::from(operand.op().is_some() && !operand.is_in(op));
        let divides_a_product = op == Op::Div && left.tree.ends_in(Op::Mul);
        Self {
            has_fraction: value.den > 1,
            idle_inverses: u8::from(!op.commutes() && (step.does_nothing() || (op == Op::Div && left.is(0)))),
            ends_idly: is_last && step.does_nothing(),
            needless_brackets: u8::from(!op.commutes() && right.tree.is_in(op)),
            nestings: nests(left.tree) + nests(right.tree),
            late_divisions: if divides_a_product { left.tree.cards() as u8 } else { 0 },
            early_subtractions: u8::from(op == Op::Add && left.tree.ends_in(Op::Sub)),
            late_results: u8::from(op.commutes() && right.tree.op().is_some()),
        }
    }

    fn of_way(way: &Way) -> Self {
        let steps = way.steps.iter().rev().enumerate();
        steps.map(|(from_the_end, step)| Self::of_step(step, from_the_end == 0)).fold(Self::default(), Self::add)
    }
}

impl Add for Awkwardness {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self {
            has_fraction: self.has_fraction | other.has_fraction,
            idle_inverses: self.idle_inverses + other.idle_inverses,
            ends_idly: self.ends_idly | other.ends_idly,
            needless_brackets: self.needless_brackets + other.needless_brackets,
            nestings: self.nestings + other.nestings,
            late_divisions: self.late_divisions + other.late_divisions,
            early_subtractions: self.early_subtractions + other.early_subtractions,
            late_results: self.late_results + other.late_results,
        }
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
    /// `awkwardness` is that of all the tree's steps.
    #[inline]
    pub fn new(tree: Tree, awkwardness: Awkwardness, hand: &Hand) -> Self {
        let cards = tree.cards() as u8;
        let Some((rest, card)) = tree.spare_pair() else {
            let has_fraction = awkwardness.has_fraction;
            return Self { has_fraction, cards, main_cards: cards, awkwardness, tree: Reverse(tree) };
        };
        let rest = Self::with_no_known_steps(rest, hand);
        // The solver's `4+24-4` becomes `24+4-4`.
        Self { cards, tree: Reverse(Tree::step(Op::Sub, Tree::step(Op::Add, rest.tree(), card), card)), ..rest }
    }

    #[inline(never)]
    fn with_no_known_steps(tree: Tree, hand: &Hand) -> Self {
        Self::new(tree, Awkwardness::of_way(&Way::new(tree, hand)), hand)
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
