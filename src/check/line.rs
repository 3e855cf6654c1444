//! Parts a line into its arithmetic and the prose around it.

use std::cell::OnceCell;
use std::ops::{Deref, Range};

use super::phrases::{ALTERNATIVES, LABELS, NOTES, may_hold_a_label};
use crate::expr::{Kind, Token, tokenize};
use crate::game::{Letters, Op};
use crate::text::{is_blank, narrow};

/// Marks that may follow an answer.
const PUNCTUATION: [&str; 18] =
    [".", "．", "。", "!", "！", "?", "\"", "'", "”", "_", "|", "✓", "✔", "✅", "→", "->", "=>", "🎉"];

pub struct Line<'a> {
    pub text: &'a str,
    tokens: Vec<Token<'a>>,
    pub pieces: Vec<Piece>,
    /// Where the text after a label such as `Answer:` begins.
    pub after_label: Option<usize>,
}

/// A run of tokens that should be one expression or equation.
pub struct Piece {
    tokens: Range<usize>,
    /// Only a comma, a space or an "or" parts it from the one before, so it is no answer without that.
    pub is_tied: bool,
}

/// A line that is cut up only if it is looked at. Most of a long reply never is.
pub struct LazyLine<'a> {
    source: &'a str,
    letters: Letters,
    line: OnceCell<Line<'a>>,
}

impl<'a> LazyLine<'a> {
    pub fn new(source: &'a str, letters: Letters) -> Self {
        Self { source, letters, line: OnceCell::new() }
    }

    pub fn has_label(&self) -> bool {
        may_hold_a_label(self.source) && self.after_label.is_some()
    }
}

impl<'a> Deref for LazyLine<'a> {
    type Target = Line<'a>;

    fn deref(&self) -> &Line<'a> {
        self.line.get_or_init(|| Line::new(self.source, self.letters))
    }
}

/// The lines of a text, the last first. An expression or an equation that runs on over several is one.
pub fn from_the_end(text: &str) -> impl Iterator<Item = &str> {
    let is_markup = |c: char| is_blank(c) || matches!(c, '$' | '&' | '\\' | '`');
    let runs_on = move |before: &str, line: &str| {
        let (before, line) = (before.trim_end_matches(is_markup), line.trim_start_matches(is_markup));
        let is_signed = |signs: &[char], text: &str| {
            text.starts_with(signs) && text.chars().nth(1).is_some_and(|c| c.is_numeric() || c == '(')
        };
        let ends_in_sign = before.strip_suffix(['+', '-', '*', '/', '×', '÷', '−', '=', '＝']).is_some_and(|rest| {
            rest.trim_end_matches(' ').ends_with(|c: char| c.is_numeric() || matches!(narrow(c), ')' | ']'))
        });
        ends_in_sign
            || (line.starts_with(['=', '＝']) && !line.starts_with("=>") && !line.starts_with("=="))
            || is_signed(&['+', '*', '/', '×', '÷'], line)
    };
    let mut rest = Some(text);
    std::iter::from_fn(move || {
        let text = rest?;
        let (mut start, mut end) = (text.len(), text.len());
        while let Some(at) = memchr::memrchr2(b'\n', b'\r', &text.as_bytes()[..start]) {
            let before = text[..at].trim_end();
            if !runs_on(before, &text[at + 1..end]) {
                rest = Some(before);
                return Some(&text[at + 1..]);
            }
            (start, end) = (before.len(), before.len());
        }
        rest = None;
        Some(text)
    })
}

fn is_prose(token: &Token) -> bool {
    matches!(token.kind, Kind::Word | Kind::Unknown)
}

fn is_one_of(words: &[&str], token: &Token) -> bool {
    is_prose(token) && words.iter().any(|word| word.eq_ignore_ascii_case(token.text))
}

fn is_colon(token: &Token) -> bool {
    matches!(token.text, ":" | "：")
}

impl<'a> Line<'a> {
    pub fn new(text: &'a str, letters: Letters) -> Self {
        let mut line = Self { text, tokens: tokenize(text, letters), pieces: Vec::new(), after_label: None };
        line.drop_list_marks();
        if line.tokens.iter().any(is_prose) {
            line.drop_notes();
            line.spread_prose();
            line.drop_label();
        }
        line.cut_pieces();
        line
    }

    pub fn tokens(&self, piece: &Piece) -> &[Token<'a>] {
        &self.tokens[piece.tokens.clone()]
    }

    /// Where the piece lies in the text.
    pub fn span(&self, piece: &Piece) -> Range<usize> {
        self.tokens[piece.tokens.start].start..self.tokens[piece.tokens.end - 1].end()
    }

    pub fn has_words(&self) -> bool {
        self.tokens.iter().any(|token| token.kind == Kind::Word)
    }

