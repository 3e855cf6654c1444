//! Sorts every way of a hand into its distinct solution, and adds up how readily each is found.
//!
//! Ways share most of their sub-expressions, so this works up from the cards, a goal at a time. The ways to a goal
//! are kept in bundles, whose ways are all alike to any later step. A step's features, its flattening and its writing
//! are then worked out once for two bundles, and each way costs only the sum of its effects.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::ops::Range;

use super::network::{Effect, OperandKey, RecentSteps, StepKey};
use super::writing::{Awkwardness, Writing};
use crate::expr::{Flat, Flattener, Goal, GoalId, LastStep, Operand, Stages, Tree, Way, Ways, WorkedStep, normal_form};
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
    /// Where the pairings that make them lie. A card has none.
    pairings: Range<usize>,
    /// `None` for ways that need regrouping, as `(a-b)+(c-d)` does. They are never printed, and only add to the rate.
    stages: Option<Stages>,
    /// One of them, which stands for all in a later step. Once the bundle is rated, it is the best written.
    best: Operand,
    key: OperandKey,
    awkwardness: Awkwardness,
    /// Where the effect of each way lies, once the bundle is rated.
    effects: Range<usize>,
}

/// A step that joins each way of one bundle to each way of another.
#[derive(Clone, Copy)]
struct Pairing {
    op: Op,
    left: u32,
    right: u32,
    key: StepKey,
    /// [`Flat::NONE`] if it needs regrouping.
    flat: Flat,
}

impl Pairing {
    /// Its flat tree and then its operator, as one number, which sorts faster than the two would.
    fn order(&self) -> u64 {
        self.flat.tree.as_number() << 3 | self.op as u64
    }
}

/// Each thread keeps its own from hand to hand, so as not to allocate them again.
#[derive(Default)]
struct Lists {
    recent: RecentSteps,
    flattener: Flattener,
    /// For each goal, where its bundles lie. It is empty until a step needs them.
    bundles_of_goals: Vec<Range<u32>>,
    /// A bundle comes after those that it is made from.
    bundles: Vec<Bundle>,
    pairings: Vec<Pairing>,
    effects: Vec<Effect>,
}

impl Lists {
    fn prepare(&mut self, hand: &Hand, ways: &Ways) {
        self.recent.make_room(hand.len());
        self.flattener.clear();
        self.bundles_of_goals.clear();
        self.bundles_of_goals.resize(ways.goals().len(), 0..0);
        self.bundles.clear();
        self.pairings.clear();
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
        let old_bundles = self.lists.bundles.len();
        let (last_bundles, mut total_rate) = (self.make_bundles(win, true), 0.0);
        (old_bundles..last_bundles.start as usize).for_each(|operand| self.rate(operand));
        for last in last_bundles {
            self.rate(last as usize);
            let Bundle { stages, best, awkwardness, effects, .. } = &self.lists.bundles[last as usize];
            let (of_hand, steps) = (self.of_hand, best.tree.cards() - 1);
            let rate: f64 =
                self.lists.effects.drain(effects.start..).map(|effect| (of_hand + effect).rate(steps)).sum();
            total_rate += rate;
            if let Some(Stages { normal, .. }) = stages {
                solutions.push(Distinct { normal: normal.tree, writing: Writing::new(best.tree, *awkwardness), rate });
            }
        }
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

    /// Sorts the ways to the goal into bundles, after those of its operands, and says where they lie.
    fn make_bundles(&mut self, goal: GoalId, is_last: bool) -> Range<u32> {
        let last_steps = self.ways.last_steps(goal);
        for step in last_steps {
            for operand in [step.left, step.right] {
                if self.lists.bundles_of_goals[operand].is_empty() {
                    self.lists.bundles_of_goals[operand] = self.make_bundles(operand, false);
                }
            }
        }
        let (first, mut start) = (self.lists.bundles.len() as u32, self.lists.pairings.len());
        last_steps.iter().for_each(|&step| self.push_pairings(step, is_last));

        let Lists { flattener, bundles, pairings, .. } = &mut *self.lists;
        let Goal { value, card, .. } = self.ways.goals()[goal];
        let new_bundle = |tree, stages, pairings| {
            let best = Operand { tree, value };
            Bundle { pairings, stages, best, key: OperandKey::of(best), awkwardness: Awkwardness::NONE, effects: 0..0 }
        };
        if let Some(card) = card {
            bundles.push(new_bundle(card, Some(flattener.card(card, value)), 0..0));
        }
        pairings[start..].sort_by_key(Pairing::order);
        // With no later step to tell them apart, the last operator doesn't matter.
        for alike in pairings[start..].chunk_by(|a, b| a.flat.tree == b.flat.tree && (is_last || a.op == b.op)) {
            let Pairing { op, left, right, flat, .. } = alike[0];
            let tree = Tree::step(op, bundles[left as usize].best.tree, bundles[right as usize].best.tree);
            let stages = (flat.tree != Flat::NONE.tree).then(|| flattener.finish(flat, value));
            bundles.push(new_bundle(tree, stages, start..start + alike.len()));
            start += alike.len();
        }
        first..bundles.len() as u32
    }

    /// Pairs each bundle of the step's left operand with each of its right.
    #[inline(always)]
    fn push_pairings(&mut self, step: LastStep, is_last: bool) {
        let Lists { flattener, bundles_of_goals, bundles, pairings, .. } = &mut *self.lists;
        let (op, rights) = (step.op, &bundles_of_goals[step.right]);
        for left in bundles_of_goals[step.left].clone() {
            for right in if step.is_symmetric() { left } else { rights.start }..rights.end {
                let (a, b) = (&bundles[left as usize], &bundles[right as usize]);
                let flat = match (&a.stages, &b.stages) {
                    (Some(a), Some(b)) if !needs_regrouping(op, a.whole.tree, b.whole.tree) => {
                        flattener.flatten(op, a, b)
                    }
                    _ => Flat::NONE,
                };
                pairings.push(Pairing { op, left, right, key: StepKey::of(op, a.key, b.key, is_last), flat });
            }
        }
    }

    /// Pushes the effect of each way of the bundle, and finds the best written of them.
    fn rate(&mut self, bundle: usize) {
        let Lists { recent, bundles, pairings, effects, .. } = &mut *self.lists;
        let (operands, rest) = bundles.split_at_mut(bundle);
        let (bundle, start) = (&mut rest[0], effects.len());
        let mut best: Option<(Awkwardness, Reverse<Tree>)> = None;
        for &Pairing { op, left, right, key, .. } in &pairings[bundle.pairings.clone()] {
            let is_symmetric = op.commutes() && left == right;
            let (left, right) = (&operands[left as usize], &operands[right as usize]);
            let step = || WorkedStep::join(op, left.best, right.best, bundle.best.value);
            let added = recent.effect_of(key, self.target, step);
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
        match best {
            Some((awkwardness, Reverse(tree))) => (bundle.awkwardness, bundle.best.tree) = (awkwardness, tree),
            // A card is one way, with no effect.
            None => effects.push(Effect::default()),
        }
        bundle.effects = start..effects.len();
    }
}

/// Whether the step would need brackets that change nothing, as it would to add two sums or multiply two products.
fn needs_regrouping(op: Op, left: Tree, right: Tree) -> bool {
    op.commutes() && left.is_in(op) && right.is_in(op)
}
