//! The entries of EPUBs and the pages of comics.

use std::path::Path as FilePath;

use actix_web::http::StatusCode;
use actix_web::http::header::{
    self, ContentRange, ContentRangeSpec, ETag, EntityTag, IfNoneMatch, Range,
};
use actix_web::web::{Bytes, Data, Path, Query, ReqData};
use actix_web::{HttpMessage, HttpRequest, HttpResponse};
use playhouse_books::{BookError, Books};
use playhouse_model::FileId;
use playhouse_store::{File, Sight};
use serde_json::json;

use super::file_body::{cannot_open, send_file};
use super::media::{IMMUTABLE, ImageSize, in_turn, media_file};
use super::owner::Place;
use crate::Services;
use crate::error::{ApiError, Result};

/// Without `allow-same-origin` and `allow-scripts`, a book's page is nobody and runs nothing. It
/// may still load the book's own styles, fonts and pictures.
const SANDBOX: &str = "sandbox; default-src 'self' data:; style-src 'self' 'unsafe-inline' data:; script-src 'none'; form-action 'none'";

impl From<BookError> for ApiError {
    fn from(error: BookError) -> Self {
        match error {
            BookError::Unreadable(error) => cannot_open(&error),
            BookError::BadEntryName => Self::bad_request(error),
            BookError::NoSuchEntry | BookError::Broken(_) => Self::NotFound(error.to_string()),
        }
    }
}

/// Answers with `answer` if the file is a book or comic on this node.
async fn from_owner(
    services: &Services,
    sight: &Sight,
    id: FileId,
    request: &HttpRequest,
    answer: impl AsyncFnOnce(File, std::path::PathBuf, Books) -> Result<HttpResponse>,
) -> Result<HttpResponse> {
    match media_file(services, sight, id).await? {
        (file, _) if file.publication.is_none() => Err(ApiError::no_such("book")),
        (file, Place::Here(path)) => answer(file, path, services.books.clone()).await,
        (_, Place::Elsewhere(owner)) => super::owner::forward(services, &owner, request).await,
    }
}

pub(super) async fn epub_entry(
    services: Data<Services>,
    sight: ReqData<Sight>,
    address: Path<(FileId, String)>,
    request: HttpRequest,
) -> Result<HttpResponse> {
    let (id, name) = address.into_inner();
    from_owner(&services, &sight, id, &request, async |file, path, books| {
        let content_type = type_of(&name);
        let bytes = in_turn(move || books.entry(&path, &name)).await??;
        Ok(send_bytes(&request, &file, &content_type, bytes.into()))
    })
    .await
}

pub(super) async fn comic_manifest(
    services: Data<Services>,
    sight: ReqData<Sight>,
    id: Path<FileId>,
    request: HttpRequest,
) -> Result<HttpResponse> {
    from_owner(&services, &sight, *id, &request, async |file, path, books| {
        let book = services
            .store
            .read()
            .await?
            .links_of_files(&[file.id])
            .await?
            .pop()
            .map(|link| link.item_id);
        let pages = in_turn(move || books.pages(&path)).await??.into_iter().enumerate();
        let pages: Vec<_> = pages
            .map(|(index, page)| json!({ "index": index, "name": page.name, "size": page.size }))
            .collect();
        Ok(HttpResponse::Ok().json(json!({
            "mediaFileId": file.id,
            "bookId": book,
            "format": file.path.extension(),
            "pageCount": file.publication.and_then(|publication| publication.page_count),
            "pages": pages,
        })))
    })
    .await
}

pub(super) async fn comic_page(
    services: Data<Services>,
    sight: ReqData<Sight>,
    address: Path<(FileId, usize)>,
    size: Query<ImageSize>,
    request: HttpRequest,
) -> Result<HttpResponse> {
    let (id, index) = address.into_inner();
    let width = size.width.map(|width| if width <= 240 { 240 } else { 480 });
    from_owner(&services, &sight, id, &request, async |file, path, books| {
        let (content_type, bytes) =
            in_turn(move || {
                let (page, bytes) = books.page(&path, index)?;
                // A page that cannot be scaled here may still be one that the reader can show.
                let scaled = width
                    .and_then(|width| playhouse_media::scaled_jpeg(&bytes, width).ok().flatten());
                Ok::<_, ApiError>(scaled.map_or_else(
                    || (type_of(&page.name), bytes),
                    |jpeg| ("image/jpeg".into(), jpeg),
                ))
            })
            .await??;
        Ok(send_bytes(&request, &file, &content_type, bytes.into()))
    })
    .await
}

pub(super) async fn whole_file(
    services: Data<Services>,
    sight: ReqData<Sight>,
    id: Path<FileId>,
    request: HttpRequest,
) -> Result<HttpResponse> {
    from_owner(&services, &sight, *id, &request, async |_, path, _| {
        send_file(&request, &path, None, IMMUTABLE).await
    })
    .await
}

fn type_of(name: &str) -> String {
    let extension = FilePath::new(name).extension().unwrap_or_default().to_string_lossy();
    actix_files::file_extension_to_mime(&extension).to_string()
}

/// Answers a conditional request or a single range for a part of `file`.
fn send_bytes(
    request: &HttpRequest,
    file: &File,
    content_type: &str,
    bytes: Bytes,
) -> HttpResponse {
    let tag = EntityTag::new_strong(format!("{:x}", file.stamp().version()));
    let is_cached = matches!(request.get_header(), Some(IfNoneMatch::Items(tags)) if tags.iter().any(|held| held.weak_eq(&tag)));
    let mut response = HttpResponse::Ok();
    response
        .content_type(content_type)
        .insert_header(ETag(tag))
        .insert_header((header::ACCEPT_RANGES, "bytes"))
        .insert_header((header::CACHE_CONTROL, IMMUTABLE))
        .insert_header((header::CONTENT_SECURITY_POLICY, SANDBOX));
    if is_cached {
        return response.status(StatusCode::NOT_MODIFIED).finish();
    }
    let length = bytes.len() as u64;
    let range = match request.get_header() {
        Some(Range::Bytes(ranges)) if ranges.len() == 1 => ranges[0].to_satisfiable_range(length),
        _ => return response.body(bytes),
    };
    response.insert_header(ContentRange(ContentRangeSpec::Bytes {
        range,
        instance_length: Some(length),
    }));
    match range {
        Some((first, last)) => response
            .status(StatusCode::PARTIAL_CONTENT)
            .body(bytes.slice(first as usize..=last as usize)),
        None => response.status(StatusCode::RANGE_NOT_SATISFIABLE).finish(),
    }
}
