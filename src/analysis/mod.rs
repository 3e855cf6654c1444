//! Statistics of one database, and surveys of many targets.

mod forms;
mod hardest;
mod json;
mod ranking;
mod rated;
mod share;
mod stats;
mod survey;
mod survey_by_hand;
mod ways;

pub use ranking::Ranking;
pub use rated::RatedStats;
pub use share::{Measure, Share};
pub use stats::{CardStats, Stats};
pub use survey::{Survey, SurveyedHand, SurveyedTarget};
pub use survey_by_hand::SurveyByHand;
pub use ways::{FormStats, WayStats};
