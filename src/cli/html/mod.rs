//! Self-contained web pages. maud escapes all that goes into them.

mod svg;
mod worksheet;

use std::io::{self, Write};

use maud::{DOCTYPE, Markup, PreEscaped, html};
pub use svg::{bar_chart, heat_map};
pub use worksheet::worksheet;

use super::Outcome;
use crate::text::Lang;

pub fn document(title: &str, lang: Lang, style: &'static str, body: Markup) -> Markup {
    html! {
        (DOCTYPE)
        html lang=(if lang == Lang::Zh { "zh-Hans" } else { "en" }) {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                style { (PreEscaped(style)) }
            }
            body { (body) }
        }
    }
}

pub fn print(page: Markup) -> anyhow::Result<Outcome> {
    writeln!(io::stdout(), "{}", page.into_string())?;
    Ok(Outcome::Yes)
}
