//! The one reader of hands.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::str::FromStr;

use itertools::Itertools;

use crate::error::{Error, Result};
use crate::game::{Hand, MAX_CARD, MAX_CARDS, Rules};
use crate::text::{counted, excerpt, is_blank, narrow};

/// Far above eight cards with their suits.
const MAX_BYTES: usize = 1000;
const SUIT_WORDS: [&str; 11] = ["黑桃", "红桃", "紅桃", "红心", "紅心", "方块", "方塊", "方片", "梅花", "草花", "葵扇"];

pub fn read_cards(text: &str, rules: &Rules) -> Result<Vec<u16>> {
    if text.len() > MAX_BYTES {
        return Err(Error::invalid(format!(
            "`{}` is past the limit of 1,000 bytes for a hand; write one like 3 3 8 8",
            excerpt(text)
        )));
    }
    let plain = without_suit_words(text);
    let mut words = words(&plain).peekable();
    let first = words.next();
    if let (Some(word), None) = (first, words.peek())
        && let Some(hand) = split(word, rules)?
    {
        return Ok(hand.cards().to_vec());
    }
    let mut cards = Vec::with_capacity(MAX_CARDS);
    for word in first.into_iter().chain(words) {
        cards.push(card(word, rules).ok_or_else(|| not_a_card(word, rules))?);
    }
    Ok(cards)
}

/// Reads one card, as it would be read in a hand.
pub fn read_card(text: &str, rules: &Rules) -> Result<u16> {
    let plain = without_suit_words(text);
    let word = words(&plain).exactly_one().unwrap_or(text);
    card(word, rules).ok_or_else(|| {
        Error::invalid(format!(
            "`{}` is not a card; write one whole number from 0 to 1,000, or A T J Q or K",
            excerpt(text)
        ))
    })
}

fn words(plain: &str) -> impl Iterator<Item = &str> {
    plain.split(is_separator).flat_map(without_suit_letters).filter(|word| !word.is_empty())
}

fn without_suit_words(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    SUIT_WORDS.iter().fold(text.chars().map(narrow).collect(), |text: String, suit| text.replace(suit, " ")).into()
}

fn is_separator(c: char) -> bool {
    match c {
        '0'..='9' => false,
        ',' | ';' | '、' | '。' | '♠'..='♧' | '❤' => true,
        '(' | ')' | '[' | ']' | '{' | '}' | '【' | '】' | '"' | '\'' | '‘' | '’' | '“' | '”' => true,
        _ => is_blank(c),
    }
}

/// Cuts `AsKh` at its suits, but leaves a word such as `hand` whole, to be refused by name.
fn without_suit_letters(word: &str) -> impl Iterator<Item = &str> {
    let is_suit = |c: char| matches!(c.to_ascii_lowercase(), 's' | 'h' | 'd' | 'c');
    let is_rank = |c: char| matches!(c.to_ascii_lowercase(), '0'..='9' | 'a' | 't' | 'j' | 'q' | 'k');
    let has_suits = word.contains(is_suit)
        && word.contains(is_rank)
        && word.chars().all(|c| is_suit(c) || is_rank(c))
        && !word.chars().tuple_windows().any(|(a, b)| is_suit(a) && is_suit(b));
    word.split(move |c| has_suits && is_suit(c))
}

fn card(word: &str, rules: &Rules) -> Option<u16> {
    match word.chars().exactly_one() {
        Ok(letter) if letter.is_ascii_alphabetic() => rules.letters().value(letter),
        _ => whole_number(word).filter(|&card| card <= MAX_CARD),
    }
}

/// Digits alone, or with the `.0` that spreadsheets add. `1.000` could be a thousand, so it is refused.
fn whole_number<T: FromStr>(word: &str) -> Option<T> {
    let digits = word.strip_suffix(".0").or_else(|| word.strip_suffix(".00")).unwrap_or(word);
    digits.parse().ok().filter(|_| !digits.starts_with('+'))
}

fn not_a_card(word: &str, rules: &Rules) -> Error {
    let unsplit = if word.len() > 1 && word.chars().all(|c| c.is_ascii_digit() || rules.letters().value(c).is_some()) {
        format!(", nor {} of the deck run together", counted(rules.cards(), "card"))
    } else {
        String::new()
    };
    let word = excerpt(word);
    Error::invalid(format!(
        "`{word}` is not a card{unsplit}; write whole numbers from 0 to 1,000 or A T J Q K, with spaces between"
    ))
}

/// The hand that a word such as `101044` spells, if it spells just one of the rules' size and deck.
fn split(word: &str, rules: &Rules) -> Result<Option<Hand>> {
    fn extend(rest: &str, cards: &mut Vec<u16>, rules: &Rules, hands: &mut BTreeSet<Hand>) {
        if cards.len() == rules.cards() {
            hands.extend(rest.is_empty().then(|| Hand::new(cards).ok()).flatten());
            return;
        }
        let longest = if rest.starts_with('0') { 1 } else { 4 };
        for (head, rest) in (1..=longest).filter_map(|length| rest.split_at_checked(length)) {
            let is_left = |card: &u16| cards.iter().filter(|&other| other == card).count() < rules.deck().copies(*card);
            if let Some(card) = card(head, rules).filter(is_left) {
                cards.push(card);
                extend(rest, cards, rules, hands);
                cards.pop();
            }
        }
    }
    let mut hands = BTreeSet::new();
    if !word.contains('.') {
        extend(word, &mut Vec::new(), rules, &mut hands);
    }
    if hands.len() > 1 {
        let more = if hands.len() > 6 { " or others" } else { "" };
        let hands = hands.iter().take(6).join(", or ");
        return Err(Error::invalid(format!(
            "`{word}` splits in several ways: {hands}{more}; put spaces between the cards"
        )));
    }
    Ok(hands.pop_first())
}
