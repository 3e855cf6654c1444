//! The one reader of files: it decides a file's shape from its first rows, and answers the rows on all cores.

use std::io::{self, IsTerminal};
use std::marker::PhantomData;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::{Result, anyhow, bail, ensure};
use encoding_rs::Encoding;
use itertools::Itertools;
use make24::{Game, Progress, Setup, TypedPuzzle, Variant};
use rayon::prelude::*;
use serde_json::value::RawValue;

use super::columns::{Columns, Unclear};
use super::json::{Field, Object, find_rows, with_nan_quoted};
use super::puzzle::{Cards, Entry, Reader, Subject};
use super::table::{Header, Search, Table};
use super::text::{Framing, LOOK_BYTES, Line, Stream};
use crate::note;
use crate::output::Kept;
use crate::progress::Meter;
use crate::text::{counted, excerpt};

/// A header is looked for in so many rows.
const SEARCH_ROWS: usize = 30;
/// The rows that are read at once, for each thread.
const BATCH_ROWS: usize = 2048;
/// A thread takes at most so many of them at a time.
const PART_ROWS: usize = 256;
/// A small batch is still cut into so many parts for each thread, so that none is left idle.
const PARTS: usize = 8;

#[derive(clap::Args, Default)]
pub struct FileArgs {
    /// The file's column of hands: a heading, a key, a dotted path, or with no header a position from 1
    /// [default: hand, cards, numbers, nums, puzzles or 题目]
    #[arg(long, value_name = "NAME")]
    column: Option<String>,
    /// The file's column of targets [default: target, goal or the like, beside the hands]
    #[arg(long, value_name = "NAME")]
    target_column: Option<String>,
    /// The last number of each hand is its target
    #[arg(long, conflicts_with = "target_column")]
    target_last: bool,
    /// Read the file as if it had no such column. Repeat it for several
    #[arg(long, value_name = "NAME")]
    ignore: Vec<String>,
    /// The file's encoding, such as gbk [default: UTF-8, or UTF-16 with a byte order mark]
    #[arg(long, value_name = "NAME", value_parser = encoding)]
    encoding: Option<&'static Encoding>,
    /// What separates the file's cells, such as ';' or tab [default: whichever puts hands in its rows]
    #[arg(long, value_name = "CHAR", value_parser = separator)]
    separator: Option<u8>,
    /// The file is one JSON value, and its rows are the array at this dotted path (. is the whole file).
    /// If an object is there, each entry is a row with a key and a value
    #[arg(long, value_name = "PATH", conflicts_with = "separator")]
    rows: Option<String>,
}

fn separator(text: &str) -> Result<u8, &'static str> {
    match text.as_bytes() {
        b"tab" | b"\\t" | b"\t" => Ok(b'\t'),
        &[mark] if mark == b' ' || (mark.is_ascii_punctuation() && mark != b'"') => Ok(mark),
        _ => Err("name one ASCII mark other than a quote, such as ',' ';' or '|', or write tab"),
    }
}

fn encoding(name: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(name.as_bytes()).ok_or("name an encoding such as gbk, big5, utf-16le or latin1")
}

