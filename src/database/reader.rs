use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::{fmt, io};

use itertools::Itertools;

use super::index::{BLOCK_HANDS, Header, Span};
use super::manifest::{self, FORMAT_VERSION, Flaw};
use super::store::Store;
use super::{Manifest, Table, row};
use crate::catalog::Catalog;
use crate::error::{Error, ErrorKind, Result};
use crate::hand::Hand;
use crate::record::{Record, Solutions};
use crate::rules::Rules;
use crate::text::shell_word;

/// A table of up to this many hands keeps the records that it has read.
const MAX_DECODED: u64 = 20_000;

/// A solved table of every hand under some rules. Threads can share one.
///
/// A look-up reads and checksums one small block, however large the table.
pub struct Database {
    dir: PathBuf,
    manifest: Manifest,
    header: Header,
    catalog: Catalog,
    stores: [Store; Table::ALL.len()],
    /// The blocks of a small table, once read. A large table has no slots.
    decoded: Box<[OnceLock<Vec<Record>>]>,
}

impl Database {
    /// The classic game, which is embedded in the library.
    pub fn classic() -> Self {
        let files: [&[u8]; Table::ALL.len()] = [
            include_bytes!("../../data/index.bin"),
            include_bytes!("../../data/hands.csv"),
            include_bytes!("../../data/solutions.csv"),
            include_bytes!("../../data/unsolvable.csv"),
            include_bytes!("../../data/manifest.json"),
        ];
        // The format is known, so even a build from a damaged `data/` fails by an error, at look-up.
        let manifest = Manifest::from_bytes(files[Table::Manifest as usize]);
        let manifest = manifest.unwrap_or_else(|_| Manifest::new(&Rules::default(), Solutions::All));
        Self::in_memory(manifest, files.map(Cow::Borrowed))
    }

    pub(crate) fn in_memory(manifest: Manifest, files: [Cow<'static, [u8]>; Table::ALL.len()]) -> Self {
        let (header, catalog) = (manifest.index_header(), Catalog::new(&manifest.rules));
        let blocks = if catalog.len() <= MAX_DECODED { catalog.len().div_ceil(BLOCK_HANDS) } else { 0 };
        let decoded = (0..blocks).map(|_| OnceLock::new()).collect();
        Self { dir: "data".into(), manifest, header, catalog, stores: files.map(Store::Memory), decoded }
    }

    /// Opens the database that [`generate`](crate::generate) wrote in a folder.
    ///
    /// # Errors
    /// If the folder holds no database, a file is missing or of the wrong size, or the format is newer.
    pub fn open(dir: impl AsRef<Path>) -> Result<Self> {
        let dir = dir.as_ref();
        let (manifest, store) = open_manifest(dir)?;
        let mut database = Self::in_memory(manifest, Default::default());
        (database.dir, database.stores[Table::Manifest as usize]) = (dir.to_owned(), store);
        for table in Table::of(database.kept()).filter(|&table| table != Table::Manifest) {
            let store = Store::open(&database.path(table)).map_err(|cause| database.unreadable(table, cause))?;
            if database.manifest.file(table).is_none_or(|file| file.bytes != store.len()) {
                return Err(database.damaged(
                    table,
                    "is not the size that the manifest records (was it cut, or saved by another program?)",
                ));
            }
            database.stores[table as usize] = store;
        }
        Ok(database)
    }

    /// The rules that it was solved under.
    pub fn rules(&self) -> &Rules {
        &self.manifest.rules
    }

    /// Looks a hand up. It never solves.
    ///
    /// # Errors
    /// [`ErrorKind::NotInTable`] if the rules can't deal the hand, and [`ErrorKind::Damaged`] if
    /// its block fails its checksum.
    pub fn get(&self, hand: &Hand) -> Result<Record> {
        let rank = self.catalog.rank(hand).map_err(|why| {
            let solve = format!("make24 solve {hand}{}", self.rules().flags());
            Error::new(
                ErrorKind::NotInTable,
                format!("this database doesn't hold {hand}: {why}. To answer it, run: {solve}"),
            )
        })?;
        let (block, place) = (rank / BLOCK_HANDS, (rank % BLOCK_HANDS) as usize);
        let Some(slot) = self.decoded.get(block as usize) else {
            let [hands, solutions] = self.block(block)?;
            return self.record(*hand, hands.lines().nth(place), solutions.lines());
        };
        let records = slot.get().map_or_else(|| self.decode(block).map(|records| slot.get_or_init(|| records)), Ok)?;
        Ok(records[place].clone())
    }

    /// Every record, in ascending order of hands, read a block at a time. Damage gives an error in place.
    pub fn records(&self) -> impl Iterator<Item = Result<Record>> {
        self.records_from(0)
    }

    /// The records from a rank that begins a block.
    pub(crate) fn records_from(&self, rank: u64) -> impl Iterator<Item = Result<Record>> {
        (rank / BLOCK_HANDS..self.catalog.len().div_ceil(BLOCK_HANDS)).map(|block| self.decode(block)).flatten_ok()
    }

    fn decode(&self, block: u64) -> Result<Vec<Record>> {
        let [rows, solutions] = self.block(block)?;
        let (mut rows, mut solutions) = (rows.lines(), solutions.lines());
        let hands = self.catalog.hands_from(block * BLOCK_HANDS).take(BLOCK_HANDS as usize);
        hands.map(|hand| self.record(hand, rows.next(), &mut solutions)).collect()
    }

    fn record<'a>(&self, hand: Hand, row: Option<&str>, solutions: impl Iterator<Item = &'a str>) -> Result<Record> {
        row.and_then(|row| row::read(hand, self.rules().target(), self.kept(), row, solutions))
            .ok_or_else(|| self.damaged(Table::Hands, &format!("has no readable row for {hand}")))
    }

