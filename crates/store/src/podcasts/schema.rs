use crate::schema::{credits, items};

tables! {
    podcast_feeds (podcast_id) {
        podcast_id -> SqlUuid,
        url -> Text,
        active -> Bool,
        author -> Nullable<Text>,
        etag -> Nullable<Text>,
        last_modified -> Nullable<Text>,
        cover_url -> Nullable<Text>,
        cover_pending -> Bool,
        refreshed_at -> Nullable<BigInt>,
        error -> Nullable<Text>,
        failures -> Integer,
        due_at -> BigInt,
    }

    podcast_episodes (episode_id) {
        episode_id -> SqlUuid,
        podcast_id -> SqlUuid,
        guid -> Nullable<Text>,
        url -> Text,
        title -> Text,
        published_at -> Nullable<BigInt>,
        sorted_at -> BigInt,
        episode_number -> Nullable<Integer>,
        season_number -> Nullable<Integer>,
        duration_ms -> Nullable<BigInt>,
        digest -> BigInt,
    }

    podcast_downloads (episode_id) {
        episode_id -> SqlUuid,
        podcast_id -> SqlUuid,
        directory_id -> Nullable<SqlUuid>,
        file_id -> Nullable<SqlUuid>,
        on_purpose -> Bool,
        error -> Nullable<Text>,
        failures -> Integer,
        due_at -> BigInt,
    }
}

/// Lets a table be joined to its item, under the access rule.
macro_rules! join_to_items {
    ($($table:ident ($key:ident)),+) => {$(
        diesel::joinable!($table -> items ($key));
        diesel::allow_tables_to_appear_in_same_query!($table, items);
        diesel::allow_tables_to_appear_in_same_query!($table, credits);
    )+};
}

join_to_items!(
    podcast_feeds(podcast_id),
    podcast_episodes(episode_id),
    podcast_downloads(episode_id)
);
