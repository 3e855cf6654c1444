//! Sorts every way of a hand into its distinct solution, and adds up how readily each is found.
//!
//! Ways share most of their sub-expressions, so this works up from the cards, a goal at a time. The ways to a goal
//! are kept in bundles, whose ways are all alike to any later step. A step's features and its flattening are then
//! worked out once for two bundles, and each way costs only a few additions.

use std::ops::Range;

use super::difficulty::rate;
use super::network::{Effect, RecentSteps};
use super::writing::{Awkwardness, Writing};
use crate::expr::{Flat, Flattened, Flattener, GoalId, Operand, Tree, Ways, WorkedStep};
use crate::game::{Hand, Op};

/// A distinct solution.
pub struct Distinct {
    pub normal: Tree,
    /// The most natural way to write it.
    pub writing: Writing,
    /// The sum of the rates of its ways that read as printed.
    pub rate: f64,
}

/// The distinct solutions in the order of their normal forms, and the sum of the rates of all the ways.
pub fn distinct_solutions(hand: &Hand, ways: &Ways, target: u32) -> (Vec<Distinct>, f64) {
    RecentSteps::with(|recent| {
        let room = 2 * ways.goals().len();
        let mut sorter = Sorter {
            hand,
            ways,
            target,
            recent,
            flattener: Flattener::with_capacity(4 * room),
            bundles_of_goals: vec![0..0; ways.goals().len()],
            bundles: Vec::with_capacity(room),
            sub_ways: Vec::with_capacity(room),
            pairings: Vec::with_capacity(room),
        };
        let mut tally =
            Tally { of_hand: Effect::of_hand(hand, target), solutions: Vec::with_capacity(16), total_rate: 0.0 };
        for &win in &ways.wins {
            sorter.tally(win, &mut tally);
        }
        (tally.solutions, tally.total_rate)
    })
}

/// A way to some goal, with its steps summed up.
#[derive(Clone, Copy)]
struct SubWay {
    tree: Tree,
    effect: Effect,
    awkwardness: Awkwardness,
}

/// The ways to one goal that end in one operator and flatten alike.
struct Bundle {
    /// One of them, which stands for all in the features of a step.
    sample: Operand,
    /// `None` for ways that don't read as printed: the text of `(a-b)+(c-d)` is another way. They only add to the rate.
    flattened: Option<Flattened>,
    sub_ways: Range<usize>,
}

/// A step that joins each way of one bundle to each way of another.
#[derive(Clone, Copy)]
struct Pairing {
    op: Op,
    left: u32,
    right: u32,
    flat: Option<Flat>,
}

impl Pairing {
    /// Pairings with the same key make ways of the same bundle.
    fn key(&self) -> (Option<Tree>, Op) {
        (self.flat.map(|flat| flat.tree), self.op)
    }
}

/// What the ways to the target have added up to so far.
struct Tally {
    of_hand: Effect,
    solutions: Vec<Distinct>,
    total_rate: f64,
}

impl Tally {
    fn add(&mut self, normal: Tree, writing: Writing, rate: f64) {
        match self.solutions.binary_search_by_key(&normal, |solution| solution.normal) {
            Ok(place) => {
                let solution = &mut self.solutions[place];
                (solution.writing, solution.rate) = (solution.writing.min(writing), solution.rate + rate);
            }
            Err(place) => self.solutions.insert(place, Distinct { normal, writing, rate }),
        }
    }
}

struct Sorter<'a> {
    hand: &'a Hand,
    ways: &'a Ways,
    target: u32,
    recent: &'a mut RecentSteps,
    flattener: Flattener,
    /// For each goal, where its bundles lie. It is empty until a step needs them.
    bundles_of_goals: Vec<Range<u32>>,
    bundles: Vec<Bundle>,
    sub_ways: Vec<SubWay>,
    /// Those of the goal in hand.
    pairings: Vec<Pairing>,
}

