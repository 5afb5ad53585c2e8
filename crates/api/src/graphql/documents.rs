//! Parsed operations. Clients send the same few again and again, and parsing one takes as long as
//! answering a small one.

use std::sync::LazyLock;

use async_graphql::parser::parse_query;
use async_graphql::parser::types::ExecutableDocument;
use async_graphql::{Request, ServerError};
use lru::LruCache;
use parking_lot::Mutex;

use super::limits::check_size;

const KEPT: usize = 128;
/// With `KEPT`, this bounds the memory whatever clients send.
const LONGEST_KEPT: usize = 8 * 1024;

static DOCUMENTS: LazyLock<Mutex<LruCache<String, ExecutableDocument>>> =
    LazyLock::new(|| Mutex::new(LruCache::new(KEPT.try_into().expect("not zero"))));

/// Also refuses a request that selects too much.
pub(super) fn parse(request: &mut Request) -> Result<(), ServerError> {
    let known = DOCUMENTS.lock().get(&request.query).cloned();
    let document = known.map_or_else(|| parse_and_keep(&request.query), Ok)?;
    request.set_parsed_query(document);
    Ok(())
}

fn parse_and_keep(text: &str) -> Result<ExecutableDocument, ServerError> {
    let document = parse_query(text)?;
    check_size(&document)?;
    if text.len() <= LONGEST_KEPT {
        DOCUMENTS.lock().put(text.to_owned(), document.clone());
    }
    Ok(document)
}
