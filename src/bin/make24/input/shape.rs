//! The shape of a file, decided once from its first rows.

use anyhow::{Result, bail};
use itertools::Itertools;
use make24::Rules;

use super::cells::with_cells;
use super::columns::{Cards, Columns, Layout};
use super::field::Field;
use super::framing::Framing;
use super::source::{MAX_ROW_BYTES, RawRow, Source};
use super::subject::Subject;

/// Where two cut a header alike, the last is taken.
const SEPARATORS: &[u8] = b"|\t;,";
/// How many rows of a file on disk are searched for a header.
const LOOK_AHEAD: usize = 30;

pub enum Shape {
    /// A hand a line.
    Plain,
    Json(Framing),
    Table(Table),
}

pub struct Table {
    pub separator: &'static u8,
    pub width: usize,
    pub layout: Layout,
    pub kept: Vec<usize>,
}

impl Shape {
    /// Takes all that lies above the first row of data.
    pub fn find<S: Subject>(source: &mut Source, columns: &Columns, rules: &Rules) -> Result<Self> {
        if is_array::<S>(source, rules)? {
            source.enter_array();
            return Ok(Self::Json(Framing::Values));
        }
        let mut top = Top { columns, rules, headers: Vec::new(), rows: 0, refusal: Ok(()) };
        // Whoever writes to a pipe may be waiting for the answer to its first row.
        let look_ahead = if source.is_on_disk { LOOK_AHEAD } else { 1 };
        let mut from = 0;
        while top.rows < look_ahead
            && let Some((row, end)) = source.look(from, Framing::Cells(SEPARATORS))?
        {
            let Ok(text) = row.text() else { break };
            let text = text.trim();
            if row.is_empty() || (from == 0 && is_separator_note(text)) {
                if from == 0 {
                    source.skip(end)
                } else {
                    from = end
                }
                continue;
            }
            if top.headers.iter().all(Header::is_made_up) && is_object(text) {
                return Ok(Self::Json(if text == "{" { Framing::Values } else { Framing::Lines }));
            }
            if top.ends_at::<S>(row, end)? {
                break;
            }
            from = end;
        }
        let path = source.path.display().to_string();
        let (shape, end) = top.shape().map_err(|error| anyhow::anyhow!("{path}: {error}"))?;
        source.skip(end);
        Ok(shape)
    }

    pub fn framing(&self) -> Framing {
        match self {
            Self::Plain => Framing::Lines,
            Self::Json(framing) => *framing,
            Self::Table(table) => Framing::Cells(std::slice::from_ref(table.separator)),
        }
    }
}

/// Whether the text opens an array of rows, and not a hand such as `[3, 3, 8, 8]` or `["A", "5", "5", "5"]`.
fn is_array<S: Subject>(source: &mut Source, rules: &Rules) -> Result<bool> {
    loop {
        source.skip(Framing::Lines.gap(source.rest()));
        let verdict = match source.rest().trim_ascii_start() {
            [] => None,
            [b'[', rest @ ..] => match rest.iter().find(|byte| !b" \t".contains(byte)) {
                Some(b'"') => Framing::Values.cut(rest, false).map(|end| {
                    let first = serde_json::from_slice::<String>(&rest[..end]);
                    first.is_ok_and(|first| Cards::Text(first.into()).is_hand::<S>(rules))
                }),
                next => next.map(|byte| b"[{]\r\n".contains(byte)),
            },
            _ => Some(false),
        };
        if verdict.is_some() || source.rest().len() > MAX_ROW_BYTES || !source.read_more()? {
            return Ok(verdict == Some(true));
        }
    }
}

/// Not a hand such as `{1, 5, 5, 5}`.
fn is_object(text: &str) -> bool {
    text.strip_prefix('{').is_some_and(|rest| rest.contains(':') || matches!(rest, "" | "}"))
}

/// Excel's `sep=;`.
fn is_separator_note(text: &str) -> bool {
    text.trim_matches('"').strip_prefix("sep=").is_some_and(|separator| separator.len() <= 1)
}

/// The rows above the first hand.
struct Top<'a> {
    columns: &'a Columns,
    rules: &'a Rules,
    headers: Vec<Header>,
    rows: usize,
    /// Why the file can't be read a hand a line.
    refusal: Result<()>,
}

/// A row that names a column of hands. It may yet prove to be a title, or a bad row.
struct Header {
    separator: &'static u8,
    names: Vec<String>,
    /// Its place among the rows, and where it ends. A header of positions is made up, and ends at 0.
    row: usize,
    end: usize,
    encoding: Result<()>,
}

