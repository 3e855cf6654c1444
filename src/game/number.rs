//! Exact values and the four operators.

use std::fmt;
use std::str::FromStr;

use num_integer::Integer;

use crate::error::{Error, Result, one_of};

/// An exact fraction in lowest terms. Eight cards near 1,000 pass `i64`, hence `i128`.
pub type Number = num_rational::Ratio<i128>;

/// One of the four operators. It reads, displays and serialises as `+`, `-`, `*` or `/`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Op {
    /// `+`
    Add,
    /// `-`
    Sub,
    /// `*`
    Mul,
    /// `/`
    Div,
}

impl Op {
    /// Every operator.
    pub const ALL: &[Op] = &[Op::Add, Op::Sub, Op::Mul, Op::Div];

    /// Its ASCII sign.
    pub fn symbol(self) -> char {
        ['+', '-', '*', '/'][self as usize]
    }

    /// The sign that schools use.
    pub(crate) fn school_symbol(self) -> char {
        ['+', '−', '×', '÷'][self as usize]
    }

    /// `+` for `+ -`, and `*` for `* /`.
    pub(crate) fn family(self) -> Op {
        if matches!(self, Op::Add | Op::Sub) { Op::Add } else { Op::Mul }
    }

    /// `-` for `+ -`, and `/` for `* /`.
    pub(crate) fn inverse(self) -> Op {
        if self.family() == Op::Add { Op::Sub } else { Op::Div }
    }

    /// The operand that does nothing: 0 for `+ -`, and 1 for `* /`.
    pub(crate) fn neutral(self) -> u64 {
        (self.family() == Op::Mul).into()
    }

    pub(crate) fn commutes(self) -> bool {
        matches!(self, Op::Add | Op::Mul)
    }

    /// `None` on division by zero.
    pub(crate) fn exact(self, left: Number, right: Number) -> Option<Number> {
        match self {
            Op::Add => Some(left + right),
            Op::Sub => Some(left - right),
            Op::Mul => Some(left * right),
            Op::Div => (*right.numer() != 0).then(|| left / right),
        }
    }
}

impl fmt::Display for Op {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.symbol().fmt(f)
    }
}

impl FromStr for Op {
    type Err = Error;

    fn from_str(sign: &str) -> Result<Self> {
        one_of(Self::ALL, sign, "an operator")
    }
}

impl serde::Serialize for Op {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_char(self.symbol())
    }
}

/// The solver's number: a fraction of 0 or more that skips the gcd at each step.
///
/// Call `num + den` its height. No operator gives more than the product of its operands'
/// heights, so six cards of at most 1,000 stay under 1001^6, which is less than 2^60.
#[derive(Clone, Copy, Debug)]
pub struct Value {
    pub num: u64,
    pub den: u64,
}

impl Value {
    pub const fn whole(num: u64) -> Self {
        Self { num, den: 1 }
    }

    /// `None` for a negative result, a division by zero, or lowest terms past 64 bits.
    ///
    /// The last loses nothing. Values are built upward for at most six cards, which always fit.
    /// A goal that doesn't fit is the target undone by five cards or more, and the three that
    /// remain can't make it.
    #[inline(always)]
    pub fn apply(self, op: Op, other: Self) -> Option<Self> {
        let times = |a: u64, b: u64| u128::from(a) * u128::from(b);
        let (left, right) = (times(self.num, other.den), times(other.num, self.den));
        let (num, den) = match op {
            Op::Add => (left + right, times(self.den, other.den)),
            Op::Sub => (left.checked_sub(right)?, times(self.den, other.den)),
            Op::Mul => (times(self.num, other.num), times(self.den, other.den)),
            Op::Div if right == 0 => return None,
            Op::Div => (left, right),
        };
        Self::fit(num, den).or_else(|| Self::fit_in_lowest_terms(num, den))
    }

    /// `apply` in lowest terms, for a step known to be legal, of a way with at most six cards.
    #[inline(always)]
    pub fn apply_legal(self, op: Op, other: Self) -> Self {
        let (left, right, den) = (self.num * other.den, other.num * self.den, self.den * other.den);
        let num = [left + right, left.abs_diff(right), self.num * other.num, left][op as usize];
        Self { num, den: if op == Op::Div { right } else { den } }.reduced()
    }

    /// Fits 63 bits, so that the sum of two cross products fits 128.
    #[inline(always)]
    fn fit(num: u128, den: u128) -> Option<Self> {
        ((num | den) >> 63 == 0).then_some(Self { num: num as u64, den: den as u64 })
    }

    #[cold]
    fn fit_in_lowest_terms(num: u128, den: u128) -> Option<Self> {
        let common = num.gcd(&den);
        Self::fit(num / common, den / common)
    }

    #[inline]
    pub fn as_whole(self) -> Option<u64> {
        if self.den == 1 {
            return Some(self.num);
        }
        self.num.is_multiple_of(self.den).then(|| self.num / self.den)
    }

    #[inline]
    pub fn reduced(self) -> Self {
        if let Some(whole) = self.as_whole() {
            return Self::whole(whole);
        }
        let common = self.num.gcd(&self.den);
        Self { num: self.num / common, den: self.den / common }
    }

    /// Whether this is the whole number given.
    #[inline]
    pub fn is(self, whole: u64) -> bool {
        self == Self::whole(whole)
    }

    /// The value in fixed point. Equal fractions share it, reduced or not, so it can be hashed.
    #[inline(always)]
    pub fn fingerprint(self) -> u64 {
        const POINT: u32 = 24;
        if self.num.leading_zeros() >= POINT {
            (self.num << POINT) / self.den
        } else {
            ((u128::from(self.num) << POINT) / u128::from(self.den)) as u64
        }
    }

    pub fn to_number(self) -> Number {
        Number::new(self.num.into(), self.den.into())
    }
}

impl PartialEq for Value {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        u128::from(self.num) * u128::from(other.den) == u128::from(other.num) * u128::from(self.den)
    }
}
