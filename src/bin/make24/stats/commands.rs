//! The commands that the statistics suggest. Each carries the rules and the filters, to answer for the same hands.

use std::path::Path;

use clap::parser::ValueSource;
use make24::{ErrorKind, Filter, Progress, Rules, Solutions, Source, Stats};

use crate::remedy::{as_flags, shell_word};

pub struct Commands {
    /// The flags for the table's rules and solutions, each after a space.
    pub game_flags: String,
    pub solve_example: String,
    /// Two that list hands.
    pub unsolvable: String,
    pub needs_fractions: String,
    /// The same statistics as CSV; and from all solutions, or else the error that the command would give.
    pub as_csv: String,
    pub all_solutions: make24::Result<String>,
}

impl Commands {
    /// `folder` is where the database was read from, if it is on disk.
    pub fn new(stats: &Stats, filter: &Filter, filter_flags: &str, folder: Option<&Path>) -> Self {
        let (rules, solutions) = (&stats.rules, stats.solutions.map_or(Solutions::One, |_| Solutions::All));
        let game_flags = as_flags(&solutions.choices(rules));
        // A report is sent to people who don't have the folder, so it is named only if rules can't stand in for it.
        let table_flags = match folder {
            Some(folder) if check_limits(rules, solutions, filter).is_err() => format!(" --db {}", shell_word(folder)),
            _ => game_flags.clone(),
        };
        // A flag may not be given twice.
        let list = |flag: &str| format!("make24 list{flag}{table_flags}{}", filter_flags.replace(flag, ""));
        let all_solutions = format!("make24 stats{}{filter_flags} --solutions all", as_flags(&rules.choices()));
        Self {
            solve_example: format!("make24 solve {}{game_flags}", rules.example_hand()),
            unsolvable: list(" --unsolvable"),
            needs_fractions: list(" --needs-fractions"),
            as_csv: format!("make24 stats{table_flags}{filter_flags} --format csv"),
            all_solutions: check_limits(rules, Solutions::All, filter).map(|()| all_solutions),
            game_flags,
        }
    }
}

/// The filters as this command was given them, each after a space. A [`Filter`] doesn't know the names of its files.
pub fn filter_flags(mut command: clap::Command) -> String {
    command.build();
    let (given, mut flags) = (command.clone().get_matches_from(std::env::args_os().skip(1)), String::new());
    for flag in command.get_arguments().filter(|flag| flag.get_help_heading() == Some("Filters")) {
        let (id, takes_value) = (flag.get_id().as_str(), flag.get_num_args().is_some_and(|count| count.takes_values()));
        let values = given.get_raw(id).filter(|_| given.value_source(id) == Some(ValueSource::CommandLine));
        for value in values.into_iter().flatten() {
            flags.extend([" --", flag.get_long().unwrap_or_default()]);
            flags.extend(takes_value.then(|| format!(" {}", shell_word(value.as_ref()))));
        }
    }
    flags
}

/// Refuses hands that can't be solved in memory. A job that is stopped from the start checks its limits, and solves
/// nothing.
fn check_limits(rules: &Rules, solutions: Solutions, filter: &Filter) -> make24::Result<()> {
    struct Stopped;
    impl Progress for Stopped {
        fn is_stopped(&self) -> bool {
            true
        }
    }
    match Stats::among(&Source { solutions: Some(solutions), progress: &Stopped, ..rules.into() }, filter) {
        Err(error) if error.kind() != ErrorKind::Interrupted => Err(error),
        _ => Ok(()),
    }
}
