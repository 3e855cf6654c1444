//! A piece of arithmetic, and the ways to read it as an expression and what that is said to equal.

use std::borrow::Cow;

use itertools::Itertools;

use crate::check::fault::{Fault, MAX_ANSWER_CHARS};
use crate::check::formula::{Formula, parse};
use crate::check::token::{Kind, Token};
use crate::game::{Number, Op, Rules};

/// The lengths in tokens of `8/3` and of `\frac{8}{3}`.
const FRACTION_LENGTHS: [usize; 2] = [3, 7];
/// Each fraction that may be an earlier result doubles the readings of its step.
const MAX_FRACTIONS: usize = 4;

/// The tokens of one expression or equation.
pub struct Written<'a> {
    pub text: &'a str,
    /// Their places count from the start of `text`.
    pub tokens: Vec<Token<'a>>,
}

/// One reading of what was written.
#[derive(Clone)]
pub struct Equation<'a> {
    pub text: &'a str,
    /// The side that uses the numbers on the table.
    pub formula: Formula<'a>,
    /// The other sides, such as `24+4-4` and `24` after `3×8+4-4`.
    pub others: Vec<Formula<'a>>,
    /// It has a `≠`.
    pub is_denied: bool,
    /// Its equals signs mean "and then", as in `1+2=3+3=6`, which is read as `(1+2)+3`.
    pub runs_on: bool,
    /// A root, a power or the like that the rules don't have, on any side.
    pub foreign_sign: Option<&'a str>,
    /// It writes a power as `**`.
    has_double_star: bool,
}

impl<'a> Written<'a> {
    /// Of some tokens that were cut from this line.
    pub fn new(line: &'a str, mut tokens: Vec<Token<'a>>) -> Self {
        let start = tokens.first().map_or(0, |first| first.start);
        let end = tokens.last().map_or(0, Token::end);
        tokens.iter_mut().for_each(|token| token.start -= start);
        Self { text: &line[start..end], tokens }
    }

    pub fn numbers(&self) -> impl Iterator<Item = Number> {
        self.tokens.iter().filter_map(|token| if let Kind::Number(value) = token.kind { value } else { None })
    }

    pub fn has_result(&self) -> bool {
        self.tokens.iter().any(Token::is_relation)
    }

    /// The first root, power or the like that the rules lack. The four operators are left to the replay,
    /// since `-` and `/` may only spell a result.
    pub fn foreign_sign(&self, rules: &Rules) -> Option<&Token<'a>> {
        self.tokens.iter().find(|token| match token.kind {
            Kind::Op(op @ (Op::Pow | Op::Fact)) => !rules.allows(op),
            kind => kind == Kind::Illegal,
        })
    }

    /// Each reading, the likeliest first. A fraction may be an earlier result: `5*24/5` may be 5 times 24/5.
    pub fn readings(
        &self,
        is_result: Option<&dyn Fn(Number) -> bool>,
        rules: &Rules,
    ) -> Result<Vec<Equation<'a>>, Fault<'a>> {
        check_length(self.text)?;
        let plain = self.read(&self.tokens, rules)?;
        let mut readings = Vec::with_capacity(1);
        if let Some(is_result) = is_result {
            let fractions = (0..self.tokens.len()).filter_map(|at| self.fraction_at(at, is_result));
            for chosen in fractions.take(MAX_FRACTIONS).powerset().skip(1) {
                if chosen.is_sorted_by(|(at, length, _), (next, ..)| at + length <= *next) {
                    let mut tokens = self.tokens.clone();
                    for &(at, length, number) in chosen.iter().rev() {
                        tokens.splice(at..at + length, [number]);
                    }
                    readings.extend(self.read(&tokens, rules));
                }
            }
            readings.reverse();
        }
        readings.extend(plain.run_on());
        readings.push(plain);
        Ok(readings)
    }

    /// The place and length of a fraction that begins here and is a result, and one token to stand for it.
    /// One that is a whole side is not: `12/36 = 1/3` divides 12 by 36, even if 1/3 is on the table.
    fn fraction_at(&self, at: usize, is_result: &dyn Fn(Number) -> bool) -> Option<(usize, usize, Token<'a>)> {
        let first = Some(self.tokens[at]).filter(|first| first.is_number() || first.kind == Kind::Frac)?;
        let start = self.tokens[..at].iter().rposition(Token::is_relation).map_or(0, |relation| relation + 1);
        self.tokens[start..]
            .iter()
            .take_while(|token| !token.is_relation())
            .filter(|token| token.is_number())
            .nth(2)?;
        FRACTION_LENGTHS.into_iter().find_map(|length| {
            let tokens = self.tokens.get(at..at + length)?;
            let value = parse(tokens).ok()?.as_result()?;
            let text = &self.text[first.start..tokens[length - 1].end()];
            let number = Token { kind: Kind::Number(Some(value)), text, ..first };
            (is_result(value) || is_result(-value)).then_some((at, length, number))
        })
    }

    fn read(&self, tokens: &[Token<'a>], rules: &Rules) -> Result<Equation<'a>, Fault<'a>> {
        let foreign_sign = self.foreign_sign(rules).map(|token| token.text);
        let tokens = if foreign_sign.is_some() { Cow::Owned(with_stand_ins(tokens)) } else { Cow::Borrowed(tokens) };
        let mut sides = tokens.split(Token::is_relation).filter(|side| !side.is_empty());
        let parse = |side| parse(side).map_err(|misprint| Fault::Misprint(misprint, self.text));
        let mut formula = parse(sides.next().ok_or(Fault::NoAnswer)?)?;
        let mut others = Vec::new();
        // In `24 = 3*8` the result comes first, and the longest side is the one that is worked.
        let length = |side: &Formula| (side.as_result().is_none(), side.numbers().len());
        let starts_with_result = formula.as_result().is_some();
        for side in sides {
            let mut side = parse(side)?;
            if starts_with_result && length(&side) > length(&formula) {
                std::mem::swap(&mut side, &mut formula);
            }
            others.push(side);
        }
        let is_denied = tokens.iter().any(|token| token.kind == Kind::Differs);
        let has_double_star = tokens.iter().any(|token| token.text == "**");
        Ok(Equation { text: self.text, formula, others, is_denied, runs_on: false, foreign_sign, has_double_star })
    }

    /// Whether it is one operator on numbers, fractions among them, and perhaps a result.
    pub fn is_one_step(&self, rules: &Rules) -> bool {
        let is_one_step =
            |it: &Equation| it.formula.as_step().is_some() && it.others.iter().all(|side| side.as_result().is_some());
        self.foreign_sign(rules).is_none()
            && self.readings(Some(&|_| true), rules).is_ok_and(|all| all.iter().any(is_one_step))
    }
}

