//! Which way of a solution is printed, and in what order.

use itertools::Itertools;
use make24::{Database, Expr, Hand, Op, Preset, Record, Rules, Solution, Solutions, Technique, solve};
use proptest::prelude::*;

use crate::naive;
use crate::support::*;

/// A hand solved under random rules. Small cards and targets bring out zeros, ones and repeats.
pub fn any_record(solutions: Solutions) -> impl Strategy<Value = Record> {
    let cards = prop::collection::vec(prop_oneof![0..4_u16, 1..14_u16], 1..=5);
    let target = prop_oneof![0..5_u32, 0..40_u32];
    (cards, target, any::<bool>(), prop::bool::weighted(0.2)).prop_map(move |(cards, target, whole, spare)| {
        let rules = Rules::builder(Preset::Classic).target(target).whole_steps(whole).spare_cards(spare);
        solve(&Hand::new(&cards).unwrap(), &rules.build().unwrap(), solutions).unwrap()
    })
}

/// What is left without each closing `+c-c`.
pub fn main_part(expr: Expr) -> Expr {
    match expr.parts().map(|(sum, op, card)| (sum.parts(), op, card)) {
        Some((Some((rest, Op::Add, added)), Op::Sub, card)) if added == card && card.parts().is_none() => {
            main_part(rest)
        }
        _ => expr,
    }
}

/// The cards as written, if they are only added or only multiplied.
fn plain_cards(text: &str) -> Option<Vec<u16>> {
    ['+', '*'].into_iter().find_map(|sign| text.split(sign).map(|card| card.parse().ok()).collect())
}

fn assert_in_order(record: &Record) {
    let ranks = record.solutions().iter().map(|solution| {
        let (text, work) = (solution.as_str(), main_part(solution.expr()).to_string());
        assert!(plain_cards(&work).is_none_or(|cards| cards.is_sorted()), "{text}");
        let worked = naive::evaluate(text).unwrap();
        (worked.cards.len(), worked.steps.iter().any(|value| !value.is_integer()), plain_cards(text).is_none())
    });
    assert!(ranks.is_sorted(), "{:?}", record.solutions());
}

#[test]
fn well_known_hands_read_as_in_a_book() {
    for first in
        ["1*2*3*4", "6+6+6+6", "3*8+4-4", "4*6+1-1", "12+12+12-12", "8/(3-8/3)", "(5-1/5)*5", "5*5-5/5", "4*9/12*8"]
    {
        let hand = Hand::new(&naive::evaluate(first).unwrap().cards).unwrap();
        assert_eq!(Database::classic().get(&hand).unwrap().solutions()[0].as_str(), first);
    }
}

#[test]
fn a_plain_sum_or_product_is_in_ascending_order_and_comes_first() {
    let mut plain_hands = 0;
    for record in classic() {
        assert_in_order(&record);
        let cards = record.hand().cards();
        // Two 1s in a product are a spare pair.
        if cards.iter().sum::<u16>() == 24 || (cards.iter().product::<u16>() == 24 && cards[1] > 1) {
            assert_eq!(plain_cards(record.solutions()[0].as_str()).as_deref(), Some(cards));
            plain_hands += 1;
        }
    }
    assert!(plain_hands > 50);
}

#[test]
fn a_spare_pair_goes_last_and_the_rest_names_the_method() {
    let works = [(2, 12), (3, 8), (4, 6)].map(|(a, b)| (format!("{a}*{b}"), Technique::Factors(a, b)));
    let works = works.into_iter().chain(["11+13", "12+12"].map(|sum| (sum.into(), Technique::Sum)));
    for ((work, method), card) in works.cartesian_product(1..=13) {
        let text = format!("{work}+{card}-{card}");
        let record = Database::classic().get(&Hand::new(&naive::evaluate(&text).unwrap().cards).unwrap()).unwrap();
        let mut easy = record.solutions().iter().skip_while(|solution| plain_cards(solution.as_str()).is_some());
        let solution = easy.find(|solution| solution.as_str() == text).expect(&text);
        assert_eq!(solution.techniques(), [method, Technique::ZeroOne], "{text}");
        assert!(!record.solutions()[0].as_str().contains('/'), "{text}");
    }
    for (words, first) in [("4 4 24", "24+4-4"), ("3 5 5 7 7 8 --solutions all", "3*8+5-5+7-7")] {
        assert_eq!(run(&format!("solve {words} --format json")).json()["solutions"][0], first);
    }
}

#[test]
fn no_classic_solution_divides_by_1_or_has_needless_brackets() {
    for solution in classic().iter().flat_map(Record::solutions) {
        let divides_by_1 = |step: &make24::Step| step.op == Op::Div && step.right == 1.into();
        assert!(!solution.steps().iter().any(divides_by_1), "{solution}");
        assert!(!has_needless_brackets(solution.expr()), "{solution}");
    }
}

fn has_needless_brackets(expr: Expr) -> bool {
    expr.parts().is_some_and(|(left, op, right)| {
        let subtracts_sum = op == Op::Sub && matches!(right.parts(), Some((_, Op::Add | Op::Sub, _)));
        subtracts_sum || has_needless_brackets(left) || has_needless_brackets(right)
    })
}

#[test]
fn with_spare_cards_fewer_cards_come_first() {
    let rules = Rules::builder(Preset::Classic).target(0).spare_cards(true).build().unwrap();
    for solutions in [Solutions::All, Solutions::One] {
        let record = solve(&hand("0 971 977 983 991 997"), &rules, solutions).unwrap();
        assert_eq!(record.solutions().first().map(Solution::as_str), Some("0"));
        assert_in_order(&record);
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn the_order_holds_under_any_rules(record in any_record(Solutions::All)) {
        assert_in_order(&record);
    }

    #[test]
    fn a_lone_plain_solution_is_in_ascending_order(record in any_record(Solutions::One)) {
        for solution in record.solutions() {
            prop_assert!(plain_cards(solution.as_str()).is_none_or(|cards| cards.is_sorted()), "{solution}");
        }
    }
}
