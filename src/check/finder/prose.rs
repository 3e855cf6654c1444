//! What the words around arithmetic say: that there is no solution, or that what came before is taken back.

use itertools::Itertools;

use super::phrases::Cue::{self, *};
use super::phrases::cues;
use crate::check::judge::Judge;
use crate::game::Op;

/// How many cues on from "no" or "not" its other half may be, as in "no valid arithmetic expression".
const REACH: usize = 5;
/// The same for "cannot", and for Chinese, which puts a whole description before its noun.
const LONG_REACH: usize = 20;

/// A sentence that says that the cards have no solution.
#[derive(Clone, Copy)]
pub struct Claim<'a> {
    pub text: &'a str,
    /// "It may be impossible" can be wrong, but never right.
    pub is_guess: bool,
    /// A lone "Impossible" among tries may be said of just one of them.
    pub is_terse: bool,
}

/// What a stretch of prose comes to.
#[derive(Default)]
pub struct Gist<'a> {
    /// The last claim that no doubt follows.
    pub claim: Option<Claim<'a>>,
    /// It plainly takes back the arithmetic before it.
    pub withdraws: bool,
    /// It thinks again, which is enough to unsettle a claim before it.
    pub doubts: bool,
}

fn sentences(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    let sentences = text.split_inclusive(['.', '!', '?', ';', '\n', '。', '！', '？', '；']).map(str::trim);
    sentences.filter(|sentence| sentence.contains(|c: char| c.is_alphabetic() || matches!(c, '❌' | '✗')))
}

/// The cues of the words that lead up to something, back to the start of their sentence.
pub fn lead_in(text: &str, judge: &Judge) -> Vec<Cue> {
    let words = text.trim_end().rsplit(['.', '!', '?', '\n', '。', '！', '？']).next().unwrap_or_default();
    if words.contains(char::is_alphabetic) { cues(words, judge.rules) } else { Vec::new() }
}

pub fn gist<'a>(text: &'a str, judge: &Judge) -> Gist<'a> {
    let is_question = |sentence: &str| sentence.ends_with(['?', '？']);
    let mut gist = Gist::default();
    let mut sentences = sentences(text).rev().peekable();
    while let Some(text) = sentences.next() {
        let mut cues = cues(text, judge.rules);
        // "Is any card used twice? No." says nothing of the answer.
        if sentences.peek().is_some_and(|&asked| {
            is_question(asked) && !has(&lead_in(asked.trim_end_matches(['?', '？']), judge), &[Target, Solution])
        }) {
            cues.retain(|cue| !matches!(cue, Refusal | Nothing));
        }
        let reach = if text.contains(|c: char| c.is_alphabetic() && !c.is_ascii()) { LONG_REACH } else { REACH };
        let claim = (0..cues.len()).find_map(|at| claim_at(&cues, at, reach, judge)).filter(|_| !is_question(text));
        match claim {
            Some(is_guess) if !gist.doubts => {
                let claim =
                    Claim { text, is_guess, is_terse: !has(&cues, &[Unsolvable, Target, Solution, Puzzle, It]) };
                gist.claim = gist.claim.filter(|_| is_guess).or(Some(claim));
                if !is_guess {
                    break;
                }
            }
            Some(_) => gist.withdraws = true,
            None if has(&cues, &[If]) => {}
            None => {
                gist.withdraws |= !is_question(text) && (0..cues.len()).any(|at| withdraws_at(&cues, at));
                gist.doubts |= has(&cues, &[Doubt, Retract]);
            }
        }
    }
    gist
}

fn has(cues: &[Cue], wanted: &[Cue]) -> bool {
    cues.iter().any(|cue| wanted.contains(cue))
}

/// The cues before and after this one, within its clause.
fn clause_around(cues: &[Cue], at: usize) -> (&[Cue], &[Cue]) {
    let parts_clauses = |cue: &Cue| matches!(cue, Comma | Turn | Reason);
    let before = cues[..at].rsplit(parts_clauses).next().unwrap_or_default();
    (before, cues[at + 1..].split(parts_clauses).next().unwrap_or_default())
}

/// "That is wrong" withdraws. "Nothing is wrong", "Using a card twice is wrong" and "It is easy to go wrong" don't.
fn withdraws_at(cues: &[Cue], at: usize) -> bool {
    let (before, after) = clause_around(cues, at);
    let says_wrong =
        cues[at] == Wrong || (cues[at] == Not && matches!(after, [Target] | [Make, Target] | [Make, To, Target]));
    let is_of_the_answer =
        (has(before, &[It, Me, Solution]) || !has(before, &[Word])) && !has(after, &[Is, To, Without]);
    cues[at] == Retract
        || (cues[at] == Refusal && !has(before, &[Word]))
        || (says_wrong && is_of_the_answer && !has(before, &[Not, No, Cannot, To, Limit, Another, Without]))
}

