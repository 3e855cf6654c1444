//! The library's errors, with the way out in this tool's commands and flags.

use std::path::Path;

use itertools::Itertools;
use make24::{Lang, Preset, Remedy, Rules, Solutions};

use crate::text::say;

pub fn explain(error: &anyhow::Error, lang: Lang) -> String {
    let Some(error) = error.downcast_ref::<make24::Error>() else { return error.to_string() };
    let way_out = match error.remedy() {
        Some(Remedy::Solve { hand, rules, .. }) => {
            let lang_flag = if lang == Lang::default() { String::new() } else { format!(" --lang {lang}") };
            let solve = format!("make24 solve {hand}{}{lang_flag}", flags(rules));
            say!(lang, ". To answer it, run: {solve}", "。要算这手牌，请运行：{solve}")
        }
        Some(Remedy::Generate { dir, rules: Some(rules), solutions: Some(solutions), .. }) => {
            format!(": make24 generate{} --out {}", flags_with_solutions(rules, *solutions), shell_word(dir))
        }
        Some(Remedy::Generate { dir, .. }) => {
            format!(
                ": run `make24 generate --out {}` with the rules that you want, and --force if it asks",
                shell_word(dir)
            )
        }
        Some(Remedy::Force) => " (--out, or --force)".to_owned(),
        Some(Remedy::Solutions { solutions, .. }) => format!(" (--solutions {solutions})"),
        Some(Remedy::Target) => " (--target 952)".to_owned(),
        Some(Remedy::Unsolvable) => " (--unsolvable-share 1, or run: make24 list --unsolvable)".to_owned(),
        _ => String::new(),
    };
    [error.message(lang), &way_out].concat()
}

/// The shortest flags that ask for these rules, each after a space.
pub fn flags(rules: &Rules) -> String {
    let letters = |rules: &Rules| rules.read_cards("A T J Q K").ok();
    let from_preset = |&preset: &Preset| {
        let base = Rules::builder(preset).target(0).build().ok()?;
        let flags = [
            (preset != Preset::Classic).then(|| format!(" --preset {preset}")),
            (preset.target() != Some(rules.target())).then(|| format!(" --target {}", rules.target())),
            (base.cards() != rules.cards()).then(|| format!(" --cards {}", rules.cards())),
            (base.deck() != rules.deck()).then(|| format!(" --deck {}", rules.deck())),
            (base.ops() != rules.ops()).then(|| format!(" --ops '{}'", rules.ops().iter().join(""))),
            (rules.whole_steps() && !base.whole_steps()).then(|| " --whole-steps".to_owned()),
            (rules.spare_cards() && !base.spare_cards()).then(|| " --spare-cards".to_owned()),
        ];
        // No flag changes the letters or switches a rule off.
        (letters(&base) == letters(rules)
            && base.whole_steps() <= rules.whole_steps()
            && base.spare_cards() <= rules.spare_cards())
        .then(|| flags.into_iter().flatten().collect::<String>())
    };
    Preset::ALL.iter().filter_map(from_preset).min_by_key(String::len).unwrap_or_default()
}

/// As [`flags`], and then `--solutions` unless these are the usual ones.
pub fn flags_with_solutions(rules: &Rules, solutions: Solutions) -> String {
    let is_usual = Solutions::choose(None, false, rules, rules.cards()).is_ok_and(|usual| usual == solutions);
    if is_usual { flags(rules) } else { format!("{} --solutions {solutions}", flags(rules)) }
}

/// A path as one word of a command that the user can paste.
pub fn shell_word(path: &Path) -> String {
    let path = path.display().to_string();
    if path.chars().all(|c| c.is_alphanumeric() || "/._-:".contains(c) || c == std::path::MAIN_SEPARATOR) {
        path
    } else {
        format!("'{}'", path.replace('\'', r"'\''"))
    }
}
