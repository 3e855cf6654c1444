//! Results as text, CSV or JSON.

mod destination;
mod draft;
mod page;
mod record;
mod sink;

use clap::ValueEnum;

pub use destination::*;
pub use page::*;
pub use record::*;
pub use sink::*;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Csv,
    Json,
}

// For the commands that answer a hand or a file of them. A doc comment would replace their summaries in the help.
#[derive(clap::Args)]
pub struct OutputArgs {
    /// How to print the results [default: text, or as --out ends]
    #[arg(long)]
    format: Option<Format>,
    #[command(flatten)]
    pub out: OutArg,
}

impl OutputArgs {
    pub fn format(&self) -> Format {
        self.out.format(self.format).unwrap_or(Format::Text)
    }

    /// `columns` is the CSV header.
    pub fn open(&self, columns: &str) -> anyhow::Result<Sink> {
        Ok(Sink::to(self.out.open()?, self.format(), columns))
    }
}

/// For the commands that can also make a web page.
#[derive(Clone, Copy, ValueEnum)]
pub enum PageFormat {
    Text,
    Csv,
    Json,
    Html,
}
