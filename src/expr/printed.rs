//! Reads back what the printer wrote in a database. What people write is the grader's to read.

use super::{MarkedTree, Tree};
use crate::game::{Hand, Op};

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

#[cfg(test)]
mod tests {
    use crate::expr::Expr;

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
