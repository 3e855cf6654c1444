use std::fmt;
use std::str::FromStr;

use itertools::Itertools;
use serde::{Serialize, Serializer};

use super::{Foul, Hand, Number, Op, Rules, Step, typed_numbers, winning};
use crate::error::{Error, ErrorKind, Result};
use crate::lang::Lang;
use crate::text::say;

const MAX_NUMBERS: usize = 6;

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
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position(Vec<Number>);

impl Position {
    /// A position of these numbers, given in any order.
    ///
    /// # Errors
    /// Unless there are one to six. A larger hand becomes a position through `From`.
    pub fn new(numbers: &[Number]) -> Result<Self> {
        let count = numbers.len();
        if !(1..=MAX_NUMBERS).contains(&count) {
            return Err(Error::said(ErrorKind::Invalid, |lang| {
                say!(
                    lang,
                    "this position has {count} numbers; give 1 to {MAX_NUMBERS}, such as 8/3 3 8",
                    "这个局面有 {count} 个数；请给出 1 到 {MAX_NUMBERS} 个，例如 8/3 3 8"
                )
            }));
        }
        if numbers.iter().any(|number| *number.numer() == i128::MIN || *number.denom() <= 0) {
            return Err(Foul::Overflow.into());
        }
        Ok(Self(
            numbers
                .iter()
                .map(|number| if number.is_integer() { *number } else { number.reduced() })
                .sorted()
                .collect(),
        ))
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
    ///
    /// # Errors
    /// As [`parse`](Self::parse).
    pub fn from_words(words: &[impl AsRef<str>], rules: &Rules) -> Result<Self> {
        Self::new(&words.iter().map(|word| typed_numbers::read_item(word.as_ref(), rules)).collect::<Result<Vec<_>>>()?)
    }

    /// The numbers, in ascending order.
    pub fn numbers(&self) -> &[Number] {
        &self.0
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
        (rules.spare_cards() || self.0.len() == 1) && self.0.contains(&Number::from_integer(rules.target().into()))
    }

    /// Whether the target is made, or can still be.
    ///
    /// # Errors
    /// If there are more than seven numbers, or they are too large to search exactly. Cards never grow so large.
    pub fn is_solvable(&self, rules: &Rules) -> Result<bool> {
        winning::can_win(&self.0, rules)
    }

    /// A step after which the target can still be made, the plainest if there are several.
    /// `None` if the position is won or lost.
    ///
    /// # Errors
    /// As [`is_solvable`](Self::is_solvable).
    pub fn winning_step(&self, rules: &Rules) -> Result<Option<Step>> {
        if self.is_won(rules) || !self.is_solvable(rules)? {
            return Ok(None);
        }
        for rules in [&rules.with_whole_steps(), rules] {
            let plainness = |(step, _): &(Step, Self)| (*step.value.numer() < 0, step.op == Op::Div, step.value);
            for (step, next) in self.steps(rules)?.into_iter().sorted_by_key(plainness) {
                if next.is_solvable(rules)? {
                    return Ok(Some(step));
                }
            }
        }
        Ok(None)
    }

    /// Hints from here, each saying more than the one before. A won or lost position has one, which says so.
    ///
    /// # Errors
    /// As [`is_solvable`](Self::is_solvable).
    pub fn hints(&self, rules: &Rules, lang: Lang) -> Result<Vec<String>> {
        let target = rules.target();
        let Some(step @ Step { left, right, .. }) = self.winning_step(rules)? else {
            return Ok(vec![if self.is_won(rules) {
                say!(lang, "You have made {target}.", "已经算出 {target} 了。")
            } else {
                say!(
                    lang,
                    "These numbers can't make {target}. Undo a step.",
                    "剩下的数算不出 {target} 了，请撤销一步。"
                )
            }]);
        };
        let first = match self.0.len() {
            2 => say!(lang, "One more step makes {target}.", "再算一步就能得到 {target}。"),
            _ => say!(
                lang,
                "You can still make {target}. Use {left} and {right} next.",
                "还能算出 {target}。下一步用 {left} 和 {right}。"
            ),
        };
        Ok(vec![first, say!(lang, "Try {step}.", "试试 {step}。")])
    }

    /// Of any number of cards, in ascending order.
    pub(crate) fn of_cards(cards: &[u16]) -> Self {
        Self(cards.iter().copied().map(card).collect())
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
        let mut steps = Vec::with_capacity(3 * self.0.len() * self.0.len());
        let is_first_copy = |at: usize, from: usize| at == from || !is_same(self.0[at - 1], self.0[at]);
        for (i, j) in
            (0..self.0.len()).tuple_combinations().filter(|&(i, j)| is_first_copy(i, 0) && is_first_copy(j, i + 1))
        {
            let (low, high) = (self.0[i], self.0[j]);
            let turned = [(low, Op::Sub, high), (low, Op::Div, high)].into_iter().filter(|_| !is_same(low, high));
            let usual = [(low, Op::Add, high), (high, Op::Sub, low), (low, Op::Mul, high), (high, Op::Div, low)];
            for (left, op, right) in usual.into_iter().chain(turned) {
                match self.after(left, op, right, rules) {
                    Ok(step) => steps.push(step),
                    Err(Foul::Overflow) => return Err(Foul::Overflow.into()),
                    Err(_) => {}
                }
            }
        }
        Ok(steps)
    }

    pub(crate) fn take(&mut self, number: Number) -> Result<(), Foul> {
        self.0.remove(self.0.iter().position(|&held| is_same(held, number)).ok_or(Foul::Missing(number))?);
        Ok(())
    }

    pub(crate) fn put(&mut self, number: Number) {
        self.0.insert(self.0.partition_point(|held| *held < number), number);
    }
}

/// `==` for lowest terms, where `Ratio`'s own would divide.
fn is_same(a: Number, b: Number) -> bool {
    a.into_raw() == b.into_raw()
}

pub(super) fn card(card: u16) -> Number {
    Number::from_integer(card.into())
}

impl From<Foul> for Error {
    fn from(foul: Foul) -> Self {
        Self::said(ErrorKind::Invalid, |lang| foul.say(lang))
    }
}

impl From<&Hand> for Position {
    fn from(hand: &Hand) -> Self {
        Self::of_cards(hand.cards())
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
        f.pad(&self.0.iter().join(" "))
    }
}

impl Serialize for Position {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(|&number| Exact(number)))
    }
}

/// A number as JSON holds it exactly: in a string.
pub struct Exact(pub Number);

impl Serialize for Exact {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0.is_integer() {
            return serializer.serialize_str(itoa::Buffer::new().format(*self.0.numer()));
        }
        serializer.collect_str(&self.0)
    }
}
