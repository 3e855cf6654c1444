//! `survey`, against the naive solver.

use std::cmp::Reverse;

use itertools::Itertools;
use make24::{ErrorKind, Preset, Progress, Rules, Survey, SurveyByHand};
use serde_json::json;

use crate::naive;
use crate::statistics::prose;
use crate::support::*;

#[test]
fn the_first_missed_target_is_the_naive_solvers() {
    for (flags, whole, spare, low, high) in [
        ("--deck 1,2,5,8", false, false, 1, 60),
        ("--deck 0..6 --cards 3 --whole-steps", true, false, 0, 3),
        ("--deck 1..7x2 --cards 3 --spare-cards", false, true, 5, 12),
    ] {
        let survey = run(&format!("survey {flags} --targets {low}..{high} --by hand --format json")).json();
        let rows = survey["by_hand"].as_array().unwrap();
        assert_eq!(survey["hands"], rows.len());
        for row in rows {
            let made =
                naive::reachable(&serde_json::from_value::<Vec<u16>>(row["hand"].clone()).unwrap(), whole, spare);
            assert_eq!(row["first_missed"], json!((low..=high).find(|target| !made.contains(target))), "{row}");
            assert_eq!(row["targets"], made.range(low..=high).count(), "{row}");
        }
        let best = rows.iter().sorted_by_key(|row| Reverse(row["first_missed"].as_u64().unwrap_or(u64::MAX)));
        assert_eq!(survey["furthest"], json!(best.take(10).collect_vec()), "{flags}");
    }
}

#[test]
fn the_pairs_are_the_naive_solvers() {
    for (flags, cards, whole, spare) in
        [("", 4, false, false), ("--whole-steps", 3, true, false), ("--spare-cards", 3, false, true)]
    {
        let mut expected = Vec::new();
        for hand in (0..=5).combinations_with_replacement(cards) {
            let made = naive::reachable(&hand, whole, spare);
            expected.extend(made.range(3..=40).map(|&target| (hand.clone(), target)));
        }
        let survey = |format: &str| {
            run(&format!("survey --deck 0..5 --cards {cards} {flags} --targets 3..40 --by pair --format {format}"))
        };
        // A pair is a puzzle, so it carries any rule that isn't the classic game's.
        let rule = [("whole_steps", whole), ("spare_cards", spare)].into_iter().find(|(_, is_on)| *is_on);
        let lines = expected.iter().map(|(hand, target)| match rule {
            Some((name, _)) => json!({"hand": hand, "target": target, name: true}),
            None => json!({"hand": hand, "target": target}),
        });
        let (column, cell) = rule.map_or((String::new(), ""), |(name, _)| (format!(",{name}"), ",true"));
        assert_eq!(survey("json").json_lines(), lines.collect_vec(), "{flags}");
        let rows = expected.iter().map(|(hand, target)| format!("{},{target}{cell}\n", hand.iter().join(" "))).join("");
        assert_eq!(survey("csv").ok(), format!("hand,target{column}\n{rows}"), "{flags}");
    }
    assert_eq!(run("survey --deck 1 --targets 50..60 --by pair --format csv").ok(), "hand,target\n");
}

#[test]
fn a_survey_follows_the_operators() {
    for (ops, solvable) in [("+-", 220), ("*/", 67), ("-*/", 1147)] {
        let survey = run(&format!("survey --ops {ops} --targets 23..25 --format json")).json();
        assert_eq!(survey["targets"][1]["solvable"], solvable, "{ops}");
    }
    let flags = "--deck 1..5 --cards 3 --ops +^!";
    let pairs = run(&format!("survey {flags} --target 30 --by pair --format json")).json_lines();
    let listed = run(&format!("list {flags} --target 30 --solvable --format json")).json_lines();
    assert!(!pairs.is_empty() && pairs.iter().map(|pair| &pair["hand"]).eq(listed.iter().map(|row| &row["hand"])));

    assert!(
        prose("survey --deck 1..6").contains("products") && !prose("survey --deck 1..6 --ops +-").contains("products")
    );
    run("survey --ops +-*/! --deck 1..25").refused(&["20,475 hands", "+ − × ÷ !", "20,000"]);
    run("survey --ops -*/ --cards 5 --deck 1..2").refused(&["− × ÷", "up to 4 cards"]);
}

