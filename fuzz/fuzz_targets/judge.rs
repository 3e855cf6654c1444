//! Any run of numbers and signs gets a grade under any rules, and a right one makes the target.
#![no_main]

use libfuzzer_sys::fuzz_target;
use make24::{Grader, Grading, Number, Position, Setup};

/// Each byte of the input picks one of these, so that nearly every input reaches the arithmetic.
#[rustfmt::skip]
const SYMBOLS: [&str; 32] = [
    "0", "1", "2", "3", "8", "24", "1000", "0.5", "8/3", "170141183460469231731687303715884105727",
    "+", "-", "*", "/", "^", "**", "!", "²", "⁻", "√", "(", ")", "{", "}", r"\frac",
    "=", "≠", ",", " ", "\n", "\n3*8=24\n", "\n8/3=8/3\n",
];
const OPS: [&str; 4] = ["+-*/", "+-*/^!", "+*^", "-/!"];
const HANDS: [&[u16]; 4] = [&[3, 3, 8, 8], &[0, 1, 2], &[24], &[1, 1, 2, 2, 3, 3, 8, 8, 24, 1000, 1000, 1000]];

fuzz_target!(|bytes: &[u8]| {
    let Some((&choices, symbols)) = bytes.split_first() else { return };
    let is_chosen = |bit: u8| choices & (1 << bit) != 0;
    let answer: String = symbols.iter().map(|&byte| SYMBOLS[usize::from(byte) % SYMBOLS.len()]).collect();
    let (ops, cards) = (OPS[usize::from(choices) % OPS.len()], HANDS[usize::from(choices >> 2) % HANDS.len()]);
    let (whole_steps, spare_cards) = (Some(is_chosen(4)), Some(is_chosen(5)));
    let rules = Setup { ops: ops.parse().ok(), whole_steps, spare_cards, ..Setup::default() }.build().unwrap();
    let grader = Grader::new(&rules).grading(Grading { unary_minus: is_chosen(6), ..Grading::default() });

    // Only a small hand is explained, since that searches its positions.
    let grade = grader.explain(is_chosen(7) && cards.len() <= 3).grade(cards, &answer).unwrap();
    assert!(!grade.is_correct() || grade.value == Some(Number::from_integer(24)));
    // A step that can't be played is an error, and never a panic.
    let _ = grader.play(&"-1 8/3 3 8".parse::<Position>().unwrap(), &answer);
});
