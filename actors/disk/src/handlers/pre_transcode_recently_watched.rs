use std::time::Duration;

use anyhow::Result;
use itertools::Itertools;
use playhouse_model::events::{PreTranscodeRecentlyWatched, TranscodeRequested};
use playhouse_model::{Directory, MediaInfo, StreamKind, Timestamp};
use playhouse_naming::language_code;
use playhouse_runtime::Handler;
use playhouse_store::{File, Tx};

use crate::Disk;
use crate::routing::read_again;

/// What was left longer ago than this is seldom picked up tonight.
const PLAYED_WITHIN: Duration = Duration::from_hours(24 * 14);
const ITEMS_PER_USER: usize = 10;
pub(super) const LENGTH_MS: u64 = 30_000;
/// Until the next run has renewed it.
pub(super) const KEEP_TIME: Duration = Duration::from_hours(2);

/// Has the first seconds made of what each user will continue with, as their settings will ask.
#[derive(Clone)]
pub(super) struct PrepareNextUp(pub Disk);

impl Handler for PrepareNextUp {
    type Event = PreTranscodeRecentlyWatched;
    type Scope = Directory;
    /// The requests, and the files whose streams are not known.
    type Findings = (Vec<TranscodeRequested>, Vec<File>);

    async fn prepare(&self, directory: &Directory, _: Vec<Self::Event>) -> Result<Self::Findings> {
        let (mut conn, now) = (self.0.setup.store.read().await?, Timestamp::now());
        let (mut requests, mut unread) = (Vec::new(), Vec::new());
        let targets = conn.users_continuing(now - PLAYED_WITHIN).await?;
        for (user, items) in targets.into_iter().into_group_map() {
            let settings = conn.playback_settings(user).await?;
            for item in items.into_iter().take(ITEMS_PER_USER) {
                let version = conn.first_version(item).await?;
                let Some(version) = version.filter(|it| it.file.directory_id == directory.id)
                else {
                    continue;
                };
                let Some(info) = &version.file.info else {
                    unread.extend(version.file.publication.is_none().then_some(version.file));
                    continue;
                };
                let from_ms = conn.resume_position(user, item).await?;
                let request = TranscodeRequested {
                    file_id: version.file.id,
                    direct: settings.direct,
                    transcode: settings.transcode,
                    audio_stream: audio_in(info, &settings.audio_languages),
                    max_height: settings.max_video_height,
                    from_ms: from_ms.unwrap_or(version.link.start_ms).cast_unsigned(),
                    length_ms: LENGTH_MS,
                    keep_until: now + KEEP_TIME,
                };
                if !requests.contains(&request) {
                    requests.push(request);
                }
            }
        }
        Ok((requests, unread.into_iter().unique_by(|file| file.id).collect()))
    }

    async fn write(
        &self,
        directory: &Directory,
        findings: Self::Findings,
        tx: &mut Tx,
    ) -> Result<()> {
        let (requests, unread) = findings;
        requests.iter().for_each(|request| tx.emit(directory, request));
        read_again(tx, directory, unread).await
    }
}

/// The index of the audio stream in the first of `languages` that the file has.
fn audio_in(info: &MediaInfo, languages: &[String]) -> Option<u32> {
    languages
        .iter()
        .filter_map(|language| language_code(language))
        .find_map(|wanted| {
            let mut audio = info.streams.iter().filter(|stream| stream.kind == StreamKind::Audio);
            audio.find(|stream| stream.language.as_deref().and_then(language_code) == Some(wanted))
        })
        .map(|stream| stream.index)
}
