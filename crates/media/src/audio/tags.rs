//! What the fields of a file's tags mean.

use std::collections::HashSet;

use playhouse_model::ReplayGain;

use super::fields::Fields;

// Each field by its names in Vorbis comments, APE and ffprobe's report, then in ID3, MP4 and WMA.
const TITLE: &[&str] = &["TITLE", "TIT2", "©NAM"];
const ALBUM: &[&str] = &["ALBUM", "TALB", "©ALB"];
const ARTIST: &[&str] = &["ARTIST", "TPE1", "©ART"];
const ARTIST_LIST: &[&str] = &["ARTISTS", "WMARTISTS"];
const ALBUM_ARTIST: &[&str] = &["TPE2", "AART", "ALBUMARTIST"];
const ALBUM_ARTIST_LIST: &[&str] = &["ALBUMARTISTS"];
const COMPILATION: &[&str] = &["COMPILATION", "TCMP", "CPIL", "WMISCOMPILATION"];
const TRACK: &[&str] = &["TRACKNUMBER", "TRACK", "TRCK", "TRKN"];
const DISC: &[&str] = &["DISCNUMBER", "DISC", "TPOS", "DISK"];
const DATE: &[&str] =
    &["DATE", "TDRC", "©DAY", "YEAR", "WMYEAR", "RELEASEDATE", "DATERELEASED", "TDRL"];
const GENRE: &[&str] = &["GENRE", "©GEN"];
/// The longer text of an audiobook comes first: MP4's `desc` is cut off at 255 characters.
const DESCRIPTION: &[&str] =
    &["LDES", "SYNOPSIS", "DESCRIPTION", "TDES", "DESC", "COMMENT", "©CMT"];
const SERIES: &[&str] = &["SERIES", "MOVEMENTNAME", "MVNM", "©MVN"];
const SERIES_PART: &[&str] = &["SERIESPART", "MOVEMENT", "MVIN", "©MVI"];
const LYRICS: &[&str] = &["LYRICS", "UNSYNCEDLYRICS", "USLT", "©LYR", "WMLYRICS"];
const RELEASE_ID: &[&str] = &["MUSICBRAINZALBUMID"];

/// All text is trimmed, has no NUL and is not empty.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Tags {
    pub title: Option<String>,
    pub album: Option<String>,
    /// The tag's values as they are. [`ArtistRules`](super::ArtistRules) finds the names in them.
    pub artists: Vec<String>,
    pub album_artists: Vec<String>,
    pub is_compilation: bool,
    pub track: Option<u32>,
    /// Each side of a record counts as a disc, so `B3` is track 3 of disc 2.
    pub disc: Option<u32>,
    pub year: Option<u16>,
    /// `YYYY-MM-DD`, if the tag names a day.
    pub date: Option<String>,
    pub genres: Vec<String>,
    pub description: Option<String>,
    /// An audiobook's series. In classical music the same tags name the movement.
    pub series: Option<String>,
    pub series_part: Option<String>,
    pub lyrics: Option<String>,
    /// The MusicBrainz release.
    pub release_id: Option<String>,
    pub has_cover: bool,
}

impl Tags {
    pub(super) fn new(fields: &Fields, has_cover: bool) -> Self {
        let disc = fields.parsed(DISC, number);
        let (disc, track) = match fields.parsed(TRACK, side_and_track) {
            Some((side, track)) => (Some(side_in_album(side, disc)), Some(track)),
            None => (disc, fields.parsed(TRACK, number)),
        };
        let (year, date) = fields.parsed(DATE, year_and_date).unzip();
        let is_yes = |text: &str| ["1", "true", "yes"].contains(&&*text.to_ascii_lowercase());
        Self {
            title: fields.first(TITLE),
            album: fields.first(ALBUM),
            artists: artists(fields.all(ARTIST_LIST), fields.all(ARTIST)),
            album_artists: artists(fields.all(ALBUM_ARTIST_LIST), fields.all(ALBUM_ARTIST)),
            is_compilation: fields.all(COMPILATION).into_iter().any(is_yes),
            track,
            disc,
            year,
            date: date.flatten(),
            genres: distinct(fields.all(GENRE).into_iter().flat_map(|genres| genres.split(';'))),
            description: fields.first(DESCRIPTION),
            series: fields.first(SERIES),
            series_part: fields.parsed(SERIES_PART, |part| Fields::clean(without_total(part))),
            lyrics: fields.first(LYRICS),
            release_id: fields.first(RELEASE_ID),
            has_cover,
        }
    }
}

pub fn replay_gain(fields: &Fields) -> ReplayGain {
    /// Opus counts in 256ths of a decibel, towards a level that is 5 dB below ReplayGain's.
    fn from_r128(text: &str) -> Option<f32> {
        text.parse::<i16>().ok().map(|gain| f32::from(gain) / 256.0 + 5.0)
    }
    let gain =
        |r128, name| fields.parsed(&[r128], from_r128).or_else(|| fields.parsed(&[name], decimal));
    let peak = |name| fields.parsed(&[name], decimal).filter(|&peak| peak > 0.0);
    ReplayGain {
        track_gain_db: gain("R128TRACKGAIN", "REPLAYGAINTRACKGAIN"),
        track_peak: peak("REPLAYGAINTRACKPEAK"),
        album_gain_db: gain("R128ALBUMGAIN", "REPLAYGAINALBUMGAIN"),
        album_peak: peak("REPLAYGAINALBUMPEAK"),
    }
}

/// Reads `-6.5 dB`, also with a decimal comma.
fn decimal(text: &str) -> Option<f32> {
    let digits = text.trim_end_matches(['d', 'D', 'b', 'B', ' ']).replace(',', ".");
    digits.parse().ok().filter(|number: &f32| number.is_finite())
}

