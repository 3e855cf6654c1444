//! The command-line tool: a file for each command, and the pieces that they share.

mod check;
mod completions;
mod deal;
mod generate;
mod list;
mod moves;
mod play;
mod query;
mod solve;
mod stats;
mod survey;
mod verify;

mod args;
mod input;
mod output;
mod page;
mod progress;
mod remedy;
mod signals;
mod words;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use make24::{Lang, text};

use crate::text::{printable, say};

/// The solvability database for the 24 game: four cards, each used once, with + - * /, must make 24.
#[derive(Parser)]
#[command(name = "make24", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const EXAMPLES: &str = "Examples:
  make24 3 3 8 8
  make24 check 3 3 8 8 --answer '8/(3-8/3)'
  make24 play --level 1..2
  make24 generate --out data

Exit codes: 0 solvable, correct or done; 1 unsolvable, incorrect or damaged; 2 error.";

// Only the chosen command's flags are built, which counts in a run of milliseconds.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Solve every hand and write a database
    Generate(generate::Generate),
    /// Check a database's checksums, evaluate every solution and solve every hand again
    Verify(verify::Verify),
    /// Look a hand up in a database
    Query(query::Query),
    /// Solve any 1 to 8 numbers now, with no database
    Solve(solve::Solve),
    /// Grade an answer exactly
    Check(check::Check),
    /// Say whether the numbers on the table can still make the target, and by which steps
    Moves(moves::MovesArgs),
    /// Print the hands that match; with no filter, all
    List(list::List),
    /// Draw solvable puzzles without repeats, or make a worksheet
    Deal(deal::Deal),
    /// A quiz in the terminal, dealt as from a real deck
    Play(play::Play),
    /// Statistics of one database
    Stats(stats::Statistics),
    /// Solvability of every hand for every target in a range
    Survey(survey::SurveyArgs),
    /// Print completions for a shell
    Completions(completions::Completions),
}

/// The exit codes, as in grep.
#[derive(Clone, Copy)]
enum Outcome {
    Yes = 0,
    No = 1,
    Error = 2,
}

impl From<bool> for Outcome {
    fn from(is_yes: bool) -> Self {
        if is_yes { Self::Yes } else { Self::No }
    }
}

fn main() -> ExitCode {
    let matches = words::read(|| Cli::command().mut_subcommands(with_own_summary), std::env::args_os());
    let lang = matches.subcommand().and_then(|(_, flags)| flags.try_get_one("lang").ok()?).copied().unwrap_or_default();
    let outcome = match Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit()).command {
        Command::Generate(command) => command.run(),
        Command::Verify(command) => command.run(),
        Command::Query(command) => command.run(),
        Command::Solve(command) => command.run(),
        Command::Check(command) => command.run(),
        Command::Moves(command) => command.run(),
        Command::List(command) => command.run(),
        Command::Deal(command) => command.run(),
        Command::Play(command) => command.run(),
        Command::Stats(command) => command.run(),
        Command::Survey(command) => command.run(),
        Command::Completions(command) => command.run(),
    };
    ExitCode::from(outcome.unwrap_or_else(|error| report(&error, lang)) as u8)
}

/// Clap would head a command's help with the doc comment of the last group of flags that it takes.
fn with_own_summary(command: clap::Command) -> clap::Command {
    let summary = command.get_about().cloned().unwrap_or_default();
    command.before_help(summary).help_template("{before-help}{usage-heading} {usage}\n\n{all-args}{after-help}")
}

fn report(error: &anyhow::Error, lang: Lang) -> Outcome {
    // All that is read names its own file, so a bare I/O error is about the output.
    match error.downcast_ref::<io::Error>() {
        // A command whose exit code is its answer has already let a closed pipe pass.
        Some(cause) if cause.kind() == io::ErrorKind::BrokenPipe => return Outcome::Yes,
        Some(cause) => note(&format!("error: cannot write the output: {cause}; check where it is going")),
        None => {
            let message = remedy::explain(error, lang);
            note(&say!(lang, "error: {message}", "错误：{message}"));
        }
    }
    Outcome::Error
}

/// Writes a line to standard error. Unlike `eprintln!`, it survives a closed pipe.
fn note(message: &str) {
    let _ = progress::without_bar(|| io::stderr().write_all((printable(message) + "\n").as_bytes()));
}
