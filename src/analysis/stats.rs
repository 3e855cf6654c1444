//! The statistics of one database, which is read once as a stream.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::{Serialize, Serializer};

use super::forms::{FORM_CARDS, Form, Forms, TAUGHT};
use super::tally::{Ranking, Share, TOP};
use super::ways::Solvable;
use crate::database::Database;
use crate::error::Result;
use crate::game::{Hand, MAX_CARD, MAX_RATED_CARDS, Op, Rules, Solutions, choose};
use crate::parallel::Progress;
use crate::puzzle::{Filter, Order, Source};
use crate::rating::{Record, Technique};
use crate::text::grouped;

/// The most hands that are listed by name.
const MAX_LISTED: usize = 1000;
/// The most different cards in the table of pairs.
const MAX_PAIR_CARDS: usize = 30;

/// The statistics of a database's hands. It serialises as the tool's JSON.
///
/// A part is `None` if the table is too large for it or has no ratings, and [`left_out`](Self::left_out) says why.
///
/// ```
/// let stats = make24::Stats::of(&make24::Database::classic(), &())?;
/// assert_eq!((stats.hands.solvable, stats.hands.total), (1362, 1820));
/// # Ok::<(), make24::Error>(())
/// ```
#[derive(Clone, Debug, Default, Serialize)]
pub struct Stats {
    /// The database's rules.
    pub rules: Rules,
    /// Each set of values counts once.
    #[serde(flatten, serialize_with = "as_three_counts")]
    pub hands: Share,
    /// The distinct solutions of all hands.
    pub solutions: Option<u64>,
    /// The hands that are solvable only through a fraction.
    pub needs_fractions: Option<u64>,
    /// For each operator, the solvable hands that have no solution without it.
    pub needs_op: Option<BTreeMap<Op, u64>>,
    /// Each hand counts as often as a shuffled deck gives it.
    pub deals: Share,
    /// Each hand counts once for each order of its values. This takes all values as equally likely,
    /// so it is no one's chance if the deck has more copies of some cards than of others.
    pub draws: Share,
    /// The solvable hands with each number of distinct solutions.
    pub solution_counts: Option<BTreeMap<usize, u64>>,
    /// The hands at each level.
    pub levels: Option<BTreeMap<u8, u64>>,
    /// The hands in each band of ten points of difficulty. The last takes in 100 itself.
    #[serde(skip)]
    pub difficulties: Option<[u64; 10]>,
    /// The hands that have a solution by each technique.
    pub techniques: Option<BTreeMap<Technique, u64>>,
    /// The hands that hold each card of the deck.
    pub by_card: BTreeMap<u16, Share>,
    /// The deals that hold each card of the deck.
    pub by_card_deals: BTreeMap<u16, Share>,
    /// The hands that hold each pair of cards, the lower first.
    #[serde(skip)]
    pub by_pair: Option<BTreeMap<(u16, u16), Share>>,
    /// The cards whose hands are most often solvable.
    pub luckiest_cards: LuckiestCards,
    /// The top ten by difficulty, and then by the unrounded cost behind it.
    pub hardest: Option<Vec<Record>>,
    /// The hands that share the highest difficulty, as it is rounded.
    pub hardest_tied: Option<u64>,
    /// The top ten by number of distinct solutions.
    pub most_solutions: Option<Ranking<Record>>,
    /// The first 1,000 hands that need a fraction.
    pub fraction_hands: Option<Vec<Hand>>,
    /// The first 1,000 unsolvable hands.
    #[serde(skip)]
    pub unsolvable_hands: Vec<Hand>,
    /// The hands that can end with each step, such as `3*8`, however a solution is rearranged. The most come first.
    #[serde(serialize_with = "as_object")]
    pub last_steps: Option<Vec<(String, u64)>>,
    /// Every form that the rules' operators can write, the most hands first.
    pub forms: Option<Vec<Form>>,
    /// The hands that the first six forms solve between them.
    pub top_six_forms: Option<u64>,
    /// The hands that the six commonly taught forms solve between them. One with a banned operator solves none.
    pub taught_six_forms: Option<u64>,
    /// A sentence for each part that is left out, which says why.
    pub left_out: Vec<String>,
}

