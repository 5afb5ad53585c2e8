//! What NFO files, tags and lyrics say about items.

use std::collections::HashSet;

use crate::prelude::*;

#[derive(Debug, Clone, PartialEq, Queryable, Selectable, Insertable)]
#[diesel(table_name = descriptions, treat_none_as_default_value = false)]
pub struct Statement {
    pub item_id: ItemId,
    pub file_id: FileId,
    pub source: DescriptionSource,
    pub content: Description,
}

#[derive(Insertable)]
#[diesel(table_name = descriptions, treat_none_as_default_value = false)]
struct StatementRow {
    #[diesel(embed)]
    statement: Statement,
    folded_title: Option<String>,
    folded_genres: Option<String>,
}

impl From<Statement> for StatementRow {
    fn from(statement: Statement) -> Self {
        let Description { title, genres, .. } = &statement.content;
        let folded_title = title.as_deref().map(str::to_lowercase);
        let folded_genres =
            (!genres.is_empty()).then(|| format!("\n{}\n", genres.join("\n").to_lowercase()));
        Self { statement, folded_title, folded_genres }
    }
}

impl Conn {
    pub async fn descriptions_of(
        &mut self,
        viewer: &Viewer,
        items: &[ItemId],
    ) -> Result<Vec<Statement>> {
        self.statements(viewer, items, [DescriptionSource::Nfo, DescriptionSource::Embedded]).await
    }

    pub async fn lyrics_of(&mut self, viewer: &Viewer, items: &[ItemId]) -> Result<Vec<Statement>> {
        self.statements(
            viewer,
            items,
            [DescriptionSource::LyricsFile, DescriptionSource::EmbeddedLyrics],
        )
        .await
    }

    /// For each item one statement from each source, in order of precedence. Among files of one
    /// source, a book's own goes before its audio, and then the path decides.
    async fn statements(
        &mut self,
        viewer: &Viewer,
        items: &[ItemId],
        sources: [DescriptionSource; 2],
    ) -> Result<Vec<Statement>> {
        let mut statements: Vec<Statement> =
            run_for_keys!(self, load, items, |chunk| descriptions::table
                .inner_join(files::table)
                .filter(
                    descriptions::item_id.eq_any(chunk).and(descriptions::source.eq_any(sources))
                )
                .filter(files::missing_since.is_null().and(viewer.may_hear_from_file()))
                .order((files::publication.is_null(), files::path))
                .select(Statement::as_select()))?;
        let mut seen = HashSet::new();
        statements.retain(|statement| seen.insert((statement.item_id, statement.source)));
        statements.sort_by_key(|statement| statement.source);
        Ok(statements)
    }
}

impl Tx {
    /// Removes what `files` have stated, then adds `rows`.
    pub async fn set_statements(&mut self, files: &[FileId], rows: Vec<Statement>) -> Result<()> {
        run_for_keys!(self, execute, files, |chunk| delete(
            descriptions::table.filter(descriptions::file_id.eq_any(chunk))
        ))?;
        let rows = rows.into_iter().map(StatementRow::from).collect();
        Ok(insert_rows!(self, rows, |rows| insert_into(descriptions::table).values(rows))?)
    }
}
