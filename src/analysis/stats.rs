//! The statistics of one database, in one pass and bounded memory.

use std::collections::BTreeMap;

use super::WayStats;

use crate::database::Database;
use crate::error::Result;
use crate::game::{Hand, choose};
use crate::parallel::Progress;
use crate::rating::{Record, Solutions, Technique};
use crate::text::grouped;

/// Progress is told after this many hands.
const STRIDE: u64 = 4096;
/// The length of a ranking.
const TOP: usize = 10;
/// The most hands that are listed by name.
const MAX_LISTED: usize = 1000;
/// The most different cards in the table of pairs.
const MAX_PAIR_CARDS: usize = 30;

#[derive(Clone, Copy, Default, serde::Serialize)]
pub struct Share {
    pub total: u64,
    pub solvable: u64,
}

impl Share {
    fn add(&mut self, weight: u64, is_solvable: bool) {
        self.total += weight;
        self.solvable += weight * u64::from(is_solvable);
    }

    pub fn fraction(self) -> f64 {
        self.solvable as f64 / self.total.max(1) as f64
    }
}

#[derive(Default)]
pub struct Stats {
    pub hands: Share,
    /// Hands weighted by the ways to draw them from the deck.
    pub deals: Share,
    /// Hands weighted by the orders of their values.
    pub draws: Share,
    /// The hands that hold each card.
    pub by_card: Vec<(u16, Share)>,
    /// The hands that hold each pair of cards, the lower first.
    pub by_pair: Option<BTreeMap<(u16, u16), Share>>,
    /// The first `MAX_LISTED`.
    pub unsolvable_hands: Vec<Hand>,
    pub rated: Option<RatedStats>,
    pub ways: Option<WayStats>,
    /// A sentence for each thing that this table is too large or too bare for.
    pub left_out: Vec<String>,
}

/// What only a table of all solutions knows. Each map counts hands.
#[derive(Default)]
pub struct RatedStats {
    pub solutions: u64,
    pub solution_counts: BTreeMap<usize, u64>,
    pub needs_fractions: u64,
    /// The first `MAX_LISTED`.
    pub fraction_hands: Vec<Hand>,
    pub levels: BTreeMap<u8, u64>,
    /// By tens: 0 to 10, up to 90 to 100.
    pub difficulties: [u64; 10],
    pub techniques: BTreeMap<Technique, u64>,
    pub hardest: Vec<Record>,
    pub most_solutions: Vec<Record>,
}

impl Stats {
    pub fn of(database: &Database, progress: &dyn Progress) -> Result<Self> {
        let deck = database.rules().deck();
        let mut stats = Self {
            by_pair: (deck.cards().count() <= MAX_PAIR_CARDS).then(BTreeMap::new),
            rated: (database.solutions() == Solutions::All).then(RatedStats::default),
            ..Self::default()
        };
        let mut by_card = vec![Share::default(); usize::from(crate::game::MAX_CARD) + 1];
        let total = database.len();
        for record in database.records() {
            let record = record?;
            record.hand.groups().for_each(|(card, _)| by_card[usize::from(card)].add(1, record.is_solvable()));
            stats.add(&record);
            if stats.hands.total.is_multiple_of(STRIDE) {
                progress.advance(stats.hands.total, total);
            }
        }
        progress.advance(total, total);
        stats.by_card = deck.cards().map(|card| (card, by_card[usize::from(card)])).collect();
        match WayStats::of(database.rules(), progress) {
            Ok(ways) => stats.ways = Some(ways),
            Err(why) => stats.left_out.push(why),
        }
        stats.note_what_is_left_out();
        Ok(stats)
    }

    pub fn unsolvable(&self) -> u64 {
        self.hands.total - self.hands.solvable
    }

    fn add(&mut self, record: &Record) {
        let (hand, is_solvable) = (&record.hand, record.is_solvable());
        self.hands.add(1, is_solvable);
        self.deals.add(record.deals, is_solvable);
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

    fn note_what_is_left_out(&mut self) {
        let listed = grouped(MAX_LISTED);
        let fractions = self.rated.as_ref().map(|rated| rated.needs_fractions);
        let notes = [
            fractions.is_none().then(|| {
                "Solution counts, fractions, levels and techniques: the table has --solutions one.".to_owned()
            }),
            self.by_pair
                .is_none()
                .then(|| format!("Pairs of cards: the deck has more than {MAX_PAIR_CARDS} different cards.")),
            (self.unsolvable() > MAX_LISTED as u64)
                .then(|| format!("Unsolvable hands after the first {listed}: `list --unsolvable` has them all.")),
            (fractions > Some(MAX_LISTED as u64))
                .then(|| format!("Hands that need fractions after the first {listed}: hands.csv marks them all.")),
        ];
        self.left_out.extend(notes.into_iter().flatten());
    }
}

impl RatedStats {
    fn add(&mut self, record: &Record) {
        let Some(rating) = record.rating else { return };
        self.solutions += record.solutions.len() as u64;
        *self.solution_counts.entry(record.solutions.len()).or_default() += 1;
        *self.levels.entry(rating.level).or_default() += 1;
        self.difficulties[usize::from(rating.tenths / 100).min(9)] += 1;
        record.techniques().into_iter().for_each(|technique| *self.techniques.entry(technique).or_default() += 1);
        self.needs_fractions += u64::from(rating.needs_fractions);
        if rating.needs_fractions && self.fraction_hands.len() < MAX_LISTED {
            self.fraction_hands.push(record.hand);
        }
        rank(&mut self.hardest, record, |record| record.rating.map(|rating| rating.tenths));
        rank(&mut self.most_solutions, record, |record| record.solutions.len());
    }
}

/// Keeps the `TOP` records with the highest keys. Of equals, the earlier hand comes first.
fn rank<K: Ord>(top: &mut Vec<Record>, record: &Record, key: impl Fn(&Record) -> K) {
    let place = top.partition_point(|other| key(other) >= key(record));
    if place < TOP {
        top.insert(place, record.clone());
        top.truncate(TOP);
    }
}

/// The different orders of the hand's values.
fn orders(hand: &Hand) -> u64 {
    hand.groups()
        .fold((1, 0), |(orders, placed), (_, copies)| (orders * choose(placed + copies, copies), placed + copies))
        .0
}
