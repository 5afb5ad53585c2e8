//! Settings that follow a user from one device to the next.

use crate::prelude::*;
use crate::schema::user_settings::{playback, sharing, table, user_id};

const MAX_LANGUAGES: usize = 50;

impl Conn {
    pub async fn playback_settings(&mut self, user: UserId) -> Result<PlaybackSettings> {
        let stored: Option<Option<_>> =
            run!(self, get_result, table.find(user).select(playback)).optional()?;
        Ok(stored.flatten().unwrap_or_default())
    }

    pub async fn sharing(&mut self, user: UserId) -> Result<Sharing> {
        let stored: Option<Option<_>> =
            run!(self, get_result, table.find(user).select(sharing)).optional()?;
        Ok(stored.flatten().unwrap_or_default())
    }
}

impl Tx {
    pub async fn set_playback_settings(
        &mut self,
        user: UserId,
        settings: &PlaybackSettings,
    ) -> Result<()> {
        let is_code = |code: &String| {
            (2..=12).contains(&code.len())
                && code.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
        };
        for languages in [&settings.audio_languages, &settings.subtitle_languages] {
            if languages.len() > MAX_LANGUAGES || !languages.iter().all(is_code) {
                refuse!("Give up to {MAX_LANGUAGES} languages as codes, such as en or nld.");
            }
        }
        if settings.max_video_height == Some(0) {
            refuse!("The greatest video height must be above zero, or absent.");
        }
        let change = playback.eq(settings);
        let row = insert_into(table).values((user_id.eq(user), change));
        run!(self, execute, row.on_conflict(user_id).do_update().set(change))?;
        Ok(())
    }

    pub async fn set_sharing(&mut self, user: UserId, settings: &Sharing) -> Result<()> {
        let change = sharing.eq(settings);
        let row = insert_into(table).values((user_id.eq(user), change));
        run!(self, execute, row.on_conflict(user_id).do_update().set(change))?;
        Ok(())
    }
}
