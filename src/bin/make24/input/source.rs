//! The text of a file or a pipe, cut into rows in constant memory.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Error, Result, anyhow, bail, ensure};
use encoding_rs::{Encoding, UTF_8};
use memchr::{memchr, memchr2_iter};

use super::feed::Feed;
use super::framing::Framing;
use super::unreadable;
use crate::text::is_blank;

/// A reply of 1 MiB can take six in JSON.
pub const MAX_ROW_BYTES: usize = 16 << 20;
/// How long a pipe is given to close a quote, or to bring the header after a title. Whoever writes it may
/// instead be waiting for the answer to a bad row.
const PATIENCE: Duration = Duration::from_secs(1);

pub struct Source {
    pub path: PathBuf,
    /// Then it has an end, and reading ahead never waits for whoever writes it.
    pub is_on_disk: bool,
    feed: Feed,
    is_decoded: bool,
    is_over: bool,
    /// The pipe has sent nothing since patience ran out.
    is_quiet: bool,
    buffer: Vec<u8>,
    /// Where the text that is not yet taken begins, and on which line.
    start: usize,
    line: u64,
    is_after_cr: bool,
    is_in_array: bool,
    is_in_long_row: bool,
}

/// A row as it lies in the file.
#[derive(Clone, Copy)]
pub struct RawRow<'a> {
    /// Counted from 1.
    pub line: u64,
    bytes: &'a [u8],
    is_decoded: bool,
}

impl Source {
    /// Opens the file, or standard input for `-`.
    pub fn open(path: &Path, encoding: Option<&'static Encoding>) -> Result<Self> {
        let (bytes, is_on_disk): (Box<dyn Read + Send>, bool) = if path == Path::new("-") {
            (Box::new(io::stdin()), false)
        } else {
            (Box::new(File::open(path).map_err(|cause| unreadable(path, cause))?), path.is_file())
        };
        let encoding = encoding.filter(|&encoding| encoding != UTF_8);
        Ok(Self {
            path: path.to_owned(),
            is_on_disk,
            feed: Feed::new(bytes, encoding),
            is_decoded: encoding.is_some(),
            is_over: false,
            is_quiet: false,
            buffer: Vec::new(),
            start: 0,
            line: 1,
            is_after_cr: false,
            is_in_array: false,
            is_in_long_row: false,
        })
    }

    /// The text that has been read and not yet taken.
    pub fn rest(&self) -> &[u8] {
        &self.buffer[self.start..]
    }

    /// Adds to the rest, waiting if need be. False at the end.
    pub fn read_more(&mut self) -> Result<bool> {
        if !self.is_over {
            self.buffer.drain(..std::mem::take(&mut self.start));
            self.is_over = !self.feed.read_into(&mut self.buffer).map_err(|cause| unreadable(&self.path, cause))?;
            self.is_quiet = false;
        }
        Ok(!self.is_over)
    }

    /// Lends the rest out, until `put_back`.
    pub fn take_rest(&mut self) -> Vec<u8> {
        self.buffer.drain(..std::mem::take(&mut self.start));
        std::mem::take(&mut self.buffer)
    }

    pub fn put_back(&mut self, rest: Vec<u8>) {
        self.buffer = rest;
    }

    /// Takes so many bytes off the rest.
    pub fn skip(&mut self, length: usize) {
        let text = &self.buffer[self.start..][..length];
        let is_after_cr = |at: usize| text[..at].last().map_or(self.is_after_cr, |&byte| byte == b'\r');
        let breaks = memchr2_iter(b'\n', b'\r', text).filter(|&at| text[at] == b'\r' || !is_after_cr(at)).count();
        (self.line, self.is_after_cr) = (self.line + breaks as u64, is_after_cr(length));
        self.start += length;
    }

    /// Takes the empty lines that have arrived.
    pub fn skip_empty_lines(&mut self) {
        self.skip(Framing::Lines.gap(self.rest()));
        while let Some(line) = self.cut(0, Framing::Lines, false)
            && self.raw(0, &self.rest()[line.clone()]).is_empty()
        {
            self.skip(line.end);
            self.skip(Framing::Lines.gap(self.rest()));
        }
    }

    /// Takes the bracket that opens an array of rows.
    pub fn enter_array(&mut self) {
        self.skip(memchr(b'[', self.rest()).map_or(0, |at| at + 1));
        self.is_in_array = true;
    }

    /// The row that follows the first `from` bytes of the rest, and where it ends. It is not taken.
    /// With `owes_answer`, an earlier row still awaits its result, and a quiet pipe gives `None`.
    pub fn look(&mut self, from: usize, framing: Framing, owes_answer: bool) -> Result<Option<(RawRow<'_>, usize)>> {
        let row = self.wait_for_row(from, framing, owes_answer)?;
        Ok(row.map(|row| (self.raw(self.line, &self.rest()[row.clone()]), row.end)))
    }

