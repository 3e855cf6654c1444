//! The text of a file or a pipe, cut into lines in constant memory.
//!
//! Knowing where a row ends before it is parsed lets threads share a file, and keeps a broken row from taking its
//! neighbours with it.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::ops::Range;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail, ensure};
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;
use memchr::{memchr, memchr2, memchr2_iter, memchr3};

use crate::text::is_blank;

/// Those that are tried without `--separator`. Where two read a row alike, the last is taken.
pub const SEPARATORS: &[u8] = b"|\t;,";
const READ_BYTES: usize = 128 << 10;
/// How much of a file's start is looked at, to decide how it is read.
pub const LOOK_BYTES: usize = 1 << 20;
/// A reply of 1 MiB can take six in JSON.
const MAX_ROW_BYTES: usize = 16 << 20;
const MAX_WHOLE_BYTES: u64 = 1 << 30;
/// How long a pipe is given to close a quote, or to bring the header after a title. Whoever writes it may
/// instead be waiting for the answer to a bad row.
const PATIENCE: Duration = Duration::from_secs(1);

/// What ends a row.
#[derive(Clone, Copy, PartialEq)]
pub enum Framing {
    Lines,
    /// Lines, but a quoted cell may hold line breaks. It has the separator, once that is known.
    Cells(Option<u8>),
    /// JSON values in any layout.
    Values,
    /// The items of a JSON array, or the entries of an object.
    Items,
}

/// The search for the end of a row. It goes on where it stopped as more text arrives, so a long row takes linear time.
#[derive(Default)]
struct Scan {
    at: usize,
    is_quoted: bool,
    first_break_in_cell: Option<usize>,
    depth: usize,
}

impl Scan {
    /// The length of the row that the text begins with, unless it takes more text to tell.
    fn row(&mut self, text: &[u8], framing: Framing) -> Option<usize> {
        match framing {
            Framing::Lines => self.find(text, |rest| memchr2(b'\n', b'\r', rest)),
            Framing::Cells(separator) => self.cells(text, separator.as_ref().map_or(SEPARATORS, std::slice::from_ref)),
            Framing::Values => self.value(text, b"]},\n"),
            Framing::Items => self.value(text, b"]},"),
        }
    }

    /// Goes just past the next byte that `search` finds, or else to the end.
    fn find(&mut self, text: &[u8], search: impl Fn(&[u8]) -> Option<usize>) -> Option<usize> {
        let found = search(text.get(self.at..)?).map(|length| self.at + length);
        self.at = found.map_or(text.len(), |at| at + 1);
        found
    }

    /// A quote opens a cell only at the cell's start, and is just a character anywhere else. A cell may span lines
    /// only if its closing quote ends it. Otherwise the opening quote was a stray one, and the row ends with that
    /// line, or it would swallow the rows up to the next quote.
    fn cells(&mut self, text: &[u8], separators: &[u8]) -> Option<usize> {
        let is_edge = |byte: &u8| separators.contains(byte) || b"\r\n".contains(byte);
        loop {
            let at = self.find(text, |rest| memchr3(b'"', b'\n', b'\r', rest))?;
            match (text[at], self.is_quoted) {
                (b'"', false) => self.is_quoted = text[..at].last().is_none_or(is_edge),
                (b'"', true) if text.get(at + 1) == Some(&b'"') => self.at += 1,
                (b'"', true) => match text[at + 1..].iter().find(|&&byte| byte != b' ') {
                    None => break self.at = at,
                    Some(next) if !is_edge(next) && self.first_break_in_cell.is_some() => {
                        return self.first_break_in_cell;
                    }
                    Some(_) => (self.is_quoted, self.first_break_in_cell) = (false, None),
                },
                (_, false) => return Some(at),
                (_, true) => self.first_break_in_cell = self.first_break_in_cell.or(Some(at)),
            }
        }
        None
    }

    /// A value ends with its last bracket, or else at one of `ends`.
    fn value(&mut self, text: &[u8], ends: &[u8]) -> Option<usize> {
        loop {
            let is_quoted = self.is_quoted;
            let is_mark = |byte: &u8| matches!(byte, b'"' | b'[' | b']' | b'{' | b'}' | b',' | b'\n');
            let search =
                |rest: &[u8]| if is_quoted { memchr2(b'"', b'\\', rest) } else { rest.iter().position(is_mark) };
            let at = self.find(text, search)?;
            match (text[at], self.depth) {
                (b'"', _) => self.is_quoted = !is_quoted,
                (b'\\', _) => self.at += 1,
                (end, 0) if ends.contains(&end) => return Some(at.max(1)),
                (b']' | b'}', 1) => return Some(at + 1),
                (b']' | b'}', _) => self.depth -= 1,
                (b'[' | b'{', _) => self.depth += 1,
                _ => {}
            }
        }
    }
}

