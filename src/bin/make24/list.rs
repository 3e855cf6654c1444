use make24::Order;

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
        let out = self.out.open(self.source.inputs().chain(self.filters.inputs()), self.lang.lang)?;
        let filter = self.filters.filter(&self.source.rules()?)?;
        let database = self.source.open_for(filter.needs_ratings() || self.sort.needs_ratings())?;
        let records = filter.list_with(&database, self.sort, self.reverse, &Meter::new("Sorting"))?;
        let mut sink = out.rows(&Shown::columns(), database.rules().variant());
        let layout = Layout::Line(hand_width(database.rules()));
        for record in records {
            sink.write(&Shown { view: make24::RecordView::new(record?), layout, lang: self.lang.lang })?;
        }
        sink.finish()?;
        Ok(Outcome::Yes)
    }
}
