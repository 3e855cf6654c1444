//! One row of a table, cut into its cells.

use std::cell::RefCell;
use std::fmt;
use std::io::{Cursor, SeekFrom};

use csv::{Position, Reader, ReaderBuilder, StringRecord};

use super::framing::Framing;

/// Those that are tried without `--separator`. Where two read a row alike, the last is taken.
pub const SEPARATORS: &[u8] = b"|\t;,";

/// How a table marks its cells.
#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    /// With this separator, and quotes around a cell that holds it.
    Csv(u8),
    Markdown,
}

impl Dialect {
    /// Those that a row could be in. One with no separator is a table of one column, with commas.
    pub fn possible(text: &str, given: Option<u8>) -> impl Iterator<Item = Self> {
        let mut separators = given.map_or(SEPARATORS.to_vec(), |given| vec![given]);
        separators.retain(|separator| given.is_some() || *separator == b',' || text.as_bytes().contains(separator));
        let has_borders = text.trim().starts_with('|') && text.trim().ends_with('|');
        separators.into_iter().map(move |separator| match separator {
            b'|' if has_borders => Self::Markdown,
            _ => Self::Csv(separator),
        })
    }

    pub fn framing(self) -> Framing {
        match self {
            Self::Csv(separator) => Framing::Cells(Some(separator)),
            Self::Markdown => Framing::Lines,
        }
    }

    /// Gives `read` the cells, and whether the row is whole, with its quotes closed.
    pub fn with_cells<T>(self, text: &str, read: impl FnOnce(&StringRecord, bool) -> T) -> T {
        let Self::Csv(separator) = self else { return read(&markdown_cells(text), true) };
        CUTTER.with_borrow_mut(|cutter| {
            cutter.take_if(|cutter| cutter.separator != separator);
            let cutter = cutter.get_or_insert_with(|| Cutter::new(separator));
            let is_whole = cutter.cut(text);
            read(&cutter.cells, is_whole)
        })
    }

    /// The cells, trimmed.
    pub fn cells(self, text: &str) -> Vec<String> {
        self.with_cells(text, |cells, _| cells.iter().map(|cell| cell.trim().to_owned()).collect())
    }
}

/// Its separator, as `--separator` takes it.
impl fmt::Display for Dialect {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Csv(b'\t') => f.write_str("`tab`"),
            Self::Csv(separator) => write!(f, "`{}`", char::from(separator)),
            Self::Markdown => f.write_str("`|`"),
        }
    }
}

/// The cells as they would be shown: without escapes, or marks of bold or code around the whole.
fn markdown_cells(text: &str) -> StringRecord {
    let (mut cells, mut cell) = (StringRecord::new(), String::new());
    for piece in text.split('|') {
        if let Some(start) = piece.strip_suffix('\\') {
            cell.extend([start, "|"]);
            continue;
        }
        cell.push_str(piece);
        let mut shown = cell.trim();
        for mark in ["**", "`"] {
            let inside = shown.strip_prefix(mark).and_then(|rest| rest.strip_suffix(mark));
            shown = inside.filter(|inside| !inside.contains(mark)).unwrap_or(shown);
        }
        cells.push_field(&shown.replace("\\*", "*").replace("\\_", "_").replace("<br>", "\n"));
        cell.clear();
    }
    cells
}

struct Cutter {
    separator: u8,
    reader: Reader<Cursor<Vec<u8>>>,
    cells: StringRecord,
}

thread_local! {
    /// Setting one up costs as much as reading a hundred rows, so each thread keeps its last.
    static CUTTER: RefCell<Option<Cutter>> = const { RefCell::new(None) };
}

impl Cutter {
    fn new(separator: u8) -> Self {
        let mut reader =
            ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(Cursor::default());
        // Set empty headers, or `seek` would read the first row as the header.
        reader.set_headers(StringRecord::new());
        Self { separator, reader, cells: StringRecord::new() }
    }

    fn cut(&mut self, text: &str) -> bool {
        let input = self.reader.get_mut().get_mut();
        input.clear();
        input.extend_from_slice(text.as_bytes());
        // A whole row ends at the first of these, and an open quote takes both.
        input.extend_from_slice(b"\n\n");
        self.reader.seek_raw(SeekFrom::Start(0), Position::new()).is_ok()
            && self.reader.read_record(&mut self.cells).is_ok()
            && self.reader.position().byte() == text.len() as u64 + 1
    }
}
