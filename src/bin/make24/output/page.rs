//! A page of text with headings and bar charts, in colour on a terminal.

use std::io::{self, Write};

use clap::builder::styling::{AnsiColor, Style};
use itertools::Itertools;
use make24::{Lang, Ranking};

use super::Out;
use crate::text::{grouped, listed};

const WIDTH: usize = 78;
const BAR_CELLS: usize = 30;
const HEADING: Style = Style::new().bold();
const BAR: Style = AnsiColor::Cyan.on_default();

pub struct Bar {
    pub label: String,
    /// From 0 to 1.
    pub length: f64,
    /// The first is what the length shows.
    pub figures: Vec<String>,
}

pub struct Page(Out);

impl Page {
    pub fn new(out: Out, title: &str) -> io::Result<Self> {
        let mut page = Self(out.with_colours());
        writeln!(page.0, "{HEADING}{title}{HEADING:#}")?;
        Ok(page)
    }

    pub fn heading(&mut self, heading: &str) -> io::Result<()> {
        writeln!(self.0, "\n{HEADING}{heading}{HEADING:#}")
    }

    pub fn paragraph(&mut self, text: &str) -> io::Result<()> {
        self.wrap(text.split(' '), "")
    }

    pub fn list(&mut self, items: impl Iterator<Item = String>) -> io::Result<()> {
        self.wrap(items, ",")
    }

    fn wrap(&mut self, items: impl Iterator<Item = impl AsRef<str>>, comma: &str) -> io::Result<()> {
        let mut line = String::new();
        for item in items {
            let item = item.as_ref();
            if !line.is_empty() && line.chars().count() + item.chars().count() + 4 > WIDTH {
                writeln!(self.0, "  {}{comma}", std::mem::take(&mut line))?;
            }
            line = if line.is_empty() { item.to_owned() } else { format!("{line}{comma} {item}") };
        }
        if line.is_empty() { Ok(()) } else { writeln!(self.0, "  {line}") }
    }

    /// `columns` names the figures, if there are several.
    pub fn chart(&mut self, columns: &[&str], bars: &[Bar]) -> io::Result<()> {
        let width = bars.iter().map(|bar| bar.label.len()).max().unwrap_or(0);
        self.columns(columns, width)?;
        bars.iter().try_for_each(|bar| self.bar(bar, columns, width))
    }

    /// The head of a chart whose labels are this wide.
    pub fn columns(&mut self, columns: &[&str], width: usize) -> io::Result<()> {
        if columns.is_empty() {
            return Ok(());
        }
        writeln!(self.0, "{:indent$}{}", "", columns.join("  "), indent = width + BAR_CELLS + 6)
    }

    pub fn bar(&mut self, Bar { label, length, figures }: &Bar, columns: &[&str], width: usize) -> io::Result<()> {
        let full = BAR_CELLS * 8;
        let eighths = ((length * full as f64).ceil() as usize).min(full - usize::from(*length < 1.0));
        let bar = "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8];
        let widths = columns.iter().map(|column| column.len()).chain([0]);
        let figures =
            figures.iter().zip(widths).format_with("  ", |(figure, width), f| f(&format_args!("{figure:>width$}")));
        writeln!(self.0, "  {label:>width$}  {BAR}{bar:BAR_CELLS$}{BAR:#}  {figures}")
    }

    pub fn finish(self) -> anyhow::Result<()> {
        self.0.finish()
    }
}

/// To one decimal place, with its sign.
pub fn percent(part: u64, whole: u64) -> String {
    percent_to(1, part, whole) + "%"
}

/// A percentage to so many places, but never 100 or 0 unless it is exactly so.
pub fn percent_to(places: usize, part: u64, whole: u64) -> String {
    let (share, step) = (100.0 * part as f64 / whole.max(1) as f64, 0.1_f64.powi(places as i32));
    let rounded = |share: f64| format!("{share:.places$}");
    match rounded(share) {
        text if part < whole && text == rounded(100.0) => format!(">{}", rounded(100.0 - step)),
        text if part > 0 && text == rounded(0.0) => format!("<{}", rounded(step)),
        text => text,
    }
}

/// "30, 40 and 60", or the first few of many.
pub fn named(items: &[impl ToString]) -> String {
    const MOST: usize = 8;
    let mut names = items.iter().take(MOST).map(ToString::to_string).collect_vec();
    names.extend((items.len() > MOST).then(|| format!("{} more", grouped(items.len() - MOST))));
    listed(&names, Lang::En)
}

/// What a ranking's order hides: a shared first place, and equals left off its end.
pub fn ties<T>(ranking: &Ranking<T>) -> String {
    let (first, more) = (ranking.tied_first(), ranking.more_tied());
    let unlisted = match more {
        0 => String::new(),
        _ if first > ranking.top().len() as u64 => {
            format!(" The {} with the lowest cards are shown.", ranking.top().len())
        }
        1 => " 1 more hand ties with the last.".to_owned(),
        _ => format!(" {} more hands tie with the last.", grouped(more)),
    };
    if first > 1 { format!(" {} hands tie for first place.{unlisted}", grouped(first)) } else { unlisted }
}
