use std::fmt::{self, Display};
use std::io;
use std::path::{Path, PathBuf};

use crate::text::Lang;

/// An [`ErrorKind::Invalid`] with this English message. What a player or a teacher may meet has a Chinese one too.
macro_rules! invalid {
    ($en:literal, $zh:literal $(,)?) => {
        $crate::error::Error::said(|lang| $crate::text::say!(lang, $en, $zh))
    };
    ($($en:tt)+) => {
        $crate::error::Error::new($crate::error::ErrorKind::Invalid, format!($($en)+))
    };
}

/// Returns that error.
macro_rules! refuse {
    ($($message:tt)+) => {
        return Err($crate::error::invalid!($($message)+).into())
    };
}
pub(crate) use {invalid, refuse};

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

/// The way out of an [`Error`], for a client to offer in its own terms.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remedy {
    /// [Solve](crate::solve()) this hand with these options, instead of looking it up.
    Solve(String, Vec<Choice>),
    /// Generate the database in this folder, with these options if they are known.
    Generate(PathBuf, Option<Vec<Choice>>),
    /// Give this option.
    Choose(Choice),
    /// Read the puzzle as if it lacked this rule of its own.
    Ignore(&'static str),
}

/// An option and its value, such as `whole_steps` and `true`. Each client spells it in its own way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    /// The option's name in the packages.
    pub name: &'static str,
    /// Its value, as it is typed.
    pub value: String,
}

impl Choice {
    pub(crate) fn new(name: &'static str, value: impl Display) -> Self {
        Self { name, value: value.to_string() }
    }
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

    /// As `invalid!`, for a message that is put together in each language.
    pub(crate) fn said(message: impl Fn(Lang) -> String) -> Self {
        let mut error = Self::new(ErrorKind::Invalid, message(Lang::En));
        error.0.chinese = Some(message(Lang::Zh));
        error
    }

    pub(crate) fn with_kind(mut self, kind: ErrorKind) -> Self {
        self.0.kind = kind;
        self
    }

    pub(crate) fn with_remedy(mut self, remedy: Remedy) -> Self {
        self.0.remedy = Some(remedy);
        self
    }

    /// The same error, whose way out is to give this option.
    pub fn with_choice(self, name: &'static str, value: impl Display) -> Self {
        self.with_remedy(Remedy::Choose(Choice::new(name, value)))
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
