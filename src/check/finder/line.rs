//! Cuts a text into lines, and a line into its pieces of arithmetic.

use std::ops::Range;

use crate::check::judge::Written;
use crate::check::token::{Kind, Token, drop_bold, tokenize};
use crate::game::{Op, Rules};
use crate::text::{is_blank, narrow};

/// What should be one expression or equation.
pub struct Piece<'a> {
    pub written: Written<'a>,
    /// Where it lies in the whole text.
    pub span: Range<usize>,
    /// Its line has no words.
    pub is_bare: bool,
    /// Its text with the `!` that follows, where the rules have no factorial and so that may only exclaim.
    pub exclaimed: Option<&'a str>,
}

/// Where each line lies, less its bullet, the last first. Arithmetic that runs on over several lines is one.
pub fn lines(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut rest = Some(text);
    std::iter::from_fn(move || {
        let (text_left, mut start) = (rest?, 0);
        let mut end = text_left.len();
        rest = None;
        while let Some(at) = memchr::memrchr2(b'\n', b'\r', &text.as_bytes()[..end]) {
            let before = text[..at].trim_end();
            if !runs_on(before, &text[at + 1..end]) {
                (rest, start) = (Some(before), at + 1);
                break;
            }
            end = before.len();
        }
        // On the first line a dash is a minus sign, unless it begins a list.
        let line = text_left[start..].trim_start();
        let has_bullet = line.starts_with("- ") && (start > 0 || text.contains("\n- "));
        Some(text_left.len() - line.len() + usize::from(has_bullet)..text_left.len())
    })
}

fn runs_on(before: &str, line: &str) -> bool {
    let is_markup = |c: char| (is_blank(c) && !matches!(c, '\n' | '\r')) || matches!(c, '$' | '&' | '\\' | '`');
    let (before, line) = (before.trim_end_matches(is_markup), line.trim_start_matches(is_markup));
    let ends_value =
        |text: &str| text.trim_end_matches(' ').ends_with(|c: char| c.is_numeric() || matches!(narrow(c), ')' | ']'));
    before.strip_suffix(['+', '-', '*', '/', '×', '÷', '−', '=', '＝']).is_some_and(ends_value)
        || line.strip_prefix(['=', '＝']).is_some_and(|rest| !rest.starts_with(['>', '=']))
        || line
            .strip_prefix(['+', '*', '/', '×', '÷'])
            .is_some_and(|rest| rest.starts_with(|c: char| c.is_numeric() || c == '('))
}

/// The pieces of arithmetic in this line of the text, in order.
pub fn pieces<'a>(text: &'a str, line: Range<usize>, rules: &Rules) -> Vec<Piece<'a>> {
    let (offset, line) = (line.start, &text[line]);
    let mut tokens = tokenize(line, rules.letters());
    drop_bold(&mut tokens);
    mark_punctuation(&mut tokens);
    let is_bare = !tokens.iter().any(|token| token.kind == Kind::Word);
    let has_relation = tokens.iter().any(Token::is_relation);
    let mut runs = Vec::new();
    let mut start = 0;
    for end in 0..=tokens.len() {
        let (run, rest) = (&tokens[start..end], &tokens[end..]);
        let is_gap = rest.first().is_none_or(|next| next.kind == Kind::Comma || next.is_prose());
        if is_gap || (has_relation && is_complete(run, rest, line)) {
            runs.extend(run.iter().any(Token::is_number).then_some(start..end));
            start = end + usize::from(is_gap);
        }
    }
    // Numbers with no operator, such as step numbers and lists of cards, count only as a whole line.
    let is_whole_line = is_bare && runs.len() == 1;
    runs.retain(|run| {
        is_whole_line || (is_worked(&tokens[run.clone()]) && (is_bare || has_operands(&tokens[run.clone()])))
    });
    let piece = |run: Range<usize>| {
        let (whole, mut run) = (&line[tokens[run.start].start..tokens[run.end - 1].end()], &tokens[run]);
        let mut exclaimed = None;
        while let ([rest @ .., Token { kind: Kind::Op(Op::Fact), .. }], false) = (run, rules.allows(Op::Fact)) {
            (run, exclaimed) = (rest, Some(whole));
        }
        let span = offset + run[0].start..offset + run[run.len() - 1].end();
        Piece { written: Written::new(line, run.to_vec()), span, is_bare, exclaimed }
    };
    runs.into_iter().map(piece).collect()
}

/// `4(6)` is a product, and `(3 3 8 8)` only a list.
fn is_worked(run: &[Token]) -> bool {
    let is_product = |pair: &[Token]| pair[0].ends_value() && matches!(pair[1].kind, Kind::Open(_));
    run.iter().any(Token::is_sign) || run.windows(2).any(is_product)
}

