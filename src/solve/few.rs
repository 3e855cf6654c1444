//! A lone hand of three or four cards has so few expressions that trying them all costs less than building tables.
//!
//! A quick pass, which knows no rules, rules most of them out. The rest are worked out properly.

use std::ops::RangeInclusive;

use super::moves::{Arithmetic, Move};
use crate::expr::Tree;
use crate::game::{Hand, Op, Value};

/// The moves that give each of the [`results`].
const MOVES: [&[Move]; 5] = [
    &[Move::new(Op::Add, false)],
    &[Move::new(Op::Sub, false), Move::new(Op::Sub, true)],
    &[Move::new(Op::Mul, false)],
    &[Move::new(Op::Div, false)],
    &[Move::new(Op::Div, true)],
];

/// Unchecked: a denominator may be 0. Four cards stay under 2^40, as `Value` shows.
#[inline(always)]
fn results(a: Value, b: Value, mut each: impl FnMut(usize, Value)) {
    let (left, right, den) = (a.num * b.den, b.num * a.den, a.den * b.den);
    each(0, Value { num: left + right, den });
    each(1, Value { num: left.abs_diff(right), den });
    each(2, Value { num: a.num * b.num, den });
    each(3, Value { num: left, den: right });
    each(4, Value { num: right, den: left });
}

/// What a search is after.
trait Quarry {
    /// False rules the value out.
    fn may_be(&self, value: Value) -> bool;
    fn take(&mut self, tree: Tree, value: u64);
    fn is_caught(&self) -> bool;
}

struct Ways {
    target: u64,
    enough: usize,
    found: Vec<Tree>,
}

impl Quarry for Ways {
    #[inline(always)]
    fn may_be(&self, value: Value) -> bool {
        value.num == self.target * value.den
    }

    fn take(&mut self, tree: Tree, _: u64) {
        self.found.push(tree);
    }

    fn is_caught(&self) -> bool {
        self.found.len() >= self.enough
    }
}

struct Nearer {
    target: u64,
    /// The numbers that would beat the best. They are below 2^21.
    better: RangeInclusive<u64>,
    best: Option<(u64, Tree)>,
}

impl Quarry for Nearer {
    #[inline(always)]
    fn may_be(&self, Value { num, den }: Value) -> bool {
        let (low, high) = (*self.better.start(), *self.better.end());
        num.wrapping_sub(low * den) <= high.saturating_sub(low) * den && num.is_multiple_of(den)
    }

    fn take(&mut self, tree: Tree, value: u64) {
        if self.better.contains(&value) {
            let (target, miss) = (self.target, value.abs_diff(self.target));
            // Of two that are as near, the lower wins.
            let low = if value > target { target.saturating_sub(miss) } else { value + 1 };
            (self.better, self.best) = (low..=(target + miss).saturating_sub(1), Some((value, tree)));
        }
    }

    fn is_caught(&self) -> bool {
        self.better.is_empty()
    }
}

pub struct FewCards<'a> {
    hand: &'a Hand,
    arithmetic: Arithmetic,
}

/// A tree and its value.
type Made = (Tree, Value);

impl<'a> FewCards<'a> {
    pub fn new(hand: &'a Hand, arithmetic: Arithmetic) -> Option<Self> {
        matches!(hand.len(), 3 | 4).then_some(Self { hand, arithmetic })
    }

    /// Trees that make the target, some more than once: all of them, or at least `enough`.
    pub fn ways(&self, target: u64, enough: usize) -> Vec<Tree> {
        self.hunt(Ways { target, enough, found: Vec::new() }).found
    }

    pub fn nearest(&self, target: u64) -> Option<(u64, Tree)> {
        let miss = self.hand.cards().iter().map(|&card| u64::from(card)).sum::<u64>().abs_diff(target);
        self.hunt(Nearer { target, better: target.saturating_sub(miss)..=target + miss, best: None }).best
    }

