//! Trees with factorials, their one printer, and the reader of what that wrote in a database.
//! What people write is the grader's to read.

use super::tree::Tree;
use crate::game::{Hand, Op};

/// A [`Tree`] with its factorial marks. They lie apart, so that the table engine's trees stay within 64 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MarkedTree {
    tree: Tree,
    /// For each symbol of the tree, in the same order, how many factorials follow that card or step.
    marks: u32,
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

    /// The operands and the operator of its last step, unless it is a lone card. A factorial's operand is given twice.
    #[inline(always)]
    pub fn parts(self) -> Option<(Self, Op, Self)> {
        if self.marks & MAX_MARKS > 0 {
            let operand = Self { marks: self.marks - 1, ..self };
            return Some((operand, Op::Fact, operand));
        }
        let (left, op, right) = self.tree.parts()?;
        let (marks, left_bits) = (self.marks >> MARK_BITS, MARK_BITS * left.symbols());
        let left = Self { tree: left, marks: marks & ((1 << left_bits) - 1) };
        Some((left, op, Self { tree: right, marks: marks >> left_bits }))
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
            let symbol = self.tree.shift();
            match symbol.op() {
                None => card(symbol.place(), out),
                // A power groups to the right, and all else to the left.
                Some(op) => {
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

/// No printed solution is longer, and it bounds the depth of brackets.
const MAX_BYTES: usize = 128;
const MAX_DIGITS: usize = 4;

pub fn read(text: &str, hand: &Hand) -> Option<MarkedTree> {
    if text.len() > MAX_BYTES {
        return None;
    }
    let mut reader = Reader { rest: text.as_bytes(), hand, cards_read: 0 };
    let tree = reader.chain(Op::Add)?;
    reader.rest.is_empty().then_some(tree)
}

struct Reader<'a> {
    rest: &'a [u8],
    hand: &'a Hand,
    cards_read: usize,
}

impl Reader<'_> {
    /// A sum of products, or a product of powers.
    fn chain(&mut self, family: Op) -> Option<MarkedTree> {
        let member = |reader: &mut Self| if family == Op::Add { reader.chain(Op::Mul) } else { reader.power() };
        let mut tree = member(self)?;
        while let Some(op) = [family, family.inverse()].into_iter().find(|op| self.takes(op.symbol())) {
            tree = MarkedTree::step(op, tree, member(self)?);
        }
        Some(tree)
    }

    fn power(&mut self) -> Option<MarkedTree> {
        let mut base = self.operand()?;
        if self.takes('!') {
            base = base.factorial()?;
        }
        Some(if self.takes('^') { MarkedTree::step(Op::Pow, base, self.power()?) } else { base })
    }

    fn operand(&mut self) -> Option<MarkedTree> {
        if self.takes('(') {
            return self.chain(Op::Add).filter(|_| self.takes(')'));
        }
        let length = self.rest.iter().take(MAX_DIGITS).take_while(|byte| byte.is_ascii_digit()).count();
        let (digits, rest) = self.rest.split_at(length);
        let card = digits.iter().map(|digit| u16::from(digit - b'0')).reduce(|card, digit| 10 * card + digit)?;
        (self.rest, self.cards_read) = (rest, self.cards_read + 1);
        let place = self.hand.cards().iter().position(|&held| held == card)?;
        (self.cards_read <= self.hand.len()).then(|| Tree::card(place).into())
    }

    /// Reads past the sign, if it is next.
    fn takes(&mut self, sign: char) -> bool {
        self.rest.strip_prefix(&[sign as u8]).map(|rest| self.rest = rest).is_some()
    }
}
