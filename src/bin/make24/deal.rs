use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use itertools::Itertools;
use make24::{Dealer, Draw, PuzzleList, RecordView, Rules, Sheets, Targets, Variant};

use super::args::{FilterArgs, LangArg, SourceArgs, TargetsArg, report_seed};
use super::output::{Format, Layout, Out, OutArgs, Shown, WITH_HTML};
use super::progress::Meter;
use super::{Outcome, note};
use crate::text::say;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  make24 deal --count 5 --level 1..2 --seed 7
  make24 deal --preset faces-one --lang zh --out worksheet.html
  make24 deal --sheets 30 --technique 3x8 --sort difficulty --out class.html
  make24 deal --file week3.txt --title \"Week 3\" --out week3.html
  make24 deal --preset countdown --large 2 --percentile 0..20
  make24 deal --deck 1..99 --targets 1..100 --count 100000 --shuffle --seed 1 --out train.jsonl
  make24 deal --deck 1..99 --targets 1..100 --count 1000 --exclude train.jsonl --unsolvable-share 0.1")]
pub struct Deal {
    #[command(flatten)]
    draw: Draw,
    #[command(flatten)]
    targets: TargetsArg,
    /// Deal nothing, and print all the puzzles of this file, in their order and with their own targets
    #[arg(long = "file", id = "puzzles", value_name = "FILE")]
    #[arg(conflicts_with_all = ["count", "unsolvable_share", "repeat", "shuffle", "targets", "sheets", "db"])]
    #[arg(conflicts_with_all = ["Filter", "unsolvable", "no_fractions", "exclude", "only"])]
    file: Option<PathBuf>,
    #[command(flatten)]
    sheets: Sheets,
    #[command(flatten)]
    out: OutArgs<WITH_HTML>,
    #[command(flatten)]
    lang: LangArg,
    #[command(flatten)]
    source: SourceArgs,
    #[command(flatten)]
    filters: FilterArgs,
}

impl Deal {
    pub fn run(self) -> Result<Outcome> {
        let inputs = self.source.inputs().chain(self.filters.inputs()).chain(self.file.clone());
        let (mut out, meter) = (self.out.open(inputs, self.lang.lang)?, Meter::new("Dealing"));
        out.format = self.chosen_format()?;
        match &self.file {
            Some(path) => self.print_list(path, out, &meter)?,
            None => self.deal(out, &meter)?,
        }
        Ok(Outcome::Yes)
    }

    fn deal(&self, out: Out, meter: &Meter) -> Result<()> {
        let (source, lang) = (self.source.source(self.targets.targets.clone(), meter)?, self.lang.lang);
        let variant = source.rules.variant();
        let is_classic = source.rules == Rules::default() && matches!(source.targets, Targets::One(_));
        let dealer = Dealer { filter: self.filters.filter(&source.rules)?, source, draw: self.draw.clone() };
        if out.format == Format::Html {
            let worksheet = dealer.worksheet(&self.sheets, lang)?;
            self.report(worksheet.seed, &worksheet.warning);
            return out.document(&worksheet.html);
        }
        let deal = dealer.deal()?;
        self.report(deal.seed, &deal.warning);
        if out.format == Format::Text {
            let puzzles = deal.puzzles().map(|(cards, target)| (cards, target, variant));
            return print_text(puzzles, is_classic, variant.differs(), out);
        }
        let mut rows = out.rows(&Shown::columns(), variant);
        deal.for_each(|view| Shown { view, layout: Layout::Full, lang }, |row| anyhow::Ok(rows.write(&row)?))?;
        rows.finish()
    }

    fn print_list(&self, path: &Path, out: Out, meter: &Meter) -> Result<()> {
        self.source.threads.start();
        let mut list = PuzzleList { puzzles: self.filters.file.puzzles(path, &self.source.rules)? };
        if let Some(order) = self.draw.sort {
            list.sort(order, meter)?;
        }
        let (all_rules, lang) = (list.puzzles.iter().map(|(_, rules)| rules), self.lang.lang);
        let rule_columns = std::array::from_fn(|at| all_rules.clone().any(|rules| rules.variant().differs()[at]));
        if out.format == Format::Html {
            return out.document(&list.worksheet(self.sheets.title.as_deref(), lang, meter)?);
        }
        if out.format == Format::Text {
            let classic = Rules::default();
            let is_classic =
                list.puzzles.iter().all(|(cards, rules)| *rules == classic && cards.len() == classic.cards());
            let puzzles = list.puzzles.into_iter().map(|(cards, rules)| (cards, rules.target(), rules.variant()));
            return print_text(puzzles, is_classic, rule_columns, out);
        }
        let mut rows = out.rows(&Shown::columns(), Variant::default());
        rows.printer.rule_columns = rule_columns;
        for record in list.records(self.source.solutions.solutions, meter)? {
            rows.write(&Shown { view: RecordView::new(record), layout: Layout::Full, lang })?;
        }
        rows.finish()
    }

    fn chosen_format(&self) -> Result<Format> {
        match (self.out.format()?, &self.sheets) {
            (format, Sheets { sheets: None, title: None }) => Ok(format.unwrap_or(Format::Text)),
            (None | Some(Format::Html), _) => Ok(Format::Html),
            (_, Sheets { sheets: None, .. }) => bail!("--title heads a worksheet; use --format html, or leave it out"),
            _ => bail!("--sheets makes worksheets; use --format html, or a larger --count"),
        }
    }

    fn report(&self, seed: u64, warning: &Option<String>) {
        if self.draw.seed.is_none() {
            report_seed(seed, self.lang.lang);
        }
        if let Some(warning) = warning {
            note(&say!(
                self.lang.lang,
                "warning: {warning} (--file)",
                "注意：--only 里有些牌没有发到；要全部打印，请用 --file。"
            ));
        }
    }
}

/// A file that `--file` and `--exclude` can read. It has a heading unless its puzzles are those of the classic game.
fn print_text(
    puzzles: impl Iterator<Item = (Vec<u16>, u32, Variant)>,
    is_classic: bool,
    rule_columns: [bool; 3],
    mut out: Out,
) -> Result<()> {
    let columns = rule_columns.iter().positions(|&differs| differs);
    if !is_classic {
        writeln!(out, "hand\ttarget{}", columns.clone().map(|at| format!("\t{}", Variant::COLUMNS[at])).join(""))?;
    }
    for (cards, target, variant) in puzzles {
        write!(out, "{}", cards.iter().format(" "))?;
        if !is_classic {
            write!(out, "\t{target}")?;
        }
        columns.clone().try_for_each(|at| write!(out, "\t{}", variant.cells()[at]))?;
        writeln!(out)?;
    }
    out.finish()
}
