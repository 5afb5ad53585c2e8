//! The packets of a picture stream, as ffmpeg leaves them whatever container they came in.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read};
use std::path::PathBuf;

use super::Packet;
use super::extraction::output_arguments;

const MAX_PACKET_BYTES: u64 = 16 << 20;

/// Three files: the payloads back to back, a list of their times and sizes, and the codec's header.
pub struct PacketDump {
    payloads: PathBuf,
    list: PathBuf,
    header: PathBuf,
}

impl PacketDump {
    pub fn at(path: PathBuf) -> Self {
        let [list, header] = ["list", "header"].map(|extension| path.with_extension(extension));
        Self { payloads: path, list, header }
    }

    /// To ffmpeg any stream's header is an attachment.
    pub(super) fn input_arguments(&self, stream_index: u32) -> [OsString; 2] {
        [format!("-dump_attachment:{stream_index}").into(), self.header.clone().into()]
    }

    pub(super) fn output_arguments(&self, stream_index: u32) -> Vec<OsString> {
        let output =
            |format, path| output_arguments(stream_index, &["-c:s", "copy", "-f", format], path);
        [output("data", &self.payloads), output("framecrc", &self.list)].concat()
    }

    /// Empty if the stream has none.
    pub fn header(&self) -> Vec<u8> {
        fs::read(&self.header).unwrap_or_default()
    }

    /// One at a time, since a stream can have hundreds of megabytes.
    pub fn packets(&self) -> io::Result<impl Iterator<Item = Packet> + use<>> {
        let mut payloads = BufReader::new(File::open(&self.payloads)?);
        let lines = BufReader::new(File::open(&self.list)?).lines().map_while(Result::ok);
        let mut tick_ms = 1.0;
        Ok(lines.filter_map(move |line| {
            if let Some(time_base) = line.strip_prefix("#tb 0: ") {
                let (numerator, denominator) = time_base.split_once('/')?;
                tick_ms =
                    1000.0 * numerator.parse::<f64>().ok()? / denominator.parse::<f64>().ok()?;
            }
            let numbers: Vec<i64> =
                line.split(',').map_while(|it| it.trim().parse().ok()).collect();
            let [_stream, _decoding_time, time, duration, size, ..] = numbers[..] else {
                return None;
            };
            let mut payload = Vec::new();
            let mut bytes = payloads.by_ref().take(size.cast_unsigned());
            bytes.by_ref().take(MAX_PACKET_BYTES).read_to_end(&mut payload).ok()?;
            io::copy(&mut bytes, &mut io::sink()).ok()?;
            // Half the range, so that sums of times cannot overflow.
            let milliseconds = |ticks: i64| {
                ((ticks as f64 * tick_ms).round() as i64).clamp(i64::MIN / 2, i64::MAX / 2)
            };
            let end = milliseconds(time.saturating_add(duration));
            Some(Packet { start: milliseconds(time), end, payload })
        }))
    }
}
