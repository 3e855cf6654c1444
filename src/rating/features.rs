//! What the difficulty model sees of a way and of a hand. `docs/difficulty.md` explains each.

use std::sync::LazyLock;

use crate::expr::{Way, WorkedStep};
use crate::game::{Hand, Op, Value};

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

/// `ln(1 + value)`, by `libm` so that every machine gets the same bits.
#[derive(Clone, Copy)]
struct Sizes(&'static [f64; 256]);

impl Sizes {
    fn new() -> Self {
        static SMALL: LazyLock<[f64; 256]> = LazyLock::new(|| std::array::from_fn(|n| libm::log1p(n as f64)));
        Self(&SMALL)
    }

    #[inline]
    fn of(self, value: Value) -> f64 {
        match value {
            Value { num: num @ ..256, den: 1 } => self.0[num as usize],
            Value { num, den } => libm::log1p(num as f64 / den as f64),
        }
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
    let sizes = Sizes::new();
    for step in &way.steps {
        step_features(step, sizes, &mut add);
    }
    let target_size = sizes.of(Value::whole(target.into()));
    for &WorkedStep { value, .. } in earlier {
        let size = sizes.of(value);
        add(Size, size);
        add(SizePastTarget, if size > target_size { size - target_size } else { 0.0 });
        if value.den == 1 && value.num % 2 == 1 {
            add(Odd, count(value.num > 1));
            add(LargeOdd, count(value.num > 13));
        }
    }
    match last.op {
        Op::Add => add(DoublingLast, count(last.has_equal_operands())),
        Op::Mul => add(ProductOfPairs, count(last.left.tree.op().is_some() && last.right.tree.op().is_some())),
        Op::Sub | Op::Div => {}
    }
}

#[inline]
fn step_features(step: &WorkedStep, sizes: Sizes, add: &mut impl FnMut(Feature, f64)) {
    let &WorkedStep { op, ref left, ref right, value } = step;
    add(Fraction, count(value.den > 1));
    if left.tree.op().is_none() && right.tree.op().is_none() {
        add(SmallerFirstCard, sizes.of(Value::whole(left.value.num.min(right.value.num))));
    } else {
        add(RepeatedOperator, count(left.tree.ends_in(op)) + count(right.tree.ends_in(op)));
        if op.family() == Op::Add {
            add(SumAfterSum, count(left.tree.is_in(Op::Add) || right.tree.is_in(Op::Add)));
            add(SumAfterProduct, count(left.tree.is_in(Op::Mul) || right.tree.is_in(Op::Mul)));
        }
    }
    if !op.commutes() {
        add(MakesOne, count(value.num == value.den));
    }
    // `+0`, `*1`, `5-5` and `5/5` take no working out.
    match op {
        Op::Add if !step.has_operand(0) => {
            let (a, b) = (sizes.of(left.value), sizes.of(right.value));
            add(PlusOrMinusOne, count(step.has_operand(1)));
            add(Doubling, count(step.has_equal_operands()));
            add(SmallerAddend, if a < b { a } else { b });
            add(LargerAddend, if a < b { b } else { a });
        }
        Op::Sub if !right.is(0) && value.num != 0 => {
            add(PlusOrMinusOne, count(step.has_operand(1)));
            add(Subtraction, 1.0);
            add(SubtractsResult, count(right.tree.op().is_some()));
        }
        Op::Div if !right.is(1) && value.num != value.den => add(Division, 1.0),
        _ => {}
    }
}

/// Gives the features that slow or speed every way of a hand alike.
pub fn hand_features(hand: &Hand, target: u32, mut each: impl FnMut(usize, f64)) {
    let mut add = |feature: Feature, amount: f64| each(feature as usize, amount);
    add(DifferentCards, hand.groups().count() as f64);
    let mut card_size = 0.0;
    for &card in hand.cards() {
        card_size = Sizes::new().of(Value::whole(card.into()));
        add(Ones, count(card == 1));
        add(FactorCards, count(card > 1 && target.is_multiple_of(card.into())));
        add(CardSizes, card_size);
    }
    add(HighestCard, card_size);
}
