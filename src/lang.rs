use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result, one_of};

/// The language of what players read. It reads and displays as `en` or `zh`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Lang {
    /// English.
    #[default]
    En,
    /// Simplified Chinese.
    Zh,
}

impl Lang {
    /// Every language.
    pub const ALL: &[Self] = &[Self::En, Self::Zh];

    /// Sentences as a paragraph. Chinese puts no space between them.
    pub(crate) fn join(self, sentences: &[String]) -> String {
        sentences.join(if self == Self::En { " " } else { "" })
    }
}

impl fmt::Display for Lang {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["en", "zh"][*self as usize])
    }
}

impl FromStr for Lang {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        one_of(Self::ALL, name, "a language")
    }
}
