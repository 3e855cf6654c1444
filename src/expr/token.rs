//! Cuts typed text into symbols, whichever keyboard or markup it came from.

use crate::game::{Letters, Number, Op};
use crate::text::{is_blank, narrow};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// Digits or a card's letter. `None` has too many digits to be any card or result.
    Number(Option<Number>),
    Op(Op),
    /// An opening bracket, with the ASCII bracket that closes it.
    Open(char),
    Close(char),
    /// LaTeX's `\frac`.
    Frac,
    Equals,
    Comma,
    Newline,
    /// An operator that the game doesn't allow.
    Illegal,
    Unknown,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    /// Counted in characters, from 1.
    pub column: usize,
}

const FUNCTIONS: &str =
    "sqrt cbrt root pow exp log ln mod bmod pmod factorial floor ceil lfloor lceil round int abs binom";
/// LaTeX commands that change only the look, in any case.
const LAYOUT: &str = "left right big bigl bigr bigg biggl biggr quad qquad displaystyle text textbf mathrm mathbf";

fn is_among(names: &str, word: &str) -> bool {
    names.split(' ').any(|name| name.eq_ignore_ascii_case(word))
}

pub fn tokenize(text: &str, letters: Letters) -> Vec<Token<'_>> {
    let mut tokens: Vec<Token> = Vec::with_capacity(16);
    let (mut rest, mut column) = (text, 1);
    // In `\frac15` each digit is an argument.
    let mut digit_arguments: u8 = 0;
    let mut escaped_brackets: usize = 0;
    while let Some(first) = rest.chars().next() {
        let (kind, bytes) = match narrow(first) {
            '0'..='9' if digit_arguments > 0 => number(&rest[..first.len_utf8()]),
            '0'..='9' => number(rest),
            '\\' => command(rest, &mut escaped_brackets),
            '&' if rest.starts_with("&=") => (None, 1),
            c if c.is_ascii_alphabetic() => word(rest, letters),
            c => (symbol(c), first.len_utf8()),
        };
        let (text, after) = rest.split_at(bytes);
        if let Some(kind) = kind {
            digit_arguments = match kind {
                Kind::Frac => 2,
                Kind::Number(_) => digit_arguments.saturating_sub(1),
                _ => 0,
            };
            push(&mut tokens, Token { kind, text, column });
        }
        (rest, column) = (after, column + text.chars().count());
    }
    tokens
}

/// Adds the token, settling the symbols whose meaning depends on the one before.
fn push<'a>(tokens: &mut Vec<Token<'a>>, mut token: Token<'a>) {
    let sign = |token: &Token| token.text.chars().next_back().map(narrow);
    let after_value = tokens.last().is_some_and(|last| matches!(last.kind, Kind::Number(_) | Kind::Close(_)));
    if let Some(last) = tokens.last_mut()
        && last.kind == token.kind
        && matches!(sign(last).zip(sign(&token)), Some(('*', '*') | ('/', '/')))
        && last.column + last.text.chars().count() == token.column
    {
        (last.kind, last.text) = (Kind::Illegal, if sign(last) == Some('*') { "**" } else { "//" });
        return;
    }
    if sign(&token) == Some('!') && !after_value {
        token.kind = Kind::Unknown;
    }
    tokens.push(token);
}

/// The length in bytes of the run that `wanted` accepts.
fn run(text: &str, wanted: fn(&char) -> bool) -> usize {
    text.find(|c| !wanted(&narrow(c))).unwrap_or(text.len())
}

fn number(text: &str) -> (Option<Kind>, usize) {
    let whole = run(text, char::is_ascii_digit);
    let decimals = text[whole..].strip_prefix(['.', '．']).map_or("", |after| after);
    let places = run(decimals, char::is_ascii_digit);
    let bytes = if places == 0 { whole } else { text.len() - decimals.len() + places };
    let numer = text[..bytes]
        .chars()
        .filter_map(|c| narrow(c).to_digit(10))
        .try_fold(0, |sum: i128, digit| sum.checked_mul(10)?.checked_add(digit.into()));
    let value = match decimals[..places].chars().count() {
        0 => numer.map(Number::from_integer),
        places => numer.zip(10_i128.checked_pow(places as u32)).map(|(numer, denom)| Number::new(numer, denom)),
    };
    (Some(Kind::Number(value)), bytes)
}

