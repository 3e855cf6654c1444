use std::fmt;
use std::str::FromStr;

use itertools::Itertools;
use serde::{Serialize, Serializer};

use crate::error::{Error, Result, refuse};
use crate::expr::Expr;
use crate::game::{Exact, Foul, Hand, MAX_CARD, MAX_CARDS, Number, Op, Rules, Step, is_same, typed_numbers};
use crate::rating::Record;
use crate::solve::GeneralEngine;

const MAX_NUMBERS: usize = 6;
/// Eight numbers that miss would take the general engine minutes.
const MAX_SEARCHED: usize = 7;

/// The numbers left on the table: exact fractions of either sign, in ascending order.
///
/// It displays as `8/3 3 8`, and serialises as a list of strings.
///
/// ```
/// use make24::{Op, Position, Rules};
///
/// let (position, rules) = ("3 3 8 8".parse::<Position>()?, Rules::default());
/// let (step, next) = position.play(8.into(), Op::Div, 3.into(), &rules)?;
/// assert_eq!(format!("{step} leaves {next}"), "8 ÷ 3 = 8/3 leaves 8/3 3 8");
/// assert!(next.is_solvable(&rules)?);
/// # Ok::<(), make24::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Position {
    numbers: Vec<Number>,
    pub(super) start: Start,
}

/// Where play began. It keeps hints to one solution, and is no part of what makes two positions equal.
#[derive(Clone, Copy, Debug)]
pub(super) enum Start {
    /// Numbers that are not all cards.
    Numbers,
    Hand(Hand),
    /// A hand whose first solution is known.
    Solution(Expr),
}

impl Position {
    /// A position of these numbers, given in any order.
    ///
    /// # Errors
    /// Unless there are one to six. A larger hand becomes a position through `From`.
    pub fn new(numbers: &[Number]) -> Result<Self> {
        let count = numbers.len();
        if !(1..=MAX_NUMBERS).contains(&count) {
            refuse!(
                "this position has {count} numbers; give 1 to {MAX_NUMBERS}, such as 8/3 3 8",
                "这个局面有 {count} 个数；请给出 1 到 {MAX_NUMBERS} 个，例如 8/3 3 8"
            );
        }
        if numbers.iter().any(|number| *number.numer() == i128::MIN || *number.denom() <= 0) {
            return Err(Foul::Overflow.into());
        }
        let reduced = numbers.iter().map(|number| if number.is_integer() { *number } else { number.reduced() });
        let numbers = reduced.sorted_unstable().collect_vec();
        Ok(Self { start: as_hand(&numbers).map_or(Start::Numbers, Start::Hand), numbers })
    }

    /// Reads numbers such as `8`, `-2`, `8/3` and `0.5`, or cards, with spaces or commas between.
    /// Digits with nothing between them are one number.
    ///
    /// # Errors
    /// If a word is neither, has two readings, or looks like a rounded float, or if there are more than six.
    pub fn parse(text: &str, rules: &Rules) -> Result<Self> {
        Self::new(&typed_numbers::read_text(text, rules)?)
    }

    /// As [`parse`](Self::parse), of a list in which each item is just one number or card.
    /// Give a float as it prints: `4.8` is 24/5, and `2.6666666666666665` is refused.
    pub fn from_words(words: &[impl AsRef<str>], rules: &Rules) -> Result<Self> {
        Self::new(&words.iter().map(|word| typed_numbers::read_item(word.as_ref(), rules)).collect::<Result<Vec<_>>>()?)
    }

    /// The numbers, in ascending order.
    pub fn numbers(&self) -> &[Number] {
        &self.numbers
    }

    /// Takes two numbers off the table, and puts back what they make. A factorial takes `left` alone.
    ///
    /// # Errors
    /// If the table lacks one, the rules forbid the step, or its result is too large to hold.
    pub fn play(&self, left: Number, op: Op, right: Number, rules: &Rules) -> Result<(Step, Self)> {
        Ok(self.after(left, op, right, rules)?)
    }

    /// Whether the target is made: it is all that is left or, with spare cards, it is on the table.
    pub fn is_won(&self, rules: &Rules) -> bool {
        (rules.spare_cards() || self.numbers.len() == 1) && self.numbers.contains(&rules.target_number())
    }

