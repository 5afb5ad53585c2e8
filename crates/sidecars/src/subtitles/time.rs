//! Time stamps of cues.

/// The milliseconds in `[hours:]minutes:seconds[,fraction]`, with a comma, dot or colon before a
/// fraction of any length.
pub(super) fn parse(stamp: &str) -> Option<u64> {
    let stamp = stamp.trim();
    // Shifting subtitles earlier leaves negative times on the first cues.
    if stamp.contains('-') {
        return parse(&stamp.replace('-', "")).map(|_| 0);
    }
    let (clock, fraction) = match stamp.split_once([',', '.']) {
        Some(parts) => parts,
        None if stamp.matches(':').count() == 3 => stamp.rsplit_once(':')?,
        None => (stamp, ""),
    };
    let number = |digits: &str| digits.trim().parse::<u32>().ok().map(u64::from);
    let seconds = match clock.split(':').map(number).collect::<Option<Vec<_>>>()?[..] {
        [hours, minutes, seconds] => hours * 3600 + minutes * 60 + seconds,
        [minutes, seconds] => minutes * 60 + seconds,
        _ => return None,
    };
    Some(seconds * 1000 + number(&format!("{:0<3.3}", fraction.trim()))?)
}

pub(super) fn format(ms: u64, decimal_mark: char) -> String {
    let (hours, minutes, seconds) = (ms / 3_600_000, ms / 60_000 % 60, ms / 1000 % 60);
    format!("{hours:02}:{minutes:02}:{seconds:02}{decimal_mark}{:03}", ms % 1000)
}

/// ASS counts in hundredths of a second.
pub(super) fn format_for_ass(ms: u64) -> String {
    let hundredths = ms.saturating_add(5) / 10;
    let (hours, minutes) = (hundredths / 360_000, hundredths / 6000 % 60);
    format!("{hours}:{minutes:02}:{:02}.{:02}", hundredths / 100 % 60, hundredths % 100)
}
