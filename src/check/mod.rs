//! From a reply to a grade. The `finder` picks the answer out of the prose, and the `judge` does its arithmetic.
//! The finder calls the judge, and never the other way round.

mod explain;
mod fault;
mod finder;
mod formula;
mod grade;
mod grader;
mod judge;
mod token;

pub use grade::{Explanation, Grade, Status, Verdict, WrittenStep};
pub use grader::{Grader, Grading, Reward, check};
pub(crate) use judge::is_solution;
