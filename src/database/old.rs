//! Whose files are in a folder that is about to be written.

use std::path::Path;

use super::index::{HEADER_BYTES, IndexHeader};
use super::manifest::{self, Flaw};
use super::store::Store;
use super::{DataFile, Manifest};
use crate::error::{Error, ErrorKind, Result};

/// The database already in a folder. The manifest and the index each name it, so that it is
/// still known when one is damaged, or when a run was killed between its moves.
pub struct OldDatabase {
    manifest: Result<Manifest, Flaw>,
    claims: Vec<IndexHeader>,
}

impl OldDatabase {
    pub fn of(dir: &Path) -> Self {
        let start = |file: DataFile, bytes: u64| {
            let store = Store::open(&dir.join(file.name()));
            store.and_then(|store| Ok(store.read(0, bytes)?.into_owned())).unwrap_or_default()
        };
        let text = start(DataFile::Manifest, manifest::MAX_BYTES);
        let manifest = Manifest::from_bytes(&text);
        let by_index = IndexHeader::from_bytes(&start(DataFile::Index, HEADER_BYTES as u64));
        let header = |manifest: &Manifest| IndexHeader::new(&manifest.rules, manifest.solutions);
        let by_manifest = match &manifest {
            Ok(manifest) => Some(header(manifest)),
            // A manifest that fails its checksum is heard only if the index is silent.
            Err(_) => Manifest::unchecked(&text).filter(|_| by_index.is_none()).as_ref().map(header),
        };
        Self { manifest, claims: by_manifest.into_iter().chain(by_index).collect() }
    }

    pub fn owns(&self, file: DataFile) -> bool {
        self.claims.iter().any(|claim| DataFile::of(claim.solutions).any(|own| own == file))
    }

    /// Whether the new database may take its place unasked.
    pub fn gives_way(&self, dir: &Path, new: IndexHeader) -> Result<()> {
        let refuse = |what: String| {
            let message = format!("{what}; choose another folder, or replace it by force");
            Err(Error::new(ErrorKind::Occupied, message).with_choice("force", true))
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
