//! A page as a report: one file of HTML that needs no network.

use make24::text::grouped;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{Chart, Page, Part, Row, Section, Shape, svg};

/// The room between two columns of a heat map, in digits.
const COLUMN_GAP: f64 = 0.7;
/// A heat map of up to this many digits across fits half a page.
const MAX_NARROW_DIGITS: f64 = 60.0;
/// So does a list of up to this many items.
const MAX_NARROW_ITEMS: usize = 50;

/// `first` stands before the sections. `scripts` come last, so that the page can be read while they load.
pub fn report(page: &Page, [first, scripts]: [Markup; 2]) -> String {
    let markup = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (page.title) }
                style { (PreEscaped(include_str!("report.css"))) }
            }
            body {
                header { h1 { (page.title) } p { (page.subject) } }
                (first)
                nav aria-label="Sections" {
                    ul { @for each in &page.sections { li { a href={ "#" (each.name) } { (each.title) } } } }
                }
                main { @for each in &page.sections { (section(each)) } }
                footer { "Computed exactly by make24." }
                (scripts)
            }
        }
    };
    markup.into_string() + "\n"
}

fn section(section: &Section) -> Markup {
    let is_wide = section.parts.iter().any(|part| match part {
        Part::Chart(chart) if chart.shape == Shape::Heat => digits(chart) > MAX_NARROW_DIGITS,
        Part::Chart(chart) => chart.shape != Shape::Bars,
        Part::List(items) => items.len() > MAX_NARROW_ITEMS,
        _ => false,
    });
    let list = |items: &[String]| html! { ul { @for item in items { li { (item) } } } };
    html! {
        section.wide[is_wide] id=(section.name) {
            h2 { (section.title) }
            @for part in &section.parts {
                @match part {
                    Part::Sentence(sentence) => p { (sentence) },
                    Part::Command(command) => code.command { (command) },
                    Part::List(items) => (list(items)),
                    Part::More(items) => details { summary { (grouped(items.len())) " more" } (list(items)) },
                    Part::Chart(chart) => (figure(chart, &section.title)),
                }
            }
        }
    }
}

fn figure(chart: &Chart, title: &str) -> Markup {
    html! {
        @match chart.shape {
            Shape::Bars => (table(chart, title)),
            Shape::Upright(_) => {
                // A picture's text shrinks with it, so a phone gets one that is drawn narrow.
                .picture.narrow aria-hidden="true" { (svg::plot(chart, 320.0).inline()) }
                .picture.broad aria-hidden="true" { (svg::plot(chart, 1000.0).inline()) }
                details { summary { "The figures" } (table(chart, title)) }
            }
            // The style sheet uses `--digits` to fit the map on paper, and to show the cue just when the map scrolls.
            Shape::Heat => .heat style=(format!("--digits:{:.1}", digits(chart))) {
                p.cue aria-hidden="true" { "Scroll sideways for the higher cards →" }
                .scrolls tabindex="0" role="group" aria-label=(title) { (table(chart, title)) }
            },
        }
    }
}

/// A chart is a table, so that a screen reader gets its figures and its text keeps its size.
fn table(chart: &Chart, title: &str) -> Markup {
    let headings = [chart.label_axis].into_iter().chain(chart.columns.iter().map(String::as_str));
    let widths = format!("--label:{}ch;--figure:{}ch", chart.label_width(), chart.column_widths()[0]);
    html! {
        table.bars[chart.shape != Shape::Heat] aria-label=(title) style=(widths) {
            thead { tr { @for name in headings { th scope="col" { (name) } } } }
            tbody { @for row in &chart.rows { tr { th scope="row" { (row.label) } (cells(row, chart)) } } }
        }
    }
}

/// The style sheet draws a bar or a shade from `--size`, so no cell holds mere decoration.
fn cells(row: &Row, chart: &Chart) -> Markup {
    let size = |column: usize| row.values.get(column).map(|value| format!("--size:{:.3}", value / chart.full));
    html! { @for (column, figure) in row.figures.iter().enumerate() { td style=[size(column)] { span { (figure) } } } }
}

/// The least width of a heat map. Its columns are equal, and the first holds the rows' labels.
fn digits(chart: &Chart) -> f64 {
    chart.column_widths().iter().map(|&width| width as f64 + COLUMN_GAP).sum::<f64>() + 4.0
}
