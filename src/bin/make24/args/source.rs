use std::path::PathBuf;

use make24::{Database, Dealer, Generator, Result};

use super::{RuleArgs, SolutionsArg};
use crate::progress::{Meter, ThreadsArg};

#[derive(clap::Args)]
pub struct DbArg {
    /// The folder of a database [default: the classic one, built in]
    #[arg(long, value_name = "DIR")]
    pub db: Option<PathBuf>,
}

impl DbArg {
    pub fn open(&self) -> Result<Database> {
        self.db.as_ref().map_or_else(|| Ok(Database::classic()), Database::open)
    }
}

#[derive(clap::Args)]
pub struct SourceArgs {
    /// The folder of a database, in place of rules
    #[arg(long, value_name = "DIR", conflicts_with_all = ["RuleArgs", "solutions"])]
    db: Option<PathBuf>,
    #[command(flatten)]
    solutions: SolutionsArg,
    #[command(flatten)]
    threads: ThreadsArg,
    #[command(flatten)]
    rules: RuleArgs,
}

impl SourceArgs {
    pub fn inputs(&self) -> impl Iterator<Item = PathBuf> {
        self.db.iter().flat_map(|dir| Database::FILE_NAMES.iter().map(|name| dir.join(name)))
    }

    /// A dealer, which needs no table. With `has_targets`, the rules need no target of their own.
    pub fn dealer<'a>(&self, has_targets: bool) -> Result<Dealer<'a>> {
        self.threads.start();
        if let Some(dir) = &self.db {
            return Ok(Dealer::from_database(&Database::open(dir)?));
        }
        let rules = if has_targets { self.rules.rules_for_any_target()? } else { self.rules.rules()? };
        Ok(Dealer::new(&rules).solutions(self.solutions.for_rules(&rules)?))
    }

    pub fn open(&self) -> Result<Database> {
        self.threads.start();
        if let Some(dir) = &self.db {
            return Database::open(dir);
        }
        let rules = self.rules.rules()?;
        Generator::new(&rules).solutions(self.solutions.for_rules(&rules)?).progress(&Meter::new("Solving")).in_memory()
    }
}
