//! `manifest.json`: the rules, the totals and a checksum of every file, itself included.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::DataFile;
use crate::game::{Ops, Rules, Solutions};
use crate::rating::{REVISION, Record};
use crate::text::{counted, grouped};

/// The newest format that this release reads.
pub const FORMAT_VERSION: u64 = 2;
/// Far above any real manifest.
pub const MAX_BYTES: u64 = 1 << 20;
const CHECKSUM_KEY: &str = ",\n  \"checksum\": ";

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Manifest {
    format_version: u64,
    /// Which ratings and printed forms wrote it. The first didn't say.
    #[serde(default = "first_revision")]
    pub revision: u32,
    pub rules: Rules,
    pub solutions: Solutions,
    pub totals: Totals,
    files: BTreeMap<String, FileSum>,
}

/// How many hands and solutions a database holds. It serialises as in the manifest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Totals {
    hands: u64,
    solvable: u64,
    unsolvable: u64,
    solutions: Option<u64>,
}

impl Totals {
    /// All the hands.
    pub fn hands(&self) -> u64 {
        self.hands
    }

    /// Those with a solution.
    pub fn solvable(&self) -> u64 {
        self.solvable
    }

    /// Those with none.
    pub fn unsolvable(&self) -> u64 {
        self.unsolvable
    }

    /// The distinct solutions. `None` under [`Solutions::One`].
    pub fn solutions(&self) -> Option<u64> {
        self.solutions
    }

    pub(super) fn none(solutions: Solutions) -> Self {
        Self { hands: 0, solvable: 0, unsolvable: 0, solutions: (solutions == Solutions::All).then_some(0) }
    }

    pub(super) fn count(&mut self, record: &Record) {
        let solvable = record.is_solvable().into();
        self.add(Self { hands: 1, solvable, unsolvable: 1 - solvable, solutions: Some(record.solutions.len() as u64) });
    }

    pub(super) fn add(&mut self, more: Self) {
        self.hands += more.hands;
        self.solvable += more.solvable;
        self.unsolvable += more.unsolvable;
        self.solutions = self.solutions.zip(more.solutions).map(|(ours, theirs)| ours + theirs);
    }
}

impl fmt::Display for Totals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (solvable, unsolvable) = (grouped(self.solvable), grouped(self.unsolvable));
        write!(f, "{}, {solvable} solvable, {unsolvable} unsolvable", counted(self.hands, "hand"))?;
        self.solutions.iter().try_for_each(|solutions| write!(f, ", {}", counted(solutions, "distinct solution")))
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FileSum {
    pub bytes: u64,
    pub crc32: String,
}

/// Why bytes are not a manifest that this release can use.
#[derive(Debug)]
pub enum Flaw {
    Newer { version: u64, sealed: bool },
    Damaged,
}

impl Manifest {
    pub fn new(rules: &Rules, solutions: Solutions) -> Self {
        let totals = Totals::none(solutions);
        Self {
            // A release that knows no other operators must refuse their table, and not answer for the wrong game.
            format_version: if rules.ops() == Ops::CLASSIC { 1 } else { 2 },
            revision: REVISION,
            rules: rules.clone(),
            solutions,
            totals,
            files: BTreeMap::new(),
        }
    }

    pub fn add_file(&mut self, file: DataFile, bytes: u64, crc: u32) {
        self.files.insert(file.name().to_owned(), FileSum { bytes, crc32: hex(crc) });
    }

    pub fn file(&self, file: DataFile) -> Option<&FileSum> {
        self.files.get(file.name())
    }

    pub fn to_text(&self) -> String {
        let json = serde_json::to_string_pretty(self).expect("a manifest is plain data");
        seal(json.trim_end_matches('}').trim_end())
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Flaw> {
        #[derive(Deserialize)]
        struct Version {
            format_version: u64,
        }
        let text = std::str::from_utf8(bytes).map_err(|_| Flaw::Damaged)?;
        let sealed = text.rsplit_once(CHECKSUM_KEY).is_some_and(|(body, _)| seal(body) == text);
        let Version { format_version: version } = serde_json::from_str(text).map_err(|_| Flaw::Damaged)?;
        if version > FORMAT_VERSION {
            return Err(Flaw::Newer { version, sealed });
        }
        Self::unchecked(bytes).filter(|_| sealed).ok_or(Flaw::Damaged)
    }

    /// What the bytes say, whether or not their checksum agrees.
    pub fn unchecked(bytes: &[u8]) -> Option<Self> {
        serde_json::from_slice(bytes).ok()
    }
}

pub fn hex(crc: u32) -> String {
    format!("{crc:08x}")
}

/// Ends the JSON object with the checksum of all the text before it.
fn seal(body: &str) -> String {
    format!("{body}{CHECKSUM_KEY}\"{}\"\n}}\n", hex(crc32fast::hash(body.as_bytes())))
}

fn first_revision() -> u32 {
    1
}
