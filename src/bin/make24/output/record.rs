//! A hand as `query`, `solve`, `list` and `deal` print it.

use std::cell::RefCell;
use std::fmt;
use std::io::{self, Write};

use itertools::Itertools;
use make24::{Lang, Record, RecordView, Row, Rules, Solution, Variant};
use serde::Serialize;

use super::rows::{Csv, Render};
use crate::args::LangArg;
use crate::text::counted;

/// As `say!`, but straight to the output: in a large file, a string for each line adds up.
macro_rules! write_in {
    ($out:expr, $lang:expr, $en:literal, $zh:literal $(,)?) => {
        if $lang == Lang::Zh { write!($out, $zh) } else { write!($out, $en) }
    };
}

#[derive(clap::Args)]
pub struct DetailArgs {
    #[command(flatten)]
    pub extras: make24::Detail,
    #[command(flatten)]
    pub lang: LangArg,
}

impl DetailArgs {
    /// The CSV header.
    pub fn columns(&self) -> String {
        let extra = self.extras.steps.then_some(",steps").or(self.extras.hint.map(|_| ",hint"));
        Shown::columns() + extra.unwrap_or_default()
    }

    /// Steps need the full layout, whichever is asked for.
    pub fn view(&self, record: Record, layout: Layout) -> make24::Result<Shown> {
        let layout = if self.extras.steps { Layout::Full } else { layout };
        Ok(Shown { view: self.extras.view(record, self.lang.lang)?, layout, lang: self.lang.lang })
    }
}

/// How a hand is laid out as text.
#[derive(Clone, Copy)]
pub enum Layout {
    /// One line, with the hand padded to this width.
    Line(usize),
    /// As `Line`, for one of a hand's many targets, which takes the hand's place.
    Target(usize),
    Full,
}

#[derive(Serialize)]
#[serde(transparent)]
pub struct Shown {
    pub view: RecordView,
    #[serde(skip)]
    pub layout: Layout,
    #[serde(skip)]
    pub lang: Lang,
}

impl Shown {
    /// The CSV header, with no extras.
    pub fn columns() -> String {
        Row::COLUMNS.join(",") + ",target,error"
    }

    fn write_headline(&self, out: &mut impl Write) -> io::Result<()> {
        let (record, lang) = (&self.view.record, self.lang);
        let (hand, target, count) = (record.hand(), record.target(), record.solutions().len());
        match record.level().zip(record.difficulty()) {
            Some((level, difficulty)) => {
                let (solutions, difficulty) = (counted(count, "solution"), tenths(difficulty));
                write_in!(
                    out,
                    lang,
                    "{hand} makes {target}: {solutions}, level {level} (difficulty {difficulty})\n",
                    "{hand} 能算出 {target}：共 {count} 种解法，{level} 级（难度 {difficulty}）\n",
                )
            }
            None if count > 0 => write_in!(out, lang, "{hand} makes {target}\n", "{hand} 能算出 {target}\n"),
            None => write_in!(out, lang, "{hand} can't make {target}: no solution\n", "{hand} 算不出 {target}：无解\n"),
        }
    }

    fn write_line(&self, label: fmt::Arguments, out: &mut impl Write) -> io::Result<()> {
        let (record, lang) = (&self.view.record, self.lang);
        write!(out, "{label}  ")?;
        if let Some((level, difficulty)) = record.level().zip(record.difficulty().map(tenths)) {
            let count = record.solutions().len();
            let solutions = counted(count, "solution");
            write_in!(
                out,
                lang,
                "level {level}  {difficulty:>5}  {solutions:>13}  ",
                "{level} 级  难度 {difficulty:>5}  {count:>3} 种解法  "
            )?;
        }
        match record.solutions().first() {
            Some(solution) => writeln!(out, "{}", written(solution, lang)),
            None => write_in!(out, lang, "no solution\n", "无解\n"),
        }
    }

