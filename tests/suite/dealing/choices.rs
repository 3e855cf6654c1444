//! Large cards, listed hands, repeats, shuffled cards, and the targets that puzzles get.

use std::collections::BTreeSet;

use itertools::Itertools;
use make24::{Dealer, Filter, Hand, Preset, Rules};

use super::puzzle;
use crate::naive;
use crate::support::*;

#[test]
fn countdown_has_its_own_targets_and_so_many_large_tiles() {
    assert_eq!(
        run("deal --preset countdown --seed 1").ok(),
        run("deal --preset countdown --seed 1 --targets 100..999").ok()
    );
    for large in 0..=4 {
        let rows = run(&format!("deal --preset countdown --large {large} --seed 1 --format json")).json_lines();
        assert_eq!(rows.len(), 12);
        for (hand, target) in rows.iter().map(puzzle) {
            assert!(hand.cards().iter().filter(|&&card| card >= 25).count() == large && (100..=999).contains(&target));
        }
    }
    // The two small tiles are a pair, in 10 ways, or two different ones, in 45.
    assert_eq!(run("list --preset countdown --target 100 --large 4").ok().lines().count(), 55);
    run("deal --preset countdown --large 5").refused(&["0 solvable puzzles"]);
    run("deal --preset countdown --large 7").refused(&["0 to 6"]);
}

#[test]
fn only_the_listed_hands_are_listed_dealt_or_played_however_large_the_deck() {
    let sandbox = Sandbox::new();
    sandbox.write("mine", "8 3 8 3\n1 1 1 1\n1 2 3 4\n3 3 8 8\n4 4 10 10\n");
    sandbox.write("seen", "4 4 10 10\n");
    let listed = sandbox.run("list --only mine --exclude seen --format csv").csv();
    assert_eq!(listed.iter().map(|row| &row["hand"]).collect_vec(), ["1 1 1 1", "1 2 3 4", "3 3 8 8"]);
    for deck in ["1..13", "1..1000"] {
        let dealt = sandbox.run(&format!("deal --deck {deck} --only mine --exclude seen --sort hand --format csv"));
        assert_eq!(dealt.csv().iter().map(|row| &row["hand"]).collect_vec(), ["1 2 3 4", "3 3 8 8"]);
    }
    sandbox.run("deal --only mine --out mine").refused(&["destroy"]);

    let (rules, mine) = (Rules::builder(Preset::Classic).deck("1..1000").build().unwrap(), hand("2 3 500 999"));
    let dealer = Dealer::new(&rules)
        .filter(Filter { only: Some(vec![mine]), solvable: Some(true), ..Filter::new() })
        .targets(0..=2000)
        .seed(1);
    let reachable = naive::reachable(mine.cards(), false, false);
    let targets = BTreeSet::from_iter((0..=2000).filter(|&target: &u32| reachable.contains(&target.into())));
    let deal = dealer.clone().count(targets.len()).deal().unwrap();
    assert_eq!(BTreeSet::from_iter(deal.puzzles().map(|(_, target)| target)), targets);
    let (drawn, _) = dealer.shoe().unwrap().draw().unwrap();
    assert!(*drawn.hand() == mine && targets.contains(&drawn.target()));
}

#[test]
fn no_puzzle_comes_again_until_all_have_come() {
    for (flags, matching) in [("--needs-fractions", 16), ("--cards 2 --deck 1..2 --targets 1..4", 7)] {
        let rows = run(&format!("deal {flags} --repeat --count 100 --seed 1 --format json")).json_lines();
        let puzzles = rows.iter().map(puzzle).collect_vec();
        assert_eq!((puzzles.len(), puzzles.iter().unique().count()), (100, matching), "{flags}");
        assert!(puzzles.chunks(matching).all(|round| round.iter().all_unique()), "{flags}");
        assert_ne!(puzzles[..matching], puzzles[matching..2 * matching]);
    }
    assert_eq!(run("deal --seed 1 --repeat").ok(), run("deal --seed 1").ok());
    run("deal --repeat --count 30000000").refused(&["limit of 20,000,000"]);
    run("deal --repeat --with 99").refused(&["0 solvable hands"]);
}

