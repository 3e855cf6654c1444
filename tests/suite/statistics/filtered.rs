//! The statistics of some hands only, and the hands that need each operator, against the naive solver.

use std::collections::BTreeMap;

use itertools::Itertools;
use make24::{Database, Filter, Source, Stats};
use serde_json::{Value, json};

use super::prose;
use crate::naive::Game;
use crate::support::*;

#[test]
fn the_hands_that_hold_a_seven_are_the_reference_ones() {
    let (stats, all) = (run("stats --with 7 --format json").json(), run("stats --format json").json());
    assert_eq!(json!([stats["hands"], stats["solvable"]]), json!([455, 317]));
    assert!(stats.as_object().unwrap().keys().eq(all.as_object().unwrap().keys()));
    let sevens: Filter = serde_json::from_value(json!({"with_cards": [7]})).unwrap();
    assert_eq!(json!(Stats::among(&Source::from(&Database::classic()), &sevens).unwrap()), stats);

    let text = prose("stats --with 7");
    assert!(
        text.contains("Findings Among the hands that pass the filters (with 7): 455 hands: 317 solvable"),
        "{text}"
    );
    assert!(text.contains("None of them is harder") && !prose("stats").contains("filters"), "{text}");
    for format in ["--format html", "--format svg --chart levels"] {
        assert!(prose(&format!("stats --with 7 {format}")).contains("are counted: with 7."), "{format}");
    }
}

#[test]
fn filtered_counts_and_needed_operators_are_the_naive_solvers() {
    for (ops, flags, cards, target) in [
        ("+-*/", "", 4, 10),
        ("+-*/", "", 3, 0),
        ("+-*/", "--whole-steps --spare-cards", 4, 17),
        ("+-*/", "--whole-steps --solutions one", 4, 9),
        ("+-", "", 5, 3),
        ("-*/", "", 3, 5),
        ("+*^!", "", 3, 8),
        ("+", "--spare-cards", 3, 6),
    ] {
        let rules = format!("--deck 0..6x2 --cards {cards} --target {target} --ops {ops} {flags}");
        let makes = |hand: &[u16], ops: &str| {
            let game = Game { ops, whole_steps: flags.contains("whole"), spare_cards: flags.contains("spare") };
            game.cards_make(hand).contains_key(&target)
        };
        let pack = (0..=6).flat_map(|card| [card, card]);
        let deals = pack.combinations(cards).filter(|deal| deal.contains(&3)).counts();
        let solvable = deals.keys().filter(|hand| makes(hand, ops)).collect_vec();
        let needing = |op: char| solvable.iter().filter(|hand| !makes(hand, &ops.replace(op, ""))).count();
        let needs: BTreeMap<char, usize> = ops.chars().map(|op| (op, needing(op))).collect();

        let stats = run(&format!("stats {rules} --with 3 --format json")).json();
        let solvable_deals: usize = solvable.iter().map(|hand| deals[*hand]).sum();
        let expected = json!({
            "hands": deals.len(), "solvable": solvable.len(), "needs_op": needs,
            "deals": {"total": deals.values().sum::<usize>(), "solvable": solvable_deals},
        });
        expected.as_object().unwrap().iter().for_each(|(key, value)| assert_eq!(&stats[key], value, "{key}: {rules}"));
        let with_five = solvable.iter().filter(|hand| hand.contains(&5)).count();
        assert_eq!(stats["by_card"]["5"]["solvable"], with_five, "{rules}");

        let (op, hands) = needs.first_key_value().unwrap();
        let among = run(&format!("stats {rules} --with 3 --needs-op={op} --format json")).json();
        assert_eq!(json!([among["hands"], among["needs_op"][op.to_string()]]), json!([hands, hands]), "{rules}");
    }
}

#[test]
fn every_part_is_of_the_hands_that_are_listed() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.txt", "3 3 8 8\n1 1 1 1\n6 6 6 6\n");
    for filter in ["--level 2", "--percentile 10..15", "--technique 3x8 --no-fractions", "--only mine.txt"] {
        let stats = sandbox.run(&format!("stats {filter} --format json")).json();
        let listed = sandbox.run(&format!("list {filter} --sort difficulty --reverse --format json")).json_lines();
        let solutions: usize = listed.iter().map(|row| row["solutions"].as_array().unwrap().len()).sum();
        assert_eq!(json!([stats["hands"], stats["solutions"]]), json!([listed.len(), solutions]), "{filter}");
        let hands = |rows: &[Value]| rows.iter().map(|row| row["hand"].clone()).collect_vec();
        let hardest = listed.into_iter().filter(|row| row["solvable"] == true).take(10).collect_vec();
        assert_eq!(hands(stats["hardest"].as_array().unwrap()), hands(&hardest), "{filter}");
    }
    let mine = sandbox.run("stats --only mine.txt --format json").json();
    assert_eq!(mine["last_steps"], json!({"12+12": 1, "6+18": 1, "30-6": 1, "36-12": 1, "8/(1/3)": 1}));
    // A card that none of the hands holds is not lucky.
    assert_eq!(mine["luckiest_cards"]["hands"], json!([3, 6, 8]));
    sandbox.run("stats --only mine.txt --out mine.txt").refused(&["mine.txt"]);
}

#[cfg(unix)]
#[test]
fn a_printed_command_carries_the_filters() {
    let (sandbox, flags) = (Sandbox::new(), "--deck 1..25 --solutions one --with K --unsolvable --target 301");
    let text = sandbox.run(&format!("stats {flags}")).ok();
    let commands = text.lines().map(str::trim).filter(|line| line.starts_with("make24 ")).collect_vec();
    let [all_solutions, unsolvable] = commands[..] else { panic!("{text}") };
    let listed = sandbox.run(&format!("list {flags}")).ok();
    assert_eq!(sandbox.shell(unsolvable).ok(), listed);
    assert_eq!(sandbox.shell(&format!("{all_solutions} --format json")).json()["hands"], listed.lines().count());
}
