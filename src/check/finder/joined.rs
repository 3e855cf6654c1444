//! Tells when arithmetic is only part of some larger mathematics, whose other signs or words the judge can't read.

use std::sync::LazyLock;

use itertools::Itertools;

use self::Role::*;
use crate::check::formula::parse;
use crate::check::judge::Written;
use crate::check::token::Token;
use crate::game::Number;

/// What a word or a sign does beside arithmetic.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    /// It changes the one amount beside it.
    Change,
    /// It joins two amounts.
    Operator,
    /// So does this, but it may also begin an account of the answer: "(1+2+3)*4, add 1, 2 and 3 first".
    Verb,
    /// So does this, but after a result it is punctuation.
    Sign,
    Amount,
    /// A small word that may stand between any of those.
    Link,
    /// It begins as an amount does, and is none.
    Other,
}

const CHANGES_BEFORE: &str = "twice double triple half third quarter percent negative minus root square cube reciprocal
    power factorial sin cos tan cot sinh cosh tanh arcsin arccos arctan lg sine cosine tangent
    ± π ½ ¬ ∑ ∫ 负 負 倍 根号 正弦 余弦";
const CHANGES_AFTER: &str = r"squared cubed doubled tripled halve halved negated power percent ° ‰ π \pi ½ ¼ ¾
    平方 立方 一半 倍 次方 分之 开方 开平方 开根号 阶乘 倒数 相反数 翻倍 减半 取反 正弦 余弦";
