use itertools::Itertools;

use super::hint::{HINTS, hints};
use super::{Solution, Technique};
use crate::error::{Result, refuse};
use crate::game::{Hand, Solutions, Variant, check_ratable};
use crate::text::{Lang, say};

/// All that is known of one hand. It serialises as the tool's JSON.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub(crate) hand: Hand,
    pub(crate) target: u32,
    pub(crate) variant: Variant,
    pub(crate) deals: u64,
    pub(crate) wanted: Solutions,
    pub(crate) solutions: Vec<Solution>,
    pub(crate) rating: Option<Rating>,
}

/// How hard a solvable hand is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rating {
    /// The difficulty in tenths, so that it is written and compared exactly.
    pub tenths: u16,
    pub level: u8,
    pub needs_fractions: bool,
}

impl Record {
    /// The hand.
    pub fn hand(&self) -> &Hand {
        &self.hand
    }

    /// The number to make.
    pub fn target(&self) -> u32 {
        self.target
    }

    /// What a solution may do.
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// Whether the hand can make the target.
    pub fn is_solvable(&self) -> bool {
        !self.solutions.is_empty()
    }

    /// The distinct solutions, easiest first; under [`Solutions::One`], at most one.
    pub fn solutions(&self) -> &[Solution] {
        &self.solutions
    }

    /// Whether [`solutions`](Self::solutions) holds them all.
    pub fn is_complete(&self) -> bool {
        self.wanted == Solutions::All || !self.is_solvable()
    }

    /// The ways to draw the hand from the deck: its weight in a real deal.
    pub fn deals(&self) -> u64 {
        self.deals
    }

    /// Whether the hand is solvable, but only through a fraction. `None` under [`Solutions::One`].
    pub fn needs_fractions(&self) -> Option<bool> {
        (self.wanted == Solutions::All).then(|| self.rating.is_some_and(|rating| rating.needs_fractions))
    }

    /// From 0 to 100, higher being harder. `None` if the hand is unsolvable or not rated.
    pub fn difficulty(&self) -> Option<f64> {
        self.rating.map(|rating| f64::from(rating.tenths) / 10.0)
    }

    /// From 1 to 5, higher being harder. `None` if the hand is unsolvable or not rated.
    pub fn level(&self) -> Option<u8> {
        self.rating.map(|rating| rating.level)
    }

    /// The techniques of all its solutions, each once.
    pub fn techniques(&self) -> Vec<Technique> {
        let mut all = Vec::with_capacity(2 * self.solutions.len());
        self.solutions.iter().for_each(|solution| all.extend_from_slice(&solution.techniques));
        all.sort_unstable();
        all.dedup();
        all
    }

    /// A hint toward the first solution. Level 1 names the method, 2 adds the step that makes the target, and 3
    /// adds another. A short solution has fewer hints. For an unsolvable hand, it says so.
    ///
    /// ```
    /// # use make24::{Database, Lang};
    /// let record = Database::classic().get(&"3 3 6 10".parse()?)?;
    /// println!("{}", record.hint(1, Lang::Zh)?);
    /// # Ok::<(), make24::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the level is not 1 to 3, or the record was made under [`Solutions::One`](crate::Solutions::One).
    pub fn hint(&self, level: u8, lang: Lang) -> Result<String> {
        if !(1..=HINTS).contains(&level) {
            refuse!("there is no hint {level}; choose 1 to {HINTS}");
        }
        check_ratable(self.variant.ops, self.hand.len())?;
        self.wanted.require_ratings("a hint")?;
        let hints = self.hints(lang);
        Ok(lang.join(&hints[..hints.len().min(level.into())]))
    }

    /// The hints in order, each saying only what is new. There are none if the hand is solvable and not rated.
    pub fn hints(&self, lang: Lang) -> Vec<String> {
        match (self.solutions.first(), self.rating) {
            (None, _) => vec![say!(lang, "There is no solution.", "这手牌无解。")],
            (Some(_), None) => Vec::new(),
            (Some(solution), Some(_)) => hints(solution.expr, lang),
        }
    }

    /// Puts first the easiest solution that uses the most of these techniques.
    pub(crate) fn lead_with(&mut self, techniques: &[Technique]) {
        let unused = |solution: &Solution| techniques.iter().filter(|&t| !solution.techniques.contains(t)).count();
        if let Some(best) = self.solutions.iter().map(unused).position_min() {
            self.solutions[..=best].rotate_right(1);
        }
    }
}
