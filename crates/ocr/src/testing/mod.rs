//! Generates picture subtitles whose words and times are known. Everything here panics on failure.

mod sup;

use std::fs;
use std::path::Path;

use playhouse_media::embedded::{Packet, PacketDump, extract_subtitles};
use playhouse_media::{Input, probe, testing};
use playhouse_model::StreamKind;
use tempfile::TempDir;

pub use self::sup::{Look, damage_sup, write_sup};
use crate::bitmap::Caption;
use crate::{OcrError, page, pgs, recognise, vobsub};

/// The start and end in milliseconds, and the words.
pub type Line<'a> = (i64, i64, &'a str);

pub const TEXT_WORDS: &str = "These words were written.";
pub const PICTURE_WORDS: &str = "These words were drawn.";

/// Writes a [`testing::video`] in Matroska with two English subtitle streams: SubRip as stream 2
/// and PGS as stream 3. They show [`TEXT_WORDS`] and [`PICTURE_WORDS`] from 1 s until 2.5 s.
pub fn subtitled_film(path: &Path, seconds: u32) {
    let folder = TempDir::new().expect("a temporary folder can be created");
    let [srt, sup] = ["in.srt", "in.sup"].map(|name| folder.path().join(name));
    fs::write(&srt, format!("1\n00:00:01,000 --> 00:00:02,500\n{TEXT_WORDS}\n"))
        .expect("the text can be written");
    write_sup(&sup, &[(1000, 2500, PICTURE_WORDS)], &Look::BLU_RAY);
    film_with(path, seconds, &[(&srt, "copy", "eng"), (&sup, "copy", "eng")]);
}

/// Writes a [`testing::video`] with subtitles from stream 2 on. Each is a file, an encoder such as
/// `copy` or `dvdsub`, and a language.
pub fn film_with(path: &Path, seconds: u32, subtitles: &[(&Path, &str, &str)]) {
    let mut inputs = Vec::new();
    // Without `-copyts`, ffmpeg would move the first picture to the start.
    let mut options = "-copyts -map 0 -map 1 -bf 0 -c:a ac3".to_owned();
    for (number, (file, encoder, language)) in subtitles.iter().enumerate() {
        // A PGS picture has no end of its own, and a VobSub picture needs one.
        inputs.extend((*encoder == "dvdsub").then_some("-fix_sub_duration"));
        inputs.extend(["-i", file.to_str().expect("the path is UTF-8")]);
        options += &format!(" -map {} -c:s:{number} {encoder}", number + 2);
        options += &format!(" -metadata:s:s:{number} language={language}");
    }
    inputs.extend(options.split(' '));
    testing::video(path, seconds, &inputs);
}

/// The cues of each subtitle stream of a film, all of which are pictures, in player time.
pub fn read_film(path: &Path, pictures_per_process: usize) -> Vec<Result<Vec<Packet>, OcrError>> {
    let ffmpeg = testing::ffmpeg();
    let folder = TempDir::new().expect("a temporary folder can be created");
    let info = probe(&ffmpeg, path).expect("the film can be probed");
    let streams = info.streams_of(StreamKind::Subtitle);
    let outputs: Vec<_> =
        streams.map(|it| (it, folder.path().join(it.index.to_string()))).collect();
    extract_subtitles(&ffmpeg, &Input::from(path), &outputs).expect("ffmpeg reads the film");
    let read = |(stream, dump)| {
        let cues = recognise(stream, &PacketDump::at(dump), folder.path(), pictures_per_process)?;
        let place = |cue: Packet| Packet {
            start: cue.start - info.start_ms,
            end: cue.end - info.start_ms,
            ..cue
        };
        Ok(cues.into_iter().map(place).collect())
    };
    outputs.into_iter().map(read).collect()
}

/// The PGM files that Tesseract would be given for a PGS stream, with their times.
pub fn pgs_pages(packets: impl Iterator<Item = Packet>) -> impl Iterator<Item = Packet> {
    pgs::captions(packets).flat_map(pages)
}

/// The same for VobSub.
pub fn vobsub_pages(
    header: &[u8],
    packets: impl Iterator<Item = Packet>,
) -> impl Iterator<Item = Packet> {
    vobsub::captions(header, packets).flat_map(pages)
}

fn pages(Caption { start, end, bitmaps }: Caption) -> Vec<Packet> {
    bitmaps.iter().filter_map(page::draw).map(|payload| Packet { start, end, payload }).collect()
}
