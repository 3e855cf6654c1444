//! Replaces the database in a folder without ever losing the old one, or anyone else's files.

use std::fs::{self, File, TryLockError};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use super::index::{HEADER_BYTES, Header};
use super::manifest::{self, Flaw};
use super::store::Store;
use super::{Manifest, Table};
use crate::error::{Error, ErrorKind, Result};
use crate::record::Solutions;
use crate::rules::Rules;

/// New files, written beside the old ones. Dropping it uncommitted leaves the folder as it was.
pub struct Staging {
    dir: PathBuf,
    /// The folders that this run made, the innermost first.
    made: Vec<PathBuf>,
    files: [Option<BufWriter<File>>; Table::ALL.len()],
    /// The old database has a `solutions.csv` that the new one lacks.
    drops_solutions: bool,
    lock: File,
}

impl Staging {
    pub fn new(dir: &Path, rules: &Rules, kept: Solutions, force: bool) -> Result<Self> {
        if dir.is_file() {
            return Err(occupied(format!("{} is a file; name a folder for --out", dir.display())));
        }
        let made = dir.ancestors().take_while(|dir| !dir.exists()).map(Path::to_owned).collect();
        fs::create_dir_all(dir).map_err(|cause| Error::writing(dir, cause))?;
        let lock = lock(dir)?;
        let mut staging = Self { dir: dir.to_owned(), made, files: Default::default(), drops_solutions: false, lock };
        staging.clear();

        let tenant = Tenant::of(dir);
        if !force {
            tenant.allows(dir, &Manifest::new(rules, kept))?;
        }
        staging.drops_solutions = kept == Solutions::One && tenant.owns(Table::Solutions);
        for table in Table::of(kept) {
            let path = dir.join(table.name());
            if path.is_dir() {
                return Err(occupied(format!("{} is a folder; move it, or choose another --out", path.display())));
            }
            let file = File::create_new(staging.staged(table)).map_err(|cause| Error::writing(&path, cause))?;
            staging.files[table as usize] = Some(BufWriter::new(file));
        }
        Ok(staging)
    }

    pub fn append(&mut self, table: Table, bytes: &[u8]) -> Result<()> {
        let file = self.files[table as usize].as_mut().expect("every file of the database is staged");
        file.write_all(bytes).map_err(|cause| Error::writing(&self.dir.join(table.name()), cause))
    }

    /// Waits until the files are safely on disk.
    pub fn sync(&mut self) -> Result<()> {
        let sync = |file: &mut BufWriter<File>| file.flush().and_then(|()| file.get_ref().sync_all());
        self.files.iter_mut().flatten().try_for_each(sync).map_err(|cause| Error::writing(&self.dir, cause))
    }

    /// Moves the synced files into place, the manifest last.
    pub fn commit(mut self) -> Result<()> {
        for table in Table::ALL {
            let path = self.dir.join(table.name());
            if self.files[table as usize].take().is_some() {
                fs::rename(self.staged(table), &path).map_err(|cause| Error::writing(&path, cause))?;
            } else if self.drops_solutions && path.exists() {
                fs::remove_file(&path).map_err(|cause| Error::writing(&path, cause))?;
            }
        }
        self.made.clear();
        // On Unix the lock is the folder itself, so this makes the moves last.
        self.lock.sync_all().map_err(|cause| Error::writing(&self.dir, cause))
    }

    fn staged(&self, table: Table) -> PathBuf {
        self.dir.join(format!(".make24-new-{}", table.name()))
    }

    /// Removes staged files: this run's, or those that a killed run left.
    fn clear(&mut self) {
        self.files = Default::default();
        for table in Table::ALL {
            // Nearly always there is none. One that stays is reported when it is next created.
            let _ = fs::remove_file(self.staged(table));
        }
    }
}

impl Drop for Staging {
    fn drop(&mut self) {
        self.clear();
        for dir in &self.made {
            // Only an empty folder goes.
            let _ = fs::remove_dir(dir);
        }
    }
}

/// The system releases the lock however the process ends.
fn lock(dir: &Path) -> Result<File> {
    // Windows can't lock a folder.
    let file = if cfg!(unix) { File::open(dir) } else { File::create(dir.join(".make24-lock")) };
    let file = file.map_err(|cause| Error::writing(dir, cause))?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::Error(cause)) => Err(Error::writing(dir, cause)),
        Err(TryLockError::WouldBlock) => {
            Err(occupied(format!("another run is writing {}; wait for it, or choose another --out", dir.display())))
        }
    }
}

fn occupied(message: String) -> Error {
    Error::new(ErrorKind::Occupied, message)
}

/// The database already in a folder. The manifest and the index each name it, so that it is
/// still known when one is damaged, or when a run was killed between its moves.
struct Tenant {
    manifest: Result<Manifest, Flaw>,
    claims: Vec<Header>,
}

impl Tenant {
    fn of(dir: &Path) -> Self {
        let start = |table: Table, bytes: u64| {
            let store = Store::open(&dir.join(table.name()));
            store.and_then(|store| Ok(store.read(0, bytes)?.into_owned())).unwrap_or_default()
        };
        let text = start(Table::Manifest, manifest::MAX_BYTES);
        let manifest = Manifest::from_bytes(&text);
        let by_index = Header::from_bytes(&start(Table::Index, HEADER_BYTES as u64));
        // A manifest that fails its checksum is heard only if the index is silent.
        let by_manifest = Manifest::unchecked(&text).filter(|_| manifest.is_ok() || by_index.is_none());
        Self {
            manifest,
            claims: by_manifest.map(|manifest| manifest.index_header()).into_iter().chain(by_index).collect(),
        }
    }

    fn owns(&self, table: Table) -> bool {
        self.claims.iter().any(|claim| Table::of(claim.kept).any(|own| own == table))
    }

    fn allows(&self, dir: &Path, new: &Manifest) -> Result<()> {
        let refuse = |what: String| Err(occupied(format!("{what}; choose another --out, or replace it with --force")));
        let holds = |what: String| refuse(format!("{} holds a database {what}", dir.display()));
        if let Err(Flaw::Newer { version, sealed: true }) = self.manifest {
            return holds(format!("of the newer format_version {version}"));
        }
        let rules = new.index_header().rules;
        if !self.claims.is_empty() && self.claims.iter().all(|claim| claim.rules != rules) {
            let theirs = self.manifest.as_ref().map(|old| format!(" ({})", old.rules)).unwrap_or_default();
            return holds(format!("with other rules{theirs}"));
        }
        let mut strangers =
            Table::of(new.solutions).filter(|&table| !self.owns(table)).map(|table| dir.join(table.name()));
        match strangers.find(|path| path.symlink_metadata().is_ok()) {
            Some(path) => refuse(format!("{} exists and belongs to no database", path.display())),
            None => Ok(()),
        }
    }
}
