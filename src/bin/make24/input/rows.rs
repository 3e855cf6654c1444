//! The one reader of files: a hand a line, CSV or JSON.

use anyhow::{Result, anyhow, bail, ensure};
use itertools::Itertools;
use make24::Rules;
use serde_json::value::RawValue;

use super::cells::with_cells;
use super::chat::reply;
use super::columns::{Cards, Columns, Entry, Layout};
use super::field::{Field, Object, with_nan_quoted};
use super::shape::{Shape, Table, rough_cells};
use super::source::{RawRow, Source};
use super::subject::Subject;
use crate::output::Kept;
use crate::text::excerpt;

/// How to read the rows of one file. Threads share it.
pub struct Rows<'a> {
    shape: Shape,
    columns: Columns,
    rules: &'a Rules,
}

impl<'a> Rows<'a> {
    /// Reads as far as the header.
    pub fn new<S: Subject>(source: &mut Source, columns: Columns, rules: &'a Rules) -> Result<Self> {
        Ok(Self { shape: Shape::find::<S>(source, &columns, rules)?, columns, rules })
    }

    /// The next rows, and none at the end.
    pub fn take<'s>(&self, source: &'s mut Source, most: usize) -> Result<Vec<RawRow<'s>>> {
        source.take(self.shape.framing(), most)
    }

    /// `kept` gets the values to keep, even if the row is bad.
    pub fn read<S: Subject>(&self, row: RawRow, kept: &mut Vec<Kept>) -> Result<Entry<S>> {
        kept.clear();
        kept.resize_with(self.columns.kept.len(), || Field::MISSING.kept());
        let text = row.text()?;
        match &self.shape {
            Shape::Plain => read_plain(row, &text, self.rules),
            Shape::Table(table) => self.read_cells(row, &text, table, kept),
            Shape::Json(_) => match serde_json::from_str(text.trim_start_matches('\u{FEFF}')) {
                Ok(object) => self.read_object(row, object, kept),
                Err(_) => self.read_other_json(row, &with_nan_quoted(&text), kept),
            },
        }
    }

    fn read_cells<S: Subject>(&self, row: RawRow, text: &str, table: &Table, kept: &mut [Kept]) -> Result<Entry<S>> {
        with_cells(text, *table.separator, |cells, is_whole| {
            let cell = |place: usize| cells.get(place).map_or(Field::MISSING, Field::Cell);
            keep(kept, table.kept.iter().map(|&place| cell(place)), row)?;
            ensure!(is_whole, "a quote opens in this row and is not closed; close it, and keep the row under 16 MiB");
            let (found, width) = (cells.len(), table.width);
            if (width..found).any(|place| !cell(place).text().is_empty()) {
                if width == 1 {
                    return read_plain(row, text, self.rules);
                }
                bail!("this row has {found} cells, and not {width}; put quotes around a cell that holds the separator");
            }
            read_fields(row, &table.layout, cell, *table.separator == b';', self.rules)
        })
    }

    fn read_object<S: Subject>(&self, row: RawRow, mut object: Object, kept: &mut [Kept]) -> Result<Entry<S>> {
        let Rows { columns, rules, .. } = self;
        keep(kept, columns.kept.iter().map(|name| object.at(name).unwrap_or(Field::MISSING)), row)?;
        for path in columns.named().filter(|name| name.contains('.')) {
            if let Some(value) = object.at(path).filter(|_| object.0.iter().all(|(key, _)| key != path)) {
                object.0.push((path.clone().into(), value));
            }
        }
        // No key stands under a merged heading, so none may look unnamed.
        object.0.retain(|(key, _)| !key.trim().is_empty());
        let layout = columns.layout(&object.0.iter().map(|(key, _)| key.trim()).collect_vec())?;
        read_fields(row, &layout, |place| object.0[place].1, false, rules)
    }

    /// An object that held a NaN, or a hand with no object around it.
    fn read_other_json<S: Subject>(&self, row: RawRow, json: &str, kept: &mut [Kept]) -> Result<Entry<S>> {
        let value: &RawValue = serde_json::from_str(json).map_err(|cause| {
            let cause = cause.to_string().replace("line 1 ", "");
            anyhow!("this row is not JSON ({cause}); write strict JSON: one object a line, or one array of them")
        })?;
        if let Ok(object) = serde_json::from_str(json) {
            return self.read_object(row, object, kept);
        }
        if let Some(name) = self.columns.named().next() {
            bail!("this row has no key {}; write it as an object", excerpt(name));
        }
        row.check(json)?;
        let hand = Field::Json(value);
        ensure!(!hand.is_json_number(), "`{}` is a number, and not a hand; write one as [3,3,8,8]", excerpt(json));
        Ok(Entry { subject: Cards::of(hand).read(self.rules)?, target: None, answer: String::new() })
    }
}

fn keep<'a>(kept: &mut [Kept], fields: impl Iterator<Item = Field<'a>> + Clone, row: RawRow) -> Result<()> {
    kept.iter_mut().zip(fields.clone()).for_each(|(kept, field)| *kept = field.kept());
    fields.into_iter().try_for_each(|field| row.check(field.as_written()))
}

fn read_fields<'a, S: Subject>(
    row: RawRow,
    layout: &Layout,
    field: impl Fn(usize) -> Field<'a>,
    has_decimal_commas: bool,
    rules: &Rules,
) -> Result<Entry<S>> {
    let field = |place: usize| Ok(field(place)).and_then(|field| row.check(field.as_written()).map(|()| field));
    let cards = layout.cards.cards::<S>(field, rules)?;
    let target = layout.target.map(field).transpose()?;
    if has_decimal_commas {
        let items = if let Cards::Items(items) = &cards { items.as_slice() } else { &[] };
        items.iter().chain(&target).try_for_each(|number| check_comma(&number.text()))?;
    }
    let target = target.map(Field::number).filter(|text| !text.trim().is_empty());
    Ok(Entry {
        subject: cards.read(rules)?,
        target: target.map(|text| Rules::read_target(&text)).transpose()?,
        answer: layout.answer.map(field).transpose()?.map(reply).transpose()?.unwrap_or_default(),
    })
}

/// Spreadsheets put semicolons between cells where a comma is the decimal point.
fn check_comma(number: &str) -> Result<()> {
    let is_unclear = number.split_once(',').is_some_and(|(_, decimals)| decimals.len() == 3);
    ensure!(
        !is_unclear,
        "between semicolons, `{}` could be thousands or a decimal; write plain digits",
        excerpt(number)
    );
    Ok(())
}

fn read_plain<S: Subject>(row: RawRow, line: &str, rules: &Rules) -> Result<Entry<S>> {
    row.check(line)?;
    // In `3 3 8 8,24` the last number may be a card, a target or a row number.
    if line.contains([',', ';', '\t']) {
        let cells = rough_cells(line);
        let cards = |cell: &&str| cell.split_whitespace().filter(|word| word.contains(char::is_alphanumeric)).count();
        let most = cells.iter().map(cards).max().unwrap_or(0);
        let is_one_hand = || most == 2 && rules.read_cards(line).is_ok_and(|cards| cards.len() == rules.cards());
        if cells.len() > 1 && most > 1 && !is_one_hand() {
            let line = excerpt(line);
            bail!(
                "`{line}` could be one hand or several columns; add a header such as hand,target, or give --column 1"
            );
        }
    }
    Ok(Entry { subject: Cards::of(Field::Cell(line)).read(rules)?, target: None, answer: String::new() })
}
