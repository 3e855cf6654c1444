//! The one JSON of a hand.

use serde::{Deserialize, Serialize, Serializer};

use super::{Nearest, nearest};
use crate::error::Result;
use crate::game::{Rules, Solutions, Variant};
use crate::rating::{Record, Solution, Technique};
use crate::text::Lang;

/// What to show of a hand beside its record.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
pub struct Detail {
    /// Show each solution step by step
    #[cfg_attr(feature = "cli", arg(long))]
    pub steps: bool,
    /// A hint in place of the solutions: 1 names the method, and 2 and 3 each add a step
    #[cfg_attr(feature = "cli", arg(long, value_name = "1..3", conflicts_with = "steps"))]
    #[cfg_attr(feature = "cli", arg(value_parser = clap::value_parser!(u8).range(1..=3)))]
    pub hint: Option<u8>,
}

impl Detail {
    /// The record with these extras.
    pub fn view(self, record: Record, lang: Lang) -> Result<RecordView> {
        let hint = self.hint.map(|level| record.hint(level, lang)).transpose()?;
        Ok(RecordView { has_steps: self.steps, hint, ..RecordView::new(record) })
    }
}

/// A [`Record`] and what else was asked of its hand. It serialises as the record, with a key for each extra.
#[derive(Clone, Debug)]
#[must_use]
pub struct RecordView {
    /// All that is known of the hand.
    pub record: Record,
    /// Its cards, if they are shown in another order than the ascending one.
    pub shuffled: Option<Vec<u16>>,
    /// Whether it has `steps`: the [working](Solution::working) of each solution.
    pub has_steps: bool,
    /// A hint, which takes the place of the solutions.
    pub hint: Option<String>,
    /// The best that an unsolvable hand can do.
    pub nearest: Option<Nearest>,
}

impl RecordView {
    /// The record, with no extras.
    pub fn new(record: Record) -> Self {
        Self { record, shuffled: None, has_steps: false, hint: None, nearest: None }
    }

    /// Adds the [`nearest`] number if the hand is unsolvable. `rules` are those that it was solved by.
    pub fn with_nearest(self, rules: &Rules) -> Self {
        Self { nearest: if self.record.is_solvable() { None } else { nearest(self.record.hand(), rules) }, ..self }
    }
}

#[derive(Serialize)]
struct Json<'a> {
    hand: &'a [u16],
    target: u32,
    solvable: bool,
    solutions: &'a [Solution],
    complete: bool,
    needs_fractions: Option<bool>,
    difficulty: Option<f64>,
    level: Option<u8>,
    techniques: Option<Vec<Technique>>,
    #[serde(flatten)]
    variant: Variant,
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hint: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    nearest: Option<&'a Nearest>,
}

impl<'a> Json<'a> {
    fn of(record: &'a Record) -> Self {
        Self {
            hand: record.hand().cards(),
            target: record.target(),
            solvable: record.is_solvable(),
            solutions: record.solutions(),
            complete: record.is_complete(),
            needs_fractions: record.needs_fractions(),
            difficulty: record.difficulty(),
            level: record.level(),
            techniques: (record.wanted == Solutions::All).then(|| record.techniques()),
            variant: record.variant,
            steps: None,
            hint: None,
            nearest: None,
        }
    }
}

impl Serialize for Record {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Json::of(self).serialize(serializer)
    }
}

impl Serialize for RecordView {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let hand = self.shuffled.as_deref().unwrap_or(self.record.hand().cards());
        let mut json =
            Json { hand, hint: self.hint.as_deref(), nearest: self.nearest.as_ref(), ..Json::of(&self.record) };
        if json.hint.is_some() {
            (json.solutions, json.complete) = (&[], !json.solvable);
        }
        json.steps = self.has_steps.then(|| json.solutions.iter().map(Solution::working).collect());
        json.serialize(serializer)
    }
}