fn word(text: &str, letters: Letters) -> (Option<Kind>, usize) {
    let word = &text[..run(text, char::is_ascii_alphabetic)];
    let letter = |c: char| match narrow(c) {
        'x' | 'X' => Some(Kind::Op(Op::Mul)),
        c => letters.value(c).map(|card| Kind::Number(Some(Number::from_integer(card.into())))),
    };
    match word.chars().next() {
        // `KxQ` is three symbols.
        Some(first) if word.chars().all(|c| letter(c).is_some()) => (letter(first), first.len_utf8()),
        _ => (Some(name(word)), word.len()),
    }
}

fn name(word: &str) -> Kind {
    if is_among(FUNCTIONS, word) { Kind::Illegal } else { Kind::Unknown }
}

/// What follows a backslash: a LaTeX command, or a symbol escaped for LaTeX or Markdown.
fn command(text: &str, escaped_brackets: &mut usize) -> (Option<Kind>, usize) {
    let mut chars = text.chars();
    chars.next();
    let after = chars.as_str();
    let word = &after[..run(after, char::is_ascii_alphabetic)];
    let (kind, bytes) = match (word, chars.next()) {
        // Text that was escaped twice has `\\times`.
        ("", None | Some('\\')) => (None, 0),
        // To LaTeX these fence a formula and to Markdown they are brackets. Around no `=`, brackets suit both.
        ("", Some(c @ ('(' | '[')))
            if after
                .split_once(if c == '(' { "\\)" } else { "\\]" })
                .is_some_and(|(inside, _)| !inside.contains('=')) =>
        {
            *escaped_brackets += 1;
            (symbol(c), 1)
        }
        ("", Some(c @ (')' | ']'))) if *escaped_brackets > 0 => {
            *escaped_brackets -= 1;
            (symbol(c), 1)
        }
        ("", Some(',' | ';' | ':' | '!' | '(' | ')' | '[' | ']')) => (None, 1),
        ("", Some(c)) => (symbol(narrow(c)), c.len_utf8()),
        ("times" | "cdot" | "ast", _) => (Some(Kind::Op(Op::Mul)), word.len()),
        ("lbrack", _) => (symbol('['), word.len()),
        ("rbrack", _) => (symbol(']'), word.len()),
        ("div", _) => (Some(Kind::Op(Op::Div)), word.len()),
        ("frac" | "dfrac" | "tfrac" | "cfrac", _) => (Some(Kind::Frac), word.len()),
        _ if is_among(LAYOUT, word) => (None, word.len()),
        _ => (Some(name(word)), word.len()),
    };
    (kind, text.len() - after.len() + bytes)
}

fn symbol(c: char) -> Option<Kind> {
    Some(match c {
        '+' | '➕' | '﹢' => Kind::Op(Op::Add),
        '-' | '−' | '‐'..='―' | '➖' | '﹣' | 'ー' => Kind::Op(Op::Sub),
        '*' | '×' | '·' | '⋅' | '∙' | '•' | '・' | '∗' | '✕' | '✖' | '⨯' | '⨉' | '╳' | '﹡' => {
            Kind::Op(Op::Mul)
        }
        '/' | '÷' | ':' | '∶' | '∕' | '⁄' | '➗' => Kind::Op(Op::Div),
        '(' | '﹙' | '⟨' | '〈' | '《' => Kind::Open(')'),
        ')' | '﹚' | '⟩' | '〉' | '》' => Kind::Close(')'),
        '[' | '【' | '〔' | '〖' | '「' | '『' => Kind::Open(']'),
        ']' | '】' | '〕' | '〗' | '」' | '』' => Kind::Close(']'),
        '{' => Kind::Open('}'),
        '}' => Kind::Close('}'),
        '=' | '﹦' => Kind::Equals,
        ',' | ';' | '、' => Kind::Comma,
        '\n' => Kind::Newline,
        '^' | '!' | '%' | '√' | '∛' | '∜' | '⌊' | '⌈' | '¹' | '²' | '³' | '⁰' | '⁴'..='⁻' => {
            Kind::Illegal
        }
        '$' | '`' | '♠'..='♧' => return None,
        _ if is_blank(c) => return None,
        _ => Kind::Unknown,
    })
}
