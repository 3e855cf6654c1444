//! Tables: which row is the header, what separates the cells, and the cells of a row.
//!
//! Each row that names a column of hands is a possible header, once for each separator by which it does.
//! The first row that holds a hand under any of them decides among them.

use std::cell::RefCell;
use std::marker::PhantomData;
use std::ops::Range;

use anyhow::{Result, bail, ensure};
use itertools::Itertools;
use make24::Setup;

use super::columns::{CardPlaces, Columns, Places};
use super::json::Field;
use super::puzzle::{Cards, Entry, Reader, Subject, is_several_columns};
use super::text::{Framing, Line, SEPARATORS};
use crate::output::Kept;
use crate::text::excerpt;

/// How a table marks its cells.
#[derive(Clone, Copy, PartialEq)]
enum Dialect {
    /// With this separator, and quotes around a cell that holds it.
    Csv(u8),
    Markdown,
}

/// The cells of one row: their text run together, and where each ends.
#[derive(Default)]
struct Cells {
    text: Vec<u8>,
    ends: Vec<usize>,
    /// Setting a parser up costs as much as reading a hundred rows, so the last is kept, with its separator.
    parser: Option<(u8, csv_core::Reader)>,
}

thread_local! {
    static CELLS: RefCell<Cells> = RefCell::default();
}

impl Cells {
    /// False if a quote is left open.
    fn cut_csv(&mut self, row: &str, separator: u8) -> bool {
        self.parser.take_if(|(own, _)| *own != separator);
        let new = || (separator, csv_core::ReaderBuilder::new().delimiter(separator).build());
        let (_, parser) = self.parser.get_or_insert_with(new);
        self.text.resize(row.len() + 1, 0);
        self.ends.resize(memchr::memchr_iter(separator, row.as_bytes()).count() + 1, 0);
        parser.reset();
        let (_, _, length, count) = parser.read_record(row.as_bytes(), &mut self.text, &mut self.ends);
        // A line break ends the last cell, unless it falls inside a quote.
        let (.., last) = parser.read_record(b"\n", &mut self.text[length..], &mut self.ends[count..]);
        self.text.truncate(length);
        self.ends.truncate(count + last);
        last == 1
    }

    /// The cells as they would be shown: without escapes, or marks of bold or code around the whole.
    fn cut_markdown(&mut self, row: &str) -> bool {
        // A bar at either edge may be left out, in any row.
        let (row, mut cell) = (row.trim().strip_prefix('|').unwrap_or(row.trim()), String::new());
        (self.text, self.ends) = Default::default();
        for piece in row.split_inclusive('|') {
            if let Some(start) = piece.strip_suffix("\\|") {
                cell.extend([start, "|"]);
                continue;
            }
            cell.push_str(piece.trim_end_matches('|'));
            let mut shown = cell.trim();
            for mark in ["**", "`"] {
                let inside = shown.strip_prefix(mark).and_then(|rest| rest.strip_suffix(mark));
                shown = inside.filter(|inside| !inside.contains(mark)).unwrap_or(shown);
            }
            self.text.extend(shown.replace("\\*", "*").replace("\\_", "_").replace("<br>", "\n").bytes());
            self.ends.push(self.text.len());
            cell.clear();
        }
        true
    }

    fn get(&self, place: usize) -> Option<&str> {
        let end = *self.ends.get(place)?;
        str::from_utf8(&self.text[place.checked_sub(1).map_or(0, |before| self.ends[before])..end]).ok()
    }
}

impl Dialect {
    /// Gives `read` the cells, and whether the row is whole, with its quotes closed.
    fn with_cells<T>(self, row: &str, read: impl FnOnce(&Cells, bool) -> T) -> T {
        CELLS.with_borrow_mut(|cells| {
            let is_whole =
                if let Self::Csv(separator) = self { cells.cut_csv(row, separator) } else { cells.cut_markdown(row) };
            read(cells, is_whole)
        })
    }

    /// The cells, trimmed.
    fn cells(self, row: &str) -> Vec<String> {
        self.with_cells(row, |cells, _| (0..).map_while(|place| Some(cells.get(place)?.trim().to_owned())).collect())
    }

    /// Its separator, as `--separator` takes it.
    fn name(self) -> String {
        let separator = if let Self::Csv(separator) = self { separator } else { b'|' };
        format!("`{}`", char::from(separator)).replace('\t', "tab")
    }
}

/// A table whose header is known.
pub struct Table {
    dialect: Dialect,
    pub names: Vec<String>,
    pub places: Places,
    kept: Vec<Option<usize>>,
}

impl Table {
    pub fn framing(&self) -> Framing {
        if let Dialect::Csv(separator) = self.dialect { Framing::Cells(Some(separator)) } else { Framing::Lines }
    }

