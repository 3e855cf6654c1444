//! Cards and numbers as people type them.

use std::borrow::Cow;
use std::collections::BTreeSet;

use itertools::Itertools;

use crate::error::{Error, Result, invalid, refuse};
use crate::game::{Hand, MAX_CARD, MAX_CARDS, MAX_TARGET, Rules};
use crate::text::{counted, excerpt, is_blank, narrow, say};

/// Far above eight cards with their suits, or six fractions of 128 bits.
const MAX_BYTES: usize = 1000;
const MAX_CARD_DIGITS: usize = 4;
const SUIT_WORDS: [&str; 11] = ["黑桃", "红桃", "紅桃", "红心", "紅心", "方块", "方塊", "方片", "梅花", "草花", "葵扇"];
const JOKER_WORDS: [&str; 6] = ["大王", "小王", "王", "大鬼", "小鬼", "🃏"];
/// What sets off thousands, in one country or another.
const GROUP_MARKS: [char; 8] = [',', '.', '\'', '’', ' ', '\u{A0}', '\u{2009}', '\u{202F}'];

pub fn check_length(text: &str) -> Result<()> {
    if text.len() > MAX_BYTES {
        let text = excerpt(text);
        refuse!(
            "`{text}` is past the limit of 1,000 bytes for a hand or a position; write one like 3 3 8 8",
            "“{text}”太长了，一手牌最多 1,000 字节；请写成 3 3 8 8 这样"
        );
    }
    Ok(())
}

/// The cards in text that [`without_suit_words`] has made plain, and the count of its jokers.
pub fn cards_and_jokers(plain: &str, rules: &Rules) -> Result<(Vec<u16>, usize)> {
    if let Some(number) = one_number_or_two(plain, Some(rules.cards())) {
        let number = excerpt(&number);
        refuse!(
            "`{number}` could be one number or two cards; write each card in plain digits, with spaces between",
            "“{number}”可能是一个数，也可能是两张牌；每张牌请只写数字，牌与牌之间用空格隔开"
        );
    }
    if let Ok(word) = words(plain).exactly_one()
        && let Some(hand) = split(word, rules)?
    {
        return Ok((hand.cards().to_vec(), word.matches('?').count()));
    }
    let (mut cards, mut jokers) = (Vec::with_capacity(MAX_CARDS), 0);
    for word in words(plain) {
        match card(word, rules) {
            Some(card) => cards.push(card),
            None if word == "??" => jokers += 2,
            None if is_joker(word) => jokers += 1,
            None => return Err(not_a_card(word, rules)),
        }
    }
    Ok((cards, jokers))
}

pub fn is_joker(word: &str) -> bool {
    let word = without_suit_words(word.trim());
    word == "?" || word.eq_ignore_ascii_case("joker")
}

/// Whether the text is one card, and not a hand that is run together.
pub fn is_lone_card(plain: &str, rules: &Rules) -> bool {
    let is_card = |word| card(word, rules).is_some() && matches!(split(word, rules), Ok(None));
    words(plain).exactly_one().is_ok_and(|word| is_joker(word) || is_card(word))
}

/// The text before its last word, and that word. The end of `1,000` is no word, so that stays with the rest.
pub fn split_last_word(text: &str) -> (&str, &str) {
    let text = text.trim_end_matches(|c| is_separator(narrow(c)));
    let (before, last) = text.split_at(text.trim_end_matches(|c| !is_separator(narrow(c))).len());
    if last.len() == 3 && last.starts_with('0') { ("", text) } else { (before, last) }
}

impl Rules {
    /// Reads what is known to be one card: `12`, `Q` or `♥Q`, or as a spreadsheet would write it, `1,000` or `3,0`.
    pub fn read_card(&self, text: &str) -> Result<u16> {
        let as_in_a_hand = || card(words(&without_suit_words(text)).exactly_one().ok()?, self);
        let number = spelt_number(text).and_then(|number| u16::try_from(number).ok()).filter(|&card| card <= MAX_CARD);
        number.or_else(as_in_a_hand).ok_or_else(|| {
            let text = excerpt(text);
            invalid!(
                "`{text}` is not a card; write one whole number from 0 to 1,000, or A T J Q or K",
                "“{text}”不是一张牌；请写 0 到 1,000 的一个整数，或 A、T、J、Q、K 之一"
            )
        })
    }

    /// Puts spaces between cards that are being typed run together, as in `8833` or `33?`, and keeps their order.
    /// Other text comes back as it is.
    pub fn space_cards(&self, typed: &str) -> String {
        let run = typed.trim();
        let is_read = cards_and_jokers(&without_suit_words(run), self).is_ok();
        // `12` is one card, and so is `25` once a space has ended it.
        let is_one_card = is_deck_card(run, self) || (is_read && typed.ends_with(char::is_whitespace));
        let cards = match cut(run, self.cards(), self) {
            Some(whole_hand) => is_read.then_some(whole_hand),
            None if is_one_card => None,
            None => (2..self.cards()).rev().find_map(|count| cut(run, count, self)),
        };
        cards.map_or(typed.to_owned(), |cards| cards.join(" "))
    }

