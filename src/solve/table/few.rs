//! A lone hand of three or four cards has so few expressions that trying them all costs less than building tables.
//!
//! A quick pass, which knows no rules, rules most of them out. The rest are worked out properly.

use std::ops::RangeInclusive;

use crate::expr::Tree;
use crate::game::{Fraction, Hand, Op, Value};
use crate::solve::arithmetic::{Arithmetic, Operation};

/// The quick pass's number. Its denominator may be 0.
/// Four cards and the target stay under 2^60, by the heights of [`Fraction`].
type Quick = Fraction<i64>;

/// The operations that give each of the [`results`].
const OPERATIONS: [&[Operation]; 5] = [
    &[Operation::new(Op::Add, false)],
    &[Operation::new(Op::Sub, false), Operation::new(Op::Sub, true)],
    &[Operation::new(Op::Mul, false)],
    &[Operation::new(Op::Div, false)],
    &[Operation::new(Op::Div, true)],
];

/// What two numbers can make with no negative step.
#[inline(always)]
fn results(a: Quick, b: Quick) -> [Quick; 5] {
    let difference = a.apply(Op::Sub, b);
    let difference = Fraction { num: difference.num.abs(), ..difference };
    [a.apply(Op::Add, b), difference, a.apply(Op::Mul, b), a.apply(Op::Div, b), b.apply(Op::Div, a)]
}

/// One operand of the last step, which many others are tried with.
struct Known {
    value: Quick,
    /// What the other must be to make the target. Undoing each step gives the same five [`results`] as taking it.
    /// Where any number would do, as in `0*x`, one of them is 0/0, which every number matches.
    needs: [Quick; 5],
}

/// How the cards are joined before the last step, with which of the [`results`] each of those steps gives.
#[derive(Clone, Copy)]
enum Shape {
    Three(usize),
    Chain(usize, usize),
    TwoPairs(usize, usize),
}

/// What a search is looking for.
trait Aim {
    /// False rules out every last step between the two.
    fn may_finish(&self, known: &Known, other: Quick) -> bool;
    /// The value as a whole number, if it is wanted.
    fn wanted(&self, value: Value) -> Option<u64>;
    fn take(&mut self, tree: Tree, value: u64);
    fn is_reached(&self) -> bool;
}

/// So many ways to the target.
struct ToTarget {
    target: u64,
    enough: usize,
    found: Vec<Tree>,
}

impl Aim for ToTarget {
    #[inline(always)]
    fn may_finish(&self, known: &Known, other: Quick) -> bool {
        // One branch for all five is faster than the branch for each that `any` takes.
        known.needs.iter().fold(false, |any, need| any | (need.num * other.den == other.num * need.den))
    }

    fn wanted(&self, value: Value) -> Option<u64> {
        (value.num == self.target * value.den).then_some(self.target)
    }

    fn take(&mut self, tree: Tree, _: u64) {
        self.found.push(tree);
    }

    fn is_reached(&self) -> bool {
        self.found.len() >= self.enough
    }
}

/// The whole number nearest the target.
struct ToNearest {
    target: u64,
    /// The numbers that would beat the best. They are below 2^21.
    better: RangeInclusive<u64>,
    best: Option<(u64, Tree)>,
}

impl Aim for ToNearest {
    #[inline(always)]
    fn may_finish(&self, known: &Known, other: Quick) -> bool {
        let (low, high) = (*self.better.start(), *self.better.end());
        results(other, known.value).iter().any(|result| {
            let (num, den) = (result.num as u64, result.den as u64);
            // A number below `low` wraps to a huge one, so one comparison tests both ends.
            num.wrapping_sub(low * den) <= high.saturating_sub(low) * den && num.is_multiple_of(den)
        })
    }

    fn wanted(&self, value: Value) -> Option<u64> {
        value.as_whole().filter(|whole| self.better.contains(whole))
    }

    fn take(&mut self, tree: Tree, value: u64) {
        let (target, miss) = (self.target, value.abs_diff(self.target));
        // Of two that are as near, the lower wins.
        let low = if value > target { target.saturating_sub(miss) } else { value + 1 };
        (self.better, self.best) = (low..=(target + miss).saturating_sub(1), Some((value, tree)));
    }

    fn is_reached(&self) -> bool {
        self.better.is_empty()
    }
}

pub struct FewCards<'a> {
    hand: &'a Hand,
    arithmetic: Arithmetic,
    target: u64,
}

/// A tree and its value.
type Made = (Tree, Value);

impl<'a> FewCards<'a> {
    pub fn new(hand: &'a Hand, arithmetic: Arithmetic, target: u64) -> Option<Self> {
        matches!(hand.len(), 3 | 4).then_some(Self { hand, arithmetic, target })
    }

    /// Trees that make the target, some more than once: all of them, or at least `enough`.
    pub fn ways(&self, enough: usize) -> Vec<Tree> {
        self.search(ToTarget { target: self.target, enough, found: Vec::new() }).found
    }

    /// The rules must have `+`, since the sum of the cards is what there is to beat at first.
    pub fn nearest(&self) -> Option<(u64, Tree)> {
        let target = self.target;
        let miss = self.hand.cards().iter().map(|&card| u64::from(card)).sum::<u64>().abs_diff(target);
        self.search(ToNearest { target, better: target.saturating_sub(miss)..=target + miss, best: None }).best
    }

