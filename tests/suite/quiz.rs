//! `play`.

use itertools::Itertools;
use make24::{Database, Lang, Preset, Record, Rules, Solutions};

use crate::support::*;

fn dealt(transcript: &str) -> Vec<Record> {
    let hands = transcript.lines().filter_map(|line| line.strip_prefix("Hand ")?.split_once(':'));
    hands.map(|(_, cards)| Database::classic().get(&hand(cards)).unwrap()).collect()
}

#[test]
fn a_scripted_game_is_graded_and_scored() {
    let records = dealt(&piped("play --seed 5", "\n".repeat(20)).ok());
    assert!(records[..20].iter().any(|record| !record.is_solvable()));
    let answers = records[..20]
        .iter()
        .map(|record| record.solutions().first().map_or("no solution", |solution| solution.as_str()));
    // A wrong try, hints to the last and a right answer; 18 more right; one given up; and one never tried.
    let script = format!("1+\n?\n？\n?\n?\n{}\n\nx\n", answers.take(19).join("\n"));
    let transcript = piped("play --seed 5", script).ok();
    assert_eq!(dealt(&transcript), records);
    for words in ["stops too soon", "no more hints", "Answer: "] {
        assert!(transcript.contains(words), "{transcript}");
    }
    assert!(transcript.ends_with("Score: 19 of 20 hands.\n") && !transcript.contains('\u{1b}'), "{transcript}");
}

#[test]
fn the_quiz_deals_as_a_real_deck_does() {
    let records = dealt(&piped("play --seed 1", "\n".repeat(4000)).ok());
    // 67.6% of real deals have four different values, and 39.3% of hands do.
    let different = records.iter().filter(|record| record.hand().cards().iter().all_unique()).count();
    assert!((2600..2800).contains(&different), "{different}");
}

#[test]
fn the_quiz_follows_filters_house_rules_and_language() {
    let levels = dealt(&piped("play --level 1", "\n".repeat(30)).ok()).iter().map(Record::level).collect_vec();
    assert_eq!(levels, [Some(1); 31]);
    let faces = piped("play --preset faces-one --seed 1", "\n".repeat(30)).ok();
    assert!(faces.contains("A, J, Q and K count 1.") && faces.contains("K♠"), "{faces}");
    assert!(piped("play --unsolvable --lang zh", "无解\n").ok().ends_with("共 1 题，答对 1 题。\n"));
    run("play --with 99").refused(&["0 hands match"]);
}

#[test]
fn a_pupil_goes_one_step_at_a_time_and_hints_follow() {
    let script = "3+3\n?\nu\n8/8=2\n5+3\n8÷3\n?\n?\n3-8/3\n8/(1/3)\nx\n";
    let transcript = piped("play --with 3 --with 3 --with 8 --with 8 --seed 1", script).ok();
    let mut rest = transcript.as_str();
    for words in [
        "On the table: 6 8 8",
        "can't make 24. Undo",
        "On the table: 3 3 8 8",
        "it makes 1, not 2",
        "no 5 left",
        "On the table: 8/3 3 8",
        "Use 3 and 8/3 next",
        "Try 3 − 8/3 = 1/3",
        "On the table: 1/3 8",
        "Right",
        "Score: 1 of 1 hand.",
    ] {
        rest = rest.split_once(words).unwrap_or_else(|| panic!("no `{words}` in\n{transcript}")).1;
    }
}

#[test]
fn the_quiz_is_all_in_chinese() {
    let transcript = piped(
        "play --with 2 --with 3 --with 4 --with 5 --lang zh --seed 1",
        "提示\n5加3\n提示\n撤销\n3×3\n1+\n\n退出\n",
    )
    .ok();
    assert!(transcript.contains("桌上还有：2 4 8") && transcript.ends_with("答对 0 题。\n"), "{transcript}");
    assert!(!transcript.contains(|c: char| c.is_ascii_lowercase() || c == '*'), "{transcript}");
}

#[test]
fn a_line_may_hold_several_steps_and_a_losing_last_one_is_not_played() {
    let script = "3+3=6, 6+8=14\nhelp\n14+8\nu\n";
    let transcript = piped("play --with 3 --with 3 --with 8 --with 8 --seed 1", script).ok();
    let turns = transcript.split("\n> ").collect_vec();
    assert_eq!(turns[1], "3 + 3 = 6\n6 + 8 = 14\nOn the table: 8 14");
    assert!(turns[2].contains("u undoes a step"), "{transcript}");
    assert!(turns[3].ends_with("That wasn't played.\nOn the table: 8 14"), "{transcript}");
    assert_eq!(turns[4], "On the table: 6 8 8");
}

#[test]
fn each_hand_of_countdown_has_its_own_target_and_is_graded_by_it() {
    let play = "play --preset countdown --solvable --large 4 --seed 1";
    let shown = piped(play, "\n".repeat(5)).ok();
    let after = |words: &'static str| shown.lines().filter_map(move |line| Some(line.split_once(words)?.1));
    let targets = after("Target: ").map(|target| target.parse::<u32>().unwrap()).collect_vec();
    assert!(targets.len() == 6 && targets.iter().all_unique() && targets.iter().all(|it| (100..=999).contains(it)));
    assert!(shown.starts_with("Make each hand's target"), "{shown}");
    assert!(piped(play, after("Answer: ").join("\n")).ok().ends_with("Score: 5 of 5 hands.\n"));
    assert!(piped("play --targets 7..7", "").ok().contains("Target: 7\n"));
}

#[test]
fn a_hint_finds_all_solutions_up_to_six_cards_and_says_so_above() {
    let play = |cards: &str, flags: &str, script: &str| {
        let held = cards.split(' ').map(|card| format!("--with {card}")).join(" ");
        piped(&format!("play --cards {} {held} {flags}", cards.split(' ').count()), script).ok()
    };
    let rules = Rules::builder(Preset::Countdown).target(952).build().unwrap();
    let hints = make24::solve(&hand("3 6 25 50 75 100"), &rules, Solutions::All).unwrap().hints(Lang::En);
    assert!(play("3 6 25 50 75 100", "--preset countdown --target 952", "?\n").contains(&hints[0]));
    // Seven numbers are too many for a hint, and the quiz goes on.
    let transcript = play("1 2 3 4 5 6 7 8", "--deck 1..8x1", "?\n1+2\n?\n\n");
    assert!(transcript.contains("stop at 6 cards") && transcript.contains("Answer: "), "{transcript}");
}

#[test]
fn the_help_follows_the_operators_and_a_factorial_can_end_a_game() {
    let help = piped("play --ops +-", "").ok();
    assert!(help.contains("with + − and") && !help.contains(['×', '^', '!']), "{help}");
    let transcript = piped("play --ops +^! --with 1 --with 1 --with 1 --with 1", "1+1\n2+1\n3+1\n4!\n").ok();
    for words in ["2^3", "4!", "On the table: 4\n", "Score: 1 of 1 hand."] {
        assert!(transcript.contains(words), "{transcript}");
    }
}

#[test]
fn a_filter_that_no_hand_meets_is_refused_before_the_first_hand() {
    piped("play --targets 1..5 --large 1", "").refused(&["0 hands match"]);
}

#[test]
fn a_hand_with_no_solution_is_not_told_to_undo() {
    let transcript = piped("play --ops +- --with 4 --with 6 --with 9 --with 9", "9-4\n?\n").ok();
    assert!(transcript.contains("There is no solution.") && !transcript.contains("Undo a step"), "{transcript}");
}
