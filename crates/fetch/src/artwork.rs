//! Downloads images into a node's cache directory.

use std::time::{Duration, Instant};

use playhouse_model::events::{ImageFound, ImageInside, RemoteImage};
use playhouse_model::{Directory, ImageOrigin, ItemId, RelativePath, Stamp};
use playhouse_store::{Pause, Tx};
use reqwest::header::HeaderMap;

use crate::{FetchError, Outside};

const MAX_BYTES: usize = 30 << 20;
const SHORTEST_PAUSE: Duration = Duration::from_secs(1);
const LONGEST_PAUSE: Duration = Duration::from_hours(6);

/// An image that is on disk and not yet in the database.
pub struct Downloaded {
    path: RelativePath,
    stamp: Stamp,
    inside: ImageInside,
}

fn extension_of(bytes: &[u8]) -> Option<&'static str> {
    match bytes {
        [0xff, 0xd8, 0xff, ..] => Some("jpg"),
        [0x89, b'P', b'N', b'G', ..] => Some("png"),
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => Some("webp"),
        [b'G', b'I', b'F', b'8', ..] => Some("gif"),
        _ => None,
    }
}

impl Outside {
    /// `None` if there is no such image, it may not be fetched, or it is of a kind that is not shown.
    pub async fn download_image(
        &self,
        cache: &Directory,
        item: ItemId,
        image: &RemoteImage,
    ) -> Result<Option<Downloaded>, Pause> {
        let Ok(url) = image.url.parse::<url::Url>() else { return Ok(None) };
        let host = url.host_str().unwrap_or_default();
        let pause = |reason: String| {
            let mut memory = self.0.memory.lock();
            let since = memory.image_troubles.entry(host.to_owned()).or_insert_with(Instant::now);
            Pause { wait: since.elapsed().clamp(SHORTEST_PAUSE, LONGEST_PAUSE), reason }
        };
        let fetching = async {
            let reply = self.get(url.clone(), HeaderMap::new()).await?;
            let status = reply.response.status();
            Ok((status, reply.bytes(MAX_BYTES).await?))
        };
        let (status, bytes) = match fetching.await {
            Ok(answer) => answer,
            Err(FetchError::Refused(_) | FetchError::Offline) => return Ok(None),
            Err(unreachable) => return Err(pause(unreachable.to_string())),
        };
        if status.is_server_error() || status == 429 {
            return Err(pause(format!("{host} answers {status}.")));
        }
        // An error page or a cut-off answer that calls itself a success.
        let is_text =
            bytes.is_empty() || str::from_utf8(&bytes).is_ok_and(|it| !it.contains("<svg"));
        if status.is_success() && is_text {
            return Err(pause(format!("{host} sends something other than an image.")));
        }
        self.0.memory.lock().image_troubles.remove(host);
        let Some(extension) = extension_of(&bytes).filter(|_| status.is_success()) else {
            return Ok(None);
        };
        let name = item.0.simple().to_string();
        let path =
            RelativePath::new(format!("artwork/{}/{name}-{}.{extension}", &name[30..], image.role));
        let file = path.below(&cache.path);
        let writing = tokio::task::spawn_blocking(move || {
            playhouse_cache::write_whole(&file, &bytes)?;
            Stamp::of(&file)
        });
        let written = writing.await.unwrap_or_else(|panic| Err(panic.into()));
        let stamp =
            written.map_err(|error| pause(format!("An image cannot be saved ({error}).")))?;
        let inside = ImageInside {
            item_id: item,
            role: image.role,
            origin: ImageOrigin::Fetched(image.source),
        };
        Ok(Some(Downloaded { path, stamp, inside }))
    }
}

impl Downloaded {
    /// Puts it in place of what was fetched for that item and role before. Hold the catalogue's lock.
    pub async fn record(self, tx: &mut Tx, cache: &Directory) -> playhouse_store::Result<()> {
        let Self { path, stamp, inside } = self;
        tx.forget_fetched_images(&[inside.item_id], Some(inside.role)).await?;
        let mut file = tx.find_or_make_files(cache.id, vec![path.clone()]).await?.remove(0);
        file.set_stamp(stamp);
        file.set_ready();
        tx.emit(cache, &ImageFound { file_id: file.id, path, inside: Some(inside) });
        tx.save_files(vec![file]).await
    }
}
