//! Seeded properties of whole replies.

use std::sync::LazyLock;

use itertools::Itertools;
use make24::{Grader, Preset, Record, Rules, Verdict};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::sentences;
use crate::naive::{self, Exact};
use crate::support::*;

static SOLVABLE: LazyLock<Vec<Record>> = LazyLock::new(|| classic().into_iter().filter(Record::is_solvable).collect());

/// The claims that `docs/reference.md` lists for `--strict`.
fn strict_claims() -> Vec<String> {
    let manual = std::fs::read_to_string(project("docs/reference.md")).unwrap();
    let list = manual.split("\n\n").find(|paragraph| paragraph.starts_with("> `no solution`")).unwrap();
    list.split('`').skip(1).step_by(2).map(String::from).collect()
}

/// Plays one step on the table, if it is legal, and writes it.
pub fn play(table: &mut Vec<Exact>, (first, op, second): (Index, char, Index)) -> Option<String> {
    let mut rest = table.clone();
    let left = rest.remove(first.index(rest.len()));
    let right = rest.remove(second.index(rest.len()));
    let value = naive::apply(left, op, right)?;
    rest.push(value);
    *table = rest;
    let operand = |number: Exact| {
        if number.is_integer() && number >= Exact::from(0) { number.to_string() } else { format!("({number})") }
    };
    Some(format!("{} {op} {} = {value}", operand(left), operand(right)))
}

pub fn step() -> impl Strategy<Value = (Index, char, Index)> {
    (any::<Index>(), select(&['+', '-', '*', '/'][..]), any::<Index>())
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn a_right_answer_followed_by_harmless_sentences_stays_right(
        record in any::<Index>(),
        layout in 0..4_usize,
        remarks in prop::collection::vec(select(sentences("remarks")), 1..3),
    ) {
        let record = record.get(&SOLVABLE);
        let solution = &record.solutions()[0];
        let answer = match layout {
            0 => format!("{solution} = 24. "),
            1 => format!("{solution}\n"),
            2 => format!("Answer: {}\n\n", solution.expr().school()),
            _ => solution.steps().iter().map(|step| format!("{step}\n")).join(""),
        };
        let reply = answer + &remarks.join("\n");
        let grade = Grader::new(&Rules::default()).grade(record.hand().cards(), &reply).unwrap();
        prop_assert!(grade.is_correct(), "{:?}: {}", reply, grade.message());
    }

    /// An abandoned step is a legal one that is then undone. The target is what the last step makes, or one more.
    #[test]
    fn abandoned_steps_change_no_verdict(
        cards in prop::collection::vec(0..14_u16, 2..=6),
        turns in prop::collection::vec((prop::collection::vec(step(), 0..4), step()), 5),
        (spare_cards, miss, between) in (any::<bool>(), 0..2_i128, select(&["\n", ", ", "\nNo, go back.\n"][..])),
    ) {
        let mut table = cards.iter().map(|&card| Exact::from(i128::from(card))).collect_vec();
        let (mut kept, mut all) = (Vec::new(), Vec::new());
        for (abandoned, step) in turns.into_iter().take(cards.len() - 1) {
            all.extend(abandoned.into_iter().filter_map(|step| play(&mut table.clone(), step)));
            let step = play(&mut table, step).or_else(|| play(&mut table, (step.0, '+', step.2))).unwrap();
            kept.push(step.clone());
            all.push(step);
        }
        let target = u32::try_from(table[0].to_integer().abs() + miss).unwrap_or(0).min(1000);
        let rules = Rules::builder(Preset::Classic).target(target).spare_cards(spare_cards).build().unwrap();
        // With spare cards, an earlier step that makes the target has won already.
        let won = format!("= {target}");
        prop_assume!(!spare_cards || !all[..all.len() - 1].iter().any(|step| step.ends_with(&won)));
        let expected = if table[0] == Exact::from(i128::from(target)) { Verdict::Correct } else { Verdict::WrongValue };
        for steps in [kept, all] {
            let grade = Grader::new(&rules).grade(&cards, &steps.join(between)).unwrap();
            prop_assert_eq!(grade.verdict(), expected, "{:?}: {}", steps, grade.message());
        }
    }

    #[test]
    fn no_other_sentence_is_a_strict_claim(
        words in prop::collection::vec(select([sentences("claims"), sentences("not-claims"), strict_claims()].concat()), 1..3),
        (skipped, taken) in (0..3_usize, 1..12_usize),
    ) {
        static CLAIMS: LazyLock<Vec<String>> = LazyLock::new(strict_claims);
        let sentence = words.iter().flat_map(|words| words.split(' ')).skip(skipped).take(taken).join(" ");
        prop_assume!(!sentence.contains(['<', '\\', '{', '$', '*', '\n']));
        let grade = super::grade("1 1 1 2", &format!("<answer>{sentence}</answer>"), true);
        let bare = sentence.strip_suffix(['.', '。', '!', '！']).unwrap_or(&sentence).to_lowercase().replace('_', " ");
        prop_assert_eq!(grade.is_correct(), CLAIMS.contains(&bare), "{}", sentence);
    }
}

#[test]
fn every_claim_in_the_manual_is_a_strict_claim() {
    let claims = strict_claims();
    assert!(claims.len() > 10);
    let marked = |claim: &String| {
        [format!("<answer>{}.</answer>", claim.to_uppercase()), format!(r"\boxed{{\text{{{claim}}}}}")]
    };
    super::assert_all("1 1 1 2", true, make24::Grade::is_correct, &claims.iter().flat_map(marked).collect_vec());
}
