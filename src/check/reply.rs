//! Finds the answer in a reply. `docs/grading.md` states the order of search.

use std::borrow::Cow;

use itertools::Itertools;

use super::equation::Written;
use super::fault::Fault;
use super::line::{LazyLine, Line, from_the_end};
use super::phrases::Claim;
use super::working::{Judged, judge};
use super::{Verdict, markup, phrases};
use crate::expr::{Kind, Token, tokenize};
use crate::game::{Number, Op, Rules, Step};
use crate::text::is_blank;

pub const MAX_REPLY_BYTES: usize = 1 << 20;
pub const MAX_ANSWER_CHARS: usize = 1000;
/// An answer that nothing marks must lie this near the end. It bounds the work, however long the reply.
const SEARCHED_BYTES: usize = 8000;
const SEARCHED_LINES: usize = 60;
/// Twelve numbers take eleven steps.
const MAX_STEPS: usize = 12;

#[expect(clippy::large_enum_variant, reason = "it is returned at once, and nearly always a working")]
pub enum Answer<'a> {
    Claim(Claim<'a>),
    Working(Cow<'a, str>, Judged<'a>),
}

/// The part of a reply that holds its answer.
pub fn marked(reply: &str, strict: bool, thinking: bool) -> Result<Cow<'_, str>, Fault<'static>> {
    let text = markup::after_thinking(reply, thinking).ok_or(Fault::StillThinking)?;
    if strict {
        let tagged = markup::last_tagged(text);
        let boxed = markup::last_boxed(tagged.map_or(text, |(_, after)| after)).map(|[_, inside, _]| inside);
        let inside = boxed.or(tagged.map(|(inside, _)| inside)).ok_or(Fault::NotMarked)?;
        let is_fence = |text: &str| text.chars().all(|c| is_blank(c) || "$\\()[]".contains(c));
        let boxed = markup::last_boxed(inside).filter(|[before, _, after]| is_fence(before) && is_fence(after));
        return Ok(boxed.map_or(inside, |[_, inside, _]| inside).trim_matches(is_blank).into());
    }
    let text = markup::inside_tags(markup::without_stop_tokens(text));
    // In `3*8 = \boxed{24}` the box holds only the result.
    let boxed = markup::last_boxed(text)
        .filter(|[before, inside, _]| !(before.trim_end().ends_with('=') && inside.parse::<u32>().is_ok()));
    let text = boxed.map_or(text, |[_, inside, _]| inside);
    Ok(markup::in_json(text).map_or_else(|| markup::without_bold(last_lines(text)), Cow::Owned))
}

/// The lines that are searched. A last line that is longer by itself is kept whole, to be refused.
fn last_lines(text: &str) -> &str {
    let text = text.trim_end();
    let Some(cut) = text.len().checked_sub(SEARCHED_BYTES) else { return text };
    let start = memchr::memchr(b'\n', &text.as_bytes()[cut..]).map(|at| cut + at);
    let sentence = || memchr::memmem::find(&text.as_bytes()[cut..], b". ").map(|at| cut + at + 1);
    &text[start.or_else(sentence).unwrap_or(0)..]
}

/// The answer, which must be all that the text holds.
pub fn only_answer<'a>(
    text: &'a str,
    cards: &[u16],
    rules: &Rules,
    unary_minus: bool,
) -> Result<Answer<'a>, Fault<'a>> {
    check_length(text)?;
    let tokens = tokenize(text, rules.letters());
    let has = |wanted: fn(&Token) -> bool| tokens.iter().any(wanted);
    if has(|token| matches!(token.kind, Kind::Word | Kind::Unknown)) {
        let has_arithmetic = !Line::new(text, rules.letters()).pieces.is_empty();
        let claim = phrases::only_claim(text, cards, rules).filter(|_| !has_arithmetic);
        return claim.map(Answer::Claim).ok_or(Fault::NotAlone);
    }
    let expression = match tokens.as_slice() {
        [expression @ .., Token { kind: Kind::Equals, .. }, result] if result.is_number() => expression,
        expression => expression,
    };
    if expression.is_empty()
        || expression.iter().any(|token| matches!(token.kind, Kind::Equals | Kind::Differs | Kind::Comma))
    {
        return Err(if tokens.is_empty() { Fault::NoAnswer } else { Fault::NotAlone });
    }
    Ok(Answer::Working(text.into(), judge(&[Written { line: text, tokens: &tokens }], cards, rules, unary_minus)))
}

