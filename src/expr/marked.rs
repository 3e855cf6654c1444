//! Trees with factorials, and the one printer.

use super::tree::Symbol;
use super::{Node, Tree};
use crate::game::Op;

/// A [`Tree`] with its factorial marks. They lie apart, so that the table engine's trees stay within 64 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MarkedTree {
    tree: Tree,
    /// For each symbol of the tree, in the same order, how many factorials follow that card or step.
    marks: u32,
}

/// The root of a marked tree.
pub enum MarkedNode {
    Card(usize),
    Step(Op, MarkedTree, MarkedTree),
    Factorial(MarkedTree),
}

/// `(3!)!` is the longest chain that changes a number and stays within the bound, so counting to 3 is enough.
const MARK_BITS: u32 = 2;
const MAX_MARKS: u32 = (1 << MARK_BITS) - 1;

impl MarkedTree {
    pub fn step(op: Op, left: Self, right: Self) -> Self {
        let marks = (left.marks | right.marks << (MARK_BITS * left.tree.symbols())) << MARK_BITS;
        Self { tree: Tree::step(op, left.tree, right.tree), marks }
    }

    /// As `step`, but with a sum or product on the left of its own operator, where it needs no brackets.
    pub fn join(op: Op, left: Self, right: Self) -> Self {
        let order = |operand: Self| (operand.tightness() != tightness(op), std::cmp::Reverse(operand.tree.cards()));
        if op.commutes() && order(right) < order(left) {
            Self::step(op, right, left)
        } else {
            Self::step(op, left, right)
        }
    }

    /// `None` if its root has as many marks as it can hold.
    pub fn factorial(self) -> Option<Self> {
        (self.marks & MAX_MARKS < MAX_MARKS).then_some(Self { marks: self.marks + 1, ..self })
    }

    /// The tree without its marks.
    pub fn tree(self) -> Tree {
        self.tree
    }

    pub fn has_factorial(self) -> bool {
        self.marks != 0
    }

    #[inline(always)]
    pub fn root(self) -> MarkedNode {
        if self.marks & MAX_MARKS > 0 {
            return MarkedNode::Factorial(Self { marks: self.marks - 1, ..self });
        }
        match self.tree.root() {
            Node::Card(place) => MarkedNode::Card(place),
            Node::Step(op, left, right) => {
                let (marks, left_bits) = (self.marks >> MARK_BITS, MARK_BITS * left.symbols());
                let left = Self { tree: left, marks: marks & ((1 << left_bits) - 1) };
                MarkedNode::Step(op, left, Self { tree: right, marks: marks >> left_bits })
            }
        }
    }

    /// How tightly its last step binds.
    #[inline(always)]
    fn tightness(self) -> u8 {
        if self.marks & MAX_MARKS > 0 { tightness(Op::Fact) } else { self.tree.op().map_or(CARD_TIGHTNESS, tightness) }
    }

    /// Writes it with only the brackets that its steps need.
    pub fn print(
        mut self,
        card: &mut impl FnMut(usize, &mut String),
        sign: &impl Fn(Op, &mut String),
        out: &mut String,
    ) {
        self.print_front(0, card, sign, out);
    }

    /// Writes the expression at the front and shifts it out. It gets brackets unless it binds at least so tightly.
    fn print_front(
        &mut self,
        least_tightness: u8,
        card: &mut impl FnMut(usize, &mut String),
        sign: &impl Fn(Op, &mut String),
        out: &mut String,
    ) {
        let has_brackets = self.tightness() < least_tightness;
        if has_brackets {
            out.push('(');
        }
        if self.marks & MAX_MARKS > 0 {
            self.marks -= 1;
            // `3!!` has two readings, so a second factorial needs brackets too.
            self.print_front(CARD_TIGHTNESS, card, sign, out);
            sign(Op::Fact, out);
        } else {
            self.marks >>= MARK_BITS;
            match self.tree.shift() {
                Symbol::Card(place) => card(place, out),
                // A power groups to the right, and all else to the left.
                Symbol::Op(op) => {
                    self.print_front(tightness(op) + u8::from(op == Op::Pow), card, sign, out);
                    sign(op, out);
                    self.print_front(tightness(op) + u8::from(op != Op::Pow), card, sign, out);
                }
            }
        }
        if has_brackets {
            out.push(')');
        }
    }
}

const CARD_TIGHTNESS: u8 = 4;

fn tightness(op: Op) -> u8 {
    match op {
        Op::Add | Op::Sub => 0,
        Op::Mul | Op::Div => 1,
        Op::Pow => 2,
        Op::Fact => 3,
    }
}

impl From<Tree> for MarkedTree {
    fn from(tree: Tree) -> Self {
        Self { tree, marks: 0 }
    }
}
