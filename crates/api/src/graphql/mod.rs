//! The GraphQL schema: Ister's contract, and our additions to it.

#![allow(clippy::too_many_arguments, reason = "a resolver takes what its field takes")]

mod accounts;
mod activity;
mod actors;
mod analysis;
mod arguments;
mod artwork;
mod books;
mod context;
mod documents;
mod extras;
mod filters;
mod folders;
mod libraries;
mod limits;
mod loader;
mod lookups;
mod matches;
mod media_files;
mod media_of;
mod metadata;
mod movies;
mod music;
mod opinions;
mod paging;
mod people;
mod playlists;
mod podcasts;
mod progress;
mod provider_keys;
mod public;
mod queues;
mod ranks;
mod saved_views;
mod scans;
mod search;
mod segments;
mod shows;
mod together;
mod tokens;
mod user_settings;
mod warnings;
mod watch_status;

use async_graphql::{
    MergedObject, MergedSubscription, Request, Response, SDLExportOptions, ServerError,
};
use futures_util::stream::{self, BoxStream, StreamExt};
use playhouse_store::Viewer;

pub(crate) use self::arguments::parse_when;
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
    extras::ExtraQuery,
    music::MusicQuery,
    books::BookQuery,
    people::PeopleQuery,
    queues::PlayQueueQuery,
    progress::ProgressQuery,
    opinions::OpinionQuery,
    playlists::PlaylistQuery,
    saved_views::SavedViewQuery,
    user_settings::UserSettingsQuery,
    together::TogetherQuery,
    podcasts::PodcastQuery,
    search::SearchQuery,
    activity::ActivityQuery,
    matches::MatchQuery,
    actors::ActorQuery,
    warnings::WarningQuery,
    scans::ScanQuery,
    provider_keys::ProviderKeyQuery,
);

#[derive(MergedObject, Default)]
pub(crate) struct Mutation(
    public::PublicMutation,
    accounts::AccountMutation,
    tokens::TokenMutation,
    libraries::LibraryMutation,
    scans::ScanMutation,
    folders::FolderMutation,
    analysis::AnalysisMutation,
    queues::PlayQueueMutation,
    progress::ProgressMutation,
    opinions::OpinionMutation,
    playlists::PlaylistMutation,
    saved_views::SavedViewMutation,
    user_settings::UserSettingsMutation,
    together::TogetherMutation,
    podcasts::PodcastMutation,
    search::SearchMutation,
    matches::MatchMutation,
    actors::ActorMutation,
    provider_keys::ProviderKeyMutation,
);

#[derive(MergedSubscription, Default)]
pub(crate) struct Subscription(
    activity::ActivitySubscription,
    together::TogetherSubscription,
    search::SearchSubscription,
);

pub(crate) type Schema = async_graphql::Schema<Query, Mutation, Subscription>;

pub(crate) fn schema() -> Schema {
    Schema::build(Query::default(), Mutation::default(), Subscription::default())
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
    request: Request,
    caller: Caller,
    viewer: Option<Viewer>,
) -> Response {
    let answer = |request| stream::once(schema.execute(request)).boxed();
    run(request, caller, viewer, answer).next().await.unwrap_or_default()
}

pub(crate) fn execute_stream(
    schema: &Schema,
    request: Request,
    caller: Caller,
    viewer: Option<Viewer>,
) -> BoxStream<'static, Response> {
    run(request, caller, viewer, |request| schema.execute_stream(request).boxed())
}

fn run<'a>(
    mut request: Request,
    caller: Caller,
    viewer: Option<Viewer>,
    answer: impl FnOnce(Request) -> BoxStream<'a, Response>,
) -> BoxStream<'a, Response> {
    let answers = match (documents::parse(&mut request), viewer) {
        (Err(error), _) => return refusal(error),
        (Ok(()), None) => answer(request.data(caller).disable_introspection()),
        (Ok(()), Some(viewer)) => {
            let session = Session::new(caller.clone(), viewer);
            session.loader.clone().drive(answer(request.data(caller).data(session))).boxed()
        }
    };
    answers.map(classified).boxed()
}

pub(crate) fn refusal(error: ServerError) -> BoxStream<'static, Response> {
    stream::iter([classified(Response::from_errors(vec![error]))]).boxed()
}

/// The errors that are not ours are those of requests that do not fit the schema.
fn classified(mut response: Response) -> Response {
    for error in &mut response.errors {
        error.extensions.get_or_insert_with(|| ApiError::bad_request("").extensions());
    }
    response
}

/// What every module of resolvers needs.
mod prelude {
    pub(super) use async_graphql::{Context, Enum, ID, InputObject, Object, SimpleObject};
    pub(super) use playhouse_model::{self as model, ItemKind};
    pub(super) use playhouse_store::{self as store, Item};

    pub(super) use super::arguments::*;
    pub(super) use super::context::{Session, admin, session};
    pub(super) use super::lookups::*;
    pub(super) use crate::error::{ApiError, Result};
}