    /// Whether the target is made, or can still be.
    ///
    /// # Errors
    /// If there are more than seven numbers (six with `^` or `!`), or they are too large to search exactly. Cards never grow so large.
    pub fn is_solvable(&self, rules: &Rules) -> Result<bool> {
        let (count, limit) = (self.numbers.len(), MAX_SEARCHED.min(rules.max_cards()));
        if count > limit {
            refuse!("a position of {count} numbers is past the limit of {limit} for a search; use fewer");
        }
        Ok(GeneralEngine::new(&self.numbers, rules)?.is_solvable())
    }

    /// Of any number of cards, in ascending order.
    pub(crate) fn of_cards(cards: &[u16]) -> Self {
        Self { numbers: cards.iter().map(|&card| Number::from_integer(card.into())).collect(), start: Start::Numbers }
    }

    /// The one set of move rules.
    pub(crate) fn after(&self, left: Number, op: Op, right: Number, rules: &Rules) -> Result<(Step, Self), Foul> {
        let mut next = self.clone();
        next.take(left)?;
        if op != Op::Fact {
            next.take(right)?;
        }
        if !rules.allows(op) {
            return Err(Foul::Banned(op));
        }
        let step = Step::new(left, op, right)?.under(rules)?;
        next.put(step.value);
        Ok((step, next))
    }

    /// Each different legal step, and what it leaves.
    pub(crate) fn steps(&self, rules: &Rules) -> Result<Vec<(Step, Self)>> {
        let mut steps = Vec::with_capacity(3 * self.numbers.len() * self.numbers.len());
        let is_first_copy = |at: usize, from: usize| at == from || !is_same(self.numbers[at - 1], self.numbers[at]);
        let mut offer = |left: Number, op: Op, right: Number| {
            match self.after(left, op, right, rules) {
                Ok(step) => steps.push(step),
                Err(Foul::Overflow) => return Err(Foul::Overflow),
                Err(_) => {}
            }
            Ok(())
        };
        for (i, j) in (0..self.numbers.len()).tuple_combinations() {
            if !is_first_copy(i, 0) || !is_first_copy(j, i + 1) {
                continue;
            }
            let (low, high) = (self.numbers[i], self.numbers[j]);
            for op in rules.ops().iter().filter(|&op| op != Op::Fact) {
                if op.commutes() { offer(low, op, high)? } else { offer(high, op, low)? }
            }
            for op in [Op::Sub, Op::Div, Op::Pow] {
                if rules.allows(op) && !is_same(low, high) {
                    offer(low, op, high)?;
                }
            }
        }
        for (i, &number) in self.numbers.iter().enumerate() {
            if rules.allows(Op::Fact) && is_first_copy(i, 0) {
                offer(number, Op::Fact, number)?;
            }
        }
        Ok(steps)
    }

    pub(crate) fn take(&mut self, number: Number) -> Result<(), Foul> {
        self.numbers.remove(self.numbers.iter().position(|&held| is_same(held, number)).ok_or(Foul::Missing(number))?);
        Ok(())
    }

    pub(crate) fn put(&mut self, number: Number) {
        self.numbers.insert(self.numbers.partition_point(|held| *held < number), number);
    }
}

fn as_hand(ascending: &[Number]) -> Option<Hand> {
    let card =
        |number: &Number| u16::try_from(*number.numer()).ok().filter(|&card| number.is_integer() && card <= MAX_CARD);
    let cards: arrayvec::ArrayVec<u16, MAX_CARDS> = ascending.iter().map(card).collect::<Option<_>>()?;
    Some(Hand::from_ascending(cards.into_iter()))
}

impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        self.numbers == other.numbers
    }
}

impl Eq for Position {}

/// The record's hand. Hints from it and from what follows lead to the record's first solution.
impl From<&Record> for Position {
    fn from(record: &Record) -> Self {
        let start = record.solutions().first().map_or(Start::Numbers, |solution| Start::Solution(solution.expr()));
        Self { start, ..Self::of_cards(record.hand().cards()) }
    }
}

impl From<&Hand> for Position {
    fn from(hand: &Hand) -> Self {
        Self { start: Start::Hand(*hand), ..Self::of_cards(hand.cards()) }
    }
}

/// Reads by the classic rules, where J, Q and K count 11, 12 and 13.
impl FromStr for Position {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::parse(text, &Rules::default())
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.numbers.iter().join(" "))
    }
}

impl Serialize for Position {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.numbers.iter().map(|&number| Exact(number)))
    }
}
