//! The grammar of a written expression.

use super::token::{Kind, Token};
use crate::game::{Number, Op, Rules, Step};
use crate::text::{Lang, excerpt, say};

const MAX_DEPTH: usize = 64;
/// The length of `\frac{1}{2}`.
const PLAIN_FRACTION_TOKENS: usize = 7;

/// An expression as it was written: any numbers, and any number of them.
#[derive(Clone, Debug)]
pub enum Formula<'a> {
    /// Its value, unless it has too many digits to hold, and its digits. `-3` is one number, as an earlier result may be.
    Number(Option<Number>, &'a str),
    Step(Op, Box<[Formula<'a>; 2]>),
    Factorial(Box<Formula<'a>>),
    /// A minus sign before more than a number, as in `-(3+5)`.
    Negated(Box<Formula<'a>>),
}

impl Formula<'_> {
    /// Its numbers, from the left. One with too many digits is `None`.
    pub fn numbers(&self) -> Vec<Option<Number>> {
        match self {
            Self::Number(value, _) => vec![*value],
            Self::Step(_, operands) => operands.iter().flat_map(Self::numbers).collect(),
            Self::Factorial(inner) | Self::Negated(inner) => inner.numbers(),
        }
    }

    /// Its operator and operands, if it is just one step. A factorial's operand is given twice.
    pub fn as_step(&self) -> Option<(Number, Op, Number)> {
        let number = |operand: &Self| operand.as_result().filter(|_| !matches!(operand, Self::Step(..)));
        match self {
            Self::Step(op, operands) => Some((number(&operands[0])?, *op, number(&operands[1])?)),
            Self::Factorial(operand) => number(operand).map(|number| (number, Op::Fact, number)),
            _ => None,
        }
    }

    /// Its value whatever the rules, if it has one.
    pub fn value(&self) -> Option<Number> {
        let step = match self {
            Self::Number(value, _) => return *value,
            Self::Negated(inner) => return inner.value().map(|value| -value),
            Self::Step(op, operands) => Step::new(operands[0].value()?, *op, operands[1].value()?),
            Self::Factorial(inner) => Step::new(inner.value()?, Op::Fact, Number::ZERO),
        };
        step.ok().map(|step| step.value)
    }

    /// The value of a result as people write one: `3`, `-3`, `0.2` or `8/3`.
    pub fn as_result(&self) -> Option<Number> {
        match self {
            Self::Number(value, _) => *value,
            Self::Negated(inner) => inner.as_result().map(|value| -value),
            Self::Step(Op::Div, operands) if matches!(**operands, [Self::Number(..), Self::Number(..)]) => {
                self.value().filter(|value| !value.is_integer())
            }
            Self::Step(..) | Self::Factorial(_) => None,
        }
    }
}

/// How an expression breaks, and at which token unless it is at the end.
#[derive(Clone, Copy, Debug)]
pub struct Misprint<'a>(Slip, Option<Token<'a>>);

#[derive(Clone, Copy, Debug)]
enum Slip {
    TooDeep,
    MissingNumber,
    /// `8÷2(1+5)` is 24 to some readers and 2/3 to others.
    ProductAfterDivision,
    /// `6\frac{1}{2}` is six and a half, or 3.
    MixedNumber,
    /// `3!!` is 720 or 3, and `2³!` is 40,320 or 64.
    UnclearFactorial,
    Unclosed(char),
    Misplaced,
}

impl Misprint<'_> {
    /// `line` is the text that was cut into tokens.
    pub fn say(&self, line: &str, rules: &Rules, lang: Lang) -> String {
        let Some(token) = self.1 else {
            return say!(lang, "The answer stops too soon. Put a number at the end.", "算式没写完，末尾还缺一个数。");
        };
        let (text, column) = (excerpt(token.text), line[..token.start].chars().count() + 1);
        let signs = rules.signs();
        match (self.0, token.kind) {
            (Slip::TooDeep, _) => say!(
                lang,
                "The brackets are nested past the limit of {MAX_DEPTH}. Use fewer.",
                "括号嵌套超过了 {MAX_DEPTH} 层的上限，请少用一些。",
            ),
            (Slip::MissingNumber, _) => say!(
                lang,
                "A number is missing before `{text}` at character {column}.",
                "第 {column} 个字符“{text}”前面缺一个数。",
            ),
            (Slip::ProductAfterDivision, _) => say!(
                lang,
                "At character {column}, a product with no sign follows a division, so it can be read in two ways. Add brackets.",
                "第 {column} 个字符处，除法后面省略了乘号，会有两种读法。请加上括号。",
            ),
            (Slip::MixedNumber, _) => say!(
                lang,
                "At character {column}, a fraction follows a number, so it can be read as a sum or a product. Put a sign between them.",
                "第 {column} 个字符处，分数紧跟在数的后面，既像带分数又像乘法。请在中间写上运算符号。",
            ),
            (Slip::UnclearFactorial, _) => say!(
                lang,
                "The `!` at character {column} can be read in two ways. Put brackets around what it applies to, as in (3!)!.",
                "第 {column} 个字符“!”有两种读法。请把要算阶乘的部分括起来，例如 (3!)!。",
            ),
            (Slip::Unclosed(closer), _) => say!(
                lang,
                "The `{text}` at character {column} is not closed. Close it with `{closer}`.",
                "第 {column} 个字符“{text}”没有配对，请用“{closer}”把它括上。",
            ),
            (_, Kind::Number(_)) => say!(
                lang,
                "Put a sign ({signs}) before the {text} at character {column}.",
                "第 {column} 个字符“{text}”前面缺一个运算符号（{signs}）。",
            ),
            (_, Kind::Close(_)) => say!(
                lang,
                "The `{text}` at character {column} closes no bracket. Open one, or take it out.",
                "第 {column} 个字符“{text}”没有对应的左括号，请补上或删掉它。",
            ),
            _ => say!(
                lang,
                "`{text}` at character {column} doesn't belong. Use only the cards, {signs} and brackets.",
                "看不懂第 {column} 个字符“{text}”。只能用牌上的数、{signs} 和括号。",
            ),
        }
    }
}

type Parsed<'a> = Result<Formula<'a>, Misprint<'a>>;

/// Reads the tokens as one expression.
pub fn parse<'a>(tokens: &[Token<'a>]) -> Parsed<'a> {
    let mut parser = Parser { tokens, last: None, depth: 0 };
    let formula = parser.sum()?;
    if parser.tokens.is_empty() { Ok(formula) } else { parser.fail(Slip::Misplaced) }
}

