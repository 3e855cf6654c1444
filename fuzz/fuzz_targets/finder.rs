//! Any text gets a grade that is safe to print, and none is an expression that solves an unsolvable hand.
#![no_main]

use libfuzzer_sys::fuzz_target;
use make24::{Grader, Grading, Reward, Setup, Verdict};

fuzz_target!(|bytes: &[u8]| {
    let Some((&choices, text)) = bytes.split_first() else { return };
    let is_chosen = |bit: u8| choices & (1 << bit) != 0;
    let reply = String::from_utf8_lossy(text);
    // With the four operators, 1 2 3 4 makes 24 and can't make 29.
    let target = if is_chosen(0) { 24 } else { 29 };
    let rules = Setup { target: Some(target), spare_cards: Some(is_chosen(1)), ..Setup::default() }.build().unwrap();
    let grader = Grader::new(&rules).grading(Grading {
        strict: is_chosen(2),
        thinking: is_chosen(3),
        explain: is_chosen(4),
        unary_minus: false,
    });

    let grade = grader.grade(&[1, 2, 3, 4], &reply).unwrap();
    assert!(!grade.message().contains(char::is_control));
    assert!(!(target == 29 && grade.is_correct() && grade.value.is_some()));
    assert!(!(target == 29 && grade.verdict() == Verdict::WrongClaim));
    // The first line serves as a prompt, so that the rest may copy it.
    let (prompt, reply) = reply.split_once('\n').unwrap_or_default();
    let verdict = Reward::default().verdict(&rules, &[1, 2, 3, 4], reply, prompt).unwrap();
    assert!(!(target == 29 && verdict == Verdict::WrongClaim));
});