/// The card with the highest solvable share, or all that tie for it. The two ways to count can disagree.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct LuckiestCards {
    /// Each set of values counts once.
    pub hands: Vec<u16>,
    /// Each hand counts as often as a shuffled deck gives it.
    pub deals: Vec<u16>,
}

impl Stats {
    /// The statistics of every hand.
    pub fn of(database: &Database, progress: &dyn Progress) -> Result<Self> {
        Self::among(&Source { progress, ..database.into() }, &Filter::new())
    }

    /// The statistics of the hands that pass a filter. It fails where [`Source::list`] does.
    pub fn among(source: &Source, filter: &Filter) -> Result<Self> {
        let Source { rules, database, solutions, progress, .. } = source;
        let chosen = solutions.or(database.as_ref().map(Database::solutions));
        let is_rated = Solutions::choose(chosen, filter.needs_ratings(), rules, rules.cards())? == Solutions::All;
        let mut stats = if is_rated { Self::rated() } else { Self::default() };
        stats.rules = rules.clone();
        stats.by_pair = (rules.deck().cards().count() <= MAX_PAIR_CARDS).then(BTreeMap::new);

        // Indexed by card, since millions of hands pass through them.
        let [mut hands, mut deals] = [(); 2].map(|()| vec![Share::default(); usize::from(MAX_CARD) + 1]);
        let (mut hardest, mut solvable) = (Hardest::default(), Solvable::new(rules));
        let count = |record: Record| {
            for (card, _) in record.hand().groups() {
                hands[usize::from(card)].add(1, record.is_solvable());
                deals[usize::from(card)].add(record.deals(), record.is_solvable());
            }
            stats.count(&record);
            stats.count_rating(&record);
            hardest.add(&record);
            solvable.add(&record);
            Result::<()>::Ok(())
        };
        source.list(filter, Order::Hand, false, |record| record, count)?;
        [stats.by_card, stats.by_card_deals] =
            [hands, deals].map(|shares| rules.deck().cards().map(|card| (card, shares[usize::from(card)])).collect());
        stats.luckiest_cards = LuckiestCards { hands: luckiest(&stats.by_card), deals: luckiest(&stats.by_card_deals) };

        if is_rated {
            stats.hardest_tied = Some(hardest.tied_first());
            stats.hardest = Some(hardest.top(source)?);
        } else {
            stats.leave_out("The hardest hands, levels, techniques, solution counts and fractions", why_unrated(rules));
        }
        stats.count_ways(&solvable, *progress)?;
        stats.explain_limits();
        Ok(stats)
    }

    /// With the parts that only a table of all solutions has, each still empty.
    fn rated() -> Self {
        Self {
            solutions: Some(0),
            needs_fractions: Some(0),
            solution_counts: Some(BTreeMap::new()),
            levels: Some(BTreeMap::new()),
            techniques: Some(BTreeMap::new()),
            most_solutions: Some(Ranking::default()),
            fraction_hands: Some(Vec::new()),
            ..Self::default()
        }
    }

    fn count(&mut self, record: &Record) {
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
    }

    fn count_rating(&mut self, record: &Record) {
        let Some(rating) = record.rating else { return };
        let solutions = record.solutions().len();
        *self.solutions.get_or_insert(0) += solutions as u64;
        *self.solution_counts.get_or_insert_default().entry(solutions).or_default() += 1;
        self.most_solutions.get_or_insert_default().offer(solutions as u64, || record.clone());
        *self.levels.get_or_insert_default().entry(rating.level).or_default() += 1;
        self.difficulties.get_or_insert_default()[usize::from(rating.tenths / 100).min(9)] += 1;
        for technique in record.techniques() {
            *self.techniques.get_or_insert_default().entry(technique).or_default() += 1;
        }
        *self.needs_fractions.get_or_insert(0) += u64::from(rating.needs_fractions);
        let listed = self.fraction_hands.get_or_insert_default();
        if rating.needs_fractions && listed.len() < MAX_LISTED {
            listed.push(*record.hand());
        }
    }

