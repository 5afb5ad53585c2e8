//! Filters as they are saved, and the events and status messages that nodes exchange.

use playhouse_model::events::{
    AnalyzeData, FileScanRequested, ImageFound, NewDirectoriesScanRequested, PersonFound,
    TranscodeRequested,
};
use playhouse_model::status::StatusMessage;
use playhouse_model::{Event, Heading, Timestamp, View, decode, encode};

use crate::Parser;
use crate::support::texts;

pub const FILTERS: Parser = Parser {
    name: "filters",
    seeds: views,
    check: check_view,
    words: "null|\\u0000|is_set|not_equals|before|less_than|birth_year|artist|T23:59:60Z|-009999",
    rounds: 3000,
};

pub const MESSAGES: Parser = Parser {
    name: "messages",
    seeds: messages,
    check: check_message,
    words: "null|[]|{}|\\u0000|\\ud800|\\\\x|\\\\u|1e999|.5",
    rounds: 3000,
};

fn views() -> Vec<Vec<u8>> {
    texts(&[
        r#"{"kind":"track","sorting":"name","filter":{"matching":"all","limit":5,"conditions":[
        {"field":"date_added","operator":"in_last_days","value":"30"},
        {"field":"last_played_at","operator":"after","value":"2024-05-31T20:15:00+02:00"}],
        "groups":[{"matching":"any","groups":[],"conditions":[
        {"field":"title","operator":"contains","value":"é"}]}]}}"#,
        r#"{"kind":"movie","filter":{"matching":"any","groups":[],"conditions":[
        {"field":"watched","operator":"equals","value":"TRUE"},
        {"field":"rating","operator":"greater_than","value":"7"}]}}"#,
    ])
}

fn check_view(input: &[u8]) -> bool {
    let Ok(view) = serde_json::from_slice::<View>(input) else { return false };
    let saved = serde_json::to_vec(&view).expect("a view can be saved");
    assert_eq!(serde_json::from_slice::<View>(&saved).expect("a saved view can be read"), view);
    if view.filter.check(view.kind).is_err() {
        return false;
    }
    let mut groups = vec![&view.filter];
    while let Some(group) = groups.pop() {
        groups.extend(&group.groups);
        for condition in &group.conditions {
            for now in [Timestamp::EPOCH, Timestamp::NEVER] {
                condition.test(view.kind, now).expect("a filter that was accepted can be run");
            }
        }
    }
    true
}

fn messages() -> Vec<Vec<u8>> {
    let messages = [
        r#"{"eventType":"NEW_DIRECTORIES_SCAN_REQUEST","within":["a","b/c"]}"#,
        r#"{"eventType":"FILE_SCAN_REQUESTED","path":"Am\\xE9lie.mkv","size":1,"modifiedNs":2}"#,
        r#"{"eventType":"IMAGE_FOUND","fileId":ID,"path":"a.jpg"}"#,
        r#"{"eventType":"ANALYZE_DATA","subject":{"item":ID}}"#,
        r#"{"eventType":"PERSON_FOUND","itemId":ID,
        "portrait":{"role":"cover","source":"nfo","url":"https://images.example/a"}}"#,
        r#"{"eventType":"TRANSCODE_REQUESTED","fileId":ID,"direct":true,"transcode":false,
        "maxHeight":720,"fromMs":0,"lengthMs":1,"keepUntil":2}"#,
        r#"{"type":"hello"}"#,
        r#"{"type":"command","content":{"node":"a","actor":"b","action":"pause"}}"#,
        r#"{"type":"queues","content":{"node":"a","at":1,
        "queues":{"app.ister.server.ImageFound.films":{"events":1,"consumers":2}}}}"#,
        r#"{"type":"node","content":{"node":"a","at":1,"transcodes":[],"supervisors":[{"name":"s",
        "actors":[{"name":"b","paused":false,"mailboxDepth":0,"processed":1,"failed":0,
        "restarts":0,"latency":{"p50Ms":0.5,"p95Ms":1,"p99Ms":2e3}}]}]}}"#,
    ];
    let id = r#""0190aaaa-bbbb-7ccc-8ddd-eeeeffff0000""#;
    messages.map(|message| message.replace(":ID", &format!(":{id}")).into()).into()
}

/// The events here have between them every shape of field.
fn check_message(input: &[u8]) -> bool {
    let readings = [
        check_event::<NewDirectoriesScanRequested>(input),
        check_event::<FileScanRequested>(input),
        check_event::<ImageFound>(input),
        check_event::<AnalyzeData>(input),
        check_event::<PersonFound>(input),
        check_event::<TranscodeRequested>(input),
    ];
    let events = readings.into_iter().filter(|&is_read| is_read).count();
    assert!(events <= 1);
    if let Ok(event) = decode::<FileScanRequested>(input) {
        event.path.text();
    }
    check_status(input) || events == 1
}

fn check_event<E: Event + PartialEq + std::fmt::Debug>(input: &[u8]) -> bool {
    let Ok(event) = decode::<E>(input) else { return false };
    let body = encode(&event);
    assert_eq!(Heading::of(&body).expect("a message has a heading").event_type, E::TYPE);
    assert_eq!(decode::<E>(&body).expect("a message can be read"), event);
    true
}

fn check_status(input: &[u8]) -> bool {
    let Ok(message) = serde_json::from_slice::<StatusMessage>(input) else { return false };
    let body = serde_json::to_vec(&message).expect("a message can be sent");
    let again: StatusMessage = serde_json::from_slice(&body).expect("a message can be read");
    // These two hold fractions, which serde_json does not read to the last bit.
    let is_inexact = matches!(message, StatusMessage::Node(_) | StatusMessage::Player(_));
    assert!(is_inexact || again == message);
    true
}
