//! A page of sentences and charts. It is described once, and printed as text, as HTML, or a chart at a time as SVG.

pub mod html;
mod svg;
pub mod text;

use std::fmt::Display;

use anyhow::{Context, Result};
use itertools::Itertools;
use make24::text::{grouped, listed};
use make24::{Lang, Ranking};

use crate::output::{Format, Out};

/// Writes the page in the output's format, and finishes. An SVG is of its first section.
pub fn print(page: &Page, out: Out) -> Result<()> {
    match out.format {
        Format::Html => out.document(&html::report(page, Default::default())),
        Format::Svg => out.document(&svg::picture(page).context("there is no chart to draw")?),
        _ => {
            let mut out = out.with_colours();
            text::print(page, &mut out)?;
            out.finish()
        }
    }
}

pub struct Page {
    pub title: String,
    /// The game, and which of its hands were counted.
    pub subject: String,
    pub sections: Vec<Section>,
}

pub struct Section {
    /// What a link to it and `--chart` call it.
    pub name: &'static str,
    pub title: String,
    pub parts: Vec<Part>,
}

pub enum Part {
    Sentence(String),
    /// It is never wrapped, so that it can be pasted.
    Command(String),
    List(Vec<String>),
    /// A list that is folded away where it can be: a chart's rows that have no bar.
    More(Vec<String>),
    Chart(Chart),
}

impl Section {
    pub fn new(name: &'static str, title: impl Into<String>) -> Self {
        Self { name, title: title.into(), parts: Vec::new() }
    }

    pub fn with(mut self, part: Part) -> Self {
        self.parts.push(part);
        self
    }

    pub fn say(self, sentence: impl Into<String>) -> Self {
        self.with(Part::Sentence(sentence.into()))
    }

    pub fn chart(&self) -> Option<&Chart> {
        self.parts.iter().find_map(|part| if let Part::Chart(chart) = part { Some(chart) } else { None })
    }
}

/// A table of figures, and how to draw it.
pub struct Chart {
    pub shape: Shape,
    /// What the rows' labels are, such as `card`.
    pub label_axis: &'static str,
    /// What a bar measures, with its unit. In a heat map, what the columns are.
    pub value_axis: &'static str,
    /// The value of a full bar or the deepest shade.
    pub full: f64,
    /// The heading of each figure.
    pub columns: Vec<String>,
    pub rows: Vec<Row>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    Bars,
    /// In a picture the bars stand side by side, which suits hundreds of rows. The row of this index is marked.
    Upright(Option<usize>),
    Heat,
}

pub struct Row {
    pub label: String,
    /// The bar's value, or in a heat map one for each figure.
    pub values: Vec<f64>,
    pub figures: Vec<String>,
}

impl Row {
    pub fn new(label: impl Display, value: f64, figures: impl Into<Vec<String>>) -> Self {
        Self { label: label.to_string(), values: vec![value], figures: figures.into() }
    }
}

impl Chart {
    /// `axes` name the labels and the values.
    pub fn bars(axes: [&'static str; 2], full: f64, columns: &[&str], rows: impl IntoIterator<Item = Row>) -> Self {
        let ([label_axis, value_axis], columns) = (axes, columns.iter().map(ToString::to_string).collect());
        Self { shape: Shape::Bars, label_axis, value_axis, full, columns, rows: Vec::from_iter(rows) }
    }

    /// The largest count has the full bar.
    pub fn counts(axes: [&'static str; 2], counts: impl IntoIterator<Item = (impl Display, u64)>) -> Self {
        let rows =
            counts.into_iter().map(|(label, count)| Row::new(label, count as f64, [grouped(count)])).collect_vec();
        Self::bars(axes, rows.iter().map(|row| row.values[0]).fold(1.0, f64::max), &[axes[1]], rows)
    }

    /// In characters.
    fn label_width(&self) -> usize {
        self.rows.iter().map(|row| row.label.chars().count()).max().unwrap_or(0)
    }

    /// For each column, the characters of its heading or its longest figure. A heat map's columns are equal.
    fn column_widths(&self) -> Vec<usize> {
        let width = |(i, column): (usize, &String)| {
            self.rows.iter().map(|row| row.figures[i].len()).fold(column.len(), usize::max)
        };
        let widths = self.columns.iter().enumerate().map(width).collect_vec();
        if self.shape == Shape::Heat { vec![widths.iter().copied().fold(0, usize::max); widths.len()] } else { widths }
    }
}

/// The items in lines of up to `width` characters, with `comma` and a space between them.
fn wrap(items: impl IntoIterator<Item = impl AsRef<str>>, comma: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for item in items {
        let item = item.as_ref();
        let fits = lines.last().is_some_and(|line| line.chars().count() + 1 + item.chars().count() <= width);
        if let Some(line) = lines.last_mut() {
            line.push_str(comma);
            line.extend(fits.then_some([" ", item]).into_iter().flatten());
        }
        lines.extend((!fits).then(|| item.to_owned()));
    }
    lines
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
    let (first, more, shown) = (ranking.tied_first(), ranking.more_tied(), ranking.top().len());
    let unlisted = match more {
        0 => String::new(),
        _ if first > shown as u64 => format!(" The {shown} with the lowest cards are shown."),
        1 => " 1 more hand ties with the last.".to_owned(),
        _ => format!(" {} more hands tie with the last.", grouped(more)),
    };
    if first > 1 { format!(" {} hands tie for first place.{unlisted}", grouped(first)) } else { unlisted }
}
