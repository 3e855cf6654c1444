use arrayvec::ArrayVec;

use super::Tree;
use crate::game::{Hand, MAX_CARDS, Op, Value};

/// A tree that makes the target, with every step worked out.
pub struct Way {
    pub tree: Tree,
    /// The last step is last.
    pub steps: ArrayVec<WorkedStep, { MAX_CARDS - 1 }>,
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
    #[inline]
    pub fn new(tree: Tree, hand: &Hand) -> Self {
        let mut way = Self { tree, steps: ArrayVec::new() };
        way.work_out(tree, hand);
        way
    }

    /// Becomes another way. It is large, and not moving it saves 2% of a rated table's instructions.
    pub fn work_out(&mut self, tree: Tree, hand: &Hand) {
        self.tree = tree;
        self.steps.clear();
        let cards = hand.cards();
        let mut card = |place: usize| Operand { tree: Tree::card(place), value: Value::whole(cards[place].into()) };
        tree.fold(&mut card, &mut |op, left: Operand, right: Operand| {
            let value = left.value.apply_legal(op, right.value);
            self.steps.push(WorkedStep { op, left, right, value });
            Operand { tree: Tree::step(op, left.tree, right.tree), value }
        });
    }

    pub fn has_fraction(&self) -> bool {
        self.steps.iter().any(|step| step.value.den > 1)
    }

    /// False for `(a-b)+(c-d)`, whose text `a-b+c-d` is another way.
    pub fn reads_as_printed(&self) -> bool {
        !self.steps.iter().any(|step| step.op.commutes() && step.right.tree.is_in(step.op))
    }
}

impl WorkedStep {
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
