//! A worksheet to print, with its answer key on a page of its own.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{Dealer, Face, instructions, lay_out};
use crate::game::Rules;
use crate::lang::Lang;
use crate::rating::Record;
use crate::text::say;

pub fn worksheet(puzzles: &[Record], rules: &Rules, dealer: &mut Dealer, lang: Lang) -> String {
    let (target, seed) = (rules.target(), dealer.seed());
    let title = say!(lang, "Make {target}", "巧算 {target} 点");
    let sheet = say!(lang, "Sheet {seed}", "编号 {seed}");
    let hands: Vec<Vec<Face>> = puzzles.iter().map(|puzzle| lay_out(&puzzle.hand, rules, dealer)).collect();
    let body = html! {
        section {
            header {
                h1 { (title) " " small { (sheet) } }
                span.blank { (say!(lang, "Name", "姓名")) }
                span.blank { (say!(lang, "Date", "日期")) }
            }
            p { (lang.join(&instructions(rules, lang))) }
            ol.puzzles {
                @for (number, faces) in (1..).zip(&hands) {
                    li {
                        .cards { b { (number) "." } @for face in faces { (card(face)) } }
                        .line { span {} "= " (target) }
                    }
                }
            }
        }
        section.key {
            header { h1 { (say!(lang, "Answer key", "参考答案")) " " small { (sheet) } } }
            p { (say!(lang, "Other answers can be right too.", "解法可能不止一种，算对即可。")) }
            table {
                @for ((number, faces), puzzle) in (1..).zip(&hands).zip(puzzles) {
                    tr {
                        th { (number) "." }
                        td { @for face in faces { (face.rank) " " } }
                        td { @if let Some(solution) = puzzle.solutions.first() { (solution.expr().school()) " = " (target) } }
                        td { @if let Some(level) = puzzle.level() { (say!(lang, "level {level}", "{level} 级")) } }
                    }
                }
            }
        }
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
            body { (body) }
        }
    };
    page.into_string()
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
