//! The one replay of a working. The verdict, the explanation and the solution that was played are all read from it.

use super::Judge;
use super::equation::Equation;
use crate::check::Verdict;
use crate::check::fault::Fault;
use crate::check::formula::Formula;
use crate::game::{Foul, Number, Op, Step, is_same};

/// Where a number came from.
#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    Card(u16),
    /// The result of the turn with this index.
    Turn(usize),
    /// It was written, but it wasn't on the table.
    Nowhere,
}

#[derive(Clone, Copy)]
pub struct TableNumber {
    /// `None` after a step that has no value, such as a division by zero.
    pub value: Option<Number>,
    pub origin: Origin,
}

/// One operator of the working.
pub struct Turn {
    /// The index of the equation that it is in.
    pub equation: usize,
    pub op: Op,
    /// A factorial's is given twice.
    pub operands: [TableNumber; 2],
    /// `None` if an operand has no value.
    pub outcome: Option<Result<Step, Foul>>,
}

pub struct Replay<'a> {
    pub turns: Vec<Turn>,
    /// What the last equation makes.
    pub result: TableNumber,
    /// The numbers that are left beside the result.
    pub table: Vec<TableNumber>,
    /// The numbers that weren't on the table, as they were written.
    pub extra: Vec<&'a str>,
    /// The index of the first equation that is false.
    pub false_equation: Option<usize>,
    /// The first fault in the order of the verdicts, but for those of the cards and the target.
    pub fault: Option<Fault<'a>>,
}

impl<'a> Replay<'a> {
    /// Plays every equation from the hand, and goes on past a fault so that all the cards are counted.
    pub fn new(equations: &[Equation<'a>], judge: &Judge) -> Self {
        let card =
            |&card: &u16| TableNumber { value: Some(Number::from_integer(card.into())), origin: Origin::Card(card) };
        let mut replay = Self {
            turns: Vec::with_capacity(judge.cards.len() - 1),
            result: TableNumber { value: None, origin: Origin::Nowhere },
            table: judge.cards.iter().map(card).collect(),
            extra: Vec::new(),
            false_equation: None,
            fault: None,
        };
        for (index, equation) in equations.iter().enumerate() {
            if index > 0 {
                // A false step leaves what it claims, so that the fault is found in it and not in the next.
                let value = equations[index - 1].result().or(replay.result.value);
                replay.table.push(TableNumber { value, ..replay.result });
            }
            if let Some(sign) = equation.foreign_sign {
                replay.note(Fault::IllegalOperator(sign));
            }
            replay.result = replay.play(&equation.formula, (index, equation), judge);
            replay.compare_sides(index, equation, equations.len() > 1);
        }
        replay
    }

    /// Keeps the fault if its verdict comes first. Arithmetic that rests on a false step is not blamed.
    fn note(&mut self, fault: Fault<'a>) {
        let counts = self.false_equation.is_none() || fault.verdict() == Verdict::IllegalOperator;
        if counts && self.fault.as_ref().is_none_or(|first| fault.verdict() < first.verdict()) {
            self.fault = Some(fault);
        }
    }

    fn compare_sides(&mut self, index: usize, equation: &Equation, is_one_of_several: bool) {
        let Some(made) = self.result.value else { return };
        if equation.runs_on {
            self.note(Fault::RunsOn);
        } else if let Some(fault) = equation.falsehood(made, is_one_of_several.then_some(index + 1)) {
            self.note(fault);
            self.false_equation.get_or_insert(index);
        }
    }

    fn play(&mut self, formula: &Formula<'a>, place: (usize, &Equation), judge: &Judge) -> TableNumber {
        let (op, operands) = match formula {
            Formula::Number(value, digits) => return self.take(*value, digits, place.1, judge),
            Formula::Negated(inner) => {
                let operand = self.play(inner, place, judge);
                return self.negate(operand, judge);
            }
            Formula::Factorial(inner) => (Op::Fact, [self.play(inner, place, judge); 2]),
            Formula::Step(op, parts) => (*op, [self.play(&parts[0], place, judge), self.play(&parts[1], place, judge)]),
        };
        let worked = operands[0].value.zip(operands[1].value).map(|(left, right)| Step::new(left, op, right));
        let outcome = match worked {
            _ if !judge.rules.allows(op) => Some(Err(Foul::Banned(op))),
            worked => worked.map(|step| step?.under(judge.rules)),
        };
        if let Some(Err(foul)) = outcome {
            self.note(Fault::Foul(foul));
        }
        self.turns.push(Turn { equation: place.0, op, operands, outcome });
        TableNumber {
            value: worked.and_then(Result::ok).map(|step| step.value),
            origin: Origin::Turn(self.turns.len() - 1),
        }
    }

    fn negate(&mut self, operand: TableNumber, judge: &Judge) -> TableNumber {
        if !judge.unary_minus {
            self.note(Fault::UnaryMinus);
        }
        TableNumber { value: operand.value.map(|value| -value), ..operand }
    }

    /// Takes a number off the table. Of equal numbers, the one made last is the likeliest to be meant.
    fn take(&mut self, value: Option<Number>, digits: &'a str, equation: &Equation, judge: &Judge) -> TableNumber {
        let is_equal = |held: Option<Number>| held.zip(value).is_some_and(|(held, value)| is_same(held, value));
        let equal = (0..self.table.len()).filter(|&at| is_equal(self.table[at].value));
        match (equal.max_by_key(|&at| !self.undoes(equation, self.table[at].origin)), value) {
            (Some(at), _) => self.table.remove(at),
            // No step left this negative number, so its minus sign is an operator.
            (None, Some(value)) if *value.numer() < 0 => {
                let size = self.take(Some(-value), digits, equation, judge);
                self.negate(size, judge)
            }
            (None, _) => {
                self.extra.push(digits);
                TableNumber { value, origin: Origin::Nowhere }
            }
        }
    }

    /// Whether the equation would only give back a number that went into this one: after `6-2=4`, the 4 of `2+4=6` is a card.
    fn undoes(&self, equation: &Equation, origin: Origin) -> bool {
        let (Formula::Step(op, _), Origin::Turn(turn)) = (&equation.formula, origin) else { return false };
        let Turn { op: earlier, operands, .. } = &self.turns[turn];
        op.family() == earlier.family() && operands.iter().any(|operand| operand.value == equation.leaves())
    }
}
