//! Worksheets to print, with their answer keys at the end.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::Deal;
use super::faces::{Face, lay_out};
use crate::error::{Error, Result};
use crate::lang::Lang;
use crate::rating::Record;
use crate::text::{grouped, say};

const MAX_PUZZLES: usize = 100_000;
/// A longer key is cut into parts that each fit a page, so that every page has the sheet's number.
const KEY_ROWS: usize = 24;

/// A puzzle, with its number on the sheet and its cards as they lie.
struct Item<'a> {
    number: usize,
    faces: Vec<Face>,
    record: &'a Record,
}

/// What the pages have in common.
struct Style {
    lang: Lang,
    title: String,
    task: String,
    /// A class of the style sheet, which leaves a long enough line for hands of this size.
    layout: &'static str,
    page_len: usize,
}

pub fn document(deal: &Deal, lang: Lang) -> Result<String> {
    if deal.puzzles.len() > MAX_PUZZLES {
        let limit = grouped(MAX_PUZZLES);
        return Err(Error::invalid(format!("worksheets hold up to {limit} puzzles in all; ask for fewer")));
    }
    let (records, mut luck) = (deal.records()?, deal.luck.clone());
    let style = Style::new(deal, records.iter().any(|record| !record.is_solvable()), lang);
    let mut sheets = Vec::new();
    for (sheet, records) in (1..).zip(records.chunks(deal.sheet_len)) {
        let number =
            if records.len() < deal.puzzles.len() { format!("{}-{sheet}", deal.seed) } else { deal.seed.to_string() };
        let faces = records.iter().map(|record| lay_out(&record.hand, &deal.source.rules, &mut luck));
        let items = itertools::izip!(1.., faces, records).map(|(number, faces, record)| Item { number, faces, record });
        sheets.push((say!(lang, "Sheet {number}", "编号 {number}"), Vec::from_iter(items)));
    }
    let page = html! {
        (DOCTYPE)
        html lang=(if lang == Lang::Zh { "zh-Hans" } else { "en" }) {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (style.title) }
                style { (PreEscaped(include_str!("worksheet.css"))) }
            }
            body {
                @for (sheet, items) in &sheets { @for items in items.chunks(style.page_len) { (style.page(sheet, items)) } }
                @for (sheet, items) in &sheets { @for items in items.chunks(KEY_ROWS) { (style.key(sheet, items)) } }
            }
        }
    };
    Ok(page.into_string() + "\n")
}

impl Style {
    fn new(deal: &Deal, has_unsolvable: bool, lang: Lang) -> Self {
        let (rules, target) = (&deal.source.rules, deal.source.rules.target());
        let (title, target) = if deal.has_own_targets {
            (say!(lang, "Make the number", "巧算目标数"), say!(lang, "the number after each line", "等号后面的数"))
        } else {
            (say!(lang, "Make {target}", "巧算 {target} 点"), target.to_string())
        };
        let mut task = rules.instructions_for(&target, lang);
        if has_unsolvable {
            task.push(say!(lang, "If it can't be done, write “no solution”.", "算不出的题，请写“无解”。"));
        }
        let (layout, page_len) = match rules.cards() {
            ..=4 => ("pairs", 12),
            5..=6 => ("rows", 12),
            _ => ("wide", 6),
        };
        Self { lang, title, task: lang.join(&task), layout, page_len }
    }

    fn page(&self, sheet: &str, items: &[Item]) -> Markup {
        html! {
            section.page {
                header {
                    h1 { (self.title) " " small { (sheet) } }
                    span.blank { (say!(self.lang, "Name", "姓名")) }
                    span.blank { (say!(self.lang, "Date", "日期")) }
                }
                p { (self.task) }
                ol.puzzles.(self.layout) {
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

    fn key(&self, sheet: &str, items: &[Item]) -> Markup {
        let lang = self.lang;
        html! {
            section.key {
                header { h1 { (say!(lang, "Answer key", "参考答案")) " " small { (sheet) } } }
                p { (say!(lang, "Other answers can be right too.", "解法可能不止一种，算对即可。")) }
                table {
                    @for Item { number, faces, record } in items {
                        tr {
                            th { (number) "." }
                            td { @for face in faces { (face.rank()) " " } }
                            td {
                                @if let Some(solution) = record.solutions.first() { (solution.expr().school()) " = " (record.target) }
                                @else { (say!(lang, "no solution", "无解")) }
                            }
                            td { @if let Some(level) = record.level() { (say!(lang, "level {level}", "{level} 级")) } }
                        }
                    }
                }
            }
        }
    }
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
