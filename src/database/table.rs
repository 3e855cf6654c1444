use std::borrow::Cow;
use std::fmt;
use std::path::Path;
use std::sync::{Arc, LazyLock, OnceLock};

use itertools::Itertools;

use super::files::Files;
use super::index::BLOCK_HANDS;
use super::row::Scanner;
use super::{DataFile, Manifest, PerFile, Row, Totals, verify};
use crate::error::{Error, ErrorKind, Remedy, Result};
use crate::game::{Catalog, Hand, Rules, Solutions};
use crate::parallel::{Progress, check_not_stopped};
use crate::rating::Record;
use crate::text::{grouped, say};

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
    // In the order of `DataFile`.
    pub const FILE_NAMES: &[&str] = &["index.bin", "hands.csv", "solutions.csv", "unsolvable.csv", "manifest.json"];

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

    /// Opens the database that [`generate`](crate::generate()) wrote in a folder.
    ///
    /// # Errors
    /// If the folder holds no database, a file is missing or of the wrong size, or the format is newer.
    pub fn open(dir: impl AsRef<Path>) -> Result<Self> {
        Files::open(dir.as_ref()).map(Self::new)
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

    /// The number of hands.
    #[expect(clippy::len_without_is_empty, reason = "rules always deal some hand")]
    pub fn len(&self) -> u64 {
        self.0.catalog.len()
    }

    /// Looks a hand up. It never solves.
    ///
    /// # Errors
    /// [`ErrorKind::NotInTable`] if the rules can't deal the hand, and [`ErrorKind::Damaged`] if
    /// its block fails its checksum.
    pub fn get(&self, hand: &Hand) -> Result<Record> {
        let rank = self.0.catalog.rank(hand).map_err(|misfit| {
            let message = |lang| {
                let why = misfit.say(lang);
                say!(lang, "this database doesn't hold {hand}: {why}", "数据库里没有 {hand}：{why}")
            };
            Error::said(ErrorKind::NotInTable, message)
                .with_remedy(Remedy::Solve(hand.to_string(), self.rules().choices()))
        })?;
        self.look_up(hand, rank)
    }

    /// The record of this rank, counting from 0 in ascending order of hands.
    ///
    /// # Errors
    /// [`ErrorKind::NotInTable`] if the rank is not below [`len`](Self::len), and else as [`get`](Self::get).
    pub fn at(&self, rank: u64) -> Result<Record> {
        let hand = self.0.catalog.hands_from(rank).next().ok_or_else(|| {
            let message = format!("no hand has rank {rank}; choose one below {}", grouped(self.len()));
            Error::new(ErrorKind::NotInTable, message)
        })?;
        self.look_up(&hand, rank)
    }

    /// Every record, in ascending order of hands, read a block at a time. Damage gives an error in place.
    pub fn records(&self) -> impl Iterator<Item = Result<Record>> {
        self.records_from(0)
    }

    /// Checks every checksum, evaluates every solution from its text, and solves every hand again.
    ///
    /// A table that another release rated or printed differently must still agree on what is
    /// solvable, on its deals, on what needs a fraction, and on the solutions in which every card does work.
    ///
    /// # Errors
    /// [`ErrorKind::Damaged`], naming the first file that is wrong.
    pub fn verify(&self) -> Result<()> {
        self.verify_with(&())
    }

    /// As [`verify`](Self::verify), telling its progress.
    ///
    /// # Errors
    /// Also [`ErrorKind::Interrupted`].
    pub fn verify_with(&self, progress: &dyn Progress) -> Result<()> {
        verify::verify(self, &self.0.files, progress)
    }

    /// Gives every record in order, telling its progress. It ends at the first damage, or when stopped.
    pub(crate) fn scan(&self, progress: &dyn Progress, mut each: impl FnMut(Record)) -> Result<()> {
        const STRIDE: u64 = 4096;
        for (done, record) in (1..).zip(self.records()) {
            each(record?);
            if done % STRIDE == 0 || done == self.len() {
                progress.advance(done, self.len());
                check_not_stopped(progress)?;
            }
        }
        Ok(())
    }

    /// The records from a rank that begins a block.
    pub(crate) fn records_from(&self, rank: u64) -> impl Iterator<Item = Result<Record>> {
        let (mut row, mut hands, mut solutions) = (Row::empty(), Scanner::new(), Scanner::new());
        let mut dealt = self.0.catalog.hands_from(rank);
        let scan = move |block: u64| -> Result<Vec<Record>> {
            // Taken first, so that a damaged block leaves the later ones in step.
            let dealt = dealt.by_ref().take(BLOCK_HANDS as usize).collect_vec();
            let [hand_rows, solution_rows] = self.0.files.block(block)?;
            hands.start(hand_rows.into_owned());
            solutions.start(solution_rows.into_owned());
            let read = |hand: Hand| {
                hands.next(&mut row).ok_or_else(|| self.unreadable(&hand))?;
                self.read(&hand, &mut row, |row| solutions.next(row))
            };
            dealt.into_iter().map(read).collect()
        };
        (rank / BLOCK_HANDS..self.len().div_ceil(BLOCK_HANDS)).map(scan).flatten_ok()
    }

    fn look_up(&self, hand: &Hand, rank: u64) -> Result<Record> {
        let (block, place) = (rank / BLOCK_HANDS, (rank % BLOCK_HANDS) as usize);
        let Some(slot) = self.0.cache.get(block as usize) else {
            return self.cut(hand, place, &self.0.files.block(block)?);
        };
        if let Some(records) = slot.get() {
            return Ok(records[place].clone());
        }
        let (rows, hands) = (self.0.files.block(block)?, self.0.catalog.hands_from(block * BLOCK_HANDS));
        let records =
            hands.zip(0..BLOCK_HANDS as usize).map(|(hand, place)| self.cut(&hand, place, &rows)).try_collect()?;
        Ok(slot.get_or_init(|| records)[place].clone())
    }

    /// Reads one hand out of its block.
    fn cut(&self, hand: &Hand, place: usize, rows: &[Cow<[u8]>; 2]) -> Result<Record> {
        let [mut hands, solutions] = rows.each_ref().map(|rows| str::from_utf8(rows).unwrap_or_default().lines());
        let (line, mut row) = (hands.nth(place).unwrap_or_default(), Row::empty());
        let name = line.split_inclusive(',').next().unwrap_or_default();
        let mut solutions = solutions.filter(|line| line.starts_with(name));
        row.cut(line);
        self.read(hand, &mut row, |row| solutions.next().map(|line| row.cut(line)))
    }

    fn read(&self, hand: &Hand, row: &mut Row, next: impl FnMut(&mut Row) -> Option<()>) -> Result<Record> {
        row.record(*hand, self.rules(), self.solutions(), next).ok_or_else(|| self.unreadable(hand))
    }

    fn unreadable(&self, hand: &Hand) -> Error {
        let or = if self.solutions() == Solutions::All { "or solutions.csv " } else { "" };
        self.0.files.damaged(DataFile::Hands, &format!("{or}has a wrong row for {hand}"))
    }
}

impl fmt::Debug for Database {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Database").field("rules", self.rules()).finish_non_exhaustive()
    }
}
