use std::fmt;

use super::{MarkedNode, MarkedTree, Tree, printed};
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
    tree: MarkedTree,
    hand: Hand,
}

impl Expr {
    /// The tree's steps must be legal.
    pub(crate) fn new(tree: impl Into<MarkedTree>, hand: &Hand) -> Self {
        Self { tree: tree.into(), hand: *hand }
    }

    /// Reads back what `Display` wrote.
    pub(crate) fn read(text: &str, hand: &Hand) -> Option<Self> {
        printed::read(text, hand).map(|tree| Self::new(tree, hand))
    }

    /// What it makes.
    pub fn value(&self) -> Number {
        self.work(&mut |_| ())
    }

    /// Its steps, in the order that its text is worked out. A lone card has none.
    pub fn steps(&self) -> Vec<Step> {
        let mut steps = Vec::with_capacity(self.tree().cards() - 1);
        self.work(&mut |step| steps.push(step));
        steps
    }

    /// The operands and the operator of its last step, or `None` if it is a lone card.
    /// A factorial has one operand, which is given twice.
    pub fn parts(&self) -> Option<(Self, Op, Self)> {
        let (left, op, right) = match self.tree.root() {
            MarkedNode::Card(_) => return None,
            MarkedNode::Step(op, left, right) => (left, op, right),
            MarkedNode::Factorial(operand) => (operand, Op::Fact, operand),
        };
        Some((Self::new(left, &self.hand), op, Self::new(right, &self.hand)))
    }

    /// Its text with the signs that schools use: `8 ÷ (3 − 8 ÷ 3)`.
    pub fn school(&self) -> String {
        self.print(|op, out| match op {
            Op::Pow | Op::Fact => out.push(op.school_symbol()),
            _ => out.extend([' ', op.school_symbol(), ' ']),
        })
    }

    /// A person cancels a spare pair before adding it, so `3*8+4-4` becomes `3*8+(4-4)`.
    pub(crate) fn with_pairs_cancelled(&self) -> Self {
        let Some((rest, card)) = self.tree().spare_pair().filter(|_| !self.tree.has_factorial()) else { return *self };
        let rest = Self::new(rest, &self.hand).with_pairs_cancelled();
        Self::step(Op::Add, rest, Self::new(Tree::step(Op::Sub, card, card), &self.hand))
    }

    /// Of two expressions over one hand.
    pub(crate) fn step(op: Op, left: Self, right: Self) -> Self {
        Self::new(MarkedTree::step(op, left.tree, right.tree), &left.hand)
    }

    /// Its tree, less any factorials.
    pub(crate) fn tree(&self) -> Tree {
        self.tree.tree()
    }

    pub(crate) fn hand(&self) -> &Hand {
        &self.hand
    }

    pub(crate) fn text(&self) -> String {
        self.print(|op, out| out.push(op.symbol()))
    }

    fn print(&self, sign: impl Fn(Op, &mut String)) -> String {
        let mut text = String::with_capacity(6 * self.tree().cards());
        self.tree.print(&mut |place, out| write_card(self.hand.cards()[place], out), &sign, &mut text);
        text
    }

    fn work(&self, each: &mut dyn FnMut(Step)) -> Number {
        let mut work = |tree: MarkedTree| Self::new(tree, &self.hand).work(each);
        let (left, op, right) = match self.tree.root() {
            MarkedNode::Card(place) => return Number::from_integer(self.hand.cards()[place].into()),
            MarkedNode::Step(op, left, right) => (work(left), op, work(right)),
            MarkedNode::Factorial(operand) => (work(operand), Op::Fact, Number::default()),
        };
        // Only a forged database has an illegal step, and `verify` catches that.
        let step = Step::new(left, op, right).unwrap_or(Step { left, op, right, value: Number::default() });
        each(step);
        step.value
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
