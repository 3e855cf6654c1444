//! The statistics as one web page that needs no network.

use make24::{Database, Hand, Lang, Result, Stats};
use maud::{DOCTYPE, Markup, PreEscaped, html};
use serde_json::json;

use super::chart::{self, Chart};
use super::commands::Commands;
use super::heat_map::HeatMap;
use super::sentences::{self, Headline, Note};
use crate::output::percent;
use crate::text::grouped;

/// The most hands and solutions, together, that the page carries for its look-up box: some 5 MB.
const MAX_CARRIED: u64 = 250_000;

pub fn page(stats: &Stats, database: &Database, commands: &Commands) -> Result<Markup> {
    let solutions = stats.rated.as_ref().map_or(stats.hands.solvable, |rated| rated.solutions);
    let has_box = stats.hands.total + solutions <= MAX_CARRIED;
    let mut left_out = sentences::left_out(stats, commands);
    if !has_box {
        left_out.push(Note::with_command(
            "The look-up box is left out, because the table is too large for a page. To answer a hand, run:",
            commands.solve_example(),
        ));
    }
    Ok(html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (sentences::title(stats)) }
                style { (PreEscaped(include_str!("report.css"))) }
            }
            body {
                header {
                    h1 { (sentences::title(stats)) }
                    p { (stats.rules.in_words(Lang::En)) }
                }
                main {
                    @if has_box { (look_up_box(stats, commands)) }
                    (shares(stats))
                    (charts(stats))
                    @if !left_out.is_empty() {
                        section { h2 { "Left out" } @for each in &left_out { (note(each)) } }
                    }
                    @if let Some(rated) = &stats.rated {
                        @let command = commands.list_needing_fractions();
                        (hand_list("Hands that need a fraction", &rated.fraction_hands, rated.needs_fractions, command))
                    }
                    (hand_list("Unsolvable hands", &stats.unsolvable_hands, stats.unsolvable(), commands.list_unsolvable()))
                }
                footer { "Computed exactly by make24." }
                // Last, so that the page can be read while a large table loads.
                @if has_box { (look_up_scripts(database, commands)?) }
            }
        }
    })
}

fn shares(stats: &Stats) -> Markup {
    html! {
        p.summary { (sentences::summary(stats)) }
        .row.shares {
            @for Headline { share, unit, meaning } in sentences::headlines(stats) {
                section {
                    p { strong { (percent(share.solvable, share.total)) } " of " (unit) " are solvable" }
                    p.caption { (grouped(share.solvable)) " of " (grouped(share.total)) ", where " (meaning) "." }
                }
            }
        }
    }
}

fn charts(stats: &Stats) -> Markup {
    let cards = stats.rules.deck().cards().collect();
    let heat_map = stats.by_pair.as_ref().and_then(|by_pair| HeatMap::new(cards, by_pair));
    html! {
        .cards.row[heat_map.as_ref().is_some_and(HeatMap::is_narrow)] {
            (bar_chart(&chart::by_card(stats)))
            @if let Some(heat_map) = &heat_map { (heat_map.markup()) }
        }
        @for group in chart::groups(stats) {
            .row { @for chart in &group { (bar_chart(chart)) } }
        }
    }
}

/// It is a table, so that a screen reader gets its figures and its text keeps its size.
fn bar_chart(chart: &Chart) -> Markup {
    html! {
        section {
            h2 { (chart.title) }
            p.caption { (chart.caption) }
            .scrolls {
                table.chart aria-label=(chart.title) {
                    thead {
                        tr {
                            th scope="col" { (chart.label_column) }
                            td aria-hidden="true" {}
                            @for column in &chart.figure_columns { th scope="col" { (column) } }
                        }
                    }
                    tbody {
                        @for bar in chart.bars() {
                            tr {
                                th scope="row" { (bar.label) }
                                td.bar aria-hidden="true" { div style=(format!("width:{:.1}%", 100.0 * bar.length)) {} }
                                @for figure in &bar.figures { td { (figure) } }
                            }
                        }
                    }
                }
            }
            @if chart.further_rows().len() > 0 {
                details {
                    summary { (grouped(chart.further_rows().len())) " more" }
                    ul { @for row in chart.further_rows() { li { (row) } } }
                }
            }
            @if !chart.glossary.is_empty() {
                dl { @for (term, meaning) in &chart.glossary { div { dt { (term) } " " dd { (meaning) } } } }
            }
        }
    }
}

fn note(note: &Note) -> Markup {
    html! { p.note { (note.sentence) @if let Some(command) = &note.command { " " code.command { (command) } } } }
}

/// `hands` are the first of `total`, and `command` lists them all.
fn hand_list(title: &str, hands: &[Hand], total: u64, command: String) -> Markup {
    html! {
        @if total > 0 {
            section {
                h2 { (title) ": " (grouped(total)) }
                @if (hands.len() as u64) < total {
                    @let sentence = format!("These are the first {}. To list them all, run:", grouped(hands.len()));
                    (note(&Note::with_command(sentence, command)))
                }
                ul { @for hand in hands { li { (hand) } } }
            }
        }
    }
}

fn look_up_box(stats: &Stats, commands: &Commands) -> Markup {
    let without_scripts =
        "This box needs JavaScript, which is off here. Open the page in a browser that allows it, or run:";
    html! {
        section #look-up {
            h2 { label for="hand" { "Look up a hand" } }
            input #hand type="text" placeholder=(stats.rules.example_hand()) autocomplete="off" spellcheck="false";
            output #answer for="hand" {}
            noscript { (note(&Note::with_command(without_scripts, commands.solve_example()))) }
        }
    }
}

/// The table that the box answers from, and the script that reads it.
fn look_up_scripts(database: &Database, commands: &Commands) -> Result<Markup> {
    let mut hands = Vec::new();
    for record in database.records() {
        let record = record?;
        hands.push(json!([record.hand().to_string(), [record.level(), record.solutions()]]));
    }
    // Only numbers, operators and fixed names go in, so nothing can close the script element.
    let table = json!({ "rules": database.rules(), "solveFlags": commands.solve_flags(), "hands": hands });
    Ok(html! {
        script #table type="application/json" { (PreEscaped(table.to_string())) }
        script type="module" { (PreEscaped(include_str!("report.js"))) }
    })
}
