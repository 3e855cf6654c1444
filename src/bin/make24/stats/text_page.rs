//! The statistics as text: the findings, what is left out, and then the charts.

use std::io;

use itertools::Itertools;
use make24::{Lang, RatedStats, Stats};

use super::chart::{self, Chart};
use super::commands::Commands;
use super::sentences::{self, Headline, Note};
use crate::output::{Bar, Out, Page, percent};
use crate::text::grouped;

/// Text lists no more than this of anything.
const MAX_LISTED: usize = 100;

pub fn print(stats: &Stats, commands: &Commands, out: Out) -> anyhow::Result<()> {
    let mut page = Page::new(out, &sentences::title(stats))?;
    page.paragraph(&stats.rules.in_words(Lang::En))?;

    page.heading("Findings")?;
    page.paragraph(&sentences::summary(stats))?;
    for finding in sentences::findings(stats) {
        page.paragraph(&finding)?;
    }
    print_shares(stats, &mut page)?;

    let left_out = sentences::left_out(stats, commands);
    if !left_out.is_empty() {
        page.heading("Left out")?;
    }
    for note in left_out {
        print_note(note, &mut page)?;
    }

    print_chart(&chart::by_card(stats), commands, &mut page)?;
    for chart in chart::groups(stats).iter().flatten() {
        print_chart(chart, commands, &mut page)?;
    }
    if let Some(rated) = stats.rated.as_ref().filter(|rated| rated.needs_fractions > 0) {
        print_fraction_hands(rated, commands, &mut page)?;
    }
    page.finish()
}

fn print_shares(stats: &Stats, page: &mut Page) -> io::Result<()> {
    page.heading("Solvable share")?;
    let mut bars = Vec::new();
    for Headline { share, unit, meaning } in sentences::headlines(stats) {
        page.paragraph(&format!("By {unit}: {meaning}."))?;
        let (solvable, total) = (share.solvable, share.total);
        let figure = format!("{} ({} of {})", percent(solvable, total), grouped(solvable), grouped(total));
        bars.push(Bar { label: unit.to_owned(), length: share.fraction(), figures: vec![figure] });
    }
    page.chart(&[], &bars)
}

fn print_note(note: Note, page: &mut Page) -> io::Result<()> {
    page.paragraph(&note.sentence)?;
    // An item of a list is never wrapped, so the command can be pasted.
    page.list(note.command.into_iter().map(|command| format!("  {command}")))
}

fn print_chart(chart: &Chart, commands: &Commands, page: &mut Page) -> io::Result<()> {
    page.heading(chart.title)?;
    page.paragraph(&chart.caption)?;

    // A column is as wide as its heading, so the heading is padded to the widest figure.
    let width = chart.bars().iter().flat_map(|bar| &bar.figures).map(String::len).max().unwrap_or(0);
    let columns = chart.figure_columns.iter().map(|column| format!("{column:>width$}")).collect_vec();
    page.chart(&columns.iter().map(String::as_str).collect_vec(), chart.bars())?;

    let further_rows = chart.further_rows();
    if further_rows.len() > MAX_LISTED {
        let sentence = format!("To list the other {}, run:", grouped(further_rows.len()));
        print_note(Note::with_command(sentence, commands.stats_as_csv()), page)?;
    } else {
        page.list(further_rows)?;
    }
    for (term, meaning) in &chart.glossary {
        page.paragraph(&format!("{term}: {meaning}"))?;
    }
    Ok(())
}

fn print_fraction_hands(rated: &RatedStats, commands: &Commands, page: &mut Page) -> io::Result<()> {
    page.heading(&format!("Hands that need a fraction: {}", grouped(rated.needs_fractions)))?;
    page.list(rated.fraction_hands.iter().take(MAX_LISTED).map(ToString::to_string))?;
    if rated.fraction_hands.len() > MAX_LISTED {
        let sentence = format!("These are the first {MAX_LISTED}. To list them all, run:");
        print_note(Note::with_command(sentence, commands.list_needing_fractions()), page)?;
    }
    Ok(())
}
