//! Ister's events and handlers, and the page that lists ours.

use playhouse_media::testing;
use playhouse_model::Declaration;
use playhouse_model::events::declarations;

use crate::harness::*;
use crate::household::use_libraries;
use crate::podcasts::{Publisher, add_podcast};
use crate::stored_data::furnished_home;

/// By scope, as Ister has them. Three events are in two scopes, and four have no handler there.
const ISTERS: [(&str, &str); 3] = [
    ("Node", "PERSON_FOUND ALBUM_FOUND"),
    (
        "Directory",
        "NEW_DIRECTORIES_SCAN_REQUEST FILE_SCAN_REQUESTED MEDIA_FILE_FOUND AUDIO_FILE_FOUND \
        EPUB_FILE_FOUND COMIC_FILE_FOUND SUBTITLE_FILE_FOUND IMAGE_FOUND NFO_FILE_FOUND \
        UPDATE_IMAGES_REQUESTED ANALYZE_DATA DETECT_SEGMENTS SUBTITLE_EXTRACT_REQUESTED \
        PRE_TRANSCODE_RECENTLY_WATCHED TRANSCODE_REQUESTED TRANSCODE_PASS_REQUESTED \
        PODCAST_EPISODE_DOWNLOAD_REQUESTED",
    ),
    (
        "Global",
        "SHOW_FOUND EPISODE_FOUND MOVIE_FOUND PERSON_FOUND ALBUM_FOUND TRACK_FOUND BOOK_FOUND \
        COMIC_SERIES_FOUND CHAPTER_FOUND PODCAST_FOUND PODCAST_EPISODE_FOUND \
        PODCAST_REFRESH_REQUESTED CONTINUE_WATCHING_REBUILD_REQUESTED ANALYZE_DATA \
        METADATA_BACKFILL_REQUESTED SEARCH_INDEX_REQUESTED SEARCH_REINDEX_REQUESTED",
    ),
];

/// Each event of Ister's, once for each of its scopes.
fn isters() -> impl Iterator<Item = (&'static Declaration, &'static str)> {
    ISTERS.into_iter().flat_map(|(scope, events)| {
        events.split(' ').map(move |event| {
            let is_it = |it: &&Declaration| it.event_type == event && it.scopes.contains(&scope);
            (declarations().find(is_it).unwrap_or_else(|| panic!("no {event} in {scope}")), scope)
        })
    })
}

fn is_isters(event: &Declaration) -> bool {
    isters().any(|(it, _)| it.name == event.name)
}

/// The events, with their scopes, of which some actor has handled one.
fn handled(admin: &Client) -> Vec<(String, &'static str)> {
    let tree: Value = admin.get("/api/admin/actors").json().unwrap();
    let mut handled = Vec::new();
    for supervisor in tree["nodes"][0]["supervisors"].list() {
        let is_named = |scope: &&str| supervisor["name"].text().starts_with(&scope.to_lowercase());
        let scope = ["Node", "Directory", "Global"].into_iter().find(is_named);
        let busy = supervisor["actors"].list().iter().filter(|actor| actor["processed"] != 0);
        handled.extend(busy.filter_map(|actor| Some((actor["name"].text().to_owned(), scope?))));
    }
    handled
}

#[test]
fn every_event_of_ister_reaches_its_handler_in_its_scope() {
    assert_eq!((declarations().filter(|it| is_isters(it)).count(), isters().count()), (33, 32 + 4));
    let (mut home, publisher) = (furnished_home(Engine::Sqlite), Publisher::start());
    publisher.stand_in_for_the_internet(&mut home);
    home.write("Kept/movies/Moss.srt", "1\n00:00:01,000 --> 00:00:02,000\nHello\n");
    let cue = home.path("Kept/movies/Moss.srt").display().to_string();
    testing::video(&home.path("Kept/movies/Moss.mkv"), 3, &["-i", &cue]);
    testing::video(&home.path("Kept/shows/Long/S01E01.mkv"), 61, &["-preset", "ultrafast"]);
    let (server, admin) = home.serve();
    add_podcast(&publisher, &admin, "Kept Talk");
    let (old, recent) = (
        use_libraries(&admin, "Kept").queue,
        admin.open("SHOW", &admin.id_of("shows", "Kept Show")),
    );
    admin.run(&format!("analyzeDataForAlbum(albumId: {})", admin.id_of("albums", "Kept Album")));
    admin.run(&format!("analyzeDataForPerson(personId: {})", admin.id_of("persons", "Ann Lee")));
    admin.run("reindexSearch");
    admin.run("refreshPodcasts");
    let await_all = |admin: &Client, nightly: bool| {
        let is_nightly = |name: &str| name.starts_with("ContinueW") || name.starts_with("PreTrans");
        for (event, scope) in isters().filter(|(it, _)| is_nightly(it.name) == nightly) {
            eventually(&format!("{} is handled in {scope}", event.name), || {
                handled(admin).contains(&(event.name.into(), scope)).then_some(())
            });
        }
    };
    await_all(&admin, false);
    let next_up = "{ recentlyWatched { type } }";
    let before = admin.ask(next_up);
    server.stop();

    // A night passes, in which a queue has grown old and a row of continue watching is lost.
    let id = old["id"].text().replace('-', "");
    home.sqlite(
        "data/playhouse.db",
        &format!(
            "UPDATE schedules SET due_at = 0; UPDATE play_queues SET updated_at = 0 WHERE id = x'{id}';
            DELETE FROM continue_watching WHERE target_id IN (SELECT id FROM items WHERE kind = 'movie')"
        ),
    );
    let server = home.start();
    let admin = server.client(admin.token);
    await_all(&admin, true);
    assert_eq!(admin.ask(next_up), before);
    let is_kept = |queue: &Value| {
        admin.ask(&format!("{{ getPlayQueue(id: {}) {{ id }} }}", queue["id"])).is_object()
    };
    eventually("the old queue is gone", || (!is_kept(&old)).then_some(()));
    assert!(is_kept(&recent));
    assert_eq!(admin.ask("{ deadLetters { error } }"), json!([]));
}

fn reference_page() -> String {
    let row = |event: &Declaration| {
        let Declaration { name, event_type, scopes, meaning, leads_to } = event;
        let (scopes, meaning) = (scopes.join(", "), meaning.concat());
        format!("| `{event_type}` | {name} | {scopes} |{meaning} | {} |\n", leads_to.join(", "))
    };
    let table = |of_ister: bool| {
        let rows = declarations().filter(|event| is_isters(event) == of_ister).map(row);
        "| `eventType` | Name | Scopes | Meaning | Leads to |\n|---|---|---|---|---|\n".to_owned()
            + &rows.collect::<String>()
    };
    format!(
        "# Events\n\n\
        A test writes this page from the declarations in `crates/model/src/events/`.\n\n\
        An event's queue is `app.ister.server.<Name>`, with the name of the node or directory after it\n\
        unless its scope is global. Besides what is listed, any handler may send its own event again, and\n\
        any change to the catalogue sends `SearchIndexRequested` and the global `…Found` event of each item.\n\
        [Architecture](architecture.md#events) says how they are handled.\n\n\
        ## Those of Ister\n\n{}\n## Additions\n\n{}",
        table(true),
        table(false)
    )
}

#[test]
fn the_reference_page_follows_the_declarations() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/events.md");
    if std::fs::read_to_string(path).ok() != Some(reference_page()) {
        std::fs::write(path, reference_page()).unwrap();
        panic!("docs/events.md was out of date, and has been written anew");
    }
}
