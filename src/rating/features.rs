//! What the difficulty model sees of a step and of a hand. `examples/refit/features.py` has the same, in the same order.

use std::sync::LazyLock;

use crate::expr::WorkedStep;
use crate::game::{Hand, Op, Value};

/// `docs/difficulty.md` explains each.
#[derive(Clone, Copy)]
#[rustfmt::skip]
pub enum Feature {
    Add, Sub, Mul, Div, LastAdd, LastSub, LastMul, LastDiv, Last,
    LeftSize, RightSize, ValueSize, Fraction, Carry,
    EqualOperands, RightZero, RightOne, RightTwo, OperandTen, OperandTwelve, OperandHardOdd,
    TwoCards, TwoResults, LeftResult, RightResult, SameOperator, TakesSum, TakesProduct,
    MakesZero, MakesOne, MakesOdd, MakesTargetEarly, PassesTarget, MakesFactor,
}
use Feature::*;

/// `ln(1 + value)`, by `libm` so that every machine gets the same bits.
#[inline]
pub fn size(value: Value) -> f32 {
    static SMALL: LazyLock<[f32; 256]> = LazyLock::new(|| std::array::from_fn(|n| libm::log1pf(n as f32)));
    match value {
        Value { num: num @ ..256, den: 1 } => SMALL[num as usize],
        Value { num, den } => libm::log1pf(num as f32 / den as f32),
    }
}

/// Gives each feature that the step has, with its amount.
#[inline]
pub fn step_features(step: &WorkedStep, is_last: bool, target: u32, mut add: impl FnMut(Feature, f32)) {
    let (op, value, target) = (step.op, step.value, u64::from(target));
    let (mut left, mut right) = (&step.left, &step.right);
    // The larger operand of a sum or product counts as its left, and of equal ones the card does.
    let (mut left_size, mut right_size) = (size(left.value), size(right.value));
    if op.commutes() && (left_size < right_size || (step.has_equal_operands() && right.tree.op().is_none())) {
        (left, right, left_size, right_size) = (right, left, right_size, left_size);
    }
    // Less a usual size, so that each is about 0 on average.
    add(LeftSize, left_size - 2.0);
    add(RightSize, right_size - 1.5);
    add(ValueSize, size(value) - 2.3);

    // Listing them takes no branch, where adding each at once would take one that can't be predicted.
    let (mut flags, mut count) = ([Add; 32], 0);
    let mut flag = |feature: Feature, holds: bool| {
        flags[count] = feature;
        count += usize::from(holds);
    };
    flag([Add, Sub, Mul, Div][op as usize], true);
    flag([LastAdd, LastSub, LastMul, LastDiv][op as usize], is_last);
    flag(Last, is_last);

    let is_whole = left.value.den == 1 && right.value.den == 1 && value.den == 1;
    flag(Fraction, !is_whole);
    if is_whole && op.family() == Op::Add {
        let (a, b) = (left.value.num % 10, right.value.num % 10);
        flag(Carry, if op == Op::Add { a + b >= 10 } else { a < b });
    }
    flag(EqualOperands, step.has_equal_operands());
    flag(RightZero, right.is(0));
    flag(RightOne, right.is(1));
    flag(RightTwo, right.is(2));
    flag(OperandTen, step.has_operand(10));
    flag(OperandTwelve, step.has_operand(12));
    flag(OperandHardOdd, [left, right].iter().any(|it| matches!(it.value, Value { num: 7 | 9 | 11 | 13, den: 1 })));

    let made_by = [left.tree.op(), right.tree.op()];
    flag(TwoCards, made_by == [None, None]);
    flag(TwoResults, made_by[0].is_some() && made_by[1].is_some());
    for (feature, earlier) in [(LeftResult, made_by[0]), (RightResult, made_by[1])] {
        if let Some(earlier) = earlier {
            flag(feature, true);
            flag(SameOperator, earlier == op);
            flag(if earlier.family() == Op::Add { TakesSum } else { TakesProduct }, true);
        }
    }

    flag(PassesTarget, u128::from(value.num) > u128::from(target) * u128::from(value.den));
    if let Value { num: value, den: 1 } = value {
        flag(MakesZero, value == 0);
        flag(MakesOne, value == 1);
        flag(MakesOdd, value % 2 == 1);
        flag(MakesTargetEarly, value == target && !is_last);
        flag(MakesFactor, 1 < value && value < target && target.is_multiple_of(value));
    }
    flags[..count].iter().for_each(|&feature| add(feature, 1.0));
}

/// What slows or speeds every way of a hand, each less its usual amount.
pub fn hand_features(hand: &Hand, target: u32) -> [f32; 6] {
    let sizes = || hand.cards().iter().map(|&card| size(Value::whole(card.into())));
    let count = |holds: &dyn Fn(u32) -> bool| hand.cards().iter().filter(|&&card| holds(card.into())).count() as f32;
    [
        1.0,
        hand.groups().count() as f32 - 3.0,
        count(&|card| card == 1),
        count(&|card| card > 1 && target.is_multiple_of(card)) - 1.5,
        sizes().map(|size| size - 2.0).sum(),
        sizes().fold(0.0, f32::max) - 2.4,
    ]
}
