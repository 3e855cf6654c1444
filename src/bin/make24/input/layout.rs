//! Where a row keeps its hand, its target and its answer.

use std::borrow::Cow;

use itertools::Itertools;
use serde_json::{Map, Value};

use anyhow::{Error, Result};
use make24::{Hand, Rules};

use crate::text::{excerpt, narrow};

const HAND_NAMES: [&str; 5] = ["hand", "cards", "numbers", "nums", "puzzles"];

/// The names to look for, in any case.
pub struct Columns {
    /// `None` for any of the usual names.
    pub hand: Option<String>,
    /// `None` if no answer is wanted.
    pub answer: Option<String>,
}

/// One row of a file, read.
pub struct Entry {
    pub hand: Hand,
    pub target: Option<u32>,
    pub answer: String,
}

/// Places in a CSV row, or among the keys of a JSON object.
pub struct Layout {
    /// One place with the whole hand, or one for each card.
    cards: Vec<usize>,
    /// The unnamed places after the hand's. A spreadsheet leaves them under a merged heading.
    unnamed: Vec<usize>,
    target: Option<usize>,
    answer: Option<usize>,
}

impl Columns {
    fn is_hand(&self, name: &str) -> bool {
        match &self.hand {
            Some(wanted) => same_name(name, wanted),
            None => HAND_NAMES.iter().any(|wanted| same_name(name, wanted)),
        }
    }

    /// `Card 1`, `card_2`, `card3`, `牌4`.
    fn is_card(&self, name: &str) -> bool {
        let number = name.split_at_checked(4).filter(|(card, _)| same_name(card, "card")).map(|(_, number)| number);
        let number = number.or(name.strip_prefix('牌'));
        self.hand.is_none()
            && number.is_some_and(|number| number.trim_start_matches([' ', '_', '-', '#']).parse::<u8>().is_ok())
    }

    pub fn is_header(&self, names: &[&str]) -> bool {
        names.iter().any(|name| self.is_hand(name) || self.is_card(name))
    }

    pub fn layout(&self, names: &[&str]) -> Result<Layout> {
        let only = |is_wanted: &dyn Fn(&str) -> bool, remedy: &str| {
            names.iter().positions(|name| is_wanted(name)).at_most_one().map_err(|places| {
                let names = places.map(|place| excerpt(names[place])).take(8).join("` and `");
                Error::msg(format!("the columns `{names}` could each be the one meant; {remedy}"))
            })
        };
        let cards = match only(&|name| self.is_hand(name), "choose one with --column")? {
            Some(place) => vec![place],
            None => names.iter().positions(|name| self.is_card(name)).collect(),
        };
        if cards.is_empty() {
            return Err(self.no_hand(names));
        }
        let unnamed = (cards[cards.len() - 1] + 1..names.len()).take_while(|&place| names[place].is_empty()).collect();
        let answer = self.answer.as_ref().map(|wanted| {
            only(&|name| same_name(name, wanted), "rename one")?
                .ok_or_else(|| missing(wanted, names, "--answer-column"))
        });
        Ok(Layout {
            cards,
            unnamed,
            target: only(&|name| same_name(name, "target"), "rename one")?,
            answer: answer.transpose()?,
        })
    }

    pub fn no_hand(&self, names: &[&str]) -> Error {
        let flag = "--column, or head a column for each card Card 1, Card 2 and so on";
        missing(self.hand.as_deref().unwrap_or("hand, cards, numbers, nums or puzzles"), names, flag)
    }

    pub fn read_json(&self, line: &str, rules: &Rules) -> Result<Entry> {
        let object: Map<String, Value> = serde_json::from_str(line).map_err(|cause| {
            let cause = cause.to_string().replace("line 1 ", "");
            Error::msg(format!("this line is not one JSON object ({cause}); write strict JSON, one object a line"))
        })?;
        let (names, values): (Vec<&str>, Vec<&Value>) = object.iter().map(|(name, value)| (name.trim(), value)).unzip();
        let cell = |place: usize| match values[place] {
            Value::String(text) => Cow::Borrowed(text.as_str()),
            Value::Null => Cow::Borrowed(""),
            other => Cow::Owned(other.to_string()),
        };
        self.layout(&names)?.read(cell, rules)
    }
}

impl Layout {
    pub fn read<'a>(&self, cell: impl Fn(usize) -> Cow<'a, str>, rules: &Rules) -> Result<Entry> {
        let read = |places: &[usize]| match places {
            &[place] => Hand::parse(&cell(place), rules),
            places => Hand::parse(&places.iter().map(|&place| cell(place)).join(" "), rules),
        };
        let mut hand = read(&self.cards)?;
        if hand.cards().len() == 1 && !self.unnamed.is_empty() {
            hand = read(&[&self.cards[..], &self.unnamed].concat())?;
        }
        let target = self.target.map(&cell).filter(|text| !text.trim().is_empty()).map(|text| {
            whole_number(&text.trim().chars().map(narrow).collect::<String>()).ok_or_else(|| {
                Error::msg(format!(
                    "`{}` is not a target; write a whole number from 0 to 1000000 in plain digits",
                    excerpt(&text)
                ))
            })
        });
        let answer = self.answer.map(cell).unwrap_or_default().into_owned();
        Ok(Entry { hand, target: target.transpose()?, answer })
    }
}

fn whole_number(word: &str) -> Option<u32> {
    let digits = word.strip_suffix(".0").or_else(|| word.strip_suffix(".00")).unwrap_or(word);
    digits.parse().ok().filter(|_| !digits.starts_with('+'))
}

fn same_name(a: &str, b: &str) -> bool {
    a.chars().flat_map(char::to_lowercase).eq(b.chars().flat_map(char::to_lowercase))
}

fn missing(wanted: &str, names: &[&str], flag: &str) -> Error {
    let names = names.iter().take(12).map(|name| excerpt(name)).join(", ");
    Error::msg(format!("there is no column named {} among `{names}`; name the right one with {flag}", excerpt(wanted)))
}
