//! Arguments that come as text.

use std::str::FromStr;

use async_graphql::ID;
use playhouse_store::When;

use crate::error::{ApiError, Result};

pub(super) fn parse_id<T: FromStr>(id: &ID) -> Result<T> {
    id.parse().map_err(|_| ApiError::bad_request("An id must be a UUID."))
}

pub(super) fn optional_id<T: FromStr>(id: Option<ID>) -> Result<Option<T>> {
    id.as_ref().map(parse_id).transpose()
}

pub(crate) fn parse_when(time: Option<&str>) -> Result<When> {
    time.map_or(Ok(When::Now), |time| time.parse().map(When::At).map_err(ApiError::BadRequest))
}