#[test]
fn the_text_leads_with_its_findings() {
    for (by, table, rows) in [("target", "Hands that make each target", 100), ("hand", "that each hand makes", 126)] {
        let text = run(&format!("survey --deck 1..6 --by {by}")).ok();
        let (findings, table) = text.split_once(table).unwrap();
        assert!(["In all", "Why 24?", "furthest from 1"].iter().all(|heading| findings.contains(heading)), "{text}");
        assert_eq!(table.lines().filter(|line| line.contains(|c: char| c.is_ascii_digit())).count(), rows, "{text}");
    }
}

#[test]
fn a_ranking_counts_its_ties() {
    let rules = Rules::builder(Preset::Classic).deck("1..9").cards(3).build().unwrap();
    for high in 1..12 {
        let mut scores = Vec::new();
        let job = SurveyByHand::new(&rules, 1..=high, &()).unwrap();
        let survey = job.run(|row| {
            scores.push(row.first_missed.unwrap_or(u32::MAX));
            make24::Result::<()>::Ok(())
        });
        scores.sort_by_key(|&score| Reverse(score));
        let equal = |from: usize, place: usize| scores[from..].iter().filter(|&&score| score == scores[place]).count();
        let furthest = survey.unwrap().furthest;
        assert_eq!((furthest.tied_first(), furthest.more_tied()), (equal(0, 0) as u64, equal(10, 9) as u64), "{high}");
    }
}

#[test]
fn the_text_names_the_hand_that_counts_furthest() {
    let text = run("survey --by hand").ok();
    let best = text.split_once("furthest from 1").unwrap().1.lines().find(|line| line.contains("reaches")).unwrap();
    assert!(best.contains("1 2 5 8") && best.contains("reaches 51, misses 52"), "{best}");
    assert!(prose("survey --deck 1..2 --cards 2 --targets 50..60").contains("No hand makes 50"));
}

#[test]
fn a_target_is_ranked_by_hands_and_by_deals() {
    let text = prose("survey --preset faces-ten");
    assert!(text.contains("J, Q and K count 10"), "{text}");
    assert!(text.contains("79.2% of hands make 24. Ranked by hands, it is beaten by 17 targets, but by none above 24"));
    let by_deals = text.split_once("74.6% of real deals make 24. Ranked by real deals").unwrap().1;
    assert!(by_deals.contains("above 24 by 30, 40 and 60."), "{by_deals}");
}

#[test]
fn the_library_gives_the_tools_json() {
    let rules = Rules::builder(Preset::MakeTen).cards(3).build().unwrap();
    let tool =
        |by: &str| run(&format!("survey --preset make-ten --cards 3 --targets 0..9 --format json --by {by}")).json();
    let mut by_hand = json!(SurveyByHand::new(&rules, 0..=9, &()).unwrap());
    assert_eq!(by_hand, tool("hand"));
    by_hand.as_object_mut().unwrap().remove("by_hand").unwrap();
    assert_eq!(json!(Survey::of(&rules, 0..=9, &()).unwrap()), by_hand);
    assert_eq!(by_hand, tool("target"));
}

#[test]
fn a_survey_can_be_refused_or_stopped() {
    struct Stop;
    impl Progress for Stop {
        fn is_stopped(&self) -> bool {
            true
        }
    }
    let rules = Rules::default();
    for (low, high) in [(9, 1), (0, 10_000), (0, u32::MAX), (1_000_000, 1_000_001)] {
        let error = Survey::of(&rules, low..=high, &()).unwrap_err();
        assert!(error.kind() == ErrorKind::Invalid && !error.to_string().contains("--"), "{error}");
    }
    assert_eq!(Survey::of(&rules, 1..=9, &Stop).unwrap_err().kind(), ErrorKind::Interrupted);
    assert!(serde_json::to_string(&SurveyByHand::new(&rules, 1..=9, &Stop).unwrap()).is_err());
}

#[test]
fn out_gets_what_would_be_printed_and_a_refusal_leaves_it_alone() {
    let sandbox = Sandbox::new();
    let commands = ["survey --by hand", "survey --by pair", "survey", "stats"]
        .into_iter()
        .cartesian_product(["text", "csv", "json"]);
    let read = || std::fs::read_to_string(sandbox.path("result")).unwrap();
    for (command, format) in commands.chain([("stats", "html"), ("survey", "html"), ("survey", "svg")]) {
        let words = format!("{command} --deck 1..6 --format {format}");
        assert_eq!(sandbox.run(&format!("{words} --out result")).ok(), "");
        assert_eq!(read(), sandbox.run(&words).ok(), "{words}");
    }
    let before = read();
    sandbox.run("survey --cards 7 --out result").refused(&["up to 6 cards"]);
    assert_eq!(read(), before);
}
