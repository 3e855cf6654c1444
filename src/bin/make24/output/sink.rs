use std::io::{self, BufWriter, Write};

use make24::Lang;
use serde::Serialize;

use super::{Format, Out};
use crate::text::{is_blank, narrow, printable};
use anyhow::Error;

const BUFFER_BYTES: usize = 1 << 16;

/// A row of output, in each format.
pub trait Render {
    fn text(&self, out: &mut impl Write) -> io::Result<()>;
    fn csv(&self, out: &mut Csv) -> io::Result<()>;
    fn json(&self) -> impl Serialize;
}

/// Streams rows to standard output.
pub enum Sink {
    Text(BufWriter<Out>),
    Json(BufWriter<Out>),
    Csv(Box<Csv>),
}

impl Sink {
    /// `columns` is the CSV header.
    pub fn new(format: Format, columns: &str) -> Self {
        Self::to(Box::new(io::stdout()), format, columns)
    }

    pub fn to(out: Out, format: Format, columns: &str) -> Self {
        match format {
            Format::Text => Self::Text(BufWriter::with_capacity(BUFFER_BYTES, out)),
            Format::Json => Self::Json(BufWriter::with_capacity(BUFFER_BYTES, out)),
            Format::Csv => Self::Csv(Box::new(Csv::new(out, columns))),
        }
    }

    pub fn write(&mut self, row: &impl Render) -> io::Result<()> {
        match self {
            Self::Text(out) => row.text(out),
            Self::Csv(out) => row.csv(out),
            Self::Json(out) => {
                serde_json::to_writer(&mut *out, &row.json())?;
                out.write_all(b"\n")
            }
        }
    }

    /// Takes the place of a row that can't be answered.
    pub fn write_error(&mut self, line: u64, error: &Error, lang: Lang) -> io::Result<()> {
        let lang = if matches!(self, Self::Text(_)) { lang } else { Lang::En };
        self.write(&BadRow { line, error: printable(&crate::remedy::explain(error, lang)) })
    }

    pub fn flush(&mut self) -> io::Result<()> {
        match self {
            Self::Text(out) | Self::Json(out) => out.flush(),
            Self::Csv(out) => out.writer.flush(),
        }
    }

    pub fn finish(&mut self) -> io::Result<()> {
        if let Self::Csv(out) = self { out.finish() } else { self.flush() }
    }
}

pub struct Csv {
    writer: csv::Writer<Out>,
    columns: String,
    /// The header waits for the first row, so that a refusal prints nothing.
    has_header: bool,
}

impl Csv {
    pub fn new(out: Out, columns: &str) -> Self {
        let writer = csv::WriterBuilder::new().buffer_capacity(BUFFER_BYTES).from_writer(out);
        Self { writer, columns: columns.to_owned(), has_header: false }
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item = impl AsRef<[u8]>>) -> io::Result<()> {
        self.header()?;
        self.writer.write_record(cells).map_err(io_error)
    }

    pub fn finish(&mut self) -> io::Result<()> {
        self.header()?;
        self.writer.flush()
    }

    fn header(&mut self) -> io::Result<()> {
        let is_written = std::mem::replace(&mut self.has_header, true);
        if is_written { Ok(()) } else { self.writer.write_record(self.columns.split(',')).map_err(io_error) }
    }
}

/// Keeps the cause's kind, by which a closed pipe is known.
fn io_error(error: csv::Error) -> io::Error {
    match error.kind() {
        csv::ErrorKind::Io(cause) => io::Error::new(cause.kind(), error),
        _ => error.into(),
    }
}

/// A user's text as a cell that no spreadsheet runs and no terminal obeys.
pub fn as_text(text: &str) -> String {
    let first = text.chars().find(|&c| !is_blank(c)).map(narrow);
    let is_formula = matches!(first, Some('=' | '+' | '-' | '@')) || text.starts_with('\t');
    if is_formula { format!("'{}", printable(text)) } else { printable(text) }
}

#[derive(Serialize)]
struct BadRow {
    line: u64,
    error: String,
}

impl Render for BadRow {
    fn text(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "line {}: error: {}", self.line, self.error)
    }

    fn csv(&self, out: &mut Csv) -> io::Result<()> {
        let error = format!("line {}: {}", self.line, self.error);
        let cells: Vec<&str> = out.columns.split(',').map(|name| if name == "error" { &error } else { "" }).collect();
        out.row(cells)
    }

    fn json(&self) -> impl Serialize {
        self
    }
}
