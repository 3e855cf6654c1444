//! The one reader of files: a hand a line, CSV or JSON Lines.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;
use make24::{Hand, Rules};

use super::cells::{Cells, DELIMITERS, opens_a_quote};
use super::layout::{Columns, Entry, Layout};
use super::lines::{Line, Lines, MAX_ROW_BYTES};
use crate::text::{excerpt, is_blank};
use anyhow::{Error, Result};

/// How many lines of a file on disk are searched for a header.
const LOOK_AHEAD: usize = 30;

/// A row, or why it can't be read.
pub struct Row {
    pub line: u64,
    pub entry: Result<Entry>,
}

enum Shape {
    /// A hand a line.
    Plain,
    Json,
    Table(Box<Table>),
}

struct Table {
    cells: Cells,
    layout: Layout,
    width: usize,
}

pub struct Rows {
    path: PathBuf,
    lines: Lines,
    columns: Columns,
    rules: Rules,
    shape: Shape,
}

impl Rows {
    /// Opens the file, or standard input for `-`, and reads as far as its header.
    pub fn open(path: &Path, encoding: Option<&'static Encoding>, columns: Columns, rules: &Rules) -> Result<Self> {
        let (source, look_ahead): (Box<dyn Read>, usize) = if path == Path::new("-") {
            (Box::new(io::stdin()), 1)
        } else {
            let file = File::open(path).map_err(|cause| crate::input::unreadable(path, cause))?;
            (Box::new(file), if path.is_file() { LOOK_AHEAD } else { 1 })
        };
        let text = DecodeReaderBytesBuilder::new()
            .encoding(encoding)
            .bom_override(true)
            .utf8_passthru(encoding.is_none())
            .strip_bom(true)
            .build(source);
        let lines = Lines::new(Box::new(text));
        let mut rows = Self { path: path.to_owned(), lines, columns, rules: rules.clone(), shape: Shape::Plain };
        rows.shape = rows.find_shape(look_ahead)?;
        Ok(rows)
    }

    /// The next row. It calls `before_waiting` whenever it may have to wait for input.
    pub fn next(&mut self, before_waiting: &mut dyn FnMut()) -> Result<Option<Row>> {
        let Some(line) = self.next_filled(before_waiting)? else { return Ok(None) };
        let entry = match (text(&line), &mut self.shape) {
            (Err(error), _) => Err(error),
            (Ok(text), Shape::Plain) => read_plain(text, &self.rules),
            (Ok(text), Shape::Json) => self.columns.read_json(text, &self.rules),
            (Ok(text), Shape::Table(table)) => {
                let whole = table.gather(text, &mut self.lines, before_waiting);
                whole
                    .map_err(|cause| crate::input::unreadable(&self.path, cause))?
                    .and_then(|()| table.read(text, &self.rules))
            }
        };
        Ok(Some(Row { line: line.number, entry }))
    }

    /// The next line that is more than an empty row.
    fn next_filled(&mut self, before_waiting: &mut dyn FnMut()) -> Result<Option<Line>> {
        let is_empty = |text: &str| text.replace("\"\"", "").chars().all(|c| is_blank(c) || matches!(c, ',' | ';'));
        loop {
            match self.lines.next(before_waiting).map_err(|cause| crate::input::unreadable(&self.path, cause))? {
                Some(line) if !line.bytes.iter().any(u8::is_ascii_alphanumeric) && text(&line).is_ok_and(is_empty) => {}
                line => return Ok(line),
            }
        }
    }

    /// Reads up to the first row of data. What lies above a header is a title; with no header, all are rows.
    fn find_shape(&mut self, look_ahead: usize) -> Result<Shape> {
        let mut seen: Vec<Line> = Vec::new();
        let (mut header, mut is_json): (Option<Result<Table>>, bool) = (None, false);
        for _ in 0..look_ahead {
            let Some(line) = self.next_filled(&mut || ())? else { break };
            let text = text(&line).unwrap_or_default();
            // A title may be the single word "Puzzles", so a later header wins until data begins.
            if let Some(table) = Table::from_header(text, &self.columns) {
                header = Some(table);
                seen.clear();
                continue;
            }
            is_json = header.is_none()
                && text
                    .trim_start()
                    .strip_prefix('{')
                    .is_some_and(|rest| rest.trim_start().starts_with('"') && rest.contains(':'));
            let is_data = match &mut header {
                Some(Ok(table)) => !table.cells.start(text.as_bytes()) || table.read(text, &self.rules).is_ok(),
                _ => is_json || Hand::parse(text, &self.rules).is_ok_and(|hand| hand.cards().len() > 1),
            };
            seen.push(line);
            if is_data {
                break;
            }
        }
        let shape = match (header, seen.first()) {
            (Some(table), _) => table.map(|table| Shape::Table(Box::new(table))),
            (None, _) if is_json => Ok(Shape::Json),
            (None, Some(first)) => self.check_headless(first).map(|()| Shape::Plain),
            (None, None) => Ok(Shape::Plain),
        };
        self.lines.unread(seen.into_iter());
        shape.map_err(|error| Error::msg(format!("{}: {error}", self.path.display())))
    }

