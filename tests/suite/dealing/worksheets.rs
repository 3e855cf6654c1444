//! Worksheets and their keys.

use itertools::Itertools;
use make24::options::Given;
use make24::{Database, Hand, Lang, Preset, PuzzleList, Rules, Technique, check};

use crate::naive;
use crate::support::*;

/// The text between each `start` and the next `end`.
fn between<'a>(page: &'a str, start: &str, end: &str) -> Vec<&'a str> {
    page.split(start).skip(1).map(|rest| rest.split_once(end).unwrap().0).collect()
}

/// The cards, the answer and the level of each row of the keys.
fn key_rows(page: &str) -> Vec<Vec<&str>> {
    between(page, "<tr>", "</tr>").into_iter().map(|row| between(row, "<td>", "</td>")).collect()
}

#[test]
fn a_worksheet_has_a_right_answer_key_after_its_puzzles() {
    let page = run("deal --format html --seed 3 --count 40 --preset faces-one --lang zh").ok();
    let (puzzles, key) = page.split_once("<section class=\"key\">").unwrap();
    assert!(puzzles.contains("A、J、Q、K 都算 1") && puzzles.contains("<span>Q</span>"));
    assert_eq!(puzzles.matches("class=\"suit\"").count(), 160);
    let rules = Rules::builder(Preset::FacesOne).build().unwrap();
    let rows =
        key.split("<tr>").skip(1).map(|row| row.split("<td>").map(|cell| cell.trim_end_matches("</td>")).collect_vec());
    assert_eq!(
        rows.filter(
            |cells| check(&Hand::new(&rules.read_cards(cells[1]).unwrap()).unwrap(), cells[2], &rules).is_correct()
        )
        .count(),
        40
    );
}

#[test]
fn sheets_share_no_hand_and_every_page_is_named_and_numbered() {
    for rules in ["", "--deck 1..6 --targets 1..30"] {
        let document = run(&format!("deal --sheets 3 --count 20 --seed 9 {rules}")).ok();
        let (pages, keys) = document.split_once("<section class=\"key\">").unwrap();
        let pages = pages.split("<section class=\"page\">").skip(1).collect_vec();
        assert_eq!(pages.iter().map(|page| page.matches("<li>").count()).collect_vec(), [12, 8, 12, 8, 12, 8]);
        for (i, page) in pages.iter().enumerate() {
            assert!(page.contains(">Name<") && page.contains(&format!("Sheet 9-{}", i / 2 + 1)));
        }
        let hands = keys.split("</th><td>").skip(1).map(|row| hand(row.split_once('<').unwrap().0));
        assert_eq!(hands.unique().count(), 60);
    }
    run("deal --sheets 200").refused(&["2,400", "1,362"]);
    run("deal --sheets 2 --format csv").refused(&["--format html"]);
}

#[test]
fn too_many_puzzles_are_refused_before_any_is_dealt() {
    // No hand matches, which dealing would have found first.
    run("deal --deck 1..999 --with 1000 --count 1000 --sheets 1000").refused(&["100,000"]);
    run("deal --deck 1..999 --with 1000 --count 100001 --format html").refused(&["100,000"]);
}

#[test]
fn a_class_set_repeats_hands_only_after_all_have_come_and_never_on_a_sheet() {
    run("deal --level 1 --sheets 30").refused(&["360", "repeat"]);
    let page = run("deal --needs-fractions --sheets 30 --repeat --seed 1").ok();
    let hands = key_rows(&page).iter().map(|row| hand(row[0])).collect_vec();
    assert_eq!(hands.len(), 360);
    assert!(hands.chunks(12).chain(hands.chunks(16)).all(|part| part.iter().all_unique()));
    for sheets in ["--sheets 2", "--format html"] {
        run(&format!("deal --needs-fractions --repeat --count 17 {sheets}")).refused(&["none twice", "16"]);
    }
}

#[test]
fn a_teachers_own_hands_are_printed_under_a_title_that_stays_text() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.txt", "8 3 8 3\nA 5 5 5\n4 4 10 10\n1 1 1 1\n1 5 5 25\n");
    let dealt = sandbox.run("deal --only mine.txt --sheets 2 --repeat --sort hand --title <i>A&B</i>").exits(0);
    let hands = key_rows(&dealt.out).iter().map(|row| hand(row[0]).to_string()).collect_vec();
    assert_eq!(hands, ["1 5 5 5", "3 3 8 8", "4 4 10 10"].repeat(2));
    assert!(dealt.err.contains("3 of the 5 hands") && dealt.err.contains("such as 1 5 5 25"), "{}", dealt.err);
    // The document's title, two sheets and two keys.
    assert!(dealt.out.matches("&lt;i&gt;A&amp;B&lt;/i&gt;").count() == 5 && !dealt.out.contains("<i>"));
    run("deal --title Monday --format csv").refused(&["--format html"]);
    run(&format!("deal --title {}", "长".repeat(81))).refused(&["limit is 80 characters"]);
}

