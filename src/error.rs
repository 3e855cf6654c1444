use std::fmt::{self, Display};
use std::io;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::{Path, PathBuf};

use itertools::Itertools;

use crate::game::{Hand, Rules, Solutions};
use crate::lang::Lang;
use crate::text::excerpt;

/// The result of anything here that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why something could not be done. Its text names the cause and the way out.
#[derive(Debug)]
pub struct Error(Box<Details>);

#[derive(Debug)]
struct Details {
    kind: ErrorKind,
    english: String,
    chinese: Option<String>,
    remedy: Option<Remedy>,
    source: Option<io::Error>,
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

/// The way out of an [`Error`], for a program that offers it in its own terms.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remedy {
    /// [Solve](crate::solve()) the hand under these rules, instead of looking it up.
    #[non_exhaustive]
    Solve {
        /// The hand that the database lacks.
        hand: Hand,
        /// The database's rules.
        rules: Rules,
    },
    /// Generate a database.
    #[non_exhaustive]
    Generate {
        /// Its folder.
        dir: PathBuf,
        /// Its rules, if they are known.
        rules: Option<Rules>,
        /// The solutions that it held, if that is known.
        solutions: Option<Solutions>,
    },
    /// Write somewhere else, or [force](crate::Generator::force) the writing.
    Force,
    /// Ask for another number of solutions.
    #[non_exhaustive]
    Solutions {
        /// The choice that works.
        solutions: Solutions,
    },
    /// Give the rules a target.
    Target,
    /// Deal with an [unsolvable share](crate::Dealer::unsolvable_share) of 1, or list the unsolvable hands.
    Unsolvable,
}

impl Error {
    /// Which case this is.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// Its text. What a player can get wrong is said in `lang`, and the rest in English.
    pub fn message(&self, lang: Lang) -> &str {
        self.0.chinese.as_ref().filter(|_| lang == Lang::Zh).unwrap_or(&self.0.english)
    }

    /// The way out, where it is more than mending the input.
    pub fn remedy(&self) -> Option<&Remedy> {
        self.0.remedy.as_ref()
    }

    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self(Box::new(Details { kind, english: message.into(), chinese: None, remedy: None, source: None }))
    }

    pub(crate) fn invalid(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Invalid, message)
    }

    /// An error that a player may read, and so is in each language.
    pub(crate) fn said(kind: ErrorKind, message: impl Fn(Lang) -> String) -> Self {
        let mut error = Self::new(kind, message(Lang::En));
        error.0.chinese = Some(message(Lang::Zh));
        error
    }

    pub(crate) fn with_remedy(mut self, remedy: Remedy) -> Self {
        self.0.remedy = Some(remedy);
        self
    }

    pub(crate) fn with_source(mut self, cause: io::Error) -> Self {
        self.0.source = Some(cause);
        self
    }

    pub(crate) fn reading(path: &Path, cause: io::Error) -> Self {
        let message = format!("cannot read {}: {cause}; check the path and its permissions", path.display());
        Self::new(ErrorKind::Io, message).with_source(cause)
    }

    pub(crate) fn writing(path: &Path, cause: io::Error) -> Self {
        let message = format!(
            "cannot write {}: {cause}; check the permissions and the free space, or choose another folder",
            path.display()
        );
        Self::new(ErrorKind::Io, message).with_source(cause)
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.english)
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.0.source.as_ref().map(|cause| cause as _)
    }
}

// An `io::Error` is neither, but this one can only be read.
impl UnwindSafe for Error {}
impl RefUnwindSafe for Error {}

/// The one of `all` that displays as `name`.
pub(crate) fn one_of<T: Copy + Display>(all: &[T], name: &str, what: &str) -> Result<T> {
    let found = all.iter().find(|item| item.to_string().eq_ignore_ascii_case(name));
    found.copied().ok_or_else(|| {
        Error::invalid(format!("`{}` is not {what}; choose one of {}", excerpt(name), all.iter().join(", ")))
    })
}