    /// Refuses a file that needs a header and has none that is known, since its columns would be read as cards.
    fn check_headless(&self, first: &Line) -> Result<()> {
        let wants_header = self.columns.hand.is_some() || self.columns.answer.is_some();
        let Ok(text) = text(first) else {
            let has_columns = first.bytes.iter().any(|byte| DELIMITERS.contains(byte));
            return if wants_header || has_columns { text(first).map(drop) } else { Ok(()) };
        };
        let names = cells_of(text);
        let is_hand = Hand::parse(text, &self.rules).is_ok();
        if matches!(text.trim(), "[" | "{") || text.trim_start().starts_with("[{") {
            return Err(Error::msg(
                "this is one JSON document; write JSON Lines, one object a line (jq -c '.[]' does it)",
            ));
        }
        if is_hand && wants_header {
            return Err(Error::msg(
                "there is no header; begin with a line that names the columns, such as hand,answer",
            ));
        }
        let are_names = names.len() > 1 && !names.iter().any(|name| name.starts_with(char::is_numeric));
        if !is_hand && (wants_header || are_names) { Err(self.columns.no_hand(&names)) } else { Ok(()) }
    }
}

impl Table {
    fn from_header(line: &str, columns: &Columns) -> Option<Result<Self>> {
        let as_header = |delimiter: u8| {
            let mut cells = Cells::new(delimiter);
            cells.start(line.as_bytes());
            let names = cells.row();
            let (layout, width) = (columns.is_header(&names).then(|| columns.layout(&names))?, names.len());
            Some((width, layout.map(|layout| Self { cells, layout, width })))
        };
        DELIMITERS.into_iter().rev().filter_map(as_header).max_by_key(|(width, _)| *width).map(|(_, table)| table)
    }

    /// Reads on to the end of a quoted cell. If it never ends, only its first line is the bad row.
    fn gather(&mut self, first: &str, lines: &mut Lines, before_waiting: &mut dyn FnMut()) -> io::Result<Result<()>> {
        let (mut more, mut bytes): (Vec<Line>, usize) = (Vec::new(), first.len());
        let mut is_whole = self.cells.start(first.as_bytes());
        while !is_whole
            && bytes <= MAX_ROW_BYTES
            && let Some(line) = lines.next(before_waiting)?
        {
            let is_another_row = opens_a_quote(&line.bytes);
            is_whole = !is_another_row && self.cells.feed(&line.bytes);
            bytes += line.bytes.len() + size_of::<Line>();
            more.push(line);
            if is_another_row {
                break;
            }
        }
        if !is_whole {
            lines.unread(more.into_iter());
            return Ok(Err(Error::msg(
                "a quote opens in this row and is not closed; close it, and keep the row under 16 MiB",
            )));
        }
        Ok(more.iter().try_for_each(|line| text(line).map(drop)))
    }

    fn read(&self, line: &str, rules: &Rules) -> Result<Entry> {
        let cells = self.cells.row();
        if cells.iter().skip(self.width).all(|cell| cell.is_empty()) {
            return self.layout.read(|place| cells.get(place).copied().unwrap_or_default().into(), rules);
        }
        if self.width == 1 {
            return read_plain(line, rules);
        }
        let (found, width) = (cells.len(), self.width);
        Err(Error::msg(format!(
            "this row has {found} cells and the header has {width}; put quotes around a cell that holds the separator"
        )))
    }
}

fn read_plain(line: &str, rules: &Rules) -> Result<Entry> {
    let hand = Hand::parse(line, rules)?;
    // In `3 3 8 8,24` the last number may be a card, a target or a row number.
    let holds_several = |cell: &&str| cell.split_whitespace().count() > 1;
    if hand.cards().len() != rules.cards() && cells_of(line).len() > 1 && cells_of(line).iter().any(holds_several) {
        let line = excerpt(line);
        return Err(Error::msg(format!(
            "`{line}` could be one hand or several columns; add a header such as hand,target"
        )));
    }
    Ok(Entry { hand, target: None, answer: String::new() })
}

/// A rough cut of a line whose delimiter is not known, without its empty cells.
fn cells_of(line: &str) -> Vec<&str> {
    let cells = line.split(DELIMITERS.map(char::from));
    cells.map(|cell| cell.trim_matches([' ', '"', '[', ']', '(', ')'])).filter(|cell| !cell.is_empty()).collect()
}

fn text(line: &Line) -> Result<&str> {
    if line.bytes.len() > MAX_ROW_BYTES {
        return Err(Error::msg("this line is past the limit of 16 MiB; put one hand on each line"));
    }
    str::from_utf8(&line.bytes).ok().filter(|text| !text.contains('\0')).ok_or_else(|| {
        Error::msg("this is not UTF-8 text; save a workbook as CSV UTF-8, or name a CSV file's encoding, such as --encoding gbk for Chinese Excel")
    })
}
