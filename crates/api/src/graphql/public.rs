//! The only fields that answer without credentials.

use playhouse_oidc::OutsideIssuer;

use super::accounts::{NewSession, open_session};
use super::context::{Addresses, Caller};
use super::metadata::MetadataSource;
use super::prelude::*;
use crate::sign_in::Step;

fn caller<'a>(ctx: &Context<'a>) -> &'a Caller {
    ctx.data_unchecked()
}

fn outside_issuer(caller: &Caller) -> Result<&OutsideIssuer> {
    caller.services.outside_issuer.as_ref().ok_or_else(|| ApiError::no_such("sign-in provider"))
}

#[derive(SimpleObject)]
struct OutsideSignIn {
    /// Where to send the browser.
    url: String,
    /// The browser must come back with this.
    state: String,
    /// To be kept until then.
    verifier: String,
}

#[derive(SimpleObject)]
struct ServerInfo {
    name: String,
    url: String,
    open_id_url: String,
    nodes: Vec<Node>,
}

#[derive(SimpleObject)]
pub(super) struct Node {
    id: ID,
    name: String,
    url: String,
    version: String,
}

impl Node {
    pub fn as_seen_by(caller: &Caller, node: &model::Node) -> Self {
        let is_this_one = node.id == caller.services.node.id;
        let url =
            if is_this_one { caller.server.api.clone() } else { Addresses::of(&node.url).api };
        Self { id: node.id.into(), name: node.name.clone(), url, version: node.version.clone() }
    }
}

#[derive(SimpleObject)]
struct Attribution {
    source: MetadataSource,
    name: &'static str,
    url: Option<&'static str>,
    notice: Option<&'static str>,
    license: Option<&'static str>,
}

#[derive(Default)]
pub(super) struct PublicQuery;

#[Object]
impl PublicQuery {
    async fn get_server_info(&self, ctx: &Context<'_>) -> Result<Option<ServerInfo>> {
        let caller = caller(ctx);
        let nodes = caller.services.store.read().await?.nodes().await?;
        Ok(Some(ServerInfo {
            name: caller.services.server_name.clone(),
            url: caller.server.api.clone(),
            open_id_url: caller.server.open_id(&caller.services),
            nodes: nodes.iter().map(|node| Node::as_seen_by(caller, node)).collect(),
        }))
    }

    /// The name of the outside issuer, if there is one.
    async fn sign_in_provider(&self, ctx: &Context<'_>) -> Option<String> {
        caller(ctx).services.outside_issuer.as_ref().map(|outside| outside.name().to_owned())
    }

    /// The credit that the providers in use ask for.
    async fn attributions(&self, ctx: &Context<'_>) -> Result<Vec<Attribution>> {
        let attributions =
            caller(ctx).services.current_providers().await?.attributions().into_iter();
        let shown = attributions.map(|it| Attribution {
            source: MetadataSource::of(it.source),
            name: it.name,
            url: Some(it.url),
            notice: it.notice,
            license: it.license,
        });
        Ok(shown.collect())
    }

    /// Whether there is no admin yet.
    async fn setup_required(&self, ctx: &Context<'_>) -> Result<bool> {
        Ok(!caller(ctx).services.store.read().await?.has_admin().await?)
    }
}

#[derive(Default)]
pub(super) struct PublicMutation;

#[Object]
impl PublicMutation {
    /// Adds the first admin. The server prints the code when it starts.
    async fn complete_setup(
        &self,
        ctx: &Context<'_>,
        code: String,
        name: String,
        password: String,
    ) -> Result<NewSession> {
        let Caller { services, address, .. } = caller(ctx);
        let (user, tx) =
            services.gate.set_up(&services.store, *address, &code, &name, &password).await?;
        open_session(tx, user).await
    }

    /// Starts a browser's sign-in at the outside issuer.
    async fn begin_outside_sign_in(
        &self,
        ctx: &Context<'_>,
        redirect_uri: String,
    ) -> Result<OutsideSignIn> {
        let (state, verifier) = (store::new_secret(), store::new_secret());
        let outside = outside_issuer(caller(ctx))?;
        let url = outside.authorization_url(&redirect_uri, &state, &verifier).await?;
        Ok(OutsideSignIn { url: url.into(), state, verifier })
    }

    /// Trades the code that the browser came back with for a session.
    async fn complete_outside_sign_in(
        &self,
        ctx: &Context<'_>,
        redirect_uri: String,
        code: String,
        verifier: String,
    ) -> Result<NewSession> {
        let caller @ Caller { services, address, .. } = caller(ctx);
        services.gate.count_step(*address, Step::ReturnFromOutside)?;
        let profile = outside_issuer(caller)?.redeem(&redirect_uri, &code, &verifier).await?;
        let mut tx = services.store.write().await?;
        let user = tx.save_outside_user(&profile).await?;
        open_session(tx, user).await
    }

    async fn sign_in(
        &self,
        ctx: &Context<'_>,
        name: String,
        password: String,
    ) -> Result<NewSession> {
        let Caller { services, address, .. } = caller(ctx);
        let proof =
            services.gate.check_password(&services.store, *address, &name, &password).await?;
        let (user, tx) = proof.act(&services.store).await?;
        open_session(tx, user).await
    }
}
