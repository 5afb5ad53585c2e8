//! A user without access learns nothing of a restricted library: no ids, counts, people or images.

pub mod schema;
mod sweep;

use std::collections::{BTreeMap, BTreeSet};

use playhouse_api::{Access, endpoints};

use self::schema::{Schema, UNKNOWN_ID};
use self::sweep::{PROBE, fetch, overview, probing_operations, send};
use crate::harness::*;
use crate::household::{Belongings, add_libraries, use_libraries};
use crate::podcasts::{Publisher, add_podcast};

on_both_engines!(a_restricted_library_looks_absent);

/// Starts every name in the restricted libraries.
const SECRET: &str = "Secret";
/// They tell everyone how busy the server is, so they change from one moment to the next.
const ACTIVITY: [&str; 2] = ["serverActivity", "serverActivitySnapshot"];
/// Parts of other things, whose ids no user's argument takes.
const DETAILS: [&str; 6] =
    ["Credit", "Directory", "Image", "MediaFileStream", "Metadata", "TrackCredit"];

/// The ids in some answers, by the name of their type.
type IdsByType = BTreeMap<String, BTreeSet<String>>;

fn collect_ids(value: &Value, known: &str, found: &mut IdsByType) {
    if let Some(id) =
        value["id"].as_str().filter(|id| id.len() == UNKNOWN_ID.len() && !known.contains(id))
    {
        found.entry(value["__typename"].text().to_owned()).or_default().insert(id.to_owned());
    }
    let fields = value.as_object().into_iter().flat_map(|object| object.values());
    for inner in fields.chain(value.as_array().into_iter().flatten()) {
        collect_ids(inner, known, found);
    }
}

#[derive(Default)]
struct Secrets {
    ids: BTreeSet<String>,
    /// The ids to try as arguments: one of each type, and all libraries.
    probes: BTreeSet<String>,
    /// What routes take, where each format has its own.
    files_and_books: BTreeSet<String>,
}

impl Secrets {
    fn add(&mut self, found: IdsByType) {
        for (kind, ids) in found {
            let tried =
                if kind == "Library" { ids.len() } else { usize::from(!DETAILS.contains(&&*kind)) };
            self.probes.extend(ids.iter().take(tried).cloned());
            if ["MediaFile", "Image", "Book"].contains(&&*kind) {
                self.files_and_books.extend(ids.clone());
            }
            self.ids.extend(ids);
        }
    }

    /// The first secret in an answer, with the text around it. It may repeat the id `asked` for.
    fn told_in(&self, answer: &Value, asked: &str) -> Option<String> {
        let text = answer.to_string().replace(asked, PROBE).to_lowercase();
        let at = text
            .find(&SECRET.to_lowercase())
            .or_else(|| self.ids.iter().find_map(|id| text.find(id)))?;
        Some(text[text.floor_char_boundary(at.saturating_sub(150))..].chars().take(250).collect())
    }

    /// How the first of the `probes` is answered otherwise than an id that nothing has.
    fn betrayed_by(
        &self,
        probes: &BTreeSet<String>,
        ask: impl Fn(&str) -> Value,
    ) -> Option<String> {
        let outline =
            |answer: &Value, id| without_ids_and_times(&answer.to_string().replace(id, PROBE));
        let absent = outline(&ask(UNKNOWN_ID), UNKNOWN_ID);
        // What is for admins is refused before any id is read, so one try says all.
        let tries = if absent.contains("FORBIDDEN") { 1 } else { probes.len() };
        probes.iter().take(tries).find_map(|id| {
            let answer = ask(id);
            let differs = outline(&answer, id) != absent;
            self.told_in(&answer, id).or_else(|| differs.then(|| format!("{answer}, not {absent}")))
        })
    }

    fn betrayed_by_fields(
        &self,
        client: &Client,
        operations: Vec<(String, String)>,
    ) -> BTreeMap<String, String> {
        let mut found = BTreeMap::new();
        for (name, operation) in operations {
            let ask = |id: &str| send(client, &operation.replace(PROBE, &json!(id).to_string()));
            if !found.contains_key(&name)
                && let Some(how) = self.betrayed_by(&self.probes, ask)
            {
                found.insert(name, format!("{operation} gave {how}"));
            }
        }
        found
    }

