use std::io::Write;

use anyhow::{Result, bail};
use itertools::Itertools;
use make24::{Dealer, Draw, Rules, Sheets, Targets, Variant};

use super::args::{FilterArgs, LangArg, SourceArgs, TargetsArg, report_seed};
use super::output::{Format, Layout, Out, OutArgs, Shown, WITH_HTML};
use super::progress::Meter;
use super::{Outcome, note};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  make24 deal --count 5 --level 1..2 --seed 7
  make24 deal --preset faces-one --lang zh --out worksheet.html
  make24 deal --sheets 30 --technique 3x8 --sort difficulty --out class.html
  make24 deal --only week3.txt --sheets 30 --repeat --title \"Week 3\" --out week3.html
  make24 deal --preset countdown --large 2 --percentile 0..20
  make24 deal --deck 1..99 --targets 1..100 --count 100000 --shuffle --seed 1 --out train.jsonl
  make24 deal --deck 1..99 --targets 1..100 --count 1000 --exclude train.jsonl --unsolvable-share 0.1")]
pub struct Deal {
    #[command(flatten)]
    draw: Draw,
    #[command(flatten)]
    targets: TargetsArg,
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
        let (lang, meter) = (self.lang.lang, Meter::new("Dealing"));
        let mut out = self.out.open(self.source.inputs().chain(self.filters.lists.inputs()), lang)?;
        out.format = self.chosen_format()?;
        let source = self.source.source(self.targets.targets.clone(), &meter)?;
        let (variant, has_targets) =
            (source.rules.variant(), source.targets != Targets::One(Rules::default().target()));
        let dealer = Dealer { filter: self.filters.filter(&source.rules)?, source, draw: self.draw.clone() };
        if out.format == Format::Html {
            let worksheet = dealer.worksheet(&self.sheets, lang)?;
            self.report(worksheet.seed, &worksheet.warning);
            return out.document(&worksheet.html).map(|()| Outcome::Yes);
        }
        let deal = dealer.deal()?;
        self.report(deal.seed, &deal.warning);
        if out.format == Format::Text {
            print_puzzles(
                deal.puzzles().map(|(cards, target)| (cards, target, variant)),
                has_targets,
                variant.differs(),
                out,
            )?;
        } else {
            let mut rows = out.rows(&Shown::columns(), variant);
            deal.for_each(|view| Shown { view, layout: Layout::Full, lang }, |row| anyhow::Ok(rows.write(&row)?))?;
            rows.finish()?;
        }
        Ok(Outcome::Yes)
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
        warning.iter().for_each(|warning| note(&format!("warning: {warning} (--file)")));
    }
}

/// A file that `--file` and `--exclude` can read. It has a heading unless its puzzles are those of the classic game.
fn print_puzzles(
    puzzles: impl Iterator<Item = (Vec<u16>, u32, Variant)>,
    has_targets: bool,
    rule_columns: [bool; 3],
    mut out: Out,
) -> Result<()> {
    let (columns, has_heading) =
        (rule_columns.iter().positions(|&has| has), has_targets || rule_columns.contains(&true));
    if has_heading {
        writeln!(out, "hand\ttarget{}", columns.clone().map(|at| format!("\t{}", Variant::COLUMNS[at])).join(""))?;
    }
    for (cards, target, variant) in puzzles {
        write!(out, "{}", cards.iter().format(" "))?;
        if has_heading {
            write!(out, "\t{target}")?;
        }
        columns.clone().try_for_each(|at| write!(out, "\t{}", variant.cells()[at]))?;
        writeln!(out)?;
    }
    out.finish()
}
