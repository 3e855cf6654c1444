//! `manifest.json`: the rules, the totals and a checksum of every file, itself included.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::Table;
use super::index::Header;
use crate::record::Solutions;
use crate::rules::{Letters, Preset, Rules};
use crate::text::{counted, grouped};

pub const FORMAT_VERSION: u64 = 1;
/// Far above any real manifest.
pub const MAX_BYTES: u64 = 1 << 20;
const CHECKSUM_KEY: &str = ",\n  \"checksum\": ";

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Manifest {
    format_version: u64,
    #[serde(with = "rules_json")]
    pub rules: Rules,
    pub solutions: Solutions,
    pub totals: Totals,
    files: BTreeMap<String, FileSum>,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Totals {
    pub hands: u64,
    pub solvable: u64,
    pub unsolvable: u64,
    /// Not known under `Solutions::One`.
    pub solutions: Option<u64>,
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
        let totals = Totals { solutions: (solutions == Solutions::All).then_some(0), ..Totals::default() };
        Self { format_version: FORMAT_VERSION, rules: rules.clone(), solutions, totals, files: BTreeMap::new() }
    }

    pub fn add_file(&mut self, table: Table, bytes: u64, crc: u32) {
        self.files.insert(table.name().to_owned(), FileSum { bytes, crc32: hex(crc) });
    }

    pub fn file(&self, table: Table) -> Option<&FileSum> {
        self.files.get(table.name())
    }

    pub fn index_header(&self) -> Header {
        let mut rules = Vec::new();
        rules_json::serialize(&self.rules, &mut serde_json::Serializer::new(&mut rules)).expect("rules are plain data");
        Header { kept: self.solutions, rules: crc32fast::hash(&rules) }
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

/// Rules as JSON. It is apart from `Rules` to keep serde out of the public API.
pub mod rules_json {
    use serde::{Deserializer, Serializer, de::Error};

    use super::*;

    #[derive(Serialize, Deserialize)]
    struct Json {
        target: u32,
        cards: usize,
        deck: String,
        whole_steps: bool,
        spare_cards: bool,
        letters: BTreeMap<char, u16>,
    }

    pub fn serialize<S: Serializer>(rules: &Rules, serializer: S) -> Result<S::Ok, S::Error> {
        let json = Json {
            target: rules.target(),
            cards: rules.cards(),
            deck: rules.deck().to_string(),
            whole_steps: rules.whole_steps(),
            spare_cards: rules.spare_cards(),
            letters: Letters::NAMES.into_iter().zip(rules.letters().0).collect(),
        };
        json.serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Rules, D::Error> {
        let json = Json::deserialize(deserializer)?;
        let mut letters = Letters([0; 5]);
        for (value, name) in letters.0.iter_mut().zip(Letters::NAMES) {
            *value = *json.letters.get(&name).ok_or_else(|| D::Error::custom("a letter has no value"))?;
        }
        let rules = Rules::builder(Preset::Classic).target(json.target).cards(json.cards).deck(&json.deck);
        rules
            .whole_steps(json.whole_steps)
            .spare_cards(json.spare_cards)
            .letters(letters)
            .build()
            .map_err(D::Error::custom)
    }
}
