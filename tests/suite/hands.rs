//! Hands as people type them.

use itertools::Itertools;
use make24::{Hand, Rules, TypedPuzzle};
use proptest::prelude::*;

use crate::naive;
use crate::support::*;

#[test]
fn every_case_is_read_or_refused_with_its_cause() {
    let causes = [
        ("11128", &["1 1 8 12", "1 2 8 11"][..]),
        ("1 3 8 14", &["14 is not in the deck", "make24 solve 1 3 8 14"]),
        ("3 8 1", &["3 cards", "hands of 4"]),
        ("3 8 1 1.5", &["`1.5` is not a card"]),
        ("3 8 1 -1", &["`-1` is not a card"]),
        ("3 8 1 99999999999999999999999", &["is not a card"]),
    ];
    for case in cases("hands.tsv") {
        let (typed, read_as) = (case[0].as_str(), case[1].as_str());
        // As one argument, and as the shell would split it.
        for outcome in [run_with("query --format csv", typed), run(&format!("query --format csv {typed}"))] {
            match causes.iter().find(|(bad, _)| *bad == typed) {
                Some((_, words)) => outcome.refused(words),
                None => {
                    let code = i32::from(outcome.out.contains(",false,,0,"));
                    assert_eq!(outcome.exits(code).csv()[0]["hand"], read_as);
                }
            }
        }
    }
}

#[test]
fn other_spellings_of_the_same_kinds_are_read() {
    for typed in [
        "A;5;10;K",
        "{1，5，10，13}",
        "【Ａ ５ １０ Ｋ】",
        "AsKh10d5c",
        "SA H5 DT CK",
        "♤A♡5♢10♧K",
        "a5tk",
        "方片A、红心5、草花10、黑桃K",
        "['A', '5', '10', 'K']",
        "1.0\t5.0\t10.0\t13.0",
        "\u{FEFF}1\u{A0}5 10 13",
    ] {
        assert_eq!(hand(typed).cards(), [1, 5, 10, 13], "{typed}");
    }
    for typed in ["", "1 2 3 B", "1 2 3 4²", "1 2 3 1e1", "1 2 3 1001", "1-2-3-4", "hand", "1 2 3 1.000"] {
        assert!(typed.parse::<Hand>().is_err(), "{typed}");
    }
}

#[test]
fn one_word_is_split_unless_the_hand_is_one_card() {
    assert_eq!(run("solve 1000 --preset make-ten --format csv").exits(1).csv()[0]["hand"], "0 0 0 1");
    assert_eq!(run("solve 1000 --preset make-ten --cards 1 --format csv").exits(1).csv()[0]["hand"], "1000");
    assert_eq!(run("check 1234 --answer 1*2*3*4 --format json").json()["correct"], true);
}

#[test]
fn a_comma_that_may_be_inside_a_number_is_refused() {
    for typed in ["1,000 2", "1 000 2", "1,000", "3,0 3,0 8,0 8,0", "1,5 2 3 4", "1，000 2"] {
        run_with("solve", typed).refused(&["one number or two cards", "plain digits"]);
    }
    for typed in ["3,0,8,8", "0, 3, 8, 8", "3,8 8 0"] {
        assert_eq!(hand(typed).cards(), [0, 3, 8, 8]);
    }
    assert_eq!(hand("25,50 75,100 3,6").cards(), [3, 6, 25, 50, 75, 100]);
}

#[test]
fn a_pupil_reads_errors_and_techniques_in_chinese() {
    for command in ["query", "solve", "check --answer 1"] {
        for typed in ["3 3 8 x", "11128", "1,000 2"] {
            let refusal = run_with(&format!("{command} --lang zh"), typed).exits(2).err;
            assert!(refusal.starts_with("错误：") && !refusal.contains("card"), "{refusal}");
        }
    }
    for command in ["query", "solve"] {
        let text = run(&format!("{command} 1 2 3 4 --lang zh")).ok();
        assert!(text.contains("4×6 凑0凑1") && !text.contains(|c: char| c.is_ascii_alphabetic()), "{text}");
    }
    assert_eq!(run("query 3 3 8 8 --lang zh --format csv").csv()[0]["techniques"], "fraction");
    assert_eq!(
        run("list --technique 凑0凑1 --technique 4×6").ok(),
        run("list --technique zero-one --technique 4x6").ok()
    );
}

