//! A puzzle keeps its target and its rules.

use proptest::prelude::*;
use proptest::sample::select;

use super::*;

#[test]
fn a_heading_that_means_the_target_is_the_target() {
    for name in
        ["targets", "Goal", "Target number", "Target:", "target_value", "targetNumber", "Target (whole)", "目标值"]
    {
        assert_eq!(read("solve", format!("hand,{name}\n1 2 3 4,10\n")), "1 2 3 4 for 10", "{name}");
        assert_eq!(read("solve", json!({"hand": "1 2 3 4", name: 10}).to_string()), "1 2 3 4 for 10", "{name}");
    }
    assert_eq!(read("solve", "hand,target_text,Target time\n1 2 3 4,10,10\n"), "1 2 3 4");
    for text in ["hand,target,goal\n3 8,11,5\n", r#"{"hand":[3,8],"target":11,"goal":5}"#] {
        from_file("solve", text).refused(&["`target` and `goal`", "--target-column"]);
        assert_eq!(read("solve --target-column target", text), "3 8 for 11");
        assert_eq!(read("solve --ignore target", text), "3 8 for 5");
    }
}

#[test]
fn the_target_nearest_to_the_hand_counts() {
    for (flags, text, rows) in [
        ("--column a.b.nums", r#"{"target":"3+8","a":{"target":5,"b":{"nums":[3,8],"target":11}}}"#, "3 8 for 11"),
        ("--column a.nums", r#"{"target":5,"a":{"nums":[3,8],"target":null},"b":{"target":7}}"#, "3 8 for 5"),
        ("--column a.nums", "a.nums,a.target\n3 8,11\n", "3 8 for 11"),
        ("--column a.nums --ignore a.target", r#"{"a":{"nums":[3,8],"target":11}}"#, "3 8"),
        (
            "--rows a.rows",
            r#"{"a":{"rows":[[3,8],"3 8=5",{"nums":[3,8],"target":7}]},"target":11}"#,
            "3 8 for 11; 3 8 for 5; 3 8 for 7",
        ),
        ("--rows rows --ignore target", r#"{"rows":[[3,8]],"target":11}"#, "3 8"),
        ("", "hand,target\n3 8 = 11,\n3 8 = 11,11\n3 8 = 11,5\n", "3 8 for 11; 3 8 for 11; error"),
        ("--target-last", "{\"nums\":[3,8,11]}\n{\"nums\":\"3 8 1,000\"}", "3 8 for 11; error"),
    ] {
        assert_eq!(read(&format!("solve {flags}"), text), rows, "{text}");
    }
}

#[test]
fn every_command_obeys_the_rules_of_a_row() {
    let text = "hand,answer,target,preset,ops,Whole steps,spare_cards\n3 8,3*8,,,,,\n3 8,3*8,,,add sub,,\n\
        3 3 8 8,8/(3-8/3),,,,TRUE,\n3 8 7,3*8,,,,,true\n3 8 7,3*8,24,countdown,,,\n3 8 7,3*8,24,countdown,,,false\n\
        K 3 8,1*3*8,,faces-one,,,\n";
    for (command, key) in [("check", "correct"), ("solve", "solvable"), ("moves", "solvable")] {
        let rows = from_file(&format!("{command} --format json"), text).rows();
        assert!(rows.iter().map(|row| &row[key]).eq(&[true, false, false, true, true, false, true]), "{rows:?}");
        let rows = from_file(&format!("{command} --format csv"), text).csv();
        assert_eq!([&rows[1]["ops"], &rows[2]["whole_steps"], &rows[4]["spare_cards"]], ["add sub", "true", "true"]);
    }
    assert!(from_file("check", text).err.contains("operators +-; or "));

    let rows = from_file("query --format json", "hand,ops\n1 2 3 4,+-*/\n1 2 3 4,+-\n").rows();
    let advice = rows[1]["error"].as_str().unwrap().split_once("make24 ").unwrap().1;
    assert_eq!((summary(&rows[0]), advice), ("1 2 3 4".into(), "solve 1 2 3 4 --ops '+-'"));
}

#[test]
fn a_rule_that_is_wrong_or_differs_from_a_flag_names_the_way_out() {
    for (flags, name, value) in [
        ("--target 36", "goal", "10"),
        ("--ops +-", "ops", "+*"),
        ("--whole-steps", "whole_steps", "false"),
        ("", "target", "ten"),
        ("", "preset", "hard"),
        ("", "ops", "3"),
        ("", "spare_cards", "maybe"),
    ] {
        let text = format!("hand,{name}\n3 8,{value}\n");
        let error = from_file(&format!("solve {flags}"), &text).exits(2).out;
        assert!(error.contains(value) && error.contains(&format!("--ignore {name}")), "{error}");
        from_file(&format!("solve {flags} --ignore {name}"), &text).ok();
    }
    assert_eq!(read("solve --preset make-ten", "3 8 = 11\n3 8\n"), "3 8 for 11; 3 8 for 10");
    run("solve 3 8 = 11 --target 36").refused(&["11", "36"]);
}

#[test]
fn a_late_row_never_loses_its_rules_in_csv() {
    let rows = from_file("solve --format csv", format!("hand,ops\n{}3 8,+\n", "3 8,\n".repeat(3000))).csv();
    assert_eq!(rows[3000]["ops"], "add");
    assert!(!from_file("solve --format csv", "hand,ops\n3 8,\n").csv()[0].contains_key("ops"));
    let lines = "{\"hand\":[3,8]}\n".repeat(3000) + r#"{"hand":[3,8],"ops":"+"}"#;
    assert!(from_file("solve --format csv", lines).exits(2).csv()[3000]["error"].contains("--format json"));
}

#[test]
fn check_takes_the_rules_of_a_database() {
    let sandbox = Sandbox::new();
    sandbox.run("generate --cards 2 --target 11 --ops +- --out sums").ok();
    sandbox.write("run.csv", "hand,answer\n3 8,3+8\n1 11,1*11\n");
    let graded = sandbox.run("check --file run.csv --db sums --format json");
    assert!(graded.rows().iter().map(|row| &row["verdict"]).eq(&["correct", "illegal_operator"]));
    assert!(graded.err.contains("target 11, with operators +-"), "{graded:?}");
    sandbox.run("check --file run.csv --db sums --target 5").refused(&["--db"]);
}

#[test]
fn the_counts_of_a_survey_are_no_targets() {
    let rows = run("survey --by hand --cards 2 --format csv").ok();
    from_file("solve", &rows).refused(&["`targets`", "--ignore"]);
    assert!(from_file("solve --ignore targets --format json", &rows).rows().iter().all(|row| row["target"] == 24));
}

#[test]
fn bad_rows_that_went_to_a_file_are_announced() {
    let sandbox = Sandbox::new();
    sandbox.write("hands.txt", "3 8\n3 z\n");
    let solved = sandbox.run("solve --file hands.txt --out solved.csv").exits(2);
    assert!(solved.err.contains("solved.csv has an error"), "{solved:?}");
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn a_deal_is_read_back_with_no_flag(
        game in select(&["--cards 3", "", "--preset make-ten", "--preset faces-one", "--preset krypto --cards 4", "--preset countdown --cards 5"][..]),
        target in select(&["", "--target 36", "--target 0", "--targets 1..40"][..]),
        ops in select(&["", "", "--ops +-", "--ops +-*", "--ops +-*/^"][..]),
        steps in select(&["", "--whole-steps", "--spare-cards", "--whole-steps --spare-cards"][..]),
        seed in 0..1000,
    ) {
        // Sums reach few of Countdown's own targets.
        let target = if game.contains("countdown") && target.is_empty() { "--targets 100..150" } else { target };
        let (sandbox, deal) = (Sandbox::new(), format!("deal {game} {target} {ops} {steps} --count 4 --seed {seed}"));
        let puzzle = |row: &Value| json!(["hand", "target", "ops", "whole_steps", "spare_cards", "solvable"].map(|key| &row[key]));
        let dealt = sandbox.run(&format!("{deal} --format json")).rows();
        prop_assert_eq!(dealt.len(), 4);
        for (name, answers) in [("d.txt", ""), ("d.csv", "solution"), ("d.json", "solutions"), ("d.jsonl", "solutions")] {
            sandbox.run(&format!("{deal} --out {name}")).ok();
            let solved = sandbox.run(&format!("solve --file {name} --format json")).rows();
            prop_assert_eq!(solved.iter().map(puzzle).collect_vec(), dealt.iter().map(puzzle).collect_vec(), "{}", name);

            // Text has no solutions, so it goes through `solve` first.
            sandbox.run(&format!("solve --file {name} --out solved.csv")).ok();
            let (name, answers) = if answers.is_empty() { ("solved.csv", "solution") } else { (name, answers) };
            let grades = sandbox.run(&format!("check --file {name} --answer-column {answers} --format json")).rows();
            prop_assert!(grades.len() >= 4 && grades.iter().all(|grade| grade["correct"] == true), "{:?}", grades);
        }
    }
}
