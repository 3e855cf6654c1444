use anyhow::Result;
use itertools::Itertools;
use make24::{Hand, Rules};

/// What a row asks about: a hand, or something else that is written like one.
pub trait Subject: Sized + PartialEq {
    /// From one text, as a person types it: `3 3 8 8`.
    fn from_text(text: &str, rules: &Rules) -> Result<Self>;

    /// From cells or JSON values that are one card each, and so are never split.
    fn from_items(items: &[impl AsRef<str>], rules: &Rules) -> Result<Self>;
}

/// Any number of cards, since the grader takes more than a `Hand` holds.
impl Subject for Vec<u16> {
    fn from_text(text: &str, rules: &Rules) -> Result<Self> {
        Ok(rules.read_cards(text)?)
    }

    fn from_items(items: &[impl AsRef<str>], rules: &Rules) -> Result<Self> {
        Ok(items.iter().map(|item| rules.read_card(item.as_ref())).try_collect()?)
    }
}

impl Subject for Hand {
    fn from_text(text: &str, rules: &Rules) -> Result<Self> {
        Ok(Self::parse(text, rules)?)
    }

    fn from_items(items: &[impl AsRef<str>], rules: &Rules) -> Result<Self> {
        Ok(Self::new(&Vec::from_items(items, rules)?)?)
    }
}