#[rustfmt::skip]
const WORDS: [(Role, &str); 6] = [
    (Operator, "plus minus times multiplied divided modulo raised increased decreased xor"),
    (Verb, "add subtract multiply divide 加 减 減 乘 除"),
    (Sign, r"<= >= || < > # _ & @ ~ ± ∓ ≤ ≥ ≪ ≫ ∧ ∨ ⊕ ⊗ ⊙ ∘ less over
        \over \le \leq \ge \geq \ll \gg \pm \oplus \otimes"),
    (Other, "一个 一下 一起"),
    (Amount, "0 1 2 3 4 5 6 7 8 9 zero one two three four five six seven eight nine ten eleven twelve thirteen twenty thirty
        forty fifty hundred thousand half second third fourth fifth itself pi x y n 零 一 二 两 三 四 五 六 七 八 九 十 百"),
    (Link, r"and then by of to the it that a ( \text{ 再 然后 的 以 上 去 掉"),
];
static BEFORE: LazyLock<Vec<(Role, &str)>> = LazyLock::new(|| words_with(CHANGES_BEFORE));
static AFTER: LazyLock<Vec<(Role, &str)>> = LazyLock::new(|| words_with(CHANGES_AFTER));
/// Functions that only show their argument, or hand it on.
const WRAPPERS: &str =
    "print println printf puts echo log write display show alert str float eval evaluate calc calculate
    calculator compute check verify return submit answer solution expression result output is so try";
/// How many words are read on each side.
const REACH: usize = 12;

/// Whether the text on either side joins on to this arithmetic, which makes this value.
pub fn is_only_part(before: &str, written: &Written, after: &str, value: Option<Number>) -> bool {
    (!before.is_empty() && is_joined_before(before, written, after, value))
        || (!after.is_empty() && goes_on(written, after, value))
}

/// As in `.1*2`, `0,1*2`, `y(1+2)`, `gamma(1*2)`, `max(1*2, 5)`, `5 << 1*2` and "half of 1*2".
fn is_joined_before(before: &str, written: &Written, after: &str, value: Option<Number>) -> bool {
    let before_list = before.strip_suffix('(').filter(|_| after.starts_with(','));
    let before = before_list.or(before.strip_suffix(r"\left")).unwrap_or(before);
    let unnamed = before.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    // After a backslash the letters are markup, and after an apostrophe the end of a word.
    let name = if unnamed.ends_with(['\\', '\'', '’']) { "" } else { &before[unnamed.len()..] };
    let is_argument = before_list.is_some()
        || matches!(written.tokens.split(Token::is_relation).next(), Some([open, inside @ .., _])
        if open.text == "(" && parse(inside).is_ok());
    let ends_sentence = |text: &str| text.ends_with(|c: char| c.is_alphanumeric() || matches!(c, '.' | ')'));
    name.len() == 1
        || (name.len() > 1
            && is_argument
            && !WRAPPERS.split_whitespace().any(|wrapper| wrapper.eq_ignore_ascii_case(name)))
        || (written.tokens[0].is_number() && before.strip_suffix(['.', '．']).is_some_and(|it| !ends_sentence(it)))
        || is_another_number(before.strip_suffix(',').and_then(|text| text.lines().last()).map(str::trim), value)
        || matches!(
            without_links(&roles(before, &BEFORE, cut_end))[..],
            [Change, ..] | [Operator | Verb | Sign, Amount | Change, ..]
        )
}

/// As in `1*2y`, `1*2 << 5`, "1*2 squared" and "1*2 = 2, times five".
fn goes_on(written: &Written, after: &str, value: Option<Number>) -> bool {
    let roles = roles(after.trim_start_matches([',', '，']), &AFTER, str::split_at_checked);
    let (has_comma, is_open) = (after.starts_with(','), !written.has_result());
    match (roles.first(), &without_links(&roles)[..]) {
        (Some(Verb), _) if has_comma => false,
        (_, [Change, ..] | [Operator | Verb, Amount | Change, ..] | [Amount, Change, ..]) => true,
        (Some(Operator), _) | (Some(Sign), [Sign, Amount | Change, ..]) => is_open && !has_comma,
        _ => {
            is_open
                && (after.starts_with(|c: char| c.is_ascii_alphabetic()) || is_another_number(last_cell(after), value))
        }
    }
}

/// `1*2,5` has a decimal comma and `1*2 | 5` an operator, but `1*2,2` and `| 1*2 | 5 |` are cells of a table.
fn last_cell(after: &str) -> Option<&str> {
    let cell = after.strip_prefix(',').or_else(|| after.trim_start_matches(' ').strip_prefix('|').map(str::trim_start));
    cell?.lines().next().filter(|it| !it.contains('|'))?.split([' ', '.']).next()
}

fn is_another_number(digits: Option<&str>, value: Option<Number>) -> bool {
    digits.and_then(|it| it.parse().ok()).is_some_and(|number| Some(Number::from_integer(number)) != value)
}

/// The roles of the words nearest to the arithmetic, up to one that has none. `cut` takes bytes off that end of the text.
fn roles(mut text: &str, words: &[(Role, &str)], cut: impl Fn(&str, usize) -> Option<(&str, &str)>) -> Vec<Role> {
    let next_role = || {
        text = text.trim_matches([' ', '$', '*', '`']);
        // A stop, a colon or a line's end sets the usual answer apart, and then no word need be tried.
        cut(text, 1).is_none_or(|(near, _)| !matches!(near, "." | ":" | "\n")).then_some(())?;
        let past = |word: &str| {
            let (_, beyond) = cut(text, word.len()).filter(|(near, _)| near.eq_ignore_ascii_case(word))?;
            let is_before_a_letter = cut(beyond, 1).is_some_and(|(next, _)| next.starts_with(char::is_alphabetic));
            (!is_before_a_letter || !word.ends_with(|c: char| c.is_ascii_alphanumeric())).then_some(beyond)
        };
        let (role, beyond) = words.iter().find_map(|&(role, word)| Some((role, past(word)?)))?;
        text = beyond;
        Some(role)
    };
    std::iter::from_fn(next_role).take(REACH).collect()
}

fn words_with(changes: &'static str) -> Vec<(Role, &'static str)> {
    let lists = [(Change, changes)].into_iter().chain(WORDS);
    lists.flat_map(|(role, words)| words.split_whitespace().map(move |word| (role, word))).collect()
}

fn cut_end(text: &str, bytes: usize) -> Option<(&str, &str)> {
    text.split_at_checked(text.len().checked_sub(bytes)?).map(|(beyond, near)| (near, beyond))
}

/// `<<` is one sign, and "twenty one" one amount.
fn without_links(roles: &[Role]) -> Vec<Role> {
    roles.iter().copied().filter(|&role| role != Link).dedup().collect()
}
