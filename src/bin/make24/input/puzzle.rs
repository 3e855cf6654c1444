//! A row's values as a puzzle: its cards, and the rules that it is played by.

use std::borrow::Cow;

use anyhow::{Result, bail, ensure};
use itertools::Itertools;
use make24::{Game, Position, Rules, Setup, TypedPuzzle};

use super::columns::{CardPlaces, Columns, Places};
use super::json::Field;
use super::replies::{Reply, add_replies};
use crate::remedy::shell_word;
use crate::text::excerpt;

/// What a row asks about: a hand, or a position, which is written like one.
pub trait Subject: Sized + PartialEq + Sync {
    /// From one text, as a person types it: `3 3 8 8`.
    fn from_text(text: &str, rules: &Rules) -> make24::Result<Self>;

    /// From cells or JSON values that are one card each, and so are never split.
    fn from_items(items: &[impl AsRef<str>], rules: &Rules) -> make24::Result<Self>;
}

impl Subject for TypedPuzzle {
    fn from_text(text: &str, rules: &Rules) -> make24::Result<Self> {
        Self::parse(text, rules)
    }

    fn from_items(items: &[impl AsRef<str>], rules: &Rules) -> make24::Result<Self> {
        Self::from_words(items, rules)
    }
}

impl Subject for Position {
    fn from_text(text: &str, rules: &Rules) -> make24::Result<Self> {
        Self::parse(text, rules)
    }

    fn from_items(items: &[impl AsRef<str>], rules: &Rules) -> make24::Result<Self> {
        Self::from_words(items, rules)
    }
}

/// One row, read.
#[derive(PartialEq)]
pub struct Entry<'a, S> {
    pub subject: S,
    pub rules: Cow<'a, Rules>,
    /// `None` if none are wanted.
    pub replies: Option<Vec<Reply>>,
}