    /// `kept` gets the values to keep, even if the row is bad.
    pub fn read<'a, S: Subject>(
        &self,
        reader: &Reader<'a>,
        line: Line,
        row: &str,
        kept: &mut [Kept],
    ) -> Result<Entry<'a, S>> {
        self.dialect.with_cells(row, |cells, is_whole| {
            let cell = |place: usize| cells.get(place).map_or(Field::MISSING, Field::Cell);
            kept.iter_mut().zip(&self.kept).for_each(|(kept, place)| *kept = place.map_or(Field::MISSING, cell).kept());
            ensure!(is_whole, "a quote opens in this row and is not closed; close it, and keep the row under 16 MiB");
            let (found, width) = (cells.ends.len(), self.names.len());
            if (width..found).any(|place| !cell(place).text().is_empty()) {
                if width == 1 {
                    return line.check(row).and_then(|()| reader.puzzle(Cards::of_line(row), Setup::default()));
                }
                ensure!(self.dialect != Dialect::Markdown, "this row has too many cells; write a | in a cell as \\|");
                bail!("this row has {found} cells, and not {width}; put quotes around a cell that holds the separator");
            }
            reader.entry(&self.places, &self.names, |place| {
                let cell = cell(place);
                line.check(cell.as_written())?;
                // Spreadsheets put semicolons between cells where a comma is the decimal point.
                ensure!(
                    self.dialect != Dialect::Csv(b';') || !may_be_decimal(&cell.text()) || self.is_text(place),
                    "between semicolons, `{}` could be thousands or a decimal; write plain digits",
                    excerpt(&cell.text())
                );
                Ok(cell)
            })
        })
    }

    /// Whether the column holds whole hands or answers, and not one number.
    fn is_text(&self, place: usize) -> bool {
        matches!(&self.places.cards, CardPlaces::Hand(hand) if *hand == (place..place + 1))
            || self.places.answers.contains(&place)
    }
}

/// `1,000`.
fn may_be_decimal(cell: &str) -> bool {
    cell.split_once(',')
        .is_some_and(|(_, decimals)| decimals.len() == 3 && decimals.bytes().all(|b| b.is_ascii_digit()))
}

/// One way to read a table.
#[derive(Clone)]
pub struct Header {
    dialect: Dialect,
    names: Vec<String>,
    /// Its rows among the first of the file, counted from 0. A header of positions has none.
    pub rows: Range<usize>,
    /// A row under it looks like cards, though it may be a bad row. So it is no title.
    has_rows: bool,
}

impl Header {
    pub fn table(&self, columns: &Columns) -> Result<Table> {
        let (places, kept) = (columns.places(&self.names())?, columns.kept_places(&self.names())?);
        Ok(Table { dialect: self.dialect, names: self.names.clone(), places, kept })
    }

    fn names(&self) -> Vec<&str> {
        self.names.iter().map(String::as_str).collect()
    }

    /// How many of the wanted columns it names beside the hands', and how many columns in all.
    pub fn fullness(&self, columns: &Columns) -> (usize, usize) {
        let named = self.names.iter().filter(|name| !name.is_empty());
        (named.clone().filter(|name| columns.is_wanted(name)).count(), named.count())
    }

    /// What a row has in the columns that this names as cards.
    fn cards_in(&self, row: &str, columns: &Columns) -> String {
        let cells = self.names.iter().zip(self.dialect.cells(row));
        cells.filter(|(name, cell)| columns.names_cards(name) && !cell.is_empty()).map(|(_, cell)| cell).join(" ")
    }

    /// In a heading of two rows, `Target` may stand in the row above `Card 1`.
    fn join_row_above(&mut self, above: &[String], columns: &Columns) {
        let is_one_cell = above.iter().filter(|cell| !cell.is_empty()).count() == 1;
        for (place, name) in above.iter().enumerate() {
            // A title may be the one word "Answer", or say `Target,10`.
            let is_over_name = self.names.get(place).is_some_and(|name| !name.is_empty());
            let has_value = above.get(place + 1).is_some_and(|next| next.starts_with(char::is_numeric));
            let is_title = has_value || (is_one_cell && is_over_name);
            if !is_title && self.take_name(place, name, columns) {
                self.rows.start = self.rows.end - 2;
            }
        }
    }

    /// The lower row of a heading may give units, label the cards under a merged heading, or name other columns.
    fn join_row_below(&mut self, row: &str, has_labels: bool, columns: &Columns) {
        let below = self.dialect.cells(row);
        let mut is_heading = has_labels || below.iter().all(|cell| is_unit(cell));
        if is_heading || self.cards_in(row, columns).is_empty() {
            for (place, name) in below.iter().enumerate() {
                is_heading |= self.take_name(place, name, columns);
            }
        }
        self.rows.end += usize::from(is_heading);
    }

