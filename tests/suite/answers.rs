//! The grader.

use itertools::Itertools;
use make24::Verdict::{self, *};
use make24::{Hand, Preset, Rules, check};
use proptest::prelude::*;
use serde_json::json;

use crate::naive;
use crate::support::*;

#[track_caller]
fn assert_verdicts(cards: &str, verdict: Verdict, answers: &[&str]) {
    for answer in answers {
        let grade = check(&hand(cards), answer, &Rules::default());
        assert_eq!(grade.verdict(), verdict, "{answer}: {}", grade.message());
    }
}

#[test]
fn every_case_gets_its_verdict() {
    for case in cases("answers.tsv") {
        let [cards, flags, answer, verdict] = &case[..] else { panic!("{case:?}") };
        let graded = run_with(&format!("check {cards} {flags} --format json --answer"), answer);
        assert_eq!(&graded.answer("correct")["verdict"], verdict, "{case:?}");
    }
}

#[test]
fn other_spellings_of_the_same_kinds_get_the_same_verdicts() {
    assert_verdicts(
        "1 2 3 4",
        Correct,
        &[
            "１×２×３×４",
            "4(1+2+3)",
            "(1+2+3)4",
            "A*2*3*4",
            "1 ✕ 2 ⋅ 3 ∗ 4",
            "[1+3]×{2+4}",
            "1*2*3*4 = 6*4 = 24",
            "= 1*2*3*4",
            "1*2*3*4=",
            "1*2*3*4 is it",
            r"\(1 \times 2 \times 3 \times 4\)",
            r"$$\frac{2 \cdot 3 \cdot 4}{1}$$",
            r"4 \div \tfrac{1}{2 \times 3}",
            "1+2=3；3+3=6；6×4=24",
            "1+3=4; 2+4=6; 4*6=24.",
            "**Answer:** 1*2*3*4",
            "**Final answer: 1*2*3*4**",
            "答案：1×2×3×4＝24。",
            "Let me think.\n1+2+3+4 = 10, no.\n\nAnswer: `1*2*3*4`\n\n",
            "<answer>1+2</answer> or <answer>\n1*2*3*4\n</answer> Done.",
            r"\boxed{10} no, \boxed{{1}\times2\times3\times4}",
            "```\n1*2*3*4\n```",
        ],
    );
    assert_verdicts(
        "1 1 1 1",
        Correct,
        &["None", "No solution.", "**Answer:** IMPOSSIBLE", r"\boxed{\text{no solution}}", "答案：无解。"],
    );
    assert_verdicts(
        "1 2 3 4",
        IllegalOperator,
        &["√4*3*2*2", r"\sqrt{4}*3", "2³*3", "4%3", "4*3*(-2)*(-1)", "4*3*2*-1", "2^{3}*(4-1)", "pow(2,3)", "4！"],
    );
    assert_verdicts("1 2 3 4", Syntax, &["1*2*3*", "1 2 3 4", "(1*2)*3*4)", "4/(1)(2*3)", "()", "1*2+*3*4"]);
    assert_verdicts(
        "1 2 3 4",
        WrongCards,
        &["24", "12*2", "1*2*3*4*1", "2*3*4", "2*3=6, 6*4=24", "1+2=3, 3+3=6, 6+6=12, 12*2=24"],
    );
}

#[test]
fn markup_is_not_mistaken_for_arithmetic() {
    assert_verdicts(
        "1 2 3 4",
        Correct,
        &[
            "**Answer:** (1+2+3)×4 = **24**",
            "**Answer:** **(1+2+3)×4 = 24**",
            "**(1+2+3)×4** = 24 ✅",
            "**答案：**(1+2+3)×4",
            "*Answer:* 1*2*3*4",
            r"\textbf{Answer:} 1*2*3*4",
            "【答案】1×2×3×4",
            "#### 1*2*3*4",
            "<think>10?</think>1*2*3*4",
            r"\[1+2+3\]\*4",
            r"\[ (1+2+3) \times 4 &= 24 \]",
            r"\(1+2=3\), \(3+3=6\), \(6*4=24\)",
            "「1+2+3」×4",
            r"\boxed{1*2*3*4} so \boxed{",
        ],
    );
    assert_verdicts(
        "1 2 3 4",
        IllegalOperator,
        &["**2**3*(4-1)**", "2**3*(4-1)", "1**+2**+3*4", "**Answer:** 2 ** 3 * (4-1)"],
    );
    assert_verdicts("1 1 1 1", Correct, &["本题无解", "No solution is possible.", "**There is no valid solution.**"]);
    assert_verdicts("1 1 1 1", Syntax, &["not impossible", "none of my ideas"]);
}

#[test]
fn a_message_says_what_to_fix() {
    for (answer, words) in [
        ("2*3*4", "still need to use 1"),
        ("1*2*3*4+7", "no card left for 7"),
        ("1+2=3, 3*3=6, 6*4=24", "Step 2 is false: it makes 9, not 6"),
        ("1*(2*3*4", "`(` at character 3 is not closed"),
        ("1/2+3+4", "makes 15/2, not 24"),
    ] {
        let grade = check(&hand("1 2 3 4"), answer, &Rules::default());
        assert!(grade.message().contains(words), "{}", grade.message());
    }
}