    fn hunt<Q: Quarry>(&self, mut quarry: Q) -> Q {
        const THREE: [[usize; 3]; 3] = [[0, 1, 2], [0, 2, 1], [1, 2, 0]];
        const FOUR: [[usize; 4]; 6] =
            [[0, 1, 2, 3], [0, 2, 1, 3], [0, 3, 1, 2], [1, 2, 0, 3], [1, 3, 0, 2], [2, 3, 0, 1]];
        if self.hand.len() == 3 {
            THREE.into_iter().for_each(|places| self.try_three(places, &mut quarry));
            return quarry;
        }
        for [a, b, c, d] in FOUR {
            if a == 0 {
                self.try_two_pairs([a, b, c, d], &mut quarry);
            }
            for places in [[a, b, c, d], [a, b, d, c]] {
                if quarry.is_caught() {
                    return quarry;
                }
                self.try_chain(places, &mut quarry);
            }
        }
        quarry
    }

    /// `(a b) c`
    fn try_three(&self, places: [usize; 3], quarry: &mut impl Quarry) {
        let [a, b, c] = places.map(|place| self.value(place));
        results(a, b, |i, ab| {
            results(ab, c, |j, abc| {
                if quarry.may_be(abc) {
                    self.confirm(&places, &[i, j], false, quarry);
                }
            });
        });
    }

    /// `((a b) c) d`
    #[inline(never)]
    fn try_chain(&self, places: [usize; 4], quarry: &mut impl Quarry) {
        let [a, b, c, d] = places.map(|place| self.value(place));
        results(
            a,
            b,
            #[inline(always)]
            |i, ab| {
                results(
                    ab,
                    c,
                    #[inline(always)]
                    |j, abc| {
                        results(
                            abc,
                            d,
                            #[inline(always)]
                            |k, abcd| {
                                if quarry.may_be(abcd) {
                                    self.confirm(&places, &[i, j, k], false, quarry);
                                }
                            },
                        );
                    },
                );
            },
        );
    }

    /// `(a b) (c d)`
    #[inline(never)]
    fn try_two_pairs(&self, places: [usize; 4], quarry: &mut impl Quarry) {
        let [a, b, c, d] = places.map(|place| self.value(place));
        results(
            a,
            b,
            #[inline(always)]
            |i, ab| {
                results(
                    c,
                    d,
                    #[inline(always)]
                    |j, cd| {
                        results(
                            ab,
                            cd,
                            #[inline(always)]
                            |k, abcd| {
                                if quarry.may_be(abcd) {
                                    self.confirm(&places, &[i, j, k], true, quarry);
                                }
                            },
                        );
                    },
                );
            },
        );
    }

    #[cold]
    #[inline(never)]
    fn confirm(&self, places: &[usize], results: &[usize], is_two_pairs: bool, quarry: &mut impl Quarry) {
        let card = |i: usize| self.card(places[i]);
        let mut take = |(tree, value): Made| value.as_whole().into_iter().for_each(|whole| quarry.take(tree, whole));
        for ab in self.join(card(0), results[0], card(1)) {
            let (left, right) = if is_two_pairs { (card(2), card(3)) } else { (ab, card(2)) };
            for second in self.join(left, results[1], right) {
                match results.get(2) {
                    None => take(second),
                    Some(&last) if is_two_pairs => self.join(ab, last, second).for_each(&mut take),
                    Some(&last) => self.join(second, last, card(3)).for_each(&mut take),
                }
            }
        }
    }

    /// The legal steps that give one of the [`results`].
    fn join(&self, a: Made, result: usize, b: Made) -> impl Iterator<Item = Made> {
        MOVES[result]
            .iter()
            .filter_map(move |&step| Some((self.arithmetic.make(step, a.1, b.1)?, step)))
            .map(move |(value, step)| (step.join(a.0, b.0), value))
    }

    #[inline(always)]
    fn value(&self, place: usize) -> Value {
        Value::whole(self.hand.cards()[place].into())
    }

    /// Equal cards make equal trees.
    fn card(&self, place: usize) -> Made {
        let cards = self.hand.cards();
        (Tree::card(cards.iter().position(|&card| card == cards[place]).unwrap_or(place)), self.value(place))
    }
}
