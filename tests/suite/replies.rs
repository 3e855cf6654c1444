//! Whole replies, as pupils and language models write them.

use serde_json::Value;

use crate::support::*;

#[test]
fn each_case_gets_its_verdict() {
    let cases = std::fs::read_to_string(project("tests/cases/replies.jsonl")).unwrap();
    assert_eq!(cases.lines().count(), 35);
    for case in cases.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        let [hand, flags, answer] = ["hand", "flags", "answer"].map(|key| case[key].as_str().unwrap());
        let run = run_with(&format!("check {hand} {flags} --format json --answer"), answer);
        assert_eq!(run.json()["verdict"], case["verdict"], "{case}: {run:#?}");
    }
}
