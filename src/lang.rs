/// The language of what players read. It reads and displays as `en` or `zh`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Lang {
    /// English.
    #[default]
    En,
    /// Simplified Chinese.
    Zh,
}

impl Lang {
    /// Sentences as a paragraph. Chinese puts no space between them.
    pub(crate) fn join(self, sentences: &[String]) -> String {
        sentences.join(if self == Self::En { " " } else { "" })
    }
}