impl FileArgs {
    /// Opens the file and reads as far as its first rows. `columns` has the names that these flags don't give.
    pub fn open<'a, S: Subject>(&self, path: &Path, game: &'a Game, columns: Columns) -> Result<Input<'a, S>> {
        let (mut stream, mut reader) = (Stream::open(path, self.encoding)?, self.reader(game, columns));
        let shape = match &self.rows {
            Some(path) => narrow_to_rows(&mut stream, path, &mut reader),
            None => find_shape::<S>(&mut stream, self.separator, &reader),
        };
        let in_file = |error| anyhow!("{}: {}", path.display(), crate::remedy::explain(&error, Default::default()));
        let columns = &reader.columns;
        let paths =
            columns.named().chain([&*columns.path]).filter(|name| name.contains('.')).map(String::from).collect();
        let mut rows =
            Input { stream, layout: RowReader { shape: shape.map_err(in_file)?, reader, paths }, subject: PhantomData };
        let (lines, _) = rows.stream.peek(rows.layout.framing(), SEARCH_ROWS)?;
        rows.layout.refuse_two_readings::<S>(&lines).map_err(in_file)?;
        Ok(rows)
    }

    /// Reads a puzzle that was typed in place of a file.
    pub fn typed<'a, S: Subject>(&self, text: &str, game: &'a Game) -> Result<Entry<'a, S>> {
        self.refuse_any("--file")?;
        self.reader(game, Columns::default()).puzzle(Cards::Text(text.into()), Setup::default())
    }

    /// For when there is no file, which `file_flag` would name.
    pub fn refuse_any(&self, file_flag: &str) -> Result<()> {
        let flags = [
            ("--column", self.column.is_some()),
            ("--target-column", self.target_column.is_some()),
            ("--ignore", !self.ignore.is_empty()),
            ("--encoding", self.encoding.is_some()),
            ("--separator", self.separator.is_some()),
            ("--rows", self.rows.is_some()),
        ];
        let Some((flag, _)) = flags.iter().find(|(_, is_given)| *is_given) else { return Ok(()) };
        bail!("{flag} is about a file, and there is none; give {file_flag}, or leave {flag} out")
    }

    fn reader<'a>(&self, game: &'a Game, columns: Columns) -> Reader<'a> {
        let (hand, target, ignored) = (self.column.clone(), self.target_column.clone(), self.ignore.clone());
        let columns = Columns { path: hand.clone().unwrap_or_default(), hand, target, ignored, ..columns };
        Reader { game, columns, is_target_last: self.target_last, shared: Setup::default() }
    }
}

enum Shape {
    /// A hand a line.
    Plain,
    Table(Table),
    Json(Framing),
    /// Those of a JSON object.
    Entries,
}

/// For `--rows`: leaves only the array or object at this path in the stream.
fn narrow_to_rows(stream: &mut Stream, path: &str, reader: &mut Reader) -> Result<Shape> {
    let mut is_object = false;
    stream.narrow(|text| {
        let rows = find_rows(text, path, |beside| {
            let names = beside.names().into_iter().map(|name| reader.columns.shown(name)).collect_vec();
            let places = reader.columns.rule_places(&names, path)?;
            reader.shared = reader.own_rules(&places, &names, |place| Ok(beside.0[place].1))?;
            Ok(())
        })?;
        is_object = text[rows.clone()].starts_with('{');
        Ok(rows)
    })?;
    stream.enter();
    // Where the key is the hand, its target is in the value.
    if is_object && !reader.columns.path.contains('.') {
        reader.columns.path = "value.".to_owned();
    }
    Ok(if is_object { Shape::Entries } else { Shape::Json(Framing::Items) })
}

/// Takes all that lies above the first row of data.
fn find_shape<S: Subject>(stream: &mut Stream, separator: Option<u8>, reader: &Reader) -> Result<Shape> {
    let (mut search, mut start, mut as_plain) = (Search::<S>::new(reader, separator), stream.place, Ok(()));
    // The place after each row, and an error if it has bytes that are not text.
    let mut seen = Vec::new();
    while seen.len() < SEARCH_ROWS
        && !search.is_decided
        && let Some(line) = stream.look(Framing::Cells(separator), search.ends_in_data())?
    {
        let (row, is_first) = (line.start(), seen.is_empty());
        if line.is_empty() || (is_first && is_separator_note(&row)) {
            if row.contains('|') && row.contains('-') {
                search.add_underline();
            }
            start = if is_first { stream.place } else { start };
        } else if is_first && opens_array::<S>(&row, reader) {
            stream.go_back(start);
            stream.enter();
            return Ok(Shape::Json(Framing::Items));
        } else if search.headers.is_empty() && is_object(row.trim()) {
            let framing = if row.trim() == "{" { Framing::Values } else { Framing::Lines };
            stream.go_back(start);
            return Ok(Shape::Json(framing));
        } else if line.text().is_ok() {
            as_plain = if is_first { check_plain::<S>(line, &row, reader) } else { as_plain };
            search.add_row(line, &row)?;
            let encoding = line.check(&row);
            seen.push((stream.place, encoding));
        }
    }

    let (header, columns) = (search.finish(), &reader.columns);
    let is_cut_short =
        !search.is_decided && (seen.len() == SEARCH_ROWS || (stream.place.offset >= LOOK_BYTES && !seen.is_empty()));
    let is_title = |header: &Header| header.fullness(columns).0 == 0 && header.rows.end < seen.len();
    if is_cut_short
        && header.as_ref().is_none_or(is_title)
        && !search.rows.iter().any(|row| reader.looks_like_cards::<S>(row))
    {
        let other_cause = as_plain.err().map(|error| format!(". Or else {error}")).unwrap_or_default();
        bail!(
            "no hand stands in its first lines, and a title may have up to 29 lines, within 1 MiB; shorten it{other_cause}"
        );
    }
    stream.go_back(start);
    let Some(header) = header else { return as_plain.map(|()| Shape::Plain) };
    let mut table = header.table(columns);
    if let Some((end, encoding)) = seen.drain(header.rows.clone()).next_back() {
        stream.go_back(end);
        // A name may be missing because it is in another encoding.
        table = table.map_err(|error| encoding.err().unwrap_or(error));
    }
    if header.rows.start > 0 && table.is_ok() {
        note(&format!("{}: skipped {} above the header, as a title", stream.name, counted(header.rows.start, "line")));
    }
    table.map(Shape::Table)
}

