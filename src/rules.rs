use std::fmt;

use crate::deck::Deck;
use crate::error::{Error, Result};
use crate::hand::{Hand, MAX_CARDS};
use crate::text::{counted, grouped};

pub const MAX_TARGET: u32 = 1_000_000;

/// A well-known set of rules.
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
    /// The television game: six tiles, whole steps and spare cards. It has no target of its own.
    Countdown,
}

impl Preset {
    pub(crate) const ALL: [Self; 5] = [Self::Classic, Self::FacesOne, Self::FacesTen, Self::MakeTen, Self::Countdown];

    pub(crate) fn name(self) -> &'static str {
        ["classic", "faces-one", "faces-ten", "make-ten", "countdown"][self as usize]
    }

    pub(crate) fn target(self) -> Option<u32> {
        Rules::builder(self).target
    }

    /// What the letters count.
    pub(crate) fn letters(self) -> Letters {
        match self {
            Self::FacesOne => Letters([1, 10, 1, 1, 1]),
            Self::FacesTen => Letters([1, 10, 10, 10, 10]),
            _ => Letters([1, 10, 11, 12, 13]),
        }
    }
}

/// The values of A, T, J, Q and K.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Letters(pub [u16; 5]);

impl Letters {
    pub const NAMES: [char; 5] = ['A', 'T', 'J', 'Q', 'K'];

    pub fn value(&self, letter: char) -> Option<u16> {
        Self::NAMES.iter().position(|name| name.eq_ignore_ascii_case(&letter)).map(|i| self.0[i])
    }
}

/// What is dealt and what counts as a solution. The default is the classic game.
///
/// ```
/// use make24::{Preset, Rules};
///
/// let rules = Rules::builder(Preset::Countdown).target(952).build()?;
/// assert!(rules.whole_steps());
/// # Ok::<(), make24::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    target: u32,
    cards: usize,
    deck: Deck,
    whole_steps: bool,
    spare_cards: bool,
    letters: Letters,
}

impl Rules {
    /// Starts from a preset, which the builder's methods override.
    pub fn builder(preset: Preset) -> RulesBuilder {
        let (deck, cards, target) = match preset {
            Preset::Classic => ("1..13", 4, Some(24)),
            Preset::FacesOne => ("1x16,2..10", 4, Some(24)),
            Preset::FacesTen => ("1..9,10x16", 4, Some(24)),
            Preset::MakeTen => ("0..9", 4, Some(10)),
            Preset::Countdown => ("1..10x2,25x1,50x1,75x1,100x1", 6, None),
        };
        let strict = preset == Preset::Countdown;
        let (deck, letters) = (deck.to_owned(), preset.letters());
        RulesBuilder { target, cards, deck, whole_steps: strict, spare_cards: strict, letters }
    }

    /// The number to make.
    pub fn target(&self) -> u32 {
        self.target
    }

    /// The number of cards in a hand.
    pub fn cards(&self) -> usize {
        self.cards
    }

    /// Whether every step must give a whole number, 0 or more.
    pub fn whole_steps(&self) -> bool {
        self.whole_steps
    }

    /// Whether a solution may leave cards unused.
    pub fn spare_cards(&self) -> bool {
        self.spare_cards
    }

    pub(crate) fn deck(&self) -> &Deck {
        &self.deck
    }

    pub(crate) fn letters(&self) -> Letters {
        self.letters
    }

    pub(crate) fn with_target(&self, target: u32) -> Result<Self> {
        Ok(Self { target: checked_target(target)?, ..self.clone() })
    }

    /// The shortest flags that ask for these rules, each after a space.
    pub(crate) fn flags(&self) -> String {
        let from_preset = |preset: Preset| {
            let (base, deck) = (Self::builder(preset), self.deck.to_string());
            let flags = [
                (preset != Preset::Classic).then(|| format!(" --preset {}", preset.name())),
                (base.target != Some(self.target)).then(|| format!(" --target {}", self.target)),
                (base.cards != self.cards).then(|| format!(" --cards {}", self.cards)),
                (base.deck != deck).then(|| format!(" --deck {deck}")),
                (self.whole_steps && !base.whole_steps).then(|| " --whole-steps".to_owned()),
                (self.spare_cards && !base.spare_cards).then(|| " --spare-cards".to_owned()),
            ];
            // No flag changes the letters or switches a rule off.
            (base.letters == self.letters
                && base.whole_steps <= self.whole_steps
                && base.spare_cards <= self.spare_cards)
                .then(|| flags.into_iter().flatten().collect::<String>())
        };
        Preset::ALL.into_iter().filter_map(from_preset).min_by_key(String::len).unwrap_or_default()
    }

