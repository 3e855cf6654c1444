//! The two languages, and how the library words things, for a client that wants to match it.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

/// The language of what players read. It reads and displays as `en` or `zh`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Lang {
    /// English.
    #[default]
    En,
    /// Simplified Chinese.
    Zh,
}

impl Lang {
    /// Sentences as a paragraph. Chinese puts no space between them.
    pub(crate) fn join(self, sentences: &[String]) -> String {
        sentences.join(if self == Self::En { " " } else { "" })
    }
}

/// Formats the English or the Chinese sentence. Side by side, the two can't drift apart.
#[macro_export]
macro_rules! say {
    ($lang:expr, $en:literal, $zh:literal $(,)?) => {
        match $lang {
            $crate::Lang::Zh => std::fmt::format(format_args!($zh)),
            $crate::Lang::En => std::fmt::format(format_args!($en)),
        }
    };
}
pub use say;

/// Full-width ASCII as plain ASCII. NFKC would go further, and turn `1²` into 12.
pub fn narrow(c: char) -> char {
    match c {
        '！'..='～' => char::from((c as u32 - 0xFEE0) as u8),
        _ => c,
    }
}

/// White space, and the invisible marks that come along with pasted text and emoji.
pub fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FE0E}' | '\u{FE0F}' | '\u{FEFF}')
}

/// Spells out control codes and direction overrides, so that a terminal can't obey them.
pub fn printable(text: &str) -> String {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        return text.to_owned();
    }
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        let overrides = matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
        if overrides || (c.is_control() && !matches!(c, '\n' | '\t')) {
            safe.extend(c.escape_unicode());
        } else {
            safe.push(c);
        }
    }
    safe
}

/// A user's text as a message may repeat it: short, printable and on one line.
pub fn excerpt(text: &str) -> String {
    const SHOWN: usize = 40;
    let end = text.char_indices().nth(SHOWN).map_or(text.len(), |(at, _)| at);
    let more = if end < text.len() { "…" } else { "" };
    printable(&text[..end]).replace(['\n', '\t'], " ") + more
}

/// A whole number with commas between the thousands.
pub fn grouped(number: impl Display) -> String {
    let mut digits = number.to_string();
    for at in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(at, ',');
    }
    digits
}

/// A count and its noun: `1 card`, `1,820 hands`.
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = grouped(count);
    [count.as_str(), " ", noun, if count == "1" { "" } else { "s" }].concat()
}

/// "J, Q and K"
pub fn listed(items: &[String], lang: Lang) -> String {
    match (items, lang) {
        ([others @ .., last], Lang::En) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => items.join("、"),
    }
}

/// Reads `7` or `1..13`, with both ends included.
pub fn parse_range<T: FromStr + PartialOrd>(text: &str) -> Result<RangeInclusive<T>, &'static str> {
    let (low, high) = text.split_once("..").unwrap_or((text, text));
    let range = low.trim().parse().ok().zip(high.trim().parse().ok()).map(|(low, high)| low..=high);
    range.filter(|range| !range.is_empty()).ok_or("write a number of 0 or more, or a rising range such as 2..4")
}
