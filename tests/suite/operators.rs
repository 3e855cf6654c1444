//! Other sets of operators: exact totals, random sets against the naive solver, and what they can't give.

use itertools::{Itertools, iproduct};
use make24::{Database, Generator, Hand, Lang, Position, Solutions, Survey, check, moves, nearest, solve};
use proptest::prelude::*;
use serde_json::json;

use crate::distinct::{rules_of, with_deck_of};
use crate::naive::{self, Exact, Game};
use crate::support::*;

#[test]
fn each_set_has_its_exact_total_and_its_table_verifies() {
    for (ops, solvable) in [
        ("+", 77),
        ("-", 143),
        ("+-", 220),
        ("+*", 272),
        ("*/", 67),
        ("-*/", 1147),
        ("+*/", 657),
        ("+-/", 739),
        ("+-*", 1163),
        ("+-*/^", 1414),
        ("+-*/!", 1769),
        ("+-*/^!", 1771),
    ] {
        let sandbox = Sandbox::new();
        sandbox.run(&format!("generate --ops {ops}")).ok();
        let database = Database::open(sandbox.path("data")).unwrap();
        assert_eq!(database.totals().solvable(), solvable, "{ops}");
        database.verify(&()).unwrap();

        let game = Game { ops, whole_steps: false, spare_cards: false };
        let records = database.records().map(Result::unwrap).filter(|record| record.is_solvable());
        let has_negative_step = |record: &make24::Record| {
            let worked = game.assert_makes(record.solutions()[0].as_str(), 24, record.hand().cards());
            worked.steps.iter().any(|step| *step < 0.into())
        };
        let negative = records.filter(has_negative_step).count();
        assert!(ops != "-*/" || negative == 203, "{negative}");
    }
}

#[test]
fn powers_and_factorials_rescue_the_known_hands() {
    for (cards, ops, code) in [
        ("1 1 6 13", "+-*/^!", 0),
        ("1 1 8 9", "+-*/^!", 0),
        ("1 1 6 13", "+-*/!", 1),
        ("1 1 8 9", "+-*/!", 1),
        ("1 1 7 7", "+-*/^!", 1),
        ("5 5 7 9", "+-*/^!", 1),
        ("13 13 13 13", "+-*/^!", 1),
        ("8 9 9 10", "+-*/^!", 0),
        ("1 1 1 1 1", "add,fact", 1),
        ("0 0 0 0 0", "+*!", 0),
        ("1 1 1 1 1 1", "+-*/^!", 0),
    ] {
        run(&format!("solve {cards} --ops {ops}")).exits(code);
    }
    let steps = run("solve 1 1 1 1 --ops +! --steps --format json").json();
    assert_eq!(json!([steps["solutions"], steps["level"]]), json!([["(1+1+1+1)!"], null]));
    assert!(steps["steps"][0].as_str().unwrap().ends_with("4! = 24"));
    let first_move = &run("moves 4 --ops ! --format json").json()["moves"][0];
    assert_eq!(*first_move, json!({"left":"4","op":"!","right":null,"value":"24","numbers":["24"],"solvable":true}));
}

#[test]
fn a_factorial_that_changes_nothing_is_not_the_first_move() {
    let moves = run("moves 2 3 --ops !/ --target 3 --format json").json();
    assert_eq!(moves["moves"][0]["value"], "6");
}

#[test]
fn what_a_set_cannot_give_is_refused() {
    for (command, words) in [
        ("generate --ops +%", &["`+%`", "add,sub"][..]),
        ("generate --ops +-**", &["* twice", "^"]),
        ("generate --ops -*/ --solutions all", &["-*/", "--solutions one"]),
        ("generate --ops +^ --cards 7", &["+^", "6 cards"]),
        ("generate --ops +-*/^! --deck 1..99", &["limit"]),
        ("solve 1 2 3 4 5 6 7 8 --ops -*/", &["7 cards"]),
        ("solve 1 2 3 4 --ops +! --hint 1", &["+!", "only one"]),
        ("list --ops +-*/^ --level 1", &["+-*/^", "only one"]),
        ("moves 1000000000000000001 2 3 --ops +^", &["too large"]),
    ] {
        run(command).refused(words);
    }
    let claim = run("check 1 2 3 4 5 6 7 --ops +-*/^! --target 999983 --answer none");
    assert!(claim.out.contains("syntax") && claim.out.contains("limit of 6 numbers"), "{}", claim.out);
}

#[test]
fn a_hint_from_a_table_that_cannot_be_rated_blames_the_operators() {
    let sandbox = Sandbox::new();
    sandbox.run("generate --ops +! --cards 2 --out db").ok();
    sandbox.run("query 3 8 --db db --hint 1").refused(&["+!", "only one"]);
}

