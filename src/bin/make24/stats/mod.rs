mod figures;
mod report;
mod rows;
mod section;

use std::io::{self, Write};

use make24::{Lang, Stats};

use crate::Outcome;
use crate::args::SourceArgs;
use crate::output::{Bar, Out, OutArg, Page, PageFormat, percent};
use crate::progress::Meter;
use crate::text::grouped;
use section::Section;

/// Text lists no more than this of anything.
const MAX_LISTED: usize = 100;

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
        let print = |text: String| anyhow::Ok(self.out.open()?.write_all((text + "\n").as_bytes())?);
        match self.out.format(self.format).unwrap_or(PageFormat::Text) {
            PageFormat::Text => print_text(&stats, self.out.open_styled()?)?,
            PageFormat::Csv => rows::print(&stats, self.out.open()?)?,
            PageFormat::Json => print(serde_json::to_string(&stats)?)?,
            PageFormat::Html => print(report::page(&stats, &database)?.into_string())?,
        }
        self.out.commit()?;
        Ok(Outcome::Yes)
    }
}

fn print_text(stats: &Stats, out: Out) -> io::Result<()> {
    let mut page = Page::new(out, &section::title(stats))?;
    page.paragraph(&stats.rules.in_words(Lang::En))?;
    page.paragraph(&section::summary(stats))?;

    page.heading("Solvable share")?;
    let mut bars = Vec::new();
    for (share, name, meaning) in section::headlines(stats) {
        page.paragraph(&format!("By {name}: {meaning}."))?;
        let (solvable, total) = (share.solvable, share.total);
        let figure = format!("{} ({} of {})", percent(solvable, total), grouped(solvable), grouped(total));
        bars.push(Bar { label: name.to_owned(), length: share.fraction(), figures: vec![figure] });
    }
    page.chart(&[], &bars)?;

    for section in std::iter::once(&section::by_card(stats)).chain(section::groups(stats).iter().flatten()) {
        print_section(section, &mut page)?;
    }
    if let Some(rated) = stats.rated.as_ref().filter(|rated| rated.needs_fractions > 0) {
        page.heading(&format!("Hands that need a fraction: {}", grouped(rated.needs_fractions)))?;
        page.list(rated.fraction_hands.iter().take(MAX_LISTED).map(ToString::to_string))?;
        if rated.fraction_hands.len() > MAX_LISTED {
            page.paragraph(&format!("These are the first {MAX_LISTED}; list --needs-fractions prints them all."))?;
        }
    }
    let left_out = stats.left_out();
    if !left_out.is_empty() {
        page.heading("Left out")?;
        left_out.iter().try_for_each(|why| page.paragraph(why))?;
    }
    page.finish()
}

fn print_section(section: &Section, page: &mut Page) -> io::Result<()> {
    page.heading(section.title)?;
    page.paragraph(&section.caption)?;
    page.chart(section.columns, section.charted())?;
    match section.rest().len() {
        more if more > MAX_LISTED => {
            page.paragraph(&format!("And {} more, which --format csv lists.", grouped(more)))?
        }
        _ => page.list(section.rest())?,
    }
    section.glossary.iter().try_for_each(|(term, meaning)| page.paragraph(&format!("{term}: {meaning}")))
}