#[test]
fn sheets_of_one_number_and_other_choices_have_other_labels() {
    let choices = [
        ("", "12 puzzles"),
        ("--level 1..2", "level 1–2"),
        ("--percentile 0..12.5", "percentile 0–12.5"),
        ("--technique sum", "method: "),
        ("--ops +-", "signs + −"),
        ("--preset faces-ten", "J Q K = 10"),
        ("--preset countdown --large 2", "2 large"),
        ("--sort difficulty", "easiest first"),
        ("--unsolvable-share 0.5", "unsolvable share 0.5"),
        ("--target 36 --cards 5", "hands of 5 · target 36"),
        ("--needs-op div", "needs ÷"),
        ("--level 5 --lang zh", "5 级"),
    ];
    let labels = choices.map(|(flags, words)| {
        let page = run(&format!("deal --format html --seed 9 {flags}")).ok();
        let (on_sheet, on_key) = between(&page, "<small>", "</small>").into_iter().collect_tuple().unwrap();
        assert!(on_sheet == on_key && on_sheet.contains(" 9 · ") && on_sheet.contains(words), "{flags}: {on_sheet}");
        on_sheet.to_owned()
    });
    assert!(labels.iter().all_unique(), "{labels:?}");
}

#[test]
fn a_sheet_for_one_method_names_it_and_gives_a_level_only_to_the_solution_that_has_it() {
    let page = run("deal --format html --technique fraction --count 60 --seed 1").ok();
    assert!(page.contains(&format!("the method “{}”", Technique::Fraction.player_name(Lang::En))));
    let mut easier_ways = 0;
    for row in key_rows(&page) {
        let record = Database::classic().get(&hand(row[0])).unwrap();
        let level = record.level().unwrap();
        let answer = record.solutions().iter().find(|solution| row[1] == solution.expr().school() + " = 24").unwrap();
        assert!(answer.techniques().contains(&Technique::Fraction));
        if *answer == record.solutions()[0] {
            assert_eq!(row[2], format!("level {level}"));
        } else {
            assert_eq!(row[2], "");
            easier_ways += 1;
        }
    }
    assert!((1..60).contains(&easier_ways));
    assert!(!run("deal --format html --preset make-ten --percentile 80..100").ok().contains("level"));
}

#[test]
fn the_task_and_the_key_keep_to_the_operators() {
    for (ops, signs) in [("+-", "with + − and"), ("-*/", "with − × ÷ and"), ("+^!", "with + ^ ! and")] {
        let page = run(&format!("deal --format html --seed 1 --deck 1..9 --ops {ops}")).ok();
        let rules = Rules::builder(Preset::Classic).ops(ops).build().unwrap();
        assert!(page.contains(signs) && key_rows(&page).len() == 12, "{ops}");
        for row in key_rows(&page) {
            assert!(check(&hand(row[0]), row[1], &rules).is_correct(), "{ops}: {row:?}");
        }
    }
}

#[test]
fn a_key_ends_in_the_step_that_its_method_names() {
    for (method, sign) in [("3x8", '*'), ("sum", '+'), ("difference", '-')] {
        let count = run(&format!("list --technique {method}")).ok().lines().count();
        let page = run(&format!("deal --format html --technique {method} --count {count} --seed 1")).ok();
        assert_eq!(key_rows(&page).len(), count);
        for row in key_rows(&page) {
            let text =
                row[1].replace(" = 24", "").replace(' ', "").replace('×', "*").replace('÷', "/").replace('−', "-");
            naive::assert_makes(&text, 24, hand(row[0]).cards(), false, false);
            assert!(matches!(*naive::parse(&text), naive::Tree::Step(_, op, _) if op == sign), "{method}: {text}");
        }
    }
}