#[test]
fn only_other_operators_make_a_table_format_2() {
    for (flags, version) in [("--ops /*-+", 1), ("--ops +-", 2), ("--ops +-*/^", 2)] {
        let sandbox = Sandbox::new();
        sandbox.run(&format!("generate --deck 1..3 {flags}")).ok();
        let manifest = serde_json::from_slice::<serde_json::Value>(&contents(&sandbox.path("data"))["manifest.json"]);
        assert_eq!(manifest.unwrap()["format_version"], version, "{flags}");
        sandbox.run("generate --deck 1..3 --ops +*").refused(&["other rules", "--force"]);
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn any_set_of_operators_agrees_with_the_naive_solver(
        ops in prop::sample::subsequence(Vec::from_iter("+-*/^!".chars()), 1..=6),
        cards in prop::collection::vec(prop_oneof![0..3_u16, 0..14_u16, 0..1000_u16], 1..=4),
        (whole_steps, spare_cards) in (prop::bool::weighted(0.3), prop::bool::weighted(0.3)),
        (any_target, choice, picks_made) in (prop_oneof![0..2_u32, 0..30_u32], any::<prop::sample::Index>(), any::<bool>()),
    ) {
        let ops = String::from_iter(ops);
        let (game, hand) = (Game { ops: &ops, whole_steps, spare_cards }, Hand::new(&cards).unwrap());
        let made = game.cards_make(&cards);
        let targets = made.range(0..=1_000_000).map(|(&value, _)| value as u32).collect_vec();
        let target = if picks_made && !targets.is_empty() { *choice.get(&targets) } else { any_target };
        let (rules, fewest) = (with_deck_of(rules_of(game, target), &cards), made.get(&target.into()).copied());

        let table = Generator::new(&rules).in_memory().unwrap();
        table.verify(&()).unwrap();
        for record in [table.get(&hand).unwrap(), solve(&hand, &rules, Solutions::One).unwrap()] {
            let count = record.solutions().first().map(|solution| solution.as_str().matches(['^', '!']).count());
            prop_assert_eq!(count, fewest, "{:?}", record);
            for solution in record.solutions() {
                game.assert_makes(solution.as_str(), target.into(), &cards);
                for answer in [solution.to_string(), solution.expr().school(), solution.working()] {
                    prop_assert!(check(&hand, &answer, &rules).is_correct(), "{}", answer);
                }
            }
            let hints = record.hints(Lang::En).concat() + &rules.instructions(Lang::Zh).concat();
            let mut banned = "+-*/^!".chars().zip("+−×÷^!".chars()).filter(|&(sign, _)| !ops.contains(sign));
            prop_assert!(banned.all(|(_, shown)| !hints.contains(shown)), "{}", hints);
        }
        prop_assert_eq!(check(&hand, "no solution", &rules).is_correct(), fewest.is_none());

        let best = made.range(0..).map(|(&value, _)| value).min_by_key(|value| value.abs_diff(target.into()));
        let found = nearest(&hand, &rules);
        prop_assert_eq!(found.map(|found| i128::from(found.value)), best);
        if let Some(found) = found {
            game.assert_makes(&found.solution.to_string(), found.value.into(), &cards);
        }
        let survey = Survey::of(&rules, 0..=50, &()).unwrap();
        let surveyed = survey.targets.iter().filter(|row| row.solvable == 1).map(|row| i128::from(row.target));
        prop_assert!(surveyed.eq(made.range(0..=50).map(|(&value, _)| value)));

        let mut position = Position::from(&hand);
        while let Some(step) = position.winning_step(&rules).unwrap() {
            position = position.play(step.left, step.op, step.right, &rules).unwrap().1;
        }
        prop_assert_eq!(position.is_won(&rules), fewest.is_some());
    }

    #[test]
    fn the_moves_of_any_position_agree_with_the_naive_solver(
        ops in prop::sample::subsequence(Vec::from_iter("+-*/^!".chars()), 1..=6),
        numbers in prop::collection::vec((-3..7_i128, prop_oneof![3 => Just(1), 1 => 1..4_i128]), 1..=3),
        (target, whole_steps, spare_cards) in (0..10_u32, prop::bool::weighted(0.3), prop::bool::weighted(0.3)),
    ) {
        let (ops, table) = (String::from_iter(ops), numbers.into_iter().map(Exact::from).sorted().collect_vec());
        let game = Game { ops: &ops, whole_steps, spare_cards };
        let can_win = |table: &[Exact]| game.makes(table).contains_key(&target.into());
        let steps = iproduct!(0..table.len(), ops.chars(), 0..table.len());
        let steps = steps.filter(|&(i, sign, j)| (i == j) == (sign == '!') && (i <= j || !"+*".contains(sign)));
        let legal = steps.filter_map(|(i, sign, j)| {
            let rest = (0..table.len()).filter(|&k| k != i && k != j).map(|k| table[k]);
            let next = rest.chain([game.step(table[i], sign, table[j])?]).sorted().collect_vec();
            Some(((table[i], table[j]), sign, can_win(&next), next))
        });

        let listed = moves(&Position::new(&table).unwrap(), &rules_of(game, target).build().unwrap()).unwrap();
        let found = listed.moves().iter().map(|next| {
            ((next.step.left, next.step.right), next.step().op.symbol(), next.solvable, next.numbers.numbers().to_vec())
        });
        prop_assert_eq!(found.sorted().collect_vec(), legal.sorted().dedup().collect_vec());
        prop_assert_eq!(listed.solvable, can_win(&table));
    }
}

#[test]
fn the_naive_solver_keeps_the_rules_of_powers_and_factorials() {
    let game = Game { ops: "+-*/^!", whole_steps: false, spare_cards: false };
    game.assert_makes("(9!/(10!/8-9!))!", 24, &[8, 9, 9, 10]);
    game.assert_makes("2^3^2", 512, &[2, 2, 3]);
    assert_eq!([naive::apply(0.into(), '^', 0.into()), naive::apply(20.into(), '!', 0.into())], [None; 2]);
}
