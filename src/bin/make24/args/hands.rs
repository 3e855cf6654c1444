//! The hand on the command line, or the hands in a file.

use std::borrow::Cow;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use encoding_rs::Encoding;
use itertools::Itertools;
use make24::{Lang, Rules};
use rayon::prelude::*;

use crate::input::{Columns, Entry, RawRow, Rows, Source, Subject};
use crate::output::{Buffer, Render, Sink};
use crate::progress::ThreadsArg;
use crate::{Outcome, note};

/// The rows that are read at once, for each thread.
const BATCH_ROWS: usize = 2048;
/// A thread takes at most so many of them at a time, and fewer if that leaves others with none.
const PART_ROWS: usize = 256;

#[derive(clap::Args)]
pub struct HandArgs {
    /// The cards, as you would type them: 3 3 8 8, A5JK or "♠A ♥5 ♦5 ♣5"
    #[arg(allow_negative_numbers = true, required_unless_present = "file", conflicts_with = "file")]
    hand: Vec<String>,
    /// Read hands from a file (- is standard input): one a line, CSV, JSON Lines or a JSON array
    #[arg(long, value_name = "PATH")]
    pub file: Option<PathBuf>,
    #[command(flatten)]
    layout: FileArgs,
    /// The file's column of targets [default: target, if there is one]
    #[arg(long, value_name = "NAME")]
    target_column: Option<String>,
    /// Copy this column of the file to each result. Repeat it for several
    #[arg(long, value_name = "NAME")]
    keep: Vec<String>,
    #[command(flatten)]
    pub threads: ThreadsArg,
}

#[derive(clap::Args)]
pub struct FileArgs {
    /// The file's column of hands: a heading, a key, a dotted path, or with no header a position from 1
    /// [default: hand, cards, numbers, nums, puzzles or 题目]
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
    /// Opens the file and reads as far as its header. `columns` names all but the hands'.
    pub fn open<'a, S: Subject>(&self, path: &Path, columns: Columns, rules: &'a Rules) -> Result<(Source, Rows<'a>)> {
        let mut source = Source::open(path, self.encoding)?;
        let rows = Rows::new::<S>(&mut source, Columns { hand: self.column.clone(), ..columns }, rules)?;
        Ok((source, rows))
    }

    /// For when there is no file, which `file_flag` would name. `others` says which more flags were given.
    pub fn refuse_any(&self, others: &[(&str, bool)], file_flag: &str) -> Result<()> {
        let own = [("--column", self.column.is_some()), ("--encoding", self.encoding.is_some())];
        match own.iter().chain(others).find(|(_, is_given)| *is_given) {
            Some((flag, _)) => {
                bail!("{flag} is about a file, and there is none; give {file_flag}, or leave {flag} out")
            }
            None => Ok(()),
        }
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

impl Question<'_> {
    fn rules_for(&self, target: Option<u32>) -> Result<Cow<'_, Rules>> {
        let target =
            target.or(self.target).context("countdown has no target of its own; give one, such as --target 952")?;
        let is_same = target == self.rules.target();
        Ok(if is_same { Cow::Borrowed(self.rules) } else { Cow::Owned(self.rules.with_target(target)?) })
    }
}

impl HandArgs {
    /// The hand on the command line.
    pub fn typed<S: Subject>(&self, rules: &Rules) -> Result<S> {
        let others = [("--target-column", self.target_column.is_some()), ("--keep", !self.keep.is_empty())];
        self.layout.refuse_any(&others, "--file")?;
        S::from_text(&self.hand.join(" "), rules)
    }

    /// Writes a reply for each hand, in order. `reply` also says whether it is a yes.
    pub fn answer<S: Subject, R: Render>(
        &self,
        question: Question,
        sink: &mut Sink,
        reply: impl Fn(S, &Rules, String) -> Result<(R, bool)> + Sync,
    ) -> Result<Outcome> {
        let reply = |entry: Entry<S>| reply(entry.subject, &*question.rules_for(entry.target)?, entry.answer);
        if let Some(path) = &self.file {
            return self.answer_file(path, &question, sink, |entry| Ok(reply(entry)?.0));
        }
        let (answer, _) = question.answer.unwrap_or_default();
        let (row, is_yes) = reply(Entry { subject: self.typed(question.rules)?, target: None, answer: answer.into() })?;
        sink.write(&row)?;
        sink.finish()?;
        Ok(is_yes.into())
    }

    /// One batch of rows is answered while the one before is written, so two are in memory at most.
    fn answer_file<S: Subject, R: Render>(
        &self,
        path: &Path,
        question: &Question,
        sink: &mut Sink,
        reply: impl Fn(Entry<S>) -> Result<R> + Sync,
    ) -> Result<Outcome> {
        let (target, kept) = (self.target_column.clone(), self.keep.iter().unique().cloned().collect_vec());
        let (form, answer) = (sink.keeping(&kept), question.answer.map(|(_, column)| column.to_owned()));
        let columns = Columns { target, answer, kept, ..Columns::default() };
        let (mut source, rows) = self.layout.open::<S>(path, columns, question.rules)?;
        let answer_part = |part: &[RawRow]| -> io::Result<(Buffer, bool)> {
            let (mut kept, mut buffer, mut has_errors) = (Vec::new(), form.buffer(), false);
            for &row in part {
                match rows.read(row, &mut kept).and_then(&reply) {
                    Ok(reply) => form.write(&reply, &kept, &mut buffer)?,
                    Err(error) => {
                        has_errors = true;
                        form.write_error(row.line, &error, question.lang, &kept, &mut buffer)?;
                    }
                }
            }
            Ok((buffer, has_errors))
        };
        let (mut answered, mut has_rows, mut has_errors) = (Vec::new(), false, false);
        let mut send = |parts: &mut Vec<io::Result<(Buffer, bool)>>| {
            parts.drain(..).try_for_each(|part| {
                let (buffer, is_bad) = part?;
                (has_rows, has_errors) = (true, has_errors || is_bad);
                sink.send(buffer)
            })
        };
        self.threads.start();
        let (threads, is_on_disk) = (rayon::current_num_threads(), source.is_on_disk);
        let end = loop {
            let batch = match rows.take(&mut source, BATCH_ROWS * threads) {
                Ok(batch) if !batch.is_empty() => batch,
                end => break end.map(drop),
            };
            let parts = batch.par_chunks(batch.len().div_ceil(8 * threads).min(PART_ROWS)).with_max_len(1);
            let (sent, next) = rayon::join(|| send(&mut answered), || parts.map(answer_part).collect());
            sent?;
            answered = next;
            // Whoever writes to a pipe may be waiting for these.
            if !is_on_disk {
                send(&mut answered)?;
            }
        };
        send(&mut answered)?;
        end?;
        sink.finish()?;
        if !has_rows {
            note(&format!("{} holds no hands", path.display()));
        }
        Ok(if has_errors { Outcome::Error } else { Outcome::Yes })
    }
}
