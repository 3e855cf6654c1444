//! Options as data, for a client that gets them by name, as the Python and JavaScript packages do.
//!
//! Each concern, such as the [rules](crate::Setup) or a [filter](crate::Filter), is a plain struct. [`Options`] fills
//! those from one JSON object.
//!
//! ```
//! let mut options = make24::options::Options::new(serde_json::json!({ "preset": "make-ten", "cards": 3 }))?;
//! let rules = options.take::<make24::Setup>()?.build()?;
//! options.finish()?;
//! assert_eq!(rules.target(), 10);
//! # Ok::<(), make24::Error>(())
//! ```

use std::ops::RangeInclusive;

use serde::de::value::MapDeserializer;
use serde::de::{DeserializeOwned, Error as _, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::{Map, Value};

use crate::error::{Error, Result, invalid};
use crate::game::{Game, MAX_CARD, Number, Rules, Setup, TypedPuzzle, Variant};
use crate::play::Position;
use crate::text::excerpt;

const CARD: &str = r#"a card; give a whole number from 0 to 1,000, or a letter such as "K""#;
const NUMBER: &str = r#"a number, such as 8, -2 or "8/3""#;

/// The options of one call. One that is null counts as left out.
///
/// A value that JSON can't hold may be given as `{ "unreadable": "nan" }`: no option takes that, and the error shows
/// its text.
#[derive(Clone, Debug)]
pub struct Options {
    given: Map<String, Value>,
    /// The names that were asked for, whether or not they were given.
    known: Vec<&'static str>,
}

impl Options {
    /// The options in a JSON object.
    pub fn new(object: Value) -> Result<Self> {
        match object {
            Value::Object(given) => Ok(Self { given, known: Vec::new() }),
            _ => Err(invalid!("the options must be an object, such as {{ target: 36 }}")),
        }
    }

    /// Fills a struct from the options that are named as its fields. Each field must have a default.
    /// An error names the option at fault.
    pub fn take<T: DeserializeOwned>(&mut self) -> Result<T> {
        let names = field_names::<T>();
        self.known.extend(names);
        fill(self.given.iter(), names)
    }

    /// Reads one option that belongs to no struct.
    pub fn get<T: DeserializeOwned>(&mut self, name: &'static str) -> Result<Option<T>> {
        self.known.push(name);
        let value = self.given.get(name).unwrap_or(&Value::Null);
        Option::deserialize(value).map_err(|cause| refusal(name, value, &cause))
    }

    /// Reads the options of a [`Setup`], which each puzzle's own rules are then laid over.
    pub fn game(&mut self) -> Result<Game> {
        Game::new(&self.take()?)
    }

    /// Reads `targets`: one number, or a pair with both ends included.
    pub fn targets(&mut self) -> Result<Option<RangeInclusive<u32>>> {
        let targets = self.get::<Value>("targets")?;
        targets.map_or(Ok(None), |value| span(&value).map_err(|cause| refusal("targets", &value, &cause)))
    }

    /// Reads `target_last`, and gives the hand of the call as that option has it.
    pub fn hand(&mut self, hand: Value) -> Result<Given> {
        if self.get("target_last")? == Some(true) { Given(hand).with_target_last() } else { Ok(Given(hand)) }
    }

    /// Refuses an option that was not asked for. Call it before any long work.
    pub fn finish(&self) -> Result<()> {
        let Some(name) = self.given.keys().find(|name| !self.known.contains(&name.as_str())) else { return Ok(()) };
        let (name, known) = (excerpt(name), self.known.join(", "));
        Err(invalid!("`{name}` is not an option here; choose from {known}"))
    }
}

fn fill<'a, T: DeserializeOwned>(given: impl Iterator<Item = (&'a String, &'a Value)>, names: &[&str]) -> Result<T> {
    let entries = given.filter(|(name, value)| !value.is_null() && names.contains(&name.as_str()));
    // The struct reads an entry at a time, so the one at fault is the last that it took.
    let mut last = ("options", &Value::Null);
    let entries = entries.map(|(name, value)| (name.as_str(), value)).inspect(|&entry| last = entry);
    T::deserialize(MapDeserializer::new(entries)).map_err(|cause| refusal(last.0, last.1, &cause))
}

