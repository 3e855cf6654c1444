use arrayvec::ArrayVec;

use super::Tree;
use crate::game::{Hand, MAX_RATED_CARDS, Op, Value};

/// A tree that makes the target, with every step worked out.
pub struct Way {
    pub tree: Tree,
    /// The last step is last.
    pub steps: ArrayVec<WorkedStep, { MAX_RATED_CARDS - 1 }>,
}

pub struct WorkedStep {
    pub op: Op,
    pub left: Operand,
    pub right: Operand,
    pub value: Value,
}

#[derive(Clone, Copy)]
pub struct Operand {
    pub tree: Tree,
    /// In lowest terms.
    pub value: Value,
}

impl Operand {
    pub fn is(&self, whole: u64) -> bool {
        self.value.num == whole && self.value.den == 1
    }
}

impl Way {
    /// The tree has at most six cards, and no negative step.
    pub fn new(tree: Tree, hand: &Hand) -> Self {
        let (cards, mut steps) = (hand.cards(), ArrayVec::new());
        let mut card = |place: usize| Operand { tree: Tree::card(place), value: Value::whole(cards[place].into()) };
        tree.fold(&mut card, &mut |op, left: Operand, right: Operand| {
            let value = left.value.apply(op, right.value).expect("a way's steps are legal").reduced();
            steps.push(WorkedStep { op, left, right, value });
            Operand { tree: Tree::step(op, left.tree, right.tree), value }
        });
        Self { tree, steps }
    }

    pub fn has_fraction(&self) -> bool {
        self.steps.iter().any(|step| step.value.den > 1)
    }
}

impl WorkedStep {
    /// The step with its operands in the order of [`Tree::join`].
    #[inline]
    pub fn join(op: Op, left: Operand, right: Operand, value: Value) -> Self {
        let (left, right) =
            if Tree::reads_better_swapped(op, left.tree, right.tree) { (right, left) } else { (left, right) };
        Self { op, left, right, value }
    }

    /// The expression that it ends.
    #[inline]
    pub fn tree(&self) -> Tree {
        Tree::step(self.op, self.left.tree, self.right.tree)
    }

    /// Adding or subtracting 0, or multiplying or dividing by 1.
    pub fn does_nothing(&self) -> bool {
        let neutral = self.op.neutral();
        self.right.is(neutral) || (self.op.commutes() && self.left.is(neutral))
    }

    /// Operands are in lowest terms, so this needs no cross products.
    pub fn has_equal_operands(&self) -> bool {
        (self.left.value.num, self.left.value.den) == (self.right.value.num, self.right.value.den)
    }

    pub fn has_operand(&self, whole: u64) -> bool {
        self.left.is(whole) || self.right.is(whole)
    }
}
