//! The grammar of a written expression.

use super::{Kind, Token};
use crate::game::{Number, Op};
use crate::lang::Lang;
use crate::text::{excerpt, say};

const MAX_DEPTH: usize = 64;

/// A number as it was written. Its value is `None` if it has too many digits to hold.
#[derive(Clone, Copy, Debug)]
pub struct Literal<'a> {
    pub value: Option<Number>,
    pub text: &'a str,
}

/// An expression as it was written: any numbers, and any number of them.
#[derive(Debug)]
pub enum Formula<'a> {
    Number(Literal<'a>),
    /// Legal only as the result of an earlier step.
    Negative(Literal<'a>),
    Step(Op, Box<[Formula<'a>; 2]>),
}

impl Formula<'_> {
    /// The value of a result as people write one: `3`, `-3`, `0.2` or `8/3`.
    pub fn as_result(&self) -> Option<Number> {
        match self {
            Self::Number(literal) => literal.value,
            Self::Negative(literal) => literal.value.map(|value| -value),
            Self::Step(Op::Div, operands) => {
                let whole = |formula: &Self| match formula {
                    Self::Step(..) => None,
                    number => number.as_result().filter(Number::is_integer).map(|whole| whole.to_integer()),
                };
                Some(Number::new(whole(&operands[0])?, whole(&operands[1]).filter(|&denom| denom > 0)?))
            }
            Self::Step(..) => None,
        }
    }
}

/// Reads the tokens as one expression, or says in `lang` where it breaks.
pub fn parse<'a>(tokens: &[Token<'a>], lang: Lang) -> Result<Formula<'a>, String> {
    let mut parser = Parser { tokens, lang, depth: 0 };
    let formula = parser.sum()?;
    parser.tokens.first().map_or(Ok(formula), |extra| Err(parser.misplaced(extra)))
}

struct Parser<'t, 'a> {
    tokens: &'t [Token<'a>],
    lang: Lang,
    depth: usize,
}

type Parsed<'a> = Result<Formula<'a>, String>;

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
                Some(Kind::Open(_) | Kind::Frac) => self.implicit_product(op)?,
                Some(Kind::Number(_)) if bracketed => self.implicit_product(op)?,
                _ => return Ok(left),
            };
            bracketed = matches!(self.peek(), Some(Kind::Open(_) | Kind::Frac));
            left = Formula::Step(op, Box::new([left, self.operand()?]));
        }
    }

    /// `8÷2(1+5)` is 24 to some readers and 2/3 to others.
    fn implicit_product(&self, previous: Op) -> Result<Op, String> {
        if previous != Op::Div {
            return Ok(Op::Mul);
        }
        let column = self.tokens[0].column;
        Err(say!(
            self.lang,
            "At character {column}, a product with no sign follows a division, so it can be read in two ways. Write the × or add brackets.",
            "第 {column} 个字符处，除法后面省略了乘号，会有两种读法。请写出 × 或加上括号。",
        ))
    }

    fn operand(&mut self) -> Parsed<'a> {
        let Some(token) = self.next() else {
            return Err(say!(
                self.lang,
                "The answer stops too soon. Put a number at the end.",
                "算式没写完，末尾还缺一个数。"
            ));
        };
        match (token.kind, self.tokens.first()) {
            (Kind::Number(value), _) => Ok(Formula::Number(Literal { value, text: token.text })),
            (Kind::Op(Op::Sub), Some(&Token { kind: Kind::Number(value), text, .. })) => {
                self.next();
                Ok(Formula::Negative(Literal { value, text }))
            }
            (Kind::Open(closer), _) => self.nested(|parser| parser.bracket(token, closer)),
            (Kind::Frac, _) => {
                self.nested(|parser| Ok(Formula::Step(Op::Div, Box::new([parser.operand()?, parser.operand()?]))))
            }
            (Kind::Op(_) | Kind::Close(_), _) => {
                let (text, column) = (excerpt(token.text), token.column);
                Err(say!(
                    self.lang,
                    "A number is missing before `{text}` at character {column}.",
                    "第 {column} 个字符“{text}”前面缺一个数。",
                ))
            }
            _ => Err(self.misplaced(token)),
        }
    }

    fn nested(&mut self, inside: impl FnOnce(&mut Self) -> Parsed<'a>) -> Parsed<'a> {
        if self.depth == MAX_DEPTH {
            return Err(say!(
                self.lang,
                "The brackets are nested past the limit of {MAX_DEPTH}. Use fewer.",
                "括号嵌套超过了 {MAX_DEPTH} 层的上限，请少用一些。",
            ));
        }
        self.depth += 1;
        let formula = inside(self);
        self.depth -= 1;
        formula
    }

    fn bracket(&mut self, open: &Token, closer: char) -> Parsed<'a> {
        let inside = self.sum()?;
        match self.next() {
            Some(token) if token.kind == Kind::Close(closer) => Ok(inside),
            Some(token) if !matches!(token.kind, Kind::Close(_)) => Err(self.misplaced(token)),
            _ => {
                let (text, column) = (open.text, open.column);
                Err(say!(
                    self.lang,
                    "The `{text}` at character {column} is not closed. Close it with `{closer}`.",
                    "第 {column} 个字符“{text}”没有配对，请用“{closer}”把它括上。",
                ))
            }
        }
    }

    fn misplaced(&self, token: &Token) -> String {
        let (text, column) = (excerpt(token.text), token.column);
        match token.kind {
            Kind::Number(_) => say!(
                self.lang,
                "Put + − × or ÷ before the {text} at character {column}.",
                "第 {column} 个字符“{text}”前面缺一个运算符号（+ − × ÷）。",
            ),
            Kind::Close(_) => say!(
                self.lang,
                "The `{text}` at character {column} closes no bracket. Open one, or take it out.",
                "第 {column} 个字符“{text}”没有对应的左括号，请补上或删掉它。",
            ),
            _ => say!(
                self.lang,
                "`{text}` at character {column} doesn't belong. Use only the cards, + − × ÷ and brackets.",
                "看不懂第 {column} 个字符“{text}”。只能用牌上的数、+ − × ÷ 和括号。",
            ),
        }
    }
}
