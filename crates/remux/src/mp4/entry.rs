//! Carries a track's sample entry over, without what is peculiar to QuickTime.

use mp4_atom::{Audio, Decode};
use playhouse_media::mp4::atoms::{self, Atoms};
use playhouse_media::mp4::track::Track;
use playhouse_media::source::{Source, Span};
use playhouse_model::Stream;

use crate::boxes::boxed;
use crate::codecs::{AudioEntry, check_video_configuration, flac, opus, video_boxes};
use crate::error::{Result, broken, unsupported};

/// The fields before the boxes of a video entry.
const VISUAL_FIELDS_BYTES: u64 = 78;
/// More than the fields of any version of an audio entry.
const MAX_AUDIO_FIELDS_BYTES: u64 = 128;

/// Every box inside is kept, so shape, colours and HDR metadata are.
pub fn video(source: &mut Source, track: &Track, stream: &Stream) -> Result<Vec<u8>> {
    let (label, configuration_kind) = video_boxes(&stream.codec)?;
    let (kind, mut rest) = only_entry(source, track)?;
    if !matches!(&kind, b"avc1" | b"avc3" | b"hvc1" | b"hev1" | b"av01") {
        return Err(unfamiliar(kind));
    }
    let mut body = source.read(rest.take(VISUAL_FIELDS_BYTES)?)?.to_vec();
    // The index of the data reference, of which the output has one.
    body[6..8].copy_from_slice(&1u16.to_be_bytes());
    let configuration = Atoms::list(source, rest)?.require(configuration_kind)?;
    check_video_configuration(&stream.codec, source.read(configuration)?)?;
    while let Some((kind, child)) = atoms::next(source, &mut rest)? {
        body.extend(boxed(&kind.into(), &[source.read(child)?]));
    }
    Ok(boxed(label, &[&body]))
}

pub fn audio(source: &mut Source, track: &Track, stream: &Stream) -> Result<Vec<u8>> {
    let (kind, entry) = only_entry(source, track)?;
    let configuration_kind = match (&kind, &*stream.codec) {
        (b"mp4a", "aac") => b"esds",
        (b"ac-3", "ac3") => b"dac3",
        (b"ec-3", "eac3") => b"dec3",
        (b"Opus", "opus") => b"dOps",
        (b"fLaC", "flac") => b"dfLa",
        _ => return Err(unfamiliar(kind)),
    };
    let mut bytes = source.read(entry.first(MAX_AUDIO_FIELDS_BYTES))?;
    let available = bytes.len();
    let fields = Audio::decode(&mut bytes)?;
    let children = entry.after((available - bytes.len()) as u64);
    let mut children = Atoms::list(source, children)?;
    // QuickTime wraps the configuration once more.
    if let Some(wave) = children.find(b"wave") {
        children = Atoms::list(source, wave)?;
    }
    let record = source.read(children.require(configuration_kind)?)?;
    let entry = match &kind {
        b"Opus" => opus::from_record(record.into())?.entry,
        b"fLaC" => flac::format(record)?.entry,
        _ => AudioEntry {
            kind,
            sample_rate: match fields.sample_rate.integer() {
                // Placeholders, for a rate that is stated elsewhere.
                0 | 1 => track.timescale(),
                rate => rate.into(),
            },
            sample_bits: 16,
            configuration: boxed(configuration_kind, &[record]),
        },
    };
    entry.encode(stream.channels)
}

fn only_entry(source: &mut Source, track: &Track) -> Result<([u8; 4], Span)> {
    const VERSION_AND_COUNT: u64 = 8;
    let mut entries = track.sample_tables.require(b"stsd")?.after(VERSION_AND_COUNT);
    let (kind, entry) =
        atoms::next(source, &mut entries)?.ok_or_else(|| broken("a track without a codec"))?;
    if atoms::next(source, &mut entries)?.is_some() {
        return Err(unsupported("a track that changes its codec"));
    }
    Ok((kind.into(), entry))
}

/// Encrypted tracks end up here too, as `encv` and `enca`.
fn unfamiliar(kind: [u8; 4]) -> crate::RemuxError {
    unsupported(format!("samples of the kind {}", kind.escape_ascii()))
}
