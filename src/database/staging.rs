//! Replaces the database in a folder without ever losing the old one, or anyone else's files.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use super::index::IndexHeader;
use super::old::OldDatabase;
use super::{DataFile, PerFile};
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

        let old = OldDatabase::of(dir);
        if !force {
            old.gives_way(dir, IndexHeader::new(rules, solutions))?;
        }
        staging.drops_solutions = solutions == Solutions::One && old.owns(DataFile::Solutions);
        for file in DataFile::of(solutions) {
            let path = staging.path("", file);
            if path.is_dir() {
                return Err(occupied(format!("{} is a folder; move it, or write somewhere else", path.display())));
            }
            let new = File::create_new(staging.path(NEW, file)).map_err(|cause| Error::writing(&path, cause))?;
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

/// Some network and virtual file systems can't sync, and there is no more to be done on those.
pub fn sync(file: &File) -> io::Result<()> {
    file.sync_all().or_else(|cause| if is_unsupported(&cause) { Ok(()) } else { Err(cause) })
}

fn is_unsupported(cause: &io::Error) -> bool {
    /// What macOS gives on a network share. Rust has no kind for it, and no other system's sync gives this number.
    const APPLE_ENOTSUP: i32 = 45;
    matches!(cause.kind(), io::ErrorKind::InvalidInput | io::ErrorKind::Unsupported)
        || cause.raw_os_error() == Some(APPLE_ENOTSUP)
}

/// The system releases the lock however the process ends. Where there are no locks, the work goes on without.
fn lock(dir: &Path) -> Result<File> {
    // Windows can't lock a folder.
    let file = if cfg!(unix) { File::open(dir) } else { File::create(dir.join(".make24-lock")) };
    let file = file.map_err(|cause| Error::writing(dir, cause))?;
    if let Err(TryLockError::WouldBlock) = file.try_lock() {
        return Err(occupied(format!(
            "another run is writing {}; wait for it, or write somewhere else",
            dir.display()
        )));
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

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_share_that_cannot_sync_is_no_failure_but_a_bad_disk_is() {
        let (not_supported, bad_disk, full_disk) = (45, 5, 28);
        assert!(is_unsupported(&io::Error::from_raw_os_error(not_supported)));
        assert!(!is_unsupported(&io::Error::from_raw_os_error(bad_disk)));
        assert!(!is_unsupported(&io::Error::from_raw_os_error(full_disk)));
    }
}
