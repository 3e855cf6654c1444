use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use make24::{Database, Progress, Result, Setup, Source};

use super::SolutionsArg;
use crate::progress::ThreadsArg;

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
