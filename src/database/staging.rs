//! Replaces the database in a folder without ever losing the old one, or anyone else's files.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use super::files::Store;
use super::index::{HEADER_BYTES, IndexHeader};
use super::manifest::{self, DataFile, Flaw, Manifest, PerFile};
use crate::draft::{create_draft, sync, writable_file};
use crate::error::{Error, ErrorKind, Result};
use crate::game::{Rules, Solutions};

const NEW: &str = ".make24-new-";
const OLD: &str = ".make24-old-";

/// New files, written beside the old ones. Dropping it uncommitted leaves the folder as it was.
pub struct Staging {
    dir: PathBuf,
    /// The folders that this run made, the innermost first.
    made: Vec<PathBuf>,
    files: PerFile<Option<BufWriter<File>>>,
    /// The old database has a `solutions.csv` that the new one lacks.
    drops_solutions: bool,
    lock: File,
}

impl Staging {
    pub fn new(dir: &Path, rules: &Rules, solutions: Solutions, force: bool) -> Result<Self> {
        if dir.is_file() {
            return Err(occupied(format!("{} is a file; name a folder", dir.display())));
        }
        let made = dir.ancestors().take_while(|dir| !dir.exists()).map(Path::to_owned).collect();
        fs::create_dir_all(dir).map_err(|cause| Error::writing(dir, cause))?;
        let lock = lock(dir)?;
        let mut staging = Self { dir: dir.to_owned(), made, files: Default::default(), drops_solutions: false, lock };
        staging.clear(NEW);

        let old = Occupant::of(dir);
        if !force {
            old.gives_way(dir, IndexHeader::new(rules, solutions))?;
        }
        staging.drops_solutions = solutions == Solutions::One && old.owns(DataFile::Solutions);
        if staging.drops_solutions {
            let path = staging.path("", DataFile::Solutions);
            writable_file(&path).map_err(|cause| Error::writing(&path, cause))?;
        }
        for file in DataFile::of(solutions) {
            let path = staging.path("", file);
            if path.is_dir() {
                return Err(occupied(format!("{} is a folder; move it, or write somewhere else", path.display())));
            }
            let new = create_draft(&staging.path(NEW, file), &path).map_err(|cause| Error::writing(&path, cause))?;
            staging.files[file as usize] = Some(BufWriter::with_capacity(1 << 16, new));
        }
        Ok(staging)
    }

    pub fn append(&mut self, file: DataFile, bytes: &[u8]) -> Result<()> {
        let new = self.files[file as usize].as_mut().expect("every file of the database is staged");
        new.write_all(bytes).map_err(|cause| Error::writing(&self.path("", file), cause))
    }

    /// Waits until the files are safely on disk.
    pub fn sync(&mut self) -> Result<()> {
        let finish = |new: &mut BufWriter<File>| new.flush().and_then(|()| sync(new.get_ref()));
        self.files.iter_mut().flatten().try_for_each(finish).map_err(|cause| Error::writing(&self.dir, cause))
    }

    /// Moves each old file aside and the new one into its place. If a move is refused, the others are undone.
    pub fn commit(mut self) -> Result<()> {
        let mut done: Vec<(PathBuf, PathBuf)> = Vec::new();
        for file in DataFile::ALL {
            let (path, has_new) = (self.path("", file), self.files[file as usize].take().is_some());
            let has_old = (has_new || self.drops_solutions) && path.symlink_metadata().is_ok();
            let moves = [(has_old, path.clone(), self.path(OLD, file)), (has_new, self.path(NEW, file), path.clone())];
            for (_, from, to) in moves.into_iter().filter(|(is_due, ..)| *is_due) {
                if let Err(cause) = fs::rename(&from, &to) {
                    let is_undone = done.iter().rev().all(|(from, to)| fs::rename(to, from).is_ok());
                    return Err(refused_move(&path, cause, is_undone));
                }
                done.push((from, to));
            }
        }
        self.made.clear();
        // On Unix the lock is the folder itself, so this makes the moves last.
        let synced = sync(&self.lock).map_err(|cause| Error::writing(&self.dir, cause));
        self.clear(OLD);
        synced
    }

