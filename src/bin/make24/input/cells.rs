use std::io::{Cursor, SeekFrom};

use csv::{Position, Reader, ReaderBuilder, StringRecord};

/// Reads one row of CSV after another. It is costly to set up, so a thread keeps one.
pub struct Cells {
    reader: Reader<Cursor<Vec<u8>>>,
    pub row: StringRecord,
}

impl Cells {
    pub fn new(separator: u8) -> Self {
        let mut reader =
            ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(Cursor::default());
        // Or seeking would take the first row for them.
        reader.set_headers(StringRecord::new());
        Self { reader, row: StringRecord::new() }
    }

    /// Returns whether the row is whole, with its quotes closed.
    pub fn read(&mut self, text: &str) -> bool {
        let input = self.reader.get_mut().get_mut();
        input.clear();
        input.extend_from_slice(text.as_bytes());
        // A whole row ends at the first of these, and an open quote takes both.
        input.extend_from_slice(b"\n\n");
        self.reader.seek_raw(SeekFrom::Start(0), Position::new()).is_ok()
            && self.reader.read_record(&mut self.row).is_ok()
            && self.reader.position().byte() == text.len() as u64 + 1
    }
}