pub fn check_length(text: &str) -> Result<(), Fault<'static>> {
    let is_too_long = text.len() > MAX_ANSWER_CHARS && text.chars().count() > MAX_ANSWER_CHARS;
    if is_too_long { Err(Fault::ANSWER_TOO_LONG) } else { Ok(()) }
}

/// Makes an illegal operator readable, so that the rest can be read: it is a product between two values, and else nothing.
fn with_stand_ins<'a>(tokens: &[Token<'a>]) -> Vec<Token<'a>> {
    let mut readable: Vec<Token> = Vec::new();
    for (at, &token) in tokens.iter().enumerate() {
        let is_between_values =
            readable.last().is_some_and(Token::ends_value) && tokens.get(at + 1).is_some_and(Token::starts_value);
        match token.kind {
            Kind::Illegal if is_between_values => readable.push(Token { kind: Kind::Op(Op::Mul), ..token }),
            Kind::Illegal => {}
            _ => readable.push(token),
        }
    }
    readable
}

impl Equation<'_> {
    /// Its text, less any marks of Markdown's bold.
    pub fn unmarked_text(&self) -> Cow<'_, str> {
        let is_bold = self.text.contains("**") && !self.has_double_star;
        if is_bold { self.text.replace("**", "").into() } else { self.text.into() }
    }

    /// The number that it says that it makes.
    pub fn result(&self) -> Option<Number> {
        self.others.iter().rev().find_map(Formula::as_result)
    }

    /// The number that it leaves on the table, truly or not.
    pub fn leaves(&self) -> Option<Number> {
        self.result().or_else(|| self.formula.value())
    }

    pub fn says_it_misses(&self, target: Number) -> bool {
        self.is_denied || self.result().is_some_and(|result| result != target)
    }

    /// The first side that is not this number.
    pub fn false_side(&self, made: Number) -> Option<&Formula<'_>> {
        self.others.iter().find(|side| side.value() != Some(made))
    }

    /// The fault, if it is false that it makes this number. With a `≠` it is never a step to the target.
    pub fn falsehood(&self, made: Number, step: Option<usize>) -> Option<Fault<'static>> {
        let claimed = if self.is_denied { None } else { self.false_side(made)?.value() };
        Some(Fault::FalseEquation { step, made, claimed })
    }

    /// The reading in which each side carries on from the value of the one before, if the sides differ and it has one.
    fn run_on(&self) -> Option<Self> {
        let (worked, results): (Vec<_>, Vec<_>) = self.others.iter().partition(|side| side.as_result().is_none());
        if worked.is_empty() || self.is_denied {
            return None;
        }
        self.false_side(self.formula.value()?)?;
        let mut formula = self.formula.clone();
        for side in worked {
            let mut side = side.clone();
            *find_number(&mut side, formula.value()?)? = formula.clone();
            formula = side;
        }
        let others = results.last().map(|&result| result.clone()).into_iter().collect();
        Some(Self { formula, others, runs_on: true, ..*self })
    }
}

fn find_number<'f, 'a>(formula: &'f mut Formula<'a>, wanted: Number) -> Option<&'f mut Formula<'a>> {
    match formula {
        Formula::Number(value, _) if *value != Some(wanted) => None,
        Formula::Number(..) => Some(formula),
        Formula::Step(_, operands) => operands.iter_mut().find_map(|operand| find_number(operand, wanted)),
        Formula::Factorial(inner) | Formula::Negated(inner) => find_number(inner, wanted),
    }
}

/// The readings of each step of a working, whose steps come the last first. A step that can't be read has none.
pub fn read_working<'w, 'a: 'w>(
    steps: impl DoubleEndedIterator<Item = &'w Written<'a>>,
    rules: &Rules,
) -> Vec<Vec<Equation<'a>>> {
    let (mut working, mut fractions) = (Vec::new(), Vec::new());
    for step in steps.rev() {
        let is_result = |number| fractions.contains(&number);
        let readings = step.readings((!fractions.is_empty()).then_some(&is_result), rules).unwrap_or_default();
        fractions.extend(readings.iter().filter_map(Equation::leaves).filter(|result| !result.is_integer()));
        working.push(readings);
    }
    working.reverse();
    working
}
