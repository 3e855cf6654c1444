//! A page of text with headings and bar charts, in colour on a terminal.

use std::io::{self, Write};

use clap::builder::styling::{AnsiColor, Style};

use super::Out;

const WIDTH: usize = 78;
const BAR_CELLS: f64 = 30.0;
const HEADING: Style = Style::new().bold();
const BAR: Style = AnsiColor::Cyan.on_default();

pub struct Bar {
    pub label: String,
    /// From 0 to 1.
    pub length: f64,
    pub figure: String,
}

pub struct Page(io::BufWriter<Out>);

impl Page {
    pub fn new(out: Out, title: &str) -> io::Result<Self> {
        let mut page = Self(io::BufWriter::new(out));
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
            if !line.is_empty() && line.len() + item.len() + 4 > WIDTH {
                writeln!(self.0, "  {}{comma}", std::mem::take(&mut line))?;
            }
            line = if line.is_empty() { item.to_owned() } else { format!("{line}{comma} {item}") };
        }
        if line.is_empty() { Ok(()) } else { writeln!(self.0, "  {line}") }
    }

    pub fn chart(&mut self, bars: &[Bar]) -> io::Result<()> {
        let width = bars.iter().map(|bar| bar.label.len()).max().unwrap_or(0);
        bars.iter().try_for_each(|bar| self.bar(bar, width))
    }

    pub fn bar(&mut self, Bar { label, length, figure }: &Bar, width: usize) -> io::Result<()> {
        let eighths = (length * BAR_CELLS * 8.0).ceil() as usize;
        let bar = "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8];
        writeln!(self.0, "  {label:>width$}  {BAR}{bar:0$}{BAR:#}  {figure}", BAR_CELLS as usize)
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// To one decimal place, but never 100% or 0% unless it is exactly so.
pub fn percent(part: u64, whole: u64) -> String {
    let share = 100.0 * part as f64 / whole.max(1) as f64;
    match share {
        _ if part < whole && share >= 99.95 => ">99.9%".to_owned(),
        _ if part > 0 && share < 0.05 => "<0.1%".to_owned(),
        _ => format!("{share:.1}%"),
    }
}
