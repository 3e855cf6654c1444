use std::fmt;

use serde::Serialize;

use super::technique::{Technique, Techniques};
use crate::expr::Expr;
use crate::game::Step;

/// One way to make the target. It displays and serialises as `8/(3-8/3)`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    pub(crate) expr: Expr,
    pub(crate) text: String,
    pub(crate) techniques: Techniques,
}

impl Solution {
    pub(crate) fn new(expr: Expr, techniques: Techniques) -> Self {
        Self { expr, text: expr.text(), techniques }
    }

    /// ASCII, with no spaces and only the brackets that it needs. With `+ - * /` it has no negative step.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// The expression, to take apart or to print with other signs.
    pub fn expr(&self) -> Expr {
        self.expr
    }

    /// The techniques that it uses. Empty under [`Solutions::One`](crate::Solutions::One).
    pub fn techniques(&self) -> &[Technique] {
        &self.techniques
    }

    /// Its steps as a person takes them. A spare pair cancels first: `3*8+4-4` ends in `4 − 4 = 0, 24 + 0 = 24`.
    pub fn steps(&self) -> Vec<Step> {
        self.expr.with_pairs_cancelled().steps()
    }

    /// Its steps on one line, as [`check`](crate::check()) reads them. A lone card has none, and stands for itself.
    pub fn working(&self) -> String {
        let steps = self.steps();
        if steps.is_empty() { self.text.clone() } else { itertools::join(steps, ", ") }
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

impl Serialize for Solution {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.text)
    }
}
