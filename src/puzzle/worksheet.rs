//! Worksheets as a web page to print, with their answer keys at the end.

use itertools::{Itertools, chain};
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::filter::Filter;
use super::shoe::Face;
use crate::error::{Result, invalid, refuse};
use crate::expr::{Expr, Tree};
use crate::game::{Op, Rules, Variant};
use crate::rating::{Record, Solution};
use crate::text::{Lang, grouped, say};

const MAX_PUZZLES: usize = 100_000;
/// A longer title would leave the puzzles too little of the page.
const MAX_TITLE_CHARS: usize = 80;
/// A title of more bytes than this is set smaller, on a line of its own. Bytes roughly follow its width, in Chinese too.
const SHORT_TITLE_BYTES: usize = 24;
/// A longer key is cut into parts that each fit a page, so that every page has the sheet's number.
const KEY_ROWS: usize = 24;

/// Refuses what can't be printed.
pub fn check_limits(puzzles: usize, title: Option<&str>) -> Result<()> {
    if puzzles > MAX_PUZZLES {
        let limit = grouped(MAX_PUZZLES);
        refuse!("that is past the limit of {limit} puzzles on worksheets; ask for fewer", "总题数的上限是 {limit}");
    }
    match title.unwrap_or_default().trim().chars().count() {
        ..=MAX_TITLE_CHARS => Ok(()),
        length => Err(invalid!(
            "the title has {length} characters, and the limit is {MAX_TITLE_CHARS} characters; choose a shorter one",
            "标题有 {length} 个字，上限是 {MAX_TITLE_CHARS} 个字；请改短一些"
        )),
    }
}

/// A puzzle, with its cards as they lie.
pub struct Item {
    pub faces: Vec<Face>,
    /// It has the easiest solution first.
    pub record: Record,
}

pub struct Sheet {
    /// The line under its heading, which its key has too.
    label: String,
    /// Each with its number on the sheet.
    items: Vec<(usize, Item)>,
}

impl Sheet {
    /// Its label has a code that depends on the puzzles and their order. That tells sheets apart where words can't, as
    /// when the hands came from two different files.
    pub fn new(number: Option<&str>, choices: &str, items: Vec<Item>, lang: Lang) -> Self {
        let puzzles = items.iter().map(|Item { record, .. }| format!("{}={}", record.hand, record.target)).join(",");
        let code = crc32fast::hash(puzzles.as_bytes()) as u16;
        let number = number.map(|number| say!(lang, "Sheet {number} · ", "编号 {number} · ")).unwrap_or_default();
        let label = say!(lang, "{number}code {code:04X} · {choices}", "{number}校验码 {code:04X} · {choices}");
        Self { label, items: (1..).zip(items).collect() }
    }
}

/// What the pages of a document have in common.
pub struct Printer<'a> {
    pub rules: &'a Rules,
    /// `None` if each puzzle has its own.
    pub target: Option<u32>,
    pub filter: &'a Filter,
    /// A blank one leaves the usual heading.
    pub title: Option<&'a str>,
    pub lang: Lang,
}

