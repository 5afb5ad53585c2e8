//! Original files and images.

use std::io::ErrorKind;
use std::path::Path as FilePath;

use actix_files::NamedFile;
use actix_web::http::header::{self, HeaderValue};
use actix_web::web::{Data, Path, Query, ReqData};
use actix_web::{HttpRequest, HttpResponse};
use playhouse_media::picture::{PictureError, PictureSource};
use playhouse_model::{FileId, ImageId};
use playhouse_store::{File, Sight};
use serde::Deserialize;
use tokio::sync::Semaphore;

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

/// Answers ranges and conditional requests. Without a `content_type`, the extension gives one.
pub(super) async fn send_file(
    request: &HttpRequest,
    path: &FilePath,
    content_type: Option<&'static str>,
    cache_control: &'static str,
) -> Result<HttpResponse> {
    let path = path.to_owned();
    let file = tokio::task::spawn_blocking(|| NamedFile::open(path))
        .await?
        .map_err(|error| cannot_open(&error))?;
    let mut response = file.disable_content_disposition().into_response(request);
    let headers = response.headers_mut();
    headers.insert(header::CACHE_CONTROL, HeaderValue::from_static(cache_control));
    if let Some(content_type) = content_type {
        headers.insert(header::CONTENT_TYPE, HeaderValue::from_static(content_type));
    }
    Ok(response)
}

pub(super) fn cannot_open(error: &std::io::Error) -> ApiError {
    match error.kind() {
        ErrorKind::NotFound => ApiError::NotFound(
            "The file is missing; it was moved, or its disk is not mounted.".into(),
        ),
        _ => ApiError::Unavailable(format!("The file cannot be opened: {error}.")),
    }
}
