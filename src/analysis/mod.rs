//! Statistics of one database, and surveys of many targets.

mod forms;
mod stats;
mod survey;
mod tally;
mod ways;

pub use forms::Form;
pub use stats::{LuckiestCards, Stats};
pub use survey::{Survey, SurveyByHand, SurveyedHand, SurveyedTarget};
pub use tally::{Ranking, Share};
