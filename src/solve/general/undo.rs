//! Steps undone: given a step's result and one operand, what the other could be.
//!
//! These are only candidates. The engine takes each step forward before it believes it.

use arrayvec::ArrayVec;
use num_integer::Roots;
use num_traits::Signed;

use crate::game::{Number, Op, Step, is_same};

/// The operand that is known.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Left,
    Right,
}

/// Whether more operands than a few may take `known` to `goal`, as in `0*x`, `1^x` and `x^0`.
/// Such steps can't be undone.
pub fn is_open_ended(known: Number, goal: Number, has_powers: bool) -> bool {
    let largest = i128::from(has_powers);
    [known, goal].iter().all(|number| number.is_integer() && number.numer().abs() <= largest)
}

/// What the other operand could be, unless the step is open-ended.
#[inline]
pub fn other_operands(known: Number, side: Side, op: Op, goal: Number) -> ArrayVec<Number, 2> {
    let step = match (op, side) {
        (Op::Pow, _) => return other_operands_of_power(known, side, goal),
        (Op::Add | Op::Mul, _) => Step::new(goal, op.inverse(), known),
        (_, Side::Left) => Step::new(known, op, goal),
        (_, Side::Right) => Step::new(goal, op.family(), known),
    };
    step.into_iter().map(|step| step.value).collect()
}

fn other_operands_of_power(known: Number, side: Side, goal: Number) -> ArrayVec<Number, 2> {
    let size = match side {
        Side::Left => logarithm(known, goal),
        Side::Right => root(known, goal),
    };
    let makes_goal = |&other: &Number| {
        let (base, exponent) = if side == Side::Left { (known, other) } else { (other, known) };
        Step::new(base, Op::Pow, exponent).is_ok_and(|step| is_same(step.value, goal))
    };
    size.into_iter().flat_map(|size| [size, -size]).filter(makes_goal).collect()
}

/// The size of the only exponent that could take the base to the goal.
fn logarithm(base: Number, goal: Number) -> Option<Number> {
    let larger_part = |number: Number| number.numer().abs().max(*number.denom());
    larger_part(goal).checked_ilog(larger_part(base)).map(|exponent| Number::from_integer(exponent.into()))
}

/// The size of the only base that the exponent could take to the goal.
fn root(exponent: Number, goal: Number) -> Option<Number> {
    if !exponent.is_integer() || *exponent.numer() == 0 {
        return None;
    }
    let degree = exponent.numer().abs().min(i128::BITS.into()) as u32;
    let (numer, denom) = (goal.numer().abs().nth_root(degree), goal.denom().nth_root(degree));
    let (numer, denom) = if exponent.is_negative() { (denom, numer) } else { (numer, denom) };
    // If they are true roots, they are in lowest terms as the goal is.
    (denom != 0).then(|| Number::new_raw(numer, denom))
}

/// The other number whose factorial is the goal.
pub fn factorial_operand(goal: Number) -> Option<Number> {
    let goal = goal.is_integer().then(|| *goal.numer())?;
    let (mut operand, mut factorial) = (0, 1);
    while factorial < goal {
        operand += 1;
        factorial *= operand;
    }
    (factorial == goal && operand != goal).then(|| Number::from_integer(operand))
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn a_power_is_undone_with_every_sign() {
        let others = |known: &str, side, goal: &str| {
            other_operands(known.parse().unwrap(), side, Op::Pow, goal.parse().unwrap()).iter().join(" ")
        };
        assert_eq!(others("2", Side::Right, "4/9"), "2/3 -2/3");
        assert_eq!(others("-3", Side::Right, "-8"), "-1/2");
        assert_eq!(others("-2/3", Side::Left, "-27/8"), "-3");
        assert_eq!(others("2", Side::Left, "24") + &others("2", Side::Right, "24"), "");
    }

    #[test]
    fn a_factorial_is_undone_unless_it_changes_nothing() {
        let operands = [1, 2, 6, 24, 25, 0, -6].map(|goal| factorial_operand(goal.into()).map(|it| it.to_integer()));
        assert_eq!(operands, [Some(0), None, Some(3), Some(4), None, None, None]);
    }
}
