//! A piece of arithmetic as an expression, and what it is said to equal.

use itertools::{Either, Itertools};

use super::fault::Fault;
use crate::expr::{Formula, Kind, Token, parse};
use crate::game::{Number, Op};

/// The most readings of one working that are tried.
const MAX_READINGS: usize = 128;

/// The tokens of one piece, and the text of their line.
#[derive(Clone, Copy)]
pub struct Written<'t, 'a> {
    pub line: &'a str,
    pub tokens: &'t [Token<'a>],
}

#[derive(Clone)]
pub struct Equation<'a> {
    pub text: &'a str,
    /// The side that uses the numbers on the table.
    pub formula: Formula<'a>,
    /// The other sides, such as `24+4-4` and `24` after `3×8+4-4`.
    pub others: Vec<Formula<'a>>,
    /// It has a `≠`.
    pub is_denied: bool,
}

impl<'a> Written<'_, 'a> {
    pub fn text(&self) -> &'a str {
        self.tokens.first().zip(self.tokens.last()).map_or("", |(first, last)| &self.line[first.start..last.end()])
    }

    pub fn has_result(&self) -> bool {
        self.tokens.iter().any(|token| matches!(token.kind, Kind::Equals | Kind::Differs))
    }

    fn check_operators(&self) -> Result<(), Fault<'a>> {
        for (i, token) in self.tokens.iter().enumerate() {
            if token.kind == Kind::Illegal {
                return Err(Fault::IllegalOperator(token.text));
            }
            // Before a number it may be the sign of a result. The table decides.
            let negates_more = || {
                !self.tokens[..i].last().is_some_and(Token::ends_value)
                    && self.tokens.get(i + 1).is_some_and(|next| !matches!(next.kind, Kind::Number(_) | Kind::Frac))
            };
            if token.kind == Kind::Op(Op::Sub) && negates_more() {
                return Err(Fault::UnaryMinus);
            }
        }
        Ok(())
    }

    fn parse(&self, tokens: &[Token<'a>]) -> Result<Equation<'a>, Fault<'a>> {
        let sides = tokens.split(|token| matches!(token.kind, Kind::Equals | Kind::Differs));
        let mut sides = sides
            .filter(|side| !side.is_empty())
            .map(|side| parse(side).map_err(|misprint| Fault::Misprint(misprint, self.line)));
        let (mut formula, mut others) = (sides.next().ok_or(Fault::NoAnswer)??, Vec::new());
        let plainness = |side: &Formula| (matches!(side, Formula::Number(..)), side.as_result().is_some());
        for side in sides {
            let mut side = side?;
            // As in `24 = 3*8`.
            if plainness(&side) < plainness(&formula) {
                std::mem::swap(&mut side, &mut formula);
            }
            others.push(side);
        }
        let is_denied = tokens.iter().any(|token| token.kind == Kind::Differs);
        Ok(Equation { text: self.text(), formula, others, is_denied })
    }

    /// The plain reading, and those in which a fraction is one of the results so far: `5*24/5` may be 5 times 24/5.
    pub fn readings(&self, results: &[Number]) -> Result<Vec<Equation<'a>>, Fault<'a>> {
        let mut readings = vec![self.parse(self.tokens)?];
        if results.is_empty() {
            return Ok(readings);
        }
        let is_result = |value: &Number| results.contains(value) || results.contains(&-value);
        let fraction = |at: usize| {
            [3, 7].into_iter().find_map(|length| {
                let tokens = self
                    .tokens
                    .get(at..at + length)
                    .filter(|tokens| matches!(tokens[0].kind, Kind::Number(_) | Kind::Frac))?;
                let value = parse(tokens).ok()?.as_result().filter(is_result)?;
                let text = Self { tokens, ..*self }.text();
                Some((at..at + length, Token { kind: Kind::Number(Some(value)), text, start: tokens[0].start }))
            })
        };
        let fractions = (0..self.tokens.len()).filter_map(fraction).take(4).collect_vec();
        for chosen in fractions.iter().powerset().skip(1) {
            if chosen.is_sorted_by(|(a, _), (b, _)| a.end <= b.start) {
                let mut tokens = self.tokens.to_vec();
                chosen.iter().rev().for_each(|(places, token)| drop(tokens.splice(places.clone(), [*token])));
                readings.extend(self.parse(&tokens));
            }
        }
        readings.reverse();
        Ok(readings)
    }
}

impl Equation<'_> {
    /// Whether its formula is one operator between two numbers or fractions.
    pub fn is_one_step(&self) -> bool {
        let Formula::Step(_, operands) = &self.formula else { return false };
        operands.iter().all(|operand| operand.as_result().is_some())
    }

    /// The number that it says that it makes.
    pub fn result(&self) -> Option<Number> {
        self.others.iter().rev().find_map(Formula::as_result)
    }

    /// If it is false that its formula makes this, the value of the first side that differs, if that has one.
    /// With a `≠` it is never a step to the target.
    pub fn false_side(&self, made: Number) -> Option<Option<Number>> {
        let mut values = self.others.iter().map(|side| side.work(&mut |_| ()).ok());
        if self.is_denied { Some(None) } else { values.find(|&value| value != Some(made)) }
    }

    /// The number that it leaves on the table, truly or not.
    pub fn leaves(&self) -> Option<Number> {
        self.result().or_else(|| self.formula.work(&mut |_| ()).ok())
    }
}

/// Each way to read the steps, those with the most fractions as results first.
pub fn readings<'a>(steps: &[Written<'_, 'a>]) -> Result<impl Iterator<Item = Vec<Equation<'a>>> + use<'a>, Fault<'a>> {
    steps.iter().try_for_each(Written::check_operators)?;
    // Most answers are one expression, which has no earlier result.
    if let [step] = steps {
        return Ok(Either::Left(std::iter::once(vec![step.parse(step.tokens)?])));
    }
    let (mut readings, mut fractions): (Vec<Vec<Equation>>, Vec<Number>) = Default::default();
    for step in steps {
        if let Some(before) = readings.last() {
            fractions.extend(before.iter().filter_map(Equation::leaves).filter(|result| !result.is_integer()));
        }
        readings.push(step.readings(&fractions)?);
    }
    Ok(Either::Right(readings.into_iter().multi_cartesian_product().take(MAX_READINGS)))
}
