//! Files as people save them.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use itertools::Itertools;
use proptest::prelude::*;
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

/// Python's tests read the same cases. A null `reply` is a refusal.
#[test]
fn a_chat_gives_its_reply_and_never_its_prompt() {
    let cases = std::fs::read_to_string(project("tests/cases/chats.jsonl")).unwrap();
    for (case, row) in cases.lines().zip_eq(from_file("check --format csv", &cases).csv()) {
        let reply = serde_json::from_str::<Value>(case).unwrap()["reply"].take();
        assert_eq!(row["error"].is_empty().then_some(row["answer"].as_str()), reply.as_str(), "{case}");
    }
    let cells = "hand\tanswer\n1234\t[{\"role\":\"user\",\"content\":\"1*2*3*4\"}]\n1234\t[{'content': '1*2*3*4'}]\n";
    let rows = from_file("check --format csv", cells).csv();
    assert!(rows[0]["answer"].is_empty() && rows[1]["error"].contains("chat messages"), "{rows:?}");
}

#[test]
fn a_path_goes_through_arrays_and_chinese_headings_are_known() {
    let logged = r#"{"hand":[3,8],"out":{"choices":[{"message":{"content":"3*8"}}]}}"#;
    for (flags, text) in [
        ("--answer-column out.choices.0.message.content", logged),
        ("", "题目,答案\n3 8,3*8\n"),
        ("", "题目,hand,答案,answer\n算 24,3 8,无解,3*8\n"),
        ("", "题目,牌1,牌2,答案\n7,3,8,3*8\n"),
    ] {
        assert_eq!(from_file(&format!("check {flags} --format json"), text).json()["correct"], true, "{text}");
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
        format!("Cards, week 3\n{clean}"),
        format!("sep=;\n{}", clean.replace(',', ";")),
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
fn a_number_in_any_spelling_is_the_same_or_an_error_that_quotes_it() {
    let solve = |separator: char, card: &str, target: &str| {
        let text = format!("Card 1|Card 2|target\n\"{card}\"|3|\"{target}\"\n").replace('|', &separator.to_string());
        from_file("solve --format json", text)
    };
    let expected = solve(',', "1000", "3000").exits(0);
    let spell = |thousands: &str, spelling: &str| spelling.replace('#', thousands);
    for spelling in
        ["#000.0", "#000,00", "#,000", "# 000", "#\u{202F}000", "#'000", "#.000,00", "#.000E+03", " #０００ "]
    {
        assert_eq!(solve(',', &spell("1", spelling), &spell("3", spelling)), expected, "{spelling}");
    }
    for (separator, spelling) in
        [(',', "#.000"), (';', "#,000"), (',', "#.0E+03"), (',', "#,5"), (',', "#k"), (',', "NaN")]
    {
        let number = spell("1", spelling);
        for outcome in [solve(separator, &number, "3000"), solve(separator, "1000", &number)] {
            assert!(outcome.exits(2).json()["error"].as_str().unwrap().contains(&format!("`{number}`")));
        }
    }
    assert_eq!(from_file("solve --format json", r#"{"nums":[1e3,3.0],"target":3.000e3,"loss":NaN}"#), expected);
    assert!(from_file("solve", r#"{"nums":[3,8],"target":NaN}"#).exits(2).out.contains("`NaN` is not a target"));
}

#[test]
fn a_row_that_holds_a_columns_name_is_still_a_row() {
    for (text, rows) in [
        ("deck,hand\ncards,24\n", "24"),
        ("deck,hand\ncards,x\nnums,y\n", "error; error"),
        ("hand,note\n1 2 3 z,cards\n1 2 3 4,5 5\n", "error; 1 2 3 4"),
        ("note,hand\ncards,1 z\n5 5,7\n", "error; 7"),
    ] {
        assert_eq!(from_file("solve --format json", text).json_lines().iter().map(summary).join("; "), rows);
    }
}

#[test]
fn exclude_reads_what_file_reads() {
    let sandbox = Sandbox::new();
    for (flags, text) in [
        ("", "id,source,nums\n1,puzzles,1 2\n2,puzzles,2 2\n"),
        ("", "[[2, 1], [2, 2]]"),
        ("--column a.b", "{\"a\":{\"b\":[1,2]},\"target\":\"?\"}\n{\"a\":{\"b\":\"2 2\"}}"),
    ] {
        sandbox.write("seen", text);
        let left = sandbox.run(&format!("list --cards 2 --deck 1..2 --exclude seen {flags} --format json"));
        assert_eq!(left.exits(0).json()["hand"], json!([1, 1]), "{text}");
    }
    sandbox.write("seen", "hand\n1 2 3 4\n1 2 3 z\n");
    sandbox.run("list --exclude seen").refused(&["seen, line 3"]);
}

#[test]
fn a_flag_about_a_file_needs_one() {
    for flag in ["--column", "--target-column", "--answer-column", "--keep", "--encoding"] {
        run(&format!("check 3 8 --answer 3*8 {flag} gbk")).refused(&[flag]);
    }
    run("list --column hand").refused(&["--column", "--exclude"]);
}

#[test]
fn a_cut_array_and_an_endless_line_are_errors() {
    let cut = from_file("solve --format json", "[[3,8],[4,6]").exits(2);
    assert!(cut.json_lines().len() == 2 && cut.err.contains("no closing `]`"), "{cut:?}");
    let long = "1 ".repeat(9 << 20);
    let rows = from_file("solve --format json", format!("3 8\n{long}\n4 6\n")).exits(2).json_lines();
    assert_eq!(rows.iter().map(summary).join("; "), "3 8; error; 4 6");

    let sandbox = Sandbox::new();
    let mut command = sandbox.command("solve --file -");
    let mut tool = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut input = tool.stdin.take().unwrap();
    assert!((0..4).any(|_| input.write_all(long.as_bytes()).is_err()), "it reads on past the limit");
    let output = tool.wait_with_output().unwrap();
    assert!(output.status.code() == Some(2) && String::from_utf8_lossy(&output.stdout).contains("16 MiB"));
}

#[test]
fn threads_change_no_byte() {
    let row =
        |id: u32| format!("{id},{} {} {},{}\n", id % 97, id % 89, if id % 1000 == 7 { "x" } else { "6" }, id % 50);
    let text = format!("id,hand,target\n{}", (0..9000).map(row).join(""));
    let solve = |flags: &str| from_file(&format!("solve --keep id --format csv {flags}"), &text).exits(2);
    let alone = solve("--threads 1");
    assert!(alone.csv().iter().map(|row| row["id"].parse()).eq((0..9000).map(Ok)));
    assert_eq!(solve("--threads 3"), alone);
    assert_eq!(piped("solve --keep id --format csv --file -", text.as_str()), alone);
}

#[test]
fn kept_values_are_as_written_and_end_the_row() {
    let text = "{\"id\":12345678901234567890123,\"m\":{\"x\":-1},\"hand\":[3,8]}\n{\"id\":\"=q\",\"hand\":\"z\"}\n";
    let json = from_file("solve --keep id --keep m.x --format json", text).exits(2).out;
    let ends = [r#""kept":{"id":12345678901234567890123,"m.x":-1}}"#, r#""kept":{"id":"=q","m.x":null}}"#];
    assert!(json.lines().zip_eq(ends).all(|(line, end)| line.ends_with(end)), "{json}");
    let csv = from_file("solve --keep id --keep m.x --keep hand --format csv", text).out;
    let ends = [",error,id,m.x,kept_hand", ",12345678901234567890123,-1,\"[3,8]\"", ",'=q,,z"];
    assert!(csv.lines().zip_eq(ends).all(|(line, end)| line.ends_with(end)), "{csv}");
    from_file("solve --keep id", "hand\n3 8\n").refused(&["id", "--keep"]);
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
    let damaged = from_file("check --encoding gbk --format json", b"hand,answer\n3 8,3*8 \xFF\n4 6,4*6\n").exits(2);
    assert_eq!(damaged.json_lines().iter().map(summary).join("; "), "error; 4 6");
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
fn no_separator_makes_a_formula_of_echoed_text() {
    let answers = ["x;=1+1;", "x\t@A1", "x\n=1", "x;\"=1", "x; -1", "x,=1"];
    let rows = answers.map(|answer| json!({"hand": [3, 8], "answer": answer, "note": answer})).iter().join("\n");
    let graded = from_file("check --explain --keep note --format csv", rows).ok();
    for separator in *b",;\t" {
        let mut sheet = csv::ReaderBuilder::new().delimiter(separator).flexible(true).from_reader(graded.as_bytes());
        for row in sheet.records().map(Result::unwrap) {
            assert!(!row.iter().any(|cell| cell.trim_start().starts_with(['=', '+', '-', '@'])), "{row:?}");
        }
    }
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

/// Text that looks like a header, a hand, JSON, or the end of a cell or a row.
fn awkward() -> impl Strategy<Value = String> {
    let words = "hand|cards|nums|Card 1|target|answer|sep=|1 2 3 4|5 5|24|NaN|null|题|🂡";
    prop::string::string_regex(&format!(r#"{words}|({words}|[,;|\t\r\n "\\:{{}}\[\]]){{0,6}}"#)).unwrap()
}

/// The rows as a table with each separator, as JSON Lines, and as one array in two layouts.
fn saved_every_way(names: [&str; 4], rows: &[[String; 4]], line_end: csv::Terminator) -> Vec<Vec<u8>> {
    let table = |separator| {
        let mut table = csv::WriterBuilder::new().delimiter(separator).terminator(line_end).from_writer(Vec::new());
        table.write_record(names).unwrap();
        rows.iter().for_each(|row| table.write_record(row).unwrap());
        table.into_inner().unwrap()
    };
    let objects = rows.iter().map(|row| Value::from_iter(names.into_iter().zip(row.clone()))).collect_vec();
    let json = [objects.iter().join("\n"), json!(objects).to_string(), format!("{:#}", json!(objects))];
    b",;\t".map(table).into_iter().chain(json.map(String::into_bytes)).collect()
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn each_row_gives_one_result_or_one_error_in_order(
        rows in prop::collection::vec((awkward(), prop::option::weighted(0.7, [1..=13_u16, 1..=13]), awkward()), 1..6),
        has_crlf: bool,
    ) {
        let hand = |cards: &Option<[u16; 2]>, bad: &str| cards.map_or(bad.into(), |cards| cards.iter().sorted().join(" "));
        let cells = rows.iter().enumerate().map(|(id, (before, cards, after))| {
            [before.clone(), hand(cards, "1 z"), id.to_string(), after.clone()]
        });
        let expected = rows.iter().enumerate().map(|(id, (_, cards, after))| {
            (hand(cards, "error"), json!({"id": id.to_string(), "note": after}))
        });
        let line_end = if has_crlf { csv::Terminator::CRLF } else { csv::Terminator::Any(b'\n') };
        for bytes in saved_every_way(["source", "nums", "id", "note"], &cells.collect_vec(), line_end) {
            let command = "solve --keep id --keep note --format json --file";
            let sandbox = Sandbox::new();
            sandbox.write("input", &bytes);
            let outcome = sandbox.run(&format!("{command} input"));
            let found = outcome.json_lines().iter().map(|row| (summary(row), row["kept"].clone())).collect_vec();
            prop_assert_eq!(found, expected.clone().collect_vec(), "{:?}", String::from_utf8_lossy(&bytes));
            prop_assert_eq!(outcome.code == 0, rows.iter().all(|(_, cards, _)| cards.is_some()));
            prop_assert_eq!(piped(&format!("{command} -"), bytes), outcome);
        }
    }
}
