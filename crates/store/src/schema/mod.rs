//! The tables of `migrations/`, described once for both databases.

/// Declares tables whose columns may also be of the UUID type.
macro_rules! tables {
    ($($name:ident $key:tt $columns:tt)+) => {
        $(diesel::table! {
            use diesel::sql_types::*;
            use playhouse_model::SqlUuid;

            $name $key $columns
        })+
    };
}

mod accounts;
mod intros;
mod user_data;

pub use accounts::*;
pub use intros::*;
pub use user_data::*;

tables! {
    nodes (id) {
        id -> SqlUuid,
        name -> Text,
        url -> Text,
        version -> Text,
        installation -> SqlUuid,
        running_until -> BigInt,
        token_hash -> Nullable<Binary>,
    }

    libraries (id) {
        id -> SqlUuid,
        name -> Text,
        kind -> Text,
        visible_to_all -> Bool,
    }

    directories (id) {
        id -> SqlUuid,
        name -> Text,
        node_id -> SqlUuid,
        library_id -> Nullable<SqlUuid>,
        path -> Text,
    }

    files (id) {
        id -> SqlUuid,
        directory_id -> SqlUuid,
        path -> Text,
        size -> BigInt,
        modified_ns -> BigInt,
        state -> Text,
        problem -> Nullable<Text>,
        missing_since -> Nullable<BigInt>,
        fingerprint -> Nullable<BigInt>,
        info -> Nullable<Text>,
        publication -> Nullable<Text>,
    }

    items (id) {
        id -> SqlUuid,
        library_id -> Nullable<SqlUuid>,
        kind -> Text,
        parent_id -> Nullable<SqlUuid>,
        grandparent_id -> Nullable<SqlUuid>,
        name -> Text,
        sort_name -> Text,
        folded_name -> Text,
        year -> Integer,
        group_number -> Integer,
        number -> Integer,
        series_index -> Nullable<Double>,
        released -> Nullable<Text>,
        provider_ids -> Text,
        available -> Bool,
        added_at -> BigInt,
        // Diesel takes 16 columns, so `scanned_name` and `scanned_year` are reached by `sql!`.
    }

    item_counts (kind, library_id) {
        kind -> Text,
        library_id -> SqlUuid,
        available -> BigInt,
    }

    item_keys (item_id, key) {
        item_id -> SqlUuid,
        key -> Text,
    }

    item_files (item_id, file_id) {
        item_id -> SqlUuid,
        file_id -> SqlUuid,
        part -> Nullable<Integer>,
        edition -> Nullable<Text>,
        start_ms -> BigInt,
        duration_ms -> BigInt,
    }

    anchors (file_id, anchor) {
        file_id -> SqlUuid,
        anchor -> BigInt,
        item_id -> Nullable<SqlUuid>,
    }

    images (id) {
        id -> SqlUuid,
        item_id -> SqlUuid,
        file_id -> SqlUuid,
        role -> Text,
        origin -> Text,
        blur_hash -> Nullable<Text>,
        state -> Text,
    }

    descriptions (item_id, source) {
        item_id -> SqlUuid,
        file_id -> Nullable<SqlUuid>,
        source -> Text,
        language -> Nullable<Text>,
        content -> Text,
        folded_title -> Nullable<Text>,
        folded_genres -> Nullable<Text>,
    }

    credits (item_id, person_id, role) {
        item_id -> SqlUuid,
        person_id -> SqlUuid,
        file_id -> Nullable<SqlUuid>,
        library_id -> SqlUuid,
        role -> Text,
        position -> Integer,
        character_name -> Nullable<Text>,
    }

    subtitle_extractions (file_id, stream_index) {
        file_id -> SqlUuid,
        stream_index -> BigInt,
        version -> BigInt,
        is_done -> Bool,
        is_queued -> Bool,
        claimed_by -> Nullable<SqlUuid>,
        failures -> BigInt,
        problem -> Nullable<Text>,
        problem_node -> Nullable<SqlUuid>,
    }

    subtitles (file_id) {
        file_id -> SqlUuid,
        anchor -> BigInt,
        language -> Nullable<Text>,
        is_forced -> Bool,
        is_sdh -> Bool,
    }

    surveys (file_id) {
        file_id -> SqlUuid,
        size -> BigInt,
        modified_ns -> BigInt,
        is_complete -> Bool,
        content -> Text,
    }

    matches (item_id) {
        item_id -> SqlUuid,
        state -> Text,
        provider -> Nullable<Text>,
        provider_id -> Nullable<Text>,
        question -> BigInt,
        setup -> BigInt,
        lent_year -> Integer,
        ask_again_at -> BigInt,
    }

    service_turns (service) {
        service -> Text,
        next_at -> BigInt,
        paused_until -> BigInt,
    }

    outbox (sequence) {
        sequence -> BigInt,
        message_id -> SqlUuid,
        queue -> Text,
        body -> Binary,
        failed_attempts -> Integer,
        due_at -> BigInt,
        interrupted -> Bool,
        failure -> Nullable<Text>,
    }

    schedules (job) {
        job -> Text,
        cron -> Text,
        due_at -> BigInt,
    }

    event_crashes (digest) {
        digest -> SqlUuid,
        starts -> Integer,
    }
}

diesel::joinable!(directories -> libraries (library_id));
diesel::joinable!(item_keys -> items (item_id));
diesel::joinable!(item_files -> files (file_id));
diesel::joinable!(item_files -> items (item_id));
diesel::joinable!(anchors -> files (file_id));
diesel::joinable!(images -> files (file_id));
diesel::joinable!(images -> items (item_id));
diesel::joinable!(descriptions -> files (file_id));
diesel::joinable!(descriptions -> items (item_id));
diesel::joinable!(matches -> items (item_id));
diesel::joinable!(credits -> files (file_id));
diesel::joinable!(subtitle_extractions -> files (file_id));
diesel::joinable!(subtitles -> files (file_id));
diesel::joinable!(play_queue_entries -> items (item_id));
diesel::joinable!(playlist_entries -> items (item_id));
diesel::joinable!(opinions -> items (item_id));
diesel::joinable!(progress_history -> items (item_id));

diesel::allow_tables_to_appear_in_same_query!(
    libraries,
    directories,
    library_grants,
    users,
    tokens,
    items,
    item_keys,
    item_files,
    files,
    anchors,
    images,
    descriptions,
    credits,
    subtitle_extractions,
    subtitles,
    play_queue_entries,
    playlist_entries,
    opinions,
    surveys,
    matches,
    continue_watching,
    progress_history
);
