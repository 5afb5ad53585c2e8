//! Filters as conditions on `items`.

use crate::prelude::*;
use crate::watch::is_watched;

/// Also checks the filter.
pub(crate) fn filter_sql(viewer: &Viewer, kind: FilterKind, filter: &Filter) -> Result<Sql> {
    filter.check(kind)?;
    Subject { viewer, kind, now: Timestamp::now() }.group(filter)
}

struct Subject<'a> {
    viewer: &'a Viewer,
    kind: FilterKind,
    now: Timestamp,
}

impl Subject<'_> {
    fn group(&self, filter: &Filter) -> Result<Sql> {
        let conditions = filter
            .conditions
            .iter()
            .map(|condition| Ok(self.test(condition.field, &condition.test(self.kind, self.now)?)));
        let groups = filter.groups.iter().map(|group| self.group(group));
        let parts = conditions.chain(groups).collect::<Result<Vec<_>>>()?;
        if parts.is_empty() {
            return Ok(sql!("TRUE"));
        }
        let between = if filter.matching == FilterMatch::All { ") AND (" } else { ") OR (" };
        Ok(sql!("((" {Sql::joined(parts, between)} "))"))
    }

    fn test(&self, field: FilterField, test: &Test) -> Sql {
        let number = || self.number(field);
        match test {
            Test::Not(test) => sql!("NOT (" {self.test(field, test)} ")"),
            Test::TextIs(text) if field == FilterField::Genre => {
                self.text(field, format!("%\n{}\n%", pattern_of(text)))
            }
            Test::TextIs(text) => self.text(field, pattern_of(text)),
            Test::TextContains(text) => self.text(field, format!("%{}%", pattern_of(text))),
            Test::IsSet => match field {
                FilterField::Title | FilterField::AlbumName | FilterField::Genre => {
                    self.text(field, "_%".into())
                }
                FilterField::PlayCount => sql!({number()} " > 0"),
                _ => sql!({number()} " IS NOT NULL"),
            },
            Test::Is(value) => sql!({number()} " = " {*value}),
            Test::IsNot(value) => sql!({number()} " <> " {*value}),
            Test::Below(value) => sql!({number()} " < " {*value}),
            Test::Above(value) => sql!({number()} " > " {*value}),
            Test::IsTrue => is_watched("items", self.viewer.user.id.into()),
        }
    }

    /// The album or show whose year and genres count for a track or an episode.
    fn whole(&self) -> Option<&'static str> {
        match self.kind {
            FilterKind::Track => Some("items.parent_id"),
            FilterKind::Episode => Some("items.grandparent_id"),
            _ => None,
        }
    }

    /// Whether any of the texts of a field is like `pattern`.
    fn text(&self, field: FilterField, pattern: String) -> Sql {
        let like = || sql!(" LIKE " {pattern.clone()} " ESCAPE '\\'");
        let libraries = self.viewer.libraries();
        let described = |item: &'static str, column: &'static str| {
            let statements = sql!(
                " FROM descriptions LEFT JOIN files ON files.id = file_id \
                LEFT JOIN directories ON directories.id = files.directory_id \
                WHERE " {column} {like()} " AND files.missing_since IS NULL \
                AND (directories.library_id IS NULL OR directories.library_id IN " {libraries} ")"
            );
            // Tracks and episodes have most of the descriptions, so for them all are read once.
            match self.whole() {
                Some(_) => sql!({item} " IN (SELECT item_id" {statements} ")"),
                None => sql!("EXISTS (SELECT 1" {statements} " AND item_id = " {item} ")"),
            }
        };
        let named = |kind: ItemKind| {
            sql!(
                " IN (SELECT id FROM items AS named WHERE named.kind = " {kind}
                " AND named.available AND named.folded_name" {like()} ")"
            )
        };
        match (field, self.whole()) {
            (FilterField::Title, _) => {
                sql!("items.folded_name" {like()} " OR " {described("items.id", "folded_title")})
            }
            (FilterField::AlbumName, _) => sql!("items.parent_id" {named(ItemKind::Album)}),
            (FilterField::ArtistName, _) => sql!(
                "items.id IN (SELECT item_id FROM credits WHERE person_id"
                {named(ItemKind::Person)} ")"
            ),
            (_, None) => described("items.id", "folded_genres"),
            (_, Some(whole)) => sql!(
                {described("items.id", "folded_genres")} " OR " {described(whole, "folded_genres")}
            ),
        }
    }

    /// Null where it is not set.
    fn number(&self, field: FilterField) -> Sql {
        let own = sql!(" WHERE item_id = items.id AND user_id = " {self.viewer.user.id} ")");
        match (field, self.whole()) {
            (FilterField::ReleaseYear, Some(whole)) => {
                sql!("(SELECT NULLIF(year, 0) FROM items AS whole WHERE whole.id = " {whole} ")")
            }
            (FilterField::ReleaseYear | FilterField::BirthYear, _) => sql!("NULLIF(items.year, 0)"),
            (FilterField::Rating, _) => sql!("(SELECT rating FROM opinions" {own}),
            (FilterField::PlayCount, _) => sql!("(SELECT COUNT(*) FROM watch_statuses" {own}),
            (FilterField::LastPlayedAt, _) => {
                sql!("(SELECT MAX(updated_at) FROM watch_statuses" {own})
            }
            (FilterField::Duration, _) => sql!(
                "(SELECT NULLIF(COALESCE(MAX(CASE WHEN part IS NULL THEN duration_ms END), \
                SUM(duration_ms)), 0) FROM item_files JOIN files ON files.id = file_id \
                WHERE item_id = items.id AND files.missing_since IS NULL)"
            ),
            _ => sql!("items.added_at"),
        }
    }
}

/// The pattern of `LIKE` that matches the folded `text` and nothing else.
fn pattern_of(text: &str) -> String {
    text.to_lowercase().replace('\\', "\\\\").replace('%', "\\%").replace('_', "\\_")
}
