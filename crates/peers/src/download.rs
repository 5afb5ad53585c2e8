//! Another node's file, read by byte ranges.

use std::io;
use std::ops::Range;

use playhouse_media::RemoteFile;
use playhouse_model::Node;
use playhouse_store::{File, Permit};
use tokio::runtime::Handle;

use crate::{PeerError, Peers, accepted};

pub(crate) struct Download {
    peers: Peers,
    url: String,
    token: String,
    length: u64,
    runtime: Handle,
}

impl Download {
    pub fn new(peers: &Peers, owner: &Node, file: &File) -> Self {
        Self {
            peers: peers.clone(),
            url: format!("{}/api/mediaFile/{}/download", owner.url, file.id),
            token: peers.0.token.narrowed_to(Permit::Download(file.id)),
            length: file.size.cast_unsigned(),
            runtime: Handle::current(),
        }
    }

    async fn fetch(&self, range: Range<u64>) -> Result<Option<Vec<u8>>, PeerError> {
        let request = self.peers.client()?.get(&self.url).bearer_auth(&self.token);
        let header = format!("bytes={}-{}", range.start, range.end - 1);
        let answer = accepted(request.header("range", header)).await?;
        // A proxy that drops the range would send the whole film.
        if answer.content_length() != Some(range.end - range.start) {
            return Ok(None);
        }
        Ok(Some(answer.bytes().await?.into()))
    }
}

impl RemoteFile for Download {
    fn url(&self) -> &str {
        &self.url
    }

    fn bearer_token(&self) -> &str {
        &self.token
    }

    fn length(&self) -> u64 {
        self.length
    }

    fn read(&self, range: Range<u64>) -> io::Result<Vec<u8>> {
        if range.is_empty() {
            return Ok(Vec::new());
        }
        let bytes = self.runtime.block_on(self.fetch(range)).map_err(io::Error::other)?;
        bytes.ok_or_else(|| io::Error::other("its owner sent other bytes than were asked for"))
    }
}
