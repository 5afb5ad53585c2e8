//! From the packets of a stream to its cues.

use std::collections::HashMap;
use std::path::Path;
use std::{fs, io};

use itertools::Itertools;
use playhouse_media::embedded::{Packet, PacketDump};
use playhouse_model::Stream;
use xxhash_rust::xxh3::xxh3_128;

use crate::bitmap::Caption;
use crate::{Model, page, pgs, tesseract, vobsub};

/// Loading a model takes as long as reading several pictures.
pub const PICTURES_PER_PROCESS: usize = 200;
/// Many times those of a long film. It bounds the time that one stream can cost.
const MAX_CAPTIONS: usize = 30_000;
/// The same words after a gap of a frame are the same cue.
const LONGEST_FLICKER_MS: i64 = 45;

const PGS: &str = "hdmv_pgs_subtitle";
const VOBSUB: &str = "dvd_subtitle";

#[derive(Debug, thiserror::Error)]
pub enum OcrError {
    #[error("{0}")]
    Broken(&'static str),
    #[error(transparent)]
    Io(#[from] io::Error),
}

pub fn is_recognisable(stream: &Stream) -> bool {
    matches!(&*stream.codec, PGS | VOBSUB)
}

/// The cues of a picture stream, with UTF-8 as their payload. Pictures wait for their turn in a
/// folder inside `scratch`, and only one is in memory.
pub fn recognise(
    stream: &Stream,
    dump: &PacketDump,
    scratch: &Path,
    pictures_per_process: usize,
) -> Result<Vec<Packet>, OcrError> {
    let (header, mut packets) = (dump.header(), dump.packets()?.peekable());
    let has_packets = packets.peek().is_some();
    let captions: Box<dyn Iterator<Item = Caption>> = match &*stream.codec {
        PGS => Box::new(pgs::captions(packets)),
        _ => Box::new(vobsub::captions(&header, packets)),
    };
    let folder = tempfile::tempdir_in(scratch)?;
    let mut reader = Reader {
        folder: folder.path(),
        model: Model::of(stream),
        pictures_per_process,
        numbers: HashMap::new(),
        texts: Vec::new(),
    };
    let mut shown = Vec::new();
    for Caption { start, end, bitmaps } in captions {
        if shown.len() == MAX_CAPTIONS {
            return Err(OcrError::Broken("The stream has more pictures than any film."));
        }
        let pages = bitmaps.iter().filter_map(page::draw).map(|page| reader.add(&page));
        shown.push((start, end, pages.collect::<io::Result<Vec<_>>>()?));
    }
    if has_packets && shown.is_empty() {
        return Err(OcrError::Broken("The stream has no picture that can be decoded."));
    }
    reader.catch_up()?;
    let cues = shown.into_iter().map(|(start, end, pages)| {
        let texts = pages.into_iter().map(|number| &reader.texts[number]);
        Packet { start, end, payload: texts.filter(|text| !text.is_empty()).join("\n").into() }
    });
    Ok(joined(cues.filter(|cue| cue.start < cue.end && !cue.payload.is_empty())))
}

/// Some fades are a new picture for each step.
fn joined(cues: impl Iterator<Item = Packet>) -> Vec<Packet> {
    let join = |first: Packet, next: Packet| {
        if first.payload == next.payload && next.start <= first.end + LONGEST_FLICKER_MS {
            Ok(Packet { end: next.end, ..first })
        } else {
            Err((first, next))
        }
    };
    cues.coalesce(join).collect()
}

/// Numbers the distinct pages, and has them read in batches.
struct Reader<'a> {
    folder: &'a Path,
    model: Model,
    pictures_per_process: usize,
    numbers: HashMap<u128, usize>,
    /// By number. The pages that follow these are waiting in the folder.
    texts: Vec<String>,
}

impl Reader<'_> {
    fn waiting(&self) -> usize {
        self.numbers.len() - self.texts.len()
    }

    fn add(&mut self, page: &[u8]) -> io::Result<usize> {
        let hash = xxh3_128(page);
        if !self.numbers.contains_key(&hash) {
            fs::write(self.folder.join(self.waiting().to_string()), page)?;
            self.numbers.insert(hash, self.numbers.len());
        }
        if self.waiting() == self.pictures_per_process {
            self.catch_up()?;
        }
        Ok(self.numbers[&hash])
    }

    fn catch_up(&mut self) -> io::Result<()> {
        if self.waiting() > 0 {
            self.texts.extend(tesseract::read(self.folder, self.waiting(), self.model)?);
        }
        Ok(())
    }
}
