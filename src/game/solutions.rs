use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{MAX_RATED_CARDS, Rules};
use crate::error::{Error, Remedy, Result, one_of};

/// How many solutions to find for a hand. It reads and displays as `all` or `one`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Solutions {
    /// Every distinct solution, rated and easiest first. For up to six cards.
    All,
    /// The first in a fixed order, with nothing rated.
    One,
}

impl Solutions {
    /// Every choice.
    pub const ALL: &[Self] = &[Self::All, Self::One];

    /// The usual choice for hands of this size, with the classic operators: all up to five cards, and one above.
    pub fn default_for(cards: usize) -> Self {
        if cards <= 5 { Self::All } else { Self::One }
    }

    /// What to find for hands of so many cards: what the user has `chosen`, or else all if the work needs ratings
    /// (a hint, a level or a percentile does), or else the usual choice.
    ///
    /// # Errors
    /// If all are chosen or needed, and the hands are too large or the operators have no ratings.
    pub fn choose(chosen: Option<Self>, needs_ratings: bool, rules: &Rules, cards: usize) -> Result<Self> {
        if needs_ratings && let Some(why) = why_unrated(rules, cards) {
            return Err(Error::invalid(format!("hints, levels and other ratings need all solutions, and {why}")));
        }
        let solutions = chosen.unwrap_or(if needs_ratings { Self::All } else { Self::usual(rules, cards) });
        solutions.check(rules, cards).map(|()| solutions)
    }

    pub(crate) fn usual(rules: &Rules, cards: usize) -> Self {
        if rules.can_rate() { Self::default_for(cards) } else { Self::One }
    }

    /// Refuses hands of so many cards if these solutions can't be found for them.
    pub(crate) fn check(self, rules: &Rules, cards: usize) -> Result<()> {
        let (most, ops) = (rules.max_cards(), rules.op_set());
        if cards > most {
            return Err(Error::invalid(format!(
                "with the operators {ops}, up to {most} cards can be solved, not {cards}; use fewer cards"
            )));
        }
        match why_unrated(rules, cards) {
            Some(why) if self == Self::All => {
                let message = format!("all solutions can't be found: {why}, or ask for one solution");
                Err(Error::invalid(message).with_remedy(Remedy::Solutions { solutions: Self::One }))
            }
            _ => Ok(()),
        }
    }

    /// Refuses `what`, which needs ratings, unless there are any.
    pub(crate) fn require_ratings(self, what: &str) -> Result<()> {
        if self == Self::All {
            return Ok(());
        }
        let message = format!(
            "{what} needs every solution of a hand, and here only one is found and nothing is rated; \
             ask for all, which is allowed up to {MAX_RATED_CARDS} cards"
        );
        Err(Error::invalid(message).with_remedy(Remedy::Solutions { solutions: Self::All }))
    }
}

/// Why hands of so many cards can't have all their solutions found, and the way out. `None` if they can.
fn why_unrated(rules: &Rules, cards: usize) -> Option<String> {
    if !rules.can_rate() {
        let ops = rules.op_set();
        Some(format!("the operators {ops} give only one; choose among + - * /, with + wherever there is -"))
    } else if cards > MAX_RATED_CARDS {
        Some(format!("those stop at {MAX_RATED_CARDS} cards, not {cards}; use fewer cards"))
    } else {
        None
    }
}

impl fmt::Display for Solutions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["all", "one"][*self as usize])
    }
}

impl FromStr for Solutions {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        one_of(Self::ALL, name, "a choice of solutions")
    }
}
