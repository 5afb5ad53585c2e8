//! Downloads an episode into a folder of its own, a few minutes at a time.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::Duration;

use playhouse_fetch::{FetchError, Outside};
use reqwest::header::{
    ACCEPT_RANGES, CONTENT_RANGE, CONTENT_TYPE, ETAG, HeaderMap, HeaderValue, IF_RANGE,
    LAST_MODIFIED, RANGE,
};
use reqwest::{Response, StatusCode};
use tokio::fs;
use tokio::io::{AsyncWriteExt, BufWriter};
use tokio::time::{Instant, timeout_at};
use url::Url;

use crate::visit::{header, unwelcome};

/// Short, since others wait, and a broker takes back a delivery after 30 minutes.
const TURN: Duration = Duration::from_mins(2);
/// For a server that cannot go on where it stopped.
const ONLY_TURN: Duration = Duration::from_mins(6);
/// A turn that brings less is a failure, so that a trickle is not followed for ever.
const LEAST_PROGRESS: u64 = 16 << 10;
const PARTIAL: &str = "partial";
/// Says which version of the file the partial one is of. Adverts differ from one to the next.
const VALIDATOR: &str = "validator";
/// Each with a word from its media type.
const EXTENSIONS: [(&str, &str); 8] = [
    ("mp3", "mpeg"),
    ("m4a", "m4a"),
    ("mp4", "mp4"),
    ("aac", "aac"),
    ("opus", "opus"),
    ("ogg", "ogg"),
    ("flac", "flac"),
    ("wav", "wav"),
];

