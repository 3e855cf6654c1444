//! How a person would find and write each solution, and how hard that is.

mod difficulty;
mod features;
mod form;
mod hint;
mod network;
mod record;
mod solution;
mod technique;
mod techniques;
#[rustfmt::skip]
mod weights;

pub(crate) use record::Rating;
pub use record::Record;
pub use solution::{Solution, Solutions};
pub use technique::Technique;
pub(crate) use technique::Techniques;

use self::difficulty::Race;
use self::form::{Form, Plainness};
use crate::expr::{Expr, Tree, Way, normal_form};
use crate::game::Hand;

/// Which ratings and printed forms these are. Raise it with any change to the bytes of a table.
pub(crate) const REVISION: u32 = 2;

/// A distinct solution, as far as its ways have been seen.
struct Distinct {
    normal: Tree,
    form: Form,
    rate: f64,
}

pub(crate) fn cost(hand: &Hand, ways: &[Tree], target: u32) -> Option<f64> {
    let mut race = Race::new(hand, target);
    for &tree in ways {
        race.enter(&Way::new(tree, hand));
    }
    (!ways.is_empty()).then(|| race.cost())
}

/// Turns every way to the target into the distinct solutions, easiest first, and a rating.
///
/// The ways must be sorted, so that their rates add up in one order on every machine.
pub(crate) fn rate(hand: &Hand, ways: &[Tree], target: u32) -> (Vec<Solution>, Option<Rating>) {
    if ways.is_empty() {
        return (Vec::new(), None);
    }
    let mut race = Race::new(hand, target);
    // Growing it would make the threads contend for the allocator.
    let mut distinct: Vec<Distinct> = Vec::with_capacity(16);
    let mut way = Way::new(Tree::card(0), hand);
    for &tree in ways {
        way.work_out(tree, hand);
        let rate = race.enter(&way);
        if !way.reads_as_printed() {
            continue;
        }
        let (normal, form) = (normal_form(&way), Form::of(&way));
        match distinct.binary_search_by_key(&normal, |seen| seen.normal) {
            Ok(place) => {
                let seen = &mut distinct[place];
                (seen.form, seen.rate) = (seen.form.min(form), seen.rate + rate);
            }
            Err(place) => distinct.insert(place, Distinct { normal, form, rate }),
        }
    }

    let rating = race.rating(distinct.iter().all(|it| it.form.awkwardness.has_fraction));
    let mut ranked = Vec::from_iter(distinct.iter().map(|&Distinct { normal, form, rate }| {
        way.work_out(form.tree(), hand);
        let working = &way.steps[..usize::from(form.awkwardness.working_cards) - 1];
        let rank = (form.awkwardness.cards, form.awkwardness.has_fraction, Plainness::of(&way, working));
        (rank, rate, form.tree(), techniques::of(&way, working, normal, hand))
    }));
    ranked.sort_by(|a, b| a.0.cmp(&b.0).then(b.1.total_cmp(&a.1)));
    let solutions = ranked.into_iter().map(|(.., tree, techniques)| Solution::new(Expr::new(tree, hand), techniques));
    (solutions.collect(), Some(rating))
}
