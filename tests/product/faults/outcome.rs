//! What must be true after a round.

use std::fs;
use std::time::{Duration, Instant};

use walkdir::WalkDir;

use super::stage::Stage;
use crate::harness::*;

/// All that a scan and the work after it decide, without the ids. `None` while the server is unwell.
fn catalogue(client: &Client) -> Option<Value> {
    let file = "mediaFile { durationInMilliseconds hasPreviews mediaFileStreams { codecName } }";
    let images = "images { type blurHash }";
    let query = format!(
        r#"{{
            movies {{ content {{ name {images} {file} cast {{ person {{ name }} }} }} }}
            shows {{ content {{ name seasons {{ number episodes {{ number {images} {file} }} }} }} }}
            albums(size: 200) {{ content {{ name artist {{ name }} tracks {{ number name {file} }} }} }}
            persons(size: 200) {{ content {{ name }} }}
            tracks {{ totalElements }}
            search(term: "Pike Row") {{ __typename }}
            fileProblems {{ content {{ kind }} }}
            warnings {{ message }}
            deadLetters {{ error }}
            scanning
            serverActivitySnapshot {{ queueStats {{ depth }} }}
        }}"#
    );
    let mut data = client.try_data(&query)?;
    let depths = data["serverActivitySnapshot"]["queueStats"].take().each("/depth");
    data["isWaiting"] = depths.list().iter().any(|depth| depth != 0).into();
    sort_lists(&mut data);
    Some(data)
}

/// Some are in the order of ids, which differs from run to run.
fn sort_lists(value: &mut Value) {
    match value {
        Value::Object(fields) => fields.values_mut().for_each(sort_lists),
        Value::Array(list) => {
            list.iter_mut().for_each(sort_lists);
            list.sort_by_cached_key(Value::to_string);
        }
        _ => {}
    }
}

pub fn settled_catalogue(client: &Client) -> Value {
    eventually("all work is done", || {
        catalogue(client).filter(|catalogue| {
            let text = catalogue.to_string();
            text.matches(r#""hasPreviews":true"#).count() == 2
                && !text.contains(r#""blurHash":null"#)
                && catalogue["search"] != json!([])
                && catalogue["isWaiting"] == false
        })
    })
}

pub fn await_catalogue(client: &Client, expected: &Value) {
    let started = Instant::now();
    loop {
        let found = catalogue(client).unwrap_or_default();
        let mut parts = expected.as_object().unwrap().iter();
        let Some((part, wanted)) = parts.find(|(part, wanted)| found[part] != **wanted) else {
            return;
        };
        let (found, wanted) = (found[part].to_string(), wanted.to_string());
        assert!(started.elapsed() < PATIENCE, "{part} is {found:.2000}, not {wanted:.2000}");
        std::thread::sleep(Duration::from_millis(200));
    }
}

pub fn assert_nothing_is_left(stage: &Stage) {
    let paths = WalkDir::new(stage.data()).into_iter().map(|entry| entry.unwrap().into_path());
    let is_temporary = |name: &str| name.starts_with(".tmp") || name.starts_with("segment-");
    let left = paths.filter(|path| is_temporary(&path.file_name().unwrap().to_string_lossy()));
    assert_eq!(left.collect::<Vec<_>>(), [""; 0].map(std::path::PathBuf::from));

    // Every program that a server starts has that server's folder as its own, or a part of it.
    let is_ours = |process: &fs::DirEntry| {
        fs::read_link(process.path().join("cwd"))
            .is_ok_and(|it| it.starts_with(stage.home.path("")) || it.starts_with(stage.data()))
    };
    eventually("no process is left", || {
        (!fs::read_dir("/proc").unwrap().flatten().any(|it| is_ours(&it))).then_some(())
    });
}
