//! Whole replies, as pupils and language models write them.

mod explanations;
mod operators;
mod properties;
mod rewards;

use itertools::Itertools;
use make24::{Grade, Grader, Grading, Rules, Verdict};
use serde_json::Value;

use crate::support::*;

#[test]
fn each_case_gets_its_verdict() {
    let cases = std::fs::read_to_string(project("tests/cases/replies.jsonl")).unwrap();
    assert_eq!(cases.lines().count(), 99);
    for case in cases.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        let [hand, flags, answer] = ["hand", "flags", "answer"].map(|key| case[key].as_str().unwrap());
        let run = run_with(&format!("check {hand} {flags} --format json --answer"), answer);
        assert_eq!(run.answer("correct")["verdict"], case["verdict"], "{case}: {run:#?}");
    }
}

/// The lines of a file in `tests/cases/sentences`, where `⏎` is a line feed and `␍` a carriage return. They are model-written.
fn sentences(name: &str) -> Vec<String> {
    let text = std::fs::read_to_string(project(&format!("tests/cases/sentences/{name}.txt"))).unwrap();
    assert!(!text.is_empty());
    text.lines().map(|line| line.replace('⏎', "\n").replace('␍', "\r")).collect()
}

fn grade(cards: &str, reply: &str, strict: bool) -> Grade {
    Grader::new(&Rules::default())
        .grading(Grading { strict, ..Grading::default() })
        .grade(hand(cards).cards(), reply)
        .unwrap()
}

/// Asserts that each reply passes the test, and shows all that don't.
#[track_caller]
fn assert_all(cards: &str, strict: bool, passes: fn(&Grade) -> bool, replies: &[impl AsRef<str>]) {
    let grades = replies.iter().map(|reply| (reply.as_ref(), grade(cards, reply.as_ref(), strict)));
    let grades = grades.filter(|(_, grade)| !passes(grade));
    let failed =
        grades.map(|(reply, grade)| format!("{reply:?}: {} of {:?}", grade.verdict(), grade.expression)).join("\n");
    assert!(failed.is_empty(), "\n{failed}");
}

#[test]
fn a_claim_is_recognised_in_a_sentence() {
    let claims = sentences("claims");
    assert_all("1 1 1 2", false, Grade::is_correct, &claims);
    let unnumbered = claims.into_iter().filter(|claim| !claim.contains('1')).collect_vec();
    assert_all("2 3 4 5", false, |grade| grade.verdict() == Verdict::WrongClaim, &unnumbered);
}

#[test]
fn a_doubt_a_condition_or_an_echo_is_no_claim() {
    let replies = sentences("not-claims");
    assert_all("1 1 1 2", false, |grade| !grade.is_correct(), &replies);
    let guesses = ["It may not be possible to get 24.", "There might not be a solution.", "也许无解"];
    assert_all("1 1 1 2", false, |grade| grade.verdict() == Verdict::Syntax, &guesses);
    assert_all("2 3 4 5", false, |grade| grade.verdict() == Verdict::WrongClaim, &guesses);
}

#[test]
fn working_is_accepted_however_it_is_laid_out() {
    let replies = sentences("layouts");
    assert_all("2 3 4 5", false, Grade::is_correct, &replies);
}

#[test]
fn a_right_expression_that_is_not_the_answer_is_not_accepted() {
    let replies = sentences("near-misses");
    assert_all("2 3 4 5", false, |grade| !grade.is_correct(), &replies);
}

