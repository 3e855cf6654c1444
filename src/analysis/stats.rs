//! The statistics of one database, which is read once as a stream.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::forms::FORM_CARDS;
use super::hardest::HardestHands;
use super::{Measure, RatedStats, Share, WayStats, ways};
use crate::database::Database;
use crate::error::Result;
use crate::game::{Hand, MAX_CARD, MAX_RATED_CARDS, Rules, Solutions, choose};
use crate::parallel::Progress;
use crate::rating::Record;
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
    /// For up to 50,000 hands of up to five cards, under operators that have ratings.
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
    /// Reads the whole database once. It solves a small one again for its [ways](WayStats), and the hands that tie
    /// for a place among the hardest again for their cost.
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
        let mut by_card = vec![CardStats::default(); usize::from(MAX_CARD) + 1];
        let mut hardest = HardestHands::default();
        database.scan(progress, |record| {
            for (card, _) in record.hand().groups() {
                let card = &mut by_card[usize::from(card)];
                card.hands.add(1, record.is_solvable());
                card.deals.add(record.deals(), record.is_solvable());
            }
            stats.add(&record);
            hardest.add(&record);
        })?;
        stats.by_card = rules.deck().cards().map(|card| (card, by_card[usize::from(card)])).collect();
        if let Some(rated) = &mut stats.rated {
            rated.hardest = hardest.rank(database, progress)?;
        }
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

    /// A sentence for each part that is left out, which says why.
    pub fn left_out(&self) -> Vec<String> {
        let mut sentences = Vec::new();
        if self.rated.is_none() {
            let why = why_unrated(&self.rules);
            sentences.push(format!(
                "The hardest hands, levels, techniques, solution counts and fractions are left out, because {why}."
            ));
        }
        if let Some(why) = ways::why_left_out(&self.rules) {
            sentences.push(format!("Last steps and forms are left out, because {why}."));
        } else if self.rules.cards() != FORM_CARDS {
            sentences
                .push(format!("Forms are left out, because they are counted only for hands of {FORM_CARDS} cards."));
        }
        if self.by_pair.is_none() {
            sentences.push(format!(
                "Pairs of cards are left out, because the deck has more than {MAX_PAIR_CARDS} different cards."
            ));
        }
        let needs_fractions = self.rated.as_ref().map_or(0, |rated| rated.needs_fractions);
        for (hands, count) in [("Unsolvable hands", self.unsolvable()), ("Hands that need a fraction", needs_fractions)]
        {
            if count > MAX_LISTED as u64 {
                sentences.push(format!("{hands} after the first {} are counted, but not named.", grouped(MAX_LISTED)));
            }
        }
        sentences
    }

    fn add(&mut self, record: &Record) {
        let (hand, is_solvable) = (record.hand(), record.is_solvable());
        self.hands.add(1, is_solvable);
        self.deals.add(record.deals(), is_solvable);
        self.draws.add(orders(hand), is_solvable);
        if let Some(by_pair) = &mut self.by_pair {
            for (low, copies) in hand.groups() {
                let partners = hand.groups().filter(|&(high, _)| high > low || (high == low && copies > 1));
                for (high, _) in partners {
                    by_pair.entry((low, high)).or_default().add(1, is_solvable);
                }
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

/// Why a table keeps one solution of each hand.
fn why_unrated(rules: &Rules) -> String {
    let why = if !rules.can_rate() {
        format!("the operators {} give only one", rules.signs())
    } else if rules.cards() > MAX_RATED_CARDS {
        format!("those are found only for up to {MAX_RATED_CARDS} cards")
    } else {
        "this table keeps only one".to_owned()
    };
    format!("they need all the solutions of each hand, and {why}")
}

/// The different orders of the hand's values.
fn orders(hand: &Hand) -> u64 {
    let (mut orders, mut placed) = (1, 0);
    for (_, copies) in hand.groups() {
        placed += copies;
        orders *= choose(placed, copies);
    }
    orders
}
