//! A table whose header is known.

use anyhow::{Result, bail, ensure};
use make24::Rules;

use super::cells::Dialect;
use super::columns::{Entry, Places};
use super::field::Field;
use super::rows::{keep, read_plain};
use super::source::RawRow;
use super::subject::Subject;
use crate::output::Kept;

pub struct Table {
    pub dialect: Dialect,
    pub width: usize,
    pub places: Places,
    pub kept: Vec<usize>,
}

impl Table {
    pub fn read<S: Subject>(&self, row: RawRow, text: &str, kept: &mut [Kept], rules: &Rules) -> Result<Entry<S>> {
        self.dialect.with_cells(text, |cells, is_whole| {
            let cell = |place: usize| cells.get(place).map_or(Field::MISSING, Field::Cell);
            keep(kept, self.kept.iter().map(|&place| cell(place)), row)?;
            ensure!(is_whole, "a quote opens in this row and is not closed; close it, and keep the row under 16 MiB");
            let (found, width) = (cells.len(), self.width);
            if (width..found).any(|place| !cell(place).text().is_empty()) {
                if width == 1 {
                    return read_plain(row, text, rules);
                }
                ensure!(self.dialect != Dialect::Markdown, "this row has too many cells; write a | in a cell as \\|");
                bail!("this row has {found} cells, and not {width}; put quotes around a cell that holds the separator");
            }
            self.places.read(row, cell, self.dialect == Dialect::Csv(b';'), rules)
        })
    }
}
