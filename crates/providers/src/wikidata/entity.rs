//! One item of Wikidata: its names, and the statements about it.

use itertools::Itertools;
use serde::Deserialize;
use serde_json::Value;

use crate::reply::one_line;

const PUBLISHED: &str = "P577";
const STARTED: &str = "P580";

/// Its maps stay untyped: their values vary by property, and an empty one comes as `[]`.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Entity {
    pub id: String,
    labels: Value,
    aliases: Value,
    sitelinks: Value,
    claims: Value,
}

pub fn value_of(statement: &Value) -> &Value {
    &statement["mainsnak"]["datavalue"]["value"]
}

impl Entity {
    pub fn with_id(self, id: String) -> Self {
        Self { id, ..self }
    }

    pub fn article_title(&self, language: &str) -> Option<&str> {
        self.sitelinks[format!("{language}wiki")]["title"].as_str()
    }

    /// Many items have only the label that is the same in all languages.
    pub fn label(&self, language: &str) -> Option<String> {
        [language, "mul"].iter().find_map(|it| one_line(self.labels[it]["value"].as_str()?))
    }

    pub fn names(&self) -> impl Iterator<Item = String> {
        let labels = self.labels.as_object().into_iter().flat_map(|it| it.values());
        let aliases = self.aliases["en"].as_array().into_iter().flatten();
        labels.chain(aliases).filter_map(|name| one_line(name["value"].as_str()?)).unique()
    }

    pub fn statements(&self, property: &str) -> impl Iterator<Item = &Value> {
        let all = self.claims[property].as_array().into_iter().flatten();
        all.filter(|statement| statement["rank"] != "deprecated")
    }

    pub fn items(&self, property: &str) -> impl Iterator<Item = &str> {
        self.statements(property).filter_map(|it| value_of(it)["id"].as_str())
    }

    pub fn identifier(&self, property: &str) -> Option<String> {
        self.statements(property).find_map(|it| one_line(value_of(it).as_str()?))
    }

    /// The earliest, as there is often one for each country.
    pub fn date(&self) -> Option<&str> {
        let statements = self.statements(PUBLISHED).chain(self.statements(STARTED));
        statements.filter_map(|it| value_of(it)["time"].as_str()?.strip_prefix('+')).min()
    }
}
