//! What Python users hold, as the library's values.

use std::borrow::Cow;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::str::FromStr;

use make24::{Hand, Lang, Position, Rules};
use pyo3::exceptions::{PyException, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyByteArray, PyBytes, PyDict, PyIterator, PyMapping, PyRange, PyRangeMethods, PyString};

use crate::output::OrRaise;

pub type Any<'py> = Bound<'py, PyAny>;

/// More than any hand or position has, so that an endless iterator ends.
const MAX_ITEMS: usize = 100;

pub fn refusal(value: &Any, wanted: &str) -> PyErr {
    // `reprlib` shortens a long value, but can't print every integer.
    let shown = value.py().import("reprlib").and_then(|reprlib| reprlib.call_method1("repr", (value,)));
    let shown = shown.map_or_else(|_| "this value".to_owned(), |shown| shown.to_string());
    PyValueError::new_err(format!("{shown} is not {wanted}"))
}

/// Turns a failed conversion into a refusal, but lets Ctrl-C through.
fn or_refuse<T>(result: PyResult<T>, value: &Any, wanted: &str) -> PyResult<T> {
    result.map_err(|error| if error.is_instance_of::<PyException>(value.py()) { refusal(value, wanted) } else { error })
}

/// A lone surrogate becomes U+FFFD, which is no part of any hand or expression.
fn as_text<'a>(value: &'a Any) -> Option<Cow<'a, str>> {
    value.cast::<PyString>().ok().map(|text| text.to_string_lossy())
}

pub fn deck(value: &Any) -> PyResult<String> {
    as_text(value).map(Cow::into_owned).ok_or_else(|| refusal(value, "text, such as \"1..99\" or \"1x16,2..10\""))
}

pub fn named<T: FromStr<Err = make24::Error>>(value: &Any) -> PyResult<T> {
    as_text(value).ok_or_else(|| refusal(value, "text"))?.parse().or_raise()
}

pub fn flag(value: &Any) -> PyResult<bool> {
    or_refuse(value.extract(), value, "True or False")
}

pub fn path(value: &Any) -> PyResult<PathBuf> {
    // PyO3 panics on a name that the file system can't encode, where Python raises `ValueError`.
    or_refuse(
        value.py().import("os")?.call_method1("fsencode", (value,)).and_then(|_| value.extract()),
        value,
        "a path",
    )
}

pub fn share(value: &Any) -> PyResult<f64> {
    let (top, bottom) = ratio(value)?.ok_or_else(|| refusal(value, "a number from 0 to 1"))?;
    Ok(top as f64 / bottom as f64)
}

/// Any kind of number as an exact fraction, or `None`. A bool is no number.
fn ratio(value: &Any) -> PyResult<Option<(i128, i128)>> {
    if value.is_instance_of::<PyBool>() {
        return Ok(None);
    }
    let exact = value.extract::<u64>().map(|whole| (whole.into(), 1));
    let exact = exact.or_else(|_| value.extract::<i64>().map(|whole| (whole.into(), 1)));
    match exact.or_else(|_| value.call_method0("as_integer_ratio")?.extract()) {
        Err(error) if !error.is_instance_of::<PyException>(value.py()) => Err(error),
        exact => Ok(exact.ok()),
    }
}

pub fn whole<T: TryFrom<i128>>(value: &Any) -> PyResult<T> {
    match ratio(value)? {
        Some((whole @ 0.., 1)) => whole.try_into().map_err(|_| refusal(value, "within the limit")),
        _ => Err(refusal(value, "a whole number from 0 up to the limit")),
    }
}

/// One number, a pair with both ends included, or a `range`.
pub fn span<T: TryFrom<i128> + PartialOrd>(value: &Any) -> PyResult<RangeInclusive<T>> {
    const WANTED: &str = "a whole number, or a rising pair of them such as (1, 5)";
    let ends = || {
        if let Ok(range) = value.cast::<PyRange>() {
            return Ok((range.step()? == 1).then_some(whole(&range.get_item(0)?)?..=whole(&range.get_item(-1)?)?));
        }
        if ratio(value)?.is_some() {
            return Ok(Some(whole(value)?..=whole(value)?));
        }
        let ends: Vec<T> = few(value, WANTED, whole)?;
        Ok(<[T; 2]>::try_from(ends).ok().map(|[low, high]| low..=high))
    };
    or_refuse(ends(), value, WANTED)?.filter(|span| !span.is_empty()).ok_or_else(|| refusal(value, WANTED))
}