#[test]
fn query_answers_other_rules_with_a_command_that_works() {
    let advice = run("query J Q K 8 --preset faces-one").exits(2).err;
    assert!(run(advice.split_once("make24 ").unwrap().1).ok().starts_with("1 1 1 8 makes 24"));
}

#[test]
fn a_typed_puzzle_has_its_cards_jokers_and_target() {
    for (typed, cards, jokers, target) in [
        ("1,2,3,4,5,25=65", &[1, 2, 3, 4, 5, 25][..], 0, Some(65)),
        ("（2）8、3 ＝ 1,000", &[8, 3], 0, Some(1000)),
        ("1、3388", &[3, 3, 8, 8], 0, None),
        ("(3) (8)", &[3, 8], 0, None),
        ("[3,3] [8,8]", &[3, 3, 8, 8], 0, None),
        ("13 ? Joker 13", &[13, 13], 2, None),
        ("红桃A 1 7 大王", &[1, 1, 7], 1, None),
        ("117？", &[1, 1, 7], 1, None),
    ] {
        let puzzle = TypedPuzzle::parse(typed, &Rules::default()).unwrap();
        assert_eq!((&puzzle.cards[..], puzzle.jokers, puzzle.target), (cards, jokers, target), "{typed}");
    }
    for typed in ["3 ? ? ?", "3 3 8 8?", "3 8 =", "3 8 = 1 = 2", "1、3 3 8", "98, [44,19,35]", "1.5 2 3 4"] {
        assert!(TypedPuzzle::parse(typed, &Rules::default()).is_err(), "{typed}");
    }
    assert!("3 8 = 11".parse::<Hand>().is_err() && "3 8 ?".parse::<Hand>().is_err());
    assert_eq!(run("check 3 8 11 --target-last --answer 3+8 --format json").json()["correct"], true);
    assert_eq!(
        ["8833", "33?", "12", "3 38"].map(|run| Rules::default().space_cards(run)),
        ["8 8 3 3", "3 3 ?", "12", "3 38"]
    );
}

#[test]
fn a_joker_gives_a_row_for_each_card_that_the_deck_still_has() {
    for command in ["query", "solve"] {
        let solvable = |hand: &str| {
            let rows = run(&format!("{command} {hand} --format csv")).csv();
            (
                rows.len(),
                rows.into_iter().filter(|row| row["solvable"] == "true").map(|row| row["hand"].clone()).collect_vec(),
            )
        };
        assert_eq!(solvable("1 1 7 ?").1, ["1 1 2 7", "1 1 3 7", "1 1 4 7", "1 1 5 7", "1 1 7 10"]);
        let (count, hands) = solvable("13 13 joker 王");
        assert_eq!((count, hands.len()), (91, 39));
    }
    let rows = run("solve 100 7 ? --preset countdown --target 107 --format json").json_lines();
    assert_eq!(rows.len(), 13, "there is only one 100");
    for row in run("solve 4 6 ? = 10 --preset make-ten --whole-steps --format json").json_lines() {
        let cards: Vec<u16> = serde_json::from_value(row["hand"].clone()).unwrap();
        assert_eq!(row["solvable"], naive::reachable(&cards, true, false).contains(&10), "{row}");
    }
    assert_eq!(run("solve 1 ? --target 99").exits(1).out.lines().count(), 13);
    run("check 3 ? --answer 3*8").refused(&["joker"]);
    run("solve 3 ? --targets 1..9").refused(&["joker"]);
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn a_hand_reads_back_in_any_order(cards in prop::collection::vec(0..=1000u16, 2..=8), gap in "[ ,;，、　]{1,2}") {
        let read = hand(&cards.iter().join(&gap));
        prop_assert_eq!(read.cards(), cards.iter().copied().sorted().collect_vec());
        prop_assert_eq!(hand(&read.to_string()), read);
    }

    #[test]
    fn any_text_is_a_hand_or_a_printable_error(text in prop_oneof![".{0,20}", "[0-9AJQKTshdc ,.♠３红桃\u{1b}-]{0,14}"]) {
        match text.parse::<Hand>() {
            Ok(hand) => prop_assert!((1..=8).contains(&hand.cards().len())),
            Err(error) => prop_assert!(!error.to_string().contains(char::is_control)),
        }
    }
}
