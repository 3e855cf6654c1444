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

    /// Gives each legal operation that takes `known` to `goal`, with the other value that it needs.
    ///
    /// When both are 0, any value will do for a product. That case is the caller's.
    #[inline(always)]
    pub fn needs(self, known: Value, goal: Value, mut each: impl FnMut(Operation, Value)) {
        self.offer(&mut each, Op::Add, false, self.apply(goal, Op::Sub, known));
        self.offer(&mut each, Op::Sub, false, self.apply(known, Op::Sub, goal));
        self.offer(&mut each, Op::Sub, true, self.apply(goal, Op::Add, known));
        if known.num != 0 {
            self.offer(&mut each, Op::Mul, false, self.apply(goal, Op::Div, known));
            self.offer(&mut each, Op::Div, true, self.apply(goal, Op::Mul, known));
            self.offer(&mut each, Op::Div, false, self.apply(known, Op::Div, goal));
        }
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