    /// Drops a bullet, or the `1.`, `1)` or `(1)` of a list. The marks that count on from it part steps as commas do.
    fn drop_list_marks(&mut self) {
        let has_result = self.tokens.iter().any(|token| token.kind == Kind::Equals);
        let (length, index) = match self.tokens.as_slice() {
            [bullet, next, ..] if matches!(bullet.text, "-" | "*" | "•") && bullet.end() < next.start => (1, None),
            // With no result, `(1) 2*3*4` is a product.
            tokens => match list_mark(tokens).filter(|&(length, _)| length == 2 || has_result) {
                Some((length, index)) => (length, Some(index)),
                None => return,
            },
        };
        self.tokens.drain(..length);
        let Some(mut index) = index else { return };
        let mut depth = 0;
        for at in 1..self.tokens.len() {
            let (last, rest) = (self.tokens[at - 1], &mut self.tokens[at..]);
            depth += i32::from(matches!(last.kind, Kind::Open(_))) - i32::from(matches!(last.kind, Kind::Close(_)));
            if depth == 0
                && last.end() < rest[0].start
                && !matches!(last.kind, Kind::Op(_) | Kind::Equals)
                && list_mark(rest) == Some((length, index + 1))
            {
                rest[..length].iter_mut().for_each(|token| token.kind = Kind::Comma);
                index += 1;
            }
        }
    }

    /// `(left: 8/3 3 8)`
    fn drop_notes(&mut self) {
        let mut from = 0;
        while let Some(word) = self.tokens[from..].iter().position(|token| is_one_of(&NOTES, token)).map(|at| from + at)
        {
            let rest = &self.tokens[word..];
            let end = rest
                .iter()
                .position(|token| matches!(token.kind, Kind::Close(')') | Kind::Equals))
                .unwrap_or(rest.len());
            from = word + end;
            if rest.get(end).is_none_or(|token| token.kind != Kind::Equals)
                && rest.iter().take(3).any(|token| is_colon(token) || token.is_number())
            {
                self.tokens[word..from].iter_mut().for_each(|token| token.kind = Kind::Unknown);
            }
        }
    }

    /// Signs and letters that belong to the words beside them are prose too, and so are brackets around words.
    fn spread_prose(&mut self) {
        let tokens = &mut self.tokens;
        let mut open: Vec<(usize, bool)> = Vec::new();
        for i in 0..tokens.len() {
            let token = tokens[i];
            if is_punctuation_or_a_word(&tokens[..i], &token, tokens.get(i + 1)) {
                tokens[i].kind = Kind::Unknown;
            }
            match tokens[i].kind {
                Kind::Open(_) => open.push((i, false)),
                Kind::Close(_) => {
                    if let Some((opener, true)) = open.pop() {
                        (tokens[opener].kind, tokens[i].kind) = (Kind::Unknown, Kind::Unknown);
                    }
                }
                kind if kind == Kind::Word || is_one_of(&NOTES, &token) => {
                    open.last_mut().into_iter().for_each(|(_, holds_words)| *holds_words = true);
                }
                _ => {}
            }
        }
    }

    /// Drops all up to the last `Answer:` or `the answer is`.
    fn drop_label(&mut self) {
        let ends =
            self.tokens.iter().enumerate().rev().filter(|(_, token)| is_one_of(&LABELS, token)).map(|(at, label)| {
                let marks =
                    self.tokens[at + 1..].iter().take_while(|token| token.kind == Kind::Unknown || token.text == "is");
                let is_marked = !label.text.is_ascii()
                    || marks.clone().any(|mark| is_colon(mark) || mark.text == "is")
                    || at + 1 == self.tokens.len();
                let is_denied = self.tokens[..at]
                    .iter()
                    .rev()
                    .take(3)
                    .any(|token| is_one_of(&["no", "wrong", "your", "previous", "没有"], token));
                (is_marked && !is_denied).then_some(at + marks.count())
            });
        if let Some(last) = ends.flatten().next() {
            self.after_label = Some(self.tokens[last].end());
            self.tokens.drain(..=last);
        }
    }

    fn cut_pieces(&mut self) {
        let tokens = &self.tokens;
        let is_gap = |token: &Token| is_prose(token) || token.kind == Kind::Comma;
        let has_words = self.has_words();
        let mut start = 0;
        for end in 0..=tokens.len() {
            let is_cut = tokens.get(end).is_none_or(is_gap);
            if !is_cut && !starts_a_step(&tokens[start..], end - start) {
                continue;
            }
            let run = &tokens[start..end];
            let numbers = run.iter().filter(|token| token.is_number()).count();
            // `4(6)` is a product, and `(3 3 8 8)` only a list.
            let has_sign = run.iter().enumerate().any(|(at, token)| match token.kind {
                Kind::Open(_) => at > 0,
                kind => matches!(kind, Kind::Op(_) | Kind::Illegal | Kind::Frac),
            });
            // Among words, or as the `2.` of a list, a lone number is no arithmetic.
            let is_index =
                !self.pieces.is_empty() && run.len() == 1 && tokens.get(end).is_some_and(|mark| mark.text == ".");
            let is_arithmetic = if has_words || is_index { numbers > 1 && has_sign } else { numbers > 0 };
            if is_arithmetic {
                let between = &tokens[self.pieces.last().map_or(start, |piece| piece.tokens.end)..start];
                let mut words = between.iter().filter(|token| token.kind == Kind::Word).peekable();
                let is_tied = !self.pieces.is_empty()
                    && (words.peek().is_none() || words.any(|word| is_one_of(&ALTERNATIVES, word)));
                self.pieces.push(Piece { tokens: start..end, is_tied });
            }
            start = end + usize::from(is_cut);
        }
        // Among words, earlier pieces are only remarks.
        let first = if has_words { self.pieces.len().saturating_sub(1) } else { 0 };
        if let Some(last) = (first..self.pieces.len()).find(|&i| !ends_well(tokens, self.pieces[i].tokens.clone())) {
            // The parser then names what doesn't belong.
            self.pieces.truncate(last + 1);
            self.pieces[last].tokens.end = tokens.len();
        }
    }
}

