//! What admins type over an item's description. Neither a scan nor a provider undoes it.

use diesel::sql_types::{Integer, Text};
use playhouse_naming::sort_key;

use crate::prelude::*;
use crate::{Item, Lock, Statement};

const MAX_LINE_BYTES: usize = 500;
const MAX_GENRES: usize = 50;

/// For each field: `None` leaves it, and `Some(None)` takes its edit back.
pub struct MetadataEdit {
    pub title: Option<Option<String>>,
    pub text: Option<Option<String>>,
    pub released: Option<Option<String>>,
    pub year: Option<Option<i32>>,
    pub genres: Option<Option<Vec<String>>>,
}

impl MetadataEdit {
    fn check(&self, item: &Item) -> Result<()> {
        let genres = self.genres.iter().flatten().flatten();
        let mut lines = self.title.iter().flatten().chain(genres.clone());
        if lines.any(|it| {
            it.trim().is_empty() || it.len() > MAX_LINE_BYTES || it.contains(char::is_control)
        }) || genres.count() > MAX_GENRES
        {
            refuse!(
                "A title, and each of up to {MAX_GENRES} genres, is one line of 1 to {MAX_LINE_BYTES} bytes."
            );
        }
        if self
            .released
            .iter()
            .flatten()
            .any(|date| date.len() != 10 || date.parse::<Timestamp>().is_err())
        {
            refuse!("Write the date of release as 2024-05-31.");
        }
        if self.year.flatten().is_some_and(|year| !(1..=9999).contains(&year)) {
            refuse!("A year must be from 1 to 9999.");
        }
        if item.kind == ItemKind::Person && self.title.is_some() {
            refuse!("A person is known by their name, so it is changed in the files' tags.");
        }
        Ok(())
    }
}

/// Sets `column` and keeps its first value in `original`, or puts that back. Returns the new value.
fn overlay(
    item: ItemId,
    column: &'static str,
    original: &'static str,
    value: Option<impl Into<Sql>>,
) -> Sql {
    let first = || sql!("COALESCE(" {original} ", " {column} ")");
    let (shown, kept) = value.map_or((first(), sql!("NULL")), |value| (value.into(), first()));
    sql!("UPDATE items SET " {column} " = " {shown} ", " {original} " = " {kept} " WHERE id = " {item} " RETURNING " {column})
}

impl Tx {
    pub async fn edit_metadata(&mut self, item: &Item, edit: MetadataEdit) -> Result<()> {
        edit.check(item)?;
        self.lock(Lock::Catalogue).await?;
        if let Some(title) = &edit.title {
            let title = title.as_deref().map(|title| title.trim().to_owned());
            let name: String = run!(
                self,
                get_result,
                overlay(item.id, "name", "scanned_name", title).typed::<Text>()
            )?;
            let derived =
                (items::sort_name.eq(sort_key(&name)), items::folded_name.eq(name.to_lowercase()));
            run!(self, execute, update(items::table.find(item.id)).set(derived))?;
        }
        if let Some(year) = edit.year {
            let change = overlay(item.id, "year", "scanned_year", year.map(i64::from));
            let _: i32 = run!(self, get_result, change.typed::<Integer>())?;
        }

        let (item_id, source) = (item.id, DescriptionSource::Edit);
        let earlier =
            self.local_descriptions(&[item_id]).await?.into_iter().find(|it| it.source == source);
        let earlier = earlier.map(|statement| statement.content).unwrap_or_default();
        let content = Description {
            title: edit.title.unwrap_or(earlier.title),
            text: edit.text.unwrap_or(earlier.text),
            released: edit.released.unwrap_or(earlier.released),
            genres: edit.genres.map_or(earlier.genres, Option::unwrap_or_default),
            ..Description::default()
        };
        let rows = (content != Description::default()).then_some(Statement {
            item_id,
            file_id: None,
            source,
            language: None,
            content,
        });
        self.note_change(item);
        self.replace_statements(&[item_id], &[source], rows.into_iter().collect()).await
    }
}
