//! `--rows`: a file that is one JSON object, with its rows in an array somewhere inside.

use anyhow::{Context, Result, anyhow, bail, ensure};
use itertools::Itertools;
use serde_json::value::RawValue;

use super::field::{Field, Object, with_nan_quoted};
use super::source::Source;
use crate::text::excerpt;

/// The whole object is held in memory.
const MAX_DOCUMENT_BYTES: usize = 1 << 30;

/// Leaves only the array at this path in the source.
pub fn narrow_to_rows(source: &mut Source, path: &str) -> Result<()> {
    while source.read_more()? {
        ensure!(source.rest().len() <= MAX_DOCUMENT_BYTES, "--rows takes up to 1 GiB; save the rows as JSON Lines");
    }
    source.skip_empty_lines();
    let mut text = String::from_utf8(source.take_rest())
        .ok()
        .context("this is not UTF-8 text; name its encoding with --encoding")?;
    // The fence that closes a block of code.
    text.truncate(text.trim_end().trim_end_matches('`').len());
    if serde_json::from_str::<&RawValue>(&text).is_err() {
        text = with_nan_quoted(&text);
    }
    let document = serde_json::from_str(&text)
        .map(Field::Json)
        .map_err(|cause| anyhow!("this is not one JSON object ({cause}); mend it, or leave out --rows"))?;
    let Some(rows) = document.at(path).map(Field::as_written).filter(|rows| rows.starts_with('[')) else {
        let advice = serde_json::from_str(&text).ok().and_then(|object| advice(&object));
        let advice = advice.as_deref().unwrap_or("give --rows the keys that lead to one, with dots between");
        bail!("there is no array at `{}`; {advice}", excerpt(path));
    };
    // The array is a slice of the text, and its place there gives the rows their line numbers.
    let start = rows.as_ptr().addr() - text.as_ptr().addr();
    text.truncate(start + rows.len());
    source.put_back(text.into_bytes());
    source.skip(start);
    Ok(())
}

/// How to read an object that seems to hold rows, if it does.
pub fn advice(object: &Object) -> Option<String> {
    let holds_rows = |value: Field| value.list().is_some_and(|items| items.first().is_some_and(|row| row.is_nested()));
    let keys = object.0.iter().filter(|(_, value)| holds_rows(*value)).map(|(key, _)| excerpt(key)).collect_vec();
    (!keys.is_empty()).then(|| format!("if the rows are under a key, give --rows {}", keys.iter().take(3).join(" or ")))
}
