mod chart;
mod commands;
mod heat_map;
mod report;
mod rows;
mod sentences;
mod text_page;

use std::path::Path;

use make24::Stats;

use crate::Outcome;
use crate::args::SourceArgs;
use crate::output::{Format, OutArgs, WITH_HTML};
use crate::progress::Meter;
use commands::Commands;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  make24 stats
  make24 stats --out report.html
  make24 stats --preset make-ten --format json
  make24 stats --db data --format csv")]
pub struct Statistics {
    #[command(flatten)]
    out: OutArgs<WITH_HTML>,
    #[command(flatten)]
    source: SourceArgs,
}

impl Statistics {
    pub fn run(self) -> anyhow::Result<Outcome> {
        let out = self.out.open(self.source.inputs(), make24::Lang::En)?;
        let database = self.source.open()?;
        let stats = Stats::of(&database, &Meter::new("Counting"))?;
        let database_file = self.source.inputs().next();
        let commands = Commands::new(&database, database_file.as_deref().and_then(Path::parent));
        match out.format {
            Format::Text => text_page::print(&stats, &commands, out)?,
            Format::Csv => rows::print(&stats, &commands, out)?,
            Format::Json => out.json(&stats)?,
            _ => out.document(&(report::page(&stats, &database, &commands)?.into_string() + "\n"))?,
        }
        Ok(Outcome::Yes)
    }
}
