//! Who gets in, and what they see.

use playhouse_api::{Access, endpoints};
use reqwest::Method;

use crate::harness::*;
use crate::restricted::schema::{Schema, UNKNOWN_ID};

on_both_engines!(the_first_admin_needs_the_printed_code);

#[test]
fn only_the_public_routes_answer_without_credentials() {
    let home = Home::new(Engine::Sqlite);
    let server = home.start();
    let mut answered = Vec::new();
    for endpoint in endpoints() {
        let parts = endpoint
            .path
            .split('/')
            .map(|part| if part.starts_with('{') { UNKNOWN_ID } else { part });
        let path = parts.collect::<Vec<_>>().join("/");
        let method: Method = endpoint.method.as_str().parse().unwrap();
        for token in [None, Some("wrong".to_owned())] {
            let status =
                server.client(token).request(method.clone(), &path).send().unwrap().status();
            assert_eq!(status == 401, endpoint.access != Access::Public, "{path} gave {status}");
        }
        answered.extend((endpoint.access == Access::Public).then_some(endpoint.path));
    }
    answered.dedup();
    assert_eq!(
        answered,
        [
            "/.well-known/ister",
            "/api/.well-known/ister",
            "/api/health",
            "/api/time",
            "/api/.well-known/openid-configuration",
            "/api/oidc/jwks",
            "/api/oidc/authorize",
            "/api/oidc/device-code",
            "/api/device",
            "/api/oidc/token",
            "/api/oidc/revoke",
            "/api/graphql"
        ]
    );
    assert_eq!(server.client(None).get("/api/nothing").status(), 404);
    for (path, status) in [("/api/%61dmin/actors", 401), ("/api/health/..%2Fadmin%2Factors", 404)] {
        let asking = server.client(None).request(Method::GET, path);
        assert_eq!(asking.header("X-Forwarded-For", "127.0.0.1").send().unwrap().status(), status);
    }
    for path in ["/assets/..%2F..%2Fdata%2Fplayhouse.db", "/..%2F..%2F..%2FCargo.toml"] {
        let answer = server.client(None).get(path);
        assert!(answer.status() == 404 || answer.text().unwrap().contains("<html"), "{path}");
    }
    assert!(server.client(None).get("/any/page").text().unwrap().contains("<html"));
}

#[test]
fn only_the_public_fields_answer_without_credentials() {
    let home = Home::new(Engine::Sqlite);
    let (server, admin) = home.serve();
    let operations = Schema::of(&admin).root_operations();
    for stranger in [server.client(None), server.client(Some(admin.stream_token()))] {
        let open = operations
            .iter()
            .filter(|(_, operation)| stranger.refusal(operation) != "UNAUTHORIZED");
        let mut open: Vec<_> = open.map(|(name, _)| name).collect();
        open.sort();
        assert_eq!(
            open,
            [
                "attributions",
                "beginOutsideSignIn",
                "completeOutsideSignIn",
                "completeSetup",
                "getServerInfo",
                "setupRequired",
                "signIn",
                "signInProvider"
            ]
        );
        assert!(stranger.send("{ __schema { types { name } } }")["data"]["__schema"].is_null());
    }
}

#[test]
fn admin_fields_are_closed_to_users() {
    let home = Home::new(Engine::Sqlite);
    let (server, admin) = home.serve();
    let user = server.client(Some(home.add_user("user", &[])));
    let operations =
        Schema::of(&admin).root_operations().into_iter().filter(|(name, _)| name != "signOut");
    let closed = operations.filter(|(_, operation)| user.refusal(operation) == "FORBIDDEN");
    let mut closed: Vec<_> = closed.map(|(name, _)| name).collect();
    closed.sort();
    let expected = "actors addLibraryFolder analyzeDataForAlbum analyzeDataForEpisode \
        analyzeDataForLibrary analyzeDataForMovie analyzeDataForPerson \
        analyzeDataForShow analyzeDataForTrack analyzeLibrary browseFolders createUser \
        deadLetters deletePodcastDownload deleteUser directories discardDeadLetters \
        doubtfulMatches editMetadata eventGraph exportOpml fileProblems importOpml \
        matchCandidates matchOf missingFiles pauseActor providerKeys purgeMissingFiles reindexSearch \
        replayDeadLetters restartActor resumeActor scanLibrary scanProgress setLibraryVisibleToAll \
        setMatch setTmdbKey setUserLibraryAccess subscribePodcast unsubscribePodcast users \
        warnings";
    assert_eq!(closed.join(" "), expected);
}

fn the_first_admin_needs_the_printed_code(engine: Engine) {
    let home = Home::new(engine);
    let mut server = home.start();
    let link = server.next_link();
    let visitor = server.client(None);
    let set_up = |code: &str, name: &str| {
        format!(
            r#"mutation {{ completeSetup(code: "{code}", name: "{name}", password: "{PASSWORD}") {{ me {{ isAdmin }} }} }}"#
        )
    };
    let code = link.split_once("/setup#code=").unwrap().1;
    assert_eq!(visitor.refusal(&set_up("", "first")), "BAD_REQUEST");
    assert_eq!(visitor.ask(&set_up(code, "first"))["me"]["isAdmin"], true);
    assert_eq!(visitor.refusal(&set_up(code, "second")), "BAD_REQUEST");
    assert_eq!(visitor.ask("{ setupRequired }"), false);
}

#[test]
fn signing_out_ends_the_session_and_its_stream_tokens() {
    let home = Home::new(Engine::Sqlite);
    let (server, _) = home.serve();
    let session = server.sign_in("Admin ").unwrap();
    let status_with = |token: &str| {
        server
            .client(None)
            .get(&format!("/api/images/{UNKNOWN_ID}/download?token={token}"))
            .status()
    };
    let stream_token = session.stream_token();
    assert_eq!(status_with(&stream_token), 404);
    assert_eq!(status_with(session.token.as_ref().unwrap()), 401);
    let (expired, a_day_ago) = (session.stream_token(), "expires_at - 24 * 3600 * 1000");
    let newest = "id = (SELECT max(id) FROM tokens)";
    home.sqlite(
        "data/playhouse.db",
        &format!("UPDATE tokens SET expires_at = {a_day_ago} WHERE {newest}"),
    );
    assert_eq!(status_with(&expired), 401);

    session.ask("mutation { signOut }");
    assert_eq!(session.refusal("{ me { id } }"), "UNAUTHORIZED");
    assert_eq!(status_with(&stream_token), 401);
}
