//! The hand on the command line, or the hands in a file.

use std::path::{Path, PathBuf};

use encoding_rs::Encoding;
use make24::{Hand, Rules};

use crate::input::{Columns, Entry, Rows};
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
}

impl HandArgs {
    /// Writes a reply for each hand, in order. `reply` also says whether it is a yes.
    pub fn answer<R: Render>(
        &self,
        question: Question,
        sink: &mut Sink,
        mut reply: impl FnMut(Hand, &Rules, String) -> Result<(R, bool)>,
    ) -> anyhow::Result<Outcome> {
        let mut reply = |entry: Entry| {
            let target = entry
                .target
                .or(question.target)
                .ok_or_else(|| Error::msg("countdown has no target of its own; give one, such as --target 952"))?;
            reply(entry.hand, &question.rules.with_target(target)?, entry.answer)
        };
        let (answer, answer_column) = question.answer.unzip();
        let Some(path) = &self.file else {
            let hand = Hand::parse(&self.hand.join(" "), question.rules)?;
            let (row, is_yes) = reply(Entry { hand, target: None, answer: answer.unwrap_or_default().into() })?;
            sink.write(&row)?;
            sink.finish()?;
            return Ok(is_yes.into());
        };
        let mut rows = self.layout.open(path, answer_column, question.rules)?;
        let (mut outcome, mut is_empty) = (Outcome::Yes, true);
        // A flush that fails keeps its bytes, so the next write reports it.
        while let Some(row) = rows.next(&mut || drop(sink.flush()))? {
            is_empty = false;
            match row.entry.and_then(&mut reply) {
                Ok((reply, _)) => sink.write(&reply)?,
                Err(error) => {
                    sink.write_error(row.line, &error)?;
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
