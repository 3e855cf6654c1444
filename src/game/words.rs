//! The rules in words.

use std::fmt;

use super::Rules;
use crate::text::counted;

impl Rules {
    /// The rules in words, less the target.
    pub fn dealing(&self) -> String {
        let whole = if self.whole_steps() { ", whole steps" } else { "" };
        let spare = if self.spare_cards() { ", spare cards" } else { "" };
        format!("{} from {}{whole}{spare}", counted(self.cards(), "card"), self.deck())
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, target {}", self.dealing(), self.target())
    }
}
