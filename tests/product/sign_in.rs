//! Signing in by OpenID Connect. `web/tests` has the same with a stock client and a real provider.

mod app;
mod outside;

use reqwest::Method;

pub use self::app::App;
use self::app::*;
use crate::cluster::Cluster;
use crate::harness::*;

on_both_engines!(
    a_code_works_once_and_only_for_the_app_that_asked,
    refresh_tokens_rotate,
    a_device_is_signed_in_or_turned_away,
    a_stream_token_outlives_access_tokens_but_not_the_sign_in,
    a_new_password_or_a_removal_ends_everything,
    a_sign_in_outlives_a_restart,
);

fn a_code_works_once_and_only_for_the_app_that_asked(engine: Engine) {
    let home = Home::new(engine);
    let (server, _) = home.serve();
    let app = App::of(&server);
    let code = app.code_for("admin");
    assert_eq!(app.redeem(&code, "another verifier", REDIRECT)["error"], "invalid_grant");
    assert_eq!(app.redeem(&code, "", REDIRECT)["error"], "invalid_grant");
    assert_eq!(app.redeem(&code, VERIFIER, "http://localhost:1")["error"], "invalid_grant");
    assert_eq!(app.redeem("made up", VERIFIER, REDIRECT)["error"], "invalid_grant");

    let tokens = app.redeem(&code, VERIFIER, REDIRECT);
    assert_eq!(name_by(&server, &tokens["access_token"]), "admin");
    for other in [&tokens["id_token"], &tokens["refresh_token"], &json!(code)] {
        assert_eq!(name_by(&server, other), Value::Null);
    }

    assert_eq!(app.redeem(&code, VERIFIER, REDIRECT)["error"], "invalid_grant");
    assert_eq!(name_by(&server, &tokens["access_token"]), Value::Null);
    assert_eq!(app.refresh(&tokens)["error"], "invalid_grant");
}

fn refresh_tokens_rotate(engine: Engine) {
    let home = Home::new(engine);
    let (server, _) = home.serve();
    let app = App::of(&server);
    let (first, other_device) = (app.sign_in("admin"), app.sign_in("admin"));
    let lost = app.refresh(&first);
    let second = app.refresh(&first);
    assert_ne!(second["refresh_token"], lost["refresh_token"]);
    let third = app.refresh(&second);
    assert_eq!(name_by(&server, &third["access_token"]), "admin");

    assert_eq!(app.refresh(&first)["error"], "invalid_grant");
    assert_eq!(name_by(&server, &third["access_token"]), Value::Null);
    assert_eq!(app.refresh(&third)["error"], "invalid_grant");
    assert_eq!(name_by(&server, &app.refresh(&other_device)["access_token"]), "admin");
}

fn a_device_is_signed_in_or_turned_away(engine: Engine) {
    let home = Home::new(engine);
    let (server, _) = home.serve();
    let app = App::of(&server);
    let (mine, strange) = (app.device_codes(), app.device_codes());
    let typed = mine["user_code"].text().to_lowercase().replace('-', " ");
    assert_eq!(app.confirm_device(&typed, "wrong password"), 400);
    assert_eq!(app.confirm_device("AAAA-AAAA", PASSWORD), 400);
    assert_eq!(app.poll(&mine)["error"], "authorization_pending");
    assert_eq!(app.poll(&mine)["error"], "slow_down");

    assert_eq!(app.confirm_device(&typed, PASSWORD), 200);
    assert_eq!(app.confirm_device(&typed, PASSWORD), 400);
    let tokens = app.poll(&mine);
    assert_eq!(name_by(&server, &tokens["access_token"]), "admin");
    assert_eq!(app.poll(&mine)["error"], "invalid_grant");
    assert_eq!(name_by(&server, &tokens["access_token"]), Value::Null);

    app.post("/api/device", &[("user_code", strange["user_code"].text()), ("deny", "true")]);
    assert_eq!(app.poll(&strange)["error"], "access_denied");
}

fn a_stream_token_outlives_access_tokens_but_not_the_sign_in(engine: Engine) {
    let mut home = Home::new(engine);
    home.settings.push(("ACCESS_TOKEN_SECONDS", "4".into()));
    let (server, _) = home.serve();
    let app = App::of(&server);
    let first = app.sign_in("admin");
    let stream_token = holder(&server, &first["access_token"]).stream_token();
    eventually("the token expires", || name_by(&server, &first["access_token"]).as_null());
    let second = app.refresh(&first);
    assert!(opens_media(&server, &stream_token));

    app.post("/api/oidc/revoke", &[("token", second["refresh_token"].text())]);
    assert!(!opens_media(&server, &stream_token));
    assert_eq!(app.refresh(&second)["error"], "invalid_grant");
}

fn a_new_password_or_a_removal_ends_everything(engine: Engine) {
    let home = Home::new(engine);
    let (server, admin) = home.serve();
    let app = App::of(&server);
    let user = server.client(Some(home.add_user("user", &[])));
    let removal = format!("mutation {{ deleteUser(id: {}) }}", user.ask("{ me { id } }")["id"]);
    let change = format!(
        r#"mutation {{ changePassword(currentPassword: "{PASSWORD}", newPassword: "another one") {{ token }} }}"#
    );
    for (name, ending) in [("user", removal), ("admin", change)] {
        let (tokens, code) = (app.sign_in(name), app.code_for(name));
        admin.ask(&ending);
        assert_eq!(name_by(&server, &tokens["access_token"]), Value::Null);
        assert_eq!(app.refresh(&tokens)["error"], "invalid_grant");
        assert_eq!(app.redeem(&code, VERIFIER, REDIRECT)["error"], "invalid_grant");
    }
}