/// Whether the row opens an array of rows, and not a hand such as `[3, 3, 8, 8]` or `["A", "5", "5", "5"]`,
/// nor a hand and a number.
fn opens_array<S: Subject>(row: &str, reader: &Reader) -> bool {
    let Some(rest) = row.trim_start().strip_prefix('[').map(str::trim_start) else { return false };
    let mut items = serde_json::Deserializer::from_str(rest).into_iter::<&RawValue>();
    let Some(Ok(first)) = items.next() else { return rest.is_empty() || rest.starts_with(['[', '{', ']']) };
    let has_number = rest[items.byte_offset()..].trim_start_matches([',', ' ']).starts_with(char::is_numeric);
    let first = Field::Json(first);
    rest.starts_with('{') || (!has_number && (first.is_nested() || reader.is_hand::<S>(&Cards::of(first))))
}

/// Excel's `sep=;`.
fn is_separator_note(row: &str) -> bool {
    row.trim().trim_matches('"').strip_prefix("sep=").is_some_and(|separator| separator.len() <= 1)
}

/// Not a hand such as `{1, 5, 5, 5}`.
fn is_object(row: &str) -> bool {
    row.strip_prefix('{').is_some_and(|rest| rest.contains(':') || matches!(rest, "" | "}"))
}

/// Refuses to read a file a hand a line if it needs a header, or if its first row looks like one.
fn check_plain<S: Subject>(first: Line, row: &str, reader: &Reader) -> Result<()> {
    let (is_hand, needs_header) = (reader.is_hand::<S>(&Cards::of_line(row)), reader.columns.named().next().is_some());
    ensure!(
        !(is_hand && needs_header),
        "there is no header; begin with a line that names the columns, such as hand,answer, \
         or give each by its position, such as --column 1"
    );
    let cells = row.split([',', ';', '\t', '|']).map(|cell| cell.trim_matches([' ', '"', '[', ']', '(', ')']));
    let names = cells.filter(|cell| !cell.is_empty()).collect_vec();
    if needs_header || names.len() > 1 || row.contains('\0') {
        first.check(row)?;
    }
    let are_names = names.len() > 1 && !names.iter().any(|name| name.starts_with(char::is_numeric));
    if !is_hand && (needs_header || are_names) { Err(reader.columns.no_hand(&names)) } else { Ok(()) }
}

/// How to read the rows of one file. Threads share it.
struct RowReader<'a> {
    shape: Shape,
    reader: Reader<'a>,
    /// The names that lead inside a JSON row.
    paths: Vec<String>,
}

/// One row of a file.
pub struct FileRow<'a, S> {
    pub line: u64,
    /// Even a bad row has these.
    pub kept: Vec<Kept>,
    pub entry: Result<Entry<'a, S>>,
}

impl<'a> RowReader<'a> {
    fn framing(&self) -> Framing {
        match &self.shape {
            Shape::Plain => Framing::Lines,
            Shape::Table(table) => table.framing(),
            Shape::Json(framing) => *framing,
            Shape::Entries => Framing::Items,
        }
    }

