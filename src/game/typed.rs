//! The one reader of typed puzzles: cards, with perhaps a list's marker before them and a target after.

use std::str::FromStr;

use itertools::Itertools;

use super::typed_cards::{self, words};
use super::{Hand, Rules};
use crate::error::{Error, Result, invalid, refuse};
use crate::text::{excerpt, is_blank};

const MAX_JOKERS: usize = 2;
const OPENING: [char; 4] = ['(', '[', '{', '【'];
const CLOSING: [char; 4] = [')', ']', '}', '】'];

/// A puzzle as a person typed it.
///
/// ```
/// use make24::{Rules, TypedPuzzle};
///
/// let puzzle = TypedPuzzle::parse("1) K 5 ? = 36", &Rules::default())?;
/// assert_eq!((puzzle.cards, puzzle.jokers, puzzle.target), (vec![13, 5], 1, Some(36)));
/// # Ok::<(), make24::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TypedPuzzle {
    /// Its cards as they were typed, less the jokers.
    pub cards: Vec<u16>,
    /// How many jokers it has: up to two.
    pub jokers: usize,
    /// Its own target, if it has one.
    pub target: Option<u32>,
}

impl TypedPuzzle {
    /// Reads cards as [`Rules::read_cards`] does, with `?`, `joker` or `王` for a joker, and perhaps `= TARGET` after
    /// them. A list's marker, such as `1)`, is no card.
    ///
    /// # Errors
    /// If a word is not a card, the target is not one, or the text has two readings.
    pub fn parse(text: &str, rules: &Rules) -> Result<Self> {
        if let Some(cards) = typed_cards::usual_cards(text) {
            return Ok(Self { cards, ..Self::default() });
        }
        typed_cards::check_length(text)?;
        let (hand, target) = Self::split_target(text, false)?;
        let plain = typed_cards::without_suit_words(hand);
        let hand = without_marker(&plain, rules)?;
        refuse_number_beside_brackets(hand)?;
        let (cards, jokers) = typed_cards::cards_and_jokers(hand, rules)?;
        Self { cards, jokers, target }.checked()
    }

    /// Reads a list in which each item is just one card or joker, and so is never split.
    pub fn from_words(words: &[impl AsRef<str>], rules: &Rules) -> Result<Self> {
        let mut puzzle = Self::default();
        for word in words.iter().map(AsRef::as_ref) {
            match rules.read_card(word) {
                Ok(card) => puzzle.cards.push(card),
                Err(_) if typed_cards::is_joker(word) => puzzle.jokers += 1,
                Err(error) => return Err(error),
            }
        }
        puzzle.checked()
    }

    /// Parts `HAND = TARGET`. Where there is no `=` and the target `is_last`, it is the last number.
    pub fn split_target(text: &str, is_last: bool) -> Result<(&str, Option<u32>)> {
        let (hand, target) =
            match text.split_once('=').or_else(|| if text.is_ascii() { None } else { text.split_once('＝') }) {
                Some((hand, target)) => (hand, target.trim_end_matches(|c| is_blank(c) || c == '。')),
                None if is_last => typed_cards::split_last_word(text),
                None => return Ok((text, None)),
            };
        Ok((hand, Some(Rules::read_target(target.trim())?)))
    }

    /// Its cards, or an error if it has a joker.
    pub fn plain_cards(&self) -> Result<&[u16]> {
        if self.jokers > 0 {
            refuse!(
                "a joker can only be looked up or solved; write the card that it stands for",
                "王只能用来查询或求解；请写出它代表的那张牌"
            );
        }
        Ok(&self.cards)
    }

    /// Its hand, or an error if it has a joker.
    pub fn hand(&self) -> Result<Hand> {
        Hand::new(self.plain_cards()?)
    }

    fn checked(self) -> Result<Self> {
        let count = self.jokers;
        if count > MAX_JOKERS {
            refuse!("this hand has {count} jokers; give up to two", "这手牌有 {count} 张王；最多只能有两张");
        }
        Ok(self)
    }
}

