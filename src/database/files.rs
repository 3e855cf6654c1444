//! The files of one database, and the checked reading of their blocks.

use std::borrow::Cow;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use super::index::IndexHeader;
use super::manifest::{self, DataFile, FORMAT_VERSION, Flaw, Manifest, PerFile};
use crate::error::{Error, ErrorKind, Remedy, Result, invalid};

const CHANGED: &str = "does not match its checksum: it has changed since it was written";

pub struct Files {
    dir: PathBuf,
    pub manifest: Manifest,
    header: IndexHeader,
    stores: PerFile<Store>,
}

impl Files {
    pub fn in_memory(manifest: Manifest, bytes: PerFile<Cow<'static, [u8]>>) -> Self {
        let header = IndexHeader::new(&manifest.rules, manifest.solutions);
        Self { dir: "data".into(), manifest, header, stores: bytes.map(Store::Memory) }
    }

    pub fn open(dir: &Path) -> Result<Self> {
        let mut files = Self { dir: dir.to_owned(), ..Self::in_memory(read_manifest(dir)?, Default::default()) };
        for file in DataFile::listed(files.manifest.solutions) {
            let store = Store::open(&files.path(file)).map_err(|cause| files.unreadable(file, cause))?;
            if files.manifest.files.get(file.name()).is_none_or(|listed| listed.bytes != store.len()) {
                let how = "is not the size that the manifest records (was it cut, or saved by another program?)";
                return Err(files.damaged(file, how));
            }
            files.stores[file as usize] = store;
        }
        Ok(files)
    }

    /// The block's rows of `hands.csv` and of `solutions.csv`, checksummed.
    pub fn block(&self, block: u64) -> Result<[Cow<'_, [u8]>; 2]> {
        let (offset, bytes) = self.header.locate(block);
        let entry = self.header.read_entry(block, &self.read(DataFile::Index, offset, bytes as u64)?);
        let entry = entry.ok_or_else(|| self.damaged(DataFile::Index, CHANGED))?;
        let mut rows: [Cow<[u8]>; 2] = Default::default();
        for ((rows, span), file) in rows.iter_mut().zip(entry).zip([DataFile::Hands, DataFile::Solutions]) {
            *rows = self.read(file, span.offset, span.bytes.into())?;
            if crc32fast::hash(rows) != span.crc {
                return Err(self.damaged(file, CHANGED));
            }
        }
        Ok(rows)
    }

    pub fn read(&self, file: DataFile, offset: u64, length: u64) -> Result<Cow<'_, [u8]>> {
        self.stores[file as usize].read(offset, length).map_err(|cause| self.unreadable(file, cause))
    }

    pub fn len(&self, file: DataFile) -> u64 {
        self.stores[file as usize].len()
    }

    /// Compares the whole of every file with its checksum in the manifest.
    pub fn check(&self) -> Result<()> {
        const PIECE: usize = 1 << 20;
        for file in DataFile::listed(self.manifest.solutions) {
            let mut crc = crc32fast::Hasher::new();
            for offset in (0..self.len(file)).step_by(PIECE) {
                crc.update(&self.read(file, offset, PIECE as u64)?);
            }
            if self.manifest.files.get(file.name()).map(|listed| &listed.crc32) != Some(&manifest::hex(crc.finalize()))
            {
                return Err(self.damaged(file, CHANGED));
            }
        }
        Ok(())
    }

    pub fn damaged(&self, file: DataFile, how: &str) -> Error {
        let remedy = Remedy::Generate(self.dir.clone(), Some(self.manifest.solutions.choices(&self.manifest.rules)));
        refusal(ErrorKind::Damaged, &self.path(file), how).with_remedy(remedy)
    }

    fn path(&self, file: DataFile) -> PathBuf {
        self.dir.join(file.name())
    }

    fn unreadable(&self, file: DataFile, cause: io::Error) -> Error {
        match cause.kind() {
            io::ErrorKind::NotFound => self.damaged(file, "is missing").with_source(cause),
            io::ErrorKind::UnexpectedEof => self.damaged(file, "is cut short").with_source(cause),
            _ => Error::reading(&self.path(file), cause),
        }
    }
}

