//! Explanations of workings that have fractions.

use itertools::Itertools;
use make24::{Grader, Rules, Setup, Status};
use proptest::prelude::*;

use super::properties::{play, step};
use crate::naive::Exact;
use crate::support::*;

#[test]
fn a_line_with_a_fraction_is_one_step() {
    for (cards, lines, statuses) in [
        ("1 3 12 12", "1 / 3 = 1/3\n12 / (1/3) = 36\n12 / 36 = 1/3", "alive alive dead"),
        ("1 3 12 12", "1÷3＝1/3\n12÷(1/3)＝36\n12÷36＝1/3", "alive alive dead"),
        ("1 3 12 12", "1 / 3 = 1/3, 12 / (1/3) = 36, 12 / 36 = 1/3", "alive alive dead"),
        ("1 3 12 12", "1 / 3 = 1/3\n12 / 1/3 = 36\n36 - 12 = 24", "alive alive alive"),
        ("1 3 12 12", "1 / 3 = 1/3\n12 / (1/3) = 4", "alive false"),
        ("1 3 12 12", "1 / 3 = 1/3\n4 / 12 = 1/3", "alive wrong_cards"),
        ("1 3 12 12", "12 / (1/2) = 24", "wrong_cards"),
        ("3 3 8 8", "8 / 3 = 8/3\n3 - 8/3 = 1/3\n8 / (1/3) = 24", "alive alive alive"),
        ("1 5 5 5", "1 \\div 5 = \\frac{1}{5}\n5 - \\frac{1}{5} = \\frac{24}{5}", "alive alive"),
        ("1 1 3 3 8", "1 / 3 = 1/3\n8 / (1/3) = 24", "alive dead"),
    ] {
        let grade = Grader::new(&Rules::default()).explain(true).grade(hand(cards).cards(), lines).unwrap();
        let steps = grade.explanation.unwrap().steps;
        assert_eq!(steps.iter().map(|step| step.status).join(" "), statuses, "{lines}");
        assert_eq!(steps.iter().map(|step| &step.text).join("\n"), lines.replace(", ", "\n"));
    }
}

proptest! {
    #![proptest_config(seeded(1000))]

    /// Small cards make equal fractions often. No hand of them makes the target, so no step can lose it.
    #[test]
    fn legal_steps_are_explained_as_they_were_written(
        cards in prop::collection::vec(1..5_u16, 3..=5),
        steps in prop::collection::vec((step(), any::<bool>()), 4),
    ) {
        let mut table = cards.iter().map(|&card| Exact::from(i128::from(card))).collect_vec();
        let steps = steps.into_iter().take(cards.len() - 1);
        let steps = steps.map(|((left, op, right), divides)| (left, if divides { '/' } else { op }, right));
        let lines = steps.map_while(|step| play(&mut table, step)).collect_vec();
        let rules = Setup::default().target(9999).build().unwrap();
        let explained = Grader::new(&rules).explain(true).grade(&cards, &lines.join("\n")).unwrap().explanation.unwrap();
        prop_assert!(explained.steps.iter().all(|step| step.status == Status::Alive), "{:?}", lines);
        prop_assert_eq!(explained.steps.into_iter().map(|step| step.text).collect_vec(), lines);
    }
}
