//! Users, and how they sign in.

tables! {
    users (id) {
        id -> SqlUuid,
        name -> Text,
        login -> Text,
        password_hash -> Text,
        is_admin -> Bool,
    }

    library_grants (user_id, library_id) {
        user_id -> SqlUuid,
        library_id -> SqlUuid,
    }

    tokens (id) {
        id -> SqlUuid,
        user_id -> SqlUuid,
        kind -> Text,
        secret_hash -> Binary,
        label -> Text,
        parent_id -> Nullable<SqlUuid>,
        created_at -> BigInt,
        expires_at -> BigInt,
    }
}

diesel::joinable!(tokens -> users (user_id));
diesel::allow_tables_to_appear_in_same_query!(users, tokens);
