//! Which row is a table's header, and what separates its cells.
//!
//! Each row that names a column of hands is a possible header, once for each separator by which it does.
//! The first row that holds a hand under any of them decides among them.

use std::ops::Range;

use anyhow::{Result, bail};
use itertools::Itertools;
use make24::Rules;

use super::cells::Dialect;
use super::columns::{CardPlaces, Cards, Columns};
use super::field::Field;
use super::rows::is_several_columns;
use super::source::RawRow;
use super::subject::Subject;
use super::table::Table;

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

/// The search, which takes the first rows of a file one by one.
pub struct HeaderSearch<'a> {
    columns: &'a Columns,
    rules: &'a Rules,
    separator: Option<u8>,
    rows: Vec<String>,
    /// The possible headers so far, and only the chosen one once a row has held a hand.
    headers: Vec<Header>,
    is_decided: bool,
}

impl<'a> HeaderSearch<'a> {
    pub fn new(columns: &'a Columns, rules: &'a Rules, separator: Option<u8>) -> Self {
        Self { columns, rules, separator, rows: Vec::new(), headers: Vec::new(), is_decided: false }
    }

    pub fn is_decided(&self) -> bool {
        self.is_decided
    }

    pub fn has_headers(&self) -> bool {
        !self.headers.is_empty()
    }

    /// Whether the last row would get a result if the file ended there.
    pub fn ends_in_data(&self) -> bool {
        self.headers.iter().map(|header| header.rows.end).max().unwrap_or(0) < self.rows.len()
    }

    pub fn add_row<S: Subject>(&mut self, row: RawRow, text: &str) -> Result<()> {
        let mut working = [self.positions_in(text), self.headers.clone()].concat();
        working.retain(|header| self.holds_hand::<S>(header, text));
        if !working.is_empty() {
            self.headers = vec![self.choose::<S>(working, row, text)?];
            self.is_decided = true;
        } else if self.headers.is_empty() && self.columns.hand.is_none() && self.is_plain_hand::<S>(text) {
            self.is_decided = true;
        } else {
            let headers = self.headers_in(text);
            if headers.is_empty() {
                self.put_under_headers::<S>(text);
            }
            self.headers.extend(headers);
        }
        self.rows.push(text.to_owned());
        Ok(())
    }

    /// The header, if there is one. Where no row held a hand, it is the first of the fullest, so no bad row is hidden.
    pub fn finish(mut self) -> Option<Header> {
        if self.is_decided {
            return self.headers.pop();
        }
        let positions = self.rows.first().map(|text| self.positions_in(text)).unwrap_or_default();
        let fullness = |header: &Header| header.fullness(self.columns);
        positions.into_iter().max_by_key(fullness).or_else(|| self.headers.into_iter().rev().max_by_key(fullness))
    }

    /// For `--column 2`: the header `1,2,3`, by each separator that the row has.
    fn positions_in(&self, text: &str) -> Vec<Header> {
        if !self.columns.is_by_position() {
            return Vec::new();
        }
        let positions = |dialect: Dialect| {
            let names = (1..=dialect.cells(text).len()).map(|place| place.to_string()).collect();
            Header { dialect, names, rows: 0..0, has_rows: false }
        };
        Dialect::possible(text, self.separator).map(positions).collect()
    }

    /// The headers that the row could be.
    fn headers_in(&self, text: &str) -> Vec<Header> {
        // A row with a number in a column of hands is data, whatever words its other cells hold.
        let has_number = |header: &Header| header.cards_in(text, self.columns).starts_with(char::is_numeric);
        if self.headers.iter().any(|above| above.filled() > 1 && has_number(above)) {
            return Vec::new();
        }
        let (row, mut headers) = (self.rows.len(), Vec::new());
        for dialect in Dialect::possible(text, self.separator) {
            let mut header = Header { dialect, names: dialect.cells(text), rows: row..row + 1, has_rows: false };
            // `--column 1` may name the heading in `0,1,2`, but not the id in the bad row `2 3 z,1`.
            let is_cards = |cell: &String| cell.starts_with(char::is_numeric) && cell.parse::<u32>().is_err();
            let is_bad_row = self.columns.is_by_position() && header.names.iter().any(is_cards);
            if is_bad_row || !self.columns.is_header(&header.names()) {
                continue;
            }
            // A heading that comes again among the rows is a bad row.
            let fullness = header.fullness(self.columns);
            if self.headers.iter().any(|above| above.has_rows && above.fullness(self.columns) >= fullness) {
                continue;
            }
            if let Some(above) = self.rows.last() {
                header.join_row_above(&dialect.cells(above), self.columns);
            }
            headers.push(header);
        }
        headers
    }

    /// A row that is no header and holds no hand may be a bad row, or the lower half of a heading.
    fn put_under_headers<S: Subject>(&mut self, text: &str) {
        for header in &mut self.headers {
            // Most words are cards in `1 2 3 z`, and not in `Week 3`.
            let cards = header.cards_in(text, self.columns);
            let words = cards.split([' ', ',']).filter(|word| !word.is_empty());
            let good = words.clone().filter(|word| S::from_items(&[word], self.rules).is_ok()).count();
            header.has_rows |= 2 * good > words.count();
            if !header.has_rows && header.rows.end == self.rows.len() {
                let has_labels = header.has_labels_in::<S>(text, self.columns, self.rules);
                header.join_row_below(text, has_labels, self.columns);
            }
        }
    }

