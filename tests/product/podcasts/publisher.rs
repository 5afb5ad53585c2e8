//! A web server on loopback that publishes feeds and episodes.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};

use playhouse_fetch::Site;
use strum::VariantArray;

use crate::harness::Home;

#[derive(Clone)]
pub enum Page {
    /// With an ETag, and in ranges.
    Whole(Vec<u8>),
    /// The connection ends after this many bytes of each answer.
    InPieces(Vec<u8>, usize),
    /// Sends the first half, and keeps the connection open.
    Stalling(Vec<u8>),
    /// Without a length.
    Streamed(Vec<u8>),
    Status(u16),
    Redirect(u16, String),
}

#[derive(Default)]
struct State {
    pages: HashMap<String, Page>,
    /// Each request's target, with the status of its answer.
    log: Vec<(String, u16)>,
}

pub struct Publisher {
    pub port: u16,
    state: Arc<Mutex<State>>,
}

impl Publisher {
    pub fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let publisher = Self { port: listener.local_addr().unwrap().port(), state: Arc::default() };
        let state = publisher.state.clone();
        std::thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let state = state.clone();
                std::thread::spawn(move || answer(&stream, &state));
            }
        });
        publisher
    }

    /// Takes a server online, with every service here so that nothing leaves the machine.
    pub fn stand_in_for_the_internet(&self, home: &mut Home) {
        let services =
            Site::VARIANTS.iter().map(|site| format!("{site}={}", self.url(&format!("/{site}"))));
        home.settings.extend([
            ("OFFLINE", "false".into()),
            ("SERVICE_URL", services.collect::<Vec<_>>().join(",")),
            // A scheduled refresh would upset the counts of requests.
            ("PODCAST_SCHEDULE", "0 0 29 2 *".into()),
        ]);
    }

    pub fn url(&self, path: &str) -> String {
        format!("http://127.0.0.1:{}{path}", self.port)
    }

    pub fn set(&self, path: &str, page: Page) {
        self.state.lock().unwrap().pages.insert(path.to_owned(), page);
    }

    pub fn put(&self, path: &str, content: impl Into<Vec<u8>>) {
        self.set(path, Page::Whole(content.into()));
    }

    /// The statuses given to requests whose target starts with `prefix`.
    pub fn answers(&self, prefix: &str) -> Vec<u16> {
        let log = &self.state.lock().unwrap().log;
        log.iter().filter(|(target, _)| target.starts_with(prefix)).map(|it| it.1).collect()
    }
}

fn answer(mut stream: &TcpStream, state: &Mutex<State>) -> Option<()> {
    let mut lines = BufReader::new(stream).lines().map_while(Result::ok);
    let target = lines.next()?.split(' ').nth(1)?.to_owned();
    let headers: HashMap<_, _> = (lines.by_ref())
        .map_while(|line| {
            line.split_once(": ").map(|(name, it)| (name.to_lowercase(), it.to_owned()))
        })
        .collect();
    let page = state.lock().unwrap().pages.get(target.split('?').next()?).cloned();
    let page = page.unwrap_or(Page::Status(404));
    let (status, head, body) = match &page {
        Page::Whole(content) | Page::InPieces(content, _) | Page::Stalling(content) => {
            conditional(content, &headers)
        }
        Page::Streamed(content) => (200, String::new(), &content[..]),
        Page::Status(status) => (*status, String::new(), &[][..]),
        Page::Redirect(status, to) => (*status, format!("Location: {to}\r\n"), &[][..]),
    };
    let length = match page {
        Page::InPieces(_, piece) => piece.min(body.len()),
        Page::Stalling(_) => body.len() / 2,
        _ => body.len(),
    };
    state.lock().unwrap().log.push((target, status));
    write!(stream, "HTTP/1.1 {status} Status\r\nConnection: close\r\n{head}\r\n").ok()?;
    stream.write_all(&body[..length]).ok()?;
    if matches!(page, Page::Stalling(_)) {
        lines.next();
    }
    Some(())
}

fn conditional<'a>(
    content: &'a [u8],
    headers: &HashMap<String, String>,
) -> (u16, String, &'a [u8]) {
    let mut hasher = DefaultHasher::new();
    content.hash(&mut hasher);
    let (tag, total) = (format!("\"{}\"", hasher.finish()), content.len());
    if headers.get("if-none-match") == Some(&tag) {
        return (304, String::new(), &[]);
    }
    let range = headers.get("range").filter(|_| headers.get("if-range") == Some(&tag));
    let start = range
        .map_or(0, |it| it.trim_start_matches("bytes=").trim_end_matches('-').parse().unwrap());
    let mut head =
        format!("ETag: {tag}\r\nAccept-Ranges: bytes\r\nContent-Length: {}\r\n", total - start);
    if range.is_some() {
        head += &format!("Content-Range: bytes {start}-{}/{total}\r\n", total - 1);
    }
    (if range.is_some() { 206 } else { 200 }, head, &content[start..])
}
