//! The best that a hand can do when it misses the target.

use super::{MAX_REACH_CARDS, Solver, as_whole};
use crate::expr::Expr;
use crate::game::{Hand, Number, Rules};

/// With `^` or `!`, six cards have too many values to go through.
const MAX_CARDS_WITH_POWERS: usize = 5;

/// The whole number nearest the target that a hand can make.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Nearest {
    value: u64,
    solution: Expr,
}

impl Nearest {
    /// The number that it makes.
    pub fn value(&self) -> u64 {
        self.value
    }

    /// One way to make it.
    pub fn solution(&self) -> Expr {
        self.solution
    }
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
