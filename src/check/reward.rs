//! A strict grade as a reward for training, where a model will find any way to earn it without solving the puzzle.

use itertools::Itertools;
use serde::Deserialize;

use super::Verdict;
use super::finder::{self, Mark, strict};
use super::grader::sorted;
use super::judge::Judge;
use crate::error::Result;
use crate::game::Rules;

/// How many characters may follow the answer in a reply that may be a thought that was cut off.
const MAX_CHARS_AFTER: usize = 200;
/// How many marked answers are looked at, from the end, to find one that is not copied from the prompt.
const MAX_MARKS: usize = 8;

/// How a reward reads a reply. It is as under [`Grading::strict`](crate::Grading::strict), with two more guards.
///
/// ```
/// use make24::{Reward, Rules, Verdict};
///
/// let prompt = "Make 24. If you can't, write <answer>none</answer>.";
/// let verdict = |reply| Reward::default().verdict(&Rules::default(), &[1, 1, 1, 1], reply, prompt);
/// assert_eq!(verdict("<answer>none</answer>")?, Verdict::Correct);
/// assert_eq!(verdict(prompt)?, Verdict::Syntax);
/// # Ok::<(), make24::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default)]
pub struct Reward {
    /// Whether the prompt opened the thinking. If that isn't known and a reply closes no thinking, its answer must
    /// stand within 200 characters of its end.
    pub thinking: Option<bool>,
    /// Whether a minus sign may make a number negative, as in `-19+44`.
    pub unary_minus: bool,
}

impl Reward {
    /// The verdict on a reply. A copy of the prompt's sentence that shows a marked answer is no answer.
    ///
    /// # Errors
    /// Unless there are 1 to 12 cards of up to 1,000.
    pub fn verdict(&self, rules: &Rules, cards: &[u16], reply: &str, prompt: &str) -> Result<Verdict> {
        let judge = Judge { cards: &sorted(cards)?, rules, unary_minus: self.unary_minus };
        let Ok(text) = finder::after_thinking(reply, self.thinking == Some(true)) else { return Ok(Verdict::Syntax) };
        let may_be_cut_off = self.thinking.is_none() && text.len() == reply.len();
        let found = finder::find(text, &judge, |head, judge| {
            let own = strict::marks(head).take(MAX_MARKS).find(|mark| !is_copy(mark, prompt, rules));
            let is_early = |mark: &Mark| text[head.len() - mark.after.len()..].chars().nth(MAX_CHARS_AFTER).is_some();
            strict::answer(own.filter(|mark| !(may_be_cut_off && is_early(mark))), judge)
        });
        Ok(found.map_or_else(Some, |answer| answer.fault(&judge)).map_or(Verdict::Correct, |fault| fault.verdict()))
    }
}

/// Whether the prompt shows the same answer, and the two have as much of its sentence around them in common as it holds.
fn is_copy(mark: &Mark, prompt: &str, rules: &Rules) -> bool {
    strict::marks(prompt).filter(|shown| unspaced(shown.inside).eq(unspaced(mark.inside))).any(|shown| {
        let sentences = shown.before.rsplit(finder::SENTENCE_ENDS);
        let tail = shown.after.split(finder::SENTENCE_ENDS).next().map_or(0, |tail| letters(tail).count());
        // A mark with no words beside it, or just "Answer:", is the format. Its sentence begins with the one before.
        let lead = sentences
            .take_while_inclusive(|words| tail == 0 && finder::is_only_a_label(words, rules))
            .flat_map(letters)
            .count();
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
