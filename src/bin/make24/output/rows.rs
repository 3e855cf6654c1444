//! Results that are rows: a line of text or JSON, or a row of CSV, for each.

use std::io::{self, Write};

use anyhow::{Error, Result};
use make24::text::{excerpt, is_blank, narrow, printable, say};
use make24::{Lang, Variant};
use memchr::memchr3;
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use super::out::{Format, Out};
use crate::progress::without_bar;

/// Rows are sent on once there are so many bytes of them.
const BUFFER_BYTES: usize = 1 << 16;
const BYTE_ORDER_MARK: &str = "\u{FEFF}";

/// A result, in each format. It serialises as a JSON object.
pub trait Render: Serialize {
    fn text(&self, out: &mut impl Write) -> io::Result<()>;
    fn csv(&self, out: &mut Csv) -> io::Result<()>;

    /// The rules of its puzzle if it is of one, for the last cells of CSV.
    fn variant(&self) -> Option<Variant> {
        None
    }
}

/// Streams rows to an [`Out`].
pub struct Rows {
    pub out: Out,
    /// It may be changed until the first row is sent.
    pub printer: Printer,
    buffer: Buffer,
    /// A header or a bracket waits for the first rows, so that a refusal prints nothing.
    has_begun: bool,
}

impl Out {
    /// `columns` is the CSV header, and `variant` is that of the puzzles.
    pub fn rows(self, columns: &str, variant: Variant) -> Rows {
        let printer = Printer {
            format: self.format,
            is_array: self.is_one_value && self.format == Format::Json,
            columns: columns.to_owned(),
            rule_columns: variant.differs(),
            has_samples: false,
            kept: Vec::new(),
        };
        Rows { out: self, buffer: printer.buffer(), printer, has_begun: false }
    }
}

impl Rows {
    pub fn write(&mut self, row: &impl Render) -> io::Result<()> {
        self.printer.write(row, Origin::default(), &mut self.buffer)?;
        self.send_if_full()
    }

    /// Writes a row of a result that is only ever CSV.
    pub fn write_cells(&mut self, cells: impl IntoIterator<Item = impl AsRef<[u8]>>) -> io::Result<()> {
        if let Buffer::Csv(csv) = &mut self.buffer {
            csv.row(cells)?;
        }
        self.send_if_full()
    }

    /// Writes the one result of a command, which is no array even in a `.json` file, and finishes.
    pub fn only(mut self, row: &impl Render) -> Result<()> {
        self.printer.is_array = false;
        self.write(row)?;
        self.finish()
    }

    /// Sends rows that a thread wrote elsewhere.
    pub fn send(&mut self, rows: Buffer) -> io::Result<()> {
        let mut bytes = rows.into_bytes()?;
        if !self.has_begun && self.printer.format == Format::Csv {
            let has_mark = self.out.is_for_spreadsheet && self.out.path.is_some();
            let mut header = Csv::new(if has_mark { BYTE_ORDER_MARK.into() } else { Vec::new() });
            header.row(self.printer.header())?;
            self.out.write_all(&Buffer::Csv(header).into_bytes()?)?;
            self.has_begun = true;
        } else if let (false, true, Some(comma)) = (self.has_begun, self.printer.is_array, bytes.first_mut()) {
            *comma = b'[';
            self.has_begun = true;
        }
        without_bar(|| self.out.write_all(&bytes).and_then(|()| self.out.flush()))
    }

    /// Sends all that is written so far.
    pub fn flush(&mut self) -> io::Result<()> {
        let rows = std::mem::replace(&mut self.buffer, self.printer.buffer());
        self.send(rows)
    }

    pub fn finish(mut self) -> Result<()> {
        self.flush()?;
        match (self.printer.is_array, self.has_begun) {
            (false, _) => self.out.finish(),
            (true, true) => self.out.document("\n]\n"),
            (true, false) => self.out.document("[]\n"),
        }
    }

    fn send_if_full(&mut self) -> io::Result<()> {
        if self.buffer.len() < BUFFER_BYTES { Ok(()) } else { self.flush() }
    }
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
    /// Which of the row's replies, from 0, if it has several.
    pub sample: Option<usize>,
    /// The column that the reply is from, if there are several.
    pub column: Option<&'a str>,
}

/// Prints the rows of one output. Threads share it, to fill a [`Buffer`] each.
#[derive(Clone)]
pub struct Printer {
    format: Format,
    /// Whether the rows are the items of a JSON array. Each then has a comma before it.
    is_array: bool,
    columns: String,
    /// Which of [`Variant::COLUMNS`] CSV has.
    pub rule_columns: [bool; 3],
    /// Whether CSV has `sample` and `column`.
    pub has_samples: bool,
    /// The names of the kept values.
    pub kept: Vec<String>,
}

impl Printer {
    pub fn buffer(&self) -> Buffer {
        let bytes = Vec::with_capacity(BUFFER_BYTES);
        match self.format {
            Format::Csv => Buffer::Csv(Csv::new(bytes)),
            Format::Json => Buffer::Json(bytes),
            _ => Buffer::Text(bytes),
        }
    }

