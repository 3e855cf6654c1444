//! Expressions: the public type, the solver's trees, the definition of "the same solution", and written formulas.

mod expression;
mod formula;
mod marked;
mod normal;
mod printed;
mod spares;
mod token;
mod tree;
mod way;
mod ways;

pub use expression::Expr;
pub(crate) use formula::{Formula, Misprint, parse};
pub(crate) use marked::{MarkedNode, MarkedTree};
pub(crate) use normal::{Flat, Flattener, Stages, normal_form};
pub(crate) use spares::Spare;
pub(crate) use token::{Kind, Token, drop_bold, tokenize};
pub(crate) use tree::{Node, Tree};
pub(crate) use way::{Operand, Way, WorkedStep};
pub(crate) use ways::{GoalId, LastStep, Ways};