/// Cards as a row has them.
pub enum Cards<'a> {
    Text(Cow<'a, str>),
    /// A whole line, which may be several columns by mistake.
    Line(Cow<'a, str>),
    Items(Vec<Field<'a>>),
}

impl<'a> Cards<'a> {
    pub fn of(field: Field<'a>) -> Self {
        let items = if field.is_json_number() { Some(vec![field]) } else { field.list() };
        // `[[44,19,35],98]` is no list of cards, and the reader of text knows what to make of it.
        let items =
            items.filter(|items| !matches!(items[..], [hand, last] if hand.is_nested() && last.is_json_number()));
        items.map_or_else(|| Self::Text(field.text()), Self::Items)
    }

    pub fn of_line(line: &'a str) -> Self {
        match Self::of(Field::Cell(line)) {
            Self::Text(line) => Self::Line(line),
            items => items,
        }
    }
}

/// How the rows of one file become puzzles.
pub struct Reader<'a> {
    pub game: &'a Game,
    pub columns: Columns,
    pub is_target_last: bool,
    /// The rules that stand beside the rows, for those that have none.
    pub shared: Setup,
}

impl<'a> Reader<'a> {
    /// Reads a row, whose values `field` gives by their places.
    pub fn entry<'f, S: Subject>(
        &self,
        places: &Places,
        names: &[impl AsRef<str>],
        field: impl Fn(usize) -> Result<Field<'f>>,
    ) -> Result<Entry<'a, S>> {
        let own = self.own_rules(&places.rules, names, &field)?;
        let mut entry = self.puzzle(self.cards::<S>(&places.cards, &field)?, own)?;
        for &place in &places.answers {
            let column = self.columns.has_many_answers().then(|| names[place].as_ref());
            add_replies(field(place)?, column, entry.replies.get_or_insert_default())?;
        }
        Ok(entry)
    }

    /// The first value of each rule that is not empty. It must agree with the flags.
    pub fn own_rules<'f>(
        &self,
        places: &[(&str, usize)],
        names: &[impl AsRef<str>],
        field: impl Fn(usize) -> Result<Field<'f>>,
    ) -> Result<Setup> {
        let mut own = Setup::default();
        for &(rule, place) in places {
            let (value, name) = (field(place)?.number(), names[place].as_ref());
            let (text, ignore) = (value.trim(), |error: make24::Error| error.with_choice("ignore", excerpt(name)));
            match rule {
                _ if text.is_empty() => continue,
                "target" if own.target.is_none() => own.target = Some(Rules::read_target(text).map_err(ignore)?),
                "preset" if own.preset.is_none() => own.preset = Some(text.parse().map_err(ignore)?),
                "ops" if own.ops.is_none() => own.ops = Some(text.parse().map_err(ignore)?),
                "whole_steps" if own.whole_steps.is_none() => own.whole_steps = Some(switch(text, name)?),
                "spare_cards" if own.spare_cards.is_none() => own.spare_cards = Some(switch(text, name)?),
                _ => continue,
            }
            _ = self.game.asked.with_own(&own).map_err(ignore)?;
        }
        Ok(own)
    }

    pub fn cards<'f, S: Subject>(
        &self,
        places: &CardPlaces,
        field: impl Fn(usize) -> Result<Field<'f>>,
    ) -> Result<Cards<'f>> {
        let filled = |places: &mut dyn Iterator<Item = usize>| {
            places.map(&field).filter_ok(|card| !card.text().is_empty()).try_collect().map(Cards::Items)
        };
        match places {
            CardPlaces::Each(places) => filled(&mut places.iter().copied()),
            CardPlaces::Hand(places) => {
                let first = field(places.start)?;
                let is_merged = places.len() > 1 && self.is_card::<S>(&first.text());
                if is_merged { filled(&mut places.clone()) } else { Ok(Cards::of(first)) }
            }
        }
    }

    /// The rules come first, since they say what the letters count.
    pub fn puzzle<S: Subject>(&self, cards: Cards, own: Setup) -> Result<Entry<'a, S>> {
        let (subject, rules);
        match &cards {
            Cards::Text(text) | Cards::Line(text) => {
                let (hand, target) = TypedPuzzle::split_target(text, self.is_target_last)?;
                rules = self.rules(own, target)?;
                ensure!(
                    matches!(cards, Cards::Text(_)) || !is_several_columns(hand, &rules),
                    "`{}` could be one hand or several columns; add a header such as hand,target, or give --column 1",
                    excerpt(text)
                );
                subject = S::from_text(hand, &rules)?;
            }
            Cards::Items(items) => {
                let mut items = items.iter().map(|item| item.number()).collect_vec();
                let target = items.pop_if(|_| self.is_target_last).map(|last| Rules::read_target(&last));
                rules = self.rules(own, target.transpose()?)?;
                subject = S::from_items(&items, &rules)?;
            }
        }
        Ok(Entry { subject, rules, replies: None })
    }

    fn rules(&self, own: Setup, typed_target: Option<u32>) -> Result<Cow<'a, Rules>> {
        let (shared, typed) = (&self.shared, typed_target.filter(|_| self.columns.shown("target") == "target"));
        if let Some((typed, beside)) = typed.zip(own.target).filter(|(typed, beside)| typed != beside) {
            bail!("this row has two targets, {typed} and {beside}; mend it, or pass over the column with --ignore");
        }
        let own = Setup {
            target: typed.or(own.target).or(shared.target),
            preset: own.preset.or(shared.preset),
            ops: own.ops.or(shared.ops),
            whole_steps: own.whole_steps.or(shared.whole_steps),
            spare_cards: own.spare_cards.or(shared.spare_cards),
            ..own
        };
        Ok(self.game.rules_for(&own)?)
    }

    pub fn is_card<S: Subject>(&self, text: &str) -> bool {
        S::from_items(&[text], &self.game.rules).is_ok()
    }

    /// Whether it is two cards or more. A lone number may as well be an id, unless the rules deal one card.
    pub fn is_hand<S: Subject>(&self, cards: &Cards) -> bool {
        let rules = &self.game.rules;
        let (is_several, is_read) = match cards {
            Cards::Text(text) | Cards::Line(text) => {
                let hand = TypedPuzzle::split_target(text, self.is_target_last).map_or(&**text, |(hand, _)| hand);
                (hand.contains(char::is_alphanumeric) && !self.is_card::<S>(text), S::from_text(hand, rules).is_ok())
            }
            Cards::Items(items) => {
                let cards = items.iter().dropping_back(self.is_target_last.into()).map(|item| item.number());
                (items.len() > 1, S::from_items(&cards.collect_vec(), rules).is_ok())
            }
        };
        is_read && (is_several || rules.cards() == 1)
    }

    /// Whether most of its words are cards, as in the bad row `1 2 3 z`, and not in the title `Week 3`.
    pub fn looks_like_cards<S: Subject>(&self, text: &str) -> bool {
        let words = text.split([' ', ',']).filter(|word| !word.is_empty()).take(100);
        2 * words.clone().filter(|word| self.is_card::<S>(word)).count() > words.count()
    }
}

fn switch(text: &str, column: &str) -> Result<bool> {
    match &*text.to_ascii_lowercase() {
        "true" | "1" => Ok(true),
        "false" | "0" => Ok(false),
        _ => bail!(
            "`{}` is not true or false; write one of those (--ignore {})",
            excerpt(text),
            shell_word(column.as_ref())
        ),
    }
}

/// Whether spaces part some of its numbers and separators part others. In `3 3 8 8,24` the last may be a card,
/// a target or a row number. But `3 3, 8 8` is just a hand of the rules' size, written in pairs.
pub fn is_several_columns(text: &str, rules: &Rules) -> bool {
    if !text.contains([',', ';', '\t']) {
        return false;
    }
    let is_word = |word: &&str| word.contains(char::is_alphanumeric);
    let words = |cell: &str| cell.split(|c: char| c.is_whitespace() || c == '、').filter(is_word).count();
    let mut cells = text.split([',', ';', '\t']).map(words).filter(|&count| count > 0).collect_vec();
    if cells.iter().all(|&count| count == 1) {
        return false;
    }
    // One word more than there are cards is a list's marker, such as `1)`.
    let cards = TypedPuzzle::parse(text, rules).map_or(0, |puzzle| puzzle.cards.len());
    cells[0] -= usize::from(cards + 1 == cells.iter().sum::<usize>());
    cells.retain(|&count| count > 0);
    cells.len() > 1 && cells.iter().max().is_some_and(|&most| most > 2 || (most == 2 && cards != rules.cards()))
}
