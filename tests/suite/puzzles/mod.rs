//! `list` and `deal`.

mod ranking;

use itertools::Itertools;
use make24::{Hand, Record, Technique};

use crate::naive::Game;
use crate::support::*;

fn hands_of(run: Run) -> Vec<Hand> {
    run.exits(0).csv().iter().map(|row| hand(&row["hand"])).collect()
}

#[test]
fn each_filter_keeps_just_its_hands() {
    type Keeps = fn(&Record) -> bool;
    let filters: [(&str, Keeps); 7] = [
        ("", |_| true),
        ("--unsolvable", |record| !record.is_solvable()),
        ("--solvable --no-fractions", |record| record.is_solvable() && record.needs_fractions() == Some(false)),
        ("--level 2..3", |record| matches!(record.level(), Some(2 | 3))),
        ("--technique 8x3", |record| record.techniques().contains(&Technique::Factors(3, 8))),
        ("--with K --level 5", |record| record.hand().cards().contains(&13) && record.level() == Some(5)),
        ("--with a --with 1", |record| record.hand().cards().starts_with(&[1, 1])),
    ];
    for (flags, keeps) in filters {
        let expected = classic().into_iter().filter(keeps).map(|record| *record.hand()).collect_vec();
        assert_eq!(hands_of(run(&format!("list --format csv {flags}"))), expected, "{flags}");
    }
    run("list --level 6").refused(&["1 to 5"]);
    run("list --technique magic").refused(&["shared-factor"]);
    run("list --technique 3x7").refused(&["factor pair"]);
    run("list --with Z").refused(&["not a card"]);
}

#[test]
fn the_hands_that_need_an_operator_are_those_that_the_naive_solver_loses_without_it() {
    for (sign, count) in [("+", 215), ("-", 705), ("×", 623), ("div", 199)] {
        assert_eq!(hands_of(run(&format!("list --needs-op {sign} --format csv"))).len(), count, "{sign}");
    }
    for (ops, flags, cards, target) in [
        ("+-*/", "--whole-steps", 4, 10),
        ("+-*/", "--spare-cards", 3, 4),
        ("+-*", "", 4, 0),
        ("-/", "", 3, 2),
        ("+*^", "", 3, 9),
        ("+", "--spare-cards", 3, 4),
    ] {
        let (whole_steps, spare_cards) = (flags == "--whole-steps", flags == "--spare-cards");
        let makes =
            |ops: &str, cards: &[u16]| Game { ops, whole_steps, spare_cards }.cards_make(cards).contains_key(&target);
        for sign in ops.chars() {
            let needs = |cards: &Vec<u16>| makes(ops, cards) && !makes(&ops.replace(sign, ""), cards);
            let expected = (1..=5).combinations_with_replacement(cards).filter(needs);
            let rules = format!("--deck 1..5 --cards {cards} --target {target} --ops {ops} {flags}");
            let listed = hands_of(run(&format!("list {rules} --needs-op {sign} --format csv")));
            assert_eq!(listed.iter().map(|hand| hand.cards()).collect_vec(), expected.collect_vec(), "{rules} {sign}");
        }
    }
    let dealt = run("deal --deck 1..30 --targets 1..99 --needs-op / --needs-op - --format json").json_lines();
    assert_eq!(dealt.len(), 12);
    for (row, ops) in dealt.iter().cartesian_product(["+-*", "+*/"]) {
        let made =
            Game { ops, whole_steps: false, spare_cards: false }.cards_make(hand(&row["hand"].to_string()).cards());
        assert!(row["solvable"] == true && !made.contains_key(&row["target"].as_i64().unwrap().into()), "{row}");
    }
    run("list --needs-op ^").refused(&["don't allow"]);
    run("list --cards 8 --needs-op + --with 1").refused(&["7 cards"]);
}

#[test]
fn a_list_solves_only_the_hands_whose_cards_match() {
    let listed = hands_of(run("list --deck 1..1000 --with 3 --with 3 --with 8 --format csv"));
    assert_eq!(listed, (1..=1000).map(|card| Hand::new(&[3, 3, 8, card]).unwrap()).collect_vec());
    run("list --deck 1..1000 --with 3").refused(&["1,000,000", "smaller deck"]);

    // With no table, from a table by look-ups, and from the whole of a table.
    let (sandbox, rules) = (Sandbox::new(), "--deck 1..6,25,50 --target 100");
    sandbox.run(&format!("generate {rules}")).ok();
    for flags in
        ["--large 1 --level 2..5 --sort difficulty --reverse", "--with 50 --with 2 --sort solutions", "--large 4"]
    {
        let list = |source: &str| sandbox.run(&format!("list {source} {flags} --format json")).json_lines();
        assert!(list(rules).len() > 3 && list(rules) == list("--db data"), "{flags}");
    }
}

#[test]
fn lists_sort_by_difficulty_or_solutions() {
    for (sort, column) in [("difficulty", "difficulty"), ("solutions", "solutions")] {
        let rows = run(&format!("list --solvable --sort {sort} --format csv")).csv();
        assert!(rows.len() == 1362 && rows.iter().map(|row| row[column].parse::<f64>().unwrap()).is_sorted());
    }
}

