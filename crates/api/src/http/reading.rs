//! The routes by which readers, who hold only a stream token, keep their place.

use actix_web::web::{Data, Json, Query, ReqData};
use playhouse_model::{FileId, ItemId, ReadingPlace};
use playhouse_store::{BookState, Conn, ReadingUpdate, Viewer, WatchStatus};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::Services;
use crate::error::{ApiError, Result};
use crate::graphql::parse_when;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Update {
    book_id: ItemId,
    location: String,
    progress: f64,
    reading_location_media_file_id: Option<FileId>,
    chapter_id: Option<ItemId>,
    position_in_milliseconds: Option<i64>,
    read_at: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Book {
    book_id: ItemId,
}

pub(super) async fn save_place(
    services: Data<Services>,
    viewer: ReqData<Viewer>,
    Json(update): Json<Update>,
) -> Result<Json<Value>> {
    let Update { book_id, location, progress, reading_location_media_file_id: file, .. } = update;
    let update = ReadingUpdate {
        book: book_id,
        place: ReadingPlace { location, progress, file },
        listening: update.chapter_id.map(|id| (id, update.position_in_milliseconds.unwrap_or(0))),
        when: parse_when(update.read_at.as_deref())?,
    };
    let mut tx = services.store.write().await?;
    let status = tx.record_reading(&viewer, update).await?;
    tx.commit().await?;
    Ok(place_in(book_id, Some(status.ok_or_else(|| ApiError::no_such("book"))?)))
}

pub(super) async fn place(
    services: Data<Services>,
    viewer: ReqData<Viewer>,
    book: Query<Book>,
) -> Result<Json<Value>> {
    let state = state_of(&mut services.store.read().await?, &viewer, &book).await?;
    Ok(place_in(state.book, state.reading))
}

pub(super) async fn whole_progress(
    services: Data<Services>,
    viewer: ReqData<Viewer>,
    book: Query<Book>,
) -> Result<Json<Value>> {
    let mut conn = services.store.read().await?;
    let state = state_of(&mut conn, &viewer, &book).await?;
    let numbers = conn.chapter_numbers(&viewer, &[state.book]).await?.pop().unzip().1;
    let chapters = state.chapters.iter().map(|state| {
        let (id, status) = (state.chapter.id, state.status.as_ref());
        json!({
            "id": id,
            "number": numbers.as_ref().and_then(|numbers| numbers.get(&id)),
            "durationInMilliseconds": state.timeline.duration_ms,
            "progressInMilliseconds": status.map_or(0, |status| status.progress_ms),
            "watched": status.is_some_and(|status| status.watched),
            "updatedAt": status.map(|status| status.updated_at.to_string()),
        })
    });
    let versions = conn.versions(&viewer, &[state.book]).await?;
    let files = versions.iter().map(|version| {
        let has_overlays = version.file.publication.is_some_and(|it| it.has_media_overlays);
        json!({ "id": version.file.id, "mediaOverlays": has_overlays })
    });
    let reading = state.reading.as_ref().filter(|status| status.is_begun());
    let place = reading.and_then(|status| status.reading.as_ref());
    Ok(Json(json!({
        "bookId": state.book,
        "reading": {
            "location": place.map(|place| &place.location),
            "mediaFileId": place.and_then(|place| place.file),
            "progress": reading.map(WatchStatus::share_read),
            "updatedAt": reading.map(|status| status.updated_at.to_string()),
        },
        "chapters": chapters.collect::<Value>(),
        "epubFiles": files.collect::<Value>(),
    })))
}

async fn state_of(conn: &mut Conn, viewer: &Viewer, book: &Book) -> Result<BookState> {
    conn.book_state(viewer, book.book_id).await?.ok_or_else(|| ApiError::no_such("book"))
}

fn place_in(book: ItemId, status: Option<WatchStatus>) -> Json<Value> {
    let status = status.filter(WatchStatus::is_begun);
    Json(json!({
        "bookId": book,
        "location": status.as_ref().and_then(|it| it.reading.as_ref()).map(|place| &place.location),
        "progress": status.as_ref().map(WatchStatus::share_read),
        "finished": status.is_some_and(|status| status.watched),
    }))
}
