//! Chooses the steps that the last step of a working depends on.
//!
//! A number that a step uses is a card, or the result of an earlier step that nothing else uses. Where it could be
//! either, both are tried, so a step that was abandoned can't spoil a working.

use super::equation::Equation;
use super::{Judge, Judged};
use crate::game::Number;

/// How many times the search may look at a step. A working that a person could follow takes far fewer.
const MAX_LOOKS: usize = 50_000;

struct Chooser<'s, 'a> {
    judge: &'s Judge<'s>,
    /// The readings of each step, the last step first.
    working: &'s [Vec<Equation<'a>>],
    /// What each of those readings leaves for a later step.
    results: Vec<Vec<Option<Number>>>,
    /// The last step, and those that it depends on so far.
    chosen: Vec<&'s Equation<'a>>,
    /// The best choice that uses the right cards.
    best: Option<Judged<'a>>,
    /// Failing that, the choice with the fewest cards wrong, and how many they are.
    nearest: (usize, Vec<&'s Equation<'a>>),
    looks: usize,
}

/// Judges the best choice of steps. The working comes the last step first, and that step has a reading.
pub fn best_choice<'a>(working: &[Vec<Equation<'a>>], judge: &Judge) -> Judged<'a> {
    let result = |reading: &Equation| reading.leaves().filter(|_| !reading.is_denied);
    let results = working.iter().map(|readings| readings.iter().map(result).collect()).collect();
    let mut chooser = Chooser {
        judge,
        working,
        results,
        chosen: Vec::new(),
        best: None,
        nearest: (usize::MAX, Vec::new()),
        looks: 0,
    };
    for last in &working[0] {
        chooser.choose(last, 1, Vec::new());
    }
    chooser.best.unwrap_or_else(|| judge.equations(in_order(&chooser.nearest.1)))
}

fn in_order<'a>(chosen: &[&Equation<'a>]) -> Vec<Equation<'a>> {
    chosen.iter().rev().map(|&equation| equation.clone()).collect()
}

impl<'s, 'a> Chooser<'s, 'a> {
    /// Adds a step to the choice. `needs` are the numbers that the steps chosen use and none of them makes.
    fn choose(&mut self, step: &'s Equation<'a>, earlier: usize, mut needs: Vec<Option<Number>>) {
        needs.extend(step.formula.numbers());
        self.chosen.push(step);
        self.weigh(&needs);
        // One number too many is followed, so that a message can name the card that was used twice.
        if needs.len() <= self.judge.cards.len() {
            self.choose_earlier(earlier, &needs);
        }
        self.chosen.pop();
    }

    fn choose_earlier(&mut self, from: usize, needs: &[Option<Number>]) {
        let mut tried: Vec<&str> = Vec::new();
        for (at, readings) in self.working.iter().enumerate().skip(from) {
            self.looks += 1;
            if self.looks > MAX_LOOKS || self.best.as_ref().is_some_and(Judged::is_correct) {
                return;
            }
            // Of a step that is written twice, the later copy can do all that the earlier can.
            let known = tried.len();
            for (index, reading) in readings.iter().enumerate() {
                let Some(result) = self.results[at][index] else { continue };
                let meets =
                    |need: &Option<Number>| *need == Some(result) || (self.judge.unary_minus && *need == Some(-result));
                if let Some(met) = needs.iter().position(meets).filter(|_| !tried[..known].contains(&reading.text)) {
                    tried.push(reading.text);
                    self.choose(reading, at + 1, [&needs[..met], &needs[met + 1..]].concat());
                }
            }
        }
    }

    /// Takes what is still needed to be cards, and keeps the choice if it is the best so far.
    fn weigh(&mut self, needs: &[Option<Number>]) {
        let mut unused = self.judge.cards.to_vec();
        let mut wrong = 0;
        for need in needs {
            let is_needed =
                |&card: &u16| need.is_some_and(|need| need.is_integer() && need.numer().abs() == card.into());
            match unused.iter().position(is_needed) {
                Some(at) => drop(unused.swap_remove(at)),
                None => wrong += 1,
            }
        }
        wrong += if self.judge.rules.spare_cards() { 0 } else { unused.len() };
        if wrong == 0 {
            let judged = self.judge.equations(in_order(&self.chosen));
            if self.best.as_ref().is_none_or(|best| judged.verdict() > best.verdict()) {
                self.best = Some(judged);
            }
        } else if wrong < self.nearest.0 || (wrong == self.nearest.0 && self.chosen.len() > self.nearest.1.len()) {
            self.nearest = (wrong, self.chosen.clone());
        }
    }
}
