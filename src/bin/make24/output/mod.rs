//! Results as text, CSV or JSON.

mod page;
mod record;
mod sink;

use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;

pub use page::*;
pub use record::*;
pub use sink::*;

/// Where results go.
pub type Out = Box<dyn Write + Send>;

#[derive(clap::Args)]
pub struct OutArg {
    /// Write to this file, in UTF-8 [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

impl OutArg {
    /// It empties the file, so it comes after all that can be refused.
    pub fn open(&self) -> anyhow::Result<Out> {
        let Some(path) = &self.out else { return Ok(Box::new(io::stdout())) };
        let refuse = |cause| anyhow::anyhow!("cannot write {}: {cause}; choose another --out", path.display());
        Ok(Box::new(File::create(path).map_err(refuse)?))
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

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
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
#[derive(Clone, Copy, clap::ValueEnum)]
pub enum PageFormat {
    Text,
    Csv,
    Json,
    Html,
}
