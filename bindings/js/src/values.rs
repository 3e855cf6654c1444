//! What JavaScript passes, and what it gets back: JSON both ways, or an `Error`.

use make24::{Hand, Lang, Number, Position, Remedy, Rules};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use wasm_bindgen::JsError;

use crate::options::Options;

pub type Result<T, E = Failure> = std::result::Result<T, E>;

pub enum Failure {
    Library(make24::Error),
    /// An argument or an option has the wrong type or name.
    Call(String),
}

impl Failure {
    pub fn thrown(self, lang: Lang) -> JsError {
        let error = match self {
            Self::Library(error) => error,
            Self::Call(message) => return JsError::new(&message),
        };
        let way_out = match error.remedy() {
            Some(Remedy::Solve { hand, .. }) => format!(r#" (solve("{hand}"))"#),
            Some(Remedy::Solutions { solutions, .. }) => format!(r#" ({{ solutions: "{solutions}" }})"#),
            Some(Remedy::Target) => " ({ target: 952 })".to_owned(),
            _ => String::new(),
        };
        JsError::new(&[error.message(lang), &way_out].concat())
    }
}

impl From<make24::Error> for Failure {
    fn from(error: make24::Error) -> Self {
        Self::Library(error)
    }
}

impl From<&str> for Failure {
    fn from(message: &str) -> Self {
        Self::Call(message.to_owned())
    }
}

/// Does the work of one call, and words its failure in the language that the options ask for.
pub fn call<T>(options: &str, work: impl FnOnce(&mut Options) -> Result<T>) -> Result<T, JsError> {
    let mut options = Options::new(options).map_err(|failure| failure.thrown(Lang::En))?;
    let result = work(&mut options).and_then(|result| Ok(options.finish().map(|()| result)?));
    result.map_err(|failure| failure.thrown(options.lang))
}

pub fn json(result: &impl Serialize) -> Result<String> {
    serde_json::to_string(result).map_err(|error| Failure::Call(error.to_string()))
}

/// A number, written either way: `12` or `"Q"`, `0.5` or `"1/2"`.
#[derive(Deserialize)]
#[serde(untagged)]
pub enum Word {
    Number(serde_json::Number),
    Text(String),
}

impl Word {
    /// A number goes as it prints. Past 2^53 it prints as a whole number that may not be the one written.
    pub fn text(self) -> Result<String> {
        match self {
            Self::Number(number) if number.as_f64().is_some_and(|float| float.abs() < 2_f64.powi(53)) => {
                Ok(number.to_string())
            }
            Self::Number(number) => {
                Err(Failure::Call(format!("{number} may have been rounded; give it as text or a bigint")))
            }
            Self::Text(text) => Ok(text),
        }
    }

    pub fn number(self, rules: &Rules) -> Result<Number> {
        Ok(Position::from_words(&[self.text()?], rules)?.numbers()[0])
    }
}

/// A position.
#[derive(Deserialize)]
#[serde(untagged)]
enum Words {
    Typed(String),
    Listed(Vec<Word>),
}

/// What isn't JSON has the wrong type for every argument, as null has.
pub fn parse(json: &str) -> Value {
    serde_json::from_str(json).unwrap_or_default()
}

pub fn read_cards(hand: Value, rules: &Rules) -> Result<Vec<u16>> {
    Ok(make24::Options::cards(&hand, rules)?)
}

pub fn read_hand(hand: &str, rules: &Rules) -> Result<Hand> {
    Ok(Hand::new(&read_cards(parse(hand), rules)?)?)
}

pub fn read_position(numbers: &str, rules: &Rules) -> Result<Position> {
    let refusal = r#"a position is text or a list of numbers: "8/3 3 8" or ["8/3", 3, 8]"#;
    Ok(match Words::deserialize(parse(numbers)).map_err(|_| refusal)? {
        Words::Typed(text) => Position::parse(&text, rules)?,
        Words::Listed(words) => {
            Position::from_words(&words.into_iter().map(Word::text).collect::<Result<Vec<_>>>()?, rules)?
        }
    })
}