    fn search<A: Aim>(&self, mut aim: A) -> A {
        // Each choice of the first two cards, and then the others.
        const THREE: [[usize; 3]; 3] = [[0, 1, 2], [0, 2, 1], [1, 2, 0]];
        const FOUR: [[usize; 4]; 6] =
            [[0, 1, 2, 3], [0, 2, 1, 3], [0, 3, 1, 2], [1, 2, 0, 3], [1, 3, 0, 2], [2, 3, 0, 1]];
        if self.hand.len() == 3 {
            THREE.into_iter().for_each(|places| self.try_three(places, &mut aim));
            return aim;
        }
        // Swapping equal cards makes nothing new.
        let cards = self.hand.cards();
        let has_repeats = cards.windows(2).any(|pair| pair[0] == pair[1]);
        let swaps_equals = |[a, b, c, d]: [usize; 4]| {
            let swaps = |i: usize, j: usize| i > j && cards[i] == cards[j];
            has_repeats && (swaps(a, c) || swaps(a, d) || swaps(b, c) || swaps(b, d) || swaps(c, d))
        };
        for [a, b, c, d] in FOUR {
            if a == 0 {
                self.try_two_pairs([a, b, c, d], &mut aim);
            }
            for places in [[a, b, c, d], [a, b, d, c]] {
                if aim.is_reached() {
                    return aim;
                }
                if !swaps_equals(places) {
                    self.try_chain(places, &mut aim);
                }
            }
        }
        aim
    }

    /// `(a b) c`
    fn try_three(&self, places: [usize; 3], aim: &mut impl Aim) {
        let (a, b, c) = (self.quick(places[0]), self.quick(places[1]), self.known(self.quick(places[2])));
        for (i, &ab) in results(a, b).iter().enumerate() {
            if aim.may_finish(&c, ab) {
                self.confirm(&places, Shape::Three(i), aim);
            }
        }
    }

    /// `((a b) c) d`
    #[inline(never)]
    fn try_chain(&self, places: [usize; 4], aim: &mut impl Aim) {
        let (a, b, c, d) = (self.quick(places[0]), self.quick(places[1]), self.quick(places[2]), self.quick(places[3]));
        let d = self.known(d);
        for (i, &ab) in results(a, b).iter().enumerate() {
            for (j, &abc) in results(ab, c).iter().enumerate() {
                if aim.may_finish(&d, abc) {
                    self.confirm(&places, Shape::Chain(i, j), aim);
                }
            }
        }
    }

    /// `(a b) (c d)`
    #[inline(never)]
    fn try_two_pairs(&self, places: [usize; 4], aim: &mut impl Aim) {
        let (a, b, c, d) = (self.quick(places[0]), self.quick(places[1]), self.quick(places[2]), self.quick(places[3]));
        for (i, &ab) in results(a, b).iter().enumerate() {
            let ab = self.known(ab);
            for (j, &cd) in results(c, d).iter().enumerate() {
                if aim.may_finish(&ab, cd) {
                    self.confirm(&places, Shape::TwoPairs(i, j), aim);
                }
            }
        }
    }

    /// Works out by the rules the steps of the shape, and each last step after them.
    #[cold]
    #[inline(never)]
    fn confirm(&self, places: &[usize], shape: Shape, aim: &mut impl Aim) {
        let card = |i: usize| self.card(places[i]);
        let (Shape::Three(i) | Shape::Chain(i, _) | Shape::TwoPairs(i, _)) = shape;
        for ab in self.join(card(0), i, card(1)) {
            match shape {
                Shape::Three(_) => self.finish(ab, card(2), aim),
                Shape::Chain(_, j) => self.join(ab, j, card(2)).for_each(|abc| self.finish(abc, card(3), aim)),
                Shape::TwoPairs(_, j) => self.join(card(2), j, card(3)).for_each(|cd| self.finish(ab, cd, aim)),
            }
        }
    }

    fn finish(&self, a: Made, b: Made, aim: &mut impl Aim) {
        for &operation in OPERATIONS.into_iter().flatten() {
            if let Some(whole) = self.arithmetic.make(operation, a.1, b.1).and_then(|value| aim.wanted(value)) {
                aim.take(operation.join(a.0, b.0), whole);
            }
        }
    }

    #[inline(always)]
    fn known(&self, value: Quick) -> Known {
        Known { value, needs: results(Fraction::whole(self.target as i64), value) }
    }

    /// The legal steps that give one of the [`results`].
    fn join(&self, a: Made, result: usize, b: Made) -> impl Iterator<Item = Made> {
        let make = move |&operation: &Operation| {
            self.arithmetic.make(operation, a.1, b.1).map(|value| (operation.join(a.0, b.0), value))
        };
        OPERATIONS[result].iter().filter_map(make)
    }

    #[inline(always)]
    fn quick(&self, place: usize) -> Quick {
        Fraction::whole(self.hand.cards()[place].into())
    }

    /// Equal cards make equal trees.
    fn card(&self, place: usize) -> Made {
        let cards = self.hand.cards();
        (
            Tree::card(cards.iter().position(|&card| card == cards[place]).unwrap_or(place)),
            Value::whole(cards[place].into()),
        )
    }
}
