//! The flags that several commands take.

mod filters;
mod hands;

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

pub use filters::FilterArgs;
pub use hands::HandArgs;
use make24::{Database, Lang, Progress, Result, Setup, Solutions, Source};

use crate::note;
use crate::progress::ThreadsArg;
use crate::text::{parse_range, say};

#[derive(clap::Args)]
pub struct TargetsArg {
    /// Give each puzzle its own target from this range, with both ends [default: 100..999 in countdown, 1..25 in krypto]
    #[arg(long, value_name = "A..B", value_parser = parse_range::<u32>, allow_hyphen_values = true, conflicts_with = "target")]
    pub targets: Option<RangeInclusive<u32>>,
}

#[derive(clap::Args)]
pub struct LangArg {
    /// The language of the text for players
    #[arg(long, default_value = "en")]
    pub lang: Lang,
}

#[derive(clap::Args)]
pub struct SolutionsArg {
    /// Every distinct solution, rated, or just one [default: all up to 5 cards, one above]
    #[arg(long)]
    pub solutions: Option<Solutions>,
}

#[derive(clap::Args)]
pub struct DbArg {
    /// The folder of a database [default: the classic one, built in]
    #[arg(long, value_name = "DIR")]
    pub db: Option<PathBuf>,
}

impl DbArg {
    pub fn inputs(&self) -> impl Iterator<Item = PathBuf> {
        files_of(self.db.as_deref())
    }

    pub fn open(&self) -> Result<Database> {
        self.db.as_ref().map_or_else(|| Ok(Database::classic()), Database::open)
    }
}

#[derive(clap::Args)]
pub struct SourceArgs {
    /// The folder of a database, in place of rules
    #[arg(long, value_name = "DIR", conflicts_with_all = ["Setup", "solutions"])]
    pub db: Option<PathBuf>,
    #[command(flatten)]
    pub solutions: SolutionsArg,
    #[command(flatten)]
    pub threads: ThreadsArg,
    #[command(flatten)]
    pub rules: Setup,
}

impl SourceArgs {
    pub fn inputs(&self) -> impl Iterator<Item = PathBuf> {
        files_of(self.db.as_deref())
    }

    /// Starts the threads and opens any database. With no `targets`, puzzles have the target or targets of the rules.
    pub fn source<'a>(&self, targets: Option<RangeInclusive<u32>>, progress: &'a dyn Progress) -> Result<Source<'a>> {
        self.threads.start();
        let source = Source::new(&self.rules, targets, self.db.as_ref().map(Database::open).transpose()?)?;
        Ok(Source { solutions: self.solutions.solutions, progress, ..source })
    }
}

/// The files of the database in this folder, if there is one.
fn files_of(db: Option<&Path>) -> impl Iterator<Item = PathBuf> {
    db.into_iter().flat_map(|dir| Database::FILE_NAMES.iter().map(|name| dir.join(name)))
}

/// Says which seed was chosen, for a user who gave none.
pub fn report_seed(seed: u64, lang: Lang) {
    note(&say!(lang, "To get these hands again, add --seed {seed}", "想再得到同样的题，请加上 --seed {seed}"));
}
