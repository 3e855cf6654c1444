//! Distinct solutions, against the naive definition.

use itertools::Itertools;
use make24::{Generator, Grader, Hand, Preset, Rules, Solutions, solve};
use proptest::prelude::*;

use crate::naive::{self, Game, Tree};
use crate::support::*;

const RATED_OPS: [&str; 11] = ["+", "*", "/", "+-", "+*", "+/", "*/", "+-*", "+-/", "+*/", "+-*/"];

/// Small cards and targets bring out zeros, ones and repeats.
fn any_puzzle() -> impl Strategy<Value = (Vec<u16>, u32, Game<'static>)> {
    let cards = prop::collection::vec(prop_oneof![0..4_u16, 1..14_u16], 1..=5);
    let ops = prop_oneof![Just("+-*/"), prop::sample::select(&RATED_OPS[..])];
    let game = (ops, prop::bool::weighted(0.3), prop::bool::weighted(0.2));
    let game = game.prop_map(|(ops, whole_steps, spare_cards)| Game { ops, whole_steps, spare_cards });
    (cards, prop_oneof![0..3_u32, 0..25_u32], game)
}

pub fn rules_of(game: Game, target: u32) -> make24::Setup {
    Rules::builder(Preset::Classic)
        .ops(game.ops)
        .target(target)
        .whole_steps(game.whole_steps)
        .spare_cards(game.spare_cards)
}

/// The rules whose deck is just these cards.
pub fn with_deck_of(rules: make24::Setup, cards: &[u16]) -> Rules {
    let deck = cards.iter().counts().into_iter().map(|(card, copies)| format!("{card}x{copies}")).join(",");
    rules.deck(&deck).cards(cards.len()).build().unwrap()
}

#[track_caller]
fn assert_equals_the_definition(cards: &[u16], target: u32, game: Game) {
    let (hand, rules) = (Hand::new(cards).unwrap(), with_deck_of(rules_of(game, target), cards));
    let record = solve(&hand, &rules, Solutions::All).unwrap();
    assert_eq!(record, Generator::new(&rules).in_memory().unwrap().get(&hand).unwrap());
    let found = record.solutions().iter().map(|solution| {
        game.assert_makes(solution.as_str(), target.into(), cards);
        naive::normal(&naive::parse(solution.as_str()))
    });
    let defined = Vec::from_iter(game.distinct_solutions(cards, target.into()));
    assert_eq!(found.sorted().collect_vec(), defined, "{hand} under {rules}");
}

#[test]
fn hands_whose_order_of_steps_could_split_a_solution_have_each_once() {
    let game = Game { ops: "+-*/", whole_steps: false, spare_cards: false };
    for (cards, target) in
        [("1 10 11 11 13", 24), ("1 2 2 12 13", 24), ("1 2 2 11", 10), ("1 1 3 3", 0), ("0 0 0 1 1", 0)]
    {
        assert_equals_the_definition(hand(cards).cards(), target, game);
    }
}

#[test]
fn target_36_has_its_published_total() {
    assert!(run("generate --target 36").ok().contains("2,418 distinct solutions"));
}

/// The same expression, with the members of each sum and product in a new order and new groups.
fn regrouped(tree: &Tree, choices: &mut impl Iterator<Item = usize>) -> String {
    fn members(tree: &Tree, signs: [char; 2], is_inverse: bool) -> Vec<(bool, &Tree)> {
        match tree {
            Tree::Step(left, sign, right) if signs.contains(sign) => {
                [members(left, signs, is_inverse), members(right, signs, is_inverse != (*sign == signs[1]))].concat()
            }
            _ => vec![(is_inverse, tree)],
        }
    }
    let signs = match tree {
        Tree::Card(card) => return card.to_string(),
        Tree::Step(_, '+' | '-', _) => ['+', '-'],
        Tree::Step(..) => ['*', '/'],
    };
    let texts =
        members(tree, signs, false).into_iter().map(|(is_inverse, member)| (is_inverse, regrouped(member, choices)));
    let mut groups = texts.collect_vec();
    while groups.len() > 1 {
        let [left, right] = [(); 2].map(|()| groups.swap_remove(choices.next().unwrap() % groups.len()));
        // The last group must not be left inverse.
        let (left, right) = if left.0 && groups.iter().all(|group| group.0) { (right, left) } else { (left, right) };
        groups.push((left.0, format!("({}{}{})", left.1, signs[usize::from(left.0 != right.0)], right.1)));
    }
    groups.remove(0).1
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn the_distinct_solutions_are_those_of_the_definition((cards, target, game) in any_puzzle()) {
        assert_equals_the_definition(&cards, target, game);
    }

    #[test]
    fn reordering_and_regrouping_never_change_the_solution_that_is_named(
        (cards, target, game) in any_puzzle(),
        choices in prop::collection::vec(0..60_usize, 97),
    ) {
        let rules = rules_of(Game { ops: "+-*/", whole_steps: false, ..game }, target).build().unwrap();
        let record = solve(&Hand::new(&cards).unwrap(), &rules, Solutions::All).unwrap();
        let mut choices = choices.into_iter().cycle();
        for solution in record.solutions().iter().step_by(record.solutions().len() / 8 + 1) {
            let answers = [(); 3].map(|()| regrouped(&naive::parse(solution.as_str()), &mut choices));
            // A regrouped product may divide by its own 0.
            for answer in answers.iter().filter(|answer| naive::evaluate(answer).is_some()) {
                let grade = Grader::new(&rules).explain(true).grade(&cards, answer).unwrap();
                prop_assert_eq!(grade.explanation().unwrap().solution.as_ref(), Some(solution), "{}", answer);
            }
        }
    }
}
