//! The solver. Hands share sub-hands, so what each sub-hand can make is worked out once.

mod moves;
mod part;
mod reach;
mod search;
mod sieve;
mod tables;
mod values;
mod view;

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
    solutions.check(hand.len())?;
    Ok(Solver::for_hand(hand, rules).record(hand, solutions))
}

/// Solves the hands of one deck. Threads share it.
pub(crate) struct Solver {
    rules: Rules,
    tables: Tables,
}

impl Solver {
    pub fn for_deck(rules: &Rules) -> Self {
        Self { rules: rules.clone(), tables: Tables::new(rules, rules.deck(), rules.cards()) }
    }

    pub fn for_hand(hand: &Hand, rules: &Rules) -> Self {
        Self { rules: rules.clone(), tables: Tables::new(rules, &Deck::of(hand), hand.len()) }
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

    /// The first way to the target, in an order that depends on the hand alone.
    pub fn first(&self, hand: &Hand) -> Option<Tree> {
        self.first_to(hand, self.rules.target().into())
    }

    fn first_to(&self, hand: &Hand, goal: u64) -> Option<Tree> {
        self.search(hand, goal, Solutions::One).first().map(|way| way.as_printed())
    }

    /// Every tree with no negative step that makes the target, `a+b` and `b+a` counting once.
    pub fn ways(&self, hand: &Hand) -> Vec<Tree> {
        let mut ways = self.search(hand, self.rules.target().into(), Solutions::All);
        ways.sort_unstable();
        ways.dedup();
        ways
    }

    fn search(&self, hand: &Hand, goal: u64, wanted: Solutions) -> Vec<Tree> {
        Search::new(&self.tables, &self.tables.cards(hand), wanted).run(Value::whole(goal), self.rules.spare_cards())
    }
}
