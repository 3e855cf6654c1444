mod chart;
mod commands;
mod heat_map;
mod report;
mod rows;
mod sentences;
mod text_page;

use std::io::Write;
use std::path::Path;

use make24::Stats;

use crate::Outcome;
use crate::args::SourceArgs;
use crate::output::{OutArg, PageFormat};
use crate::progress::Meter;
use commands::Commands;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  make24 stats
  make24 stats --out report.html
  make24 stats --preset make-ten --format json
  make24 stats --db data --format csv")]
pub struct Statistics {
    /// CSV is tidy rows, JSON is one object, and HTML is a report that works offline
    /// [default: text, or as --out ends]
    #[arg(long)]
    format: Option<PageFormat>,
    #[command(flatten)]
    out: OutArg,
    #[command(flatten)]
    source: SourceArgs,
}

impl Statistics {
    pub fn run(self) -> anyhow::Result<Outcome> {
        self.out.protect(self.source.inputs())?;
        let database = self.source.open()?;
        let stats = Stats::of(&database, &Meter::new("Counting"))?;
        let database_file = self.source.inputs().next();
        let commands = Commands::new(&database, database_file.as_deref().and_then(Path::parent));
        let print = |text: String| anyhow::Ok(self.out.open()?.write_all((text + "\n").as_bytes())?);
        match self.out.format(self.format).unwrap_or(PageFormat::Text) {
            PageFormat::Text => text_page::print(&stats, &commands, self.out.open_styled()?)?,
            PageFormat::Csv => rows::print(&stats, &commands, self.out.open()?)?,
            PageFormat::Json => print(serde_json::to_string(&stats)?)?,
            PageFormat::Html => print(report::page(&stats, &database, &commands)?.into_string())?,
        }
        self.out.commit()?;
        Ok(Outcome::Yes)
    }
}
