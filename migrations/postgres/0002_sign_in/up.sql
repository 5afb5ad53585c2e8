ALTER TABLE users ADD COLUMN email TEXT;
-- Set for the users of an outside issuer. Their login is their id, and their hash is empty.
ALTER TABLE users ADD COLUMN issuer TEXT;
ALTER TABLE users ADD COLUMN subject TEXT;
CREATE UNIQUE INDEX users_by_subject ON users (issuer, subject);

CREATE TABLE signing_keys (
    algorithm TEXT PRIMARY KEY NOT NULL,
    private_key BYTEA NOT NULL
);

-- Codes and refresh tokens are kept after use, so that a second use is noticed.
CREATE TABLE authorization_codes (
    secret_hash BYTEA PRIMARY KEY NOT NULL,
    grant_id UUID NOT NULL UNIQUE REFERENCES tokens ON DELETE CASCADE,
    redirect_uri TEXT NOT NULL,
    challenge TEXT NOT NULL,
    nonce TEXT,
    redeemed BOOLEAN NOT NULL
);

CREATE TABLE device_codes (
    secret_hash BYTEA PRIMARY KEY NOT NULL,
    user_code_hash BYTEA NOT NULL UNIQUE,
    issuer TEXT NOT NULL,
    state TEXT NOT NULL,
    grant_id UUID UNIQUE REFERENCES tokens ON DELETE CASCADE,
    polled_at BIGINT NOT NULL,
    expires_at BIGINT NOT NULL
);

CREATE TABLE refresh_tokens (
    secret_hash BYTEA PRIMARY KEY NOT NULL,
    grant_id UUID NOT NULL REFERENCES tokens ON DELETE CASCADE,
    usable_until BIGINT NOT NULL
);
CREATE INDEX refresh_tokens_by_grant ON refresh_tokens (grant_id);

-- An outside token is let in once, so that it stays ended after a sign-out.
CREATE TABLE admitted_tokens (
    secret_hash BYTEA PRIMARY KEY NOT NULL,
    expires_at BIGINT NOT NULL
);
