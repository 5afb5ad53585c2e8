//! Descriptions, casts and artwork from providers, which a mock on loopback stands in for.

use std::time::Duration;

use playhouse_books::testing::{EpubSpec, epub, zip};
use playhouse_providers::testing::{Mock, TMDB_KEY, Trouble};

use crate::cluster::Cluster;
use crate::harness::*;

on_both_engines!(
    a_key_that_an_admin_enters_is_used_at_once,
    a_mixed_library_is_enriched_through_outages,
    edits_outrank_files_which_outrank_providers
);

fn go_online(home: &mut Home, mock: &Mock, key: &str) {
    home.settings.extend([
        ("OFFLINE", "false".into()),
        ("SERVICE_URL", mock.service_urls()),
        ("TMDB_KEY", key.into()),
        ("LANGUAGE", "en,nl".into()),
        ("CONTACT", "admin@example.org".into()),
    ]);
}

fn add_videos(home: &Home) {
    home.video("movies/Moss (2001).mkv");
    for episode in ["S01E01", "S01E02", "S01E03", "S02E01"] {
        home.video(format!("shows/Pike Row/{episode}.mkv"));
    }
}

/// Waits until the first item of a list has `expected` at each pointer.
#[track_caller]
fn await_first(client: &Client, list: &str, fields: &str, expected: &[(&str, &str)]) -> Value {
    eventually(&format!("{list} have {expected:?}"), || {
        let first = client.all(list, fields)[0].take();
        expected.iter().all(|(at, value)| first.pointer(at) == Some(&json!(value))).then_some(first)
    })
}

fn await_description(client: &Client, list: &str, text: &str, artwork_from: &str) {
    await_first(client, list, "metadata { description }", &[("/metadata/0/description", text)]);
    eventually("the artwork is there", || {
        let sources = client.all(list, "images { source }")[0]["images"].each("/source");
        sources.list().contains(&json!(artwork_from)).then_some(())
    });
}

fn await_rest(admin: &Client) {
    eventually("the queues are empty", || {
        let queues = admin.ask("{ serverActivitySnapshot { queueStats { depth } } }");
        queues["queueStats"].list().iter().all(|queue| queue["depth"] == 0).then_some(())
    });
}

