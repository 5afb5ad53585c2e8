//! ffmpeg, its encoders, and Tesseract.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Result, ensure};
use playhouse_media::Ffmpeg;
use playhouse_media::process::{Priority, run};
use playhouse_ocr::{Installed, Model};
use playhouse_transcoder::{Encoder, try_encoder};

use super::{Finding, Findings};
use crate::settings::Settings;

const OLDEST_FFMPEG: (u32, u32) = (5, 1);
const REPLACE: &str = "install your distribution's ffmpeg, or name another with --ffmpeg.";

pub(super) async fn check(settings: &Settings) -> Findings {
    let mut findings = match Ffmpeg::locate(&settings.ffmpeg) {
        Ok(ffmpeg) => vec![
            ("ffmpeg", abilities(&ffmpeg).into()),
            ("Hardware encoders", hardware(&ffmpeg.ffmpeg).await),
        ],
        Err(missing) => vec![("ffmpeg", Finding::Fault(missing.to_string()))],
    };
    let tesseract = Installed::look().check(Model::ENGLISH);
    let reads = |()| Finding::Fine("It reads English picture subtitles.".into());
    findings.push(("Tesseract", tesseract.map_or_else(Finding::Advice, reads)));
    findings
}

fn abilities(Ffmpeg { ffmpeg, ffprobe }: &Ffmpeg) -> Result<String> {
    ask(ffprobe, "-version")?;
    let banner = ask(ffmpeg, "-version")?;
    let (path, version) = (ffmpeg.display(), banner.split(' ').nth(2).unwrap_or_default());
    let (major, minor) = OLDEST_FFMPEG;
    ensure!(
        release_of(version).is_none_or(|release| release >= OLDEST_FFMPEG),
        "{path} is version {version}, and {major}.{minor} is needed; {REPLACE}"
    );
    let listed = ask(ffmpeg, "-encoders")? + &ask(ffmpeg, "-filters")?;
    for (part, purpose) in [("libx264", "video"), ("aac", "sound"), ("zscale", "HDR video")] {
        let has_it = listed.lines().any(|line| line.split_whitespace().nth(1) == Some(part));
        ensure!(has_it, "{path} lacks {part}, which converts {purpose}; {REPLACE}");
    }
    Ok(format!("{path} is version {version}."))
}

/// `None` for a build from between releases, which is named after its commit or its date.
fn release_of(version: &str) -> Option<(u32, u32)> {
    let (major, rest) = version.trim_start_matches('n').split_once('.')?;
    let minor = rest.split(|letter: char| !letter.is_ascii_digit()).next()?;
    Some((major.parse().ok()?, minor.parse().ok()?))
}

fn ask(program: &Path, option: &str) -> Result<String> {
    let finished =
        run(Command::new(program).arg(option), Priority::Normal, Duration::from_secs(20));
    let output = finished.ok().filter(|finished| finished.succeeded).map(|it| it.output);
    ensure!(output.is_some(), "{} does not run; {REPLACE}", program.display());
    Ok(String::from_utf8_lossy(&output.unwrap_or_default()).into())
}

async fn hardware(ffmpeg: &Path) -> Finding {
    let mut advice = String::from("None works, so the processor encodes video. If there is a GPU:");
    for &encoder in Encoder::HARDWARE {
        if try_encoder(ffmpeg, encoder).await.is_ok() {
            return Finding::Fine(format!("{encoder} works."));
        }
        advice += &format!("\n         {encoder} needs {}.", needs_of(encoder));
    }
    Finding::Advice(advice)
}

fn needs_of(encoder: Encoder) -> &'static str {
    match encoder {
        Encoder::Nvenc => "NVIDIA's own driver, with libnvidia-encode",
        Encoder::Qsv => "Intel's media driver, and Playhouse's user in the group render",
        Encoder::Vaapi => {
            "/dev/dri/renderD128, the package va-driver-all, and Playhouse's user in the group render"
        }
        Encoder::VideoToolbox | Encoder::Software => "an ffmpeg that was built with it",
    }
}
