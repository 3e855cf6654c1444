use anyhow::Result;
use make24::{Filter, Rules};

use super::hand_lists::HandListArgs;
use crate::note;

/// The library's filter, the flags that say no to two of its conditions, and the files that its hands come from.
#[derive(clap::Args)]
#[command(next_help_heading = "Filters")]
pub struct FilterArgs {
    #[command(flatten)]
    filter: Filter,
    /// Only hands with no solution
    #[arg(long, conflicts_with_all = ["solvable", "level", "percentile", "technique", "needs_fractions", "needs_op"])]
    unsolvable: bool,
    /// Leave out the hands that need a fraction
    #[arg(long, conflicts_with = "needs_fractions")]
    no_fractions: bool,
    #[command(flatten)]
    pub lists: HandListArgs,
}

impl FilterArgs {
    /// Reads the files, and prints the filter's warnings.
    pub fn filter(&self, rules: &Rules) -> Result<Filter> {
        let filter = Filter {
            solvable: self.filter.solvable.or(self.unsolvable.then_some(false)),
            needs_fractions: self.filter.needs_fractions.or(self.no_fractions.then_some(false)),
            exclude: self.lists.hands(rules)?,
            only: self.lists.only_hands(rules)?,
            ..self.filter.clone()
        };
        filter.warnings(rules).iter().for_each(|warning| note(&format!("warning: {warning}")));
        Ok(filter)
    }
}
