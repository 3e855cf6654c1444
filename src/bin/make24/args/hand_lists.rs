//! The commands and filters that need all the hands of a file at once.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use make24::{Game, Hand, Lang, Rules, Setup, TypedPuzzle};

use crate::input::{Columns, Entry, FileArgs, Row};
use crate::remedy::explain;

#[derive(clap::Args)]
pub struct HandListArgs {
    /// Leave out the hands in this file. Repeat it for several files
    #[arg(long, value_name = "FILE")]
    exclude: Vec<PathBuf>,
    /// Only the hands in this file. Repeat it to allow those of several files
    #[arg(long, value_name = "FILE")]
    only: Vec<PathBuf>,
    #[command(flatten)]
    pub file: FileArgs,
}

impl HandListArgs {
    /// All the files that are read.
    pub fn inputs(&self) -> impl Iterator<Item = PathBuf> {
        self.exclude.iter().chain(&self.only).cloned()
    }

    /// The hands to leave out, whatever their targets in the files.
    pub fn hands(&self, rules: &Rules) -> Result<Vec<Hand>> {
        if self.inputs().next().is_none() {
            self.file.refuse_any("--exclude or --only")?;
        }
        self.read_all(&self.exclude, rules)
    }

    /// The hands to choose among, in the order of their rows. `None` without `--only`.
    pub fn only_hands(&self, rules: &Rules) -> Result<Option<Vec<Hand>>> {
        if self.only.is_empty() { Ok(None) } else { self.read_all(&self.only, rules).map(Some) }
    }

    fn read_all(&self, paths: &[PathBuf], rules: &Rules) -> Result<Vec<Hand>> {
        let pipes = self.inputs().filter(|path| path == Path::new("-")).count();
        ensure!(pipes <= 1, "standard input can be read only once; give `-` to one --exclude or --only");
        let mut all = Vec::new();
        for path in paths {
            let columns = Columns { ignores_rules: true, ..Columns::default() };
            all.extend(self.file.read(path, &Game::of(rules), columns, |entry| entry.subject.into_hand())?);
        }
        Ok(all)
    }
}

impl FileArgs {
    /// Every puzzle of a file, in order: its cards as they are written, and its own rules laid over those asked for.
    pub fn puzzles(&self, path: &Path, asked: &Setup) -> Result<Vec<(Vec<u16>, Rules)>> {
        self.read(path, &Game::new(asked)?, Columns::default(), |Entry { subject, rules, .. }| {
            let cards = subject.into_cards()?;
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
        let read = |row: Row<TypedPuzzle>| {
            let place = |error| anyhow!("{}, line {}: {}", path.display(), row.line, explain(&error, Lang::En));
            row.entry.and_then(|entry| Ok(take(entry)?)).map_err(place)
        };
        let mut all = Vec::new();
        let add = |parts: Vec<Result<Vec<T>>>| parts.into_iter().try_for_each(|part| part.map(|part| all.extend(part)));
        self.open(path, game, columns)?.answer(|rows| rows.map(read).collect(), add)?;
        Ok(all)
    }
}
