//! The settings that move heavy work between nodes.

use anyhow::{Result, anyhow, bail};
use playhouse_model::{HelperJob, Lending};
use strum::VariantArray;

/// Each of `offload` is a list of jobs, and each of `help_with` is `DIRECTORY` or `DIRECTORY=JOBS`.
pub(super) fn lending(
    offload: &[String],
    help_with: &[String],
    has_broker: bool,
) -> Result<Lending> {
    let mut lending = Lending::default();
    for list in offload {
        lending.offloaded.extend(jobs(list)?);
    }
    for entry in help_with {
        let (directory, list) = entry.rsplit_once('=').unwrap_or((entry, "all"));
        let directory = directory.trim();
        lending.helped.extend(jobs(list)?.into_iter().map(|job| (directory.to_owned(), job)));
    }
    if !has_broker && lending != Lending::default() {
        bail!("Only the nodes of a cluster can offload work or help with it; give --amqp-url too.");
    }
    Ok(lending)
}

fn jobs(list: &str) -> Result<Vec<HelperJob>> {
    if list.trim().eq_ignore_ascii_case("all") {
        return Ok(HelperJob::VARIANTS.to_vec());
    }
    let job = |word: &str| {
        word.trim().replace('-', "_").parse().map_err(|_| {
            anyhow!("\"{word}\" is not a job; use TRANSCODE, DETECT_SEGMENTS, SUBTITLES or all.")
        })
    };
    list.split(',').map(job).collect()
}

#[cfg(test)]
mod tests {
    use HelperJob::*;

    use super::*;

    #[test]
    fn jobs_are_read_however_they_are_spelt() {
        let help_with = ["films".into(), "shows = Detect-Segments".into()];
        let read = lending(&["transcode, SUBTITLES".into()], &help_with, true).unwrap();
        assert_eq!(Vec::from_iter(read.offloaded), [Transcode, Subtitles]);
        assert_eq!(read.helped.len(), 4);
        assert!(read.helped.contains(&("shows".into(), DetectSegments)));
    }

    #[test]
    fn an_unknown_job_or_a_missing_broker_is_refused() {
        let refusal = |job: &str, has_broker| {
            lending(&[job.into()], &[], has_broker).unwrap_err().to_string()
        };
        assert!(refusal("scan", true).starts_with("\"scan\" is not a job"));
        assert!(refusal("all", false).contains("--amqp-url"));
    }
}
