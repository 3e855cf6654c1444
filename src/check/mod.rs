//! From a reply to a grade. The `finder` picks the answer out of the prose, and the `judge` does its arithmetic.
//! The finder calls the judge, and never the other way round.

mod explain;
mod fault;
mod finder;
mod formula;
mod grade;
mod grader;
mod judge;
mod solution;
mod token;

pub use explain::{Explanation, Status, WrittenStep};
pub use grade::{Grade, Verdict};
pub use grader::{Grader, check};
pub(crate) use judge::is_solution;
