//! EPUBs, audiobooks and comics.

use playhouse_books::testing::{EpubSpec, epub, pdf, rar, zip};
use playhouse_media::testing::{self, Tagging};
use reqwest::Method;

use crate::harness::*;

on_both_engines!(an_epub_and_its_audiobook_are_one_book, comics_of_every_format_make_series);

fn an_epub_and_its_audiobook_are_one_book(engine: Engine) {
    let home = Home::new(engine);
    home.picture("cover.png");
    let cover = home.read("cover.png");
    let spec = EpubSpec {
        title: "Tides",
        author: "Lee, Ann",
        series: Some(("Sea Saga", 2.0)),
        cover: Some(&cover),
        has_media_overlays: true,
        ..Default::default()
    };
    epub(home.path("books/downloads/9780000000002.epub"), &spec);
    for name in ["Disc 2/01 - End", "Disc 1/10 - Later", "Disc 1/2 - Start"] {
        home.track(&format!("books/Ann Lee/Tides/{name}.mp3"), "");
    }
    let tagging = Tagging {
        tags: &[("album", "Shore"), ("artist", "Ann Lee")],
        chapters: &[(0, "Sand"), (2000, "Rock")],
        ..Default::default()
    };
    testing::tagged_audio(&home.path("books/Ann Lee/Sea Saga/01 - Shore.m4b"), 5, tagging);
    let (_server, admin) = home.serve();

    let chapters = "chapters { number metadata { title } author { name } mediaFileParts { startInMilliseconds } }";
    let books = admin.all("books", &format!("name seriesIndex author {{ name }} images {{ type }} epubFiles {{ format mediaOverlays }} {chapters}"));
    assert_eq!(books.each("/name"), json!(["Shore", "Tides"]));
    let (shore, tides) = (&books[0], &books[1]);
    assert_eq!(tides["epubFiles"], json!([{ "format": "EPUB", "mediaOverlays": true }]));
    assert_eq!(
        (&tides["author"]["name"], &tides["images"]),
        (&json!("Ann Lee"), &json!([{ "type": "COVER" }]))
    );
    assert_eq!(
        (tides["chapters"].each("/metadata/0/title"), tides["chapters"].each("/number")),
        (json!(["Start", "Later", "End"]), json!([1, 2, 3]))
    );
    assert_eq!(shore["chapters"].each("/metadata/0/title"), json!(["Sand", "Rock"]));
    assert_eq!(
        shore["chapters"].each("/mediaFileParts/0/startInMilliseconds"),
        json!([0.0, 2000.0])
    );
    let series = json!([{ "name": "Sea Saga", "author": { "name": "Ann Lee" }, "books": [{ "name": "Shore" }, { "name": "Tides" }] }]);
    assert_eq!(admin.all("series", "name author { name } books { name }"), series);
}

#[test]
fn epub_entries_are_served_one_by_one_in_a_sandbox() {
    let home = Home::new(Engine::Sqlite);
    epub(home.path("books/Tides.epub"), &EpubSpec { title: "Tides", ..Default::default() });
    let (_server, admin) = home.serve();
    let book = admin.all("books", "id epubFiles { id }")[0].take();
    let address =
        |entry: &str| format!("/api/epub/{}/resource/{entry}", book["epubFiles"][0]["id"].text());
    let chapter = address("OEBPS/chapter1.xhtml");
    let whole = admin.get(&chapter);
    let headers = whole.headers().clone();
    assert_eq!(headers["content-type"], "application/xhtml+xml");
    let policy = headers["content-security-policy"].to_str().unwrap();
    assert!(policy.starts_with("sandbox;") && policy.contains("script-src 'none'"), "{policy}");
    let with = |name, value: &str| {
        admin.request(Method::GET, &chapter).header(name, value).send().unwrap()
    };
    assert_eq!(with("If-None-Match", headers["etag"].to_str().unwrap()).status(), 304);
    assert_eq!(with("Range", "bytes=2-5").bytes().unwrap(), whole.bytes().unwrap()[2..6]);
    assert_eq!(with("Range", "bytes=99999-").status(), 416);
    let statuses = ["..%2F..%2Fdata%2Fplayhouse.db", "OEBPS%5Cchapter1.xhtml", "nothing"]
        .map(|entry| admin.get(&address(entry)).status().as_u16());
    assert_eq!(statuses, [400, 400, 404]);

    // A corrected edition is the same book, with new content under a new tag.
    epub(
        home.path("books/Tides.epub"),
        &EpubSpec { title: "Tides, Revised", ..Default::default() },
    );
    admin.rescan();
    assert_eq!(
        admin.all("books", "id name"),
        json!([{ "id": book["id"], "name": "Tides, Revised" }])
    );
    assert_eq!(with("If-None-Match", headers["etag"].to_str().unwrap()).status(), 200);
}

