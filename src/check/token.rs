//! Cuts typed text into symbols, whichever keyboard or markup it came from.

use itertools::Itertools;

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
    /// `≠`
    Differs,
    Comma,
    /// An operator that no rules allow, such as a root.
    Illegal,
    /// Letters of any script that mean none of the above.
    Word,
    Unknown,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    /// Where it begins in what was cut, in bytes.
    pub start: usize,
}

impl Token<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub fn is_number(&self) -> bool {
        matches!(self.kind, Kind::Number(_))
    }

    pub fn starts_value(&self) -> bool {
        matches!(self.kind, Kind::Number(_) | Kind::Open(_) | Kind::Frac)
    }

    pub fn ends_value(&self) -> bool {
        matches!(self.kind, Kind::Number(_) | Kind::Close(_) | Kind::Op(Op::Fact))
    }

    /// Whether it is an operator, legal or not.
    pub fn is_sign(&self) -> bool {
        matches!(self.kind, Kind::Op(_) | Kind::Frac | Kind::Illegal)
    }

    /// Whether it is `=` or `≠`.
    pub fn is_relation(&self) -> bool {
        matches!(self.kind, Kind::Equals | Kind::Differs)
    }

    pub fn is_prose(&self) -> bool {
        matches!(self.kind, Kind::Word | Kind::Unknown)
    }
}

#[rustfmt::skip]
const FUNCTIONS: &[&str] = &[
    "sqrt", "cbrt", "root", "pow", "exp", "log", "ln", "mod", "bmod",
    "pmod", "factorial", "floor", "ceil", "lfloor", "lceil", "round", "int", "abs", "binom",
];
const NO_LOGARITHM: &str = "console.log";
/// LaTeX commands that change only the look, in any case.
#[rustfmt::skip]
const LAYOUT: &[&str] = &[
    "left", "right", "big", "bigl", "bigr", "bigg", "biggl", "biggr", "quad",
    "qquad", "displaystyle", "text", "textbf", "mathrm", "mathbf", "boxed",
];
/// Words that are signs where they stand between two values. A bare 除 isn't one: formally it divides the other way round.
const SIGN_WORDS: [(&[&str], Kind); 5] = [
    (&["plus", "加", "加上", "再加", "再加上"], Kind::Op(Op::Add)),
    (&["minus", "减", "減", "减去", "減去", "再减", "再减去"], Kind::Op(Op::Sub)),
    (&["times", "multiplied by", "乘", "乘以", "乘上", "再乘", "再乘以"], Kind::Op(Op::Mul)),
    (&["divided by", "除以", "再除以"], Kind::Op(Op::Div)),
    (&["equals", "makes", "gives", "is", "等于", "等於", "得", "得到"], Kind::Equals),
];

/// The raised characters of an exponent, and what each stands for.
const RAISED: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾";
const LOWERED: &str = "0123456789+-()";
/// How far ahead a word or an escaped bracket is examined, which keeps the time linear.
const MAX_LETTER_SYMBOLS: usize = 24;
const MAX_BRACKETED_BYTES: usize = 400;

fn is_among(names: &[&str], word: &str) -> bool {
    names.iter().any(|name| name.eq_ignore_ascii_case(word))
}

pub fn tokenize(text: &str, letters: Letters) -> Vec<Token<'_>> {
    let mut tokens: Vec<Token> = Vec::with_capacity(12);
    let mut rest = text;
    // In `\frac15` each digit is an argument.
    let mut digit_arguments: u8 = 0;
    let mut escaped_brackets: usize = 0;
    while let Some(first) = rest.chars().next() {
        let start = text.len() - rest.len();
        let (kind, bytes) = match narrow(first) {
            '0'..='9' if digit_arguments > 0 => number(&rest[..first.len_utf8()]),
            '0'..='9' => number(rest),
            '\\' => command(rest, &mut escaped_brackets),
            '&' if rest.starts_with("&=") => (None, 1),
            '-' | '=' if rest[first.len_utf8()..].starts_with('>') => arrow(rest, first.len_utf8() + 1, &tokens),
            '→' => arrow(rest, first.len_utf8(), &tokens),
            '!' if rest.starts_with("!=") && text[..start].ends_with(' ') => (Some(Kind::Differs), 2),
            '!' if is_exclamation(&tokens, &rest[first.len_utf8()..]) => (Some(Kind::Unknown), first.len_utf8()),
            '*' if rest[first.len_utf8()..].starts_with(first) => (Some(Kind::Op(Op::Pow)), 2 * first.len_utf8()),
            '/' if rest[first.len_utf8()..].starts_with(first) => (Some(Kind::Illegal), 2 * first.len_utf8()),
            '¹' | '²' | '³' | '⁰' | '⁴'..='⁻' => (None, push_exponent(&mut tokens, rest, start, letters)),
            c if c.is_alphabetic() && c != 'ー' => sign_word(rest, &tokens).unwrap_or_else(|| word(rest, letters)),
            c => (symbol(c), first.len_utf8()),
        };
        if let Some(kind) = kind {
            digit_arguments = match kind {
                Kind::Frac => 2,
                Kind::Number(_) => digit_arguments.saturating_sub(1),
                _ => 0,
            };
            tokens.push(Token { kind, text: &rest[..bytes], start });
        }
        rest = &rest[bytes..];
    }
    tokens
}

