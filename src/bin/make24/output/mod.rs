//! Results as text, CSV or JSON.

mod page;
mod record;
mod sink;

use std::fs::File;
use std::io::{self, Write};
#[cfg(unix)]
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use clap::ValueEnum;

pub use page::*;
pub use record::*;
pub use sink::*;

/// Where results go.
pub type Out = Box<dyn Write + Send>;

#[derive(clap::Args)]
pub struct OutArg {
    /// Write to this file, in UTF-8. Without --format, its extension chooses one [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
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

    /// Refuses to write over any of the files that the command reads.
    pub fn protect(&self, mut inputs: impl Iterator<Item = PathBuf>) -> anyhow::Result<()> {
        let Some(out) = self.out.as_deref().and_then(identity) else { return Ok(()) };
        match inputs.find(|input| identity(input).as_ref() == Some(&out)) {
            Some(input) => {
                anyhow::bail!("writing would destroy {}, which is read; choose another --out", input.display())
            }
            None => Ok(()),
        }
    }

    /// It empties the file, so it comes after all that can be refused.
    pub fn open(&self) -> anyhow::Result<Out> {
        let Some(path) = &self.out else { return Ok(Box::new(io::stdout())) };
        let refuse = |cause| anyhow::anyhow!("cannot write {}: {cause}; choose another --out", path.display());
        Ok(Box::new(File::create(path).map_err(refuse)?))
    }

    /// Ends the writing. A command calls it once all is written and flushed.
    pub fn commit(&self) -> anyhow::Result<()> {
        Ok(())
    }

    /// As `open`, for text with colours, which only a terminal gets.
    pub fn open_styled(&self) -> anyhow::Result<Out> {
        Ok(if self.out.is_none() {
            Box::new(anstream::stdout())
        } else {
            Box::new(anstream::StripStream::new(self.open()?))
        })
    }
}

/// What all the paths to one file share. `None` if there is no such file.
fn identity(path: &Path) -> Option<impl PartialEq + use<>> {
    let file = path.metadata().ok().filter(std::fs::Metadata::is_file);
    #[cfg(unix)]
    return file.map(|file| (file.dev(), file.ino()));
    #[cfg(not(unix))]
    return file.and(path.canonicalize().ok());
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Csv,
    Json,
}

#[derive(clap::Args)]
pub struct FormatArg {
    /// How to print the results
    #[arg(long, default_value = "text")]
    pub format: Format,
}

/// For the commands that can also make a web page.
#[derive(Clone, Copy, ValueEnum)]
pub enum PageFormat {
    Text,
    Csv,
    Json,
    Html,
}