/// Serde tells a struct's field names only to a deserializer, so this one notes them and gives up.
fn field_names<T: DeserializeOwned>() -> &'static [&'static str] {
    struct Names<'a>(&'a mut &'static [&'static str]);

    impl<'de> Deserializer<'de> for Names<'_> {
        type Error = serde::de::value::Error;

        fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Self::Error> {
            Err(Self::Error::custom(""))
        }

        fn deserialize_struct<V: Visitor<'de>>(
            self,
            _: &'static str,
            fields: &'static [&'static str],
            visitor: V,
        ) -> Result<V::Value, Self::Error> {
            *self.0 = fields;
            self.deserialize_any(visitor)
        }

        serde::forward_to_deserialize_any! {
            bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit unit_struct
            newtype_struct seq tuple tuple_struct map enum identifier ignored_any
        }
    }

    let mut names: &[&str] = &[];
    let _ = T::deserialize(Names(&mut names));
    names
}

/// Serde names Rust's types, which mean nothing in another language.
fn refusal(name: &str, value: &Value, cause: &serde_json::Error) -> Error {
    let cause = cause.to_string();
    let wanted = match cause.rsplit_once(", expected ") {
        None => return invalid!("{name}: {cause}"),
        Some((_, "u8" | "u16" | "u32" | "u64" | "usize")) => "a whole number from 0 up to its limit",
        Some((_, "f64")) => "a number",
        Some((_, "a boolean")) => "true or false",
        Some((_, "a string")) if name == "deck" => r#"text, such as "1..99" or "1x16,2..10""#,
        Some((_, "a string")) => "text",
        Some((_, "a sequence")) => "a list",
        Some((_, wanted)) => wanted,
    };
    invalid!("{name}: {} is not {wanted}", shown(value))
}

fn shown(value: &Value) -> String {
    excerpt(&value["unreadable"].as_str().map_or_else(|| value.to_string(), String::from))
}

/// Reads a field that is one number, or a pair of them with both ends included.
pub(crate) fn span<'de, D, T>(deserializer: D) -> Result<Option<RangeInclusive<T>>, D::Error>
where
    D: Deserializer<'de>,
    T: DeserializeOwned + PartialOrd + Copy,
{
    let value = Value::deserialize(deserializer)?;
    // Serde reads a range from a pair as well as from `start` and `end`.
    let range = T::deserialize(&value).map(|one| one..=one).or_else(|_| RangeInclusive::deserialize(&value));
    let refuse = || format!("{} is not a number within its limit, or a rising pair such as [1, 5]", shown(&value));
    range.ok().filter(|range| !range.is_empty()).map(Some).ok_or_else(|| D::Error::custom(refuse()))
}

/// Reads a field that is one value or a list of them.
pub(crate) fn one_or_more<'de, D: Deserializer<'de>, T: DeserializeOwned>(deserializer: D) -> Result<Vec<T>, D::Error> {
    let value = Value::deserialize(deserializer)?;
    let items = value.as_array().map_or(std::slice::from_ref(&value), Vec::as_slice);
    items.iter().map(|item| T::deserialize(item).map_err(D::Error::custom)).collect()
}

/// A card or a hand as a client gives it, to be read once the rules say what the letters count.
///
/// A hand is text as people type it, a list of numbers and letters, or a record with the key `hand`.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(transparent)]
pub struct Given(pub Value);

impl Given {
    /// Reads it as one card.
    pub fn card(&self, rules: &Rules) -> Result<u16> {
        rules.read_card(&word(&self.0, CARD)?)
    }

    /// Reads it as one number of a position.
    pub fn number(&self, rules: &Rules) -> Result<Number> {
        Ok(Position::from_words(&[word(&self.0, NUMBER)?], rules)?.numbers()[0])
    }

