//! Where a row keeps its hand, its target and its answer.

use std::borrow::Cow;

use anyhow::{Error, Result, anyhow, ensure};
use itertools::Itertools;
use make24::Rules;

use super::field::Field;
use super::{Answer, RawRow, Subject};
use crate::text::excerpt;

const HAND_NAMES: [&str; 5] = ["hand", "cards", "numbers", "nums", "puzzles"];
/// With a number after them, these head a column for each card: `Card 1`, `card_2`, `牌3`.
const CARD_NAMES: [&str; 2] = ["card", "牌"];
/// So do these, if there are none of those. It takes two, since `Number 1` alone could be anything.
const NUMBER_NAMES: [&str; 5] = ["number", "num", "n", "数字", "数"];
/// These count only where no other name does: beside `hand`, 题目 may be the wording of the question.
const CHINESE_HAND: &str = "题目";
const CHINESE_TARGETS: [&str; 2] = ["目标", "目标数"];
const CHINESE_ANSWER: &str = "答案";

/// The names to look for, in any case.
#[derive(Default)]
pub struct Columns {
    /// `None` for any of the usual names.
    pub hand: Option<String>,
    /// `None` for `target`, if there is one.
    pub target: Option<String>,
    pub ignores_targets: bool,
    /// `None` if no answer is wanted.
    pub answer: Option<String>,
    pub kept: Vec<String>,
}

/// One row of a file, read.
#[derive(PartialEq)]
pub struct Entry<S> {
    pub subject: S,
    pub target: Option<u32>,
    pub answer: Answer,
}

/// Places in a row of a table, or among the keys of a JSON object.
pub struct Places {
    pub cards: CardPlaces,
    pub target: Option<usize>,
    pub answer: Option<usize>,
}

pub enum CardPlaces {
    /// The hand's place, and the unnamed places after it, which a spreadsheet leaves under a merged heading.
    Hand(std::ops::Range<usize>),
    Each(Vec<usize>),
}

/// Cards as a row has them.
pub enum Cards<'a> {
    Text(Cow<'a, str>),
    Items(Vec<Field<'a>>),
}

impl Columns {
    /// Every name that was asked for.
    pub fn named(&self) -> impl Iterator<Item = &String> {
        self.hand.iter().chain(&self.target).chain(&self.answer).chain(&self.kept)
    }

    /// Whether the hands' column may be given by its position, as in `--column 2`.
    pub fn is_by_position(&self) -> bool {
        self.hand.as_ref().is_some_and(|name| name.parse::<usize>().is_ok_and(|position| position > 0))
    }

    pub fn is_header(&self, names: &[&str]) -> bool {
        names.iter().any(|name| self.is_hand(name) || self.is_chinese_hand(name)) || !self.each_card(names).is_empty()
    }

    /// Whether it could head a hand or a card.
    pub fn names_cards(&self, name: &str) -> bool {
        let is_card = is_numbered(name, &CARD_NAMES) || is_numbered(name, &NUMBER_NAMES);
        self.is_hand(name) || self.is_chinese_hand(name) || (self.hand.is_none() && is_card)
    }

    /// Whether it heads the targets, the answers or a column to keep.
    pub fn is_wanted(&self, name: &str) -> bool {
        let mut others = self.answer.iter().chain(&self.kept);
        same_name(name, self.target.as_deref().unwrap_or("target"))
            || (self.target.is_none() && CHINESE_TARGETS.contains(&name))
            || others.any(|wanted| same_name(name, wanted) || (wanted == "answer" && name == CHINESE_ANSWER))
    }

    fn is_hand(&self, name: &str) -> bool {
        match &self.hand {
            Some(wanted) => same_name(name, wanted),
            None => HAND_NAMES.iter().any(|wanted| name.eq_ignore_ascii_case(wanted)),
        }
    }

    fn is_chinese_hand(&self, name: &str) -> bool {
        self.hand.is_none() && name == CHINESE_HAND
    }

    /// The places of the columns that hold a card each.
    fn each_card(&self, names: &[&str]) -> Vec<usize> {
        let places =
            |stems| names.iter().positions(|name| self.hand.is_none() && is_numbered(name, stems)).collect_vec();
        let (cards, numbers) = (places(&CARD_NAMES), places(&NUMBER_NAMES));
        if cards.is_empty() && numbers.len() > 1 { numbers } else { cards }
    }

    pub fn card_places(&self, names: &[&str]) -> Result<CardPlaces> {
        let mut hand = match &self.hand {
            Some(wanted) => find(names, wanted)?,
            None => only(names, |name| self.is_hand(name), "choose one with --column")?,
        };
        if hand.is_none() {
            let places = self.each_card(names);
            if !places.is_empty() {
                return Ok(CardPlaces::Each(places));
            }
            hand = only(names, |name| self.is_chinese_hand(name), "rename one")?;
        }
        let place = hand.ok_or_else(|| self.no_hand(names))?;
        let unnamed = names[place + 1..].iter().take_while(|name| name.is_empty()).count();
        Ok(CardPlaces::Hand(place..place + 1 + unnamed))
    }

    pub fn places(&self, names: &[&str]) -> Result<Places> {
        let cards = self.card_places(names)?;
        let target = match &self.target {
            Some(wanted) => Some(require(names, wanted, "--target-column")?),
            None if self.ignores_targets => None,
            None => find(names, "target")?.or_else(|| names.iter().position(|name| CHINESE_TARGETS.contains(name))),
        };
        let answer = self.answer.as_deref().map(|wanted| {
            let is_chinese = wanted == "answer" && find(names, wanted)?.is_none() && names.contains(&CHINESE_ANSWER);
            require(names, if is_chinese { CHINESE_ANSWER } else { wanted }, "--answer-column")
        });
        let answer = answer.transpose()?;
        Ok(Places { cards, target, answer })
    }

    pub fn kept_places(&self, names: &[&str]) -> Result<Vec<usize>> {
        self.kept.iter().map(|wanted| require(names, wanted, "--keep")).collect()
    }

    pub fn no_hand(&self, names: &[&str]) -> Error {
        let flag = "--column, or head a column for each card Card 1, Card 2 and so on";
        missing(self.hand.as_deref().unwrap_or("hand, cards, numbers, nums or puzzles"), names, flag)
    }
}

impl Places {
    /// Reads a row, whose values `field` gives by their places.
    pub fn read<'a, S: Subject>(
        &self,
        row: RawRow,
        field: impl Fn(usize) -> Field<'a>,
        has_decimal_commas: bool,
        rules: &Rules,
    ) -> Result<Entry<S>> {
        let field = |place: usize| {
            let field = field(place);
            row.check(field.as_written()).map(|()| field)
        };
        let cards = self.cards.cards::<S>(field, rules)?;
        let target = self.target.map(field).transpose()?;
        if has_decimal_commas {
            let items = if let Cards::Items(items) = &cards { items.as_slice() } else { &[] };
            items.iter().chain(&target).try_for_each(|number| check_comma(&number.text()))?;
        }
        let target = target.map(Field::number).filter(|text| !text.trim().is_empty());
        Ok(Entry {
            subject: cards.read(rules)?,
            target: target.map(|text| Rules::read_target(&text)).transpose()?,
            answer: self.answer.map_or(Ok(Answer::NONE), |place| Answer::read(field(place)?))?,
        })
    }
}

