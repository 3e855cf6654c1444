use std::fmt;

use crate::game::Number;

/// What is wrong with an answer: the first of these that applies. It displays as `wrong_cards`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// It uses a unary minus, a power, a root, a factorial, `//` or `%`.
    IllegalOperator,
    /// It can't be read, or is past a limit on size.
    Syntax,
    /// It leaves out a card, or uses one that was not dealt.
    WrongCards,
    /// It divides by zero.
    DivisionByZero,
    /// The rules ask for whole steps, and a step is negative or a fraction.
    IllegalStep,
    /// It makes another number, or one of its steps is false.
    WrongValue,
    /// It says that there is no solution, and there is one.
    WrongClaim,
    /// Nothing is wrong.
    Correct,
}

impl Verdict {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::IllegalOperator => "illegal_operator",
            Self::Syntax => "syntax",
            Self::WrongCards => "wrong_cards",
            Self::DivisionByZero => "division_by_zero",
            Self::IllegalStep => "illegal_step",
            Self::WrongValue => "wrong_value",
            Self::WrongClaim => "wrong_claim",
            Self::Correct => "correct",
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The outcome of [`check`](crate::check).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grade {
    pub(super) verdict: Verdict,
    pub(super) value: Option<Number>,
    pub(super) message: String,
}

impl Grade {
    pub(super) fn new(verdict: Verdict, message: String) -> Self {
        Self { verdict, value: None, message }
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
}
