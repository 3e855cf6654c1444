//! Works back from a goal: cut the cards in two, take each value of the smaller side, undo
//! each step, and ask the larger side for what is then needed.

use std::num::Wrapping;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::tables::{Cards, Needs, Tables};
use super::values::{Probe, Sieve};
use crate::expr::{GoalId, LastStep, Tree, Ways};
use crate::game::{Fraction, Op, Value};
use crate::solve::arithmetic::Operation;
use crate::solve::part::Part;

/// A last step that may make a goal. The small side does make `known`, and the large side may make `need`.
#[derive(Clone, Copy)]
struct Lead {
    small: Part,
    known: Value,
    operation: Operation,
    large: Part,
    /// `None` if a 0 is multiplied or divided, so that anything will do but a divisor of 0.
    need: Option<Value>,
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
            None => self.any_way(lead.large, lead.operation.op)?,
        };
        Some(lead.operation.join(self.first_way(lead.small, lead.known)?, other))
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
    fn follow_leads<T>(self, part: Part, goal: Value, follow: &mut impl FnMut(Lead) -> Option<T>) -> Option<T> {
        if part.len() == 2 {
            return self.follow_pair(part, goal, follow);
        }
        let is_target = goal.num != 0 && goal == self.tables.target;
        for (small, large) in self.cards.repeats.splits(part) {
            let needs = if is_target { self.tables.needs(self.cards, small) } else { None };
            if let Some(needs) = needs
                && self.tables.needs(self.cards, large).is_some_and(|pair| !needs.may_be_met_by(pair))
            {
                continue;
            }
            let found = match needs.and_then(|needs| Some((needs, self.tables.sieve(self.cards, large)?))) {
                Some((needs, sieve)) => Self::follow_needs(small, needs, large, sieve, follow),
                None => self.follow_split(small, large, goal, follow),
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
        self.tables.arithmetic.steps(known, other, |operation, value| {
            if value == goal && found.is_none() {
                found = follow(Lead { small, known, operation, large, need: Some(other) });
            }
        });
        found
    }

    /// For the target, each step is undone already. Most splits end here, with no arithmetic at all.
    #[inline(always)]
    fn follow_needs<T>(
        small: Part,
        needs: &Needs,
        large: Part,
        sieve: &Sieve,
        follow: &mut impl FnMut(Lead) -> Option<T>,
    ) -> Option<T> {
        needs.probes.iter().positions(|&probe| sieve.may_hold(probe)).find_map(|i| {
            let (known, operation, need) = needs.steps[i];
            follow(Lead { small, known, operation, large, need: Some(need) })
        })
    }

    #[inline(never)]
    fn follow_split<T>(
        self,
        small: Part,
        large: Part,
        goal: Value,
        follow: &mut impl FnMut(Lead) -> Option<T>,
    ) -> Option<T> {
        let (arithmetic, is_pair) = (self.tables.arithmetic, large.len() == 2);
        let sieve = if is_pair { None } else { self.tables.sieve(self.cards, large) };
        let pair = (self.cards.value(large.first()), self.cards.value(large.last()));
        for known in self.tables.values(self.cards, small).iter() {
            let mut follow = |operation, need| follow(Lead { small, known, operation, large, need });
            let mut found = None;
            if known.num == 0 && goal.num == 0 {
                let mut ops = [Op::Mul, Op::Div].into_iter().filter(|&op| arithmetic.ops.has(op));
                found = ops.find_map(|op| follow(Operation::new(op, false), None));
            }
            Operation::each_to_undo(
                known,
                #[inline(always)]
                |operation| {
                    if (!is_pair || pair_may_give(pair, operation.undo(known, goal)))
                        && let Some(need) = arithmetic.need(operation, known, goal)
                        && sieve.is_none_or(|sieve| sieve.may_hold(Probe::of(need)))
                        && found.is_none()
                    {
                        found = follow(operation, Some(need));
                    }
                },
            );
            if found.is_some() {
                return found;
            }
        }
        None
    }
}

/// False rules out that two cards make what this step does. Most needs are asked of a pair, whose five results cost
/// less to try than one hash does. The parts may wrap, since equal values then still have equal cross products.
#[inline(always)]
fn pair_may_give((low, high): (Value, Value), (left, op, right): (Value, Op, Value)) -> bool {
    let wrapping = |value: Value| Fraction { num: Wrapping(value.num), den: Wrapping(value.den) };
    let (low, high, need) = (Wrapping(low.num), Wrapping(high.num), wrapping(left).apply(op, wrapping(right)));
    let is_quotient = (need.num * high == low * need.den) | (need.num * low == high * need.den);
    is_quotient | need.is(high + low) | need.is(high - low) | need.is(high * low)
}

/// Every way to the target. Many ways ask the same of a part, so each such goal is searched once.
pub fn all_ways(search: Search, parts: impl Iterator<Item = Part>, target: Value) -> Ways {
    let ways = Ways::new(search.cards.hand);
    let reached = FxHashMap::with_capacity_and_hasher(Ways::usual_goals(search.cards.hand), Default::default());
    let mut gatherer = Gatherer { search, ways, reached, pending: Vec::with_capacity(32) };
    for part in parts {
        let win = gatherer.reach(part, target);
        gatherer.ways.wins.extend(win);
    }
    gatherer.ways
}

struct Gatherer<'a> {
    search: Search<'a>,
    ways: Ways,
    /// The goals found so far, by their part and their value in lowest terms.
    reached: FxHashMap<(usize, u64, u64), GoalId>,
    /// A stack of the last steps of the goals that are still being searched.
    pending: Vec<LastStep>,
}

impl Gatherer<'_> {
    /// The goal of making this value from all the cards of the part, if they can.
    #[inline(always)]
    fn reach(&mut self, part: Part, value: Value) -> Option<GoalId> {
        let cards = self.search.cards;
        if part.len() == 1 {
            return (value == cards.value(part.first())).then(|| cards.repeats.first_copy(part.first()));
        }
        self.reach_by_steps(cards.repeats.earliest(part), value.reduced())
    }

    #[inline(never)]
    fn reach_by_steps(&mut self, part: Part, value: Value) -> Option<GoalId> {
        let key = (part.index(), value.num, value.den);
        if let Some(&goal) = self.reached.get(&key) {
            return Some(goal);
        }
        let start = self.pending.len();
        self.search.follow_leads(part, value, &mut |lead| -> Option<()> {
            self.follow(lead, start);
            None
        });
        if self.pending.len() == start {
            return None;
        }
        let goal = self.ways.add_goal(value, &self.pending[start..]);
        self.pending.truncate(start);
        self.reached.insert(key, goal);
        Some(goal)
    }

    /// Pushes the last steps that the lead gives. Those of the same goal begin at `start`.
    #[inline(never)]
    fn follow(&mut self, lead: Lead, start: usize) {
        let Some(need) = lead.need else {
            let Search { tables, cards } = self.search;
            for need in tables.values(cards, lead.large).iter() {
                if lead.operation.op == Op::Mul || need.num != 0 {
                    self.follow(Lead { need: Some(need), ..lead }, start);
                }
            }
            return;
        };
        let Some(other) = self.reach(lead.large, need) else { return };
        let known = self.reach(lead.small, lead.known).expect("the small side makes what is known");
        let (left, right) = lead.operation.operands(known, other);
        let step = LastStep::new(lead.operation.op, left, right);
        // Sides of one size can meet twice, when they share cards: 1 2 with 1 3, and 1 3 with 1 2.
        if lead.small.len() < lead.large.len() || !self.pending[start..].contains(&step) {
            self.pending.push(step);
        }
    }
}
