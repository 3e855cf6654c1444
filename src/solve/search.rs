//! Works back from a goal: cut the cards in two, take each value of the smaller side, undo
//! each move, and ask the larger side for what is then needed.

use itertools::Itertools;

use super::moves::Move;
use super::part::{Cards, Part};
use super::sieve::{Probe, Sieve};
use super::tables::{Tables, Wants};
use crate::expr::Tree;
use crate::game::{Op, Value};
use crate::rating::Solutions;

pub struct Search<'a> {
    tables: &'a Tables,
    cards: &'a Cards<'a>,
    wanted: Solutions,
    /// A stack: each call pushes the trees that it finds.
    found: Vec<Tree>,
}

impl<'a> Search<'a> {
    pub fn new(tables: &'a Tables, cards: &'a Cards<'a>, wanted: Solutions) -> Self {
        Self { tables, cards, wanted, found: Vec::new() }
    }

    pub fn run(mut self, goal: Value, spare_cards: bool) -> Vec<Tree> {
        if self.wanted == Solutions::All {
            self.found.reserve(64);
        }
        if spare_cards {
            for part in self.cards.smaller_parts() {
                if self.tables.sieve(self.cards, part).is_none_or(|sieve| sieve.may_hold(Probe::of(goal))) {
                    self.find(part, goal);
                }
                if self.is_done(0) {
                    return self.found;
                }
            }
        }
        self.find(Part::whole(self.cards.hand), goal);
        self.found
    }

    /// Whether the call that began at this height of the stack has found enough.
    #[inline]
    fn is_done(&self, start: usize) -> bool {
        self.wanted == Solutions::One && self.found.len() > start
    }

    fn leaf(&self, place: usize) -> Tree {
        Tree::card(self.cards.first_copy(place))
    }

    /// Pushes the trees that make the goal from all the cards of the part.
    #[inline]
    fn find(&mut self, part: Part, goal: Value) {
        match part.len() {
            1 if goal.is(self.cards.at(part.first()).into()) => self.found.push(self.leaf(part.first())),
            1 => {}
            2 => self.find_in_pair(part.first(), part.last(), goal),
            _ => self.try_each_split(part, goal),
        }
    }

    /// Two cards have so few steps that trying them beats any table.
    fn find_in_pair(&mut self, low: usize, high: usize, goal: Value) {
        let (start, cards) = (self.found.len(), self.cards);
        let (a, b) = (Value::whole(cards.at(high).into()), Value::whole(cards.at(low).into()));
        self.tables.arithmetic.steps(a, b, |step, value| {
            if value == goal && !self.is_done(start) {
                self.found.push(step.join(self.leaf(high), self.leaf(low)));
            }
        });
    }

    fn try_each_split(&mut self, part: Part, goal: Value) {
        let start = self.found.len();
        let is_target = goal.num != 0 && goal == self.tables.target;
        for (small, large) in self.cards.splits(part) {
            let wants = is_target.then(|| self.tables.wants(self.cards, small)).flatten();
            if wants.is_some_and(|wants| self.tables.wants(self.cards, large).is_some_and(|pair| !wants.may_meet(pair)))
            {
                continue;
            }
            let sieve = self.tables.sieve(self.cards, large);
            match sieve.zip(wants) {
                Some((sieve, wants)) => self.find_wanted(small, wants, large, sieve),
                None => self.find_in_split(small, large, sieve, goal),
            }
            if self.is_done(start) {
                return;
            }
        }
    }

    /// For the target, each move is undone already. Most splits end here, with no arithmetic at all.
    #[inline(always)]
    fn find_wanted(&mut self, small: Part, wants: &Wants, large: Part, sieve: &Sieve) {
        let start = self.found.len();
        for i in wants.probes.iter().positions(|&probe| sieve.may_hold(probe)) {
            let (known, step, need) = wants.moves[i];
            self.combine(small, known, step, large, need);
            if self.is_done(start) {
                return;
            }
        }
    }

    #[inline(never)]
    fn find_in_split(&mut self, small: Part, large: Part, sieve: Option<&Sieve>, goal: Value) {
        let (start, tables) = (self.found.len(), self.tables);
        for known in tables.values(self.cards, small).iter() {
            if known.num == 0 && goal.num == 0 {
                self.absorb(small, large);
            }
            tables.arithmetic.needs(known, goal, |step, need| {
                if sieve.is_none_or(|sieve| sieve.may_hold(Probe::of(need))) && !self.is_done(start) {
                    self.combine(small, known, step, large, need);
                }
            });
            if self.is_done(start) {
                return;
            }
        }
    }

    /// Pushes each way for `small` to make `known`, joined to each way for `large` to make `need`.
    #[inline(never)]
    fn combine(&mut self, small: Part, known: Value, step: Move, large: Part, need: Value) {
        let start = self.found.len();
        self.find(large, need);
        self.join(start, small, known, step);
    }

    /// Replaces the trees above `start` with their joins to each way for `small` to make `known`.
    fn join(&mut self, start: usize, small: Part, known: Value, step: Move) {
        let middle = self.found.len();
        if middle == start {
            return;
        }
        if small.len() == 1 {
            let card = self.leaf(small.first());
            return self.found[start..].iter_mut().for_each(|other| *other = step.join(card, *other));
        }
        self.find(small, known);
        let end = self.found.len();
        for (other, own) in itertools::iproduct!(start..middle, middle..end) {
            self.found.push(step.join(self.found[own], self.found[other]));
        }
        self.found.drain(start..end);
    }

    /// Zero times anything is zero, as is zero divided by anything else.
    #[cold]
    fn absorb(&mut self, small: Part, large: Part) {
        let (zero, times) = (Value::whole(0), Move::new(Op::Mul, false));
        if self.wanted == Solutions::One {
            // Seven cards have too many values to list, and their sum will do.
            let start = self.found.len();
            let sum = large.places().map(|place| self.leaf(place)).reduce(|sum, card| Tree::join(Op::Add, sum, card));
            self.found.extend(sum);
            return self.join(start, small, zero, times);
        }
        for anything in self.tables.values(self.cards, large).iter() {
            self.combine(small, zero, times, large, anything);
            if anything.num != 0 {
                self.combine(small, zero, Move::new(Op::Div, false), large, anything);
            }
        }
    }
}
