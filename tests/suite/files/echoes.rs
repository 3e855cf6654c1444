//! What a result repeats from its row.

use super::*;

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
fn echoed_text_is_no_formula_and_carries_no_control_code() {
    let answers = ["=1*2*3*4", "@SUM(A1)", "+1", "-1", " =1", "\t1", "＝1", "1\u{1b}[2J\u{9b}"];
    let rows = itertools::join(answers.map(|answer| json!({"hand": [1, 2, 3, 4], "answer": answer})), "\n")
        + "\n{\"hand\":\"\\u001b[2J\",\"answer\":1}";
    for format in ["text", "csv", "json"] {
        let graded = from_file(&format!("check --format {format}"), &rows);
        assert!(!graded.out.contains(['\u{1b}', '\u{9b}']), "{graded:?}");
    }
    assert!(
        from_file("check --format csv", &rows).exits(2).csv()[..7].iter().all(|row| row["answer"].starts_with('\''))
    );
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
fn a_negative_position_is_no_formula_and_reads_back() {
    let moves = run("moves -2 -12 --format csv");
    assert!(moves.csv()[0]["numbers"].starts_with('\'') && !moves.csv()[0]["step"].starts_with('-'), "{moves:?}");
    assert_eq!(piped("moves --file - --format csv", moves.out.as_str()).ok(), moves.out);
}
