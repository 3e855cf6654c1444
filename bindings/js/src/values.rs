//! What JavaScript passes, and what it gets back: JSON both ways, or an `Error`.

use make24::options::Options;
use make24::{Choice, Lang, Remedy};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use wasm_bindgen::JsError;

pub type Result<T, E = Failure> = std::result::Result<T, E>;

pub enum Failure {
    Library(make24::Error),
    /// The call is wrong in a way that only JavaScript's can be.
    Call(&'static str),
}

impl From<make24::Error> for Failure {
    fn from(error: make24::Error) -> Self {
        Self::Library(error)
    }
}

impl Failure {
    pub fn thrown(self, lang: Lang) -> JsError {
        let error = match self {
            Self::Library(error) => error,
            Self::Call(message) => return JsError::new(message),
        };
        let way_out = match error.remedy() {
            Some(Remedy::Solve(hand, choices)) if choices.is_empty() => format!(r#" (solve("{hand}"))"#),
            Some(Remedy::Solve(hand, choices)) => format!(r#" (solve("{hand}", {}))"#, as_object(choices)),
            Some(Remedy::Choose(choice)) => format!(" ({})", as_object(std::slice::from_ref(choice))),
            _ => String::new(),
        };
        JsError::new(&[error.message(lang), &way_out].concat())
    }
}

fn as_object(choices: &[Choice]) -> String {
    let properties = choices.iter().map(|Choice { name, value }| {
        let is_text = parse(value).is_null();
        if is_text { format!("{name}: {value:?}") } else { format!("{name}: {value}") }
    });
    format!("{{ {} }}", Vec::from_iter(properties).join(", "))
}

/// Does the work of one call, and words its failure in the language that the options ask for.
/// An option that the work didn't read is refused, so work that may be long calls `finish` before it starts.
pub fn call<T>(options: &str, work: impl FnOnce(&mut Options, Lang) -> Result<T>) -> Result<T, JsError> {
    let mut lang = Lang::default();
    let run = || {
        let mut options = Options::new(parse(options))?;
        lang = options.get("lang")?.unwrap_or_default();
        let result = work(&mut options, lang)?;
        options.finish()?;
        Ok(result)
    };
    run().map_err(|failure: Failure| failure.thrown(lang))
}

/// Reads an argument as an option is read, so that an error names it.
pub fn argument<T: DeserializeOwned>(name: &'static str, json: &str) -> Result<Option<T>> {
    Ok(Options::new(json!({ name: parse(json) }))?.get(name)?)
}

/// What isn't JSON has the wrong type for every argument, as null has.
pub fn parse(json: &str) -> Value {
    serde_json::from_str(json).unwrap_or_default()
}

pub fn json(result: &impl Serialize) -> String {
    serde_json::to_string(result).expect("every result has a JSON form")
}
