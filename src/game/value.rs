//! The arithmetic of the table engine.

use num_integer::Integer;

use super::{Number, Op};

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
            Op::Pow | Op::Fact => return None,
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
