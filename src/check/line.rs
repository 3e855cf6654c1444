//! Parts a line into its arithmetic and the prose around it.

use std::ops::Range;

use super::phrases::{ALTERNATIVES, LABELS, NOTES};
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
    token.kind == Kind::Word && words.iter().any(|word| word.eq_ignore_ascii_case(token.text))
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

    /// `- `, `1.`, `2)` and `(3)`.
    fn drop_list_marks(&mut self) {
        let is_index = |token: &Token| token.is_number() && token.text.len() <= 2;
        let marks = match self.tokens.as_slice() {
            [bullet, next, ..] if matches!(bullet.text, "-" | "*" | "•") && bullet.end() < next.start => 1,
            [index, mark, next, ..]
                if is_index(index)
                    && matches!(mark.text, "." | "．" | "、" | ")" | "）")
                    && !matches!(next.kind, Kind::Op(_)) =>
            {
                2
            }
            [
                Token { kind: Kind::Open(_), .. },
                index,
                close @ Token { kind: Kind::Close(_), .. },
                next,
                ..,
                Token { kind: Kind::Equals, .. },
                _,
            ] if is_index(index) && next.is_number() && close.end() < next.start => 3,
            _ => 0,
        };
        self.tokens.drain(..marks);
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

    /// Signs and letters that belong to the words beside them are prose too.
    fn spread_prose(&mut self) {
        let tokens = &mut self.tokens;
        let mut open: Vec<(usize, bool)> = Vec::new();
        for i in 0..tokens.len() {
            let (token, before, after) = (tokens[i], i.checked_sub(1).map(|i| tokens[i]), tokens.get(i + 1).copied());
            let (after_prose, before_prose) =
                (before.as_ref().is_some_and(is_prose), after.as_ref().is_some_and(is_prose));
            let is_op = |token: Option<Token>| token.is_some_and(|token| matches!(token.kind, Kind::Op(_)));
            let is_letter = token.is_number() && token.text.starts_with(char::is_alphabetic);
            let is_punctuation = |next: Token| {
                token.text == "："
                    || (token.end() < next.start && before.is_some_and(|before| before.end() == token.start))
            };
            if (is_letter && (after_prose || before_prose) && !is_op(before) && !is_op(after))
                || (is_colon(&token)
                    && (after_prose
                        || before_prose
                        || (after.is_none_or(is_punctuation)
                            && tokens[..i].iter().rev().take(12).any(is_prose)
                            && !is_op(i.checked_sub(2).map(|i| tokens[i])))))
                || (token.text == "*" && before.is_some_and(|before| is_colon(&before) && is_prose(&before)))
                || (token.kind == Kind::Op(Op::Sub)
                    && after_prose
                    && after.is_some_and(|after| token.end() < after.start))
            {
                tokens[i].kind = Kind::Unknown;
            }
            match tokens[i].kind {
                Kind::Open(_) => open.push((i, false)),
                Kind::Word => open.last_mut().into_iter().for_each(|(_, holds_words)| *holds_words = true),
                Kind::Unknown if is_one_of(&NOTES, &Token { kind: Kind::Word, ..token }) => {
                    open.last_mut().into_iter().for_each(|(_, holds_words)| *holds_words = true)
                }
                Kind::Close(_) => {
                    if let Some((opener, true)) = open.pop() {
                        (tokens[opener].kind, tokens[i].kind) = (Kind::Unknown, Kind::Unknown);
                    }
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
            let (numbers, has_sign) = (
                run.iter().filter(|token| token.is_number()).count(),
                run.iter().any(|token| matches!(token.kind, Kind::Op(_) | Kind::Illegal | Kind::Frac | Kind::Open(_))),
            );
            // Among words, or as the `2.` of a list, a lone number is no arithmetic.
            let is_index =
                !self.pieces.is_empty() && run.len() == 1 && tokens.get(end).is_some_and(|mark| mark.text == ".");
            if if has_words || is_index { numbers > 1 && has_sign } else { numbers > 0 } {
                let between = &tokens[self.pieces.last().map_or(start, |piece| piece.tokens.end)..start];
                let mut words = between.iter().filter(|token| token.kind == Kind::Word).peekable();
                let is_tied = !self.pieces.is_empty()
                    && (words.peek().is_none() || words.any(|word| is_one_of(&ALTERNATIVES, word)));
                self.pieces.push(Piece { tokens: start..end, is_tied });
            }
            start = end + usize::from(is_cut);
        }
        if let Some(last) = self.pieces.last_mut()
            && !ends_well(tokens, last.tokens.clone())
        {
            // The parser then names what doesn't belong.
            last.tokens.end = tokens.len();
        }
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
        || PUNCTUATION.contains(&next.text)
        || matches!(next.text, "(" | ")" | "（" | "）" | "}")
        || (next.kind == Kind::Word && is_apart && is_in_a_sentence)
}
