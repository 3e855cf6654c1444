mod summary;

use std::io::{self, BufWriter, Write};
use std::ops::RangeInclusive;

use anyhow::Result;
use make24::{Lang, Preset, Rules, Survey, SurveyByHand};

use crate::Outcome;
use crate::args::{RuleArgs, targets};
use crate::output::{Bar, Csv, Format, OutArg, Page, hand_width};
use crate::progress::{Meter, ThreadsArg};
use crate::text::grouped;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  make24 survey
  make24 survey --by hand --out hands.csv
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
    /// How to print the results [default: text, or as --out ends]
    #[arg(long)]
    format: Option<Format>,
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

fn totals(job: &SurveyByHand) -> make24::Result<Survey> {
    job.run(|_| Ok(()))
}

impl SurveyArgs {
    pub fn run(self) -> Result<Outcome> {
        let rules = self.rules.rules_for_any_target()?;
        let usual = if self.rules.preset() == Preset::Countdown { 100..=999 } else { 1..=100 };
        let targets = self.targets.clone().or(self.rules.target.map(|target| target..=target)).unwrap_or(usual);
        let meter = Meter::new("Surveying");
        let job = SurveyByHand::new(&rules, targets.clone(), &meter)?;
        self.threads.start();
        match self.out.format(self.format).unwrap_or(Format::Text) {
            Format::Text => self.print_text(&job, &rules, targets)?,
            Format::Csv => self.print_csv(&job)?,
            Format::Json => self.print_json(&job)?,
        }
        self.out.commit()?;
        Ok(Outcome::Yes)
    }

    fn print_csv(&self, job: &SurveyByHand) -> Result<()> {
        let columns = if self.by == By::Hand { "hand,targets,deals" } else { "target,solvable,deals_solvable" };
        let mut csv = Csv::new(self.out.open()?, columns);
        if self.by == By::Hand {
            job.run(|row| {
                anyhow::Ok(csv.row([row.hand.to_string(), row.targets.to_string(), row.deals.to_string()])?)
            })?;
        } else {
            for row in totals(job)?.targets {
                csv.row([row.target.into(), row.solvable, row.deals_solvable].map(|cell| cell.to_string()))?;
            }
        }
        Ok(csv.finish()?)
    }

    fn print_json(&self, job: &SurveyByHand) -> Result<()> {
        let mut out = BufWriter::new(self.out.open()?);
        let written = match self.by {
            By::Hand => serde_json::to_writer(&mut out, job),
            By::Target => serde_json::to_writer(&mut out, &totals(job)?),
        };
        // As an `io::Error`, a closed pipe is known for what it is.
        written.map_err(io::Error::from)?;
        writeln!(out)?;
        Ok(out.flush()?)
    }

    fn print_text(&self, job: &SurveyByHand, rules: &Rules, targets: RangeInclusive<u32>) -> Result<()> {
        let (low, high) = targets.into_inner();
        let title = if low == high { format!("Making {low}") } else { format!("Making each of {low} to {high}") };
        let mut page = Page::new(self.out.open_styled()?, &title)?;
        page.paragraph(&rules.in_words(Lang::En))?;
        let survey = if self.by == By::Hand {
            const COLUMNS: &[&str] = &["targets", "first missed"];
            let width = hand_width(rules);
            page.heading("Targets that each hand makes")?;
            page.columns(COLUMNS, width)?;
            job.run(|row| {
                let missed = row.first_missed.map_or("none".to_owned(), |target| target.to_string());
                let length = row.targets as f64 / f64::from(high - low + 1);
                let bar = Bar { label: row.hand.to_string(), length, figures: vec![grouped(row.targets), missed] };
                anyhow::Ok(page.bar(&bar, COLUMNS, width)?)
            })?
        } else {
            let survey = totals(job)?;
            summary::chart_targets(&survey, &mut page)?;
            survey
        };
        summary::write(&survey, self.rules.target(), &mut page)?;
        Ok(page.finish()?)
    }
}