fn comics_of_every_format_make_series(engine: Engine) {
    let home = Home::new(engine);
    home.picture("page.png");
    let page = &home.read("page.png")[..];
    zip(
        home.path("comics/Moth/Volume 10/Moth.cbz"),
        &[("p/10.png", page), ("p\\2.png", page), ("p/1.5.png", page), ("p/1.png", page)],
    );
    rar(home.path("comics/Moth/Volume 2/Moth.cbr"), &[("1.png", page), ("2.png", page)]);
    pdf(home.path("comics/Moth/Moth v03.pdf"), 3);
    epub(home.path("comics/Moth/Moth v04.epub"), &EpubSpec::default());
    // A stranger in the folder, which its metadata tells apart.
    let info = b"<ComicInfo><Series>Wasp</Series><Number>7</Number><Title>Sting</Title><Manga>YesAndRightToLeft</Manga></ComicInfo>";
    zip(home.path("comics/Moth/scan.cbz"), &[("1.png", page), ("ComicInfo.xml", info)]);
    let (_server, admin) = home.serve();

    let series = admin.all("series", "name readingDirection cover { id } books { id name seriesIndex images { id } epubFiles { id format pageCount } }");
    assert_eq!(
        (series.each("/name"), series.each("/readingDirection")),
        (json!(["Moth", "Wasp"]), json!(["LTR", "RTL"]))
    );
    assert_eq!(
        (&series[1]["books"][0]["name"], &series[1]["books"][0]["seriesIndex"]),
        (&json!("Sting"), &json!(7.0))
    );
    let books = &series[0]["books"];
    assert_eq!(
        (books.each("/epubFiles/0/format"), books.each("/epubFiles/0/pageCount")),
        (json!(["CBR", "PDF", "EPUB", "CBZ"]), json!([2, 3, null, 4]))
    );
    assert_eq!(series[0]["cover"], books[0]["images"][0]);
    assert_eq!(
        admin
            .get(&format!("/api/images/{}/download?width=160", books[1]["images"][0]["id"].text()))
            .status(),
        200
    );

    let comic = |book: usize, rest: &str| {
        admin.get(&format!("/api/comic/{}/{rest}", books[book]["epubFiles"][0]["id"].text()))
    };
    let manifest: Value = comic(3, "manifest").json().unwrap();
    let names: Vec<_> =
        manifest["pages"].list().iter().map(|page| &page["name"].text()[2..]).collect();
    assert_eq!(
        (names, &manifest["bookId"]),
        (vec!["1.png", "1.5.png", "2.png", "10.png"], &books[3]["id"])
    );
    assert_eq!(comic(0, "page/1").bytes().unwrap(), page);
    assert_eq!(comic(3, "page/2?width=100").headers()["content-type"], "image/jpeg");
    assert_eq!(comic(3, "page/4").status(), 404);
    assert_eq!(comic(1, "file").bytes().unwrap(), home.read("comics/Moth/Moth v03.pdf"));
}

#[test]
fn odd_and_oversized_files_are_refused_and_the_rest_is_read() {
    let home = Home::new(Engine::Sqlite);
    home.picture("page.png");
    let page = &home.read("page.png")[..];
    zip(home.path("comics/Moth/Moth 1.cbz"), &[("../../1.png", page)]);
    home.write("comics/Moth/Moth 2.pdf", "%PDF-1.7\n1 0 obj <<".to_owned() + &"[".repeat(500_000));
    home.write("comics/Moth/Moth 3.cbr", b"Rar!\x1a\x07\x01\x00 and no more");
    let names: Vec<_> = (0..51_000).map(|number| format!("{number}.png")).collect();
    zip(
        home.path("comics/Moth/Moth 4.cbz"),
        &names.iter().map(|name| (name.as_str(), &b""[..])).collect::<Vec<_>>(),
    );
    // Sparse, so they cost no disk.
    for name in ["comics/Moth/cover.jpg", "comics/Moth/Moth 1.nfo"] {
        std::fs::File::create(home.path(name)).unwrap().set_len(1 << 30).unwrap();
    }
    assert!(!home.scan().contains("dead letter"));

    let (_server, admin) = home.serve();
    assert_eq!(admin.names("books"), json!(["Moth #1"]));
    assert_eq!(
        admin.problems(),
        ["Moth 1.nfo", "Moth 2.pdf", "Moth 3.cbr", "Moth 4.cbz", "cover.jpg"]
            .map(|name| format!("{name} BROKEN"))
    );
    assert!(!home.path("1.png").exists());
}