    /// Takes the next rows, and none at the end. It waits for the first alone.
    pub fn take(&mut self, framing: Framing, most: usize) -> Result<Vec<RawRow<'_>>> {
        self.leave_long_row(framing)?;
        let mut rows: Vec<(u64, Range<usize>)> = Vec::new();
        while rows.len() < most && !self.is_in_long_row {
            let row = if rows.is_empty() { self.wait_for_row(0, framing, false)? } else { self.cut(0, framing, false) };
            let Some(row) = row else { break };
            self.skip(row.start);
            let bytes = &self.rest()[..row.len()];
            if self.is_in_array && bytes == b"]" {
                self.is_in_array = false;
            } else if self.is_in_array || !self.raw(0, bytes).is_empty() {
                rows.push((self.line, self.start..self.start + row.len()));
            }
            self.is_in_long_row = row.len() > MAX_ROW_BYTES;
            self.skip(row.len());
        }
        if rows.is_empty() && self.is_in_array {
            bail!("{}: the JSON array has no closing `]`, so rows may be missing; save it again", self.path.display());
        }
        Ok(rows.into_iter().map(|(line, row)| self.raw(line, &self.buffer[row])).collect())
    }

    fn wait_for_row(&mut self, from: usize, framing: Framing, owes_answer: bool) -> Result<Option<Range<usize>>> {
        let mut patience = PATIENCE;
        loop {
            let row = self.cut(from, framing, false);
            if row.is_some() || self.is_over {
                return Ok(row);
            }
            // A program that waits for an answer has ended its line.
            let has_whole_lines = !self.is_on_disk && self.rest().last().is_some_and(|byte| b"\r\n".contains(byte));
            let is_in_quote = matches!(framing, Framing::Cells(_)) && self.cut(from, Framing::Lines, false).is_some();
            if has_whole_lines && (owes_answer || is_in_quote) {
                let start = Instant::now();
                self.is_quiet = self.is_quiet || self.feed.stays_quiet(patience);
                if self.is_quiet {
                    return Ok(self.cut(from, framing, true));
                }
                patience = patience.saturating_sub(start.elapsed());
            }
            if from == 0 {
                self.skip(framing.gap(self.rest()));
            }
            self.read_more()?;
        }
    }

    /// The next row, if it has all arrived, or `by_force`. A row that is too long is cut just past the limit.
    fn cut(&self, from: usize, framing: Framing, by_force: bool) -> Option<Range<usize>> {
        let start = from + framing.gap(&self.rest()[from..]);
        let text = &self.rest()[start..self.rest().len().min(start + MAX_ROW_BYTES + 1)];
        let length = framing.cut(text, by_force || self.is_over || text.len() > MAX_ROW_BYTES)?;
        (length > 0).then_some(start..start + length)
    }

    /// Only a line on disk is sure to end.
    fn leave_long_row(&mut self, framing: Framing) -> Result<()> {
        while self.is_in_long_row {
            if !self.is_on_disk || framing == Framing::Values {
                bail!("{}: nothing was read after a row past the limit of 16 MiB; shorten it", self.path.display());
            }
            let end = Framing::Lines.cut(self.rest(), self.is_over);
            self.skip(end.unwrap_or(self.rest().len()));
            self.is_in_long_row = end.is_none() && self.read_more()?;
        }
        Ok(())
    }

    fn raw<'a>(&self, line: u64, bytes: &'a [u8]) -> RawRow<'a> {
        RawRow { line, bytes, is_decoded: self.is_decoded }
    }
}

impl<'a> RawRow<'a> {
    /// What a spreadsheet saves for an empty row, or Markdown's lines under a header and around a block of code.
    pub fn is_empty(&self) -> bool {
        if let Some(language) = self.bytes.strip_prefix(b"```") {
            return language.trim_ascii().iter().all(u8::is_ascii_alphabetic);
        }
        if self.bytes.iter().any(u8::is_ascii_alphanumeric) {
            return false;
        }
        let is_markdown = self.bytes.contains(&b'|');
        let is_gap = |c: char| is_blank(c) || matches!(c, ',' | ';') || (is_markdown && matches!(c, '|' | '-' | ':'));
        self.text().is_ok_and(|text| text.split("\"\"").all(|rest| rest.chars().all(is_gap)))
    }

    /// Its text, with U+FFFD for bad bytes.
    pub fn text(&self) -> Result<Cow<'a, str>> {
        ensure!(
            self.bytes.len() <= MAX_ROW_BYTES,
            "this row is past the limit of 16 MiB; put one hand on each line, or name a JSON object's rows with --rows"
        );
        // This checks a word at a time, and `from_utf8_lossy` a byte.
        Ok(str::from_utf8(self.bytes).map_or_else(|_| String::from_utf8_lossy(self.bytes), Cow::Borrowed))
    }

    /// Refuses a part of its text that came from bad bytes. In sound UTF-8, U+FFFD is just a character.
    pub fn check(&self, part: &str) -> Result<()> {
        let is_suspect = !part.is_ascii() && part.contains('\u{FFFD}');
        let is_bad = is_suspect && (self.is_decoded || str::from_utf8(self.bytes).is_err());
        if is_bad || memchr(0, part.as_bytes()).is_some() { Err(self.not_text()) } else { Ok(()) }
    }

    fn not_text(&self) -> Error {
        if self.is_decoded {
            return anyhow!(
                "this row has bytes that are not text in the encoding named; check --encoding, or mend the row"
            );
        }
        anyhow!(
            "this is not UTF-8 text; save a workbook as CSV UTF-8, or name a CSV file's encoding, such as \
             --encoding gbk for Chinese Excel"
        )
    }
}
