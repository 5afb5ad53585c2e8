//! Puts the packets of a subtitle stream together into the file that they were made from.
//!
//! The text stays bytes, as old files break the rule that it is UTF-8.

/// Times are in milliseconds.
pub struct Packet {
    pub start: i64,
    pub end: i64,
    pub payload: Vec<u8>,
}

const ASS_EVENTS: &[u8] =
    b"\n[Events]\nFormat: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text\n";

pub fn srt(packets: &[Packet]) -> Vec<u8> {
    blocks(packets, ',')
}

pub fn webvtt(packets: &[Packet]) -> Vec<u8> {
    [b"WEBVTT\n\n".into(), blocks(packets, '.')].concat()
}

fn blocks(packets: &[Packet], decimal_mark: char) -> Vec<u8> {
    let stamp = |ms: i64| format!("{:0>8}{decimal_mark}{:03}", clock(ms), ms.max(0) % 1000);
    let block = |(counter, packet): (u64, &Packet)| {
        let timing = format!("{counter}\n{} --> {}\n", stamp(packet.start), stamp(packet.end));
        [timing.as_bytes(), &packet.payload, b"\n\n"].concat()
    };
    (1..).zip(packets).flat_map(block).collect()
}

/// Each payload is `ReadOrder,Layer,Style,...`: a dialogue line's place in the script, and the
/// line without its times.
pub fn ass(header: &[u8], packets: &[Packet]) -> Vec<u8> {
    let stamp = |ms: i64| {
        let rounded = ms.max(0).saturating_add(5);
        format!("{}.{:02}", clock(rounded), rounded % 1000 / 10)
    };
    let line = |packet: &Packet| {
        let mut fields = packet.payload.splitn(3, |&byte| byte == b',');
        let order: u64 = str::from_utf8(fields.next()?).ok()?.trim().parse().ok()?;
        let (layer, rest) = (fields.next()?, fields.next()?.trim_ascii_end());
        let times = format!(",{},{},", stamp(packet.start), stamp(packet.end));
        Some((order, [b"Dialogue: ", layer, times.as_bytes(), rest, b"\n"].concat()))
    };
    let mut lines: Vec<_> = packets.iter().filter_map(line).collect();
    // Of lines on one layer, the later is drawn on top.
    lines.sort_by_key(|(order, _)| *order);

    let header = header.split(|&byte| byte == 0).next().unwrap_or_default();
    let mut script = [header.trim_ascii_end(), b"\n"].concat();
    let last_section = header.rsplit(|&byte| byte == b'\n').find(|line| line.starts_with(b"["));
    if last_section.is_none_or(|name| !name.starts_with(b"[Events]")) {
        script.extend(ASS_EVENTS);
    }
    script.extend(lines.into_iter().flat_map(|(_, line)| line));
    script
}

fn clock(ms: i64) -> String {
    let seconds = ms.max(0) / 1000;
    format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
}