/// A row that is taken is gone. One that is looked at stays, to be gone back to.
#[derive(PartialEq)]
enum Purpose {
    Take,
    Look { owes_answer: bool },
}

/// A place between two rows.
#[derive(Clone, Copy, Default)]
pub struct Place {
    pub offset: usize,
    lines_above: u64,
    /// Inside the brackets of a JSON array or object of rows.
    is_inside: bool,
    is_in_long_row: bool,
}

pub struct Stream {
    pub name: String,
    /// Of a file on disk. That has an end, and reading ahead never waits for whoever writes it.
    pub size: Option<u64>,
    /// It has a byte order mark, or an encoding that was named.
    pub is_from_spreadsheet: bool,
    /// Where the text that is not yet taken begins.
    pub place: Place,
    /// It is shared with the thread that waits for a pipe.
    feed: Arc<Mutex<BufReader<Box<dyn Read + Send>>>>,
    is_decoded: bool,
    is_over: bool,
    /// The pipe has sent nothing since patience ran out.
    is_quiet: bool,
    text: Vec<u8>,
    /// How many bytes came before `text`.
    dropped: usize,
    scan: Scan,
}

impl Stream {
    /// Opens the file, or standard input for `-`.
    pub fn open(path: &Path, encoding: Option<&'static Encoding>) -> Result<Self> {
        let name = path.display().to_string();
        let (bytes, size): (Box<dyn Read + Send>, _) = if name == "-" {
            (Box::new(io::stdin()), None)
        } else {
            let size = path.metadata().ok().filter(|file| file.is_file()).map(|file| file.len());
            (Box::new(File::open(path).map_err(|cause| unreadable(path, cause))?), size)
        };
        let mut bytes = BufReader::new(bytes);
        let has_mark = Encoding::for_bom(bytes.fill_buf().map_err(|cause| unreadable(path, cause))?).is_some();
        // UTF-8 passes as it is, so that each row can tell whether it is sound.
        let other = encoding.filter(|&encoding| encoding != UTF_8);
        let mut decoder = DecodeReaderBytesBuilder::new();
        decoder.encoding(other).bom_override(true).utf8_passthru(other.is_none()).strip_bom(true);
        Ok(Self {
            name,
            size,
            is_from_spreadsheet: has_mark || encoding.is_some(),
            place: Place::default(),
            feed: Arc::new(Mutex::new(BufReader::with_capacity(READ_BYTES, Box::new(decoder.build(bytes))))),
            is_decoded: other.is_some(),
            is_over: false,
            is_quiet: false,
            text: Vec::new(),
            dropped: 0,
            scan: Scan::default(),
        })
    }

