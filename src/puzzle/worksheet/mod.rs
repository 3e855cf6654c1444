//! Worksheets to print, with their answer keys at the end.

mod choices;

use itertools::Itertools;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::deal::{Deal, Presentation};
use super::faces::{Face, lay_out};
use crate::error::{Error, Result};
use crate::lang::Lang;
use crate::rating::{Record, Solution};
use crate::text::{grouped, say};

const MAX_PUZZLES: usize = 100_000;
/// A longer title would leave the puzzles too little of the page.
const MAX_TITLE_CHARS: usize = 80;
/// A title of more bytes than this is set smaller, on a line of its own. Bytes roughly follow its width, in Chinese too.
const SHORT_TITLE_BYTES: usize = 24;
/// A longer key is cut into parts that each fit a page, so that every page has the sheet's number.
const KEY_ROWS: usize = 24;

struct Sheet {
    /// Its number and the choices that it was dealt by, which its key has too.
    label: String,
    items: Vec<Item>,
}

/// A puzzle, with its number on the sheet and its cards as they lie.
struct Item {
    number: usize,
    faces: Vec<Face>,
    /// It has the easiest solution first.
    record: Record,
}

/// What the pages have in common.
struct Printer<'a> {
    deal: &'a Deal<'a>,
    lang: Lang,
    title: String,
    task: String,
    /// A class of the style sheet, which leaves a long enough line for hands of this size.
    grid: &'static str,
    page_len: usize,
}

/// Refuses what can't be printed.
pub fn check(puzzles: usize, presentation: &Presentation) -> Result<()> {
    if puzzles > MAX_PUZZLES {
        let limit = grouped(MAX_PUZZLES);
        return Err(Error::invalid(format!("worksheets hold up to {limit} puzzles in all; ask for fewer")));
    }
    if presentation.title.as_ref().is_some_and(|title| title.chars().count() > MAX_TITLE_CHARS) {
        return Err(Error::invalid(format!("a title has up to {MAX_TITLE_CHARS} characters; choose a shorter one")));
    }
    Ok(())
}

pub fn document(deal: &Deal, lang: Lang) -> Result<String> {
    check(deal.puzzles.len(), &deal.presentation)?;
    if !deal.puzzles.chunks(deal.sheet_len).all(|sheet| sheet.iter().all_unique()) {
        return Err(Error::invalid("a sheet can't have a puzzle twice; put fewer on a sheet, or loosen the filters"));
    }
    let records = deal.map_puzzles(|puzzle| deal.pool.plain_record(puzzle))?;
    let printer = Printer::new(deal, records.iter().any(|record| !record.is_solvable()), lang);
    let sheets = sheets(deal, records, lang);
    let page = html! {
        (DOCTYPE)
        html lang=(if lang == Lang::Zh { "zh-Hans" } else { "en" }) {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (printer.title) }
                style { (PreEscaped(include_str!("style.css"))) }
            }
            body {
                @for sheet in &sheets {
                    @for items in sheet.items.chunks(printer.page_len) { (printer.page(&sheet.label, items)) }
                }
                @for sheet in &sheets {
                    @for items in sheet.items.chunks(KEY_ROWS) { (printer.key(&sheet.label, items)) }
                }
            }
        }
    };
    Ok(page.into_string() + "\n")
}

fn sheets(deal: &Deal, records: Vec<Record>, lang: Lang) -> Vec<Sheet> {
    let (choices, mut random) = (choices::in_words(deal, lang), deal.random.clone());
    let (mut records, mut sheets) = (records.into_iter(), Vec::new());
    for (sheet, puzzles) in (1..).zip(deal.puzzles.chunks(deal.sheet_len)) {
        let is_alone = puzzles.len() == deal.puzzles.len();
        let number = if is_alone { deal.seed.to_string() } else { format!("{}-{sheet}", deal.seed) };
        let code = choices::code(puzzles);
        let label = say!(lang, "Sheet {number} · code {code} · {choices}", "编号 {number} · 校验码 {code} · {choices}");
        let mut items = Vec::new();
        for (number, record) in (1..=puzzles.len()).zip(&mut records) {
            items.push(Item { number, faces: lay_out(&record.hand, &deal.pool.rules, &mut random), record });
        }
        sheets.push(Sheet { label, items });
    }
    sheets
}

