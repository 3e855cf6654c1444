use std::io::{self, Write};

use super::args::DbArg;
use super::progress::Progress;
use super::{Outcome, note};
use crate::error::ErrorKind;
use crate::text::{printable, shell_word};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  make24 verify
  make24 verify --db data")]
pub struct Verify {
    #[command(flatten)]
    db: DbArg,
}

impl Verify {
    pub fn run(self) -> anyhow::Result<Outcome> {
        let verified = self.db.open().and_then(|database| {
            database.verify_watched(&Progress::new("Evaluating"), &Progress::new("Solving"))?;
            Ok(database.manifest().totals)
        });
        match verified {
            Ok(totals) => {
                let name = self.db.db.as_deref().map_or_else(|| "The built-in database".to_owned(), shell_word);
                writeln!(io::stdout(), "{} is whole and right: {totals}", printable(&name))?;
                Ok(Outcome::Yes)
            }
            Err(error) if error.kind() == ErrorKind::Damaged => {
                note(&format!("damaged: {error}"));
                Ok(Outcome::No)
            }
            Err(error) => Err(error.into()),
        }
    }
}