impl Rules {
    /// Reads cards as people type them: with any common separator, with letters and suits, in full
    /// width, or as digits run together. These rules say what the letters count, and how to split such digits.
    ///
    /// # Errors
    /// If a word is not a card, or the digits split in several ways.
    pub fn read_cards(&self, text: &str) -> Result<Vec<u16>> {
        let puzzle = TypedPuzzle::parse(text, self)?;
        if puzzle.target.is_some_and(|target| target != self.target()) {
            let text = excerpt(text);
            refuse!(
                "`{text}` has a target of its own, and only cards are taken here; give the target with the rules",
                "“{text}”带有目标数，而这里只能写牌；目标数请在规则里给出"
            );
        }
        puzzle.plain_cards().map(Vec::from)
    }
}

/// Reads by the classic rules, where J, Q and K count 11, 12 and 13.
impl FromStr for Hand {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::new(&Rules::default().read_cards(text)?)
    }
}

/// Drops a list's marker, such as `1)`, `(1)`, `1.`, `1、`, `a)`, `①` or a bullet. `plain` has no full-width forms.
pub fn without_marker<'a>(plain: &'a str, rules: &Rules) -> Result<&'a str> {
    let Some((sign, rest)) = marker(plain) else { return Ok(plain) };
    // Brackets and `、` also stand between cards, as in `(3) (8)` and `3、8`.
    let parts_cards = match sign {
        Sign::Plain => false,
        Sign::Brackets => marker(rest).is_some_and(|(next, _)| next == sign) || typed_cards::is_lone_card(rest, rules),
        Sign::Pause => rest.contains('、') || typed_cards::is_lone_card(rest, rules),
    };
    if parts_cards || words(rest).next().is_none() {
        return Ok(plain);
    }
    if sign == Sign::Pause && words(rest).count() > 1 && words(plain).count() == rules.cards() {
        let marker = excerpt(plain[..plain.len() - rest.len()].trim());
        refuse!(
            "`{marker}` could be a list's marker or a card; write a marker as 1) and put spaces between cards",
            "“{marker}”可能是题号，也可能是一张牌；题号请写成 1) 这样，牌与牌之间用空格隔开"
        );
    }
    Ok(rest)
}

/// What sets a marker off.
#[derive(Clone, Copy, PartialEq)]
enum Sign {
    /// One that never stands after a card.
    Plain,
    Brackets,
    /// The Chinese comma of lists, `、`.
    Pause,
}

/// The sign of what looks like a marker at the start of the text, and the text after it.
fn marker(plain: &str) -> Option<(Sign, &str)> {
    let text = plain.trim_start_matches(is_blank);
    let bullet = text.strip_prefix(['-', '*']).filter(|rest| rest.starts_with(is_blank));
    if let Some(rest) = bullet.or_else(|| text.strip_prefix(|c| matches!(c, '•' | '①'..='⒛'))) {
        return Some((Sign::Plain, rest));
    }
    let inside = text.strip_prefix(OPENING).map(str::trim_start);
    let after = inside.unwrap_or(text).trim_start_matches(char::is_alphanumeric);
    let label = inside.unwrap_or(text).strip_suffix(after)?;
    let is_label = !label.is_empty() && (label.chars().count() <= 4 || label.bytes().all(|b| b.is_ascii_digit()));
    let marker = if inside.is_some() {
        (Sign::Brackets, after.trim_start().strip_prefix(CLOSING)?.trim_start_matches(['.', '、']))
    } else if let Some(rest) = after.strip_prefix('、') {
        (Sign::Pause, rest)
    } else {
        // In `1.5` the stop is a decimal point.
        let stop = after.strip_prefix('.').filter(|rest| !rest.starts_with(|c: char| c.is_ascii_digit()));
        (Sign::Plain, after.strip_prefix(')').or(stop)?)
    };
    is_label.then_some(marker)
}

/// In `[44,19,35], 98` the last number may be a target, a row's number or a card.
pub fn refuse_number_beside_brackets(plain: &str) -> Result<()> {
    let groups = plain.split(OPENING).skip(1).map(|rest| rest.split(CLOSING).next().unwrap_or(rest));
    let Some(inside) = groups.map(|group| words(group).count()).max() else { return Ok(()) };
    if !(1..inside).contains(&(words(plain).count() - inside)) {
        return Ok(());
    }
    let text = excerpt(&plain.split_whitespace().join(" "));
    Err(invalid!(
        "`{text}` has a number outside its brackets, which may be no card; write a target after =, as in 3 8 = 24",
        "“{text}”的括号外还有数，它未必是一张牌；目标数请写在等号后面，例如 3 8 = 24"
    ))
}
