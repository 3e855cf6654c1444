//! The solver, and its two engines.
//!
//! The [table engine](table) is fast, and is tried first. The [general engine](general) takes what that can't:
//! powers, factorials, negative steps, and positions, whose numbers need not be cards.

mod arithmetic;
mod general;
mod part;
mod table;
mod view;

use std::ops::RangeInclusive;

pub(crate) use general::GeneralEngine;
use table::TableEngine;
pub use view::{Detail, RecordView};

use crate::error::Result;
use crate::expr::{Expr, Tree};
use crate::game::{Hand, Number, Rules, Solutions, check_ratable};
use crate::rating::{self, Record, Solution, Techniques};

/// The most cards for which all that a hand makes can be gone through. Seven have millions of values.
pub(crate) const MAX_REACH_CARDS: usize = 6;
/// With `^` or `!`, six have too many.
const MAX_CARDS_WITH_POWERS: usize = 5;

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
/// If [`Solutions::All`] is asked of more than six cards or of operators that give only one solution, or if the hand
/// is too large for its operators.
pub fn solve(hand: &Hand, rules: &Rules, solutions: Solutions) -> Result<Record> {
    solutions.check(rules, hand.len())?;
    Ok(Solver::new(rules).record(hand, solutions))
}

/// The unrounded cost behind the hand's difficulty, which orders the puzzles of one game. `None` if it is unsolvable.
///
/// # Errors
/// If the hand has more than six cards, or the operators have no ratings.
pub fn cost(hand: &Hand, rules: &Rules) -> Result<Option<f64>> {
    check_ratable(rules.ops(), hand.len())?;
    Ok(Solver::new(rules).cost(hand))
}

/// The whole number nearest the target that a hand can make.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Nearest {
    /// The number that it makes.
    pub value: u64,
    /// One way to make it.
    pub solution: Expr,
}

/// The whole number nearest the target that the hand can make, the lower of two.
///
/// `None` above six cards, or above five with `^` or `!`, or if the hand makes no whole number of 0 or more.
pub fn nearest(hand: &Hand, rules: &Rules) -> Option<Nearest> {
    if hand.len() > if rules.ops().grows_fast() { MAX_CARDS_WITH_POWERS } else { MAX_REACH_CARDS } {
        return None;
    }
    let solver = Solver::new(rules);
    if rules.can_rate() {
        return solver.table.nearest(hand).map(|(value, tree)| Nearest { value, solution: Expr::new(tree, hand) });
    }
    solver.in_general(hand, |engine| {
        let (order, mut best) = (|value: &u64| (value.abs_diff(rules.target().into()), *value), None);
        engine.each_value(|value| best = best.into_iter().chain(as_whole(value)).min_by_key(order));
        let value = best?;
        Some(Nearest { value, solution: Expr::new(engine.solve(Number::from_integer(value.into()))?, hand) })
    })
}

/// Solves hands by one set of rules. Threads share it. The caller has [checked](Solutions::check) the size of the hands.
pub(crate) struct Solver<'a> {
    rules: &'a Rules,
    table: TableEngine<'a>,
}

impl<'a> Solver<'a> {
    /// For any hand.
    pub fn new(rules: &'a Rules) -> Self {
        Self { rules, table: TableEngine::new(rules, false) }
    }

    /// For many hands of the deck.
    pub fn for_deck(rules: &'a Rules) -> Self {
        Self { rules, table: TableEngine::new(rules, true) }
    }

    pub fn record(&self, hand: &Hand, wanted: Solutions) -> Record {
        let (solutions, rating) = match wanted {
            Solutions::All => rating::rate(hand, &self.table.all_ways(hand), self.rules),
            Solutions::One => (Vec::from_iter(self.one(hand).map(|expr| Solution::new(expr, Techniques::new()))), None),
        };
        let (target, deals) = (self.rules.target(), self.rules.deck().deals(hand));
        Record { hand: *hand, target, variant: self.rules.variant(), deals, wanted, solutions, rating }
    }

    /// The unrounded cost behind the hand's difficulty. `None` if it is unsolvable.
    pub fn cost(&self, hand: &Hand) -> Option<f64> {
        rating::hand_cost(hand, &self.table.all_ways(hand), self.rules)
    }

    pub fn is_solvable(&self, hand: &Hand) -> bool {
        self.table.has_way(hand) || (self.needs_general() && self.in_general(hand, |engine| engine.is_solvable()))
    }

    /// Every tree with no negative step that makes the target, `a+b` and `b+a` counting once.
    pub fn ways(&self, hand: &Hand) -> Vec<Tree> {
        self.table.all_ways(hand).trees()
    }

    /// For each of the targets, whether the hand can make it.
    pub fn reach(&self, hand: &Hand, targets: &RangeInclusive<u32>) -> Vec<bool> {
        if !self.needs_general() {
            return self.table.reach(hand, targets);
        }
        let mut reached = vec![false; targets.clone().count()];
        self.in_general(hand, |engine| {
            engine.each_value(|value| {
                if let Some(target) = as_whole(value).filter(|whole| targets.contains(whole)) {
                    reached[(target - targets.start()) as usize] = true;
                }
            });
        });
        reached
    }

    /// The table engine's way has no `^`, `!` or negative step, so the general engine couldn't better it.
    #[inline]
    fn one(&self, hand: &Hand) -> Option<Expr> {
        match self.table.first_way(hand) {
            Some(way) => Some(Expr::new(way, hand)),
            None if !self.needs_general() => None,
            None => {
                let target = self.rules.target_number();
                self.in_general(hand, |engine| engine.solve(target)).map(|tree| Expr::new(tree, hand))
            }
        }
    }

    /// Whether a solution may need a step that the table engine doesn't take. Whole steps are never negative.
    #[inline]
    fn needs_general(&self) -> bool {
        !self.rules.can_rate() && (self.rules.ops().grows_fast() || !self.rules.whole_steps())
    }

    #[inline(never)]
    fn in_general<T>(&self, hand: &Hand, work: impl FnOnce(GeneralEngine) -> T) -> T {
        let numbers = Vec::from_iter(hand.cards().iter().map(|&card| Number::from_integer(card.into())));
        work(GeneralEngine::new(&numbers, self.rules).expect("cards are too small to overflow"))
    }
}

/// The number, if it is whole and `T` holds it.
fn as_whole<T: TryFrom<i128>>(number: Number) -> Option<T> {
    number.is_integer().then(|| T::try_from(*number.numer()).ok())?
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Catalog, Setup};

    #[test]
    fn the_two_engines_agree_wherever_both_apply() {
        let rated = itertools::iproduct!(["+-*/", "+-", "*/", "+/", "/"], [0, 1, 12], [false, true]);
        for (ops, target, whole_steps) in rated.chain(itertools::iproduct!(["-*/", "-/"], [0, 1, 12], [true])) {
            let rules =
                Setup { cards: Some(5), ops: ops.parse().ok(), whole_steps: Some(whole_steps), ..Setup::default() };
            let rules = rules.deck("0..4x2,6x1,12x1").target(target).build().unwrap();
            let solver = Solver::for_deck(&rules);
            for hand in Catalog::new(&rules).hands_from(0).step_by(5) {
                let in_general = solver.in_general(&hand, |engine| engine.is_solvable());
                assert_eq!(solver.table.has_way(&hand), in_general, "{hand} under {rules}");
            }
        }
    }
}
