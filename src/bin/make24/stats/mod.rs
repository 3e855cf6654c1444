mod json;
mod report;
mod section;
mod svg;

use std::io::{self, Write};

use make24::{Rules, Stats};

use super::args::SourceArgs;
use super::output::{Csv, Out, OutArg, Page, PageFormat};
use super::progress::Meter;
use super::{Outcome, note};
use crate::text::grouped;
use section::{Section, sections};

/// A chart's further rows are listed if there are no more than this.
const MAX_LISTED: usize = 100;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  make24 stats
  make24 stats --format html > report.html
  make24 stats --preset make-ten --format json
  make24 stats --db data --format csv")]
pub struct Statistics {
    /// CSV is tidy rows, JSON is one object, and HTML is a report that works offline
    #[arg(long, default_value = "text")]
    format: PageFormat,
    #[command(flatten)]
    out: OutArg,
    #[command(flatten)]
    source: SourceArgs,
}

impl Statistics {
    pub fn run(self) -> anyhow::Result<Outcome> {
        let database = self.source.open()?;
        let stats = Stats::of(&database, &Meter::new("Reading"))?;
        match self.format {
            PageFormat::Text => print_text(self.out.open_styled()?, &stats, database.rules())?,
            PageFormat::Csv => print_csv(self.out.open()?, &stats)?,
            PageFormat::Json => {
                writeln!(self.out.open()?, "{}", serde_json::to_string(&json::of(&stats, database.rules()))?)?
            }
            PageFormat::Html => writeln!(self.out.open()?, "{}", report::page(&stats, &database)?.into_string())?,
        }
        Ok(Outcome::Yes)
    }
}

fn print_text(out: Out, stats: &Stats, rules: &Rules) -> io::Result<()> {
    let mut page = Page::new(out, &rules.to_string())?;
    page.paragraph(&section::summary(stats))?;
    for section in sections(stats) {
        page.heading(section.title)?;
        page.paragraph(&section.caption)?;
        let bars = section.bars();
        let (charted, rest) = bars.split_at(bars.len().min(section.charted));
        page.chart(charted)?;
        if rest.len() > MAX_LISTED {
            page.paragraph(&format!("And {} more, which --format csv lists.", grouped(rest.len())))?;
        } else {
            page.list(rest.iter().map(|bar| format!("{} {}", bar.label, bar.figure.trim())))?;
        }
    }
    if let Some(rated) = stats.rated.as_ref().filter(|rated| rated.needs_fractions > 0) {
        page.heading(&format!("Hands that need a fraction: {}", grouped(rated.needs_fractions)))?;
        page.list(rated.fraction_hands.iter().take(MAX_LISTED).map(ToString::to_string))?;
        if rated.fraction_hands.len() > MAX_LISTED {
            page.paragraph(&format!("These are the first {MAX_LISTED}; hands.csv marks them all."))?;
        }
    }
    if !stats.left_out.is_empty() {
        page.heading("Left out")?;
        stats.left_out.iter().try_for_each(|why| page.paragraph(why))?;
    }
    page.finish()
}

fn print_csv(out: Out, stats: &Stats) -> io::Result<()> {
    let mut csv = Csv::new(out, "statistic,item,value,of");
    for Section { key, rows, .. } in section::totals(stats).into_iter().chain(sections(stats)) {
        for row in rows {
            csv.row([key, &row.item, &row.value.to_string(), &row.of.map(|of| of.to_string()).unwrap_or_default()])?;
        }
    }
    stats.left_out.iter().for_each(|why| note(&format!("Left out: {why}")));
    csv.finish()
}
