//! `index.bin`: where each block of hands lies in the CSV files, and its checksum.

use arrayvec::ArrayVec;

use crate::game::{Rules, Solutions};

/// A look-up reads and checksums this many rows.
pub const BLOCK_HANDS: u64 = 8;
const _: () = assert!(crate::parallel::CHUNK_UNIT.is_multiple_of(BLOCK_HANDS), "a chunk holds whole blocks");

const MAGIC: &[u8; 11] = b"make24 idx1";
pub const HEADER_BYTES: usize = 16;
const SPAN_BYTES: usize = 16;
const SEAL_BYTES: usize = 4;

/// Says which database the index belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct IndexHeader {
    pub solutions: Solutions,
    /// The checksum of the rules.
    pub rules: u32,
}

/// The bytes of one block in one file.
#[derive(Clone, Copy, Debug, Default)]
pub struct Span {
    pub offset: u64,
    pub bytes: u32,
    pub crc: u32,
}

/// A block's span in `hands.csv`, and in `solutions.csv` if there is one.
pub type Entry = ArrayVec<Span, 2>;

impl IndexHeader {
    pub fn new(rules: &Rules, solutions: Solutions) -> Self {
        // Every released index holds this checksum, so a later rule may enter the JSON only where it isn't its default.
        Self { solutions, rules: crc32fast::hash(&serde_json::to_vec(rules).expect("rules are plain data")) }
    }

    pub fn to_bytes(self) -> Vec<u8> {
        [&MAGIC[..], &[self.spans() as u8], &self.rules.to_le_bytes()].concat()
    }

    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (spans, rules) = bytes.strip_prefix(MAGIC)?.split_first()?;
        let solutions = if *spans == 2 { Solutions::All } else { Solutions::One };
        Some(Self { solutions, rules: u32::from_le_bytes(*rules.first_chunk()?) })
    }

    fn spans(self) -> usize {
        if self.solutions == Solutions::All { 2 } else { 1 }
    }

    /// The offset and length of a block's entry.
    pub fn locate(self, block: u64) -> (u64, usize) {
        let bytes = self.spans() * SPAN_BYTES + SEAL_BYTES;
        (HEADER_BYTES as u64 + block * bytes as u64, bytes)
    }

    /// Ties an entry to its place and its rules, so that no mix of two databases reads as valid.
    fn seal(self, block: u64, spans: &[u8]) -> [u8; SEAL_BYTES] {
        let mut crc = crc32fast::Hasher::new_with_initial(self.rules ^ block as u32);
        crc.update(spans);
        crc.finalize().to_le_bytes()
    }

    pub fn write_entry(self, block: u64, entry: &Entry, out: &mut Vec<u8>) {
        let start = out.len();
        for span in entry {
            out.extend(span.offset.to_le_bytes());
            out.extend(span.bytes.to_le_bytes());
            out.extend(span.crc.to_le_bytes());
        }
        out.extend(self.seal(block, &out[start..]));
    }

    /// `None` if the seal is broken.
    pub fn read_entry(self, block: u64, bytes: &[u8]) -> Option<Entry> {
        let (spans, seal) = bytes.split_last_chunk()?;
        let read = |span: &[u8; SPAN_BYTES]| {
            let all = u128::from_le_bytes(*span);
            Span { offset: all as u64, bytes: (all >> 64) as u32, crc: (all >> 96) as u32 }
        };
        (*seal == self.seal(block, spans)).then(|| spans.as_chunks().0.iter().map(read).collect())
    }
}
