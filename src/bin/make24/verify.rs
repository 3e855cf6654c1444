use std::io::{self, Write};
use std::path::PathBuf;

use make24::{Database, ErrorKind, Lang};

use super::generate::USUAL_DIR;
use super::progress::{Meter, ThreadsArg};
use super::{Outcome, note};
use crate::remedy::{explain, shell_word};
use crate::text::printable;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  make24 verify
  make24 verify faces")]
pub struct Verify {
    /// The folder of a database [default: data if a database is there, and else the one built in]
    dir: Option<PathBuf>,
    /// The same as DIR
    #[arg(long, value_name = "DIR", conflicts_with = "dir")]
    db: Option<PathBuf>,
    #[command(flatten)]
    threads: ThreadsArg,
}

impl Verify {
    pub fn run(self) -> anyhow::Result<Outcome> {
        self.threads.start();
        let dir = self.dir.or(self.db).or_else(|| Database::is_in(USUAL_DIR).then(|| USUAL_DIR.into()));
        let database = dir.as_ref().map_or_else(|| Ok(Database::classic()), Database::open);
        match database.and_then(|database| database.verify(&Meter::new("Verifying")).map(|()| database.totals())) {
            Ok(totals) => {
                let name = dir.as_deref().map_or_else(|| "The built-in database".to_owned(), shell_word);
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
