//! Reading what the services answer.
//!
//! Every type of reply has one field that it cannot do without, so that what is not the service's
//! answer fails to parse and becomes a pause. All its other fields are optional.

use itertools::Itertools;
use playhouse_fetch::Site;
use playhouse_model::events::RemoteImage;
use playhouse_model::{Description, DescriptionSource, ImageRole};
use playhouse_store::Pause;
use reqwest::header::HeaderMap;
use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use url::Url;

use crate::{Providers, Text};

impl Providers {
    pub(crate) async fn get<T: DeserializeOwned>(
        &self,
        site: Site,
        segments: &[&str],
        parameters: &[(&str, &str)],
    ) -> Result<Option<T>, Pause> {
        self.get_url(site, self.outside.url(site, segments, parameters), HeaderMap::new()).await
    }

    pub(crate) async fn get_url<T: DeserializeOwned>(
        &self,
        site: Site,
        url: Url,
        headers: HeaderMap,
    ) -> Result<Option<T>, Pause> {
        Ok(self.outside.json(site, url, headers).await?.map(|Tidied(reply)| reply))
    }
}

/// Read as if nulls, blank strings and NUL characters were not there.
struct Tidied<T>(T);

impl<'de, T: DeserializeOwned> Deserialize<'de> for Tidied<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut value = Value::deserialize(deserializer)?;
        tidy(&mut value);
        serde_json::from_value(value).map(Self).map_err(D::Error::custom)
    }
}

/// Returns whether the value is worth keeping.
fn tidy(value: &mut Value) -> bool {
    match value {
        Value::Null => return false,
        Value::String(text) => {
            *text = text.replace('\0', "").trim().to_owned();
            return !text.is_empty();
        }
        Value::Array(items) => items.retain_mut(tidy),
        Value::Object(fields) => fields.retain(|_, field| tidy(field)),
        Value::Bool(_) | Value::Number(_) => {}
    }
    true
}

#[derive(Deserialize)]
pub struct Named {
    pub name: Option<String>,
}

pub fn names(list: &[Named]) -> Vec<String> {
    list.iter().filter_map(|it| one_line(it.name.as_ref()?)).collect()
}

/// Fit to be a name: without control characters, and not empty.
pub fn one_line(text: impl AsRef<str>) -> Option<String> {
    let words = text.as_ref().split(|c: char| c.is_control() || c == ' ');
    Some(words.filter(|word| !word.is_empty()).join(" ")).filter(|line| !line.is_empty())
}

/// The first four digits that stand alone, as in `1946-05` or `3 May 1946`.
pub fn year_in(date: &str) -> Option<i32> {
    let year = date.split(|c: char| !c.is_ascii_digit()).find(|digits| digits.len() == 4)?;
    year.parse().ok().filter(|&year| year > 0)
}

/// `YYYY-MM-DD`, if the date is known to the day.
pub fn full_date(date: &str) -> Option<String> {
    let day: jiff::civil::Date = date.get(..10)?.parse().ok()?;
    Some(day.to_string())
}

pub fn is_number(id: &str) -> bool {
    (1..=12).contains(&id.len()) && id.bytes().all(|byte| byte.is_ascii_digit())
}

pub fn is_number_between(prefix: &str, id: &str, suffix: &str) -> bool {
    id.strip_prefix(prefix).and_then(|rest| rest.strip_suffix(suffix)).is_some_and(is_number)
}

pub fn is_imdb_id(id: &str) -> bool {
    is_number_between("tt", id, "")
}

pub fn image(role: ImageRole, source: DescriptionSource, url: impl Into<String>) -> RemoteImage {
    RemoteImage { role, source, url: url.into() }
}

/// `None` if it says nothing but where it is from.
pub fn text(
    source: DescriptionSource,
    language: Option<&str>,
    content: Description,
) -> Option<Text> {
    let is_empty = content == Description { url: content.url.clone(), ..Description::default() };
    (!is_empty).then(|| Text { source, language: language.map(str::to_owned), content })
}
