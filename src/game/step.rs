//! One step of the game: the arithmetic of exact signed fractions, and the rules that a step must keep.

use std::fmt;

use arrayvec::ArrayString;
use num_integer::Integer;
use num_traits::{CheckedAdd, CheckedDiv, CheckedMul, CheckedSub, Signed};
use serde::{Serialize, Serializer};

use super::{Fraction, Op, Rules};
use crate::error::Error;
use crate::text::{Lang, say};

/// An exact fraction in lowest terms. Eight cards near 1,000 pass `i64`, hence `i128`.
pub type Number = num_rational::Ratio<i128>;

/// A number as JSON holds it exactly: in a string.
pub struct Exact(pub Number);

impl Serialize for Exact {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // Printing 128 bits is slower than 32.
        #[inline(always)]
        fn digits(number: i128, buffer: &mut itoa::Buffer) -> &str {
            if let Ok(small) = i32::try_from(number) { buffer.format(small) } else { buffer.format(number) }
        }
        let (mut numer, mut denom) = (itoa::Buffer::new(), itoa::Buffer::new());
        let numer = digits(*self.0.numer(), &mut numer);
        if self.0.is_integer() {
            return serializer.serialize_str(numer);
        }
        let mut text = ArrayString::<80>::new();
        [numer, "/", digits(*self.0.denom(), &mut denom)].into_iter().for_each(|part| text.push_str(part));
        serializer.serialize_str(&text)
    }
}

/// Where `^` or `!` is allowed, no result's numerator or denominator may be larger in size than this.
pub const BOUND: i128 = 1_000_000_000_000_000_000;

/// One step of the game. It displays as `8 ÷ (1/3) = 24`, or `4! = 24`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The left operand.
    pub left: Number,
    /// The operator.
    pub op: Op,
    /// The right operand. For a factorial, it is the same as `left`.
    pub right: Number,
    /// What the step makes.
    pub value: Number,
}

/// Why a step can't be taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Foul {
    /// The table doesn't hold this number.
    Missing(Number),
    /// The rules don't have this operator.
    Banned(Op),
    /// This number is divided by 0.
    DivisionByZero(Number),
    /// The exponent is not whole, or the base is 0 and the exponent is not above 0.
    NoPower { base: Number, exponent: Number },
    /// This number is negative or not whole.
    NoFactorial(Number),
    /// The rules have whole steps, and the result is negative or a fraction.
    NotWhole(Step),
    /// The result is past [`BOUND`], which is a rule of the game.
    PastBound,
    /// The result doesn't fit a [`Number`], which is a limit of the program.
    Overflow,
}

impl Foul {
    pub fn say(&self, lang: Lang) -> String {
        match self {
            Self::Missing(number) => say!(
                lang,
                "You have no {number} left. Use the numbers on the table.",
                "桌上没有 {number} 了，请用桌上的数。"
            ),
            Self::Banned(op) => {
                let sign = op.school_symbol();
                say!(lang, "These rules don't allow {sign}. Use another sign.", "这次不能用 {sign}，请换一个符号。")
            }
            Self::DivisionByZero(left) => say!(
                lang,
                "You divide {left} by 0, and nothing can be divided by 0.",
                "这里用 {left} 除以了 0，而 0 不能作除数。"
            ),
            Self::NoPower { exponent, .. } if !exponent.is_integer() => say!(
                lang,
                "An exponent must be a whole number, and {exponent} is not.",
                "指数必须是整数，而 {exponent} 不是。"
            ),
            Self::NoPower { exponent, .. } => say!(
                lang,
                "You raise 0 to the power {exponent}, and 0 can only be raised to a power above 0.",
                "这里算了 0 的 {exponent} 次方，而 0 的指数必须大于 0。"
            ),
            Self::NoFactorial(number) => say!(
                lang,
                "Only a whole number, 0 or more, has a factorial, and {number} is not one.",
                "只有非负整数才有阶乘，而 {number} 不是。"
            ),
            Self::NotWhole(step) => say!(
                lang,
                "{step} is not allowed: every step must give a whole number, 0 or more.",
                "不能这样算：{step}。每一步都必须得到非负整数。"
            ),
            Self::PastBound => say!(
                lang,
                "A step gives too large a number: no numerator or denominator may pass 10^18.",
                "有一步的结果太大了：分子和分母都不能超过 10^18。"
            ),
            Self::Overflow => say!(
                lang,
                "These numbers are too large to work with exactly. Use smaller ones.",
                "这些数太大，无法精确计算，请用小一些的数。"
            ),
        }
    }
}