fn a_sign_in_outlives_a_restart(engine: Engine) {
    let home = Home::new(engine);
    let (server, _) = home.serve();
    let keys = |server: &Server| server.client(None).get("/api/oidc/jwks").text().unwrap();
    let (code, first_keys) = (App::of(&server).code_for("admin"), keys(&server));
    server.stop();

    let server = home.start();
    let tokens = App::of(&server).redeem(&code, VERIFIER, REDIRECT);
    assert_eq!(name_by(&server, &tokens["access_token"]), "admin");
    assert!(holder(&server, &tokens["access_token"]).subscribe("__typename").is_ok());
    assert_eq!(keys(&server), first_keys);
    assert_ne!(keys(&Home::new(engine).start()), first_keys);
}

#[test]
fn any_node_takes_any_step() {
    let cluster = Cluster::new();
    let homes = [cluster.node("a"), cluster.node("b")];
    let servers = [homes[0].serve().0, homes[1].start()];
    let [a, b] = servers.each_ref().map(App::of);
    let tokens = a.refresh(&b.redeem(&a.code_for("admin"), VERIFIER, REDIRECT));
    assert_eq!(name_by(&servers[1], &tokens["access_token"]), "admin");
    let keys =
        servers.each_ref().map(|node| node.client(None).get("/api/oidc/jwks").text().unwrap());
    assert_eq!(keys[0], keys[1]);

    let device = a.device_codes();
    assert_eq!(b.confirm_device(device["user_code"].text(), PASSWORD), 200);
    assert_eq!(name_by(&servers[1], &a.poll(&device)["access_token"]), "admin");

    let code = a.code_for("admin");
    let errors = std::thread::scope(|scope| {
        let racing = [&a, &b].map(|app| scope.spawn(|| app.redeem(&code, VERIFIER, REDIRECT)));
        racing.map(|thread| thread.join().unwrap()["error"].take())
    });
    assert_eq!(errors.iter().filter(|error| error.is_null()).count(), 1, "{errors:?}");
}

#[test]
fn nothing_is_sent_to_a_foreign_redirect() {
    let mut home = Home::new(Engine::Sqlite);
    home.settings.push(("REDIRECT_URI", "https://player.example/redirect.html".into()));
    let (server, _) = home.serve();
    let app = App::of(&server);
    let status_with = |change| app.authorize("admin", &[change]).status();
    let own_page = format!("{}/redirect.html", server.url);
    for allowed in [&own_page, "http://localhost:49152", "https://player.example/redirect.html"] {
        assert_eq!(status_with(("redirect_uri", allowed)), 303, "{allowed}");
    }
    for foreign in ["https://other.example/redirect.html", "app.other:/oauth2redirect", ""] {
        assert_eq!(status_with(("redirect_uri", foreign)), 400, "{foreign}");
    }
    assert_eq!(status_with(("client_id", "other")), 400);
}

#[test]
fn a_faulty_request_gets_an_error_and_no_code() {
    let home = Home::new(Engine::Sqlite);
    let (server, _) = home.serve();
    let app = App::of(&server);
    for (change, error) in [
        (("code_challenge", ""), "invalid_request"),
        (("code_challenge_method", "plain"), "invalid_request"),
        (("nonce", "a\0b"), "invalid_request"),
        (("response_type", "token"), "unsupported_response_type"),
        (("scope", "profile"), "invalid_scope"),
        (("prompt", "none"), "login_required"),
    ] {
        let answer = answer_in(&app.authorize("admin", &[change]));
        assert_eq!(
            json!([answer["error"], answer["state"], answer["code"]]),
            json!([error, "s", null])
        );
    }
    assert_eq!(app.token(&[("grant_type", "password")])["error"], "unsupported_grant_type");
    let formless = server.client(None).request(Method::POST, "/api/oidc/token").send().unwrap();
    assert_eq!(formless.json::<Value>().unwrap()["error"], "invalid_request");
}

#[test]
fn the_pages_escape_text_refuse_frames_and_limit_guesses() {
    let home = Home::new(Engine::Sqlite);
    let (server, _) = home.serve();
    let app = App::of(&server);
    let markup = r#""><script>"#;
    for page in [
        app.authorize(markup, &[("state", markup)]),
        app.post("/api/device", &[("user_code", markup), ("name", markup)]),
    ] {
        let policy = page.headers()["content-security-policy"].to_str().unwrap();
        assert!(policy.contains("frame-ancestors 'none'"));
        let html = page.text().unwrap();
        assert!(html.contains("password is wrong") && !html.contains("<script"), "{html}");
    }
    let guesses_at = |path, form: &[(&str, &str)]| {
        (0..25).take_while(|_| !app.post(path, form).text().unwrap().contains("Too many")).count()
    };
    assert!(guesses_at("/api/device", &[("user_code", "BBBB-BBBB"), ("deny", "true")]) < 20);
    assert!(guesses_at("/api/oidc/device-code", &[("client_id", "ister")]) < 20);
    let is_wrong = || app.authorize("nobody", &[]).text().unwrap().contains("wrong");
    assert!((0..25).take_while(|_| is_wrong()).count() < 20);
}
