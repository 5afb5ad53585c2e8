use anyhow::Result;
use itertools::{Itertools, izip};
use playhouse_model::events::SubtitleFileFound;
use playhouse_model::{Description, DescriptionSource, Directory, LibraryKind};
use playhouse_naming::Reading;
use playhouse_runtime::Handler;
use playhouse_sidecars::{read_lyrics, read_subtitles};
use playhouse_store::{Lock, Statement, Subtitle, Tx};

use crate::filing::keep_readable;
use crate::routing::reading_of;
use crate::{Disk, sidecar};

/// Attaches subtitles to their video, and lyrics to their track.
#[derive(Clone)]
pub(crate) struct ReadSubtitles(pub Disk);

impl Handler for ReadSubtitles {
    type Event = SubtitleFileFound;
    type Scope = Directory;
    /// Lyrics are kept. Subtitles are only checked here, and read again for each viewer.
    type Findings = sidecar::Contents<Option<String>>;

    async fn prepare(
        &self,
        directory: &Directory,
        events: Vec<Self::Event>,
    ) -> Result<Self::Findings> {
        let files = events.into_iter().map(|event| (event.file_id, event.path));
        let holds_lyrics = directory.library_kind() == Some(LibraryKind::Music);
        sidecar::read(&self.0, directory, files, move |path| match holds_lyrics {
            true => read_lyrics(path).map(Some),
            false => read_subtitles(path).map(|_| None),
        })
        .await
    }

    async fn write(
        &self,
        directory: &Directory,
        contents: Self::Findings,
        tx: &mut Tx,
    ) -> Result<()> {
        tx.lock(Lock::Catalogue).await?;
        let (mut files, lyrics): (Vec<_>, Vec<_>) =
            keep_readable(tx, contents).await?.into_iter().unzip();
        let owners = sidecar::find_owners(tx, directory, &mut files).await?;
        let (mut subtitles, mut statements) = (Vec::new(), Vec::new());
        for (file, text, owners) in izip!(&files, lyrics, owners) {
            let Some(anchor) = owners.anchor else { continue };
            if let Reading::Subtitle(labels) = reading_of(directory, &file.path) {
                let language = labels.language.map(String::from);
                subtitles.push(Subtitle {
                    file_id: file.id,
                    anchor,
                    language,
                    is_forced: labels.forced,
                    is_sdh: labels.sdh,
                });
            } else {
                let (source, content) =
                    (DescriptionSource::LyricsFile, Description { text, ..Description::default() });
                let for_track = |item_id| Statement {
                    item_id,
                    file_id: Some(file.id),
                    language: None,
                    source,
                    content: content.clone(),
                };
                statements.extend(owners.items.into_iter().map(for_track));
            }
        }
        let ids = files.iter().map(|file| file.id).collect_vec();
        tx.set_subtitles(&ids, subtitles).await?;
        tx.set_statements(&ids, statements).await?;
        Ok(tx.save_files(files).await?)
    }
}