impl From<Foul> for Error {
    fn from(foul: Foul) -> Self {
        Self::said(|lang| foul.say(lang))
    }
}

impl Step {
    /// The step, if arithmetic allows it. A factorial takes `left` alone.
    #[inline]
    pub(crate) fn new(left: Number, op: Op, right: Number) -> Result<Self, Foul> {
        let value = match op {
            Op::Fact => return Ok(Self { left, op, right: left, value: factorial(left)? }),
            Op::Pow => power(left, right)?,
            Op::Div if *right.numer() == 0 => return Err(Foul::DivisionByZero(left)),
            _ => match (as_small(left), as_small(right)) {
                (Some(left), Some(right)) => small_in_lowest_terms(left.apply(op, right)),
                _ => apply_checked(left, op, right).ok_or(Foul::Overflow)?,
            },
        };
        Ok(Self { left, op, right, value })
    }

    /// The step, if these rules allow it too.
    #[inline]
    pub(crate) fn under(self, rules: &Rules) -> Result<Self, Foul> {
        if !rules.allows(self.op) {
            Err(Foul::Banned(self.op))
        } else if rules.admits(self.value) {
            Ok(self)
        } else if rules.whole_steps() && !is_whole(self.value) {
            Err(Foul::NotWhole(self))
        } else {
            Err(Foul::PastBound)
        }
    }

    /// The right operand, unless it is a factorial.
    pub(crate) fn right(&self) -> Option<Number> {
        (self.op != Op::Fact).then_some(self.right)
    }
}

impl Rules {
    /// The target, as a step would make it.
    pub(crate) fn target_number(&self) -> Number {
        Number::from_integer(self.target().into())
    }

    /// Whether a step may have this result.
    #[inline]
    pub(crate) fn admits(&self, result: Number) -> bool {
        (!self.whole_steps() || is_whole(result)) && (!self.ops().grows_fast() || is_within_bound(result))
    }
}

/// The number, if it is so small that a step on two such can't overflow 64 bits. Nearly all are, and `Ratio`'s
/// checked arithmetic would take most of the time of a search or a grade.
#[inline]
fn as_small(number: Number) -> Option<Fraction<i64>> {
    let small = |part: &i128| i32::try_from(*part).ok().map(i64::from);
    Some(Fraction { num: small(number.numer())?, den: small(number.denom())? })
}

#[inline]
fn small_in_lowest_terms(Fraction { num, den }: Fraction<i64>) -> Number {
    if den == 1 {
        return Number::from_integer(num.into());
    }
    let common = num.gcd(&den) * den.signum();
    Number::new_raw((num / common).into(), (den / common).into())
}

#[cold]
fn apply_checked(left: Number, op: Op, right: Number) -> Option<Number> {
    let value = match op {
        Op::Add => left.checked_add(&right),
        Op::Sub => left.checked_sub(&right),
        Op::Mul => left.checked_mul(&right),
        _ => left.checked_div(&right),
    };
    // The least `i128` can't change its sign.
    value.filter(|value| *value.numer() != i128::MIN)
}

/// `==` for lowest terms, where `Ratio`'s own would divide.
pub fn is_same(a: Number, b: Number) -> bool {
    a.into_raw() == b.into_raw()
}

