//! What users have played, made and chosen.

tables! {
    library_orders (user_id, library_id) {
        user_id -> SqlUuid,
        library_id -> SqlUuid,
        sorting -> Text,
        descending -> Bool,
    }

    user_settings (user_id) {
        user_id -> SqlUuid,
        playback -> Nullable<Text>,
        sharing -> Nullable<Text>,
    }

    devices (user_id, id) {
        user_id -> SqlUuid,
        id -> SqlUuid,
        name -> Text,
        platform -> Text,
        created_at -> BigInt,
        last_seen_at -> BigInt,
    }

    play_queues (id) {
        id -> SqlUuid,
        user_id -> SqlUuid,
        source -> Text,
        shuffle -> Bool,
        source_exhausted -> Bool,
        current_entry_id -> Nullable<SqlUuid>,
        progress_ms -> BigInt,
        control -> Nullable<Text>,
        updated_at -> BigInt,
    }

    play_queue_backlogs (play_queue_id) {
        play_queue_id -> SqlUuid,
        item_ids -> Binary,
    }

    play_queue_entries (id) {
        id -> SqlUuid,
        list_id -> SqlUuid,
        item_id -> SqlUuid,
        position -> BigInt,
    }

    playlists (id) {
        id -> SqlUuid,
        user_id -> SqlUuid,
        library_id -> SqlUuid,
        name -> Text,
        smart_view -> Nullable<Text>,
    }

    playlist_entries (id) {
        id -> SqlUuid,
        list_id -> SqlUuid,
        item_id -> SqlUuid,
        position -> BigInt,
    }

    saved_views (id) {
        id -> SqlUuid,
        user_id -> SqlUuid,
        library_id -> Nullable<SqlUuid>,
        name -> Text,
        content -> Text,
    }

    opinions (user_id, item_id) {
        user_id -> SqlUuid,
        item_id -> SqlUuid,
        rating -> Nullable<Integer>,
        listed_at -> Nullable<BigInt>,
        hidden_at -> Nullable<BigInt>,
        right_to_left -> Nullable<Bool>,
        oldest_first -> Nullable<Bool>,
    }

    watch_statuses (id) {
        id -> SqlUuid,
        user_id -> SqlUuid,
        item_id -> SqlUuid,
        play_id -> SqlUuid,
        watched -> Bool,
        progress_ms -> BigInt,
        reading -> Nullable<Text>,
        updated_at -> BigInt,
    }

    progress_history (id) {
        id -> SqlUuid,
        user_id -> SqlUuid,
        item_id -> SqlUuid,
        play_id -> SqlUuid,
        watched -> Bool,
        progress_ms -> BigInt,
        reading -> Nullable<Text>,
        updated_at -> BigInt,
    }

    continue_watching (user_id, container_id) {
        user_id -> SqlUuid,
        container_id -> SqlUuid,
        target_id -> Nullable<SqlUuid>,
        last_watched -> BigInt,
    }
}
