//! The hand on the command line, or the hands in a file, and a result for each.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use itertools::Itertools;
use make24::{Game, Lang};

use crate::input::{Columns, Entry, FileArgs, FileRow, Reply, Subject};
use crate::output::{Buffer, Format, Origin, Printer, Render, Rows, ignore_closed_pipe};
use crate::progress::ThreadsArg;
use crate::text::say;
use crate::{Outcome, note};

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

impl HandArgs {
    /// The puzzle on the command line.
    pub fn typed<'a, S: Subject>(&self, game: &'a Game) -> Result<Entry<'a, S>> {
        self.layout.typed(&self.hand.join(" "), game)
    }

    /// Writes the results of each puzzle, in order. `work` gives them from the puzzle and one reply: one result,
    /// unless the puzzle has a joker. `is_yes` gives the exit code of a puzzle that was typed.
    ///
    /// `answers` names a file's columns of replies, if those are wanted, and `lang` is that of its errors.
    pub fn answer<S: Subject, I: IntoIterator<Item: Render>>(
        &self,
        game: &Game,
        answers: Option<Vec<String>>,
        mut out: Rows,
        lang: Lang,
        work: impl Fn(&Entry<S>, Reply) -> Result<I> + Sync,
        is_yes: fn(&I::Item) -> bool,
    ) -> Result<Outcome> {
        let Some(path) = &self.file else {
            let results = work(&self.typed(game)?, Reply::default())?.into_iter().collect_vec();
            if let [result] = &results[..] {
                ignore_closed_pipe(out.only(result))?;
            } else {
                ignore_closed_pipe(results.iter().try_for_each(|result| out.write(result)))?;
                ignore_closed_pipe(out.finish())?;
            }
            return Ok(results.iter().any(is_yes).into());
        };
        let columns = Columns { answers, kept: self.keep.iter().unique().cloned().collect(), ..Columns::default() };
        (out.printer.kept, out.printer.has_samples) = (columns.kept.clone(), columns.has_many_answers());
        let mut rows = self.layout.open::<S>(path, game, columns)?;
        out.out.is_for_spreadsheet |= rows.stream.is_from_spreadsheet;
        if out.out.format == Format::Csv {
            out.printer.rule_columns = rows.rule_columns()?;
        }

        self.threads.start();
        let (printer, mut has_errors) = (out.printer.clone(), false);
        let sent = rows.answer(
            |rows| write_results(rows, &printer, lang, &work),
            |parts| {
                has_errors |= parts.iter().flatten().any(|(_, has_errors)| *has_errors);
                Ok(parts.into_iter().try_for_each(|part| out.send(part?.0))?)
            },
        );
        let written = out.out.path.clone().filter(|_| has_errors);
        let sent = sent.and_then(|()| out.finish());
        if let Some(path) = written.as_deref().map(Path::display).filter(|_| sent.is_ok()) {
            note(&say!(lang, "{path} has an error in the place of each bad row", "有的行读不懂，原因写在 {path} 里"));
        }
        // A closed pipe ends the command quietly, but must not hide a bad row.
        if has_errors { ignore_closed_pipe(sent).map(|()| Outcome::Error) } else { sent.map(|()| Outcome::Yes) }
    }
}

/// The results of the rows that one thread took, and whether any is an error.
fn write_results<S, I: IntoIterator<Item: Render>>(
    rows: &mut dyn Iterator<Item = FileRow<S>>,
    printer: &Printer,
    lang: Lang,
    work: impl Fn(&Entry<S>, Reply) -> Result<I>,
) -> io::Result<(Buffer, bool)> {
    let (mut buffer, mut has_errors) = (printer.buffer(), false);
    let mut write = |results: Result<I>, line, origin: Origin| match results {
        Ok(results) => results.into_iter().try_for_each(|result| printer.write(&result, origin, &mut buffer)),
        Err(error) => {
            has_errors = true;
            printer.write_error(line, &error, lang, origin, &mut buffer)
        }
    };
    // The header of CSV is written before a late row is seen, and a result must not lose its rules.
    let work = |entry: &Entry<S>, reply| match printer.missing_column(entry.rules.variant()) {
        None => work(entry, reply),
        Some(rule) => bail!(
            "this row has its own {rule} and the first rows have none, so the CSV has no such column; \
             use --format json, or put a row like this one first"
        ),
    };
    for FileRow { line, kept, entry } in rows {
        let origin = Origin { kept: &kept, ..Origin::default() };
        match entry.map(|mut entry| (entry.replies.take(), entry)) {
            Err(error) => write(Err(error), line, origin)?,
            Ok((None, entry)) => write(work(&entry, Reply::default()), line, origin)?,
            Ok((Some(replies), entry)) => replies.into_iter().try_for_each(|mut reply| {
                let (sample, column) = (reply.sample, reply.column.take());
                write(work(&entry, reply), line, Origin { sample, column: column.as_deref(), ..origin })
            })?,
        }
    }
    Ok((buffer, has_errors))
}
