//! What an issuer's claims mean here. Pure.

use std::time::Duration;

use playhouse_model::Timestamp;
use playhouse_store::OutsideProfile;
use serde::Deserialize;
use serde_json::Value;

use super::OutsideSettings;

/// How far the issuer's clock may be from ours.
pub(super) const CLOCK_LEEWAY: Duration = Duration::from_secs(30);
const MAX_NAME_CHARACTERS: usize = 100;
const EVERYONE: &str = "*";

#[derive(Deserialize)]
pub(super) struct Claims(Value);

/// A claim that may be one string or a list of them.
fn holds(claim: &Value, wanted: &str) -> bool {
    claim == wanted || claim.as_array().is_some_and(|list| list.iter().any(|one| one == wanted))
}

impl Claims {
    pub fn text(&self, name: &str) -> Option<&str> {
        let text = self.0[name].as_str();
        text.filter(|text| !text.trim().is_empty() && !text.contains(char::is_control))
    }

    pub fn session(&self) -> String {
        self.text("sid").or(self.text("session_state")).unwrap_or_default().to_owned()
    }

    pub fn expires_at(&self) -> Timestamp {
        Timestamp((self.0["exp"].as_f64().unwrap_or(0.0) * 1000.0) as i64) + CLOCK_LEEWAY
    }

    pub fn is_id_token_for(&self, client_id: &str, nonce: &str) -> bool {
        holds(&self.0["aud"], client_id)
            && self.text("azp").is_none_or(|party| party == client_id)
            && self.text("nonce") == Some(nonce)
    }

    /// A name with dots, such as a URL, is tried whole before it is taken as a path.
    fn at(&self, path: &str) -> &Value {
        self.0.get(path).unwrap_or_else(|| path.split('.').fold(&self.0, |claim, key| &claim[key]))
    }
}

impl OutsideSettings {
    pub(super) fn accepts_as_access_token(&self, claims: &Claims) -> bool {
        let is_client = |name| claims.text(name) == Some(&self.client_id);
        let is_for_us = match &self.audience {
            Some(audience) => holds(&claims.0["aud"], audience),
            None => {
                holds(&claims.0["aud"], &self.client_id)
                    || is_client("azp")
                    || is_client("client_id")
            }
        };
        // Keycloak signs its other tokens with the same key, and tells them apart by this.
        is_for_us && claims.text("typ").is_none_or(|kind| kind.eq_ignore_ascii_case("bearer"))
    }

    /// The subject of the first claims, if they have a role that lets them in.
    pub(super) fn profile_of(&self, said: &[Claims]) -> Option<OutsideProfile> {
        let subject = said.first()?.text("sub")?;
        let about_them = || said.iter().filter(|claims| claims.text("sub") == Some(subject));
        let text = |name| about_them().find_map(|claims| claims.text(name));
        let has_role = |role| about_them().any(|claims| self.gives_role(claims, role));

        let is_admin = has_role(&self.admin_role);
        let name = text("name").or(text("preferred_username"));
        (is_admin || self.user_role == EVERYONE || has_role(&self.user_role)).then(|| {
            OutsideProfile {
                issuer: self.issuer.clone(),
                subject: subject.to_owned(),
                name: name.map(|name| name.trim().chars().take(MAX_NAME_CHARACTERS).collect()),
                email: text("email").map(str::to_owned),
                is_admin,
            }
        })
    }

    fn gives_role(&self, claims: &Claims, role: &str) -> bool {
        if let Some(path) = &self.roles_claim {
            return holds(claims.at(path), role);
        }
        let of_client = &claims.0["resource_access"][&self.client_id]["roles"];
        let usual = ["roles", "groups", "realm_access.roles"].map(|path| claims.at(path));
        usual.into_iter().chain([of_client]).any(|roles| holds(roles, role))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn defaults() -> OutsideSettings {
        OutsideSettings {
            issuer: "https://id.example".into(),
            name: "Example".into(),
            client_id: "ister".into(),
            audience: None,
            roles_claim: None,
            user_role: "user".into(),
            admin_role: "admin".into(),
        }
    }

    /// Nothing for someone who is not let in.
    fn is_admin(settings: &OutsideSettings, mut claims: Value) -> Option<bool> {
        claims["sub"] = "1".into();
        settings.profile_of(&[Claims(claims)]).map(|profile| profile.is_admin)
    }

    #[test]
    fn roles_are_found_where_issuers_put_them() {
        for (claims, expected) in [
            (json!({ "roles": ["user"] }), Some(false)),
            (json!({ "roles": "admin" }), Some(true)),
            (json!({ "groups": ["family", "user"] }), Some(false)),
            (json!({ "realm_access": { "roles": ["user", "admin"] } }), Some(true)),
            (json!({ "resource_access": { "ister": { "roles": ["user"] } } }), Some(false)),
            (json!({ "resource_access": { "wiki": { "roles": ["admin"] } } }), None),
            (json!({ "roles": ["administrator"], "realm_access": 3 }), None),
        ] {
            assert_eq!(is_admin(&defaults(), claims.clone()), expected, "{claims}");
        }
    }

    #[test]
    fn settings_narrow_and_widen_the_roles() {
        for path in ["app.roles", "https://app.example/roles"] {
            let narrow = OutsideSettings { roles_claim: Some(path.into()), ..defaults() };
            let claims = json!({
                "roles": ["admin"], "app": { "roles": ["user"] }, "https://app.example/roles": ["user"],
            });
            assert_eq!(is_admin(&narrow, claims), Some(false));
        }
        let open = OutsideSettings { user_role: "*".into(), ..defaults() };
        assert_eq!(is_admin(&open, json!({})), Some(false));
    }

    #[test]
    fn claims_about_someone_else_do_not_count() {
        let said = [json!({ "sub": "1" }), json!({ "sub": "2", "roles": ["admin"] })];
        assert_eq!(defaults().profile_of(&said.map(Claims)), None);
    }

    #[test]
    fn an_access_token_names_the_audience_or_the_client() {
        let strict = OutsideSettings { audience: Some("playhouse".into()), ..defaults() };
        for (claims, expected) in [
            (json!({ "aud": "account", "azp": "ister", "typ": "Bearer" }), [true, false]),
            (json!({ "aud": ["playhouse", "ister"] }), [true, true]),
            (json!({ "aud": "playhouse", "azp": "script" }), [false, true]),
            (json!({ "aud": "ister", "typ": "ID" }), [false, false]),
            (json!({}), [false, false]),
        ] {
            let claims = Claims(claims);
            let accepted = [&defaults(), &strict].map(|one| one.accepts_as_access_token(&claims));
            assert_eq!(accepted, expected, "{}", claims.0);
        }
    }
}
