//! One step of the game, forward and undone.
//!
//! With cards and a target of 0 or more, a negative step never makes anything new, so none is taken.

use crate::expr::Tree;
use crate::game::{Op, Value};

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
pub struct Arithmetic {
    pub whole_steps: bool,
}

impl Arithmetic {
    #[inline(always)]
    fn apply(self, left: Value, op: Op, right: Value) -> Option<Value> {
        let value = left.apply(op, right)?;
        if self.whole_steps && op == Op::Div { value.as_whole().map(Value::whole) } else { Some(value) }
    }

    /// What the move makes of `known` and `other`, if it is legal.
    pub fn make(self, Move { op, swapped }: Move, known: Value, other: Value) -> Option<Value> {
        if swapped { self.apply(other, op, known) } else { self.apply(known, op, other) }
    }

    /// Gives each move from `known` and `other`, with the value that it makes.
    #[inline(always)]
    pub fn steps(self, known: Value, other: Value, mut each: impl FnMut(Move, Value)) {
        offer(&mut each, Op::Add, false, self.apply(known, Op::Add, other));
        match self.apply(known, Op::Sub, other) {
            Some(difference) => each(Move::new(Op::Sub, false), difference),
            None => offer(&mut each, Op::Sub, true, self.apply(other, Op::Sub, known)),
        }
        offer(&mut each, Op::Mul, false, self.apply(known, Op::Mul, other));
        offer(&mut each, Op::Div, false, self.apply(known, Op::Div, other));
        offer(&mut each, Op::Div, true, self.apply(other, Op::Div, known));
    }

    /// Gives each move that takes `known` to `goal`, with the other value that it needs.
    ///
    /// When both are 0, any value will do for a product. That case is the caller's.
    #[inline(always)]
    pub fn needs(self, known: Value, goal: Value, mut each: impl FnMut(Move, Value)) {
        offer(&mut each, Op::Add, false, self.apply(goal, Op::Sub, known));
        offer(&mut each, Op::Sub, false, self.apply(known, Op::Sub, goal));
        offer(&mut each, Op::Sub, true, self.apply(goal, Op::Add, known));
        if known.num != 0 {
            offer(&mut each, Op::Mul, false, self.apply(goal, Op::Div, known));
            offer(&mut each, Op::Div, true, self.apply(goal, Op::Mul, known));
            offer(&mut each, Op::Div, false, self.apply(known, Op::Div, goal));
        }
    }
}

#[inline(always)]
fn offer(each: &mut impl FnMut(Move, Value), op: Op, swapped: bool, value: Option<Value>) {
    if let Some(value) = value {
        each(Move::new(op, swapped), value);
    }
}
