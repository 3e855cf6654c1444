//! The hand on the command line, or the hands in a file.

use std::borrow::Cow;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use encoding_rs::Encoding;
use itertools::Itertools;
use make24::{Lang, Rules};
use rayon::prelude::*;

use crate::input::{Answer, Columns, Entry, RawRow, Rows, Source, Structure, Subject};
use crate::output::{Buffer, Kept, Origin, OutArgs, Printer, Render, ignore_closed_pipe};
use crate::progress::ThreadsArg;
use crate::{Outcome, note};

/// The rows that are read at once, for each thread.
const BATCH_ROWS: usize = 2048;
/// A thread takes at most so many of them at a time.
const PART_ROWS: usize = 256;
/// A small batch is still cut into so many parts for each thread, so that none is left idle.
const PARTS: usize = 8;

#[derive(clap::Args)]
pub struct HandArgs {
    /// The cards, as you would type them: 3 3 8 8, A5JK or "♠A ♥5 ♦5 ♣5"
    #[arg(allow_negative_numbers = true, required_unless_present = "file", conflicts_with = "file")]
    hand: Vec<String>,
    /// Read hands from a file (- is standard input): one a line, CSV, a Markdown table or JSON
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
    /// What separates the file's cells, such as ';' or tab [default: whichever puts hands in its rows]
    #[arg(long, value_name = "CHAR", value_parser = separator)]
    separator: Option<u8>,
    /// The file is one JSON object, and its rows are the array at this dotted path
    #[arg(long, value_name = "PATH", conflicts_with = "separator")]
    rows: Option<String>,
}

fn separator(text: &str) -> Result<u8, &'static str> {
    match text.as_bytes() {
        b"tab" | b"\\t" | b"\t" => Ok(b'\t'),
        &[mark] if mark == b' ' || (mark.is_ascii_punctuation() && mark != b'"') => Ok(mark),
        _ => Err("name one ASCII mark other than a quote, such as ',' ';' or '|', or write tab"),
    }
}

fn encoding(name: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(name.as_bytes()).ok_or("name an encoding such as gbk, big5, utf-16le or latin1")
}