/// How many tokens the `1.`, `1)` or `(1)` that begins these takes, and its number.
fn list_mark(tokens: &[Token]) -> Option<(usize, u8)> {
    let (length, index) = match tokens {
        [open, index, close, next, ..] if matches!((open.kind, close.kind), (Kind::Open(_), Kind::Close(_))) => {
            (next.is_number() && close.end() < next.start).then_some((3, index))?
        }
        [index, mark, next, ..] if matches!(mark.text, "." | "．" | "、" | ")" | "）") => {
            (!matches!(next.kind, Kind::Op(_)) || (next.text == "-" && mark.end() < next.start))
                .then_some((2, index))?
        }
        _ => return None,
    };
    Some((length, index.text.parse().ok().filter(|&index| index < 100)?))
}

/// Whether what reads as a card or a sign is, among these neighbours, the word "a", a colon, an italic or a dash.
fn is_punctuation_or_a_word(before: &[Token], token: &Token, next: Option<&Token>) -> bool {
    let last = before.last();
    let is_op = |token: Option<&Token>| token.is_some_and(|token| matches!(token.kind, Kind::Op(_)));
    let is_beside_prose = last.is_some_and(is_prose) || next.is_some_and(is_prose);
    let is_before_a_space = next.is_some_and(|next| token.end() < next.start);
    match token.kind {
        Kind::Number(_) => {
            token.text.starts_with(char::is_alphabetic) && is_beside_prose && !is_op(last) && !is_op(next)
        }
        Kind::Op(Op::Div) if is_colon(token) => {
            let is_set_as_a_colon = next.is_none()
                || token.text == "："
                || (is_before_a_space && last.is_some_and(|last| last.end() == token.start));
            // As in `Step 1: 3 + 5`.
            let ends_a_heading = before.iter().rev().take(12).any(is_prose) && !is_op(before.iter().nth_back(1));
            is_beside_prose || (is_set_as_a_colon && ends_a_heading)
        }
        Kind::Op(Op::Mul) => token.text == "*" && last.is_some_and(|last| is_colon(last) && is_prose(last)),
        Kind::Op(Op::Sub) => last.is_some_and(is_prose) && (is_before_a_space || token.text == "—"),
        _ => false,
    }
}

/// Whether the token at `at` begins another step with only a space before it, as the second 8 of `5+3=8 8+4=12` does.
fn starts_a_step(tokens: &[Token], at: usize) -> bool {
    let (Some(last), [next, after, ..]) = (tokens[..at].last(), &tokens[at..]) else { return false };
    let is_signed = next.kind == Kind::Op(Op::Sub) && next.end() == after.start;
    let is_result = || match tokens[..at].iter().rev().take(9).position(|token| token.kind == Kind::Equals) {
        Some(length) => {
            tokens[at - length + 1..at].iter().all(|token| !matches!(token.kind, Kind::Op(Op::Add | Op::Sub | Op::Mul)))
        }
        None => false,
    };
    last.ends_value()
        && last.end() < next.start
        && (next.starts_value() || is_signed)
        && is_result()
        && tokens[at..].iter().take(64).any(|token| token.kind == Kind::Equals)
}

/// Whether what follows a piece leaves it whole: anything may follow a result, and words may follow in a sentence.
fn ends_well(tokens: &[Token], piece: Range<usize>) -> bool {
    let Some(next) = tokens.get(piece.end) else { return true };
    let has_result = tokens[piece.clone()].iter().any(|token| token.kind == Kind::Equals);
    let is_apart = tokens[piece.end - 1].end() < next.start || !next.text.is_ascii();
    let is_in_a_sentence = tokens[..piece.start].iter().any(|token| token.kind == Kind::Word);
    has_result
        || next.kind == Kind::Comma
        || matches!(&tokens[piece.end..], [Token { text: "<", .. }, Token { text: "|" | "｜", .. }, ..])
        || PUNCTUATION.contains(&next.text)
        || matches!(next.text, "(" | ")" | "（" | "）" | "}")
        || (next.kind == Kind::Word && is_apart && is_in_a_sentence)
}