#[test]
fn shuffled_cards_are_the_same_puzzles_in_one_order_for_every_format() {
    let deal = |flags: &str| run(&format!("deal --deck 1..99 --targets 1..100 --count 1200 --seed 1 {flags}"));
    let (plain, mut shuffled) = (deal("--format json").json_lines(), deal("--format json --shuffle").json_lines());
    let cards: Vec<Vec<u16>> =
        shuffled.iter().map(|row| serde_json::from_value(row["hand"].clone()).unwrap()).collect();
    let written = cards.iter().map(|cards| cards.iter().join(" ")).collect_vec();
    assert!(deal("--format csv --shuffle --threads 1").csv().iter().map(|row| &row["hand"]).eq(&written));
    assert!(deal("--shuffle").ok().lines().skip(1).map(|line| line.split('\t').next().unwrap()).eq(&written));

    // Each of the 24 orders of four different cards is as likely as another.
    let different = cards.iter().filter(|cards| cards.iter().all_unique());
    let orders = different.map(|cards| (0..4).sorted_by_key(|&place| cards[place]).collect_vec()).counts();
    assert!(orders.len() == 24 && orders.values().all(|count| (20..80).contains(count)), "{orders:?}");

    for (row, cards) in shuffled.iter_mut().zip(&cards) {
        row["hand"] = serde_json::json!(Hand::new(cards).unwrap());
    }
    assert_eq!(shuffled, plain);
}

#[test]
fn a_factor_pair_fixes_the_target_of_the_solvable_puzzles_alone() {
    let deal = "deal --targets 1..100 --technique 3x8 --unsolvable-share 0.5 --count 100 --seed 1 --format json";
    let (solvable, unsolvable): (Vec<_>, Vec<_>) =
        run(deal).json_lines().into_iter().partition(|row| row["solvable"] == true);
    assert!(solvable.len() == 50 && solvable.iter().all(|row| row["target"] == 24));
    assert!(unsolvable.iter().map(|row| puzzle(row).1).unique().count() > 25);
}

#[test]
fn large_hands_are_dealt_without_solving_them_all() {
    let deal = |target: &str| run(&format!("deal --cards 8 {target} --count 3 --seed 1 --format json")).json_lines();
    let rows = deal("--target 9973");
    assert!(rows.len() == 3 && rows.iter().all(|row| row["solvable"] == true && row["target"] == 9973));
    assert_eq!(rows, deal("--targets 9973..9973"));
}

#[test]
fn a_shoe_finds_the_cards_that_it_must_hold_however_large_the_deck() {
    for flags in ["", "--targets 1..100", "--cards 6 --large 0"] {
        let transcript = piped(&format!("play --deck 1..1000 --with 3 --with 3 --with 8 {flags}"), "\n\n").ok();
        let hands = transcript.lines().filter_map(|line| Some(hand(line.strip_prefix("Hand ")?.split_once(':')?.1)));
        let copies = hands.map(|hand| hand.cards().iter().copied().counts());
        assert_eq!(copies.filter(|copies| copies[&3] >= 2 && copies[&8] >= 1).count(), 3, "{transcript}");
    }
}

#[test]
fn a_shoe_gives_each_target_as_often_as_another() {
    let mut shoe = Dealer::new(&Rules::default()).targets(10..=13).seed(1).shoe().unwrap();
    let records = (0..1000).map(|_| shoe.draw().unwrap().0).collect_vec();
    let counts = records.iter().map(|record| record.target()).counts();
    assert!((10..=13).all(|target| (200..300).contains(&counts[&target])) && counts.len() == 4, "{counts:?}");
    for record in &records[..50] {
        let reachable = naive::reachable(record.hand().cards(), false, false);
        assert_eq!(record.is_solvable(), reachable.contains(&record.target().into()));
    }
}

#[test]
fn operators_with_no_ratings_are_dealt_but_not_chosen_by_them() {
    for rules in ["--ops -*/ --deck 1..99", "--ops +-*/^! --targets 1..100", "--ops +-*/^ --cards 5"] {
        let rows = run(&format!("deal {rules} --count 3 --seed 1 --format json")).json_lines();
        assert!(rows.len() == 3 && rows.iter().all(|row| row["solvable"] == true && row["level"].is_null()), "{rules}");
        for flags in ["--level 1", "--percentile 0..20", "--technique sum", "--sort difficulty"] {
            run(&format!("deal {rules} {flags}")).refused(&["operators"]);
        }
    }
    run("deal --ops +-*/^! --cards 7").refused(&["up to 6 cards"]);
    run("deal --ops +-*/^! --unsolvable-share 1 --count 50").refused(&["49 unsolvable"]);
}
