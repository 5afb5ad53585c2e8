//! What an event is: its name, its scopes, its queue and its form on the wire.

use std::borrow::Cow;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::{Directory, Node, Timestamp};

/// Implemented by [`events!`](crate::events!).
pub trait Event: Serialize + DeserializeOwned + Send + Sync + 'static {
    /// The `eventType` of its messages, such as `MEDIA_FILE_FOUND`.
    const TYPE: &'static str;
    /// The event's part of its queue names, such as `MediaFileFound`.
    const NAME: &'static str;
    /// The names of the events that its handlers send.
    const LEADS_TO: &'static [&'static str];
}

/// Who may handle an event: any node, one node, or the owner of one directory.
pub trait Scope: Clone + Send + Sync + 'static {
    /// The last part of the scope's queue names.
    fn suffix(&self) -> Option<&str>;
}

/// Says that an event has a queue in scopes of type `S`.
pub trait SentTo<S: Scope>: Event {}

#[derive(Debug, Clone, Copy)]
pub struct Global;

impl Scope for Global {
    fn suffix(&self) -> Option<&str> {
        None
    }
}

impl Scope for Node {
    fn suffix(&self) -> Option<&str> {
        Some(&self.name)
    }
}

impl Scope for Directory {
    fn suffix(&self) -> Option<&str> {
        Some(&self.name)
    }
}

/// What is declared of an event, for those who list them all.
#[derive(Debug, Clone, Copy)]
pub struct Declaration {
    pub name: &'static str,
    pub event_type: &'static str,
    pub scopes: &'static [&'static str],
    /// The lines of its documentation.
    pub meaning: &'static [&'static str],
    /// The names of the events that handling it can send.
    pub leads_to: &'static [&'static str],
}

/// Declares events: `eventType`, scopes, the events that each leads to, and payload. The type's name
/// is the queue's. Also lists them in `DECLARED`.
#[macro_export]
macro_rules! events {
    ($(
        $(#[doc = $meaning:literal])*
        $(#[derive($derived:ident)])?
        $name:ident = $event_type:literal in $($scope:ident)|+ $(=> $($next:ident),+)? { $($fields:tt)* }
    )+) => {
        #[allow(dead_code, reason = "tests declare events that are in no list")]
        pub(crate) const DECLARED: &[$crate::Declaration] = &[$($crate::Declaration {
            name: stringify!($name),
            event_type: $event_type,
            scopes: &[$(stringify!($scope)),+],
            meaning: &[$($meaning),*],
            leads_to: <$name as $crate::Event>::LEADS_TO,
        }),+];
    $(
        $(#[doc = $meaning])*
        $(#[derive($derived)])?
        #[derive(Debug, Clone, PartialEq, serde::Serialize, serde::Deserialize)]
        #[serde(rename_all = "camelCase")]
        pub struct $name { $($fields)* }

        impl $crate::Event for $name {
            const TYPE: &'static str = $event_type;
            const NAME: &'static str = stringify!($name);
            const LEADS_TO: &'static [&'static str] = &[$($(<$next as $crate::Event>::NAME),+)?];
        }

        $(impl $crate::SentTo<$crate::$scope> for $name {})+
    )+};
}

/// `app.ister.server.<Event>[.<scope>]`
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
#[cfg_attr(feature = "sql", derive(crate::sql::Bind, crate::sql::Read))]
#[cfg_attr(feature = "sql", diesel(sql_type = crate::sql::Text))]
pub struct QueueName(pub String);

const QUEUE_PREFIX: &str = "app.ister.server";

impl QueueName {
    pub fn of<E: SentTo<S>, S: Scope>(scope: &S) -> Self {
        Self(match scope.suffix() {
            Some(suffix) => format!("{QUEUE_PREFIX}.{}.{suffix}", E::NAME),
            None => format!("{QUEUE_PREFIX}.{}", E::NAME),
        })
    }

    pub fn dead_letter() -> Self {
        Self(format!("{QUEUE_PREFIX}.dead-letter"))
    }

    /// The name of the node or directory, unless the queue is global.
    pub fn scope_name(&self) -> Option<&str> {
        Some(self.0.strip_prefix(QUEUE_PREFIX)?.strip_prefix('.')?.split_once('.')?.1)
    }

    /// The event's part of the name.
    pub fn event_name(&self) -> &str {
        let unprefixed = self.0.strip_prefix(QUEUE_PREFIX).unwrap_or(&self.0);
        unprefixed.split('.').find(|part| !part.is_empty()).unwrap_or_default()
    }
}

impl std::fmt::Display for QueueName {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(&self.0)
    }
}

column!(
    QueueName as diesel::sql_types::Text, via String as diesel::sql_types::Text,
    |queue| queue.0.clone(),
    |text| Ok(QueueName(text))
);

/// A message body: flat JSON with `version` and `eventType` beside the event's own fields.
pub fn encode<E: Event>(event: &E) -> Vec<u8> {
    #[derive(Serialize)]
    #[serde(rename_all = "camelCase")]
    struct Body<'a, E> {
        version: u32,
        event_type: &'static str,
        #[serde(flatten)]
        event: &'a E,
    }
    serde_json::to_vec(&Body { version: 1, event_type: E::TYPE, event }).expect("events serialise")
}

pub fn decode<E: Event>(body: &[u8]) -> Result<E, MalformedEvent> {
    let found = Heading::of(body)?.event_type;
    if found != E::TYPE {
        return Err(MalformedEvent::WrongType { found: found.into_owned(), expected: E::TYPE });
    }
    Ok(serde_json::from_slice(body)?)
}

/// What can be read from a message without knowing its event.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Heading<'a> {
    #[serde(borrow)]
    pub event_type: Cow<'a, str>,
    /// Events about a file name it in this field.
    pub path: Option<String>,
}

impl<'a> Heading<'a> {
    pub fn of(body: &'a [u8]) -> Result<Self, MalformedEvent> {
        Ok(serde_json::from_slice(body)?)
    }
}

#[derive(Debug, thiserror::Error)]
pub enum MalformedEvent {
    #[error("the message is not the JSON of an event: {0}")]
    NotJson(#[from] serde_json::Error),
    #[error("the message has eventType {found}, but its queue is for {expected}")]
    WrongType { found: String, expected: &'static str },
}

/// Why a message became a dead letter.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "sql", derive(crate::sql::Bind, crate::sql::Read))]
#[cfg_attr(feature = "sql", diesel(sql_type = crate::sql::Text))]
pub struct Failure {
    /// The queue in which it failed.
    pub queue: QueueName,
    pub error: String,
    pub at: Timestamp,
}

json_column!(Failure);