#[test]
fn a_seed_always_deals_the_same_puzzles() {
    assert_eq!(run("deal --seed 7 --count 3").ok(), "3 3 5 12\n4 5 11 12\n3 7 10 13\n");
    let unseeded = run("deal");
    assert_eq!(run(&format!("deal --seed {}", unseeded.err.split_whitespace().last().unwrap())).ok(), unseeded.out);
}

#[test]
fn a_deal_never_repeats_or_overlaps_what_is_excluded() {
    let sandbox = Sandbox::new();
    for format in ["text", "csv", "json"] {
        sandbox.write("train", sandbox.run(&format!("deal --count 1000 --seed 1 --format {format}")).ok());
        let train = hands_of(sandbox.run("query --file train --format csv"));
        let test = hands_of(sandbox.run("deal --count 362 --exclude train --format csv"));
        assert_eq!(train.iter().chain(&test).unique().count(), 1362);
    }
    sandbox.run("deal --count 363 --exclude train").refused(&["363", "362"]);
    sandbox.run("deal --unsolvable").refused(&["list them", "--unsolvable-share 1"]);
    sandbox.write("numbered", "1,3,3,8,8\n");
    assert!(sandbox.run("deal --exclude numbered").err.contains("1 row not of 4 cards"));
    sandbox.write("typo", "1 2 3 4\n1 2 3 y\n");
    sandbox.run("deal --exclude typo").refused(&["typo, line 2"]);
}

#[test]
fn a_list_can_fall_and_count_solutions() {
    let rising = hands_of(run("list --solvable --sort difficulty --format csv"));
    let falling = hands_of(run("list --sort difficulty --reverse --format csv"));
    assert!(rising.iter().rev().eq(&falling[..1362]) && falling.len() == 1820);
    assert_eq!(hands_of(run("list --reverse --format csv"))[0], hand("K K K K"));
    for (flags, hands) in [("--solution-count 1", 515), ("--solution-count 9..11", 6), ("--solution-count 0", 458)] {
        assert_eq!(hands_of(run(&format!("list {flags} --format csv"))).len(), hands, "{flags}");
    }
    let needs_a_fraction = |cards: &Vec<u16>| {
        [false, true].map(|whole_steps| crate::naive::reachable(cards, whole_steps, false).contains(&24))
            == [true, false]
    };
    let expected =
        (1..=8).combinations_with_replacement(4).filter(needs_a_fraction).map(|cards| Hand::new(&cards).unwrap());
    assert_eq!(hands_of(run("list --deck 1..8 --needs-fractions --format csv")), expected.collect_vec());
}

#[test]
fn out_writes_what_would_be_printed_and_a_refusal_leaves_the_file_alone() {
    let sandbox = Sandbox::new();
    for command in ["list --lang zh", "deal --seed 1 --format html", "deal --seed 1", "stats", "survey --format json"] {
        assert_eq!(sandbox.run(&format!("{command} --out result")).ok(), "");
        assert_eq!(std::fs::read_to_string(sandbox.path("result")).unwrap(), sandbox.run(command).ok());
    }
    sandbox.write("result", "mine");
    sandbox.run("deal --count 5000 --out result").refused(&["1,362"]);
    assert_eq!(contents(&sandbox.path(""))["result"], b"mine");
    sandbox.run("list --out nowhere/result").refused(&["nowhere/result", "--out"]);
}

#[test]
fn the_extension_of_out_chooses_the_format_unless_one_is_given() {
    let sandbox = Sandbox::new();
    for (command, file, format) in [
        ("deal --seed 1", "ws.HTML", "--format html"),
        ("list", "all.csv", "--format csv"),
        ("stats", "x.jsonl", "--format json"),
        ("survey --targets 1..2", "x.jsonl", "--format json"),
        ("list", "all.txt", ""),
        ("list --format text", "all.csv", ""),
    ] {
        sandbox.run(&format!("{command} --out {file}")).ok();
        let written = std::fs::read_to_string(sandbox.path(file)).unwrap();
        assert!(written == sandbox.run(&format!("{command} {format}")).ok(), "{command} {file}");
    }
}

#[test]
fn out_never_destroys_what_is_read() {
    let sandbox = Sandbox::new();
    sandbox.run("generate --deck 1..6").ok();
    sandbox.write("data/seen.txt", "1 2 3 4\n");
    let before = contents(&sandbox.path("data"));
    for command in ["list", "deal", "stats"] {
        sandbox.run(&format!("{command} --db data --out ./data/hands.csv")).refused(&["destroy", "--out"]);
    }
    for command in ["list", "deal"] {
        sandbox.run(&format!("{command} --exclude data/seen.txt --out data/../data/seen.txt")).refused(&["destroy"]);
    }
    assert!(contents(&sandbox.path("data")) == before);
    sandbox.run("stats --db data --out data/seen.txt").ok();
}
