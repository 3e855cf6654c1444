//! What can be wrong with an answer, and the words for it.

use itertools::Itertools;

use super::Verdict;
use super::formula::Misprint;
use crate::game::{Foul, Number, Op, Rules};
use crate::text::{Lang, excerpt, say};

pub const MAX_REPLY_BYTES: usize = 1 << 20;
pub const MAX_ANSWER_CHARS: usize = 1000;

#[derive(Clone, Debug)]
pub enum Fault<'a> {
    IllegalOperator(&'a str),
    UnaryMinus,
    NoAnswer,
    /// There is no answer to judge, for the reason given in English and in Chinese.
    Unusable(&'static str, &'static str),
    OnlyPart,
    ClaimTooLarge,
    /// With the text that it is in.
    Misprint(Misprint<'a>, &'a str),
    /// The numbers that were used with none left, as written, and those that were never used.
    WrongCards {
        extra: Vec<&'a str>,
        unused: Vec<Number>,
        /// An unused card is written somewhere, in arithmetic that the result doesn't depend on.
        is_used_aside: bool,
    },
    Foul(Foul),
    /// A step is counted from 1 in a list of them. What it is said to make may have no value.
    FalseEquation {
        step: Option<usize>,
        made: Number,
        claimed: Option<Number>,
    },
    /// `1+2=3+3=6`
    RunsOn,
    WrongValue(Number),
    WrongClaim,
}

