//! Powers, factorials, banned operators and the unary minus.

use itertools::Itertools;
use make24::Verdict::{self, *};
use make24::{Grader, Grading, Lang, Position, Preset, Rules};

use crate::support::*;

fn rules(ops: &str) -> Rules {
    Rules::builder(Preset::Classic).ops(ops).build().unwrap()
}

#[track_caller]
fn assert_verdicts(grader: Grader, cards: &str, verdict: Verdict, answers: &[&str]) {
    for answer in answers {
        let grade = grader.grade(hand(cards).cards(), answer).unwrap();
        assert_eq!(grade.verdict(), verdict, "{answer}: {}", grade.message());
    }
}

#[test]
fn a_power_is_read_in_each_notation_and_groups_to_the_right() {
    let rules = rules("+-*/^");
    let grader = Grader::new(&rules);
    let spellings =
        ["5^2-1*1", "5**2-1*1", "5 ** 2 - 1*1", "5²-1*1", "5^{2}-1*1", "**5**2-1*1**", "5^2=25, 25-1=24, 24*1=24"];
    assert_verdicts(grader, "1 1 2 5", Correct, &spellings);
    assert_verdicts(grader, "1 1 1 5", Correct, &["5¹⁺¹-1"]);
    assert_verdicts(grader, "1 2 3 12", Correct, &["2^1^3*12"]);
    assert_verdicts(grader, "1 2 3 12", WrongValue, &["(2^1)^3*12"]);
    assert_verdicts(grader, "1 2 2 12", Correct, &["12/2^(1-2)", "1-2=-1\n2^-1=1/2\n12/(1/2)=24"]);
    assert_verdicts(grader, "1 1 1 5", WrongCards, &["5²-1*1*1"]);
    assert_verdicts(grader, "1 2 4 12", IllegalStep, &["4^(1/2)*12"]);
    assert_verdicts(grader, "0 1 1 2", IllegalStep, &["0^(1-1)+2", "0^(1-2)+1"]);
    assert_verdicts(grader, "9 10 10 10", IllegalStep, &["10^10*10^9"]);
    assert_verdicts(grader, "1 1 1 4", IllegalOperator, &["4!*1*1*1"]);
}

#[test]
fn a_factorial_binds_tightest_and_is_told_from_an_exclamation() {
    let rules = rules("+-*/^!");
    let grader = Grader::new(&rules);
    let spellings = [
        "(1+1+1+1)!",
        "(1+1+1+1)!=24",
        "(1+1+1+1)! = 24!",
        "(1+1+1+1)! = 4! = 24",
        "Got it! **(1+1+1+1)!**",
        "The answer is (1+1+1+1)!.",
        "（1+1+1+1）！",
        "1+1=2\n1+1=2\n2+2=4\n4!=24",
    ];
    assert_verdicts(grader, "1 1 1 1", Correct, &spellings);
    assert_verdicts(grader, "1 2 3 4", Correct, &["(1+2+3)*4 = 24!", "1+2=3! 3+3=6! 6*4=24!"]);
    assert_verdicts(grader, "1 2 3 4", WrongValue, &["(1+2+3)*4!"]);
    assert_verdicts(grader, "2 3 40", Correct, &["2^3!-40"]);
    assert_verdicts(grader, "3 30", Correct, &["(3!)!/30"]);
    assert_verdicts(grader, "3 30", Syntax, &["3!!/30", "30³!"]);
    assert_verdicts(grader, "1 2", IllegalStep, &["(1-2)!", "(1/2)!"]);
    assert_verdicts(grader, "1000", IllegalStep, &["1000!"]);
    assert_verdicts(grader, "1 4", Correct, &[r"24 = 4! \times 1", "24 = 4! x 1"]);
    assert_verdicts(grader, "1 3", Correct, &["1+3=4, 24=4!"]);
    assert_verdicts(
        grader.grading(Grading { strict: true, ..Grading::default() }),
        "1 1 1 1",
        Correct,
        &["<answer>(1+1+1+1)!</answer>", r"\boxed{(1+1+1+1)! = 24!}"],
    );
}

#[test]
fn a_banned_operator_is_illegal_and_messages_name_only_those_allowed() {
    let rules = rules("+-");
    assert_verdicts(
        Grader::new(&rules),
        "1 2 3 4",
        IllegalOperator,
        &["4(1+2+3)", r"\frac{4}{2}+1+3", "1+2=3, 3*8=24", "1*2*"],
    );
    for (answer, lang) in ["1*2*3*4", "1+2 3+4", "1+2^3+4", "1+2+3 # 4"].into_iter().cartesian_product(Lang::ALL) {
        let grade = Grader::new(&rules).lang(*lang).grade(&[1, 2, 3, 4], answer).unwrap();
        assert!(grade.message().contains("+ −") && !grade.message().contains('÷'), "{}", grade.message());
    }
}

#[test]
fn a_claim_is_judged_by_the_operators_of_the_rules() {
    let claim = ["There is no solution using only addition and subtraction."];
    assert_verdicts(Grader::new(&rules("+-")), "1 2 3 4", Correct, &claim);
    assert_verdicts(Grader::new(&rules("+-*/")), "1 1 1 1", Syntax, &claim);
    assert_verdicts(Grader::new(&rules("+-*/!")), "1 2 3 4 5 6 7", Syntax, &["no solution"]);
}

#[test]
fn a_unary_minus_is_legal_only_when_asked_for() {
    let rules = rules("+-*/");
    let answers = ["-1+5*5*1", "-(1-5*5)*1", "(-5)*(-5)-1*1", "5*5=25\n1-25=-24\n-(-24)*1=24", r"-\frac{1}{1}+5*5"];
    assert_verdicts(Grader::new(&rules), "1 1 5 5", IllegalOperator, &answers);
    let grader = Grader::new(&rules).grading(Grading { unary_minus: true, ..Grading::default() });
    assert_verdicts(grader, "1 1 5 5", Correct, &answers);
    assert_verdicts(grader, "1 1 5 5", WrongCards, &["-1+25"]);
    for answer in answers {
        let grade = grader.explain(true).grade(&[1, 1, 5, 5], answer).unwrap();
        assert_eq!(grade.explanation().unwrap().fatal_step(), None, "{answer}");
    }
}

#[test]
fn powers_and_factorials_are_explained_and_played() {
    for (flags, reply, steps) in [
        ("1 1 1 1 --ops +!", "1+1=2\n2+1=3\n3+1=4\n4!=24", "1+1=2 alive, 2+1=3 alive, 3+1=4 alive, 4!=24 alive"),
        ("1 2 5 --ops -^", "5^2-1", "5^2 = 25 alive, 25 − 1 = 24 alive"),
        ("1 2 5 --ops -^", "5^2=10\n10-1=9", "5^2=10 false"),
        ("1 20 --ops +!", "20!+1", "20! illegal"),
        ("3 8 --ops +-", "3*8", "3 × 8 illegal"),
    ] {
        let grade = run_with(&format!("check {flags} --explain --format json --answer"), reply).answer("correct");
        let show = |step: &serde_json::Value| ["text", "status"].map(|key| step[key].as_str().unwrap()).join(" ");
        assert_eq!(grade["steps"].as_array().unwrap().iter().map(show).join(", "), steps);
    }
    let (rules, start) = (rules("+-*/^!"), "2 3 5 7".parse::<Position>().unwrap());
    let played = Grader::new(&rules).play(&start, "3!, 5² = 25, 25 - 6").unwrap();
    assert_eq!(played.last().unwrap().1.to_string(), "7 19");
}
