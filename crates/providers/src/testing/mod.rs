//! A loopback stand-in for every service, with a small catalogue of invented works.

mod books;
mod music;
mod video;
mod wikimedia;

use std::collections::HashMap;
use std::io::{self, BufRead, BufReader, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use itertools::Itertools;
use parking_lot::Mutex;
use percent_encoding::percent_decode_str;
use playhouse_fetch::Site;
use playhouse_naming::match_key;
use serde_json::{Value, json};
use strum::VariantArray;
use url::Url;

pub use self::music::{ALBUM_ID, ARTIST_ID, RELEASE_ID};

pub const TMDB_KEY: &str = "0123456789abcdef0123456789abcdef";
pub const TMDB_TOKEN: &str = "eyJtest.read.token";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Trouble {
    TooMany,
    Unavailable,
    /// The connection is closed unanswered.
    Silence,
    /// Successes that are not the service's: by turns, JSON and a web page.
    Garbage,
}

#[derive(Default)]
struct State {
    requests: Vec<(Instant, String)>,
    trouble: Option<Trouble>,
    is_stopped: bool,
}

/// Stops when dropped.
pub struct Mock {
    address: SocketAddr,
    state: Arc<Mutex<State>>,
    accepting: Option<JoinHandle<()>>,
}

impl Mock {
    pub const TMDB_KEY: &str = TMDB_KEY;

    pub fn start() -> Self {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).expect("a loopback port");
        let address = listener.local_addr().expect("a bound address");
        let state = Arc::<Mutex<State>>::default();
        let shared = state.clone();
        let accepting = thread::spawn(move || {
            for stream in listener.incoming().flatten().take_while(|_| !shared.lock().is_stopped) {
                let state = shared.clone();
                thread::spawn(move || serve(&stream, &state));
            }
        });
        Self { address, state, accepting: Some(accepting) }
    }

    pub fn base_urls(&self) -> HashMap<Site, String> {
        let base = |site| {
            let language = if site == Site::Wikipedia { "/{lang}" } else { "" };
            format!("http://{}/{site}{language}", self.address)
        };
        Site::VARIANTS.iter().map(|&site| (site, base(site))).collect()
    }

    /// As `PLAYHOUSE_SERVICE_URL` takes them.
    pub fn service_urls(&self) -> String {
        self.base_urls().iter().map(|(site, url)| format!("{site}={url}")).join(",")
    }

    /// Each with its path, which starts with the site's name, and its query.
    pub fn requests(&self) -> Vec<(Instant, String)> {
        self.state.lock().requests.clone()
    }

    pub fn set_trouble(&self, trouble: Option<Trouble>) {
        self.state.lock().trouble = trouble;
    }
}

impl Drop for Mock {
    fn drop(&mut self) {
        self.state.lock().is_stopped = true;
        // The listener notices only when a connection wakes it.
        if let (Ok(_), Some(accepting)) = (TcpStream::connect(self.address), self.accepting.take())
        {
            accepting.join().ok();
        }
    }
}

struct Request {
    url: Url,
    bearer: Option<String>,
}

impl Request {
    /// Empty when absent.
    fn parameter(&self, name: &str) -> String {
        let found = self.url.query_pairs().find(|(key, _)| key == name);
        found.map(|(_, value)| value.into_owned()).unwrap_or_default()
    }

    fn searches_for(&self, parameter: &str, title: &str) -> bool {
        let words = self.parameter(parameter);
        !words.is_empty() && match_key(title).contains(&match_key(&words))
    }

    fn link(&self, path: &str) -> String {
        format!("{}/{path}", self.url.origin().ascii_serialization())
    }
}

struct Response {
    status: u16,
    header: String,
    body: Vec<u8>,
}

impl Response {
    fn new(status: u16, header: impl Into<String>, body: impl Into<Vec<u8>>) -> Self {
        Self { status, header: header.into(), body: body.into() }
    }

    fn json(status: u16, body: &Value) -> Self {
        Self::new(status, "Content-Type: application/json", body.to_string())
    }

    fn ok(body: Value) -> Option<Self> {
        Some(Self::json(200, &body))
    }

    fn redirect(status: u16, to: &str) -> Option<Self> {
        Some(Self::new(status, format!("Location: {to}"), ""))
    }

    fn picture(file: &str) -> Option<Self> {
        Some(if file.ends_with(".png") {
            Self::new(200, "Content-Type: image/png", include_bytes!("picture.png"))
        } else {
            Self::new(200, "Content-Type: image/jpeg", include_bytes!("picture.jpg"))
        })
    }
}

fn about(title: &str, language: &str) -> Option<String> {
    match language.split('-').next() {
        Some("en" | "") => Some(format!("About {title}.")),
        Some("nl") => Some(format!("Over {title}.")),
        _ => None,
    }
}

fn serve(mut stream: &TcpStream, state: &Mutex<State>) -> io::Result<()> {
    stream.set_read_timeout(Some(Duration::from_secs(30)))?;
    let lines = BufReader::new(stream).lines().map_while(Result::ok);
    let head = lines.take_while(|line| !line.is_empty()).collect_vec();
    let Some(target) = head.first().and_then(|line| line.split(' ').nth(1)) else { return Ok(()) };
    let url = format!("http://{}{target}", stream.local_addr()?);
    let request = Request {
        url: url.parse().map_err(io::Error::other)?,
        bearer: head.iter().find_map(|line| Some(line.split_once(": Bearer ")?.1.to_owned())),
    };
    let (trouble, count) = {
        let mut state = state.lock();
        state.requests.push((Instant::now(), target.to_owned()));
        (state.trouble, state.requests.len())
    };
    let Response { status, header, body } = match trouble {
        Some(Trouble::Silence) => return Ok(()),
        Some(Trouble::TooMany) => Response::new(429, "Retry-After: 1", "Too many requests"),
        Some(Trouble::Unavailable) => Response::json(503, &json!({"error": "Try again later"})),
        Some(Trouble::Garbage) => match count % 3 {
            0 => Response::new(200, "Content-Type: text/html", "<html>Sign in</html>"),
            1 => Response::json(200, &json!({})),
            _ => Response::json(200, &json!({"error": {"code": "internal_api_error"}})),
        },
        None => route(&request).unwrap_or(Response::json(404, &json!({"error": "Not Found"}))),
    };
    let length = body.len();
    let head = format!(
        "HTTP/1.1 {status} Mock\r\n{header}\r\nContent-Length: {length}\r\nConnection: close\r\n\r\n"
    );
    stream.write_all(&[head.into_bytes(), body].concat())
}

fn route(request: &Request) -> Option<Response> {
    let segments = request.url.path_segments()?;
    let segments = segments.map(|it| percent_decode_str(it).decode_utf8_lossy()).collect_vec();
    let segments = segments.iter().map(|segment| &**segment).collect_vec();
    let (site, path) = segments.split_first()?;
    match (site.parse().ok()?, path) {
        (_, ["pictures", .., file]) | (Site::TmdbImages, [_, file]) => Response::picture(file),
        (Site::Tmdb, _) => Some(video::tmdb(request, path)),
        (Site::Tvmaze, _) => video::tvmaze(request, path),
        (Site::Musicbrainz, _) => music::musicbrainz(request, path),
        (Site::CoverArtArchive, _) => music::cover_art_archive(path),
        (Site::OpenLibrary, _) => books::open_library(request, path),
        (Site::OpenLibraryCovers, _) => books::covers(path),
        (Site::Wikidata, _) => wikimedia::wikidata(request, path),
        (Site::Wikipedia, _) => wikimedia::wikipedia(request, path),
        _ => None,
    }
}
