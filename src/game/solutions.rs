use super::hand::MAX_RATED_CARDS;
use super::op::Ops;
use super::rules::Rules;
use crate::error::{Choice, Result, invalid, refuse};
use crate::named::named;

/// How many solutions to find for a hand. It reads and displays as `all` or `one`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Solutions {
    /// Every distinct solution, rated and easiest first. For up to six cards.
    All,
    /// The first in a fixed order, with nothing rated.
    One,
}

named!(Solutions, "a choice of solutions", { All => "all", One => "one" });

impl Solutions {
    /// What to find for hands of so many cards: what the user has `chosen`, or else all if the work needs ratings
    /// (a hint, a level or a percentile does), or else the usual choice.
    ///
    /// # Errors
    /// If all are chosen or needed, and the hands are too large or the operators have no ratings.
    pub fn choose(chosen: Option<Self>, needs_ratings: bool, rules: &Rules, cards: usize) -> Result<Self> {
        if needs_ratings {
            check_ratable(rules.ops(), cards)?;
        }
        let solutions = chosen.unwrap_or(if needs_ratings { Self::All } else { Self::usual(rules, cards) });
        solutions.check(rules, cards).map(|()| solutions)
    }

    /// All up to five cards, if the operators have ratings, and else one.
    pub(crate) fn usual(rules: &Rules, cards: usize) -> Self {
        if rules.can_rate() && cards <= 5 { Self::All } else { Self::One }
    }

    /// The options that ask for a table of these solutions and rules.
    pub fn choices(self, rules: &Rules) -> Vec<Choice> {
        let unusual = (self != Self::usual(rules, rules.cards())).then(|| Choice::new("solutions", self));
        rules.choices().into_iter().chain(unusual).collect()
    }

    /// Refuses hands of so many cards if these solutions can't be found for them.
    pub(crate) fn check(self, rules: &Rules, cards: usize) -> Result<()> {
        let (most, ops) = (rules.max_cards(), rules.ops());
        if cards > most {
            refuse!("with the operators {ops}, up to {most} cards can be solved, not {cards}; use fewer cards");
        }
        match why_unrated(ops, cards) {
            Some(why) if self == Self::All => {
                Err(invalid!("all solutions can't be found: {why}, or ask for one solution")
                    .with_choice("solutions", Self::One))
            }
            _ => Ok(()),
        }
    }

    /// Refuses `what`, which needs ratings, unless there are any.
    pub(crate) fn require_ratings(self, what: &str) -> Result<()> {
        if self == Self::All {
            return Ok(());
        }
        Err(invalid!(
            "{what} needs every solution of a hand, and here only one is found and nothing is rated; \
             solve, or generate the table, with all of them, which is allowed up to {MAX_RATED_CARDS} cards"
        )
        .with_choice("solutions", Self::All))
    }
}

/// Refuses work that needs ratings, if hands of so many cards can have none.
pub fn check_ratable(ops: Ops, cards: usize) -> Result<()> {
    let refuse = |why| Err(invalid!("hints, levels and other ratings need all solutions, and {why}"));
    why_unrated(ops, cards).map_or(Ok(()), refuse)
}

/// Why hands of so many cards can't have all their solutions found, and the way out. `None` if they can.
fn why_unrated(ops: Ops, cards: usize) -> Option<String> {
    if !ops.can_rate() {
        Some(format!("the operators {ops} give only one; choose among + - * /, with + wherever there is -"))
    } else if cards > MAX_RATED_CARDS {
        Some(format!("those stop at {MAX_RATED_CARDS} cards, not {cards}; use fewer cards"))
    } else {
        None
    }
}
