use super::{credits, items};

tables! {
    segments (file_id, item_id, kind) {
        file_id -> SqlUuid,
        item_id -> SqlUuid,
        kind -> Text,
        start_ms -> BigInt,
        end_ms -> BigInt,
        heard_in -> Nullable<BigInt>,
    }

    sound_prints (file_id, item_id) {
        file_id -> SqlUuid,
        item_id -> SqlUuid,
        basis -> BigInt,
        compared -> Nullable<BigInt>,
        frames -> Nullable<Binary>,
    }

    season_leases (season_id) {
        season_id -> SqlUuid,
        lease_id -> SqlUuid,
        held_until -> BigInt,
    }
}

diesel::joinable!(segments -> items (item_id));
diesel::allow_tables_to_appear_in_same_query!(segments, items);
diesel::allow_tables_to_appear_in_same_query!(segments, credits);
