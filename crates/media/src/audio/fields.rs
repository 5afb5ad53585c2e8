//! The text of a file's tags, by name, whatever kinds of tag it came from.

/// Names are compared in upper case and without separators, as taggers agree on neither:
/// `Album Artist`, `album_artist` and `ALBUMARTIST` are one field.
#[derive(Default)]
pub struct Fields {
    /// A file can have several tags. The most trusted comes first.
    tags: Vec<Vec<(String, String)>>,
}

impl Fields {
    /// Adds a tag that counts only where the earlier ones are silent. NUL separates values.
    pub fn add_tag<Name: AsRef<str>, Text: AsRef<str>>(
        &mut self,
        fields: impl IntoIterator<Item = (Name, Text)>,
    ) {
        let mut tag = Vec::new();
        for (name, text) in fields {
            let mut name = name.as_ref().to_ascii_uppercase();
            // ffprobe appends the description and language of ID3 lyrics to their name.
            if name.starts_with("LYRICS-") {
                name.truncate("LYRICS".len());
            }
            name.retain(|character| !matches!(character, ' ' | '_' | '-' | '/'));
            let values = text.as_ref().split('\0').filter_map(Self::clean);
            tag.extend(values.map(|value| (name.clone(), value)));
        }
        self.tags.push(tag);
    }

    /// The values of the first of these fields that has any.
    pub fn all(&self, names: &[&str]) -> Vec<&str> {
        self.candidates(names).find(|values| !values.is_empty()).unwrap_or_default()
    }

    /// The first value of these fields that makes sense to `parse`.
    pub fn parsed<T>(&self, names: &[&str], parse: impl Fn(&str) -> Option<T>) -> Option<T> {
        self.candidates(names).flatten().find_map(parse)
    }

    pub fn first(&self, names: &[&str]) -> Option<String> {
        self.parsed(names, |value| Some(value.into()))
    }

    /// Trimmed and without NUL or byte order marks; `None` if nothing is left.
    pub fn clean(text: &str) -> Option<String> {
        let text = text.replace(['\0', '\u{feff}'], "");
        Some(text.trim()).filter(|text| !text.is_empty()).map(String::from)
    }

    fn candidates(&self, names: &[&str]) -> impl Iterator<Item = Vec<&str>> {
        self.tags.iter().flat_map(move |tag| {
            names.iter().map(move |wanted| {
                tag.iter().filter(|(name, _)| name == wanted).map(|(_, value)| &**value).collect()
            })
        })
    }
}
