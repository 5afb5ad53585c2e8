//! The settings of OpenID Connect.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use playhouse_model::TokenKind;
use playhouse_oidc::{CLIENT_ID, OutsideSettings, OwnSettings};
use url::Url;

use super::file::SettingsFile;
use super::service_url;
use crate::cli::SignInFlags;

pub(super) fn own_issuer(flags: &SignInFlags, file: &SettingsFile) -> Result<OwnSettings> {
    let redirects = file.redirect_uri.iter().chain(&flags.redirect_uri).map(|text| {
        Url::parse(text).ok().filter(|url| url.fragment().is_none()).with_context(|| {
            format!("The redirect URI \"{text}\" is not valid; write a whole address without a #.")
        })
    });
    let seconds = flags.access_token_seconds.or(file.access_token_seconds);
    Ok(OwnSettings {
        extra_redirects: redirects.collect::<Result<_>>()?,
        access_lifetime: seconds.map_or(TokenKind::Access.lifetime(), |seconds| {
            Duration::from_secs(seconds.get().into())
        }),
    })
}

pub(super) fn outside_issuer(
    flags: SignInFlags,
    file: &SettingsFile,
) -> Result<Option<OutsideSettings>> {
    // Compose files pass an unset variable on as an empty one.
    let choose = |flag: Option<String>, in_file: &Option<String>| {
        let values = flag.iter().chain(in_file).map(|value| value.trim());
        values.map(str::to_owned).find(|value| !value.is_empty())
    };
    let Some(issuer) = choose(flags.oidc_issuer, &file.oidc_issuer) else { return Ok(None) };
    let url = service_url("issuer's", &issuer, &["https", "http"])?;
    ensure!(
        !issuer.contains("/.well-known/"),
        "The issuer's URL names its discovery document; leave out /.well-known/ and what follows."
    );
    let host = url.host_str().unwrap_or_default();
    Ok(Some(OutsideSettings {
        name: choose(flags.oidc_name, &file.oidc_name).unwrap_or(host.into()),
        issuer,
        client_id: choose(flags.oidc_client_id, &file.oidc_client_id).unwrap_or(CLIENT_ID.into()),
        audience: choose(flags.oidc_audience, &file.oidc_audience),
        roles_claim: choose(flags.oidc_roles_claim, &file.oidc_roles_claim),
        user_role: choose(flags.oidc_user_role, &file.oidc_user_role).unwrap_or("user".into()),
        admin_role: choose(flags.oidc_admin_role, &file.oidc_admin_role).unwrap_or("admin".into()),
    }))
}