    /// A column that the header lacks and a puzzle of this variant needs, or it would lose its rules.
    pub fn missing_column(&self, variant: Variant) -> Option<&'static str> {
        let is_missing = |&at: &usize| self.format == Format::Csv && variant.differs()[at] && !self.rule_columns[at];
        (0..Variant::COLUMNS.len()).find(is_missing).map(|at| Variant::COLUMNS[at])
    }

    pub fn write(&self, row: &impl Render, origin: Origin, buffer: &mut Buffer) -> io::Result<()> {
        let Origin { kept, sample, column } = origin;
        match buffer {
            Buffer::Text(out) => {
                for (name, value) in self.kept.iter().zip(kept) {
                    write!(out, "[{}: {}] ", excerpt(name), printable(&value.text).replace('\n', " "))?;
                }
                match (column, sample) {
                    (Some(column), _) => write!(out, "[{}] ", excerpt(column))?,
                    (None, Some(sample)) => write!(out, "[sample {sample}] ")?,
                    (None, None) => {}
                }
                row.text(out)
            }
            Buffer::Csv(out) => {
                out.last_cells.clear();
                if self.rule_columns.contains(&true) {
                    out.last_cells.extend(self.of_rules(row.variant().map(Variant::cells).unwrap_or_default()));
                }
                if self.has_samples {
                    out.last_cells.push(sample.map(|sample| sample.to_string()).unwrap_or_default());
                    out.last_cells.push(as_text(column.unwrap_or_default()));
                }
                out.last_cells.extend(kept.iter().map(Kept::cell));
                row.csv(out)
            }
            Buffer::Json(out) => {
                out.extend(if self.is_array { ",\n" } else { "" }.as_bytes());
                if kept.is_empty() && sample.is_none() {
                    serde_json::to_writer(&mut *out, row)?;
                } else {
                    let kept = self.kept.iter().zip(kept).collect();
                    serde_json::to_writer(&mut *out, &WithOrigin { row, sample, column, kept })?;
                }
                out.write_all(if self.is_array { b"" } else { b"\n" })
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
    fn header(&self) -> Vec<String> {
        let samples = if self.has_samples { &["sample", "column"][..] } else { &[] };
        let own = self.columns.split(',').chain(self.of_rules(Variant::COLUMNS)).chain(samples.iter().copied());
        let own = Vec::from_iter(own.map(String::from));
        let kept = self.kept.iter().map(|name| if own.contains(name) { format!("kept_{name}") } else { as_text(name) });
        own.iter().cloned().chain(kept).collect()
    }

    /// The items for the rules that have a column.
    fn of_rules<T>(&self, items: [T; 3]) -> impl Iterator<Item = T> {
        items.into_iter().zip(self.rule_columns).filter_map(|(item, has_column)| has_column.then_some(item))
    }
}

/// Rows written in memory.
pub enum Buffer {
    Text(Vec<u8>),
    Json(Vec<u8>),
    Csv(Box<Csv>),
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

pub struct Csv {
    writer: csv::Writer<Vec<u8>>,
    /// They end the next row.
    last_cells: Vec<String>,
    /// The writer is much faster with a whole row than with a cell at a time.
    cells: csv::ByteRecord,
}

impl Csv {
    fn new(start: Vec<u8>) -> Box<Self> {
        Box::new(Self { writer: csv::Writer::from_writer(start), last_cells: Vec::new(), cells: Default::default() })
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item = impl AsRef<[u8]>>) -> io::Result<()> {
        self.cells.clear();
        cells.into_iter().for_each(|cell| self.cells.push_field(cell.as_ref()));
        self.cells.extend(&self.last_cells);
        Ok(self.writer.write_byte_record(&self.cells)?)
    }
}

/// A user's text as a cell that no spreadsheet runs and no terminal obeys.
///
/// One that splits on semicolons or tabs doesn't see our quotes, so for it a cell also begins after
/// each of those, and after a line break.
pub fn as_text(text: &str) -> String {
    let is_formula = |cell: &str| {
        matches!(cell.chars().find(|&c| !is_blank(c) && c != '"').map(narrow), Some('=' | '+' | '-' | '@'))
    };
    let text = printable(text);
    if !is_formula(&text) && memchr3(b';', b'\t', b'\n', text.as_bytes()).is_none() {
        return text;
    }
    let mut safe = String::with_capacity(text.len() + 1);
    for cell in text.split_inclusive([';', '\t', '\n']) {
        if is_formula(cell) || (safe.is_empty() && cell.starts_with('\t')) {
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
    #[serde(skip_serializing_if = "Option::is_none")]
    column: Option<&'a str>,
    #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "as_object")]
    kept: Vec<(&'a String, &'a Kept)>,
}

fn as_object<S: Serializer>(kept: &[(&String, &Kept)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(kept.iter().copied())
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
}
