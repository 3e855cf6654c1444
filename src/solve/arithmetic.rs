//! One step from a known value, forward and undone.

use crate::expr::Tree;
use crate::game::{Op, Ops, Value};

/// What is done with a known value and another: `known op other`, or the two swapped.
#[derive(Clone, Copy)]
pub struct Operation {
    pub op: Op,
    pub swapped: bool,
}

impl Operation {
    /// Each one with two operands. `a+b` and `b+a` are one.
    pub const ALL: [Self; 8] = [
        Self::new(Op::Add, false),
        Self::new(Op::Sub, false),
        Self::new(Op::Sub, true),
        Self::new(Op::Mul, false),
        Self::new(Op::Div, false),
        Self::new(Op::Div, true),
        Self::new(Op::Pow, false),
        Self::new(Op::Pow, true),
    ];

    pub const fn new(op: Op, swapped: bool) -> Self {
        Self { op, swapped }
    }

    /// The left and the right operand.
    #[inline(always)]
    pub fn operands<T>(self, known: T, other: T) -> (T, T) {
        if self.swapped { (other, known) } else { (known, other) }
    }

    /// The step that gives the other operand, if the operation of `+ - * /` is to take `known` to `goal`.
    #[inline(always)]
    pub fn undo<T>(self, known: T, goal: T) -> (T, Op, T) {
        match self.op {
            op if op.commutes() => (goal, op.inverse(), known),
            op if self.swapped => (goal, op.family(), known),
            op => (known, op, goal),
        }
    }

    /// Gives each operation of `+ - * /` that can be undone, so that `known` and a goal fix the other operand.
    /// A product of 0 can't be: any operand will do.
    #[inline(always)]
    pub fn each_to_undo(known: Value, mut each: impl FnMut(Self)) {
        each(Self::new(Op::Add, false));
        each(Self::new(Op::Sub, false));
        each(Self::new(Op::Sub, true));
        if known.num != 0 {
            each(Self::new(Op::Mul, false));
            each(Self::new(Op::Div, true));
            each(Self::new(Op::Div, false));
        }
    }

    pub fn join(self, known: Tree, other: Tree) -> Tree {
        let (left, right) = self.operands(known, other);
        Tree::join(self.op, left, right)
    }
}

/// The table engine's steps: those of `+ - * /` that the rules allow, with no negative result.
#[derive(Clone, Copy)]
pub struct Arithmetic {
    pub ops: Ops,
    pub whole_steps: bool,
}

impl Arithmetic {
    /// It ignores `ops`, since undoing an allowed step may take a banned one.
    #[inline(always)]
    fn apply(self, left: Value, op: Op, right: Value) -> Option<Value> {
        let value = left.apply(op, right)?;
        if self.whole_steps && op == Op::Div { value.as_whole().map(Value::whole) } else { Some(value) }
    }

    /// What `known` and `other` make by the operation, if that is legal.
    #[inline(always)]
    pub fn make(self, operation: Operation, known: Value, other: Value) -> Option<Value> {
        let (left, right) = operation.operands(known, other);
        self.apply(left, operation.op, right).filter(|_| self.ops.has(operation.op))
    }

    /// Gives each legal operation of `known` and `other`, with the value that it makes.
    #[inline(always)]
    pub fn steps(self, known: Value, other: Value, mut each: impl FnMut(Operation, Value)) {
        self.offer(&mut each, Op::Add, false, self.apply(known, Op::Add, other));
        match self.apply(known, Op::Sub, other) {
            Some(difference) => self.offer(&mut each, Op::Sub, false, Some(difference)),
            None => self.offer(&mut each, Op::Sub, true, self.apply(other, Op::Sub, known)),
        }
        self.offer(&mut each, Op::Mul, false, self.apply(known, Op::Mul, other));
        self.offer(&mut each, Op::Div, false, self.apply(known, Op::Div, other));
        self.offer(&mut each, Op::Div, true, self.apply(other, Op::Div, known));
    }

    /// What the other operand must be for the operation to take `known` to `goal`, if that is legal.
    #[inline(always)]
    pub fn need(self, operation: Operation, known: Value, goal: Value) -> Option<Value> {
        let (left, op, right) = operation.undo(known, goal);
        self.apply(left, op, right).filter(|_| self.ops.has(operation.op))
    }

    #[inline(always)]
    fn offer(self, each: &mut impl FnMut(Operation, Value), op: Op, swapped: bool, value: Option<Value>) {
        if let Some(value) = value
            && self.ops.has(op)
        {
            each(Operation::new(op, swapped), value);
        }
    }
}