    /// Reads a target as people and spreadsheets write it: `24`, `24.0`, `24,0` or `1,000`.
    ///
    /// # Errors
    /// If it is not a whole number from 0 to 1,000,000, or could be two, as `1.000` could.
    pub fn read_target(text: &str) -> Result<u32> {
        spelt_number(text).filter(|&target| target <= MAX_TARGET).ok_or_else(|| {
            let text = excerpt(text);
            invalid!(
                "`{text}` is not a target; write a whole number from 0 to 1000000 in plain digits",
                "“{text}”不能作目标数；请只用数字写一个 0 到 1000000 的整数"
            )
        })
    }
}

/// The usual `3 3 8 8`. In a file of millions, the general way would cost more than looking the hands up.
pub fn usual_cards(text: &str) -> Option<Vec<u16>> {
    let (mut cards, mut card) = (Vec::with_capacity(MAX_CARDS), None);
    for byte in text.bytes() {
        card = match (card, byte) {
            (None, b'0'..=b'9') => Some(u16::from(byte - b'0')),
            (Some(start @ 1..100), b'0'..=b'9') => Some(10 * start + u16::from(byte - b'0')),
            (Some(whole), b' ') => {
                cards.push(whole);
                None
            }
            _ => return None,
        };
    }
    cards.push(card?);
    (cards.len() > 1 && text.len() <= MAX_BYTES).then_some(cards)
}

/// Finds a mark that may be inside a number as well as between two: `1,000 2`, `3,0 3,0` or `1,5 2 3 4`.
/// `cards` is the size of a hand. It is `None` for a position, which may hold any number, and any count of them.
pub fn one_number_or_two(plain: &str, cards: Option<usize>) -> Option<String> {
    let is_one = |text: &str| spelt_number(text).is_some_and(|number| cards.is_none() || number <= MAX_CARD.into());
    if plain.contains("000") {
        let thousands = words(plain).tuple_windows().filter(|(_, b)| b.starts_with("000"));
        let mark = if plain.contains(",000") { ',' } else { ' ' };
        if let Some(number) = thousands.map(|(a, _)| format!("{a}{mark}000")).find(|number| is_one(number)) {
            return Some(number);
        }
    }
    let runs =
        || plain.split(|c| c != ',' && is_separator(c)).map(|run| run.trim_matches(',')).filter(|run| !run.is_empty());
    let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    let pairs = runs().filter(|run| run.split_once(',').is_some_and(|(a, b)| is_digits(a) && is_digits(b)));
    let is_unclear = |pair: &&str| match runs().count() {
        // Commas are then the only separator, so it takes more to doubt one.
        1 => cards != Some(2) && is_one(pair),
        // A decimal comma is likely if it gives a whole hand, or in a position if no comma plainly separates.
        runs => is_one(pair) || cards.map_or(!plain.contains(", "), |cards| runs == cards),
    };
    pairs.into_iter().find(is_unclear).map(String::from)
}

pub fn words(plain: &str) -> impl Iterator<Item = &str> {
    plain.split(is_separator).flat_map(without_suit_letters).filter(|word| !word.is_empty())
}

/// Also puts `?` for a joker, and plain ASCII for full-width forms.
pub fn without_suit_words(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    let text = SUIT_WORDS.iter().fold(text.chars().map(narrow).collect(), |text: String, suit| text.replace(suit, " "));
    JOKER_WORDS.iter().fold(text, |text, joker| text.replace(joker, "?")).into()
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
        _ => whole_number(word)?.try_into().ok().filter(|&card| card <= MAX_CARD),
    }
}

/// Digits alone, or with the `.0` that spreadsheets add. `1.000` could be a thousand, so it is refused.
fn whole_number(word: &str) -> Option<u32> {
    let digits = word.strip_suffix(".0").or_else(|| word.strip_suffix(".00")).unwrap_or(word);
    digits.parse().ok().filter(|_| !digits.starts_with('+'))
}

