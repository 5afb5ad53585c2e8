//! Asks everything that the API can be asked.

use std::collections::BTreeMap;
use std::net::TcpStream;
use std::time::Duration;

use playhouse_api::Endpoint;
use tungstenite::Message;
use tungstenite::client::ClientRequestBuilder;

use super::schema::{Schema, UNKNOWN_ID};
use crate::harness::*;
use crate::household::Belongings;

/// Stands in an operation for the id that is tried.
pub const PROBE: &str = "<probe>";

/// Calls whose optional arguments only work together, which the schema does not tell.
const COMBINED_CALLS: [&str; 4] = [
    "createPlayQueue(input: { sourceType: ARTIST, sourceId: <probe>, rankKind: RECENTLY_ADDED })",
    "createPlayQueue(input: { sourceType: LIBRARY, sourceId: <probe>, shuffle: true })",
    "createPlayQueue(input: { sourceType: FILTER, filterKind: MOVIE, filter: { match: ALL }, libraryId: <probe> })",
    "createPlayQueue(input: { sourceType: FILTER, filterKind: MOVIE, filter: { match: ALL }, startId: <probe> })",
];

/// The caller's own valid id for an argument, so that a call gets as far as the id that is tried.
fn own_id(own: &Belongings, field: &str, argument: &str) -> String {
    let id = match argument {
        "playQueueId" => &own.queue["id"],
        "playQueueItemId" => &own.queue["currentItem"]["id"],
        "playlistId" => &own.playlist,
        "libraryId" => &own.library,
        "mediaId" => &own.film,
        "id" if field.contains("PlayQueue") => &own.queue["id"],
        "id" if field.to_lowercase().contains("playlist") => &own.playlist,
        "id" if field.contains("SavedView") => &own.view,
        _ => &json!(UNKNOWN_ID),
    };
    id.to_string()
}

/// The answers to all queries and subscriptions, asked widely and with no secret id, by call.
pub fn overview(client: &Client, schema: &Schema, own: &Belongings) -> BTreeMap<String, Value> {
    let mut answers = BTreeMap::new();
    for root in ["Query", "Subscription"] {
        for field in schema.fields(root).list() {
            let ids = |argument: &str| own_id(own, field["name"].text(), argument);
            // These say nothing until something happens. The tests of search and of playing
            // together make that happen.
            let waits = !field["args"].list().is_empty() || field["name"] == "libraryChanged";
            if root == "Subscription" && waits {
                continue;
            }
            for call in schema.calls(field, None, &ids) {
                let selection = schema.selection(field, 3);
                let reply =
                    send(client, &format!("{} {{ {call} {selection} }}", root.to_lowercase()));
                // A root field may refuse. Any other error would hide a part of the answer.
                let errors = reply["errors"].as_array().into_iter().flatten();
                let mut depths = errors.map(|error| error["path"].as_array().map(Vec::len));
                assert!(depths.all(|depth| depth == Some(1)), "{call} gave {reply}");
                answers.insert(call, reply);
            }
        }
    }
    answers
}

/// An operation for each place in which a root field takes an id, with the field's name.
pub fn probing_operations(schema: &Schema, root: &str, own: &Belongings) -> Vec<(String, String)> {
    let mut operations = Vec::new();
    for field in schema.fields(root).list() {
        let (name, selection) = (field["name"].text(), schema.selection(field, 1));
        let combined = COMBINED_CALLS.iter().filter(|call| call.starts_with(&format!("{name}(")));
        let mut calls: Vec<_> = combined.map(|call| (*call).to_owned()).collect();
        // A client makes up the ids of its devices, and is rightly told them again.
        let places = schema.id_arguments(&field["args"]).into_iter();
        for place in places.filter(|place| root != "Mutation" || place != "deviceId") {
            let ids = |argument: &str| {
                if argument == place { PROBE.to_owned() } else { own_id(own, name, argument) }
            };
            calls.extend(schema.calls(field, Some(&place), &ids));
        }
        let operation = |call| format!("{} {{ {call} {selection} }}", root.to_lowercase());
        operations.extend(calls.iter().map(|call| (name.to_owned(), operation(call))));
    }
    operations
}

/// The reply, or a subscription's first message, errors included.
pub fn send(client: &Client, operation: &str) -> Value {
    if !operation.starts_with("subscription") {
        return client.send(operation);
    }
    let host = client.url.trim_start_matches("http://");
    let stream = TcpStream::connect(host).unwrap();
    stream.set_read_timeout(Some(Duration::from_secs(20))).unwrap();
    stream.set_nodelay(true).unwrap();
    let request = ClientRequestBuilder::new(format!("ws://{host}/api/graphql").parse().unwrap());
    let (mut socket, _) =
        tungstenite::client(request.with_sub_protocol("graphql-transport-ws"), stream).unwrap();
    let mut exchange = |kind: &str, payload: Value| {
        let message = json!({ "type": kind, "id": "1", "payload": payload });
        socket.send(Message::text(message.to_string())).unwrap();
        let reply = socket.read().unwrap_or_else(|_| panic!("{operation} was left unanswered"));
        reply.to_text().unwrap().parse::<Value>().unwrap()["payload"].take()
    };
    let authorization = format!("Bearer {}", client.token.as_ref().unwrap());
    exchange("connection_init", json!({ "Authorization": authorization }));
    exchange("subscribe", json!({ "query": operation }))
}

/// The status and body of a route, with the id wherever a route may take one.
pub fn fetch(client: &Client, endpoint: &Endpoint, id: &str) -> Value {
    let parts = endpoint.path.split('/').map(|part| match part {
        "{index}" => "0",
        "{name}" => "master.m3u8",
        "{entry:.*}" => "OEBPS/chapter1.xhtml",
        _ if part.starts_with('{') => id,
        _ => part,
    });
    let address = format!("{}?bookId={id}", parts.collect::<Vec<_>>().join("/"));
    let mut request = client.request(endpoint.method.as_str().parse().unwrap(), &address);
    if endpoint.method != "GET" {
        request = request.json(&json!({ "bookId": id, "location": "start", "progress": 0.1 }));
    }
    // A route that refuses without reading the body cannot keep its connection.
    let response = request.header("Connection", "close").send().unwrap();
    json!([response.status().as_u16(), response.text().unwrap()])
}
