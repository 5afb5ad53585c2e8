use reqwest::Method;
use reqwest::blocking::{RequestBuilder, Response};

use super::{JsonExt, PATIENCE, Value, eventually, json};

#[derive(Clone)]
pub struct Client {
    http: reqwest::blocking::Client,
    pub url: String,
    pub token: Option<String>,
}

impl Client {
    pub fn new(url: &str, token: Option<String>) -> Self {
        playhouse_api::install_cryptography();
        let http =
            reqwest::blocking::Client::builder().no_proxy().timeout(PATIENCE).build().unwrap();
        Self { http, url: url.to_owned(), token }
    }

    pub fn request(&self, method: Method, path: &str) -> RequestBuilder {
        let request = self.http.request(method, format!("{}{path}", self.url));
        match &self.token {
            Some(token) => request.bearer_auth(token),
            None => request,
        }
    }

    pub fn get(&self, path: &str) -> Response {
        self.request(Method::GET, path).send().unwrap()
    }

    /// The whole reply, errors included.
    pub fn send(&self, operation: &str) -> Value {
        self.try_send(operation).unwrap()
    }

    pub fn try_send(&self, operation: &str) -> reqwest::Result<Value> {
        self.request(Method::POST, "/api/graphql")
            .json(&json!({ "query": operation }))
            .send()?
            .json()
    }

    /// The data of a whole answer. `None` while the server is away or unwell.
    pub fn try_data(&self, operation: &str) -> Option<Value> {
        let mut reply = self.try_send(operation).ok().filter(|reply| reply["errors"].is_null())?;
        Some(reply["data"].take()).filter(Value::is_object)
    }

    /// The addresses of the segments of a file's first transcoded variant.
    pub fn encoded_segments(&self, file: &Value) -> Option<Vec<String>> {
        let entries = |path: &str| {
            let playlist = self.request(Method::GET, path).send().ok()?.error_for_status().ok()?;
            let text = playlist.text().ok()?;
            let names = text.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
            Some(names.map(|name| format!("/api/hls/{}/{name}", file.text())).collect::<Vec<_>>())
        };
        entries(entries(&format!("/api/hls/{}/master.m3u8?direct=false", file.text()))?.first()?)
    }

    /// The value of the operation's one field.
    #[track_caller]
    pub fn ask(&self, operation: &str) -> Value {
        let reply = self.send(operation);
        assert!(reply["errors"].is_null() && reply["data"].is_object(), "{operation} gave {reply}");
        reply["data"].as_object().unwrap().values().next().unwrap().clone()
    }

    /// The classification of the operation's first error, or null.
    pub fn refusal(&self, operation: &str) -> Value {
        self.send(operation)["errors"][0]["extensions"]["classification"].clone()
    }

    /// The first 200 of a paged list, by name.
    #[track_caller]
    pub fn all(&self, list: &str, fields: &str) -> Value {
        let arguments = "size: 200, sorting: NAME, sortingOrder: ASCENDING";
        self.ask(&format!("{{ {list}({arguments}) {{ content {{ {fields} }} }} }}"))["content"]
            .take()
    }

    pub fn names(&self, list: &str) -> Value {
        self.all(list, "name").each("/name")
    }

    /// Each listed problem as its file's name and its kind.
    pub fn problems(&self) -> Vec<String> {
        let page = self.ask("{ fileProblems(size: 200) { content { path kind } } }");
        let line = |problem: &Value| {
            format!(
                "{} {}",
                problem["path"].text().rsplit('/').next().unwrap(),
                problem["kind"].text()
            )
        };
        page["content"].list().iter().map(line).collect()
    }

    /// The actor of a queue, which is named without its prefix.
    pub fn actor(&self, node: &str, queue: &str) -> Value {
        let tree: Value = self.get("/api/admin/actors").json().unwrap();
        let mut actors = tree["nodes"].named(node)["supervisors"]
            .list()
            .iter()
            .flat_map(|supervisor| supervisor["actors"].list());
        actors.find(|actor| actor["queue"] == format!("app.ister.server.{queue}")).unwrap().clone()
    }

    /// Asks twice, as an event on its way from a broker is in no queue and no mailbox.
    pub fn await_scan(&self) {
        let has_ended = || (0..2).all(|_| self.ask("{ scanning }") == false);
        eventually("the scan ends", || has_ended().then_some(()));
    }

    /// Waits until a search for `term` finds something of that GraphQL type first.
    pub fn await_found(&self, term: &str, found: &str) {
        let query = format!("{{ search(term: {}) {{ __typename }} }}", json!(term));
        let first = || self.send(&query)["data"]["search"][0]["__typename"].clone();
        eventually(&format!("{term} is found"), || (first() == found).then_some(()));
    }

    pub fn rescan(&self) {
        self.ask("mutation { scanLibrary }");
        self.await_scan();
    }

    pub fn stream_token(&self) -> String {
        self.ask("mutation { createStreamToken { token } }")["token"].text().to_owned()
    }

    /// Opens a film or a show, where the user left off.
    pub fn open(&self, source_type: &str, id: &Value) -> Value {
        let fields = "id progressInMilliseconds currentItem { id episode { number } }";
        self.ask(&format!("mutation {{ createPlayQueue(input: {{ sourceType: {source_type}, sourceId: {id} }}) {{ {fields} }} }}"))
    }

    /// `mutation { CALL }`
    #[track_caller]
    pub fn run(&self, call: &str) -> Value {
        self.ask(&format!("mutation {{ {call} }}"))
    }

    #[track_caller]
    pub fn id_of(&self, list: &str, name: &str) -> Value {
        self.all(list, "id name").named(name)["id"].clone()
    }

    #[track_caller]
    pub fn library(&self, name: &str) -> Value {
        self.ask("{ libraries { id name } }").named(name)["id"].clone()
    }

    /// A heartbeat for the queue's current item, with further `arguments`.
    #[track_caller]
    pub fn beat(&self, queue: &Value, position_ms: u32, arguments: &str) {
        let (id, item) = (&queue["id"], &queue["currentItem"]["id"]);
        let place =
            format!("id: {id}, playQueueItemId: {item}, progressInMilliseconds: {position_ms}");
        assert_eq!(self.run(&format!("updatePlayQueue({place} {arguments}) {{ id }}"))["id"], *id);
    }

    #[track_caller]
    pub fn play_to(&self, queue: &Value, position_ms: u32) {
        self.beat(queue, position_ms, "");
    }
}
