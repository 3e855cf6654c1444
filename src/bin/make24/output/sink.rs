//! Rows of results, on their way out.

use std::io::{self, Write};

use anyhow::Error;
use make24::Lang;
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use super::{Format, Out};
use crate::text::{excerpt, is_blank, narrow, printable, say};

const BUFFER_BYTES: usize = 1 << 16;

/// A row of output, in each format.
pub trait Render {
    fn text(&self, out: &mut impl Write) -> io::Result<()>;
    fn csv(&self, out: &mut Csv) -> io::Result<()>;
    /// An object.
    fn json(&self) -> impl Serialize;
}

/// A value that is copied from a row of a file to its result.
pub struct Kept {
    pub text: String,
    /// If it came from JSON.
    pub json: Option<Box<RawValue>>,
}

/// Which row of a file a result is for.
#[derive(Clone, Copy, Default)]
pub struct Origin<'a> {
    pub kept: &'a [Kept],
    /// Which of the row's replies, from 0, if it has a list of them.
    pub sample: Option<usize>,
}

/// Prints the rows of one output. Threads share it, to fill a [`Buffer`] each.
#[derive(Clone)]
pub struct Printer {
    format: Format,
    columns: String,
    kept: Vec<String>,
}

/// Rows written in memory.
pub enum Buffer {
    Text(Vec<u8>),
    Json(Vec<u8>),
    Csv(Box<Csv>),
}

/// Streams rows out.
pub struct Sink {
    out: Out,
    printer: Printer,
    buffer: Buffer,
    /// The header waits for the first row, so that a refusal prints nothing.
    owes_header: bool,
}

impl Sink {
    /// `columns` is the CSV header.
    pub fn to(out: Out, format: Format, columns: &str) -> Self {
        let printer = Printer { format, columns: columns.to_owned(), kept: Vec::new() };
        Self { out, buffer: printer.buffer(), printer, owes_header: format == Format::Csv }
    }

    /// Gives each row these kept values too.
    pub fn keeping(&mut self, names: &[String]) -> Printer {
        self.printer.kept = names.to_vec();
        self.printer.clone()
    }

    pub fn write(&mut self, row: &impl Render) -> io::Result<()> {
        self.printer.write(row, Origin::default(), &mut self.buffer)?;
        if self.buffer.len() < BUFFER_BYTES { Ok(()) } else { self.finish() }
    }

    /// Sends rows that were written elsewhere.
    pub fn send(&mut self, rows: Buffer) -> io::Result<()> {
        if std::mem::take(&mut self.owes_header) {
            let mut header = Csv::of(Vec::new());
            header.row(self.printer.header())?;
            self.out.write_all(&Buffer::Csv(Box::new(header)).into_bytes()?)?;
        }
        self.out.write_all(&rows.into_bytes()?)?;
        self.out.flush()
    }

    /// Sends all that is written so far.
    pub fn finish(&mut self) -> io::Result<()> {
        let rows = std::mem::replace(&mut self.buffer, self.printer.buffer());
        self.send(rows)
    }
}

impl Printer {
    pub fn buffer(&self) -> Buffer {
        match self.format {
            Format::Text => Buffer::Text(Vec::new()),
            Format::Json => Buffer::Json(Vec::new()),
            Format::Csv => Buffer::Csv(Box::new(Csv::of(Vec::new()))),
        }
    }

    pub fn write(&self, row: &impl Render, origin: Origin, buffer: &mut Buffer) -> io::Result<()> {
        let Origin { kept, sample } = origin;
        match buffer {
            Buffer::Text(out) => {
                for (name, value) in self.kept.iter().zip(kept) {
                    write!(out, "[{}: {}] ", excerpt(name), printable(&value.text).replace('\n', " "))?;
                }
                if let Some(sample) = sample {
                    write!(out, "[sample {sample}] ")?;
                }
                row.text(out)
            }
            Buffer::Csv(out) => {
                out.last_cells = kept.iter().map(Kept::cell).collect();
                row.csv(out)
            }
            Buffer::Json(out) => {
                if kept.is_empty() && sample.is_none() {
                    serde_json::to_writer(&mut *out, &row.json())?;
                } else {
                    let kept = KeptValues { names: &self.kept, values: kept };
                    serde_json::to_writer(&mut *out, &WithOrigin { row: row.json(), sample, kept })?;
                }
                out.write_all(b"\n")
            }
        }
    }

    /// Takes the place of a row that can't be answered. CSV and JSON are for scripts, and stay in English.
    pub fn write_error(
        &self,
        line: u64,
        error: &Error,
        lang: Lang,
        origin: Origin,
        buffer: &mut Buffer,
    ) -> io::Result<()> {
        let lang = if self.format == Format::Text { lang } else { Lang::En };
        let error = printable(&crate::remedy::explain(error, lang));
        self.write(&BadRow { line, error, lang, columns: &self.columns }, origin, buffer)
    }

