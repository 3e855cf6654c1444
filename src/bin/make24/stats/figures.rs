//! The report's charts. They are tables, so a screen reader gets their figures, and text keeps its size.

use std::collections::BTreeMap;

use itertools::Itertools;
use make24::Share;
use maud::{Markup, html};

use super::section::Section;
use crate::output::percent_to;
use crate::text::grouped;

/// A heat map of up to this many cards fits a phone, or half a page.
pub const MAX_NARROW: usize = 14;

pub fn chart(section: &Section) -> Markup {
    html! {
        section {
            h2 { (section.title) }
            p.caption { (section.caption) }
            .scrolls {
                table.chart aria-label=(section.title) {
                    @if !section.columns.is_empty() {
                        thead { tr { td {} td aria-hidden="true" {} @for name in section.columns { th scope="col" { (name) } } } }
                    }
                    @for bar in section.charted() {
                        tr {
                            th scope="row" { (bar.label) }
                            td.bar aria-hidden="true" { div style=(format!("width:{:.1}%", 100.0 * bar.length)) {} }
                            @for figure in &bar.figures { td { (figure) } }
                        }
                    }
                }
            }
            @if section.rest().len() > 0 {
                details {
                    summary { (grouped(section.rest().len())) " more" }
                    ul { @for row in section.rest() { li { (row) } } }
                }
            }
            @if !section.glossary.is_empty() {
                dl { @for (term, meaning) in &section.glossary { div { dt { (term) } " " dd { (meaning) } } } }
            }
        }
    }
}

/// The shades run from the lowest share to the highest, so that differences show.
pub fn heat_map(cards: &[u16], by_pair: &BTreeMap<(u16, u16), Share>) -> Markup {
    const TITLE: &str = "Solvability by pair of cards";
    let (low, high) = by_pair.values().map(|share| share.fraction()).minmax().into_option().unwrap_or_default();
    let shade = |share: &Share| ((share.fraction() - low) / (high - low).max(f64::EPSILON)).powi(2);
    html! {
        section {
            h2 { (TITLE) }
            p.caption { "The solvable share of the hands that hold both cards, in percent. Each set of values counts once." }
            @if cards.len() > MAX_NARROW { p.caption.phone { "Scroll sideways for the higher cards." } }
            .scrolls tabindex="0" {
                table.heat aria-label=(TITLE) {
                    thead { tr { th {} @for card in cards { th scope="col" { (card) } } } }
                    @for &a in cards {
                        tr {
                            th scope="row" { (a) }
                            @for &b in cards {
                                @if let Some(share) = by_pair.get(&(a.min(b), a.max(b))) {
                                    td style=(format!("--share:{:.2}", shade(share))) {
                                        (percent_to(0, share.solvable, share.total))
                                    }
                                } @else {
                                    td {}
                                }
                            }
                        }
                    }
                }
            }
        }
    }
}
