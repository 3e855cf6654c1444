//! Cuts CSV rows into cells, fed a line at a time so that a quoted cell can span several.

use csv_core::{ReadRecordResult, Reader, ReaderBuilder};

pub const DELIMITERS: [u8; 3] = [b',', b';', b'\t'];

pub struct Cells {
    reader: Reader,
    text: Vec<u8>,
    ends: Vec<usize>,
    /// How much of `text` and of `ends` the row fills.
    filled: (usize, usize),
}

impl Cells {
    pub fn new(delimiter: u8) -> Self {
        Self {
            reader: ReaderBuilder::new().delimiter(delimiter).build(),
            text: vec![0; 256],
            ends: vec![0; 16],
            filled: (0, 0),
        }
    }

    /// Begins a row. Returns whether the row is complete, and not inside quotes.
    pub fn start(&mut self, line: &[u8]) -> bool {
        self.reader.reset();
        self.filled = (0, 0);
        self.feed(line)
    }

    /// Goes on with a row that was not complete.
    pub fn feed(&mut self, line: &[u8]) -> bool {
        self.read(line);
        self.read(b"\n")
    }

    fn read(&mut self, mut input: &[u8]) -> bool {
        while !input.is_empty() {
            let (text, ends) = self.filled;
            let (result, read, wrote, ended) =
                self.reader.read_record(input, &mut self.text[text..], &mut self.ends[ends..]);
            (input, self.filled) = (&input[read..], (text + wrote, ends + ended));
            match result {
                ReadRecordResult::OutputFull => self.text.resize(2 * self.text.len(), 0),
                ReadRecordResult::OutputEndsFull => self.ends.resize(2 * self.ends.len(), 0),
                ReadRecordResult::Record => return true,
                ReadRecordResult::InputEmpty | ReadRecordResult::End => {}
            }
        }
        false
    }

    /// The cells of the row, trimmed. Its lines must have been UTF-8.
    pub fn row(&self) -> Vec<&str> {
        let mut start = 0;
        let cell = |&end: &usize| {
            str::from_utf8(&self.text[std::mem::replace(&mut start, end)..end]).unwrap_or_default().trim()
        };
        self.ends[..self.filled.1].iter().map(cell).collect()
    }
}

/// For a line inside a quoted cell: whether the quote that would close it has text after it,
/// and so opens a cell of another row.
pub fn opens_a_quote(line: &[u8]) -> bool {
    let mut runs = line.chunk_by(|a, b| (*a == b'"') == (*b == b'"'));
    runs.find(|run| run[0] == b'"' && run.len() % 2 == 1);
    runs.next()
        .and_then(|after| after.iter().find(|&&byte| byte != b' '))
        .is_some_and(|byte| !DELIMITERS.contains(byte))
}
