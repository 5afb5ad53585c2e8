//! Brings the outcome of a stream to the owner of its video, and into the database.

use std::fmt;

use anyhow::Result;
use playhouse_model::Node;
use playhouse_store::{Extraction, File};
use playhouse_subtitles::{Outcome, Setback, StreamKey};
use tokio::task::spawn_blocking;

use super::Extractions;

/// What a helper hands the owner, for the stream with this index.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum UploadName {
    Text(u32),
    /// A sentence for the viewers who are waiting.
    Problem(u32),
}

impl UploadName {
    pub fn parse(name: &str) -> Option<Self> {
        match name.strip_prefix("subtitle_")?.split_once('.')? {
            (index, "text") => Some(Self::Text(index.parse().ok()?)),
            (index, "problem") => Some(Self::Problem(index.parse().ok()?)),
            _ => None,
        }
    }

    pub fn stream_index(self) -> u32 {
        let (Self::Text(index) | Self::Problem(index)) = self;
        index
    }
}

impl fmt::Display for UploadName {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(index) => write!(formatter, "subtitle_{index}.text"),
            Self::Problem(index) => write!(formatter, "subtitle_{index}.problem"),
        }
    }
}

impl Extractions {
    /// Takes what was made of one of this node's own videos, and wakes whoever waits for it.
    pub async fn accept(&self, file: &File, name: UploadName, body: Vec<u8>) -> Result<()> {
        let key = StreamKey {
            file: file.id,
            version: file.stamp().version(),
            index: name.stream_index(),
        };
        if let UploadName::Problem(_) = name {
            self.embedded().announce(key, Err(String::from_utf8_lossy(&body).into()));
            return Ok(());
        }
        let this = self.clone();
        spawn_blocking(move || this.embedded().keep(key, &body)).await??;
        let done = Extraction { is_done: true, ..Extraction::new(file, key.index) };
        let recorded = self.record(key, |row| *row = done.clone()).await;
        self.embedded().announce(key, Ok(()));
        recorded
    }

    /// `owner` is `None` if that is this node.
    pub(super) async fn deliver(
        self,
        file: File,
        owner: Option<Node>,
        key: StreamKey,
        outcome: Outcome,
    ) {
        let hand_over = async |name: UploadName, body: Vec<u8>| match &owner {
            Some(owner) => Ok(self.0.peers.upload(owner, &file, &name.to_string(), body).await?),
            None => self.accept(&file, name, body).await,
        };
        let setback = match outcome {
            Ok(text) => match hand_over(UploadName::Text(key.index), text).await {
                Ok(()) => return,
                Err(error) => Setback::no_room(error),
            },
            Err(setback) => setback,
        };
        tracing::debug!(path = %file.path.text(), stream = key.index, %setback, "no subtitles");
        let note = |row: &mut Extraction| {
            (row.is_queued, row.claimed_by) = (false, None);
            // Programs quote broken files in their errors, and PostgreSQL refuses NUL in text.
            row.problem = Some(setback.to_string().replace('\0', ""));
            row.problem_node = Some(self.0.node.id);
            row.failures += i64::from(matches!(setback, Setback::Failed(_)));
        };
        let recorded = self.record(key, note).await;
        let told = hand_over(UploadName::Problem(key.index), setback.to_string().into()).await;
        if let Err(error) = recorded.and(told) {
            tracing::warn!(%error, %setback, "cannot report a problem with subtitles");
        }
    }

    /// Changes nothing if the video has changed meanwhile.
    async fn record(&self, key: StreamKey, edit: impl Fn(&mut Extraction)) -> Result<()> {
        let mut tx = self.0.store.write().await?;
        let is_current =
            tx.file_stamps(&[key.file]).await?.iter().any(|(_, it)| it.version() == key.version);
        let edit_stream = |row: &mut Extraction| {
            if is_current && row.index() == key.index {
                edit(row);
            }
        };
        tx.edit_extractions(&[key.file], edit_stream).await?;
        Ok(tx.commit().await?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_a_stream_index_and_a_kind_and_nothing_else() {
        for name in [UploadName::Text(3), UploadName::Problem(0)] {
            assert_eq!(UploadName::parse(&name.to_string()), Some(name));
        }
        for name in ["subtitle_../3.text", "subtitle_-1.text", "subtitle_3.text/x", "subtitle_3"] {
            assert_eq!(UploadName::parse(name), None);
        }
    }
}