impl Top<'_> {
    /// Takes in one more row, and returns whether it holds a hand. The headers that are not over it are then dropped.
    fn ends_at<S: Subject>(&mut self, row: RawRow, end: usize) -> Result<bool> {
        let (text, columns, rules) = (row.text()?, self.columns, self.rules);
        let is_plain_hand = Cards::of(Field::Cell(&text)).is_hand::<S>(rules);
        let split = |separator| Header {
            separator,
            names: cells(&text, separator),
            row: self.rows,
            end,
            encoding: row.check(&text),
        };
        let splits = SEPARATORS.iter().filter(|&&separator| separator == b',' || text.contains(char::from(separator)));
        let splits = splits.map(split).collect_vec();
        if self.rows == 0 {
            self.refusal = check_plain(row, is_plain_hand, columns);
            self.headers.extend(Header::of_positions::<S>(&splits, columns, rules));
        }
        self.rows += 1;
        let is_over =
            |header: &Header| header.is_over::<S>(&cells(&text, header.separator), is_plain_hand, columns, rules);
        if self.headers.iter().any(is_over) || (self.headers.is_empty() && is_plain_hand) {
            self.headers.retain(is_over);
            return Ok(true);
        }
        // Under a row of names, one with a number in it is data, whatever words it holds.
        let is_under_names = !self.headers.iter().all(Header::is_one_cell);
        let is_data = |row: &Header| is_under_names && row.names.iter().any(|cell| cell.starts_with(char::is_numeric));
        let headers = splits.into_iter().filter(|row| columns.is_header(&row.names()) && !is_data(row));
        self.headers.extend(headers.max_by_key(|header| header.names.len()));
        Ok(false)
    }

    /// The shape, and where its header ends.
    fn shape(self) -> Result<(Shape, usize)> {
        let choose = |above: Header, below| if above.is_title_of(&below, self.columns) { below } else { above };
        let header = self.headers.into_iter().reduce(choose);
        let Some(header) = header else { return self.refusal.map(|()| (Shape::Plain, 0)) };
        let (names, separator) = (header.names(), header.separator);
        let table = self.columns.layout(&names).and_then(|layout| {
            Ok(Table { separator, width: names.len(), layout, kept: self.columns.kept_places(&names)? })
        });
        // A name may be missing because it is in another encoding.
        let table = table.map_err(|error| header.encoding.err().unwrap_or(error))?;
        Ok((Shape::Table(table), header.end))
    }
}

impl Header {
    /// For `--column 2`: the header `1,2,3`, by the separator that puts a hand there, or else makes the most cells.
    fn of_positions<S: Subject>(first_row: &[Self], columns: &Columns, rules: &Rules) -> Option<Self> {
        let place = columns.hand.as_ref()?.parse::<usize>().ok()?.checked_sub(1)?;
        let is_hand = |cell: &String| Cards::of(Field::Cell(cell)).is_hand::<S>(rules);
        let fit =
            |split: &&Self| (split.names.len() > 1 && split.names.get(place).is_some_and(is_hand), split.names.len());
        let split = first_row.iter().max_by_key(fit)?;
        let names = (1..=split.names.len()).map(|place| place.to_string()).collect();
        Some(Self { separator: split.separator, names, row: 0, end: 0, encoding: Ok(()) })
    }

    fn is_made_up(&self) -> bool {
        self.end == 0
    }

    fn is_one_cell(&self) -> bool {
        self.names.iter().filter(|name| !name.is_empty()).count() == 1
    }

    fn names(&self) -> Vec<&str> {
        self.names.iter().map(String::as_str).collect()
    }

    /// Whether the row has a hand in the column that this names.
    fn is_over<S: Subject>(&self, row: &[String], is_plain_hand: bool, columns: &Columns, rules: &Rules) -> bool {
        let cell = |place: usize| Ok(row.get(place).map_or(Field::MISSING, |cell| Field::Cell(cell)));
        let cards = columns.card_places(&self.names()).and_then(|places| places.cards::<S>(cell, rules));
        cards.is_ok_and(|cards| cards.is_hand::<S>(rules) || (self.names.len() == 1 && is_plain_hand))
    }

    /// A title may be "Puzzles", or "Cards, week 3" just above `hand,answer`. A header that comes again is a
    /// bad row, and so is a row with such a word in another column.
    fn is_title_of(&self, below: &Self, columns: &Columns) -> bool {
        let place = |header: &Self| header.names.iter().position(|name| columns.is_header(&[name]));
        let is_just_above = self.row + 1 == below.row && place(self) == place(below);
        !self.is_made_up() && self.names != below.names && (self.is_one_cell() || is_just_above)
    }
}

fn cells(text: &str, &separator: &u8) -> Vec<String> {
    with_cells(text, separator, |cells, _| cells.iter().map(|cell| cell.trim().to_owned()).collect())
}

/// Refuses a file with no known header if it needs one, or if its first row looks like one.
fn check_plain(first: RawRow, is_hand: bool, columns: &Columns) -> Result<()> {
    let (text, needs_header) = (first.text()?, columns.named().next().is_some());
    let names = rough_cells(&text);
    if is_hand && needs_header {
        bail!(
            "there is no header; begin with a line that names the columns, such as hand,answer, \
             or give each by its position, such as --column 1"
        );
    }
    let are_names = names.len() > 1 && !names.iter().any(|name| name.starts_with(char::is_numeric));
    if needs_header || names.len() > 1 || text.contains('\0') {
        first.check(&text)?;
    }
    if !is_hand && (needs_header || are_names) { Err(columns.no_hand(&names)) } else { Ok(()) }
}

/// The cells of a line whose separator is not known, less the empty ones.
pub fn rough_cells(line: &str) -> Vec<&str> {
    let cells = line.split([',', ';', '\t']).map(|cell| cell.trim_matches([' ', '"', '[', ']', '(', ')']));
    cells.filter(|cell| !cell.is_empty()).collect()
}
