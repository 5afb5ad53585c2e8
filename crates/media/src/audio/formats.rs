//! Reads each audio format in process, and names its sound as ffprobe does.

use std::io::{self, Read, Seek};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use lofty::aac::AacFile;
use lofty::ape::ApeFile;
use lofty::config::{ParseOptions, ParsingMode};
use lofty::file::{AudioFile, FileType};
use lofty::flac::FlacFile;
use lofty::iff::aiff::{AiffCompressionType, AiffFile, AiffProperties};
use lofty::iff::wav::{WavFile, WavFormat, WavProperties};
use lofty::mp4::Mp4File;
use lofty::mpeg::{Layer, MpegFile};
use lofty::ogg::{OggPictureStorage, OpusFile, VorbisFile};
use lofty::probe::Probe;
use lofty::wavpack::WavPackFile;
use playhouse_model::{MediaInfo, Stream, StreamKind};

use super::adts;
use super::contents::Contents;
use crate::codec_config::OPUS_SAMPLE_RATE;
use crate::codec_string;
use crate::source::{Oddity, Reader, Source};

/// An Ogg file that seems to hold less is probably a recording of a broadcast, whose clock does
/// not start at zero.
const MIN_OGG_BYTES_PER_SECOND: u64 = 500;

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Describe,
    TakeCover,
}

/// The file's tags, and its sound unless that takes a probe of the container.
pub fn read(
    source: &mut Source,
    purpose: Purpose,
) -> Result<(Contents, Option<MediaInfo>), Oddity> {
    let length = source.whole().len();
    // lofty asserts things about its input that damaged files can violate.
    catch_unwind(AssertUnwindSafe(|| read_file(&mut source.reader(), length, purpose)))
        .unwrap_or(Err(Oddity::Unsupported("a file that upsets the tag reader")))
}

fn read_file(
    reader: &mut Reader,
    length: u64,
    purpose: Purpose,
) -> Result<(Contents, Option<MediaInfo>), Oddity> {
    let mut options = ParseOptions::new()
        .parsing_mode(ParsingMode::Relaxed)
        .read_properties(purpose == Purpose::Describe);
    let mut contents = Contents::default();
    let is_plausible_ogg =
        |info: &MediaInfo| info.duration_ms / 1000 <= length / MIN_OGG_BYTES_PER_SECOND;
    let info = match file_type(reader)? {
        FileType::Mpeg => {
            let mut file: MpegFile = parse(reader, options)?;
            contents.add_id3v2(file.remove_id3v2());
            contents.add_ape(file.remove_ape());
            contents.add_basic(file.remove_id3v1());
            let sound = file.properties();
            let codec = match sound.layer() {
                Layer::Layer1 => "mp1",
                Layer::Layer2 => "mp2",
                Layer::Layer3 => "mp3",
            };
            describe("mp3", codec, sound.channels(), sound.sample_rate(), sound.duration())
        }
        FileType::Aac => {
            let mut file: AacFile = parse(reader, options.read_properties(false))?;
            contents.add_id3v2(file.remove_id3v2());
            contents.add_basic(file.remove_id3v1());
            if purpose == Purpose::Describe { describe_adts(reader, length)? } else { None }
        }
        FileType::Flac => {
            if purpose == Purpose::Describe && has_flac_picture(reader)? {
                contents.has_cover = true;
                options = options.read_cover_art(false);
            }
            let mut file: FlacFile = parse(reader, options)?;
            for (picture, _) in file.remove_pictures() {
                contents.add_picture(picture);
            }
            contents.add_vorbis(file.remove_vorbis_comments());
            contents.add_id3v2(file.remove_id3v2());
            let sound = file.properties();
            describe("flac", "flac", sound.channels(), sound.sample_rate(), sound.duration())
        }
        FileType::Mp4 => {
            let mut file: Mp4File = parse(reader, options.read_properties(false))?;
            contents.add_mp4(file.remove_ilst());
            None
        }
        FileType::Vorbis => {
            let mut file: VorbisFile = parse(reader, options)?;
            contents.add_vorbis(Some(file.remove_vorbis_comments()));
            let sound = file.properties();
            describe("ogg", "vorbis", sound.channels(), sound.sample_rate(), sound.duration())
                .filter(is_plausible_ogg)
        }
        FileType::Opus => {
            let mut file: OpusFile = parse(reader, options)?;
            contents.add_vorbis(Some(file.remove_vorbis_comments()));
            let sound = file.properties();
            describe("ogg", "opus", sound.channels(), OPUS_SAMPLE_RATE, sound.duration())
                .filter(is_plausible_ogg)
        }
        FileType::Wav => {
            let mut file: WavFile = parse(reader, options)?;
            contents.add_id3v2(file.remove_id3v2());
            contents.add_basic(file.remove_riff_info());
            describe_wav(file.properties())
        }
        FileType::Aiff => {
            let mut file: AiffFile = parse(reader, options)?;
            contents.add_id3v2(file.remove_id3v2());
            contents.add_basic(file.remove_text_chunks());
            describe_aiff(file.properties())
        }
        FileType::Ape => {
            let mut file: ApeFile = parse(reader, options)?;
            contents.add_ape(file.remove_ape());
            contents.add_basic(file.remove_id3v1());
            let sound = file.properties();
            describe("ape", "ape", sound.channels(), sound.sample_rate(), sound.duration())
        }
        FileType::WavPack => {
            let mut file: WavPackFile = parse(reader, options)?;
            contents.add_ape(file.remove_ape());
            contents.add_basic(file.remove_id3v1());
            let sound = file.properties();
            describe("wv", "wavpack", sound.channels(), sound.sample_rate(), sound.duration())
        }
        _ => return Err(Oddity::Unsupported("a rare audio format")),
    };
    Ok((contents, info))
}

