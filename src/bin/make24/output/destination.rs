//! Where results go: to standard output, or to the file of `--out`.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Error, Result, anyhow, bail};
use clap::ValueEnum;
use same_file::Handle;

use super::draft::{Draft, replaceable_file};

pub type Out = Box<dyn Write + Send>;

#[derive(clap::Args)]
pub struct OutArg {
    /// Write to this file, in UTF-8. Without --format, its extension chooses one [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// The new file, between `open` and `commit`.
    #[arg(skip)]
    draft: Mutex<Option<Draft>>,
}

impl OutArg {
    /// The format that was asked for, or else the one that the file's extension names.
    pub fn format<F: ValueEnum>(&self, asked: Option<F>) -> Option<F> {
        asked.or_else(|| {
            let name = match &*self.out.as_ref()?.extension()?.to_str()?.to_lowercase() {
                "csv" => "csv",
                "json" | "jsonl" => "json",
                "html" | "htm" => "html",
                _ => return None,
            };
            F::from_str(name, false).ok()
        })
    }

    /// Refuses to write over any of the files that the command reads. `-` is whatever standard input comes from.
    pub fn protect(&self, inputs: impl Iterator<Item = PathBuf>) -> Result<()> {
        let Some(path) = &self.out else { return Ok(()) };
        let Some(out) = identity(path) else { return Ok(()) };
        for input in inputs {
            let input = if input == Path::new("-") { Handle::stdin().ok() } else { identity(&input) };
            if input.as_ref() == Some(&out) {
                bail!("writing would destroy {}, which is read; choose another --out", path.display());
            }
        }
        Ok(())
    }

    /// An old file stays as it is until `commit`.
    pub fn open(&self) -> Result<Out> {
        let path = self.out.as_deref().filter(|path| *path != Path::new("/dev/stdout"));
        let Some(path) = path else { return Ok(Box::new(io::stdout())) };
        let Some(file) = replaceable_file(path) else {
            return Ok(Box::new(File::options().append(true).open(path).map_err(|cause| unwritable(path, cause))?));
        };
        let (draft, handle) = Draft::new(file).map_err(|cause| unwritable(path, cause))?;
        *self.draft.lock().expect("no holder panics") = Some(draft);
        Ok(Box::new(handle))
    }

    /// As `open`, for text with colours, which only a terminal gets.
    pub fn open_styled(&self) -> Result<Out> {
        Ok(if self.out.is_none() {
            Box::new(anstream::stdout())
        } else {
            Box::new(anstream::StripStream::new(self.open()?))
        })
    }

    /// Puts the new file in its place. A command calls it once all is written and flushed.
    pub fn commit(&self) -> Result<()> {
        match (&self.out, self.draft.lock().expect("no holder panics").take()) {
            (Some(path), Some(draft)) => draft.commit().map_err(|cause| unwritable(path, cause)),
            _ => Ok(()),
        }
    }
}

fn unwritable(path: &Path, cause: io::Error) -> Error {
    anyhow!("cannot write {}: {cause}; choose another --out", path.display())
}

/// What all the paths to one file share. `None` unless it is a file on disk, since opening a pipe would wait.
fn identity(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok()).flatten()
}

/// A reader that has left, as `head` does, must not change an exit code that is an answer.
pub fn ignore_closed_pipe(written: io::Result<()>) -> io::Result<()> {
    written.or_else(|cause| if cause.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(cause) })
}
