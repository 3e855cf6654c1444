//! What surrounds an answer: thinking, tags, boxes, JSON, stop tokens and Markdown.

use std::borrow::Cow;

use memchr::memrchr_iter;

use crate::text::{is_blank, narrow};

/// The keys of a JSON object that hold an answer, the likeliest first.
const KEYS: [&str; 9] =
    ["final_answer", "answer", "答案", "expression", "formula", "equation", "solution", "result", "output"];

/// Where each of these tags begins, the last first, in any case.
fn tags<'a>(text: &'a str, names: &'a [&str]) -> impl Iterator<Item = (usize, &'a str)> {
    memrchr_iter(b'<', text.as_bytes()).filter_map(move |at| {
        let is_here =
            |name: &&&str| text.get(at..at + name.len()).is_some_and(|found| found.eq_ignore_ascii_case(name));
        Some((at, *names.iter().find(is_here)?))
    })
}

/// What follows the last thought. `None` if it never ends.
pub fn after_thinking(reply: &str, is_opened: bool) -> Option<&str> {
    match tags(reply, &["</think>", "<think>", "</thinking>", "<thinking>"]).next() {
        Some((at, tag)) => tag.starts_with("</").then(|| &reply[at + tag.len()..]),
        None => (!is_opened).then_some(reply),
    }
}

/// The inside of the last whole `<answer>` element, and what follows it.
pub fn last_tagged(text: &str) -> Option<(&str, &str)> {
    let mut close = None;
    tags(text, &["<answer>", "</answer>"]).find_map(|(at, tag)| {
        if tag.starts_with("</") {
            close = Some((at, at + tag.len()));
            return None;
        }
        close.map(|(start, end)| (&text[at + tag.len()..start], &text[end..]))
    })
}

/// As `last_tagged`, but half an element will do. With none, it is the whole text.
pub fn inside_tags(text: &str) -> &str {
    let whole = last_tagged(text);
    let rest = whole.map_or(text, |(_, after)| after);
    match (tags(rest, &["<answer>", "</answer>"]).next(), whole) {
        // After a whole element, a tag with no number behind it is only being talked of.
        (Some((at, tag @ "<answer>")), _) if whole.is_none() || rest[at..].contains(char::is_numeric) => {
            // The closing tag may have been cut off partway.
            let inside = &rest[at + tag.len()..];
            inside.split_once("</").map_or(inside, |(inside, _)| inside)
        }
        (_, Some((inside, _))) => inside,
        (Some((at, _)), None) => &rest[..at],
        (None, None) => text,
    }
}

/// What is before, inside and after the last `\boxed{…}`. A reply that was cut off may end in a
/// box that never closes, so the one before it is tried too.
pub fn last_boxed(text: &str) -> Option<[&str; 3]> {
    let boxes = memrchr_iter(b'\\', text.as_bytes()).filter_map(|at| Some((at, text[at..].strip_prefix("\\boxed")?)));
    boxes.take(2).find_map(|(at, rest)| {
        let inside = rest.trim_start().strip_prefix('{')?;
        let mut depth = 1;
        let end = inside.bytes().position(|byte| {
            depth += i32::from(byte == b'{') - i32::from(byte == b'}');
            depth == 0
        })?;
        Some([&text[..at], &inside[..end], &inside[end + 1..]])
    })
}

/// The answer in the JSON object that the text ends with.
pub fn in_json(text: &str) -> Option<String> {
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
pub fn without_stop_tokens(mut text: &str) -> &str {
    while let Some((before, name)) = text.trim_end().strip_suffix('>').and_then(|rest| rest.rsplit_once('<'))
        && (name.starts_with(['|', '｜']) || ["/s", "eos", "pad", "end_of_turn"].contains(&name))
    {
        text = before;
    }
    text
}

/// Takes off Markdown's bold, and leaves the `**` of a power: bold never opens after a value,
/// nor closes between two.
pub fn without_bold(text: &str) -> Cow<'_, str> {
    if !text.contains("**") {
        return text.into();
    }
    // A card's letter has no other letter beside it.
    fn is_value(mut chars: impl Iterator<Item = char>, brackets: &str) -> bool {
        let Some(c) = chars.next().map(narrow) else { return false };
        let is_letter = "ATJQK".contains(c.to_ascii_uppercase()) && !chars.next().is_some_and(char::is_alphabetic);
        c.is_numeric() || brackets.contains(c) || is_letter
    }
    let ends_value = |text: &str| is_value(text.trim_end_matches(' ').chars().rev(), ")]}");
    let starts_value = |text: &str| is_value(text.trim_start_matches(' ').chars(), "([{");
    let pieces: Vec<&str> = text.split("**").collect();
    let (mut marks, mut open) = (vec!["**"; pieces.len() - 1], None);
    for (i, pair) in pieces.windows(2).enumerate() {
        match open {
            None if !ends_value(pair[0]) => open = Some(i),
            Some(first) if !(ends_value(pair[0]) && starts_value(pair[1])) => {
                (marks[first], marks[i], open) = ("", "", None)
            }
            _ => {}
        }
    }
    itertools::interleave(pieces, marks).collect::<String>().into()
}
