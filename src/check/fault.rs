//! What can be wrong with an answer, and the words for it.

use itertools::Itertools;

use super::Verdict;
use super::grader::MAX_CARDS_SEARCHED;
use super::reply::MAX_ANSWER_CHARS;
use crate::expr::Misprint;
use crate::game::{Foul, Number};
use crate::lang::Lang;
use crate::text::{excerpt, grouped, say};

#[derive(Clone, Debug)]
pub enum Fault<'a> {
    IllegalOperator(&'a str),
    UnaryMinus,
    NoAnswer,
    StillThinking,
    TakenBack,
    Guess,
    NotMarked,
    NotAlone,
    ReplyTooLong,
    AnswerTooLong,
    ClaimTooLarge,
    /// With its line.
    Misprint(Misprint<'a>, &'a str),
    /// The numbers that were used with none left, as written, and those that were never used.
    WrongCards {
        extra: Vec<&'a str>,
        unused: Vec<Number>,
    },
    Foul(Foul),
    /// A step is counted from 1 in a list of them. What it is said to make may have no value.
    FalseEquation {
        step: Option<usize>,
        made: Number,
        claimed: Option<Number>,
    },
    WrongValue(Number),
    WrongClaim,
}

impl Fault<'_> {
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::IllegalOperator(_) | Self::UnaryMinus => Verdict::IllegalOperator,
            Self::WrongCards { .. } | Self::Foul(Foul::Missing(_)) => Verdict::WrongCards,
            Self::Foul(Foul::DivisionByZero(_)) => Verdict::DivisionByZero,
            Self::Foul(Foul::Banned(_)) => Verdict::IllegalOperator,
            Self::Foul(Foul::NotWhole(_) | Foul::NoPower { .. } | Foul::NoFactorial(_) | Foul::PastBound) => {
                Verdict::IllegalStep
            }
            Self::FalseEquation { .. } | Self::WrongValue(_) | Self::Foul(Foul::Overflow) => Verdict::WrongValue,
            Self::WrongClaim => Verdict::WrongClaim,
            _ => Verdict::Syntax,
        }
    }

    pub fn say(&self, cards: &[u16], target: u32, lang: Lang) -> String {
        match self {
            Self::IllegalOperator(text) => {
                let text = excerpt(text);
                say!(lang, "`{text}` is not allowed. Use only + − × and ÷.", "不能用“{text}”，只能用 + − × ÷。")
            }
            Self::UnaryMinus => say!(
                lang,
                "A minus sign can't make a number negative. Put it between two numbers.",
                "减号不能当负号用，只能放在两个数之间。",
            ),
            Self::NoAnswer => {
                say!(
                    lang,
                    "There is no answer here. Write an expression, or \"no solution\".",
                    "没有找到答案。请写出算式，或者写“无解”。"
                )
            }
            Self::StillThinking => say!(
                lang,
                "The thinking never ends. Close it, and then give the answer.",
                "思考部分没有结束。请先结束它，再给出答案。"
            ),
            Self::TakenBack => say!(
                lang,
                "The last answer is taken back. End with the one that stands.",
                "最后的答案被否定了。请以确定的答案结尾。"
            ),
            Self::Guess => say!(
                lang,
                "That is only a guess. Write an expression, or \"no solution\".",
                "这只是猜测。请写出算式，或者写“无解”。"
            ),
            Self::NotMarked => say!(
                lang,
                "No answer is marked. Put it in <answer>…</answer> or \\boxed{{…}}.",
                "没有标出答案。请把它写在 <answer>…</answer> 或 \\boxed{{…}} 里。"
            ),
            Self::NotAlone => say!(
                lang,
                "The marked answer must be just one expression, or \"no solution\".",
                "标出的答案只能是一个算式，或者“无解”。"
            ),
            Self::ReplyTooLong => say!(
                lang,
                "The reply is past the limit of 1 MiB. Give only the answer.",
                "回答超过了 1 MiB 的上限，请只写答案。"
            ),
            Self::AnswerTooLong => {
                let limit = grouped(MAX_ANSWER_CHARS);
                say!(
                    lang,
                    "The answer is past the limit of {limit} characters. Write it shorter.",
                    "算式超过了 {limit} 个字符的上限，请写短一些。"
                )
            }
            Self::ClaimTooLarge => say!(
                lang,
                "A claim of no solution is checked only up to the limit of {MAX_CARDS_SEARCHED} numbers. Give an expression.",
                "超过 {MAX_CARDS_SEARCHED} 个数就无法核对“无解”了，请写出算式。"
            ),
            Self::Misprint(misprint, line) => misprint.say(line, lang),
            Self::WrongCards { extra, unused } => wrong_cards(cards, extra, unused, lang),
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
            Self::WrongValue(value) => {
                say!(lang, "That makes {value}, not {target}.", "结果是 {value}，不是 {target}。")
            }
            Self::WrongClaim => {
                say!(lang, "These cards can make {target}. Keep looking.", "这手牌能算出 {target}，再想想。")
            }
        }
    }
}

fn wrong_cards(cards: &[u16], extra: &[&str], unused: &[Number], lang: Lang) -> String {
    let (hand, comma) = (cards.iter().join(" "), say!(lang, ", ", "、"));
    let (extra, unused) =
        (extra.iter().take(cards.len()).map(|text| excerpt(text)).join(&comma), unused.iter().join(&comma));
    let sentences = [
        Some(say!(lang, "Your cards are {hand}.", "你的牌是 {hand}。")),
        (!extra.is_empty()).then(|| say!(lang, "You have no card left for {extra}.", "多用了 {extra}。")),
        (!unused.is_empty()).then(|| say!(lang, "You still need to use {unused}.", "还没用到 {unused}。")),
    ];
    lang.join(&sentences.into_iter().flatten().collect_vec())
}
