//! The school formulas for `+ - * /` on fractions. Every search and every step gets its arithmetic from here.

use num_traits::Num;

use super::Op;

/// A fraction in any terms. Skipping the gcd at each step is what makes the searches fast.
///
/// Call `|num| + |den|` its height. No operator gives more than the product of its operands' heights,
/// so the caller can choose a `T` that is proved not to overflow.
#[derive(Clone, Copy, Debug)]
pub struct Fraction<T> {
    pub num: T,
    pub den: T,
}

impl<T: Num + Copy> Fraction<T> {
    #[inline(always)]
    pub fn whole(num: T) -> Self {
        Self { num, den: T::one() }
    }

    /// A division by zero gives a denominator of 0. So do `^` and `!`, which have no such formula.
    #[inline(always)]
    pub fn apply(self, op: Op, other: Self) -> Self {
        let (num, den) = match op {
            Op::Add => (self.num * other.den + other.num * self.den, self.den * other.den),
            Op::Sub => (self.num * other.den - other.num * self.den, self.den * other.den),
            Op::Mul => (self.num * other.num, self.den * other.den),
            Op::Div => (self.num * other.den, self.den * other.num),
            Op::Pow | Op::Fact => (T::zero(), T::zero()),
        };
        Self { num, den }
    }

    /// Whether it is this whole number.
    #[inline(always)]
    pub fn is(self, whole: T) -> bool {
        self.num == whole * self.den
    }
}
