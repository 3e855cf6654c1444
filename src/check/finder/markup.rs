//! What surrounds an answer: thinking, tags, boxes, labels, JSON and stop tokens.

use std::borrow::Cow;

use memchr::{memrchr_iter, memrchr2_iter};

use crate::check::fault::{Fault, MAX_REPLY_BYTES};
use crate::text::is_blank;

/// The keys of a JSON object that hold an answer, the likeliest first.
const KEYS: [&str; 9] =
    ["final_answer", "answer", "答案", "expression", "formula", "equation", "solution", "result", "output"];

/// What begins and ends a thought in the chat templates of each family of models. Some open a channel by its name.
#[rustfmt::skip]
const THINKING_TAGS: [&str; 11] = [
    "</think>", "</thinking>", "[/THINK]", "<channel|>", "<|content_text|>", "<|message|>",
    "<think>", "<thinking>", "[THINK]", "<|channel>", "<|content_thinking|>",
];
/// The first so many of those end a thought.
const CLOSING_TAGS: usize = 6;
/// After one of these names, `<|message|>` begins a thought.
const THINKING_CHANNELS: [&str; 3] = ["analysis", "commentary", "to=self"];

/// A marked answer, and the text on each side of its marks.
#[derive(Clone, Copy)]
pub struct Mark<'a> {
    pub before: &'a str,
    pub inside: &'a str,
    pub after: &'a str,
}

/// Where each of these tags begins, the last first, in any case.
fn tags<'a>(text: &'a str, names: &'a [&str]) -> impl Iterator<Item = (usize, &'a str)> {
    memrchr2_iter(b'<', b'[', text.as_bytes()).filter_map(move |at| {
        let is_here =
            |name: &&&str| text.get(at..at + name.len()).is_some_and(|found| found.eq_ignore_ascii_case(name));
        Some((at, *names.iter().find(is_here)?))
    })
}

/// What follows the last thought, which the prompt may have opened.
pub fn after_thinking(reply: &str, is_opened: bool) -> Result<&str, Fault<'static>> {
    if reply.len() > MAX_REPLY_BYTES {
        return Err(Fault::REPLY_TOO_LONG);
    }
    let Some((at, tag)) = tags(reply, &THINKING_TAGS).next() else {
        return if is_opened { Err(Fault::STILL_THINKING) } else { Ok(reply) };
    };
    let opens_channel = tag == "<|message|>" && THINKING_CHANNELS.iter().any(|name| reply[..at].ends_with(name));
    let is_closed = THINKING_TAGS[..CLOSING_TAGS].contains(&tag) && !opens_channel;
    if is_closed { Ok(&reply[at + tag.len()..]) } else { Err(Fault::STILL_THINKING) }
}

/// The last whole `<answer>` element. An empty one is only being talked of.
pub fn last_tagged(text: &str) -> Option<Mark<'_>> {
    let mut close = None;
    tags(text, &["<answer>", "</answer>"]).find_map(|(at, tag)| {
        if tag.starts_with("</") {
            close = Some((at, at + tag.len()));
            return None;
        }
        let (start, end) = close.take().filter(|&(start, _)| start > at + tag.len())?;
        Some(Mark { before: &text[..at], inside: &text[at + tag.len()..start], after: &text[end..] })
    })
}

/// What is before and inside the last `<answer>`, and the last box in that. Half an element will do.
/// With neither, the whole text is inside.
pub fn inside_marks(text: &str) -> (&str, &str) {
    let whole = last_tagged(text);
    let rest = whole.map_or(text, |mark| mark.after);
    let (before, inside) = match (tags(rest, &["<answer>", "</answer>"]).next(), whole) {
        // After a whole element, a tag with no number behind it is only being talked of.
        (Some((at, tag @ "<answer>")), _) if whole.is_none() || rest[at..].contains(char::is_numeric) => {
            // The closing tag may have been cut off partway.
            (&rest[..at], rest[at + tag.len()..].split("</").next().unwrap_or_default())
        }
        (_, Some(mark)) => (mark.before, mark.inside),
        (Some((at, _)), None) => ("", &rest[..at]),
        (None, None) => ("", text),
    };
    // In `3*8 = \boxed{24}` the box holds only the result.
    let is_result = |boxed: &Mark| boxed.before.trim_end().ends_with('=') && boxed.inside.parse::<u32>().is_ok();
    match last_boxed(inside).filter(|boxed| !is_result(boxed)) {
        Some(boxed) => (if boxed.before.contains(char::is_numeric) { boxed.before } else { before }, boxed.inside),
        None => (before, inside),
    }
}

