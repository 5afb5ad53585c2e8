//! Spells codecs as RFC 6381 does, for browsers and HLS playlists.

/// The codecs whose string has no parameters, by ffmpeg's name.
pub fn plain(codec: &str) -> Option<String> {
    let string = match codec {
        "ac3" => "ac-3",
        "eac3" => "ec-3",
        "mp3" => "mp4a.40.34",
        "alac" | "flac" | "opus" | "vorbis" | "vp8" => codec,
        _ => return None,
    };
    Some(string.into())
}

pub fn aac(object_type: u8) -> String {
    format!("mp4a.40.{object_type}")
}

pub fn h264(profile: u8, constraints: u8, level: u8) -> String {
    format!("avc1.{profile:02x}{constraints:02x}{level:02x}")
}

/// `compatibility` has bit N set if the stream conforms to profile N.
pub fn hevc(
    profile: u8,
    compatibility: u32,
    high_tier: bool,
    level: u8,
    constraints: &[u8],
) -> String {
    let tier = if high_tier { 'H' } else { 'L' };
    let used = constraints.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
    let constraints: String = constraints[..used].iter().map(|byte| format!(".{byte:X}")).collect();
    format!("hvc1.{profile}.{compatibility:X}.{tier}{level}{constraints}")
}

pub fn av1(profile: u8, level: u8, high_tier: bool, bit_depth: u8) -> String {
    let tier = if high_tier { 'H' } else { 'M' };
    format!("av01.{profile}.{level:02}{tier}.{bit_depth:02}")
}

/// A VP9 stream does not state its level, so this names the lowest that holds its picture.
pub fn vp9(profile: u8, bit_depth: u8, width: u32, height: u32) -> String {
    let level = match u64::from(width) * u64::from(height) {
        ..=36_864 => 10,
        36_865..=73_728 => 11,
        73_729..=122_880 => 20,
        122_881..=245_760 => 21,
        245_761..=552_960 => 30,
        552_961..=983_040 => 31,
        983_041..=2_228_224 => 40,
        2_228_225..=8_912_896 => 50,
        _ => 60,
    };
    format!("vp09.{profile:02}.{level}.{bit_depth:02}")
}
