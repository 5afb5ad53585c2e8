//! A library of every kind, and what people do with them.

use playhouse_books::testing::{EpubSpec, epub, zip};

use crate::harness::*;

pub const KINDS: [(&str, &str); 5] = [
    ("MOVIE", "movies"),
    ("SHOW", "shows"),
    ("MUSIC", "music"),
    ("BOOK", "books"),
    ("COMIC", "comics"),
];

/// Writes libraries in which every name starts with `word`, but for Ann Lee, who is in all.
pub fn write_libraries(home: &Home, word: &str) {
    home.picture("picture.png");
    let picture = &home.read("picture.png")[..];
    let details = format!(
        "<plot>{word} plot</plot><genre>{word} genre</genre>\
        <actor><name>Ann Lee</name><role>{word} role</role></actor>\
        <actor><name>{word} Actor</name></actor>"
    );
    let (film, show) = (format!("{word}/movies/{word} Film"), format!("{word}/shows/{word} Show"));
    home.video(format!("{film}/{word} Film.mkv"));
    home.video(format!("{film}/trailers/{word} Trailer.mkv"));
    home.write(format!("{film}/movie.nfo"), format!("<movie>{details}</movie>"));
    home.video(format!("{show}/Season 1/S01E01.mkv"));
    home.write(format!("{show}/tvshow.nfo"), format!("<tvshow>{details}</tvshow>"));
    let artist = format!("{word}/music/Ann Lee");
    let album = format!("{artist}/{word} Album");
    home.track(
        &format!("{album}/01.mp3"),
        &format!("title={word} Song|album={word} Album|album_artist=Ann Lee|artist=Ann Lee feat. {word} Singer"),
    );
    home.write(
        format!("{artist}/artist.nfo"),
        format!("<artist><biography>{word} life</biography></artist>"),
    );
    for folder in [film, show, artist, album] {
        home.write(format!("{folder}/folder.png"), picture);
    }
    let (title, series) = (&format!("{word} Book"), &format!("{word} Saga"));
    let book = EpubSpec {
        title,
        author: "Ann Lee",
        series: Some((series, 1.0)),
        cover: Some(picture),
        ..Default::default()
    };
    epub(home.path(format!("{word}/books/Ann Lee/{title}.epub")), &book);
    home.track(
        &format!("{word}/books/Ann Lee/{title}/01 - {word} Chapter.mp3"),
        &format!("comment={word}"),
    );
    zip(
        home.path(format!("{word}/comics/{word} Comic/{word} Comic v01.cbz")),
        &[(&format!("{word}.png"), picture)],
    );
}

pub fn add_libraries(home: &Home, admin: &Client, word: &str) -> Vec<Value> {
    write_libraries(home, word);
    let libraries = KINDS.map(|(kind, folder)| {
        let path = json!(home.path(format!("{word}/{folder}")));
        let arguments = format!(r#"libraryName: "{word} {folder}", type: {kind}, path: {path}"#);
        admin.run(&format!("addLibraryFolder({arguments}) {{ library {{ id }} }}"))["library"]["id"]
            .take()
    });
    admin.rescan();
    libraries.into()
}

/// What someone has made in a library of films.
pub struct Belongings {
    pub library: Value,
    pub film: Value,
    pub queue: Value,
    pub playlist: Value,
    pub view: Value,
}

/// Plays, rates and lists everything in the libraries of `word`.
pub fn use_libraries(client: &Client, word: &str) -> Belongings {
    let id_in = |list: &str, name: &str| {
        client.all(list, "id name").named(&format!("{word} {name}"))["id"].clone()
    };
    let [film, show, album, track, book] = [
        ("movies", "Film"),
        ("shows", "Show"),
        ("albums", "Album"),
        ("tracks", "Song"),
        ("books", "Book"),
    ]
    .map(|(list, name)| id_in(list, name));
    for (kind, id) in
        [("MOVIE", &film), ("SHOW", &show), ("ALBUM", &album), ("TRACK", &track), ("BOOK", &book)]
    {
        client.run(&format!("setRating(mediaType: {kind}, mediaId: {id}, rating: 8)"));
    }
    for id in [&film, &show, &album, &book] {
        client.run(&format!("setInWatchlist(mediaId: {id}, listed: true)"));
    }
    client.run(&format!(
        r#"updateReadingProgress(bookId: {book}, location: "{word} place", progress: 0.5) {{ id }}"#
    ));
    client.play_to(&client.open("ALBUM", &album), 900);
    client.play_to(&client.open("SHOW", &show), 9900);
    let queue = client.open("MOVIE", &film);
    client.play_to(&queue, 6000);

    let library =
        client.ask("{ libraries { id name } }").named(&format!("{word} movies"))["id"].clone();
    let place = format!(r#"name: "{word} list", libraryId: {library}"#);
    let everything = "filter: { match: ALL }";
    let create = |call: String| client.run(&format!("{call} {{ id }}"))["id"].take();
    let playlist = create(format!("createPlaylist(input: {{ {place}, type: MANUAL }})"));
    create(format!("addPlaylistItem(playlistId: {playlist}, mediaId: {film})"));
    create(format!(
        "createPlaylist(input: {{ {place}, type: SMART, filterKind: MOVIE, {everything} }})"
    ));
    let view = create(format!("createSavedView(input: {{ {place}, kind: MOVIE, {everything} }})"));
    Belongings { library, film, queue, playlist, view }
}
