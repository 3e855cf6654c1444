//! The judge of expressions and steps. It is exact, and knows no prose.

mod dependence;
mod equation;
mod replay;

pub use equation::{Equation, Written, check_length, read_working};
pub use replay::{Origin, Replay, TableNumber, Turn};

use num_traits::Signed;

use super::Verdict;
use super::fault::Fault;
use crate::check::token::{Kind, tokenize};
use crate::game::{Hand, Number, Rules};
use crate::solve::Solver;

/// Whether the text is one expression, and nothing else, that solves the hand.
pub fn is_solution(hand: &Hand, expression: &str, rules: &Rules) -> bool {
    let written = Written::new(expression, tokenize(expression, rules.letters()));
    let judge = Judge { cards: hand.cards(), rules, unary_minus: false };
    !written.has_result() && judge.alone(&written).is_ok_and(|judged| judged.is_correct())
}

/// The puzzle that answers are judged by.
#[derive(Clone, Copy)]
pub struct Judge<'r> {
    /// In ascending order.
    pub cards: &'r [u16],
    pub rules: &'r Rules,
    pub unary_minus: bool,
}

/// Arithmetic that could be read, and what it comes to.
pub struct Judged<'a> {
    /// The steps that count, in order. There is at least one.
    pub steps: Vec<Equation<'a>>,
    pub replay: Replay<'a>,
    pub value: Option<Number>,
    pub fault: Option<Fault<'a>>,
}

impl<'a> Judged<'a> {
    pub fn verdict(&self) -> Verdict {
        self.fault.as_ref().map_or(Verdict::Correct, Fault::verdict)
    }

    pub fn is_correct(&self) -> bool {
        self.fault.is_none()
    }

    pub fn last_step(&self) -> &Equation<'a> {
        &self.steps[self.steps.len() - 1]
    }

    /// Takes the last step to be this text, which ends in a `!` that the rules lack.
    pub fn end_with_factorial(&mut self, text: &'a str) {
        let last = self.steps.len() - 1;
        (self.steps[last].text, self.steps[last].foreign_sign) = (text, Some("!"));
        (self.value, self.fault) = (None, Some(Fault::IllegalOperator("!")));
    }

    /// Whether it only checks the other: it is true, and makes one of the other's parts or repeats its last step.
    pub fn is_part_of(&self, whole: &Self) -> bool {
        // `8×3` repeats `8÷(1/3)`.
        let size = |number: Number| if number.numer().abs() == 1 { number.abs().recip() } else { number.abs() };
        let last_operands = |judged: &Self| {
            let mut sizes = judged.replay.turns.last()?.operands.map(|operand| operand.value.map(size));
            sizes.sort_unstable();
            Some(sizes)
        };
        let made = self.replay.result.value;
        let mut operands = whole.replay.turns.iter().flat_map(|turn| turn.operands);
        let is_part = operands.any(|part| matches!(part.origin, Origin::Turn(_)) && part.value == made);
        made.is_some_and(|made| self.last_step().falsehood(made, None).is_none())
            && (is_part || (made == whole.value && last_operands(self) == last_operands(whole)))
    }

    /// Whether it may be the end of a longer working, since it leaves a card out or uses what is no card, such as `-3`.
    pub fn lacks_steps(&self) -> bool {
        self.verdict() <= Verdict::WrongCards && self.last_step().foreign_sign.is_none()
    }
}

impl Judge<'_> {
    pub fn target(&self) -> Number {
        self.rules.target_number()
    }

    pub fn is_card(&self, number: Number) -> bool {
        number.is_integer() && self.cards.iter().any(|&card| *number.numer() == card.into())
    }

    /// Whether the cards can make the target. `None` if they are too many to search.
    pub fn is_solvable(&self) -> Option<bool> {
        let hand = Hand::new(self.cards).ok().filter(|_| self.cards.len() <= self.rules.max_cards())?;
        Some(Solver::new(self.rules).is_solvable(&hand))
    }

    /// Judges one expression or equation, if it can be read.
    pub fn alone<'a>(&self, written: &Written<'a>) -> Result<Judged<'a>, Fault<'a>> {
        let readings = written.readings(None, self.rules)?;
        Ok(if readings.len() == 1 { self.equations(readings) } else { self.working(&[readings]) })
    }

    /// Judges a working from [`read_working`] by the steps that its last depends on. That step must have a reading.
    /// If any reading is legal and true, it stands.
    pub fn working<'a>(&self, working: &[Vec<Equation<'a>>]) -> Judged<'a> {
        let mut judged = dependence::best_choice(working, self);
        if let Some(Fault::WrongCards { unused, is_used_aside, .. }) = &mut judged.fault {
            let is_left_out = |step: &&Equation| !judged.steps.iter().any(|kept| std::ptr::eq(kept.text, step.text));
            let left_out = working.iter().filter_map(|readings| readings.last()).filter(is_left_out);
            *is_used_aside |=
                left_out.flat_map(|step| step.formula.numbers()).flatten().any(|number| unused.contains(&number));
        }
        judged
    }

    /// The fault of what can't be read. An operator that the rules lack comes before the misprint.
    pub fn unreadable<'a>(&self, written: &Written<'a>, misprint: Fault<'a>) -> Fault<'a> {
        let banned = written.tokens.iter().find(|token| matches!(token.kind, Kind::Op(op) if !self.rules.allows(op)));
        match written.foreign_sign(self.rules).or(banned) {
            Some(sign) if matches!(misprint, Fault::Misprint(..)) => Fault::IllegalOperator(sign.text),
            _ => misprint,
        }
    }

    /// Judges exactly these steps.
    fn equations<'a>(&self, steps: Vec<Equation<'a>>) -> Judged<'a> {
        let mut replay = Replay::new(&steps, self);
        let mut fault = replay.fault.take();
        if fault.as_ref().is_some_and(|fault| fault.verdict() == Verdict::IllegalOperator) {
            return Judged { steps, replay, value: None, fault };
        }
        if let Some(fault) = self.wrong_cards(&steps, &replay) {
            return Judged { steps, replay, value: None, fault: Some(fault) };
        }
        // Later steps rest on a false one, so a list then has no value.
        let value = replay.result.value.filter(|_| steps.len() == 1 || replay.false_equation.is_none());
        if let (None | Some(Fault::FalseEquation { .. }), Some(value)) = (&fault, value)
            && value != self.target()
        {
            fault = Some(Fault::WrongValue(value));
        }
        Judged { steps, replay, value, fault }
    }

    fn wrong_cards<'a>(&self, steps: &[Equation], replay: &Replay<'a>) -> Option<Fault<'a>> {
        let left = if self.rules.spare_cards() { &[] } else { &replay.table[..] };
        if left.is_empty() && replay.extra.is_empty() {
            return None;
        }
        let mut unused: Vec<Number> = left.iter().filter_map(|operand| operand.value).collect();
        unused.sort_unstable();
        let worked_sides = steps.iter().flat_map(|step| &step.others).filter(|side| side.as_result().is_none());
        let is_used_aside =
            worked_sides.flat_map(|side| side.numbers()).flatten().any(|number| unused.contains(&number));
        Some(Fault::WrongCards { extra: replay.extra.clone(), unused, is_used_aside })
    }
}
