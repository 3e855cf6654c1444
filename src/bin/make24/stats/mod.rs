//! `stats`: the statistics of a table's hands, as text, rows, a report or a picture.

mod charts;
mod commands;
mod pages;

use std::fmt::Display;

use anyhow::{Context, Result, bail};
use clap::Args;
use itertools::{Itertools, chain};
use make24::{Lang, Share, Stats};

use crate::args::{FilterArgs, SourceArgs};
use crate::output::{Format, Out, OutArgs, WITH_SVG};
use crate::page::{self, Part};
use crate::progress::Meter;
use crate::{Outcome, note};
use charts::CHARTS;
use commands::{Commands, filter_flags};
use pages::Pages;

#[derive(Args)]
#[command(after_help = "Examples:
  make24 stats
  make24 stats --with 7
  make24 stats --out report.html
  make24 stats --chart pairs --out pairs.svg
  make24 stats --preset make-ten --format json
  make24 stats --db data --format csv")]
pub struct Statistics {
    /// Only this chart. As SVG it is a picture to paste
    #[arg(long, value_name = "NAME", value_parser = CHARTS.map(|(name, ..)| name))]
    chart: Option<String>,
    #[command(flatten)]
    out: OutArgs<WITH_SVG>,
    #[command(flatten)]
    source: SourceArgs,
    #[command(flatten)]
    filters: FilterArgs,
}

impl Statistics {
    pub fn run(self) -> Result<Outcome> {
        let out = self.out.open(self.source.inputs().chain(self.filters.inputs()), Lang::En)?;
        let names = CHARTS.map(|(name, ..)| name).join(", ");
        match (&self.chart, out.format) {
            (None, Format::Svg) => bail!("an SVG is one chart; choose it with --chart: {names}"),
            (Some(_), Format::Csv | Format::Json) => bail!("a chart is text, HTML or SVG; leave out --chart"),
            _ => {}
        }
        // A preset that deals a range of targets needs one of them here.
        self.source.rules.build()?;
        let meter = Meter::new("Counting");
        let source = self.source.source(None, &meter)?;
        let filter = self.filters.filter(&source.rules)?;
        let stats = Stats::among(&source, &filter)?;

        let flags = filter_flags(Self::augment_args(clap::Command::new("stats")));
        let among = Some(filter.in_words(Lang::En).join(", ")).filter(|words| !words.is_empty());
        let commands = Commands::new(&stats, &filter, &flags, self.source.db.as_deref());
        let pages = Pages { stats: &stats, among, commands };
        match (&self.chart, out.format) {
            (Some(name), format) => page::print(&pages.page([chart(name, &pages, format)?]), out)?,
            (None, Format::Json) => out.json(&stats)?,
            (None, Format::Csv) => print_rows(&pages, out)?,
            (None, Format::Html) => out.document(&pages.report(&source, &filter)?)?,
            (None, _) => page::print(&pages.text(), out)?,
        }
        Ok(Outcome::Yes)
    }
}

fn chart(name: &str, pages: &Pages, format: Format) -> Result<page::Section> {
    let sections = charts::all(pages.stats, format == Format::Text);
    let others = sections.iter().map(|section| section.name).join(", ");
    sections.into_iter().find(|section| section.name == name).with_context(|| {
        let way_out = if others.is_empty() { "loosen the filters".into() } else { format!("choose one of {others}") };
        chain([format!("there is nothing to draw for `{name}`; {way_out}")], left_out(pages)).join("\n")
    })
}

/// The lines of the section on what is left out.
fn left_out(pages: &Pages) -> impl Iterator<Item = String> {
    pages.left_out().parts.into_iter().filter_map(|part| match part {
        Part::Sentence(sentence) => Some(sentence),
        Part::Command(command) => Some(format!("  {command}")),
        _ => None,
    })
}

/// Tidy rows of CSV. No item may be one that a spreadsheet takes for a formula or a date, as it does `+` and `24/1`.
fn print_rows(pages: &Pages, out: Out) -> Result<()> {
    let stats = pages.stats;
    let totals = [
        ("hands", Some(stats.hands.total)),
        ("solvable", Some(stats.hands.solvable)),
        ("unsolvable", Some(stats.hands.unsolvable())),
        ("solutions", stats.solutions),
        ("needs_fractions", stats.needs_fractions),
        ("top_six_forms", stats.top_six_forms),
        ("taught_six_forms", stats.taught_six_forms),
        ("hardest_tied", stats.hardest_tied),
    ];
    let hardest = stats.hardest.iter().flatten().filter_map(|record| Some((record.hand(), record.difficulty()?)));
    let most_solutions = stats.most_solutions.iter().flat_map(|ranking| ranking.top());
    let with_result = |(step, hands): &(String, u64)| (format!("{step}={}", stats.rules.target()), *hands);
    let all = chain![
        values("total", totals.into_iter().filter_map(|(name, count)| Some((name, count?)))),
        values("fraction_hands", stats.fraction_hands.iter().flatten().map(|hand| (hand, 1))),
        shares("solvable_share", [("hands", &stats.hands), ("deals", &stats.deals), ("draws", &stats.draws)]),
        shares("by_card", &stats.by_card),
        shares("by_card_deals", &stats.by_card_deals),
        values("solution_counts", stats.solution_counts.iter().flatten()),
        values("levels", stats.levels.iter().flatten()),
        values("difficulties", charts::bands(stats)),
        values("hardest", hardest.map(|(hand, difficulty)| (hand, format!("{difficulty:.1}")))),
        values("most_solutions", most_solutions.map(|record| (record.hand(), record.solutions().len()))),
        values("needs_op", stats.needs_op.iter().flatten().map(|(op, hands)| (op.name(), hands))),
        values("techniques", charts::ranked_techniques(stats)),
        values("last_steps", stats.last_steps.iter().flatten().map(with_result)),
        values("forms", stats.forms.iter().flatten().map(|form| (&form.form, form.hands))),
    ];
    let mut rows = out.rows("statistic,item,value,of", Default::default());
    all.into_iter().try_for_each(|row| rows.write_cells(row))?;
    left_out(pages).for_each(|line| note(&line));
    rows.finish()
}

fn values(key: &str, values: impl IntoIterator<Item = (impl Display, impl Display)>) -> Vec<[String; 4]> {
    values.into_iter().map(|(item, value)| [key.into(), item.to_string(), value.to_string(), String::new()]).collect()
}

fn shares<'a>(key: &str, shares: impl IntoIterator<Item = (impl Display, &'a Share)>) -> Vec<[String; 4]> {
    let row = |item: String, share: &Share| [key.into(), item, share.solvable.to_string(), share.total.to_string()];
    shares.into_iter().map(|(item, share)| row(item.to_string(), share)).collect()
}