impl Printer<'_> {
    pub fn document(&self, sheets: &[Sheet]) -> String {
        let (lang, items) = (self.lang, sheets.iter().flat_map(|sheet| &sheet.items).map(|(_, item)| item));
        let own_title = self.title.map(str::trim).filter(|title| !title.is_empty());
        let key_title = own_title.map(|title| say!(lang, "Answer key: {title}", "参考答案：{title}"));
        let key_title = key_title.unwrap_or_else(|| say!(lang, "Answer key", "参考答案"));
        let title = match (own_title, self.target) {
            (Some(title), _) => title.to_owned(),
            (None, Some(target)) => say!(lang, "Make {target}", "巧算 {target} 点"),
            (None, None) => say!(lang, "Make the number", "巧算目标数"),
        };
        let task = self.task(items.clone().any(|item| !item.record.is_solvable()));
        // Each is a class of the style sheet, which leaves a long enough line for hands of that size.
        let (grid, page_len) = match items.map(|item| item.faces.len()).max().unwrap_or_default() {
            ..=4 => ("pairs", 12),
            5..=6 => ("rows", 12),
            _ => ("wide", 6),
        };
        let page = html! {
            (DOCTYPE)
            html lang=(if lang == Lang::Zh { "zh-Hans" } else { "en" }) {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title { (title) }
                    style { (PreEscaped(include_str!("worksheet.css"))) }
                }
                body {
                    @for Sheet { label, items } in sheets { @for items in items.chunks(page_len) {
                        section.page {
                            header {
                                (heading(&title))
                                span.blank { (say!(lang, "Name", "姓名")) }
                                span.blank { (say!(lang, "Date", "日期")) }
                                small { (label) }
                            }
                            p { (task) }
                            ol.puzzles.(grid) { @for (number, item) in items { (self.puzzle(*number, item)) } }
                        }
                    } }
                    @for Sheet { label, items } in sheets { @for items in items.chunks(KEY_ROWS) {
                        section.key {
                            header { (heading(&key_title)) small { (label) } }
                            p { (say!(lang, "Other answers can be right too.", "解法可能不止一种，算对即可。")) }
                            table { @for (number, item) in items { (self.key_row(*number, item)) } }
                        }
                    } }
                }
            }
        };
        page.into_string() + "\n"
    }

    fn task(&self, has_unsolvable: bool) -> String {
        let lang = self.lang;
        let target =
            self.target.map_or(say!(lang, "the number after each line", "等号后面的数"), |it| it.to_string());
        let mut task = self.rules.instructions_for(&target, lang);
        for technique in &self.filter.technique {
            let (method, meaning) = (technique.player_name(lang), technique.meaning(lang));
            task.push(say!(lang, "Try the method “{method}”. {meaning}", "试试“{method}”的方法：{meaning}"));
        }
        if has_unsolvable {
            task.push(say!(lang, "If it can't be done, write “no solution”.", "算不出的题，请写“无解”。"));
        }
        lang.join(&task)
    }

    fn puzzle(&self, number: usize, Item { faces, record }: &Item) -> Markup {
        let has_own_rules = record.variant() != self.rules.variant();
        html! {
            li {
                .cards { b { (number) "." } @for face in faces { (card(face)) } }
                @if has_own_rules { small { (variant_in_words(record.variant(), self.lang).join(" · ")) } }
                .line { span {} "= " (record.target) }
            }
        }
    }

    fn key_row(&self, number: usize, Item { faces, record }: &Item) -> Markup {
        let (lang, Filter { technique: methods, level, percentile, .. }) = (self.lang, self.filter);
        // The answer is by the sheet's methods, with another for each method that it doesn't use.
        let by_method = self.filter.lead_with_techniques(record.clone());
        let using = |method| by_method.solutions.iter().find(|solution| solution.techniques.contains(method));
        let answers = chain(by_method.solutions.first(), methods.iter().filter_map(using));
        let written = |it: &Solution| {
            if methods.is_empty() { it.expr } else { Expr::new(with_spare_pairs_first(it.expr.tree()), &record.hand) }
        };
        let answers = answers.map(|it| format!("{} = {}", written(it).school(), record.target)).unique().join("; ");

        // A hand's level is that of its easiest solution. A percentile stands in for levels, which may contradict it.
        let is_easiest = by_method.solutions.first() == record.solutions.first();
        let level = record.level().filter(|_| is_easiest && (percentile.is_none() || level.is_some()));
        html! {
            tr {
                th { (number) "." }
                td { @for face in faces { (face.rank) " " } }
                td { @if record.is_solvable() { (answers) } @else { (say!(lang, "no solution", "无解")) } }
                td { @if let Some(level) = level { (say!(lang, "level {level}", "{level} 级")) } }
            }
        }
    }
}

/// `3*8+4-4` becomes `(3+4-4)*8`, which ends in the step that its method is named for.
fn with_spare_pairs_first(tree: Tree) -> Tree {
    if let Some((sum, Op::Sub, card)) = tree.parts()
        && let Some((rest, Op::Add, added)) = sum.parts()
        && let Some((left, op, right)) = with_spare_pairs_first(rest).parts().filter(|_| added == card)
    {
        return Tree::step(op, Tree::step(Op::Sub, Tree::step(Op::Add, left, card), card), right);
    }
    tree
}

/// How it differs from the classic game.
pub fn variant_in_words(Variant { ops, whole_steps, spare_cards }: Variant, lang: Lang) -> Vec<String> {
    let signs = ops.iter().map(Op::school_symbol).join(" ");
    let words = [
        (!ops.is_classic()).then(|| say!(lang, "signs {signs}", "运算 {signs}")),
        whole_steps.then(|| say!(lang, "whole steps", "每步为整数")),
        spare_cards.then(|| say!(lang, "spare cards", "牌可不用完")),
    ];
    words.into_iter().flatten().collect()
}

fn heading(title: &str) -> Markup {
    html! { @if title.len() > SHORT_TITLE_BYTES { h1.long { (title) } } @else { h1 { (title) } } }
}

fn card(face: &Face) -> Markup {
    html! {
        @if let Some(suit) = face.suit {
            // The variation selector keeps a phone from drawing the suit as an emoji.
            .card.red[face.is_red()] { span { (face.rank) } span.suit { (suit) "\u{FE0E}" } span { (face.rank) } }
        } @else {
            .card.tile { (face.rank) }
        }
    }
}