fn a_key_that_an_admin_enters_is_used_at_once(engine: Engine) {
    let (mut home, mock) = (Home::new(engine), Mock::start());
    go_online(&mut home, &mock, "");
    home.video("movies/Moss (2001).mkv");
    let (_server, admin) = home.serve();
    let matched =
        format!("{{ matchOf(mediaId: {}) {{ provider }} }}", admin.id_of("movies", "Moss"));
    let await_provider =
        |name: &str| eventually(name, || (admin.ask(&matched)["provider"] == name).then_some(()));
    await_provider("WIKIDATA");

    assert_eq!(admin.refusal(r#"mutation { setTmdbKey(key: "two words") }"#), "BAD_REQUEST");
    admin.run(&format!(r#"setTmdbKey(key: " {TMDB_KEY} ")"#));
    await_provider("TMDB");
    assert_eq!(admin.ask("{ attributions { name } }")[0]["name"], "TMDB");
    admin.run("setTmdbKey(key: null)");
    assert_eq!(admin.ask("{ providerKeys { hasTmdbKey } }")["hasTmdbKey"], false);
}

fn a_mixed_library_is_enriched_through_outages(engine: Engine) {
    let (mut home, mock) = (Home::new(engine), Mock::start());
    go_online(&mut home, &mock, TMDB_KEY);
    add_videos(&home);
    home.track("music/Larks/Dawn/01.mp3", "artist=Larks|album=Dawn");
    epub(
        home.path("books/Tides.epub"),
        &EpubSpec { title: "Tides", author: "Ann Lee", ..Default::default() },
    );
    home.picture("comics/page.png");
    zip(home.path("comics/Rook #1.cbz"), &[("1.png", &home.read("comics/page.png"))]);
    home.remove("comics/page.png");

    mock.set_trouble(Some(Trouble::Unavailable));
    assert!(home.scan().contains("Waiting for an outside service"));
    let (_server, admin) = home.serve();
    for trouble in [Trouble::TooMany, Trouble::Silence, Trouble::Garbage] {
        mock.set_trouble(Some(trouble));
        let asked = mock.requests().len();
        eventually("a provider is asked", || (mock.requests().len() > asked).then_some(()));
    }
    mock.set_trouble(None);

    await_description(&admin, "shows", "About Pike Row.", "TMDB");
    await_description(&admin, "albums", "About Dawn.", "COVER_ART_ARCHIVE");
    await_first(
        &admin,
        "series",
        "metadata { description source }",
        &[("/metadata/0/description", "About Rook."), ("/metadata/0/source", "WIKIPEDIA")],
    );
    let cast = "cast { characterName creditType person { name images { source } } }";
    let film = await_first(
        &admin,
        "movies",
        &format!("metadata {{ language description }} images {{ id }} {cast}"),
        &[("/cast/0/characterName", "Keeper"), ("/cast/0/person/images/0/source", "TMDB")],
    );
    assert_eq!(film["metadata"].each("/language"), json!([null, "eng", "nld"]));
    assert_eq!(
        film["metadata"].each("/description"),
        json!(["About Moss.", "About Moss.", "Over Moss."])
    );
    await_first(
        &admin,
        "episodes",
        &format!("images {{ source }} {cast}"),
        &[("/cast/0/creditType", "GUEST_STAR"), ("/images/0/source", "TMDB")],
    );
    eventually("all are described", || {
        let described = |list, name| {
            admin.all(list, "name metadata { description }").named(name)["metadata"][0]["description"]
                == format!("About {name}.")
        };
        let mut titles =
            admin.all("episodes", "metadata { title }").each("/metadata/0/title").list().to_vec();
        titles.sort_by_key(Value::to_string);
        (titles == ["Part 1.1", "Part 1.2", "Part 1.3", "Part 2.1"]
            && described("books", "Tides")
            && described("persons", "Larks")
            && described("persons", "Ann Lee"))
        .then_some(())
    });
    let image = &admin.all("movies", "images { id }")[0]["images"][0]["id"];
    assert_eq!(
        admin.get(&format!("/api/images/{}/download?width=160", image.text())).status(),
        200
    );
    assert_eq!(admin.all("shows", "releaseYear")[0]["releaseYear"], 2010);

    for (term, found) in [("snoekstraat", "Show"), ("part 2.1", "Episode"), ("actor two", "Person")]
    {
        admin.await_found(term, found);
    }

    await_rest(&admin);
    let actors = admin.get("/api/admin/actors").text().unwrap();
    assert!(!actors.contains(TMDB_KEY) && !actors.contains(r#""lastError":""#), "{actors}");
    assert!(admin.ask("{ attributions { source } }").list().contains(&json!({ "source": "TMDB" })));
}

#[test]
fn an_offline_scan_is_caught_up_with_and_nothing_is_asked_twice() {
    let (mut home, mock) = (Home::new(Engine::Sqlite), Mock::start());
    add_videos(&home);
    home.settings.push(("SERVICE_URL", mock.service_urls()));
    assert!(!home.scan().contains("Waiting") && mock.requests().is_empty());

    go_online(&mut home, &mock, "");
    home.scan();
    let asked = mock.requests().len();
    home.scan();
    assert_eq!(mock.requests().len(), asked);
    std::fs::remove_dir_all(home.path("data/cache")).unwrap();
    home.scan();
    assert!(home.path("data/cache/artwork").exists());
    let (server, admin) = home.serve();
    await_description(&admin, "shows", "About Pike Row.", "TVMAZE");
    await_first(
        &admin,
        "movies",
        "metadata { description source }",
        &[("/metadata/0/description", "About Moss."), ("/metadata/0/source", "WIKIPEDIA")],
    );
    server.stop();

    go_online(&mut home, &mock, "mistyped-key");
    let summary = home.scan();
    assert!(summary.contains("tmdb refuses the key") && !summary.contains("mistyped"), "{summary}");
    go_online(&mut home, &mock, TMDB_KEY);
    let server = home.start();
    let admin = server.client(admin.token);
    eventually("TMDB describes the episodes", || {
        let sources = admin.all("episodes", "metadata { source }").each("/metadata/0/source");
        (sources == json!(["TMDB", "TMDB", "TMDB", "TMDB"])).then_some(())
    });
    let for_season = mock.requests().into_iter().filter(|(_, path)| path.contains("/season/1"));
    assert_eq!(for_season.count(), 2, "once for each language");
}

fn edits_outrank_files_which_outrank_providers(engine: Engine) {
    let (mut home, mock) = (Home::new(engine), Mock::start());
    go_online(&mut home, &mock, TMDB_KEY);
    home.video("movies/Fern/Fern.mkv");
    let (_server, admin) = home.serve();
    let film = eventually("the match is left open", || {
        admin.ask("{ doubtfulMatches { mediaId } }").get(0).map(|it| it["mediaId"].clone())
    });
    let fields = "name metadata { title description genre } images { source }";
    assert_eq!(admin.all("movies", fields)[0]["metadata"][0]["description"], Value::Null);
    assert_eq!(
        admin.ask(&format!("{{ matchCandidates(mediaId: {film}) {{ year }} }}")).list().len(),
        2
    );
    let await_year = |year: i32| {
        eventually("the year follows the match", || {
            (admin.all("movies", "releaseYear")[0]["releaseYear"] == year).then_some(())
        })
    };

    home.write(
        "movies/Fern/Fern.nfo",
        "<movie><plot>From the file.</plot><genre>Local</genre><imdbid>tt0000003</imdbid></movie>",
    );
    admin.rescan();
    await_year(2015);
    let choose = |id: &str| {
        format!(
            r#"mutation {{ setMatch(mediaId: {film}, match: {{ provider: TMDB, providerId: "{id}" }}) }}"#
        )
    };
    assert_eq!(admin.refusal(&choose("../404")), "NOT_FOUND");
    admin.ask(&choose("2"));
    await_year(1990);
    await_description(&admin, "movies", "From the file.", "TMDB");

    let edit =
        |input: &str| admin.run(&format!("editMetadata(mediaId: {film}, input: {{ {input} }})"));
    edit(r#"title: "Bracken", year: 1991"#);
    edit(r#"description: "Typed.""#);
    let asked = mock.requests().len();
    home.write(
        "movies/Fern/Fern.nfo",
        "<movie><title>Ferns</title><plot>Changed.</plot><genre>New</genre></movie>",
    );
    home.rename("movies/Fern/Fern.mkv", "movies/Fern/Fern.mp4");
    admin.rescan();
    admin.run(&format!("analyzeDataForMovie(movieId: {film})"));
    eventually("the provider is asked again", || (mock.requests().len() > asked).then_some(()));
    await_rest(&admin);
    await_first(
        &admin,
        "movies",
        fields,
        &[
            ("/name", "Bracken"),
            ("/metadata/0/title", "Bracken"),
            ("/metadata/0/description", "Typed."),
            ("/metadata/0/genre", "New"),
        ],
    );
    await_year(1991);
    assert_eq!(
        admin.ask(&format!("{{ matchOf(mediaId: {film}) {{ state providerId }} }}")),
        json!({ "state": "CHOSEN", "providerId": "2" })
    );

    edit("title: null, description: null");
    await_first(
        &admin,
        "movies",
        fields,
        &[("/name", "Fern"), ("/metadata/0/description", "Changed.")],
    );
}

#[test]
fn rate_limits_and_search_hold_across_nodes() {
    let (cluster, mock) = (Cluster::new(), Mock::start());
    let mut homes = [cluster.node("a"), cluster.node("b")];
    homes.iter_mut().for_each(|home| go_online(home, &mock, ""));
    homes[0].video("movies/Moss (2001).mkv");
    let ((_a, on_a), b) = (homes[0].serve(), homes[1].start());
    let film = on_a.id_of("movies", "Moss");
    await_first(
        &on_a,
        "movies",
        "metadata { description }",
        &[("/metadata/0/description", "About Moss.")],
    );

    b.client(on_a.token.clone()).await_found("moss", "Movie");

    let started = std::time::Instant::now();
    let clients = [on_a.clone(), b.client(on_a.token.clone())];
    std::thread::scope(|threads| {
        for (number, client) in clients.iter().cycle().take(40).enumerate() {
            let query = format!(
                r#"{{ matchCandidates(mediaId: {film}, title: "Nothing {number}") {{ title }} }}"#
            );
            threads.spawn(move || client.ask(&query));
        }
    });
    // Only a lower bound: a busy machine can only make it slower.
    assert!(started.elapsed() >= 39 * Duration::from_millis(32), "{:?}", started.elapsed());
}
