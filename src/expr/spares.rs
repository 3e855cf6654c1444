//! The cards that a solution only uses up, apart from those that do its work.

use super::Expr;
use crate::game::{Number, Op};

/// A 0 or a 1, and the operator that takes it in without changing anything.
pub struct Spare {
    pub op: Op,
    pub operand: Expr,
}

impl Expr {
    /// The expression without the operands that only add 0 or multiply by 1, and those operands.
    /// It must have no `^` or `!`.
    pub(crate) fn core_and_spares(self) -> (Self, Vec<Spare>) {
        let Some((left, op, right)) = self.parts() else { return (self, Vec::new()) };
        let neutral = Number::from_integer(op.neutral().into());
        let (rest, operand) = if right.value() == neutral {
            (left, right)
        } else if op.commutes() && left.value() == neutral {
            (right, left)
        } else {
            let ((left, mut spares), (right, more)) = (left.core_and_spares(), right.core_and_spares());
            spares.extend(more);
            return (Self::step(op, left, right), spares);
        };
        let (core, mut spares) = rest.core_and_spares();
        spares.push(Spare { op, operand });
        (core, spares)
    }

    /// `1*4+7+13` becomes `(4+7+13)*1`. It must have no `^` or `!`.
    pub(crate) fn with_spares_last(self) -> Self {
        let (core, spares) = self.core_and_spares();
        spares.into_iter().fold(core, |rest, Spare { op, operand }| Self::step(op, rest, operand))
    }
}
