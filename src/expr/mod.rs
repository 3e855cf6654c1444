//! Expressions: the public type, the solver's trees, the definition of "the same solution", and written formulas.

mod expression;
mod formula;
mod normal;
mod token;
mod tree;
mod way;

pub use expression::Expr;
pub(crate) use formula::{Formula, Misprint, parse};
pub(crate) use normal::normal_form;
pub(crate) use token::{Kind, Token, tokenize};
pub(crate) use tree::{Node, Tree};
pub(crate) use way::{Operand, Way, WorkedStep};
