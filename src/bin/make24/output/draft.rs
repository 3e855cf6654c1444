//! Replaces a file only once the new one is whole.

use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::path::{Path, PathBuf};

use crate::signals;

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

/// A new file, written beside the old one. If it is dropped or a signal comes, it is removed.
pub struct Draft {
    file: File,
    path: PathBuf,
    destination: PathBuf,
}

/// The file that a path leads to through any links, even if it doesn't exist yet. `None` for what can't be
/// replaced, and must be written as it is: a pipe, a device, or an open file such as `/dev/fd/3`.
pub fn replaceable_file(path: &Path) -> Option<PathBuf> {
    if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return None;
    }
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        if ["/dev/fd", "/dev/stderr", "/proc"].iter().any(|special| path.starts_with(special)) {
            return None;
        }
        let Ok(next) = path.read_link() else { return Some(path) };
        path.pop();
        path.push(next);
    }
    None
}

impl Draft {
    /// A handle to write with, and the draft.
    pub fn new(destination: PathBuf) -> io::Result<(File, Self)> {
        let path = destination.with_file_name(format!(".make24-{:016x}", RandomState::new().hash_one(())));
        signals::watch();
        let file = signals::postponed(|litter| {
            *litter = Some(path.clone());
            make24::draft::create_draft(&path, &destination)
        })??;
        let draft = Self { file, path, destination };
        Ok((draft.file.try_clone()?, draft))
    }

    /// Puts the new file in the old one's place.
    pub fn commit(self) -> io::Result<()> {
        // A network share may report a full disk only now.
        make24::draft::sync(&self.file)?;
        // Ctrl-C also ends the program that feeds this one, so the input may only seem complete.
        signals::postponed(|_| if signals::has_come() { Ok(()) } else { fs::rename(&self.path, &self.destination) })?
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        let _ = signals::postponed(|litter| litter.take().map(fs::remove_file));
    }
}
