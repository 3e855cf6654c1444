//! What goes on worksheets: a dealer's puzzles with the choices that make them again, or a teacher's own list.

use itertools::{Itertools, chain};
use serde::Deserialize;

use super::dealer::{Deal, Dealer, USUAL_COUNT};
use super::filter::ends;
use super::random::{Random, Seed};
use super::rank::{Order, Records};
use super::shoe::lay_out;
use super::worksheet::{Item, Printer, Sheet, check_limits, variant_in_words};
use crate::error::{Error, Result, invalid, refuse};
use crate::game::{Game, Hand, Preset, Rules, Solutions, Targets, Variant};
use crate::options::Given;
use crate::parallel::{Progress, map_on_all_cores};
use crate::rating::Record;
use crate::solve::solve;
use crate::text::{Lang, counted, is_blank, say};

/// How a deal is put on paper.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
pub struct Sheets {
    /// This many worksheets in one document, with the keys at the end, and no hand twice unless they may repeat
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub sheets: Option<usize>,
    /// The heading of the worksheet, as plain text of up to 80 characters
    #[cfg_attr(feature = "cli", arg(long, value_name = "TEXT", allow_hyphen_values = true))]
    pub title: Option<String>,
}

/// Sheets that were dealt.
#[derive(Clone, Debug)]
pub struct Worksheet {
    /// A web page to print on A4 or Letter: each sheet, and then the answer keys.
    pub html: String,
    /// As [`Deal::seed`].
    pub seed: u64,
    /// As [`Deal::warning`].
    pub warning: Option<String>,
}

impl Dealer<'_> {
    /// Deals worksheets. Each has the count, the unsolvable share and the order. The number of a sheet, as a seed,
    /// gives a set that is large enough to hold that sheet.
    ///
    /// # Errors
    /// As [`deal`](Self::deal), or if there are more than 100,000 puzzles or the title is too long.
    pub fn worksheet(&self, Sheets { sheets, title }: &Sheets, lang: Lang) -> Result<Worksheet> {
        let sheets = sheets.unwrap_or(1).max(self.draw.seed.and_then(Seed::fewest_sheets).unwrap_or(0));
        check_limits(self.draw.count.unwrap_or(USUAL_COUNT).saturating_mul(sheets), title.as_deref())?;
        let deal = self.deal_onto(Some(sheets))?;
        let (rules, records) = (&deal.pool.rules, deal.pool.records());
        let solve = |&puzzle: &_| records.record(puzzle, deal.pool.solutions);
        let records = map_on_all_cores(&deal.puzzles, rules.cards(), self.source.progress, solve)?;

        let (choices, mut random) = (self.choices_in_words(&deal, sheets, lang), deal.random);
        let items = records.into_iter().map(|record| Item { faces: lay_out(&record.hand, rules, &mut random), record });
        let sheet = |(place, items): (usize, Vec<Item>)| {
            let number = if sheets == 1 { deal.seed.to_string() } else { format!("{}-{place}", deal.seed) };
            Sheet::new(Some(&number), &choices, items, lang)
        };
        let sheets = (1..).zip(items.chunks(deal.sheet_len).into_iter().map(Vec::from_iter)).map(sheet).collect_vec();
        let target = deal.pool.has_one_target().then(|| rules.target());
        let printer = Printer { rules, target, filter: &self.filter, title: title.as_deref(), lang };
        Ok(Worksheet { html: printer.document(&sheets), seed: deal.seed, warning: deal.warning })
    }

    /// With a sheet's number, all that is needed to deal it again. Choices that are as usual are left out.
    fn choices_in_words(&self, deal: &Deal, sheets: usize, lang: Lang) -> String {
        let (rules, classic) = (&self.source.rules, Rules::default());
        let (cards, target, share) = (rules.cards(), rules.target(), self.draw.unsolvable_share);
        let targets = match &self.source.targets {
            Targets::One(_) => (target != classic.target()).then(|| say!(lang, "target {target}", "目标数 {target}")),
            Targets::Range(all) => Some(ends(all)).map(|all| say!(lang, "targets {all}", "每题目标数 {all}")),
        };
        let order = self.draw.sort.map(|order| match order {
            Order::Difficulty => say!(lang, "easiest first", "由易到难"),
            Order::Solutions => say!(lang, "fewest solutions first", "按解法数排序"),
            Order::Hand => say!(lang, "in order of cards", "按牌面排序"),
        });
        let mut words = chain![
            self.filter.in_words(lang),
            (cards != classic.cards()).then(|| say!(lang, "hands of {cards}", "每手 {cards} 张")),
            deck_in_words(rules, lang),
            targets,
            variant_in_words(rules.variant(), lang),
            [count_in_words(deal.sheet_len, lang)],
            (sheets > 1).then(|| say!(lang, "{sheets} sheets", "共 {sheets} 份")),
            (share > 0.0).then(|| say!(lang, "unsolvable share {share}", "无解比例 {share}")),
            order,
            self.draw.repeat.then(|| say!(lang, "repeats allowed", "可重复")),
        ];
        words.join(" · ")
    }
}