impl<'a> Printer<'a> {
    fn new(deal: &'a Deal<'a>, has_unsolvable: bool, lang: Lang) -> Self {
        let (rules, target) = (&deal.pool.rules, deal.pool.rules.target());
        let (usual_title, target) = if deal.pool.own_targets.is_some() {
            (say!(lang, "Make the number", "巧算目标数"), say!(lang, "the number after each line", "等号后面的数"))
        } else {
            (say!(lang, "Make {target}", "巧算 {target} 点"), target.to_string())
        };
        let mut task = rules.instructions_for(&target, lang);
        for technique in &deal.pool.filter.techniques {
            let (method, meaning) = (technique.player_name(lang), technique.meaning(lang));
            task.push(say!(lang, "Try the method “{method}”. {meaning}", "试试“{method}”的方法：{meaning}"));
        }
        if has_unsolvable {
            task.push(say!(lang, "If it can't be done, write “no solution”.", "算不出的题，请写“无解”。"));
        }
        let (grid, page_len) = match rules.cards() {
            ..=4 => ("pairs", 12),
            5..=6 => ("rows", 12),
            _ => ("wide", 6),
        };
        let title = deal.presentation.title.clone().unwrap_or(usual_title);
        Self { deal, lang, title, task: lang.join(&task), grid, page_len }
    }

    fn page(&self, label: &str, items: &[Item]) -> Markup {
        html! {
            section.page {
                header {
                    (heading(&self.title))
                    span.blank { (say!(self.lang, "Name", "姓名")) }
                    span.blank { (say!(self.lang, "Date", "日期")) }
                    small { (label) }
                }
                p { (self.task) }
                ol.puzzles.(self.grid) {
                    @for Item { number, faces, record } in items {
                        li {
                            .cards { b { (number) "." } @for face in faces { (card(face)) } }
                            .line { span {} "= " (record.target) }
                        }
                    }
                }
            }
        }
    }

    fn key(&self, label: &str, items: &[Item]) -> Markup {
        let lang = self.lang;
        let title = match &self.deal.presentation.title {
            Some(title) => say!(lang, "Answer key: {title}", "参考答案：{title}"),
            None => say!(lang, "Answer key", "参考答案"),
        };
        html! {
            section.key {
                header { (heading(&title)) small { (label) } }
                p { (say!(lang, "Other answers can be right too.", "解法可能不止一种，算对即可。")) }
                table { @for item in items { (self.key_row(item)) } }
            }
        }
    }

    /// The answer is by the sheet's method, if it has one.
    fn key_row(&self, Item { number, faces, record }: &Item) -> Markup {
        let lang = self.lang;
        let by_method = self.deal.pool.filter.lead_with_techniques(record.clone());
        let answer = by_method.solutions.first();
        let level = answer.and_then(|answer| self.level_beside(answer, record));
        html! {
            tr {
                th { (number) "." }
                td { @for face in faces { (face.rank()) " " } }
                td {
                    @if let Some(answer) = answer { (answer.expr().school()) " = " (record.target) }
                    @else { (say!(lang, "no solution", "无解")) }
                }
                td { @if let Some(level) = level { (level) } }
            }
        }
    }

    /// A hand's level is that of its easiest solution, so beside any other answer the key gives that solution too.
    fn level_beside(&self, answer: &Solution, record: &Record) -> Option<String> {
        let filter = &self.deal.pool.filter;
        // A percentile stands in for levels, which would contradict it: Countdown's easiest fifth is mostly level 5.
        if filter.percentile.is_some() && filter.levels.is_none() {
            return None;
        }
        let (level, easiest) = (record.level()?, record.solutions.first()?);
        if answer == easiest {
            return Some(say!(self.lang, "level {level}", "{level} 级"));
        }
        let easiest = easiest.expr().school();
        Some(say!(self.lang, "another way, {easiest}, is level {level}", "另一种解法 {easiest} 是 {level} 级"))
    }
}

fn heading(title: &str) -> Markup {
    html! { @if title.len() > SHORT_TITLE_BYTES { h1.long { (title) } } @else { h1 { (title) } } }
}

fn card(face: &Face) -> Markup {
    html! {
        @if let Some(suit) = face.suit() {
            // The variation selector keeps a phone from drawing the suit as an emoji.
            .card.red[face.is_red()] { span { (face.rank()) } span.suit { (suit) "\u{FE0E}" } span { (face.rank()) } }
        } @else {
            .card.tile { (face.rank()) }
        }
    }
}