    fn betrayed_by_routes(&self, client: &Client) -> BTreeMap<String, String> {
        let found = endpoints().into_iter().filter_map(|endpoint| {
            let ask = |id: &str| fetch(client, &endpoint, id);
            let how = match endpoint.access {
                // They do not know who asks, and some tell the time.
                Access::Public => self.told_in(&ask(UNKNOWN_ID), UNKNOWN_ID),
                _ => self.betrayed_by(&self.files_and_books, ask),
            };
            Some((format!("{} {}", endpoint.method, endpoint.path), how?))
        });
        found.collect()
    }

    fn told_by(&self, answers: &BTreeMap<String, Value>) -> BTreeMap<String, String> {
        let told =
            |(call, answer): (&String, _)| Some((call.clone(), self.told_in(answer, UNKNOWN_ID)?));
        answers.iter().filter_map(told).collect()
    }
}

/// Two calls that succeed make things with different ids, at different times.
fn without_ids_and_times(json: &str) -> String {
    let varies = |part: &str| {
        part.matches('-').count() >= 2
            && part.chars().all(|it| it.is_ascii_hexdigit() || "-:.TZ".contains(it))
    };
    json.split('"').filter(|part| !varies(part)).collect()
}

/// The path to the first place where two answers differ.
fn difference(before: &Value, after: &Value) -> Option<String> {
    match (before, after) {
        _ if before == after => None,
        (Value::Object(fields), Value::Object(_)) => fields
            .iter()
            // These are made in the background, after a scan has ended.
            .filter(|(name, _)| !["blurHash", "hasPreviews"].contains(&name.as_str()))
            .filter(|(name, _)| !name.starts_with("crop"))
            .find_map(|(name, value)| Some(format!("/{name}{}", difference(value, &after[name])?))),
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            old.iter().zip(new).find_map(|(old, new)| difference(old, new))
        }
        _ => Some(format!(" was {:.200} and is {:.200}", before.to_string(), after.to_string())),
    }
}

fn a_restricted_library_looks_absent(engine: Engine) {
    let (mut home, publisher) = (Home::new(engine), Publisher::start());
    publisher.stand_in_for_the_internet(&mut home);
    let (server, admin) = home.serve();
    let user = server.client(Some(home.add_user("user", &[])));
    let schema = Schema::of(&admin);

    // What the user sees before the restricted libraries exist is what they must see afterwards.
    add_libraries(&home, &admin, "Open");
    let (admins, own) = (use_libraries(&admin, "Open"), use_libraries(&user, "Open"));
    let before = overview(&user, &schema, &own);
    let known = json!([before, overview(&admin, &schema, &admins)]).to_string();

    let mut libraries = add_libraries(&home, &admin, SECRET);
    // There is one library of podcasts, so there is no open one.
    libraries.push(add_podcast(&publisher, &admin, SECRET));
    let (hidden, lost) = (use_libraries(&admin, SECRET), use_libraries(&user, SECRET));
    let mut secrets = Secrets::default();
    let seen_by_admin = overview(&admin, &schema, &hidden);
    for answers in [&seen_by_admin, &overview(&user, &schema, &own)] {
        let mut found = IdsByType::new();
        collect_ids(&json!(answers), &known, &mut found);
        secrets.add(found);
    }
    let queue =
        [("PlayQueue", &hidden.queue["id"]), ("PlayQueueItem", &hidden.queue["currentItem"]["id"])];
    secrets.add(queue.map(|(kind, id)| (kind.to_owned(), [id.text().to_owned()].into())).into());
    for library in &libraries {
        admin.run(&format!("setLibraryVisibleToAll(libraryId: {library}, visibleToAll: false)"));
    }

    admin.play_to(&hidden.queue, 6000);
    let after = overview(&user, &schema, &own);
    let mut leaks = secrets.told_by(&after);
    // Sessions lapse with time, and hold no totals.
    for (call, answer) in
        before.iter().filter(|(call, _)| !ACTIVITY.contains(&&***call) && *call != "nowPlaying")
    {
        leaks.extend(difference(answer, &after[call]).map(|how| (format!("{call} changed"), how)));
    }
    admin.play_to(&hidden.queue, 6000);
    leaks.extend(secrets.betrayed_by_routes(&user));
    for root in ["Subscription", "Query", "Mutation"] {
        leaks.extend(secrets.betrayed_by_fields(&user, probing_operations(&schema, root, &own)));
    }
    for (name, operation) in
        schema.root_operations().into_iter().filter(|(name, _)| name != "signOut")
    {
        leaks.extend(secrets.told_in(&user.send(&operation), UNKNOWN_ID).map(|how| (name, how)));
    }
    // No mutation has fetched a secret into the user's own things.
    leaks.extend(secrets.told_by(&overview(&user, &schema, &own)));
    assert!(leaks.is_empty(), "{leaks:#?}");

    queues_stay_without_their_items(&admin, &user, &schema, &secrets, [&hidden, &lost]);

    let told = secrets.told_by(&seen_by_admin);
    for call in ["libraries", "persons", "watchlist", "recentlyWatched", "playlists", "nowPlaying"]
    {
        assert!(told.contains_key(call), "{call} shows the admin no secret");
    }
    the_sweep_finds_what_a_grant_opens(&admin, &user, &schema, &secrets, &own, &libraries);
}

