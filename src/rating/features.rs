//! What the difficulty model sees of a way and of a hand. `docs/difficulty.md` explains each.

use std::sync::LazyLock;

use crate::expr::{Tree, Way, WorkedStep};
use crate::hand::Hand;
use crate::number::{Op, Value};

macro_rules! features {
    ($($feature:ident),* $(,)?) => {
        enum Feature { $($feature),* }
        /// The features' names, in the order of their weights.
        pub const FEATURES: &[&str] = &[$(stringify!($feature)),*];
    };
}

features! {
    Subtraction, Division, Fraction, PlusOrMinusOne, Doubling, DoublingLast, SmallerAddend, LargerAddend,
    SubtractsResult, MakesOne, SmallerFirstCard, Size, SizePastTarget, Odd, LargeOdd, RepeatedOperator,
    SumAfterSum, SumAfterProduct, ProductOfPairs, DifferentCards, Ones, FactorCards, CardSizes, HighestCard,
}
use Feature::*;

/// An amount for each feature.
pub type Features = [f64; FEATURES.len()];

/// The features of a way and of its hand, as one row.
pub fn features_of(tree: Tree, hand: &Hand, target: u32) -> Features {
    let mut row = Features::default();
    way_features(&Way::new(tree, hand), target, |feature, amount| row[feature] += amount);
    hand_features(hand, target, |feature, amount| row[feature] += amount);
    row
}

/// `ln(1 + value)`, by `libm` so that every machine gets the same bits.
#[inline]
fn size(value: Value) -> f64 {
    static SMALL: LazyLock<[f64; 170]> = LazyLock::new(|| std::array::from_fn(|n| libm::log1p(n as f64)));
    match SMALL.get(value.num.min(u32::MAX.into()) as usize) {
        Some(&size) if value.den == 1 => size,
        _ => libm::log1p(value.num as f64 / value.den as f64),
    }
}

fn count(holds: bool) -> f64 {
    u8::from(holds).into()
}

/// Gives each feature of the way with its amount, in parts that add up.
#[inline]
pub fn way_features(way: &Way, target: u32, mut each: impl FnMut(usize, f64)) {
    let mut add = |feature: Feature, amount: f64| each(feature as usize, amount);
    let Some((last, earlier)) = way.steps.split_last() else { return };
    for step in &way.steps {
        step_features(step, &mut add);
    }
    let target_size = size(Value::whole(target.into()));
    for WorkedStep { value, .. } in earlier {
        let is_odd = value.den == 1 && value.num % 2 == 1 && value.num > 1;
        add(Size, size(*value));
        add(SizePastTarget, (size(*value) - target_size).max(0.0));
        add(Odd, count(is_odd));
        add(LargeOdd, count(is_odd && value.num > 13));
    }
    add(DoublingLast, count(last.op == Op::Add && last.left.value == last.right.value));
    add(ProductOfPairs, count(last.op == Op::Mul && last.left.tree.cards() > 1 && last.right.tree.cards() > 1));
}

#[inline]
fn step_features(step: &WorkedStep, add: &mut impl FnMut(Feature, f64)) {
    let &WorkedStep { op, ref left, ref right, value } = step;
    let (left_size, right_size) = (size(left.value), size(right.value));
    let are_equal = (left.value.num, left.value.den) == (right.value.num, right.value.den);
    add(Fraction, count(value.den > 1));
    add(MakesOne, count(!op.commutes() && value.num == value.den));
    add(RepeatedOperator, count(left.tree.ends_in(op)) + count(right.tree.ends_in(op)));
    if left.tree.op().is_none() && right.tree.op().is_none() {
        add(SmallerFirstCard, left_size.min(right_size));
    }
    if op.family() == Op::Add {
        add(SumAfterSum, count(left.tree.is_in(Op::Add) || right.tree.is_in(Op::Add)));
        add(SumAfterProduct, count(left.tree.is_in(Op::Mul) || right.tree.is_in(Op::Mul)));
    }
    // `+0`, `*1`, `5-5` and `5/5` take no working out.
    if step.does_nothing() || (are_equal && !op.commutes()) {
        return;
    }
    add(PlusOrMinusOne, count(op.family() == Op::Add && step.has_operand(1)));
    match op {
        Op::Add => {
            add(Doubling, count(are_equal));
            add(SmallerAddend, left_size.min(right_size));
            add(LargerAddend, left_size.max(right_size));
        }
        Op::Sub => {
            add(Subtraction, 1.0);
            add(SubtractsResult, count(right.tree.op().is_some()));
        }
        Op::Mul => {}
        Op::Div => add(Division, 1.0),
    }
}

/// Gives the features that slow or speed every way of a hand alike.
pub fn hand_features(hand: &Hand, target: u32, mut each: impl FnMut(usize, f64)) {
    let mut add = |feature: Feature, amount: f64| each(feature as usize, amount);
    add(DifferentCards, hand.groups().count() as f64);
    let mut card_size = 0.0;
    for &card in hand.cards() {
        card_size = size(Value::whole(card.into()));
        add(Ones, count(card == 1));
        add(FactorCards, count(card > 1 && target.is_multiple_of(card.into())));
        add(CardSizes, card_size);
    }
    add(HighestCard, card_size);
}
