use make24::{Order, RecordView};

use super::Outcome;
use super::args::{FilterArgs, LangArg, SourceArgs};
use super::output::{Layout, OutArgs, Shown, hand_width};
use super::progress::Meter;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  make24 list --unsolvable
  make24 list --needs-fractions
  make24 list --solution-count 1 --sort difficulty --reverse
  make24 list --preset make-ten --percentile 80..100
  make24 list --needs-op / --with 7
  make24 list --technique 3x8 --out 3x8.csv
  make24 list --preset make-ten --solvable --format json")]
pub struct List {
    /// The order: rising, and by hand among equals
    #[arg(long, default_value = "hand")]
    sort: Order,
    /// Falling order. By difficulty, unsolvable hands still come last
    #[arg(long)]
    reverse: bool,
    #[command(flatten)]
    out: OutArgs,
    #[command(flatten)]
    lang: LangArg,
    #[command(flatten)]
    source: SourceArgs,
    #[command(flatten)]
    filters: FilterArgs,
}

impl List {
    pub fn run(self) -> anyhow::Result<Outcome> {
        let (lang, meter) = (self.lang.lang, Meter::new("Solving"));
        let out = self.out.open(self.source.inputs().chain(self.filters.inputs()), lang)?;
        let source = self.source.source(None, &meter)?;
        let (filter, layout) = (self.filters.filter(&source.rules)?, Layout::Line(hand_width(&source.rules)));
        let mut rows = out.rows(&Shown::columns(), source.rules.variant());
        let show = |record| Shown { view: RecordView::new(record), layout, lang };
        source.list(&filter, self.sort, self.reverse, show, |row| anyhow::Ok(rows.write(&row)?))?;
        rows.finish()?;
        Ok(Outcome::Yes)
    }
}