    fn row<S: Subject>(&self, line: Line) -> FileRow<'a, S> {
        let mut kept = Vec::from_iter(self.reader.columns.kept.iter().map(|_| Field::MISSING.kept()));
        let entry = line.text().and_then(|row| match &self.shape {
            Shape::Plain => self.bare(line, Cards::of_line(&row), &row),
            Shape::Table(table) => table.read(&self.reader, line, &row, &mut kept),
            Shape::Json(_) => self.json(line, row.trim_start_matches('\u{FEFF}'), &mut kept),
            Shape::Entries => {
                let json = ["{", &row, "}"].concat();
                let Object(entry) = serde_json::from_str(&json)?;
                let (key, value) = &entry[0];
                self.object(line, Object(vec![("key".into(), Field::Cell(key)), ("value".into(), *value)]), &mut kept)
            }
        });
        let entry = kept.iter().try_for_each(|value| line.check(&value.text)).and(entry);
        FileRow { line: line.number, kept, entry }
    }

    /// A hand with nothing around it.
    fn bare<S: Subject>(&self, line: Line, cards: Cards, row: &str) -> Result<Entry<'a, S>> {
        line.check(row)?;
        self.reader.puzzle(cards, Setup::default())
    }

    fn json<S: Subject>(&self, line: Line, row: &str, kept: &mut [Kept]) -> Result<Entry<'a, S>> {
        if let Ok(object) = serde_json::from_str(row) {
            return self.object(line, object, kept);
        }
        let row = with_nan_quoted(row);
        let value = serde_json::from_str(&row).map(Field::Json).map_err(|cause| {
            let cause = cause.to_string().replace("line 1 ", "");
            anyhow!("this row is not JSON ({cause}); write an object a line or one array of them, or give --rows")
        })?;
        match (value.object(), self.reader.columns.named().next()) {
            (Some(object), _) => self.object(line, object, kept),
            (_, Some(name)) => bail!("this row has no key {}; write it as an object", excerpt(name)),
            _ if value.is_json_number() => {
                bail!("`{}` is a number, and not a hand; write one as [3,3,8,8]", excerpt(&row))
            }
            _ => self.bare(line, Cards::of(value), &row),
        }
    }

    fn object<S: Subject>(&self, line: Line, mut object: Object, kept: &mut [Kept]) -> Result<Entry<'a, S>> {
        let columns = &self.reader.columns;
        object.flatten(&self.paths);
        for (kept, name) in kept.iter_mut().zip(&columns.kept) {
            *kept = object.get(columns.shown(name)).unwrap_or(Field::MISSING).kept();
        }
        let names = object.names().into_iter().map(|name| columns.shown(name)).collect_vec();
        let places = columns.places(&names).map_err(|error| match object.advice() {
            Some(advice) if !columns.is_header(&names) => anyhow!("{error}; or, {advice}"),
            _ => error,
        })?;
        self.reader
            .entry(&places, &names, |place| line.check(object.0[place].1.as_written()).map(|()| object.0[place].1))
    }

    /// Refuses a file whose first rows show that any row could be misread.
    fn refuse_two_readings<S: Subject>(&self, lines: &[Line]) -> Result<()> {
        if let Some(Err(error)) = lines.first().map(|&line| self.row::<S>(line).entry)
            && error.is::<Unclear>()
        {
            return Err(error);
        }
        match &self.shape {
            Shape::Plain => refuse_row_numbers(lines, &self.reader),
            Shape::Table(table) if table.names.len() == 1 => refuse_row_numbers(lines, &self.reader),
            _ => Ok(()),
        }
    }
}

/// Refuses hands of too many cards, if their first cards mostly count upwards.
fn refuse_row_numbers(lines: &[Line], reader: &Reader) -> Result<()> {
    let rules = &reader.game.rules;
    let first_and_size = |line: &Line| {
        let row = line.text().ok()?;
        let hand = TypedPuzzle::parse(TypedPuzzle::split_target(&row, reader.is_target_last).ok()?.0, rules).ok()?;
        Some((*hand.cards.first()?, hand.cards.len() + hand.jokers))
    };
    let hands = lines.iter().filter_map(first_and_size).collect_vec();
    let is_counted = |pair: &&[(u16, usize)]| pair[0].0 + 1 == pair[1].0 && pair[0].1.min(pair[1].1) > rules.cards();
    let steps = hands.windows(2).filter(is_counted).collect_vec();
    let Some(&&[(first, size), _]) = steps.first() else { return Ok(()) };
    // One step may be chance, unless it is where a count begins.
    ensure!(
        2 * steps.len() < hands.len() || (steps.len() == 1 && first > 1),
        "its first numbers count the rows, and so may be no cards; give --cards {size} if they are cards, or else \
         write each as 1) or add a header such as No,Card 1,Card 2,Card 3,Card 4"
    );
    Ok(())
}

