//! Sorts every way of a hand into its distinct solution, and adds up how readily each is found.
//!
//! Ways share most of their sub-expressions, so this works up from the cards, a goal at a time. The ways to a goal
//! are kept in bundles, whose ways are all alike to any later step. A step's features, its flattening and its writing
//! are then worked out once for two bundles, and each way costs only the sum of its effects.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::ops::Range;

use super::network::{Effect, OperandKey, RecentSteps};
use super::writing::{Awkwardness, Writing};
use crate::expr::{Flat, Flattener, GoalId, LastStep, Operand, Stages, Tree, Way, Ways, normal_form};
use crate::game::{Hand, Op};

/// A distinct solution.
#[derive(Clone, Copy)]
pub struct Distinct {
    pub normal: Tree,
    /// The most natural way to write it.
    pub writing: Writing,
    /// The sum of the rates of its ways that need no regrouping.
    pub rate: f64,
}

/// The distinct solutions in the order of their normal forms, and the sum of the rates of all the ways.
pub fn distinct_solutions(hand: &Hand, ways: &Ways, target: u32) -> (Vec<Distinct>, f64) {
    thread_local! {
        static LISTS: RefCell<Lists> = RefCell::default();
    }
    let (mut solutions, mut total_rate) = (Vec::with_capacity(16), 0.0);
    LISTS.with_borrow_mut(|lists| {
        lists.prepare(hand, ways);
        let mut sorter = Sorter { hand, ways, target, of_hand: Effect::of_hand(hand, target), lists };
        for &win in &ways.wins {
            total_rate += sorter.push_solutions(win, &mut solutions);
        }
    });
    solutions.sort_by_key(|solution| solution.normal);
    solutions.dedup_by(|later, first| {
        let is_same = later.normal == first.normal;
        if is_same {
            (first.writing, first.rate) = (first.writing.min(later.writing), first.rate + later.rate);
        }
        is_same
    });
    (solutions, total_rate)
}

/// The ways to one goal that end in one operator and flatten alike.
struct Bundle {
    /// The best written of them. It stands for all in a later step.
    best: Operand,
    key: OperandKey,
    awkwardness: Awkwardness,
    /// `None` for ways that need regrouping, as `(a-b)+(c-d)` does. They are never printed, and only add to the rate.
    stages: Option<Stages>,
    /// Where the effect of each way lies.
    effects: Range<usize>,
}

/// A step that joins each way of one bundle to each way of another.
#[derive(Clone, Copy)]
struct Pairing {
    op: Op,
    left: u32,
    right: u32,
    flat: Option<Flat>,
    /// Its flat tree and then its operator, as one number, which sorts faster than the two would.
    order: u64,
}

impl Pairing {
    fn new(op: Op, left: u32, right: u32, flat: Option<Flat>) -> Self {
        Self { op, left, right, flat, order: flat.map_or(0, |flat| flat.tree.as_number()) << 3 | op as u64 }
    }

    fn flat_tree(&self) -> Option<Tree> {
        self.flat.map(|flat| flat.tree)
    }
}

/// Each thread keeps its own from hand to hand, so as not to allocate them again.
#[derive(Default)]
struct Lists {
    recent: RecentSteps,
    flattener: Flattener,
    /// For each goal, where its bundles lie. It is empty until a step needs them.
    bundles_of_goals: Vec<Range<u32>>,
    bundles: Vec<Bundle>,
    effects: Vec<Effect>,
    /// Each goal borrows this in turn.
    pairings: Vec<Pairing>,
}

impl Lists {
    fn prepare(&mut self, hand: &Hand, ways: &Ways) {
        self.recent.make_room(hand.len());
        self.flattener.clear();
        self.bundles_of_goals.clear();
        self.bundles_of_goals.resize(ways.goals().len(), 0..0);
        self.bundles.clear();
        self.effects.clear();
    }
}

struct Sorter<'a> {
    hand: &'a Hand,
    ways: &'a Ways,
    target: u32,
    of_hand: Effect,
    lists: &'a mut Lists,
}

