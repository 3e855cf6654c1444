//! The shape of an expression, in one machine word.

use crate::game::Op;

/// An expression over the cards of a hand, packed so that it costs nothing to copy or compare.
///
/// It is prefix notation in 4-bit symbols, the root lowest: 1 to 8 name a card by its place in
/// the hand, and 10 to 14 are `+ - * / ^`. Eight cards take 15 symbols.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tree(u64);

const BITS: u32 = 4;
const MASK: u64 = (1 << BITS) - 1;
const FIRST_OP: u64 = 10;

impl Tree {
    #[inline]
    pub fn card(place: usize) -> Self {
        Self(place as u64 + 1)
    }

    /// `left op right`, in that order: the operator's symbol, then those of `left`, then those of `right`.
    #[inline]
    pub fn step(op: Op, left: Self, right: Self) -> Self {
        Self((FIRST_OP + op as u64) | (left.0 | right.0 << (BITS * left.symbols())) << BITS)
    }

    /// As `step`, but `a+b` and `b+a` give one tree: the one that reads best.
    #[inline]
    pub fn join(op: Op, left: Self, right: Self) -> Self {
        if Self::reads_better_swapped(op, left, right) {
            Self::step(op, right, left)
        } else {
            Self::step(op, left, right)
        }
    }

    /// In a sum, another sum goes first, and else the longer operand. So too in a product.
    #[inline]
    pub fn reads_better_swapped(op: Op, left: Self, right: Self) -> bool {
        let order = |tree: Self| (!tree.is_in(op), std::cmp::Reverse(tree.symbols()), tree);
        op.commutes() && order(right) < order(left)
    }

    /// A number above 0 and below 2^60 that is in the same order as the trees.
    #[inline]
    pub fn as_number(self) -> u64 {
        self.0
    }

    #[inline]
    pub(super) const fn from_number(number: u64) -> Self {
        Self(number)
    }

    /// How many cards and operators it has.
    #[inline]
    pub fn symbols(self) -> u32 {
        self.0.ilog2() / BITS + 1
    }

    /// How many cards it uses.
    #[inline]
    pub fn cards(self) -> usize {
        self.symbols().div_ceil(2) as usize
    }

    /// The last step's operator, unless the tree is a lone card.
    #[inline]
    pub fn op(self) -> Option<Op> {
        match (self.0 & MASK).wrapping_sub(FIRST_OP) {
            0 => Some(Op::Add),
            1 => Some(Op::Sub),
            2 => Some(Op::Mul),
            3 => Some(Op::Div),
            4 => Some(Op::Pow),
            _ => None,
        }
    }

    /// Whether its last step is `op`.
    #[inline]
    pub fn ends_in(self, op: Op) -> bool {
        self.0 & MASK == FIRST_OP + op as u64
    }

    /// Whether its last step is in the family of `op`.
    #[inline]
    pub fn is_in(self, op: Op) -> bool {
        // The symbols of a family differ only in their lowest bit.
        (self.0 & MASK) / 2 == (FIRST_OP + op as u64) / 2
    }

    /// The place in the hand of a lone card.
    #[inline]
    pub fn place(self) -> usize {
        self.0 as usize - 1
    }

    /// The operands and the operator of its last step, unless it is a lone card.
    #[inline]
    pub fn parts(self) -> Option<(Self, Op, Self)> {
        let op = self.op()?;
        let operands = self.0 >> BITS;
        // The left operand ends when no card is missing: an operator needs one more, and a card is one.
        let (mut width, mut missing) = (0, 1);
        while missing > 0 {
            missing += if operands >> width & MASK >= FIRST_OP { 1 } else { -1 };
            width += BITS;
        }
        Some((Self(operands & ((1 << width) - 1)), op, Self(operands >> width)))
    }

    /// Works up from the cards, left operand first.
    pub fn fold<T>(mut self, card: &mut impl FnMut(usize) -> T, step: &mut impl FnMut(Op, T, T) -> T) -> T {
        self.take(card, step)
    }

    /// Folds the expression at the front, and shifts its symbols out.
    fn take<T>(&mut self, card: &mut impl FnMut(usize) -> T, step: &mut impl FnMut(Op, T, T) -> T) -> T {
        let symbol = self.shift();
        let Some(op) = symbol.op() else { return card(symbol.place()) };
        let (left, right) = (self.take(card, step), self.take(card, step));
        step(op, left, right)
    }

    /// Takes the first symbol off: a card or a bare operator. What is left is for reading on, and is no tree.
    #[inline(always)]
    pub(super) fn shift(&mut self) -> Self {
        let symbol = Self(self.0 & MASK);
        self.0 >>= BITS;
        symbol
    }

    /// A person cancels a closing spare pair before adding it, so `3*8+4-4` becomes `3*8+(4-4)`.
    pub fn with_pairs_cancelled(self) -> Self {
        let Some((sum, card)) = self.operands(Op::Sub).filter(|(_, card)| card.op().is_none()) else { return self };
        let rest = match sum.operands(Op::Add) {
            Some((rest, added)) if added == card => rest,
            Some((added, rest)) if added == card && rest.op().is_none() => rest,
            _ => return self,
        };
        Self::step(Op::Add, rest.with_pairs_cancelled(), Self::step(Op::Sub, card, card))
    }

    /// The operands of its last step, if that is `op`.
    fn operands(self, op: Op) -> Option<(Self, Self)> {
        self.ends_in(op).then(|| self.parts())?.map(|(left, _, right)| (left, right))
    }

    /// The tree regrouped to need fewer brackets, with each run of added or multiplied cards in ascending order:
    /// `(a-b)+(c-d)` becomes `a-b+c-d`, and `(1*3)*(2*4)` becomes `1*2*3*4`.
    pub fn as_printed(self) -> Self {
        fn attach(op: Op, left: Tree, right: Tree) -> Tree {
            let is_later = |card: Tree| op.commutes() && card.op().is_none() && card > right;
            match (left.operands(op), right.parts()) {
                (_, Some((rest, last, operand))) if last.family() == op => {
                    attach(last, attach(op, left, rest), operand)
                }
                (Some((rest, card)), _) if is_later(card) => Tree::step(op, attach(op, rest, right), card),
                _ if is_later(left) => Tree::step(op, right, left),
                _ => Tree::step(op, left, right),
            }
        }
        self.fold(&mut Self::card, &mut attach)
    }
}
