//! A hand's values as the cards that lie on the table.

use std::fmt;

use itertools::Itertools;

use super::luck::Luck;
use crate::game::{Hand, Rules, SUITS};
use crate::lang::Lang;
use crate::text::say;

const COURT: [char; 4] = ['A', 'J', 'Q', 'K'];
const SUIT_SIGNS: [char; SUITS as usize] = ['♠', '♥', '♦', '♣'];

/// A playing card, or with no suit a number tile. It displays as `Q♥`, and serialises as its three parts.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Face {
    value: u16,
    rank: String,
    suit: Option<char>,
}

impl Face {
    /// What it counts.
    pub fn value(&self) -> u16 {
        self.value
    }

    /// The number or letter on it.
    pub fn rank(&self) -> &str {
        &self.rank
    }

    /// One of `♠ ♥ ♦ ♣`, unless it is a tile.
    pub fn suit(&self) -> Option<char> {
        self.suit
    }

    /// Whether it is a heart or a diamond.
    pub fn is_red(&self) -> bool {
        matches!(self.suit, Some('♥' | '♦'))
    }
}

impl fmt::Display for Face {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.rank, self.suit.map(String::from).unwrap_or_default())
    }
}

/// The ranks of a real pack that count this value.
fn ranks(value: u16, rules: &Rules) -> Vec<String> {
    let pips = (2..=10).contains(&value).then(|| value.to_string());
    let court = COURT.iter().filter(|&&letter| rules.letters().value(letter) == Some(value));
    pips.into_iter().chain(court.map(char::to_string)).collect()
}

/// The playing cards in the deck that count this value.
fn playing_cards(value: u16, rules: &Rules) -> Vec<Face> {
    let cards = ranks(value, rules).into_iter().cartesian_product(SUIT_SIGNS);
    cards.take(rules.deck().copies(value)).map(|(rank, suit)| Face { value, rank, suit: Some(suit) }).collect()
}

fn fits_a_pack(rules: &Rules) -> bool {
    rules.deck().cards().all(|value| playing_cards(value, rules).len() == rules.deck().copies(value))
}

/// The hand as dealt: playing cards if a real pack holds the deck, else tiles, in random order.
pub fn lay_out(hand: &Hand, rules: &Rules, luck: &mut Luck) -> Vec<Face> {
    let mut faces = Vec::new();
    let is_pack = fits_a_pack(rules);
    for (value, drawn) in hand.groups() {
        let tiles = || (0..drawn).map(|_| Face { value, rank: value.to_string(), suit: None }).collect();
        let mut copies = if is_pack { playing_cards(value, rules) } else { tiles() };
        luck.shuffle(&mut copies);
        faces.extend(copies.into_iter().take(drawn));
    }
    luck.shuffle(&mut faces);
    faces
}

/// The rules as a player needs them, a line each: the task, and what any letters count.
pub fn instructions(rules: &Rules, lang: Lang) -> Vec<String> {
    instructions_for(&rules.target().to_string(), rules, lang)
}

pub fn instructions_for(target: &str, rules: &Rules, lang: Lang) -> Vec<String> {
    // Chinese spaces a number off, and not a word.
    let gap = if target.is_ascii() { " " } else { "" };
    let mut lines = vec![if rules.spare_cards() {
        say!(
            lang,
            "Make {target} with + − × ÷ and brackets, using each card at most once.",
            "用 + − × ÷ 和括号算出{gap}{target}，每张牌最多用一次。"
        )
    } else {
        say!(
            lang,
            "Make {target} with + − × ÷ and brackets, using every card once.",
            "用 + − × ÷ 和括号算出{gap}{target}，每张牌都要用，且只用一次。"
        )
    }];
    if rules.whole_steps() {
        lines.push(say!(lang, "Every step must give a whole number, 0 or more.", "每一步都必须得到非负整数。"));
    }
    let letters = rules.deck().cards().filter_map(|value| what_counts(value, rules, lang)).collect_vec();
    if fits_a_pack(rules) && !letters.is_empty() {
        lines.push(lang.join(&letters));
    }
    lines
}

/// "A, J, Q and K count 1."
fn what_counts(value: u16, rules: &Rules, lang: Lang) -> Option<String> {
    let ranks = playing_cards(value, rules).into_iter().map(|face| face.rank).dedup();
    let mut letters = ranks.filter(|rank| rank.starts_with(COURT)).collect_vec();
    let (last, others) = (letters.pop()?, letters.join(if lang == Lang::En { ", " } else { "、" }));
    Some(if others.is_empty() {
        say!(lang, "{last} counts {value}.", "{last} 算 {value}。")
    } else {
        say!(lang, "{others} and {last} count {value}.", "{others}、{last} 都算 {value}。")
    })
}
