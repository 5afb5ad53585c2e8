//! The clients against the mock services.

use playhouse_fetch::{Outside, OutsideSettings};
use playhouse_model::{DescriptionSource, ImageRole};
use playhouse_providers::Subject::*;
use playhouse_providers::testing::{ALBUM_ID, Mock, RELEASE_ID, TMDB_KEY, TMDB_TOKEN, Trouble};
use playhouse_providers::*;
use playhouse_store::testing::{Engine, TestDatabase};

struct Setup {
    mock: Mock,
    outside: Outside,
    providers: Providers,
    _database: TestDatabase,
}

async fn setup(key: Option<&str>) -> Setup {
    let (mock, database) = (Mock::start(), TestDatabase::create(Engine::Sqlite).await);
    let (base_urls, contact) = (mock.base_urls(), Some("admin@example.org".into()));
    let settings = OutsideSettings { base_urls, contact, ..Default::default() };
    let outside = Outside::new(database.open().await, settings);
    let languages = ["en", "nl-NL", "sk"].map(String::from).into();
    let settings = ProviderSettings { tmdb_key: key.map(String::from), languages };
    let providers = Providers::new(outside.clone(), settings);
    Setup { mock, outside, providers, _database: database }
}

fn wanted(subject: Subject, title: &str) -> Wanted {
    Wanted { subject, title: title.into(), year: None, companion: None, ids: Default::default() }
}

/// Handlers run on any thread.
fn sendable<T: Send>(future: T) -> T {
    future
}

fn prose(details: &Details) -> Vec<&str> {
    details.texts.iter().filter_map(|text| text.content.text.as_deref()).collect()
}

impl Setup {
    async fn found(&self, wanted: &Wanted) -> Reference {
        match sendable(self.providers.identify(wanted)).await.unwrap() {
            Verdict::Found(reference) => reference,
            other => panic!("{other:?} for {wanted:?}"),
        }
    }

    async fn details(&self, wanted: &Wanted) -> Details {
        let reference = self.found(wanted).await;
        sendable(self.providers.details(wanted.subject, &reference)).await.unwrap().unwrap()
    }
}

#[tokio::test]
async fn every_subject_is_described_with_a_key_a_token_or_neither() {
    for key in [Some(TMDB_KEY), Some(TMDB_TOKEN), None] {
        let setup = setup(key).await;
        for (subject, title, year, has_dutch) in [
            (Movie, "Moss", 2001, true),
            (Show, "Pike Row", 2010, key.is_some()),
            (Album, "Dawn", 2005, true),
            (Artist, "Larks", 1999, true),
            (Book, "Tides", 1998, false),
            (Author, "Ann Lee", 1960, false),
            (ComicSeries, "Rook", 2012, true),
        ] {
            let details = setup.details(&wanted(subject, title)).await;
            let mut expected = vec![format!("About {title}.")];
            expected.extend(has_dutch.then(|| format!("Over {title}.")));
            assert_eq!(prose(&details), expected);
            assert_eq!(details.year, Some(year), "{title}");
            let contents = || details.texts.iter().map(|text| &text.content);
            let is_video = matches!(subject, Movie | Show);
            assert!(contents().all(|it| it.url.is_some()), "{title}");
            assert_eq!(contents().any(|it| it.title.is_some()), is_video, "{title}");
            assert_eq!(contents().any(|it| !it.genres.is_empty()), subject != Author, "{title}");
            let lead = details.cast.first().map(|it| (&*it.name, it.character.as_deref()));
            assert_eq!(lead, is_video.then_some(("Actor One", Some("Keeper"))), "{title}");
            assert_eq!(details.images[0].role, ImageRole::Cover);
            for image in &details.images {
                let reply = setup.outside.get(image.url.parse().unwrap(), Default::default()).await;
                assert_eq!(reply.unwrap().response.status(), 200, "{}", image.url);
            }
            let unknown = setup.providers.identify(&wanted(subject, "Nothing")).await;
            assert_eq!(unknown, Ok(Verdict::Unknown));
        }
    }
}

