//! The grammar of a written expression.

use super::{Kind, Token};
use crate::game::{Foul, Number, Op, Step};
use crate::lang::Lang;
use crate::text::{excerpt, say};

const MAX_DEPTH: usize = 64;

/// An expression as it was written: any numbers, and any number of them.
#[derive(Clone, Debug)]
pub enum Formula<'a> {
    /// Its value, unless it has too many digits to hold, and its text. A negative one is legal only as an earlier result.
    Number(Option<Number>, &'a str),
    Step(Op, Box<[Formula<'a>; 2]>),
}

impl<'a> Formula<'a> {
    /// Gives each of its numbers, from the left.
    pub fn each_number(&self, each: &mut impl FnMut(Option<Number>, &'a str)) {
        match self {
            Self::Number(value, text) => each(*value, text),
            Self::Step(_, operands) => operands.iter().for_each(|operand| operand.each_number(each)),
        }
    }

    /// Its value, whatever the rules, giving each step on the way.
    pub fn work(&self, each: &mut impl FnMut(Step)) -> Result<Number, Foul> {
        match self {
            Self::Number(value, _) => value.ok_or(Foul::Overflow),
            Self::Step(op, operands) => {
                let step = Step::new(operands[0].work(each)?, *op, operands[1].work(each)?)?;
                each(step);
                Ok(step.value)
            }
        }
    }

    /// The value of a result as people write one: `3`, `-3`, `0.2` or `8/3`.
    pub fn as_result(&self) -> Option<Number> {
        match self {
            Self::Number(value, _) => *value,
            Self::Step(Op::Div, operands) if matches!(**operands, [Self::Number(..), Self::Number(..)]) => {
                self.work(&mut |_| ()).ok().filter(|value| !value.is_integer())
            }
            Self::Step(..) => None,
        }
    }
}

/// Where an expression breaks.
#[derive(Clone, Copy, Debug)]
pub enum Misprint<'a> {
    CutShort,
    TooDeep,
    MissingNumber(Token<'a>),
    /// `8÷2(1+5)` is 24 to some readers and 2/3 to others.
    TwoReadings(Token<'a>),
    Unclosed(Token<'a>, char),
    Misplaced(Token<'a>),
}

impl Misprint<'_> {
    /// `line` is the text that was cut into tokens.
    pub fn say(&self, line: &str, lang: Lang) -> String {
        let token = match *self {
            Self::CutShort => {
                return say!(
                    lang,
                    "The answer stops too soon. Put a number at the end.",
                    "算式没写完，末尾还缺一个数。"
                );
            }
            Self::TooDeep => {
                return say!(
                    lang,
                    "The brackets are nested past the limit of {MAX_DEPTH}. Use fewer.",
                    "括号嵌套超过了 {MAX_DEPTH} 层的上限，请少用一些。",
                );
            }
            Self::MissingNumber(token)
            | Self::TwoReadings(token)
            | Self::Unclosed(token, _)
            | Self::Misplaced(token) => token,
        };
        let (text, column) = (excerpt(token.text), line[..token.start].chars().count() + 1);
        match (self, token.kind) {
            (Self::MissingNumber(_), _) => {
                say!(
                    lang,
                    "A number is missing before `{text}` at character {column}.",
                    "第 {column} 个字符“{text}”前面缺一个数。"
                )
            }
            (Self::TwoReadings(_), _) => say!(
                lang,
                "At character {column}, a product with no sign follows a division, so it can be read in two ways. Write the × or add brackets.",
                "第 {column} 个字符处，除法后面省略了乘号，会有两种读法。请写出 × 或加上括号。",
            ),
            (Self::Unclosed(_, closer), _) => say!(
                lang,
                "The `{text}` at character {column} is not closed. Close it with `{closer}`.",
                "第 {column} 个字符“{text}”没有配对，请用“{closer}”把它括上。",
            ),
            (_, Kind::Number(_)) => say!(
                lang,
                "Put + − × or ÷ before the {text} at character {column}.",
                "第 {column} 个字符“{text}”前面缺一个运算符号（+ − × ÷）。",
            ),
            (_, Kind::Close(_)) => say!(
                lang,
                "The `{text}` at character {column} closes no bracket. Open one, or take it out.",
                "第 {column} 个字符“{text}”没有对应的左括号，请补上或删掉它。",
            ),
            _ => say!(
                lang,
                "`{text}` at character {column} doesn't belong. Use only the cards, + − × ÷ and brackets.",
                "看不懂第 {column} 个字符“{text}”。只能用牌上的数、+ − × ÷ 和括号。",
            ),
        }
    }
}

type Parsed<'a> = Result<Formula<'a>, Misprint<'a>>;

/// Reads the tokens as one expression.
pub fn parse<'a>(tokens: &[Token<'a>]) -> Parsed<'a> {
    let mut parser = Parser { tokens, depth: 0 };
    let formula = parser.sum()?;
    parser.tokens.first().map_or(Ok(formula), |&extra| Err(Misprint::Misplaced(extra)))
}

struct Parser<'t, 'a> {
    tokens: &'t [Token<'a>],
    depth: usize,
}

impl<'t, 'a> Parser<'t, 'a> {
    fn peek(&self) -> Option<Kind> {
        self.tokens.first().map(|token| token.kind)
    }

    fn next(&mut self) -> Option<&'t Token<'a>> {
        self.tokens.split_off_first()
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
        let mut bracketed = matches!(self.peek(), Some(Kind::Open(_) | Kind::Frac));
        let mut left = self.operand()?;
        let mut op = Op::Mul;
        loop {
            op = match self.peek() {
                Some(Kind::Op(op @ (Op::Mul | Op::Div))) => {
                    self.next();
                    op
                }
                Some(Kind::Number(_)) if !bracketed => return Ok(left),
                Some(Kind::Open(_) | Kind::Frac | Kind::Number(_)) if op == Op::Div => {
                    return Err(Misprint::TwoReadings(self.tokens[0]));
                }
                Some(Kind::Open(_) | Kind::Frac | Kind::Number(_)) => Op::Mul,
                _ => return Ok(left),
            };
            bracketed = matches!(self.peek(), Some(Kind::Open(_) | Kind::Frac));
            left = Formula::Step(op, Box::new([left, self.operand()?]));
        }
    }

    fn operand(&mut self) -> Parsed<'a> {
        let token = *self.next().ok_or(Misprint::CutShort)?;
        match (token.kind, self.peek()) {
            (Kind::Number(value), _) => Ok(Formula::Number(value, token.text)),
            (Kind::Op(Op::Sub), Some(Kind::Number(_) | Kind::Frac)) => {
                let size = self.nested(Self::operand)?.as_result().filter(|size| *size.numer() != 0);
                Ok(Formula::Number(size.map(|size| -size), token.text))
            }
            (Kind::Open(closer), _) => self.nested(|parser| parser.bracket(token, closer)),
            (Kind::Frac, _) => {
                self.nested(|parser| Ok(Formula::Step(Op::Div, Box::new([parser.operand()?, parser.operand()?]))))
            }
            (Kind::Op(_) | Kind::Close(_), _) => Err(Misprint::MissingNumber(token)),
            _ => Err(Misprint::Misplaced(token)),
        }
    }

    fn nested(&mut self, inside: impl FnOnce(&mut Self) -> Parsed<'a>) -> Parsed<'a> {
        if self.depth == MAX_DEPTH {
            return Err(Misprint::TooDeep);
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
            Some(&token) if !matches!(token.kind, Kind::Close(_)) => Err(Misprint::Misplaced(token)),
            _ => Err(Misprint::Unclosed(open, closer)),
        }
    }
}
