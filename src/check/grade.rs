use std::fmt;

use serde::{Serialize, Serializer};

use super::Explanation;
use crate::game::{Exact, Number};
use crate::lang::Lang;

/// What is wrong with an answer: the first of these that applies. It displays and serialises as `wrong_cards`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// It uses an operator that the rules lack, a unary minus, a root, `//` or `%`.
    IllegalOperator,
    /// It can't be read, or is past a limit on size.
    Syntax,
    /// It leaves out a card, or uses one that was not dealt.
    WrongCards,
    /// It divides by zero.
    DivisionByZero,
    /// A step breaks a rule: whole steps, or the limits on powers and factorials.
    IllegalStep,
    /// It makes another number, or has a false equation.
    WrongValue,
    /// It says that there is no solution, and there is one.
    WrongClaim,
    /// Nothing is wrong.
    Correct,
}

impl Verdict {
    /// What a pupil reads: in English its name, and in Chinese a word or two.
    pub fn label(self, lang: Lang) -> &'static str {
        let names = match self {
            Self::IllegalOperator => ["illegal_operator", "符号不合规"],
            Self::Syntax => ["syntax", "格式有误"],
            Self::WrongCards => ["wrong_cards", "用牌不对"],
            Self::DivisionByZero => ["division_by_zero", "除数为零"],
            Self::IllegalStep => ["illegal_step", "步骤不合规"],
            Self::WrongValue => ["wrong_value", "结果不对"],
            Self::WrongClaim => ["wrong_claim", "其实有解"],
            Self::Correct => ["correct", "正确"],
        };
        names[usize::from(lang == Lang::Zh)]
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.label(Lang::En))
    }
}

impl Serialize for Verdict {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.label(Lang::En))
    }
}

/// The outcome of [`check`](crate::check()) or of a [`Grader`](crate::Grader). It serialises as the tool's JSON.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grade {
    pub(super) cards: Vec<u16>,
    pub(super) target: u32,
    pub(super) verdict: Verdict,
    pub(super) value: Option<Number>,
    pub(super) message: String,
    pub(super) expression: Option<String>,
    pub(super) explanation: Option<Explanation>,
}

impl Grade {
    /// The cards, in ascending order.
    pub fn cards(&self) -> &[u16] {
        &self.cards
    }

    /// The number to make.
    pub fn target(&self) -> u32 {
        self.target
    }

    /// The verdict.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// Whether the verdict is [`Verdict::Correct`].
    pub fn is_correct(&self) -> bool {
        self.verdict == Verdict::Correct
    }

    /// The exact value, if the cards are right and the answer evaluates.
    pub fn value(&self) -> Option<Number> {
        self.value
    }

    /// A sentence for the player, safe to print. Its wording may change between releases.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The text that was graded, safe to print. `None` if the reply holds no answer.
    pub fn expression(&self) -> Option<&str> {
        self.expression.as_deref()
    }

    /// The working, step by step, if the grader was asked to [explain](crate::Grader::explain).
    pub fn explanation(&self) -> Option<&Explanation> {
        self.explanation.as_ref()
    }
}

impl Serialize for Grade {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Json<'a> {
            hand: &'a [u16],
            target: u32,
            correct: bool,
            verdict: Verdict,
            value: Option<Exact>,
            message: &'a str,
            expression: Option<&'a str>,
            #[serde(flatten)]
            explanation: Option<&'a Explanation>,
        }
        let json = Json {
            hand: self.cards(),
            target: self.target,
            correct: self.is_correct(),
            verdict: self.verdict,
            value: self.value.map(Exact),
            message: self.message(),
            expression: self.expression(),
            explanation: self.explanation(),
        };
        json.serialize(serializer)
    }
}
