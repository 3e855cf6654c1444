use std::io::{self, Write};

use make24::{ErrorKind, Lang};

use super::args::DbArg;
use super::progress::{Meter, ThreadsArg};
use super::{Outcome, note};
use crate::remedy::{explain, shell_word};
use crate::text::printable;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  make24 verify
  make24 verify --db data")]
pub struct Verify {
    #[command(flatten)]
    db: DbArg,
    #[command(flatten)]
    threads: ThreadsArg,
}

impl Verify {
    pub fn run(self) -> anyhow::Result<Outcome> {
        self.threads.start();
        let verified = self.db.open().and_then(|database| {
            database.verify_with(&Meter::new("Verifying"))?;
            Ok(database.totals())
        });
        match verified {
            Ok(totals) => {
                let name = self.db.db.as_deref().map_or_else(|| "The built-in database".to_owned(), shell_word);
                writeln!(io::stdout(), "{} is whole and right: {totals}", printable(&name))?;
                Ok(Outcome::Yes)
            }
            Err(error) if error.kind() == ErrorKind::Damaged => {
                note(&format!("damaged: {}", explain(&error.into(), Lang::En)));
                Ok(Outcome::No)
            }
            Err(error) => Err(error.into()),
        }
    }
}
