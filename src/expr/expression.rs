use std::fmt;

use super::{Node, Tree};
use crate::game::{Hand, Number, Op, Step, write_card};

/// An expression over the cards of a hand. It displays and serialises as `8/(3-8/3)`.
///
/// ```
/// let record = make24::Database::classic().get(&"3 3 8 8".parse()?)?;
/// let expr = record.solutions()[0].expr();
/// assert_eq!(expr.school(), "8 ÷ (3 − 8 ÷ 3)");
/// let (left, op, right) = expr.parts().unwrap();
/// assert_eq!(format!("{left} {op} {}", right.value()), "8 / 1/3");
/// # Ok::<(), make24::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Expr {
    tree: Tree,
    hand: Hand,
}

impl Expr {
    /// The tree must not divide by zero.
    pub(crate) fn new(tree: Tree, hand: &Hand) -> Self {
        Self { tree, hand: *hand }
    }

    /// Reads back what `Display` wrote. What people write is the grader's to read.
    pub(crate) fn read(text: &str, hand: &Hand) -> Option<Self> {
        // Eight cards need no more, and it bounds the depth of brackets.
        const MAX_BYTES: usize = 64;
        let mut printed = Printed { rest: text.as_bytes(), hand, cards: 0 };
        let tree = (text.len() <= MAX_BYTES).then(|| printed.chain(Op::Add))??;
        printed.rest.is_empty().then(|| Self::new(tree, hand))
    }

    /// What it makes.
    pub fn value(&self) -> Number {
        self.work(&mut |_| ())
    }

    /// Its steps, in the order that one works them out. A lone card has none.
    pub fn steps(&self) -> Vec<Step> {
        let mut steps = Vec::with_capacity(self.tree.cards() - 1);
        self.work(&mut |step| steps.push(step));
        steps
    }

    /// The operands and the operator of its last step, or `None` if it is a lone card.
    pub fn parts(&self) -> Option<(Self, Op, Self)> {
        let Node::Step(op, left, right) = self.tree.root() else { return None };
        Some((Self::new(left, &self.hand), op, Self::new(right, &self.hand)))
    }

    /// The rest and the card, if it ends in `+c-c`.
    pub(crate) fn spare_pair(&self) -> Option<(Self, Self)> {
        let (rest, card) = self.tree.spare_pair()?;
        Some((Self::new(rest, &self.hand), Self::new(card, &self.hand)))
    }

    /// Its text with the signs that schools use: `8 ÷ (3 − 8 ÷ 3)`.
    pub fn school(&self) -> String {
        self.print(|op, out| out.extend([' ', op.school_symbol(), ' ']))
    }

    pub(crate) fn tree(&self) -> Tree {
        self.tree
    }

    pub(crate) fn text(&self) -> String {
        self.print(|op, out| out.push(op.symbol()))
    }

    fn print(&self, sign: impl Fn(Op, &mut String)) -> String {
        let mut text = String::with_capacity(6 * self.tree.cards());
        self.tree.print(&mut |place, out| write_card(self.hand.cards()[place], out), &sign, &mut text);
        text
    }

    fn work(&self, each: &mut dyn FnMut(Step)) -> Number {
        let mut card = |place: usize| Number::from_integer(self.hand.cards()[place].into());
        self.tree.fold(&mut card, &mut |op, left, right| {
            // Only a forged database divides by zero, and `verify` catches that.
            let value = Step::new(left, op, right).map(|step| step.value).unwrap_or_default();
            each(Step { left, op, right, value });
            value
        })
    }
}

/// The printed text that is still to be read.
struct Printed<'a> {
    rest: &'a [u8],
    hand: &'a Hand,
    cards: usize,
}

impl Printed<'_> {
    /// A sum of products, or a product of operands.
    fn chain(&mut self, family: Op) -> Option<Tree> {
        let member = |printed: &mut Self| if family == Op::Add { printed.chain(Op::Mul) } else { printed.operand() };
        let mut tree = member(self)?;
        while let Some(op) = [family, family.inverse()].into_iter().find(|op| self.takes(op.symbol() as u8)) {
            tree = Tree::step(op, tree, member(self)?);
        }
        Some(tree)
    }

    fn operand(&mut self) -> Option<Tree> {
        if self.takes(b'(') {
            return self.chain(Op::Add).filter(|_| self.takes(b')'));
        }
        let (digits, rest) = self.rest.split_at(self.rest.iter().take(4).take_while(|c| c.is_ascii_digit()).count());
        let card = digits.iter().map(|digit| u16::from(digit - b'0')).reduce(|card, digit| 10 * card + digit)?;
        (self.rest, self.cards) = (rest, self.cards + 1);
        let place = self.hand.cards().iter().position(|&held| held == card)?;
        (self.cards <= self.hand.len()).then(|| Tree::card(place))
    }

    fn takes(&mut self, byte: u8) -> bool {
        self.rest.strip_prefix(&[byte]).map(|rest| self.rest = rest).is_some()
    }
}

impl fmt::Display for Expr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text())
    }
}

impl fmt::Debug for Expr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Expr({self})")
    }
}

impl serde::Serialize for Expr {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.text())
    }
}
