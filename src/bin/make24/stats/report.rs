//! The statistics as one web page that needs no network.

use make24::{Database, Hand, Lang, Record, Result, Stats};
use maud::{DOCTYPE, Markup, PreEscaped, html};
use serde_json::json;

use super::figures::{MAX_NARROW, chart, heat_map};
use super::section::{by_card, groups, headlines, summary, title};
use crate::output::percent;
use crate::text::grouped;

/// The most hands and solutions, together, that the page carries for its look-up box: some 5 MB.
const MAX_CARRIED: u64 = 250_000;

pub fn page(stats: &Stats, database: &Database) -> Result<Markup> {
    let carried = stats.hands.total + stats.rated.as_ref().map_or(stats.hands.solvable, |rated| rated.solutions);
    let look_up = (carried <= MAX_CARRIED).then(|| look_up_box(database)).transpose()?;
    let mut left_out = stats.left_out();
    left_out.extend(look_up.is_none().then(|| "The look-up box: the table is too large, so use make24 query.".into()));
    Ok(html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title(stats)) }
                style { (PreEscaped(include_str!("report.css"))) }
            }
            body {
                header {
                    h1 { (title(stats)) }
                    p { (stats.rules.in_words(Lang::En)) }
                }
                main {
                    @if let Some(look_up) = look_up { (look_up) }
                    (charts(stats))
                    @if !left_out.is_empty() {
                        section { h2 { "Left out" } @for why in &left_out { p { (why) } } }
                    }
                    @if let Some(rated) = &stats.rated {
                        (hand_list("Hands that need a fraction", &rated.fraction_hands, rated.needs_fractions, "--needs-fractions"))
                    }
                    (hand_list("Unsolvable hands", &stats.unsolvable_hands, stats.unsolvable(), "--unsolvable"))
                }
                footer { "Computed exactly by make24." }
            }
        }
    })
}

fn charts(stats: &Stats) -> Markup {
    let cards = Vec::from_iter(stats.rules.deck().cards());
    let by_pair = stats.by_pair.as_ref().filter(|by_pair| !by_pair.is_empty());
    html! {
        p.summary { (summary(stats)) }
        .row.shares {
            @for (share, name, meaning) in headlines(stats) {
                section {
                    p { strong { (percent(share.solvable, share.total)) } " of " (name) " are solvable" }
                    p.caption { (grouped(share.solvable)) " of " (grouped(share.total)) ", where " (meaning) "." }
                }
            }
        }
        .row[cards.len() <= MAX_NARROW] {
            (chart(&by_card(stats)))
            @if let Some(by_pair) = by_pair { (heat_map(&cards, by_pair)) }
        }
        @for group in groups(stats) {
            .row { @for section in &group { (chart(section)) } }
        }
    }
}

fn hand_list(title: &str, hands: &[Hand], total: u64, filter: &str) -> Markup {
    html! {
        section {
            h2 { (title) ": " (grouped(total)) }
            @if (hands.len() as u64) < total {
                p.caption { "The first " (grouped(hands.len())) ". The command make24 list " (filter) " prints them all." }
            }
            ul { @for hand in hands { li { (hand) } } }
        }
    }
}

fn look_up_box(database: &Database) -> Result<Markup> {
    let entry = |record: Record| json!([record.hand().to_string(), [record.level(), record.solutions()]]);
    let hands: Vec<_> = database.records().map(|record| record.map(entry)).collect::<Result<_>>()?;
    // Only numbers, operators and fixed names go in, so nothing can close the script element.
    let table = json!({ "rules": database.rules(), "hands": hands });
    Ok(html! {
        section #look-up {
            h2 { label for="hand" { "Look up a hand" } }
            input #hand type="text" placeholder=(database.rules().example_hand()) maxlength="200" autocomplete="off" spellcheck="false";
            output #answer for="hand" {}
            script #table type="application/json" { (PreEscaped(table.to_string())) }
            script type="module" { (PreEscaped(include_str!("report.js"))) }
        }
    })
}
