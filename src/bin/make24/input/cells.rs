//! One row of CSV, cut into its cells.

use std::cell::RefCell;
use std::io::{Cursor, SeekFrom};

use csv::{Position, Reader, ReaderBuilder, StringRecord};

struct Cutter {
    separator: u8,
    reader: Reader<Cursor<Vec<u8>>>,
    cells: StringRecord,
}

thread_local! {
    /// Setting one up costs as much as reading a hundred rows, so each thread keeps its last.
    static CUTTER: RefCell<Option<Cutter>> = const { RefCell::new(None) };
}

/// Gives `read` the cells, and whether the row is whole, with its quotes closed.
pub fn with_cells<T>(text: &str, separator: u8, read: impl FnOnce(&StringRecord, bool) -> T) -> T {
    CUTTER.with_borrow_mut(|cutter| {
        cutter.take_if(|cutter| cutter.separator != separator);
        let cutter = cutter.get_or_insert_with(|| Cutter::new(separator));
        let is_whole = cutter.cut(text);
        read(&cutter.cells, is_whole)
    })
}

impl Cutter {
    fn new(separator: u8) -> Self {
        let mut reader =
            ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(Cursor::default());
        // Or seeking would take the first row for them.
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
