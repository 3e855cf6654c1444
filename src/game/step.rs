use std::fmt;

use num_traits::{CheckedAdd, CheckedDiv, CheckedMul, CheckedSub};

use super::{Number, Op, Rules};
use crate::lang::Lang;
use crate::text::say;

/// One step of the game. It displays as `8 ÷ (1/3) = 24`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub(crate) left: Number,
    pub(crate) op: Op,
    pub(crate) right: Number,
    pub(crate) value: Number,
}

/// Why a step can't be taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Foul {
    Missing(Number),
    DivisionByZero(Number),
    NotWhole(Step),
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
            Self::DivisionByZero(left) => {
                say!(
                    lang,
                    "You divide {left} by 0, and nothing can be divided by 0.",
                    "这里用 {left} 除以了 0，而 0 不能作除数。"
                )
            }
            Self::NotWhole(step) => say!(
                lang,
                "{step} is not allowed: every step must give a whole number, 0 or more.",
                "不能这样算：{step}。每一步都必须得到非负整数。"
            ),
            Self::Overflow => say!(
                lang,
                "These numbers are too large to work with exactly. Use smaller ones.",
                "这些数太大，无法精确计算，请用小一些的数。"
            ),
        }
    }
}

impl Step {
    /// The step, if arithmetic allows it.
    pub(crate) fn new(left: Number, op: Op, right: Number) -> Result<Self, Foul> {
        // `Ratio` looks for common factors even in whole numbers, which would be most of the time of a grade.
        let whole = |value: Option<i128>| value.map(Number::from_integer);
        let (a, b) = (*left.numer(), *right.numer());
        let value = match (op, left.is_integer() && right.is_integer()) {
            (Op::Div, _) if b == 0 => return Err(Foul::DivisionByZero(left)),
            (Op::Add, true) => whole(a.checked_add(b)),
            (Op::Sub, true) => whole(a.checked_sub(b)),
            (Op::Mul, true) => whole(a.checked_mul(b)),
            (Op::Add, _) => left.checked_add(&right),
            (Op::Sub, _) => left.checked_sub(&right),
            (Op::Mul, _) => left.checked_mul(&right),
            (Op::Div, _) => left.checked_div(&right),
        };
        // The least `i128` can't change its sign.
        Ok(Self { left, op, right, value: value.filter(|value| *value.numer() != i128::MIN).ok_or(Foul::Overflow)? })
    }

    /// The step, if these rules allow it too.
    pub(crate) fn under(self, rules: &Rules) -> Result<Self, Foul> {
        let is_whole = self.value.is_integer() && *self.value.numer() >= 0;
        if rules.whole_steps() && !is_whole { Err(Foul::NotWhole(self)) } else { Ok(self) }
    }

    /// The left and the right operand.
    pub fn operands(&self) -> (Number, Number) {
        (self.left, self.right)
    }

    /// The operator.
    pub fn op(&self) -> Op {
        self.op
    }

    /// The operator's sign: one of `+ - * /`.
    pub fn operator(&self) -> char {
        self.op.symbol()
    }

    /// What the step makes.
    pub fn value(&self) -> Number {
        self.value
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let operand = |number: Number| {
            let is_plain = *number.numer() >= 0 && (number.is_integer() || self.op.family() == Op::Add);
            if is_plain { number.to_string() } else { format!("({number})") }
        };
        write!(f, "{} {} {} = {}", operand(self.left), self.op.school_symbol(), operand(self.right), self.value)
    }
}