/// As `whole_number`, for text that is one number: it may have a decimal comma, an exponent, or its thousands set off.
fn spelt_number(text: &str) -> Option<u32> {
    whole_number(text).or_else(|| {
        let text: String = text.trim_matches(is_blank).chars().map(narrow).collect();
        if let Some((mantissa, exponent)) = text.split_once(['e', 'E']) {
            return scientific(mantissa, exponent.parse().ok()?);
        }
        let decimals = text.rsplit_once(['.', ',']).filter(|(_, zeros)| matches!(*zeros, "0" | "00"));
        let digits = decimals.map_or(text.as_str(), |(digits, _)| digits);
        let Some(mark) = digits.chars().find(|c| GROUP_MARKS.contains(c)) else { return whole_number(digits) };
        let groups = digits.split(mark).collect_vec();
        let is_grouped = matches!(groups[0].as_bytes(), [b'1'..=b'9', rest @ ..] if rest.len() < 3)
            && groups[1..].iter().all(|group| group.len() == 3);
        let is_clear = mark != '.' || groups.len() > 2 || text.contains(',');
        groups.concat().parse().ok().filter(|_| is_grouped && is_clear)
    })
}

/// Only if every digit is written: a spreadsheet saves 123456 as `1.23E+05`.
fn scientific(mantissa: &str, exponent: usize) -> Option<u32> {
    let (units, decimals) = mantissa.split_once(['.', ',']).unwrap_or((mantissa, ""));
    let (digits, rest) = decimals.split_at_checked(exponent)?;
    [units, digits].concat().parse().ok().filter(|_| rest.bytes().all(|byte| byte == b'0'))
}

fn not_a_card(word: &str, rules: &Rules) -> Error {
    let is_run = word.len() > 1 && word.chars().all(|c| c.is_ascii_digit() || rules.letters().value(c).is_some());
    let (count, cards) = (rules.cards(), counted(rules.cards(), "card"));
    let word = excerpt(word);
    Error::said(|lang| {
        let nor = say!(lang, ", nor {cards} of the deck run together", "，也拆不成这副牌里的 {count} 张牌");
        let nor = if is_run { nor.as_str() } else { "" };
        say!(
            lang,
            "`{word}` is not a card{nor}; write whole numbers from 0 to 1,000 or A T J Q K, with spaces between",
            "“{word}”不是一张牌{nor}；请写 0 到 1,000 的整数或 A、T、J、Q、K，牌与牌之间用空格隔开"
        )
    })
}

/// The hand that a word such as `101044` spells, if it spells just one of the rules' size and deck.
/// A `?` in it takes the place of a card.
fn split(word: &str, rules: &Rules) -> Result<Option<Hand>> {
    fn extend(rest: &str, size: usize, cards: &mut Vec<u16>, rules: &Rules, hands: &mut BTreeSet<Hand>) {
        let rest = rest.trim_start_matches('?');
        if cards.len() == size {
            hands.extend(rest.is_empty().then(|| Hand::new(cards).ok()).flatten());
            return;
        }
        let longest = if rest.starts_with('0') { 1 } else { MAX_CARD_DIGITS };
        for (head, rest) in (1..=longest).filter_map(|length| rest.split_at_checked(length)) {
            let is_left = |card: &u16| cards.iter().filter(|&other| other == card).count() < rules.deck().copies(*card);
            if let Some(card) = card(head, rules).filter(is_left) {
                cards.push(card);
                extend(rest, size, cards, rules, hands);
                cards.pop();
            }
        }
    }
    let mut hands = BTreeSet::new();
    if !word.contains('.') {
        extend(word, rules.cards().saturating_sub(word.matches('?').count()), &mut Vec::new(), rules, &mut hands);
    }
    if hands.len() > 1 {
        let word = excerpt(word);
        return Err(Error::said(|lang| {
            let more = if hands.len() > 6 { say!(lang, " or others", " 等") } else { String::new() };
            let hands = hands.iter().take(6).join(&say!(lang, ", or ", "，或 "));
            say!(
                lang,
                "`{word}` splits in several ways: {hands}{more}; put spaces between the cards",
                "“{word}”有不止一种拆法：{hands}{more}；请在牌与牌之间加上空格"
            )
        }));
    }
    Ok(hands.pop_first())
}

/// One way to cut a run into exactly so many cards of the deck, as they were typed.
fn cut<'a>(run: &'a str, count: usize, rules: &Rules) -> Option<Vec<&'a str>> {
    if count == 0 {
        return run.is_empty().then(Vec::new);
    }
    let cuts = run.char_indices().take(MAX_CARD_DIGITS).map(|(start, last)| run.split_at(start + last.len_utf8()));
    let mut cuts = cuts.filter(|(card, _)| is_deck_card(card, rules));
    cuts.find_map(|(card, rest)| Some([vec![card], cut(rest, count - 1, rules)?].concat()))
}

/// Whether this is a joker, or one letter or a plain number which the deck holds.
fn is_deck_card(word: &str, rules: &Rules) -> bool {
    let is_number = word.chars().all(char::is_numeric) && !word.starts_with(['0', '０']);
    let is_plain = is_number || word.chars().count() == 1;
    is_plain && (is_joker(word) || rules.read_card(word).is_ok_and(|card| rules.deck().copies(card) > 0))
}
