//! Proves a database whole and right.

use itertools::Itertools;

use super::generate::{Chunk, Encoder, catalog};
use super::manifest::{DataFile, PerFile};
use super::table::Database;
use crate::check::is_solution;
use crate::error::Result;
use crate::expr::{Tree, Way, normal_form};
use crate::game::{Hand, Rules};
use crate::parallel::Progress;
use crate::rating::{REVISION, Record, Solution};
use crate::solve::Solver;

/// The first revision that flattens a whole sum or product before it drops anything.
const FLATTENS_FIRST: u32 = 3;

impl Database {
    /// Checks every checksum, evaluates every solution from its text, and solves every hand again.
    ///
    /// A table that another release rated or printed differently must still agree on what is
    /// solvable, on its deals, on what needs a fraction, and on the solutions in which every card does work.
    ///
    /// # Errors
    /// [`Damaged`](crate::ErrorKind::Damaged), naming the first file that is wrong, or if it is stopped.
    pub fn verify(&self, progress: &dyn Progress) -> Result<()> {
        let (files, rules, solutions) = (self.files(), self.rules(), self.solutions());
        files.check()?;
        let (catalog, solver) = (catalog(rules, solutions)?, Solver::for_deck(rules));
        let differs = |file| files.damaged(file, "is not what solving the hands again gives");

        let judge = |(hand, stored): (Hand, Result<Record>)| {
            let (stored, fresh) = (stored?, solver.record(&hand, solutions));
            if let Some(wrong) = stored.solutions.iter().find(|solution| !is_right(solution, &hand, rules)) {
                let file = if stored.rating.is_some() { DataFile::Solutions } else { DataFile::Hands };
                return Err(files.damaged(file, &format!("gives {wrong} for {hand}, which is wrong")));
            }
            if !agrees(&stored, &fresh, files.manifest.revision) {
                return Err(files.damaged(DataFile::Hands, &format!("is not what solving {hand} again gives")));
            }
            Ok(if files.manifest.revision == REVISION { fresh } else { stored })
        };
        // The files must be the encoding of the fresh records or, if another revision wrote them, of their own.
        // So no cell or file can contradict the rest.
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
                hands.zip(self.records_from(start)).map(judge).process_results(|records| Chunk::new(records, solutions))
            },
            |chunk| encoder.push(chunk?),
        )?;
        if encoder.finish().totals != self.totals() {
            return Err(differs(DataFile::Manifest));
        }
        DataFile::listed(solutions)
            .find(|&file| offsets[file as usize] != files.len(file))
            .map(differs)
            .map_or(Ok(()), Err)
    }
}

/// The grader's exact judge reads the text afresh, so this is a second opinion. A rated solution has no negative step.
fn is_right(solution: &Solution, hand: &Hand, rules: &Rules) -> bool {
    is_solution(hand, solution.as_str(), rules)
        && (!rules.can_rate() || solution.expr.steps().iter().all(|step| *step.value.numer() >= 0))
}

/// Whether a stored record says what no revision changes.
fn agrees(stored: &Record, fresh: &Record, revision: u32) -> bool {
    let meaning = |record: &Record| (record.is_solvable(), record.deals, record.needs_fractions());
    // Earlier revisions dropped idle members after each step, so they counted solutions with such members differently.
    let has_the_same_count = if stored.rating.is_some() && revision < FLATTENS_FIRST {
        let ((ours, our_others), (theirs, their_others)) = (with_no_idle_member(stored), with_no_idle_member(fresh));
        ours == theirs && (our_others > 0) == (their_others > 0)
    } else {
        stored.solutions.len() == fresh.solutions.len()
    };
    meaning(stored) == meaning(fresh) && has_the_same_count
}

/// The normal forms of the solutions that drop nothing, sorted, and how many other solutions there are.
fn with_no_idle_member(record: &Record) -> (Vec<Tree>, usize) {
    let trees = record.solutions.iter().map(|solution| solution.expr.tree());
    let normal = |tree: Tree| Some(normal_form(&Way::new(tree, &record.hand))).filter(|it| it.cards() == tree.cards());
    let normal_forms = trees.filter_map(normal).sorted_unstable().collect_vec();
    let others = record.solutions.len() - normal_forms.len();
    (normal_forms, others)
}