/// The last answer in the text that stands.
pub fn last_answer<'a>(
    text: &'a str,
    cards: &[u16],
    rules: &Rules,
    unary_minus: bool,
) -> Result<Answer<'a>, Fault<'a>> {
    if text.len() > SEARCHED_BYTES {
        return Err(Fault::AnswerTooLong);
    }
    let lines = from_the_end(text).take(SEARCHED_LINES).map(|text| LazyLine::new(text, rules.letters())).collect_vec();
    let reader = Reader { cards, rules, unary_minus };
    let lines = &lines[reader.after_labelled(&lines)..];
    for (i, line) in lines.iter().enumerate() {
        if let Some(claim) = reader.claim(line) {
            return Ok(Answer::Claim(claim));
        }
        let last = line.pieces.last().map(|piece| line.span(piece));
        let is_denied = |start: usize| line.has_words() && phrases::denies(&line.text[..start]);
        if phrases::takes_back(reader.closing_words(line)) || last.as_ref().is_some_and(|last| is_denied(last.start)) {
            return reader.miss_after_a_claim(&lines[i..]).ok_or(Fault::TakenBack);
        }
        if last.is_some() {
            return match reader.miss_after_a_claim(&lines[i..]).map_or_else(|| reader.working(&lines[i..]), Ok)? {
                Answer::Working(text, judged) if judged.verdict() == Verdict::WrongCards => {
                    Ok(reader.before_its_steps(&lines[i..]).unwrap_or(Answer::Working(text, judged)))
                }
                answer => Ok(answer),
            };
        }
    }
    Err(Fault::NoAnswer)
}

/// `a+b` and `b+a` alike.
fn unordered(step: Step) -> (Number, Op, Number) {
    (step.left.min(step.right), step.op, step.value)
}

fn check_length(text: &str) -> Result<(), Fault<'static>> {
    if text.len() > MAX_ANSWER_CHARS && text.chars().count() > MAX_ANSWER_CHARS {
        Err(Fault::AnswerTooLong)
    } else {
        Ok(())
    }
}

/// Lines come to it the last first.
struct Reader<'r> {
    cards: &'r [u16],
    rules: &'r Rules,
    unary_minus: bool,
}