impl Sorter<'_> {
    /// Adds the ways of a goal that is the target.
    fn tally(&mut self, win: GoalId, tally: &mut Tally) {
        let (hand, of_hand) = (self.hand, tally.of_hand);
        if let Some(card) = self.ways.goals()[win].card {
            let rate = rate(of_hand, 0);
            tally.total_rate += rate;
            return tally.add(card, Writing::new(card, Awkwardness::default(), hand), rate);
        }
        let pairings = self.pair_bundles(win);
        for alike in pairings.chunk_by(|a, b| a.key().0 == b.key().0) {
            let start = self.sub_ways.len();
            alike.iter().for_each(|pairing| self.push_ways(win, pairing, true));
            let ways = &self.sub_ways[start..];
            let rate: f64 = ways.iter().map(|way| rate(of_hand + way.effect, way.tree.cards() - 1)).sum();
            tally.total_rate += rate;
            if let Some(flat) = alike[0].flat {
                let writings = ways.iter().map(|way| Writing::new(way.tree, way.awkwardness, hand));
                let writing = writings.min().expect("a pairing makes a way");
                tally.add(self.flattener.finish(flat).normal.tree, writing, rate);
            }
            self.sub_ways.truncate(start);
        }
        self.pairings = pairings;
    }

    /// Makes the bundles of a goal that is an operand, unless it has them.
    fn bundle(&mut self, goal: GoalId) {
        if !self.bundles_of_goals[goal].is_empty() {
            return;
        }
        let (value, card) = (self.ways.goals()[goal].value, self.ways.goals()[goal].card);
        let pairings = self.pair_bundles(goal);
        let first = self.bundles.len() as u32;
        if let Some(tree) = card {
            let (sample, start) = (Operand { tree, value }, self.sub_ways.len());
            self.sub_ways.push(SubWay { tree, effect: Effect::default(), awkwardness: Awkwardness::default() });
            self.bundles.push(Bundle { sample, flattened: Some(Flattened::card(sample)), sub_ways: start..start + 1 });
        }
        for alike in pairings.chunk_by(|a, b| a.key() == b.key()) {
            let start = self.sub_ways.len();
            alike.iter().for_each(|pairing| self.push_ways(goal, pairing, false));
            let sample = Operand { tree: self.sub_ways[start].tree, value };
            let flattened = alike[0].flat.map(|flat| self.flattener.finish(flat));
            self.bundles.push(Bundle { sample, flattened, sub_ways: start..self.sub_ways.len() });
        }
        self.bundles_of_goals[goal] = first..self.bundles.len() as u32;
        self.pairings = pairings;
    }

    /// Every pairing that makes the goal, sorted by key. The caller gives the list back, to be used again.
    fn pair_bundles(&mut self, goal: GoalId) -> Vec<Pairing> {
        let (last_steps, value) = (self.ways.last_steps(goal), self.ways.goals()[goal].value);
        for step in last_steps {
            self.bundle(step.left);
            self.bundle(step.right);
        }
        let mut pairings = std::mem::take(&mut self.pairings);
        pairings.clear();
        for step in last_steps {
            for left in self.bundles_of_goals[step.left].clone() {
                let rights = &self.bundles_of_goals[step.right];
                for right in if step.is_symmetric() { left } else { rights.start }..rights.end {
                    let operands = (&self.bundles[left as usize].flattened, &self.bundles[right as usize].flattened);
                    let flat = match operands {
                        (Some(a), Some(b)) if reads_as_printed(step.op, a.whole.tree, b.whole.tree) => {
                            Some(self.flattener.flatten(step.op, a, b, value))
                        }
                        _ => None,
                    };
                    pairings.push(Pairing { op: step.op, left, right, flat });
                }
            }
        }
        pairings.sort_by_key(Pairing::key);
        pairings
    }

    /// Pushes each way that the pairing makes.
    fn push_ways(&mut self, goal: GoalId, pairing: &Pairing, is_last: bool) {
        let (op, left, right) =
            (pairing.op, &self.bundles[pairing.left as usize], &self.bundles[pairing.right as usize]);
        let step = WorkedStep::join(op, left.sample, right.sample, self.ways.goals()[goal].value);
        let (effect, awkwardness) =
            (self.recent.effect(&step, is_last, self.target), Awkwardness::of_step(&step, is_last));
        let is_symmetric = op.commutes() && pairing.left == pairing.right;
        for i in left.sub_ways.clone() {
            for j in if is_symmetric { i } else { right.sub_ways.start }..right.sub_ways.end {
                let (a, b) = (&self.sub_ways[i], &self.sub_ways[j]);
                self.sub_ways.push(SubWay {
                    tree: Tree::join(op, a.tree, b.tree),
                    effect: a.effect + b.effect + effect,
                    awkwardness: a.awkwardness + b.awkwardness + awkwardness,
                });
            }
        }
    }
}

/// Whether the step needs no brackets that change nothing, as it would to add two sums or multiply two products.
fn reads_as_printed(op: Op, left: Tree, right: Tree) -> bool {
    !(op.commutes() && left.is_in(op) && right.is_in(op))
}
