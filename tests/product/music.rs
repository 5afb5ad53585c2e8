//! Tags first, and the path where tags are silent.

use playhouse_media::testing::{self, Tagging};

use crate::harness::*;

on_both_engines!(a_tagged_album_has_its_discs_guests_cover_and_lyrics, tracks_find_their_albums);

/// Each album as `artist: name: its tracks`.
fn albums(client: &Client) -> Vec<String> {
    let line = |album: &Value| {
        let tracks: Vec<_> =
            album["tracks"].list().iter().map(|track| track["name"].text()).collect();
        format!(
            "{}: {}: {}",
            album["artist"]["name"].text(),
            album["name"].text(),
            tracks.join(" ")
        )
    };
    let mut albums: Vec<_> = client
        .all("albums", "name artist { name } tracks { name }")
        .list()
        .iter()
        .map(line)
        .collect();
    albums.sort();
    albums
}

#[test]
fn every_format_is_read() {
    let home = Home::new(Engine::Sqlite);
    let formats = [
        ("mp3", "mp3"),
        ("flac", "flac"),
        ("m4a", "aac"),
        ("m4a", "alac"),
        ("ogg", "vorbis"),
        ("opus", "opus"),
        ("wav", "pcm_s16le"),
        ("wma", "wmav2"),
    ];
    for (number, (extension, codec)) in (1..).zip(formats) {
        let tags = [
            ("title", "Ébb"),
            ("artist", "Ann Lée"),
            ("album", "Tides"),
            ("track", &number.to_string()),
        ];
        let options: &[&str] = if codec == "alac" { &["-c:a", "alac"] } else { &[] };
        testing::tagged_audio(
            &home.path(format!("music/misc/{codec}.{extension}")),
            1,
            Tagging { tags: &tags, options, ..Default::default() },
        );
    }
    let (_server, admin) = home.serve();
    assert_eq!(albums(&admin), [format!("Ann Lée: Tides: {}", ["Ébb"; 8].join(" "))]);
    let tracks = &admin.all("albums", "tracks { mediaFile { mediaFileStreams { codecName } } }")[0]
        ["tracks"];
    assert_eq!(
        tracks.each("/mediaFile/0/mediaFileStreams/0/codecName"),
        json!(formats.map(|(_, codec)| codec))
    );
}

fn a_tagged_album_has_its_discs_guests_cover_and_lyrics(engine: Engine) {
    let home = Home::new(engine);
    home.picture("cover.png");
    let common = [
        ("album", "Tides"),
        ("album_artist", "Ann Lee"),
        ("date", "2004"),
        ("genre", "Folk"),
        ("track", "1"),
    ];
    let second = [
        ("title", "Flow"),
        ("artist", "Ann Lee feat. Bo Ray"),
        ("disc", "2"),
        ("REPLAYGAIN_TRACK_GAIN", "-6.50 dB"),
        ("LYRICS", "Out it goes"),
    ];
    let tagging = Tagging {
        tags: &[&common[..], &second].concat(),
        cover: Some(&home.path("cover.png")),
        ..Default::default()
    };
    testing::tagged_audio(&home.path("music/Ann Lee/Tides/a.flac"), 1, tagging);
    home.track(
        "music/Ann Lee/Tides/b.mp3",
        "title=Ebb|artist=ANN LEE|album=Tides|album_artist=Ann Lee|disc=1|track=1|date=2005",
    );
    home.write("music/Ann Lee/Tides/b.lrc", "[00:00.10]In it comes\r\n");
    home.write("music/Ann Lee/Tides/album.nfo", "<album><review>Salt &amp; wind.</review></album>");
    home.write(
        "music/Ann Lee/artist.nfo",
        "<artist><biography>Sings.</biography><born>1970-05-17</born></artist>",
    );
    home.picture("music/Ann Lee/folder.jpg");
    home.scan();
    let (_server, admin) = home.serve();

    let tracks = "tracks { name discNumber lyrics artists { type person { name } } mediaFile { replayGain { trackGainDb } } }";
    let album = &admin.all(
        "albums",
        &format!("releaseYear images {{ id blurHash }} metadata {{ description genre }} {tracks}"),
    )[0];
    assert_eq!(
        (&album["releaseYear"], &album["metadata"][0]),
        (&json!(2004), &json!({ "description": "Salt & wind.", "genre": "Folk" }))
    );
    assert_eq!(
        (album["tracks"].each("/name"), album["tracks"].each("/discNumber")),
        (json!(["Ebb", "Flow"]), json!([1, 2]))
    );
    assert_eq!(album["tracks"].each("/lyrics"), json!(["[00:00.10]In it comes", "Out it goes"]));
    let flow = &album["tracks"][1];
    assert_eq!(
        flow["artists"],
        json!([{ "type": "PRIMARY", "person": { "name": "Ann Lee" } }, { "type": "FEATURED", "person": { "name": "Bo Ray" } }])
    );
    assert_eq!(flow["mediaFile"][0]["replayGain"]["trackGainDb"], -6.5);
    assert!(album["images"][0]["blurHash"].is_string());
    assert_eq!(
        admin
            .get(&format!("/api/images/{}/download", album["images"][0]["id"].text()))
            .bytes()
            .unwrap(),
        home.read("cover.png")
    );

    let people = admin.all(
        "persons",
        "id name birthYear images { type } metadata { description } albums { name }",
    );
    let (ann, bo) = (people.named("Ann Lee"), &people.named("Bo Ray")["id"]);
    assert_eq!(people.list().len(), 2);
    assert_eq!(
        json!([ann["birthYear"], ann["images"], ann["metadata"][0], ann["albums"]]),
        json!([1970, [{ "type": "COVER" }], { "description": "Sings." }, [{ "name": "Tides" }]])
    );
    let count = |list: String| {
        admin.ask(&format!("{{ {list} {{ totalElements }} }}"))["totalElements"].take()
    };
    let ann = &ann["id"];
    let lists = [
        format!("albums(artistId: {ann})"),
        format!("albums(appearsOnArtistId: {ann})"),
        format!("albums(artistId: {bo})"),
        format!("albums(appearsOnArtistId: {bo})"),
        format!("tracks(artistId: {ann})"),
        format!("tracks(artistId: {bo})"),
    ];
    assert_eq!(json!(lists.map(count)), json!([1, 0, 0, 1, 2, 1]));
    assert_eq!(admin.problems(), [""; 0]);
}

