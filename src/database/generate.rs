//! Solves every hand into the bytes of a database, a chunk at a time.

use std::borrow::Cow;
use std::path::Path;

use csv::{QuoteStyle, Writer, WriterBuilder};

use super::files::Files;
use super::index::{BLOCK_HANDS, Entry, IndexHeader, Span};
use super::manifest::{DataFile, FileSum, Manifest, PerFile, Totals, hex};
use super::row::Row;
use super::staging::Staging;
use super::table::Database;
use crate::error::Result;
use crate::game::{Catalog, MAX_CARDS, MAX_RATED_CARDS, Rules, Solutions};
use crate::parallel::{Progress, check_not_stopped};
use crate::rating::Record;
use crate::solve::Solver;

const MILLION: u64 = 1_000_000;
/// The most hands in a database, by hand size. Each keeps a run to minutes.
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
    /// The rules of the table.
    pub rules: Rules,
    /// How many solutions to find, in place of the [usual choice](Solutions::choose).
    pub solutions: Option<Solutions>,
    /// Whether to replace a database with other rules, or other files of the same names.
    pub force: bool,
    /// What follows the work, and may stop it.
    pub progress: &'a dyn Progress,
}

impl Generator<'_> {
    /// A generator of the table for these rules.
    pub fn new(rules: &Rules) -> Self {
        Self { rules: rules.clone(), solutions: None, force: false, progress: &() }
    }

    fn wanted(&self) -> Solutions {
        self.solutions.unwrap_or(Solutions::usual(&self.rules, self.rules.cards()))
    }

    /// Writes the database in a folder. One with the same rules is replaced, but only once the new one is complete.
    ///
    /// # Errors
    /// If there are too many hands, writing fails, it is stopped, or the folder holds another database, read-only
    /// files or other files of the same names. The folder is then as it was.
    pub fn write(&self, dir: impl AsRef<Path>) -> Result<Totals> {
        let catalog = catalog(&self.rules, self.wanted())?;
        let mut staging = Staging::new(dir.as_ref(), &self.rules, self.wanted(), self.force)?;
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
        if self.rules == Rules::default() && self.wanted() == Solutions::All {
            return Ok(Database::classic());
        }
        Catalog::within(&self.rules, LIMIT_IN_MEMORY, "a table in memory (one on disk can be larger)")?;
        let mut files: PerFile<Vec<u8>> = Default::default();
        let manifest = self.encode(&catalog(&self.rules, self.wanted())?, &mut |file, bytes| {
            files[file as usize].extend(bytes);
            Ok(())
        })?;
        Ok(Database::new(Files::in_memory(manifest, files.map(Cow::Owned))))
    }

    fn encode(&self, catalog: &Catalog, append: &mut dyn FnMut(DataFile, &[u8]) -> Result<()>) -> Result<Manifest> {
        let (solver, solutions) = (Solver::for_deck(&self.rules), self.wanted());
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

/// Rows of `hands.csv`, `solutions.csv` and `unsolvable.csv`.
type Tables = [Writer<Vec<u8>>; 3];

fn tables() -> Tables {
    let mut builder = WriterBuilder::new();
    // No cell needs quotes, and the writer is quick only for a row that fits its buffer.
    builder.quote_style(QuoteStyle::Never).buffer_capacity(2048);
    // Growing from nothing would make the threads contend for the allocator.
    [4096; 3].map(|bytes| builder.from_writer(Vec::with_capacity(bytes)))
}

fn bytes(tables: Tables) -> [Vec<u8>; 3] {
    tables.map(|table| table.into_inner().expect("memory takes any row"))
}

/// The rows of consecutive hands. Each thread makes its own.
pub struct Chunk {
    tables: [Vec<u8>; 3],
    /// Offsets count from the start of the chunk.
    entries: Vec<Entry>,
    totals: Totals,
}

impl Chunk {
    /// The first record must begin a block.
    pub fn new(mut records: impl Iterator<Item = Record>, solutions: Solutions) -> Self {
        let (mut tables, mut row) = (tables(), Row::default());
        let (mut entries, mut totals) = (Vec::with_capacity(32), Totals::none(solutions));
        let indexed = if solutions == Solutions::All { 2 } else { 1 };
        loop {
            let starts = [0, 1].map(|table| tables[table].get_ref().len());
            let before = totals.hands;
            for record in records.by_ref().take(BLOCK_HANDS as usize) {
                write(&record, &mut row, &mut tables);
                totals.count(&record);
            }
            if totals.hands == before {
                return Self { tables: bytes(tables), entries, totals };
            }
            let span = |(table, start): (&mut Writer<Vec<u8>>, usize)| {
                table.flush().expect("memory takes any row");
                let block = &table.get_ref()[start..];
                Span { offset: start as u64, bytes: block.len() as u32, crc: crc32fast::hash(block) }
            };
            entries.push(tables.iter_mut().zip(starts).take(indexed).map(span).collect());
        }
    }
}

fn write(record: &Record, row: &mut Row, [hands, solutions, unsolvable]: &mut Tables) {
    row.set_hand(record);
    row.write(hands);
    if !record.is_solvable() {
        row.keep_hand();
        row.write(unsolvable);
    } else if record.wanted == Solutions::All {
        for solution in &record.solutions {
            row.set_solution(solution);
            row.write(solutions);
        }
    }
}

/// Joins chunks, in order, and hands the bytes of each file but the manifest to `append`.
pub struct Encoder<F> {
    append: F,
    manifest: Manifest,
    header: IndexHeader,
    blocks: u64,
    /// The size and checksum so far of each file.
    sums: PerFile<(u64, crc32fast::Hasher)>,
}

impl<F: FnMut(DataFile, &[u8]) -> Result<()>> Encoder<F> {
    pub fn new(rules: &Rules, solutions: Solutions, append: F) -> Result<Self> {
        let (manifest, header) = (Manifest::new(rules, solutions), IndexHeader::new(rules, solutions));
        let mut encoder = Self { append, manifest, header, blocks: 0, sums: Default::default() };
        let mut tables = tables();
        for (table, columns) in tables.iter_mut().zip([Row::COLUMNS, Row::SOLUTION_COLUMNS, &Row::COLUMNS[..1]]) {
            table.write_record(columns).expect("memory takes any row");
        }
        encoder.write(&header.to_bytes(), &bytes(tables))?;
        Ok(encoder)
    }

    pub fn push(&mut self, chunk: Chunk) -> Result<()> {
        let mut index = Vec::with_capacity(size_of_val(&*chunk.entries));
        for mut entry in chunk.entries {
            for (span, file) in entry.iter_mut().zip([DataFile::Hands, DataFile::Solutions]) {
                span.offset += self.sums[file as usize].0;
            }
            self.header.write_entry(self.blocks, &entry, &mut index);
            self.blocks += 1;
        }
        self.manifest.totals.add(chunk.totals);
        self.write(&index, &chunk.tables)
    }

    fn write(&mut self, index: &[u8], [hands, solutions, unsolvable]: &[Vec<u8>; 3]) -> Result<()> {
        let parts = [index, hands, solutions, unsolvable];
        // The index comes last, so that `verify` names a table that differs before its index does.
        for file in DataFile::listed(self.manifest.solutions).rev() {
            let (bytes, (size, crc)) = (parts[file as usize], &mut self.sums[file as usize]);
            *size += bytes.len() as u64;
            crc.update(bytes);
            (self.append)(file, bytes)?;
        }
        Ok(())
    }

    pub fn finish(mut self) -> Manifest {
        for file in DataFile::listed(self.manifest.solutions) {
            let (bytes, crc) = self.sums[file as usize].clone();
            self.manifest.files.insert(file.name().to_owned(), FileSum { bytes, crc32: hex(crc.finalize()) });
        }
        self.manifest
    }
}
