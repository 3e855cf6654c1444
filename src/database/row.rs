//! Records as CSV rows, and back.

use std::str::Lines;

use csv::StringRecord;
use itertools::Itertools;

use crate::expr::Expr;
use crate::game::{Hand, Rules, Solutions};
use crate::rating::{Rating, Record, Solution, Technique, Techniques};

/// A record as the cells of its row in `hands.csv`.
///
/// ```
/// let record = make24::Database::classic().get(&"1 1 1 1".parse()?)?;
/// let row = make24::Row::new(&record);
/// assert_eq!(Vec::from_iter(row.cells().take(2)), ["1 1 1 1", "false"]);
/// # Ok::<(), make24::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Row {
    cells: StringRecord,
    /// Where a cell is put together.
    cell: String,
}

impl Row {
    /// The names of the cells.
    pub const COLUMNS: &[&str] =
        &["hand", "solvable", "solution", "solutions", "deals", "needs_fractions", "difficulty", "level", "techniques"];
    pub(super) const SOLUTION_COLUMNS: &[&str] = &["hand", "solution", "techniques"];

    /// The record's row.
    pub fn new(record: &Record) -> Self {
        let mut row = Self::default();
        row.set_hand(record);
        row
    }

    /// A cell for each of the [`COLUMNS`](Self::COLUMNS). One that doesn't apply is empty.
    pub fn cells(&self) -> impl Iterator<Item = &str> {
        self.cells.iter()
    }

    pub(super) fn write(&self, table: &mut csv::Writer<Vec<u8>>) {
        table.write_byte_record(self.cells.as_byte_record()).expect("memory takes any row");
    }

    /// Becomes the record's row of `hands.csv`. For many records, that is faster than a new row for each.
    pub fn set_hand(&mut self, record: &Record) {
        let truth = |truth: bool| if truth { "true" } else { "false" };
        let mut number = itoa::Buffer::new();
        self.cells.clear();
        self.push(|cell| record.hand.write(cell));
        self.cells.push_field(truth(record.is_solvable()));
        self.cells.push_field(record.solutions.first().map_or("", Solution::as_str));
        self.cells.push_field(if record.wanted == Solutions::All { number.format(record.solutions.len()) } else { "" });
        self.cells.push_field(number.format(record.deals));
        self.cells.push_field(record.needs_fractions().map_or("", truth));
        let Some(Rating { tenths, level, .. }) = record.rating else { return self.cells.extend([""; 3]) };
        self.push(|cell| cell.extend([number.format(tenths / 10), ".", itoa::Buffer::new().format(tenths % 10)]));
        self.cells.push_field(number.format(level));
        self.push(|cell| Technique::write_all(&record.techniques(), cell));
    }

    /// Becomes its hand's row of `unsolvable.csv`.
    pub(super) fn keep_hand(&mut self) {
        self.cells.truncate(1);
    }

    /// Becomes one of its hand's rows of `solutions.csv`.
    pub(super) fn set_solution(&mut self, solution: &Solution) {
        self.keep_hand();
        self.cells.push_field(solution.as_str());
        self.push(|cell| Technique::write_all(&solution.techniques, cell));
    }

    fn push(&mut self, write: impl FnOnce(&mut String)) {
        self.cell.clear();
        write(&mut self.cell);
        self.cells.push_field(&self.cell);
    }
}

/// Reads a hand's line of `hands.csv`, and its lines among those that are left of `solutions.csv`.
///
/// No cell holds a comma or a quote. Setting up a `csv` reader would take longer than all the rest of a look-up.
pub fn read(hand: Hand, rules: &Rules, wanted: Solutions, line: &str, solution_lines: &mut Lines) -> Option<Record> {
    let [name, _, easiest, count, deals, needs_fractions, difficulty, level, _] = line.split([',']).collect_array()?;
    if !name.split([' ']).map(|card| card.parse().ok()).eq(hand.cards().iter().copied().map(Some)) {
        return None;
    }
    let (target, variant, deals) = (rules.target(), rules.variant(), deals.parse().ok()?);
    let mut record = Record { hand, target, variant, deals, wanted, solutions: Vec::new(), rating: None };
    if easiest.is_empty() {
        return Some(record);
    }
    if wanted == Solutions::One {
        return Some(Record { solutions: vec![solution(easiest, "", &hand)?], ..record });
    }
    let (units, tenth) = difficulty.split_once('.')?;
    record.rating = Some(Rating {
        tenths: u16::from(units.parse::<u8>().ok()?) * 10 + u16::from(tenth.parse::<u8>().ok()?),
        level: level.parse().ok()?,
        needs_fractions: needs_fractions.parse().ok()?,
    });
    for _ in 0..count.parse::<u32>().ok()? {
        let cells = solution_lines.find_map(|line| line.strip_prefix(name)?.strip_prefix(','))?;
        let (text, techniques) = cells.split_once(',')?;
        record.solutions.push(solution(text, techniques, &hand)?);
    }
    record.is_solvable().then_some(record)
}

fn solution(text: &str, names: &str, hand: &Hand) -> Option<Solution> {
    let mut techniques = Techniques::new();
    for name in names.split_ascii_whitespace() {
        techniques.try_push(name.parse().ok()?).ok()?;
    }
    Some(Solution { expr: Expr::read(text, hand)?, text: text.to_owned(), techniques })
}
