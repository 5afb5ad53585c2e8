use async_graphql::{MergedObject, MergedSubscription};

#[derive(MergedObject, Default)]
pub(super) struct SearchQuery;

#[derive(MergedObject, Default)]
pub(super) struct SearchMutation;

#[derive(MergedSubscription, Default)]
pub(super) struct SearchSubscription;
