//! Works back from a goal: cut the cards in two, take each value of the smaller side, undo
//! each step, and ask the larger side for what is then needed.

use itertools::Itertools;

use super::cards::Cards;
use super::moves::Meeting;
use super::sieve::{Probe, Sieve};
use super::tables::{Tables, Wants};
use crate::expr::Tree;
use crate::game::{Op, Value};
use crate::solve::part::Part;

/// A last step that may make a goal. The small side does make `known`, and the large side may make `need`.
#[derive(Clone, Copy)]
pub struct Lead {
    pub small: Part,
    pub known: Value,
    pub meeting: Meeting,
    pub large: Part,
    /// `None` if a 0 is multiplied or divided, so that anything will do but a divisor of 0.
    pub need: Option<Value>,
}

#[derive(Clone, Copy)]
pub struct Search<'a> {
    pub tables: &'a Tables,
    pub cards: &'a Cards<'a>,
}

impl Search<'_> {
    /// False rules the goal out.
    pub fn may_make(self, part: Part, goal: Value) -> bool {
        self.tables.sieve(self.cards, part).is_none_or(|sieve| sieve.may_hold(Probe::of(goal)))
    }

    /// The first way for all the cards of the part to make the goal, in an order that depends on the hand alone.
    #[inline]
    pub fn first_way(self, part: Part, goal: Value) -> Option<Tree> {
        if part.len() == 1 {
            return (goal == self.cards.value(part.first())).then(|| self.cards.tree(part.first()));
        }
        self.follow_leads(part, goal, &mut |lead| self.first_way_by(lead))
    }

    #[inline(never)]
    fn first_way_by(self, lead: Lead) -> Option<Tree> {
        let other = match lead.need {
            Some(need) => self.first_way(lead.large, need)?,
            None => self.any_way(lead.large, lead.meeting.op)?,
        };
        Some(lead.meeting.join(self.first_way(lead.small, lead.known)?, other))
    }

    /// Some expression of the part, which a 0 can be multiplied or divided by.
    #[cold]
    fn any_way(self, part: Part, zero_op: Op) -> Option<Tree> {
        let will_do = |value: &Value| zero_op == Op::Mul || value.num != 0;
        // Seven cards have too many values to list, so their sum or product is taken where the rules have one.
        let ops = self.tables.arithmetic.ops;
        let Some(op) = [Op::Add, Op::Mul].into_iter().find(|&op| ops.has(op)) else {
            return self.first_way(part, self.tables.values(self.cards, part).iter().find(will_do)?);
        };
        // A product is taken only to multiply by, and a sum is 0 only if its highest card is.
        let trees = part.places().map(|place| self.cards.tree(place));
        trees.reduce(|all, card| Tree::join(op, all, card)).filter(|_| will_do(&self.cards.value(part.last())))
    }

    /// Gives each lead to `follow`, until that finds something. The part has at least two cards.
    pub fn follow_leads<T>(self, part: Part, goal: Value, follow: &mut impl FnMut(Lead) -> Option<T>) -> Option<T> {
        if part.len() == 2 {
            return self.follow_pair(part, goal, follow);
        }
        let is_target = goal.num != 0 && goal == self.tables.target;
        for (small, large) in self.cards.repeats.splits(part) {
            let wants = if is_target { self.tables.wants(self.cards, small) } else { None };
            if let Some(wants) = wants
                && self.tables.wants(self.cards, large).is_some_and(|pair| !wants.may_meet(pair))
            {
                continue;
            }
            let sieve = self.tables.sieve(self.cards, large);
            let found = match sieve.zip(wants) {
                Some((sieve, wants)) => Self::follow_wants(small, wants, large, sieve, follow),
                None => self.follow_split(small, large, sieve, goal, follow),
            };
            if found.is_some() {
                return found;
            }
        }
        None
    }

    /// Two cards have so few steps that trying them beats any table.
    fn follow_pair<T>(self, pair: Part, goal: Value, follow: &mut impl FnMut(Lead) -> Option<T>) -> Option<T> {
        let (small, large) = (Part::single(pair.last()), Part::single(pair.first()));
        let (known, other, mut found) = (self.cards.value(pair.last()), self.cards.value(pair.first()), None);
        self.tables.arithmetic.steps(known, other, |meeting, value| {
            if value == goal && found.is_none() {
                found = follow(Lead { small, known, meeting, large, need: Some(other) });
            }
        });
        found
    }

    /// For the target, each step is undone already. Most splits end here, with no arithmetic at all.
    #[inline(always)]
    fn follow_wants<T>(
        small: Part,
        wants: &Wants,
        large: Part,
        sieve: &Sieve,
        follow: &mut impl FnMut(Lead) -> Option<T>,
    ) -> Option<T> {
        wants.probes.iter().positions(|&probe| sieve.may_hold(probe)).find_map(|i| {
            let (known, meeting, need) = wants.steps[i];
            follow(Lead { small, known, meeting, large, need: Some(need) })
        })
    }

    #[inline(never)]
    fn follow_split<T>(
        self,
        small: Part,
        large: Part,
        sieve: Option<&Sieve>,
        goal: Value,
        follow: &mut impl FnMut(Lead) -> Option<T>,
    ) -> Option<T> {
        let arithmetic = self.tables.arithmetic;
        self.tables.values(self.cards, small).iter().find_map(|known| {
            let mut follow = |meeting, need| follow(Lead { small, known, meeting, large, need });
            let mut found = None;
            if known.num == 0 && goal.num == 0 {
                let mut ops = [Op::Mul, Op::Div].into_iter().filter(|&op| arithmetic.ops.has(op));
                found = ops.find_map(|op| follow(Meeting::new(op, false), None));
            }
            arithmetic.needs(
                known,
                goal,
                #[inline(always)]
                |meeting, need| {
                    if sieve.is_none_or(|sieve| sieve.may_hold(Probe::of(need))) && found.is_none() {
                        found = follow(meeting, Some(need));
                    }
                },
            );
            found
        })
    }
}
