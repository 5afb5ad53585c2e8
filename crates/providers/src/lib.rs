//! Clients of the services that describe media.

mod types;

use playhouse_fetch::Outside;
use playhouse_model::DescriptionSource;
use playhouse_store::Pause;

pub use crate::types::*;

#[derive(Clone, Default)]
pub struct ProviderSettings {
    /// An API key or a read access token.
    pub tmdb_key: Option<String>,
    /// Best first, each as two letters with an optional region: `nl`, `pt-BR`. Never empty.
    pub languages: Vec<String>,
}

/// Cheap to clone.
#[derive(Clone)]
pub struct Providers;

impl Providers {
    pub fn new(_: Outside, _: ProviderSettings) -> Self {
        Self
    }

    /// The configured languages in three letters, as [`Text::language`] has them.
    pub fn languages(&self) -> &[String] {
        &[]
    }

    /// The provider that is asked about a subject.
    pub fn provider_of(&self, _: Subject) -> DescriptionSource {
        DescriptionSource::Tmdb
    }

    /// Of the providers that these settings use.
    pub fn attributions(&self) -> Vec<Attribution> {
        Vec::new()
    }

    /// By its ids if it has any, else by its title and year.
    pub async fn identify(&self, _: &Wanted) -> Result<Verdict, Pause> {
        Ok(Verdict::Unknown)
    }

    /// By title and year alone, best first.
    pub async fn candidates(&self, _: &Wanted) -> Result<Vec<Candidate>, Pause> {
        Ok(Vec::new())
    }

    /// `None` if the provider has no such entry, or cannot be asked with these settings.
    pub async fn details(&self, _: Subject, _: &Reference) -> Result<Option<Details>, Pause> {
        Ok(None)
    }

    pub async fn season(&self, _show: &Reference, _number: i32) -> Result<Option<Season>, Pause> {
        Ok(None)
    }
}
