//! Headers, titles, separators and quotes.

use super::*;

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
        let expected = from_file(command, clean).ok();
        for bytes in resaved(clean) {
            assert_eq!(from_file(command, &bytes).ok(), expected, "{}", String::from_utf8_lossy(&bytes));
        }
    }
}

#[test]
fn a_row_that_holds_a_columns_name_is_still_a_row() {
    for (text, rows) in [
        ("deck,hand\ncards,24\n", "24"),
        ("deck,hand\ncards,x\nnums,y\n", "error; error"),
        ("hand,note\n1 2 3 z,cards\n1 2 3 4,5 5\n", "error; 1 2 3 4"),
        ("note,hand\ncards,1 z\n5 5,7\n", "error; 7"),
    ] {
        assert_eq!(read("solve", text), rows);
    }
    assert_eq!(read("solve --column 1", "2 3 z,1\n3 8,1234\n"), "error; 3 8");
    assert_eq!(read("solve --column 1", "0,1\n7,3 8\n"), "3 8", "pandas numbers its columns");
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
fn a_title_is_skipped_and_counted() {
    for (title, lines) in [
        ("Puzzles", "1 line"),
        ("Puzzles\nWeek 3", "2 lines"),
        ("Puzzles\n12", "2 lines"),
        ("Cards, week 3\n\n12 March 2024\nName: ____", "3 lines"),
        ("Numbers,,\nTarget,24,", "2 lines"),
        ("The \"hard\" ones", "1 line"),
    ] {
        for table in ["hand,target\n1 2 3 4,10", "id,hand,target,2024 score\n1234,1 2 3 4,10,5", "hand;target\n1234;10"]
        {
            let solved = from_file("solve --format json", format!("{title}\n{table}\n")).exits(0);
            assert_eq!(summary(&solved.json()), "1 2 3 4 for 10", "{title}\n{table}");
            assert!(solved.err.contains(&format!("skipped {lines} ")), "{title}: {solved:?}");
        }
    }
    assert_eq!(read("solve", "Target,10\n,hand\n0,1 2 3 4\n"), "1 2 3 4", "an index is no target");
    assert_eq!(read("solve", "Cards,,,\nAs,Kh,Qd,Js\n"), "1 11 12 13", "cards with suits are no labels");
    assert_eq!(from_file("solve", "hand\n1 2 3 4\n").err, "");
}

#[test]
fn a_heading_of_two_rows_keeps_its_target() {
    for text in [
        "Cards,,,,Target\nCard 1,Card 2,Card 3,Card 4,\n1,2,3,4,10\n",
        "Puzzle,,,,Target\nCard 1,Card 2,Card 3,Card 4,(whole)\n1,2,3,4,10\n",
        "Cards,,,,Target\nCard 1,Card 2,Card 3,Card 4\n1,2,3,4,10\n",
        "Cards,,,,Target\n1st,2nd,3rd,4th,\n1,2,3,4,10\n",
        "hand,target,time\n,-,(s)\n1 2 3 4,10,7\n",
        "Puzzles,,\n,hand,target\n1234,1 2 3 4,10\n",
        ",Target\nhand,\n1 2 3 4,10\n",
        "hand,Result,\n,target,note\n1 2 3 4,10,x\n",
        "Puzzle,\nhand,target\n1 2 3 4,10\n",
        "Week 3\nhand;target\ncards;(whole)\n1 2 3 4;10,0\n",
    ] {
        assert_eq!(read("solve", text), "1 2 3 4 for 10", "{text}");
    }
}

#[test]
fn two_readings_that_differ_need_a_separator() {
    for (command, text) in [("solve --column 1", "1 2;3 4,10\n"), ("solve --column 2", "a,1 2,b;3 4\n")] {
        from_file(command, text).refused(&["`;`", "`,`", "--separator"]);
    }
    assert_eq!(read("solve --column 2 --separator ,", "a,1 2,b;3 4\n"), "1 2");
    assert_eq!(read("solve --column 2 --separator ;", "a,1 2,b;3 4\n"), "3 4");
    assert_eq!(read("solve --column 1 --target-column 2", "1 2 3 4,\t10\n"), "1 2 3 4 for 10", "they agree");
    assert_eq!(read("solve --column 1", "\"1,2,3,4\",a;b\n"), "1 2 3 4", "the quotes settle it");
    assert_eq!(read("solve --separator :", "hand:target\n1,2,3,4:10\n"), "1 2 3 4 for 10");
    assert_eq!(read("solve --separator tab", "hand\ttarget\n1,2,3,4\t10\n"), "1 2 3 4 for 10");
    from_file("solve --separator ab", "3 8").refused(&["--separator", "tab"]);
}

#[test]
fn a_markdown_table_is_read_as_it_is_shown() {
    let text = "# Week 3\n\n| **Hand** | Answer | Note |\n| :--- | ---: | - |\n\
        | `1 2 3 4` | 1\\*2\\*3\\*4 | a \\| b |\n| 3, 8 | **3*8** | \"open |\n| 4 6 | Hm<br>4*6 | |\n";
    let rows = from_file("check --keep note --format csv", text).exits(0).csv();
    let rows = rows.iter().map(|row| [&row["answer"], &row["correct"], &row["note"]]).collect_vec();
    assert_eq!(rows, [["1*2*3*4", "true", "a | b"], ["3*8", "true", "\"open"], ["Hm\n4*6", "true", ""]]);
    assert_eq!(read("solve", "Hand | Target\n--- | ---\n1 2 3 4 | 10\n"), "1 2 3 4 for 10");
}

#[test]
fn a_chinese_heading_names_the_target() {
    let grade = piped("check --file - --format json", "题目,目标,答案\n1 2 3 4,10,1+2+3+4\n").json();
    assert_eq!((&grade["target"], &grade["correct"]), (&10.into(), &true.into()));
}

#[test]
fn a_markdown_row_may_leave_out_the_bars_at_its_edges() {
    let rows = ["| 7 | 1 2 3 4 | 10 |", "7 | 1 2 3 4 | 10", "| 7 | 1 2 3 4 | 10", "7 | 1 2 3 4 | 10 |"];
    for (header, row) in
        ["| id | hand | target |", "id | **hand** | target", "| id | hand | target"].iter().cartesian_product(rows)
    {
        assert_eq!(read("solve", format!("{header}\n---|---|---\n{row}\n")), "1 2 3 4 for 10", "{header}\n{row}");
    }
}

#[test]
fn a_cell_may_be_longer_than_what_is_read_at_once() {
    let note = "a \"line\",\r\n".repeat(100_000);
    let text = format!("hand,note\n4 6,\n3 8,\"{}\"\n2 z,\n", note.replace('"', "\"\""));
    for outcome in [
        from_file("solve --keep note --format json", &text),
        piped("solve --keep note --format json --file -", text.as_str()),
    ] {
        let rows = outcome.rows();
        assert!(rows[1]["kept"]["note"] == note && rows[2]["line"] == 100_004, "{}", rows[2]);
    }
}
