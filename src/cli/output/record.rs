//! A hand as `query`, `solve`, `list` and `deal` print it.

use std::io::{self, Write};

use itertools::Itertools;
use serde::Serialize;

use super::{Csv, Format, Render, Sink};
use crate::cli::args::LangArg;
use crate::database::row::{HAND_COLUMNS, write_hand_cells};
use crate::error::Result;
use crate::rating::HINTS;
use crate::record::{Rating, Record, Solution, Solutions};
use crate::solve::Nearest;
use crate::technique::Technique;
use crate::text::{Lang, counted, say};

#[derive(clap::Args)]
pub struct DetailArgs {
    /// Show each solution step by step
    #[arg(long)]
    steps: bool,
    /// A hint in place of the solutions: 1 names the method, 2 adds the last step, 3 the first
    #[arg(long, value_name = "1..3", value_parser = clap::value_parser!(u8).range(1..=i64::from(HINTS)), conflicts_with = "steps")]
    pub hint: Option<u8>,
    #[command(flatten)]
    lang: LangArg,
}

impl DetailArgs {
    pub fn sink(&self, format: Format) -> Sink {
        let extra = [(self.steps, ",steps"), (self.hint.is_some(), ",hint")];
        RecordView::sink(format, extra.iter().find(|(is_asked, _)| *is_asked).map_or("", |(_, column)| column))
    }

    pub fn view(&self, record: Record) -> Result<RecordView> {
        let lang = self.lang.lang;
        let detail = match self.hint {
            Some(level) => Detail::Hint(record.hint(level, lang)?),
            None if self.steps => Detail::Steps,
            None => Detail::Solutions,
        };
        Ok(RecordView { record, detail, lang, nearest: None })
    }
}

/// How much is shown. The first three differ only as text.
pub enum Detail {
    /// The cards alone, which makes a file of hands.
    Puzzle,
    /// One line, with the hand padded to this width.
    Line(usize),
    Solutions,
    Steps,
    Hint(String),
}

pub struct RecordView {
    record: Record,
    detail: Detail,
    lang: Lang,
    pub nearest: Option<Nearest>,
}

impl RecordView {
    pub fn new(record: Record, detail: Detail) -> Self {
        Self { record, detail, lang: Lang::En, nearest: None }
    }

    pub fn sink(format: Format, extra_columns: &str) -> Sink {
        Sink::new(format, &format!("{HAND_COLUMNS},target,error{extra_columns}"))
    }

    fn headline(&self) -> String {
        let (record, lang) = (&self.record, self.lang);
        let (hand, target, count) = (record.hand, record.target, record.solutions.len());
        match record.rating {
            Some(Rating { tenths, level, .. }) => {
                let (solutions, units, tenth) = (counted(count, "solution"), tenths / 10, tenths % 10);
                say!(
                    lang,
                    "{hand} makes {target}: {solutions}, level {level} (difficulty {units}.{tenth})",
                    "{hand} 能算出 {target}：共 {count} 种解法，{level} 级（难度 {units}.{tenth}）",
                )
            }
            None if count > 0 => say!(lang, "{hand} makes {target}", "{hand} 能算出 {target}"),
            None => say!(lang, "{hand} can't make {target}: no solution", "{hand} 算不出 {target}：无解"),
        }
    }

    fn write_line(&self, width: usize, out: &mut impl Write) -> io::Result<()> {
        let record = &self.record;
        write!(out, "{:width$}  ", record.hand)?;
        if let Some((level, difficulty)) = record.level().zip(record.difficulty()) {
            write!(out, "level {level}  {difficulty:5.1}  {:>13}  ", counted(record.solutions.len(), "solution"))?;
        }
        writeln!(out, "{}", record.solutions.first().map_or("no solution", Solution::as_str))
    }

    fn write_solutions(&self, out: &mut impl Write) -> io::Result<()> {
        let solutions = &self.record.solutions;
        let width = solutions.iter().map(|solution| solution.text.len()).max().unwrap_or(0);
        for solution in solutions {
            let mut line = String::with_capacity(80);
            line.extend(["  ", &solution.text]);
            if !solution.techniques.is_empty() {
                line.extend(std::iter::repeat_n(' ', width - solution.text.len() + 3));
                Technique::write_all(&solution.techniques, &mut line);
            }
            line.push('\n');
            out.write_all(line.as_bytes())?;
            if matches!(self.detail, Detail::Steps) {
                writeln!(out, "    {}", working(solution))?;
            }
        }
        Ok(())
    }
}

/// The steps on one line, as `check` reads them. A lone card has none, and stands for itself.
fn working(solution: &Solution) -> String {
    let steps = solution.steps();
    if steps.is_empty() { solution.text.clone() } else { steps.iter().join(", ") }
}

impl Render for RecordView {
    fn text(&self, out: &mut impl Write) -> io::Result<()> {
        match &self.detail {
            Detail::Puzzle => return writeln!(out, "{}", self.record.hand),
            Detail::Line(width) => return self.write_line(*width, out),
            Detail::Hint(hint) => writeln!(out, "{}: {hint}", self.record.hand)?,
            Detail::Solutions | Detail::Steps => {
                writeln!(out, "{}", self.headline())?;
                self.write_solutions(out)?;
            }
        }
        self.nearest.iter().try_for_each(|Nearest { value, solution }| {
            writeln!(out, "  {}", say!(self.lang, "nearest: {solution} = {value}", "最接近的是：{solution} = {value}"))
        })
    }

    fn csv(&self, out: &mut Csv) -> io::Result<()> {
        let extra = match &self.detail {
            Detail::Hint(hint) => Some(hint.clone()),
            Detail::Steps => Some(self.record.solutions.first().map(working).unwrap_or_default()),
            _ => None,
        };
        let mut cells = String::with_capacity(128);
        self.record.hand.write(&mut cells);
        write_hand_cells(&self.record, !matches!(self.detail, Detail::Hint(_)), &mut cells);
        let mut target = itoa::Buffer::new();
        out.row(cells.split(',').chain([target.format(self.record.target), ""]).chain(extra.as_deref()))
    }

    fn json(&self) -> impl Serialize {
        let mut json = RecordJson { nearest: self.nearest.as_ref(), ..RecordJson::of(&self.record) };
        match &self.detail {
            Detail::Hint(hint) => {
                (json.hint, json.solutions, json.complete) = (Some(hint.as_str()), Vec::new(), !json.solvable)
            }
            Detail::Steps => json.steps = Some(self.record.solutions.iter().map(working).collect()),
            _ => {}
        }
        json
    }
}

#[derive(Serialize)]
pub struct RecordJson<'a> {
    hand: &'a [u16],
    target: u32,
    solvable: bool,
    solutions: Vec<&'a str>,
    complete: bool,
    needs_fractions: Option<bool>,
    difficulty: Option<f64>,
    level: Option<u8>,
    techniques: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hint: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    nearest: Option<&'a Nearest>,
}

impl<'a> RecordJson<'a> {
    pub fn of(record: &'a Record) -> Self {
        Self {
            hand: record.hand.cards(),
            target: record.target,
            solvable: record.is_solvable(),
            solutions: record.solutions.iter().map(Solution::as_str).collect(),
            complete: record.is_complete(),
            needs_fractions: record.needs_fractions(),
            difficulty: record.difficulty(),
            level: record.level(),
            techniques: (record.kept == Solutions::All)
                .then(|| record.techniques().iter().map(ToString::to_string).collect()),
            steps: None,
            hint: None,
            nearest: None,
        }
    }
}
