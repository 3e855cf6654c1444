//! The way in: a grader, and its options; and a reward.

use itertools::Itertools;
use serde::Deserialize;

use super::explain::explain;
use super::fault::{Fault, MAX_REPLY_BYTES};
use super::finder::{self, Answer, Claim, strict};
use super::judge::Judge;
use super::{Grade, Verdict};
use crate::error::{Error, Result, refuse};
use crate::game::{Hand, MAX_CARD, Rules, Step};
use crate::play::Position;
use crate::text::{Lang, printable, say};

/// An expression needs no search, and this many cards still can't overflow.
const MAX_NUMBERS: usize = 12;

/// Grades an answer: an expression, a list of steps, a claim of "no solution", or a longer reply
/// that holds one. The hand is taken as given, whatever the deck and hand size of the rules.
///
/// ```
/// use make24::{Rules, Verdict, check};
///
/// let (hand, rules) = ("3 3 8 8".parse()?, Rules::default());
/// assert!(check(&hand, "8 ÷ (3 − 8/3) = 24", &rules).is_correct());
/// assert_eq!(check(&hand, "3 × 8", &rules).verdict(), Verdict::WrongCards);
/// # Ok::<(), make24::Error>(())
/// ```
pub fn check(hand: &Hand, answer: &str, rules: &Rules) -> Grade {
    Grader::new(rules).grade(hand.cards(), answer).expect("a hand is within the limits")
}

/// How a reply is read, and how much a grade tells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
pub struct Grading {
    /// For rewards: only the last `<answer>` or `\boxed{}` after the thinking counts, and it holds nothing else
    #[cfg_attr(feature = "cli", arg(long))]
    pub strict: bool,
    /// The prompt opened the thinking, so a reply that doesn't close it holds no answer
    #[cfg_attr(feature = "cli", arg(long))]
    pub thinking: bool,
    /// Let a minus sign make a number negative, as in -19+44
    #[cfg_attr(feature = "cli", arg(long))]
    pub unary_minus: bool,
    /// Follow the working step by step, and say which step lost it or which solution it is
    #[cfg_attr(feature = "cli", arg(long))]
    pub explain: bool,
}

/// [`check`] with more choices, and for up to 12 numbers.
///
/// ```
/// use make24::{Grader, Rules};
///
/// let rules = Rules::default();
/// let grade = Grader::new(&rules).explain(true).grade(&[3, 3, 8, 8], "3 + 3 = 6\n8 + 8 = 16")?;
/// assert_eq!(grade.explanation().unwrap().fatal_step(), Some(1));
/// # Ok::<(), make24::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Grader<'a> {
    rules: &'a Rules,
    lang: Lang,
    grading: Grading,
}

impl<'a> Grader<'a> {
    /// A grader that works as [`check`] does.
    pub fn new(rules: &'a Rules) -> Self {
        Self { rules, lang: Lang::En, grading: Grading::default() }
    }

    /// The language of its messages. It reads answers in any.
    pub fn lang(self, lang: Lang) -> Self {
        Self { lang, ..self }
    }

    /// Sets all its options.
    pub fn grading(self, grading: Grading) -> Self {
        Self { grading, ..self }
    }

    /// Whether a grade has an [`Explanation`](crate::Explanation).
    pub fn explain(self, explain: bool) -> Self {
        self.grading(Grading { explain, ..self.grading })
    }

    /// Grades a reply for these cards, given in any order.
    ///
    /// # Errors
    /// Unless there are 1 to 12 cards of up to 1,000, or if explaining would have to search more than eight.
    /// No reply is otherwise an error.
    pub fn grade(&self, cards: &[u16], reply: &str) -> Result<Grade> {
        let (rules, lang, target, hand) = (self.rules, self.lang, self.rules.target(), sorted(cards)?);
        let Grading { strict, thinking, unary_minus, .. } = self.grading;
        let judge = Judge { cards: &hand, rules, unary_minus };

        let visible = finder::after_thinking(reply, thinking);
        let text = visible.clone().map(|text| if strict { text.into() } else { finder::unwrapped(text) });
        let found = text.as_deref().map_err(Fault::clone);
        let found =
            found.and_then(|it| if strict { strict::find(it, "", false, &judge) } else { finder::find(it, &judge) });
        let fault = found.as_ref().map_or_else(|fault| Some(fault.clone()), |answer| answer.fault(&judge));
        let (expression, value) = match &found {
            Ok(Answer::Working { judged, .. }) => match &judged.steps[..] {
                [step] => (Some(printable(&step.unmarked_text())), judged.value),
                steps => (Some(printable(&steps.iter().map(|step| step.unmarked_text()).join(", "))), judged.value),
            },
            Ok(Answer::Claim(Claim { text, .. }) | Answer::Unreadable(text, _)) => (Some(printable(text)), None),
            Err(_) => (None, None),
        };
        let message = match (&fault, value) {
            (Some(fault), _) => fault.say(&hand, rules, lang),
            (None, None) => say!(lang, "Right: these cards can't make {target}.", "对了，这手牌算不出 {target}。"),
            (None, Some(_)) => say!(lang, "Right: that makes {target}.", "对了，正好是 {target}。"),
        };
        // Lines in the thinking are explained too, unless the grader is strict.
        let explained = if strict || reply.len() > MAX_REPLY_BYTES { visible.unwrap_or_default() } else { reply };
        let explanation = self.grading.explain.then(|| explain(explained, found.as_ref().ok(), &judge)).transpose()?;
        let verdict = fault.as_ref().map_or(Verdict::Correct, Fault::verdict);
        let (correct, variant) = (fault.is_none(), rules.variant());
        Ok(Grade { hand, target, correct, verdict, value, message, expression, explanation, variant })
    }

