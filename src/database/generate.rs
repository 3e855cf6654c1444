//! Solves every hand into a database.

use std::borrow::Cow;
use std::path::Path;

use super::encode::{Chunk, Encoder};
use super::files::Files;
use super::manifest::{DataFile, Manifest, PerFile, Totals};
use super::staging::Staging;
use super::table::Database;
use crate::error::Result;
use crate::game::{Catalog, MAX_CARDS, MAX_RATED_CARDS, Rules, Solutions};
use crate::parallel::{Progress, check_not_stopped};
use crate::solve::Solver;

const MILLION: u64 = 1_000_000;
/// The most hands in a database, by hand size. `docs/limits.md` has the times behind them.
const LIMITS_ONE: [u64; MAX_CARDS] =
    [100 * MILLION, 100 * MILLION, 100 * MILLION, 100 * MILLION, 20 * MILLION, 2 * MILLION, 500_000, 150_000];
const LIMITS_ALL: [u64; MAX_RATED_CARDS] =
    [50 * MILLION, 50 * MILLION, 50 * MILLION, 50 * MILLION, 2 * MILLION, 50_000];
/// The same for operators that need the general engine: `-` without `+`, and then `^` or `!`.
const LIMITS_SIGNED: [u64; MAX_CARDS - 1] =
    [100 * MILLION, 100 * MILLION, 20 * MILLION, 2 * MILLION, 200_000, 20_000, 500];
const LIMITS_POWERS: [u64; MAX_CARDS - 2] = [100 * MILLION, 20 * MILLION, 2 * MILLION, 500_000, 20_000, 500];
const LIMIT_IN_MEMORY: u64 = MILLION;

/// Solves every hand, on rayon's current pool, into a folder or into memory.
/// The same rules give the same bytes on any machine.
///
/// ```
/// use make24::{Generator, Preset, Rules};
///
/// let rules = Rules::builder(Preset::MakeTen).build()?;
/// assert_eq!(Generator::new(&rules).in_memory()?.totals().solvable(), 552);
/// # Ok::<(), make24::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Generator<'a> {
    rules: Rules,
    solutions: Solutions,
    force: bool,
    progress: &'a dyn Progress,
}

impl<'a> Generator<'a> {
    /// A generator of the table for these rules.
    pub fn new(rules: &Rules) -> Self {
        Self { rules: rules.clone(), solutions: Solutions::usual(rules, rules.cards()), force: false, progress: &() }
    }

    /// How many solutions to find, in place of the [usual choice](Solutions::choose).
    pub fn solutions(self, solutions: Solutions) -> Self {
        Self { solutions, ..self }
    }

    /// Whether to replace a database with other rules, or other files of the same names.
    pub fn force(self, force: bool) -> Self {
        Self { force, ..self }
    }

    /// What follows the work, and may stop it.
    pub fn progress(self, progress: &'a dyn Progress) -> Self {
        Self { progress, ..self }
    }

    /// Writes the database in a folder. One with the same rules is replaced, but only once the new one is complete.
    ///
    /// # Errors
    /// If there are too many hands, writing fails, it is stopped, or the folder holds another database, read-only
    /// files or other files of the same names. The folder is then as it was.
    pub fn write(&self, dir: impl AsRef<Path>) -> Result<Totals> {
        let catalog = catalog(&self.rules, self.solutions)?;
        let mut staging = Staging::new(dir.as_ref(), &self.rules, self.solutions, self.force)?;
        let manifest = self.encode(&catalog, &mut |file, bytes| staging.append(file, bytes))?;
        staging.append(DataFile::Manifest, manifest.to_text().as_bytes())?;
        staging.sync()?;
        check_not_stopped(self.progress)?;
        staging.commit()?;
        Ok(manifest.totals)
    }

    /// Builds the database in memory. The classic one is built in, and costs nothing.
    ///
    /// # Errors
    /// If there are more than a million hands, or it is stopped.
    pub fn in_memory(&self) -> Result<Database> {
        if self.rules == Rules::default() && self.solutions == Solutions::All {
            return Ok(Database::classic());
        }
        Catalog::within(&self.rules, LIMIT_IN_MEMORY, "a table in memory (one on disk can be larger)")?;
        let mut files: PerFile<Vec<u8>> = Default::default();
        let manifest = self.encode(&catalog(&self.rules, self.solutions)?, &mut |file, bytes| {
            files[file as usize].extend(bytes);
            Ok(())
        })?;
        Ok(Database::new(Files::in_memory(manifest, files.map(Cow::Owned))))
    }

    fn encode(&self, catalog: &Catalog, append: &mut dyn FnMut(DataFile, &[u8]) -> Result<()>) -> Result<Manifest> {
        let (solver, solutions) = (Solver::for_deck(&self.rules), self.solutions);
        let mut encoder = Encoder::new(&self.rules, solutions, append)?;
        catalog.for_each_chunk(
            self.progress,
            |_, hands| Chunk::new(hands.map(|hand| solver.record(&hand, solutions)), solutions),
            |chunk| encoder.push(chunk),
        )?;
        Ok(encoder.finish())
    }
}

/// The hands to solve, if they are within the limit.
pub(super) fn catalog(rules: &Rules, solutions: Solutions) -> Result<Catalog> {
    solutions.check(rules, rules.cards())?;
    let ops = format!("a table with the operators {}", rules.ops());
    match solutions {
        _ if rules.ops().grows_fast() => Catalog::within(rules, LIMITS_POWERS[rules.cards() - 1], &ops),
        _ if !rules.can_rate() => Catalog::within(rules, LIMITS_SIGNED[rules.cards() - 1], &ops),
        Solutions::All => Catalog::within(rules, LIMITS_ALL[rules.cards() - 1], "a table of all solutions"),
        Solutions::One => Catalog::within(rules, LIMITS_ONE[rules.cards() - 1], "a table of one solution a hand"),
    }
}
