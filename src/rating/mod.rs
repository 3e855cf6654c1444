//! How a person would find and write each solution, and how hard that is.

mod difficulty;
mod distinct;
mod hint;
mod network;
mod record;
#[rustfmt::skip]
mod scales;
mod solution;
mod technique;
#[rustfmt::skip]
mod weights;
mod writing;

pub(crate) use record::Rating;
pub use record::Record;
pub use solution::Solution;
pub use technique::Technique;
pub(crate) use technique::Techniques;

use self::difficulty::{Scale, cost_of_sums};
use self::distinct::{Distinct, distinct_solutions};
use self::writing::Plainness;
use crate::expr::{Expr, Way, Ways};
use crate::game::{Hand, Rules};

/// Which distinct solutions, ratings and printed ways these are. Raise it with any change to the bytes of a table.
pub(crate) const REVISION: u32 = 4;

/// The unrounded cost behind the difficulty of a hand with these ways.
pub(crate) fn hand_cost(hand: &Hand, ways: &Ways, rules: &Rules) -> Option<f64> {
    (!ways.wins.is_empty()).then(|| solutions_and_cost(hand, ways, rules).1)
}

/// Turns every way to the target into the distinct solutions, easiest first, and a rating.
pub(crate) fn rate(hand: &Hand, ways: &Ways, rules: &Rules) -> (Vec<Solution>, Option<Rating>) {
    if ways.wins.is_empty() {
        return (Vec::new(), None);
    }
    let (distinct, cost) = solutions_and_cost(hand, ways, rules);
    let needs_fractions = distinct.iter().all(|solution| solution.writing.has_fraction);
    let mut ranked = Vec::from_iter(distinct.iter().map(|&Distinct { normal, writing, rate }| {
        let way = Way::new(writing.tree(), hand);
        let main_steps = &way.steps[..usize::from(writing.main_cards) - 1];
        let rank = (writing.cards, writing.has_fraction, Plainness::of(&way, main_steps));
        // Rounding the rate keeps the order in which it was added up from breaking a tie.
        (rank, rate as f32, way.tree, technique::techniques(&way, main_steps, normal, hand))
    }));
    // Sums are in the order of their cost already.
    if !rules.is_sums() {
        ranked.sort_by(|a, b| a.0.cmp(&b.0).then(b.1.total_cmp(&a.1)));
    }
    let solutions = ranked.into_iter().map(|(.., tree, techniques)| Solution::new(Expr::new(tree, hand), techniques));
    (solutions.collect(), Some(Scale::of(rules, hand.len()).rating(cost, needs_fractions)))
}

/// In a game of sums, a hand costs what its cheapest solution does. In any other, all its ways race to be found.
fn solutions_and_cost(hand: &Hand, ways: &Ways, rules: &Rules) -> (Vec<Distinct>, f64) {
    let (mut distinct, total_rate) = distinct_solutions(hand, ways, rules.target());
    if !rules.is_sums() {
        return (distinct, -libm::log(total_rate));
    }
    let cost = |solution: &Distinct| cost_of_sums(&Way::new(solution.writing.tree().with_pairs_cancelled(), hand));
    distinct.sort_by(|a, b| cost(a).total_cmp(&cost(b)));
    let least = cost(&distinct[0]);
    (distinct, least)
}
