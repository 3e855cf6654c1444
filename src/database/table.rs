//! A solved table, and looking hands up in it.

use std::borrow::Cow;
use std::fmt;
use std::path::Path;
use std::sync::{Arc, LazyLock, OnceLock};

use itertools::Itertools;

use super::files::{Files, holds_database};
use super::index::BLOCK_HANDS;
use super::manifest::{DataFile, Manifest, PerFile, Totals};
use super::row;
use crate::error::{Error, ErrorKind, Remedy, Result, invalid};
use crate::game::{Catalog, Hand, Rules, Solutions};
use crate::rating::Record;
use crate::text::Lang;

/// A table of up to this many hands keeps the records that it has looked up.
const MAX_CACHED: u64 = 20_000;

/// A solved table of every hand under some rules. Clones share it, and so can threads.
///
/// A look-up reads and checksums one small block, however large the table.
#[derive(Clone)]
pub struct Database(Arc<Contents>);

struct Contents {
    files: Files,
    catalog: Catalog,
    /// The blocks of a small table, once read. A large table has no slots.
    cache: Box<[OnceLock<Vec<Record>>]>,
}

impl Database {
    /// The files that a database may have in its folder.
    pub const FILE_NAMES: &[&str] = DataFile::NAMES;

    /// The classic game, which is embedded in the library. Every call shares one table.
    pub fn classic() -> Self {
        static CLASSIC: LazyLock<Database> = LazyLock::new(|| {
            let bytes: PerFile<&[u8]> = [
                include_bytes!("../../data/index.bin"),
                include_bytes!("../../data/hands.csv"),
                include_bytes!("../../data/solutions.csv"),
                include_bytes!("../../data/unsolvable.csv"),
                include_bytes!("../../data/manifest.json"),
            ];
            // The format is known, so even a build from a damaged `data/` fails by an error, at look-up.
            let manifest = Manifest::from_bytes(bytes[DataFile::Manifest as usize]);
            let manifest = manifest.unwrap_or_else(|_| Manifest::new(&Rules::default(), Solutions::All));
            Database::new(Files::in_memory(manifest, bytes.map(Cow::Borrowed)))
        });
        CLASSIC.clone()
    }

    /// Opens the database that a [`Generator`](crate::Generator) wrote in a folder.
    ///
    /// # Errors
    /// If the folder holds no database, a file is missing or of the wrong size, or the format is newer.
    pub fn open(dir: impl AsRef<Path>) -> Result<Self> {
        Files::open(dir.as_ref()).map(Self::new)
    }

    /// Whether the folder holds a database, whole or damaged: two or more of its files.
    pub fn is_in(dir: impl AsRef<Path>) -> bool {
        holds_database(dir.as_ref())
    }

    pub(super) fn files(&self) -> &Files {
        &self.0.files
    }

    pub(super) fn new(files: Files) -> Self {
        let catalog = Catalog::new(&files.manifest.rules);
        let blocks = if catalog.len() <= MAX_CACHED { catalog.len().div_ceil(BLOCK_HANDS) } else { 0 };
        Self(Arc::new(Contents { files, catalog, cache: (0..blocks).map(|_| OnceLock::new()).collect() }))
    }

    /// The rules that it was solved under.
    pub fn rules(&self) -> &Rules {
        &self.0.files.manifest.rules
    }

    /// How many solutions it holds of each hand.
    pub fn solutions(&self) -> Solutions {
        self.0.files.manifest.solutions
    }

    /// How many hands and solutions it holds.
    pub fn totals(&self) -> Totals {
        self.0.files.manifest.totals
    }

    /// Looks a hand up. It never solves.
    ///
    /// # Errors
    /// [`ErrorKind::NotInTable`] if the rules can't deal the hand, and [`ErrorKind::Damaged`] if
    /// its block fails its checksum.
    pub fn get(&self, hand: &Hand) -> Result<Record> {
        let rank = self.0.catalog.rank(hand).map_err(|why| {
            let (en, zh) = (why.message(Lang::En), why.message(Lang::Zh));
            lacks(hand, self.rules(), invalid!("this database doesn't hold {hand}: {en}", "数据库里没有 {hand}：{zh}"))
        })?;
        let (block, place) = (rank / BLOCK_HANDS, rank % BLOCK_HANDS);
        let Some(slot) = self.0.cache.get(block as usize) else { return Ok(self.read(rank, &[*hand])?.remove(0)) };
        if let Some(records) = slot.get() {
            return Ok(records[place as usize].clone());
        }
        let records = self.records_from(rank - place).take(BLOCK_HANDS as usize).try_collect()?;
        Ok(slot.get_or_init(|| records)[place as usize].clone())
    }

    /// As [`get`](Self::get), for a puzzle that has its own rules.
    ///
    /// # Errors
    /// Also [`ErrorKind::NotInTable`] if those are of another game than this table's.
    pub fn get_under(&self, hand: &Hand, rules: &Rules) -> Result<Record> {
        let table = self.rules();
        let (asked, held) = match (rules.target(), table.target()) {
            (asked, held) if asked != held => (asked.to_string(), held.to_string()),
            _ if rules.variant() != table.variant() => (rules.variant().to_string(), table.variant().to_string()),
            _ => return self.get(hand),
        };
        let why = invalid!(
            "this puzzle is for {asked}, and the database is for {held}",
            "这道题（{asked}）与数据库（{held}）的规则不同"
        );
        Err(lacks(hand, rules, why))
    }

    /// Every record, in ascending order of hands, read a block at a time. Damage gives an error in place.
    pub fn records(&self) -> impl Iterator<Item = Result<Record>> {
        self.records_from(0)
    }

    /// The records from a rank that begins a block.
    pub(crate) fn records_from(&self, rank: u64) -> impl Iterator<Item = Result<Record>> {
        let mut hands = self.0.catalog.hands_from(rank);
        let read_block = move |rank| self.read(rank, &hands.by_ref().take(BLOCK_HANDS as usize).collect_vec());
        (rank..self.0.catalog.len()).step_by(BLOCK_HANDS as usize).map(read_block).flatten_ok()
    }

    /// Reads consecutive hands of one block. The first has this rank.
    fn read(&self, rank: u64, hands: &[Hand]) -> Result<Vec<Record>> {
        let block = self.files().block(rank / BLOCK_HANDS)?;
        let [lines, mut solution_lines] = block.each_ref().map(|rows| str::from_utf8(rows).unwrap_or_default().lines());
        let mut lines = lines.skip((rank % BLOCK_HANDS) as usize);
        let read = |hand: &Hand| {
            let line = lines.next().unwrap_or_default();
            row::read(*hand, self.rules(), self.solutions(), line, &mut solution_lines).ok_or_else(|| {
                let or = if self.solutions() == Solutions::All { "or solutions.csv " } else { "" };
                self.files().damaged(DataFile::Hands, &format!("{or}has a wrong row for {hand}"))
            })
        };
        hands.iter().map(read).collect()
    }
}

/// The error for a puzzle that a table lacks, and that can be solved instead.
fn lacks(hand: &Hand, rules: &Rules, why: Error) -> Error {
    why.with_kind(ErrorKind::NotInTable).with_remedy(Remedy::Solve(hand.to_string(), rules.choices()))
}

impl fmt::Debug for Database {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Database").field("rules", self.rules()).finish_non_exhaustive()
    }
}
