//! What the grader says of an answer.

use serde::{Serialize, Serializer};

use crate::game::{Exact, Number, Variant};
use crate::named::named;
use crate::rating::Solution;
use crate::text::Lang;

/// The outcome of [`check`](crate::check()) or of a [`Grader`](crate::Grader). It serialises as the tool's JSON.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Grade {
    /// The cards, in ascending order.
    pub hand: Vec<u16>,
    /// The number to make.
    pub target: u32,
    /// Whether the verdict is [`Verdict::Correct`].
    pub correct: bool,
    /// What is wrong, if anything.
    pub verdict: Verdict,
    /// The exact value, if the cards are right and the answer evaluates.
    #[serde(serialize_with = "exactly")]
    pub value: Option<Number>,
    /// A sentence for the player, safe to print. Its wording may change between releases.
    pub message: String,
    /// The text that was graded, safe to print. `None` if the reply holds no answer.
    pub expression: Option<String>,
    /// The working, step by step, if the grader was asked to [explain](crate::Grading::explain).
    #[serde(flatten)]
    pub explanation: Option<Explanation>,
    /// What a solution was allowed to do.
    #[serde(flatten)]
    pub variant: Variant,
}

fn exactly<S: Serializer>(value: &Option<Number>, serializer: S) -> Result<S::Ok, S::Error> {
    value.map(Exact).serialize(serializer)
}

impl Grade {
    /// Whether the answer is right.
    pub fn is_correct(&self) -> bool {
        self.correct
    }

    /// What is wrong, if anything.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// A sentence for the player.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The working, step by step, if it was asked for.
    pub fn explanation(&self) -> Option<&Explanation> {
        self.explanation.as_ref()
    }
}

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

named!(Verdict, "a verdict", {
    IllegalOperator => "illegal_operator",
    Syntax => "syntax",
    WrongCards => "wrong_cards",
    DivisionByZero => "division_by_zero",
    IllegalStep => "illegal_step",
    WrongValue => "wrong_value",
    WrongClaim => "wrong_claim",
    Correct => "correct",
});

impl Verdict {
    /// What a pupil reads: in English its name, and in Chinese a word or two.
    pub fn label(self, lang: Lang) -> &'static str {
        const CHINESE: [&str; 8] =
            ["符号不合规", "格式有误", "用牌不对", "除数为零", "步骤不合规", "结果不对", "其实有解", "正确"];
        if lang == Lang::Zh { CHINESE[self as usize] } else { self.name() }
    }
}

/// Where a working went wrong, or which solution it is. It serialises as three keys of a grade.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Explanation {
    /// The working, from the hand up to its first fault.
    pub steps: Vec<WrittenStep>,
    /// The number, from 1, of the step that isn't [`Status::Alive`].
    pub fatal_step: Option<usize>,
    /// For a correct answer of up to six cards, the hand's distinct solution that it is.
    pub solution: Option<Solution>,
}

impl Explanation {
    /// The number, from 1, of the step that lost.
    pub fn fatal_step(&self) -> Option<usize> {
        self.fatal_step
    }
}

/// One step of a working.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct WrittenStep {
    /// The step, safe to print.
    pub text: String,
    /// How it stands.
    pub status: Status,
}

/// How a step stands: the first of these that applies. It displays and serialises as `wrong_cards`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Status {
    /// An operand isn't on the table.
    WrongCards,
    /// It divides by zero, or the rules forbid its operator or its result.
    Illegal,
    /// The result that it claims isn't exact.
    False,
    /// The target could be made before it, and can't now.
    Dead,
    /// None of those.
    Alive,
}

named!(Status, "a status", {
    WrongCards => "wrong_cards", Illegal => "illegal", False => "false", Dead => "dead", Alive => "alive",
});
