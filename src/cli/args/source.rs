use std::path::PathBuf;

use super::{RuleArgs, SolutionsArg};
use crate::cli::progress::Progress;
use crate::database::Database;
use crate::error::Result;
use crate::generate::in_memory;
use crate::record::Solutions;
use crate::rules::Rules;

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
    rules: RuleArgs,
}

impl SourceArgs {
    pub fn open(&self) -> Result<Database> {
        if let Some(dir) = &self.db {
            return Database::open(dir);
        }
        let rules = self.rules.rules()?;
        match self.solutions.for_cards(rules.cards()) {
            Solutions::All if rules == Rules::default() => Ok(Database::classic()),
            kept => in_memory(&rules, kept, &Progress::new("Solving")),
        }
    }
}
