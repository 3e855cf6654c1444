//! How a person would find and write each solution, and how hard that is.

mod difficulty;
mod features;
mod hint;
mod record;
mod solution;
mod technique;
mod techniques;
mod weights;

pub(crate) use record::Rating;
pub use record::Record;
pub use solution::{Solution, Solutions};
pub use technique::Technique;
pub(crate) use technique::Techniques;

use crate::expr::{Expr, Tree, Way, normal_form};
use crate::game::{Hand, Op};

/// Which ratings and printed forms these are. Raise it with any change to the bytes of a table.
pub(crate) const REVISION: u32 = 1;

/// A way to the target that could be printed as a solution.
struct Candidate {
    normal: Tree,
    /// Of ways that are the same solution, the least is printed.
    awkwardness: (bool, u8, bool, bool, u8),
    rate: f64,
    tree: Tree,
}

/// Turns every way to the target into the distinct solutions, easiest first, and a rating.
pub(crate) fn rate(hand: &Hand, ways: &[Tree], target: u32) -> (Vec<Solution>, Option<Rating>) {
    if ways.is_empty() {
        return (Vec::new(), None);
    }
    let mut total_rate = 0.0;
    let mut candidates = Vec::with_capacity(ways.len());
    let mut way = Way::new(Tree::card(0), hand);
    for &tree in ways {
        way.work_out(tree, hand);
        let rate = difficulty::rate_of(&way, target);
        total_rate += rate;
        if way.reads_as_printed() {
            candidates.push(Candidate { normal: normal_form(&way), awkwardness: awkwardness(&way), rate, tree });
        }
    }
    // A total order keeps the sums below in one order, and so the same on every machine.
    candidates.sort_unstable_by_key(|candidate| (candidate.normal, candidate.tree));
    let mut distinct: Vec<(f64, &Candidate)> = candidates
        .chunk_by(|a, b| a.normal == b.normal)
        .filter_map(|same| {
            let best = same.iter().min_by(|a, b| a.awkwardness.cmp(&b.awkwardness).then(b.rate.total_cmp(&a.rate)))?;
            Some((same.iter().map(|candidate| candidate.rate).sum(), best))
        })
        .collect();
    let has_fraction = |candidate: &Candidate| candidate.awkwardness.0;
    distinct.sort_by(|a, b| has_fraction(a.1).cmp(&has_fraction(b.1)).then(b.0.total_cmp(&a.0)));

    let rating =
        distinct.first().map(|(_, easiest)| difficulty::rating(hand, target, total_rate, has_fraction(easiest)));
    let solutions = distinct.iter().map(|(_, best)| {
        way.work_out(best.tree, hand);
        Solution::new(Expr::new(best.tree, hand), techniques::of(&way, best.normal, hand))
    });
    (solutions.collect(), rating)
}

/// What a person avoids, the worst first: a fraction, a needless card, `/1`, a last step that
/// does nothing and so hides the method, and brackets such as those of `a-(b-c)`.
fn awkwardness(way: &Way) -> (bool, u8, bool, bool, u8) {
    let steps = || way.steps.iter();
    (
        way.has_fraction(),
        way.steps.len() as u8,
        steps().any(|step| step.op == Op::Div && step.right.is(1)),
        steps().last().is_some_and(|step| step.does_nothing()),
        steps().filter(|step| step.right.tree.is_in(step.op)).count() as u8,
    )
}
