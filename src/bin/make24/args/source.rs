use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use make24::{Database, Dealer, Generator, Result, Rules, Solutions};

use super::{SolutionsArg, TargetsArg};
use crate::progress::{Meter, ThreadsArg};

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
    db: Option<PathBuf>,
    #[command(flatten)]
    solutions: SolutionsArg,
    #[command(flatten)]
    threads: ThreadsArg,
    #[command(flatten)]
    rules: make24::Setup,
}

impl SourceArgs {
    pub fn inputs(&self) -> impl Iterator<Item = PathBuf> {
        files_of(self.db.as_deref())
    }

    /// A dealer, which needs no table, and the targets that it gives its puzzles if they have their own.
    ///
    /// Those are the `targets` that were asked for. With no target at all, they are the preset's, as in Countdown.
    pub fn dealer<'a>(&self, targets: &TargetsArg) -> Result<(Dealer<'a>, Option<RangeInclusive<u32>>)> {
        self.threads.start();
        let (rules, targets) = self.rules.build_for(targets.targets.clone())?;
        let targets = matches!(targets, make24::Targets::Range(_)).then(|| targets.range());
        let mut dealer = match &self.db {
            Some(dir) => Dealer::from_database(&Database::open(dir)?),
            None => Dealer::new(&rules),
        };
        if let Some(solutions) = self.solutions.solutions {
            dealer = dealer.solutions(solutions);
        }
        if let Some(targets) = &targets {
            dealer = dealer.targets(targets.clone());
        }
        Ok((dealer, targets))
    }

    /// The rules of the table, without solving it.
    pub fn rules(&self) -> Result<Rules> {
        match &self.db {
            Some(dir) => Ok(Database::open(dir)?.rules().clone()),
            None => self.rules.build(),
        }
    }

    /// The table, for work that can do without ratings.
    pub fn open(&self) -> Result<Database> {
        self.open_for(false)
    }

    /// The table on disk, or else one solved now. That has all solutions if the work `needs_ratings`.
    pub fn open_for(&self, needs_ratings: bool) -> Result<Database> {
        self.threads.start();
        if let Some(dir) = &self.db {
            return Database::open(dir);
        }
        let rules = self.rules.build()?;
        let solutions = Solutions::choose(self.solutions.solutions, needs_ratings, &rules, rules.cards())?;
        Generator::new(&rules).solutions(solutions).progress(&Meter::new("Solving")).in_memory()
    }
}

/// The files of the database in this folder, if there is one.
fn files_of(db: Option<&Path>) -> impl Iterator<Item = PathBuf> {
    db.into_iter().flat_map(|dir| Database::FILE_NAMES.iter().map(|name| dir.join(name)))
}
