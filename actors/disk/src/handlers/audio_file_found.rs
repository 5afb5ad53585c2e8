use anyhow::Result;
use itertools::Itertools;
use playhouse_media::read_audio;
use playhouse_model::events::{AudioFileFound, TranscodeRequested};
use playhouse_model::{Directory, FileId, MediaInfo, RelativePath, Timestamp};
use playhouse_runtime::Handler;
use playhouse_store::{Link, Lock, Tx};

use super::pre_transcode_recently_watched::{KEEP_TIME, LENGTH_MS};
use crate::filing::Problem;
use crate::{Disk, filing, readers};

/// Reads an audio file, and files it as a track, as chapters of a book or as a podcast's episode.
#[derive(Clone)]
pub(crate) struct ReadAudio(pub Disk);

pub(crate) enum Audio {
    InLibrary(filing::Batch),
    /// A cache directory holds only episodes, which their feeds describe.
    Downloaded(Vec<(FileId, Result<MediaInfo, Problem>)>),
}

impl Handler for ReadAudio {
    type Event = AudioFileFound;
    type Scope = Directory;
    type Findings = Audio;

    const BATCH: usize = 512;
    const PREPARES_AHEAD: bool = true;

    async fn prepare(&self, directory: &Directory, events: Vec<Self::Event>) -> Result<Audio> {
        let files = events.into_iter().map(|event| (event.file_id, event.path));
        if directory.library.is_some() {
            let batch = filing::read(&self.0, directory, files, readers::audio).await?;
            return Ok(Audio::InLibrary(batch));
        }
        let (root, setup) = (directory.path.clone(), self.0.setup.clone());
        let probe = move |(id, path): (FileId, RelativePath)| {
            let read = read_audio(&setup.ffmpeg, &path.below(&root));
            (id, read.map(|audio| audio.info).map_err(Problem::from))
        };
        Ok(Audio::Downloaded(self.0.readers.map(files.collect_vec(), probe).await?))
    }

    async fn write(&self, directory: &Directory, audio: Audio, tx: &mut Tx) -> Result<()> {
        match audio {
            Audio::InLibrary(batch) => filing::write(tx, directory, batch).await,
            Audio::Downloaded(outcomes) => {
                tx.lock(Lock::Catalogue).await?;
                for (file, outcome) in outcomes {
                    if outcome.is_ok() && self.0.setup.mode.is_serving() {
                        tx.emit(directory, &opening_of(file));
                    }
                    link_to_episode(tx, file, outcome).await?;
                }
                Ok(())
            }
        }
    }
}

/// A new episode is likely to be played soon.
fn opening_of(file_id: FileId) -> TranscodeRequested {
    TranscodeRequested {
        file_id,
        direct: true,
        transcode: true,
        audio_stream: None,
        max_height: None,
        from_ms: 0,
        length_ms: LENGTH_MS,
        keep_until: Timestamp::now() + KEEP_TIME,
    }
}

/// A file that cannot be played counts as a failed download, which is tried again.
async fn link_to_episode(
    tx: &mut Tx,
    file_id: FileId,
    outcome: Result<MediaInfo, Problem>,
) -> Result<()> {
    let (download, file) = (tx.download_in_file(file_id).await?, tx.files(&[file_id]).await?.pop());
    let (Some(mut download), Some(mut file)) = (download, file) else { return Ok(()) };
    match outcome {
        Ok(info) => {
            let (item_id, duration_ms) = (download.episode_id, info.duration_ms.cast_signed());
            let link =
                Link { item_id, file_id, part: None, edition: None, start_ms: 0, duration_ms };
            file.set_ready();
            file.info = Some(info);
            tx.save_files(vec![file]).await?;
            tx.remove_links(&[file_id]).await?;
            tx.add_links(vec![link]).await?;
            (download.error, download.failures) = (None, 0);
        }
        Err(problem) => {
            tx.remove_files(&[file_id]).await?;
            download.fail(&problem.sentence);
        }
    }
    Ok(tx.save_download(download).await?)
}
