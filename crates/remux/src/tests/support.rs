//! Makes files, cuts them as a server would, and reads the result back.

use std::iter::once;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::Command;

use mp4_atom::{Decode, Moof, Moov, TrunSamples};
use playhouse_media::testing;
use playhouse_model::{MediaInfo, StreamKind};
use tempfile::TempDir;

use crate::Remuxer;

pub const POSITION_ZERO_US: i64 = 1_480_000;

pub struct Media {
    _folder: TempDir,
    pub path: PathBuf,
    pub info: MediaInfo,
}

impl Media {
    pub fn new(name: &str, write: impl FnOnce(&Path)) -> Self {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join(name);
        write(&path);
        let info = playhouse_media::probe(&testing::ffmpeg(), &path).unwrap();
        Self { _folder: folder, path, info }
    }

    /// `options` override those of [`testing::video`], and are separated by spaces.
    pub fn generate(name: &str, seconds: u32, options: &str) -> Self {
        let options: Vec<&str> = options.split_whitespace().collect();
        Self::new(name, |path| testing::video(path, seconds, &options))
    }

    /// The same streams in another file.
    pub fn copy(&self, name: &str, input_options: &str, output_options: &str) -> Self {
        let input = ["-i", self.path.to_str().unwrap(), "-map", "0", "-c", "copy"];
        let arguments = input_options.split_whitespace().chain(input);
        let arguments: Vec<&str> = arguments.chain(output_options.split_whitespace()).collect();
        Self::new(name, |path| testing::generate(path, &arguments))
    }

    pub fn remuxer(&self) -> Remuxer {
        Remuxer::open(&self.path, &self.info).unwrap()
    }

    pub fn shift_us(&self) -> i64 {
        POSITION_ZERO_US - self.info.start_ms * 1000
    }

    /// At every keyframe for video, and on a grid that suits no codec for audio.
    pub fn spans(&self, stream: u32) -> Vec<Range<i64>> {
        let cuts: Vec<i64> = match self.info.streams[stream as usize].kind {
            StreamKind::Video => {
                playhouse_media::keyframes(&testing::ffmpeg(), &self.path, &self.info).unwrap()
            }
            _ => {
                let start = self.info.start_ms * 1000;
                (start..start + self.info.duration_ms as i64 * 1000).step_by(700_001).collect()
            }
        };
        let bounds: Vec<i64> =
            once(i64::MIN).chain(cuts.into_iter().skip(1)).chain([i64::MAX]).collect();
        bounds.windows(2).map(|pair| pair[0]..pair[1]).collect()
    }

    /// Builds the segments last to first, and checks that they join.
    pub fn remux(&self, stream: u32) -> Remuxed {
        let remuxer = self.remuxer();
        let init = remuxer.init_segment(stream).unwrap();
        let spans = self.spans(stream).into_iter().enumerate().rev();
        let build = |(number, span)| remuxer.segment(stream, span, self.shift_us(), number as u32);
        let mut segments: Vec<Vec<u8>> = spans.map(|span| build(span).unwrap()).collect();
        segments.reverse();

        let mut packets: Vec<Packet> = Vec::new();
        for segment in &segments {
            let found = packets_of(segment);
            if let (Some(last), Some(first)) = (packets.last(), found.first()) {
                assert_eq!(last.decoded_at + last.duration, first.decoded_at, "{:?}", self.path);
            }
            assert!(found.first().is_none_or(|packet| packet.is_keyframe));
            packets.extend(found);
        }
        assert!(packets.iter().all(|it| it.duration > 0 && it.shown_at >= it.decoded_at));

        let path = self.path.with_file_name(format!("remuxed-{stream}.mp4"));
        std::fs::write(&path, [&init[..], &segments.concat()].concat()).unwrap();
        Remuxed { path, init, packets }
    }

