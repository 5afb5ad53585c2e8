//! Finds the hardware encoder that works on this machine.

use std::path::Path;
use std::time::Duration;

use playhouse_hls::{Encoder, Trial};

use crate::process::{self, Priority};

/// A broken driver can hang.
const TRIAL_TIMEOUT: Duration = Duration::from_secs(30);

/// The first hardware encoder that passes a trial, or else software.
pub async fn choose_encoder(ffmpeg: &Path) -> Encoder {
    for &encoder in Encoder::HARDWARE {
        let trial = Trial::of(encoder);
        match process::output(ffmpeg, trial.arguments(), Priority::Low, TRIAL_TIMEOUT).await {
            Ok(output) if trial.is_passed_by(&output) => {
                tracing::info!("encoding video with {encoder}");
                return encoder;
            }
            Ok(_) => tracing::debug!("not using {encoder}: it ignores forced keyframes"),
            Err(cause) => tracing::debug!("not using {encoder}: {cause}"),
        }
    }
    Encoder::Software
}
