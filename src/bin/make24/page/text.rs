//! A page as text, in colour on a terminal.

use std::io::{self, Write};

use clap::builder::styling::{AnsiColor, Style};
use itertools::Itertools;

use super::{Chart, Page, Part, Row, Shape, wrap};

/// Of a paragraph, less its indent.
const WIDTH: usize = 75;
const BAR_CELLS: usize = 30;
const HEADING: Style = Style::new().bold();
const BAR: Style = AnsiColor::Cyan.on_default();

pub fn print(page: &Page, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{HEADING}{}{HEADING:#}", page.title)?;
    indented(wrap(page.subject.split(' '), "", WIDTH), out)?;
    for section in &page.sections {
        writeln!(out, "\n{HEADING}{}{HEADING:#}", section.title)?;
        for part in &section.parts {
            match part {
                Part::Sentence(sentence) => indented(wrap(sentence.split(' '), "", WIDTH), out)?,
                Part::Command(command) => writeln!(out, "    {command}")?,
                Part::List(items) | Part::More(items) => indented(wrap(items, ",", WIDTH), out)?,
                Part::Chart(chart) => {
                    let table = ChartPrinter::start(chart, chart.label_width(), out)?;
                    chart.rows.iter().try_for_each(|row| table.print(row, out))?;
                }
            }
        }
    }
    Ok(())
}

fn indented(lines: Vec<String>, out: &mut impl Write) -> io::Result<()> {
    lines.iter().try_for_each(|line| writeln!(out, "  {line}"))
}

/// Prints a chart a row at a time, so that it may have more rows than can be held.
pub struct ChartPrinter<'a> {
    chart: &'a Chart,
    label_width: usize,
    column_widths: Vec<usize>,
}

impl<'a> ChartPrinter<'a> {
    /// Prints the headings.
    pub fn start(chart: &'a Chart, label_width: usize, out: &mut impl Write) -> io::Result<Self> {
        let table = Self { chart, label_width, column_widths: chart.column_widths() };
        table.line("", "", &chart.columns, out)?;
        Ok(table)
    }

    pub fn print(&self, row: &Row, out: &mut impl Write) -> io::Result<()> {
        // A bar is full or empty only if its value is exactly so.
        let (length, full) = (row.values[0] / self.chart.full, BAR_CELLS * 8);
        let eighths = ((length * full as f64).ceil() as usize).min(full - usize::from(length < 1.0));
        let bar = "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8];
        self.line(&row.label, &bar, &row.figures, out)
    }

    fn line(&self, label: &str, bar: &str, figures: &[String], out: &mut impl Write) -> io::Result<()> {
        write!(out, "  {label:>width$}  ", width = self.label_width)?;
        if self.chart.shape != Shape::Heat {
            write!(out, "{BAR}{bar:BAR_CELLS$}{BAR:#}  ")?;
        }
        let figures = figures.iter().zip(&self.column_widths);
        writeln!(out, "{}", figures.format_with("  ", |(figure, &width), f| f(&format_args!("{figure:>width$}"))))
    }
}
