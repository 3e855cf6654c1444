//! The statistics as tidy CSV rows.

use std::fmt::Display;
use std::io;

use make24::{Share, Stats};

use super::chart::{bands, techniques};
use super::commands::Commands;
use super::sentences::left_out;
use crate::note;
use crate::output::Out;

struct Rows(crate::output::Rows);

impl Rows {
    fn values(&mut self, key: &str, values: impl IntoIterator<Item = (impl Display, impl Display)>) -> io::Result<()> {
        values
            .into_iter()
            .try_for_each(|(item, value)| self.0.write_cells([key, &item.to_string(), &value.to_string(), ""]))
    }

    fn shares(&mut self, key: &str, shares: impl IntoIterator<Item = (impl Display, Share)>) -> io::Result<()> {
        shares.into_iter().try_for_each(|(item, share)| {
            self.0.write_cells([key, &item.to_string(), &share.solvable.to_string(), &share.total.to_string()])
        })
    }
}

pub fn print(stats: &Stats, commands: &Commands, out: Out) -> anyhow::Result<()> {
    let mut rows = Rows(out.rows("statistic,item,value,of", Default::default()));
    let (rated, forms) = (stats.rated.as_ref(), stats.ways.as_ref().and_then(|ways| ways.forms.as_ref()));
    let totals = [
        ("hands", Some(stats.hands.total)),
        ("solvable", Some(stats.hands.solvable)),
        ("unsolvable", Some(stats.unsolvable())),
        ("solutions", rated.map(|rated| rated.solutions)),
        ("needs_fractions", rated.map(|rated| rated.needs_fractions)),
        ("top_six_forms", forms.map(|forms| forms.top_six_cover)),
        ("taught_six_forms", forms.map(|forms| forms.taught_six_cover)),
        ("hardest_tied", rated.map(|rated| rated.hardest.tied_first())),
    ];
    rows.values("total", totals.into_iter().filter_map(|(name, count)| Some((name, count?))))?;
    rows.values("fraction_hands", rated.iter().flat_map(|rated| &rated.fraction_hands).map(|hand| (hand, 1)))?;
    rows.shares("solvable_share", [("hands", stats.hands), ("deals", stats.deals), ("draws", stats.draws)])?;
    rows.shares("by_card", stats.by_card.iter().map(|(card, of)| (card, of.hands)))?;
    rows.shares("by_card_deals", stats.by_card.iter().map(|(card, of)| (card, of.deals)))?;
    if let Some(rated) = rated {
        let hardest = rated.hardest.top().iter().filter_map(|record| Some((record.hand(), record.difficulty()?)));
        let most_solutions = rated.most_solutions.top().iter().map(|record| (record.hand(), record.solutions().len()));
        rows.values("solution_counts", &rated.solution_counts)?;
        rows.values("levels", &rated.levels)?;
        rows.values("difficulties", bands(rated))?;
        rows.values("hardest", hardest.map(|(hand, difficulty)| (hand, format!("{difficulty:.1}"))))?;
        rows.values("most_solutions", most_solutions)?;
        rows.values("techniques", techniques(rated))?;
    }
    rows.values("last_steps", stats.ways.iter().flat_map(|ways| ways.last_steps.clone()))?;
    rows.values("forms", forms.iter().flat_map(|forms| forms.ranking.clone()))?;
    for left_out in left_out(stats, commands) {
        note(&left_out.sentence);
        if let Some(command) = left_out.command {
            note(&format!("  {command}"));
        }
    }
    rows.0.finish()
}
