//! What scripts rely on: columns, keys, exit codes and quiet streams.

use std::process::Stdio;

use serde_json::json;

use crate::support::*;

const COMMANDS: [&str; 12] = [
    "generate",
    "verify",
    "query",
    "solve",
    "check",
    "moves",
    "list",
    "deal",
    "play",
    "stats",
    "survey",
    "completions",
];

#[test]
fn csv_has_its_columns() {
    let hands = "hand,solvable,solution,solutions,deals,needs_fractions,difficulty,level,techniques,target,error";
    for command in ["query 3 3 8 8", "solve 3 3 8 8", "list --with 99", "deal"] {
        assert_eq!(run(&format!("{command} --format csv")).ok().lines().next(), Some(hands));
    }
    assert_eq!(run("query 1 1 1 1 --format csv").exits(1).out, format!("{hands}\n1 1 1 1,false,,0,1,false,,,,24,\n"));
    assert_eq!(run("solve 3 8 --solutions one --format csv").ok(), format!("{hands}\n3 8,true,3*8,,16,,,,,24,\n"));
    let graded = run("check 3 8 --answer 3+8 --format csv").exits(1).out;
    assert!(
        graded.starts_with("hand,target,answer,correct,verdict,value,message,error\n3 8,24,3+8,false,wrong_value,11,")
    );
}

#[test]
fn json_has_its_keys() {
    let mut found = run("query 8 3 8 3 --format json").exits(0).json();
    assert!(found["difficulty"].take().is_f64());
    let expected = json!({
        "hand": [3, 3, 8, 8], "target": 24, "solvable": true, "solutions": ["8/(3-8/3)"], "complete": true,
        "needs_fractions": true, "difficulty": null, "level": 5, "techniques": ["fraction"],
    });
    assert_eq!(found, expected);
    assert_eq!(run("solve 1 1 1 5 --format json").exits(1).json()["nearest"]["value"], 15);
}

#[test]
fn solve_prints_what_query_prints() {
    for flags in ["", "--steps", "--hint 2 --lang zh", "--format csv", "--format json --steps"] {
        assert_eq!(run(&format!("solve 2 4 8 10 {flags}")), run(&format!("query 2 4 8 10 {flags}")));
    }
}

#[test]
fn generate_ends_with_a_query_that_works() {
    let sandbox = Sandbox::new();
    let advice = sandbox.run("generate --preset make-ten --out tens").exits(0).err;
    assert_eq!(advice.lines().count(), 1, "no progress bar without a terminal");
    assert!(sandbox.run(advice.split_once("make24 ").unwrap().1).out.contains(" 10"));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    for command in [
        "list --format json",
        "list --format csv",
        "list",
        "stats",
        "stats --format html",
        "survey --by hand",
        "completions bash",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = Sandbox::new().command(command).stdout(writer).stderr(Stdio::piped()).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{command}: {output:?}");
    }
}

#[test]
fn a_closed_pipe_changes_no_answer() {
    let sandbox = Sandbox::new();
    sandbox.write("bad.txt", "3 8\n3 z\n");
    for (command, code) in [
        ("check 3 8 --answer 3+8", 1),
        ("check 3 8 --answer 3*8", 0),
        ("solve 1 1 1 1 --format csv", 1),
        ("solve 1 1 --targets 3..200", 1),
        ("solve 10 10 --targets 21..200 --threads 1", 0),
        ("query 1 1 1 1 --format json", 1),
        ("moves 1 1", 1),
        ("solve --file bad.txt", 2),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = sandbox.command(command).stdout(writer).stderr(Stdio::piped()).output().unwrap();
        assert!(output.status.code() == Some(code) && output.stderr.is_empty(), "{command}: {output:?}");
    }
}

#[test]
fn solve_sends_negative_numbers_and_fractions_to_moves() {
    run("solve -3 4 5").refused(&["`-3`", "make24 moves -3 4 5"]);
    run("solve 3 -8/3 --target 8 --lang zh").refused(&["不是一张牌", "make24 moves -8/3 3 --target 8"]);
    run("solve 0.5 12 --targets 1..9").refused(&["make24 moves 1/2 12"]);
    run("solve -3 4 --preset countdown").refused(&["make24 moves -3 4 --preset countdown\n"]);
    run("solve 3.0 8").ok();
}

#[test]
fn a_hint_needs_no_other_flag() {
    assert!(run("solve 1 1 1 1 2 3 --hint 1 --format json").exits(0).json()["hint"].is_string());
}

#[test]
fn the_nearest_is_called_a_whole_number() {
    // 1 1 7 7 comes nearer than any whole number, with 7 × 7 ÷ (1 + 1).
    assert!(run("solve 1 1 7 7").exits(1).out.contains("the nearest whole number"));
    assert!(run("solve 1 1 7 7 --lang zh").exits(1).out.contains("最接近的整数"));
}

#[test]
fn moves_prints_a_factorial() {
    assert!(run("moves 4 --ops +!").ok().contains("✓ 4! = 24"));
    let first = run("moves 4 --ops +! --format json").exits(0).json()["moves"][0].take();
    assert_eq!(json!([first["left"], first["op"], first["right"]]), json!(["4", "!", null]));
}

#[test]
fn every_command_has_help_with_examples_and_completes() {
    let completions = run("completions fish").ok();
    for command in COMMANDS {
        let help = run(&format!("{command} --help")).ok();
        assert!(help.split_once("Examples:").unwrap().1.contains(&format!("make24 {command}")));
        let summary = help.lines().next().unwrap();
        assert!(run("--help").ok().lines().any(|line| line.contains(command) && line.ends_with(summary)), "{summary}");
        assert!(completions.contains(command));
    }
}

#[test]
fn a_message_is_about_what_was_typed() {
    run("deal --unsolvable --unsolvable-share 0.5").refused(&["share of 1", "leave the filter out"]);
    run("deal --count 4000 --unsolvable-share 0.5").refused(&["2,000 solvable puzzles"]);
    run("query 3 3 8 14 --lang zh").refused(&["make24 solve 3 3 8 14 --lang zh"]);
    run("moves 3 8 --target -3").refused(&["'-3'"]);
    assert!(run("list --with 14").exits(0).err.contains("14 is not in the deck"));
    let sandbox = Sandbox::new();
    sandbox.write("-1.txt", "3 8\n");
    sandbox.run("moves --file -1.txt").ok();
    sandbox.run("moves --spare-cards -8/3 -9").ok();
}

#[test]
fn a_first_guess_works_where_it_has_one_meaning() {
    for (guess, meant) in [
        ("3 3 8 8", "solve 3 3 8 8"),
        ("A555 --format json", "solve A555 --format json"),
        ("k q j 1 --target 36", "solve k q j 1 --target 36"),
        ("1155", "solve 1155"),
        ("check 3 3 8 8 8/(3-8/3)", "check 3 3 8 8 --answer 8/(3-8/3)"),
        ("check 3 8 3*8 --ops +-", "check 3 8 --answer 3*8 --ops +-"),
        ("check --lang zh 1 1 1 1 无解", "check 1 1 1 1 --answer 无解 --lang zh"),
        ("deal 5 --seed 7", "deal --count 5 --seed 7"),
        ("deal --seed 7 5", "deal --count 5 --seed 7"),
    ] {
        assert_eq!(run(guess), run(meant), "{guess}");
    }
    run("check 3 3 8 8").refused(&["--answer"]);
    run("deal 3 3 8 8").refused(&["unexpected argument"]);
    run("quary 3 3 8 8").refused(&["query"]);
}
