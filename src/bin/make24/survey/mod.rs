mod summary;

use std::io::{self, BufWriter, Write};
use std::ops::RangeInclusive;

use anyhow::Result;
use itertools::Itertools;
use make24::{HandRow, Plan, Preset, Rules, Survey};

use super::Outcome;
use super::args::{RuleArgs, targets};
use super::output::{Bar, Csv, Format, FormatArg, OutArg, Page, hand_width};
use super::progress::{Meter, ThreadsArg};
use crate::text::grouped;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  make24 survey
  make24 survey --by hand --format csv
  make24 survey --preset countdown --format json")]
pub struct SurveyArgs {
    /// The targets, with both ends [default: 1..100, or 100..999 for countdown]
    #[arg(long, value_name = "A..B", value_parser = targets, allow_hyphen_values = true, conflicts_with = "target")]
    targets: Option<RangeInclusive<u32>>,
    /// What each row counts
    #[arg(long, default_value = "target")]
    by: By,
    #[command(flatten)]
    threads: ThreadsArg,
    #[command(flatten)]
    format: FormatArg,
    #[command(flatten)]
    out: OutArg,
    #[command(flatten)]
    rules: RuleArgs,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum By {
    Target,
    Hand,
}

impl SurveyArgs {
    pub fn run(self) -> Result<Outcome> {
        let rules = self.rules.rules_for_any_target()?;
        let usual = if self.rules.preset() == Preset::Countdown { 100..=999 } else { 1..=100 };
        let targets = self.targets.clone().or(self.rules.target.map(|target| target..=target)).unwrap_or(usual);
        let plan = Plan::new(&rules, targets.clone())?;
        self.threads.start();
        match self.format.format {
            Format::Text => self.print_text(&plan, &rules, targets)?,
            Format::Csv => self.print_csv(&plan)?,
            Format::Json => self.print_json(&plan)?,
        }
        Ok(Outcome::Yes)
    }

    /// Runs the survey, printing each hand if that is asked for.
    fn survey(&self, plan: &Plan, mut print: impl FnMut(HandRow) -> io::Result<()> + Send) -> Result<Survey> {
        plan.run(&Meter::new("Surveying"), |row| if self.by == By::Hand { Ok(print(row)?) } else { Ok(()) })
    }

    fn print_csv(&self, plan: &Plan) -> Result<()> {
        let mut csv = Csv::new(
            self.out.open()?,
            if self.by == By::Hand { "hand,targets,deals" } else { "target,solvable,deals_solvable" },
        );
        let survey =
            self.survey(plan, |row| csv.row([row.hand.to_string(), row.targets.to_string(), row.deals.to_string()]))?;
        for row in survey.targets.iter().filter(|_| self.by == By::Target) {
            csv.row([row.target.into(), row.solvable, row.deals_solvable].map(|cell| cell.to_string()))?;
        }
        Ok(csv.finish()?)
    }

    /// Hands come first in the object, so that millions of them can stream.
    fn print_json(&self, plan: &Plan) -> Result<()> {
        let (mut out, mut before) = (BufWriter::new(self.out.open()?), r#"{"by_hand":["#);
        let survey = self.survey(plan, |HandRow { hand, targets, deals }| {
            let (before, cards) = (std::mem::replace(&mut before, ","), hand.cards().iter().format(","));
            write!(out, r#"{before}{{"hand":[{cards}],"targets":{targets},"deals":{deals}}}"#)
        })?;
        let totals = serde_json::to_string(&survey)?;
        writeln!(out, "{}", if self.by == By::Hand { totals.replacen('{', "],", 1) } else { totals })?;
        Ok(out.flush()?)
    }

    fn print_text(&self, plan: &Plan, rules: &Rules, targets: RangeInclusive<u32>) -> Result<()> {
        let mut page = Page::new(
            self.out.open_styled()?,
            &format!("{}, targets {} to {}", rules.dealing(), targets.start(), targets.end()),
        )?;
        page.heading(if self.by == By::Hand { "Targets that each hand makes" } else { "Hands that make each target" })?;
        let (count, width) = (targets.count() as u64, hand_width(rules));
        let survey = self.survey(plan, |row| {
            let length = row.targets as f64 / count as f64;
            page.bar(&Bar { label: row.hand.to_string(), length, figure: grouped(row.targets) }, width)
        })?;
        if self.by == By::Target {
            page.chart(&summary::target_bars(&survey))?;
        }

        summary::write(&survey, self.rules.target(), &mut page)?;
        Ok(page.finish()?)
    }
}