/// Whether it is a whole number, 0 or more.
fn is_whole(number: Number) -> bool {
    number.is_integer() && *number.numer() >= 0
}

pub fn is_within_bound(number: Number) -> bool {
    number.numer().abs() <= BOUND && *number.denom() <= BOUND
}

/// A checked power gives up as soon as it overflows, so `9^9^9` is refused without being worked out.
fn power(base: Number, exponent: Number) -> Result<Number, Foul> {
    if !exponent.is_integer() || (*base.numer() == 0 && !exponent.is_positive()) {
        return Err(Foul::NoPower { base, exponent });
    }
    let times = exponent.numer().unsigned_abs();
    // Only 0, 1 and -1 stay within the bound past this, and for them it matters only whether the exponent is odd.
    let times = if times > 64 { 64 + (times % 2) as u32 } else { times as u32 };
    let raise = |part: i128| part.checked_pow(times).filter(|power| power.unsigned_abs() <= BOUND as u128);
    let (numer, denom) = raise(*base.numer()).zip(raise(*base.denom())).ok_or(Foul::PastBound)?;
    // The powers of a fraction in lowest terms are in lowest terms.
    let power = Number::new_raw(numer, denom);
    Ok(if exponent.is_negative() { power.recip() } else { power })
}

fn factorial(number: Number) -> Result<Number, Foul> {
    if !is_whole(number) {
        return Err(Foul::NoFactorial(number));
    }
    let mut product = 1;
    for factor in 2..=*number.numer() {
        product *= factor;
        if product > BOUND {
            return Err(Foul::PastBound);
        }
    }
    Ok(Number::from_integer(product))
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let operand = |number: Number| {
            let is_plain = *number.numer() >= 0 && (number.is_integer() || self.op.family() == Op::Add);
            if is_plain { number.to_string() } else { format!("({number})") }
        };
        let (left, right, value) = (operand(self.left), operand(self.right), self.value);
        match self.op {
            Op::Fact => write!(f, "{left}! = {value}"),
            Op::Pow => write!(f, "{left}^{right} = {value}"),
            op => write!(f, "{left} {} {right} = {value}", op.school_symbol()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn step(left: &str, op: Op, right: &str) -> Result<String, Foul> {
        Step::new(left.parse().unwrap(), op, right.parse().unwrap()).map(|step| step.to_string())
    }

    #[test]
    fn a_power_takes_a_whole_exponent_of_either_sign() {
        assert_eq!(step("-2/3", Op::Pow, "-3").unwrap(), "(-2/3)^(-3) = -27/8");
        assert_eq!(step("7", Op::Pow, "0").unwrap(), "7^0 = 1");
        assert_eq!(step("-1", Op::Pow, "1000000000001").unwrap(), "(-1)^1000000000001 = -1");
        for (base, exponent) in [("4", "1/2"), ("0", "0"), ("0", "-1")] {
            assert!(matches!(step(base, Op::Pow, exponent), Err(Foul::NoPower { .. })));
        }
    }

    #[test]
    fn a_factorial_takes_a_whole_number_of_zero_or_more() {
        assert_eq!(step("0", Op::Fact, "9").unwrap(), "0! = 1");
        assert_eq!(step("4", Op::Fact, "9").unwrap(), "4! = 24");
        for number in ["-1", "1/2"] {
            assert!(matches!(step(number, Op::Fact, "0"), Err(Foul::NoFactorial(_))));
        }
    }

    #[test]
    fn the_bound_is_ten_to_the_eighteenth() {
        assert!(step("10", Op::Pow, "18").is_ok() && step("10", Op::Pow, "-18").is_ok());
        assert!(step("19", Op::Fact, "0").is_ok());
        for (left, op, right) in [("10", Op::Pow, "-19"), ("9", Op::Pow, "387420489"), ("20", Op::Fact, "0")] {
            assert_eq!(step(left, op, right), Err(Foul::PastBound));
        }
    }
}