    /// A hand that these rules can deal, spread over the deck.
    pub(crate) fn example_hand(&self) -> Hand {
        let pack = self.deck.pack();
        Hand::from_ascending((0..self.cards).map(|i| pack[(2 * i + 1) * pack.len() / (2 * self.cards)]))
    }

    /// The length of the longest hand as text.
    pub(crate) fn hand_width(&self) -> usize {
        Hand::from_ascending(self.deck.pack().into_iter().skip(self.deck.size() - self.cards)).to_string().len()
    }

    /// The rules in words, less the target.
    pub(crate) fn dealing(&self) -> String {
        let whole = if self.whole_steps { ", whole steps" } else { "" };
        let spare = if self.spare_cards { ", spare cards" } else { "" };
        format!("{} from {}{whole}{spare}", counted(self.cards, "card"), self.deck)
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::builder(Preset::Classic).build().expect("the classic rules are valid")
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, target {}", self.dealing(), self.target)
    }
}

fn checked_target(target: u32) -> Result<u32> {
    if target > MAX_TARGET {
        let limit = grouped(MAX_TARGET);
        return Err(Error::invalid(format!("the target {target} is too large; choose one from 0 to {limit}")));
    }
    Ok(target)
}

/// [`Rules`] that are not yet checked. [`Rules::builder`] makes one.
#[derive(Clone, Debug)]
#[must_use]
pub struct RulesBuilder {
    target: Option<u32>,
    cards: usize,
    deck: String,
    whole_steps: bool,
    spare_cards: bool,
    letters: Letters,
}

impl RulesBuilder {
    /// The number to make: 0 to 1,000,000.
    pub fn target(self, target: u32) -> Self {
        Self { target: Some(target), ..self }
    }

    /// The number of cards in a hand: 1 to 8.
    pub fn cards(self, cards: usize) -> Self {
        Self { cards, ..self }
    }

    /// Values or inclusive ranges, each with optional copies (4 by default): `1x16,2..10`.
    pub fn deck(self, spec: &str) -> Self {
        Self { deck: spec.to_owned(), ..self }
    }

    /// Whether every step must give a whole number, 0 or more.
    pub fn whole_steps(self, whole_steps: bool) -> Self {
        Self { whole_steps, ..self }
    }

    /// Whether a solution may leave cards unused.
    pub fn spare_cards(self, spare_cards: bool) -> Self {
        Self { spare_cards, ..self }
    }

    pub(crate) fn letters(self, letters: Letters) -> Self {
        Self { letters, ..self }
    }

    /// Checks the rules.
    ///
    /// # Errors
    /// If there is no target, a value is past its limit, or the deck is malformed or too small for a hand.
    pub fn build(self) -> Result<Rules> {
        let Self { cards, whole_steps, spare_cards, letters, .. } = self;
        let deck: Deck = self.deck.parse()?;
        if !(1..=MAX_CARDS).contains(&cards) {
            return Err(Error::invalid(format!("a hand can't have {cards} cards; choose 1 to {MAX_CARDS}")));
        }
        if deck.size() < cards {
            return Err(Error::invalid(format!(
                "the deck {deck} has {}, too few for a hand of {cards}; use a larger --deck or fewer --cards",
                counted(deck.size(), "card")
            )));
        }
        let target = self.target.ok_or_else(|| Error::invalid(NO_TARGET))?;
        Ok(Rules { target: checked_target(target)?, cards, deck, whole_steps, spare_cards, letters })
    }
}

pub const NO_TARGET: &str = "countdown has no target of its own; give one, such as --target 952";