    /// Checks that each stream decodes to the source's frames, at the source's times.
    pub fn assert_faithful(&self) -> Vec<Remuxed> {
        let remuxed: Vec<_> = self.info.streams.iter().map(|it| self.remux(it.index)).collect();
        let paths = once(&self.path).chain(remuxed.iter().map(|it| &it.path));
        let decoded = decode(&paths.collect::<Vec<_>>());
        assert_eq!(decoded.len(), 2 * remuxed.len());
        let (sources, results) = decoded.split_at(remuxed.len());
        for ((source, result), stream) in sources.iter().zip(results).zip(&self.info.streams) {
            let label = format!("{} in {:?}", stream.codec, self.path);
            assert_eq!(source.len(), result.len(), "{label}");
            // The source's audio times are rounded, and its codec delay too.
            let tolerance = if stream.kind == StreamKind::Video { 60 } else { 1600 };
            for (before, after) in source.iter().zip(result) {
                assert_eq!(before.hash, after.hash, "{label} at {}", before.time_us);
                let error = after.time_us - before.time_us - self.shift_us();
                assert!(error.abs() <= tolerance, "{label}: {error} off at {}", before.time_us);
            }
        }
        remuxed
    }
}

pub struct Remuxed {
    pub path: PathBuf,
    pub init: Vec<u8>,
    pub packets: Vec<Packet>,
}

impl Remuxed {
    pub fn moov(&self) -> Moov {
        let mut bytes = &self.init[..];
        mp4_atom::Ftyp::decode(&mut bytes).unwrap();
        Moov::decode(&mut bytes).unwrap()
    }

    /// The body of the first box of this kind.
    pub fn find_box(&self, kind: &[u8; 4]) -> Option<&[u8]> {
        let at = self.init.windows(4).position(|window| window == kind)?;
        let size = u32::from_be_bytes(*self.init[..at].last_chunk()?) as usize;
        Some(&self.init[at + 4..at - 4 + size])
    }
}

#[derive(Debug, PartialEq)]
pub struct Packet {
    pub decoded_at: i64,
    pub shown_at: i64,
    pub duration: i64,
    pub is_keyframe: bool,
    pub bytes: Vec<u8>,
}

pub fn packets_of(segment: &[u8]) -> Vec<Packet> {
    const NOT_SYNC: u32 = 1 << 16;
    let traf = Moof::decode(&mut &segment[..]).unwrap().traf.remove(0);
    let TrunSamples::Explicit(entries) = &traf.trun[0].samples else { return Vec::new() };
    let mut clock = traf.tfdt.unwrap().base_media_decode_time as i64;
    let mut payload = &segment[traf.trun[0].data_offset.unwrap() as usize..];
    let mut packets = Vec::new();
    for entry in entries {
        let duration = i64::from(entry.duration.unwrap());
        packets.push(Packet {
            decoded_at: clock,
            shown_at: clock + entry.cts.unwrap_or(0),
            duration,
            is_keyframe: entry.flags.unwrap() & NOT_SYNC == 0,
            bytes: payload.split_off(..entry.size.unwrap() as usize).unwrap().into(),
        });
        clock += duration;
    }
    assert!(payload.is_empty());
    packets
}

struct Frame {
    time_us: i64,
    hash: String,
}

/// The frames of every stream of every file, including those that only prime a decoder.
fn decode(paths: &[&PathBuf]) -> Vec<Vec<Frame>> {
    let mut command = Command::new(testing::ffmpeg().ffmpeg);
    command.args(["-v", "error", "-nostdin", "-copyts"]);
    for path in paths {
        command.args(["-flags2", "+skip_manual", "-threads", "1", "-i"]).arg(path);
    }
    for input in 0..paths.len() {
        command.args(["-map", &input.to_string()]);
    }
    command.args(["-fps_mode", "passthrough", "-enc_time_base:v", "1:1000000"]);
    let output = command.args(["-avoid_negative_ts", "disabled", "-f", "framemd5", "-"]).output();
    let output = output.unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr), "", "{paths:?}");

    let mut streams: Vec<(i64, Vec<Frame>)> = Vec::new();
    for line in String::from_utf8(output.stdout).unwrap().lines() {
        if line.starts_with("#tb") {
            streams.push((line.rsplit('/').next().unwrap().parse().unwrap(), Vec::new()));
        } else if !line.starts_with('#') {
            let fields: Vec<&str> = line.split(',').map(str::trim).collect();
            let (timescale, frames) = &mut streams[fields[0].parse::<usize>().unwrap()];
            let time_us = fields[2].parse::<i64>().unwrap() * 1_000_000 / *timescale;
            frames.push(Frame { time_us, hash: fields[5].into() });
        }
    }
    assert!(streams.iter().all(|(_, frames)| !frames.is_empty()));
    streams.into_iter().map(|(_, frames)| frames).collect()
}