#[test]
fn the_line_on_a_sheet_makes_that_sheet_again() {
    let flags = "--level 2 --count 6 --sheets 3 --unsolvable-share 0.5 --repeat";
    let page = run(&format!("deal --seed 944362 {flags}")).ok();
    let line = between(&page, "<small>", "</small>")[1];
    assert!(line.starts_with("Sheet 944362-2 · "), "{line}");
    assert!(line.ends_with("level 2 · 6 puzzles · 3 sheets · unsolvable share 0.5 · repeats allowed"), "{line}");
    for seed in ["944362-2", "９４４３６２－２"] {
        assert!(run(&format!("deal --seed {seed} {flags}")).ok() == page);
    }
    // With no number of sheets, the set is just large enough, and the other formats have that sheet alone.
    let hands = |page: &str| key_rows(page).iter().map(|row| hand(row[0])).collect_vec();
    let set = hands(&run("deal --seed 7 --sheets 5").ok());
    assert_eq!(hands(&run("deal --seed 7-3 --format html").ok()), set[..36]);
    assert_eq!(run("deal --seed 7-3").ok().lines().map(hand).collect_vec(), set[24..36]);
    for seed in ["7-0", "7-", "7-2-1", "x"] {
        run(&format!("deal --seed {seed}")).refused(&["944362-2"]);
    }
    run("deal --seed 7-18446744073709551615").refused(&["limit"]);
}

#[test]
fn a_list_is_read_from_text_and_a_bad_line_is_named() {
    let read = |text: &str| PuzzleList::read(&Given(text.into()), &make24::Game::of(&Default::default()));
    let page = read("1) 8 3 8 3\n\n1 1 1 1\n2 50 7 = 57").unwrap().worksheet(Some("Week 3"), Lang::En, &()).unwrap();
    let rows = key_rows(&page);
    assert_eq!(rows.iter().map(|row| row[0].trim()).collect_vec(), ["8 3 8 3", "A A A A", "2 50 7"]);
    assert_eq!(rows.iter().map(|row| row[1]).collect_vec(), ["8 ÷ (3 − 8 ÷ 3) = 24", "no solution", "no solution"]);
    let error = read("1 2 3 4\n\n1 2 y").unwrap_err();
    assert!(error.message(Lang::En).starts_with("line 3: ") && error.message(Lang::Zh).starts_with("第 3 行"));
    assert!(read("\n").unwrap().worksheet(None, Lang::En, &()).is_err());
}

#[test]
fn a_file_of_puzzles_is_printed_whole_and_in_order_with_their_own_targets() {
    let (sandbox, mut puzzles) =
        (Sandbox::new(), (1..=13).rev().map(|card| (vec![card, 1, 2, 3], card + 6)).collect_vec());
    puzzles.insert(2, (vec![1, 1, 1, 1], 24));
    puzzles.insert(9, (vec![99, 1, 1], 7));
    let lines = puzzles.iter().map(|(cards, target)| format!("{}\t{target}\n", cards.iter().join(" "))).join("");
    sandbox.write("mine.txt", lines.replace('\t', " = "));
    assert_eq!(sandbox.run("deal --file mine.txt").ok(), format!("hand\ttarget\n{lines}"));

    let page = sandbox.run("deal --file mine.txt --title Monday").ok();
    let (rows, records) = (key_rows(&page), sandbox.run("deal --file mine.txt --format json").json_lines());
    assert_eq!((page.matches("<li>").count(), rows.len(), records.len()), (15, 15, 15));
    for (place, ((row, record), (cards, target))) in rows.iter().zip(&records).zip(&puzzles).enumerate() {
        assert_eq!(Rules::default().read_cards(row[0]).unwrap(), *cards);
        let rules = Rules::default().with_target((*target).into()).unwrap();
        assert!(check(&hand(row[0]), row[1], &rules).is_correct() && record["target"] == *target, "{row:?}");
        assert_eq!(row[1] == "no solution", [2, 9].contains(&place));
    }
    let sorted = sandbox.run("deal --file mine.txt --sort difficulty --format json").json_lines();
    assert!(sorted[..13].iter().map(|row| row["difficulty"].as_f64().unwrap()).is_sorted() && sorted.len() == 15);
    for flags in ["--count 3", "--level 1", "--sheets 2", "--only mine.txt"] {
        sandbox.run(&format!("deal --file mine.txt {flags}")).refused(&["--file"]);
    }
    sandbox.run("deal --file mine.txt --out mine.txt").refused(&["destroy"]);
}

#[test]
fn the_puzzles_of_a_file_keep_their_own_rules_in_every_format() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.csv", "hand,ops\n1 2 3 4,add sub\n1 2 3 4,\n");
    for format in ["text", "csv", "json"] {
        sandbox.run(&format!("deal --file mine.csv --format {format} --out again")).ok();
        let rows = sandbox.run("deal --file again --format json").json_lines();
        assert_eq!(rows.iter().map(|row| row["solvable"] == true).collect_vec(), [false, true], "{format}");
    }
    assert_eq!(sandbox.run("deal --file mine.csv --format html").ok().matches("<small>signs + −</small>").count(), 1);
}