    fn leave_out(&mut self, parts: &str, why: String) {
        self.left_out.push(format!("{parts} are left out, because {why}."));
    }

    fn count_ways(&mut self, solvable: &Solvable, progress: &dyn Progress) -> Result<()> {
        match solvable.why_no_needs() {
            Some(why) => self.leave_out("The hands that need each operator", why),
            None => self.needs_op = Some(solvable.needs(progress)?),
        }
        if let Some(why) = solvable.why_no_ways() {
            self.leave_out("Last steps and forms", why);
            return Ok(());
        }
        let forms = (self.rules.cards() == FORM_CARDS).then(|| Forms::new(&self.rules.ops().iter().collect_vec()));
        let (last_steps, forms_by_hand) = solvable.ways(forms.as_ref(), progress)?;
        self.last_steps = Some(last_steps);
        let Some(forms) = forms else {
            self.leave_out("Forms", format!("they are counted only for hands of {FORM_CARDS} cards"));
            return Ok(());
        };
        let ranked = forms.ranked(&forms_by_hand);
        let top_six = ranked.iter().take(TAUGHT.len()).map(|form| form.form.as_str()).collect_vec();
        self.top_six_forms = Some(forms.cover(&top_six, &forms_by_hand));
        self.taught_six_forms = Some(forms.cover(&TAUGHT, &forms_by_hand));
        self.forms = Some(ranked);
        Ok(())
    }

    fn explain_limits(&mut self) {
        if self.by_pair.is_none() {
            self.leave_out("Pairs of cards", format!("the deck has more than {MAX_PAIR_CARDS} different cards"));
        }
        let (fractions, listed) = (self.needs_fractions.unwrap_or(0), grouped(MAX_LISTED));
        let lists = [("Unsolvable hands", self.hands.unsolvable()), ("Hands that need a fraction", fractions)];
        for (hands, count) in lists {
            if count > MAX_LISTED as u64 {
                self.left_out.push(format!("{hands} after the first {listed} are counted, but not named."));
            }
        }
    }
}

/// The hands that may yet be among the hardest, by their stored difficulty in tenths.
///
/// That scale ends at 100, so thousands of hands can share the highest. The cost behind it tells them apart, but only
/// the solver knows it. So just the hands that tie for a place in the top ten are solved again.
#[derive(Default)]
struct Hardest(BTreeMap<u16, Vec<Hand>>);

impl Hardest {
    fn add(&mut self, record: &Record) {
        let Some(rating) = record.rating else { return };
        self.0.entry(rating.tenths).or_default().push(*record.hand());
        // The easiest are dropped once the others fill the top ten without them.
        if self.0.values().skip(1).map(Vec::len).sum::<usize>() >= TOP {
            self.0.pop_first();
        }
    }

    fn tied_first(&self) -> u64 {
        self.0.values().last().map_or(0, |hands| hands.len() as u64)
    }

    fn top(self, source: &Source) -> Result<Vec<Record>> {
        let (candidates, mut top) = (Filter { only: Some(self.0.into_values().concat()), ..Filter::new() }, Vec::new());
        let keep = |record| {
            top.extend((top.len() < TOP).then_some(record));
            Result::<()>::Ok(())
        };
        source.list(&candidates, Order::Difficulty, true, |record| record, keep)?;
        Ok(top)
    }
}

/// A card that no hand holds has no share to compare.
fn luckiest(by_card: &BTreeMap<u16, Share>) -> Vec<u16> {
    let held = by_card.iter().filter(|(_, share)| share.total > 0);
    held.max_set_by(|(_, a), (_, b)| a.compare(**b)).into_iter().map(|(&card, _)| card).collect()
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

fn as_three_counts<S: Serializer>(hands: &Share, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map([("hands", hands.total), ("solvable", hands.solvable), ("unsolvable", hands.unsolvable())])
}

/// An object whose keys keep their order.
fn as_object<S: Serializer>(counts: &Option<Vec<(String, u64)>>, serializer: S) -> Result<S::Ok, S::Error> {
    match counts {
        Some(counts) => serializer.collect_map(counts.iter().cloned()),
        None => serializer.serialize_none(),
    }
}
