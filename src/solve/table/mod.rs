//! The table engine: tuned, for whole cards, `+ - * /` and no negative step.
//!
//! Hands share parts, so what each part can make is worked out once. Every way that it finds is legal. It finds
//! a way whenever there is one unless it needs `^`, `!` or a negative step: then the general engine must go on.

mod few;
mod reach;
mod search;
mod tables;
mod values;

use std::ops::RangeInclusive;

use few::FewCards;
use search::Search;
use tables::Tables;

use super::arithmetic::Arithmetic;
use super::part::Part;
use crate::expr::{Tree, Ways};
use crate::game::{Deck, Hand, Op, Rules, Value};

pub struct TableEngine<'a> {
    rules: &'a Rules,
    arithmetic: Arithmetic,
    /// Those of the deck. Without them, each hand is solved on its own.
    tables: Option<Tables>,
}

impl<'a> TableEngine<'a> {
    /// With tables that many hands of the deck share, or else for any hand.
    pub fn new(rules: &'a Rules, is_for_deck: bool) -> Self {
        let arithmetic = Arithmetic { ops: rules.ops(), whole_steps: rules.whole_steps() };
        let tables = is_for_deck.then(|| Tables::new(arithmetic, rules.target(), rules.deck(), rules.cards()));
        Self { rules, arithmetic, tables }
    }

    pub fn has_way(&self, hand: &Hand) -> bool {
        match self.few(hand) {
            Some(few) => !few.ways(1).is_empty(),
            None => self.first_way(hand).is_some(),
        }
    }

    /// The first way to the target, in an order that depends on the hand alone.
    #[inline]
    pub fn first_way(&self, hand: &Hand) -> Option<Tree> {
        // The order is that of the search with tables, so a solvable hand needs them.
        if self.few(hand).is_some() && !self.has_way(hand) {
            return None;
        }
        self.searching(hand, |search| self.first_way_to(search, self.target()))
    }

    pub fn all_ways(&self, hand: &Hand) -> Ways {
        let Some(few) = self.few(hand) else {
            let target = Value::whole(self.target());
            return self.searching(hand, |search| search::all_ways(search, self.usable_parts(search), target));
        };
        let mut trees = few.ways(usize::MAX);
        trees.sort_unstable();
        trees.dedup();
        Ways::of_trees(&trees, hand)
    }

    /// The whole number nearest the target, the lower of two, and a way to it. For up to six cards.
    pub fn nearest(&self, hand: &Hand) -> Option<(u64, Tree)> {
        let target = self.target();
        if let Some(few) = self.few(hand).filter(|_| self.rules.allows(Op::Add)) {
            return few.nearest().map(|(value, tree)| (value, tree.as_printed()));
        }
        self.searching(hand, |search| {
            const NONE: (u64, u64) = (u64::MAX, 0);
            let mut best = NONE;
            for part in self.usable_parts(search) {
                search.tables.each_result(search.cards, part, |value| {
                    best = value.as_whole().map_or(best, |whole| best.min((whole.abs_diff(target), whole)));
                });
            }
            let (_, value) = Some(best).filter(|&best| best != NONE)?;
            Some((value, self.first_way_to(search, value)?))
        })
    }

    /// For each of the targets, whether the hand can make it. For up to six cards.
    pub fn reach(&self, hand: &Hand, targets: &RangeInclusive<u32>) -> Vec<bool> {
        self.searching(hand, |search| reach::reach(search.tables, search.cards, self.usable_parts(search), targets))
    }

    #[inline]
    fn first_way_to(&self, search: Search, goal: u64) -> Option<Tree> {
        let goal = Value::whole(goal);
        let way = if self.rules.spare_cards() {
            let mut parts = self.usable_parts(search).filter(|&part| search.may_make(part, goal));
            parts.find_map(|part| search.first_way(part, goal))
        } else {
            search.first_way(Part::whole(search.cards.hand.len()), goal)
        };
        way.map(Tree::as_printed)
    }

    fn target(&self) -> u64 {
        self.rules.target().into()
    }

    fn usable_parts(&self, search: Search) -> impl Iterator<Item = Part> + use<> {
        search.cards.repeats.usable_parts(search.cards.hand.len(), self.rules.spare_cards())
    }

    #[inline]
    fn few<'h>(&self, hand: &'h Hand) -> Option<FewCards<'h>> {
        FewCards::new(hand, self.arithmetic, self.target())
            .filter(|_| self.tables.is_none() && !self.rules.spare_cards())
    }

    /// Does the work with the deck's tables, or else with new ones for this hand alone.
    #[inline]
    fn searching<T>(&self, hand: &Hand, work: impl FnOnce(Search) -> T) -> T {
        let own_tables = || Tables::new(self.arithmetic, self.rules.target(), &Deck::of(hand), hand.len());
        let mut own = None;
        let tables = self.tables.as_ref().unwrap_or_else(|| own.insert(own_tables()));
        work(Search { tables, cards: &tables.cards(hand) })
    }
}
