//! Who had a part in what.

use std::collections::HashSet;

use crate::Item;
use crate::prelude::*;

#[derive(Debug, Clone, PartialEq, Eq, Hash, Queryable, Selectable, Insertable)]
#[diesel(table_name = credits, treat_none_as_default_value = false)]
pub struct Credit {
    pub item_id: ItemId,
    pub person_id: ItemId,
    /// `None` when it was inferred.
    pub file_id: Option<FileId>,
    pub library_id: LibraryId,
    pub role: CreditRole,
    pub position: i32,
    pub character_name: Option<String>,
}

/// Several files may state one credit, as all the tracks of an album do.
fn without_repeats(mut credits: Vec<Credit>) -> Vec<Credit> {
    let mut seen = HashSet::new();
    credits.retain(|credit| seen.insert((credit.item_id, credit.person_id, credit.role)));
    credits
}

impl Conn {
    /// In billing order. The cast in an NFO file stands in place of a provider's.
    pub async fn credits_on(&mut self, viewer: &Viewer, items: &[ItemId]) -> Result<Vec<Credit>> {
        let mut credits: Vec<Credit> = run_for_keys!(self, load, items, |chunk| credits::table
            .left_join(files::table)
            .filter(
                credits::item_id
                    .eq_any(chunk)
                    .and(credits::library_id.eq_any(Among(viewer.libraries())))
            )
            .filter(files::missing_since.nullable().is_null())
            .order((credits::position, files::path.nullable()))
            .select(credits::all_columns))?;
        let is_acting = |credit: &Credit| CreditRole::ACTING.contains(&credit.role);
        let in_nfo = credits.iter().filter(|credit| is_acting(credit) && credit.file_id.is_some());
        let have_local_cast: HashSet<_> = in_nfo.map(|credit| credit.item_id).collect();
        credits.retain(|it| {
            it.file_id.is_some() || !is_acting(it) || !have_local_cast.contains(&it.item_id)
        });
        Ok(without_repeats(credits))
    }

    /// What these people made or played in, oldest first. Their tracks are too many for this.
    pub async fn works_of(
        &mut self,
        viewer: &Viewer,
        persons: &[ItemId],
    ) -> Result<Vec<(Credit, Item)>> {
        let roles =
            [CreditRole::AlbumArtist, CreditRole::Author, CreditRole::Cast, CreditRole::GuestStar];
        let mut works: Vec<(Credit, Item)> =
            run_for_keys!(self, load, persons, |chunk| credits::table
                .inner_join(items::table.on(items::id.eq(credits::item_id)))
                .left_join(files::table)
                .filter(credits::person_id.eq_any(chunk).and(credits::role.eq_any(Among(&roles))))
                .filter(items::available.and(credits::library_id.eq_any(Among(viewer.libraries()))))
                .filter(files::missing_since.nullable().is_null())
                .order((items::year, items::sort_name, items::id, credits::person_id))
                .select((credits::all_columns, Item::as_select())))?;
        works.dedup_by_key(|(credit, _)| (credit.item_id, credit.person_id));
        Ok(works)
    }

    /// The albums and books of a person, in every library.
    pub async fn items_made_by(&mut self, person: ItemId) -> Result<Vec<ItemId>> {
        let made = credits::person_id
            .eq(person)
            .and(credits::role.eq_any(Among(&[CreditRole::AlbumArtist, CreditRole::Author])));
        Ok(run!(self, load, credits::table.filter(made).select(credits::item_id).distinct())?)
    }

    pub(crate) async fn persons_credited_by(&mut self, files: &[FileId]) -> Result<Vec<ItemId>> {
        run_for_keys!(self, load, files, |chunk| credits::table
            .filter(credits::file_id.eq_any(chunk))
            .select(credits::person_id)
            .distinct())
    }
}

impl Tx {
    /// Removes the credits that `files` state, then adds `rows`.
    pub async fn set_credits(&mut self, files: &[FileId], rows: Vec<Credit>) -> Result<()> {
        let persons = run_for_keys!(self, load, files, |chunk| delete(credits::table)
            .filter(credits::file_id.eq_any(chunk))
            .returning(credits::person_id))?;
        self.add_credits(persons, rows).await
    }

    /// Puts `rows` in place of the cast that providers have given these items.
    pub async fn replace_cast(&mut self, items: &[ItemId], rows: Vec<Credit>) -> Result<()> {
        let persons = run_for_keys!(self, load, items, |chunk| delete(credits::table)
            .filter(credits::item_id.eq_any(chunk).and(credits::file_id.is_null()))
            .filter(credits::role.eq_any(Among(&CreditRole::ACTING)))
            .returning(credits::person_id))?;
        self.add_credits(persons, rows).await
    }

    /// `persons` have just lost credits.
    async fn add_credits(&mut self, mut persons: Vec<ItemId>, rows: Vec<Credit>) -> Result<()> {
        let makers = rows
            .iter()
            .filter(|it| matches!(it.role, CreditRole::AlbumArtist | CreditRole::Author));
        makers.for_each(|credit| self.look_up(credit.person_id, ItemKind::Person));
        persons.extend(rows.iter().map(|credit| credit.person_id));
        self.note_new_words(
            persons.iter().copied().chain(rows.iter().map(|credit| credit.item_id)),
        );
        insert_rows!(self, rows, |rows| insert_into(credits::table).values(rows))?;
        self.refresh_availability(persons).await
    }

    /// Removes the inferred artists of these albums. For each that no file names an artist of,
    /// returns the first artist of every track.
    pub async fn take_albums_without_artist(
        &mut self,
        albums: &[ItemId],
    ) -> Result<Vec<(ItemId, ItemId)>> {
        let uncredited = run_for_keys!(self, load, albums, |chunk| delete(credits::table)
            .filter(credits::item_id.eq_any(chunk).and(credits::file_id.is_null()))
            .returning(credits::person_id))?;
        self.refresh_availability(uncredited).await?;
        let named: Vec<ItemId> = run_for_keys!(self, load, albums, |chunk| credits::table
            .inner_join(files::table)
            .filter(credits::item_id.eq_any(chunk).and(files::missing_since.is_null()))
            .select(credits::item_id)
            .distinct())?;
        let nameless: Vec<_> = albums.iter().filter(|album| !named.contains(album)).collect();
        run_for_keys!(self, load, nameless, |chunk| credits::table
            .inner_join(items::table.on(items::id.eq(credits::item_id)))
            .filter(
                items::parent_id.eq_any(chunk).and(items::available).and(credits::position.eq(0))
            )
            .select((items::parent_id.assume_not_null(), credits::person_id)))
    }
}