/// `None` for the classic pack.
fn deck_in_words(rules: &Rules, lang: Lang) -> Option<String> {
    let deck = rules.deck();
    match Preset::ALL.iter().find(|preset| preset.rules().deck() == deck) {
        Some(Preset::Classic) => None,
        Some(Preset::FacesOne) if rules.fits_a_pack() => Some("J Q K = 1".to_owned()),
        Some(Preset::FacesTen) if rules.fits_a_pack() => Some("J Q K = 10".to_owned()),
        Some(Preset::Countdown) => Some(say!(lang, "Countdown tiles", "Countdown 数字牌")),
        Some(Preset::Krypto) => Some(say!(lang, "Krypto cards", "Krypto 数字牌")),
        _ => Some(say!(lang, "deck {deck}", "牌堆 {deck}")),
    }
}

fn count_in_words(count: usize, lang: Lang) -> String {
    let puzzles = counted(count, "puzzle");
    say!(lang, "{puzzles}", "{count} 题")
}

/// A teacher's own puzzles, to print as they are: all of them, in their order, and with their own targets.
#[derive(Clone, Debug)]
pub struct PuzzleList {
    /// The cards of each, in the order that they are shown, and its rules.
    pub puzzles: Vec<(Vec<u16>, Rules)>,
}

impl PuzzleList {
    /// Reads text with a puzzle on each line, or a list of [puzzles](Given::puzzle).
    ///
    /// # Errors
    /// If one can't be read, or differs from the rules that were asked for. The error gives its line, or its place in the list.
    pub fn read(Given(list): &Given, game: &Game) -> Result<Self> {
        let lines = list.as_str().map(|text| text.lines().map(Into::into).collect_vec());
        let items = lines.as_ref().or(list.as_array());
        let items = items.ok_or_else(|| invalid!("puzzles: give a list, or text with a puzzle on each line"))?;
        check_limits(items.len(), None)?;
        let read = |(place, item): (usize, &serde_json::Value)| {
            let puzzle =
                Given(item.clone()).puzzle(game).and_then(|(typed, rules)| Ok((typed.plain_cards()?.to_vec(), rules)));
            puzzle.and_then(|(cards, rules)| Hand::new(&cards).map(|_| (cards, rules))).map_err(|error| {
                Error::said(|lang| {
                    let (noun, message) = (if lines.is_some() { "line" } else { "puzzle" }, error.message(lang));
                    say!(lang, "{noun} {place}: {message}", "第 {place} 行：{message}")
                })
            })
        };
        let written = (1..).zip(items).filter(|(_, item)| !item.as_str().is_some_and(|it| it.chars().all(is_blank)));
        Ok(Self { puzzles: written.map(read).try_collect()? })
    }

    /// Sorts them as a deal is sorted.
    pub fn sort(&mut self, order: Order, progress: &dyn Progress) -> Result<()> {
        let ranks = self.map(progress, |hand, rules| {
            Solutions::choose(None, order != Order::Hand, rules, hand.len())?;
            Records::new(rules, None, false).rank((hand, rules.target()), order)
        })?;
        let sorted = ranks.iter().zip(self.puzzles.drain(..)).sorted_by(|(one, _), (other, _)| one.compare(other));
        self.puzzles = sorted.map(|(_, puzzle)| puzzle).collect();
        Ok(())
    }

    /// The record of each, with these solutions or else the usual ones for its rules.
    pub fn records(&self, solutions: Option<Solutions>, progress: &dyn Progress) -> Result<Vec<Record>> {
        self.map(progress, |hand, rules| solve(&hand, rules, Solutions::choose(solutions, false, rules, hand.len())?))
    }

    /// One worksheet of them all, as a web page. Its key says which have no solution.
    ///
    /// # Errors
    /// As [`records`](Self::records), or if there are none or more than 100,000, or the title is too long.
    pub fn worksheet(&self, title: Option<&str>, lang: Lang, progress: &dyn Progress) -> Result<String> {
        check_limits(self.puzzles.len(), title)?;
        let Some((_, first)) = self.puzzles.first() else {
            refuse!("the list has no puzzles; write one on each line", "请每行写一道题");
        };
        let mut random = Random::new(0);
        let item = |((cards, rules), record): (&(Vec<u16>, Rules), Record)| {
            let mut dealt = lay_out(&record.hand, rules, &mut random);
            let take = |&card: &u16| Some(dealt.swap_remove(dealt.iter().position(|face| face.value == card)?));
            Item { faces: cards.iter().filter_map(take).collect(), record }
        };
        let items = self.puzzles.iter().zip(self.records(None, progress)?).map(item).collect_vec();
        let target = items.iter().map(|item| item.record.target()).all_equal_value().ok();
        // If their rules differ, the task gives the classic ones, and each puzzle says how its own differ.
        let is_one_game = self.puzzles.iter().map(|(_, rules)| rules.variant()).all_equal();
        let rules = &first.with_variant(if is_one_game { first.variant() } else { Variant::default() });
        let sheet = Sheet::new(None, &count_in_words(items.len(), lang), items, lang);
        Ok(Printer { rules, target, filter: &Default::default(), title, lang }.document(&[sheet]))
    }

    fn map<T: Send>(&self, progress: &dyn Progress, work: impl Fn(Hand, &Rules) -> Result<T> + Sync) -> Result<Vec<T>> {
        let hand_size = self.puzzles.iter().map(|(cards, _)| cards.len()).max().unwrap_or_default();
        map_on_all_cores(&self.puzzles, hand_size, progress, |(cards, rules)| work(Hand::new(cards)?, rules))
    }
}
