use std::fmt;

use super::{Number, Op};

/// One step of the game. It displays as `8 ÷ (1/3) = 24`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub(crate) left: Number,
    pub(crate) op: Op,
    pub(crate) right: Number,
    pub(crate) value: Number,
}

impl Step {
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