fn tracks_find_their_albums(engine: Engine) {
    let home = Home::new(engine);
    // A compilation without an album artist, and another of the same name.
    for (number, artist) in (1..).zip(["Ann Lee", "Bo Ray", "Cy Dell"]) {
        home.track(
            &format!("music/Mixes/Hits/{number}.mp3"),
            &format!("album=Hits|title=Hit{number}|artist={artist}|track={number}"),
        );
    }
    home.track("music/Bo Ray/Hits/1.mp3", "album=Hits|title=Own|artist=Bo Ray|track=1");
    // Dates, case and dashes differ, and one track names no album artist.
    home.track(
        "music/x/1.mp3",
        "album=Gale|title=One|album_artist=Jay–Dé|artist=Jay–Dé|date=1999|track=1",
    );
    home.track(
        "music/y/2.mp3",
        "album=GALE|title=Two|album_artist=jay-de|artist=jay-de|date=2003|track=2",
    );
    home.track("music/y/3.mp3", "album=Gale|title=Three|artist=Jay–Dé|track=3");
    // One title and artist, but two releases.
    for (title, release) in [
        ("Old", "11111111-1111-4111-8111-111111111111"),
        ("New", "22222222-2222-4222-8222-222222222222"),
    ] {
        home.track(&format!("music/z/{title}.flac"), &format!("album=Live|title={title}|album_artist=Up/Down|artist=Salt, Sea & Sky|MUSICBRAINZ_ALBUMID={release}"));
    }
    // No tags at all, in disc folders.
    for name in ["CD 2/01 - Last", "CD 1/10 - Tenth", "CD 1/2 - Second"] {
        home.track(&format!("music/Di Fox/Moor (2011)/{name}.mp3"), "");
    }
    let (_server, admin) = home.serve();

    let expected = [
        "Bo Ray: Hits: Own",
        "Di Fox: Moor: Second Tenth Last",
        "Jay–Dé: Gale: One Two Three",
        "Up/Down: Live: New",
        "Up/Down: Live: Old",
        "Various Artists: Hits: Hit1 Hit2 Hit3",
    ];
    assert_eq!(albums(&admin), expected);
    let people = [
        "Ann Lee",
        "Bo Ray",
        "Cy Dell",
        "Di Fox",
        "Jay–Dé",
        "Salt, Sea & Sky",
        "Up/Down",
        "Various Artists",
    ];
    assert_eq!(admin.names("persons"), json!(people));
}

#[test]
fn separators_and_exceptions_are_settings() {
    let mut home = Home::new(Engine::Sqlite);
    home.write("settings.toml", "artist_separators = [' & ']\nartist_exceptions = ['Sea & Sky']");
    home.settings.push(("CONFIG", "settings.toml".into()));
    home.track("music/1.mp3", "artist=Ann Lee & Bo Ray");
    home.track("music/2.mp3", "artist=Sea & Sky");
    assert_eq!(home.serve().1.names("persons"), json!(["Ann Lee", "Bo Ray", "Sea & Sky"]));
}

#[test]
fn a_retagged_track_and_album_stay_the_same_items() {
    let home = Home::new(Engine::Sqlite);
    home.track("music/a/1.mp3", "album=Tdies|title=Eb|artist=An Lee|track=1");
    let (_server, admin) = home.serve();
    let ids = || admin.all("albums", "id tracks { id }");
    let before = ids();
    home.track("music/a/1.mp3", "album=Tides|title=Ebb|artist=Ann Lee|track=2");
    admin.rescan();
    assert_eq!(
        (albums(&admin), ids(), admin.names("persons")),
        (vec!["Ann Lee: Tides: Ebb".into()], before, json!(["Ann Lee"]))
    );
}

#[test]
fn a_person_shows_only_what_the_viewers_libraries_say() {
    let home = Home::new(Engine::Sqlite);
    home.track("music/Ann Lee/Tides/1.mp3", "artist=Ann Lee feat. Bo Ray");
    home.picture("music/Ann Lee/folder.jpg");
    home.write("music/Ann Lee/artist.nfo", "<artist><biography>Secret.</biography></artist>");
    home.track("books/Ann Lee/Memoirs/01.mp3", "");
    let (server, admin) = home.serve();
    let music = admin.ask("{ libraries { id name } }").named("Music")["id"].clone();
    admin.ask(&format!(
        "mutation {{ setLibraryVisibleToAll(libraryId: {music}, visibleToAll: false) }}"
    ));

    let user = server.client(Some(home.add_user("user", &[])));
    let expected = json!([{ "name": "Ann Lee", "albums": [], "books": [{ "name": "Memoirs" }], "images": [], "metadata": [{ "description": null }] }]);
    assert_eq!(
        user.all(
            "persons",
            "name albums { name } books { name } images { id } metadata { description }"
        ),
        expected
    );
    let image = admin.all("persons", "images { id }")[0]["images"][0]["id"].take();
    assert_eq!(user.get(&format!("/api/images/{}/download", image.text())).status(), 404);
}
