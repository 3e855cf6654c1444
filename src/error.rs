use std::fmt::Display;
use std::io;
use std::path::Path;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Why something could not be done. Its text names the cause and the way out.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// The cases of [`Error`] that a program may want to tell apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A hand, the rules or an option is malformed, contradictory or past a limit.
    Invalid,
    /// The hand is well formed, but this database does not hold it.
    NotInTable,
    /// A file of the database is missing or is not as it was written.
    Damaged,
    /// The database was written by a later release.
    NewerFormat,
    /// Writing would destroy other data, or another run is writing.
    Occupied,
    /// The work was stopped from outside.
    Interrupted,
    /// The operating system refused to read or write.
    Io,
}

impl Error {
    /// Which case this is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        let message = message.into();
        Self { kind, message }
    }

    pub(crate) fn invalid(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Invalid, message)
    }

    pub(crate) fn reading(path: &Path, cause: impl Display) -> Self {
        let message = format!("cannot read {}: {cause}; check the path and its permissions", path.display());
        Self::new(ErrorKind::Io, message)
    }

    pub(crate) fn writing(path: &Path, cause: io::Error) -> Self {
        let message = format!(
            "cannot write {}: {cause}; check the permissions and the free space, or choose another folder",
            path.display()
        );
        Self::new(ErrorKind::Io, message)
    }
}