    /// The next row within [`LOOK_BYTES`] of the start. Until rows are taken, any place can be gone back to.
    /// With `owes_answer`, an earlier row still awaits its result, and a quiet pipe gives `None`.
    pub fn look(&mut self, framing: Framing, owes_answer: bool) -> Result<Option<Line<'_>>> {
        let row = self.wait_for_row(framing, Purpose::Look { owes_answer })?;
        Ok(row.map(|(before, row)| self.line(before, row)))
    }

    pub fn go_back(&mut self, place: Place) {
        (self.place, self.scan) = (place, Scan::default());
    }

    /// Goes past the bracket that opens an array or an object of rows.
    pub fn enter(&mut self) {
        self.skip(memchr2(b'[', b'{', self.rest()).map_or(0, |at| at + 1));
        self.place.is_inside = true;
    }

    /// Reads all the text into memory, and keeps only the span of it that `narrow` gives. That may mend it too.
    pub fn narrow(&mut self, narrow: impl FnOnce(&mut String) -> Result<Range<usize>>) -> Result<()> {
        while !self.is_over {
            let size = self.size.unwrap_or(self.text.len() as u64);
            ensure!(size <= MAX_WHOLE_BYTES, "--rows takes up to 1 GiB; save the rows as JSON Lines");
            self.read_more()?;
        }
        let text = String::from_utf8(std::mem::take(&mut self.text)).ok();
        let mut text = text.context("this is not UTF-8 text; name its encoding with --encoding")?;
        let span = narrow(&mut text)?;
        text.truncate(span.end);
        self.text = text.into_bytes();
        self.skip(span.start);
        Ok(())
    }

    /// Takes the next rows, and none at the end. It waits for the first alone.
    pub fn take(&mut self, framing: Framing, most: usize) -> Result<Batch> {
        let rows = self.next_rows(framing, most)?;
        let share = self.size.map_or(1.0, |size| (self.dropped + self.place.offset) as f64 / size as f64);
        let start = rows.first().map_or(self.place.offset, |(_, row)| row.start);
        let text = self.text[start..self.place.offset].to_vec();
        Ok(Batch { text, start, rows, is_decoded: self.is_decoded, share: share.min(1.0) })
    }

    /// As `take`, but the rows will come again. It also says whether they are sure to be the last.
    pub fn peek(&mut self, framing: Framing, most: usize) -> Result<(Vec<Line<'_>>, bool)> {
        while self.size.is_some() && !self.is_over && self.text.len() < LOOK_BYTES {
            self.read_more()?;
        }
        let rows = self.next_rows(framing, most)?;
        let are_last = self.is_over && self.rest().trim_ascii().is_empty();
        self.go_back(rows.first().map_or(self.place, |(before, _)| *before));
        Ok((rows.into_iter().map(|(before, row)| self.line(before, row)).collect(), are_last))
    }

    fn next_rows(&mut self, framing: Framing, most: usize) -> Result<Vec<(Place, Range<usize>)>> {
        while self.place.is_in_long_row {
            // Only a line on disk is sure to end.
            if self.size.is_none() || matches!(framing, Framing::Values | Framing::Items) {
                bail!("{}: nothing was read after a row past the limit of 16 MiB; shorten it", self.name);
            }
            // The rest of that line, from the last byte that was taken, is cut like a row and dropped.
            self.place = Place { offset: self.place.offset - 1, is_in_long_row: false, ..self.place };
            self.wait_for_row(Framing::Lines, Purpose::Take)?;
        }
        let mut rows = Vec::new();
        while rows.len() < most && !self.place.is_in_long_row {
            let row =
                if rows.is_empty() { self.wait_for_row(framing, Purpose::Take)? } else { self.cut(framing, false) };
            let Some((before, row)) = row else { break };
            let line = self.line(before, row.clone());
            if self.place.is_inside && matches!(line.bytes, b"]" | b"}") {
                self.place.is_inside = false;
            } else if self.place.is_inside || !line.is_empty() {
                rows.push((before, row));
            }
        }
        if rows.is_empty() && self.place.is_inside {
            bail!("{}: the JSON array has no closing `]`, so rows may be missing; save it again", self.name);
        }
        Ok(rows)
    }

    fn wait_for_row(&mut self, framing: Framing, purpose: Purpose) -> Result<Option<(Place, Range<usize>)>> {
        let (is_looking, owes_answer) = (purpose != Purpose::Take, purpose == Purpose::Look { owes_answer: true });
        let mut patience = PATIENCE;
        while !is_looking || self.place.offset < LOOK_BYTES {
            let row = self.cut(framing, false);
            if row.is_some() || self.is_over {
                return Ok(row);
            }
            // A program that waits for an answer has ended its line.
            let has_whole_lines = self.size.is_none() && matches!(self.text.last(), Some(b'\n' | b'\r'));
            if has_whole_lines && (owes_answer || self.scan.first_break_in_cell.is_some()) {
                let start = Instant::now();
                self.is_quiet = self.is_quiet || self.stays_quiet(patience);
                if self.is_quiet {
                    return Ok(self.cut(framing, true));
                }
                patience = patience.saturating_sub(start.elapsed());
            }
            if !is_looking {
                // The last byte stays, since it may be the first half of a line end.
                let taken = self.text.drain(..self.place.offset.saturating_sub(1)).len();
                (self.dropped, self.place.offset) = (self.dropped + taken, self.place.offset - taken);
            }
            self.read_more()?;
        }
        Ok(None)
    }

    /// Takes the next row if it has all arrived, or `by_force`, and gives the place before it and its span.
    /// A row that is too long is cut just past the limit.
    fn cut(&mut self, framing: Framing, by_force: bool) -> Option<(Place, Range<usize>)> {
        let gaps: &[u8] = if matches!(framing, Framing::Values | Framing::Items) { b"\r\n\t ," } else { b"\r\n" };
        self.skip(self.rest().iter().take_while(|byte| gaps.contains(byte)).count());
        let before = self.place;
        let text = &self.text[before.offset..self.text.len().min(before.offset + MAX_ROW_BYTES + 1)];
        let must_end = (by_force || self.is_over || text.len() > MAX_ROW_BYTES) && !text.is_empty();
        let forced = |scan: &Scan| must_end.then(|| scan.first_break_in_cell.unwrap_or(text.len()));
        let length = self.scan.row(text, framing).or_else(|| forced(&self.scan))?;
        self.skip(length);
        (self.scan, self.place.is_in_long_row) = (Scan::default(), length > MAX_ROW_BYTES);
        Some((before, before.offset..self.place.offset))
    }

    fn rest(&self) -> &[u8] {
        &self.text[self.place.offset..]
    }

    fn skip(&mut self, length: usize) {
        let (text, start) = (&self.text, self.place.offset);
        let breaks = memchr2_iter(b'\n', b'\r', &text[start..][..length]);
        self.place.lines_above += breaks.filter(|at| !text[..=start + at].ends_with(b"\r\n")).count() as u64;
        self.place.offset += length;
    }

    /// Waits for more text. At the end it adds a line break, so that the last row ends as any other.
    fn read_more(&mut self) -> Result<()> {
        let mut feed = self.feed.lock().unwrap_or_else(PoisonError::into_inner);
        let more = feed.fill_buf().map_err(|cause| unreadable(self.name.as_ref(), cause))?;
        let length = more.len();
        (self.is_over, self.is_quiet) = (length == 0, false);
        self.text.extend_from_slice(if self.is_over { b"\n" } else { more });
        feed.consume(length);
        Ok(())
    }

    /// Whether nothing arrives in this time. A read can't be given a time limit, so another thread makes it.
    /// What that thread gets stays in the feed, and an error comes again.
    fn stays_quiet(&self, time: Duration) -> bool {
        let (feed, (arrived, arrival)) = (self.feed.clone(), mpsc::channel());
        let waiter = std::thread::Builder::new().spawn(move || {
            let _ = feed.lock().unwrap_or_else(PoisonError::into_inner).fill_buf();
            let _ = arrived.send(());
        });
        waiter.is_ok() && arrival.recv_timeout(time).is_err()
    }

    fn line(&self, before: Place, row: Range<usize>) -> Line<'_> {
        Line { number: before.lines_above + 1, bytes: &self.text[row], is_decoded: self.is_decoded }
    }
}

