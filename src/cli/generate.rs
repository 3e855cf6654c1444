use std::io::{self, Write};
use std::path::PathBuf;

use super::args::{RuleArgs, SolutionsArg};
use super::progress::{Progress, ThreadsArg};
use super::{Outcome, note};
use crate::generate::write_folder;
use crate::text::{printable, shell_word};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  make24 generate
  make24 generate --preset faces-one --out faces
  make24 generate --deck 1..50 --solutions one --out big")]
pub struct Generate {
    /// The folder to write
    #[arg(long, value_name = "DIR", default_value = "data")]
    out: PathBuf,
    #[command(flatten)]
    solutions: SolutionsArg,
    #[command(flatten)]
    threads: ThreadsArg,
    /// Replace a database with other rules, or other files of the same names
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    rules: RuleArgs,
}

impl Generate {
    pub fn run(self) -> anyhow::Result<Outcome> {
        let rules = self.rules.rules()?;
        let kept = self.solutions.for_cards(rules.cards());
        self.threads.start()?;
        let manifest =
            write_folder(&rules, kept, &self.out, self.force, &Progress::new("Solving").catching_signals()?)?;

        let dir = printable(&shell_word(&self.out));
        writeln!(io::stdout(), "Wrote {dir}: {}", manifest.totals)?;
        note(&format!("To look up a hand: make24 query --db {dir} {}", rules.example_hand()));
        Ok(Outcome::Yes)
    }
}
