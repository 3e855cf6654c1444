//! Getters that the public fields replace. They go with their last callers.
#![allow(missing_docs)]

use super::{Explanation, Grade, Grader, Status, WrittenStep};

impl Grade {
    pub fn cards(&self) -> &[u16] {
        &self.hand
    }
    pub fn target(&self) -> u32 {
        self.target
    }
    pub fn value(&self) -> Option<crate::Number> {
        self.value
    }
    pub fn expression(&self) -> Option<&str> {
        self.expression.as_deref()
    }
}

impl Explanation {
    pub fn steps(&self) -> &[WrittenStep] {
        &self.steps
    }
    pub fn solution(&self) -> Option<&crate::Solution> {
        self.solution.as_ref()
    }
}

impl WrittenStep {
    pub fn text(&self) -> &str {
        &self.text
    }
    pub fn status(&self) -> Status {
        self.status
    }
}

impl Grader<'_> {
    pub fn strict(mut self, strict: bool) -> Self {
        self.grading.strict = strict;
        self
    }
    pub fn thinking(mut self, thinking: bool) -> Self {
        self.grading.thinking = thinking;
        self
    }
    pub fn unary_minus(mut self, unary_minus: bool) -> Self {
        self.grading.unary_minus = unary_minus;
        self
    }
}
