//! The rules as they are asked for: a preset, and what overrides it.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::sync::LazyLock;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::deck::Deck;
use super::hand::MAX_CARDS;
use super::op::Ops;
use super::rules::{Letters, Rules, Variant, checked_target};
use crate::error::{Choice, Remedy, Result, invalid, refuse};
use crate::named::named;
use crate::text::counted;

/// A well-known set of rules. It reads and displays as `faces-one`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Preset {
    /// Four cards of 1 to 13 make 24.
    #[default]
    Classic,
    /// The classic game, with J, Q and K counting 1.
    FacesOne,
    /// The classic game, with J, Q and K counting 10.
    FacesTen,
    /// Four digits make 10.
    MakeTen,
    /// The television game: six tiles, whole steps, spare cards, and a target from 100 to 999.
    Countdown,
    /// The card game: five cards of 1 to 25, whole steps, and a target from 1 to 25.
    Krypto,
}

named!(Preset, "a preset", {
    Classic => "classic",
    FacesOne => "faces-one",
    FacesTen => "faces-ten",
    MakeTen => "make-ten",
    Countdown => "countdown",
    Krypto => "krypto",
});

impl Preset {
    /// What its puzzles must make.
    pub fn targets(self) -> Targets {
        match self {
            Self::Classic | Self::FacesOne | Self::FacesTen => Targets::One(24),
            Self::MakeTen => Targets::One(10),
            Self::Countdown => Targets::Range(100..=999),
            Self::Krypto => Targets::Range(1..=25),
        }
    }

    /// Its rules. If it has a range of targets, they have the first.
    pub fn rules(self) -> Rules {
        let (deck, cards) = match self {
            Self::Classic => ("1..13", 4),
            Self::FacesOne => ("1x16,2..10", 4),
            Self::FacesTen => ("1..9,10x16", 4),
            Self::MakeTen => ("0..9", 4),
            Self::Countdown => ("1..10x2,25x1,50x1,75x1,100x1", 6),
            Self::Krypto => ("1..6x3,7..10x4,11..17x2,18..25x1", 5),
        };
        let letters = Letters(match self {
            Self::FacesOne => [1, 10, 1, 1, 1],
            Self::FacesTen => [1, 10, 10, 10, 10],
            _ => [1, 10, 11, 12, 13],
        });
        let whole_steps = matches!(self, Self::Countdown | Self::Krypto);
        let variant = Variant { ops: Ops::CLASSIC, whole_steps, spare_cards: self == Self::Countdown };
        let deck = deck.parse().expect("a preset's deck is valid");
        Rules { target: *self.targets().range().start(), cards, deck, variant, letters }
    }
}

/// What the puzzles of a game must make.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Targets {
    /// All have this target.
    One(u32),
    /// Each has its own, from this range.
    Range(RangeInclusive<u32>),
}

impl Targets {
    /// All of them.
    pub fn range(&self) -> RangeInclusive<u32> {
        match self {
            Self::One(target) => *target..=*target,
            Self::Range(targets) => targets.clone(),
        }
    }
}

/// The rules as they are asked for. What is left out is the preset's, and [`build`](Self::build) checks the rest.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(next_help_heading = "Rules"))]
#[must_use]
pub struct Setup {
    /// Start from these rules, which the others override. The default is classic
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME"))]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub preset: Option<Preset>,
    /// The number to make, 0 to 1000000
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", allow_negative_numbers = true))]
    pub target: Option<u32>,
    /// The cards in a hand, 1 to 8
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", allow_negative_numbers = true))]
    pub cards: Option<usize>,
    /// Values or ranges, each with optional copies (4 by default): 1..13 or 1x16,2..10
    #[cfg_attr(feature = "cli", arg(long, value_name = "SPEC", allow_hyphen_values = true))]
    pub deck: Option<String>,
    /// Every step must give a whole number, 0 or more
    #[cfg_attr(feature = "cli", arg(long, num_args = 0, default_missing_value = "true"))]
    pub whole_steps: Option<bool>,
    /// A solution may leave cards unused
    #[cfg_attr(feature = "cli", arg(long, num_args = 0, default_missing_value = "true"))]
    pub spare_cards: Option<bool>,
    /// What the letters count. A database's rules have this, and otherwise the preset decides
    #[cfg_attr(feature = "cli", arg(skip))]
    pub letters: Option<Letters>,
    /// The operators: any of + - * / ^ ! in quotes, or add,sub,mul,div,pow,fact. The default is + - * /
    #[cfg_attr(feature = "cli", arg(long, value_name = "SIGNS", allow_hyphen_values = true))]
    // Left out for the classic four, so that those tables keep the bytes of format 1.
    #[serde(skip_serializing_if = "is_classic")]
    pub ops: Option<Ops>,
}

fn is_classic(ops: &Option<Ops>) -> bool {
    ops.unwrap_or_default().is_classic()
}

impl Setup {
    /// Sets the target.
    pub fn target(self, target: u32) -> Self {
        Self { target: Some(target), ..self }
    }

    /// Sets the deck.
    pub fn deck(self, spec: &str) -> Self {
        Self { deck: Some(spec.to_owned()), ..self }
    }

    /// Checks the rules of a game with one target.
    ///
    /// # Errors
    /// If there is no target, a value is past its limit, or the deck is malformed or too small for a hand.
    pub fn build(&self) -> Result<Rules> {
        match self.build_for(None)? {
            (rules, Targets::One(_)) => Ok(rules),
            (_, Targets::Range(targets)) => {
                let (preset, example) = (self.preset.unwrap_or_default(), targets.end());
                Err(invalid!("{preset} has no target of its own; give one, such as {example}")
                    .with_choice("target", example))
            }
        }
    }

