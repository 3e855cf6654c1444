//! The hand on the command line, or the hands in a file, and a result for each.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use itertools::Itertools;
use make24::Lang;

use crate::Outcome;
use crate::input::{Columns, Entry, FileArgs, Game, Reply, Row, Subject};
use crate::output::{Buffer, Format, Origin, Out, Printer, Render, Rows, ignore_closed_pipe};
use crate::progress::ThreadsArg;

#[derive(clap::Args)]
pub struct HandArgs {
    /// The cards, as you would type them: 3 3 8 8, A5JK or "♠A ♥5 ♦5 ♣5". They may end in a target: = 36
    #[arg(allow_negative_numbers = true, required_unless_present = "file", conflicts_with = "file")]
    hand: Vec<String>,
    /// Read hands from a file (- is standard input): one a line, CSV, a Markdown table or JSON
    #[arg(long, value_name = "PATH")]
    pub file: Option<PathBuf>,
    #[command(flatten)]
    pub layout: FileArgs,
    /// Copy this column of the file to each result. Repeat it for several
    #[arg(long, value_name = "NAME", requires = "file", conflicts_with = "hand")]
    keep: Vec<String>,
    #[command(flatten)]
    pub threads: ThreadsArg,
}

/// A result that sets the exit code, if its hand was typed.
pub trait Answer: Render {
    fn is_yes(&self) -> bool;
}

/// What a command asks of each hand.
pub struct Question<'a> {
    pub game: &'a Game,
    /// The CSV header of the results.
    pub columns: &'a str,
    /// The columns of a file's answers, if those are wanted. With no name given, it is the usual one.
    pub answers: Option<&'a [String]>,
    /// The answer on the command line.
    pub answer: &'a str,
    /// Of error rows in text.
    pub lang: Lang,
}

impl<'a> Question<'a> {
    /// For a command that wants no answer.
    pub fn new(game: &'a Game, columns: &'a str, lang: Lang) -> Self {
        Self { game, columns, answers: None, answer: "", lang }
    }
}

impl HandArgs {
    /// The puzzle on the command line.
    pub fn typed<'a, S: Subject>(&self, game: &'a Game) -> Result<Entry<'a, S>> {
        self.layout.typed(&self.hand.join(" "), game)
    }

    /// Writes the results of each puzzle, in order. `work` gives them from the puzzle and one reply.
    /// There is one result, unless the puzzle has a joker.
    pub fn answer<S: Subject, I: IntoIterator<Item: Answer>>(
        &self,
        question: Question,
        out: Out,
        work: impl Fn(&Entry<S>, Reply) -> Result<I> + Sync,
    ) -> Result<Outcome> {
        if let Some(path) = &self.file {
            return self.answer_file(path, &question, out.rows(question.columns, question.game.rules.variant()), work);
        }
        let entry = self.typed(question.game)?;
        let results = work(&entry, question.answer.to_owned().into())?.into_iter().collect_vec();
        let mut out = out.rows(question.columns, entry.rules.variant());
        ignore_closed_pipe(match &results[..] {
            [result] => out.only(result),
            _ => {
                results.iter().try_for_each(|result| out.write(result)).map_err(Into::into).and_then(|()| out.finish())
            }
        })?;
        Ok(results.iter().any(Answer::is_yes).into())
    }

    fn answer_file<S: Subject, I: IntoIterator<Item: Answer>>(
        &self,
        path: &Path,
        question: &Question,
        mut out: Rows,
        work: impl Fn(&Entry<S>, Reply) -> Result<I> + Sync,
    ) -> Result<Outcome> {
        let (answers, kept) = (question.answers.map(<[_]>::to_vec), self.keep.iter().unique().cloned().collect_vec());
        let columns = Columns { answers, kept, ..Columns::default() };
        (out.printer.kept, out.printer.has_samples) = (columns.kept.clone(), columns.has_many_answers());
        let mut rows = self.layout.open::<S>(path, question.game, columns)?;
        out.out.is_for_spreadsheet |= rows.source.is_from_spreadsheet;
        if out.out.format == Format::Csv {
            let own = rows.rule_columns()?;
            out.printer.rule_columns = std::array::from_fn(|at| own[at] || out.printer.rule_columns[at]);
        }

        self.threads.start();
        let (printer, mut has_errors) = (out.printer.clone(), false);
        let answer_part = |rows: &mut dyn Iterator<Item = Row<S>>| -> io::Result<Part> {
            let mut part = Part { buffer: printer.buffer(), has_errors: false };
            for row in rows {
                part.add(row, question, &printer, &work)?;
            }
            Ok(part)
        };
        let sent = rows.answer(answer_part, |parts| {
            has_errors |= parts.iter().flatten().any(|part| part.has_errors);
            Ok(parts.into_iter().try_for_each(|part| out.send(part?.buffer))?)
        });
        let sent = sent.and_then(|()| out.finish());
        // A closed pipe ends the command quietly, but must not hide a bad row.
        if has_errors { ignore_closed_pipe(sent).map(|()| Outcome::Error) } else { sent.map(|()| Outcome::Yes) }
    }
}

/// The results of the rows that one thread took.
struct Part {
    buffer: Buffer,
    has_errors: bool,
}

impl Part {
    fn add<S, I: IntoIterator<Item: Answer>>(
        &mut self,
        Row { line, kept, entry }: Row<S>,
        question: &Question,
        printer: &Printer,
        work: impl Fn(&Entry<S>, Reply) -> Result<I>,
    ) -> io::Result<()> {
        let mut write = |results: Result<I>, origin: Origin| match results {
            Ok(results) => results.into_iter().try_for_each(|result| printer.write(&result, origin, &mut self.buffer)),
            Err(error) => {
                self.has_errors = true;
                printer.write_error(line, &error, question.lang, origin, &mut self.buffer)
            }
        };
        let origin = Origin { kept: &kept, ..Origin::default() };
        let mut entry = match entry.and_then(|entry| with_a_column_for_each_rule(entry, printer)) {
            Ok(entry) if question.answers.is_none() => return write(work(&entry, Reply::default()), origin),
            Ok(entry) => entry,
            Err(error) => return write(Err(error), origin),
        };
        std::mem::take(&mut entry.replies).into_iter().try_for_each(|mut reply| {
            let (sample, column) = (reply.sample, reply.column.take());
            write(work(&entry, reply), Origin { sample, column: column.as_deref(), ..origin })
        })
    }
}

/// The header of CSV is written before a late row is seen, and a result must not lose its rules.
fn with_a_column_for_each_rule<'a, S>(entry: Entry<'a, S>, printer: &Printer) -> Result<Entry<'a, S>> {
    let Some(column) = printer.missing_column(entry.rules.variant()) else { return Ok(entry) };
    Err(anyhow!(
        "this row has its own {column} and the first rows have none, so the CSV has no such column; \
         use --format json, or put a row like this one first"
    ))
}
