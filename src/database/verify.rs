//! Proves a database whole and right.

use itertools::Itertools;

use super::encode::{Chunk, Encoder};
use super::files::Files;
use super::generate::catalog;
use super::{DataFile, Database, PerFile};
use crate::check::check;
use crate::error::Result;
use crate::game::Hand;
use crate::parallel::Progress;
use crate::rating::{REVISION, Record};
use crate::solve::Solver;

/// Every record must mean what a fresh one does. The files must then be the encoding of the fresh
/// records or, if another revision wrote them, of their own: so no cell or file can contradict the rest.
pub fn verify(database: &Database, files: &Files, progress: &dyn Progress) -> Result<()> {
    files.check()?;
    let (rules, solutions) = (database.rules(), database.solutions());
    let (catalog, solver) = (catalog(rules, solutions)?, Solver::for_deck(rules));
    let differs = |file| files.damaged(file, "is not what solving the hands again gives");

    let judge = |(hand, stored): (Hand, Result<Record>)| {
        let (stored, fresh) = (stored?, solver.record(&hand, solutions));
        // The grader shares no arithmetic with the solver, so this is a second opinion.
        if let Some(wrong) =
            stored.solutions.iter().find(|solution| !check(&hand, solution.as_str(), rules).is_correct())
        {
            let file = if stored.rating.is_some() { DataFile::Solutions } else { DataFile::Hands };
            return Err(files.damaged(file, &format!("gives {wrong} for {hand}, which is wrong")));
        }
        if meaning(&stored) != meaning(&fresh) {
            return Err(files.damaged(DataFile::Hands, &format!("is not what solving {hand} again gives")));
        }
        Ok(if files.manifest.revision == REVISION { fresh } else { stored })
    };
    let mut offsets: PerFile<u64> = Default::default();
    let mut encoder = Encoder::new(rules, solutions, |file, bytes: &[u8]| {
        let offset = &mut offsets[file as usize];
        let is_same = *files.read(file, *offset, bytes.len() as u64)? == *bytes;
        *offset += bytes.len() as u64;
        if is_same { Ok(()) } else { Err(differs(file)) }
    })?;
    catalog.for_each_chunk(
        progress,
        |start, hands| {
            hands.zip(database.records_from(start)).map(judge).process_results(|records| Chunk::new(records, solutions))
        },
        |chunk| encoder.push(chunk?),
    )?;
    if encoder.finish().totals != database.totals() {
        return Err(differs(DataFile::Manifest));
    }
    DataFile::listed(solutions).find(|&file| offsets[file as usize] != files.len(file)).map(differs).map_or(Ok(()), Err)
}

/// What no revision changes.
fn meaning(record: &Record) -> (usize, u64, Option<bool>) {
    (record.solutions.len(), record.deals, record.needs_fractions())
}