impl Reader<'_> {
    /// What a line says after its label and its arithmetic.
    fn closing_words<'a>(&self, line: &Line<'a>) -> &'a str {
        &line.text[line.pieces.last().map(|piece| line.span(piece).end).or(line.after_label).unwrap_or(0)..]
    }

    fn claim<'a>(&self, line: &Line<'a>) -> Option<Claim<'a>> {
        // "If I can't, my answer is none" is judged whole.
        let words = if line.pieces.is_empty() && line.text[..line.after_label.unwrap_or(0)].contains(',') {
            line.text
        } else {
            self.closing_words(line)
        };
        line.has_words().then(|| phrases::claim(words, self.cards, self.rules)).flatten()
    }

    /// How many lines follow the last labelled answer and only comment on it.
    fn after_labelled(&self, lines: &[LazyLine]) -> usize {
        let is_answer = |line: &Line| self.claim(line).is_some() || (!line.has_words() && !line.pieces.is_empty());
        let Some(label) = lines.iter().position(LazyLine::has_label).filter(|&label| label > 0) else {
            return 0;
        };
        // The answer may stand below its label, and run on over several lines.
        let Some(first) = lines[..=label].iter().rposition(|line| line.has_words() || !line.pieces.is_empty()) else {
            return 0;
        };
        let more = lines[..first].iter().rev().take_while(|line| !line.has_words() && !line.pieces.is_empty()).count();
        let last = if lines[first].pieces.is_empty() { first } else { first - more };
        let is_revised = |line: &LazyLine| phrases::takes_back(line.text) || self.claim(line).is_some();
        if is_answer(&lines[first]) && !lines[..last].iter().any(is_revised) { last } else { 0 }
    }

    /// The claim in "There is no solution. The nearest is 5*5-2 = 23."
    fn miss_after_a_claim<'a>(&self, lines: &[LazyLine<'a>]) -> Option<Answer<'a>> {
        let misses = |tokens: &[Token]| match tokens {
            [.., Token { kind: Kind::Equals, .. }, Token { kind: Kind::Number(value), .. }] => {
                *value != Some(i128::from(self.rules.target()).into())
            }
            _ => tokens.iter().any(|token| token.kind == Kind::Differs),
        };
        lines.first()?.pieces.last()?;
        for line in lines {
            if line.pieces.iter().any(|piece| !misses(line.tokens(piece))) {
                break;
            }
            let words = &line.text[..line.pieces.first().map_or(line.text.len(), |piece| line.span(piece).start)];
            // A bare "impossible" among attempts is said of one of them.
            if let Some(claim) = phrases::claim(words, self.cards, self.rules) {
                return (!claim.text.eq_ignore_ascii_case("impossible")).then_some(Answer::Claim(claim));
            }
            if phrases::takes_back(words) {
                break;
            }
        }
        None
    }

    /// The answer in "(7-8/8)*4 = 24, since 6*4 = 24": a right one, after which only steps of its own are repeated.
    fn before_its_steps<'a>(&self, lines: &[LazyLine<'a>]) -> Option<Answer<'a>> {
        let lines = lines.iter().take_while_inclusive(|line| !line.has_label());
        let lines = lines.take_while(|line| !phrases::takes_back(line.text) && self.claim(line).is_none());
        let pieces = lines.flat_map(|line| line.pieces.iter().rev().map(move |piece| (line, piece)));
        let mut repeated = Vec::new();
        for (line, piece) in pieces.take(MAX_STEPS) {
            let written = Written { line: line.text, tokens: line.tokens(piece) };
            check_length(written.text()).ok()?;
            let (judged, mut steps) = (judge(&[written], self.cards, self.rules, self.unary_minus), Vec::new());
            let equation = judged.steps.first()?;
            let value = equation.formula.work(&mut |step| steps.push(unordered(step))).ok()?;
            if judged.fault.is_none() {
                let stands = !piece.is_tied && !phrases::denies(&line.text[..line.span(piece).start]);
                let is_repeated = repeated.iter().all(|step| steps.contains(step));
                return (stands && is_repeated).then(|| Answer::Working(written.text().into(), judged));
            }
            repeated.push(steps.pop().filter(|_| written.has_result() && equation.false_side(value).is_none())?);
        }
        None
    }

    /// The fewest last pieces that use the right cards. If none do, the steps that end the reply.
    fn working<'a>(&self, lines: &[LazyLine<'a>]) -> Result<Answer<'a>, Fault<'a>> {
        let mut steps: Vec<Written> = Vec::new();
        let (mut closing, mut is_unbroken) = (None, true);
        // What stands above a label is no part of the answer.
        for (i, line) in lines.iter().take_while_inclusive(|line| !line.has_label()).enumerate() {
            is_unbroken &= i == 0 || !line.pieces.is_empty();
            for piece in line.pieces.iter().rev() {
                let step = Written { line: line.text, tokens: line.tokens(piece) };
                // A list of cards or a remark is no step, unless it is tied to the answer.
                let is_step =
                    step.has_result() && step.tokens.iter().any(|token| matches!(token.kind, Kind::Op(_) | Kind::Frac));
                if closing.is_some() && !is_step {
                    is_unbroken = false;
                    continue;
                }
                steps.insert(0, step);
                let is_last_try = steps.len() == MAX_STEPS;
                if piece.is_tied && !is_last_try {
                    continue;
                }
                let text = if let [step] = steps[..] {
                    step.text().into()
                } else {
                    Cow::Owned(steps.iter().map(Written::text).join(", "))
                };
                let judged = check_length(&text)
                    .map_or_else(Judged::faulty, |()| judge(&steps, self.cards, self.rules, self.unary_minus));
                let (verdict, is_readable) = (judged.verdict(), !judged.steps.is_empty());
                if verdict > Verdict::WrongCards || (closing.is_none() && !is_readable) {
                    return Ok(Answer::Working(text, judged));
                }
                if closing.is_none() || (is_unbroken && is_readable && steps.len() < self.cards.len()) {
                    closing = Some(Answer::Working(text, judged));
                }
                if is_last_try || !is_readable {
                    return closing.ok_or(Fault::NoAnswer);
                }
            }
        }
        closing.ok_or(Fault::NoAnswer)
    }
}