/// The items of a list, a tuple, an array or the like. Text, bytes and dicts iterate too, but not as they are meant.
pub fn items<'py>(value: &Any<'py>, wanted: &str) -> PyResult<Bound<'py, PyIterator>> {
    let is_text = value.is_instance_of::<PyString>();
    let is_bytes = value.is_instance_of::<PyBytes>() || value.is_instance_of::<PyByteArray>();
    if is_text || is_bytes || value.is_instance_of::<PyDict>() {
        return Err(refusal(value, wanted));
    }
    or_refuse(value.try_iter(), value, wanted)
}

fn few<T>(value: &Any, wanted: &str, read: impl Fn(&Any) -> PyResult<T>) -> PyResult<Vec<T>> {
    let mut all = Vec::with_capacity(8);
    for item in items(value, wanted)? {
        if all.len() == MAX_ITEMS {
            return Err(refusal(value, wanted));
        }
        all.push(read(&item?)?);
    }
    Ok(all)
}

/// What a flag that can be repeated takes.
pub fn one_or_more<T>(value: &Any, read: impl Fn(&Any) -> PyResult<T>) -> PyResult<Vec<T>> {
    if value.is_instance_of::<PyString>() || value.try_iter().is_err() {
        return Ok(vec![read(value)?]);
    }
    few(value, "one value, or a short list of them", read)
}

pub fn card(value: &Any, rules: &Rules, lang: Lang) -> PyResult<u16> {
    if let Some(text) = as_text(value) {
        return rules.read_card(&text).or_raise_in(lang);
    }
    or_refuse(whole(value), value, "a card; give a whole number from 0 to 1,000, or a letter such as \"K\"")
}

pub fn cards(value: &Any, rules: &Rules, lang: Lang) -> PyResult<Vec<u16>> {
    match as_text(value) {
        Some(text) => rules.read_cards(&text).or_raise_in(lang),
        None => few(value, "a hand, such as [3, 3, 8, 8] or \"3 3 8 8\"", |item| card(item, rules, lang)),
    }
}

pub fn hand(value: &Any, rules: &Rules, lang: Lang) -> PyResult<Hand> {
    Hand::new(&cards(value, rules, lang)?).or_raise_in(lang)
}

/// Hands, or the rows of an earlier deal.
pub fn hands(value: &Any, rules: &Rules) -> PyResult<Vec<Hand>> {
    let read = |item: PyResult<Any>| {
        value.py().check_signals()?;
        let item = item?;
        match item.cast::<PyMapping>() {
            Ok(row) => hand(&or_refuse(row.get_item("hand"), &item, "a row with the key \"hand\"")?, rules, Lang::En),
            Err(_) => hand(&item, rules, Lang::En),
        }
    };
    items(value, "a list of hands, or of rows")?.map(read).collect()
}

pub fn position(value: &Any, rules: &Rules) -> PyResult<Position> {
    let word = |item: &Any| match (as_text(item), ratio(item)?) {
        (Some(text), _) => Ok(text.into_owned()),
        // A float goes as it prints, so that the library can tell 4.8 from a rounded 8/3.
        (_, Some(_)) if item.hasattr("is_integer")? && !item.hasattr("denominator")? => Ok(item.str()?.to_string()),
        (_, Some((top, bottom))) => Ok(format!("{top}/{bottom}")),
        _ => Err(refusal(item, "a number within the limit, such as 8, -2 or Fraction(8, 3)")),
    };
    match as_text(value) {
        Some(text) => Position::parse(&text, rules),
        None => Position::from_words(&few(value, "a position, such as [\"8/3\", 3, 8]", word)?, rules),
    }
    .or_raise()
}