/// Chooses between the list of names and the credit as it is printed.
fn artists(list: Vec<&str>, credit: Vec<&str>) -> Vec<String> {
    // ID3v2.3 joins a list with slashes, which cannot be told from the one in AC/DC.
    let is_joined = matches!(list[..], [only] if only.contains('/'));
    let prefers_credit = list.len() < credit.len() || (is_joined && !credit.is_empty());
    distinct(if prefers_credit { credit } else { list })
}

fn distinct<'a>(values: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    let mut seen = HashSet::new();
    let values = values.into_iter().filter_map(Fields::clean);
    values.filter(|value| seen.insert(value.to_lowercase())).collect()
}

fn without_total(position: &str) -> &str {
    position.split_once('/').map_or(position, |(position, _)| position).trim()
}

fn leading_digits(text: &str) -> &str {
    &text[..text.bytes().take_while(u8::is_ascii_digit).count()]
}

/// Reads `3`, `03/12`, `3 of 12` and `CD 3`. Taggers write zero for none.
fn number(text: &str) -> Option<u32> {
    let text = without_total(text).trim_start_matches(|c: char| c.is_alphabetic() || c == ' ');
    leading_digits(text).parse().ok().filter(|&number| number > 0)
}

/// Reads a position on a record: `B3`, or just `B` for a side with one track.
fn side_and_track(text: &str) -> Option<(u32, u32)> {
    let mut characters = without_total(text).chars();
    let letter = characters.next().filter(char::is_ascii_alphabetic)?.to_ascii_uppercase();
    let track = match characters.as_str().trim_start_matches([' ', '-', '.']) {
        "" => 1,
        rest => leading_digits(rest).parse().ok()?,
    };
    Some((u32::from(letter) - u32::from('A') + 1, track))
}

/// The second record of an album has sides C and D, or A and B again.
fn side_in_album(side: u32, record: Option<u32>) -> u32 {
    match record {
        Some(record) if side <= 2 => (record - 1).saturating_mul(2).saturating_add(side),
        _ => side,
    }
}

/// Reads dates that begin with the year, and only the year of others, whose order is anyone's guess.
fn year_and_date(text: &str) -> Option<(u16, Option<String>)> {
    let numbers: Vec<&str> = text.split(|c: char| !c.is_ascii_digit()).collect();
    let (year, month, day) = match numbers[..] {
        [packed, ..] if packed.len() == 8 => (&packed[..4], &packed[4..6], &packed[6..]),
        [year, month, day, ..] if year.len() == 4 => (year, month, day),
        _ => (*numbers.iter().find(|number| number.len() == 4)?, "", ""),
    };
    let year: i16 = year.parse().ok().filter(|&year| year >= 1000)?;
    let date = || jiff::civil::Date::new(year, month.parse().ok()?, day.parse().ok()?).ok();
    Some((year.unsigned_abs(), date().map(|date| date.to_string())))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fields(pairs: &[(&str, &str)]) -> Fields {
        let mut fields = Fields::default();
        fields.add_tag(pairs.iter().copied());
        fields
    }

    fn tags(pairs: &[(&str, &str)]) -> Tags {
        Tags::new(&fields(pairs), false)
    }

    #[test]
    fn positions_are_read_in_every_spelling() {
        for (disc, track, expected) in [
            ("1/2", "03/12", (Some(1), Some(3))),
            ("CD 2", "3 of 12", (Some(2), Some(3))),
            ("0", "/12", (None, None)),
            ("", "99999999999", (None, None)),
            ("", "A1", (Some(1), Some(1))),
            ("1", "b-3", (Some(2), Some(3))),
            ("2", "C", (Some(3), Some(1))),
            ("2", "B2/8", (Some(4), Some(2))),
        ] {
            let tags = tags(&[("disc", disc), ("track", track)]);
            assert_eq!((tags.disc, tags.track), expected, "{disc} {track}");
        }
    }

    #[test]
    fn a_date_is_kept_only_when_whole() {
        for (text, year, date) in [
            ("1997", Some(1997), None),
            ("1997-05", Some(1997), None),
            ("1997-05-21T07:00:00Z", Some(1997), Some("1997-05-21")),
            ("19970521", Some(1997), Some("1997-05-21")),
            ("1997-02-30", Some(1997), None),
            ("05/06/1997", Some(1997), None),
            ("0000", None, None),
            ("unknown", None, None),
        ] {
            let tags = tags(&[("date", text)]);
            assert_eq!((tags.year, tags.date.as_deref()), (year, date), "{text}");
        }
    }

    #[test]
    fn the_list_of_artists_is_preferred_unless_slashes_join_it() {
        let artists = |list| tags(&[("TPE1", "AC/DC feat. Slash"), ("Artists", list)]).artists;
        assert_eq!(artists("AC/DC\0Slash"), ["AC/DC", "Slash"]);
        assert_eq!(artists("AC/DC/Slash"), ["AC/DC feat. Slash"]);
        assert_eq!(artists(" \0"), ["AC/DC feat. Slash"]);
    }

    #[test]
    fn gains_are_converted_and_nonsense_is_dropped() {
        let gain = replay_gain(&fields(&[
            ("R128_TRACK_GAIN", "-2816"),
            ("replaygain_album_gain", "+1,50 dB"),
            ("replaygain_track_peak", "NaN"),
            ("replaygain_album_peak", "0"),
        ]));
        let expected = ReplayGain {
            track_gain_db: Some(-6.0),
            album_gain_db: Some(1.5),
            ..ReplayGain::default()
        };
        assert_eq!(gain, expected);
    }
}
