//! What files, providers and admins say about items.

use std::collections::HashSet;

use crate::prelude::*;

#[derive(Debug, Clone, PartialEq, Queryable, Selectable, Insertable)]
#[diesel(table_name = descriptions, treat_none_as_default_value = false)]
pub struct Statement {
    pub item_id: ItemId,
    /// `None` for what a provider, a feed or an admin has said.
    pub file_id: Option<FileId>,
    pub source: DescriptionSource,
    /// Three letters. `None` for what is shown in every language.
    pub language: Option<String>,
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
        // PostgreSQL refuses NUL in text.
        let fold = |text: &str| text.to_lowercase().replace('\0', "");
        let folded_title = title.as_deref().map(fold);
        let folded_genres =
            (!genres.is_empty()).then(|| format!("\n{}\n", fold(&genres.join("\n"))));
        Self { statement, folded_title, folded_genres }
    }
}

impl Conn {
    pub async fn descriptions_of(
        &mut self,
        viewer: &Viewer,
        items: &[ItemId],
    ) -> Result<Vec<Statement>> {
        let sources = <DescriptionSource as strum::VariantArray>::VARIANTS.iter().copied();
        let sources: Vec<_> =
            sources.filter(|it| !DescriptionSource::LYRICS.contains(it)).collect();
        self.statements(viewer, items, &sources).await
    }

    pub async fn lyrics_of(&mut self, viewer: &Viewer, items: &[ItemId]) -> Result<Vec<Statement>> {
        self.statements(viewer, items, &DescriptionSource::LYRICS).await
    }

    /// For each item one statement from each source and language, in order of precedence. Among
    /// files of one source, a book's own goes before its audio, and then the path decides.
    async fn statements(
        &mut self,
        viewer: &Viewer,
        items: &[ItemId],
        sources: &[DescriptionSource],
    ) -> Result<Vec<Statement>> {
        use descriptions::{file_id, item_id, language, source};
        let mut statements: Vec<Statement> =
            run_for_keys!(self, load, items, |chunk| descriptions::table
                .left_join(files::table)
                .filter(item_id.eq_any(chunk).and(source.eq_any(Among(sources))))
                .filter(
                    file_id
                        .is_null()
                        .or(files::missing_since.is_null().and(viewer.may_hear_from_file()))
                )
                .order((files::publication.is_null(), files::path, language))
                .select(Statement::as_select()))?;
        let mut seen = HashSet::new();
        statements.retain(|it| seen.insert((it.item_id, it.source, it.language.clone())));
        statements.sort_by_key(|statement| statement.source);
        Ok(statements)
    }

    /// What files and admins have said, for work that is done for no viewer.
    pub async fn local_descriptions(&mut self, items: &[ItemId]) -> Result<Vec<Statement>> {
        use {
            DescriptionSource::*,
            descriptions::{item_id, source},
        };
        let mut statements: Vec<Statement> =
            run_for_keys!(self, load, items, |chunk| descriptions::table
                .left_join(files::table)
                .filter(item_id.eq_any(chunk).and(source.eq_any(Among(&[Edit, Nfo, Embedded]))))
                .filter(files::missing_since.nullable().is_null())
                .order(files::path.nullable())
                .select(Statement::as_select()))?;
        statements.sort_by_key(|statement| statement.source);
        Ok(statements)
    }
}

impl Tx {
    /// Removes what `files` have stated, then adds `rows`.
    pub async fn set_statements(&mut self, files: &[FileId], rows: Vec<Statement>) -> Result<()> {
        let undone: Vec<ItemId> =
            run_for_keys!(self, load, files, |chunk| delete(descriptions::table)
                .filter(descriptions::file_id.eq_any(chunk))
                .returning(descriptions::item_id))?;
        self.note_new_words(undone);
        self.add_statements(rows).await
    }

    /// Removes what `sources` have said of `items` without a file, then adds `rows`.
    pub async fn replace_statements(
        &mut self,
        items: &[ItemId],
        sources: &[DescriptionSource],
        rows: Vec<Statement>,
    ) -> Result<()> {
        use descriptions::{file_id, item_id, source};
        run_for_keys!(self, execute, items, |chunk| delete(descriptions::table).filter(
            item_id.eq_any(chunk).and(source.eq_any(Among(sources))).and(file_id.is_null())
        ))?;
        self.note_new_words(items.iter().copied());
        self.add_statements(rows).await
    }

    async fn add_statements(&mut self, rows: Vec<Statement>) -> Result<()> {
        self.note_new_words(rows.iter().map(|row| row.item_id));
        let rows = rows.into_iter().map(StatementRow::from).collect();
        Ok(insert_rows!(self, rows, |rows| insert_into(descriptions::table).values(rows))?)
    }
}
