//! The expression that a solution shows.

use std::fmt;

use super::marked::{self, MarkedTree};
use super::tree::Tree;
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

/// A 0 or a 1 that only uses cards up, and the operator that takes it in without changing anything.
pub struct Spare {
    pub op: Op,
    pub operand: Expr,
}

impl Expr {
    /// The tree's steps must be legal.
    pub(crate) fn new(tree: impl Into<MarkedTree>, hand: &Hand) -> Self {
        Self { tree: tree.into(), hand: *hand }
    }

    /// Reads back what `Display` wrote.
    pub(crate) fn read(text: &str, hand: &Hand) -> Option<Self> {
        marked::read(text, hand).map(|tree| Self::new(tree, hand))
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
        let (left, op, right) = self.tree.parts()?;
        Some((Self::new(left, &self.hand), op, Self::new(right, &self.hand)))
    }

    /// Its text with the signs that schools use: `8 ÷ (3 − 8 ÷ 3)`.
    pub fn school(&self) -> String {
        self.print(|op, out| match op {
            Op::Pow | Op::Fact => out.push(op.school_symbol()),
            _ => out.extend([' ', op.school_symbol(), ' ']),
        })
    }

    /// See [`Tree::with_pairs_cancelled`].
    pub(crate) fn with_pairs_cancelled(&self) -> Self {
        if self.tree.has_factorial() { *self } else { Self::new(self.tree().with_pairs_cancelled(), &self.hand) }
    }

    /// The expression without the operands that only add 0 or multiply by 1, and those operands.
    /// It must have no `^` or `!`.
    pub(crate) fn core_and_spares(self) -> (Self, Vec<Spare>) {
        let Some((left, op, right)) = self.parts() else { return (self, Vec::new()) };
        let neutral = Number::from_integer(op.neutral().into());
        let (rest, operand) = if right.value() == neutral {
            (left, right)
        } else if op.commutes() && left.value() == neutral {
            (right, left)
        } else {
            let ((left, mut spares), (right, more)) = (left.core_and_spares(), right.core_and_spares());
            spares.extend(more);
            return (Self::step(op, left, right), spares);
        };
        let (core, mut spares) = rest.core_and_spares();
        spares.push(Spare { op, operand });
        (core, spares)
    }

    /// `1*4+7+13` becomes `(4+7+13)*1`. It must have no `^` or `!`.
    pub(crate) fn with_spares_last(self) -> Self {
        let (core, spares) = self.core_and_spares();
        spares.into_iter().fold(core, |rest, Spare { op, operand }| Self::step(op, rest, operand))
    }

    /// Of two expressions over one hand.
    fn step(op: Op, left: Self, right: Self) -> Self {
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
        let Some((left, op, right)) = self.parts() else {
            return Number::from_integer(self.hand.cards()[self.tree().place()].into());
        };
        let left = left.work(each);
        let right = if op == Op::Fact { Number::default() } else { right.work(each) };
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

#[cfg(test)]
mod tests {
    use super::Expr;

    #[test]
    fn printed_text_reads_back_as_itself_with_its_value() {
        let hand = "2 3 4 5".parse().unwrap();
        for (text, value) in [
            ("2^3^(5-4)", 8),
            ("(2^3)^(5-4)", 8),
            ("(3!)!/5!*(4-2)", 12),
            ("(2+3)!-4!*5", 0),
            ("2^3!-(5-4)", 63),
            ("2*(3*4)+5", 29),
        ] {
            let expr = Expr::read(text, &hand).unwrap();
            assert_eq!((expr.to_string(), expr.value()), (text.to_owned(), value.into()));
        }
    }

    #[test]
    fn other_text_is_refused() {
        for text in ["", "2+", "(2+3", "3!!", "2+7", "2 + 3", "2+2+2+2+2", "((((3!)!)!)!)"] {
            assert_eq!(Expr::read(text, &"2 3 4 5".parse().unwrap()), None, "{text}");
        }
    }
}