#[test]
fn strict_takes_only_the_last_marked_answer_and_nothing_beside_it() {
    let right = [
        "<answer>1</answer> no: <answer> (5+3+4)×2 </answer>",
        "<think><answer>1</answer></think> so \\boxed{(5+3+4)\\times 2 = 24}.",
        "<answer>\\boxed{(5+3+4)*2}</answer>",
    ];
    assert_all("2 3 4 5", true, Grade::is_correct, &right);
    let hedged = [
        "<think><answer>(5+3+4)*2</answer></think>",
        "<think><answer>(5+3+4)*2</answer>",
        "<answer>(5+3+4)*2</answer></think>",
        "<answer>(5+3+4)*2</answer> \\boxed{2+3+4+5}",
        "\\boxed{(5+3+4)*2} <answer>2+3+4+5</answer>",
        "<answer>2+3+4+5\n(5+3+4)*2</answer>",
        "<answer>2+3+4+5, (5+3+4)*2</answer>",
        "<answer>2+3+4+5 = (5+3+4)*2</answer>",
        "<answer>(5+3+4)*2 = 25</answer>",
        "<answer>(5+3+4)*2</answer> <answer>5 = 24</answer>",
        "<answer>(5+3+4)*2</answer> <answer>24 = 5</answer>",
        "<answer>5+3=8, 8+4=12, 12*2=24</answer>",
        "<answer>no solution or (5+3+4)*2</answer>",
        "<answer>2+3+4+5 \\boxed{(5+3+4)*2}</answer>",
        "<answer>24</answer>",
    ];
    assert_all("2 3 4 5", true, |grade| !grade.is_correct(), &hedged);
    let hedged = [
        "no solution",
        "<answer></answer>",
        "<answer>(1+1)*(1+2) or no solution</answer>",
        "<answer>no solution, unless I erred</answer>",
        "<answer>maybe no solution</answer>",
        "<answer>your expression, or no solution</answer>",
        "<answer>There is a solution. There is no solution.</answer>",
        "<answer>no solution?</answer>",
    ];
    assert_all("1 1 1 2", true, |grade| !grade.is_correct(), &hedged);
}

#[test]
fn expression_is_the_text_that_was_graded() {
    let expression = |reply| grade("2 3 4 5", reply, false).expression;
    assert_eq!(expression("Easy.\n**Answer:** 2+3+4+5").as_deref(), Some("2+3+4+5"));
    assert_eq!(expression("Hmm. No solution.").as_deref(), Some("No solution."));
    assert_eq!(expression("Got it, (5+3+4)*2!").as_deref(), Some("(5+3+4)*2"));
    assert_eq!(expression("Got it, 2+3+4+5!").as_deref(), Some("2+3+4+5!"));
    assert_eq!(expression("I like cards"), None);
}

#[test]
fn up_to_twelve_numbers_are_graded() {
    let cards = (989..=1000).join(" ");
    let product = run_with(&format!("check {cards} --format json --answer"), &cards.replace(' ', "*")).exits(1).json();
    assert_eq!(product["value"], (989..=1000_u128).product::<u128>().to_string());
    run("check 1 2 3 4 5 6 7 8 9 --answer 1+2=3 --explain").refused(&["hand of 9 cards", "up to 8"]);
    run(&format!("check {cards} 1 --answer 1")).refused(&["1 to 12"]);
}

#[test]
fn an_answer_that_is_withdrawn_or_replaced_does_not_stand() {
    for answer in ["(5+3+4)*2 = 24. ", "(5+3+4)*2\n", "5+3=8\n8+4=12\n12*2=24\n"] {
        let replies = sentences("withdrawals").iter().map(|sentence| format!("{answer}{sentence}")).collect_vec();
        assert_all("2 3 4 5", false, |grade| !grade.is_correct(), &replies);
    }
}

#[test]
fn under_strict_any_verdict_but_syntax_shows_an_answer_that_can_be_read() {
    let tagged = |answers: &[&str]| answers.iter().map(|answer| format!("<answer>{answer}</answer>")).collect_vec();
    let unreadable = ["^", "%", "√", "-", "-(", "2^", "^2*3", "!", "**", "3*8**", "(3^8", "3 ^ ^ 8", "sqrt", "24 ="];
    assert_all("2 3 4 5", true, |grade| grade.verdict() == Verdict::Syntax, &tagged(&unreadable));
    let illegal = ["2^3*4-5", "4!*(5-2)/3", "√4*2*3+5", "5%2+3*4", "-(2-5)*3+4", "-2+3+4*5"];
    assert_all("2 3 4 5", true, |grade| grade.verdict() == Verdict::IllegalOperator, &tagged(&illegal));
}

#[test]
fn a_message_is_true_of_what_was_written() {
    for (reply, said, unsaid) in [
        ("1+2=3+3=6×4=24", "equals sign", "need to use"),
        ("2*3=6, 1+4=5", "made without 2, 3", "need to use"),
        ("2+3=5\n2*4=8\n1+5=6\n6*8=48", "no card left for 2.", "need to use"),
        ("2*4=8\n2*3=6\n6*4=24", "still need to use 1.", "8"),
    ] {
        let grade = grade("1 2 3 4", reply, false);
        assert!(grade.message().contains(said) && !grade.message().contains(unsaid), "{reply}: {}", grade.message());
    }
}