    /// The block's rows of `hands.csv` and of `solutions.csv`, checksummed.
    fn block(&self, block: u64) -> Result<[Cow<'_, str>; 2]> {
        let (offset, bytes) = self.header.locate(block);
        let entry = self.header.read_entry(block, &self.read(Table::Index, offset, bytes as u64)?);
        let entry = entry.ok_or_else(|| self.damaged(Table::Index, CHANGED))?;
        let mut rows: [Cow<str>; 2] = Default::default();
        for ((rows, span), table) in rows.iter_mut().zip(entry).zip([Table::Hands, Table::Solutions]) {
            *rows = self.rows(table, span)?;
        }
        Ok(rows)
    }

    fn rows(&self, table: Table, span: Span) -> Result<Cow<'_, str>> {
        let bytes = self.read(table, span.offset, span.bytes.into())?;
        let text = match bytes {
            _ if crc32fast::hash(&bytes) != span.crc => None,
            Cow::Borrowed(bytes) => str::from_utf8(bytes).ok().map(Cow::Borrowed),
            Cow::Owned(bytes) => String::from_utf8(bytes).ok().map(Cow::Owned),
        };
        text.ok_or_else(|| self.damaged(table, CHANGED))
    }

    pub(crate) fn read(&self, table: Table, offset: u64, length: u64) -> Result<Cow<'_, [u8]>> {
        self.stores[table as usize].read(offset, length).map_err(|cause| self.unreadable(table, cause))
    }

    /// Compares the whole of every file with its checksum in the manifest.
    pub(crate) fn check_files(&self) -> Result<()> {
        const PIECE: usize = 1 << 20;
        for table in Table::of(self.kept()).filter(|&table| table != Table::Manifest) {
            let mut crc = crc32fast::Hasher::new();
            for offset in (0..self.stores[table as usize].len()).step_by(PIECE) {
                crc.update(&self.read(table, offset, PIECE as u64)?);
            }
            if self.manifest.file(table).map(|file| &file.crc32) != Some(&manifest::hex(crc.finalize())) {
                return Err(self.damaged(table, CHANGED));
            }
        }
        Ok(())
    }

    pub(crate) fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    pub(crate) fn kept(&self) -> Solutions {
        self.manifest.solutions
    }

    fn path(&self, table: Table) -> PathBuf {
        self.dir.join(table.name())
    }

    pub(crate) fn damaged(&self, table: Table, how: &str) -> Error {
        let is_default = self.kept() == Solutions::default_for(self.rules().cards());
        let solutions = if is_default { String::new() } else { format!(" --solutions {}", self.kept().name()) };
        let generate = format!("make24 generate{}{solutions} --out {}", self.rules().flags(), shell_word(&self.dir));
        Error::new(
            ErrorKind::Damaged,
            format!("{} {how}. To rebuild the database, run: {generate}", self.path(table).display()),
        )
    }

    fn unreadable(&self, table: Table, cause: io::Error) -> Error {
        match cause.kind() {
            io::ErrorKind::NotFound => self.damaged(table, "is missing"),
            io::ErrorKind::UnexpectedEof => self.damaged(table, "is cut short"),
            _ => Error::reading(&self.path(table), cause),
        }
    }
}

const CHANGED: &str = "does not match its checksum: it has changed since it was written";

fn open_manifest(dir: &Path) -> Result<(Manifest, Store)> {
    let path = dir.join(Table::Manifest.name());
    let refuse = |kind: ErrorKind, how: &str| {
        let generate = format!("make24 generate --out {}", shell_word(dir));
        Error::new(
            kind,
            format!(
                "{} {how}. To write the database, run `{generate}` with the rules that you want, and --force if it asks",
                path.display()
            ),
        )
    };
    let store = Store::open(&path).map_err(|cause| match cause.kind() {
        io::ErrorKind::NotFound if Table::ALL.iter().any(|table| dir.join(table.name()).exists()) => {
            refuse(ErrorKind::Damaged, "is missing")
        }
        io::ErrorKind::NotFound => refuse(ErrorKind::Io, "does not exist, so that folder holds no database"),
        io::ErrorKind::NotADirectory => {
            Error::invalid(format!("{} is a file; name the database's folder", dir.display()))
        }
        _ => Error::reading(&path, cause),
    })?;
    let bytes = store.read(0, manifest::MAX_BYTES).map_err(|cause| Error::reading(&path, cause))?;
    let manifest = Manifest::from_bytes(&bytes).map_err(|flaw| match flaw {
        Flaw::Damaged => refuse(ErrorKind::Damaged, CHANGED),
        Flaw::Newer { version, sealed } => refuse(
            if sealed { ErrorKind::NewerFormat } else { ErrorKind::Damaged },
            &format!("has format_version {version}, newer than the {FORMAT_VERSION} that this release reads. Upgrade make24, or start afresh with --force"),
        ),
    })?;
    Ok((manifest, store))
}

impl fmt::Debug for Database {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Database").field("rules", self.rules()).finish_non_exhaustive()
    }
}
