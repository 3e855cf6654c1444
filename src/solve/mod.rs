//! The solver. Hands share sub-hands, so what each sub-hand can make is worked out once.

mod few;
mod moves;
mod part;
mod reach;
mod search;
mod sieve;
mod tables;
mod values;
mod view;

use few::FewCards;
use moves::Arithmetic;
pub(crate) use reach::MAX_REACH_CARDS;
pub use reach::{Nearest, nearest};
use search::Search;
use tables::Tables;
pub use view::RecordView;

use crate::error::Result;
use crate::expr::{Expr, Tree};
use crate::game::{Deck, Hand, Rules, Value};
use crate::rating::{Record, Solution, Solutions, Techniques, rate};

/// Solves any hand now, whatever the deck and hand size of the rules.
///
/// ```
/// use make24::{Preset, Rules, Solutions};
///
/// let rules = Rules::builder(Preset::Countdown).target(952).build()?;
/// let record = make24::solve(&"25 50 75 100 3 6".parse()?, &rules, Solutions::One)?;
/// assert!(record.is_solvable());
/// # Ok::<(), make24::Error>(())
/// ```
///
/// # Errors
/// If [`Solutions::All`] is asked of more than six cards.
pub fn solve(hand: &Hand, rules: &Rules, solutions: Solutions) -> Result<Record> {
    solutions.check(rules, hand.len())?;
    Ok(Solver::new(rules).record(hand, solutions))
}

/// Solves hands by one set of rules. Threads share it.
pub(crate) struct Solver<'a> {
    rules: &'a Rules,
    arithmetic: Arithmetic,
    /// Those of the deck. Without them, each hand is solved on its own.
    tables: Option<Tables>,
}

impl<'a> Solver<'a> {
    /// For any hand.
    pub fn new(rules: &'a Rules) -> Self {
        Self { rules, arithmetic: Arithmetic { whole_steps: rules.whole_steps() }, tables: None }
    }

    /// For many hands of the deck.
    pub fn for_deck(rules: &'a Rules) -> Self {
        Self::new(rules).with_tables()
    }

    /// The same, with no fraction allowed.
    pub fn in_whole_steps(&self) -> Self {
        let solver = Self { arithmetic: Arithmetic { whole_steps: true }, ..Self::new(self.rules) };
        if self.tables.is_some() { solver.with_tables() } else { solver }
    }

    fn with_tables(self) -> Self {
        Self {
            tables: Some(Tables::new(self.arithmetic, self.rules.target(), self.rules.deck(), self.rules.cards())),
            ..self
        }
    }

    pub fn record(&self, hand: &Hand, wanted: Solutions) -> Record {
        let (solutions, rating) = match wanted {
            Solutions::All => rate(hand, &self.ways(hand), self.rules.target()),
            Solutions::One => (
                self.first(hand)
                    .map(|way| Solution::new(Expr::new(way, hand), Techniques::new()))
                    .into_iter()
                    .collect(),
                None,
            ),
        };
        Record {
            hand: *hand,
            target: self.rules.target(),
            deals: self.rules.deck().deals(hand),
            wanted,
            solutions,
            rating,
        }
    }

    /// The unrounded cost behind the hand's difficulty. `None` if it is unsolvable.
    #[allow(dead_code)]
    pub fn cost(&self, hand: &Hand) -> Option<f64> {
        crate::rating::cost(hand, &self.ways(hand), self.rules.target())
    }

    pub fn is_solvable(&self, hand: &Hand) -> bool {
        match self.few(hand) {
            Some(few) => !few.ways(self.rules.target().into(), 1).is_empty(),
            None => self.first(hand).is_some(),
        }
    }

    /// The first way to the target, in an order that depends on the hand alone.
    fn first(&self, hand: &Hand) -> Option<Tree> {
        // The order is that of the search with tables, so a solvable hand needs them.
        if self.few(hand).is_some() && !self.is_solvable(hand) {
            return None;
        }
        self.using_tables(hand, |tables| self.first_to(tables, hand, self.rules.target().into()))
    }

    fn first_to(&self, tables: &Tables, hand: &Hand, goal: u64) -> Option<Tree> {
        self.search(tables, hand, goal, Solutions::One).first().map(|way| way.as_printed())
    }

    /// Every tree with no negative step that makes the target, `a+b` and `b+a` counting once.
    pub fn ways(&self, hand: &Hand) -> Vec<Tree> {
        let target = self.rules.target().into();
        let mut ways = match self.few(hand) {
            Some(few) => few.ways(target, usize::MAX),
            None => self.using_tables(hand, |tables| self.search(tables, hand, target, Solutions::All)),
        };
        ways.sort_unstable();
        ways.dedup();
        ways
    }

    #[inline]
    fn few<'h>(&self, hand: &'h Hand) -> Option<FewCards<'h>> {
        FewCards::new(hand, self.arithmetic).filter(|_| self.tables.is_none() && !self.rules.spare_cards())
    }

    #[inline]
    fn using_tables<T>(&self, hand: &Hand, work: impl FnOnce(&Tables) -> T) -> T {
        let own;
        work(match &self.tables {
            Some(tables) => tables,
            None => {
                own = Tables::new(self.arithmetic, self.rules.target(), &Deck::of(hand), hand.len());
                &own
            }
        })
    }

    fn search(&self, tables: &Tables, hand: &Hand, goal: u64, wanted: Solutions) -> Vec<Tree> {
        Search::new(tables, &tables.cards(hand), wanted).run(Value::whole(goal), self.rules.spare_cards())
    }
}