/// The protocol's two exceptions: one's own queue, and one that is shared and whose id one has.
fn queues_stay_without_their_items(
    admin: &Client,
    user: &Client,
    schema: &Schema,
    secrets: &Secrets,
    [shared, own]: [&Belongings; 2],
) {
    let id = &shared.queue["id"];
    admin.play_to(&shared.queue, 6000);
    admin.run(&format!("setSessionSharing(playQueueId: {id}, controlScope: EVERYONE)"));
    let follow =
        format!(r#"followPlayQueue(playQueueId: {id}, deviceId: "{UNKNOWN_ID}", active: true)"#);
    assert_eq!(user.run(&follow), "NO_LIBRARY_ACCESS");
    let selection = schema.selection(schema.fields("Query").named("getPlayQueue"), 3);
    for id in [id, &own.queue["id"]] {
        let mut queue = user.ask(&format!("{{ getPlayQueue(id: {id}) {selection} }}"));
        assert_eq!(queue["playQueueItems"].each("/accessible"), json!([false]));
        let entry = queue["currentItemId"].take();
        let queue = queue.to_string().replace(entry.text(), "");
        assert_eq!(secrets.told_in(&json!(queue), id.text()), None);
    }
}

/// The control: silence means something only if the same questions can get answers.
fn the_sweep_finds_what_a_grant_opens(
    admin: &Client,
    user: &Client,
    schema: &Schema,
    secrets: &Secrets,
    own: &Belongings,
    libraries: &[Value],
) {
    let id = &user.ask("{ me { id } }")["id"];
    for library in libraries {
        admin.run(&format!(
            "setUserLibraryAccess(userId: {id}, libraryId: {library}, granted: true)"
        ));
    }
    let routes = secrets.betrayed_by_routes(user);
    for endpoint in endpoints()
        .iter()
        .filter(|it| matches!(it.access, Access::Media | Access::Original | Access::Reader))
    {
        let route = format!("{} {}", endpoint.method, endpoint.path);
        assert!(routes.contains_key(&route), "{route} never gets a valid request");
    }
    let writes =
        ["createPlayQueue", "addPlayQueueItem", "addPlaylistItem", "setRating", "setWatched"];
    let mut operations = probing_operations(schema, "Query", own);
    operations.extend(probing_operations(schema, "Mutation", own));
    operations.retain(|(name, _)| name.ends_with("ById") || writes.contains(&&**name));
    let expected: BTreeSet<_> = operations.iter().map(|(name, _)| name.clone()).collect();
    assert_eq!(
        secrets.betrayed_by_fields(user, operations).into_keys().collect::<BTreeSet<_>>(),
        expected
    );
}
