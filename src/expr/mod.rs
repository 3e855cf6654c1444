//! Expressions: the public type, the solver's trees, and the definition of "the same solution".

mod expression;
mod marked;
mod normal;
mod printed;
mod spares;
mod tree;
mod way;
mod ways;

pub use expression::Expr;
pub(crate) use marked::{MarkedNode, MarkedTree};
pub(crate) use normal::{Flat, Flattener, Stages, normal_form};
pub(crate) use spares::Spare;
pub(crate) use tree::{Node, Tree};
pub(crate) use way::{Operand, Way, WorkedStep};
pub(crate) use ways::{GoalId, LastStep, Ways};
