//! The commands that the statistics suggest. Each carries the table's rules, so that it answers for the same game.

use std::path::Path;

use make24::{Database, ErrorKind, Generator, Progress, Rules, Solutions};

use crate::remedy::{flags, flags_with_solutions, shell_word};

pub struct Commands<'a> {
    rules: &'a Rules,
    /// The flags for the table's rules and solutions, each after a space.
    game_flags: String,
    /// The flags that give a command the table itself.
    table_flags: String,
}

impl<'a> Commands<'a> {
    /// `folder` is where the database was read from, if it is on disk.
    pub fn new(database: &'a Database, folder: Option<&Path>) -> Self {
        let (rules, solutions) = (database.rules(), database.solutions());
        let game_flags = flags_with_solutions(rules, solutions);
        // A report is sent to people who don't have the folder, so it is named only if rules can't stand in for it.
        let table_flags = match folder {
            Some(folder) if check_limits(rules, solutions).is_err() => format!(" --db {}", shell_word(folder)),
            _ => game_flags.clone(),
        };
        Self { rules, game_flags, table_flags }
    }

    pub fn list_unsolvable(&self) -> String {
        format!("make24 list --unsolvable{}", self.table_flags)
    }

    pub fn list_needing_fractions(&self) -> String {
        format!("make24 list --needs-fractions{}", self.table_flags)
    }

    pub fn stats_as_csv(&self) -> String {
        format!("make24 stats{} --format csv", self.table_flags)
    }

    /// The same statistics from all solutions, or the error that the command would give.
    pub fn stats_of_all_solutions(&self) -> make24::Result<String> {
        check_limits(self.rules, Solutions::All)?;
        Ok(format!("make24 stats{} --solutions all", flags(self.rules)))
    }

    pub fn solve_example(&self) -> String {
        format!("make24 solve {}{}", self.rules.example_hand(), self.game_flags)
    }

    /// What follows the hand in a `solve` command.
    pub fn solve_flags(&self) -> &str {
        &self.game_flags
    }
}

/// Refuses a table that can't be solved in memory. A job that is stopped from the start checks its limits, and
/// solves nothing.
fn check_limits(rules: &Rules, solutions: Solutions) -> make24::Result<()> {
    struct Stopped;
    impl Progress for Stopped {
        fn is_stopped(&self) -> bool {
            true
        }
    }
    match Generator::new(rules).solutions(solutions).progress(&Stopped).in_memory() {
        Err(error) if error.kind() != ErrorKind::Interrupted => Err(error),
        _ => Ok(()),
    }
}