#[test]
fn the_value_is_exact_or_null() {
    let value = |answer| run_with("check 1 2 5 5 --format json --answer", answer).exits(1).json()["value"].clone();
    assert_eq!(
        ["5*5-1/2", "1-2-5-5", "5*5-1", "(1+2)/(5-5)"].map(value),
        [json!("49/2"), json!("-11"), json!(null), json!(null)]
    );
}

#[test]
fn an_answer_past_a_limit_is_syntax_and_names_the_limit() {
    let nested = |depth| format!("{}1{}*2*3*4", "(".repeat(depth), ")".repeat(depth));
    assert_verdicts("1 2 3 4", Correct, &[&nested(64), &("thinking\n".repeat(100_000) + "1*2*3*4")]);
    for (answer, limit) in
        [(nested(65), "64"), ("1+".repeat(600) + "1", "1,000"), ("thinking\n".repeat(200_000), "1 MiB")]
    {
        let grade = check(&hand("1 2 3 4"), &answer, &Rules::default());
        assert!(grade.verdict() == Syntax && grade.message().contains(limit), "{}", grade.message());
    }
}

#[test]
fn every_solution_that_is_printed_is_accepted_in_each_notation() {
    for (flags, rules) in [
        ("", Rules::builder(Preset::Classic)),
        ("--preset make-ten", Rules::builder(Preset::MakeTen)),
        ("--deck 0..4 --cards 5 --target 7", Rules::builder(Preset::Classic).target(7)),
    ] {
        let (rules, hands) = (rules.build().unwrap(), run(&format!("list --solvable {flags} --format csv")).ok());
        let rows = piped(&format!("solve --file - --steps {flags} --format json"), &*hands).exits(0).json_lines();
        assert!(rows.len() > 30 && rows.len() == hands.lines().count() - 1, "{flags}");
        for row in rows {
            let cards = hand(&row["hand"].to_string());
            for text in ["solutions", "steps"].iter().flat_map(|key| row[key].as_array().unwrap()) {
                let grade = check(&cards, text.as_str().unwrap(), &rules);
                assert!(grade.is_correct(), "{text}: {}", grade.message());
            }
        }
    }
}

/// The same random expression in plain ASCII and in a random mix of notations.
fn expressions() -> impl Strategy<Value = (String, String)> {
    let card = prop_oneof![0..14u16, 0..=1000u16].prop_map(|card| (card.to_string(), card.to_string()));
    card.prop_recursive(3, 8, 2, |inner| {
        (inner.clone(), 0..4usize, inner, 0..3usize).prop_map(|(left, op, right, style)| {
            let signs = [["+", "＋", " + "], ["-", "−", "—"], ["*", "×", r"\times "], ["/", "÷", ":"]][op];
            let (open, close) = [("[", "]"), ("（", "）"), (r"\left(", r"\right)")][style];
            let fancy = match (op, style) {
                (3, 2) => format!(r"\frac{{{}}}{{{}}}", left.1, right.1),
                _ => format!("{open}{}{}{}{close}", left.1, signs[style], right.1),
            };
            (format!("({}{}{})", left.0, signs[0], right.0), fancy)
        })
    })
}

fn noise() -> impl Strategy<Value = String> {
    let pieces = r"1 2 3 4 0 24 8/3 .5 99999999999999999999999999999999999999 + - * / ( ) [ ] { } = , ; : K x ３ ² ！ \ \frac \boxed{ \left $ ** <answer> </answer> Answer: 答案： none";
    let piece = prop::sample::select(pieces.split(' ').chain([" ", "\n", "\u{1b}"]).collect_vec());
    prop_oneof![1 => ".{0,30}", 4 => prop::collection::vec(piece, 0..24).prop_map(|pieces| pieces.concat())]
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn printing_then_parsing_keeps_the_value_and_the_cards((plain, fancy) in expressions()) {
        let cards = plain.split(|c: char| !c.is_ascii_digit()).filter_map(|card| card.parse().ok()).collect_vec();
        for text in [&plain, &fancy] {
            let grade = check(&Hand::new(&cards).unwrap(), text, &Rules::default());
            let value = naive::evaluate(&plain).map(|worked| worked.value);
            prop_assert_eq!(grade.value, value, "{}: {}", text, grade.message());
            prop_assert_eq!(grade.verdict() == DivisionByZero, value.is_none());
        }
    }

    #[test]
    fn any_text_gets_a_printable_grade_and_none_solves_an_unsolvable_hand(text in noise()) {
        let rules = Rules::builder(Preset::Classic).target(29).build().unwrap();
        let grade = check(&hand("1 2 3 4"), &text, &rules);
        prop_assert!(!grade.message().contains(char::is_control));
        prop_assert!(!grade.is_correct() || text.contains("none"));
    }
}
