//! Finds every way to the target. Many ways ask the same of a part, so each such goal is searched once.

use rustc_hash::FxHashMap;

use super::search::{Lead, Search};
use crate::expr::{GoalId, LastStep, Ways};
use crate::game::{Op, Value};
use crate::solve::part::Part;

pub fn all_ways(search: Search, parts: impl Iterator<Item = Part>, target: Value) -> Ways {
    let ways = Ways::new(search.cards.hand);
    let reached = FxHashMap::with_capacity_and_hasher(14, Default::default());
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
                if lead.meeting.op == Op::Mul || need.num != 0 {
                    self.follow(Lead { need: Some(need), ..lead }, start);
                }
            }
            return;
        };
        let Some(other) = self.reach(lead.large, need) else { return };
        let known = self.reach(lead.small, lead.known).expect("the small side makes what is known");
        let (left, right) = lead.meeting.operands(known, other);
        let step = LastStep::new(lead.meeting.op, left, right);
        // Sides of one size can meet twice, when they share cards: 1 2 with 1 3, and 1 3 with 1 2.
        if lead.small.len() < lead.large.len() || !self.pending[start..].contains(&step) {
            self.pending.push(step);
        }
    }
}
