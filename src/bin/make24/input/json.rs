//! The values of a row: the cells of a table, or what a JSON object holds.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use anyhow::{Result, anyhow, bail};
use itertools::Itertools;
use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::columns::{fits, position};
use crate::output::Kept;
use crate::text::excerpt;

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

    /// Its items if it is a JSON array, even one in a cell.
    pub fn list(self) -> Option<Vec<Self>> {
        let json = Some(self.as_written().trim_start()).filter(|json| json.starts_with('['))?;
        serde_json::from_str::<Vec<&RawValue>>(json).ok().map(|list| list.into_iter().map(Self::Json).collect())
    }

    pub fn object(self) -> Option<Object<'a>> {
        serde_json::from_str(self.as_written()).ok()
    }

    /// The values of an object by their keys, or those of an array by their indexes from 0.
    fn members(self) -> Object<'a> {
        let indexed = |items: Vec<Self>| Object((0_usize..).map(|at| at.to_string().into()).zip(items).collect());
        self.list().map(indexed).or_else(|| self.object()).unwrap_or_default()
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
#[derive(Default)]
pub struct Object<'a>(pub Vec<(Cow<'a, str>, Field<'a>)>);

impl<'a> Object<'a> {
    pub fn get(&self, key: &str) -> Option<Field<'a>> {
        Some(self.0[position(self.0.iter().map(|(key, _)| &**key), key)?].1)
    }

    pub fn names(&self) -> Vec<&str> {
        // No key stands under a merged heading, so none may look unnamed.
        self.0.iter().map(|(key, _)| Some(key.trim()).filter(|key| !key.is_empty()).unwrap_or("\"\"")).collect()
    }

    /// Adds what lies along these paths, under names such as `truth.target` and `tries.0`.
    /// A nested row is then as flat as a table's, and is read in the same way.
    pub fn flatten(&mut self, paths: &[String]) {
        let (mut level, mut depth) = (0..self.0.len(), 0);
        while !level.is_empty() && !paths.is_empty() {
            for at in level.clone() {
                let (name, value) = self.0[at].clone();
                // A key may itself hold a dot.
                let leads =
                    |path: &&String| path.match_indices('.').skip(depth).any(|(dot, _)| fits(&path[..dot], &name));
                let Some(path) = paths.iter().find(leads) else { continue };
                let Object(members) = value.members();
                // An empty list of tries is no error, so it answers for the path.
                if members.is_empty() && value.as_written().starts_with('[') && path.contains('*') {
                    self.0.push((path.clone().into(), value));
                }
                self.0.extend(members.into_iter().map(|(key, value)| (format!("{name}.{key}").into(), value)));
            }
            (level, depth) = (level.end..self.0.len(), depth + 1);
        }
    }

    /// How to read an object that seems to hold rows, if it does.
    pub fn advice(&self) -> Option<String> {
        if self.0.first().is_some_and(|(key, _)| key.contains(char::is_numeric) && key.contains([' ', ','])) {
            return Some("if the keys are hands, give --rows . --column key".to_owned());
        }
        let holds_rows =
            |value: Field| value.list().is_some_and(|rows| rows.first().is_some_and(|row| row.is_nested()));
        let keys =
            self.0.iter().filter(|(_, value)| holds_rows(*value)).map(|(key, _)| excerpt(key)).take(3).join(" or ");
        (!keys.is_empty()).then(|| format!("if the rows are under a key, give --rows {keys}"))
    }
}

/// The span of the array or object at this path in a document. `beside` gets the values on the way to it.
pub fn find_rows(text: &mut String, path: &str, beside: impl FnOnce(&Object) -> Result<()>) -> Result<Range<usize>> {
    /// What is inside the fences of a block of code.
    fn unfenced(text: &str) -> &str {
        text.trim()
            .strip_prefix("```")
            .map_or(text, |rest| rest.trim_start_matches(char::is_alphabetic).trim_end_matches('`'))
    }
    if serde_json::from_str::<&RawValue>(unfenced(text)).is_err() {
        *text = with_nan_quoted(text);
    }
    let document = serde_json::from_str(unfenced(text))
        .map(Field::Json)
        .map_err(|cause| anyhow!("this is not one JSON object ({cause}); mend it, or leave out --rows"))?;
    let mut object = if path == "." { Object::default() } else { document.members() };
    object.flatten(&[path.to_owned()]);
    let rows = if path == "." { Some(document) } else { object.get(path) };
    let Some(rows) = rows.filter(|rows| rows.is_nested()).map(Field::as_written) else {
        let advice = object.advice().unwrap_or("give --rows the keys that lead to one, with dots between".to_owned());
        bail!("there is no array at `{}`, nor an object; {advice}", excerpt(path));
    };
    beside(&object)?;
    // The rows are a slice of the text, and its place there gives them their line numbers.
    let start = rows.as_ptr().addr() - text.as_ptr().addr();
    Ok(start..start + rows.len())
}

/// Python writes `NaN` and `Infinity`, which are not JSON. They become strings, which are no card or target.
pub fn with_nan_quoted(json: &str) -> String {
    let (mut strict, mut is_in_string) = (String::with_capacity(json.len()), false);
    for piece in json.split_inclusive('"') {
        if is_in_string {
            strict.push_str(piece);
        } else {
            strict += &piece.replace("NaN", "\"NaN\"").replace("Infinity", "\"Infinity\"").replace("-\"Inf", "\"-Inf");
        }
        let is_escaped = piece.bytes().rev().skip(1).take_while(|&byte| byte == b'\\').count() % 2 == 1;
        is_in_string ^= !is_escaped;
    }
    strict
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
