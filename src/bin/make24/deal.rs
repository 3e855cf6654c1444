use std::io::Write;

use anyhow::{Result, bail};
use itertools::Itertools;
use make24::{Dealer, Order};

use super::args::{FilterArgs, LangArg, SeedArg, SourceArgs, TargetsArg};
use super::output::{Format, Layout, Out, OutArgs, Shown, WITH_HTML};
use super::progress::Meter;
use super::{Outcome, note};
use crate::text::say;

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
    /// How many puzzles, or how many on each sheet [default: 12, or all that match if fewer]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    count: Option<u32>,
    #[command(flatten)]
    seed: SeedArg,
    #[command(flatten)]
    targets: TargetsArg,
    /// This share of the puzzles, 0 to 1, has no solution
    #[arg(long, value_name = "F", default_value = "0", allow_negative_numbers = true)]
    unsolvable_share: f64,
    /// Order what was drawn, or each sheet [default: random]
    #[arg(long)]
    sort: Option<Order>,
    /// Allow more puzzles than match. None comes again until all have come, and none twice on a sheet
    #[arg(long)]
    repeat: bool,
    /// Give each hand's cards in a random order. The puzzles stay those of the seed
    #[arg(long)]
    shuffle: bool,
    /// The heading of the worksheet
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    title: Option<String>,
    /// This many worksheets in one document, with the keys at the end, and no hand twice without --repeat
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    sheets: Option<u32>,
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
        let out = self.out.open(self.source.inputs().chain(self.filters.inputs()), self.lang.lang)?;
        let (format, lang, meter) = (self.chosen_format()?, self.lang.lang, Meter::new("Dealing"));
        let (dealer, targets) = self.source.dealer(&self.targets)?;
        let (filter, own_hands) = self.filters.filter_and_own_hands(dealer.rules())?;
        let dealer = self.with_choices(dealer).filter(filter).progress(&meter);
        let deal = if matches!(format, Format::Html) { dealer.deal_sheets()? } else { dealer.deal()? };
        self.seed.report(deal.seed(), lang);
        if let Some(own_hands) = own_hands {
            self.report_hands_left_out(&deal, own_hands);
        }
        match format {
            Format::Text => self.print_puzzles(&deal, targets.is_some(), out)?,
            Format::Html => out.document(&deal.worksheet(lang)?)?,
            _ => {
                let mut rows = out.rows(&Shown::columns(), dealer.rules().variant());
                deal.for_each_view(
                    |view| Shown { view, layout: Layout::Full, lang },
                    |row| anyhow::Ok(rows.write(&row)?),
                )?;
                rows.finish()?;
            }
        }
        Ok(Outcome::Yes)
    }

    fn chosen_format(&self) -> Result<Format> {
        let format = self.out.format()?;
        if self.sheets.is_none() && self.title.is_none() {
            return Ok(format.unwrap_or(Format::Text));
        }
        if matches!(format, None | Some(Format::Html)) {
            return Ok(Format::Html);
        }
        if self.sheets.is_some() {
            bail!("--sheets makes worksheets; use --format html, or a larger --count");
        }
        bail!("--title is the heading of a worksheet; use --format html, or leave it out");
    }

    fn with_choices<'a>(&self, dealer: Dealer<'a>) -> Dealer<'a> {
        let mut dealer = self.seed.give(dealer);
        if let Some(count) = self.count {
            dealer = dealer.count(count as usize);
        }
        if let Some(sheets) = self.sheets {
            dealer = dealer.sheets(sheets as usize);
        }
        if let Some(order) = self.sort {
            dealer = dealer.sort(order);
        }
        if let Some(title) = &self.title {
            dealer = dealer.title(title);
        }
        dealer.unsolvable_share(self.unsolvable_share).repeat(self.repeat).shuffle(self.shuffle)
    }

    /// A teacher who gives no count may expect to get every hand of the file.
    fn report_hands_left_out(&self, deal: &make24::Deal, own_hands: usize) {
        if self.count.is_some() {
            return;
        }
        let dealt = deal.puzzles().map(|(hand, _)| hand).unique().count();
        if dealt < own_hands {
            note(&say!(
                self.lang.lang,
                "This deal has {dealt} of the {own_hands} hands of --only. A hand is left out if it fails a filter, \
                 if it has no solution (add --unsolvable-share), or if there are more than 12 (add --count).",
                "--only 的 {own_hands} 手牌中发了 {dealt} 手。其余的不符合筛选条件，或者无解（请加 --unsolvable-share），\
                 或者超出了 12 题（请加 --count）。",
            ));
        }
    }

    /// A file that `--file` and `--exclude` can read.
    fn print_puzzles(&self, deal: &make24::Deal, has_own_targets: bool, mut out: Out) -> Result<()> {
        if has_own_targets {
            writeln!(out, "hand\ttarget")?;
        }
        for (cards, (_, target)) in deal.cards().zip(deal.puzzles()) {
            let cards = cards.iter().format(" ");
            if has_own_targets { writeln!(out, "{cards}\t{target}")? } else { writeln!(out, "{cards}")? }
        }
        out.finish()
    }
}
