//! Who gets in, and what they see.

use playhouse_api::{Access, endpoints};
use reqwest::Method;

use crate::harness::*;

on_both_engines!(a_restricted_library_looks_absent, the_first_admin_needs_the_printed_code);

const SOME_ID: &str = "00000000-0000-7000-8000-000000000000";

#[test]
fn only_the_public_routes_answer_without_credentials() {
    let home = Home::new(Engine::Sqlite);
    let server = home.start();
    let mut answered = Vec::new();
    for endpoint in endpoints() {
        let parts =
            endpoint.path.split('/').map(|part| if part.starts_with('{') { SOME_ID } else { part });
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
    assert!(server.client(None).get("/any/page").text().unwrap().contains("<html"));
}

/// The name of each root field, and a valid operation that calls it.
fn root_operations(admin: &Client) -> Vec<(String, String)> {
    let type_ref =
        "type { kind name ofType { kind name ofType { kind name ofType { kind name } } } }";
    let types = admin.ask(&format!(
        "{{ __schema {{ types {{ name enumValues {{ name }} inputFields {{ name {type_ref} }} fields {{ name {type_ref} args {{ name {type_ref} }} }} }} }} }}"
    ));
    let types = &types["types"];
    let mut operations = Vec::new();
    for root in ["Query", "Mutation"] {
        for field in types.named(root)["fields"].list() {
            let mut result = &field["type"];
            while result["name"].is_null() {
                result = &result["ofType"];
            }
            let selection = if ["SCALAR", "ENUM"].contains(&result["kind"].text()) {
                ""
            } else {
                "{ __typename }"
            };
            let arguments =
                Some(required_values(types, &field["args"])).filter(|values| !values.is_empty());
            let arguments = arguments.map(|values| format!("({values})")).unwrap_or_default();
            let name = field["name"].text();
            operations.push((
                name.to_owned(),
                format!("{} {{ {name}{arguments} {selection} }}", root.to_lowercase()),
            ));
        }
    }
    operations
}

fn required_values(types: &Value, inputs: &Value) -> String {
    let required = inputs.list().iter().filter(|input| input["type"]["kind"] == "NON_NULL");
    let values = required.map(|input| {
        let kind = &input["type"]["ofType"];
        let value = match (kind["kind"].text(), kind["name"].as_str().unwrap_or_default()) {
            ("LIST", _) => "[]".to_owned(),
            ("ENUM", name) => types.named(name)["enumValues"][0]["name"].text().to_owned(),
            ("INPUT_OBJECT", name) => {
                format!("{{ {} }}", required_values(types, &types.named(name)["inputFields"]))
            }
            (_, "Int" | "Float") => "1".to_owned(),
            (_, "Boolean") => "true".to_owned(),
            _ => format!("\"{SOME_ID}\""),
        };
        format!("{}: {value}", input["name"].text())
    });
    values.collect::<Vec<_>>().join(", ")
}

#[test]
fn only_the_public_fields_answer_without_credentials() {
    let home = Home::new(Engine::Sqlite);
    let (server, admin) = home.serve();
    let operations = root_operations(&admin);
    for stranger in [server.client(None), server.client(Some(admin.stream_token()))] {
        let open = operations
            .iter()
            .filter(|(_, operation)| stranger.refusal(operation) != "UNAUTHORIZED");
        let mut open: Vec<_> = open.map(|(name, _)| name).collect();
        open.sort();
        assert_eq!(
            open,
            [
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
    let operations = root_operations(&admin).into_iter().filter(|(name, _)| name != "signOut");
    let closed = operations.filter(|(_, operation)| user.refusal(operation) == "FORBIDDEN");
    let mut closed: Vec<_> = closed.map(|(name, _)| name).collect();
    closed.sort();
    let expected = "actors addLibraryFolder analyzeDataForAlbum analyzeDataForEpisode \
        analyzeDataForLibrary analyzeDataForMovie analyzeDataForPerson analyzeDataForShow \
        analyzeDataForTrack browseFolders createUser deadLetters deleteUser directories \
        discardDeadLetters fileProblems pauseActor purgeMissingFiles replayDeadLetters \
        restartActor resumeActor scanLibrary setLibraryVisibleToAll setUserLibraryAccess users";
    assert_eq!(closed.join(" "), expected);
}

fn a_restricted_library_looks_absent(engine: Engine) {
    let home = Home::new(engine);
    home.video("movies/Moss.mkv");
    let (server, admin) = home.serve();
    let user = server.client(Some(home.add_user("user", &[])));
    let film = &user.all("movies", "id images { id } mediaFile { id path }")[0];
    assert_eq!(film["mediaFile"][0]["path"], "Moss.mkv");
    let (file, image) = (film["mediaFile"][0]["id"].text(), film["images"][0]["id"].text());
    let (id, token) = (&film["id"], user.stream_token());
    let what_user_gets = || {
        let routes = [
            format!("mediaFile/{file}/download"),
            format!("hls/{file}/master.m3u8"),
            format!("images/{image}/download"),
        ];
        let statuses = routes.map(|route| {
            server.client(None).get(&format!("/api/{route}?token={token}")).status().as_u16()
        });
        let queue = format!(
            "mutation {{ createPlayQueue(input: {{ sourceType: MOVIE, sourceId: {id} }}) {{ id }} }}"
        );
        let film = user.ask(&format!("{{ movieById(id: {id}) {{ name }} }}"));
        json!([
            statuses,
            user.ask("{ libraries { id } }").list().len(),
            user.all("movies", "id").list().len(),
            film["name"],
            user.refusal(&queue)
        ])
    };
    let everything = json!([[200, 200, 200], 1, 1, "Moss", null]);
    assert_eq!(what_user_gets(), everything);

    let library = &admin.ask("{ libraries { id } }")[0]["id"];
    admin.ask(&format!(
        "mutation {{ setLibraryVisibleToAll(libraryId: {library}, visibleToAll: false) }}"
    ));
    assert_eq!(what_user_gets(), json!([[404, 404, 404], 0, 0, null, "NOT_FOUND"]));

    let user_id = &user.ask("{ me { id } }")["id"];
    admin.ask(&format!("mutation {{ setUserLibraryAccess(userId: {user_id}, libraryId: {library}, granted: true) }}"));
    assert_eq!(what_user_gets(), everything);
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
    let signed_in = server.client(None).ask(&format!(
        r#"mutation {{ signIn(name: "Admin ", password: "{PASSWORD}") {{ token }} }}"#
    ));
    let session = server.client(Some(signed_in["token"].text().to_owned()));
    let status_with = |token: &str| {
        server.client(None).get(&format!("/api/images/{SOME_ID}/download?token={token}")).status()
    };
    let stream_token = session.stream_token();
    assert_eq!(status_with(&stream_token), 404);
    assert_eq!(status_with(signed_in["token"].text()), 401);

    session.ask("mutation { signOut }");
    assert_eq!(session.refusal("{ me { id } }"), "UNAUTHORIZED");
    assert_eq!(status_with(&stream_token), 401);
}

#[test]
fn guessing_passwords_is_slowed_down() {
    let home = Home::new(Engine::Sqlite);
    let (server, _) = home.serve();
    let guess = || {
        server
            .client(None)
            .send(r#"mutation { signIn(name: "admin", password: "guess") { token } }"#)["errors"][0]
            ["message"]
            .take()
    };
    let wrong = (0..30).take_while(|_| guess().text().contains("wrong")).count();
    assert!((10..20).contains(&wrong), "{wrong} guesses were answered");
}

#[test]
fn oversized_requests_are_refused() {
    let home = Home::new(Engine::Sqlite);
    for number in 1..=40 {
        home.video(format!("shows/Pike Row/S01E{number:02}.mkv"));
    }
    let (_server, admin) = home.serve();
    let nested = |levels, inner: &str| {
        format!(
            "{{ shows {{ content {{ {} {inner} {} }} }} }}",
            "episodes { show { ".repeat(levels),
            "} } ".repeat(levels)
        )
    };
    let doubling: String =
        (0..30).map(|n| format!("fragment F{n} on Query {{ ...F{0} ...F{0} }} ", n + 1)).collect();
    let many_fields: String = (0..1000).map(|n| format!("a{n}: id ")).collect();
    for operation in [
        nested(12, "id"),
        nested(3, &many_fields),
        format!("{{ ...F0 }} {doubling} fragment F30 on Query {{ setupRequired }}"),
        "{ a ".repeat(20_000) + &"}".repeat(20_000),
        format!("{{ a(b: {}{}) }}", "[".repeat(50_000), "]".repeat(50_000)),
    ] {
        assert_eq!(admin.refusal(&operation), "BAD_REQUEST");
    }
    assert_eq!(admin.send(&" ".repeat(300_000))["status"], 400);
}
