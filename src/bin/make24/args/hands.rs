//! The hand on the command line, or the hands in a file.

use std::path::{Path, PathBuf};

use encoding_rs::Encoding;
use make24::{Lang, Rules};

use crate::input::{Columns, Entry, Rows, Subject};
use crate::output::{Render, Sink};
use crate::{Outcome, note};
use anyhow::{Error, Result};

#[derive(clap::Args)]
pub struct HandArgs {
    /// The cards, as you would type them: 3 3 8 8, A5JK or "♠A ♥5 ♦5 ♣5"
    #[arg(allow_negative_numbers = true, required_unless_present = "file", conflicts_with = "file")]
    hand: Vec<String>,
    /// Read hands from a file (- is standard input): one a line, CSV or JSON Lines
    #[arg(long, value_name = "PATH")]
    pub file: Option<PathBuf>,
    #[command(flatten)]
    layout: FileArgs,
}

#[derive(clap::Args)]
pub struct FileArgs {
    /// The file's column of hands [default: hand, cards, numbers, nums or puzzles]
    #[arg(long, value_name = "NAME")]
    column: Option<String>,
    /// The file's encoding, such as gbk [default: UTF-8, or UTF-16 with a byte order mark]
    #[arg(long, value_name = "NAME", value_parser = encoding)]
    encoding: Option<&'static Encoding>,
}

fn encoding(name: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(name.as_bytes()).ok_or("name an encoding such as gbk, big5, utf-16le or latin1")
}

impl FileArgs {
    pub fn open(&self, path: &Path, answer: Option<&str>, rules: &Rules) -> Result<Rows> {
        Rows::open(path, self.encoding, Columns { hand: self.column.clone(), answer: answer.map(Into::into) }, rules)
    }
}

/// What a command asks of each hand.
pub struct Question<'a> {
    pub rules: &'a Rules,
    /// For a row that has none.
    pub target: Option<u32>,
    /// The answer on the command line, and the name of the column of answers.
    pub answer: Option<(&'a str, &'a str)>,
    /// Of error rows in text.
    pub lang: Lang,
}

impl HandArgs {
    /// Writes a reply for each hand, in order. `reply` also says whether it is a yes.
    pub fn answer<S: Subject, R: Render>(
        &self,
        question: Question,
        sink: &mut Sink,
        reply: impl Fn(S, &Rules, String) -> Result<(R, bool)> + Sync,
    ) -> anyhow::Result<Outcome> {
        let reply = |subject: S, target: Option<u32>, answer: String| {
            let target = target
                .or(question.target)
                .ok_or_else(|| Error::msg("countdown has no target of its own; give one, such as --target 952"))?;
            reply(subject, &question.rules.with_target(target)?, answer)
        };
        let (answer, answer_column) = question.answer.unzip();
        let Some(path) = &self.file else {
            let hand = S::from_text(&self.hand.join(" "), question.rules)?;
            let (row, is_yes) = reply(hand, None, answer.unwrap_or_default().into())?;
            sink.write(&row)?;
            sink.finish()?;
            return Ok(is_yes.into());
        };
        let mut rows = self.layout.open(path, answer_column, question.rules)?;
        let (mut outcome, mut is_empty) = (Outcome::Yes, true);
        // A flush that fails keeps its bytes, so the next write reports it.
        while let Some(row) = rows.next(&mut || drop(sink.flush()))? {
            is_empty = false;
            let reply = |entry: Entry| {
                let cards: Vec<String> = entry.hand.cards().iter().map(u16::to_string).collect();
                let cards: Vec<&str> = cards.iter().map(String::as_str).collect();
                reply(S::from_items(&cards, question.rules)?, entry.target, entry.answer)
            };
            match row.entry.and_then(reply) {
                Ok((reply, _)) => sink.write(&reply)?,
                Err(error) => {
                    sink.write_error(row.line, &error, question.lang)?;
                    outcome = Outcome::Error;
                }
            }
        }
        sink.finish()?;
        if is_empty {
            note(&format!("{} holds no hands", path.display()));
        }
        Ok(outcome)
    }
}
