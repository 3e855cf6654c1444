//! The statistics as one web page that needs no network.

use make24::{Database, Hand, Result, Solution, Stats};
use maud::{DOCTYPE, Markup, PreEscaped, html};
use serde_json::{Map, json};

use super::section::{Section, sections, summary};
use super::svg::{bar_chart, heat_map};
use crate::output::percent;
use crate::text::grouped;

/// The most hands and solutions, together, that the page carries for its look-up box: some 5 MB.
const MAX_CARRIED: u64 = 250_000;

pub fn page(stats: &Stats, database: &Database) -> Result<Markup> {
    let rules = database.rules();
    let title = format!("Making {}", rules.target());
    let is_small =
        stats.hands.total + stats.rated.as_ref().map_or(stats.hands.solvable, |rated| rated.solutions) <= MAX_CARRIED;
    let look_up = is_small.then(|| look_up_box(database)).transpose()?;
    let shares = [
        (stats.hands, "of hands", "Each set of values counts once."),
        (stats.deals, "of real deals", "Hands come as often as a shuffled deck gives them."),
        (stats.draws, "of ordered draws", "Each ordered pick of values counts once."),
    ];
    let body = html! {
        header {
            h1 { (title) }
            p { (rules.dealing()) ". " (summary(stats)) }
        }
        main {
            .shares {
                @for (share, what, meaning) in shares {
                    section {
                        p { strong { (percent(share.solvable, share.total)) } " " (what) " are solvable" }
                        p.caption { (grouped(share.solvable)) " of " (grouped(share.total)) ". " (meaning) }
                    }
                }
            }
            @if let Some(look_up) = look_up { (look_up) }
            .charts {
                @if let Some(by_pair) = stats.by_pair.as_ref().filter(|by_pair| !by_pair.is_empty()) {
                    section {
                        h2 { "Solvability by pair of cards" }
                        p.caption { "The solvable share of the hands that hold both cards, in percent." }
                        (heat_map(&Vec::from_iter(rules.deck().cards()), by_pair))
                    }
                }
                @for section in sections(stats).iter().skip(1) { (chart(section)) }
            }
            @if let Some(rated) = &stats.rated {
                (hand_list("Hands that need a fraction", &rated.fraction_hands, rated.needs_fractions))
            }
            (hand_list("Unsolvable hands", &stats.unsolvable_hands, stats.unsolvable()))
            @if !stats.left_out.is_empty() || !is_small {
                section {
                    h2 { "Left out" }
                    @for why in &stats.left_out { p { (why) } }
                    @if !is_small { p { "The look-up box: the table is too large for a page, so use make24 query." } }
                }
            }
        }
        footer { "Computed exactly by make24." }
    };
    Ok(html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                style { (PreEscaped(include_str!("report.css"))) }
            }
            body { (body) }
        }
    })
}

fn chart(section: &Section) -> Markup {
    let bars = section.bars();
    let (charted, rest) = bars.split_at(bars.len().min(section.charted));
    html! {
        section {
            h2 { (section.title) }
            p.caption { (section.caption) }
            (bar_chart(section.title, charted, &bars))
            @if !rest.is_empty() {
                details {
                    summary { (grouped(rest.len())) " more" }
                    (bar_chart(section.title, rest, &bars))
                }
            }
        }
    }
}

fn hand_list(title: &str, hands: &[Hand], total: u64) -> Markup {
    html! {
        section {
            h2 { (title) ": " (grouped(total)) }
            @if (hands.len() as u64) < total { p.caption { "The first " (grouped(hands.len())) "." } }
            ul.hands tabindex="0" { @for hand in hands { li { (hand) } } }
        }
    }
}

fn look_up_box(database: &Database) -> Result<Markup> {
    let rules = database.rules();
    let mut hands = Map::new();
    for record in database.records() {
        let record = record?;
        hands.insert(
            record.hand().to_string(),
            json!([record.level(), Vec::from_iter(record.solutions().iter().map(Solution::as_str))]),
        );
    }
    let letters: Map<_, _> =
        "ATJQK".chars().map(String::from).zip(rules.read_cards("A T J Q K")?.into_iter().map(Into::into)).collect();
    // Only numbers, operators and the names here go in, so nothing can close the script element.
    let table = json!({ "target": rules.target(), "cards": rules.cards(), "letters": letters, "hands": hands });
    Ok(html! {
        section {
            h2 { label for="hand" { "Look up a hand" } }
            input #hand type="text" placeholder=(rules.example_hand()) maxlength="100" autocomplete="off" spellcheck="false";
            output #answer for="hand" {}
            script #table type="application/json" { (PreEscaped(table.to_string())) }
            script { (PreEscaped(include_str!("report.js"))) }
        }
    })
}
