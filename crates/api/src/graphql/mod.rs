//! The GraphQL schema: Ister's contract, and our additions to it.

mod accounts;
mod artwork;
mod context;
mod folders;
mod libraries;
mod limits;
mod lookups;
mod media_files;
mod metadata;
mod movies;
mod paging;
mod play_queues;
mod public;
mod shows;
mod tokens;
mod watch_status;

use async_graphql::{
    EmptySubscription, MergedObject, Request, Response, SDLExportOptions, ServerError,
};
use playhouse_store::Viewer;

use self::context::Session;
pub(crate) use self::context::{Addresses, Caller};
use crate::ApiError;

#[derive(MergedObject, Default)]
pub(crate) struct Query(
    public::PublicQuery,
    accounts::AccountQuery,
    tokens::TokenQuery,
    libraries::LibraryQuery,
    folders::FolderQuery,
    movies::MovieQuery,
    shows::ShowQuery,
    play_queues::PlayQueueQuery,
);

#[derive(MergedObject, Default)]
pub(crate) struct Mutation(
    public::PublicMutation,
    accounts::AccountMutation,
    tokens::TokenMutation,
    libraries::LibraryMutation,
    folders::FolderMutation,
    play_queues::PlayQueueMutation,
);

pub(crate) type Schema = async_graphql::Schema<Query, Mutation, EmptySubscription>;

pub(crate) fn schema() -> Schema {
    Schema::build(Query::default(), Mutation::default(), EmptySubscription)
        .limit_depth(limits::MAX_DEPTH)
        .limit_complexity(limits::MAX_SELECTIONS)
        .limit_directives(limits::MAX_DIRECTIVES)
        .finish()
}

pub fn schema_text() -> String {
    schema().sdl_with_options(SDLExportOptions::new().prefer_single_line_descriptions())
}

pub(crate) async fn execute(
    schema: &Schema,
    mut request: Request,
    caller: Caller,
    viewer: Option<Viewer>,
) -> Response {
    let mut response = match (request.parsed_query().and_then(limits::check_size), viewer) {
        (Err(refusal), _) => Response::from_errors(vec![refusal]),
        (Ok(()), Some(viewer)) => {
            schema.execute(request.data(Session::new(caller.clone(), viewer)).data(caller)).await
        }
        (Ok(()), None) => schema.execute(request.data(caller).disable_introspection()).await,
    };
    response.errors.iter_mut().for_each(classify);
    response
}

/// The errors that are not ours are those of requests that do not fit the schema.
fn classify(error: &mut ServerError) {
    error.extensions.get_or_insert_with(|| ApiError::bad_request("").extensions());
}

/// What every module of resolvers needs.
mod prelude {
    pub(super) use async_graphql::{Context, Enum, ID, InputObject, Object, SimpleObject};
    pub(super) use playhouse_model::{self as model, ItemKind};
    pub(super) use playhouse_store::{self as store, Item};

    pub(super) use super::context::{admin, parse_id, session};
    pub(super) use super::lookups::*;
    pub(super) use crate::error::{ApiError, Result};
}
