//! Accounts for every number in an answer: each is a card or an earlier result, used once.

use itertools::Itertools;

use super::working::{Line, unary_minus};
use super::{Grade, Grader, Verdict};
use crate::expr::Formula;
use crate::game::Number;
use crate::lang::Lang;
use crate::text::{excerpt, say};

pub struct Pool<'a> {
    grader: &'a Grader<'a>,
    cards: Vec<u16>,
    results: Vec<Number>,
    /// Numbers that were used with none left, as written.
    extras: Vec<String>,
}

impl<'a> Pool<'a> {
    pub fn new(grader: &'a Grader<'a>) -> Self {
        Self { grader, cards: grader.hand.cards().to_vec(), results: Vec::new(), extras: Vec::new() }
    }

    pub fn account_for(mut self, lines: &[Line]) -> Result<(), Grade> {
        let mut latest = None;
        for line in lines {
            self.results.extend(latest);
            self.take_operands(&line.formula)?;
            latest = line.claim;
        }
        if self.grader.rules.spare_cards() {
            self.cards.clear();
            self.results.clear();
        }
        if self.extras.is_empty() && self.cards.is_empty() && self.results.is_empty() {
            return Ok(());
        }
        Err(Grade::new(Verdict::WrongCards, self.complaint()))
    }

    fn take_operands(&mut self, formula: &Formula) -> Result<(), Grade> {
        match formula {
            Formula::Number(literal) => {
                if !literal.value.is_some_and(|value| self.take_result(value) || self.take_card(value)) {
                    self.extras.push(excerpt(literal.text));
                }
            }
            Formula::Negative(_) => {
                if !formula.as_result().is_some_and(|value| self.take_result(value)) {
                    return Err(unary_minus(self.grader.lang));
                }
            }
            Formula::Step(_, operands) => {
                for operand in operands.iter() {
                    // `8/3` is an earlier result if there is one, and a division if not.
                    let may_be_result = !self.results.is_empty() && matches!(operand, Formula::Step(..));
                    let fraction =
                        may_be_result.then(|| operand.as_result()).flatten().filter(|value| !value.is_integer());
                    if !fraction.is_some_and(|value| self.take_result(value)) {
                        self.take_operands(operand)?;
                    }
                }
            }
        }
        Ok(())
    }

    fn take_result(&mut self, value: Number) -> bool {
        self.results.iter().position(|&result| result == value).map(|i| self.results.remove(i)).is_some()
    }

    fn take_card(&mut self, value: Number) -> bool {
        let is_card = |&card: &u16| value.is_integer() && *value.numer() == card.into();
        self.cards.iter().position(is_card).map(|i| self.cards.remove(i)).is_some()
    }

    fn complaint(&self) -> String {
        let Grader { hand, lang, .. } = *self.grader;
        let comma = if lang == Lang::En { ", " } else { "、" };
        let extras = self.extras.iter().take(hand.len()).join(comma);
        let (cards, results) = (self.cards.iter().join(comma), self.results.iter().join(comma));
        let mut message = say!(lang, "Your cards are {hand}.", "你的牌是 {hand}。");
        if !extras.is_empty() {
            message += &say!(lang, " You have no card left for {extras}.", "多用了 {extras}。");
        }
        if !cards.is_empty() {
            message += &say!(lang, " You still need to use {cards}.", "还没用到 {cards}。");
        }
        if !results.is_empty() {
            message += &say!(lang, " You made {results} but never used it.", "算出的 {results} 没有接着用。");
        }
        message
    }
}
