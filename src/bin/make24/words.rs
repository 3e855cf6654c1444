//! The words of a command line, read as they were meant where clap alone would refuse them.

use std::ffi::OsString;

use clap::{ArgMatches, Command};
use make24::{Rules, TypedPuzzle};

/// Reads the words, or exits with clap's message. `command` makes the parser.
pub fn read(command: impl Fn() -> Command, words: impl Iterator<Item = OsString>) -> ArgMatches {
    let words = with_negative_numbers_unflagged(&command, words);
    command().try_get_matches_from(&words).unwrap_or_else(|error| {
        let meant = first_guesses(&words).into_iter().find_map(|words| command().try_get_matches_from(words).ok());
        meant.unwrap_or_else(|| error.exit())
    })
}

/// What a newcomer means by `make24 3 3 8 8`, `make24 check 3 8 '3*8'` and `make24 deal 5`.
fn first_guesses(words: &[OsString]) -> Vec<Vec<OsString>> {
    let is_cards = |word: &str| TypedPuzzle::parse(word, &Rules::default()).is_ok();
    let is_answer = |word: &str| !is_cards(word) && !word.chars().all(|c| c.is_ascii_alphanumeric());
    let with_flag = |flag: &str, fits: &dyn Fn(&str) -> bool| {
        let values = words.iter().enumerate().skip(2).rev().filter_map(|(at, word)| Some((at, word.to_str()?)));
        let values = values.filter(|(_, word)| !word.starts_with("--") && fits(word));
        values.map(|(at, word)| [&words[..at], &[format!("{flag}={word}").into()], &words[at + 1..]].concat()).collect()
    };
    match words.get(1).and_then(|word| word.to_str()) {
        Some("check") => with_flag("--answer", &is_answer),
        Some("deal") => with_flag("--count", &|word| word.bytes().all(|byte| byte.is_ascii_digit())),
        Some(word) if is_cards(word) || word.starts_with(|c: char| c.is_ascii_digit()) => {
            vec![[&words[..1], &["solve".into()], &words[1..]].concat()]
        }
        _ => Vec::new(),
    }
}

/// Hides a number such as `-8/3` from clap, which would take it for flags. No flag begins with a digit.
/// A flag's value is joined to it by `=`, and any other number gets a space before it.
fn with_negative_numbers_unflagged(
    command: impl Fn() -> Command,
    typed: impl Iterator<Item = OsString>,
) -> Vec<OsString> {
    let mut words: Vec<OsString> = Vec::new();
    for word in typed {
        let name = words.get(1).filter(|name| *name == "moves" || *name == "solve").cloned();
        let number = word.to_str().filter(|text| matches!(text.as_bytes(), [b'-', b'0'..=b'9' | b'.', ..]));
        let (Some(name), Some(number)) = (name, number) else {
            words.push(word);
            continue;
        };
        let subcommand = command().find_subcommand(name).cloned().expect("the tool has both commands");
        match words.last_mut().filter(|last| takes_value(subcommand, last)) {
            Some(flag) => flag.push(format!("={number}")),
            None => words.push(format!(" {number}").into()),
        }
    }
    words
}

fn takes_value(mut command: Command, word: &OsString) -> bool {
    let Some(name) = word.to_str().and_then(|word| word.strip_prefix("--")) else { return false };
    command.build();
    let flag = command.get_arguments().find(|flag| flag.get_long() == Some(name));
    flag.and_then(|flag| flag.get_num_args()).is_some_and(|count| count.takes_values())
}
