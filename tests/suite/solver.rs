//! A hand that is solved alone, and hands too large for the other tests.

use itertools::Itertools;
use make24::{Database, Hand, Preset, Rules, Solutions, nearest, solve};
use proptest::prelude::*;

use crate::naive;
use crate::support::*;

#[test]
fn each_classic_hand_solved_alone_has_its_record_in_the_table() {
    for record in classic() {
        assert_eq!(solve(record.hand(), &Rules::default(), Solutions::All).unwrap(), record);
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn few_cards_alone_agree_with_a_table_and_with_the_naive_solver(
        cards in prop::collection::vec(prop_oneof![0..4u16, 0..14u16, 0..100u16, 990..=1000u16], 3..=4),
        target in prop_oneof![0..3u32, 0..100u32, 0..2000u32, 990_000..=1_000_000u32],
        (whole, all) in any::<(bool, bool)>(),
    ) {
        let deck = cards.iter().counts().into_iter().map(|(card, copies)| format!("{card}x{copies}")).join(",");
        let rules = Rules::builder(Preset::Classic).deck(&deck).cards(cards.len()).target(target);
        let (rules, hand) = (rules.whole_steps(whole).build().unwrap(), Hand::new(&cards).unwrap());
        let solutions = if all { Solutions::All } else { Solutions::One };
        let table = make24::Generator { solutions: Some(solutions), ..make24::Generator::new(&rules) }.in_memory().unwrap();
        prop_assert_eq!(solve(&hand, &rules, solutions).unwrap(), Database::get(&table, &hand).unwrap());

        let made = naive::reachable(&cards, whole, false);
        let best = *made.range(0..).min_by_key(|value| value.abs_diff(target.into())).unwrap();
        let found = nearest(&hand, &rules).unwrap();
        prop_assert_eq!(i128::from(found.value), best);
        naive::assert_makes(&found.solution.to_string(), best, &cards, whole, false);
    }
}

#[test]
fn all_the_solutions_of_six_cards_are_true_and_different() {
    let rules =
        |spare| Rules::builder(Preset::Classic).target(952).whole_steps(true).spare_cards(spare).build().unwrap();
    // The famous Countdown round has two solutions, and each takes every card.
    for spare in [false, true] {
        let record = solve(&hand("3 6 25 50 75 100"), &rules(spare), Solutions::All).unwrap();
        assert_eq!(record.solutions().len(), 2);
    }
    for cards in ["1 1 1 1 2 3", "2 3 5 7 11 13", "0 4 4 6 997 1000"] {
        let record = solve(&hand(cards), &Rules::default(), Solutions::All).unwrap();
        assert!(record.difficulty().is_some() && record.solutions().iter().map(|it| it.as_str()).all_unique());
        for solution in record.solutions() {
            naive::assert_makes(solution.as_str(), 24, hand(cards).cards(), false, false);
        }
    }
}
