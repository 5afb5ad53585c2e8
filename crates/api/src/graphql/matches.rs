//! How admins correct what providers and files say.

use async_graphql::MaybeUndefined;
use playhouse_model::DescriptionSource;
use playhouse_providers::{Reference, Wanted};
use playhouse_store::{MetadataEdit, Pause};
use playhouse_worker::wanted_for;

use super::metadata::MetadataSource;
use super::paging::window;
use super::prelude::*;

#[derive(Enum, Clone, Copy, PartialEq, Eq)]
#[graphql(remote = "model::MatchState")]
enum MatchState {
    Matched,
    /// An admin has picked the match, or said that there is none.
    Chosen,
    /// Left for an admin to decide.
    Doubtful,
    Unknown,
}

#[derive(SimpleObject)]
struct Match {
    media_id: ID,
    /// `MOVIE`, `SHOW`, `ALBUM`, `PERSON`, `BOOK` or `SERIES`
    kind: String,
    name: String,
    year: Option<i32>,
    state: MatchState,
    provider: Option<MetadataSource>,
    provider_id: Option<String>,
}

impl From<(Item, store::Match)> for Match {
    fn from((item, known): (Item, store::Match)) -> Self {
        Self {
            media_id: item.id.into(),
            kind: item.kind.to_string().to_uppercase(),
            name: item.name,
            year: Some(item.year).filter(|year| *year != 0),
            state: known.state.into(),
            provider: known.provider.map(MetadataSource::of),
            provider_id: known.provider_id,
        }
    }
}

#[derive(SimpleObject)]
struct MatchCandidate {
    provider: MetadataSource,
    provider_id: String,
    title: String,
    year: Option<i32>,
    /// What tells it from the others, such as its artist or the start of its plot.
    detail: Option<String>,
    /// From 0 to 1.
    score: f64,
}

#[derive(InputObject)]
struct MatchInput {
    provider: MetadataSource,
    provider_id: String,
}

/// A field that is left out stays as it is. Null takes its edit back.
#[derive(InputObject)]
struct MetadataInput {
    title: MaybeUndefined<String>,
    description: MaybeUndefined<String>,
    released: MaybeUndefined<String>,
    year: MaybeUndefined<i32>,
    genres: MaybeUndefined<Vec<String>>,
}

impl From<Pause> for ApiError {
    fn from(pause: Pause) -> Self {
        Self::Unavailable(pause.reason)
    }
}

async fn known_about(
    session: &Session,
    id: &ID,
) -> Result<Option<(Item, Wanted, Option<store::Match>)>> {
    Ok(wanted_for(&mut session.read().await?, &[parse_id(id)?]).await?.pop())
}

#[derive(Default)]
pub(super) struct MatchQuery;

#[Object]
impl MatchQuery {
    /// The items that have candidates of which none is clearly the one, by name.
    async fn doubtful_matches(
        &self,
        ctx: &Context<'_>,
        page: Option<i32>,
        size: Option<i32>,
    ) -> Result<Vec<Match>> {
        let session = admin(ctx)?;
        let doubtful =
            session.read().await?.doubtful_matches(&session.viewer, window(page, size, 50)).await?;
        Ok(doubtful.into_iter().map(Match::from).collect())
    }

    /// Null until a provider has been asked.
    async fn match_of(&self, ctx: &Context<'_>, media_id: ID) -> Result<Option<Match>> {
        let known = known_about(admin(ctx)?, &media_id).await?;
        Ok(known.and_then(|(item, _, known)| Some((item, known?).into())))
    }

    /// Best first. `title` and `year` stand in for the item's own.
    async fn match_candidates(
        &self,
        ctx: &Context<'_>,
        media_id: ID,
        title: Option<String>,
        year: Option<i32>,
    ) -> Result<Vec<MatchCandidate>> {
        let session = admin(ctx)?;
        let Some((_, own, _)) = known_about(session, &media_id).await? else {
            return Ok(Vec::new());
        };
        let year = year.or(own.year.filter(|_| title.is_none()));
        let wanted = Wanted { title: title.unwrap_or(own.title), year, ..own };
        let candidates =
            session.services().current_providers().await?.candidates(&wanted).await?.into_iter();
        let shown = candidates.map(|candidate| MatchCandidate {
            provider: MetadataSource::of(candidate.reference.provider),
            provider_id: candidate.reference.id,
            title: candidate.title,
            year: candidate.year,
            detail: candidate.detail,
            score: candidate.score,
        });
        Ok(shown.collect())
    }
}

#[derive(Default)]
pub(super) struct MatchMutation;

#[Object]
impl MatchMutation {
    /// Picks an item's match for good. Null says that nothing matches it.
    async fn set_match(
        &self,
        ctx: &Context<'_>,
        media_id: ID,
        r#match: Option<MatchInput>,
    ) -> Result<bool> {
        let session = admin(ctx)?;
        let Some((item, wanted, _)) = known_about(session, &media_id).await? else {
            return Ok(false);
        };
        let mut choice = None;
        if let Some(MatchInput { provider, provider_id }) = r#match {
            let no_entry = || ApiError::no_such("entry at that provider");
            let mut providers = DescriptionSource::PROVIDERS.into_iter();
            let provider =
                providers.find(|it| MetadataSource::of(*it) == provider).ok_or_else(no_entry)?;
            let reference = Reference { provider, id: provider_id.trim().to_owned() };
            session
                .services()
                .current_providers()
                .await?
                .details(wanted.subject, &reference)
                .await?
                .ok_or_else(no_entry)?;
            choice = Some((provider, reference.id));
        }
        session.transact(async |tx| tx.choose_match(&item, choice).await).await.map(|()| true)
    }

    /// An edit outranks files and providers, field by field.
    async fn edit_metadata(
        &self,
        ctx: &Context<'_>,
        media_id: ID,
        input: MetadataInput,
    ) -> Result<bool> {
        let session = admin(ctx)?;
        let Some(item) = load_one(ctx, ItemWithId(parse_id(&media_id)?)).await? else {
            return Ok(false);
        };
        let edit = MetadataEdit {
            title: input.title.into(),
            text: input.description.into(),
            released: input.released.into(),
            year: input.year.into(),
            genres: input.genres.into(),
        };
        session.transact(async |tx| tx.edit_metadata(&item, edit).await).await.map(|()| true)
    }
}
