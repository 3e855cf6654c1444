//! From a reply to a grade: `reply` finds the answer among its `line`s, and `working` follows it from the hand.

mod equation;
mod explain;
mod fault;
mod grade;
mod grader;
mod line;
mod markup;
mod phrases;
mod reply;
mod solution;
mod working;

pub use explain::{Explanation, Status, WrittenStep};
pub use grade::{Grade, Verdict};
pub use grader::{Grader, check};
