//! The replies in a value that may be a chat or a list. For a chat, Python's `_reply.py` has the same rules and tests.

use anyhow::{Context, Result, ensure};

use super::json::Field;

/// Whose messages are no reply. A prompt often holds a worked answer.
const OTHER_ROLES: [&str; 4] = ["user", "system", "developer", "tool"];
/// Where a server puts the thinking that it has taken out of a message's content.
const THINKING_KEYS: [&str; 3] = ["reasoning_content", "reasoning", "thinking"];
const UNKNOWN: &str = "this answer is not text, a JSON list of texts or chat messages; write each message as JSON \
    with a role and a content, or name the text itself, as in --answer-column 'tries.*.text'";

/// Text to be graded.
#[derive(Default, PartialEq)]
pub struct Reply {
    pub text: String,
    /// Its thinking was kept apart, so the text is what came after.
    pub is_after_thinking: bool,
    /// Which of a row's replies it is, from 0, if the row may have several.
    pub sample: Option<usize>,
    /// Its column, if several were asked for.
    pub column: Option<String>,
}

impl From<String> for Reply {
    fn from(text: String) -> Self {
        Self { text, ..Self::default() }
    }
}

/// Adds the replies in one value. A JSON string is one reply even if it spells a list, or a model could hedge
/// with several answers.
pub fn add_replies(answer: Field, column: Option<&str>, replies: &mut Vec<Reply>) -> Result<()> {
    let mut add = |reply, is_sample: bool| {
        replies.push(Reply { sample: is_sample.then_some(replies.len()), column: column.map(String::from), ..reply });
    };
    match answer.list().and_then(|items| items.into_iter().map(string).collect::<Option<Vec<_>>>()) {
        Some(samples) => samples.into_iter().for_each(|text| add(text.into(), true)),
        None => add(reply(answer)?, column.is_some()),
    }
    Ok(())
}

/// Text as it is, or the content of a message or of the last in a list.
fn reply(answer: Field) -> Result<Reply> {
    let text = answer.text();
    let inner = Field::Cell(text.trim_start());
    if !answer.is_nested() && !spells_chat(inner) {
        // It is how pandas saves a chat or a list in CSV.
        let is_python = text.starts_with("[{'") || (text.starts_with("['") && text.ends_with("']"));
        ensure!(matches!(answer, Field::Json(_)) || !is_python, UNKNOWN);
        return Ok(text.into_owned().into());
    }
    inner.list().map_or(Some(inner), |mut messages| messages.pop()).and_then(content).context(UNKNOWN)
}

/// Whether text is the JSON of a chat, and not a reply that merely is JSON.
fn spells_chat(text: Field) -> bool {
    let has_speaker =
        |message: &Field| message.object().is_some_and(|keys| keys.get("role").or(keys.get("from")).is_some());
    text.as_written().starts_with(['[', '{']) && text.list().unwrap_or_else(|| vec![text]).iter().any(has_speaker)
}

/// `None` if it is no message.
fn content(message: Field) -> Option<Reply> {
    let message = message.object()?;
    let (role, content) = (message.get("role"), message.get("content"));
    role.or(content)?;
    if role.is_some_and(|role| OTHER_ROLES.contains(&&*role.text().to_lowercase())) {
        return Some(Reply::default());
    }
    let mut thinking = THINKING_KEYS.iter().filter_map(|key| message.get(key));
    let mut reply =
        Reply { is_after_thinking: thinking.any(|text| text.as_written().starts_with('"')), ..Reply::default() };
    let content = content.unwrap_or(Field::MISSING);
    let Some(parts) = content.list() else { return Some(Reply { text: string(content)?, ..reply }) };
    for part in parts {
        match part.object() {
            Some(part) if part.get("type").is_some_and(|kind| kind.text() == "thinking") => {
                reply.is_after_thinking = true
            }
            Some(part) => reply.text += &string(part.get("text").unwrap_or(Field::MISSING))?,
            None => reply.text += &string(part)?,
        }
    }
    Some(reply)
}

/// Of a JSON string, or of null, which is empty.
fn string(json: Field) -> Option<String> {
    json.as_written().starts_with(['"', 'n']).then(|| json.text().into_owned())
}
