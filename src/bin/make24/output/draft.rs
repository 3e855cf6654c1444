//! Replaces a file only once the new one is whole.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use tempfile::NamedTempFile;

use crate::signals::Interruption;

/// How often a signal is looked for.
const WATCH_INTERVAL: Duration = Duration::from_millis(20);
/// As many as Linux follows.
const MAX_LINKS: usize = 40;

/// A new file, written beside the old one. If it is dropped or a signal comes, it is removed.
pub struct Draft {
    destination: PathBuf,
    /// Shared with the thread that watches for a signal.
    file: Arc<Mutex<Option<NamedTempFile>>>,
    interruption: Interruption,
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
    /// The draft, and a handle to write it with.
    pub fn new(destination: PathBuf) -> io::Result<(Self, File)> {
        // Renaming would get round a file that is read-only, so first ask to write it.
        let old = match File::options().write(true).open(&destination) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => None,
            old => Some(old?.metadata()?),
        };
        let draft = Self { destination, file: Arc::default(), interruption: Interruption::default() };
        draft.watch_for_signals()?;

        let mut slot = lock(&draft.file);
        let folder = draft.destination.parent().unwrap_or(Path::new("."));
        // Unlike `tempfile_in`, this gives the permissions of any new file.
        let file = match tempfile::Builder::new().prefix(".make24-").make_in(folder, |path| File::create_new(path)) {
            // A file may be writable in a folder that is not. `commit` then copies into it.
            Err(cause) if cause.kind() == ErrorKind::PermissionDenied && old.is_some() => NamedTempFile::new()?,
            file => file?,
        };
        if let Some(old) = old {
            // Only root can give a file away, and some file systems have no owners or permissions.
            #[cfg(unix)]
            {
                use std::os::unix::fs::{MetadataExt, fchown};
                let _ = fchown(&file, Some(old.uid()), None);
                let _ = fchown(&file, None, Some(old.gid()));
            }
            let _ = file.as_file().set_permissions(old.permissions());
        }
        let handle = slot.insert(file).as_file().try_clone()?;
        drop(slot);
        Ok((draft, handle))
    }

    /// Puts the new file in the old one's place.
    pub fn commit(self) -> io::Result<()> {
        let mut slot = lock(&self.file);
        let Some(file) = slot.take() else { return Ok(()) };
        // A network share may report a full disk only now.
        make24::sync(file.as_file())?;
        // Ctrl-C also ends the program that feeds this one, so the input may only seem complete.
        if self.interruption.has_come() {
            drop(file);
            return self.interruption.obey();
        }
        let Err(refused) = file.persist(&self.destination) else { return Ok(()) };
        // The name can't be replaced in a folder that is not the user's, or if the file is mounted in a container.
        let kinds = [ErrorKind::PermissionDenied, ErrorKind::CrossesDevices, ErrorKind::ResourceBusy];
        if !kinds.contains(&refused.error.kind()) {
            return Err(refused.error);
        }
        io::copy(&mut refused.file.reopen()?, &mut File::create(&self.destination)?).map(drop)
    }

    /// The work may be deep in a search or waiting for input, so another thread cleans up.
    /// Where no thread can start, a signal ends the process as usual, and the draft stays.
    fn watch_for_signals(&self) -> io::Result<()> {
        let (file, interruption) = (self.file.clone(), self.interruption.clone());
        let watcher = thread::Builder::new().spawn(move || {
            while !interruption.has_come() {
                thread::sleep(WATCH_INTERVAL);
            }
            let mut slot = lock(&file);
            *slot = None;
            interruption.obey()
        });
        if watcher.is_ok() { self.interruption.catch() } else { Ok(()) }
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        *lock(&self.file) = None;
    }
}

fn lock(file: &Mutex<Option<NamedTempFile>>) -> MutexGuard<'_, Option<NamedTempFile>> {
    file.lock().unwrap_or_else(PoisonError::into_inner)
}
