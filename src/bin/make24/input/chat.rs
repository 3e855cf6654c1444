//! The reply in a value that may be a chat. Python's `_reply.py` has the same rules, and the same test cases.

use anyhow::{Context, Result, ensure};

use super::field::Field;

/// Whose messages are no reply. A prompt often holds a worked answer.
const OTHER_ROLES: [&str; 4] = ["user", "system", "developer", "tool"];
const UNKNOWN: &str = "this answer is neither text nor chat messages; \
    write each message as JSON with a role and a content, or name the text itself with --answer-column";

/// Text as it is, or the content of a message or of the last in a list.
pub fn reply(answer: Field) -> Result<String> {
    let text = answer.text();
    let inner = Field::Cell(text.trim_start());
    if !answer.is_nested() && !spells_chat(inner) {
        // It is how pandas saves a chat in CSV.
        ensure!(matches!(answer, Field::Json(_)) || !text.starts_with("[{'"), UNKNOWN);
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
