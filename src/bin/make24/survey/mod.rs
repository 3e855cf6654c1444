//! `survey`: every hand against a range of targets.

mod findings;

use std::io::{self, Write};
use std::ops::RangeInclusive;

use anyhow::{Result, bail};
use make24::text::{grouped, parse_range};
use make24::{Hand, Lang, Rules, Setup, Survey, SurveyByHand, SurveyedHand, Variant};
use serde::Serialize;

use crate::Outcome;
use crate::output::{Csv, Format, Out, OutArgs, Render, WITH_SVG, hand_width};
use crate::page::text::ChartPrinter;
use crate::page::{self, Chart, Page, Row, Section};
use crate::progress::{Meter, ThreadsArg};

/// Text prints its findings before its hands, and holds up to this many hands until then: some 50 MB.
const MAX_HELD_HANDS: usize = 1_000_000;
/// Text charts more targets than this in groups. Those are of a round number of targets, and about half as many.
const MAX_TEXT_BARS: usize = 100;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  make24 survey
  make24 survey --out targets.svg
  make24 survey --preset make-ten --out report.html
  make24 survey --by hand --out hands.csv
  make24 survey --by pair --out pairs.csv
  make24 survey --preset countdown --format json")]
pub struct SurveyArgs {
    /// The targets, with both ends [default: 1..100, or those that the preset deals]
    #[arg(long, value_name = "A..B", value_parser = parse_range::<u32>, allow_hyphen_values = true, conflicts_with = "target")]
    targets: Option<RangeInclusive<u32>>,
    /// A row for each target, for each hand, or for each pair of a hand and a target that it makes
    #[arg(long, default_value = "target")]
    by: By,
    #[command(flatten)]
    threads: ThreadsArg,
    #[command(flatten)]
    out: OutArgs<WITH_SVG>,
    #[command(flatten)]
    rules: Setup,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum By {
    Target,
    Hand,
    Pair,
}

impl SurveyArgs {
    pub fn run(self) -> Result<Outcome> {
        let (rules, meter) = (self.rules.build_for(None)?.0, Meter::new("Surveying"));
        let targets = self.targets.clone().unwrap_or_else(|| Survey::usual_targets(&self.rules));
        let job = SurveyByHand::new(&rules, targets, &meter)?;
        self.threads.start();
        let out = self.out.open([], Lang::En)?;
        let totals = || job.run(|_| anyhow::Ok(()));
        match (self.by, out.format) {
            (By::Target, Format::Json) => out.json(&totals()?)?,
            (By::Target, Format::Csv) => {
                let mut rows = out.rows("target,solvable,deals_solvable", Variant::default());
                for row in totals()?.targets {
                    rows.write_cells([row.target.into(), row.solvable, row.deals_solvable].map(|n| n.to_string()))?;
                }
                rows.finish()?;
            }
            (By::Target, format) => page::print(&self.page_by_target(&totals()?, &rules, format), out)?,
            (_, Format::Html | Format::Svg) => bail!("a report or a picture is by target; leave out --by"),
            (By::Hand, Format::Json) => out.json(&job)?,
            (By::Hand, Format::Csv) => {
                let mut rows = out.rows("hand,targets,deals", Variant::default());
                let cells = |row: SurveyedHand| [row.hand.to_string(), row.targets.to_string(), row.deals.to_string()];
                job.run(|row| anyhow::Ok(rows.write_cells(cells(row))?))?;
                rows.finish()?;
            }
            (By::Hand, Format::Text) => self.print_hands(&job, &rules, out)?,
            (By::Pair, _) => {
                let (variant, hand_width) = (rules.variant(), hand_width(&rules));
                let mut rows = out.rows("hand,target", variant);
                job.for_each_pair(|hand, target| {
                    anyhow::Ok(rows.write(&Pair { hand, target, variant, hand_width })?)
                })?;
                rows.finish()?;
            }
        }
        Ok(Outcome::Yes)
    }

    /// Countdown has none.
    fn own_target(&self) -> Option<u32> {
        self.rules.build().ok().map(|rules| rules.target())
    }

    /// The findings.
    fn page(&self, survey: &Survey, rules: &Rules) -> Page {
        let (low, high) = (survey.targets[0].target, survey.targets[survey.targets.len() - 1].target);
        let title = if low == high { format!("Making {low}") } else { format!("Making each of {low} to {high}") };
        Page { title, subject: rules.in_words(Lang::En), sections: findings::all(survey, rules, self.own_target()) }
    }

    /// A picture comes first. In text the chart is long, and comes last.
    fn page_by_target(&self, survey: &Survey, rules: &Rules, format: Format) -> Page {
        let (mut page, count, is_text) = (self.page(survey, rules), survey.targets.len(), format == Format::Text);
        let group =
            if is_text && count > MAX_TEXT_BARS { count.div_ceil(MAX_TEXT_BARS / 2).next_multiple_of(10) } else { 1 };
        let place = if is_text { page.sections.len() } else { 0 };
        page.sections.insert(place, findings::by_target(survey, self.own_target(), group));
        page
    }

    /// The findings, and then the hands as they come, since there may be millions.
    fn print_hands(&self, job: &SurveyByHand, rules: &Rules, out: Out) -> Result<()> {
        let mut held = Vec::new();
        let survey = job.run(|row| {
            held.extend((held.len() < MAX_HELD_HANDS).then_some(row));
            anyhow::Ok(())
        })?;
        let (mut page, mut out) = (self.page(&survey, rules), out.with_colours());
        page.sections.push(Section::new("hands", "Targets that each hand makes"));
        page::text::print(&page, &mut out)?;

        let chart = Chart::bars(["hand", "targets"], survey.targets.len() as f64, &["targets", "first missed"], []);
        let table = ChartPrinter::start(&chart, hand_width(rules), &mut out)?;
        let mut print = |row: SurveyedHand| {
            let figures = [grouped(row.targets), findings::first_missed(&row)];
            anyhow::Ok(table.print(&Row::new(row.hand, row.targets as f64, figures), &mut out)?)
        };
        if held.len() as u64 == survey.hands {
            held.into_iter().try_for_each(&mut print)?;
        } else {
            job.run(print)?;
        }
        out.finish()
    }
}

/// A row of `--by pair`: a hand, and one target that it makes. It is a puzzle, so it carries its rules.
#[derive(Serialize)]
struct Pair {
    hand: Hand,
    target: u32,
    #[serde(flatten)]
    variant: Variant,
    /// Text pads the hand to this width.
    #[serde(skip)]
    hand_width: usize,
}

impl Render for Pair {
    fn text(&self, out: &mut impl Write) -> io::Result<()> {
        let Self { hand, target, hand_width, .. } = self;
        writeln!(out, "{hand:hand_width$}  makes {target}")
    }

    fn csv(&self, out: &mut Csv) -> io::Result<()> {
        out.row([self.hand.to_string(), self.target.to_string()])
    }

    fn variant(&self) -> Option<Variant> {
        Some(self.variant)
    }
}
