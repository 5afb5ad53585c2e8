//! Filters as users write them, and what each condition means.

use serde::{Deserialize, Serialize};

use crate::{ItemKind, Order, Sorting, Timestamp};

const MAX_DEPTH: usize = 4;
const MAX_CONDITIONS: usize = 64;
const MAX_LIMIT: i32 = 10_000;
const MAX_VALUE_BYTES: usize = 500;

word_enum! {
    pub enum FilterKind {
        Artist,
        Album,
        Track,
        Movie,
        Show,
        Episode,
    }
}

word_enum! {
    pub enum FilterMatch {
        All,
        Any,
    }
}

word_enum! {
    pub enum FilterField {
        Title,
        ArtistName,
        AlbumName,
        ReleaseYear,
        BirthYear,
        Genre,
        Rating,
        PlayCount,
        LastPlayedAt,
        Duration,
        Watched,
        DateAdded,
    }
}

word_enum! {
    pub enum FilterOperator {
        Equals,
        NotEquals,
        Contains,
        NotContains,
        LessThan,
        GreaterThan,
        Before,
        After,
        InLastDays,
        IsSet,
        IsNotSet,
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Filter {
    pub matching: FilterMatch,
    pub conditions: Vec<Condition>,
    pub groups: Vec<Filter>,
    /// Cuts the list short. Only for the outermost group.
    pub limit: Option<i32>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Condition {
    pub field: FilterField,
    pub operator: FilterOperator,
    pub value: Option<String>,
}

json_type! {
    /// A filtered list, as a saved view or a smart playlist keeps it.
    pub struct View {
        pub kind: FilterKind,
        pub filter: Filter,
        pub sorting: Option<Sorting>,
        pub descending: Option<bool>,
    }
}

impl View {
    pub fn order(&self) -> Order {
        Order::BY_NAME.unless(self.sorting, self.descending)
    }
}

/// What a condition asks of its field. Times are milliseconds since the epoch.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Test {
    TextIs(String),
    TextContains(String),
    Is(i64),
    IsNot(i64),
    Below(i64),
    Above(i64),
    IsTrue,
    IsSet,
    Not(Box<Test>),
}

/// A sentence for whoever wrote the filter.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct BadFilter(pub String);

impl FilterKind {
    pub fn item_kind(self) -> ItemKind {
        match self {
            Self::Artist => ItemKind::Person,
            Self::Album => ItemKind::Album,
            Self::Track => ItemKind::Track,
            Self::Movie => ItemKind::Movie,
            Self::Show => ItemKind::Show,
            Self::Episode => ItemKind::Episode,
        }
    }

    fn has(self, field: FilterField) -> bool {
        use FilterField::*;
        match field {
            Title | Genre | DateAdded => true,
            BirthYear => self == Self::Artist,
            ReleaseYear | Rating => self != Self::Artist,
            ArtistName => matches!(self, Self::Album | Self::Track),
            Duration => matches!(self, Self::Movie | Self::Episode | Self::Track),
            Watched => matches!(self, Self::Movie | Self::Episode),
            AlbumName | PlayCount | LastPlayedAt => self == Self::Track,
        }
    }
}

impl Filter {
    pub fn check(&self, kind: FilterKind) -> Result<(), BadFilter> {
        let refuse = |sentence: String| Err(BadFilter(sentence));
        if self.limit.is_some_and(|limit| !(1..=MAX_LIMIT).contains(&limit)) {
            return refuse(format!("A filter's limit must be from 1 to {MAX_LIMIT}."));
        }
        let (mut level, mut groups) = (vec![self], Vec::new());
        for _ in 0..MAX_DEPTH {
            groups.extend(level.iter().copied());
            level = level.iter().flat_map(|group| &group.groups).collect();
        }
        if !level.is_empty() {
            return refuse(format!("A filter may nest its groups {MAX_DEPTH} deep."));
        }
        if groups[1..].iter().any(|group| group.limit.is_some()) {
            return refuse("Only the outermost group of a filter may have a limit.".into());
        }
        let mut conditions = groups.iter().flat_map(|group| &group.conditions);
        if conditions.clone().count() > MAX_CONDITIONS || groups.len() > MAX_DEPTH * MAX_CONDITIONS
        {
            return refuse(format!("A filter may have {MAX_CONDITIONS} conditions."));
        }
        conditions.try_for_each(|condition| condition.test(kind, Timestamp::now()).map(drop))
    }
}

impl Condition {
    pub fn test(&self, kind: FilterKind, now: Timestamp) -> Result<Test, BadFilter> {
        use {FilterField::*, FilterOperator::*};
        let (field, operator) = (self.field, self.operator);
        if !kind.has(field) {
            let (kind, field) = (shouted(kind), shouted(field));
            return Err(BadFilter(format!("A filter of kind {kind} has no field {field}.")));
        }
        let not = |test| Test::Not(Box::new(test));
        let is_text = matches!(field, Title | ArtistName | AlbumName | Genre);
        let is_number = matches!(field, ReleaseYear | BirthYear | Rating | PlayCount | Duration);
        let is_time = matches!(field, LastPlayedAt | DateAdded);
        let may_be_unset = !matches!(field, Watched | ArtistName);
        Ok(match operator {
            IsSet if may_be_unset => Test::IsSet,
            IsNotSet if may_be_unset => not(Test::IsSet),
            Equals if is_text => Test::TextIs(self.text()?.into()),
            NotEquals if is_text => not(Test::TextIs(self.text()?.into())),
            Contains if is_text => Test::TextContains(self.text()?.into()),
            NotContains if is_text => not(Test::TextContains(self.text()?.into())),
            Equals if is_number => Test::Is(self.parsed("a whole number")?),
            NotEquals if is_number => Test::IsNot(self.parsed("a whole number")?),
            LessThan if is_number => Test::Below(self.parsed("a whole number")?),
            GreaterThan if is_number => Test::Above(self.parsed("a whole number")?),
            Before if is_time => Test::Below(self.time()?.0),
            After if is_time => Test::Above(self.time()?.0),
            InLastDays if is_time => {
                let days: u32 = self.parsed("a number of days")?;
                Test::Above((now - std::time::Duration::from_hours(24) * days).0)
            }
            Equals if field == Watched && self.parsed("true or false")? => Test::IsTrue,
            Equals if field == Watched => not(Test::IsTrue),
            _ => {
                let (operator, field) = (shouted(operator), shouted(field));
                return Err(BadFilter(format!("{operator} cannot be used with {field}.")));
            }
        })
    }

    fn text(&self) -> Result<&str, BadFilter> {
        let text = self.value.as_deref().unwrap_or_default().trim();
        if text.is_empty() || text.len() > MAX_VALUE_BYTES || text.contains(char::is_control) {
            return Err(self.needs(&format!("a value of 1 to {MAX_VALUE_BYTES} bytes on one line")));
        }
        Ok(text)
    }

    fn parsed<T: std::str::FromStr>(&self, what: &str) -> Result<T, BadFilter> {
        self.text()?.to_lowercase().parse().map_err(|_| self.needs(what))
    }

    fn time(&self) -> Result<Timestamp, BadFilter> {
        self.text()?.parse().map_err(BadFilter)
    }

    fn needs(&self, what: &str) -> BadFilter {
        BadFilter(format!("The condition on {} needs {what}.", shouted(self.field)))
    }
}

/// As the API spells it.
fn shouted(word: impl ToString) -> String {
    word.to_string().to_uppercase()
}
