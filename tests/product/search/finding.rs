//! What a search finds, in which order, and for whom.

use playhouse_books::testing::{EpubSpec, epub};

use super::*;

on_both_indexes!(titles_are_found_as_people_type_them, viewers_find_only_what_they_may_see);

fn titles_are_found_as_people_type_them(engine: Engine, backend: Backend) {
    let mut home = Home::new(engine);
    let _typesense = install(&mut home, backend);
    for film in [
        "Alien",
        "Aliens",
        "Alien Harvest",
        "Amélie",
        "Spider-Man",
        "The Silent Harbour",
        "千と千尋の神隠し",
        "기생충",
        "Сталкер",
    ] {
        home.video(format!("movies/{film} (2001)/{film} (2001).mkv"));
    }
    home.write(
        "movies/Amélie (2001)/movie.nfo",
        "<movie><title>Le Fabuleux Destin</title></movie>",
    );
    home.video("shows/Northern Lights/Season 1/Northern Lights S01E01 - Thaw.mkv");
    home.track("music/Ann Lee/Orchard/01.mp3", "title=Windfall|album=Orchard|artist=Ann Lee");
    epub(home.path("books/Tides.epub"), &EpubSpec { title: "Tides", ..Default::default() });
    home.scan();
    let (_server, admin) = home.serve();

    for (term, first) in [
        ("aliens", "Movie Aliens"),
        ("AMELIE", "Movie Amélie"),
        ("fabuleux destin", "Movie Amélie"),
        ("silent harb", "Movie The Silent Harbour"),
        ("harbour silent", "Movie The Silent Harbour"),
        ("silnet harbor", "Movie The Silent Harbour"),
        ("man", "Movie Spider-Man"),
        ("spiderman", "Movie Spider-Man"),
        ("spider -man", "Movie Spider-Man"),
        ("\"spider\" (man*", "Movie Spider-Man"),
        ("千尋", "Movie 千と千尋の神隠し"),
        ("기생", "Movie 기생충"),
        ("сталкер", "Movie Сталкер"),
        ("northern lights", "Show Northern Lights"),
        ("northern thaw", "Episode Thaw"),
        ("ann lee", "Person Ann Lee"),
        ("orchard", "Album Orchard"),
        ("lee windfall", "Track Windfall"),
        ("tides", "Book Tides"),
    ] {
        assert_eq!(search(&admin, term).first().map(String::as_str), Some(first), "{term}");
    }
    assert_eq!(search(&admin, "alien"), ["Movie Alien", "Movie Alien Harvest", "Movie Aliens"]);
    assert_eq!(try_search(&admin, "alien", "size: 0").unwrap(), ["Movie Alien"]);
    assert_eq!(try_search(&admin, "alien", "size: 9999").unwrap().len(), 3);
    for term in ["", " ", "*", "title:alien", "alien OR tides", "\0`", &"zq ".repeat(5000)] {
        assert_eq!(search(&admin, term), [""; 0], "{term}");
    }
}

fn viewers_find_only_what_they_may_see(engine: Engine, backend: Backend) {
    let mut home = Home::new(engine);
    let _typesense = install(&mut home, backend);
    // More exact matches than an index is asked for, which would crowd out the visible one.
    for year in 1960..2000 {
        home.video(format!("movies/Harbour ({year})/Harbour ({year}).mkv"));
    }
    let cast = "<actor><name>Ann Lee</name></actor><actor><name>Otto Quist</name></actor>";
    home.write("movies/Harbour (1960)/movie.nfo", format!("<movie>{cast}</movie>"));
    home.track(
        "music/Ann Lee/Orchard/01.mp3",
        "title=Old Harbour Song|album=Orchard|artist=Ann Lee",
    );
    home.scan();
    let (server, admin) = home.serve();
    let [movies, music] = ["MOVIE", "MUSIC"].map(|kind| {
        let libraries = admin.ask("{ libraries { id name: type } }");
        libraries.named(kind)["id"].clone()
    });
    admin.run(&format!("setLibraryVisibleToAll(libraryId: {movies}, visibleToAll: false)"));
    let guest = server.client(Some(home.add_user("guest", &[])));

    assert_eq!(search(&admin, "harbour").len(), 20);
    assert_eq!(search(&admin, "otto"), ["Person Otto Quist"]);
    assert_eq!(search(&guest, "harbour"), ["Track Old Harbour Song"]);
    assert_eq!(search(&guest, "otto"), [""; 0]);
    assert_eq!(search(&guest, "ann lee")[0], "Person Ann Lee");
    let within = |client, library| try_search(client, "harbour", &format!("libraryId: {library}"));
    assert_eq!(within(&admin, &music).unwrap(), ["Track Old Harbour Song"]);
    assert_eq!(within(&guest, &movies).unwrap(), [""; 0]);
    assert_eq!(guest.refusal("mutation { reindexSearch }"), "FORBIDDEN");

    let [mut told_admin, mut told_guest] = [&admin, &guest]
        .map(|client| client.subscribe("libraryChanged { libraryId itemIds }").unwrap().started());
    home.video("movies/Breakwater (2001).mkv");
    admin.rescan();
    let film = admin.id_of("movies", "Breakwater");
    let change = told_admin.next_where(|change| change["itemIds"].list().contains(&film));
    assert_eq!(change["libraryId"], movies);
    home.track("music/Ann Lee/Orchard/02.mp3", "title=Windfall|album=Orchard|artist=Ann Lee");
    admin.rescan();
    assert_eq!(told_guest.next_value()["libraryId"], music);
}