struct Parser<'t, 'a> {
    tokens: &'t [Token<'a>],
    /// The token that was read last.
    last: Option<Kind>,
    depth: usize,
}

impl<'t, 'a> Parser<'t, 'a> {
    fn peek(&self) -> Option<Kind> {
        self.tokens.first().map(|token| token.kind)
    }

    fn next(&mut self) -> Option<&'t Token<'a>> {
        self.last = self.peek();
        self.tokens.split_off_first()
    }

    fn fail(&self, slip: Slip) -> Parsed<'a> {
        Err(Misprint(slip, self.tokens.first().copied()))
    }

    fn sum(&mut self) -> Parsed<'a> {
        let mut left = self.product()?;
        while let Some(Kind::Op(op @ (Op::Add | Op::Sub))) = self.peek() {
            self.next();
            left = Formula::Step(op, Box::new([left, self.product()?]));
        }
        Ok(left)
    }

    fn product(&mut self) -> Parsed<'a> {
        let mut left = self.signed()?;
        let mut op = Op::Mul;
        loop {
            op = match self.peek() {
                Some(Kind::Op(op @ (Op::Mul | Op::Div))) => {
                    self.next();
                    op
                }
                Some(Kind::Number(_)) if !matches!(self.last, Some(Kind::Close(_))) => return Ok(left),
                Some(Kind::Frac) if self.is_at_mixed_number() => return self.fail(Slip::MixedNumber),
                Some(Kind::Open(_) | Kind::Frac | Kind::Number(_)) if op == Op::Div => {
                    return self.fail(Slip::ProductAfterDivision);
                }
                Some(Kind::Open(_) | Kind::Frac | Kind::Number(_)) => Op::Mul,
                _ => return Ok(left),
            };
            left = Formula::Step(op, Box::new([left, self.signed()?]));
        }
    }

    /// Whether a number was just read, and the `\frac` that comes next holds only two numbers.
    fn is_at_mixed_number(&self) -> bool {
        let is_plain = |fraction| matches!(fraction, Formula::Step(_, parts) if matches!(*parts, [Formula::Number(..), Formula::Number(..)]));
        let ahead = &self.tokens[..self.tokens.len().min(PLAIN_FRACTION_TOKENS)];
        matches!(self.last, Some(Kind::Number(_))) && Parser { tokens: ahead, ..*self }.operand().is_ok_and(is_plain)
    }

    /// A minus sign binds less tightly than a power, so `-2^2` is -4.
    fn signed(&mut self) -> Parsed<'a> {
        if self.peek() != Some(Kind::Op(Op::Sub)) {
            return self.power();
        }
        self.next();
        Ok(match self.nested(Self::signed)? {
            Formula::Number(Some(size), digits) if *size.numer() > 0 => Formula::Number(Some(-size), digits),
            inner => Formula::Negated(Box::new(inner)),
        })
    }

    /// Powers group to the right, and a factorial binds tightest.
    fn power(&mut self) -> Parsed<'a> {
        let is_braced_exponent = self.last == Some(Kind::Op(Op::Pow)) && self.peek() == Some(Kind::Open('}'));
        let mut base = self.operand()?;
        while self.peek() == Some(Kind::Op(Op::Fact)) {
            if is_braced_exponent || self.last == self.peek() {
                return self.fail(Slip::UnclearFactorial);
            }
            self.next();
            base = Formula::Factorial(Box::new(base));
        }
        if self.peek() != Some(Kind::Op(Op::Pow)) {
            return Ok(base);
        }
        self.next();
        Ok(Formula::Step(Op::Pow, Box::new([base, self.nested(Self::signed)?])))
    }

    fn operand(&mut self) -> Parsed<'a> {
        let token = *self.next().ok_or(Misprint(Slip::MissingNumber, None))?;
        match token.kind {
            Kind::Number(value) => Ok(Formula::Number(value, token.text)),
            Kind::Open(closer) => self.nested(|parser| parser.bracket(token, closer)),
            Kind::Frac => self.nested(Self::fraction),
            Kind::Op(_) | Kind::Close(_) => Err(Misprint(Slip::MissingNumber, Some(token))),
            _ => Err(Misprint(Slip::Misplaced, Some(token))),
        }
    }

    fn fraction(&mut self) -> Parsed<'a> {
        Ok(Formula::Step(Op::Div, Box::new([self.operand()?, self.operand()?])))
    }

    fn nested(&mut self, inside: impl FnOnce(&mut Self) -> Parsed<'a>) -> Parsed<'a> {
        if self.depth == MAX_DEPTH {
            return self.fail(Slip::TooDeep);
        }
        self.depth += 1;
        let formula = inside(self);
        self.depth -= 1;
        formula
    }

    fn bracket(&mut self, open: Token<'a>, closer: char) -> Parsed<'a> {
        let inside = self.sum()?;
        match self.next() {
            Some(token) if token.kind == Kind::Close(closer) => Ok(inside),
            Some(&token) if !matches!(token.kind, Kind::Close(_)) => Err(Misprint(Slip::Misplaced, Some(token))),
            _ => Err(Misprint(Slip::Unclosed(closer), Some(open))),
        }
    }
}