#[tokio::test]
async fn namesakes_need_a_year_or_an_id_and_the_id_wins() {
    for (key, old, new) in [(Some(TMDB_KEY), "2", "3"), (None, "Q1002", "Q1003")] {
        let setup = setup(key).await;
        let mut fern = wanted(Movie, "Fern");
        assert_eq!(setup.providers.identify(&fern).await, Ok(Verdict::Doubtful));
        fern.year = Some(1990);
        assert_eq!(setup.found(&fern).await.id, old);
        fern.ids.imdb = Some("tt0000003".into());
        assert_eq!(setup.found(&fern).await.id, new);
        fern.ids = playhouse_model::ProviderIds { tmdb: Some("3".into()), ..Default::default() };
        assert_eq!(setup.found(&fern).await.id, new);

        let mut show = wanted(Show, "Misnamed");
        show.ids.tvdb = Some("70".into());
        assert_eq!(setup.found(&show).await.id, "7");
        for id in [ALBUM_ID, RELEASE_ID] {
            let mut album = wanted(Album, "Misnamed");
            album.ids.musicbrainz = Some(id.into());
            assert_eq!(setup.found(&album).await.id, ALBUM_ID);
        }
    }
}

#[tokio::test]
async fn a_season_takes_one_request_for_each_language_and_has_no_placeholders() {
    for (key, requests) in [(Some(TMDB_KEY), 3), (None, 1)] {
        let setup = setup(key).await;
        let show = Reference { provider: setup.providers.provider_of(Show), id: "7".into() };
        let season = sendable(setup.providers.season(&show, 2)).await.unwrap().unwrap();
        assert_eq!(setup.mock.requests().len(), requests);
        assert_eq!(season.episodes.iter().map(|it| it.number).collect::<Vec<_>>(), [1, 2, 3]);
        let episode = &season.episodes[1].details;
        assert_eq!(prose(episode)[0], "About Part 2.2.");
        assert!(episode.texts.iter().flat_map(|it| &it.content.title).all(|it| it == "Part 2.2"));
        assert_eq!(episode.images[0].role, ImageRole::Background);
        assert_eq!(episode.cast.iter().any(|it| it.is_guest), key.is_some());
        assert_eq!(setup.providers.season(&show, 9).await, Ok(None));
    }
}

#[tokio::test]
async fn merged_entries_are_followed_and_malformed_ids_never_sent() {
    use DescriptionSource::*;
    let Setup { mock, providers, .. } = &setup(Some(TMDB_KEY)).await;
    let details = async |subject, provider, id: &str| {
        providers.details(subject, &Reference { provider, id: id.into() }).await.unwrap()
    };
    for (subject, provider) in [
        (Movie, Tmdb),
        (Movie, Wikidata),
        (Show, Tvmaze),
        (Album, Musicbrainz),
        (Book, OpenLibrary),
    ] {
        for id in ["", "..", "7/season/1"] {
            assert_eq!(details(subject, provider, id).await, None);
        }
    }
    assert!(mock.requests().is_empty());
    assert_eq!(prose(&details(Book, OpenLibrary, "OL2W").await.unwrap()), ["About Tides."]);
    assert_eq!(prose(&details(Movie, Wikidata, "Q1009").await.unwrap())[0], "About Moss.");
}

#[tokio::test]
async fn trouble_is_a_pause_that_does_not_show_the_key() {
    for trouble in [Trouble::TooMany, Trouble::Unavailable, Trouble::Silence, Trouble::Garbage] {
        for key in [Some(TMDB_KEY), None] {
            let setup = setup(key).await;
            setup.mock.set_trouble(Some(trouble));
            for subject in [Movie, Show, Album, Book, ComicSeries] {
                let pause = setup.providers.identify(&wanted(subject, "Moss")).await.unwrap_err();
                assert!(!format!("{pause:?}").contains(TMDB_KEY));
            }
        }
    }
    let setup = setup(Some("mistyped")).await;
    let pause = setup.providers.identify(&wanted(Movie, "Moss")).await.unwrap_err();
    assert_eq!(pause.reason, "tmdb refuses the key; check it.");
}
