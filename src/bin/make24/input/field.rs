//! The values of a row: the cells of a table, or what a JSON object holds.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::framing::outside_strings;
use crate::output::Kept;

/// JSON stays as it was written until it is needed, so a value that isn't used can't be wrong.
#[derive(Clone, Copy)]
pub enum Field<'a> {
    Cell(&'a str),
    Json(&'a RawValue),
}

impl<'a> Field<'a> {
    pub const MISSING: Self = Self::Json(RawValue::NULL);

    pub fn as_written(self) -> &'a str {
        match self {
            Self::Cell(text) => text,
            Self::Json(json) => json.get(),
        }
    }

    pub fn text(self) -> Cow<'a, str> {
        match self {
            Self::Cell(text) => text.trim().into(),
            Self::Json(json) if json.get() == "null" => "".into(),
            Self::Json(json) if json.get().starts_with('"') => {
                serde_json::from_str(json.get()).map_or(json.get().into(), |Text(text)| text)
            }
            Self::Json(json) => json.get().into(),
        }
    }

    pub fn is_json_number(self) -> bool {
        matches!(self, Self::Json(json) if json.get().starts_with(|c: char| c.is_ascii_digit() || c == '-'))
    }

    /// Whether it is a JSON array or object, and not text that spells one.
    pub fn is_nested(self) -> bool {
        matches!(self, Self::Json(json) if json.get().starts_with(['[', '{']))
    }

    /// As `text`, but JSON's other ways to write a whole number, such as `1.000` and `1e3`, become digits.
    pub fn number(self) -> Cow<'a, str> {
        let is_float = self.is_json_number() && !self.as_written().bytes().all(|byte| byte.is_ascii_digit());
        // Past 15 digits, a float would change the number.
        let is_whole = |x: &f64| x.fract() == 0.0 && x.abs() < 1e15;
        let whole = is_float.then(|| self.as_written().parse().ok()).flatten().filter(is_whole);
        whole.map_or_else(|| self.text(), |whole| whole.to_string().into())
    }

    /// Its members if it is a JSON array, even one in a cell.
    pub fn list(self) -> Option<Vec<Self>> {
        let json = Some(self.as_written().trim_start()).filter(|json| json.starts_with('['))?;
        serde_json::from_str::<Vec<&RawValue>>(json).ok().map(|list| list.into_iter().map(Self::Json).collect())
    }

    /// The value at a key or an array's index from 0, or at a path of them with dots between.
    pub fn at(self, path: &str) -> Option<Self> {
        let Some(list) = self.list() else { return serde_json::from_str::<Object>(self.as_written()).ok()?.at(path) };
        let item = |index: &str| list.get(index.parse::<usize>().ok()?).copied();
        path.split_once('.').map_or_else(|| item(path), |(index, rest)| item(index)?.at(rest))
    }

    pub fn kept(self) -> Kept {
        match self {
            Self::Cell(text) => Kept { text: text.to_owned(), json: None },
            Self::Json(json) => {
                // No string holds a raw line break, so this can only close up the layout.
                let json = RawValue::from_string(json.get().split(['\n', '\r']).map(str::trim).collect());
                let json = json.unwrap_or_default();
                Kept { text: Field::Json(&json).text().into_owned(), json: Some(json) }
            }
        }
    }
}

/// The keys of a JSON object and their values, in order.
pub struct Object<'a>(pub Vec<(Cow<'a, str>, Field<'a>)>);

impl<'a> Object<'a> {
    /// As [`Field::at`]. A key may itself hold a dot.
    pub fn at(&self, path: &str) -> Option<Field<'a>> {
        let value = |name| Some(self.0[super::columns::position(self.0.iter().map(|(key, _)| &**key), name)?].1);
        value(path).or_else(|| path.match_indices('.').find_map(|(dot, _)| value(&path[..dot])?.at(&path[dot + 1..])))
    }
}

/// Python writes `NaN` and `Infinity`, which are not JSON. They become strings, which are no card or target.
pub fn with_nan_quoted(json: &str) -> String {
    let (mut strict, mut copied) = (String::new(), 0);
    for at in outside_strings(json.as_bytes()) {
        let is_here = |word: &&str| at >= copied && json.as_bytes()[at..].starts_with(word.as_bytes());
        if let Some(word) = ["NaN", "Infinity", "-Infinity"].into_iter().find(is_here) {
            strict.extend([&json[copied..at], "\"", word, "\""]);
            copied = at + word.len();
        }
    }
    strict + &json[copied..]
}

impl<'a> Deserialize<'a> for Object<'a> {
    fn deserialize<D: Deserializer<'a>>(json: D) -> Result<Self, D::Error> {
        json.deserialize_map(Self(Vec::with_capacity(8)))
    }
}

impl<'a> Visitor<'a> for Object<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<M: MapAccess<'a>>(mut self, mut map: M) -> Result<Self, M::Error> {
        while let Some((Text(key), value)) = map.next_entry()? {
            self.0.push((key, Field::Json(value)));
        }
        Ok(self)
    }
}

/// A JSON string. It is read as bytes, which may end in half an emoji where a `String` may not.
#[derive(serde::Deserialize)]
#[serde(from = "Bytes<'a>", bound(deserialize = "'de: 'a"))]
struct Text<'a>(Cow<'a, str>);

#[derive(serde::Deserialize)]
struct Bytes<'a>(#[serde(borrow)] Cow<'a, [u8]>);

impl<'a> From<Bytes<'a>> for Text<'a> {
    fn from(Bytes(bytes): Bytes<'a>) -> Self {
        Self(match bytes {
            Cow::Borrowed(bytes) => String::from_utf8_lossy(bytes),
            Cow::Owned(bytes) => String::from_utf8_lossy(&bytes).into_owned().into(),
        })
    }
}
