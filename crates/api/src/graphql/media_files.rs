//! The files behind an item, and their streams.

use itertools::Itertools;
use playhouse_model::{ItemId, StreamId};
use playhouse_store::Version;
use playhouse_subtitles::is_recognisable;

use super::folders::{Directory, shown_path};
use super::prelude::*;
use super::segments::{MediaSegment, segments};
use super::shows::Episode;

pub(super) struct MediaFile(Version);

/// In playing order: apps play the first.
pub(super) async fn media_files(ctx: &Context<'_>, item: ItemId) -> Result<Option<Vec<MediaFile>>> {
    Ok(Some(load(ctx, VersionsOf(item)).await?.into_iter().map(MediaFile).collect()))
}

#[derive(SimpleObject)]
pub(super) struct MediaFilePart {
    media_file: MediaFile,
    start_in_milliseconds: f64,
    duration_in_milliseconds: f64,
}

pub(super) async fn media_file_parts(
    ctx: &Context<'_>,
    item: ItemId,
) -> Result<Option<Vec<MediaFilePart>>> {
    let parts = load(ctx, VersionsOf(item)).await?.into_iter().map(|version| MediaFilePart {
        start_in_milliseconds: version.link.start_ms as f64,
        duration_in_milliseconds: version.link.duration_ms as f64,
        media_file: MediaFile(version),
    });
    Ok(Some(parts.collect()))
}

impl MediaFile {
    async fn survey(&self, ctx: &Context<'_>) -> Result<Option<model::Survey>> {
        load_one(ctx, SurveyOf(self.0.file.id)).await
    }
}

#[Object]
impl MediaFile {
    async fn id(&self) -> ID {
        self.0.file.id.into()
    }

    async fn episodes(&self, ctx: &Context<'_>) -> Result<Option<Vec<Episode>>> {
        items(ctx, ItemsIn(self.0.file.id)).await.map(Some)
    }

    async fn segments(&self, ctx: &Context<'_>) -> Result<Option<Vec<MediaSegment>>> {
        segments(ctx, self.0.file.id).await
    }

    async fn path(&self, ctx: &Context<'_>) -> Result<String> {
        shown_path(ctx, self.0.file.directory_id, &self.0.file.path).await
    }

    async fn size(&self) -> f64 {
        self.0.file.size as f64
    }

    async fn duration_in_milliseconds(&self) -> Option<i32> {
        Some(self.0.file.info.as_ref()?.duration_ms.try_into().unwrap_or(i32::MAX))
    }

    async fn media_file_streams(
        &self,
        ctx: &Context<'_>,
    ) -> Result<Option<Vec<Option<MediaFileStream>>>> {
        let file = &self.0.file;
        let path = shown_path(ctx, file.directory_id, &file.path).await?;
        let video = file.info.as_ref().and_then(|info| info.video()).map(|video| video.index);
        let picture = self.survey(ctx).await?.and_then(|survey| survey.picture);
        let crop = |stream: &model::Stream| picture.filter(|_| Some(stream.index) == video);
        let streams =
            file.info.iter().flat_map(|info| info.streams.clone()).map(|stream| MediaFileStream {
                id: StreamId::of(file.id, stream.index).into(),
                stream_index: Some(stream.index),
                crop_x: crop(&stream).map(|crop| crop.x),
                crop_y: crop(&stream).map(|crop| crop.y),
                crop_width: crop(&stream).map(|crop| crop.width),
                crop_height: crop(&stream).map(|crop| crop.height),
                codec_name: stream.codec,
                codec_type: stream.kind.to_string().to_uppercase(),
                codec_string: stream.codec_string,
                width: stream.width,
                height: stream.height,
                path: path.clone(),
                language: stream.language,
                title: stream.title,
                forced: stream.is_forced,
                is_default: stream.is_default,
                ..MediaFileStream::default()
            });
        let mut streams: Vec<_> = streams.collect();
        streams.extend(recognised_streams(ctx, file, &path).await?);
        // Ister's apps load one subtitle track for each index, so every file needs its own.
        let free_indexes =
            streams.iter().filter_map(|stream| stream.stream_index).max().unwrap_or(0) + 1..;
        for (beside, index) in load(ctx, SubtitlesOf(file.id)).await?.into_iter().zip(free_indexes)
        {
            let store::Subtitle { file_id, language, is_forced, is_sdh, .. } = beside.subtitle;
            let labels = [is_forced.then_some("Forced"), is_sdh.then_some("SDH")]
                .into_iter()
                .flatten()
                .join(", ");
            streams.push(MediaFileStream {
                id: file_id.into(),
                stream_index: Some(index),
                path: shown_path(ctx, file.directory_id, &beside.path).await?,
                language,
                title: Some(labels).filter(|labels| !labels.is_empty()),
                forced: is_forced,
                sdh: is_sdh,
                ..MediaFileStream::external_subtitle()
            });
        }
        Ok(Some(streams.into_iter().map(Some).collect()))
    }

