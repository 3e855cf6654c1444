//! Where a row ends. Knowing that before it is parsed lets threads share a file, and keeps a
//! broken row from taking its neighbours with it.

use memchr::{memchr2, memchr3_iter};

#[derive(Clone, Copy, PartialEq)]
pub enum Framing {
    Lines,
    /// Lines, but a quoted cell between these separators may hold line breaks.
    Cells(&'static [u8]),
    /// JSON values in any layout. The bracket that closes an array of them is a row of its own.
    Values,
}

impl Framing {
    /// The length of what lies before the first row.
    pub fn gap(self, text: &[u8]) -> usize {
        let gaps: &[u8] = if self == Self::Values { b"\r\n\t ," } else { b"\r\n" };
        text.iter().take_while(|byte| gaps.contains(byte)).count()
    }

    /// The length of the row that the text begins with, unless it takes more text to tell.
    pub fn cut(self, text: &[u8], is_all: bool) -> Option<usize> {
        let first_line = || memchr2(b'\n', b'\r', text).or(is_all.then_some(text.len()));
        match self {
            Self::Lines => first_line(),
            Self::Cells(separators) => cut_cells(text, separators, is_all, first_line),
            Self::Values => cut_value(text).or(is_all.then_some(text.len())),
        }
    }
}

/// Only a row whose every quote is in its proper place may span lines. Else a stray quote would
/// swallow the rows up to the next one.
fn cut_cells(text: &[u8], separators: &[u8], is_all: bool, first_line: impl Fn() -> Option<usize>) -> Option<usize> {
    let is_edge = |byte: &u8| separators.contains(byte) || b"\"\r\n".contains(byte);
    let mut is_quoted = false;
    for at in memchr3_iter(b'"', b'\n', b'\r', text) {
        match (text[at], is_quoted) {
            (b'"', false) if text[..at].last().is_none_or(is_edge) => is_quoted = true,
            (b'"', true) if text.get(at + 1).is_none_or(|byte| is_edge(byte) || *byte == b' ') => is_quoted = false,
            (b'"', _) => return first_line(),
            (_, false) => return Some(at),
            (_, true) => {}
        }
    }
    is_all.then(|| if is_quoted { first_line() } else { Some(text.len()) })?
}

fn cut_value(text: &[u8]) -> Option<usize> {
    let mut depth = 0_usize;
    for at in outside_strings(text) {
        match (text[at], depth) {
            (b']' | b'}' | b',' | b'\n', 0) => return Some(at.max(1)),
            (b']' | b'}', 1) => return Some(at + 1),
            (b']' | b'}', _) => depth -= 1,
            (b'[' | b'{', _) => depth += 1,
            _ => {}
        }
    }
    None
}

/// The places of the bytes that are in no JSON string.
pub fn outside_strings(text: &[u8]) -> impl Iterator<Item = usize> {
    let mut at = 0;
    std::iter::from_fn(move || {
        while *text.get(at)? == b'"' {
            at += 1;
            loop {
                at += memchr2(b'"', b'\\', text.get(at..)?)? + 1;
                if text[at - 1] == b'"' {
                    break;
                }
                at += 1;
            }
        }
        at += 1;
        Some(at - 1)
    })
}
