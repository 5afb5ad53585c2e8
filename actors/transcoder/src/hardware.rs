//! Finds the hardware encoder that works on this machine.

use std::path::Path;
use std::time::Duration;

use playhouse_hls::{Encoder, Trial};
use playhouse_media::process::Priority;

use crate::process;

/// A broken driver can hang.
const TRIAL_TIMEOUT: Duration = Duration::from_secs(30);

/// The first hardware encoder that passes a trial, or else software.
pub async fn choose_encoder(ffmpeg: &Path) -> Encoder {
    for &encoder in Encoder::HARDWARE {
        match try_encoder(ffmpeg, encoder).await {
            Ok(()) => {
                tracing::info!("encoding video with {encoder}");
                return encoder;
            }
            Err(cause) => tracing::debug!("not using {encoder}: {cause}"),
        }
    }
    Encoder::Software
}

/// Encodes a few frames. The error says why that did not work.
pub async fn try_encoder(ffmpeg: &Path, encoder: Encoder) -> Result<(), String> {
    let trial = Trial::of(encoder);
    let output =
        process::output(ffmpeg, trial.arguments(), Priority::Background, TRIAL_TIMEOUT).await?;
    trial.is_passed_by(&output).then_some(()).ok_or("It ignores forced keyframes.".into())
}
