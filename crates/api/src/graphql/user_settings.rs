use playhouse_model::PlaybackSettings;

use super::prelude::*;

#[derive(SimpleObject, InputObject)]
#[graphql(input_name = "UserSettingsInput")]
struct UserSettings {
    preferred_audio_languages: Vec<String>,
    preferred_subtitle_languages: Vec<String>,
    direct_play: bool,
    transcode: bool,
    max_video_height: Option<u32>,
    #[graphql(default)]
    auto_skip_intro: bool,
}

impl From<PlaybackSettings> for UserSettings {
    fn from(settings: PlaybackSettings) -> Self {
        Self {
            preferred_audio_languages: settings.audio_languages,
            preferred_subtitle_languages: settings.subtitle_languages,
            direct_play: settings.direct,
            transcode: settings.transcode,
            max_video_height: settings.max_video_height,
            auto_skip_intro: settings.skips_intros,
        }
    }
}

#[derive(Default)]
pub(super) struct UserSettingsQuery;

#[Object]
impl UserSettingsQuery {
    async fn user_settings(&self, ctx: &Context<'_>) -> Result<UserSettings> {
        let session = session(ctx)?;
        Ok(session.read().await?.playback_settings(session.viewer.user.id).await?.into())
    }
}

#[derive(Default)]
pub(super) struct UserSettingsMutation;

#[Object]
impl UserSettingsMutation {
    async fn update_user_settings(
        &self,
        ctx: &Context<'_>,
        input: UserSettings,
    ) -> Result<UserSettings> {
        let session = session(ctx)?;
        let settings = PlaybackSettings {
            audio_languages: input.preferred_audio_languages,
            subtitle_languages: input.preferred_subtitle_languages,
            direct: input.direct_play,
            transcode: input.transcode,
            max_video_height: input.max_video_height,
            skips_intros: input.auto_skip_intro,
        };
        let user = session.viewer.user.id;
        session.transact(async |tx| tx.set_playback_settings(user, &settings).await).await?;
        Ok(settings.into())
    }
}