    /// Checks the rules of a game that may have a range of targets: these, or else the preset's.
    /// The rules then have the first of them.
    ///
    /// # Errors
    /// As [`build`](Self::build), or if there is both a target and a range.
    pub fn build_for(&self, targets: Option<RangeInclusive<u32>>) -> Result<(Rules, Targets)> {
        let preset = self.preset.unwrap_or_default();
        let targets = match (self.target, targets) {
            (None, None) => preset.targets(),
            (Some(target), None) => Targets::One(target),
            (None, Some(targets)) if !targets.is_empty() => Targets::Range(targets),
            (None, Some(_)) => refuse!("the targets must be a rising range, such as 1 to 100"),
            _ => refuse!("targets and target can't go together; give one of them"),
        };
        let (target, highest) = targets.range().into_inner();
        checked_target(highest)?;

        let usual = preset.rules();
        let deck: Deck = self.deck.as_deref().map_or(Ok(usual.deck), str::parse)?;
        let cards = self.cards.unwrap_or(usual.cards);
        if !(1..=MAX_CARDS).contains(&cards) {
            refuse!("a hand can't have {cards} cards; choose 1 to {MAX_CARDS}");
        }
        if deck.size() < cards {
            refuse!(
                "the deck {deck} has {}, too few for a hand of {cards}; use a larger deck or fewer cards",
                counted(deck.size(), "card")
            );
        }
        let variant = Variant {
            ops: self.ops.unwrap_or(usual.variant.ops),
            whole_steps: self.whole_steps.unwrap_or(usual.variant.whole_steps),
            spare_cards: self.spare_cards.unwrap_or(usual.variant.spare_cards),
        };
        Ok((Rules { target, cards, deck, variant, letters: self.letters.unwrap_or(usual.letters) }, targets))
    }

    /// These rules with those that a puzzle brings: its own preset, target and [variant](Variant).
    /// They fill in what is left out here, and override the preset.
    ///
    /// # Errors
    /// If both give a value, and the two differ.
    pub fn with_own(&self, own: &Self) -> Result<Self> {
        Ok(Self {
            preset: own.preset.or(self.preset),
            target: agreed("target", self.target, own.target)?,
            ops: agreed("ops", self.ops, own.ops)?,
            whole_steps: agreed("whole_steps", self.whole_steps, own.whole_steps)?,
            spare_cards: agreed("spare_cards", self.spare_cards, own.spare_cards)?,
            ..self.clone()
        })
    }
}

fn agreed<T: PartialEq + Display>(name: &'static str, asked: Option<T>, own: Option<T>) -> Result<Option<T>> {
    match (asked, own) {
        (Some(asked), Some(own)) if asked != own => {
            Err(invalid!("this puzzle has {name} {own}, but {name} {asked} was asked for; leave one out")
                .with_remedy(Remedy::Ignore(name)))
        }
        (asked, own) => Ok(own.or(asked)),
    }
}

impl Rules {
    /// Starts from a preset, which the setup's fields override.
    pub fn builder(preset: Preset) -> Setup {
        Setup { preset: Some(preset), ..Setup::default() }
    }

    /// The fewest options that ask for these rules, for a message or a command to repeat.
    pub fn choices(&self) -> Vec<Choice> {
        let from_preset = |&preset: &Preset| {
            let usual = preset.rules();
            let choices = [
                (preset != Preset::Classic).then(|| Choice::new("preset", preset)),
                (preset.targets() != Targets::One(self.target)).then(|| Choice::new("target", self.target)),
                (usual.cards != self.cards).then(|| Choice::new("cards", self.cards)),
                (usual.deck != self.deck).then(|| Choice::new("deck", &self.deck)),
                (usual.ops() != self.ops()).then(|| Choice::new("ops", self.ops())),
                (usual.whole_steps() != self.whole_steps()).then(|| Choice::new("whole_steps", true)),
                (usual.spare_cards() != self.spare_cards()).then(|| Choice::new("spare_cards", true)),
            ];
            // No flag changes the letters or switches a rule off.
            (usual.letters == self.letters
                && usual.whole_steps() <= self.whole_steps()
                && usual.spare_cards() <= self.spare_cards())
            .then(|| Vec::from_iter(choices.into_iter().flatten()))
        };
        Preset::ALL.iter().filter_map(from_preset).min_by_key(Vec::len).unwrap_or_default()
    }
}

impl Default for Rules {
    fn default() -> Self {
        static CLASSIC: LazyLock<Rules> = LazyLock::new(|| Preset::Classic.rules());
        CLASSIC.clone()
    }
}

/// With nothing left out.
impl From<&Rules> for Setup {
    fn from(rules: &Rules) -> Self {
        Self {
            preset: None,
            target: Some(rules.target),
            cards: Some(rules.cards),
            deck: Some(rules.deck.to_string()),
            whole_steps: Some(rules.whole_steps()),
            spare_cards: Some(rules.spare_cards()),
            letters: Some(rules.letters),
            ops: Some(rules.ops()),
        }
    }
}

/// As their setup, which is how a database's manifest has them.
impl Serialize for Rules {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Setup::from(self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Rules {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Setup::deserialize(deserializer)?.build().map_err(serde::de::Error::custom)
    }
}