    /// Gives a column this name, if the name is wanted and missing, and the column has no other use.
    fn take_name(&mut self, place: usize, name: &str, columns: &Columns) -> bool {
        let is_missing = columns.is_wanted(name) && !self.names.iter().any(|own| own.eq_ignore_ascii_case(name));
        let is_used = self.names.get(place).is_some_and(|own| columns.is_wanted(own) || columns.names_cards(own));
        if !is_missing || is_used {
            return false;
        }
        self.names.resize(self.names.len().max(place + 1), String::new());
        self.names[place] = columns.shown(name).to_owned();
        true
    }
}

/// `(points)`, `[s]`, or a dash or nothing where a column has no unit.
fn is_unit(cell: &str) -> bool {
    let is_bracketed = cell.starts_with(['(', '[', '（']) && cell.ends_with([')', ']', '）']);
    matches!(cell, "" | "-") || (is_bracketed && !cell.contains(char::is_numeric))
}

/// The search for a header, which takes the first rows of a file one by one.
pub struct Search<'a, S> {
    reader: &'a Reader<'a>,
    separator: Option<u8>,
    /// Markdown's line under a header has come, so bars mark cells even if there are none at the edges.
    is_markdown: bool,
    pub rows: Vec<String>,
    /// The possible headers so far, and only the chosen one once a row has held a hand.
    pub headers: Vec<Header>,
    pub is_decided: bool,
    subject: PhantomData<S>,
}

impl<'a, S: Subject> Search<'a, S> {
    pub fn new(reader: &'a Reader, separator: Option<u8>) -> Self {
        let (rows, headers) = Default::default();
        Self { reader, separator, is_markdown: false, rows, headers, is_decided: false, subject: PhantomData }
    }

    /// Whether the last row would get a result if the file ended there.
    pub fn ends_in_data(&self) -> bool {
        self.headers.iter().map(|header| header.rows.end).max().unwrap_or(0) < self.rows.len()
    }

    /// Takes a line such as `---|---`, which makes the row above it a Markdown header.
    pub fn add_underline(&mut self) {
        self.is_markdown = true;
        if let Some(row) = self.rows.pop() {
            self.headers.retain(|header| header.rows.end <= self.rows.len());
            self.headers.extend(self.headers_in(&row));
            self.rows.push(row);
        }
    }

    pub fn add_row(&mut self, line: Line, row: &str) -> Result<()> {
        let positions = self.positions_in(row);
        let working = positions.iter().chain(&self.headers).filter(|header| self.holds_hand(header, row)).collect_vec();
        if !working.is_empty() {
            (self.headers, self.is_decided) = (vec![self.choose(working, line, row)?], true);
        } else if self.headers.is_empty() && self.reader.columns.hand.is_none() && self.is_hand(row) {
            self.is_decided = true;
        } else {
            let headers = self.headers_in(row);
            if headers.is_empty() {
                self.put_under_headers(row);
            }
            self.headers.extend(headers);
        }
        self.rows.push(row.to_owned());
        Ok(())
    }

    /// The header, if there is one. Where no row held a hand, it is the first of the fullest, so no bad row is hidden.
    pub fn finish(&mut self) -> Option<Header> {
        if self.is_decided {
            return self.headers.pop();
        }
        let positions = self.rows.first().map(|row| self.positions_in(row)).unwrap_or_default();
        let fullness = |header: &Header| header.fullness(&self.reader.columns);
        positions.into_iter().max_by_key(fullness).or_else(|| self.headers.drain(..).rev().max_by_key(fullness))
    }

    /// The row as a header, in each dialect that it could be in. With no separator it is one column, with commas.
    fn readings(&self, row: &str) -> impl Iterator<Item = Header> {
        let is_markdown = self.is_markdown || (row.trim().starts_with('|') && row.trim().ends_with('|'));
        let mut separators = self.separator.map_or(SEPARATORS.to_vec(), |given| vec![given]);
        separators.retain(|mark| self.separator.is_some() || *mark == b',' || row.as_bytes().contains(mark));
        separators.into_iter().map(move |separator| {
            let dialect = if separator == b'|' && is_markdown { Dialect::Markdown } else { Dialect::Csv(separator) };
            let names = dialect.cells(row).iter().map(|name| self.reader.columns.shown(name).to_owned()).collect();
            Header { dialect, names, rows: self.rows.len()..self.rows.len() + 1, has_rows: false }
        })
    }

    /// For `--column 2`: the header `1,2,3`, by each separator that the row has.
    fn positions_in(&self, row: &str) -> Vec<Header> {
        let numbered = |header: Header| Header {
            names: (1..=header.names.len()).map(|place| place.to_string()).collect(),
            rows: 0..0,
            ..header
        };
        if self.reader.columns.is_by_position() { self.readings(row).map(numbered).collect() } else { Vec::new() }
    }