impl Sorter<'_> {
    /// Pushes the solutions of a goal that is the target, some more than once. It returns the rate of all its ways.
    fn push_solutions(&mut self, win: GoalId, solutions: &mut Vec<Distinct>) -> f64 {
        if let Some(card) = self.ways.goals()[win].card {
            let rate = self.of_hand.rate(0);
            solutions.push(Distinct { normal: card, writing: Writing::new(card, Awkwardness::NONE), rate });
            return rate;
        }
        let (pairings, mut total_rate) = (self.pair_bundles(win), 0.0);
        for alike in pairings.chunk_by(|a, b| a.flat_tree() == b.flat_tree()) {
            let start = self.lists.effects.len();
            let (tree, awkwardness) = self.join(win, alike, true);
            let (of_hand, steps) = (self.of_hand, tree.cards() - 1);
            let rate: f64 = self.lists.effects.drain(start..).map(|effect| (of_hand + effect).rate(steps)).sum();
            total_rate += rate;
            if let Some(flat) = alike[0].flat {
                let normal = self.lists.flattener.finish(flat, self.ways.goals()[win].value).normal.tree;
                solutions.push(Distinct { normal, writing: Writing::new(tree, awkwardness), rate });
            }
        }
        self.lists.pairings = pairings;
        self.push_spare_pairs(win, solutions);
        total_rate
    }

    /// Offers each `rest+c-c` as a writing. Its ways are counted already, but it is judged by its rest alone.
    fn push_spare_pairs(&mut self, win: GoalId, solutions: &mut Vec<Distinct>) {
        let ways = self.ways;
        for subtraction in ways.last_steps(win).iter().filter(|step| step.op == Op::Sub) {
            let Some(card) = ways.goals()[subtraction.right].card else { continue };
            let rest_of = |sum: &LastStep| match [sum.left, sum.right].map(|goal| ways.goals()[goal].card) {
                [left, _] if left == Some(card) => Some(sum.right),
                [_, right] => (right == Some(card)).then_some(sum.left),
            };
            for rest in ways.last_steps(subtraction.left).iter().filter(|step| step.op == Op::Add).filter_map(rest_of) {
                let start = solutions.len();
                self.push_solutions(rest, solutions);
                for solution in &mut solutions[start..] {
                    let writing = solution.writing.with_spare_pair(card);
                    let normal = normal_form(&Way::new(writing.tree(), self.hand));
                    *solution = Distinct { normal, writing, rate: 0.0 };
                }
            }
        }
    }

    /// Makes the bundles of a goal that is an operand.
    fn make_bundles(&mut self, goal: GoalId) {
        let (value, card) = (self.ways.goals()[goal].value, self.ways.goals()[goal].card);
        if let Some(tree) = card {
            let (first, start) = (self.lists.bundles.len() as u32, self.lists.effects.len());
            let (best, stages) = (Operand { tree, value }, Some(self.lists.flattener.card(tree, value)));
            self.lists.effects.push(Effect::default());
            self.lists.bundles.push(Bundle {
                best,
                key: OperandKey::of(best),
                awkwardness: Awkwardness::NONE,
                stages,
                effects: start..start + 1,
            });
            self.lists.bundles_of_goals[goal] = first..first + 1;
            return;
        }
        let (pairings, first) = (self.pair_bundles(goal), self.lists.bundles.len() as u32);
        for alike in pairings.chunk_by(|a, b| a.order == b.order) {
            let start = self.lists.effects.len();
            let (tree, awkwardness) = self.join(goal, alike, false);
            let (best, stages) =
                (Operand { tree, value }, alike[0].flat.map(|flat| self.lists.flattener.finish(flat, value)));
            self.lists.bundles.push(Bundle {
                best,
                key: OperandKey::of(best),
                awkwardness,
                stages,
                effects: start..self.lists.effects.len(),
            });
        }
        self.lists.bundles_of_goals[goal] = first..self.lists.bundles.len() as u32;
        self.lists.pairings = pairings;
    }

    /// Every pairing that makes the goal, with those that flatten alike together.
    fn pair_bundles(&mut self, goal: GoalId) -> Vec<Pairing> {
        let last_steps = self.ways.last_steps(goal);
        for operand in last_steps.iter().flat_map(|step| [step.left, step.right]) {
            if self.lists.bundles_of_goals[operand].is_empty() {
                self.make_bundles(operand);
            }
        }
        let mut pairings = std::mem::take(&mut self.lists.pairings);
        pairings.clear();
        for step in last_steps {
            let rights = &self.lists.bundles_of_goals[step.right];
            for left in self.lists.bundles_of_goals[step.left].clone() {
                for right in if step.is_symmetric() { left } else { rights.start }..rights.end {
                    let flat =
                        match (&self.lists.bundles[left as usize].stages, &self.lists.bundles[right as usize].stages) {
                            (Some(a), Some(b)) if !needs_regrouping(step.op, a.whole.tree, b.whole.tree) => {
                                Some(self.lists.flattener.flatten(step.op, a, b))
                            }
                            _ => None,
                        };
                    pairings.push(Pairing::new(step.op, left, right, flat));
                }
            }
        }
        pairings.sort_by_key(|pairing| pairing.order);
        pairings
    }

    /// Pushes the effect of each way that the pairings make, and returns the best written of those ways.
    fn join(&mut self, goal: GoalId, pairings: &[Pairing], is_last: bool) -> (Tree, Awkwardness) {
        let value = self.ways.goals()[goal].value;
        let Lists { recent, bundles, effects, .. } = &mut *self.lists;
        let mut best: Option<(Awkwardness, Reverse<Tree>)> = None;
        for &Pairing { op, left, right, .. } in pairings {
            let is_symmetric = op.commutes() && left == right;
            let (left, right) = (&bundles[left as usize], &bundles[right as usize]);
            let added =
                recent.effect_of(op, [(&left.best, left.key), (&right.best, right.key)], value, is_last, self.target);
            for i in left.effects.clone() {
                for j in if is_symmetric { i } else { right.effects.start }..right.effects.end {
                    effects.push(effects[i] + effects[j] + added.effect);
                }
            }
            let awkwardness = left.awkwardness + right.awkwardness + added.awkwardness;
            if best.is_none_or(|(least, _)| awkwardness <= least) {
                // The same order as that of `Writing`.
                let joined = (awkwardness, Reverse(Tree::join(op, left.best.tree, right.best.tree)));
                best = Some(best.map_or(joined, |best| best.min(joined)));
            }
        }
        let (awkwardness, Reverse(tree)) = best.expect("a bundle has a pairing");
        (tree, awkwardness)
    }
}

/// Whether the step would need brackets that change nothing, as it would to add two sums or multiply two products.
fn needs_regrouping(op: Op, left: Tree, right: Tree) -> bool {
    op.commutes() && left.is_in(op) && right.is_in(op)
}
