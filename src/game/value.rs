//! The table engine's number.

use num_integer::Integer;

use super::{Fraction, Number, Op};

/// A fraction of 0 or more, in any terms, whose parts fit 63 bits.
///
/// By the heights of [`Fraction`], six cards of at most 1,000 stay under 1001^6, which is less than 2^60.
#[derive(Clone, Copy, Debug)]
pub struct Value {
    pub num: u64,
    pub den: u64,
}

impl Value {
    pub const fn whole(num: u64) -> Self {
        Self { num, den: 1 }
    }

    /// `None` for a negative result, a division by zero, or lowest terms past 63 bits.
    ///
    /// The last loses nothing. Values are built upward for at most six cards, which always fit.
    /// A goal that doesn't fit is the target undone by five cards or more, and the three that
    /// remain can't make it.
    #[inline(always)]
    pub fn apply(self, op: Op, other: Self) -> Option<Self> {
        let wide = |value: Self| Fraction { num: i128::from(value.num), den: i128::from(value.den) };
        let Fraction { num, den } = wide(self).apply(op, wide(other));
        if (op == Op::Sub && num < 0) || (op == Op::Div && other.num == 0) {
            return None;
        }
        Self::fit(num, den).or_else(|| Self::fit_in_lowest_terms(num, den))
    }

    /// Two such values have cross products whose sum fits an `i128`.
    #[inline(always)]
    fn fit(num: i128, den: i128) -> Option<Self> {
        ((num | den) >> 63 == 0).then_some(Self { num: num as u64, den: den as u64 })
    }

    #[cold]
    fn fit_in_lowest_terms(num: i128, den: i128) -> Option<Self> {
        let common = num.gcd(&den);
        Self::fit(num / common, den / common)
    }

    /// For arithmetic among at most six cards, which needs no check.
    #[inline(always)]
    pub fn to_fraction(self) -> Fraction<i64> {
        Fraction { num: self.num as i64, den: self.den as i64 }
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

#[cfg(test)]
mod tests {
    use super::*;

    fn value(num: u64, den: u64) -> Value {
        Value { num, den }
    }

    #[test]
    fn a_negative_result_and_a_division_by_zero_are_refused() {
        assert_eq!(value(3, 1).apply(Op::Sub, value(8, 3)), Some(value(1, 3)));
        assert_eq!(value(8, 3).apply(Op::Sub, value(3, 1)), None);
        assert_eq!(value(8, 3).apply(Op::Div, value(0, 5)), None);
    }

    #[test]
    fn a_result_past_63_bits_is_reduced_or_refused_but_never_wrapped() {
        let large = i64::MAX as u64;
        assert_eq!(value(large, large - 1).apply(Op::Div, value(large, large - 1)), Some(value(1, 1)));
        assert_eq!(value(large, large).apply(Op::Add, value(large, large)), Some(value(2, 1)));
        assert_eq!(value(large, 1).apply(Op::Add, value(1, 1)), None);
        assert_eq!(value(1, large).apply(Op::Div, value(2, 1)), None);
    }

    #[test]
    fn equal_fractions_share_a_fingerprint() {
        for factor in [2, 1000, 1 << 50] {
            assert_eq!(value(8 * factor, 3 * factor).fingerprint(), value(8, 3).fingerprint());
        }
    }
}
