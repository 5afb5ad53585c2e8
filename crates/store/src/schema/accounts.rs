//! Users, and how they sign in.

tables! {
    users (id) {
        id -> SqlUuid,
        name -> Text,
        login -> Text,
        password_hash -> Text,
        is_admin -> Bool,
        email -> Nullable<Text>,
        issuer -> Nullable<Text>,
        subject -> Nullable<Text>,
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

    provider_keys (provider) {
        provider -> Text,
        secret -> Text,
    }

    signing_keys (algorithm) {
        algorithm -> Text,
        private_key -> Binary,
    }

    authorization_codes (secret_hash) {
        secret_hash -> Binary,
        grant_id -> SqlUuid,
        redirect_uri -> Text,
        challenge -> Text,
        nonce -> Nullable<Text>,
        redeemed -> Bool,
    }

    device_codes (secret_hash) {
        secret_hash -> Binary,
        user_code_hash -> Binary,
        issuer -> Text,
        state -> Text,
        grant_id -> Nullable<SqlUuid>,
        polled_at -> BigInt,
        expires_at -> BigInt,
    }

    refresh_tokens (secret_hash) {
        secret_hash -> Binary,
        grant_id -> SqlUuid,
        usable_until -> BigInt,
    }

    admitted_tokens (secret_hash) {
        secret_hash -> Binary,
        expires_at -> BigInt,
    }
}

diesel::joinable!(tokens -> users (user_id));