    /// Reads it as a puzzle: its cards in the order given, any jokers, and any target after `=`.
    pub fn typed(&self, rules: &Rules) -> Result<TypedPuzzle> {
        match self.hand() {
            Value::String(text) => TypedPuzzle::parse(text, rules),
            Value::Array(items) => match items.iter().map(plain_card).collect() {
                // A trainer gives millions of these, so they skip the reader of text.
                Some(cards) => Ok(TypedPuzzle { cards, ..TypedPuzzle::default() }),
                None => TypedPuzzle::from_words(&words(items, CARD)?, rules),
            },
            other => Err(invalid!(
                r#"{} is not a hand; a hand is text, a list of cards or a record with the key "hand": "3 3 8 8" or [3, 3, 8, 8]"#,
                shown(other)
            )),
        }
    }

    /// Reads it as a hand with no joker, whatever its target.
    pub fn cards(&self, rules: &Rules) -> Result<Vec<u16>> {
        self.typed(rules)?.plain_cards().map(Vec::from)
    }

    /// Reads it as a puzzle, and gives the rules that it is played by: the game's, [with its own](Game::rules_for).
    pub fn puzzle(&self, game: &Game) -> Result<(TypedPuzzle, Rules)> {
        let rules = game.rules_for(&self.own_rules()?)?.into_owned();
        Ok((self.typed(&rules)?, rules))
    }

    /// As [`puzzle`](Self::puzzle), for numbers that may be negative or fractions.
    pub fn position(&self, game: &Game) -> Result<(Position, Rules)> {
        let rules = game.rules_for(&self.own_rules()?)?.into_owned();
        let position = match self.hand() {
            Value::String(text) => Position::parse(TypedPuzzle::split_target(text, false)?.0, &rules),
            Value::Array(items) => Position::from_words(&words(items, NUMBER)?, &rules),
            other => Err(invalid!(
                r#"{} is not a position; a position is text or a list of numbers: "8/3 3 8" or ["8/3", 3, 8]"#,
                shown(other)
            )),
        };
        Ok((position?, rules))
    }

    /// The rules that it brings: a record's preset, target and variant, or the target after `=`.
    /// One that is empty or null counts as left out.
    fn own_rules(&self) -> Result<Setup> {
        let [ops, whole_steps, spare_cards] = Variant::COLUMNS;
        let own: Setup = match &self.0 {
            Value::Object(record) => {
                let written = record.iter().filter(|&(_, value)| value != "");
                fill(written, &["preset", "target", ops, whole_steps, spare_cards])?
            }
            _ => Setup::default(),
        };
        let (_, target) = TypedPuzzle::split_target(self.hand().as_str().unwrap_or_default(), false)?;
        own.with_own(&Setup { target, ..Setup::default() })
    }

    /// The record that has the last number of this hand as its target.
    fn with_target_last(self) -> Result<Self> {
        let (hand, target): (Value, _) = match self.hand() {
            Value::String(text) => TypedPuzzle::split_target(text, true).map(|(hand, target)| (hand.into(), target))?,
            Value::Array(items) if !items.is_empty() => {
                let (cards, last) = items.split_at(items.len() - 1);
                (cards.into(), Some(Rules::read_target(&word(&last[0], "a target")?)?))
            }
            _ => return Ok(self),
        };
        let own = self.own_rules()?.with_own(&Setup { target, ..Setup::default() })?;
        let mut record = self.0.as_object().cloned().unwrap_or_default();
        record.extend([("hand".into(), hand), ("target".into(), own.target.into())]);
        Ok(Self(record.into()))
    }

    fn hand(&self) -> &Value {
        self.0.get("hand").unwrap_or(&self.0)
    }
}

fn plain_card(value: &Value) -> Option<u16> {
    value.as_u64()?.try_into().ok().filter(|&card| card <= MAX_CARD)
}

/// A number goes as it prints, so that its reader can tell 4.8 from a rounded 8/3.
fn word(value: &Value, wanted: &str) -> Result<String> {
    match value {
        Value::String(text) => Ok(text.clone()),
        Value::Number(number) => Ok(number.to_string()),
        _ => Err(invalid!("{} is not {wanted}", shown(value))),
    }
}

fn words(items: &[Value], wanted: &str) -> Result<Vec<String>> {
    items.iter().map(|item| word(item, wanted)).collect()
}

impl From<String> for Given {
    fn from(text: String) -> Self {
        Self(text.into())
    }
}