/// Whether a `!` only exclaims. It does after a word, and after a result that the arithmetic doesn't go on from.
fn is_exclamation(before: &[Token], after: &str) -> bool {
    // The braces are those of `= \boxed{24}!`.
    let mut kinds =
        before.iter().rev().map(|token| token.kind).filter(|kind| !matches!(kind, Kind::Open('}') | Kind::Close('}')));
    let is_result = match (kinds.next(), kinds.next(), kinds.next(), kinds.next()) {
        // In `24 = 4!` the result comes first.
        (Some(last), Some(Kind::Equals), Some(first @ Kind::Number(_)), None | Some(Kind::Comma | Kind::Word)) => {
            last == first
        }
        (last, relation, ..) => matches!((last, relation), (Some(Kind::Number(_)), Some(Kind::Equals))),
    };
    let mut next = after.chars().map(narrow).filter(|&c| !is_blank(c));
    let goes_on = matches!(next.next().and_then(symbol), Some(Kind::Op(_) | Kind::Equals))
        && next.next().is_some_and(|c| c.is_ascii_digit() || c == '(');
    !before.last().is_some_and(Token::ends_value) || (is_result && !goes_on)
}

/// An arrow of this many bytes gives the result in `3*8 → 24`. Anywhere else it is punctuation.
fn arrow(text: &str, bytes: usize, before: &[Token]) -> (Option<Kind>, usize) {
    let is_before_a_result = text[bytes..].trim().parse::<u32>().is_ok();
    let gives_result = is_before_a_result && ends_in_working(before) && !before.iter().any(Token::is_relation);
    (Some(if gives_result { Kind::Equals } else { Kind::Unknown }), bytes)
}

/// Whether something has just been worked out, as nothing has in "the product of 3 and 8".
fn ends_in_working(tokens: &[Token]) -> bool {
    match tokens {
        [.., Token { kind: Kind::Close(_) | Kind::Op(Op::Fact), .. }] => true,
        [.., Token { kind: Kind::Op(_), .. }, last] => last.is_number(),
        _ => false,
    }
}

/// Drops each `**` that is Markdown's bold and not a power, and says how many there were.
pub fn drop_bold(tokens: &mut Vec<Token>) -> usize {
    let marks: Vec<usize> = tokens.iter().positions(|token| token.text == "**").collect();
    let bold: Vec<usize> = marks.iter().copied().filter(|&at| !is_power(tokens, at, marks.len() > 1)).collect();
    for &at in bold.iter().rev() {
        tokens.remove(at);
    }
    bold.len()
}

/// A power stands between two values. Bold comes in pairs and hugs its text, as in `**Step 1** 3+5`.
fn is_power(tokens: &[Token], at: usize, has_a_pair: bool) -> bool {
    let ([.., base], [mark, next, after @ ..]) = tokens.split_at(at) else { return false };
    let is_signed = |digits: &Token| next.is_sign() && mark.end() == next.start && next.end() == digits.start;
    let has_exponent = match after.first() {
        // The brackets of `**3*8** (all used)` hold words.
        Some(inside) if matches!(next.kind, Kind::Open(_)) => !inside.is_prose(),
        Some(digits) if is_signed(digits) => digits.starts_value(),
        _ => next.starts_value(),
    };
    let is_lopsided = (base.end() == mark.start) != (mark.end() == next.start);
    base.ends_value() && has_exponent && !(has_a_pair && is_lopsided)
}

/// Adds the raised characters that begin the text, as if `²` were `^{2}`, and gives their length in bytes.
fn push_exponent<'a>(tokens: &mut Vec<Token<'a>>, text: &'a str, start: usize, letters: Letters) -> usize {
    let text = &text[..run(text, |&c| RAISED.contains(c))];
    let lower = |raised: char| RAISED.chars().zip(LOWERED.chars()).find(|pair| pair.0 == raised).map(|pair| pair.1);
    let exponent: String = text.chars().filter_map(lower).collect();
    let lowered = format!("^{{{exponent}}}");
    tokens.extend(tokenize(&lowered, letters).iter().map(|token| Token { kind: token.kind, text, start }));
    text.len()
}

