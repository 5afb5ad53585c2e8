//! The fields of the embedded index. Each title is an entry of its own, with a length of its own.

use std::sync::LazyLock;

use tantivy::TantivyDocument;
use tantivy::schema::{
    FAST, Field, IndexRecordOption, STORED, Schema, TextFieldIndexing, TextOptions,
};

use crate::document::Document;

pub(super) const BULK: &str = "bulk";

pub(super) struct Layout {
    pub schema: Schema,
    pub id: Field,
    pub library: Field,
    pub title: Field,
    /// The title as one word.
    pub joined: Field,
    pub context: Field,
    bulk: Field,
}

pub(super) static LAYOUT: LazyLock<Layout> = LazyLock::new(|| {
    let indexing = TextFieldIndexing::default()
        .set_tokenizer("whitespace")
        .set_index_option(IndexRecordOption::Basic)
        .set_fieldnorms(false);
    let words = || TextOptions::default().set_indexing_options(indexing.clone());
    let mut schema = Schema::builder();
    Layout {
        id: schema.add_text_field("id", words() | STORED),
        library: schema.add_text_field("library", words()),
        title: schema.add_text_field("title", words() | STORED),
        joined: schema.add_text_field("joined", words()),
        context: schema.add_text_field("context", words()),
        bulk: schema.add_u64_field(BULK, FAST),
        schema: schema.build(),
    }
});

pub(super) fn entries(document: &Document) -> impl Iterator<Item = TantivyDocument> {
    document.titles.iter().map(|title| {
        let mut entry = TantivyDocument::new();
        entry.add_text(LAYOUT.id, document.id.to_string());
        entry.add_text(LAYOUT.title, title.as_str());
        entry.add_text(LAYOUT.joined, title.joined());
        entry.add_u64(LAYOUT.bulk, document.bulk(title));
        for library in &document.libraries {
            entry.add_text(LAYOUT.library, library.to_string());
        }
        for name in &document.context {
            entry.add_text(LAYOUT.context, name.as_str());
        }
        entry
    })
}
