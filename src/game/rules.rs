use std::collections::BTreeMap;
use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::sync::LazyLock;

use serde::ser::{Serialize, SerializeStruct, Serializer};

use crate::error::{Error, Remedy, Result, one_of};
use crate::game::{Deck, Hand, MAX_CARDS, Op, Ops, typed};
use crate::text::{counted, grouped};

pub const MAX_TARGET: u32 = 1_000_000;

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
    /// The television game: six tiles, whole steps and spare cards. It has no target of its own.
    Countdown,
}

impl Preset {
    /// Every preset.
    pub const ALL: &[Self] = &[Self::Classic, Self::FacesOne, Self::FacesTen, Self::MakeTen, Self::Countdown];

    /// Its target, if it has one of its own.
    pub fn target(self) -> Option<u32> {
        Rules::builder(self).target
    }

    /// The targets that it draws from, if it has no target of its own.
    pub fn targets(self) -> Option<RangeInclusive<u32>> {
        (self == Self::Countdown).then_some(100..=999)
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

impl fmt::Display for Preset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["classic", "faces-one", "faces-ten", "make-ten", "countdown"][*self as usize])
    }
}

impl FromStr for Preset {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        one_of(Self::ALL, name, "a preset")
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
    ops: Ops,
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
        RulesBuilder { target, cards, deck, ops: None, whole_steps: strict, spare_cards: strict, letters }
    }

    /// The number to make.
    pub fn target(&self) -> u32 {
        self.target
    }

    /// The number of cards in a hand.
    pub fn cards(&self) -> usize {
        self.cards
    }

    /// The operators that a solution may use, in the order `+ - * / ^ !`.
    pub fn ops(&self) -> Vec<Op> {
        self.ops.iter().collect()
    }

    /// Whether a solution may use this operator.
    pub fn allows(&self, op: Op) -> bool {
        self.ops.has(op)
    }

    pub(crate) fn op_set(&self) -> Ops {
        self.ops
    }

    /// Whether distinct solutions and ratings are defined for these operators.
    ///
    /// They are defined on ways with no negative step. Those reach every target only while `+` can turn
    /// `a-(b-c)` into `a+(c-b)`, or there is no `-` at all.
    pub(crate) fn can_rate(&self) -> bool {
        !self.ops.grows_fast() && (self.allows(Op::Add) || !self.allows(Op::Sub))
    }

    /// The most cards that can be searched with these operators. The general engine takes seconds for so many.
    pub(crate) fn max_cards(&self) -> usize {
        match (self.can_rate(), self.ops.grows_fast()) {
            (true, _) => MAX_CARDS,
            (false, false) => 7,
            (false, true) => 6,
        }
    }

    /// Whether every step must give a whole number, 0 or more.
    pub fn whole_steps(&self) -> bool {
        self.whole_steps
    }

    /// Whether a solution may leave cards unused.
    pub fn spare_cards(&self) -> bool {
        self.spare_cards
    }

    /// The cards that hands are drawn from.
    pub fn deck(&self) -> &Deck {
        &self.deck
    }

    pub(crate) fn letters(&self) -> Letters {
        self.letters
    }

    pub(crate) fn with_whole_steps(&self) -> Self {
        Self { whole_steps: true, ..self.clone() }
    }

    /// A hand that these rules can deal, spread over the deck, to show what one looks like.
    pub fn example_hand(&self) -> Hand {
        let pack = self.deck.pack();
        Hand::from_ascending((0..self.cards).map(|i| pack[(2 * i + 1) * pack.len() / (2 * self.cards)]))
    }

    /// Reads cards as people type them: with any common separator, with letters and suits, in full
    /// width, or as digits run together. These rules say what the letters count, and how to split such digits.
    ///
    /// # Errors
    /// If a word is not a card, or the digits split in several ways.
    pub fn read_cards(&self, text: &str) -> Result<Vec<u16>> {
        typed::read_cards(text, self)
    }

    /// Reads one card, such as `12`, `Q` or `♥Q`.
    ///
    /// # Errors
    /// If the text is not one card.
    pub fn read_card(&self, text: &str) -> Result<u16> {
        typed::read_card(text, self)
    }

    /// The same rules with another target.
    ///
    /// # Errors
    /// If the target is above 1,000,000.
    pub fn with_target(&self, target: u32) -> Result<Self> {
        Ok(Self { target: checked_target(target)?, ..self.clone() })
    }
}

impl Default for Rules {
    fn default() -> Self {
        static CLASSIC: LazyLock<Rules> =
            LazyLock::new(|| Rules::builder(Preset::Classic).build().expect("the classic rules are valid"));
        CLASSIC.clone()
    }
}

/// As in a database's manifest.
impl Serialize for Rules {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut json = serializer.serialize_struct("Rules", 7)?;
        json.serialize_field("target", &self.target)?;
        json.serialize_field("cards", &self.cards)?;
        json.serialize_field("deck", &self.deck.to_string())?;
        json.serialize_field("whole_steps", &self.whole_steps)?;
        json.serialize_field("spare_cards", &self.spare_cards)?;
        json.serialize_field("letters", &BTreeMap::from_iter(Letters::NAMES.into_iter().zip(self.letters.0)))?;
        // Left out for the classic four, so that those tables keep the bytes of format 1.
        if self.ops != Ops::CLASSIC {
            json.serialize_field("ops", &self.ops.to_string())?;
        }
        json.end()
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
    ops: Option<String>,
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

    /// One or more of `+ - * / ^ !` in any order, or their names: `+-` or `add,sub`. The default is `+-*/`.
    pub fn ops(self, signs: &str) -> Self {
        Self { ops: Some(signs.to_owned()), ..self }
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

    /// As [`build`](Self::build), for work that brings its own targets: the rules then need none, and 0 stands in.
    ///
    /// # Errors
    /// If a value is past its limit, the operators are unknown, or the deck is malformed or too small for a hand.
    pub fn build_for_any_target(self) -> Result<Rules> {
        Self { target: self.target.or(Some(0)), ..self }.build()
    }

    /// Checks the rules.
    ///
    /// # Errors
    /// If there is no target, a value is past its limit, the operators are unknown, or the deck is malformed or too small for a hand.
    pub fn build(self) -> Result<Rules> {
        let Self { cards, whole_steps, spare_cards, letters, .. } = self;
        let deck: Deck = self.deck.parse()?;
        let ops = self.ops.as_deref().map_or(Ok(Ops::CLASSIC), str::parse)?;
        if !(1..=MAX_CARDS).contains(&cards) {
            return Err(Error::invalid(format!("a hand can't have {cards} cards; choose 1 to {MAX_CARDS}")));
        }
        if deck.size() < cards {
            return Err(Error::invalid(format!(
                "the deck {deck} has {}, too few for a hand of {cards}; use a larger deck or fewer cards",
                counted(deck.size(), "card")
            )));
        }
        let target = self.target.ok_or_else(|| {
            Error::invalid("countdown has no target of its own; give one, such as 952").with_remedy(Remedy::Target)
        })?;
        Ok(Rules { target: checked_target(target)?, cards, deck, ops, whole_steps, spare_cards, letters })
    }
}