pub fn unreadable(path: &Path, cause: io::Error) -> anyhow::Error {
    anyhow!("cannot read {}: {cause}; check the path and its permissions", path.display())
}

/// Rows with their own copy of the text, so that the next can be read while these are answered.
pub struct Batch {
    text: Vec<u8>,
    /// Where that text lay in the source.
    start: usize,
    rows: Vec<(Place, Range<usize>)>,
    is_decoded: bool,
    /// How much of the file is now taken. It is 1 for a pipe.
    pub share: f64,
}

impl Batch {
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    pub fn line(&self, at: usize) -> Line<'_> {
        let (before, row) = &self.rows[at];
        let bytes = &self.text[row.start - self.start..row.end - self.start];
        Line { number: before.lines_above + 1, bytes, is_decoded: self.is_decoded }
    }
}

/// A row as it lies in the file. It may go on over several lines.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// Counted from 1.
    pub number: u64,
    bytes: &'a [u8],
    is_decoded: bool,
}

impl<'a> Line<'a> {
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

    /// Its text, with U+FFFD for bad bytes. That of a row which is too long is an error.
    pub fn text(&self) -> Result<Cow<'a, str>> {
        ensure!(
            self.bytes.len() <= MAX_ROW_BYTES,
            "this row is past the limit of 16 MiB; put one hand on each line, or name a JSON object's rows with --rows"
        );
        Ok(self.start())
    }

    /// As `text`, but of a row which is too long it is the start.
    pub fn start(&self) -> Cow<'a, str> {
        // This checks a word at a time, and `from_utf8_lossy` a byte.
        str::from_utf8(self.bytes).map_or_else(|_| String::from_utf8_lossy(self.bytes), Cow::Borrowed)
    }

    /// Refuses a part of its text that came from bad bytes. In sound UTF-8, U+FFFD is just a character.
    pub fn check(&self, part: &str) -> Result<()> {
        let is_suspect = !part.is_ascii() && part.contains('\u{FFFD}');
        let is_bad = is_suspect && (self.is_decoded || str::from_utf8(self.bytes).is_err());
        match (is_bad || memchr(0, part.as_bytes()).is_some(), self.is_decoded) {
            (false, _) => Ok(()),
            (_, true) => {
                bail!("this row has bytes that are not text in the encoding named; check --encoding, or mend the row")
            }
            (_, false) => bail!(
                "this is not UTF-8 text; save a workbook as CSV UTF-8, or name a CSV file's encoding, such as \
                 --encoding gbk for Chinese Excel"
            ),
        }
    }
}
