//! Records as CSV rows and back.
//!
//! No cell of a database can hold a comma, a quote or a line end, so rows are written and cut directly.

use itertools::Itertools;

use crate::hand::Hand;
use crate::record::{Rating, Record, Solution, Solutions};
use crate::technique::Technique;

pub const HAND_COLUMNS: &str = "hand,solvable,solution,solutions,deals,needs_fractions,difficulty,level,techniques";
pub const SOLUTION_COLUMNS: &str = "hand,solution,techniques";
pub const UNSOLVABLE_COLUMNS: &str = "hand";

/// Writes the cells of `hands.csv` that follow the hand, each after a comma.
pub fn write_hand_cells(record: &Record, shows_solution: bool, out: &mut String) {
    let number = |number: u64, out: &mut String| out.push_str(itoa::Buffer::new().format(number));
    out.push_str(if record.is_solvable() { ",true," } else { ",false," });
    out.extend(record.solutions.first().filter(|_| shows_solution).map(Solution::as_str));
    out.push(',');
    if record.kept == Solutions::One {
        out.push(',');
        number(record.deals, out);
        return out.push_str(",,,,");
    }
    number(record.solutions.len() as u64, out);
    out.push(',');
    number(record.deals, out);
    let Some(rating) = record.rating else { return out.push_str(",false,,,") };
    out.push_str(if rating.needs_fractions { ",true," } else { ",false," });
    for (value, after) in [(rating.tenths / 10, '.'), (rating.tenths % 10, ','), (rating.level.into(), ',')] {
        number(value.into(), out);
        out.push(after);
    }
    Technique::write_all(&record.techniques(), out);
}

/// Writes the cells of `solutions.csv` that follow the hand, each after a comma.
pub fn write_solution_cells(solution: &Solution, out: &mut String) {
    out.push(',');
    out.push_str(&solution.text);
    out.push(',');
    Technique::write_all(&solution.techniques, out);
}

/// Reads the hand's row of `hands.csv`, and takes its rows from those of `solutions.csv`.
pub fn read<'a>(
    hand: Hand,
    target: u32,
    kept: Solutions,
    row: &str,
    solution_rows: impl Iterator<Item = &'a str>,
) -> Option<Record> {
    let [name, _, easiest, count, deals, needs_fractions, difficulty, level, _] = row.split(',').collect_array()?;
    if !name.split(' ').map(str::parse).eq(hand.cards().iter().map(|&card| Ok(card))) {
        return None;
    }
    let mut record = Record { hand, target, deals: deals.parse().ok()?, kept, solutions: Vec::new(), rating: None };
    if easiest.is_empty() {
        return Some(record);
    }
    if kept == Solutions::One {
        record.solutions.push(Solution::unrated(easiest.to_owned()));
        return Some(record);
    }
    let count: usize = count.parse().ok()?;
    let own_rows = solution_rows.filter_map(|row| row.strip_prefix(name)?.strip_prefix(','));
    record.solutions = own_rows.take(count).map(read_solution).collect::<Option<_>>()?;
    let (units, tenth) = difficulty.split_once('.')?;
    record.rating = Some(Rating {
        tenths: u16::from(units.parse::<u8>().ok()?) * 10 + u16::from(tenth.parse::<u8>().ok()?),
        level: level.parse().ok()?,
        needs_fractions: needs_fractions.parse().ok()?,
    });
    (record.solutions.len() == count).then_some(record)
}

fn read_solution(cells: &str) -> Option<Solution> {
    let (text, techniques) = cells.split_once(',')?;
    let mut solution = Solution::unrated(text.to_owned());
    for name in techniques.split_ascii_whitespace() {
        solution.techniques.try_push(name.parse().ok()?).ok()?;
    }
    Some(solution)
}
