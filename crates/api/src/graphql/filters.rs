//! Filters, on their way in and out.

use playhouse_model::{Condition, Filter, View};
use playhouse_store::Narrowing;

use super::paging::{SortingEnum, SortingOrder};
use super::prelude::*;

#[derive(Enum, Clone, Copy, PartialEq, Eq)]
#[graphql(remote = "model::FilterKind")]
pub(super) enum FilterKind {
    Artist,
    Album,
    Track,
    Movie,
    Show,
    Episode,
}

#[derive(Enum, Clone, Copy, PartialEq, Eq)]
#[graphql(remote = "model::FilterMatch")]
enum FilterMatch {
    All,
    Any,
}

#[derive(Enum, Clone, Copy, PartialEq, Eq)]
#[graphql(remote = "model::FilterField")]
enum FilterField {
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

#[derive(Enum, Clone, Copy, PartialEq, Eq)]
#[graphql(remote = "model::FilterOperator")]
enum FilterOperator {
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

#[derive(SimpleObject, InputObject)]
#[graphql(input_name = "FilterConditionInput")]
struct FilterConditionValue {
    field: FilterField,
    operator: FilterOperator,
    value: Option<String>,
}

#[derive(InputObject)]
pub(super) struct MediaFilterInput {
    r#match: FilterMatch,
    conditions: Option<Vec<FilterConditionValue>>,
    groups: Option<Vec<MediaFilterInput>>,
    limit: Option<i32>,
}

#[derive(SimpleObject)]
pub(super) struct FilterGroup {
    r#match: FilterMatch,
    conditions: Vec<FilterConditionValue>,
    groups: Vec<FilterGroup>,
    limit: Option<i32>,
}

impl From<MediaFilterInput> for Filter {
    fn from(input: MediaFilterInput) -> Self {
        let condition = |FilterConditionValue { field, operator, value }| Condition {
            field: field.into(),
            operator: operator.into(),
            value,
        };
        Self {
            matching: input.r#match.into(),
            conditions: input.conditions.into_iter().flatten().map(condition).collect(),
            groups: input.groups.into_iter().flatten().map(Self::from).collect(),
            limit: input.limit,
        }
    }
}

impl From<Filter> for FilterGroup {
    fn from(filter: Filter) -> Self {
        let condition = |Condition { field, operator, value }| FilterConditionValue {
            field: field.into(),
            operator: operator.into(),
            value,
        };
        Self {
            r#match: filter.matching.into(),
            conditions: filter.conditions.into_iter().map(condition).collect(),
            groups: filter.groups.into_iter().map(Self::from).collect(),
            limit: filter.limit,
        }
    }
}

pub(super) fn filtered(
    kind: model::FilterKind,
    filter: Option<MediaFilterInput>,
) -> Option<Narrowing> {
    filter.map(|filter| Narrowing::Filter(kind, filter.into()))
}

pub(super) fn view_of(
    kind: FilterKind,
    filter: MediaFilterInput,
    sorting: Option<SortingEnum>,
    direction: Option<SortingOrder>,
) -> View {
    View {
        kind: kind.into(),
        filter: filter.into(),
        sorting: sorting.map(Into::into),
        descending: direction.map(SortingOrder::is_descending),
    }
}