    /// The headers that the row could be.
    fn headers_in(&self, row: &str) -> Vec<Header> {
        let columns = &self.reader.columns;
        // A row with a number in a column of hands is data, whatever words its other cells hold.
        let has_number = |above: &Header| above.cards_in(row, columns).starts_with(char::is_numeric);
        if self.headers.iter().any(|above| above.fullness(columns).1 > 1 && has_number(above)) {
            return Vec::new();
        }
        let mut headers = self.readings(row).collect_vec();
        headers.retain(|header| {
            // `--column 1` may name the heading in `0,1,2`, but not the id in the bad row `2 3 z,1`.
            let is_cards = |cell: &String| cell.starts_with(char::is_numeric) && cell.parse::<u32>().is_err();
            let is_bad_row = columns.is_by_position() && header.names.iter().any(is_cards);
            // A heading that comes again among the rows is a bad row too.
            let is_repeat = |above: &Header| above.has_rows && above.fullness(columns) >= header.fullness(columns);
            columns.is_header(&header.names()) && !is_bad_row && !self.headers.iter().any(is_repeat)
        });
        if let Some(above) = self.rows.last() {
            headers.iter_mut().for_each(|header| header.join_row_above(&header.dialect.cells(above), columns));
        }
        headers
    }

    /// A row that is no header and holds no hand may be a bad row, or the lower half of a heading.
    fn put_under_headers(&mut self, row: &str) {
        for at in 0..self.headers.len() {
            let (has_labels, header) = (self.has_labels(&self.headers[at], row), &mut self.headers[at]);
            header.has_rows |= self.reader.looks_like_cards::<S>(&header.cards_in(row, &self.reader.columns));
            if !header.has_rows && header.rows.end == self.rows.len() {
                header.join_row_below(row, has_labels, &self.reader.columns);
            }
        }
    }

    /// Whether the row has a label such as `1st` in each cell under a merged heading of hands.
    fn has_labels(&self, header: &Header, row: &str) -> bool {
        let Ok(CardPlaces::Hand(places)) = self.reader.columns.card_places(&header.names()) else { return false };
        let is_word = |cell: &String| !cell.contains(' ') && cell.matches(char::is_alphabetic).count() > 1;
        let is_label = |cell: &String| is_word(cell) && !self.reader.is_card::<S>(cell);
        places.len() > 2 && header.dialect.cells(row).get(places).is_some_and(|cells| cells.iter().all(is_label))
    }

    fn is_hand(&self, text: &str) -> bool {
        self.reader.is_hand::<S>(&Cards::of(Field::Cell(text)))
    }

    fn holds_hand(&self, header: &Header, row: &str) -> bool {
        let (cells, is_by_position) = (header.dialect.cells(row), header.rows.is_empty());
        let Ok(places) = self.reader.columns.card_places(&header.names()) else {
            // It names two columns of hands, which is refused by name once it is chosen.
            return !is_by_position && cells.iter().any(|cell| self.is_hand(cell));
        };
        // The wrong separator leaves the right one in a cell, as in `1 2 3 4;10`, or joins a quoted cell to the next.
        let is_miscut = |cell: &str| is_several_columns(cell, &self.reader.game.rules) || !row.contains(cell);
        match self
            .reader
            .cards::<S>(&places, |place| Ok(cells.get(place).map_or(Field::MISSING, |cell| Field::Cell(cell))))
        {
            _ if self.has_labels(header, row) => false,
            Ok(Cards::Text(cell)) if is_by_position && is_miscut(&cell) => false,
            Ok(cards) if self.reader.is_hand::<S>(&cards) => true,
            _ => header.names.len() == 1 && !is_by_position && self.is_hand(row),
        }
    }

    /// Of the headers under which this row holds a hand: the one with most of the wanted columns, and then the
    /// lowest, since a title lies above a header. Any that are left differ only in their separators.
    fn choose(&self, working: Vec<&Header>, line: Line, row: &str) -> Result<Header> {
        let columns = &self.reader.columns;
        let mut best = working.into_iter().max_set_by_key(|header| (header.fullness(columns).0, header.rows.end));
        best.sort_by_cached_key(|header| header.names.len());
        let read = |header: &Header| header.table(columns)?.read::<S>(self.reader, line, row, &mut []);
        let readings = best.iter().filter_map(|&header| Some((header, read(header).ok()?))).collect_vec();
        if !readings.iter().map(|(_, entry)| entry).all_equal() {
            let separators = readings.iter().map(|(header, _)| header.dialect.name()).join(" and by ");
            bail!("its rows hold hands when cut by {separators}, and the readings differ; choose with --separator");
        }
        let widest = readings.last().map(|(header, _)| header).or(best.last());
        Ok((*widest.expect("there is a working header")).clone())
    }
}