fn refusal(kind: ErrorKind, path: &Path, how: &str) -> Error {
    Error::new(kind, format!("{} {how}; write the database afresh", path.display()))
}

/// A lone file of such a name may be anyone's.
pub fn holds_database(dir: &Path) -> bool {
    DataFile::NAMES.iter().filter(|name| dir.join(name).exists()).count() > 1
}

fn read_manifest(dir: &Path) -> Result<Manifest> {
    let path = dir.join(DataFile::Manifest.name());
    let refuse = |kind, how: &str| refusal(kind, &path, how).with_remedy(Remedy::Generate(dir.to_owned(), None));
    let bytes = Store::start_of(&path, manifest::MAX_BYTES).map_err(|cause| match cause.kind() {
        io::ErrorKind::NotFound if holds_database(dir) => refuse(ErrorKind::Damaged, "is missing").with_source(cause),
        io::ErrorKind::NotFound => {
            refuse(ErrorKind::Io, "does not exist, so that folder holds no database").with_source(cause)
        }
        io::ErrorKind::NotADirectory => {
            invalid!("{} is a file; name the database's folder", dir.display()).with_source(cause)
        }
        _ => Error::reading(&path, cause),
    })?;
    Manifest::from_bytes(&bytes).map_err(|flaw| match flaw {
        Flaw::Newer { version, sealed: true } => {
            let how = format!("has format_version {version}, newer than the {FORMAT_VERSION} that this release reads");
            Error::new(ErrorKind::NewerFormat, format!("{} {how}. Upgrade make24 to open it", path.display()))
        }
        Flaw::Newer { version, sealed: false } => {
            refuse(ErrorKind::Damaged, &format!("has format_version {version}, which is newer, and {CHANGED}"))
        }
        Flaw::Damaged => refuse(ErrorKind::Damaged, CHANGED),
    })
}

/// The bytes of one file of a database.
pub enum Store {
    Memory(Cow<'static, [u8]>),
    /// Held open, so that a `generate` which replaces the file doesn't disturb a reader.
    Disk {
        file: File,
        bytes: u64,
    },
}

impl Store {
    /// Up to so many of a file's first bytes.
    pub fn start_of(path: &Path, length: u64) -> io::Result<Vec<u8>> {
        Ok(Self::open(path)?.read(0, length)?.into_owned())
    }

    fn open(path: &Path) -> io::Result<Self> {
        // Opening a pipe would wait for ever.
        if !path.metadata()?.is_file() {
            return Err(io::Error::other("it is not a file"));
        }
        let file = File::open(path)?;
        Ok(Self::Disk { bytes: file.metadata()?.len(), file })
    }

    pub fn len(&self) -> u64 {
        match self {
            Self::Memory(bytes) => bytes.len() as u64,
            Self::Disk { bytes, .. } => *bytes,
        }
    }

    /// Up to `length` bytes from `offset`: fewer only where the file ends.
    pub fn read(&self, offset: u64, length: u64) -> io::Result<Cow<'_, [u8]>> {
        let start = offset.min(self.len());
        let length = length.min(self.len() - start);
        match self {
            Self::Memory(bytes) => Ok(Cow::Borrowed(&bytes[start as usize..][..length as usize])),
            Self::Disk { file, .. } => {
                let mut bytes = vec![0; length as usize];
                read_at(file, &mut bytes, start)?;
                Ok(Cow::Owned(bytes))
            }
        }
    }
}

/// Threads and forked processes share a file's position, so it isn't used.
#[cfg(unix)]
fn read_at(file: &File, bytes: &mut [u8], offset: u64) -> io::Result<()> {
    std::os::unix::fs::FileExt::read_exact_at(file, bytes, offset)
}

/// With no fork, it is enough that threads take turns.
#[cfg(not(unix))]
fn read_at(mut file: &File, bytes: &mut [u8], offset: u64) -> io::Result<()> {
    use std::io::{Read, Seek};
    static TURN: std::sync::Mutex<()> = std::sync::Mutex::new(());
    let _turn = TURN.lock();
    file.seek(io::SeekFrom::Start(offset))?;
    file.read_exact(bytes)
}
