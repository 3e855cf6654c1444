//! Files as people save them.

mod echoes;
mod games;
mod json;
mod pipes;
mod properties;
mod scores;
mod tables;

use itertools::Itertools;
use serde_json::{Value, json};

use crate::support::*;

fn from_file(command: &str, bytes: impl AsRef<[u8]>) -> Run {
    let sandbox = Sandbox::new();
    sandbox.write("input", bytes);
    sandbox.run(&format!("{command} --file input"))
}

/// A result as `files.tsv` writes it.
fn summary(row: &Value) -> String {
    let Some(hand) = row["hand"].as_array() else { return row["error"].as_str().map(|_| "error").unwrap().into() };
    let target = if row["target"] == 24 { String::new() } else { format!(" for {}", row["target"]) };
    hand.iter().join(" ") + &target
}

fn summaries(rows: &[Value]) -> String {
    rows.iter().map(summary).join("; ")
}

/// The summaries of a file's rows.
fn read(command: &str, bytes: impl AsRef<[u8]>) -> String {
    summaries(&from_file(&format!("{command} --format json"), bytes).rows())
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{FEFF}{text}").encode_utf16().flat_map(bytes).collect()
}

/// A case as it is, and as Windows and spreadsheets save it.
fn as_saved(name: &str, text: &str) -> Vec<Vec<u8>> {
    let windows = text.replace('\n', "\r\n");
    let mut saved = vec![text.into(), text.trim_end().into(), format!("\u{FEFF}{windows}\r\n").into()];
    saved.push(utf16(&windows, u16::to_le_bytes));
    if name.ends_with(".csv") && !text.contains([';', '"']) {
        let quoted = text.lines().map(|line| format!("\"{}\"\r\n", line.replace(',', "\",\""))).collect();
        let padded = windows.replace('\r', ",\r") + ",,\r\n";
        saved.extend([windows.replace(',', ";"), quoted, padded].map(String::into_bytes));
        saved.push(utf16(&windows.replace(',', "\t"), u16::to_le_bytes));
    }
    saved
}

#[test]
fn every_case_gives_its_rows_however_it_was_saved() {
    for case in cases("files.tsv") {
        let text = std::fs::read_to_string(project("tests/cases/files").join(&case[0])).unwrap();
        let command = format!("{} --format json", case[1]);
        let files = as_saved(&case[0], &text).into_iter().map(|bytes| from_file(&command, bytes));
        for outcome in files.chain([piped(&format!("{command} --file -"), text.as_str())]) {
            if case[2] == "refused" {
                let is_unanswered = outcome.out.lines().all(|row| row.contains("\"error\":"));
                assert!(outcome.code == 2 && is_unanswered, "{}: {outcome:?}", case[0]);
                assert!(outcome.err.contains(" --") || outcome.out.contains("; write"), "{}: {outcome:?}", case[0]);
            } else {
                assert_eq!(summaries(&outcome.rows()), case[2].replace(" for 24", ""), "{}: {outcome:?}", case[0]);
            }
        }
    }
}

#[test]
fn a_marker_is_no_card_and_row_numbers_are_refused() {
    for marker in ["1)", "(1)", "1.", "（1）", "1、", "a)", "B.", "(iv)", "Q1.", "12）", "①", "-", "1.\t", "1)\t"]
    {
        for (hand, rows) in [("3 3 8 8", "3 3 8 8"), ("3,3,8,8", "3 3 8 8"), ("1, 2, 3, 4, 5 = 15", "1 2 3 4 5 for 15")]
        {
            assert_eq!(read("solve", format!("{marker} {hand}\n")), rows, "{marker} {hand}");
        }
    }
    assert_eq!(piped("moves --file - --format json", "1) 8/3 3 = 8\n").json()["target"], 8);
    for text in
        ["0 3 3 8 8\n1 1 5 5 5\n", "1、3、3、8、8\n2、1、5、5、5\n", "hand\n41,3,3,8,8\n42,1,5,5,5\n43,1,2,3,4\n"]
    {
        from_file("solve", text).refused(&["count the rows", "--cards 5"]);
        from_file("solve --cards 5", text).ok();
    }
    assert_eq!(read("solve", "1 2 3 4\n2 3 4 5\n3 4 5 6\n"), "1 2 3 4; 2 3 4 5; 3 4 5 6");
    for text in ["[44,19,35], 98", "([44, 19, 35], 98)", "[[44,19,35],98]", "44 19 35,98"] {
        assert_eq!(read("solve", text), "error", "{text}");
        assert_eq!(read("solve --target-last", text), "19 35 44 for 98", "{text}");
    }
}

#[test]
fn input_past_a_limit_is_refused_by_name() {
    let titled = |lines: usize| format!("{}hand,target\n1 2 3 4,10\n", "A line of the title\n".repeat(lines));
    assert_eq!(read("solve", titled(29)), "1 2 3 4 for 10");
    from_file("solve", titled(30)).refused(&["29 lines"]);
    from_file("check", format!("{}\n{}", "Title ".repeat(200_000), titled(0))).refused(&["1 MiB"]);

    let sandbox = Sandbox::new();
    std::fs::File::create(sandbox.path("huge")).unwrap().set_len((1 << 30) + 1).unwrap();
    sandbox.run("solve --file huge --rows all").refused(&["1 GiB"]);
}

#[test]
fn results_for_a_spreadsheet_begin_with_a_byte_order_mark() {
    let sandbox = Sandbox::new();
    for (start, flags, has_mark) in [("", "", false), ("\u{FEFF}", "", true), ("", "--encoding gbk", true)] {
        sandbox.write("class.csv", format!("{start}hand,answer\n3 8,3*8\n"));
        for by in ["", "--by level"] {
            sandbox.run(&format!("check --file class.csv {flags} {by} --out marks.csv")).ok();
            assert_eq!(std::fs::read_to_string(sandbox.path("marks.csv")).unwrap().starts_with('\u{FEFF}'), has_mark);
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
fn exclude_reads_what_file_reads() {
    let sandbox = Sandbox::new();
    for (flags, text) in [
        ("", "id,source,nums\n1,puzzles,1 2\n2,puzzles,2 2\n"),
        ("", "[[2, 1], [2, 2]]"),
        ("--column 1", "1 2;10,0\n2 2;24,0\n"),
        ("--rows seen", "{\"seen\":[[2, 1], [2, 2]]}"),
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
    for flag in ["--column", "--target-column", "--answer-column", "--keep", "--ignore", "--by", "--encoding", "--rows"]
    {
        run(&format!("check 3 8 --answer 3*8 {flag} gbk")).refused(&[flag]);
    }
    run("list --column hand").refused(&["--column", "--exclude"]);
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
        "n1,n2,n3,n4\n3,3,8,8\n1,1,4,6\n",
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
