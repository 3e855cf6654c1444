//! A puzzle keeps its own target and rules, whatever job it is given to.

use std::borrow::Cow;

use super::rules::{Rules, Variant};
use super::setup::{Setup, Targets};
use crate::error::Result;

/// The rules of a job, which each puzzle's own are laid over.
#[derive(Clone, Debug)]
pub struct Game {
    /// A puzzle may not contradict these.
    pub asked: Setup,
    /// For a puzzle that has none of its own.
    pub rules: Rules,
    /// False if the target of `rules` is just the first of a range.
    has_target: bool,
}

impl Game {
    /// Checks the rules that were asked for. They need no target, since each puzzle may bring its own.
    pub fn new(asked: &Setup) -> Result<Self> {
        let (rules, targets) = asked.build_for(None)?;
        Ok(Self { asked: asked.clone(), rules, has_target: matches!(targets, Targets::One(_)) })
    }

    /// These rules give way to a puzzle's own, as a preset does.
    pub fn of(rules: &Rules) -> Self {
        Self { asked: Setup::default(), rules: rules.clone(), has_target: true }
    }

    /// The rules of a puzzle that has these of its own.
    ///
    /// # Errors
    /// If they differ from those that were asked for, or neither gives a target.
    pub fn rules_for(&self, own: &Setup) -> Result<Cow<'_, Rules>> {
        if self.has_target && *own == Setup::default() {
            return Ok(Cow::Borrowed(&self.rules));
        }
        let (setup, usual) = (self.asked.with_own(own)?, self.rules.variant());
        let target = setup.target.or(self.has_target.then(|| self.rules.target()));
        let Some(target) = target.filter(|_| own.preset.is_none()) else { return setup.build().map(Cow::Owned) };
        // Building the rules anew would take longer than most answers.
        let variant = Variant {
            ops: setup.ops.unwrap_or(usual.ops),
            whole_steps: setup.whole_steps.unwrap_or(usual.whole_steps),
            spare_cards: setup.spare_cards.unwrap_or(usual.spare_cards),
        };
        let mut rules = Cow::Borrowed(&self.rules);
        if target != rules.target() {
            rules = Cow::Owned(rules.with_target(target)?);
        }
        Ok(if variant == usual { rules } else { Cow::Owned(rules.with_variant(variant)) })
    }
}
