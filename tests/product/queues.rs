//! Play queues from every source, and changes to them.

use crate::harness::*;
use crate::lists::music;

on_both_engines!(a_long_source_comes_in_chunks_and_windows, every_source_plays_and_can_be_edited);

const QUEUE: &str = "{ id sourceExhausted progressInMilliseconds currentItem { id track { name } } \
    playQueueItems { id position episode { number } track { name } } }";

fn create(input: &str) -> String {
    format!("mutation {{ createPlayQueue(input: {{ {input} }}) {QUEUE} }}")
}

fn a_long_source_comes_in_chunks_and_windows(engine: Engine) {
    let home = Home::new(engine);
    (1..=130).for_each(|number| home.video(format!("shows/Pike Row/S01E{number:03}.mkv")));
    let (_server, admin) = home.serve();
    let show = &admin.all("shows", "id episodes { id }")[0];
    let source = format!(
        "sourceType: SHOW, sourceId: {}, startId: {}",
        show["id"], show["episodes"][39]["id"]
    );
    // Skips to one end of each window until it gets no further, and lists what it has passed.
    let walk = |mut queue: Value, forwards: bool| {
        let mut passed = std::collections::BTreeMap::new();
        loop {
            let window = queue["playQueueItems"].list();
            assert!(window.len() <= 21);
            passed.extend(window.iter().map(|it| {
                (it["position"].as_f64().unwrap() as u64, it["episode"]["number"].as_u64().unwrap())
            }));
            let end = &if forwards { window.last() } else { window.first() }.unwrap()["id"];
            if *end == queue["currentItem"]["id"] {
                return (
                    passed.into_values().collect::<Vec<_>>(),
                    queue["sourceExhausted"] == true,
                );
            }
            queue = admin.run(&format!("updatePlayQueue(id: {}, playQueueItemId: {end}, progressInMilliseconds: 0) {QUEUE}", queue["id"]));
        }
    };
    assert_eq!(walk(admin.ask(&create(&source)), false), ((10..=50).collect(), false));
    assert_eq!(walk(admin.ask(&create(&source)), true), ((30..=130).collect(), true));

    let (mut shuffled, _) = walk(admin.ask(&create(&format!("{source}, shuffle: true"))), true);
    assert!(shuffled[0] == 40 && !shuffled[1..].is_sorted());
    shuffled.sort();
    assert_eq!(shuffled, (1..=130).collect::<Vec<_>>());
}

fn every_source_plays_and_can_be_edited(engine: Engine) {
    let home = music(engine);
    let (_server, admin) = home.serve();
    let (library, album) = (admin.library("Music"), admin.id_of("albums", "Dawn"));
    let (artist, frost) = (admin.id_of("persons", "Larks"), admin.id_of("tracks", "Frost"));
    let names = |queue: &Value| queue["playQueueItems"].each("/track/name");
    let tracks = |input: String| names(&admin.ask(&create(&input)));
    let jazz = r#"filter: { match: ALL, conditions: [{ field: GENRE, operator: EQUALS, value: "jazz" }] }"#;
    let view = admin.run(&format!(r#"createSavedView(input: {{ name: "Jazz", kind: TRACK, {jazz}, sortingOrder: DESCENDING }}) {{ id }}"#));
    let playlist = |rest: &str| {
        admin.run(&format!(
            r#"createPlaylist(input: {{ name: "Mine", libraryId: {library}, {rest} }}) {{ id }}"#
        ))["id"]
            .take()
    };
    let (smart, manual) =
        (playlist(&format!("type: SMART, filterKind: TRACK, {jazz}")), playlist("type: MANUAL"));
    assert_eq!(
        admin.refusal(&create(&format!("sourceType: PLAYLIST, sourceId: {manual}"))),
        "NOT_FOUND"
    );
    admin.run(&format!("addPlaylistItem(playlistId: {manual}, mediaId: {frost}) {{ id }}"));

    assert_eq!(tracks(format!("sourceType: ALBUM, sourceId: {album}")), json!(["Mist", "Émber"]));
    assert_eq!(
        tracks(format!("sourceType: LIBRARY, sourceId: {library}, shuffle: true")).list().len(),
        4
    );
    assert_eq!(
        tracks(format!("sourceType: ARTIST, sourceId: {artist}, rankKind: RECENTLY_ADDED"))
            .list()
            .len(),
        2
    );
    assert_eq!(
        tracks(format!("sourceType: FILTER, filterKind: TRACK, {jazz}")),
        json!(["100% Night", "Frost"])
    );
    assert_eq!(
        tracks(format!("sourceType: FILTER, sourceId: {}", view["id"])),
        json!(["Frost", "100% Night"])
    );
    assert_eq!(
        tracks(format!("sourceType: PLAYLIST, sourceId: {smart}")),
        json!(["100% Night", "Frost"])
    );
    assert_eq!(tracks(format!("sourceType: PLAYLIST, sourceId: {manual}")), json!(["Frost"]));
    for misuse in [
        format!("sourceType: LIBRARY, sourceId: {library}"),
        format!("sourceType: ARTIST, sourceId: {artist}"),
        format!("sourceType: ARTIST, sourceId: {artist}, rankKind: MOST_PLAYED, shuffle: true"),
        format!("sourceType: ALBUM, sourceId: {album}, rankKind: MOST_PLAYED"),
        format!("sourceType: ALBUM, sourceId: {album}, startId: {frost}"),
        format!("sourceType: FILTER, sourceId: {}, filterKind: TRACK, {jazz}", view["id"]),
        format!("sourceType: FILTER, filterKind: ALBUM, {jazz}"),
        format!("sourceType: FILTER, filterKind: TRACK, {jazz}, shuffle: true, startId: {frost}"),
    ] {
        assert_eq!(admin.refusal(&create(&misuse)), "BAD_REQUEST", "{misuse}");
    }

    let queue = admin.ask(&create(&format!("sourceType: ALBUM, sourceId: {album}")));
    let edit = |name: &str, arguments: String| {
        admin.run(&format!("{name}(playQueueId: {}, {arguments}) {QUEUE}", queue["id"]))
    };
    let (mist, ember) = (&queue["playQueueItems"][0]["id"], &queue["playQueueItems"][1]["id"]);
    let added = edit(
        "addPlayQueueItem",
        format!("mediaType: TRACK, mediaId: {frost}, afterPlayQueueItemId: {mist}"),
    );
    assert_eq!(added["playQueueItems"].each("/position"), json!([1000.0, 1500.0, 2000.0]));
    // Often enough to use up the room at the front.
    for moved in [mist, ember].repeat(8) {
        edit("movePlayQueueItem", format!("playQueueItemId: {moved}"));
    }
    let longer = edit("addPlayQueueAlbum", format!("albumId: {album}"));
    assert_eq!(names(&longer), json!(["Émber", "Mist", "Frost", "Mist", "Émber"]));
    admin.play_to(&queue, 700);
    let shorter = edit("removePlayQueueItem", format!("playQueueItemId: {mist}"));
    assert_eq!(
        (&shorter["currentItem"]["track"]["name"], &shorter["progressInMilliseconds"]),
        (&json!("Frost"), &json!(0))
    );
}