/// The rows of an open file.
pub struct Input<'a, S> {
    pub stream: Stream,
    layout: RowReader<'a>,
    subject: PhantomData<S>,
}

impl<'a, S: Subject> Input<'a, S> {
    /// The first rows, which `answer` will give again, and whether they are all.
    pub fn first(&mut self) -> Result<(Vec<FileRow<'a, S>>, bool)> {
        let (lines, are_all) = self.stream.peek(self.layout.framing(), BATCH_ROWS)?;
        Ok((lines.into_iter().map(|line| self.layout.row(line)).collect(), are_all))
    }

    /// For each of `ops`, `whole_steps` and `spare_cards`, whether some row may differ from the classic game,
    /// as far as the flags, the header and the first rows tell.
    pub fn rule_columns(&mut self) -> Result<[bool; 3]> {
        let (rows, are_all) = self.first()?;
        let own = rows.iter().flat_map(|row| &row.entry).map(|entry| entry.rules.variant());
        let variants = own.chain([self.layout.reader.game.rules.variant()]).unique().collect_vec();
        let headed = if let Shape::Table(table) = &self.layout.shape { &table.places.rules[..] } else { &[] };
        let is_headed = |name| headed.iter().any(|&(rule, _)| rule == name || (rule == "preset" && name != "ops"));
        let differs = |at: usize| variants.iter().any(|variant| variant.differs()[at]);
        Ok(std::array::from_fn(|at| differs(at) || (!are_all && is_headed(Variant::COLUMNS[at]))))
    }

    /// Cuts the rows into parts, has all cores `answer` a part each, and gives `send` the answers in order.
    /// While one batch is answered, the one before is sent and the next is read, so three are in memory at most.
    pub fn answer<T: Send>(
        &mut self,
        answer: impl Fn(&mut dyn Iterator<Item = FileRow<'a, S>>) -> T + Sync,
        mut send: impl FnMut(Vec<T>) -> Result<()> + Send,
    ) -> Result<()> {
        let (layout, threads) = (&self.layout, rayon::current_num_threads());
        let (meter, done) = (io::stderr().is_terminal().then(|| Meter::new("Working")), AtomicU64::new(0));
        let is_pipe = self.stream.size.is_none();
        let mut take = || self.stream.take(layout.framing(), BATCH_ROWS * threads);
        let (mut next, mut answered, mut taken, silent) = (take(), Vec::new(), 0, AtomicU64::new(0));
        loop {
            let batch = match next {
                Ok(batch) if batch.len() > 0 => batch,
                end => break send(answered).and(end.map(drop))?,
            };
            taken += batch.len();
            let total = (taken as f64 / batch.share) as u64;
            let read = |at: usize| {
                meter.iter().for_each(|meter| meter.advance(done.fetch_add(1, Ordering::Relaxed), total));
                let row = layout.row(batch.line(at));
                if row.entry.iter().flat_map(|entry| &entry.replies).any(Vec::is_empty) {
                    silent.fetch_add(1, Ordering::Relaxed);
                }
                row
            };
            let length = batch.len().div_ceil(PARTS * threads).min(PART_ROWS);
            let starts = (0..batch.len()).into_par_iter().step_by(length).with_max_len(1);
            let parts = starts.map(|start| answer(&mut (start..batch.len().min(start + length)).map(read)));
            let (ahead, answers) =
                rayon::join(|| send(answered).map(|()| (!is_pipe).then(&mut take)), || parts.collect());
            (next, answered) = match ahead? {
                Some(next) => (next, answers),
                // Whoever writes to a pipe may be waiting for the answers.
                None => (send(answers).map(|()| take())?, Vec::new()),
            };
        }
        let (name, silent) = (&self.stream.name, silent.into_inner());
        if taken == 0 {
            note(&format!("{name} holds no hands"));
        } else if silent > 0 {
            note(&format!("{name}: skipped {} with an empty list of replies", counted(silent, "row")));
        }
        Ok(())
    }
}
