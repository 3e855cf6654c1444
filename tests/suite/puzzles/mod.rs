//! `list` and `deal`.

mod ranking;

use itertools::Itertools;
use make24::{Hand, Record, Technique};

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
    sandbox.run("deal --unsolvable").refused(&["list --unsolvable"]);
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
        ("stats", "x.json", "--format json"),
        ("survey --targets 1..2", "x.jsonl", "--format json"),
        ("list", "all.html", ""),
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
