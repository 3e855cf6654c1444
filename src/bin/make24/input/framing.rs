//! Where a row ends. Knowing that before it is parsed lets threads share a file, and keeps a
//! broken row from taking its neighbours with it.

use std::slice;

use memchr::{memchr2, memchr3_iter};

use super::cells::SEPARATORS;

#[derive(Clone, Copy, PartialEq)]
pub enum Framing {
    Lines,
    /// Lines, but a quoted cell may hold line breaks. It has the separator, once that is known.
    Cells(Option<u8>),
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
        match self {
            Self::Lines => memchr2(b'\n', b'\r', text).or(is_all.then_some(text.len())),
            Self::Cells(separator) => cut_cells(text, separator.as_ref().map_or(SEPARATORS, slice::from_ref), is_all),
            Self::Values => cut_value(text).or(is_all.then_some(text.len())),
        }
    }
}

/// A quote opens a cell only at the cell's start, and is just a character anywhere else. A cell may span lines
/// only if its closing quote ends it. Otherwise the opening quote was a stray one, and the row ends with that
/// line, or it would swallow the rows up to the next quote.
fn cut_cells(text: &[u8], separators: &[u8], is_all: bool) -> Option<usize> {
    let is_edge = |byte: &u8| separators.contains(byte) || b"\r\n".contains(byte);
    let (mut is_quoted, mut first_break_in_cell) = (false, None);
    let mut marks = memchr3_iter(b'"', b'\n', b'\r', text);
    while let Some(at) = marks.next() {
        match (text[at], is_quoted) {
            (b'"', false) => is_quoted = text[..at].last().is_none_or(is_edge),
            (b'"', true) if text.get(at + 1) == Some(&b'"') => _ = marks.next(),
            (b'"', true) => {
                let ends_cell = text[at + 1..].iter().find(|&&byte| byte != b' ').is_none_or(is_edge);
                if !ends_cell && first_break_in_cell.is_some() {
                    return first_break_in_cell;
                }
                (is_quoted, first_break_in_cell) = (false, None);
            }
            (_, false) => return Some(at),
            (_, true) => first_break_in_cell = first_break_in_cell.or(Some(at)),
        }
    }
    is_all.then(|| first_break_in_cell.unwrap_or(text.len()))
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
