//! Tells when arithmetic is only part of some larger mathematics, whose other signs or words the judge can't read.

use crate::check::judge::Written;
use crate::check::token::Kind;
use crate::game::Number;

/// These join two amounts.
const OPERATORS: &str = "plus minus times multiplied divided modulo raised power xor";
/// So do these, but they also begin an account of the answer: "(1+2+3)*4, add 1, 2 and 3 first".
const VERBS: &str = "add subtract multiply divide 加 减 減 乘 除";
const SIGNS: &str =
    r"<= >= < > # _ & @ ~ ± ∓ ≤ ≥ ≪ ≫ ∧ ∨ ⊕ ⊗ ⊙ ∘ over \over \le \leq \ge \geq \ll \gg \pm \oplus \otimes";
const AMOUNTS: &str = r"0 1 2 3 4 5 6 7 8 9 zero one two three four five six seven eight nine ten eleven twelve twenty
    hundred half second third itself pi \pi π x y n 零 一 二 两 三 四 五 六 七 八 九 十 百";
/// These change the amount after them,
const PREFIXES: &str = "twice double triple half third quarter percent negative minus root square cube reciprocal \
    sin cos tan cot sinh cosh tanh arcsin arccos arctan lg sine cosine tangent ± π ½ ¬ ∑ ∫ 负 負 倍 根号 正弦 余弦";
/// and these the amount before them.
const SUFFIXES: &str = r"squared cubed doubled tripled halved negated percent ° ‰ π \pi ½ ¼ ¾
    平方 立方 一半 倍 次方 分之 开方 开平方 开根号 阶乘 倒数 相反数 翻倍 减半 取反 正弦 余弦";
/// Small words that may stand between any of those.
const LINKS: &str = "and then by of to the it that a ( 再 然后 的 以 上 去";
/// Functions that only show their argument, or hand it on.
const WRAPPERS: &str = "print println printf puts echo log write display show alert str float eval evaluate calc calculate \
    calculator compute check verify return submit answer solution expression result output is so try";

#[derive(Clone, Copy)]
enum Side {
    Before,
    After,
}

impl Side {
    /// The text beyond its nearest word, if that is one of these.
    fn past<'a>(self, text: &'a str, words: &str) -> Option<&'a str> {
        let text = text.trim_matches([' ', '$', '*', '`']);
        // A stop, a colon or a line's end sets the usual answer apart, and then no word need be tried.
        if text.is_empty() || self.cut(text, 1).is_some_and(|(near, _)| matches!(near, "." | ":" | "\n")) {
            return None;
        }
        words.split_ascii_whitespace().find_map(|word| {
            let (_, beyond) = self.cut(text, word.len()).filter(|(near, _)| near.eq_ignore_ascii_case(word))?;
            let goes_on = self.cut(beyond, 1).is_some_and(|(next, _)| next.starts_with(char::is_alphabetic));
            (!goes_on || !word.ends_with(|c: char| c.is_ascii_alphanumeric())).then_some(beyond)
        })
    }

    /// So many bytes that are nearest to the arithmetic, and the rest.
    fn cut(self, text: &str, bytes: usize) -> Option<(&str, &str)> {
        match self {
            Self::Before => text.split_at_checked(text.len().checked_sub(bytes)?).map(|(beyond, near)| (near, beyond)),
            Self::After => text.split_at_checked(bytes),
        }
    }

    fn past_all<'a>(self, text: &'a str, words: &str) -> &'a str {
        std::iter::successors(Some(text), |text| self.past(text, words)).last().unwrap_or(text)
    }

    /// Whether the text has one of these operators nearest, and then an amount.
    fn applies(self, text: &str, operators: &str) -> bool {
        let Some(beyond) = self.past(text, operators) else { return false };
        let beyond = self.past_all(self.past_all(beyond, operators), LINKS);
        // In these words 一 is no number.
        self.past(beyond, AMOUNTS).is_some() && self.past(beyond, "一个 一下 一起").is_none()
    }
}

/// Whether the text before the arithmetic joins on to it, as in `.1*2`, `sin(1*2)`, `5 << 1*2` and "half of 1*2".
pub fn is_joined_before(before: &str, written: &Written) -> bool {
    let before = before.strip_suffix(r"\left").unwrap_or(before);
    let unnamed = before.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    // After a backslash the letters are markup, and after an apostrophe the end of a word.
    let name = if unnamed.ends_with(['\\', '\'', '’']) { "" } else { &before[unnamed.len()..] };
    let is_variable = name.len() == 1;
    let is_function = name.len() > 1 && is_all_in_brackets(written) && Side::Before.past(name, WRAPPERS).is_none();
    let ends_sentence = |text: &str| text.ends_with(|c: char| c.is_alphanumeric() || matches!(c, '.' | ')'));
    let is_decimal =
        written.tokens[0].is_number() && before.strip_suffix(['.', '．']).is_some_and(|it| !ends_sentence(it));
    let words = Side::Before.past_all(before, LINKS);
    is_variable
        || is_function
        || is_decimal
        || Side::Before.past(words, PREFIXES).is_some()
        || [OPERATORS, VERBS, SIGNS].iter().any(|operators| Side::Before.applies(words, operators))
}

fn is_all_in_brackets(written: &Written) -> bool {
    let side = written.tokens.split(|token| token.is_relation()).next().unwrap_or_default();
    let mut depth = 0;
    let closed = side.iter().position(|token| {
        depth += i32::from(matches!(token.kind, Kind::Open(_))) - i32::from(matches!(token.kind, Kind::Close(_)));
        depth == 0
    });
    written.text.starts_with('(') && closed.is_some_and(|at| at + 1 == side.len())
}

/// Whether the text after arithmetic that makes this value goes on with it, as in `1*2 << 5` and "1*2 = 2, times five".
pub fn is_joined_after(after: &str, written: &Written, value: Option<Number>) -> bool {
    let words = Side::After.past_all(after.trim_start_matches([',', '，']), LINKS);
    let is_account = after.strip_prefix(',').is_some_and(|rest| rest.len() == words.len());
    // `1*2,5` has a decimal comma and `1*2 | 5` an operator, but `1*2,2` and `| 1*2 | 5 |` are cells.
    let cell = after.strip_prefix(',').or_else(|| after.trim_start_matches(' ').strip_prefix('|').map(str::trim_start));
    let number = cell.and_then(|cell| cell.lines().next().filter(|it| !it.contains('|'))?.split([' ', '.']).next());
    let is_unfinished = || {
        after.starts_with(|c: char| c.is_ascii_alphabetic())
            || number.and_then(|it| it.parse().ok()).is_some_and(|it| Some(Number::from_integer(it)) != value)
            || Side::After.past(after, "plus minus times multiplied divided").is_some()
            || Side::After.applies(after, SIGNS)
    };
    Side::After.past(words, SUFFIXES).is_some()
        || Side::After.past(Side::After.past_all(words, AMOUNTS), "倍 次方 分之 power").is_some()
        || Side::After.applies(words, OPERATORS)
        || (!is_account && Side::After.applies(words, VERBS))
        || (!written.has_result() && is_unfinished())
}
