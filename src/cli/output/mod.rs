//! Results on standard output, as text, CSV or JSON.

mod page;
mod record;
mod sink;

pub use page::{Bar, Page, percent};
pub use record::{Detail, DetailArgs, RecordJson, RecordView};
pub use sink::{Csv, Render, Sink, as_text};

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