pub(crate) enum Progress {
    /// With the name of the file.
    Complete(String),
    Unfinished,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum TransferError {
    #[error(transparent)]
    Fetch(#[from] FetchError),
    #[error("{0}")]
    Unwelcome(String),
    #[error("The episode comes too slowly.")]
    TooSlow,
    #[error("The episode is larger than {} MiB; to allow it, raise --podcast-mib.", .0 >> 20)]
    TooLarge(u64),
    #[error("The episode cannot be saved ({0}).")]
    Disk(#[from] std::io::Error),
}

pub(crate) struct Transfer<'a> {
    pub outside: &'a Outside,
    pub url: Url,
    pub folder: PathBuf,
    pub max_bytes: u64,
}

/// The part of the file that a reply holds.
struct Stretch {
    start: u64,
    /// The size of the whole file.
    total: Option<u64>,
}

pub(crate) async fn remove_folder(folder: &Path) -> std::io::Result<()> {
    match fs::remove_dir_all(folder).await {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        outcome => outcome,
    }
}

impl Transfer<'_> {
    pub async fn take_turn(&self) -> Result<Progress, TransferError> {
        let outcome = self.advance().await;
        if matches!(outcome, Err(TransferError::TooLarge(_) | TransferError::Disk(_))) {
            remove_folder(&self.folder).await?;
        }
        outcome
    }

    async fn advance(&self) -> Result<Progress, TransferError> {
        let (started, earlier) = (Instant::now(), self.earlier_part().await);
        let asking = timeout_at(started + TURN, self.ask(earlier.as_ref()));
        let (mut response, stretch) = asking.await.map_err(|_| TransferError::TooSlow)??;
        self.check_size(stretch.total.unwrap_or(0))?;
        let is_resumable =
            stretch.start > 0 || self.begin(response.headers()).await? && earlier.is_none();
        let deadline = started + if is_resumable { TURN } else { ONLY_TURN };

        let partial = self.folder.join(PARTIAL);
        let file = fs::File::options().create(true).append(true).open(&partial).await?;
        let (mut file, mut size) = (BufWriter::with_capacity(1 << 18, file), stretch.start);
        let interruption = loop {
            match timeout_at(deadline, response.chunk()).await {
                Ok(Ok(Some(chunk))) => {
                    size += chunk.len() as u64;
                    self.check_size(size)?;
                    file.write_all(&chunk).await?;
                }
                Ok(Ok(None)) if stretch.total.is_none_or(|total| size >= total) => break None,
                Ok(Err(error)) => break Some(FetchError::of(response.url(), &error).into()),
                Ok(Ok(None)) | Err(_) => break Some(TransferError::TooSlow),
            }
        };
        file.flush().await?;
        file.get_ref().sync_data().await?;
        match interruption {
            Some(_) if is_resumable && size - stretch.start >= LEAST_PROGRESS => {
                Ok(Progress::Unfinished)
            }
            Some(error) => Err(error),
            None => {
                let name = format!("episode.{}", extension_of(&response));
                fs::rename(&partial, self.folder.join(&name)).await?;
                fs::remove_file(self.folder.join(VALIDATOR)).await.ok();
                Ok(Progress::Complete(name))
            }
        }
    }

    fn check_size(&self, size: u64) -> Result<(), TransferError> {
        if size > self.max_bytes { Err(TransferError::TooLarge(self.max_bytes)) } else { Ok(()) }
    }

    /// The size and the validator of what an earlier turn has left.
    async fn earlier_part(&self) -> Option<(u64, HeaderValue)> {
        let size = fs::metadata(self.folder.join(PARTIAL)).await.ok()?.len();
        let validator = fs::read_to_string(self.folder.join(VALIDATOR)).await.ok()?;
        Some((size, validator.parse().ok()?)).filter(|_| size > 0 && !validator.is_empty())
    }

    /// Asks for the rest, or for the whole if what comes does not fit what is there.
    async fn ask(
        &self,
        earlier: Option<&(u64, HeaderValue)>,
    ) -> Result<(Response, Stretch), TransferError> {
        if let Some((size, validator)) = earlier {
            let range = format!("bytes={size}-").parse().expect("ASCII");
            let headers = HeaderMap::from_iter([(RANGE, range), (IF_RANGE, validator.clone())]);
            let response = self.outside.get(self.url.clone(), headers).await?.response;
            // Not every server heeds `If-Range`.
            let is_same = validator_of(response.headers()).is_none_or(|now| validator == now);
            match (response.status(), stretch_of(response.headers())) {
                (StatusCode::PARTIAL_CONTENT, Some(rest)) if is_same && rest.start == *size => {
                    return Ok((response, rest));
                }
                (StatusCode::PARTIAL_CONTENT | StatusCode::RANGE_NOT_SATISFIABLE, _) => {}
                _ => return whole(response),
            }
        }
        whole(self.outside.get(self.url.clone(), HeaderMap::new()).await?.response)
    }

    /// Empties the folder. Returns whether the server offers to go on after an interruption.
    async fn begin(&self, headers: &HeaderMap) -> std::io::Result<bool> {
        remove_folder(&self.folder).await?;
        fs::create_dir_all(&self.folder).await?;
        let Some(validator) = validator_of(headers) else { return Ok(false) };
        fs::write(self.folder.join(VALIDATOR), validator).await?;
        Ok(header(headers, ACCEPT_RANGES) == Some("bytes"))
    }
}

fn whole(response: Response) -> Result<(Response, Stretch), TransferError> {
    if response.status() != StatusCode::OK {
        return Err(TransferError::Unwelcome(unwelcome(response.url(), response.status())));
    }
    let total = response.content_length();
    Ok((response, Stretch { start: 0, total }))
}

fn validator_of(headers: &HeaderMap) -> Option<&str> {
    header(headers, ETAG).filter(|tag| !tag.starts_with("W/")).or(header(headers, LAST_MODIFIED))
}

fn stretch_of(headers: &HeaderMap) -> Option<Stretch> {
    let (range, total) = header(headers, CONTENT_RANGE)?.strip_prefix("bytes ")?.split_once('/')?;
    Some(Stretch { start: range.split_once('-')?.0.parse().ok()?, total: total.parse().ok() })
}

fn extension_of(response: &Response) -> &'static str {
    let path = response.url().path().to_lowercase();
    let media_type = header(response.headers(), CONTENT_TYPE).unwrap_or_default();
    let in_path = EXTENSIONS.iter().find(|(extension, _)| path.ends_with(&format!(".{extension}")));
    let in_type = EXTENSIONS.iter().find(|(_, word)| media_type.contains(word));
    in_path.or(in_type).map_or("mp3", |(extension, _)| extension)
}
