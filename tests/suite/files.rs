//! Files as people save them.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use itertools::Itertools;
use serde_json::{Value, json};

use crate::support::*;

fn from_file(command: &str, bytes: impl AsRef<[u8]>) -> Run {
    let sandbox = Sandbox::new();
    sandbox.write("input", bytes);
    sandbox.run(&format!("{command} --file input"))
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{FEFF}{text}").encode_utf16().flat_map(bytes).collect()
}

/// A result as `files.tsv` writes it.
fn summary(row: &Value) -> String {
    let Some(hand) = row["hand"].as_array() else { return row["error"].as_str().map(|_| "error").unwrap().into() };
    let target = if row["target"] == 24 { String::new() } else { format!(" for {}", row["target"]) };
    hand.iter().join(" ") + &target
}

#[test]
fn every_case_gives_its_rows() {
    for case in cases("files.tsv") {
        let (bytes, rows) = (std::fs::read(project("tests/cases/files").join(&case[0])).unwrap(), &case[2]);
        let command = format!("{} --format json", case[1]);
        for outcome in [from_file(&command, &bytes), piped(&format!("{command} --file -"), bytes)] {
            assert_eq!(&outcome.json_lines().iter().map(summary).join("; "), rows, "{}: {outcome:?}", case[0]);
            outcome.exits(if rows.contains("error") { 2 } else { 0 });
        }
    }
}

/// The same table, as other programs and people would save it.
fn resaved(clean: &str) -> Vec<Vec<u8>> {
    let quoted = clean.lines().map(|line| format!("\"{}\"\n", line.replace(',', "\",\""))).collect();
    let texts = [
        format!("\u{FEFF}{clean}"),
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.replace(',', ";"),
        clean.replace(',', "\t"),
        clean.replace(',', " , "),
        clean.replacen("hand,answer", "HAND,Answer", 1),
        clean.replace('\n', "\n\n,\n \n"),
        clean.trim_end().to_owned(),
        format!("Homework for class 3, week 12\n\n{clean}"),
        quoted,
    ];
    texts
        .map(String::into_bytes)
        .into_iter()
        .chain([utf16(clean, u16::to_le_bytes), utf16(clean, u16::to_be_bytes)])
        .collect()
}

#[test]
fn a_table_gives_the_same_result_however_it_was_saved() {
    let clean = "hand,answer\n3 3 8 8,8/(3-8/3)\nA 2 3 4,1+2+3+4\n1 1 1 1,none\n";
    for command in ["query --format json", "solve --format csv", "check --format json"] {
        let expected = from_file(command, clean).exits(0);
        for bytes in resaved(clean) {
            assert_eq!(from_file(command, &bytes), expected, "{}", String::from_utf8_lossy(&bytes));
        }
    }
}

#[test]
fn every_shape_of_file_gives_the_same_hands() {
    let expected = from_file("query", "3 3 8 8\n1 1 4 6\n").ok();
    for text in [
        "3,3,8,8\n1,1,4,6\n",
        "Card 1,Card 2,Card 3,Card 4,Note\n3,3,8,8,hard\n1,1,4,6,\n",
        "Rank,Puzzles,AMT (s),Solved rate\n1,3 3 8 8,40.1,50%\n2,1 1 4 6,4.4,99%\n",
        "Cards,,,,Note\n3,3,8,8,hard\n1,1,4,6,\n",
        "序号,牌1,牌2,牌3,牌4\n1,3,3,8,8\n2,1,1,4,6\n",
        "Cards\n3,3,8,8\n1146\n",
        "id,numbers\n1,\"[3, 3, 8, 8]\"\n2,\"[1, 1, 4, 6]\"\n",
        "{\"nums\":[3,3,8,8],\"target\":24}\n{\"NUMS\":\"A A 4 6\"}\n",
    ] {
        assert_eq!(from_file("query", text).ok(), expected, "{text}");
        assert_eq!(piped("query --file -", text).ok(), expected, "{text}");
    }
    assert_eq!(from_file("query --column deal", "n,Deal\n1,3 3 8 8\n2,1 1 4 6\n").ok(), expected);
    from_file("query", "n,deal\n1,3 3 8 8\n").refused(&["--column"]);
    from_file("check", "hand,reply\n3 3 8 8,none\n").refused(&["--answer-column"]);
    run("query --file missing.csv").refused(&["missing.csv"]);
}

