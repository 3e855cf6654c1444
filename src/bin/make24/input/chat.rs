//! The replies in a value that may be a chat or a list. For a chat, Python's `_reply.py` has the same rules and tests.

use anyhow::{Context, Result, ensure};

use super::field::Field;

/// Whose messages are no reply. A prompt often holds a worked answer.
const OTHER_ROLES: [&str; 4] = ["user", "system", "developer", "tool"];
const UNKNOWN: &str = "this answer is not text, a JSON list of texts or chat messages; \
    write each message as JSON with a role and a content, or name the text itself with --answer-column";

/// What a row has to be graded.
#[derive(PartialEq)]
pub enum Answer {
    One(String),
    /// Several replies to the same hand.
    Samples(Vec<String>),
}

impl Answer {
    pub const NONE: Self = Self::One(String::new());

    /// A JSON string is one reply even if it spells a list, or a model could hedge with several answers.
    pub fn read(answer: Field) -> Result<Self> {
        let samples = answer.list().filter(|items| items.iter().any(|item| item.as_written().starts_with('"')));
        match samples.and_then(|items| items.into_iter().map(string).collect()) {
            Some(samples) => Ok(Self::Samples(samples)),
            None => reply(answer).map(Self::One),
        }
    }
}

/// Text as it is, or the content of a message or of the last in a list.
fn reply(answer: Field) -> Result<String> {
    let text = answer.text();
    let inner = Field::Cell(text.trim_start());
    if !answer.is_nested() && !spells_chat(inner) {
        // It is how pandas saves a chat or a list in CSV.
        let is_python = text.starts_with("[{'") || (text.starts_with("['") && text.ends_with("']"));
        ensure!(matches!(answer, Field::Json(_)) || !is_python, UNKNOWN);
        return Ok(text.into_owned());
    }
    let last = inner.list().map_or(Some(inner), |mut messages| messages.pop());
    last.map_or(Some(String::new()), content).context(UNKNOWN)
}

/// Whether text is the JSON of a chat, and not a reply that merely is JSON.
fn spells_chat(text: Field) -> bool {
    let has_speaker = |message: &Field| message.at("role").or_else(|| message.at("from")).is_some();
    text.as_written().starts_with(['[', '{']) && text.list().unwrap_or_else(|| vec![text]).iter().any(has_speaker)
}

/// `None` if it is no message.
fn content(message: Field) -> Option<String> {
    let (role, content) = (message.at("role"), message.at("content"));
    role.or(content)?;
    if role.is_some_and(|role| OTHER_ROLES.contains(&&*role.text().to_lowercase())) {
        return Some(String::new());
    }
    let content = content.unwrap_or(Field::MISSING);
    let text = |part: Field| {
        let is_object = part.as_written().starts_with('{');
        string(if is_object { part.at("text").unwrap_or(Field::MISSING) } else { part })
    };
    content.list().map_or_else(|| string(content), |parts| parts.into_iter().map(text).collect())
}

/// Of a JSON string, or of null, which is empty.
fn string(json: Field) -> Option<String> {
    json.as_written().starts_with(['"', 'n']).then(|| json.text().into_owned())
}
