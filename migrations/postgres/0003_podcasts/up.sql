-- The feed behind each item that is a podcast.
CREATE TABLE podcast_feeds (
    podcast_id UUID PRIMARY KEY NOT NULL REFERENCES items ON DELETE CASCADE,
    url TEXT NOT NULL UNIQUE,
    active BOOLEAN NOT NULL,
    author TEXT,
    etag TEXT,
    last_modified TEXT,
    cover_url TEXT,
    cover_pending BOOLEAN NOT NULL,
    refreshed_at BIGINT,
    error TEXT,
    failures INTEGER NOT NULL,
    due_at BIGINT NOT NULL
);

-- What its feed last said of each item that is an episode.
CREATE TABLE podcast_episodes (
    episode_id UUID PRIMARY KEY NOT NULL REFERENCES items ON DELETE CASCADE,
    podcast_id UUID NOT NULL REFERENCES items ON DELETE CASCADE,
    guid TEXT,
    url TEXT NOT NULL,
    title TEXT NOT NULL,
    published_at BIGINT,
    -- Stands in for the time of publication where the feed gives none.
    sorted_at BIGINT NOT NULL,
    episode_number INTEGER,
    season_number INTEGER,
    duration_ms BIGINT,
    -- Of all that the feed said, so that an unchanged episode is not written again.
    digest BIGINT NOT NULL
);
CREATE INDEX podcast_episodes_by_podcast ON podcast_episodes (podcast_id, sorted_at);

-- The episodes that a node holds or is to fetch, and those that an admin has deleted.
CREATE TABLE podcast_downloads (
    episode_id UUID PRIMARY KEY NOT NULL REFERENCES items ON DELETE CASCADE,
    podcast_id UUID NOT NULL REFERENCES items ON DELETE CASCADE,
    -- Null once deleted.
    directory_id UUID REFERENCES directories,
    file_id UUID REFERENCES files ON DELETE SET NULL,
    on_purpose BOOLEAN NOT NULL,
    error TEXT,
    failures INTEGER NOT NULL,
    due_at BIGINT NOT NULL
);
CREATE INDEX podcast_downloads_by_podcast ON podcast_downloads (podcast_id);
CREATE INDEX podcast_downloads_by_file ON podcast_downloads (file_id);
