//! `manifest.json`: the rules, the totals and a checksum of every file, itself included.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::game::{Ops, Rules, Solutions};
use crate::rating::{REVISION, Record};
use crate::text::{counted, grouped};

/// The newest format that this release reads.
pub const FORMAT_VERSION: u64 = 2;
/// Far above any real manifest.
pub const MAX_BYTES: u64 = 1 << 20;
const CHECKSUM_KEY: &str = ",\n  \"checksum\": ";

/// The files of a database, in the order that they are moved into place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DataFile {
    /// First, because its header tells a later run whose files these are.
    Index,
    Hands,
    Solutions,
    Unsolvable,
    Manifest,
}

/// Something for each file, indexed by `DataFile`.
pub type PerFile<T> = [T; DataFile::ALL.len()];

impl DataFile {
    pub const ALL: [Self; 5] = [Self::Index, Self::Hands, Self::Solutions, Self::Unsolvable, Self::Manifest];
    pub const NAMES: &[&str] = &["index.bin", "hands.csv", "solutions.csv", "unsolvable.csv", "manifest.json"];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    /// The files of a database that holds these solutions.
    pub fn of(solutions: Solutions) -> impl DoubleEndedIterator<Item = Self> {
        Self::ALL.into_iter().filter(move |&file| file != Self::Solutions || solutions == Solutions::All)
    }

    /// Those of them that the manifest lists: all but itself.
    pub fn listed(solutions: Solutions) -> impl DoubleEndedIterator<Item = Self> {
        Self::of(solutions).filter(|&file| file != Self::Manifest)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Manifest {
    format_version: u64,
    /// Which ratings and printed forms wrote it. The first didn't say.
    #[serde(default = "first_revision")]
    pub revision: u32,
    pub rules: Rules,
    pub solutions: Solutions,
    pub totals: Totals,
    /// By name.
    pub files: BTreeMap<String, FileSum>,
}

/// How many hands and solutions a database holds. It serialises as in the manifest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Totals {
    /// All the hands.
    pub hands: u64,
    /// Those with a solution.
    pub solvable: u64,
    /// Those with none.
    pub unsolvable: u64,
    /// The distinct solutions. `None` under [`Solutions::One`].
    pub solutions: Option<u64>,
}

impl Totals {
    /// The hands with a solution.
    pub fn solvable(&self) -> u64 {
        self.solvable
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
        Self {
            // A release that knows no other operators must refuse their table, and not answer for the wrong game.
            format_version: if rules.ops() == Ops::CLASSIC { 1 } else { 2 },
            revision: REVISION,
            rules: rules.clone(),
            solutions,
            totals: Totals::none(solutions),
            files: BTreeMap::new(),
        }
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
        serde_json::from_str(text).ok().filter(|_| sealed).ok_or(Flaw::Damaged)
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