    /// A kept column doesn't take the name of one of the result's own.
    fn header(&self) -> impl Iterator<Item = String> {
        let own = || self.columns.split(',');
        let kept =
            move |name: &String| if own().any(|own| own == name) { format!("kept_{name}") } else { as_text(name) };
        own().map(String::from).chain(self.kept.iter().map(kept))
    }
}

impl Buffer {
    fn len(&self) -> usize {
        match self {
            Self::Text(bytes) | Self::Json(bytes) => bytes.len(),
            Self::Csv(csv) => csv.writer.get_ref().len(),
        }
    }

    fn into_bytes(self) -> io::Result<Vec<u8>> {
        match self {
            Self::Text(bytes) | Self::Json(bytes) => Ok(bytes),
            Self::Csv(csv) => csv.writer.into_inner().map_err(|error| error.into_error()),
        }
    }
}

pub struct Csv<W: Write = Vec<u8>> {
    writer: csv::Writer<W>,
    /// It waits for the first row, so that a refusal prints nothing.
    header: Option<String>,
    /// They end the next row.
    last_cells: Vec<String>,
    /// The writer is much faster with a whole row than with a cell at a time.
    cells: csv::ByteRecord,
}

impl<W: Write> Csv<W> {
    pub fn new(out: W, columns: &str) -> Self {
        Self { header: Some(columns.to_owned()), ..Self::of(out) }
    }

    fn of(out: W) -> Self {
        Self {
            writer: csv::Writer::from_writer(out),
            header: None,
            last_cells: Vec::new(),
            cells: csv::ByteRecord::new(),
        }
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item = impl AsRef<[u8]>>) -> io::Result<()> {
        self.write_header()?;
        self.cells.clear();
        cells.into_iter().for_each(|cell| self.cells.push_field(cell.as_ref()));
        self.cells.extend(&self.last_cells);
        self.writer.write_byte_record(&self.cells).map_err(io_error)
    }

    pub fn finish(&mut self) -> io::Result<()> {
        self.write_header()?;
        self.writer.flush()
    }

    fn write_header(&mut self) -> io::Result<()> {
        self.header.take().map_or(Ok(()), |header| self.writer.write_record(header.split(',')).map_err(io_error))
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
///
/// One that splits on semicolons or tabs doesn't see our quotes, so for it a cell also begins after
/// each of those, and after a line break.
pub fn as_text(text: &str) -> String {
    let (text, mut safe) = (printable(text), String::with_capacity(text.len() + 1));
    for cell in text.split_inclusive([';', '\t', '\n']) {
        let first = cell.chars().find(|&c| !is_blank(c) && c != '"').map(narrow);
        if matches!(first, Some('=' | '+' | '-' | '@')) || (safe.is_empty() && cell.starts_with('\t')) {
            safe.push('\'');
        }
        safe.push_str(cell);
    }
    safe
}

impl Kept {
    /// A negative number is no formula, and must stay as it is for a join.
    fn cell(&self) -> String {
        let is_number = self.text.ends_with(|c: char| c.is_ascii_digit()) && self.text.parse::<f64>().is_ok();
        if is_number { self.text.clone() } else { as_text(&self.text) }
    }
}

impl Serialize for Kept {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.json {
            Some(json) => json.serialize(serializer),
            None => self.text.serialize(serializer),
        }
    }
}

#[derive(Serialize)]
struct WithOrigin<'a, T> {
    #[serde(flatten)]
    row: T,
    #[serde(skip_serializing_if = "Option::is_none")]
    sample: Option<usize>,
    #[serde(skip_serializing_if = "KeptValues::is_empty")]
    kept: KeptValues<'a>,
}

struct KeptValues<'a> {
    names: &'a [String],
    values: &'a [Kept],
}

impl KeptValues<'_> {
    fn is_empty(&self) -> bool {
        self.names.is_empty()
    }
}

impl Serialize for KeptValues<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.names.iter().zip(self.values))
    }
}

#[derive(Serialize)]
struct BadRow<'a> {
    line: u64,
    error: String,
    #[serde(skip)]
    lang: Lang,
    #[serde(skip)]
    columns: &'a str,
}

impl Render for BadRow<'_> {
    fn text(&self, out: &mut impl Write) -> io::Result<()> {
        let Self { line, error, .. } = self;
        writeln!(out, "{}", say!(self.lang, "line {line}: error: {error}", "第 {line} 行：错误：{error}"))
    }

    fn csv(&self, out: &mut Csv) -> io::Result<()> {
        let error = as_text(&format!("line {}: {}", self.line, self.error));
        out.row(self.columns.split(',').map(|name| if name == "error" { error.as_str() } else { "" }))
    }

    fn json(&self) -> impl Serialize {
        self
    }
}
