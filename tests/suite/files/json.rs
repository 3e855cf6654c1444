//! Rows of JSON, and the replies in them.

use super::*;

/// Python's tests read the same cases. A null `reply` is a refusal, but for a list of texts, which is samples here.
#[test]
fn a_chat_gives_its_reply_and_never_its_prompt() {
    let cases = std::fs::read_to_string(project("tests/cases/chats.jsonl")).unwrap();
    let cases = cases.lines().filter(|case| !case.contains("a list of strings")).join("\n");
    for (case, row) in cases.lines().zip_eq(from_file("check --format csv", &cases).exits(2).csv()) {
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
fn a_list_of_replies_gives_a_result_for_each() {
    let lines =
        "{\"id\":7,\"hand\":[3,8],\"answer\":[\"3+8\",null,\"3*8\"]}\n{\"id\":8,\"hand\":[4,6],\"answer\":\"4*6\"}";
    let table = "id\thand\tanswer\n7\t3 8\t[\"3+8\",null,\"3*8\"]\n8\t4 6\t4*6\n";
    for text in [lines, table] {
        let graded = from_file("check --keep id --format json", text).exits(0);
        let rows = graded.json_lines().iter().map(|row| json!([row["sample"], row["correct"]])).collect_vec();
        assert_eq!(json!(rows), json!([[0, false], [1, false], [2, true], [null, true]]));
        assert!(graded.err.starts_with("Graded 4 answers: 2 correct"), "{graded:?}");

        let csv = from_file("check --keep id --format csv", text);
        assert!(csv.out.starts_with("hand,target,answer,correct,verdict,value,message,error,id\n"));
        assert!(csv.csv().iter().map(|row| &row["id"]).eq(["7", "7", "7", "8"]));
    }
    let hedged = from_file("check --format json", r#"{"hand":[3,8],"answer":"[\"3+8\",\"3*8\"]"}"#);
    assert!(hedged.json().get("sample").is_none(), "one reply that spells a list is one reply");
    assert!(from_file("check", "hand\tanswer\n3 8\t['3+8', '3*8']\n").exits(2).out.contains("JSON list"));
}

#[test]
fn rows_under_a_path_keep_their_line_numbers() {
    let text =
        "{\n\"loss\": NaN,\n\"runs\": [{\"rows\": [\n{\"nums\": [3, 8]},\n{\"nums\": \"z\"}\n]}],\n\"hand\": [1]\n}\n";
    let rows = from_file("solve --rows runs.0.rows --format json", text).exits(2).json_lines();
    assert_eq!((summaries(&rows), &rows[1]["line"]), ("3 8; error".into(), &json!(5)));

    let text = r#"{"run":"x","results":[{"nums":[3,8]}]}"#;
    assert!(from_file("solve", text).exits(2).out.contains("--rows results"));
    from_file("solve --rows run", text).refused(&["no array at `run`", "--rows results"]);
    from_file("solve --rows results", &text[..text.len() - 1]).refused(&["not one JSON object"]);
    from_file("solve --rows results", format!("{text}\n{text}")).refused(&["not one JSON object"]);
}

#[test]
fn a_block_of_code_from_a_chat_is_read_without_its_fences() {
    for text in ["[[3,8],\n[4,6]]", "{\"nums\":[3,8]}\n{\"nums\":[4,6]}", "hand,id\n3 8,1\n4 6,2", "3 8\n4 6"] {
        assert_eq!(read("solve", format!("```text\n{text}\n```\n")), "3 8; 4 6");
    }
    assert_eq!(read("solve --rows all", "```json\n{\"all\":[[3,8]]}\n```\n"), "3 8");
}
