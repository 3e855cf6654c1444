use crate::game::Op;

/// An expression over the cards of a hand, packed so that it costs nothing to copy or compare.
///
/// It is prefix notation in 4-bit symbols, the root lowest: 1 to 8 name a card by its place in
/// the hand, and 12 to 15 are the operators. Eight cards take 15 symbols.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tree(u64);

/// The root of a tree.
pub enum Node {
    Card(usize),
    Step(Op, Tree, Tree),
}

const BITS: u32 = 4;
const MASK: u64 = (1 << BITS) - 1;
const FIRST_OP: u64 = 12;

impl Tree {
    pub fn card(place: usize) -> Self {
        Self(place as u64 + 1)
    }

    /// `left op right`, in that order.
    pub fn step(op: Op, left: Self, right: Self) -> Self {
        Self((FIRST_OP + op as u64) | (left.0 | right.0 << (BITS * left.symbols())) << BITS)
    }

    /// As `step`, but `a+b` and `b+a` give one tree: the one that reads best.
    pub fn join(op: Op, left: Self, right: Self) -> Self {
        let order = |tree: Self| (!tree.is_in(op), std::cmp::Reverse(tree.symbols()), tree);
        if op.commutes() && order(right) < order(left) {
            Self::step(op, right, left)
        } else {
            Self::step(op, left, right)
        }
    }

    fn symbols(self) -> u32 {
        self.0.ilog2() / BITS + 1
    }

    /// How many cards it uses.
    pub fn cards(self) -> usize {
        self.symbols().div_ceil(2) as usize
    }

    /// The last step's operator, unless the tree is a lone card.
    #[inline]
    pub fn op(self) -> Option<Op> {
        (self.0 & FIRST_OP == FIRST_OP).then(|| Op::ALL[self.0 as usize % Op::ALL.len()])
    }

    /// Whether its last step is `op`.
    #[inline]
    pub fn ends_in(self, op: Op) -> bool {
        self.0 & MASK == FIRST_OP | op as u64
    }

    /// Whether its last step is in the family of `op`, which differs from it in the lowest bit alone.
    #[inline]
    pub fn is_in(self, op: Op) -> bool {
        (self.0 ^ (FIRST_OP | op as u64)) & MASK <= 1
    }

    #[inline]
    pub fn root(self) -> Node {
        let Some(op) = self.op() else { return Node::Card(self.0 as usize - 1) };
        let operands = self.0 >> BITS;
        let (mut width, mut missing) = (0, 1);
        while missing > 0 {
            missing += if operands >> width & MASK >= FIRST_OP { 1 } else { -1 };
            width += BITS;
        }
        Node::Step(op, Self(operands & ((1 << width) - 1)), Self(operands >> width))
    }

    /// Works up from the cards, left operand first.
    pub fn fold<T>(mut self, card: &mut impl FnMut(usize) -> T, step: &mut impl FnMut(Op, T, T) -> T) -> T {
        self.take(card, step)
    }

    /// Folds the expression at the front, and shifts its symbols out.
    #[inline(always)]
    fn take<T>(&mut self, card: &mut impl FnMut(usize) -> T, step: &mut impl FnMut(Op, T, T) -> T) -> T {
        let symbol = Self(self.0 & MASK);
        self.0 >>= BITS;
        match symbol.op() {
            None => card(symbol.0 as usize - 1),
            Some(op) => self.take_step(op, card, step),
        }
    }

    fn take_step<T>(&mut self, op: Op, card: &mut impl FnMut(usize) -> T, step: &mut impl FnMut(Op, T, T) -> T) -> T {
        let (left, right) = (self.take(card, step), self.take(card, step));
        step(op, left, right)
    }

    /// The tree that its printed text reads as: `(a-b)+(c-d)` prints as `a-b+c-d`.
    pub fn as_printed(self) -> Self {
        fn attach(op: Op, left: Tree, right: Tree) -> Tree {
            match right.root() {
                Node::Step(last, rest, operand) if last.family() == op => {
                    Tree::step(last, attach(op, left, rest), operand)
                }
                _ => Tree::step(op, left, right),
            }
        }
        self.fold(&mut Self::card, &mut attach)
    }

    /// The one printer. It writes only the brackets that the value needs.
    pub fn print(self, card: &mut impl FnMut(usize, &mut String), sign: &impl Fn(Op, &mut String), out: &mut String) {
        let (op, left, right) = match self.root() {
            Node::Card(place) => return card(place, out),
            Node::Step(op, left, right) => (op, left, right),
        };
        let looser = |operand: Self| op.family() == Op::Mul && operand.is_in(Op::Add);
        let mut operand = |tree: Self, brackets: bool, out: &mut String| {
            out.extend(brackets.then_some('('));
            tree.print(card, sign, out);
            out.extend(brackets.then_some(')'));
        };
        operand(left, looser(left), out);
        sign(op, out);
        operand(right, looser(right) || (!op.commutes() && right.is_in(op)), out);
    }
}
