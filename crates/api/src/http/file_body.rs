//! Sends files. What the system has in memory is read at once; only the rest goes to a thread.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::os::unix::fs::FileExt;
use std::path::Path;
use std::sync::Arc;

use actix_files::NamedFile;
use actix_web::body::{BodySize, MessageBody, SizedStream};
use actix_web::http::header::{self, ContentRangeSpec, HeaderValue};
use actix_web::web::Bytes;
use actix_web::{HttpRequest, HttpResponse};
use futures_util::{Stream, stream};

use crate::error::{ApiError, Result};

/// Large enough that system calls cost little beside the copying.
const CHUNK_BYTES: u64 = 256 * 1024;

/// Answers ranges and conditional requests. Without a `content_type`, the extension gives one.
pub(super) async fn send_file(
    request: &HttpRequest,
    path: &Path,
    content_type: Option<&'static str>,
    cache_control: &'static str,
) -> Result<HttpResponse> {
    let path = path.to_owned();
    // The disk may be asleep, or across a network.
    let opening = tokio::task::spawn_blocking(|| NamedFile::open(path)).await?;
    let file = opening.map_err(|error| cannot_open(&error))?;
    let source = file.file().try_clone().map_err(|error| cannot_open(&error))?;
    let response = describe(request, file, content_type, cache_control);
    let (BodySize::Sized(length), true) = (response.body().size(), response.status().is_success())
    else {
        return Ok(response);
    };
    let body = SizedStream::new(length, chunks(source, first_byte_of(&response), length));
    Ok(response.set_body(body).map_into_boxed_body())
}

/// As [`send_file`], for a small file in the data folder, which is as quick to read as the database.
pub(super) fn send_own_file(
    request: &HttpRequest,
    file: NamedFile,
    content_type: &'static str,
    cache_control: &'static str,
) -> HttpResponse {
    describe(request, file.read_mode_threshold(CHUNK_BYTES), Some(content_type), cache_control)
}

fn describe(
    request: &HttpRequest,
    file: NamedFile,
    content_type: Option<&'static str>,
    cache_control: &'static str,
) -> HttpResponse {
    let mut response = file.disable_content_disposition().into_response(request);
    let headers = response.headers_mut();
    headers.insert(header::CACHE_CONTROL, HeaderValue::from_static(cache_control));
    if let Some(content_type) = content_type {
        headers.insert(header::CONTENT_TYPE, HeaderValue::from_static(content_type));
    }
    response
}

fn first_byte_of(response: &HttpResponse) -> u64 {
    let range = response.headers().get(header::CONTENT_RANGE);
    match range.and_then(|range| range.to_str().ok()?.parse().ok()) {
        Some(ContentRangeSpec::Bytes { range: Some((first, _)), .. }) => first,
        _ => 0,
    }
}

fn chunks(file: File, start: u64, length: u64) -> impl Stream<Item = io::Result<Bytes>> {
    let end = start + length;
    stream::try_unfold((Arc::new(file), start), move |(file, at)| async move {
        if at == end {
            return Ok(None);
        }
        let chunk = read(&file, at, CHUNK_BYTES.min(end - at) as usize).await?;
        let next = at + chunk.len() as u64;
        Ok(Some((chunk.into(), (file, next))))
    })
}

/// At least one byte, and at most `length`.
async fn read(file: &Arc<File>, at: u64, length: usize) -> io::Result<Vec<u8>> {
    let mut chunk = vec![0; length];
    if let Some(read @ 1..) = read_from_memory(file, at, &mut chunk) {
        chunk.truncate(read);
        return Ok(chunk);
    }
    let file = file.clone();
    tokio::task::spawn_blocking(move || file.read_exact_at(&mut chunk, at).map(|()| chunk)).await?
}

#[cfg(target_os = "linux")]
fn read_from_memory(file: &File, at: u64, chunk: &mut [u8]) -> Option<usize> {
    use rustix::io::{ReadWriteFlags, preadv2};
    preadv2(file, &mut [io::IoSliceMut::new(chunk)], at, ReadWriteFlags::NOWAIT).ok()
}

#[cfg(not(target_os = "linux"))]
fn read_from_memory(_: &File, _: u64, _: &mut [u8]) -> Option<usize> {
    None
}

pub(super) fn cannot_open(error: &io::Error) -> ApiError {
    match error.kind() {
        ErrorKind::NotFound => ApiError::NotFound(
            "The file is missing; it was moved, or its disk is not mounted.".into(),
        ),
        _ => ApiError::Unavailable(format!("The file cannot be opened: {error}.")),
    }
}
