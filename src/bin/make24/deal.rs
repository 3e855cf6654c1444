use std::io::{BufWriter, Write};
use std::ops::RangeInclusive;

use anyhow::{Result, ensure};
use make24::{Dealer, Order};

use super::Outcome;
use super::args::{FilterArgs, LangArg, SeedArg, SourceArgs, one_of, targets};
use super::output::{Format, Layout, OutArg, PageFormat, Shown};
use super::progress::Meter;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  make24 deal --count 5 --level 1..2 --seed 7
  make24 deal --preset faces-one --lang zh --out worksheet.html
  make24 deal --sheets 30 --technique 3x8 --sort difficulty --out class.html
  make24 deal --deck 1..99 --targets 1..100 --count 100000 --seed 1 --out train.jsonl
  make24 deal --deck 1..99 --targets 1..100 --count 1000 --exclude train.jsonl --unsolvable-share 0.1")]
pub struct Deal {
    /// How many puzzles, or how many on each sheet [default: 12, or all that match if fewer]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    count: Option<u32>,
    #[command(flatten)]
    seed: SeedArg,
    /// Give each puzzle its own target from this range, with both ends
    #[arg(long, value_name = "A..B", value_parser = targets, allow_hyphen_values = true, conflicts_with = "target")]
    targets: Option<RangeInclusive<u32>>,
    /// This share of the puzzles, 0 to 1, has no solution
    #[arg(long, value_name = "F", default_value = "0", allow_negative_numbers = true)]
    unsolvable_share: f64,
    /// Order what was drawn, or each sheet [default: random]
    #[arg(long, value_parser = one_of(Order::ALL))]
    sort: Option<Order>,
    /// This many worksheets in one document, with no hand twice and the keys at the end
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    sheets: Option<u32>,
    /// Text is the puzzles alone, CSV and JSON add solutions, and HTML is a worksheet with its answer key
    /// [default: text, or as --out ends, or html with --sheets]
    #[arg(long)]
    format: Option<PageFormat>,
    #[command(flatten)]
    out: OutArg,
    #[command(flatten)]
    lang: LangArg,
    #[command(flatten)]
    source: SourceArgs,
    #[command(flatten)]
    filters: FilterArgs,
}

impl Deal {
    pub fn run(self) -> Result<Outcome> {
        self.out.protect(self.source.inputs().chain(self.filters.inputs()))?;
        let format = self.out.format(self.format);
        ensure!(
            self.sheets.is_none() || matches!(format, None | Some(PageFormat::Html)),
            "--sheets makes worksheets; use --format html, or a larger --count"
        );
        let (meter, lang) = (Meter::new("Dealing"), self.lang.lang);
        let deal = self.dealer()?.progress(&meter).deal()?;
        self.seed.report(deal.seed(), lang);
        match format.or(self.sheets.map(|_| PageFormat::Html)).unwrap_or(PageFormat::Text) {
            PageFormat::Text => self.print_puzzles(&deal)?,
            PageFormat::Csv => self.print_records(&deal, Format::Csv)?,
            PageFormat::Json => self.print_records(&deal, Format::Json)?,
            PageFormat::Html => {
                let page = deal.worksheet(lang)?;
                self.out.open()?.write_all(page.as_bytes())?;
            }
        }
        self.out.commit()?;
        Ok(Outcome::Yes)
    }

    fn dealer<'a>(&self) -> Result<Dealer<'a>> {
        let mut dealer = self.seed.give(self.source.dealer(self.targets.is_some())?);
        dealer = self.count.map(|count| count as usize).into_iter().fold(dealer, Dealer::count);
        dealer = self.sheets.map(|sheets| sheets as usize).into_iter().fold(dealer, Dealer::sheets);
        dealer = self.targets.iter().cloned().fold(dealer, Dealer::targets);
        dealer = self.sort.into_iter().fold(dealer, Dealer::sort);
        let filter = self.filters.filter(dealer.rules())?;
        Ok(dealer.filter(filter).unsolvable_share(self.unsolvable_share))
    }

    /// A file that `--file` and `--exclude` can read.
    fn print_puzzles(&self, deal: &make24::Deal) -> Result<()> {
        let mut out = BufWriter::new(self.out.open()?);
        if self.targets.is_some() {
            writeln!(out, "hand\ttarget")?;
            deal.puzzles().try_for_each(|(hand, target)| writeln!(out, "{hand}\t{target}"))?;
        } else {
            deal.puzzles().try_for_each(|(hand, _)| writeln!(out, "{hand}"))?;
        }
        Ok(out.flush()?)
    }

    fn print_records(&self, deal: &make24::Deal, format: Format) -> Result<()> {
        let mut sink = Shown::sink(self.out.open()?, format, None);
        deal.for_each(|record| Shown::new(record, Layout::Full, self.lang.lang), |row| anyhow::Ok(sink.write(&row)?))?;
        Ok(sink.finish()?)
    }
}