/// Spreadsheets put semicolons between cells where a comma is the decimal point.
fn check_comma(number: &str) -> Result<()> {
    let is_unclear = number.split_once(',').is_some_and(|(_, decimals)| decimals.len() == 3);
    ensure!(
        !is_unclear,
        "between semicolons, `{}` could be thousands or a decimal; write plain digits",
        excerpt(number)
    );
    Ok(())
}

impl CardPlaces {
    pub fn cards<'a, S: Subject>(
        &self,
        field: impl Fn(usize) -> Result<Field<'a>>,
        rules: &Rules,
    ) -> Result<Cards<'a>> {
        let filled = |places: &mut dyn Iterator<Item = usize>| {
            places.map(&field).filter_ok(|card| !card.text().is_empty()).try_collect().map(Cards::Items)
        };
        match self {
            Self::Each(places) => filled(&mut places.iter().copied()),
            Self::Hand(places) => {
                let first = field(places.start)?;
                let is_merged = places.len() > 1 && S::from_items(&[first.text()], rules).is_ok();
                if is_merged { filled(&mut places.clone()) } else { Ok(Cards::of(first)) }
            }
        }
    }
}

impl<'a> Cards<'a> {
    pub fn of(field: Field<'a>) -> Self {
        let items = if field.is_json_number() { Some(vec![field]) } else { field.list() };
        items.map_or_else(|| Self::Text(field.text()), Self::Items)
    }

    pub fn read<S: Subject>(&self, rules: &Rules) -> Result<S> {
        match self {
            Self::Text(text) => S::from_text(text, rules),
            Self::Items(items) => S::from_items(&items.iter().map(|item| item.number()).collect_vec(), rules),
        }
    }

    /// Whether it is two cards or more. A lone number may as well be an id, unless the rules deal one card.
    pub fn is_hand<S: Subject>(&self, rules: &Rules) -> bool {
        let is_several = match self {
            Self::Text(text) => S::from_items(&[text], rules).is_err(),
            Self::Items(items) => items.len() > 1,
        };
        (is_several || rules.cards() == 1) && self.read::<S>(rules).is_ok()
    }
}

/// The place of the name as it is spelt, or else in any case.
pub fn position<'a>(mut names: impl Iterator<Item = &'a str> + Clone, wanted: &str) -> Option<usize> {
    names.clone().position(|name| name == wanted).or_else(|| names.position(|name| same_name(name.trim(), wanted)))
}

/// As `position`, but it doesn't choose between equals.
fn find(names: &[&str], wanted: &str) -> Result<Option<usize>> {
    match only(names, |name| name == wanted, "rename one")? {
        None => only(names, |name| same_name(name, wanted), "rename one"),
        place => Ok(place),
    }
}

fn require(names: &[&str], wanted: &str, flag: &str) -> Result<usize> {
    find(names, wanted)?.ok_or_else(|| missing(wanted, names, flag))
}

fn only(names: &[&str], is_wanted: impl Fn(&str) -> bool, remedy: &str) -> Result<Option<usize>> {
    names.iter().positions(|name| is_wanted(name)).at_most_one().map_err(|places| {
        let names = places.map(|place| excerpt(names[place])).take(8).join("` and `");
        anyhow!("the columns `{names}` could each be the one meant; {remedy}")
    })
}

/// Whether it is one of these stems, and then a number.
fn is_numbered(name: &str, stems: &[&str]) -> bool {
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    let has_number = name[stem.len()..].parse::<u8>().is_ok();
    has_number && stems.iter().any(|wanted| stem.trim_end_matches([' ', '_', '-', '#']).eq_ignore_ascii_case(wanted))
}

fn same_name(a: &str, b: &str) -> bool {
    a.eq_ignore_ascii_case(b) || (!b.is_ascii() && a.to_lowercase() == b.to_lowercase())
}

fn missing(wanted: &str, names: &[&str], flag: &str) -> Error {
    let names = names.iter().take(12).map(|name| excerpt(name)).join(", ");
    anyhow!("there is no column named {} among `{names}`; name the right one with {flag}", excerpt(wanted))
}
