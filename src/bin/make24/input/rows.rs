//! The one reader of files: a hand a line, a table or JSON.

use anyhow::{Result, anyhow, bail, ensure};
use itertools::Itertools;
use make24::Rules;
use serde_json::value::RawValue;

use super::chat::Answer;
use super::columns::{Cards, Columns, Entry};
use super::document::advice;
use super::field::{Field, Object, with_nan_quoted};
use super::shape::{Shape, Structure};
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
    pub fn new<S: Subject>(source: &mut Source, given: Structure, columns: Columns, rules: &'a Rules) -> Result<Self> {
        Ok(Self { shape: Shape::find::<S>(source, given, &columns, rules)?, columns, rules })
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
            Shape::Table(table) => table.read(row, &text, kept, self.rules),
            Shape::Json(_) => match serde_json::from_str(text.trim_start_matches('\u{FEFF}')) {
                Ok(object) => self.read_object(row, object, kept),
                Err(_) => self.read_other_json(row, &with_nan_quoted(&text), kept),
            },
        }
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
        let names = object.0.iter().map(|(key, _)| key.trim()).collect_vec();
        let places = columns.places(&names).map_err(|error| match advice(&object) {
            Some(advice) if !columns.is_header(&names) => anyhow!("{error}; or, {advice}"),
            _ => error,
        })?;
        places.read(row, |place| object.0[place].1, false, rules)
    }

    /// An object that held a NaN, or a hand with no object around it.
    fn read_other_json<S: Subject>(&self, row: RawRow, json: &str, kept: &mut [Kept]) -> Result<Entry<S>> {
        let value: &RawValue = serde_json::from_str(json).map_err(|cause| {
            let cause = cause.to_string().replace("line 1 ", "");
            anyhow!("this row is not JSON ({cause}); write an object a line or one array of them, or give --rows")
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
        Ok(Entry { subject: Cards::of(hand).read(self.rules)?, target: None, answer: Answer::NONE })
    }
}

pub fn keep<'a>(kept: &mut [Kept], fields: impl Iterator<Item = Field<'a>> + Clone, row: RawRow) -> Result<()> {
    kept.iter_mut().zip(fields.clone()).for_each(|(kept, field)| *kept = field.kept());
    fields.into_iter().try_for_each(|field| row.check(field.as_written()))
}

/// Reads a line that is all one hand.
pub fn read_plain<S: Subject>(row: RawRow, line: &str, rules: &Rules) -> Result<Entry<S>> {
    row.check(line)?;
    if is_several_columns(line, rules) {
        let line = excerpt(line);
        bail!("`{line}` could be one hand or several columns; add a header such as hand,target, or give --column 1");
    }
    Ok(Entry { subject: Cards::of(Field::Cell(line)).read(rules)?, target: None, answer: Answer::NONE })
}

/// Whether spaces part some of its numbers and separators part others. In `3 3 8 8,24` the last may be a card,
/// a target or a row number. But `3 3, 8 8` is just a hand of the rules' size, written in pairs.
pub fn is_several_columns(text: &str, rules: &Rules) -> bool {
    if !text.contains([',', ';', '\t']) {
        return false;
    }
    let cells = rough_cells(text);
    let cards = |cell: &&str| cell.split_whitespace().filter(|word| word.contains(char::is_alphanumeric)).count();
    let most = cells.iter().map(cards).max().unwrap_or(0);
    let is_in_pairs = || most == 2 && rules.read_cards(text).is_ok_and(|cards| cards.len() == rules.cards());
    cells.len() > 1 && most > 1 && !is_in_pairs()
}

/// The cells of a line whose separator is not known, less the empty ones.
pub fn rough_cells(line: &str) -> Vec<&str> {
    let cells = line.split([',', ';', '\t']).map(|cell| cell.trim_matches([' ', '"', '[', ']', '(', ')']));
    cells.filter(|cell| !cell.is_empty()).collect()
}
