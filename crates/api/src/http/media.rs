//! Original files and images.

use actix_files::NamedFile;
use actix_web::web::{Data, Path, Query, ReqData};
use actix_web::{HttpRequest, HttpResponse};
use playhouse_media::picture::{PictureError, PictureFile, PictureSource};
use playhouse_model::{FileId, ImageId};
use playhouse_store::{File, Sight};
use serde::Deserialize;
use tokio::sync::Semaphore;

use super::file_body::{cannot_open, send_file, send_own_file};
use super::owner::{Place, place_of};
use crate::Services;
use crate::error::{ApiError, Result};

pub(super) const IMMUTABLE: &str = "private, max-age=31536000, immutable";

/// Runs blocking work that takes megabytes. A page of posters asks for dozens at once.
pub(super) async fn in_turn<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T> {
    static TURNS: Semaphore = Semaphore::const_new(4);
    let turn = TURNS.acquire().await;
    Ok(tokio::task::spawn_blocking(move || (work(), turn).0).await?)
}

pub(super) async fn original(
    services: Data<Services>,
    sight: ReqData<Sight>,
    id: Path<FileId>,
    request: HttpRequest,
) -> Result<HttpResponse> {
    match media_file(&services, &sight, *id).await? {
        (_, Place::Here(path)) => send_file(&request, &path, None, "private, no-cache").await,
        (_, Place::Elsewhere(owner)) => super::owner::forward(&services, &owner, &request).await,
    }
}

#[derive(Deserialize)]
pub(super) struct ImageSize {
    pub width: Option<u32>,
}

pub(super) async fn image(
    services: Data<Services>,
    sight: ReqData<Sight>,
    id: Path<ImageId>,
    size: Query<ImageSize>,
    request: HttpRequest,
) -> Result<HttpResponse> {
    let mut conn = services.store.read().await?;
    let placed = conn.image(&sight, *id).await?.ok_or_else(|| ApiError::no_such("image"))?;
    drop(conn);
    let scaled =
        size.width.into_iter().flat_map(|width| services.pictures.scaled_files(*id, width));
    for PictureFile { path, content_type } in scaled {
        if let Ok(file) = NamedFile::open(path) {
            return Ok(send_own_file(&request, file, content_type, IMMUTABLE));
        }
    }
    let mut conn = services.store.read().await?;
    let place = place_of(&services, &mut conn, placed.directory_id, &placed.path).await?;
    drop(conn);
    let path = match place {
        Place::Here(path) => path,
        Place::Elsewhere(owner) => return super::owner::forward(&services, &owner, &request).await,
    };
    let (pictures, image) = (services.pictures.clone(), placed.image);
    let drawing = in_turn(move || {
        pictures
            .file(&PictureSource { id: image.id, path: &path, origin: image.origin }, size.width)
    });
    let picture = drawing.await?.map_err(|error| match error {
        PictureError::Unreadable(error) => cannot_open(&error),
        broken => ApiError::NotFound(broken.to_string()),
    })?;
    send_file(&request, &picture.path, Some(picture.content_type), IMMUTABLE).await
}

/// A file that the viewer may play, and where it is.
pub(super) async fn media_file(
    services: &Services,
    sight: &Sight,
    id: FileId,
) -> Result<(File, Place)> {
    let mut conn = services.store.read().await?;
    let file = conn.media_file(sight, id).await?.ok_or_else(|| ApiError::no_such("file"))?;
    let place = place_of(services, &mut conn, file.directory_id, &file.path).await?;
    Ok((file, place))
}
