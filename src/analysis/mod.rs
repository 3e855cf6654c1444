//! Statistics of one database, and surveys of many targets.

#![allow(missing_docs)]

mod forms;
mod stats;
mod survey;
mod ways;

pub use stats::{RatedStats, Share, Stats};
pub use survey::{HandRow, Plan, Survey, TargetRow};
pub use ways::{FormStats, WayStats};
