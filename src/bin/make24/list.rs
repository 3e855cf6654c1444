use itertools::{Either, Itertools};
use make24::{Hand, Record};

use super::Outcome;
use super::args::{FilterArgs, SourceArgs};
use super::output::{FormatArg, Layout, Shown, hand_width};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  make24 list --unsolvable
  make24 list --level 5 --with K --sort difficulty
  make24 list --technique 3x8 --format csv
  make24 list --preset make-ten --solvable --format json")]
pub struct List {
    /// The order: rising, and by hand among equals
    #[arg(long, default_value = "hand")]
    sort: Sort,
    #[command(flatten)]
    format: FormatArg,
    #[command(flatten)]
    source: SourceArgs,
    #[command(flatten)]
    filters: FilterArgs,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Sort {
    Hand,
    Difficulty,
    Solutions,
}

impl List {
    pub fn run(self) -> anyhow::Result<Outcome> {
        let database = self.source.open()?;
        let filter = self.filters.filter(database.rules())?;
        let matches = filter.apply(&database)?;
        let records = if self.sort == Sort::Hand {
            Either::Left(matches)
        } else {
            database.at(0)?.hint(1, make24::Lang::En)?;
            // Only keys are held, since the table may have millions of records.
            let keys: Vec<(u32, Hand)> = matches.map_ok(|record| (self.key(&record), *record.hand())).try_collect()?;
            Either::Right(keys.into_iter().sorted_unstable().map(|(_, hand)| database.get(&hand)))
        };
        let mut sink = Shown::sink(Box::new(std::io::stdout()), self.format.format, None);
        let width = hand_width(database.rules());
        for record in records {
            sink.write(&Shown::new(record?, Layout::Line(width), make24::Lang::En))?;
        }
        sink.finish()?;
        Ok(Outcome::Yes)
    }

    fn key(&self, record: &Record) -> u32 {
        match self.sort {
            Sort::Solutions => record.solutions().len() as u32,
            // Unsolvable hands come last.
            _ => record.difficulty().map_or(u32::MAX, |difficulty| (10.0 * difficulty).round() as u32),
        }
    }
}
