//! The shapes that the value of an option may have.

use std::ops::RangeInclusive;
use std::str::FromStr;

use itertools::Itertools;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::error::{Error, Result};
use crate::game::{Hand, MAX_CARD, Rules};
use crate::text::excerpt;

fn refusal(value: &Value, wanted: &str) -> Error {
    let shown = match value["unreadable"].as_str() {
        Some(text) => excerpt(text),
        None => excerpt(&value.to_string()),
    };
    Error::invalid(format!("{shown} is not {wanted}"))
}

pub fn typed<T: DeserializeOwned>(value: &Value, wanted: &str) -> Result<T> {
    T::deserialize(value).map_err(|_| refusal(value, wanted))
}

pub fn named<T: FromStr<Err = Error>>(value: &Value) -> Result<T> {
    value.as_str().ok_or_else(|| refusal(value, "a name"))?.parse()
}

pub fn one_or_more(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}

/// One number, or two ends that are both included.
pub fn range<T: DeserializeOwned + PartialOrd + Copy>(value: &Value, wanted: &str) -> Result<RangeInclusive<T>> {
    // Serde reads a range from a pair as well as from `start` and `end`.
    let range = T::deserialize(value).map(|one| one..=one).or_else(|_| RangeInclusive::deserialize(value));
    range.ok().filter(|range| !range.is_empty()).ok_or_else(|| refusal(value, wanted))
}

/// A band of percentiles. One number would be a band with nothing in it.
pub fn band(value: &Value) -> Result<RangeInclusive<f64>> {
    typed(value, "a pair of percentages, such as [0, 20]")
}

/// Signs run together, or a list of signs or names, as the text that the rules read.
pub fn ops(value: &Value) -> Result<String> {
    let words: Option<Vec<&str>> = one_or_more(value).iter().map(Value::as_str).collect();
    Ok(words.ok_or_else(|| refusal(value, r#"text such as "+-", or a list such as ["add", "sub"]"#))?.join(","))
}

pub fn card(value: &Value, rules: &Rules) -> Result<u16> {
    match value {
        Value::String(text) => rules.read_card(text),
        Value::Number(number) => match u16::deserialize(number) {
            Ok(card @ 0..=MAX_CARD) => Ok(card),
            // The reader of text has the refusal in each language.
            _ => rules.read_card(&number.to_string()),
        },
        _ => Err(refusal(value, r#"a card; give a whole number from 0 to 1,000, or a letter such as "K""#)),
    }
}

pub fn cards(value: &Value, rules: &Rules) -> Result<Vec<u16>> {
    match value {
        Value::String(text) => rules.read_cards(text),
        Value::Array(cards) => cards.iter().map(|item| card(item, rules)).collect(),
        _ => Err(refusal(value, r#"a hand; a hand is text or a list of cards: "3 3 8 8" or [3, 3, 8, 8]"#)),
    }
}

/// Hands, or the records of an earlier deal.
pub fn hands(value: &Value, rules: &Rules) -> Result<Vec<Hand>> {
    let items = value.as_array().ok_or_else(|| refusal(value, "a list of hands, or of records"))?;
    let hand = |item: &Value| match item {
        Value::Object(record) => match record.get("hand") {
            Some(hand) => Hand::new(&cards(hand, rules)?),
            None => Err(refusal(item, r#"a hand, or a record with the key "hand""#)),
        },
        _ => Hand::new(&cards(item, rules)?),
    };
    items.iter().map(hand).try_collect()
}