/// What is before and after each label, such as `Answer:`, `the answer is` or `答案：`, the last first.
pub fn labels(text: &str) -> impl Iterator<Item = (&str, &str)> {
    const MARKS: [char; 8] = [' ', '*', '_', '}', ']', '】', '"', '—'];
    // Each word is sought by its rarest byte.
    memchr::memrchr3_iter(b'w', b'W', "答".as_bytes()[1], text.as_bytes()).filter_map(|at| {
        let (start, word) =
            if text.as_bytes()[at].is_ascii() { (at.checked_sub("ans".len())?, "answer") } else { (at - 1, "答案") };
        text.get(start..start + word.len()).filter(|found| found.eq_ignore_ascii_case(word))?;
        let rest = text[start + word.len()..].trim_start_matches(MARKS);
        let after_is = ["is", "是", "为"]
            .iter()
            .find_map(|verb| rest.strip_prefix(verb))
            .map(|rest| rest.trim_start_matches(MARKS));
        let rest = after_is.unwrap_or(rest);
        let after = match rest.strip_prefix([':', '：']) {
            Some(after) => after.trim_start_matches(['*', '_', '}']),
            // With no colon, arithmetic must come next, as it doesn't in "the answer is right".
            None if rest.starts_with(char::is_alphabetic) || rest.starts_with(['.', ',', '。', '，']) => return None,
            None if after_is.is_some() || !word.is_ascii() || rest.starts_with(['\n', '\r']) => rest,
            None => return None,
        };
        Some((&text[..start], after))
    })
}

/// The last `\boxed{…}`. A reply that was cut off may end in a box that never closes, so the one before it is tried too.
pub fn last_boxed(text: &str) -> Option<Mark<'_>> {
    let boxes = memrchr_iter(b'\\', text.as_bytes()).filter_map(|at| Some((at, text[at..].strip_prefix("\\boxed")?)));
    boxes.take(2).find_map(|(at, rest)| {
        let inside = rest.trim_start().strip_prefix('{')?;
        let mut depth = 1;
        let end = inside.bytes().position(|byte| {
            depth += i32::from(byte == b'{') - i32::from(byte == b'}');
            depth == 0
        })?;
        Some(Mark { before: &text[..at], inside: &inside[..end], after: &inside[end + 1..] })
    })
}

/// The text less its stop tokens or, if its answer is in a JSON object, just that answer.
pub fn unwrapped(text: &str) -> Cow<'_, str> {
    let text = without_stop_tokens(text);
    let answer = text.contains('"').then(|| in_json(inside_marks(text).1)).flatten();
    answer.map_or(Cow::Borrowed(text), Cow::Owned)
}

/// The answer in the JSON object that the text ends with.
fn in_json(text: &str) -> Option<String> {
    let text = text.trim_end_matches(|c| is_blank(c) || c == '`');
    text.ends_with('}').then_some(())?;
    let opens = text.match_indices('{').filter(|&(at, _)| text[at + 1..].trim_start().starts_with('"'));
    let object: serde_json::Map<String, serde_json::Value> =
        opens.take(2).find_map(|(at, _)| serde_json::from_str(&text[at..]).ok())?;
    let values =
        KEYS.iter().filter_map(|wanted| object.iter().find(|(key, _)| key.eq_ignore_ascii_case(wanted))?.1.as_str());
    // `"answer": "24"` may stand beside the expression.
    values.min_by_key(|value| value.trim().parse::<f64>().is_ok() || value.is_empty()).map(str::to_owned)
}

/// Takes off what a model ends its turn with: `<|im_end|>`, `</s>`, `<end_of_turn>` and the like.
fn without_stop_tokens(mut text: &str) -> &str {
    while let Some((before, name)) = text.trim_end().strip_suffix('>').and_then(|rest| rest.rsplit_once('<'))
        && (name.starts_with(['|', '｜']) || ["/s", "eos", "pad", "end_of_turn"].contains(&name))
    {
        text = before;
    }
    text
}
