//! The rules in words, in each language.

use std::fmt;

use itertools::Itertools;

use super::{Deck, Op, Rules, SUITS, Variant};
use crate::text::{Lang, counted, grouped, listed, say};

const COURT: [char; 4] = ['A', 'J', 'Q', 'K'];
const PACK: usize = 52;

impl Rules {
    /// What a player needs to know, a line each: the task, and what any letters count.
    pub fn instructions(&self, lang: Lang) -> Vec<String> {
        self.instructions_for(&self.target().to_string(), lang)
    }

    /// With these words in place of the target.
    pub(crate) fn instructions_for(&self, target: &str, lang: Lang) -> Vec<String> {
        // Chinese spaces a number off, and not a word.
        let (gap, signs, usage) = (if target.is_ascii() { " " } else { "" }, self.signs(), self.usage(lang));
        let task = say!(
            lang,
            "Make {target} with {signs} and brackets, {usage}.",
            "用 {signs} 和括号算出{gap}{target}，{usage}。"
        );
        let letters =
            self.letter_clauses(lang).iter().map(|clause| say!(lang, "{clause}.", "{clause}。")).collect_vec();
        let letters = (!letters.is_empty()).then(|| lang.join(&letters));
        [Some(task), self.steps_sentence(lang), letters].into_iter().flatten().collect()
    }

    /// All but the target, as a paragraph: what is dealt, and how it may be used.
    ///
    /// ```
    /// use make24::{Lang, Preset, Rules};
    ///
    /// let words = Rules::builder(Preset::FacesOne).build()?.in_words(Lang::En);
    /// assert!(words.starts_with("A hand is 4 cards from a pack of 52, in which A, J, Q and K count 1."));
    /// # Ok::<(), make24::Error>(())
    /// ```
    pub fn in_words(&self, lang: Lang) -> String {
        let (count, deck, usage) = (self.cards(), self.deck_phrase(lang), self.usage(lang));
        let (cards, signs) = (counted(count, "card"), self.signs());
        let sentences = [
            Some(say!(lang, "A hand is {cards} from {deck}.", "每手 {count} 张，取自{deck}。")),
            Some(say!(lang, "Combine them with {signs} and brackets, {usage}.", "用 {signs} 和括号计算，{usage}。")),
            self.steps_sentence(lang),
        ];
        lang.join(&sentences.into_iter().flatten().collect_vec())
    }

    /// The operators in the signs that schools use: `+ − × ÷`.
    pub(crate) fn signs(&self) -> String {
        self.ops().iter().map(Op::school_symbol).join(" ")
    }

    /// The ranks of a real pack that count this value.
    pub(crate) fn ranks(&self, value: u16) -> Vec<String> {
        let pips = (2..=10).contains(&value).then(|| value.to_string());
        let court = COURT.iter().filter(|&&letter| self.letters().value(letter) == Some(value));
        pips.into_iter().chain(court.map(char::to_string)).collect()
    }

    /// Whether the deck can be taken from one pack of playing cards.
    pub(crate) fn fits_a_pack(&self) -> bool {
        self.deck().cards().all(|value| self.deck().copies(value) <= self.ranks(value).len() * usize::from(SUITS))
    }

    fn usage(&self, lang: Lang) -> String {
        if self.spare_cards() {
            say!(lang, "using each card at most once", "每张牌最多用一次")
        } else {
            say!(lang, "using every card once", "每张牌都要用，且只用一次")
        }
    }

    fn steps_sentence(&self, lang: Lang) -> Option<String> {
        self.whole_steps()
            .then(|| say!(lang, "Every step must give a whole number, 0 or more.", "每一步都必须得到非负整数。"))
    }

    /// Such as "J, Q and K count 10". There are none if the deck is not of playing cards.
    fn letter_clauses(&self, lang: Lang) -> Vec<String> {
        let clause = |value: u16| {
            let dealt = self.ranks(value).into_iter().take(self.deck().copies(value).div_ceil(SUITS.into()));
            let letters = dealt.filter(|rank| rank.starts_with(COURT)).collect_vec();
            let names = listed(&letters, lang);
            match letters.len() {
                0 => None,
                1 => Some(say!(lang, "{names} counts {value}", "{names} 算 {value}")),
                _ => Some(say!(lang, "{names} count {value}", "{names} 都算 {value}")),
            }
        };
        if self.fits_a_pack() { self.deck().cards().filter_map(clause).collect() } else { Vec::new() }
    }

    fn deck_phrase(&self, lang: Lang) -> String {
        if self.deck().size() == PACK && self.fits_a_pack() {
            let clauses = self.letter_clauses(lang);
            let letters = if lang == Lang::En { listed(&clauses, lang) } else { clauses.join("，") };
            return say!(lang, "a pack of {PACK}, in which {letters}", "一副 {PACK} 张的扑克牌，其中 {letters}");
        }
        let (size, contents) = (grouped(self.deck().size()), contents(self.deck(), lang));
        say!(lang, "a deck of {size}: {contents}", " {size} 张牌：{contents}")
    }
}

/// "2 copies each of 1 to 10, and 1 copy each of 25 and 50"
fn contents(deck: &Deck, lang: Lang) -> String {
    let group = |copies: usize| {
        let cards = deck.cards().filter(|&card| deck.copies(card) == copies).collect_vec();
        let runs = cards.chunk_by(|low, high| low + 1 == *high).flat_map(|run| match run {
            [low, _, .., high] => vec![say!(lang, "{low} to {high}", "{low} 到 {high}")],
            _ => run.iter().map(u16::to_string).collect(),
        });
        let (names, noun) = (listed(&runs.collect_vec(), lang), if copies == 1 { "copy" } else { "copies" });
        match cards.len() {
            1 => say!(lang, "{copies} {noun} of {names}", "{names} 有 {copies} 张"),
            _ => say!(lang, "{copies} {noun} each of {names}", "{names} 各 {copies} 张"),
        }
    };
    deck.cards().map(|card| deck.copies(card)).unique().map(group).join(&say!(lang, ", and ", "，"))
}

/// In brief, with the deck as it is typed: `4 cards from 1..13, target 24`.
impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let variant = if self.variant == Variant::default() { String::new() } else { format!(", {}", self.variant) };
        write!(f, "{} from {}{variant}, target {}", counted(self.cards(), "card"), self.deck(), self.target())
    }
}

/// What differs from the classic game: `operators +-, whole steps`.
impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = [&format!("operators {}", self.ops), "whole steps", "spare cards"];
        let mut differences =
            words.into_iter().zip(self.differs()).filter(|(_, differs)| *differs).map(|(words, _)| words);
        if *self == Self::default() { f.pad("the four usual operators") } else { f.pad(&differences.join(", ")) }
    }
}
