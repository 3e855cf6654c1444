//! The answer under `--strict`, which is marked and stands alone. Nothing here guesses at prose.

use super::markup::{Mark, last_boxed, last_tagged};
use super::prose::Claim;
use super::{Answer, Found};
use crate::check::fault::Fault;
use crate::check::judge::{Judge, Written, check_length};
use crate::check::token::{Kind, Token, drop_bold, tokenize};
use crate::text::is_blank;

/// Every strict claim, as `docs/grading.md` lists them.
#[rustfmt::skip]
const CLAIMS: [&str; 18] = [
    "no solution", "no solutions", "no solution exists", "no solution found", "no valid solution", "no possible solution",
    "there is no solution", "no answer", "none", "impossible", "not possible", "unsolvable",
    "无解", "無解", "没有解", "此题无解", "本题无解", "算不出",
];

/// Each whole `<answer>` element or box, the last first. What is `after` a mark runs to the end of the text.
pub fn marks(text: &str) -> impl Iterator<Item = Mark<'_>> {
    let mut rest = text;
    std::iter::from_fn(move || {
        let tagged = last_tagged(rest);
        let after_tags = tagged.map_or(rest, |tagged| tagged.after);
        let (mark, start) =
            last_boxed(after_tags).map(|it| (it, rest.len() - after_tags.len())).or(tagged.zip(Some(0)))?;
        let after = &text[rest.len() - mark.after.len()..];
        rest = &rest[..start + mark.before.len()];
        Some(Mark { before: rest, after, ..mark })
    })
}

pub fn last_marked<'a>(text: &'a str, judge: &Judge) -> (Found<'a>, &'a str) {
    answer(marks(text).next(), judge)
}

/// The answer in a mark, and the text before it.
pub fn answer<'a>(mark: Option<Mark<'a>>, judge: &Judge) -> (Found<'a>, &'a str) {
    let Some(mark) = mark else { return (Err(Fault::NotMarked), "") };
    let is_fence = |text: &str| text.chars().all(|c| is_blank(c) || "$\\()[].。*".contains(c));
    let boxed = last_boxed(mark.inside).filter(|boxed| is_fence(boxed.before) && is_fence(boxed.after));
    (only_answer(boxed.unwrap_or(mark).inside.trim_matches(is_blank), judge), mark.before)
}

fn only_answer<'a>(text: &'a str, judge: &Judge) -> Found<'a> {
    check_length(text)?;
    let mut tokens = tokenize(text, judge.rules.letters());
    let bold_marks = drop_bold(&mut tokens);
    tokens.pop_if(|last| last.kind == Kind::Unknown && matches!(last.text, "." | "。" | "!" | "！"));
    if tokens.iter().any(Token::is_prose) {
        return is_claim(&tokens).then_some(Answer::Claim(Claim { text, ..Claim::default() })).ok_or(Fault::NotAlone);
    }
    let expression = match tokens.as_slice() {
        [] => return Err(Fault::NoAnswer),
        [expression @ .., Token { kind: Kind::Equals, .. }, result] if result.is_number() => expression,
        [result, Token { kind: Kind::Equals, .. }, expression @ ..] if result.is_number() => expression,
        expression => expression,
    };
    if expression.is_empty()
        || bold_marks % 2 == 1
        || expression.iter().any(|token| token.is_relation() || token.kind == Kind::Comma)
    {
        return Err(Fault::NotAlone);
    }
    // What can't be read is `syntax` whatever signs it holds, so any other verdict shows that an answer was read.
    Ok(match judge.alone(&Written::new(text, tokens)) {
        Ok(judged) => Answer::Working { judged: Box::new(judged), line: text },
        Err(fault) => Answer::Unreadable(text, fault),
    })
}

/// The braces are those of LaTeX's `\text{…}`, and the underscores those of `NO_SOLUTION`.
fn is_claim(tokens: &[Token]) -> bool {
    let words = tokens.iter().filter(|token| !matches!(token.text, "{" | "}" | "_" | r"\_")).map(|token| token.text);
    let is_spelled = |claim: &str| {
        claim.split(' ').count() == words.clone().count()
            && claim.split(' ').zip(words.clone()).all(|(a, b)| a.eq_ignore_ascii_case(b))
    };
    CLAIMS.into_iter().any(is_spelled)
}
