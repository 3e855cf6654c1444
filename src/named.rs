//! Enums whose values users choose by name.

use std::fmt::Display;

use itertools::Itertools;

use crate::error::{Result, invalid};
use crate::text::{Lang, excerpt};

/// Gives an enum `ALL`, and one name for each value: in text, in JSON and on the command line.
macro_rules! named {
    ($type:ident, $what:literal, { $($value:ident => $name:literal),+ $(,)? }) => {
        impl $type {
            /// Every value.
            pub const ALL: &[Self] = &[$(Self::$value),+];

            /// What users call it.
            pub fn name(self) -> &'static str {
                match self { $(Self::$value => $name),+ }
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl std::str::FromStr for $type {
            type Err = $crate::error::Error;

            fn from_str(name: &str) -> $crate::error::Result<Self> {
                $crate::named::one_of(Self::ALL, name, $what)
            }
        }

        $crate::named::serde_as_text!($type, |value| value.name());

        #[cfg(feature = "cli")]
        impl clap::ValueEnum for $type {
            fn value_variants<'a>() -> &'a [Self] {
                Self::ALL
            }

            fn to_possible_value(&self) -> Option<clap::builder::PossibleValue> {
                Some(self.name().into())
            }
        }
    };
}

/// Makes a type's JSON the text that it reads from. Going through `Display` would slow a file of results.
macro_rules! serde_as_text {
    ($type:ident, |$value:ident| $text:expr) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let $value = self;
                serializer.serialize_str($text)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                <String as serde::Deserialize>::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}
pub(crate) use {named, serde_as_text};

// Errors are worded in a language, so its own module can't make one.
named!(Lang, "a language", { En => "en", Zh => "zh" });

/// The one of `all` that displays as `name`.
pub fn one_of<T: Copy + Display>(all: &[T], name: &str, what: &str) -> Result<T> {
    let found = all.iter().find(|item| item.to_string().eq_ignore_ascii_case(name));
    found.copied().ok_or_else(|| invalid!("`{}` is not {what}; choose one of {}", excerpt(name), all.iter().join(", ")))
}
