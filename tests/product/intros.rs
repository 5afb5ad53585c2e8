//! Intros and credits, from the sound that episodes share and from chapters.

use std::os::unix::fs::{PermissionsExt, symlink};

use playhouse_intros::testing::{Episode, short_episode, write_small_season};
use playhouse_media::testing::{self, Tagging};
use playhouse_model::SegmentKind;

use crate::harness::*;

const SEGMENTS: &str = "segments { id type startInMilliseconds endInMilliseconds episodeId }";

/// Its ffmpeg notes each decode for a print, and fails at that for a file named `Garbled`.
fn home_that_counts_decodes(engine: Engine) -> Home {
    let (mut home, real) = (Home::new(engine), testing::ffmpeg());
    let script = format!(
        "#!/bin/sh\ncase \"$*\" in *s16le*) echo >>{};; esac\n\
         case \"$*\" in *Garbled*s16le*) exit 1;; esac\nexec {} \"$@\"\n",
        home.path("decodes").display(),
        real.ffmpeg.display()
    );
    home.write("decodes", "");
    home.write("bin/ffmpeg", script);
    std::fs::set_permissions(home.path("bin/ffmpeg"), PermissionsExt::from_mode(0o755)).unwrap();
    symlink(real.ffprobe, home.path("bin/ffprobe")).unwrap();
    home.settings.push(("FFMPEG", home.path("bin/ffmpeg").display().to_string()));
    home
}

fn episodes(admin: &Client) -> Value {
    let fields = format!("episodes {{ id mediaFile {{ {SEGMENTS} }} }}");
    admin.all("shows", &fields)[0]["episodes"].take()
}

/// Whether each file of the episode has just the intro and credits of `truth`, from `start_ms` on.
fn has_segments_of(episode: &Value, truth: &Episode, start_ms: i64) -> bool {
    let is_near = |found: &Value, true_ms: i64| {
        (found.as_f64().unwrap() - (start_ms + true_ms) as f64).abs() <= 1000.0
    };
    episode["mediaFile"].list().iter().all(|file| {
        let own = file["segments"].list().iter().filter(|it| it["episodeId"] == episode["id"]);
        let kinds = [("INTRO", SegmentKind::Intro), ("OUTRO", SegmentKind::Outro)];
        own.clone().count() == kinds.len()
            && own.zip(kinds).all(|(segment, (name, kind))| {
                let answer = truth.answer(kind).unwrap();
                segment["type"] == name
                    && is_near(&segment["startInMilliseconds"], answer.start)
                    && is_near(&segment["endInMilliseconds"], answer.end)
            })
    })
}

on_both_engines!(a_season_is_listened_to_once_and_its_credits_end_an_episode);

fn a_season_is_listened_to_once_and_its_credits_end_an_episode(engine: Engine) {
    let home = home_that_counts_decodes(engine);
    write_small_season(&home.path("shows/Pike Row"));
    home.scan();
    assert_eq!(home.read("decodes").len(), 3);
    let (server, admin) = home.serve();
    let first = episodes(&admin);
    assert_eq!(first.list().len(), 3);
    for (number, episode) in (1..).zip(first.list()) {
        assert!(has_segments_of(episode, &short_episode(number), 0), "{episode}");
    }

    // Without credits, it would be watched from 72 seconds on.
    let show = admin.id_of("shows", "Pike Row");
    let queue = admin.open("SHOW", &show);
    for (position_ms, watched) in [(62_000, false), (66_000, true)] {
        admin.play_to(&queue, position_ms);
        let shows = admin.all("shows", "episodes { watchStatus { watched } }");
        assert_eq!(shows[0]["episodes"][0]["watchStatus"][0]["watched"], watched);
    }

    // The scan finishes whatever the server has left.
    admin.run(&format!("analyzeDataForShow(showId: {show})"));
    server.stop();
    home.scan();
    let server = home.start();
    let admin = server.client(admin.token.clone());
    assert_eq!((episodes(&admin), home.read("decodes").len()), (first, 3));

    short_episode(4).write(&home.path("S01E04.mkv"));
    home.rename("S01E04.mkv", "shows/Pike Row/S01E04.mkv");
    admin.rescan();
    eventually("the new episode has its segments", || {
        has_segments_of(episodes(&admin).get(3)?, &short_episode(4), 0).then_some(())
    });
    assert_eq!(home.read("decodes").len(), 4);
}

#[test]
fn slices_and_versions_in_any_folder_get_segments_of_their_own() {
    let home = Home::new(Engine::Sqlite);
    let [first, second, third] = [1, 2, 3].map(short_episode);
    let double = Episode { parts: [&first.parts[..], &second.parts].concat(), ..first.clone() };
    double.write(&home.path("shows/Pike Row/S01E01-E02.mkv"));
    third.write(&home.path("shows/Pike Row/S01E03.mkv"));
    let quieter = Episode { gain_db: -15.0, encoding: "-c:a aac", ..third.clone() };
    quieter.write(&home.path("more/Pike Row/S01E03.mp4"));
    output_of(home.node_command(&["scan", "--library", "shows=more"]).output().unwrap());

    let (_server, admin) = home.serve();
    let found = episodes(&admin);
    assert_eq!(found[2]["mediaFile"].list().len(), 2);
    for (at, (truth, start_ms)) in [(first, 0), (second, 80_000), (third, 0)].iter().enumerate() {
        assert!(has_segments_of(&found[at], truth, *start_ms), "{}", found[at]);
    }
}

#[test]
fn chapters_and_short_episodes_cost_no_decode_and_bad_sound_costs_one() {
    let home = home_that_counts_decodes(Engine::Sqlite);
    let chapters = [(0, "Intro"), (5_000, "Opening"), (20_000, "Part A"), (55_000, "End Credits")];
    let tagging = Tagging { chapters: &chapters, options: &["-c:a", "flac"], ..Default::default() };
    testing::tagged_audio(&home.path("movies/Moss.mkv"), 70, tagging);
    home.write("shows/Gate 13/S01E01.mkv", home.read("movies/Moss.mkv"));
    home.video("shows/Gate 13/S02E01.mkv");
    testing::audio(&home.path("shows/Garbled/S01E01.mkv"), 70, &["-c:a", "flac"]);
    for _ in 0..2 {
        let summary = home.scan();
        assert!(summary.contains("S01E01.mkv: Its sound cannot be searched"), "{summary}");
        assert!(!summary.contains("dead letters"), "{summary}");
        assert_eq!(home.read("decodes").len(), 1);
    }

    let (_server, admin) = home.serve();
    let film = admin.all("movies", &format!("mediaFile {{ {SEGMENTS} }}"))[0].take();
    let shows = admin.all("shows", &format!("name episodes {{ mediaFile {{ {SEGMENTS} }} }}"));
    for work in [&film, &shows.named("Gate 13")["episodes"][0]] {
        let segments = &work["mediaFile"][0]["segments"];
        assert_eq!(segments.each("/type"), json!(["INTRO", "OUTRO"]));
        assert_eq!(segments.each("/startInMilliseconds"), json!([5_000.0, 55_000.0]));
        assert_eq!(segments[0]["endInMilliseconds"], 20_000.0);
    }
    assert_eq!(film["mediaFile"][0]["segments"][0]["episodeId"], Value::Null);
}
