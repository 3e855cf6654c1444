//! Which way of writing a solution is printed. `docs/distinct.md` states the rules.

use std::cmp::Reverse;

use crate::expr::{Tree, Way, WorkedStep};
use crate::game::Op;

/// What a person avoids in writing a solution, the worst first. Of its ways, the least is printed.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Awkwardness {
    pub has_fraction: bool,
    pub cards: u8,
    /// The cards that are not in a closing `+c-c`. The fields below look at their steps alone.
    pub working_cards: u8,
    /// `/1`, `-0` and `0/5`, where `*1`, `+0` and `0*5` would do.
    idle_inverses: u8,
    /// A last step that does nothing hides the method.
    ends_idly: bool,
    /// `a-(b-c)` and `a/(b*c)`.
    needless_brackets: u8,
    /// `(1*13-5)*3` nests one more product than `(13-5)*1*3`.
    nestings: u8,
    /// The cards multiplied before a division: `4*8*9/12` passes through more than `4*9/12*8` does.
    late_divisions: u8,
    /// `7-1+18`, for `18+7-1`.
    early_subtractions: u8,
    /// `1+2+3*7`, for `3*7+1+2`.
    late_results: u8,
}

/// A way of writing a solution. They order from the most natural.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Form {
    pub awkwardness: Awkwardness,
    /// The greatest tree has its larger cards later, so it is the one in ascending order.
    tree: Reverse<Tree>,
}

impl Form {
    pub fn of(way: &Way) -> Self {
        let (tree, pairs) = with_pairs_last(way.tree);
        let cards = tree.cards() as u8;
        let mut found = Awkwardness { cards, working_cards: cards - 2 * pairs, ..Awkwardness::default() };
        let working = &way.steps[..usize::from(found.working_cards) - 1];
        found.ends_idly = working.last().is_some_and(WorkedStep::does_nothing);
        for step @ WorkedStep { op, left, right, value } in working {
            found.has_fraction |= value.den > 1;
            let nests = |operand: Tree| u8::from(operand.op().is_some() && !operand.is_in(*op));
            found.nestings += nests(left.tree) + nests(right.tree);
            if op.commutes() {
                found.early_subtractions += u8::from(*op == Op::Add && left.tree.ends_in(Op::Sub));
                found.late_results += u8::from(right.tree.op().is_some());
            } else {
                found.idle_inverses += u8::from(step.does_nothing() || (*op == Op::Div && left.is(0)));
                found.needless_brackets += u8::from(right.tree.is_in(*op));
                if *op == Op::Div && left.tree.ends_in(Op::Mul) {
                    found.late_divisions += left.tree.cards() as u8;
                }
            }
        }
        Self { awkwardness: found, tree: Reverse(tree) }
    }

    pub fn tree(&self) -> Tree {
        self.tree.0
    }
}

/// The tree and its number of closing `+c-c`. The solver's `4+24-4` becomes `24+4-4`.
fn with_pairs_last(tree: Tree) -> (Tree, u8) {
    let Some((work, card)) = tree.spare_pair() else { return (tree, 0) };
    let (work, pairs) = with_pairs_last(work);
    (Tree::step(Op::Sub, Tree::step(Op::Add, work, card), card), pairs + 1)
}

/// How little a solution asks of a player, the least first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Plainness {
    /// `6+6+6+6`, `1*2*3*4`.
    Plain,
    /// `3*8+4-4`, `1*5+6+13`.
    PlainWithSpares,
    Mixed,
}

impl Plainness {
    pub fn of(way: &Way, working: &[WorkedStep]) -> Self {
        if is_plain(way.steps.iter()) {
            Self::Plain
        } else if is_plain(working.iter().filter(|step| !step.does_nothing())) {
            Self::PlainWithSpares
        } else {
            Self::Mixed
        }
    }
}

fn is_plain<'a>(steps: impl Iterator<Item = &'a WorkedStep> + Clone) -> bool {
    [Op::Add, Op::Mul].into_iter().any(|op| steps.clone().all(|step| step.op == op))
}
