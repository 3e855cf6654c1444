//! Rows of JSON, and the replies in them.

use super::*;

/// Python's tests read the same cases. A null `reply` is a refusal, but for a list of texts, which is samples here.
/// An empty list is one of those.
#[test]
fn a_chat_gives_its_reply_and_never_its_prompt() {
    let cases = std::fs::read_to_string(project("tests/cases/chats.jsonl")).unwrap();
    let cases =
        cases.lines().filter(|case| !case.contains("a list of strings") && !case.contains("no messages")).join("\n");
    for (case, row) in
        cases.lines().zip_eq(from_file("check --answer-column answer --format csv", &cases).exits(2).csv())
    {
        let reply = serde_json::from_str::<Value>(case).unwrap()["reply"].take();
        assert_eq!(row["error"].is_empty().then_some(row["answer"].as_str()), reply.as_str(), "{case}");
    }
    let cells = "hand\tanswer\n1234\t[{\"role\":\"user\",\"content\":\"1*2*3*4\"}]\n1234\t[{'content': '1*2*3*4'}]\n";
    let rows = from_file("check --format csv", cells).exits(2).csv();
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

#[test]
fn an_empty_list_of_replies_is_no_reply() {
    for (flags, reply) in [("", r#""3*8""#), ("--answer-column answer.*.text", r#"{"text":"3*8"}"#)] {
        let text = format!("{{\"hand\":[1,1],\"answer\":[]}}\n{{\"hand\":[3,8],\"answer\":[{reply}]}}\n");
        let graded = from_file(&format!("check {flags} --format json"), text);
        assert_eq!(summaries(&graded.rows()), "3 8");
        assert!(
            graded.err.contains("skipped 1 row") && graded.err.contains("Graded 1 answer: 1 correct"),
            "{graded:?}"
        );
    }
}

#[test]
fn a_message_that_keeps_its_thinking_apart_has_closed_it() {
    for (key, thinking, is_correct) in [
        ("reasoning_content", json!("Hm"), true),
        ("thinking", json!(""), true),
        ("reasoning_content", json!(null), false),
    ] {
        let row = json!({"hand": [3, 8], "answer": [{"role": "assistant", key: thinking, "content": "3*8"}]});
        assert_eq!(from_file("check --thinking --format json", row.to_string()).json()["correct"], is_correct);
    }
}

#[test]
fn each_matching_column_gives_a_result_with_its_name() {
    let nested = r#"{"hand":[3,8],"by":{"a-1.5":{"text":"3+8","old":{"text":"?"}},"b":{"text":"3*8"}}}"#;
    for (flags, text, names) in [
        ("--answer-column try*", "Try 1,hand,Try 2,Note\n3+8,3 8,3*8,x\n", ["Try 1", "Try 2"]),
        ("--answer-column *", "A,hand,target,B\n3+8,3 8,24,3*8\n", ["A", "B"]),
        ("--answer-column b --answer-column a", r#"{"hand":[3,8],"a":"3*8","b":"3+8"}"#, ["b", "a"]),
        ("--answer-column by.*.text", nested, ["by.a-1.5.text", "by.b.text"]),
    ] {
        let rows = from_file(&format!("check {flags} --format csv"), text).csv();
        let rows = rows.iter().map(|row| [&row["sample"], &row["column"], &row["correct"]]).collect_vec();
        assert_eq!(rows, [["0", names[0], "false"], ["1", names[1], "true"]]);
    }
    from_file("check --answer-column try*", "hand,answer\n3 8,3*8\n").refused(&["try*", "--answer-column"]);
}

#[test]
fn an_answer_beside_a_response_is_refused_until_one_is_chosen() {
    for name in ["response", "Completion", "predictions", "model_output", "generated_text", "Student answer", "回答"]
    {
        for text in [
            format!("hand,answer,{name}\n3 8,3*8,3+8\n"),
            json!({"hand": [3, 8], "answer": "3*8", name: "3+8"}).to_string(),
        ] {
            from_file("check", &text).refused(&[name, "--answer-column"]);
            assert_eq!(from_file("check --answer-column answer --format json", &text).json()["correct"], true);
        }
    }
    from_file("check", "hand,answer,response_time,completion_tokens\n3 8,3*8,1,2\n").ok();
}

#[test]
fn the_entries_of_an_object_are_rows() {
    let text = "{\"run\": {\n\"3 8\":\n {\"reply\": \"3+8\", \"target\": 11},\n\"z\": {\"reply\": \"\"}\n}}";
    let rows = from_file("check --rows run --column key --answer-column value.reply --format json", text).rows();
    assert_eq!((summaries(&rows), &rows[1]["line"]), ("3 8 for 11; error".into(), &json!(4)));
    assert_eq!(read("solve --rows . --column value.nums", r#"{"q1":{"nums":[3,8],"goal":11}}"#), "3 8 for 11");
    assert_eq!(read("solve --rows .", "[[3,8]]"), "3 8");
    assert!(from_file("check", r#"{"3 8":"3*8"}"#).exits(2).out.contains("--rows . --column key"));
}
