//! What tells apart two sheets that have one number.

use std::fmt::Display;
use std::ops::RangeInclusive;

use itertools::Itertools;

use crate::game::{Preset, Rules};
use crate::lang::Lang;
use crate::puzzle::pool::Pool;
use crate::puzzle::{Deal, Filter, Order, Puzzle};
use crate::text::{counted, grouped, say};

/// The choices that a deal was made by, less those that are as usual.
pub fn in_words(deal: &Deal, lang: Lang) -> String {
    let mut words = of_solutions(&deal.pool.filter, lang);
    words.extend(of_rules(&deal.pool, lang));
    words.extend(of_cards(&deal.pool.filter, lang));
    words.extend(of_layout(deal, lang));
    words.join(" · ")
}

/// Four characters that depend on the puzzles and their order. They tell sheets apart where words can't, as when the
/// hands came from two different files.
pub fn code(puzzles: &[Puzzle]) -> String {
    let text = puzzles.iter().map(|(hand, target)| format!("{hand}={target}")).join(",");
    format!("{:04X}", crc32fast::hash(text.as_bytes()) as u16)
}

fn of_solutions(filter: &Filter, lang: Lang) -> Vec<String> {
    let mut words = Vec::new();
    if let Some(levels) = filter.levels.as_ref().map(span) {
        words.push(say!(lang, "level {levels}", "{levels} 级"));
    }
    if let Some(band) = filter.percentile.as_ref().map(span) {
        words.push(say!(lang, "percentile {band}", "难度百分位 {band}"));
    }
    for method in filter.techniques.iter().map(|technique| technique.player_name(lang)) {
        words.push(say!(lang, "method: {method}", "方法：{method}"));
    }
    if let Some(count) = filter.solution_count.as_ref().map(span) {
        words.push(say!(lang, "solutions: {count}", "{count} 种解法"));
    }
    match filter.needs_fractions {
        Some(true) => words.push(say!(lang, "needs fractions", "要用分数")),
        Some(false) => words.push(say!(lang, "no fractions", "不用分数")),
        None => {}
    }
    words
}

fn of_rules(Pool { rules, own_targets, .. }: &Pool, lang: Lang) -> Vec<String> {
    let mut words = Vec::new();
    if !rules.ops().is_classic() {
        let signs = rules.signs();
        words.push(say!(lang, "signs {signs}", "运算 {signs}"));
    }
    words.extend(of_deck(rules, lang));
    if let Some(targets) = own_targets.as_ref().map(span) {
        words.push(say!(lang, "targets {targets}", "目标数 {targets}"));
    }
    if rules.whole_steps() {
        words.push(say!(lang, "whole steps", "每步为整数"));
    }
    if rules.spare_cards() {
        words.push(say!(lang, "spare cards", "牌可不用完"));
    }
    words
}

/// `None` for the classic pack.
fn of_deck(rules: &Rules, lang: Lang) -> Option<String> {
    let deck = rules.deck();
    let has_deck = |preset: &&Preset| preset.rules().deck() == deck;
    match Preset::ALL.iter().find(has_deck) {
        Some(Preset::Classic) => None,
        Some(Preset::FacesOne) if rules.fits_a_pack() => Some("J Q K = 1".to_owned()),
        Some(Preset::FacesTen) if rules.fits_a_pack() => Some("J Q K = 10".to_owned()),
        Some(Preset::Countdown) => Some(say!(lang, "Countdown tiles", "Countdown 数字牌")),
        _ => Some(say!(lang, "deck {deck}", "牌堆 {deck}")),
    }
}

fn of_cards(filter: &Filter, lang: Lang) -> Vec<String> {
    let mut words = Vec::new();
    if !filter.with.is_empty() {
        let cards = filter.with.iter().join(" ");
        words.push(say!(lang, "with {cards}", "含 {cards}"));
    }
    if let Some(large) = filter.large {
        words.push(say!(lang, "{large} large", "{large} 张大数"));
    }
    if let Some(only) = &filter.only {
        let (count, hands) = (grouped(only.len()), counted(only.len(), "chosen hand"));
        words.push(say!(lang, "from {hands}", "取自 {count} 手自选牌"));
    }
    if !filter.excluded.is_empty() {
        let (count, hands) = (grouped(filter.excluded.len()), counted(filter.excluded.len(), "hand"));
        words.push(say!(lang, "{hands} left out", "排除 {count} 手牌"));
    }
    words
}

fn of_layout(deal: &Deal, lang: Lang) -> Vec<String> {
    let (count, puzzles) = (deal.sheet_len, counted(deal.sheet_len, "puzzle"));
    let mut words = vec![say!(lang, "{puzzles}", "{count} 题")];
    match deal.presentation.order {
        Some(Order::Difficulty) => words.push(say!(lang, "easiest first", "由易到难")),
        Some(Order::Solutions) => words.push(say!(lang, "fewest solutions first", "按解法数排序")),
        Some(Order::Hand) => words.push(say!(lang, "in order of cards", "按牌面排序")),
        None => {}
    }
    if deal.presentation.repeats {
        words.push(say!(lang, "repeats allowed", "可重复"));
    }
    words
}

/// `3`, or `1–2`.
fn span<T: Display + PartialEq>(range: &RangeInclusive<T>) -> String {
    [range.start(), range.end()].into_iter().dedup().join("–")
}