impl FileArgs {
    /// Opens the file and reads as far as its header. `columns` names all but the hands'.
    pub fn open<'a, S: Subject>(&self, path: &Path, columns: Columns, rules: &'a Rules) -> Result<(Source, Rows<'a>)> {
        let mut source = Source::open(path, self.encoding)?;
        let given = Structure { separator: self.separator, rows: self.rows.as_deref() };
        let rows = Rows::new::<S>(&mut source, given, Columns { hand: self.column.clone(), ..columns }, rules)?;
        Ok((source, rows))
    }

    /// For when there is no file, which `file_flag` would name. `others` says which more flags were given.
    pub fn refuse_any(&self, others: &[(&str, bool)], file_flag: &str) -> Result<()> {
        let own = [
            ("--column", self.column.is_some()),
            ("--encoding", self.encoding.is_some()),
            ("--separator", self.separator.is_some()),
            ("--rows", self.rows.is_some()),
        ];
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
    /// The CSV header of the results.
    pub columns: &'a str,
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

    /// Writes a result for each hand, in order. `work` gives it from the hand, its rules and its answer, and also
    /// says whether it is a yes.
    pub fn answer<S: Subject, R: Render>(
        &self,
        question: Question,
        output: &OutArgs,
        work: impl Fn(&S, &Rules, String) -> Result<(R, bool)> + Sync,
    ) -> Result<Outcome> {
        let sink = output.open(self.file.clone(), question.lang)?.rows(question.columns, question.rules.variant());
        let work = |subject: &S, target, answer| work(subject, &*question.rules_for(target)?, answer);
        let outcome = if let Some(path) = &self.file {
            self.answer_file(path, &question, sink, |subject, target, answer| Ok(work(subject, target, answer)?.0))?
        } else {
            let (answer, _) = question.answer.unwrap_or_default();
            let (result, is_yes) = work(&self.typed(question.rules)?, None, answer.into())?;
            ignore_closed_pipe(sink.only(&result))?;
            is_yes.into()
        };
        Ok(outcome)
    }

    /// One batch of rows is answered while the one before is written, so two are in memory at most.
    fn answer_file<S: Subject, R: Render>(
        &self,
        path: &Path,
        question: &Question,
        mut sink: crate::output::Rows,
        work: impl Fn(&S, Option<u32>, String) -> Result<R> + Sync,
    ) -> Result<Outcome> {
        let (target, kept) = (self.target_column.clone(), self.keep.iter().unique().cloned().collect_vec());
        sink.printer.kept = kept.clone();
        let (printer, answer) = (sink.printer.clone(), question.answer.map(|(_, column)| column.to_owned()));
        let columns = Columns { target, answer, kept, ..Columns::default() };
        let (mut source, rows) = self.layout.open::<S>(path, columns, question.rules)?;
        let answer_part = |part: &[RawRow]| -> io::Result<Results> {
            let mut results = Results::new(&printer, question.lang);
            for &row in part {
                results.add_row(row, &rows, &work)?;
            }
            Ok(results)
        };
        let (mut answered, mut has_rows, mut has_errors) = (Vec::new(), false, false);
        let mut send = |parts: &mut Vec<io::Result<Results>>| -> io::Result<()> {
            has_rows |= !parts.is_empty();
            has_errors |= parts.iter().flatten().any(|part| part.has_errors);
            parts.drain(..).try_for_each(|part| sink.send(part?.buffer))
        };
        self.threads.start();
        let (threads, is_on_disk) = (rayon::current_num_threads(), source.is_on_disk);
        let (read, sent) = loop {
            let batch = match rows.take(&mut source, BATCH_ROWS * threads) {
                Ok(batch) if !batch.is_empty() => batch,
                end => break (end.map(drop), send(&mut answered)),
            };
            let parts = batch.par_chunks(batch.len().div_ceil(PARTS * threads).min(PART_ROWS)).with_max_len(1);
            let (mut sent, next) = rayon::join(|| send(&mut answered), || parts.map(answer_part).collect());
            answered = next;
            // Whoever writes to a pipe may be waiting for these.
            if !is_on_disk {
                sent = sent.and_then(|()| send(&mut answered));
            }
            if sent.is_err() {
                break (Ok(()), sent);
            }
        };
        read?;
        let sent = sent.map_err(Into::into).and_then(|()| sink.finish());
        // A closed pipe ends the command quietly, but must not hide a bad row.
        if has_errors {
            ignore_closed_pipe(sent)?
        } else {
            sent?
        }
        if !has_rows {
            note(&format!("{} holds no hands", path.display()));
        }
        Ok(if has_errors { Outcome::Error } else { Outcome::Yes })
    }
}

/// The results of one thread's part of a batch.
struct Results<'a> {
    printer: &'a Printer,
    lang: Lang,
    /// The values kept from the row that is being answered.
    kept: Vec<Kept>,
    buffer: Buffer,
    has_errors: bool,
}

impl<'a> Results<'a> {
    fn new(printer: &'a Printer, lang: Lang) -> Self {
        Self { printer, lang, kept: Vec::new(), buffer: printer.buffer(), has_errors: false }
    }

    fn add_row<S: Subject, R: Render>(
        &mut self,
        row: RawRow,
        rows: &Rows,
        work: impl Fn(&S, Option<u32>, String) -> Result<R>,
    ) -> io::Result<()> {
        let Entry { subject, target, answer } = match rows.read(row, &mut self.kept) {
            Ok(entry) => entry,
            Err(error) => return self.add::<R>(Err(error), row, None),
        };
        match answer {
            Answer::One(reply) => self.add(work(&subject, target, reply), row, None),
            Answer::Samples(replies) => {
                let mut samples = replies.into_iter().enumerate();
                samples.try_for_each(|(sample, reply)| self.add(work(&subject, target, reply), row, Some(sample)))
            }
        }
    }

    fn add<R: Render>(&mut self, result: Result<R>, row: RawRow, sample: Option<usize>) -> io::Result<()> {
        let origin = Origin { kept: &self.kept, sample, column: None };
        self.has_errors |= result.is_err();
        match result {
            Ok(result) => self.printer.write(&result, origin, &mut self.buffer),
            Err(error) => self.printer.write_error(row.line, &error, self.lang, origin, &mut self.buffer),
        }
    }
}
