//! The H.264 encoders, and the options of each.

use std::fmt::{self, Display, Formatter};

use crate::ladder::Rung;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Encoder {
    #[default]
    Software,
    Nvenc,
    Qsv,
    Vaapi,
    VideoToolbox,
}

impl Encoder {
    /// The hardware encoders that this operating system can have, best first.
    pub const HARDWARE: &[Self] = if cfg!(target_os = "macos") {
        &[Self::VideoToolbox]
    } else {
        &[Self::Nvenc, Self::Qsv, Self::Vaapi]
    };

    /// Options for the input. Decoded frames come back to memory, so one chain of filters serves
    /// every encoder, and ffmpeg decodes in software what the hardware cannot.
    pub(super) fn device_options(self) -> &'static str {
        match self {
            // QSV decodes only through decoders of its own, which have no such fallback.
            Self::Software | Self::Qsv => "",
            Self::Nvenc => "-hwaccel cuda",
            Self::Vaapi => {
                "-init_hw_device vaapi=gpu:/dev/dri/renderD128 -filter_hw_device gpu -hwaccel vaapi"
            }
            Self::VideoToolbox => "-hwaccel videotoolbox",
        }
    }

    /// The filters that end the chain. Browsers decode only 8-bit 4:2:0.
    pub(super) fn last_filters(self) -> &'static str {
        match self {
            Self::Software | Self::Nvenc => "format=yuv420p",
            Self::Qsv | Self::VideoToolbox => "format=nv12",
            Self::Vaapi => "format=nv12,hwupload",
        }
    }

    /// Where forced keyframes are not IDR frames by default, they are made so. Otherwise a
    /// segment may refer to frames of the one before, from another pass.
    pub(super) fn options(self, rung: Rung) -> String {
        // For encoders that have no dependable mode of constant quality.
        let average = rung.max_bitrate() / 4 * 3;
        let own = match self {
            Self::Software => [
                // With the options below, this looks as good as the usual CRF 23 without them.
                "-c:v libx264 -preset veryfast -crf 19.5 -forced-idr 1",
                // Every frame that x264 looks ahead, or holds for a thread, delays the first segment.
                "-rc-lookahead 2 -x264-params sync-lookahead=0:sliced-threads=1",
                // These analyses delay it too, and gain little within one second.
                "-subq 0 -me_method dia -partitions i8x8,i4x4 -weightp 0",
                "-bf 2 -b_strategy 0 -sc_threshold 0",
            ]
            .join(" "),
            Self::Nvenc => "-c:v h264_nvenc -preset p4 -rc vbr -cq 23 -b:v 0 -forced-idr 1".into(),
            Self::Qsv => format!("-c:v h264_qsv -preset veryfast -b:v {average} -forced_idr 1"),
            Self::Vaapi => format!("-c:v h264_vaapi -b:v {average}"),
            // Its default is a keyframe every 12 frames.
            Self::VideoToolbox => format!("-c:v h264_videotoolbox -b:v {average} -g 250"),
        };
        // These keep the promises of CODECS and BANDWIDTH in the master playlist.
        let (level, most, buffer) = (rung.level(), rung.max_bitrate(), rung.buffer_bits());
        format!("{own} -profile:v high -level:v {level} -maxrate {most} -bufsize {buffer}")
    }
}

impl Display for Encoder {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Software => "libx264",
            Self::Nvenc => "NVENC",
            Self::Qsv => "QSV",
            Self::Vaapi => "VAAPI",
            Self::VideoToolbox => "VideoToolbox",
        })
    }
}
