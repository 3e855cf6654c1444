//! Statistics of one database, and surveys of many targets.

mod forms;
mod json;
mod ranking;
mod rated;
mod share;
mod stats;
mod survey;
mod ways;

pub use ranking::Ranking;
pub use rated::RatedStats;
pub use share::{Measure, Share};
pub use stats::{CardStats, Stats};
pub use survey::{Survey, SurveyByHand, SurveyedHand, SurveyedTarget};
pub use ways::{FormStats, WayStats};
