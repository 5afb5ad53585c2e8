//! Search. Each test runs on the embedded index and on a real Typesense.

mod finding;
mod following;

use crate::harness::*;

#[derive(Clone, Copy, PartialEq)]
enum Backend {
    Embedded,
    Typesense,
}

/// Makes tests for each index out of `fn name(engine: Engine, backend: Backend)`.
macro_rules! on_both_indexes {
    ($($name:ident),+) => {$(
        mod $name {
            use super::*;

            #[test]
            fn embedded_on_sqlite() {
                $name(Engine::Sqlite, Backend::Embedded);
            }

            #[test]
            fn typesense_on_postgres() {
                $name(Engine::Postgres, Backend::Typesense);
            }
        }
    )+};
}
use on_both_indexes;

/// Starts a Typesense for `home`, if that is the backend.
fn install(home: &mut Home, backend: Backend) -> Option<Service> {
    let typesense = (backend == Backend::Typesense).then(|| Service::new("typesense"))?;
    home.settings.push(("TYPESENSE_URL", format!("http://127.0.0.1:{}", typesense.port)));
    home.settings.push(("TYPESENSE_KEY", "test".into()));
    eventually("Typesense is ready", || {
        ask_typesense(&typesense, reqwest::Method::GET, "/health")["ok"].as_bool()?.then_some(())
    });
    Some(typesense)
}

fn ask_typesense(typesense: &Service, method: reqwest::Method, path: &str) -> Value {
    let client = Client::new(&format!("http://127.0.0.1:{}", typesense.port), None);
    let reply = client.request(method, path).header("X-TYPESENSE-API-KEY", "test").send();
    reply.and_then(|reply| reply.json()).unwrap_or_default()
}

/// Each result as its type and name, or `None` if the search is refused.
fn try_search(client: &Client, term: &str, arguments: &str) -> Option<Vec<String>> {
    let named = ["Movie", "Show", "Episode", "Person", "Album", "Track", "Book"];
    let fields = named.map(|kind| format!("... on {kind} {{ name{kind}: name }}")).join(" ");
    let call = format!("search(term: {} {arguments})", json!(term));
    let reply = client.send(&format!("{{ {call} {{ __typename {fields} }} }}"));
    let line = |result: &Value| {
        let kind = result["__typename"].text();
        format!("{kind} {}", result[format!("name{kind}")].as_str().unwrap_or_default())
    };
    Some(reply["data"]["search"].as_array()?.iter().map(line).collect())
}

#[track_caller]
fn search(client: &Client, term: &str) -> Vec<String> {
    try_search(client, term, "").unwrap_or_else(|| panic!("the search for {term} was refused"))
}

#[track_caller]
fn await_results(client: &Client, term: &str, wanted: &[&str]) {
    eventually(&format!("{term} finds {wanted:?}"), || {
        (try_search(client, term, "")? == wanted).then_some(())
    });
}
