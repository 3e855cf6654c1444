//! The solvability database for the 24 game: four cards, each used once, with `+ - * /`, must make 24.
//!
//! ```
//! let database = make24::Database::classic();
//! let record = database.get(&"3 3 8 8".parse()?)?;
//! assert_eq!(record.solutions()[0].as_str(), "8/(3-8/3)");
//! # Ok::<(), make24::Error>(())
//! ```
//!
//! - [`Database`] looks hands up: in the embedded classic table, or in one that a [`Generator`] wrote.
//! - [`solve()`] answers any hand now, under any [`Rules`].
//! - [`check()`] and [`Grader`] grade an answer as a person or a language model wrote it.
//! - [`Position`] and [`moves()`] play a game one step at a time.
//! - [`Dealer`] draws puzzles and makes worksheets, of the hands that a [`Filter`] keeps.
//! - [`Stats`] and [`Survey`] count what can be solved.
//! - The modules serve clients such as the tool and the packages. A game needs none of them.
//!
//! All arithmetic is exact. To embed the library without the command-line tool's dependencies,
//! set `default-features = false`. `examples/lesson.rs` is a whole program.

#![warn(missing_docs)]

mod analysis;
mod check;
mod database;
mod error;
mod expr;
mod game;
mod named;
mod parallel;
mod play;
mod puzzle;
mod rating;
mod solve;

pub mod draft;
pub mod options;
pub mod text;

pub use analysis::{Form, LuckiestCards, Ranking, Share, Stats, Survey, SurveyByHand, SurveyedHand, SurveyedTarget};
pub use check::{Explanation, Grade, Grader, Grading, Reward, Status, Verdict, WrittenStep, check};
pub use database::{Database, Generator, Row, Totals};
pub use error::{Choice, Error, ErrorKind, Remedy, Result};
pub use expr::Expr;
pub use game::{
    Deck, Game, Hand, Letters, Number, Op, Ops, Preset, Rules, Setup, Solutions, Step, Targets, TypedPuzzle, Variant,
};
pub use parallel::Progress;
pub use play::{Move, Moves, Position, moves};
pub use puzzle::{Deal, Dealer, Draw, Face, Filter, Order, PuzzleList, Seed, Sheets, Shoe, Source, Worksheet};
pub use rating::{Record, Solution, Technique};
pub use solve::{Detail, Nearest, RecordView, cost, nearest, solve};
pub use text::Lang;

/// The manual's Rust examples run as tests.
#[cfg(doctest)]
#[doc = include_str!("../docs/rust.md")]
struct Manual;
