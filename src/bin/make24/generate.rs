use std::io::{self, Write};
use std::path::PathBuf;

use make24::Generator;

use super::args::SolutionsArg;
use super::progress::{Meter, ThreadsArg};
use super::{Outcome, note};
use crate::remedy::shell_word;
use crate::text::printable;

pub const USUAL_DIR: &str = "data";

#[derive(clap::Args)]
#[command(after_help = "Examples:
  make24 generate
  make24 generate --preset faces-one --out faces
  make24 generate --deck 1..50 --solutions one --out big")]
pub struct Generate {
    /// The folder to write
    #[arg(long, value_name = "DIR", default_value = USUAL_DIR)]
    out: PathBuf,
    #[command(flatten)]
    solutions: SolutionsArg,
    #[command(flatten)]
    threads: ThreadsArg,
    /// Replace a database with other rules, or other files of the same names
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    rules: make24::Setup,
}

impl Generate {
    pub fn run(self) -> anyhow::Result<Outcome> {
        let (rules, solutions, meter) = (self.rules.build()?, self.solutions.solutions, Meter::new("Solving"));
        let generator = Generator { rules: rules.clone(), solutions, force: self.force, progress: &meter };
        self.threads.start();
        let totals = crate::signals::postponed(|_| generator.write(&self.out))??;
        drop(meter);

        let dir = printable(&shell_word(&self.out));
        writeln!(io::stdout(), "Wrote {dir}: {totals}")?;
        note(&format!("To look up a hand: make24 query --db {dir} {}", rules.example_hand()));
        Ok(Outcome::Yes)
    }
}