#[test]
fn gbk_is_read_when_named_and_else_names_the_flag() {
    let (bytes, ..) = encoding_rs::GBK.encode("题目,答案\n红桃A 1 1 1,无解\n");
    let graded = from_file("check --column 题目 --answer-column 答案 --encoding gbk --format json", &bytes);
    assert_eq!(graded.exits(0).json()["verdict"], "correct");
    from_file("query", &bytes).refused(&["--encoding gbk"]);
    let marked = from_file("check --encoding gbk --format json", "\u{FEFF}hand,answer\n1 2 3 4,1×2×3×4\n");
    assert_eq!(marked.json()["verdict"], "correct");
}

#[test]
fn a_bad_row_is_reported_in_place_and_the_rest_go_on() {
    let text = "hand,target\n3 3 8 8,24\n\n3 3 8 x,24\n1 2 3 4,10\n1 1 1 1,\n";
    let rows = from_file("query --format json", text).exits(2).json_lines();
    assert_eq!(
        json!([rows[0]["solvable"], rows[1]["line"], rows[2]["line"], rows[3]["solvable"]]),
        json!([true, 4, 5, false])
    );
    assert!(rows[2]["error"].as_str().unwrap().contains("make24 solve 1 2 3 4 --target 10"));
    let errors = from_file("query --format csv", text).exits(2).csv().into_iter().map(|row| !row["error"].is_empty());
    assert!(errors.eq([false, true, true, false]));
}

#[test]
fn a_stray_quote_spoils_only_its_own_row() {
    let text =
        "hand,answer\n1 2 3 4,\"1*2*3*4\n3 3 8 8,8/(3-8/3)\n1 1 1 1,\"none\"\n1 2 3 4,\"Say\n\"\"go\"\":\n1*2*3*4\"\n";
    let rows = from_file("check --format json", text).exits(2).json_lines();
    assert_eq!(
        json!([rows[0]["line"], rows[1]["correct"], rows[2]["correct"], rows[3]["correct"]]),
        json!([2, true, true, true])
    );
}

#[test]
fn a_dataset_of_replies_is_graded_with_a_target_for_each_row() {
    let rows = [
        json!({"nums": [44, 19, 35], "target": 98, "reply": "Try 44+19.\nThen add 35.\n<answer>(44+19)+35</answer>"}),
        json!({"nums": [63, 95, 96, 2], "target": 64, "reply": "63+96-95"}),
        json!({"nums": [1, 1, 1], "target": 50, "reply": "I give up.\nno solution"}),
    ];
    let graded = from_file("check --answer-column reply --format json", itertools::join(rows, "\n")).exits(0);
    assert!(graded.json_lines().iter().map(|row| &row["verdict"]).eq(&["correct", "wrong_cards", "correct"]));
    assert_eq!(graded.err, "Graded 3 answers: 2 correct, 1 wrong_cards\n");
    assert_eq!(
        from_file("check --format json", "hand,answer\n1 2 3 4,\"Hm, so:\n\n1*2*3*4\"\n").json()["correct"],
        true
    );
}

#[test]
fn echoed_text_is_no_formula_and_carries_no_control_code() {
    let answers = ["=1*2*3*4", "@SUM(A1)", "+1", "-1", " =1", "\t1", "＝1", "1\u{1b}[2J\u{9b}"];
    let rows = itertools::join(answers.map(|answer| json!({"hand": [1, 2, 3, 4], "answer": answer})), "\n")
        + "\n{\"hand\":\"\\u001b[2J\",\"answer\":1}";
    for format in ["text", "csv", "json"] {
        let graded = from_file(&format!("check --format {format}"), &rows);
        assert!(!graded.out.contains(['\u{1b}', '\u{9b}']), "{graded:?}");
    }
    assert!(from_file("check --format csv", &rows).csv()[..7].iter().all(|row| row["answer"].starts_with('\'')));
}

#[test]
fn a_pipe_is_answered_line_by_line() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("check --file - --format json");
    let mut grader = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let (mut input, mut output) = (grader.stdin.take().unwrap(), BufReader::new(grader.stdout.take().unwrap()).lines());
    for (line, verdict) in [
        ("{\"hand\":[1,2,3,4],\"answer\":\"1*2*3*4\"}\n", "correct"),
        ("{\"hand\":[1,2,3,4],\"answer\":\"24\"}\r\n", "wrong_cards"),
    ] {
        input.write_all(line.as_bytes()).unwrap();
        assert!(output.next().unwrap().unwrap().contains(&format!("\"verdict\":\"{verdict}\"")));
    }
    drop(input);
    assert!(grader.wait().unwrap().success());
}
