//! What the words around arithmetic say: that there is no solution, or that what came before is taken back.

use itertools::Itertools;

use super::phrases::Cue::{self, *};
use super::phrases::{cues, has_words};
use crate::check::judge::Judge;
use crate::game::Ops;

/// How many cues on from "no" or "not" its other half may be, as in "no valid arithmetic expression".
const REACH: usize = 5;
/// Chinese puts a whole description before its noun.
const CHINESE_REACH: usize = 20;

/// A sentence that says that the cards have no solution.
#[derive(Clone, Copy, Default)]
pub struct Claim<'a> {
    pub text: &'a str,
    /// "It may be impossible" can be wrong, but never right.
    pub is_guess: bool,
    /// It doesn't say what is impossible, so beside arithmetic it may be said of something else.
    pub is_vague: bool,
    /// It begins with its verb, as "can't make 24" does, so its subject is whatever stands before it.
    pub lacks_subject: bool,
    /// It doesn't say who can't solve the hand, or how, as the remark "It can't be done faster" does.
    pub is_plain: bool,
}

impl Claim<'_> {
    /// Whether it stands even after right arithmetic.
    pub fn is_firm(&self) -> bool {
        self.is_plain && !self.is_vague
    }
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

pub const SENTENCE_ENDS: [char; 9] = ['.', '!', '?', ';', '\n', '。', '！', '？', '；'];

/// The cues of the words that lead up to something, back to the start of their sentence.
pub fn lead_in(text: &str, judge: &Judge) -> Vec<Cue> {
    cues(text.trim_end().rsplit(SENTENCE_ENDS).next().unwrap_or_default(), judge.rules)
}

/// Whether the words say no more than "The answer is".
pub fn is_only_a_label(words: &str, judge: &Judge) -> bool {
    cues(words, judge.rules).iter().all(|cue| matches!(cue, Solution | Is | Comma))
}

pub fn gist<'a>(text: &'a str, judge: &Judge) -> Gist<'a> {
    let is_question = |sentence: &str| sentence.ends_with(['?', '？']);
    let is_aside = |asked: &&str| is_question(asked) && !has(&cues(asked, judge.rules), &[Target, Solution]);
    let mut gist = Gist::default();
    let mut sentences = text.split_inclusive(SENTENCE_ENDS).map(str::trim).filter(|it| has_words(it)).rev().peekable();
    while let Some(text) = sentences.next() {
        let mut cues = cues(text, judge.rules);
        // "Is any card used twice? No." says nothing of the answer.
        if sentences.peek().is_some_and(is_aside) {
            cues.retain(|cue| !matches!(cue, Refusal | Nothing));
        }
        let claim = (0..cues.len()).find_map(|at| claim_at(text, &cues, at, judge)).filter(|_| !is_question(text));
        if let Some(claim) = claim {
            gist.withdraws |= claim.is_plain && !(claim.is_vague && has(&cues, &[To, Cannot]));
            // "There is no solution. It may be impossible." is more than a guess.
            if !gist.doubts && gist.claim.is_none_or(|later| later.is_guess || later.is_vague) {
                gist.claim = Some(claim);
            }
        } else if !has(&cues, &[If]) {
            gist.withdraws |= !is_question(text) && (0..cues.len()).any(|at| withdraws_at(&cues, at));
            gist.doubts |= has(&cues, &[Doubt, Retract]);
        }
        if gist.claim.is_some_and(|claim| !claim.is_guess && claim.is_firm()) {
            break;
        }
    }
    gist
}

fn has(cues: &[Cue], wanted: &[Cue]) -> bool {
    cues.iter().any(|cue| wanted.contains(cue))
}

/// The cues before and after this one, within its clause.
fn clause_around(cues: &[Cue], at: usize) -> (&[Cue], &[Cue]) {
    let before = cues[..at].rsplit(|cue| matches!(cue, Comma | Turn | Reason)).next().unwrap_or_default();
    (before, cues[at + 1..].split(|cue| matches!(cue, Comma | Turn | Reason)).next().unwrap_or_default())
}

/// "That is wrong" withdraws. "Nothing is wrong", "Using a card twice is wrong" and "It is easy to go wrong" don't.
fn withdraws_at(cues: &[Cue], at: usize) -> bool {
    if !matches!(cues[at..], [Wrong | Refusal, ..] | [Not, Target, ..] | [Not, Make, Target, ..]) {
        return cues[at] == Retract;
    }
    let (before, after) = clause_around(cues, at);
    (has(before, &[It, Me, Solution]) || !has(before, &[Word, Filler]))
        && !has(before, &[Not, No, Cannot, To, Limit, Another, Without, Only])
        && !matches!(before, [.., Sign(_)])
        && !has(after, &[Is, To, Without, Limit, Another, Only])
}