    /// Plays typed steps, such as `8 ÷ 3`, `4!` or `8/3, 3 - 8/3 = 1/3`, from a position, and gives each with what it leaves.
    /// There are none unless the text holds nothing else.
    ///
    /// # Errors
    /// As [`Position::play`], or if a step claims a false result.
    pub fn play(&self, start: &Position, text: &str) -> Result<Vec<(Step, Position)>> {
        // A comma may be inside one step, as in `1,000 - 1`.
        if let Some(step) = self.play_one(start, text)? {
            return Ok(vec![step]);
        }
        let mut steps: Vec<(Step, Position)> = Vec::new();
        for text in text.split([',', ';', '，', '；', '、', '。']).filter(|text| !text.trim().is_empty()) {
            match self.play_one(steps.last().map_or(start, |(_, position)| position), text)? {
                Some(step) => steps.push(step),
                None => return Ok(Vec::new()),
            }
        }
        Ok(steps)
    }

    fn play_one(&self, position: &Position, text: &str) -> Result<Option<(Step, Position)>> {
        let Some(written) = finder::only_step(text, self.rules) else { return Ok(None) };
        let mut outcome = Ok(None);
        let is_on_table = |number| position.numbers().contains(&number);
        for equation in written.readings(Some(&is_on_table), self.rules).unwrap_or_default() {
            let Some((left, op, right)) = equation.formula.as_step() else { continue };
            outcome = position.play(left, op, right, self.rules).and_then(|(step, next)| {
                let Some(fault) = equation.falsehood(step.value, None) else { return Ok(Some((step, next))) };
                Err(Error::said(|lang| fault.say(&[], self.rules, lang)))
            });
            if outcome.is_ok() {
                break;
            }
        }
        outcome
    }
}

/// How a reward reads a reply. It is as under [`Grading::strict`](crate::Grading::strict), with two more guards.
///
/// ```
/// use make24::{Reward, Rules, Verdict};
///
/// let prompt = "Make 24. If you can't, write <answer>none</answer>.";
/// let verdict = |reply| Reward::default().verdict(&Rules::default(), &[1, 1, 1, 1], reply, prompt);
/// assert_eq!(verdict("<answer>none</answer>")?, Verdict::Correct);
/// assert_eq!(verdict(prompt)?, Verdict::Syntax);
/// # Ok::<(), make24::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default)]
pub struct Reward {
    /// Whether the prompt opened the thinking. If that isn't known and a reply closes no thinking, its answer must
    /// stand within 200 characters of its end.
    pub thinking: Option<bool>,
    /// Whether a minus sign may make a number negative, as in `-19+44`.
    pub unary_minus: bool,
}

impl Reward {
    /// The verdict on a reply. A copy of the prompt's sentence that shows a marked answer is no answer.
    ///
    /// # Errors
    /// Unless there are 1 to 12 cards of up to 1,000.
    pub fn verdict(&self, rules: &Rules, cards: &[u16], reply: &str, prompt: &str) -> Result<Verdict> {
        let judge = Judge { cards: &sorted(cards)?, rules, unary_minus: self.unary_minus };
        let Ok(text) = finder::after_thinking(reply, self.thinking == Some(true)) else { return Ok(Verdict::Syntax) };
        let may_be_cut_off = self.thinking.is_none() && text.len() == reply.len();
        let found = strict::find(text, prompt, may_be_cut_off, &judge);
        Ok(found.map_or_else(Some, |answer| answer.fault(&judge)).map_or(Verdict::Correct, |fault| fault.verdict()))
    }
}

/// The cards in ascending order, if they are within the limits.
fn sorted(cards: &[u16]) -> Result<Vec<u16>> {
    let count = cards.len();
    if !(1..=MAX_NUMBERS).contains(&count) || cards.iter().any(|&card| card > MAX_CARD) {
        refuse!(
            "this hand has {count} cards; give 1 to {MAX_NUMBERS} of up to 1,000, such as 3 3 8 8",
            "这手牌有 {count} 张；请给出 1 到 {MAX_NUMBERS} 张不超过 1000 的牌，例如 3 3 8 8"
        );
    }
    Ok(cards.iter().copied().sorted_unstable().collect())
}
