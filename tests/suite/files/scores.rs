//! `check --by`.

use super::*;

const CLASS: &str = "pupil,week,hand,answer\nWu,10,3 3 8 8,8/(3-8/3)\n=Al,9,1 2 3 4,1+2+3+4\n,9,1 1 1 1,no solution\n\
    Wu,-1,1 2 3 4,1*2*3\n=Al,10,1 2 3 4,1*2*3*4\n";

/// The group, answers and correct answers of each row.
fn scores(flags: &str, text: &str) -> Value {
    let rows = from_file(&format!("check {flags} --format json"), text).json_lines();
    rows.iter().map(|row| json!([row["group"], row["answers"], row["correct"]])).collect()
}

#[test]
fn groups_are_in_order_and_those_with_no_value_come_last() {
    assert_eq!(scores("--by pupil", CLASS), json!([["=Al", 2, 1], ["Wu", 2, 1], [null, 1, 1]]));
    assert_eq!(scores("--by week", CLASS), json!([["-1", 1, 0], ["9", 2, 1], ["10", 2, 2]]));
    let lines =
        "{\"hand\":[3,8],\"answer\":\"3*8\"}\n{\"hand\":[3,8],\"answer\":[\"3+8\",\"3*8\"],\"m\":{\"level\":7}}";
    assert_eq!(scores("--by m.level", lines), json!([[7, 2, 1], [null, 1, 1]]));
    assert_eq!(scores("--by sample", lines), json!([[0, 2, 1], [1, 1, 1]]));
}

#[test]
fn the_level_is_the_files_or_else_the_hands() {
    let level = |hand: &str| run(&format!("query {hand} --format json")).json()["level"].take();
    assert_eq!(scores("--by level", CLASS), json!([[level("1234"), 3, 1], [level("3388"), 1, 1], [null, 1, 1]]));
    assert_eq!(
        scores("--by level", "hand,answer,level\n3 8,3*8,\n3 8,3,easy\n"),
        json!([["easy", 1, 0], [null, 1, 1]])
    );
}

#[test]
fn each_format_has_the_verdicts_or_the_total() {
    let first = from_file("check --by pupil --format json", CLASS).ok();
    assert!(first.starts_with(r#"{"group":"=Al","answers":2,"correct":1,"verdicts":{"wrong_value":1,"correct":1}}"#));
    let rows = from_file("check --by pupil --format csv", CLASS).csv();
    assert_eq!(
        [&rows[0]["group"], &rows[0]["wrong_value"], &rows[0]["syntax"], &rows[1]["wrong_cards"]],
        ["'=Al", "1", "0", "1"]
    );
    let text = from_file("check --by pupil", CLASS).ok();
    assert_eq!(text.lines().last().unwrap().split_whitespace().join(" "), "5 3 60.0% ████████████░░░░░░░░ total");
}

#[test]
fn a_bad_row_a_missing_column_and_too_many_groups_are_errors() {
    let scored = from_file("check --by pupil --format json", format!("{CLASS}Wu,1,z,1\n")).exits(2);
    assert!(scored.json_lines().len() == 3 && scored.err.contains("line 7"), "{scored:?}");
    from_file("check --by model", CLASS).refused(&["model", "--by"]);
    let rows = (0..=100_000).map(|id| format!("{id},3 8,\n")).join("");
    from_file("check --by id", format!("id,hand,answer\n{rows}")).refused(&["100,000 groups"]);
}
