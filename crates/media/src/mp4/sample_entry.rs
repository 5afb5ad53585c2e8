//! The codec of a track, from its sample description.

use mp4_atom::{Ac3SpecificBox, Audio, Decode, Dops, Ec3SpecificBox, Esds, Visual, VpcC};
use playhouse_model::{Stream, StreamKind};

use super::atoms::{self, Atoms};
use super::track::Track;
use super::{VERSION_AND_FLAGS, picture};
use crate::source::{Oddity, Source, Span};
use crate::{codec_config, codec_string};

/// More than the fields that come before the atoms in any sample entry.
const MAX_FIELDS_BYTES: u64 = 128;
const UNFAMILIAR_CODEC: Oddity = Oddity::Unsupported("an unfamiliar codec");

/// A stream with only those fields set that depend on the codec.
pub fn describe(source: &mut Source, track: &Track) -> Result<Stream, Oddity> {
    const ENTRY_COUNT: u64 = 4;
    let mut entries = track.sample_tables.require(b"stsd")?.after(VERSION_AND_FLAGS + ENTRY_COUNT);
    let (kind, entry) = atoms::next(source, &mut entries)?.ok_or(UNFAMILIAR_CODEC)?;
    if atoms::next(source, &mut entries)?.is_some() {
        return Err(Oddity::Unsupported("a track that changes its codec"));
    }
    let kind: [u8; 4] = kind.into();
    match &kind {
        b"avc1" | b"avc3" | b"hvc1" | b"hev1" | b"av01" | b"vp09" => {
            video(source, track, &kind, entry)
        }
        b"mp4a" | b"ac-3" | b"ec-3" | b"Opus" | b"fLaC" | b"alac" => audio(source, &kind, entry),
        b"tx3g" | b"text" => {
            Ok(Stream { kind: StreamKind::Subtitle, codec: "mov_text".into(), ..Stream::default() })
        }
        _ => Err(UNFAMILIAR_CODEC),
    }
}

fn fields_and_atoms<T: Decode>(source: &mut Source, entry: Span) -> Result<(T, Atoms), Oddity> {
    let mut bytes = source.read(entry.first(MAX_FIELDS_BYTES))?;
    let available = bytes.len();
    let fields = T::decode(&mut bytes)?;
    let rest = entry.after((available - bytes.len()) as u64);
    Ok((fields, Atoms::list(source, rest)?))
}

fn video(
    source: &mut Source,
    track: &Track,
    kind: &[u8; 4],
    entry: Span,
) -> Result<Stream, Oddity> {
    let (fields, atoms) = fields_and_atoms::<Visual>(source, entry)?;
    let (width, height) = (fields.width.into(), fields.height.into());
    let (codec, codec_string) = match kind {
        b"avc1" | b"avc3" => ("h264", codec_config::h264(source.read(atoms.require(b"avcC")?)?)?),
        b"hvc1" | b"hev1" => ("hevc", codec_config::hevc(source.read(atoms.require(b"hvcC")?)?)?),
        b"av01" => ("av1", codec_config::av1(source.read(atoms.require(b"av1C")?)?)?),
        b"vp09" => {
            let config: VpcC = atoms.decode(source)?;
            ("vp9", codec_string::vp9(config.profile, config.bit_depth, width, height))
        }
        _ => return Err(UNFAMILIAR_CODEC),
    };
    Ok(Stream {
        kind: StreamKind::Video,
        codec: codec.into(),
        codec_string: Some(codec_string),
        is_labelled_hev1: kind == b"hev1",
        width,
        height,
        picture: Some(picture::format(source, track, codec, &fields, &atoms)?),
        ..Stream::default()
    })
}

/// The channels come from the codec's configuration, as the entry's own field often just says 2.
fn audio(source: &mut Source, kind: &[u8; 4], entry: Span) -> Result<Stream, Oddity> {
    let (fields, mut atoms) = fields_and_atoms::<Audio>(source, entry)?;
    // This field ends at 65535, so the lossless codecs are asked themselves.
    let mut rate = fields.sample_rate.integer().into();
    // QuickTime wraps the configuration once more.
    if let Some(wave) = atoms.find(b"wave") {
        atoms = Atoms::list(source, wave)?;
    }
    let (codec, channels) = match kind {
        b"mp4a" => return aac(atoms.decode(source)?, rate),
        b"ac-3" => {
            let config: Ac3SpecificBox = atoms.decode(source)?;
            ("ac3", dolby_channels(config.acmod, config.lfeon))
        }
        b"ec-3" => match &atoms.decode::<Ec3SpecificBox>(source)?.substreams[..] {
            [only] if only.num_dep_sub == 0 => ("eac3", dolby_channels(only.acmod, only.lfeon)),
            _ => return Err(Oddity::Unsupported("E-AC-3 with several substreams")),
        },
        b"Opus" => {
            rate = codec_config::OPUS_SAMPLE_RATE;
            ("opus", atoms.decode::<Dops>(source)?.output_channel_count)
        }
        b"fLaC" => {
            const RATE_AND_CHANNELS_IN_STREAM_INFO: u64 = 18;
            let info = atoms.require(b"dfLa")?;
            let packed =
                u32::from_be_bytes(bytes_at(source, info, RATE_AND_CHANNELS_IN_STREAM_INFO)?);
            rate = packed >> 12;
            ("flac", ((packed >> 9) & 0b111) as u8 + 1)
        }
        b"alac" => {
            const CHANNELS_IN_COOKIE: u64 = 13;
            const RATE_IN_COOKIE: u64 = 24;
            let cookie = atoms.require(b"alac")?;
            rate = u32::from_be_bytes(bytes_at(source, cookie, RATE_IN_COOKIE)?);
            ("alac", u8::from_be_bytes(bytes_at(source, cookie, CHANNELS_IN_COOKIE)?))
        }
        _ => return Err(UNFAMILIAR_CODEC),
    };
    Ok(audio_stream(codec, codec_string::plain(codec), channels.into(), rate))
}

fn aac(descriptors: Esds, entry_rate: u32) -> Result<Stream, Oddity> {
    const MPEG4_AUDIO: u8 = 0x40;
    let decoder = descriptors.es_desc.dec_config;
    let specific = decoder.dec_specific.filter(|_| decoder.object_type_indication == MPEG4_AUDIO);
    let config = codec_config::aac(&specific.ok_or(UNFAMILIAR_CODEC)?.raw)?;
    let channels = config.channels.ok_or(Oddity::Unsupported("a custom AAC channel layout"))?;
    let rate = config.sample_rate(entry_rate);
    Ok(audio_stream("aac", Some(config.codec_string), channels, rate))
}

fn audio_stream(
    codec: &str,
    codec_string: Option<String>,
    channels: u32,
    sample_rate: u32,
) -> Stream {
    Stream {
        kind: StreamKind::Audio,
        codec: codec.into(),
        codec_string,
        channels,
        sample_rate,
        ..Stream::default()
    }
}

fn dolby_channels(coding_mode: u8, has_subwoofer: bool) -> u8 {
    [2, 1, 2, 3, 3, 4, 4, 5][usize::from(coding_mode & 0b111)] + u8::from(has_subwoofer)
}

fn bytes_at<const N: usize>(
    source: &mut Source,
    atom: Span,
    offset: u64,
) -> Result<[u8; N], Oddity> {
    let bytes = source.read(atom.after(offset).first(N as u64))?;
    bytes.try_into().map_err(|_| Oddity::Unsupported("a configuration that is cut short"))
}
