//! Turns records into the bytes of a database, a chunk at a time.

use super::index::{BLOCK_HANDS, Entry, Header, Span};
use super::{Manifest, Table, row};
use crate::error::Result;
use crate::record::{Record, Solutions};
use crate::rules::Rules;

/// The rows of consecutive hands. Each thread makes its own.
#[derive(Default)]
pub struct Chunk {
    hands: String,
    solutions: String,
    unsolvable: String,
    /// Offsets count from the start of the chunk.
    entries: Vec<Entry>,
    hand_count: u64,
    solvable_count: u64,
    solution_count: u64,
}

impl Chunk {
    /// The first record must begin a block.
    pub fn new(mut records: impl Iterator<Item = Record>, kept: Solutions) -> Self {
        // Growing from nothing would make the threads contend for the allocator.
        let [hands, solutions, unsolvable] = [4096; 3].map(String::with_capacity);
        let mut chunk = Self { hands, solutions, unsolvable, entries: Vec::with_capacity(32), ..Self::default() };
        loop {
            let (hands, solutions) = (chunk.hands.len(), chunk.solutions.len());
            records.by_ref().take(BLOCK_HANDS as usize).for_each(|record| chunk.push(&record));
            if chunk.hands.len() == hands {
                return chunk;
            }
            let span = |rows: &str, start: usize| {
                let block = &rows.as_bytes()[start..];
                Span { offset: start as u64, bytes: block.len() as u32, crc: crc32fast::hash(block) }
            };
            let mut entry = Entry::new();
            entry.push(span(&chunk.hands, hands));
            entry.extend((kept == Solutions::All).then(|| span(&chunk.solutions, solutions)));
            chunk.entries.push(entry);
        }
    }

    fn push(&mut self, record: &Record) {
        let start = self.hands.len();
        record.hand.write(&mut self.hands);
        let hand = &self.hands[start..];
        if !record.is_solvable() {
            self.unsolvable.push_str(hand);
            self.unsolvable.push('\n');
        }
        if record.kept == Solutions::All {
            for solution in &record.solutions {
                self.solutions.push_str(hand);
                row::write_solution_cells(solution, &mut self.solutions);
                self.solutions.push('\n');
            }
        }
        row::write_hand_cells(record, true, &mut self.hands);
        self.hands.push('\n');
        self.hand_count += 1;
        self.solvable_count += u64::from(record.is_solvable());
        self.solution_count += record.solutions.len() as u64;
    }
}

/// Joins chunks, in order, and hands the bytes of each file to `append`.
pub struct Encoder<F> {
    append: F,
    manifest: Manifest,
    header: Header,
    blocks: u64,
    /// The size and checksum so far of each file.
    sums: [(u64, crc32fast::Hasher); Table::ALL.len()],
}

impl<F: FnMut(Table, &[u8]) -> Result<()>> Encoder<F> {
    pub fn new(rules: &Rules, kept: Solutions, append: F) -> Result<Self> {
        let manifest = Manifest::new(rules, kept);
        let header = manifest.index_header();
        let mut encoder = Self { append, manifest, header, blocks: 0, sums: Default::default() };
        let columns =
            [row::HAND_COLUMNS, row::SOLUTION_COLUMNS, row::UNSOLVABLE_COLUMNS].map(|names| format!("{names}\n"));
        encoder.write(&header.to_bytes(), &columns)?;
        Ok(encoder)
    }

    pub fn push(&mut self, chunk: Chunk) -> Result<()> {
        let mut index = Vec::with_capacity(size_of_val(&*chunk.entries));
        for mut entry in chunk.entries {
            for (span, table) in entry.iter_mut().zip([Table::Hands, Table::Solutions]) {
                span.offset += self.sums[table as usize].0;
            }
            self.header.write_entry(self.blocks, &entry, &mut index);
            self.blocks += 1;
        }
        let totals = &mut self.manifest.totals;
        totals.hands += chunk.hand_count;
        totals.solvable += chunk.solvable_count;
        totals.unsolvable += chunk.hand_count - chunk.solvable_count;
        totals.solutions = totals.solutions.map(|solutions| solutions + chunk.solution_count);
        self.write(&index, &[chunk.hands, chunk.solutions, chunk.unsolvable])
    }

    fn write(&mut self, index: &[u8], [hands, solutions, unsolvable]: &[String; 3]) -> Result<()> {
        let parts = [index, hands.as_bytes(), solutions.as_bytes(), unsolvable.as_bytes()];
        for table in self.checksummed() {
            let (bytes, (size, crc)) = (parts[table as usize], &mut self.sums[table as usize]);
            *size += bytes.len() as u64;
            crc.update(bytes);
            (self.append)(table, bytes)?;
        }
        Ok(())
    }

    fn checksummed(&self) -> impl Iterator<Item = Table> + use<F> {
        Table::of(self.manifest.solutions).filter(|&table| table != Table::Manifest)
    }

    pub fn finish(mut self) -> Result<Manifest> {
        for table in self.checksummed() {
            let (size, crc) = self.sums[table as usize].clone();
            self.manifest.add_file(table, size, crc.finalize());
        }
        (self.append)(Table::Manifest, self.manifest.to_text().as_bytes())?;
        Ok(self.manifest)
    }
}