fn sign_word(text: &str, before: &[Token]) -> Option<(Option<Kind>, usize)> {
    before.last().filter(|last| last.ends_value())?;
    let words = SIGN_WORDS.iter().flat_map(|&(words, kind)| words.iter().map(move |&word| (word, kind)));
    let (word, kind) = words.into_iter().find(|&(word, kind)| {
        let next =
            text.strip_prefix(word).and_then(|after| after.trim_start_matches([' ', '$']).chars().next()).map(narrow);
        next.is_some_and(|next| next.is_ascii_digit() || (kind != Kind::Equals && "([ATJQK".contains(next)))
    })?;
    (kind != Kind::Equals || ends_in_working(before)).then_some((Some(kind), word.len()))
}

/// The length in bytes of the run that `wanted` accepts.
fn run(text: &str, wanted: fn(&char) -> bool) -> usize {
    text.find(|c| !wanted(&narrow(c))).unwrap_or(text.len())
}

fn number(text: &str) -> (Option<Kind>, usize) {
    let whole = run(text, char::is_ascii_digit);
    let decimals = text[whole..].strip_prefix(['.', '．']).map_or("", |after| after);
    let places = run(decimals, char::is_ascii_digit);
    if let (0, Ok(card)) = (places, text[..whole].parse::<u32>()) {
        return (Some(Kind::Number(Some(Number::from_integer(card.into())))), whole);
    }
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
    if text.starts_with(NO_LOGARITHM) {
        return (Some(Kind::Word), NO_LOGARITHM.len());
    } else if word.is_empty() {
        return (Some(Kind::Word), run(text, |c| c.is_alphabetic() && !c.is_ascii()));
    }
    let letter = |c: char| match narrow(c) {
        'x' | 'X' => Some(Kind::Op(Op::Mul)),
        c => letters.value(c).map(|card| Kind::Number(Some(Number::from_integer(card.into())))),
    };
    let is_times = |kind| kind == Some(Kind::Op(Op::Mul));
    match word.chars().next() {
        // `KxQ` is three symbols, and `at` is a word.
        Some(first)
            if word.chars().map(letter).enumerate().all(|(i, kind)| {
                i < MAX_LETTER_SYMBOLS && kind.is_some() && (is_times(kind) == is_times(letter(first))) == (i % 2 == 0)
            }) =>
        {
            (letter(first), first.len_utf8())
        }
        _ => (Some(name(word)), word.len()),
    }
}

fn name(word: &str) -> Kind {
    if is_among(FUNCTIONS, word) { Kind::Illegal } else { Kind::Word }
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
        ("", Some(c @ ('(' | '['))) if closes_before_any_equals(after, if c == '(' { b')' } else { b']' }) => {
            *escaped_brackets += 1;
            (symbol(c), 1)
        }
        ("", Some(c @ (')' | ']'))) if *escaped_brackets > 0 => {
            *escaped_brackets -= 1;
            (symbol(c), 1)
        }
        ("", Some(',' | ';' | ':' | '!' | '(' | ')' | '[' | ']')) => (None, 1),
        ("", Some('*')) if after.starts_with(r"*\*") => (Some(Kind::Op(Op::Pow)), 3),
        ("", Some(c)) => (symbol(narrow(c)), c.len_utf8()),
        ("times" | "cdot" | "ast", _) => (Some(Kind::Op(Op::Mul)), word.len()),
        ("lbrack", _) => (symbol('['), word.len()),
        ("rbrack", _) => (symbol(']'), word.len()),
        ("neq" | "ne", _) => (Some(Kind::Differs), word.len()),
        ("approx", _) => (Some(Kind::Equals), word.len()),
        ("div", _) => (Some(Kind::Op(Op::Div)), word.len()),
        ("frac" | "dfrac" | "tfrac" | "cfrac", _) => (Some(Kind::Frac), word.len()),
        _ if is_among(LAYOUT, word) => (None, word.len()),
        _ => (Some(name(word)), word.len()),
    };
    (kind, text.len() - after.len() + bytes)
}

fn closes_before_any_equals(text: &str, closer: u8) -> bool {
    let pairs = text.as_bytes().windows(2).take(MAX_BRACKETED_BYTES);
    pairs.take_while(|pair| pair[0] != b'=').any(|pair| pair == [b'\\', closer])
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
        '=' | '﹦' | '🟰' | '≈' => Kind::Equals,
        ',' | ';' | '、' => Kind::Comma,
        '≠' => Kind::Differs,
        '^' => Kind::Op(Op::Pow),
        '!' => Kind::Op(Op::Fact),
        '%' | '√' | '∛' | '∜' | '⌊' | '⌈' => Kind::Illegal,
        '$' | '`' | '♠'..='♧' => return None,
        _ if is_blank(c) => return None,
        _ => Kind::Unknown,
    })
}
