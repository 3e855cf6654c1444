//! Picks the answer out of a reply, by the rules that `docs/reference.md` states.

mod joined;
mod line;
mod markup;
mod phrases;
mod prose;
mod search;
pub mod strict;

pub use line::{lines, pieces};
pub use markup::{after_thinking, unwrapped};
pub use prose::Claim;

use itertools::Itertools;

use super::fault::Fault;
use super::judge::{Judge, Judged, Written, check_length};
use super::token::{Kind, tokenize};
use crate::game::Rules;
use phrases::Cue;

/// An answer that nothing marks must lie this near the end. It bounds the work, however long the reply.
const SEARCHED_BYTES: usize = 8000;
/// How many times the target may be stated after the answer, as in `Answer: 24` and then `\boxed{24}`.
const MAX_RESTATEMENTS: usize = 3;
/// How many times the word "answer" is looked at, from the end, to find a label.
const MAX_LABELS: usize = 4;

pub enum Answer<'a> {
    Claim(Claim<'a>),
    /// `line` is its last step, with the steps that stand straight before it on its line.
    Working {
        judged: Box<Judged<'a>>,
        line: &'a str,
    },
    Unreadable(&'a str, Fault<'a>),
}

impl<'a> Answer<'a> {
    pub fn fault(&self, judge: &Judge) -> Option<Fault<'a>> {
        match self {
            Self::Claim(claim) => match judge.is_solvable() {
                None => Some(Fault::ClaimTooLarge),
                Some(true) => Some(Fault::WrongClaim),
                Some(false) => claim.is_guess.then_some(Fault::GUESS),
            },
            Self::Working { judged, .. } => judged.fault.clone(),
            Self::Unreadable(_, fault) => Some(fault.clone()),
        }
    }
}

type Found<'a> = Result<Answer<'a>, Fault<'a>>;

/// The answer in a reply that has had its thinking taken off.
pub fn find<'a>(text: &'a str, judge: &Judge) -> Found<'a> {
    past_restatements(text, judge, |head| last_marked(head, judge))
}

/// The last answer, or a right one that only the target follows. `last` gives a text's last, and what is before it.
fn past_restatements<'a>(text: &'a str, judge: &Judge, last: impl Fn(&'a str) -> (Found<'a>, &'a str)) -> Found<'a> {
    let is_only_the_target = |found: &Found| {
        let Ok(Answer::Working { judged, .. }) = found else { return false };
        let is_a_number = !judged.is_correct() && judged.replay.turns.is_empty();
        is_a_number && judged.replay.result.value == Some(judge.target()) && judged.replay.false_equation.is_none()
    };
    let (found, mut before) = last(text);
    if is_only_the_target(&found) {
        for _ in 0..MAX_RESTATEMENTS {
            let earlier;
            (earlier, before) = last(before);
            if matches!(&earlier, Ok(Answer::Working { judged, .. }) if judged.is_correct()) {
                return earlier;
            } else if !is_only_the_target(&earlier) {
                break;
            }
        }
    }
    found
}

/// The answer under the last tag, box and label, and the text before the innermost of those.
fn last_marked<'a>(whole: &'a str, judge: &Judge) -> (Found<'a>, &'a str) {
    let (before, text) = markup::inside_marks(whole);
    let Some(text) = last_lines(text) else { return (Err(Fault::ANSWER_TOO_LONG), "") };
    for (before_label, after) in markup::labels(text).take(MAX_LABELS) {
        // "No answer" and "If I can't, my answer is…" label nothing, and nor does "The answer is right".
        let lead_in = prose::lead_in(before_label, judge);
        if lead_in.contains(&Cue::If)
            || matches!(lead_in.last(), Some(Cue::No | Cue::Refusal | Cue::Wrong | Cue::Another))
        {
            continue;
        }
        match labelled(after, judge) {
            Err(Fault::NoAnswer) => break,
            found => return (found, if before.is_empty() { before_label } else { before }),
        }
    }
    (search::last_answer(text, judge), before)
}

/// The answer in the text after a label. What follows its first lines is comment, unless it thinks again.
fn labelled<'a>(text: &'a str, judge: &Judge) -> Found<'a> {
    let is_wordless = |line: &&str| !tokenize(line, judge.rules.letters()).iter().any(|token| token.kind == Kind::Word);
    let comment = text.trim_start().split_inclusive('\n').skip(1).skip_while(is_wordless);
    let (head, comment) = text.split_at(text.len() - comment.map(str::len).sum::<usize>());
    let (found, gist) = (search::last_answer(head, judge), prose::gist(comment, judge));
    let is_settled = match &found {
        Ok(Answer::Working { judged, .. }) if !gist.withdraws => {
            judged.is_correct() || (!judged.last_step().says_it_misses(judge.target()) && is_wordless(&head))
        }
        found => matches!(found, Ok(Answer::Claim(_))),
    };
    if comment.is_empty() || (is_settled && !gist.doubts) { found } else { search::last_answer(text, judge) }
}

/// The lines that are searched. `None` if the last is one sentence that is longer by itself.
fn last_lines(text: &str) -> Option<&str> {
    let text = text.trim();
    let Some(cut) = text.len().checked_sub(SEARCHED_BYTES).filter(|&cut| cut > 0) else { return Some(text) };
    let tail = &text.as_bytes()[cut..];
    Some(&text[cut + memchr::memchr(b'\n', tail).or_else(|| Some(memchr::memmem::find(tail, b". ")? + 1))?..])
}

/// The one step in a text that holds no other mathematics.
pub fn only_step<'a>(text: &'a str, rules: &Rules) -> Option<Written<'a>> {
    check_length(text).ok()?;
    let line::Piece { written, span, exclaimed, .. } =
        pieces(text, 0..text.len(), rules).into_iter().exactly_one().ok()?;
    let is_whole = exclaimed.is_none() && !joined::is_only_part(&text[..span.start], &written, &text[span.end..], None);
    (is_whole && written.is_one_step(rules)).then_some(written)
}
