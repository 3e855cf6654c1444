//! Turns records into the bytes of a database, a chunk at a time.

use csv::{QuoteStyle, Writer, WriterBuilder};

use super::index::{BLOCK_HANDS, Entry, IndexHeader, Span};
use super::manifest::{DataFile, FileSum, Manifest, PerFile, Totals, hex};
use super::row::Row;
use crate::error::Result;
use crate::game::{Rules, Solutions};
use crate::rating::Record;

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
        let (mut tables, mut row) = (tables(), Row::empty());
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
