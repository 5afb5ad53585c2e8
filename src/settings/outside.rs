//! The settings of metadata, podcasts and search.

use anyhow::{Context, Result, bail};
use playhouse_fetch::{OutsideSettings, Site};
use playhouse_podcasts::PodcastSettings;
use playhouse_providers::ProviderSettings;
use playhouse_runtime::Schedule;
use playhouse_search::TypesenseSettings;
use strum::VariantArray;

use super::file::SettingsFile;
use super::{schedule, service_url};
use crate::cli::OutsideFlags;

pub struct Services {
    pub outside: OutsideSettings,
    pub providers: ProviderSettings,
    pub podcasts: PodcastSettings,
    pub podcast_schedule: Schedule,
    pub typesense: Option<TypesenseSettings>,
}

pub(super) fn services(
    flags: OutsideFlags,
    file: &SettingsFile,
    offline: bool,
) -> Result<Services> {
    // A compose file often passes on a variable that is empty.
    let text = |flag: Option<String>, in_file: &Option<String>| {
        flag.or(in_file.clone()).map(|text| text.trim().to_owned()).filter(|text| !text.is_empty())
    };
    let (contact, tmdb_key) =
        (text(flags.contact, &file.contact), text(flags.tmdb_key, &file.tmdb_key));
    if [&contact, &tmdb_key]
        .into_iter()
        .flatten()
        .any(|text| text.contains(|it| !matches!(it, ' '..='~')))
    {
        bail!("The contact and the TMDB key must each be one line of ASCII.");
    }
    let languages = if flags.language.is_empty() { &file.language } else { &flags.language };
    let mut languages = languages.iter().map(|code| language(code)).collect::<Result<Vec<_>>>()?;
    languages.extend(languages.is_empty().then(|| "en".into()));
    let base_urls = file.service_url.iter().chain(&flags.service_url).map(|pair| base_url(pair));
    let hosts = file.allow_host.iter().chain(&flags.allow_host).map(|host| host.trim().to_owned());
    let typesense = match (
        text(flags.typesense_url, &file.typesense_url),
        text(flags.typesense_key, &file.typesense_key),
    ) {
        (Some(url), Some(key)) => Some(TypesenseSettings {
            url: service_url("Typesense", &url, &["http", "https"])?,
            key,
        }),
        (Some(_), None) => bail!("Typesense needs its key; give it with --typesense-key."),
        (None, _) => None,
    };
    Ok(Services {
        outside: OutsideSettings {
            offline,
            contact,
            base_urls: base_urls.collect::<Result<_>>()?,
            allowed_hosts: hosts.collect(),
        },
        providers: ProviderSettings { tmdb_key, languages },
        podcasts: PodcastSettings {
            newest: flags.podcast_downloads.or(file.podcast_downloads).unwrap_or(3),
            max_episode_bytes: u64::from(flags.podcast_mib.or(file.podcast_mib).unwrap_or(2048))
                << 20,
        },
        podcast_schedule: schedule(
            "podcast",
            text(flags.podcast_schedule, &file.podcast_schedule),
            "5 * * * *",
        )?,
        typesense,
    })
}

/// As `pt-BR`, however it was spelled.
fn language(code: &str) -> Result<String> {
    let mut parts = code.trim().split(['-', '_']);
    let (language, region) = (parts.next().unwrap_or_default().to_lowercase(), parts.next());
    let is_two_letters =
        |part: &str| part.len() == 2 && part.bytes().all(|it| it.is_ascii_alphabetic());
    if !is_two_letters(&language)
        || !region.is_none_or(is_two_letters)
        || playhouse_naming::language_code(&language).is_none()
    {
        bail!("\"{code}\" is not a language; write it in two letters, such as nl or pt-BR.");
    }
    Ok(region.map_or(language.clone(), |region| format!("{language}-{}", region.to_uppercase())))
}

fn base_url(pair: &str) -> Result<(Site, String)> {
    let (name, url) = pair.split_once('=').context("Write a service's address as NAME=URL.")?;
    let Ok(site) = name.trim().parse::<Site>() else {
        let names: Vec<_> = Site::VARIANTS.iter().map(Site::to_string).collect();
        bail!("\"{name}\" is not a service; use one of {}.", names.join(", "));
    };
    Site::parse_base(url.trim(), "en").with_context(|| {
        format!("The URL of {site} is not valid; write it as https://HOST/PATH.")
    })?;
    Ok((site, url.trim().to_owned()))
}