/// Whether the claim that begins with this cue is only a guess, if one begins here.
fn claim_at(cues: &[Cue], at: usize, reach: usize, judge: &Judge) -> Option<bool> {
    let (before, after) = clause_around(cues, at);
    let other_half = |wanted: &[Cue], reach: usize| {
        let found = after.iter().take(reach).take_while(|&&cue| cue != Another).position(|cue| wanted.contains(cue))?;
        Some(&after[found..])
    };
    let names = |wanted: &[Cue]| has(before, wanted) || has(after, wanted);
    // What can't be done must be the puzzle: "cannot make 24", but not "cannot get enough sleep".
    let is_the_task = |deed: &[Cue]| {
        has(deed, &[Solve, Target])
            || (has(deed, &[Make, Combine]) && names(&[Target, Solution, Way]))
            || deed
                .split(|&cue| cue == With)
                .next()
                .is_some_and(|deed| deed.ends_with(&[Make]) || deed.ends_with(&[Make, It]))
    };
    let fits = |rest: &[Cue], is_of_the_puzzle: bool| match rest.iter().position(|&cue| cue == To) {
        Some(to) => is_the_task(&rest[to..]),
        None => is_of_the_puzzle,
    };
    // "Division by zero is impossible" has some other subject.
    let has_no_other_subject =
        names(&[Target, Solution, Puzzle, It]) || !has(before, &[Is]) || before.first() == Some(&Is);
    let is_negative = match cues[at] {
        Unsolvable => true,
        Nothing => matches!(cues[..at], [] | [.., Solution, Is | Comma]),
        Impossible => fits(after, has_no_other_subject),
        Not => fits(other_half(&[Possible], reach)?, has_no_other_subject),
        No => match other_half(&[Solution, Way], reach)? {
            [Solution, ..] => true,
            rest => {
                fits(rest, has(rest, &[Target, Solution, Possible, Solve]) || (rest == [Way] && !before.is_empty()))
            }
        },
        Cannot => is_the_task(other_half(&[Make, Combine, Solve], LONG_REACH)?),
        _ => false,
    };
    // What came before a "but" or a "so" is no longer what the sentence says.
    let start = cues[..at].iter().rposition(|&cue| cue == Turn).map_or(0, |turn| turn + 1);
    let opening = &cues[start..at - before.len()];
    let unqualified = after.split(|&cue| cue == Without).next().unwrap_or_default();
    let stands = is_negative
        && !has(&cues[start..at], &[If, Limit])
        && !has(before, &[Not, No, Another])
        && !has(unqualified, &[Limit])
        && !has(&cues[at..], &[Doubt, Retract])
        && !leaves_out_a_move(&cues[start..], judge)
        && is_of_the_hand(opening, &cues[at - before.len()..=at + after.len()], judge);
    stands.then(|| has(before, &[Guess]))
}

/// "Impossible without division" and "impossible with only addition" are said of part of what the rules allow.
fn leaves_out_a_move(cues: &[Cue], judge: &Judge) -> bool {
    let is_allowed = |cue: &Cue| match *cue {
        Sign(op) => judge.rules.allows(op),
        cue => cue == Brackets || (cue == Fractions && !judge.rules.whole_steps()),
    };
    let is_named = |&op: &Op| cues.contains(&Sign(op));
    let goes_without = |at: usize| cues[at..].iter().take(REACH).take_while(|&&cue| cue != Comma).any(is_allowed);
    cues.iter().positions(|&cue| cue == Without).any(goes_without)
        || (cues.contains(&Only) && Op::ALL.iter().any(is_named) && !judge.rules.ops().iter().all(is_named))
}

/// Whether a claim names all the cards or none: "5 and 7 can't make 24" is of some other position.
fn is_of_the_hand(opening: &[Cue], clause: &[Cue], judge: &Judge) -> bool {
    let is_number = |cue: &&Cue| matches!(cue, Number(number) if *number as usize != judge.cards.len());
    // A lone number in an opening clause is no position, and nor are those of a reason.
    let lists_numbers = opening.iter().filter(is_number).count() > 1 && !has(opening, &[Reason]);
    let is_named = |card: u32| {
        card == judge.rules.target() || [opening, clause].iter().any(|cues| has(cues, &[Number(card), Letter(card)]))
    };
    !(lists_numbers || clause.iter().any(|cue| is_number(&cue)))
        || judge.cards.iter().all(|&card| is_named(card.into()))
}
