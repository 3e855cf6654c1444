//! A chart as a picture.
//!
//! It has a background of its own, so it reads on a page of any colour. It uses attributes and no style sheet, since
//! editors and word processors obey only those.

use itertools::Itertools;
use make24::text::grouped;
use maud::{Markup, html};

use super::{Chart, Page, Part, Shape, wrap};

/// All lengths are in pixels.
const WIDTH: f64 = 560.0;
const MARGIN: f64 = 20.0;
const FONT_SIZE: f64 = 14.0;
/// The width of a digit in the widest of the common fonts, and of the average letter of a sentence.
const DIGIT: f64 = 9.0;
const LETTER: f64 = 7.4;
/// The height of a line of text, and of a row of a chart.
const LINE: f64 = 19.0;
const ROW: f64 = 24.0;
const GAP: f64 = 8.0;
const UPRIGHT_HEIGHT: f64 = 240.0;
/// The most steps along an axis of values.
const TICK_STEPS: f64 = 5.0;

/// These two show on white and on the report's dark page.
const BAR: &str = "#1f9482";
const MARK: &str = "#d9620d";
const SHADE: &str = "#38b09e";
const INK: &str = "#1f2426";

/// A chart with its axes, from the origin at the top left.
pub struct Plot {
    width: f64,
    height: f64,
    markup: Markup,
}

impl Plot {
    /// For a web page, whose font and text colour it takes.
    pub fn inline(self) -> Markup {
        let Self { width, height, markup } = self;
        html! { svg viewBox={ "0 0 " (width) " " (height) } font-size=(FONT_SIZE) fill="currentColor" { (markup) } }
    }
}

/// A file of its own: the first section's title and the sentences before its chart, the chart, and the page's subject.
pub fn picture(page: &Page) -> Option<String> {
    let section = page.sections.first()?;
    let plot = plot(section.chart()?, WIDTH);
    let title = format!("{}: {}", page.title, section.title.to_lowercase());
    let caption = section.parts.iter().map_while(|part| if let Part::Sentence(it) = part { Some(it) } else { None });
    let wrapped = |text: &String, letter: f64| wrap(text.split(' '), "", (plot.width / letter) as usize);
    // The title is bold and larger.
    let (heading, below) = (wrapped(&title, 1.4 * LETTER), wrapped(&page.subject, LETTER));
    let above = caption.flat_map(|sentence| wrapped(sentence, LETTER)).collect_vec();
    let depth = |lines: &[String]| LINE * lines.len() as f64 + GAP;
    let lines = |lines: &[String], top: f64| {
        html! { @for (i, line) in (0..).zip(lines) { (text(0.0, top + LINE * (f64::from(i) + 0.5), "start", line)) } }
    };
    let plot_top = depth(&heading) + depth(&above);
    let plot_bottom = plot_top + plot.height + GAP;
    let (width, height) = (plot.width + 2.0 * MARGIN, plot_bottom + depth(&below) + 2.0 * MARGIN - GAP);
    let markup = html! {
        svg xmlns="http://www.w3.org/2000/svg" width=(width) height=(height) viewBox={ "0 0 " (width) " " (height) }
            role="img" font-family="Helvetica, Arial, sans-serif" font-size=(FONT_SIZE) fill=(INK) {
            title { (title) }
            desc { (above.join(" ")) " " (page.subject) }
            rect width=(width) height=(height) rx=(GAP) fill="#fff" {}
            g transform={ "translate(" (MARGIN) " " (MARGIN) ")" } {
                g font-size=(FONT_SIZE + 3.0) font-weight="bold" { (lines(&heading, 0.0)) }
                g opacity="0.8" { (lines(&above, depth(&heading))) (lines(&below, plot_bottom)) }
                g transform={ "translate(0 " (plot_top) ")" } { (plot.markup) }
            }
        }
    };
    Some(markup.into_string() + "\n")
}

/// A chart whose labels need more than `width` is drawn wider.
pub fn plot(chart: &Chart, width: f64) -> Plot {
    match chart.shape {
        Shape::Bars => bars(chart, width),
        Shape::Upright(marked) => upright(chart, marked, width),
        Shape::Heat => heat_map(chart, width),
    }
}

fn bars(chart: &Chart, width: f64) -> Plot {
    let left = ROW + DIGIT * chart.label_width() as f64 + GAP;
    let longest_figure = chart.rows.iter().map(|row| row.figures[0].len()).fold(3, usize::max);
    let length = width - left - GAP - DIGIT * longest_figure as f64;
    let (x, bottom) = (|value: f64| left + length * value / chart.full, ROW * chart.rows.len() as f64);
    let markup = html! {
        @for tick in ticks(chart.full) {
            (grid_line(format!("M{:.1} 0V{bottom}", x(tick))))
            (text(x(tick), bottom + ROW / 2.0, "middle", &grouped(tick)))
        }
        @for (i, row) in (0..).zip(&chart.rows) {
            @let (y, end) = (ROW * (f64::from(i) + 0.5), x(row.values[0]));
            (text(left - GAP, y, "end", &row.label))
            path d=(format!("M{left} {y}H{end:.1}")) stroke=(BAR) stroke-width=(ROW - GAP) {}
            (text(end + GAP, y, "start", &row.figures[0]))
        }
        (axis_names(chart.value_axis, left + length / 2.0, chart.label_axis, bottom))
    };
    Plot { width, height: bottom + 2.0 * ROW, markup }
}

