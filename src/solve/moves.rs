//! One step of the game, forward and undone.
//!
//! With cards and a target of 0 or more, a negative step never makes anything new, so none is taken.

use crate::expr::Tree;
use crate::number::{Op, Value};

/// How a known value meets another: `known op other`, or the two swapped.
#[derive(Clone, Copy)]
pub struct Move {
    op: Op,
    swapped: bool,
}

impl Move {
    pub const fn new(op: Op, swapped: bool) -> Self {
        Self { op, swapped }
    }

    pub fn join(self, known: Tree, other: Tree) -> Tree {
        if self.swapped { Tree::join(self.op, other, known) } else { Tree::join(self.op, known, other) }
    }
}

/// The steps that the rules allow.
#[derive(Clone, Copy)]
pub struct Moves {
    pub whole_steps: bool,
}

impl Moves {
    #[inline(always)]
    fn apply(self, left: Value, op: Op, right: Value) -> Option<Value> {
        let value = left.apply(op, right)?;
        if self.whole_steps && op == Op::Div { value.as_whole().map(Value::whole) } else { Some(value) }
    }

    /// Gives each value that one step makes of the two.
    #[inline(always)]
    pub fn results(self, a: Value, b: Value, each: impl FnMut(Value)) {
        let difference = self.apply(a, Op::Sub, b).or_else(|| self.apply(b, Op::Sub, a));
        [
            self.apply(a, Op::Add, b),
            difference,
            self.apply(a, Op::Mul, b),
            self.apply(a, Op::Div, b),
            self.apply(b, Op::Div, a),
        ]
        .into_iter()
        .flatten()
        .for_each(each);
    }

    /// Gives each move that takes `known` to `goal`, with the other value that it needs.
    ///
    /// When both are 0, any value will do for a product. That case is the caller's.
    #[inline(always)]
    pub fn needs(self, known: Value, goal: Value, mut each: impl FnMut(Move, Value)) {
        let mut offer = |op: Op, swapped: bool, need: Option<Value>| {
            if let Some(need) = need {
                each(Move::new(op, swapped), need);
            }
        };
        offer(Op::Add, false, self.apply(goal, Op::Sub, known));
        offer(Op::Sub, false, self.apply(known, Op::Sub, goal));
        offer(Op::Sub, true, self.apply(goal, Op::Add, known));
        if known.num != 0 {
            offer(Op::Mul, false, self.apply(goal, Op::Div, known));
            offer(Op::Div, true, self.apply(goal, Op::Mul, known));
            offer(Op::Div, false, self.apply(known, Op::Div, goal));
        }
    }
}
