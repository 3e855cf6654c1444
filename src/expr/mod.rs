//! Expressions: the public type, the solver's trees, their printer, and the definition of "the same solution".

mod expression;
mod marked;
mod normal;
mod tree;
mod ways;

pub use expression::Expr;
pub(crate) use expression::Spare;
pub(crate) use marked::MarkedTree;
pub(crate) use normal::{Flat, Flattener, Stages, normal_form};
pub(crate) use tree::Tree;
pub(crate) use ways::{Goal, GoalId, LastStep, Operand, Way, Ways, WorkedStep};
