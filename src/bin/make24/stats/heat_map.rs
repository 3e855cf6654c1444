//! The report's heat map of pairs of cards.

use std::collections::BTreeMap;

use itertools::Itertools;
use make24::Share;
use maud::{Markup, html};

use crate::output::percent_to;

const TITLE: &str = "Solvability by pair of cards";
/// The room between two columns, in digits.
const COLUMN_GAP: f64 = 0.7;
/// A map of up to this many digits across fits half a page.
const MAX_NARROW_WIDTH: f64 = 45.0;
/// How many shades the legend shows.
const LEGEND_SHADES: u32 = 5;

pub struct HeatMap<'a> {
    cards: Vec<u16>,
    by_pair: &'a BTreeMap<(u16, u16), Share>,
    /// The shades run from the lowest share to the highest, so that differences show.
    lowest: Share,
    highest: Share,
}

impl<'a> HeatMap<'a> {
    /// `None` if no hand holds a pair, as when a hand is one card.
    pub fn new(cards: Vec<u16>, by_pair: &'a BTreeMap<(u16, u16), Share>) -> Option<Self> {
        let (&lowest, &highest) = by_pair.values().minmax_by_key(|share| share.fraction()).into_option()?;
        Some(Self { cards, by_pair, lowest, highest })
    }

    /// Whether it fits beside another chart.
    pub fn is_narrow(&self) -> bool {
        self.width() <= MAX_NARROW_WIDTH
    }

    /// The style sheet uses `--digits` to fit the map on paper, and to show the cue just when the map scrolls.
    pub fn markup(&self) -> Markup {
        html! {
            section.heat style=(format!("--digits:{:.1}", self.width())) {
                h2 { (TITLE) }
                p.caption { "The solvable share of the hands that hold both cards, in percent. Each set of values counts once." }
                (self.legend())
                p.cue { span { "Scroll sideways for the higher cards →" } }
                .scrolls tabindex="0" role="group" aria-label=(TITLE) {
                    table aria-label=(TITLE) {
                        thead { tr { td {} @for card in &self.cards { th scope="col" { (card) } } } }
                        tbody {
                            @for &row in &self.cards {
                                tr { th scope="row" { (row) } @for &column in &self.cards { (self.cell(row, column)) } }
                            }
                        }
                    }
                }
            }
        }
    }

    fn cell(&self, row: u16, column: u16) -> Markup {
        let Some(&share) = self.by_pair.get(&(row.min(column), row.max(column))) else { return html! { td {} } };
        let range = (self.highest.fraction() - self.lowest.fraction()).max(f64::EPSILON);
        html! { td style=(shade((share.fraction() - self.lowest.fraction()) / range)) { (whole_percent(share)) } }
    }

    fn legend(&self) -> Markup {
        let (lowest, highest) = (whole_percent(self.lowest), whole_percent(self.highest));
        let has_blanks = self.cards.iter().any(|&card| !self.by_pair.contains_key(&(card, card)));
        html! {
            p.caption.legend {
                @if self.lowest.fraction() == self.highest.fraction() {
                    "Every pair has " (lowest) "%."
                } @else {
                    "Lowest " (lowest) "% "
                    span.shades role="img" aria-label="The shade grows stronger with the share" {
                        @for step in 0..LEGEND_SHADES { span style=(shade(f64::from(step) / f64::from(LEGEND_SHADES - 1))) {} }
                    }
                    " highest " (highest) "%."
                }
                @if has_blanks { " A blank is a pair that no hand holds." }
            }
        }
    }

    /// The least width of the table, in digits. Its columns are equal, and the first holds the rows' cards.
    fn width(&self) -> f64 {
        let texts =
            self.by_pair.values().map(|&share| whole_percent(share)).chain(self.cards.iter().map(u16::to_string));
        let longest = texts.map(|text| text.len()).max().unwrap_or(0);
        (self.cards.len() + 1) as f64 * (longest as f64 + COLUMN_GAP)
    }
}

fn whole_percent(share: Share) -> String {
    percent_to(0, share.solvable, share.total)
}

/// The style of a share that lies this far from the lowest (0) to the highest (1).
/// Squaring spreads out the high shares, where most pairs are.
fn shade(place: f64) -> String {
    format!("--shade:{:.2}", place * place)
}