    fn is_plain_hand<S: Subject>(&self, text: &str) -> bool {
        Cards::of(Field::Cell(text)).is_hand::<S>(self.rules)
    }

    fn holds_hand<S: Subject>(&self, header: &Header, text: &str) -> bool {
        if header.has_labels_in::<S>(text, self.columns, self.rules) {
            return false;
        }
        let cells = header.dialect.cells(text);
        let cell = |place: usize| Ok(cells.get(place).map_or(Field::MISSING, |cell| Field::Cell(cell)));
        let Ok(places) = self.columns.card_places(&header.names()) else {
            // It names two columns of hands, which is refused by name once it is chosen.
            return !header.rows.is_empty() && cells.iter().any(|cell| self.is_plain_hand::<S>(cell));
        };
        // The wrong separator leaves the right one in a cell, as in `1 2 3 4;10`, or joins a quoted cell to the next.
        let is_miscut = |cell: &str| is_several_columns(cell, self.rules) || !text.contains(cell);
        match places.cards::<S>(cell, self.rules) {
            Ok(Cards::Text(cell)) if header.rows.is_empty() && is_miscut(&cell) => false,
            Ok(cards) if cards.is_hand::<S>(self.rules) => true,
            _ => header.names.len() == 1 && !header.rows.is_empty() && self.is_plain_hand::<S>(text),
        }
    }

    /// Of the headers under which this row holds a hand: the one with most of the wanted columns, and then the
    /// lowest, since a title lies above a header. Any that are left differ only in their separators.
    fn choose<S: Subject>(&self, working: Vec<Header>, row: RawRow, text: &str) -> Result<Header> {
        let mut best = working.into_iter().max_set_by_key(|header| (header.wanted(self.columns), header.rows.end));
        best.sort_by_key(|header| header.names.len());
        let read = |header: &Header| header.table(self.columns)?.read::<S>(row, text, &mut [], self.rules);
        let readings = best.iter().filter_map(|header| Some((header, read(header).ok()?))).collect_vec();
        if !readings.iter().map(|(_, entry)| entry).all_equal() {
            let separators = readings.iter().map(|(header, _)| header.dialect).join(" and by ");
            bail!("its rows hold hands when cut by {separators}, and the readings differ; choose with --separator");
        }
        let widest = readings.last().map(|(header, _)| *header).or(best.last());
        Ok(widest.expect("there is a working header").clone())
    }
}

impl Header {
    pub fn table(&self, columns: &Columns) -> Result<Table> {
        let names = self.names();
        let (places, kept) = (columns.places(&names)?, columns.kept_places(&names)?);
        Ok(Table { dialect: self.dialect, width: names.len(), places, kept })
    }

    fn names(&self) -> Vec<&str> {
        self.names.iter().map(String::as_str).collect()
    }

    /// How many columns it names.
    fn filled(&self) -> usize {
        self.names.iter().filter(|name| !name.is_empty()).count()
    }

    /// How many of the wanted columns it names, beside the hands'.
    fn wanted(&self, columns: &Columns) -> usize {
        self.names.iter().filter(|name| columns.is_wanted(name)).count()
    }

    fn fullness(&self, columns: &Columns) -> (usize, usize) {
        (self.wanted(columns), self.filled())
    }

    /// What a row has in the columns that this names as cards.
    fn cards_in(&self, text: &str, columns: &Columns) -> String {
        let cells = self.names.iter().zip(self.dialect.cells(text));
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
    fn join_row_below(&mut self, text: &str, has_labels: bool, columns: &Columns) {
        let below = self.dialect.cells(text);
        let mut is_heading = has_labels || below.iter().all(|cell| is_unit(cell));
        if is_heading || self.cards_in(text, columns).is_empty() {
            for (place, name) in below.iter().enumerate() {
                is_heading |= self.take_name(place, name, columns);
            }
        }
        self.rows.end += usize::from(is_heading);
    }

    /// Whether the row has a label such as `1st` in each cell under a merged heading of hands.
    fn has_labels_in<S: Subject>(&self, text: &str, columns: &Columns, rules: &Rules) -> bool {
        let Ok(CardPlaces::Hand(places)) = columns.card_places(&self.names()) else { return false };
        let is_word = |cell: &String| !cell.contains(' ') && cell.matches(char::is_alphabetic).count() > 1;
        let is_label = |cell: &String| is_word(cell) && S::from_items(&[cell], rules).is_err();
        places.len() > 2 && self.dialect.cells(text).get(places).is_some_and(|cells| cells.iter().all(is_label))
    }

    /// Gives a column this name, if the name is wanted and missing, and the column has no other use.
    fn take_name(&mut self, place: usize, name: &str, columns: &Columns) -> bool {
        let is_missing = columns.is_wanted(name) && !self.names.iter().any(|own| own.eq_ignore_ascii_case(name));
        let is_used = self.names.get(place).is_some_and(|own| columns.is_wanted(own) || columns.names_cards(own));
        if !is_missing || is_used {
            return false;
        }
        self.names.resize(self.names.len().max(place + 1), String::new());
        self.names[place] = name.to_owned();
        true
    }
}

/// `(points)`, `[s]`, or a dash or nothing where a column has no unit.
fn is_unit(cell: &str) -> bool {
    let is_bracketed = cell.starts_with(['(', '[', '（']) && cell.ends_with([')', ']', '）']);
    matches!(cell, "" | "-") || (is_bracketed && !cell.contains(char::is_numeric))
}
