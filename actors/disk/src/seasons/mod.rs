//! How far the search for a season's intros and credits has come, and what is to be done next.

mod lease;

use std::collections::HashMap;

use anyhow::Result;
use itertools::Itertools;
use playhouse_intros::{Print, SHORTEST_EPISODE_MS, Span, named_in_chapters, neighbours};
use playhouse_model::{Basis, DirectoryId, FileState, ItemId, SegmentKind};
use playhouse_store::{Conn, File, Link, PrintState, Version};

pub(crate) use self::lease::Lease;

pub(crate) fn slice_of(link: &Link) -> Span {
    link.start_ms..link.start_ms + link.duration_ms
}

/// The index of the stream to listen to, unless the episode is mute or too short for an intro.
pub(crate) fn audio_to_search(file: &File, link: &Link) -> Option<u32> {
    let audio = file.info.as_ref()?.default_audio()?;
    (link.duration_ms >= SHORTEST_EPISODE_MS).then_some(audio.index)
}

pub(crate) fn basis_of(file: &File, link: &Link) -> Basis {
    Basis::of([Print::FORMAT, file.size, file.modified_ns, link.start_ms, link.duration_ms])
}

/// One version of one episode.
#[derive(Clone)]
pub(crate) struct Recording {
    pub file: File,
    pub link: Link,
    pub audio: u32,
    pub basis: Basis,
    /// `None` also if the stored one is out of date.
    print: Option<PrintState>,
}

impl Recording {
    fn has_frames(&self) -> bool {
        self.print.is_some_and(|print| print.has_frames)
    }

    fn is_told_by_chapters(&self) -> bool {
        let named = |kind| named_in_chapters(kind, self.file.info.as_ref()?, &slice_of(&self.link));
        named(SegmentKind::Intro).is_some() && named(SegmentKind::Outro).is_some()
    }
}

/// A recording, and those of other episodes that it is to be held against.
pub(crate) struct Comparison {
    pub recording: Recording,
    pub others: Vec<Recording>,
    pub basis: Basis,
}

/// Its recordings in every directory, by episode.
pub(crate) struct Season(Vec<Recording>);

impl Season {
    pub async fn load(conn: &mut Conn, season: ItemId) -> Result<Self> {
        let versions = conn.versions_in_season(season).await?;
        let files = versions.iter().map(|version| version.file.id).unique().collect_vec();
        let prints = conn.print_states(&files).await?.into_iter();
        let prints: HashMap<_, _> =
            prints.map(|print| ((print.file_id, print.item_id, print.basis), print)).collect();
        let recordings = versions.into_iter().filter_map(|Version { link, file }| {
            let (audio, basis) = (audio_to_search(&file, &link)?, basis_of(&file, &link));
            let print = prints.get(&(file.id, link.item_id, basis)).copied();
            Some(Recording { file, link, audio, basis, print })
        });
        Ok(Self(recordings.collect()))
    }

    /// The same recording as it is now, unless its file has changed or gone.
    pub fn current(&self, earlier: &Recording) -> Option<&Recording> {
        self.0.iter().find(|now| now.link == earlier.link && now.basis == earlier.basis)
    }

    /// Only a directory's own workers can read its files. Where chapters tell all, none is read.
    pub fn without_print(&self, directory: DirectoryId) -> Vec<Recording> {
        if self.0.iter().all(Recording::is_told_by_chapters) {
            return Vec::new();
        }
        let is_due = |Recording { file, print, .. }: &&Recording| {
            print.is_none() && file.directory_id == directory && file.state == FileState::Ready
        };
        self.0.iter().filter(is_due).cloned().collect()
    }

    /// Those that are new, or whose neighbours have changed since they were made.
    pub fn due_comparisons(&self, limit: usize) -> Vec<Comparison> {
        let printed = self.0.iter().filter(|recording| recording.has_frames()).collect_vec();
        let episodes = printed.chunk_by(|a, b| a.link.item_id == b.link.item_id).collect_vec();
        let mut due = Vec::new();
        for (position, versions) in episodes.iter().enumerate() {
            for (version, recording) in versions.iter().enumerate() {
                // A second version or part is likeliest to resemble the second ones of the others.
                let others = neighbours(position, episodes.len())
                    .map(|other| *episodes[other].get(version).unwrap_or(&episodes[other][0]));
                let others = others.collect_vec();
                let basis = Basis::of(others.iter().map(|other| other.basis.0));
                let is_done = recording.print.is_some_and(|print| print.compared == Some(basis));
                if !is_done && due.len() < limit {
                    let others = others.into_iter().cloned().collect();
                    due.push(Comparison { recording: (*recording).clone(), others, basis });
                }
            }
        }
        due
    }
}