    async fn directory(&self, ctx: &Context<'_>) -> Result<Directory> {
        Directory::with_id(ctx, self.0.file.directory_id).await
    }

    /// The file's extension, in upper case.
    async fn format(&self) -> Option<String> {
        self.0.file.path.extension()
    }

    async fn media_overlays(&self) -> Option<bool> {
        Some(self.0.file.publication?.has_media_overlays)
    }

    async fn page_count(&self) -> Option<u32> {
        self.0.file.publication?.page_count
    }

    async fn replay_gain(&self) -> Option<ReplayGain> {
        let gain = Some(self.0.file.info.as_ref()?.replay_gain)
            .filter(|gain| *gain != model::ReplayGain::default())?;
        let model::ReplayGain { track_gain_db, track_peak, album_gain_db, album_peak } = gain;
        Some(ReplayGain { track_gain_db, track_peak, album_gain_db, album_peak })
    }

    /// The container and codecs, as a browser's `canPlayType` takes them.
    async fn mime_type(&self) -> Option<String> {
        self.0.file.info.as_ref()?.mime_type()
    }

    /// Whether `/api/hls/{id}/previews.vtt` is ready.
    async fn has_previews(&self, ctx: &Context<'_>) -> Result<bool> {
        Ok(self.survey(ctx).await?.is_some_and(|survey| survey.thumbnails > 0))
    }

    async fn edition(&self) -> Option<&str> {
        self.0.link.edition.as_deref()
    }

    /// Set when the work is split over several files.
    async fn part(&self) -> Option<i32> {
        self.0.link.part
    }
}

/// The text that has been read from picture streams. Each keeps the index of its source.
async fn recognised_streams(
    ctx: &Context<'_>,
    file: &store::File,
    path: &str,
) -> Result<Vec<MediaFileStream>> {
    let streams = file.info.iter().flat_map(|info| &info.streams);
    let pictures = streams.filter(|stream| is_recognisable(stream)).collect_vec();
    if pictures.is_empty() {
        return Ok(Vec::new());
    }
    let extracted = load(ctx, ExtractedStreamsOf(file.id)).await?;
    let recognised = pictures.into_iter().filter(|stream| extracted.contains(&stream.index));
    let row = |stream: &model::Stream| MediaFileStream {
        id: StreamId::of_recognised(file.id, stream.index).into(),
        stream_index: Some(stream.index),
        path: path.into(),
        language: stream.language.clone(),
        title: stream.title.clone(),
        forced: stream.is_forced,
        ..MediaFileStream::external_subtitle()
    };
    Ok(recognised.map(row).collect())
}

impl MediaFileStream {
    fn external_subtitle() -> Self {
        let (codec_name, codec_type) = ("subtitle srt".into(), "EXTERNAL_SUBTITLE".into());
        Self { codec_name, codec_type, ..Self::default() }
    }
}

#[derive(SimpleObject, Default)]
struct MediaFileStream {
    id: ID,
    stream_index: Option<u32>,
    codec_name: String,
    codec_type: String,
    /// The codec as RFC 6381 spells it, such as `avc1.640028`.
    codec_string: Option<String>,
    width: u32,
    height: u32,
    path: String,
    language: Option<String>,
    title: Option<String>,
    forced: bool,
    /// Whether the file marks it as the one to start with.
    is_default: bool,
    /// For the deaf and hard of hearing. Known only of subtitle files.
    sdh: bool,
    crop_x: Option<u32>,
    crop_y: Option<u32>,
    crop_width: Option<u32>,
    crop_height: Option<u32>,
}

#[derive(SimpleObject)]
struct ReplayGain {
    track_gain_db: Option<f32>,
    track_peak: Option<f32>,
    album_gain_db: Option<f32>,
    album_peak: Option<f32>,
}
