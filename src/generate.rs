//! Solves every hand into a database.

use std::borrow::Cow;
use std::path::Path;

use crate::catalog::Catalog;
use crate::database::{Chunk, Database, Encoder, Manifest, Staging, Table};
use crate::error::Result;
use crate::hand::{MAX_CARDS, MAX_RATED_CARDS};
use crate::parallel::{Watch, for_each_chunk};
use crate::record::Solutions;
use crate::rules::Rules;
use crate::solve::Solver;

const MILLION: u64 = 1_000_000;
/// The most hands in a database, by hand size. `docs/limits.md` has the times behind them.
const LIMITS_ONE: [u64; MAX_CARDS] =
    [100 * MILLION, 100 * MILLION, 100 * MILLION, 100 * MILLION, 20 * MILLION, 2 * MILLION, 500_000, 150_000];
const LIMITS_ALL: [u64; MAX_RATED_CARDS] =
    [50 * MILLION, 50 * MILLION, 50 * MILLION, 50 * MILLION, 2 * MILLION, 50_000];
const LIMIT_IN_MEMORY: u64 = MILLION;

/// Solves every hand, on rayon's current pool, and writes a database in the folder.
///
/// The same rules give the same bytes on any machine. A database with the same rules is replaced,
/// but only once the new one is complete.
///
/// # Errors
/// If there are too many hands, writing fails, or the folder holds another database or other files of the same names.
pub fn generate(rules: &Rules, solutions: Solutions, dir: impl AsRef<Path>) -> Result<()> {
    write_folder(rules, solutions, dir.as_ref(), false, &()).map(drop)
}

pub fn write_folder(rules: &Rules, kept: Solutions, dir: &Path, force: bool, watch: &dyn Watch) -> Result<Manifest> {
    let catalog = catalog(rules, kept)?;
    let mut staging = Staging::new(dir, rules, kept, force)?;
    let manifest = encode(rules, kept, &catalog, watch, &mut |table, bytes| staging.append(table, bytes))?;
    staging.sync()?;
    watch.go_on()?;
    staging.commit()?;
    Ok(manifest)
}

pub fn in_memory(rules: &Rules, kept: Solutions, watch: &dyn Watch) -> Result<Database> {
    Catalog::within(rules, LIMIT_IN_MEMORY, "a table in memory (`generate` writes larger ones, for --db)")?;
    let mut files: [Vec<u8>; Table::ALL.len()] = Default::default();
    let manifest = encode(rules, kept, &catalog(rules, kept)?, watch, &mut |table, bytes| {
        files[table as usize].extend(bytes);
        Ok(())
    })?;
    Ok(Database::in_memory(manifest, files.map(Cow::Owned)))
}

/// The hands to solve, if they are within the limit.
pub fn catalog(rules: &Rules, kept: Solutions) -> Result<Catalog> {
    kept.check(rules.cards())?;
    let limits: &[u64] = if kept == Solutions::All { &LIMITS_ALL } else { &LIMITS_ONE };
    Catalog::within(rules, limits[rules.cards() - 1], &format!("a table with --solutions {}", kept.name()))
}

/// Hands the bytes of each file to `append`, in order.
pub fn encode(
    rules: &Rules,
    kept: Solutions,
    catalog: &Catalog,
    watch: &dyn Watch,
    append: &mut (dyn FnMut(Table, &[u8]) -> Result<()> + Send),
) -> Result<Manifest> {
    let solver = Solver::for_deck(rules);
    let mut encoder = Encoder::new(rules, kept, append)?;
    for_each_chunk(
        catalog,
        watch,
        |_, hands| Chunk::new(hands.map(|hand| solver.record(&hand, kept)), kept),
        |chunk| encoder.push(chunk),
    )?;
    encoder.finish()
}
