//! Takes one frame of a video.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use playhouse_model::{DynamicRange, PictureFormat};

use super::PictureError;
use crate::process::{self, Priority};
use crate::source::open_regular;
use crate::{Ffmpeg, input_arguments, probe, tone_mapping_filter};

const TIMEOUT: Duration = Duration::from_secs(60);

/// Square pixels, or a DVD's frame looks squeezed; BT.601, which is how every JPEG is read, or
/// the colours of HD video shift.
const FILTER: &str = "scale=w='min(1280,round(iw*sar))':h='max(1,round(ow/dar))'\
                      :out_color_matrix=bt601,setsar=1,format=yuvj420p";

/// The frame at `at_ms` as a JPEG, or the first frame if there is none at that time.
pub fn take(ffmpeg: &Ffmpeg, video: &Path, at_ms: u64) -> Result<Vec<u8>, PictureError> {
    // Tells a missing file from one that ffmpeg cannot decode.
    open_regular(video)?;
    let format = probe(ffmpeg, video).ok().and_then(|info| info.video()?.picture);
    let corrected = filter(format.unwrap_or_default());
    // The plain filter is for builds of ffmpeg that cannot tone map.
    let mut attempts = vec![(at_ms, &*corrected), (at_ms, FILTER), (0, &*corrected), (0, FILTER)];
    attempts.dedup();
    for (at_ms, filter) in attempts {
        if let Some(jpeg) = frame_at(ffmpeg, video, at_ms, filter)? {
            return Ok(jpeg);
        }
    }
    Err(PictureError::Broken("No frame of the video can be decoded.".into()))
}

/// ffmpeg turns the picture upright by itself.
pub(super) fn filter(format: PictureFormat) -> String {
    let deinterlace = format.is_interlaced.then(|| "yadif".into());
    let colours = match format.range {
        // Without Dolby's processing its colours are purple and green, but its brightness is usable.
        DynamicRange::DolbyVisionOnly => Some("hue=s=0".into()),
        range => tone_mapping_filter(range),
    };
    let steps: Vec<String> =
        deinterlace.into_iter().chain(colours).chain([FILTER.into()]).collect();
    steps.join(",")
}

fn frame_at(
    ffmpeg: &Ffmpeg,
    video: &Path,
    at_ms: u64,
    filter: &str,
) -> Result<Option<Vec<u8>>, PictureError> {
    let mut command = Command::new(&ffmpeg.ffmpeg);
    command.args(["-v", "error"]);
    if at_ms > 0 {
        command.args(["-ss", &format!("{at_ms}ms")]);
    }
    command.args(input_arguments(video));
    // The capital V passes over cover art.
    command.args(["-map", "0:V:0", "-frames:v", "1", "-vf", filter]);
    command.args(["-c:v", "mjpeg", "-q:v", "3", "-f", "image2pipe", "pipe:1"]);
    let finished = process::run(&mut command, Priority::Background, TIMEOUT)?;
    Ok((finished.succeeded && !finished.output.is_empty()).then_some(finished.output))
}

#[cfg(test)]
mod tests {
    use image::RgbImage;

    use super::*;
    use crate::testing;

    fn still(options: &[&str], edit: fn(&Path)) -> RgbImage {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("video.mp4");
        testing::video(&path, 1, options);
        edit(&path);
        image::load_from_memory(&take(&testing::ffmpeg(), &path, 0).unwrap()).unwrap().into_rgb8()
    }

    #[test]
    fn a_still_is_upright() {
        assert_eq!(still(&[], testing::turn_clockwise).dimensions(), (90, 160));
    }

    #[test]
    fn a_still_of_dolby_vision_5_is_grey() {
        let picture = still(&[], testing::label_as_dolby_vision_5);
        assert!(picture.pixels().all(|pixel| pixel[0].abs_diff(pixel[1]) < 3));
    }

    #[test]
    fn a_still_of_hdr_is_tone_mapped() {
        for transfer in ["smpte2084", "arib-std-b67"] {
            let dark = format!("geq=200:128:128,setparams=color_trc={transfer}");
            let mapped = still(&["-vf", &dark], |_| {})[(80, 45)][0];
            let plain = still(&["-vf", "geq=200:128:128"], |_| {})[(80, 45)][0];
            assert!(mapped.abs_diff(plain) > 2, "{transfer}: {mapped} against {plain}");
        }
    }

    #[test]
    fn a_still_of_interlaced_video_has_no_comb() {
        let comb = "scale=160:96,geq='40+160*mod(Y,2)':128:128,setfield=tff";
        let picture = still(&["-vf", comb, "-flags", "+ildct"], |_| {});
        assert!(picture[(80, 44)][0].abs_diff(picture[(80, 45)][0]) < 20);
    }
}