/// The claim that begins with this cue of the sentence, if one does.
fn claim_at<'a>(text: &'a str, cues: &[Cue], at: usize, judge: &Judge) -> Option<Claim<'a>> {
    has(&[Unsolvable, Nothing, Impossible, Not, No, Cannot], &cues[at..=at]).then_some(())?;
    let (before, after) = clause_around(cues, at);
    let reach = if text.contains(|c: char| c.is_alphabetic() && !c.is_ascii()) { CHINESE_REACH } else { REACH };
    let other_half = after.iter().take(reach).take_while(|&&cue| cue != Another);
    let other_half = other_half.copied().filter(|cue| matches!(cue, Possible | Solution | Way)).collect_vec();
    let names = |wanted: &[Cue]| has(before, wanted) || has(after, wanted);
    let names_task = names(&[Target, Solution, Solve]);
    let is_claim = match cues[at] {
        Nothing => matches!(cues[..at], [] | [.., Solution, Is | Comma]),
        No => has(&other_half, &[Solution]) || (has(&other_half, &[Way]) && (names_task || ends_at(Way, after))),
        // "Cannot be made" is a claim. "Cannot get enough sleep" and "the answer cannot be negative" aren't.
        Cannot if has(after, &[Another]) => false,
        Cannot => names(&[Target, Solve]) || has(after, &[Solution, Way]) || ends_at(Make, after),
        Not if !has(&other_half, &[Possible]) => false,
        // "Division by zero is impossible" has some other subject.
        cue => cue == Unsolvable || names_task || names(&[Puzzle, It]) || !has(before.get(1..).unwrap_or(&[]), &[Is]),
    };
    // What came before a "but" or a "so" is no longer what the sentence says.
    let start = cues[..at].iter().rposition(|&cue| cue == Turn).map_or(0, |turn| turn + 1);
    let (opening, clause) = cues[start..=at + after.len()].split_at(at - before.len() - start);
    let stands = is_claim
        && !has(&cues[start..at], &[If, Limit])
        && !has(before.rsplit(|&cue| cue == And).next()?, &[Not, No])
        && !has(after.split(|&cue| cue == Without).next()?, &[Limit])
        && !has(&cues[at..], &[Doubt, Retract])
        && !leaves_out_a_move(&cues[start..], judge)
        && is_of_the_hand(opening, clause, judge);
    let is_vague = (cues[at] != Unsolvable && !names_task) || (cues[at] == Cannot && !names(&[Make, Solve]));
    let lacks_subject = at == 0 && matches!(cues[at], Cannot | Unsolvable);
    // Who or what can't do it stands just before, and how it can't be done stands after.
    let subject = before.iter().rfind(|cue| !matches!(cue, Is | Solution | Way | Filler)).filter(|_| cues[at] != No);
    let manner = after.split(|&cue| cue == If).next()?;
    let is_plain = subject != Some(&Word)
        && !has(before, &[Another])
        && !has(manner, &[Word, Another, Brackets, Fractions])
        && !names_some_ops(clause, judge);
    stands.then(|| Claim { text, is_guess: has(before, &[Guess]), is_vague, lacks_subject, is_plain })
}

/// Whether nothing of substance follows this cue, as in "cannot make it with these cards" and "no way exists".
fn ends_at(last: Cue, cues: &[Cue]) -> bool {
    let deed = cues.split(|&cue| cue == With).next().unwrap_or_default();
    deed.iter().rfind(|cue| !matches!(cue, It | Possible)) == Some(&last)
}

/// "Impossible without division" and "impossible with only addition" are said of part of what the rules allow.
fn leaves_out_a_move(cues: &[Cue], judge: &Judge) -> bool {
    let is_allowed = |cue: &Cue| match *cue {
        Sign(op) => judge.rules.allows(op),
        cue => cue == Brackets || (cue == Fractions && !judge.rules.whole_steps()),
    };
    let goes_without = |at: usize| cues[at..].iter().take(REACH).take_while(|&&cue| cue != Comma).any(is_allowed);
    cues.iter().positions(|&cue| cue == Without).any(goes_without)
        || (cues.contains(&Only) && names_some_ops(cues, judge))
}

fn names_some_ops(cues: &[Cue], judge: &Judge) -> bool {
    let is_named = |op| cues.contains(&Sign(op));
    Ops::CLASSIC.iter().any(is_named) && !judge.rules.ops().iter().all(is_named)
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
