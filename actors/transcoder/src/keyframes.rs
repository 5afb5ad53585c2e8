//! The grids that depend on keyframes. A file's keyframes are stored, since finding them can mean
//! reading all of it.

use std::io;
use std::path::Path;
use std::sync::Arc;

use playhouse_hls::Grid;
use playhouse_media::Ffmpeg;

use crate::request::Source;

/// Holds a file for each media file, so a new version replaces the old. Its first line names the
/// version, its second lists the keyframes in microseconds, and its third says that it is whole.
const FOLDER: &str = "keyframes";
const LAST_LINE: &str = "\nend\n";

#[derive(Clone)]
pub struct VideoGrids {
    /// `None` if the keyframes cannot be read or do not allow a copy.
    pub copied: Option<Arc<Grid>>,
    pub encoded: Arc<Grid>,
}

impl VideoGrids {
    /// Blocks.
    pub fn read(ffmpeg: &Ffmpeg, cache_folder: &Path, source: &Source) -> Self {
        let folder = cache_folder.join(FOLDER);
        let keyframes = load(&folder, source).or_else(|| find(ffmpeg, &folder, source));
        let keyframes = keyframes.unwrap_or_default();
        Self {
            copied: Grid::for_copied_video(&source.info, &keyframes).map(Arc::new),
            encoded: Arc::new(Grid::for_encoded_video(&source.info, &keyframes)),
        }
    }
}

fn find(ffmpeg: &Ffmpeg, folder: &Path, source: &Source) -> Option<Vec<i64>> {
    let path = source.path.display();
    let keyframes = playhouse_media::keyframes(ffmpeg, source.input(), &source.info)
        .inspect_err(|error| tracing::warn!(%path, %error, "cannot read the keyframes"))
        .ok()?;
    if let Err(error) = store(folder, source, &keyframes) {
        tracing::warn!(%path, %error, "cannot store the keyframes");
    }
    Some(keyframes)
}

fn first_line(source: &Source) -> String {
    format!("version {}\n", source.version)
}

fn load(folder: &Path, source: &Source) -> Option<Vec<i64>> {
    let text = std::fs::read_to_string(folder.join(source.id.to_string())).ok()?;
    let times = text.strip_prefix(&first_line(source))?.strip_suffix(LAST_LINE)?;
    times.split(' ').map(|time| time.parse().ok()).collect()
}

fn store(folder: &Path, source: &Source, keyframes: &[i64]) -> io::Result<()> {
    let times: Vec<String> = keyframes.iter().map(i64::to_string).collect();
    let text = first_line(source) + &times.join(" ") + LAST_LINE;
    playhouse_cache::write_whole(&folder.join(source.id.to_string()), text.as_bytes())
}