/// Among words, "24-point" is no arithmetic, and nor is the list in "left: 8/3 3 8".
fn has_operands(run: &[Token]) -> bool {
    let is_list = run.windows(2).any(|pair| pair.iter().all(Token::is_number)) && !run.iter().any(Token::is_relation);
    run.iter().filter(|token| token.is_number()).count() > 1 && (!is_list || run.iter().any(|it| it.kind == Kind::Frac))
}

/// Turns into prose the signs, letters and brackets that belong to the words beside them.
fn mark_punctuation(tokens: &mut [Token]) {
    // Each open bracket, and whether it holds words or a list.
    let mut open: Vec<(usize, bool)> = Vec::new();
    for at in 0..tokens.len() {
        match (tokens[at].kind, open.last_mut()) {
            (Kind::Open(_), _) => open.push((at, false)),
            (Kind::Word | Kind::Comma, Some((_, holds_prose))) => *holds_prose = true,
            (Kind::Close(_), Some(&mut (opener, holds_prose))) => {
                open.pop();
                // The brackets of `pow(2,3)` stay, so that it is refused.
                if holds_prose && tokens[..opener].last().is_none_or(|name| name.kind != Kind::Illegal) {
                    (tokens[opener].kind, tokens[at].kind) = (Kind::Unknown, Kind::Unknown);
                }
            }
            _ if is_punctuation(&tokens[..at], &tokens[at], &tokens[at + 1..]) => tokens[at].kind = Kind::Unknown,
            _ => {}
        }
    }
}

fn run_before<'t, 'a>(tokens: &'t [Token<'a>]) -> &'t [Token<'a>] {
    tokens.rsplit(|token| token.is_prose() || token.kind == Kind::Comma).next().unwrap_or_default()
}

/// Whether what reads as a card or a sign is here the word "a", a colon, a bullet, an italic or a dash.
fn is_punctuation(before: &[Token], token: &Token, after: &[Token]) -> bool {
    let (last, next) = (before.last(), after.first());
    let is_before_a_space = next.is_some_and(|next| token.end() < next.start);
    match (token.kind, token.text) {
        (Kind::Number(_), letter) if letter.starts_with(char::is_alphabetic) => {
            last.into_iter().chain(next).any(Token::is_prose) && !last.into_iter().chain(next).any(Token::is_sign)
        }
        (Kind::Op(Op::Div), colon @ (":" | "：")) => {
            let is_set_as_a_colon =
                colon == "：" || (is_before_a_space && last.is_some_and(|last| last.end() == token.start));
            // As in `1: 3+5=8`.
            let ends_a_heading = is_set_as_a_colon
                && !is_worked(run_before(before))
                && after.split(Token::is_relation).next().is_some_and(is_worked);
            ends_a_heading || !last.is_some_and(Token::ends_value) || !next.is_some_and(Token::starts_value)
        }
        // One that closes nothing, as in `1)`, `:)` and the end of `{answer: …}`.
        (Kind::Close(_), bracket) => bracket == "}" || !is_worked(run_before(before)),
        (Kind::Op(Op::Mul), "*" | "•") => is_before_a_space && last.is_none_or(Token::is_prose),
        (Kind::Op(Op::Sub), "—") => {
            last.into_iter().chain(next).any(|beside| beside.is_prose() || beside.text == "—")
        }
        (Kind::Op(Op::Sub), _) => is_before_a_space && last.is_some_and(|last| last.is_prose() && last.text != ":"),
        _ => false,
    }
}

/// Whether the run ends with no prose after it: it has reached its result, as in `5+3=8 8+4=12`, or is a step's number.
fn is_complete(run: &[Token], rest: &[Token], line: &str) -> bool {
    let (Some(last), Some(next)) = (run.last().filter(|last| last.ends_value()), rest.first()) else { return false };
    let is_apart = last.end() < next.start && line[last.end()..next.start].contains(|c: char| is_blank(c) || c == '$');
    let mut ahead = rest.iter().take_while(|token| !token.is_prose() && token.kind != Kind::Comma);
    let Some(equals) = run.iter().rposition(Token::is_relation) else {
        return (is_apart || last.text == "）") && next.is_number() && !is_worked(run) && ahead.any(Token::is_relation);
    };
    let is_in_a_result = |(at, token): (usize, &Token)| !matches!(token.kind, Kind::Op(op) if op != Op::Div && at > 0);
    let is_negative = next.kind == Kind::Op(Op::Sub) && rest.get(1).is_some_and(|digits| digits.start == next.end());
    let begins_a_step = is_apart && (next.starts_value() || (is_negative && ahead.clone().any(Token::is_relation)));
    let result = &run[equals + 1..];
    let count = |wanted: fn(&Kind) -> bool| result.iter().filter(|token| wanted(&token.kind)).count();
    (begins_a_step || (next.kind != Kind::Op(Op::Add) && !ahead.any(Token::is_number)))
        && is_worked(&run[..equals])
        && result.iter().enumerate().all(is_in_a_result)
        && count(|kind| matches!(kind, Kind::Open(_))) == count(|kind| matches!(kind, Kind::Close(_)))
}