    fn write_solutions(&self, out: &mut impl Write) -> io::Result<()> {
        let solutions = self.view.record.solutions();
        let length = |text: &str| if self.lang == Lang::Zh { text.chars().count() } else { text.len() };
        let width = solutions.iter().map(|solution| length(&written(solution, self.lang))).max().unwrap_or(0);
        let mut line = String::with_capacity(80);
        for solution in solutions {
            let text = written(solution, self.lang);
            line.clear();
            line.extend(["  ", &text]);
            for (i, technique) in solution.techniques().iter().enumerate() {
                (0..if i == 0 { width - length(&text) + 3 } else { 1 }).for_each(|_| line.push(' '));
                line.push_str(&technique.label(self.lang));
            }
            line.push('\n');
            out.write_all(line.as_bytes())?;
            if self.view.has_steps {
                writeln!(out, "    {}", solution.working())?;
            }
        }
        Ok(())
    }
}

/// Chinese pupils know × and ÷, and not `*` and `/`.
fn written(solution: &Solution, lang: Lang) -> std::borrow::Cow<'_, str> {
    if lang == Lang::Zh { solution.expr().school().into() } else { solution.as_str().into() }
}

/// To one decimal place. Formatting a float that way would be most of the time of a look-up.
fn tenths(difficulty: f64) -> String {
    let tenths = (10.0 * difficulty).round() as u32;
    [itoa::Buffer::new().format(tenths / 10), ".", itoa::Buffer::new().format(tenths % 10)].concat()
}

/// The length of the longest hand that the rules deal, as text.
pub fn hand_width(rules: &Rules) -> usize {
    let highest = rules.deck().cards().rev().flat_map(|card| std::iter::repeat_n(card, rules.deck().copies(card)));
    highest.take(rules.cards()).join(" ").len()
}

impl Render for Shown {
    fn text(&self, out: &mut impl Write) -> io::Result<()> {
        let (hand, target, lang) = (self.view.record.hand(), self.view.record.target(), self.lang);
        match (self.layout, self.view.hint.as_deref()) {
            (Layout::Line(width), _) => self.write_line(format_args!("{hand:width$}"), out)?,
            (Layout::Target(width), Some(hint)) => writeln!(out, "{target:width$}  {hint}")?,
            (Layout::Target(width), None) => self.write_line(format_args!("{target:width$}"), out)?,
            (Layout::Full, Some(hint)) => write_in!(out, lang, "{hand}: {hint}\n", "{hand}：{hint}\n")?,
            (Layout::Full, None) => {
                self.write_headline(out)?;
                self.write_solutions(out)?;
            }
        }
        self.view.nearest.iter().try_for_each(|nearest| {
            let (value, solution) = (nearest.value, nearest.solution);
            let solution: &dyn fmt::Display = if lang == Lang::Zh { &solution.school() } else { &solution };
            write_in!(
                out,
                lang,
                "  the nearest whole number: {solution} = {value}\n",
                "  最接近的整数：{solution} = {value}\n"
            )
        })
    }

    fn csv(&self, out: &mut Csv) -> io::Result<()> {
        let (record, hint) = (&self.view.record, self.view.hint.as_deref());
        let steps = self.view.has_steps.then(|| record.solutions().first().map(Solution::working).unwrap_or_default());
        let shuffled = self.view.shuffled.as_ref().map(|cards| cards.iter().join(" "));
        thread_local! {
            static ROW: RefCell<Row> = RefCell::default();
        }
        ROW.with_borrow_mut(|row| {
            row.set_hand(record);
            let cells = row.cells().zip(Row::COLUMNS).map(|(cell, &column)| match column {
                "hand" => shuffled.as_deref().unwrap_or(cell),
                "solution" if hint.is_some() => "",
                _ => cell,
            });
            out.row(cells.chain([itoa::Buffer::new().format(record.target()), ""]).chain(hint.or(steps.as_deref())))
        })
    }

    fn variant(&self) -> Option<Variant> {
        Some(self.view.record.variant())
    }
}
