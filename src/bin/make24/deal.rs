use std::io::Write;

use anyhow::ensure;

use super::Outcome;
use super::args::{FilterArgs, LangArg, SeedArg, SourceArgs};
use super::output::{Format, Layout, PageFormat, Shown};
use crate::text::{counted, grouped};

/// One page of a worksheet.
const DEFAULT_COUNT: usize = 12;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  make24 deal --count 5 --level 1..2 --seed 7
  make24 deal --format html --preset faces-one --lang zh > worksheet.html
  make24 deal --count 1000 --seed 1 --format csv > train.csv
  make24 deal --count 100 --seed 2 --exclude train.csv --format csv > test.csv")]
pub struct Deal {
    /// How many puzzles [default: 12, or all that match if fewer]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    count: Option<u32>,
    #[command(flatten)]
    seed: SeedArg,
    /// Text is the hands alone, CSV and JSON add solutions, and HTML is a worksheet with its answer key
    #[arg(long, default_value = "text")]
    format: PageFormat,
    #[command(flatten)]
    lang: LangArg,
    #[command(flatten)]
    source: SourceArgs,
    #[command(flatten)]
    filters: FilterArgs,
}

impl Deal {
    pub fn run(self) -> anyhow::Result<Outcome> {
        let database = self.source.open()?;
        let mut filter = self.filters.filter(database.rules())?;
        ensure!(
            filter.solvable.replace(true) != Some(false),
            "deal draws solvable puzzles only; for the others, run: make24 list --unsolvable"
        );
        let (mut dealer, asked) = (self.seed.dealer(), self.count.map(|count| count as usize));
        let puzzles = dealer.pick(filter.apply(&database)?, asked.unwrap_or(DEFAULT_COUNT))?;
        ensure!(!puzzles.is_empty(), "0 solvable hands match; loosen the filters");
        if let Some(asked) = asked.filter(|&asked| asked > puzzles.len()) {
            let (asked, found) = (grouped(asked), counted(puzzles.len(), "solvable hand"));
            anyhow::bail!(
                "you asked for {asked} puzzles, and the filters leave {found}; lower --count or loosen the filters"
            );
        }
        self.seed.report(&dealer);

        let format = match self.format {
            PageFormat::Html => {
                writeln!(
                    std::io::stdout(),
                    "{}",
                    make24::worksheet(&puzzles, database.rules(), &mut dealer, self.lang.lang)
                )?;
                return Ok(Outcome::Yes);
            }
            PageFormat::Text => Format::Text,
            PageFormat::Csv => Format::Csv,
            PageFormat::Json => Format::Json,
        };
        let mut sink = Shown::sink(Box::new(std::io::stdout()), format, None);
        puzzles.into_iter().try_for_each(|record| sink.write(&Shown::new(record, Layout::Puzzle, self.lang.lang)))?;
        sink.finish()?;
        Ok(Outcome::Yes)
    }
}
