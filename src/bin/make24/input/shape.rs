//! The shape of a file, decided once from its first rows.

use anyhow::{Result, anyhow, bail};
use make24::Rules;

use super::columns::{Cards, Columns};
use super::document::narrow_to_rows;
use super::field::Field;
use super::framing::Framing;
use super::header::HeaderSearch;
use super::rows::rough_cells;
use super::source::{MAX_ROW_BYTES, RawRow, Source};
use super::subject::Subject;
use super::table::Table;
use crate::note;
use crate::text::counted;

/// The search for a header ends after so many rows, or so many bytes.
const SEARCH_ROWS: usize = 30;
const SEARCH_BYTES: usize = 1 << 20;

pub enum Shape {
    /// A hand a line.
    Plain,
    Json(Framing),
    Table(Table),
}

/// What the user has said of a file's shape.
#[derive(Clone, Copy)]
pub struct Structure<'a> {
    pub separator: Option<u8>,
    /// The path to the array of rows, in a file that is one JSON object.
    pub rows: Option<&'a str>,
}

/// A row that the search for the header has seen.
struct Seen {
    /// Where it ends in the source.
    end: usize,
    /// An error if it has bytes that are not text.
    encoding: Result<()>,
}

impl Shape {
    /// Takes all that lies above the first row of data.
    pub fn find<S: Subject>(source: &mut Source, given: Structure, columns: &Columns, rules: &Rules) -> Result<Self> {
        let path = source.path.display().to_string();
        let in_file = |error| anyhow!("{path}: {error}");
        if let Some(rows) = given.rows {
            narrow_to_rows(source, rows).map_err(in_file)?;
        }
        if given.rows.is_some() || is_array::<S>(source, rules)? {
            source.enter_array();
            return Ok(Self::Json(Framing::Values));
        }

        let mut search = HeaderSearch::new(columns, rules, given.separator);
        let (mut seen, mut as_plain, mut from) = (Vec::new(), Ok(()), 0);
        while seen.len() < SEARCH_ROWS
            && from < SEARCH_BYTES
            && !search.is_decided()
            && let Some((row, end)) = source.look(from, Framing::Cells(given.separator), search.ends_in_data())?
        {
            let Ok(text) = row.text() else { break };
            if seen.is_empty() && (row.is_empty() || is_separator_note(&text)) {
                source.skip(end);
                continue;
            }
            from = end;
            if row.is_empty() {
                continue;
            }
            if !search.has_headers() && is_object(text.trim()) {
                return Ok(Self::Json(if text.trim() == "{" { Framing::Values } else { Framing::Lines }));
            }
            if seen.is_empty() {
                as_plain = check_plain::<S>(row, &text, columns, rules);
            }
            search.add_row::<S>(row, &text).map_err(in_file)?;
            seen.push(Seen { end, encoding: row.check(&text) });
        }

        let Some(header) = search.finish() else { return as_plain.map(|()| Self::Plain).map_err(in_file) };
        let mut table = header.table(columns);
        if let Some(last) = seen.drain(header.rows.clone()).next_back() {
            source.skip(last.end);
            // A name may be missing because it is in another encoding.
            table = table.map_err(|error| last.encoding.err().unwrap_or(error));
        }
        let table = table.map_err(in_file)?;
        if header.rows.start > 0 {
            note(&format!("{path}: skipped {} above the header, as a title", counted(header.rows.start, "line")));
        }
        Ok(Self::Table(table))
    }

    pub fn framing(&self) -> Framing {
        match self {
            Self::Plain => Framing::Lines,
            Self::Json(framing) => *framing,
            Self::Table(table) => table.dialect.framing(),
        }
    }
}

/// Whether the text opens an array of rows, and not a hand such as `[3, 3, 8, 8]` or `["A", "5", "5", "5"]`.
fn is_array<S: Subject>(source: &mut Source, rules: &Rules) -> Result<bool> {
    loop {
        source.skip_empty_lines();
        let verdict = match source.rest().trim_ascii_start() {
            // The second may be a code fence that has not all arrived.
            [] | [b'`', ..] if Framing::Lines.cut(source.rest(), false).is_none() => None,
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
    text.trim().trim_matches('"').strip_prefix("sep=").is_some_and(|separator| separator.len() <= 1)
}

/// Refuses to read a file a hand a line if it needs a header, or if its first row looks like one.
fn check_plain<S: Subject>(first: RawRow, text: &str, columns: &Columns, rules: &Rules) -> Result<()> {
    let is_hand = Cards::of(Field::Cell(text)).is_hand::<S>(rules);
    let (names, needs_header) = (rough_cells(text), columns.named().next().is_some());
    if is_hand && needs_header {
        bail!(
            "there is no header; begin with a line that names the columns, such as hand,answer, \
             or give each by its position, such as --column 1"
        );
    }
    let are_names = names.len() > 1 && !names.iter().any(|name| name.starts_with(char::is_numeric));
    if needs_header || names.len() > 1 || text.contains('\0') {
        first.check(text)?;
    }
    if !is_hand && (needs_header || are_names) { Err(columns.no_hand(&names)) } else { Ok(()) }
}