fn upright(chart: &Chart, marked: Option<usize>, width: f64) -> Plot {
    let tallest = chart.rows.iter().map(|row| row.values[0]).fold(1.0, f64::max);
    let highest_tick = (tallest / round_step(tallest / TICK_STEPS)).ceil() * round_step(tallest / TICK_STEPS);
    let [label_width, tick_width] = [chart.label_width(), grouped(highest_tick).len()].map(|n| DIGIT * n as f64);
    let (left, right, bottom) = (ROW + tick_width + GAP, width - label_width / 2.0, ROW + UPRIGHT_HEIGHT);
    let pitch = (right - left) / chart.rows.len() as f64;
    let (x, y) = (|i: usize| left + pitch * (i as f64 + 0.5), |value| bottom - UPRIGHT_HEIGHT * value / highest_tick);
    // Thin bars touch, or they would shimmer.
    let thickness = if pitch < 4.0 { pitch } else { (0.8 * pitch).min(2.0 * ROW) };
    let bar = |i: usize, thickness: f64| {
        format!("M{:.2} {bottom}V{:.1}h{thickness:.2}V{bottom}z", x(i) - thickness / 2.0, y(chart.rows[i].values[0]))
    };
    // Labels that count up by one are shown at round numbers.
    let first = chart.rows[0].label.parse().unwrap_or(0);
    let step = round_step((label_width + 2.0 * GAP) / pitch) as usize;
    let markup = html! {
        @for tick in ticks(highest_tick) {
            (grid_line(format!("M{left} {:.1}H{right}", y(tick))))
            (text(left - GAP, y(tick), "end", &grouped(tick)))
        }
        path d=((0..chart.rows.len()).map(|i| bar(i, thickness)).join("")) fill=(BAR) {}
        @for (i, row) in chart.rows.iter().enumerate().filter(|(i, _)| (first + i) % step == 0) {
            (text(x(i), bottom + 2.0 * GAP, "middle", &row.label))
        }
        @if let Some(i) = marked {
            @let mark = format!("{}: {}", chart.rows[i].label, chart.rows[i].figures[0]);
            @let half = DIGIT * mark.len() as f64 / 2.0;
            path d=(bar(i, thickness.max(2.0))) fill=(MARK) {}
            path d=(format!("M{:.2} {bottom}V{LINE}", x(i))) stroke=(MARK) stroke-dasharray="3" {}
            g font-weight="bold" { (text(x(i).min(width - half), LINE / 2.0, "middle", &mark)) }
        }
        (axis_names(chart.label_axis, (left + right) / 2.0, chart.value_axis, bottom))
    };
    Plot { width, height: bottom + 2.0 * ROW, markup }
}

fn heat_map(chart: &Chart, width: f64) -> Plot {
    let (left, count) = (ROW + DIGIT * chart.label_width() as f64 + GAP, chart.columns.len() as f64);
    let cell = ((width - left) / count).floor().max(DIGIT * chart.column_widths()[0] as f64 + GAP);
    let (x, bottom) = (|column: u32| left + cell * (f64::from(column) + 0.5), ROW * chart.rows.len() as f64);
    let markup = html! {
        @for (i, row) in (0..).zip(&chart.rows) {
            @let y = ROW * (f64::from(i) + 0.5);
            (text(left - GAP, y, "end", &row.label))
            @for (column, (figure, value)) in (0..).zip(row.figures.iter().zip(&row.values)) {
                rect x=(x(column) - cell / 2.0) y=(y - ROW / 2.0) width=(cell - 1.0) height=(ROW - 1.0) fill=(SHADE)
                    fill-opacity=(format!("{:.2}", value / chart.full)) {}
                (text(x(column), y, "middle", figure))
            }
        }
        @for (column, name) in (0..).zip(&chart.columns) { (text(x(column), bottom + ROW / 2.0, "middle", name)) }
        (axis_names(chart.value_axis, left + cell * count / 2.0, chart.label_axis, bottom))
    };
    Plot { width: width.max(left + cell * count), height: bottom + 2.0 * ROW, markup }
}

/// One name lies under a chart that ends at `bottom`, with its middle at `x`. The other stands at its left.
fn axis_names(lying: &str, x: f64, standing: &str, bottom: f64) -> Markup {
    // Beside a chart of few rows, it must not rise into the caption.
    let middle = (bottom / 2.0).max(LETTER * standing.len() as f64 / 2.0);
    html! {
        g font-style="italic" {
            (text(x, bottom + 1.5 * ROW, "middle", lying))
            g transform="rotate(-90)" { (text(-middle, FONT_SIZE / 2.0, "middle", standing)) }
        }
    }
}

/// `y` is the middle of the line.
fn text(x: f64, y: f64, anchor: &str, text: &str) -> Markup {
    html! { text x=(format!("{x:.1}")) y=(format!("{:.1}", y + 0.35 * FONT_SIZE)) text-anchor=(anchor) { (text) } }
}

fn grid_line(path: String) -> Markup {
    html! { path d=(path) stroke="#888" stroke-opacity="0.3" {} }
}

/// Round values from 0 up to `full`.
fn ticks(full: f64) -> impl Iterator<Item = f64> {
    (0..).map(move |i| f64::from(i) * round_step(full / TICK_STEPS)).take_while(move |&tick| tick <= full)
}

/// The first of 1, 2, 5, 10, 20, 50 and so on that is at least this much.
fn round_step(least: f64) -> f64 {
    let mut steps = (0..).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10_f64.powi(power)));
    steps.find(|&step| step >= least).unwrap_or(least)
}