fn file_type(reader: &mut Reader) -> Result<FileType, Oddity> {
    let mut head = [0; 3];
    reader.read_exact(&mut head)?;
    reader.rewind()?;
    match Probe::new(reader).guess_file_type()?.file_type() {
        // lofty searches for such frames, and would also find them inside other containers.
        Some(FileType::Mpeg | FileType::Aac) if head != *b"ID3" && head[0] != 0xff => {
            Err(Oddity::Unsupported("frames that follow something else"))
        }
        file_type => file_type.ok_or(Oddity::Unsupported("an unfamiliar format")),
    }
}

fn parse<T: AudioFile>(reader: &mut Reader, options: ParseOptions) -> Result<T, Oddity> {
    reader.rewind()?;
    Ok(T::read_from(reader, options)?)
}

/// FLAC keeps pictures apart from its tag, so they can be noticed without being read.
fn has_flac_picture(reader: &mut Reader) -> io::Result<bool> {
    const IS_LAST: u8 = 0x80;
    const PICTURE: u8 = 6;
    let mut header = [0; 4];
    reader.rewind()?;
    reader.read_exact(&mut header)?;
    let mut has_more = header == *b"fLaC";
    while has_more {
        reader.read_exact(&mut header)?;
        let [kind, high, middle, low] = header;
        if kind & !IS_LAST == PICTURE {
            return Ok(true);
        }
        reader.seek_relative(u32::from_be_bytes([0, high, middle, low]).into())?;
        has_more = kind & IS_LAST == 0;
    }
    Ok(false)
}

fn describe_adts(reader: &mut Reader, length: u64) -> io::Result<Option<MediaInfo>> {
    Ok(adts::measure(reader, length)?.and_then(|sound| {
        let mut info = describe("aac", "aac", sound.channels, sound.sample_rate, sound.duration)?;
        info.streams[0].codec_string = Some(codec_string::aac(sound.object_type));
        Some(info)
    }))
}

fn describe_wav(sound: &WavProperties) -> Option<MediaInfo> {
    let codec = match (sound.format(), sound.bit_depth()) {
        (WavFormat::PCM, 8) => "pcm_u8".into(),
        (WavFormat::PCM, bits @ (16 | 24 | 32)) => format!("pcm_s{bits}le"),
        (WavFormat::IEEE_FLOAT, bits @ (32 | 64)) => format!("pcm_f{bits}le"),
        _ => return None,
    };
    describe("wav", &codec, sound.channels(), sound.sample_rate(), sound.duration())
}

fn describe_aiff(sound: &AiffProperties) -> Option<MediaInfo> {
    let codec = match (sound.compression_type(), sound.sample_size()) {
        (None | Some(AiffCompressionType::None), bits @ (16 | 24 | 32)) => format!("pcm_s{bits}be"),
        (Some(AiffCompressionType::sowt), 16) => "pcm_s16le".into(),
        _ => return None,
    };
    describe("aiff", &codec, sound.channels(), sound.sample_rate(), sound.duration())
}

/// `None` if the header leaves something open.
fn describe(
    container: &str,
    codec: &str,
    channels: impl Into<u32>,
    sample_rate: u32,
    duration: Duration,
) -> Option<MediaInfo> {
    let (channels, duration_ms) = (channels.into(), u64::try_from(duration.as_millis()).ok()?);
    // In all of these formats ffmpeg numbers the sound before any picture.
    let stream = Stream {
        index: 0,
        kind: StreamKind::Audio,
        codec: codec.into(),
        codec_string: codec_string::plain(codec),
        channels,
        sample_rate,
        duration_ms: Some(duration_ms),
        ..Stream::default()
    };
    (channels > 0 && duration_ms > 0).then(|| MediaInfo {
        container: container.into(),
        duration_ms,
        streams: vec![stream],
        ..MediaInfo::default()
    })
}
