//! Charts, drawn at a phone's width and scaled from there. The page's style sheet colours them.

use std::collections::BTreeMap;

use itertools::Itertools;
use make24::Share;
use maud::{Markup, html};

use crate::output::{Bar, percent};

const WIDTH: usize = 350;
const ROW: usize = 20;
/// About the width of a digit.
const GLYPH: usize = 7;

/// Charts `bars`, on the scale that fits `all`.
pub fn bar_chart(title: &str, bars: &[Bar], all: &[Bar]) -> Markup {
    let widest = |text: fn(&Bar) -> &str| GLYPH * (1 + all.iter().map(|bar| text(bar).len()).max().unwrap_or(0));
    let left = widest(|bar| &bar.label);
    let full = WIDTH.saturating_sub(left + widest(|bar| &bar.figure)).max(WIDTH / 5);
    html! {
        svg viewBox={ "0 0 " (left + full + widest(|bar| &bar.figure)) " " (ROW * bars.len()) } role="img" aria-label=(title) {
            @for (bar, top) in bars.iter().zip((0..).step_by(ROW)) {
                @let length = (bar.length * full as f64).ceil() as usize;
                text x=(left - 6) y=(top + 14) text-anchor="end" { (bar.label) }
                rect x=(left) y=(top + 3) width=(length) height=(ROW - 6) rx="2" {}
                text.figure x=(left + length + 5) y=(top + 14) { (bar.figure) }
            }
        }
    }
}

/// The shades run from the lowest share to the highest, so that differences show.
pub fn heat_map(cards: &[u16], by_pair: &BTreeMap<(u16, u16), Share>) -> Markup {
    const CELL: usize = 26;
    let (low, high) = by_pair.values().map(|share| share.fraction()).minmax().into_option().unwrap_or_default();
    let places = || cards.iter().zip((CELL..).step_by(CELL));
    let side = CELL * (cards.len() + 1);
    html! {
        svg viewBox={ "0 0 " (side) " " (side) } role="img" aria-label="Solvability by pair of cards" text-anchor="middle" {
            @for (&a, y) in places() {
                text.figure x=(CELL / 2) y=(y + 17) { (a) }
                text.figure x=(y + CELL / 2) y="18" { (a) }
                @for (&b, x) in places() {
                    @if let Some(share) = by_pair.get(&(a.min(b), a.max(b))) {
                        @let heat = (share.fraction() - low) / (high - low).max(f64::EPSILON);
                        g {
                            title { (a) " and " (b) ": " (percent(share.solvable, share.total)) }
                            rect x=(x) y=(y) width=(CELL - 1) height=(CELL - 1) opacity=(format!("{:.2}", 0.06 + 0.94 * heat * heat)) {}
                            text.strong[heat > 0.8] x=(x + CELL / 2) y=(y + 17) font-size="11" { (format!("{:.0}", 100.0 * share.fraction())) }
                        }
                    }
                }
            }
        }
    }
}
