//! A way to the target, and all the ways of a hand, held so that what they share is held once.

use std::ops::Range;

use arrayvec::ArrayVec;
use itertools::iproduct;

use super::tree::Tree;
use crate::game::{Hand, MAX_RATED_CARDS, Op, Value};

/// A tree that makes the target, with every step worked out.
pub struct Way {
    pub tree: Tree,
    /// The last step is last.
    pub steps: ArrayVec<WorkedStep, { MAX_RATED_CARDS - 1 }>,
}

pub struct WorkedStep {
    pub op: Op,
    pub left: Operand,
    pub right: Operand,
    pub value: Value,
}

#[derive(Clone, Copy)]
pub struct Operand {
    pub tree: Tree,
    /// In lowest terms.
    pub value: Value,
}

impl Operand {
    pub fn is(&self, whole: u64) -> bool {
        self.value.num == whole && self.value.den == 1
    }
}

impl Way {
    /// The tree has at most six cards, and no negative step.
    pub fn new(tree: Tree, hand: &Hand) -> Self {
        let (cards, mut steps) = (hand.cards(), ArrayVec::new());
        let mut card = |place: usize| Operand { tree: Tree::card(place), value: Value::whole(cards[place].into()) };
        tree.fold(&mut card, &mut |op, left: Operand, right: Operand| {
            let value = left.value.apply(op, right.value).expect("a way's steps are legal").reduced();
            steps.push(WorkedStep { op, left, right, value });
            Operand { tree: Tree::step(op, left.tree, right.tree), value }
        });
        Self { tree, steps }
    }

    pub fn has_fraction(&self) -> bool {
        self.steps.iter().any(|step| step.value.den > 1)
    }
}

impl WorkedStep {
    /// The step with its operands in the order of [`Tree::join`].
    #[inline]
    pub fn join(op: Op, left: Operand, right: Operand, value: Value) -> Self {
        let (left, right) =
            if Tree::reads_better_swapped(op, left.tree, right.tree) { (right, left) } else { (left, right) };
        Self { op, left, right, value }
    }

    /// The expression that it ends.
    #[inline]
    pub fn tree(&self) -> Tree {
        Tree::step(self.op, self.left.tree, self.right.tree)
    }

    /// Adding or subtracting 0, or multiplying or dividing by 1.
    pub fn does_nothing(&self) -> bool {
        let neutral = self.op.neutral();
        self.right.is(neutral) || (self.op.commutes() && self.left.is(neutral))
    }

    /// Operands are in lowest terms, so this needs no cross products.
    pub fn has_equal_operands(&self) -> bool {
        (self.left.value.num, self.left.value.den) == (self.right.value.num, self.right.value.den)
    }

    pub fn has_operand(&self, whole: u64) -> bool {
        self.left.is(whole) || self.right.is(whole)
    }
}

/// A value that a part of the hand can make, and each last step that makes it.
pub struct Goal {
    /// In lowest terms.
    pub value: Value,
    /// The card, if the part is a lone one. It then has no steps.
    pub card: Option<Tree>,
    last_steps: Range<usize>,
}

/// The place of a goal in [`Ways`]. A goal comes after the goals that it is made from.
pub type GoalId = usize;

/// A step that joins any way to one goal with any way to another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct LastStep {
    pub op: Op,
    pub left: GoalId,
    pub right: GoalId,
}

impl LastStep {
    /// `a+b` and `b+a` are one step.
    pub fn new(op: Op, left: GoalId, right: GoalId) -> Self {
        if op.commutes() {
            Self { op, left: left.min(right), right: left.max(right) }
        } else {
            Self { op, left, right }
        }
    }

    /// Whether swapping its operands gives the same way, as in `(1+2)*(2+1)`.
    pub fn is_symmetric(self) -> bool {
        self.op.commutes() && self.left == self.right
    }
}

/// Every way to the target, each once.
#[derive(Default)]
pub struct Ways {
    goals: Vec<Goal>,
    last_steps: Vec<LastStep>,
    /// The goals that are the target: that of the whole hand and, with spare cards, those of its parts.
    pub wins: Vec<GoalId>,
}

impl Ways {
    /// Room for the goals of most hands of this size. Growing would make the threads contend for the allocator.
    pub fn usual_goals(hand: &Hand) -> usize {
        14 << (3 * hand.len().saturating_sub(4))
    }

    /// With a goal for each card, whose id is its place.
    pub fn new(hand: &Hand) -> Self {
        let mut goals = Vec::with_capacity(hand.len() + Self::usual_goals(hand));
        for (place, &card) in hand.cards().iter().enumerate() {
            goals.push(Goal { value: Value::whole(card.into()), card: Some(Tree::card(place)), last_steps: 0..0 });
        }
        Self { goals, last_steps: Vec::with_capacity(3 * Self::usual_goals(hand)), wins: Vec::new() }
    }

    /// Of different trees that all make the target. Each goal has one step.
    pub fn of_trees(trees: &[Tree], hand: &Hand) -> Self {
        if trees.is_empty() {
            return Self::default();
        }
        let (mut ways, mut known) = (Self::new(hand), Vec::with_capacity(16));
        ways.wins = trees.iter().map(|&tree| ways.add_tree(tree, &mut known)).collect();
        ways
    }

    /// Trees that share an operand share its goal. `known` has the operands that were met before.
    fn add_tree(&mut self, tree: Tree, known: &mut Vec<(Tree, GoalId)>) -> GoalId {
        let Some((left, op, right)) = tree.parts() else { return tree.place() };
        let mut goal_of = |operand: Tree| {
            known.iter().find(|(earlier, _)| *earlier == operand).map(|&(_, goal)| goal).unwrap_or_else(|| {
                let goal = self.add_tree(operand, known);
                known.push((operand, goal));
                goal
            })
        };
        let (left, right) = (goal_of(left), goal_of(right));
        let value = self.goals[left].value.apply(op, self.goals[right].value).expect("a way's steps are legal");
        self.add_goal(value.reduced(), &[LastStep::new(op, left, right)])
    }

    pub fn add_goal(&mut self, value: Value, last_steps: &[LastStep]) -> GoalId {
        let start = self.last_steps.len();
        self.last_steps.extend_from_slice(last_steps);
        self.goals.push(Goal { value, card: None, last_steps: start..self.last_steps.len() });
        self.goals.len() - 1
    }

    pub fn goals(&self) -> &[Goal] {
        &self.goals
    }

    pub fn last_steps(&self, goal: GoalId) -> &[LastStep] {
        &self.last_steps[self.goals[goal].last_steps.clone()]
    }

    /// Each way as a tree of its own.
    pub fn trees(&self) -> Vec<Tree> {
        let mut trees: Vec<Vec<Tree>> = Vec::with_capacity(self.goals.len());
        for (id, goal) in self.goals.iter().enumerate() {
            let mut own = Vec::from_iter(goal.card);
            for &step in self.last_steps(id) {
                let pairs = iproduct!(&trees[step.left], &trees[step.right]);
                let pairs = pairs.filter(|(left, right)| !step.is_symmetric() || left <= right);
                own.extend(pairs.map(|(&left, &right)| Tree::join(step.op, left, right)));
            }
            trees.push(own);
        }
        self.wins.iter().flat_map(|&win| std::mem::take(&mut trees[win])).collect()
    }
}
