//! The accounts of an outside issuer, which is played by a second Playhouse.

use super::app::*;
use crate::harness::*;

on_both_engines!(
    outside_users_are_kept_apart_from_local_ones,
    an_outside_sign_in_lasts_until_sign_out,
);

fn guest_of(issuer: &Server, engine: Engine) -> Home {
    let mut home = Home::new(engine);
    home.settings.push(("OIDC_ISSUER", format!("{}/api", issuer.url)));
    home
}

fn outside_users_are_kept_apart_from_local_ones(engine: Engine) {
    let issuer_home = Home::new(Engine::Sqlite);
    let issuer = issuer_home.start();
    issuer_home.add_user("admin", &[]);
    let home = guest_of(&issuer, engine);
    let (server, local) = home.serve();
    let document = format!("{}/api/.well-known/openid-configuration", issuer.url);
    assert_eq!(local.ask("{ getServerInfo { openIdUrl } }")["openIdUrl"], document);
    assert_eq!(local.get("/.well-known/ister").text().unwrap().lines().nth(1), Some(&*document));

    let namesake = || holder(&server, &App::of(&issuer).sign_in("admin")["access_token"]);
    let me = namesake().ask("{ me { id name isAdmin hasPassword } }");
    assert_eq!(
        json!([me["name"], me["isAdmin"], me["hasPassword"]]),
        json!(["admin", false, false])
    );
    assert_eq!(namesake().ask("{ me { id } }")["id"], me["id"]);
    assert_eq!(local.ask("{ users { id } }").list().len(), 2);
    let change = format!(
        r#"mutation {{ changePassword(currentPassword: "{PASSWORD}", newPassword: "another one") {{ token }} }}"#
    );
    assert_eq!(namesake().refusal(&change), "BAD_REQUEST");
}

fn an_outside_sign_in_lasts_until_sign_out(engine: Engine) {
    let issuer_home = Home::new(Engine::Sqlite);
    let (issuer, _) = issuer_home.serve();
    let home = guest_of(&issuer, engine);
    let server = home.start();
    let first = App::of(&issuer).sign_in("admin");
    let stream_token = holder(&server, &first["access_token"]).stream_token();
    let second = App::of(&issuer).refresh(&first);
    assert_eq!(holder(&server, &second["access_token"]).get("/api/admin/actors").status(), 200);
    assert!(opens_media(&server, &stream_token));

    holder(&server, &second["access_token"]).ask("mutation { signOut }");
    assert!(!opens_media(&server, &stream_token));
    assert_eq!(name_by(&server, &second["access_token"]), Value::Null);
}

#[test]
fn passwords_work_while_the_issuer_is_down() {
    let issuer_home = Home::new(Engine::Sqlite);
    let (issuer, _) = issuer_home.serve();
    let (home, tokens) = (guest_of(&issuer, Engine::Sqlite), App::of(&issuer).sign_in("admin"));
    issuer.stop();

    let (server, _) = home.serve();
    assert_eq!(holder(&server, &tokens["access_token"]).send("{ me { id } }")["status"], 503);
    assert_eq!(server.sign_in("admin").unwrap().ask("{ me { name } }")["name"], "admin");
}

#[test]
fn a_token_of_another_server_is_refused() {
    let (one, other) = (Home::new(Engine::Sqlite), Home::new(Engine::Sqlite));
    let (one, other) = (one.serve().0, other.serve().0);
    assert_eq!(name_by(&one, &App::of(&other).sign_in("admin")["access_token"]), Value::Null);
}

#[test]
fn a_mistyped_issuer_is_named_at_the_start() {
    let home = Home::new(Engine::Sqlite);
    let refusal = |issuer| refusal_of(&mut home.command(&["scan", "--oidc-issuer", issuer]));
    assert!(refusal("keycloak").contains("issuer's URL"));
    assert!(refusal("http://127.0.0.1:1/.well-known/openid-configuration").contains("leave out"));
}
