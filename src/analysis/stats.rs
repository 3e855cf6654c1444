//! The statistics of one database, in one pass and bounded memory.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::{Measure, RatedStats, Share, WayStats, ways};
use crate::database::Database;
use crate::error::Result;
use crate::game::{Hand, Rules, choose};
use crate::parallel::Progress;
use crate::rating::{Record, Solutions};
use crate::text::grouped;

/// The most hands that are listed by name.
pub const MAX_LISTED: usize = 1000;
/// The most different cards in the table of pairs.
const MAX_PAIR_CARDS: usize = 30;

/// The statistics of one database. It serialises as the tool's JSON.
///
/// ```
/// let stats = make24::Stats::of(&make24::Database::classic(), &())?;
/// assert_eq!((stats.hands.solvable, stats.hands.total), (1362, 1820));
/// # Ok::<(), make24::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Stats {
    /// The database's rules.
    pub rules: Rules,
    /// Each set of values counts once.
    pub hands: Share,
    /// Each hand counts as often as a shuffled deck gives it.
    pub deals: Share,
    /// Each hand counts once for each order of its values. This takes all values as equally likely,
    /// so it is no one's chance if the deck has more copies of some cards than of others.
    pub draws: Share,
    /// The hands that hold each card.
    pub by_card: BTreeMap<u16, CardStats>,
    /// The hands that hold each pair of cards, the lower first. For decks of up to 30 different cards.
    pub by_pair: Option<BTreeMap<(u16, u16), Share>>,
    /// The first 1,000 unsolvable hands.
    pub unsolvable_hands: Vec<Hand>,
    /// For a table of [all](Solutions::All) solutions.
    pub rated: Option<RatedStats>,
    /// For up to 50,000 hands of up to five cards.
    pub ways: Option<WayStats>,
}

/// How solvable the hands that hold one card are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct CardStats {
    /// By [`Measure::Hands`].
    pub hands: Share,
    /// By [`Measure::Deals`].
    pub deals: Share,
}

impl Stats {
    /// Reads the whole database once, and solves a small one again for its [ways](WayStats).
    ///
    /// # Errors
    /// If the database is damaged, or `progress` stops the work.
    pub fn of(database: &Database, progress: &dyn Progress) -> Result<Self> {
        let rules = database.rules();
        let mut stats = Self {
            rules: rules.clone(),
            hands: Share::default(),
            deals: Share::default(),
            draws: Share::default(),
            by_card: BTreeMap::new(),
            by_pair: (rules.deck().cards().count() <= MAX_PAIR_CARDS).then(BTreeMap::new),
            unsolvable_hands: Vec::new(),
            rated: (database.solutions() == Solutions::All).then(RatedStats::default),
            ways: None,
        };
        // Indexed by card, since millions of hands pass through it.
        let mut by_card = vec![CardStats::default(); usize::from(crate::game::MAX_CARD) + 1];
        database.scan(progress, |record| {
            for (card, _) in record.hand().groups() {
                let card = &mut by_card[usize::from(card)];
                card.hands.add(1, record.is_solvable());
                card.deals.add(record.deals(), record.is_solvable());
            }
            stats.add(&record);
        })?;
        stats.by_card = rules.deck().cards().map(|card| (card, by_card[usize::from(card)])).collect();
        stats.ways = WayStats::of(rules, progress)?;
        Ok(stats)
    }

    /// The hands with no solution.
    pub fn unsolvable(&self) -> u64 {
        self.hands.total - self.hands.solvable
    }

    /// The card whose hands are most often solvable, or all that tie for it.
    pub fn luckiest_cards(&self, measure: Measure) -> Vec<u16> {
        let share = |card: &CardStats| if measure == Measure::Hands { card.hands } else { card.deals };
        let best = self.by_card.iter().max_set_by(|(_, a), (_, b)| share(a).compare(share(b)));
        best.into_iter().map(|(&card, _)| card).collect()
    }

    /// A sentence for each thing that the table is too large or too bare for.
    pub fn left_out(&self) -> Vec<String> {
        let listed = grouped(MAX_LISTED);
        let is_cut = |hands: u64| hands > MAX_LISTED as u64;
        let notes = [
            self.ways.is_none().then(ways::why_left_out),
            self.rated.is_none().then(|| {
                "Solution counts, fractions, levels and techniques: the table keeps one solution of each hand.".into()
            }),
            self.by_pair
                .is_none()
                .then(|| format!("Pairs of cards: the deck has more than {MAX_PAIR_CARDS} different cards.")),
            is_cut(self.unsolvable()).then(|| format!("Unsolvable hands after the first {listed}.")),
            is_cut(self.rated.as_ref().map_or(0, |rated| rated.needs_fractions))
                .then(|| format!("Hands that need fractions after the first {listed}.")),
        ];
        notes.into_iter().flatten().collect()
    }

    fn add(&mut self, record: &Record) {
        let (hand, is_solvable) = (record.hand(), record.is_solvable());
        self.hands.add(1, is_solvable);
        self.deals.add(record.deals(), is_solvable);
        self.draws.add(orders(hand), is_solvable);
        if let Some(by_pair) = &mut self.by_pair {
            for (low, copies) in hand.groups() {
                let partners = hand.groups().filter(|&(high, _)| high > low || (high == low && copies > 1));
                partners.for_each(|(high, _)| by_pair.entry((low, high)).or_default().add(1, is_solvable));
            }
        }
        if !is_solvable && self.unsolvable_hands.len() < MAX_LISTED {
            self.unsolvable_hands.push(*hand);
        }
        if let Some(rated) = &mut self.rated {
            rated.add(record);
        }
    }
}

/// The different orders of the hand's values.
fn orders(hand: &Hand) -> u64 {
    hand.groups()
        .fold((1, 0), |(orders, placed), (_, copies)| (orders * choose(placed + copies, copies), placed + copies))
        .0
}
