//! The answer under `--strict` and for a reward, which is marked and stands alone.

use itertools::Itertools;

use super::markup::{Mark, last_boxed, last_tagged};
use super::prose::{Claim, SENTENCE_ENDS, is_only_a_label};
use super::{Answer, Found, past_restatements};
use crate::check::fault::Fault;
use crate::check::judge::{Judge, Written, check_length};
use crate::check::token::{Kind, Token, drop_bold, tokenize};
use crate::text::is_blank;

/// How many characters may follow the answer in a reply that may be a thought that was cut off.
const MAX_CHARS_AFTER: usize = 200;
/// How many marked answers are looked at, from the end, to find one that is not copied from the prompt.
const MAX_MARKS: usize = 8;

/// Every strict claim, as `docs/reference.md` lists them.
#[rustfmt::skip]
const CLAIMS: [&str; 18] = [
    "no solution", "no solutions", "no solution exists", "no solution found", "no valid solution", "no possible solution",
    "there is no solution", "no answer", "none", "impossible", "not possible", "unsolvable",
    "无解", "無解", "没有解", "此题无解", "本题无解", "算不出",
];

/// Each whole `<answer>` element or box, the last first. What is `after` a mark runs to the end of the text.
fn marks(text: &str) -> impl Iterator<Item = Mark<'_>> {
    let mut rest = text;
    std::iter::from_fn(move || {
        let tagged = last_tagged(rest);
        let after_tags = tagged.map_or(rest, |tagged| tagged.after);
        let (mark, start) =
            last_boxed(after_tags).map(|it| (it, rest.len() - after_tags.len())).or(tagged.zip(Some(0)))?;
        let after = &text[rest.len() - mark.after.len()..];
        rest = &rest[..start + mark.before.len()];
        Some(Mark { before: rest, after, ..mark })
    })
}

/// The last marked answer that is no copy of the prompt. In a text that may be cut off, it must be near the end.
pub fn find<'a>(text: &'a str, prompt: &str, may_be_cut_off: bool, judge: &Judge) -> Found<'a> {
    past_restatements(text, judge, |head| {
        let is_early = |mark: &Mark| text[head.len() - mark.after.len()..].chars().nth(MAX_CHARS_AFTER).is_some();
        match marks(head).take(MAX_MARKS).find(|mark| !is_copy(mark, prompt, judge)) {
            Some(mark) if !(may_be_cut_off && is_early(&mark)) => (only_answer(mark.inside, judge), mark.before),
            _ => (Err(Fault::NOT_MARKED), ""),
        }
    })
}

fn only_answer<'a>(inside: &'a str, judge: &Judge) -> Found<'a> {
    let is_fence = |text: &str| text.chars().all(|c| is_blank(c) || "$\\()[].。*".contains(c));
    let boxed = last_boxed(inside).filter(|boxed| is_fence(boxed.before) && is_fence(boxed.after));
    let text = boxed.map_or(inside, |boxed| boxed.inside).trim_matches(is_blank);
    check_length(text)?;
    let mut tokens = tokenize(text, judge.rules.letters());
    let bold_marks = drop_bold(&mut tokens);
    tokens.pop_if(|last| last.kind == Kind::Unknown && matches!(last.text, "." | "。" | "!" | "！"));
    if tokens.iter().any(Token::is_prose) {
        return is_claim(&tokens).then_some(Answer::Claim(Claim { text, ..Claim::default() })).ok_or(Fault::NOT_ALONE);
    }
    let expression = match tokens.as_slice() {
        [] => return Err(Fault::NoAnswer),
        [expression @ .., Token { kind: Kind::Equals, .. }, result] if result.is_number() => expression,
        [result, Token { kind: Kind::Equals, .. }, expression @ ..] if result.is_number() => expression,
        expression => expression,
    };
    if expression.is_empty()
        || bold_marks % 2 == 1
        || expression.iter().any(|token| token.is_relation() || token.kind == Kind::Comma)
    {
        return Err(Fault::NOT_ALONE);
    }
    // What can't be read is `syntax` whatever signs it holds, so any other verdict shows that an answer was read.
    Ok(match judge.alone(&Written::new(text, tokens)) {
        Ok(judged) => Answer::Working { judged: Box::new(judged), line: text },
        Err(fault) => Answer::Unreadable(text, fault),
    })
}

/// The braces are those of LaTeX's `\text{…}`, and the underscores those of `NO_SOLUTION`.
fn is_claim(tokens: &[Token]) -> bool {
    let words = tokens.iter().filter(|token| !matches!(token.text, "{" | "}" | "_" | r"\_")).map(|token| token.text);
    let is_spelled = |claim: &str| {
        claim.split(' ').count() == words.clone().count()
            && claim.split(' ').zip(words.clone()).all(|(a, b)| a.eq_ignore_ascii_case(b))
    };
    CLAIMS.into_iter().any(is_spelled)
}

/// Whether the prompt shows the same answer, and the two have as much of its sentence around them in common as it holds.
fn is_copy(mark: &Mark, prompt: &str, judge: &Judge) -> bool {
    marks(prompt).filter(|shown| unspaced(shown.inside).eq(unspaced(mark.inside))).any(|shown| {
        let tail = shown.after.split(SENTENCE_ENDS).next().map_or(0, |tail| letters(tail).count());
        // A mark with no words beside it, or just "Answer:", is the format. Its sentence begins with the one before.
        let is_bare = |words: &&str| tail == 0 && is_only_a_label(words, judge);
        let lead = shown.before.rsplit(SENTENCE_ENDS).take_while_inclusive(is_bare).flat_map(letters).count();
        let shared_before = letters(shown.before).rev().zip(letters(mark.before).rev()).take_while(|(a, b)| a == b);
        let shared_after = letters(shown.after).zip(letters(mark.after)).take_while(|(a, b)| a == b);
        // A copy may have been stopped at the end of its mark.
        let length = if letters(mark.after).next().is_none() { lead.max(tail) } else { lead + tail };
        let shared_before = shared_before.count();
        length > 0 && shared_before >= lead && shared_before + shared_after.count() >= length
    })
}

/// A copy may differ in its case and its spaces, and around the mark in its punctuation too.
fn unspaced(text: &str) -> impl DoubleEndedIterator<Item = char> {
    text.chars().filter(|c| !c.is_whitespace()).map(|c| c.to_ascii_lowercase())
}

fn letters(text: &str) -> impl DoubleEndedIterator<Item = char> {
    unspaced(text).filter(|c| c.is_alphanumeric())
}
