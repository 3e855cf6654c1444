//! The solvability database for the 24 game: four cards, each used once, with `+ - * /`, must make 24.
//!
//! ```
//! let database = make24::Database::classic();
//! let record = database.get(&"3 3 8 8".parse()?)?;
//! assert_eq!(record.solutions()[0].as_str(), "8/(3-8/3)");
//! # Ok::<(), make24::Error>(())
//! ```
//!
//! - [`Database`] looks hands up: in the embedded classic table, or in one that [`generate()`] wrote.
//! - [`solve()`] answers any hand now, under any [`Rules`].
//! - [`check()`] grades an answer as a person or a language model wrote it.
//!
//! All arithmetic is exact. To embed the library without the command-line tool's dependencies,
//! set `default-features = false`.

#![warn(missing_docs)]
// Some private helpers serve only the command-line tool.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod catalog;
mod check;
mod database;
mod deck;
mod error;
mod expr;
mod generate;
mod hand;
mod input;
mod number;
mod parallel;
mod rating;
mod record;
mod rules;
mod solve;
mod technique;
mod text;
mod verify;

#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
mod deal;
#[cfg(feature = "cli")]
mod faces;
#[cfg(feature = "cli")]
mod filter;
#[cfg(feature = "cli")]
mod stats;
#[cfg(feature = "cli")]
mod survey;

pub use check::{Grade, Verdict, check};
pub use database::Database;
pub use error::{Error, ErrorKind};
pub use generate::generate;
pub use hand::Hand;
pub use number::Number;
pub use record::{Record, Solution, Solutions, Step};
pub use rules::{Preset, Rules, RulesBuilder};
pub use solve::solve;
pub use technique::Technique;
pub use text::Lang;

/// For this package's own programs. It is no part of the API, and may change in any release.
#[doc(hidden)]
pub mod private {
    #[cfg(feature = "cli")]
    pub use crate::cli::run;
    pub use crate::rating::{FEATURES, Features};
    pub use crate::solve::feature_rows;
}
