//! Expressions: the solver's trees, the definition of "the same solution", and written formulas.

mod formula;
mod normal;
mod token;
mod tree;
mod way;

pub use formula::{Formula, parse};
pub use normal::normal_form;
pub use token::{Kind, Token, tokenize};
pub use tree::{Node, Tree};
pub use way::{Way, WorkedStep};
