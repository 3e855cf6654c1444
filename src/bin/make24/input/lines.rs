//! The lines of a file or a pipe, in constant memory.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};

/// A reply of 1 MiB can take six in JSON.
pub const MAX_ROW_BYTES: usize = 16 << 20;

pub struct Line {
    /// Counted from 1.
    pub number: u64,
    /// Without its line end, and cut off just past `MAX_ROW_BYTES`.
    pub bytes: Vec<u8>,
}

pub struct Lines {
    reader: BufReader<Box<dyn Read>>,
    count: u64,
    /// A line ends at its CR, since waiting to see whether LF follows could stall a pipe.
    after_cr: bool,
    unread: VecDeque<Line>,
}

impl Lines {
    pub fn new(reader: Box<dyn Read>) -> Self {
        Self { reader: BufReader::with_capacity(1 << 16, reader), count: 0, after_cr: false, unread: VecDeque::new() }
    }

    /// Puts lines back, to be read again in order.
    pub fn unread(&mut self, lines: impl DoubleEndedIterator<Item = Line>) {
        lines.rev().for_each(|line| self.unread.push_front(line));
    }

    /// Calls `before_waiting` whenever it may have to wait for input.
    pub fn next(&mut self, before_waiting: &mut dyn FnMut()) -> io::Result<Option<Line>> {
        if let Some(line) = self.unread.pop_front() {
            return Ok(Some(line));
        }
        let mut bytes = Vec::new();
        loop {
            if self.reader.buffer().is_empty() {
                before_waiting();
            }
            let buffer = self.reader.fill_buf()?;
            if buffer.is_empty() && bytes.is_empty() {
                return Ok(None);
            }
            let start = usize::from(std::mem::take(&mut self.after_cr) && buffer.starts_with(b"\n"));
            let end = buffer[start..].iter().position(|byte| matches!(byte, b'\n' | b'\r')).map(|at| start + at);
            let piece = &buffer[start..end.unwrap_or(buffer.len())];
            bytes.extend_from_slice(&piece[..piece.len().min(MAX_ROW_BYTES + 1 - bytes.len())]);
            self.after_cr = end.is_some_and(|end| buffer[end] == b'\r');
            let (used, is_last) = (end.map_or(buffer.len(), |end| end + 1), buffer.is_empty());
            self.reader.consume(used);
            if end.is_some() || is_last {
                self.count += 1;
                return Ok(Some(Line { number: self.count, bytes }));
            }
        }
    }
}
