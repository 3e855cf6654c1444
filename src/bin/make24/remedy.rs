//! The library's errors, with the way out in this tool's commands and flags.

use std::path::Path;

use itertools::Itertools;
use make24::{Choice, Lang, Remedy};

use crate::text::say;

pub fn explain(error: &anyhow::Error, lang: Lang) -> String {
    let Some(error) = error.downcast_ref::<make24::Error>() else { return error.to_string() };
    let way_out = match error.remedy() {
        Some(Remedy::Solve(hand, choices)) => {
            let lang_flag = if lang == Lang::default() { String::new() } else { format!(" --lang {lang}") };
            let solve = format!("make24 solve {hand}{}{lang_flag}", as_flags(choices));
            say!(lang, ". To answer it, run: {solve}", "。要算这手牌，请运行：{solve}")
        }
        Some(Remedy::Generate(dir, Some(choices))) => {
            format!(": make24 generate{} --out {}", as_flags(choices), shell_word(dir))
        }
        Some(Remedy::Generate(dir, None)) => {
            format!(
                ": run `make24 generate --out {}` with the rules that you want, and --force if it asks",
                shell_word(dir)
            )
        }
        Some(Remedy::Choose(choice)) => format!(" ({})", as_flag(choice)),
        Some(Remedy::Ignore(name)) => format!(" (--ignore {name} passes over a file's own)"),
        _ => String::new(),
    };
    [error.message(lang), &way_out].concat()
}

fn as_flag(Choice { name, value }: &Choice) -> String {
    let name = name.replace('_', "-");
    if value == "true" { format!("--{name}") } else { format!("--{name} {}", shell_word(Path::new(value))) }
}

/// The flags that give these options, each after a space.
pub fn as_flags(choices: &[Choice]) -> String {
    choices.iter().map(|choice| format!(" {}", as_flag(choice))).join("")
}

/// A path as one word of a command that the user can paste.
pub fn shell_word(path: &Path) -> String {
    let path = path.display().to_string();
    if path.chars().all(|c| c.is_alphanumeric() || "/._-:,".contains(c) || c == std::path::MAIN_SEPARATOR) {
        path
    } else {
        format!("'{}'", path.replace('\'', r"'\''"))
    }
}
