//! Where results go, and in which format: to standard output, or to the file of `--out`.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Error, Result, anyhow, bail};
use clap::ValueEnum;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use itertools::Itertools;
use make24::Lang;
use same_file::Handle;
use serde::Serialize;

use super::draft::{Draft, replaceable_file};

const BUFFER_BYTES: usize = 1 << 16;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Csv,
    Json,
    Html,
    Svg,
}

// A command has the first so many formats.
pub const WITH_JSON: usize = 3;
pub const WITH_HTML: usize = 4;
pub const WITH_SVG: usize = 5;

#[derive(clap::Args)]
pub struct OutArgs<const FORMATS: usize = WITH_JSON> {
    /// How to print the results [default: text, or as --out ends]
    #[arg(long, value_parser = first_formats(FORMATS))]
    format: Option<Format>,
    /// Write to this file, in UTF-8. Without --format, its extension chooses one [default: -, standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

fn first_formats(count: usize) -> impl TypedValueParser<Value = Format> {
    let names = Format::value_variants()[..count].iter().filter_map(Format::to_possible_value);
    PossibleValuesParser::new(names).try_map(|name| Format::from_str(&name, false))
}

impl<const FORMATS: usize> OutArgs<FORMATS> {
    /// The format that was asked for, or else the one that the file's name promises.
    pub fn format(&self) -> Result<Option<Format>> {
        let (extension, has) = (self.extension(), |format: Format| (format as usize) < FORMATS);
        let way_out = match &*extension {
            "csv" => return Ok(self.format.or(Some(Format::Csv))),
            "json" | "jsonl" | "ndjson" => return Ok(self.format.or(Some(Format::Json))),
            "html" | "htm" if has(Format::Html) => return Ok(self.format.or(Some(Format::Html))),
            "svg" if has(Format::Svg) => return Ok(self.format.or(Some(Format::Svg))),
            "png" | "jpg" | "jpeg" | "gif" | "webp" if has(Format::Svg) => "write a .svg file, and convert that",
            "pdf" | "doc" | "docx" | "odt" | "rtf" | "pptx" if has(Format::Html) => {
                "write a .html file, and print it from a browser or open it in a word processor"
            }
            "xls" | "xlsx" | "ods" | "numbers" => "write a .csv file, which a spreadsheet opens",
            "parquet" | "arrow" | "feather" | "sqlite" | "db" | "pkl" | "npy" | "xml" | "yaml" | "yml" => {
                "write a .csv or .jsonl file, and convert that"
            }
            "gz" | "zip" | "zst" | "xz" | "bz2" => "write a .csv or .jsonl file, and compress that",
            "html" | "htm" | "svg" | "png" | "jpg" | "jpeg" | "gif" | "webp" | "pdf" | "doc" | "docx" | "odt"
            | "rtf" | "pptx" => {
                "write a .txt, .csv or .json file. For a page to print, `deal`, `stats` and `survey` write .html, \
                 and the last two draw charts as .svg"
            }
            _ => return Ok(self.format),
        };
        bail!("this command can't write a .{extension} file; {way_out}")
    }

    /// Opens the output, unless it is one of the `inputs`, where `-` is standard input. An old file stays as it is
    /// until [`Out::finish`].
    pub fn open(&self, inputs: impl IntoIterator<Item = PathBuf>, lang: Lang) -> Result<Out> {
        let format = self.format()?.unwrap_or(Format::Text);
        let path = self.out.clone().filter(|path| path != Path::new("-") && path != Path::new("/dev/stdout"));
        let (writer, draft): (Box<dyn Write + Send>, _) = match &path {
            None => (Box::new(io::stdout()), None),
            Some(path) => {
                refuse_an_input(path, inputs)?;
                let (file, draft) = open_file(path).map_err(|cause| unwritable(path, cause))?;
                (Box::new(file), draft)
            }
        };
        let (is_for_spreadsheet, is_one_value) = (lang == Lang::Zh, self.extension() == "json");
        let writer = BufWriter::with_capacity(BUFFER_BYTES, writer);
        Ok(Out { format, is_for_spreadsheet, is_one_value, path, writer, draft })
    }

    fn extension(&self) -> String {
        self.out.as_deref().and_then(Path::extension).unwrap_or_default().to_string_lossy().to_lowercase()
    }
}

fn open_file(path: &Path) -> io::Result<(File, Option<Draft>)> {
    match replaceable_file(path) {
        Some(file) => Draft::new(file).map(|(file, draft)| (file, Some(draft))),
        None => Ok((File::options().append(true).open(path)?, None)),
    }
}

fn refuse_an_input(path: &Path, inputs: impl IntoIterator<Item = PathBuf>) -> Result<()> {
    // Only a file on disk is opened, since opening a pipe would wait.
    let identity = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let Some(out) = identity(path) else { return Ok(()) };
    let read = |input: PathBuf| if input == Path::new("-") { Handle::stdin().ok() } else { identity(&input) };
    if inputs.into_iter().filter_map(read).contains(&out) {
        bail!("writing would destroy {}, which is read; choose another --out", path.display());
    }
    Ok(())
}

fn unwritable(path: &Path, cause: io::Error) -> Error {
    anyhow!("cannot write {}: {cause}; choose another --out", path.display())
}

/// An open output. If it is dropped before it is [finished](Self::finish), the file of `--out` stays as it was.
pub struct Out {
    pub format: Format,
    /// Whether a CSV file begins with a byte order mark, without which Excel garbles `×` and Chinese.
    pub is_for_spreadsheet: bool,
    /// Whether JSON must be one value, and not a line for each row.
    pub(super) is_one_value: bool,
    /// `None` for standard output.
    pub path: Option<PathBuf>,
    writer: BufWriter<Box<dyn Write + Send>>,
    draft: Option<Draft>,
}

impl Out {
    /// For text with colours, which only a terminal gets. Call it before anything is written.
    pub fn with_colours(self) -> Self {
        let writer: Box<dyn Write + Send> = match self.path {
            None => Box::new(anstream::stdout()),
            Some(_) => Box::new(anstream::StripStream::new(self.writer.into_parts().0)),
        };
        Self { writer: BufWriter::new(writer), ..self }
    }

    /// Writes a result that is one JSON value, and finishes.
    pub fn json(mut self, result: &impl Serialize) -> Result<()> {
        // As an `io::Error`, by which a closed pipe is known.
        serde_json::to_writer(&mut self.writer, result).map_err(io::Error::from)?;
        self.document("\n")
    }

    /// Writes a result that is one text, and finishes.
    pub fn document(mut self, text: &str) -> Result<()> {
        self.write_all(text.as_bytes())?;
        self.finish()
    }

    /// Sends what is left, and puts a new file in its place.
    pub fn finish(mut self) -> Result<()> {
        self.flush()?;
        let Some((path, draft)) = self.path.zip(self.draft) else { return Ok(()) };
        draft.commit().map_err(|cause| unwritable(&path, cause))
    }
}

impl Write for Out {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

/// A reader that has left, as `head` does, must not change an exit code that is an answer.
pub fn ignore_closed_pipe(written: Result<(), impl Into<Error>>) -> Result<()> {
    let is_closed = |cause: &io::Error| cause.kind() == io::ErrorKind::BrokenPipe;
    written
        .map_err(Into::into)
        .or_else(|error: Error| if error.downcast_ref().is_some_and(is_closed) { Ok(()) } else { Err(error) })
}
