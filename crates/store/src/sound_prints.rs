//! The fingerprints of episodes' sound, and the lease of the one worker that has a season.

use std::time::Duration;

use crate::prelude::*;
use crate::{Link, Version};

/// All of a stored print but its frames.
#[derive(Debug, Clone, Copy, Queryable)]
pub struct PrintState {
    pub file_id: FileId,
    pub item_id: ItemId,
    pub basis: Basis,
    /// Of the prints that it was last compared with.
    pub compared: Option<Basis>,
    /// False if the sound could not be decoded.
    pub has_frames: bool,
}

impl Conn {
    /// The present files of a season's episodes, in every directory, by episode.
    pub async fn versions_in_season(&mut self, season: ItemId) -> Result<Vec<Version>> {
        let present = item_files::table
            .inner_join(files::table)
            .inner_join(items::table)
            .filter(items::parent_id.eq(season).and(files::missing_since.is_null()))
            .order((items::number, items::id, item_files::part, files::id));
        Ok(run!(self, load, present.select((item_files::all_columns, files::all_columns)))?)
    }

    pub async fn print_states(&mut self, files: &[FileId]) -> Result<Vec<PrintState>> {
        use crate::schema::sound_prints::*;
        run_for_keys!(self, load, files, |chunk| table.filter(file_id.eq_any(chunk)).select((
            file_id,
            item_id,
            basis,
            compared,
            frames.is_not_null()
        )))
    }

    pub async fn print_frames(&mut self, of: &Link) -> Result<Option<Vec<u8>>> {
        let frames =
            sound_prints::table.find((of.file_id, of.item_id)).select(sound_prints::frames);
        Ok(run!(self, get_result, frames).optional()?.flatten())
    }
}

impl Tx {
    /// Without `bytes`, records that the sound cannot be decoded.
    pub async fn save_print(&mut self, of: &Link, from: Basis, bytes: Option<&[u8]>) -> Result<()> {
        use crate::schema::sound_prints::*;
        let key = (file_id.eq(of.file_id), item_id.eq(of.item_id));
        let content = (basis.eq(from), compared.eq(None::<Basis>), frames.eq(bytes));
        let insert = insert_into(table).values((key, content));
        run!(self, execute, insert.on_conflict((file_id, item_id)).do_update().set(content))?;
        Ok(())
    }

    pub async fn set_print_compared(&mut self, of: &Link, with: Basis) -> Result<()> {
        let print = sound_prints::table.find((of.file_id, of.item_id));
        run!(self, execute, update(print).set(sound_prints::compared.eq(with)))?;
        Ok(())
    }

    /// Has the prints of these files compared again, and those that failed made again.
    pub async fn reconsider_prints(&mut self, files: &[FileId]) -> Result<()> {
        use crate::schema::sound_prints::*;
        run_for_keys!(self, execute, files, |chunk| delete(table)
            .filter(file_id.eq_any(chunk).and(frames.is_null())))?;
        run_for_keys!(self, execute, files, |chunk| update(table)
            .filter(file_id.eq_any(chunk))
            .set(compared.eq(None::<Basis>)))
    }

    /// Takes a season, or keeps it for longer. False while another lease holds it.
    pub async fn lease_season(
        &mut self,
        season: ItemId,
        lease: LeaseId,
        term: Duration,
    ) -> Result<bool> {
        let now = Timestamp::now();
        let taking = sql!(
            "INSERT INTO season_leases (season_id, lease_id, held_until) \
            VALUES (" {season} ", " {lease} ", " {now + term} ") ON CONFLICT (season_id) \
            DO UPDATE SET lease_id = excluded.lease_id, held_until = excluded.held_until \
            WHERE season_leases.lease_id = excluded.lease_id OR season_leases.held_until <= " {now}
        );
        Ok(run!(self, execute, taking.command())? == 1)
    }

    /// False if the lease had run out and another has taken the season.
    pub async fn release_season(&mut self, season: ItemId, lease: LeaseId) -> Result<bool> {
        let held = season_leases::table.find(season).filter(season_leases::lease_id.eq(lease));
        Ok(run!(self, execute, delete(held))? == 1)
    }
}