    fn path(&self, prefix: &str, file: DataFile) -> PathBuf {
        self.dir.join([prefix, file.name()].concat())
    }

    /// Removes the files with this prefix: this run's, or those that a killed run left.
    fn clear(&mut self, prefix: &str) {
        self.files = Default::default();
        for file in DataFile::ALL {
            // Often there is none. A new one that stays is reported when it is next created.
            let _ = fs::remove_file(self.path(prefix, file));
        }
    }
}

impl Drop for Staging {
    fn drop(&mut self) {
        self.clear(NEW);
        for dir in &self.made {
            // Only an empty folder goes.
            let _ = fs::remove_dir(dir);
        }
    }
}

/// The database already in a folder. The manifest and the index each name it, so that it is
/// still known when one is damaged, or when a run was killed between its moves.
struct Occupant {
    manifest: Result<Manifest, Flaw>,
    claims: Vec<IndexHeader>,
}

impl Occupant {
    fn of(dir: &Path) -> Self {
        let start = |file: DataFile, bytes| Store::start_of(&dir.join(file.name()), bytes).unwrap_or_default();
        let text = start(DataFile::Manifest, manifest::MAX_BYTES);
        let manifest = Manifest::from_bytes(&text);
        let by_index = IndexHeader::from_bytes(&start(DataFile::Index, HEADER_BYTES as u64));
        let header = |manifest: &Manifest| IndexHeader::new(&manifest.rules, manifest.solutions);
        let by_manifest = match &manifest {
            Ok(manifest) => Some(header(manifest)),
            // A manifest that fails its checksum is heard only if the index is silent.
            Err(_) => serde_json::from_slice(&text).ok().filter(|_| by_index.is_none()).as_ref().map(header),
        };
        Self { manifest, claims: by_manifest.into_iter().chain(by_index).collect() }
    }

    fn owns(&self, file: DataFile) -> bool {
        self.claims.iter().any(|claim| DataFile::of(claim.solutions).any(|own| own == file))
    }

    /// Whether the new database may take its place unasked.
    fn gives_way(&self, dir: &Path, new: IndexHeader) -> Result<()> {
        let refuse = |what: String| {
            Err(occupied(format!("{what}; choose another folder, or replace it by force")).with_choice("force", true))
        };
        let holds = |what: String| refuse(format!("{} holds a database {what}", dir.display()));
        if let Err(Flaw::Newer { version, sealed: true }) = self.manifest {
            return holds(format!("of the newer format_version {version}"));
        }
        if !self.claims.is_empty() && self.claims.iter().all(|claim| claim.rules != new.rules) {
            let theirs = self.manifest.as_ref().map(|old| format!(" ({})", old.rules)).unwrap_or_default();
            return holds(format!("with other rules{theirs}"));
        }
        let mut strangers =
            DataFile::of(new.solutions).filter(|&file| !self.owns(file)).map(|file| dir.join(file.name()));
        match strangers.find(|path| path.symlink_metadata().is_ok()) {
            Some(path) => refuse(format!("{} exists and belongs to no database", path.display())),
            None => Ok(()),
        }
    }
}

/// The system releases the lock however the process ends. Where there are no locks, the work goes on without.
fn lock(dir: &Path) -> Result<File> {
    // Windows can't lock a folder.
    let file = if cfg!(unix) { File::open(dir) } else { File::create(dir.join(".make24-lock")) };
    let file = file.map_err(|cause| Error::writing(dir, cause))?;
    if let Err(TryLockError::WouldBlock) = file.try_lock() {
        let dir = dir.display();
        return Err(occupied(format!("another run is writing {dir}; wait for it, or write somewhere else")));
    }
    Ok(file)
}

fn occupied(message: String) -> Error {
    Error::new(ErrorKind::Occupied, message)
}

fn refused_move(path: &Path, cause: io::Error, is_undone: bool) -> Error {
    let state = if is_undone {
        "Nothing was changed".to_owned()
    } else {
        format!("Some old files could not be put back, and lie beside it as {OLD}*")
    };
    let message = format!(
        "cannot replace {}: {cause}; close any program that has it open, and try again. {state}",
        path.display()
    );
    Error::new(ErrorKind::Io, message).with_source(cause)
}