impl Fault<'_> {
    pub const STILL_THINKING: Self = Self::Unusable(
        "The thinking never ends. Close it, and then give the answer.",
        "思考部分没有结束。请先结束它，再给出答案。",
    );
    pub const TAKEN_BACK: Self = Self::Unusable(
        "The last answer is taken back. End with the one that stands.",
        "最后的答案被否定了。请以确定的答案结尾。",
    );
    pub const GUESS: Self = Self::Unusable(
        "That is only a guess. Write an expression, or \"no solution\".",
        "这只是猜测。请写出算式，或者写“无解”。",
    );
    pub const NOT_MARKED: Self = Self::Unusable(
        r"No answer is marked. Put it in <answer>…</answer> or \boxed{…}.",
        r"没有标出答案。请把它写在 <answer>…</answer> 或 \boxed{…} 里。",
    );
    pub const NOT_ALONE: Self = Self::Unusable(
        "The marked answer must be just one expression, or \"no solution\".",
        "标出的答案只能是一个算式，或者“无解”。",
    );
    pub const REPLY_TOO_LONG: Self = Self::Unusable(
        "The reply is past the limit of 1 MiB. Give only the answer.",
        "回答超过了 1 MiB 的上限，请只写答案。",
    );
    pub const ANSWER_TOO_LONG: Self = Self::Unusable(
        "The answer is past the limit of 1,000 characters. Write it shorter.",
        "算式超过了 1,000 个字符的上限，请写短一些。",
    );

    pub fn verdict(&self) -> Verdict {
        match self {
            Self::IllegalOperator(_) | Self::UnaryMinus => Verdict::IllegalOperator,
            Self::WrongCards { .. } | Self::Foul(Foul::Missing(_)) => Verdict::WrongCards,
            Self::Foul(Foul::DivisionByZero(_)) => Verdict::DivisionByZero,
            Self::Foul(Foul::Banned(_)) => Verdict::IllegalOperator,
            Self::Foul(Foul::NotWhole(_) | Foul::NoPower { .. } | Foul::NoFactorial(_) | Foul::PastBound) => {
                Verdict::IllegalStep
            }
            Self::FalseEquation { .. } | Self::RunsOn | Self::WrongValue(_) | Self::Foul(Foul::Overflow) => {
                Verdict::WrongValue
            }
            Self::WrongClaim => Verdict::WrongClaim,
            _ => Verdict::Syntax,
        }
    }

    pub fn say(&self, cards: &[u16], rules: &Rules, lang: Lang) -> String {
        let (target, most_cards) = (rules.target(), rules.max_cards());
        match self {
            Self::IllegalOperator(text) => not_allowed(&excerpt(text), rules, lang),
            Self::Foul(Foul::Banned(op)) => not_allowed(&op.school_symbol().to_string(), rules, lang),
            Self::UnaryMinus if !rules.allows(Op::Sub) => not_allowed("−", rules, lang),
            Self::UnaryMinus => say!(
                lang,
                "A minus sign can't make a number negative. Put it between two numbers.",
                "减号不能当负号用，只能放在两个数之间。",
            ),
            Self::NoAnswer => say!(
                lang,
                "There is no answer here. Write an expression, or \"no solution\".",
                "没有找到答案。请写出算式，或者写“无解”。",
            ),
            Self::Unusable(english, chinese) => say!(lang, "{english}", "{chinese}"),
            Self::OnlyPart => {
                let signs = rules.signs();
                say!(
                    lang,
                    "That is only part of the calculation. Write all of it with the cards, {signs} and brackets.",
                    "这只是算式的一部分。请只用牌上的数、{signs} 和括号写出整个算式。"
                )
            }
            Self::ClaimTooLarge => say!(
                lang,
                "A claim of no solution is checked only up to the limit of {most_cards} numbers. Give an expression.",
                "超过 {most_cards} 个数就无法核对“无解”了，请写出算式。"
            ),
            Self::Misprint(misprint, text) => misprint.say(text, rules, lang),
            Self::WrongCards { extra, unused, is_used_aside } => {
                wrong_cards(cards, extra, unused, *is_used_aside, lang)
            }
            Self::Foul(foul) => foul.say(lang),
            Self::FalseEquation { step, made, claimed } => {
                let what = step.map_or_else(
                    || say!(lang, "The equation is false", "等式不成立"),
                    |n| say!(lang, "Step {n} is false", "第 {n} 步算错了"),
                );
                match claimed {
                    Some(claimed) => {
                        say!(lang, "{what}: it makes {made}, not {claimed}.", "{what}：结果是 {made}，不是 {claimed}。")
                    }
                    None => say!(lang, "{what}: it makes {made}.", "{what}：结果是 {made}。"),
                }
            }
            Self::RunsOn => say!(
                lang,
                "An equals sign here joins sides that are not equal. Write each step as an equation of its own.",
                "等号两边不相等，不能这样连等。请把每一步单独写成一个等式。"
            ),
            Self::WrongValue(value) => {
                say!(lang, "That makes {value}, not {target}.", "结果是 {value}，不是 {target}。")
            }
            Self::WrongClaim => {
                say!(lang, "These cards can make {target}. Keep looking.", "这手牌能算出 {target}，再想想。")
            }
        }
    }
}

fn not_allowed(sign: &str, rules: &Rules, lang: Lang) -> String {
    let signs = rules.signs();
    say!(lang, "`{sign}` is not allowed. Use only {signs} and brackets.", "不能用“{sign}”，只能用 {signs} 和括号。")
}

fn wrong_cards(cards: &[u16], extra: &[&str], unused: &[Number], is_used_aside: bool, lang: Lang) -> String {
    let (hand, comma) = (cards.iter().join(" "), say!(lang, ", ", "、"));
    let mut sentences = vec![say!(lang, "Your cards are {hand}.", "你的牌是 {hand}。")];
    if !extra.is_empty() {
        let extra = extra.iter().take(cards.len()).map(|text| excerpt(text)).join(&comma);
        sentences.push(say!(lang, "You have no card left for {extra}.", "多用了 {extra}。"));
    }
    let unused = unused.iter().join(&comma);
    if is_used_aside {
        sentences.push(say!(lang, "The final result is made without {unused}.", "最后的结果没有用到 {unused}。"));
    } else if !unused.is_empty() {
        sentences.push(say!(lang, "You still need to use {unused}.", "还没用到 {unused}。"));
    }
    lang.join(&sentences)
}
