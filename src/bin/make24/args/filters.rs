//! The filters, and the files whose hands are all needed at once.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use make24::{Filter, Game, Hand, Lang, Rules, Setup, TypedPuzzle};

use crate::input::{Columns, Entry, FileArgs, FileRow};
use crate::note;
use crate::remedy::explain;

/// The library's filter, the flags that say no to two of its conditions, and the files that its hands come from.
#[derive(clap::Args)]
#[command(next_help_heading = "Filters")]
pub struct FilterArgs {
    #[command(flatten)]
    filter: Filter,
    /// Only hands with no solution
    #[arg(long, conflicts_with_all = ["solvable", "level", "percentile", "technique", "needs_fractions", "needs_op"])]
    unsolvable: bool,
    /// Leave out the hands that need a fraction
    #[arg(long, conflicts_with = "needs_fractions")]
    no_fractions: bool,
    /// Leave out the hands in this file. Repeat it for several files
    #[arg(long, value_name = "FILE")]
    exclude: Vec<PathBuf>,
    /// Only the hands in this file. Repeat it to allow those of several files
    #[arg(long, value_name = "FILE")]
    only: Vec<PathBuf>,
    #[command(flatten)]
    pub file: FileArgs,
}

impl FilterArgs {
    /// All the files that are read.
    pub fn inputs(&self) -> impl Iterator<Item = PathBuf> {
        self.exclude.iter().chain(&self.only).cloned()
    }

    /// Reads the files, and prints the filter's warnings.
    pub fn filter(&self, rules: &Rules) -> Result<Filter> {
        if self.inputs().next().is_none() {
            self.file.refuse_any("--exclude or --only")?;
        }
        let pipes = self.inputs().filter(|path| path == Path::new("-")).count();
        ensure!(pipes <= 1, "standard input can be read only once; give `-` to one --exclude or --only");
        let filter = Filter {
            solvable: self.filter.solvable.or(self.unsolvable.then_some(false)),
            needs_fractions: self.filter.needs_fractions.or(self.no_fractions.then_some(false)),
            exclude: self.hands_in(&self.exclude, rules)?,
            only: (!self.only.is_empty()).then(|| self.hands_in(&self.only, rules)).transpose()?,
            ..self.filter.clone()
        };
        filter.warnings(rules).iter().for_each(|warning| note(&format!("warning: {warning}")));
        Ok(filter)
    }

    /// In the order of their rows, and whatever their targets.
    fn hands_in(&self, paths: &[PathBuf], rules: &Rules) -> Result<Vec<Hand>> {
        let mut all = Vec::new();
        for path in paths {
            let columns = Columns { ignores_rules: true, ..Columns::default() };
            all.extend(self.file.read(path, &Game::of(rules), columns, |entry| entry.subject.hand())?);
        }
        Ok(all)
    }
}

impl FileArgs {
    /// Every puzzle of a file, in order: its cards as they are written, and its own rules laid over those asked for.
    pub fn puzzles(&self, path: &Path, asked: &Setup) -> Result<Vec<(Vec<u16>, Rules)>> {
        self.read(path, &Game::new(asked)?, Columns::default(), |Entry { subject, rules, .. }| {
            let cards = subject.plain_cards()?.to_vec();
            Hand::new(&cards).map(|_| (cards, rules.into_owned()))
        })
    }

    /// A row that can't be read stops the work, since skipping it could let two sets overlap.
    fn read<T: Send>(
        &self,
        path: &Path,
        game: &Game,
        columns: Columns,
        take: impl Fn(Entry<TypedPuzzle>) -> make24::Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let read = |row: FileRow<TypedPuzzle>| {
            let place = |error| anyhow!("{}, line {}: {}", path.display(), row.line, explain(&error, Lang::En));
            row.entry.and_then(|entry| Ok(take(entry)?)).map_err(place)
        };
        let mut all = Vec::new();
        let add = |parts: Vec<Result<Vec<T>>>| parts.into_iter().try_for_each(|part| part.map(|part| all.extend(part)));
        self.open(path, game, columns)?.answer(|rows| rows.map(read).collect(), add)?;
        Ok(all)
    }
}
