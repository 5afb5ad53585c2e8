-- Times are milliseconds since the Unix epoch. The PostgreSQL migration has the same tables.

CREATE TABLE nodes (
    id BLOB PRIMARY KEY NOT NULL,
    name TEXT NOT NULL UNIQUE,
    url TEXT NOT NULL,
    version TEXT NOT NULL,
    -- Kept in the node's data folder too, so that a restart is told from a clash of names.
    installation BLOB NOT NULL,
    running_until BIGINT NOT NULL,
    -- Of the token with which the running process fetches media from other nodes.
    token_hash BLOB
);

CREATE TABLE libraries (
    id BLOB PRIMARY KEY NOT NULL,
    name TEXT NOT NULL UNIQUE,
    kind TEXT NOT NULL,
    visible_to_all BOOLEAN NOT NULL
);

CREATE TABLE directories (
    id BLOB PRIMARY KEY NOT NULL,
    name TEXT NOT NULL UNIQUE,
    node_id BLOB NOT NULL REFERENCES nodes,
    -- Null for a node's cache directory.
    library_id BLOB REFERENCES libraries,
    path TEXT NOT NULL
);

CREATE TABLE files (
    id BLOB PRIMARY KEY NOT NULL,
    directory_id BLOB NOT NULL REFERENCES directories,
    path TEXT NOT NULL,
    size BIGINT NOT NULL,
    modified_ns BIGINT NOT NULL,
    state TEXT NOT NULL,
    problem TEXT,
    missing_since BIGINT,
    fingerprint BIGINT,
    info TEXT,
    publication TEXT,
    UNIQUE (directory_id, path)
);
CREATE INDEX files_by_fingerprint ON files (fingerprint, missing_since, directory_id)
    WHERE fingerprint IS NOT NULL;
CREATE INDEX missing_files ON files (directory_id, path) WHERE missing_since IS NOT NULL;
CREATE INDEX pending_files ON files (missing_since) WHERE state = 'pending';
CREATE INDEX files_with_problems ON files (path) WHERE problem IS NOT NULL;

-- Every work and every grouping of works. All user data hangs on these rows, never on files.
CREATE TABLE items (
    id BLOB PRIMARY KEY NOT NULL,
    -- Null for a person, who belongs to every library that credits them.
    library_id BLOB REFERENCES libraries,
    kind TEXT NOT NULL,
    parent_id BLOB REFERENCES items,
    -- The parent's parent: an episode's show.
    grandparent_id BLOB REFERENCES items,
    name TEXT NOT NULL,
    sort_name TEXT NOT NULL,
    -- In lower case, for filters: the two databases do not agree on what that is.
    folded_name TEXT NOT NULL,
    year INTEGER NOT NULL,
    -- An episode's season or a track's disc.
    group_number INTEGER NOT NULL,
    number INTEGER NOT NULL,
    series_index DOUBLE PRECISION,
    released TEXT,
    provider_ids TEXT NOT NULL,
    available BOOLEAN NOT NULL,
    added_at BIGINT NOT NULL,
    -- Set while an admin's edit stands in place of these, which no scan may then replace.
    scanned_name TEXT,
    scanned_year INTEGER
);
CREATE INDEX items_by_parent ON items (parent_id, group_number, number) WHERE parent_id IS NOT NULL;
CREATE INDEX items_by_grandparent ON items (grandparent_id, group_number, number)
    WHERE grandparent_id IS NOT NULL;
CREATE INDEX items_by_name ON items (kind, sort_name, id, library_id) WHERE available;
CREATE INDEX items_by_year ON items (kind, year, id, library_id) WHERE available;
CREATE INDEX items_by_addition ON items (kind, added_at, id, library_id) WHERE available;

-- How many works and groupings are available, so that a page need not count its whole list.
CREATE TABLE item_counts (
    kind TEXT NOT NULL,
    library_id BLOB NOT NULL REFERENCES libraries,
    available BIGINT NOT NULL,
    PRIMARY KEY (kind, library_id)
);

-- The names and provider ids by which a newly found file is matched to an item.
CREATE TABLE item_keys (
    item_id BLOB NOT NULL REFERENCES items ON DELETE CASCADE,
    key TEXT NOT NULL,
    PRIMARY KEY (item_id, key)
) WITHOUT ROWID;
CREATE INDEX item_keys_by_key ON item_keys (key);

CREATE TABLE item_files (
    item_id BLOB NOT NULL REFERENCES items ON DELETE CASCADE,
    file_id BLOB NOT NULL REFERENCES files ON DELETE CASCADE,
    part INTEGER,
    edition TEXT,
    start_ms BIGINT NOT NULL,
    duration_ms BIGINT NOT NULL,
    PRIMARY KEY (item_id, file_id)
) WITHOUT ROWID;
CREATE INDEX item_files_by_file ON item_files (file_id);

-- Intros and credits, in the file's time.
CREATE TABLE segments (
    file_id BLOB NOT NULL REFERENCES files ON DELETE CASCADE,
    item_id BLOB NOT NULL REFERENCES items ON DELETE CASCADE,
    kind TEXT NOT NULL,
    start_ms BIGINT NOT NULL,
    end_ms BIGINT NOT NULL,
    -- The basis of the print in which it was found. Null if a chapter names it.
    heard_in BIGINT,
    PRIMARY KEY (file_id, item_id, kind)
) WITHOUT ROWID;
CREATE INDEX segments_by_item ON segments (item_id);

CREATE TABLE sound_prints (
    file_id BLOB NOT NULL REFERENCES files ON DELETE CASCADE,
    item_id BLOB NOT NULL REFERENCES items ON DELETE CASCADE,
    -- Hashes: of the stamp and the slice that it was made from, and of its neighbours' bases.
    basis BIGINT NOT NULL,
    compared BIGINT,
    -- Null if the sound cannot be decoded.
    frames BLOB,
    PRIMARY KEY (file_id, item_id)
);
CREATE INDEX sound_prints_by_item ON sound_prints (item_id);

CREATE TABLE season_leases (
    season_id BLOB PRIMARY KEY NOT NULL REFERENCES items ON DELETE CASCADE,
    lease_id BLOB NOT NULL,
    held_until BIGINT NOT NULL
);

-- Where sidecars meet media, whichever is scanned first. A media file offers an anchor for an
-- item; a sidecar, with no item, looks for it.
CREATE TABLE anchors (
    file_id BLOB NOT NULL REFERENCES files ON DELETE CASCADE,
    anchor BIGINT NOT NULL,
    item_id BLOB REFERENCES items ON DELETE CASCADE
);
CREATE INDEX anchors_by_anchor ON anchors (anchor, item_id);
CREATE INDEX anchors_by_file ON anchors (file_id);
CREATE INDEX anchors_by_item ON anchors (item_id) WHERE item_id IS NOT NULL;

CREATE TABLE images (
    id BLOB PRIMARY KEY NOT NULL,
    item_id BLOB NOT NULL REFERENCES items ON DELETE CASCADE,
    file_id BLOB NOT NULL REFERENCES files ON DELETE CASCADE,
    role TEXT NOT NULL,
    origin TEXT NOT NULL,
    blur_hash TEXT,
    state TEXT NOT NULL
);
CREATE INDEX images_by_item ON images (item_id);
CREATE INDEX images_by_file ON images (file_id);
CREATE INDEX images_without_hash ON images (id) WHERE state = 'pending';

-- These three belong to the file that states them, and are replaced when it is read again.
CREATE TABLE descriptions (
    item_id BLOB NOT NULL REFERENCES items ON DELETE CASCADE,
    -- Null for what a provider, a feed or an admin has said.
    file_id BLOB REFERENCES files ON DELETE CASCADE,
    source TEXT NOT NULL,
    -- Three letters. Null for what is shown in every language.
    language TEXT,
    content TEXT NOT NULL,
    -- In lower case, for filters. Each genre stands between two line feeds.
    folded_title TEXT,
    folded_genres TEXT
);
-- With the genres, so that a filter need not read the rows.
CREATE INDEX descriptions_by_item ON descriptions (item_id, file_id, folded_genres);
CREATE INDEX descriptions_by_file ON descriptions (file_id);

CREATE TABLE credits (
    item_id BLOB NOT NULL REFERENCES items ON DELETE CASCADE,
    person_id BLOB NOT NULL REFERENCES items ON DELETE CASCADE,
    -- Null for an album's artist that was inferred from its tracks.
    file_id BLOB REFERENCES files ON DELETE CASCADE,
    -- The item's, so that the access rule for persons needs no join.
    library_id BLOB NOT NULL REFERENCES libraries,
    role TEXT NOT NULL,
    position INTEGER NOT NULL,
    character_name TEXT
);
CREATE INDEX credits_by_item ON credits (item_id);
CREATE INDEX credits_by_person ON credits (person_id, library_id);
CREATE INDEX credits_by_file ON credits (file_id);

-- How far each embedded subtitle stream has come on its way to text in its owner's cache.
CREATE TABLE subtitle_extractions (
    file_id BLOB NOT NULL REFERENCES files ON DELETE CASCADE,
    stream_index BIGINT NOT NULL,
    version BIGINT NOT NULL,
    is_done BOOLEAN NOT NULL,
    is_queued BOOLEAN NOT NULL,
    claimed_by BLOB,
    failures BIGINT NOT NULL,
    problem TEXT,
    problem_node BLOB,
    PRIMARY KEY (file_id, stream_index)
);

-- A subtitle file goes with every video that offers its anchor.
CREATE TABLE subtitles (
    file_id BLOB PRIMARY KEY NOT NULL REFERENCES files ON DELETE CASCADE,
    anchor BIGINT NOT NULL,
    language TEXT,
    is_forced BOOLEAN NOT NULL,
    is_sdh BOOLEAN NOT NULL
);
CREATE INDEX subtitles_by_anchor ON subtitles (anchor);

-- Seek previews and black bars, for one version of a video.
CREATE TABLE surveys (
    file_id BLOB PRIMARY KEY NOT NULL REFERENCES files ON DELETE CASCADE,
    size BIGINT NOT NULL,
    modified_ns BIGINT NOT NULL,
    is_complete BOOLEAN NOT NULL,
    content TEXT NOT NULL
);

-- What came of asking providers about an item.
CREATE TABLE matches (
    item_id BLOB PRIMARY KEY NOT NULL REFERENCES items ON DELETE CASCADE,
    state TEXT NOT NULL,
    provider TEXT,
    provider_id TEXT,
    -- Hashes of what was asked and of the settings, so that the same is not asked again.
    question BIGINT NOT NULL,
    setup BIGINT NOT NULL,
    -- The year that the item has only from the provider, or zero.
    lent_year INTEGER NOT NULL,
    ask_again_at BIGINT NOT NULL
);
CREATE INDEX doubtful_matches ON matches (item_id) WHERE state = 'doubtful';

-- When the cluster may next call each outside service.
CREATE TABLE service_turns (
    service TEXT PRIMARY KEY NOT NULL,
    next_at BIGINT NOT NULL,
    paused_until BIGINT NOT NULL
);

CREATE TABLE users (
    id BLOB PRIMARY KEY NOT NULL,
    name TEXT NOT NULL,
    -- The name in lower case, for signing in.
    login TEXT NOT NULL UNIQUE,
    password_hash TEXT NOT NULL,
    is_admin BOOLEAN NOT NULL,
    email TEXT,
    -- Set for the users of an outside issuer. Their login is their id, and their hash is empty.
    issuer TEXT,
    subject TEXT,
    UNIQUE (issuer, subject)
);

CREATE TABLE library_grants (
    user_id BLOB NOT NULL REFERENCES users ON DELETE CASCADE,
    library_id BLOB NOT NULL REFERENCES libraries ON DELETE CASCADE,
    PRIMARY KEY (user_id, library_id)
);

CREATE TABLE library_orders (
    user_id BLOB NOT NULL REFERENCES users ON DELETE CASCADE,
    library_id BLOB NOT NULL REFERENCES libraries ON DELETE CASCADE,
    sorting TEXT NOT NULL,
    descending BOOLEAN NOT NULL,
    PRIMARY KEY (user_id, library_id)
);

CREATE TABLE tokens (
    id BLOB PRIMARY KEY NOT NULL,
    user_id BLOB NOT NULL REFERENCES users ON DELETE CASCADE,
    kind TEXT NOT NULL,
    secret_hash BLOB NOT NULL UNIQUE,
    label TEXT NOT NULL,
    -- A stream token ends with the token that asked for it.
    parent_id BLOB REFERENCES tokens ON DELETE CASCADE,
    created_at BIGINT NOT NULL,
    expires_at BIGINT NOT NULL
);
CREATE INDEX tokens_by_user ON tokens (user_id, expires_at);
CREATE INDEX tokens_by_parent ON tokens (parent_id);

-- Those that admins have entered. They are sent to their provider, so they cannot be hashed.
CREATE TABLE provider_keys (
    provider TEXT PRIMARY KEY NOT NULL,
    secret TEXT NOT NULL
);

CREATE TABLE signing_keys (
    algorithm TEXT PRIMARY KEY NOT NULL,
    private_key BLOB NOT NULL
);

-- Codes and refresh tokens are kept after use, so that a second use is noticed.
CREATE TABLE authorization_codes (
    secret_hash BLOB PRIMARY KEY NOT NULL,
    grant_id BLOB NOT NULL UNIQUE REFERENCES tokens ON DELETE CASCADE,
    redirect_uri TEXT NOT NULL,
    challenge TEXT NOT NULL,
    nonce TEXT,
    redeemed BOOLEAN NOT NULL
);

CREATE TABLE device_codes (
    secret_hash BLOB PRIMARY KEY NOT NULL,
    user_code_hash BLOB NOT NULL UNIQUE,
    issuer TEXT NOT NULL,
    state TEXT NOT NULL,
    grant_id BLOB UNIQUE REFERENCES tokens ON DELETE CASCADE,
    polled_at BIGINT NOT NULL,
    expires_at BIGINT NOT NULL
);

CREATE TABLE refresh_tokens (
    secret_hash BLOB PRIMARY KEY NOT NULL,
    grant_id BLOB NOT NULL REFERENCES tokens ON DELETE CASCADE,
    usable_until BIGINT NOT NULL
);
CREATE INDEX refresh_tokens_by_grant ON refresh_tokens (grant_id);

-- An outside token is let in once, so that it stays ended after a sign-out.
CREATE TABLE admitted_tokens (
    secret_hash BLOB PRIMARY KEY NOT NULL,
    expires_at BIGINT NOT NULL
);

CREATE TABLE user_settings (
    user_id BLOB PRIMARY KEY NOT NULL REFERENCES users ON DELETE CASCADE,
    playback TEXT,
    sharing TEXT
);

CREATE TABLE devices (
    user_id BLOB NOT NULL REFERENCES users ON DELETE CASCADE,
    id BLOB NOT NULL,
    name TEXT NOT NULL,
    platform TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    last_seen_at BIGINT NOT NULL,
    PRIMARY KEY (user_id, id)
);

CREATE TABLE play_queues (
    id BLOB PRIMARY KEY NOT NULL,
    user_id BLOB NOT NULL REFERENCES users ON DELETE CASCADE,
    source TEXT NOT NULL,
    shuffle BOOLEAN NOT NULL,
    source_exhausted BOOLEAN NOT NULL,
    current_entry_id BLOB,
    progress_ms BIGINT NOT NULL,
    -- Who may control it, if not those whom its owner usually allows.
    control TEXT,
    updated_at BIGINT NOT NULL
);
CREATE INDEX play_queues_by_user ON play_queues (user_id);

-- The ids, 16 bytes each, of what a queue's source held at creation and is not yet an entry.
CREATE TABLE play_queue_backlogs (
    play_queue_id BLOB PRIMARY KEY NOT NULL REFERENCES play_queues ON DELETE CASCADE,
    item_ids BLOB NOT NULL
);

CREATE TABLE play_queue_entries (
    id BLOB PRIMARY KEY NOT NULL,
    list_id BLOB NOT NULL REFERENCES play_queues ON DELETE CASCADE,
    item_id BLOB NOT NULL REFERENCES items ON DELETE CASCADE,
    position BIGINT NOT NULL
);
CREATE INDEX play_queue_entries_in_order ON play_queue_entries (list_id, position);
CREATE INDEX play_queue_entries_by_item ON play_queue_entries (item_id);

CREATE TABLE playlists (
    id BLOB PRIMARY KEY NOT NULL,
    user_id BLOB NOT NULL REFERENCES users ON DELETE CASCADE,
    library_id BLOB NOT NULL REFERENCES libraries,
    name TEXT NOT NULL,
    -- Set for a smart playlist, which has no entries.
    smart_view TEXT
);
CREATE INDEX playlists_by_user ON playlists (user_id);

CREATE TABLE playlist_entries (
    id BLOB PRIMARY KEY NOT NULL,
    list_id BLOB NOT NULL REFERENCES playlists ON DELETE CASCADE,
    item_id BLOB NOT NULL REFERENCES items ON DELETE CASCADE,
    position BIGINT NOT NULL
);
CREATE INDEX playlist_entries_in_order ON playlist_entries (list_id, position);
CREATE INDEX playlist_entries_by_item ON playlist_entries (item_id);

CREATE TABLE saved_views (
    id BLOB PRIMARY KEY NOT NULL,
    user_id BLOB NOT NULL REFERENCES users ON DELETE CASCADE,
    library_id BLOB REFERENCES libraries,
    name TEXT NOT NULL,
    content TEXT NOT NULL
);
CREATE INDEX saved_views_by_user ON saved_views (user_id);

-- What a user has chosen for an item.
CREATE TABLE opinions (
    user_id BLOB NOT NULL REFERENCES users ON DELETE CASCADE,
    item_id BLOB NOT NULL REFERENCES items ON DELETE CASCADE,
    rating INTEGER,
    -- When it was put on the watchlist.
    listed_at BIGINT,
    -- It is left out of continue watching until it has been played later than this.
    hidden_at BIGINT,
    right_to_left BOOLEAN,
    oldest_first BOOLEAN,
    PRIMARY KEY (user_id, item_id)
) WITHOUT ROWID;
CREATE INDEX opinions_by_item ON opinions (item_id);

-- One row for each time that a user played an item. The newest says where they are in it.
CREATE TABLE watch_statuses (
    id BLOB PRIMARY KEY NOT NULL,
    user_id BLOB NOT NULL REFERENCES users ON DELETE CASCADE,
    item_id BLOB NOT NULL REFERENCES items ON DELETE CASCADE,
    -- A play queue's entry. The item's own id for a book, a chapter or a mark.
    play_id BLOB NOT NULL,
    watched BOOLEAN NOT NULL,
    progress_ms BIGINT NOT NULL,
    reading TEXT,
    updated_at BIGINT NOT NULL,
    UNIQUE (user_id, play_id, item_id)
);
CREATE INDEX watch_statuses_by_item ON watch_statuses (item_id, user_id, updated_at);

-- Statuses as they were before a jump, so that it can be undone.
CREATE TABLE progress_history (
    id BLOB PRIMARY KEY NOT NULL,
    user_id BLOB NOT NULL REFERENCES users ON DELETE CASCADE,
    item_id BLOB NOT NULL REFERENCES items ON DELETE CASCADE,
    play_id BLOB NOT NULL,
    watched BOOLEAN NOT NULL,
    progress_ms BIGINT NOT NULL,
    reading TEXT,
    updated_at BIGINT NOT NULL
);
CREATE INDEX progress_history_by_item ON progress_history (item_id, user_id);

-- Follows from watch_statuses and the catalogue: one row for each film, show, book, comic series
-- or podcast that a user has begun.
CREATE TABLE continue_watching (
    user_id BLOB NOT NULL REFERENCES users ON DELETE CASCADE,
    container_id BLOB NOT NULL REFERENCES items ON DELETE CASCADE,
    -- Null while there is nothing left to continue with.
    target_id BLOB REFERENCES items ON DELETE SET NULL,
    last_watched BIGINT NOT NULL,
    PRIMARY KEY (user_id, container_id)
) WITHOUT ROWID;
CREATE INDEX continue_watching_by_container ON continue_watching (container_id);
CREATE INDEX continue_watching_by_target ON continue_watching (target_id);

-- The feed behind each item that is a podcast.
CREATE TABLE podcast_feeds (
    podcast_id BLOB PRIMARY KEY NOT NULL REFERENCES items ON DELETE CASCADE,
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
    episode_id BLOB PRIMARY KEY NOT NULL REFERENCES items ON DELETE CASCADE,
    podcast_id BLOB NOT NULL REFERENCES items ON DELETE CASCADE,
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
    episode_id BLOB PRIMARY KEY NOT NULL REFERENCES items ON DELETE CASCADE,
    podcast_id BLOB NOT NULL REFERENCES items ON DELETE CASCADE,
    -- Null once deleted.
    directory_id BLOB REFERENCES directories,
    file_id BLOB REFERENCES files ON DELETE SET NULL,
    on_purpose BOOLEAN NOT NULL,
    error TEXT,
    failures INTEGER NOT NULL,
    due_at BIGINT NOT NULL
);
CREATE INDEX podcast_downloads_by_podcast ON podcast_downloads (podcast_id);
CREATE INDEX podcast_downloads_by_file ON podcast_downloads (file_id);

-- What search indexes and subscribers follow.
CREATE TABLE change_log (
    -- Counts items, so that the log is trimmed by its size. Given out under a lock, in commit order.
    position BIGINT PRIMARY KEY NOT NULL,
    next_position BIGINT NOT NULL,
    -- Tells this entry from the one at its position in another database, or in an older copy.
    mark BLOB NOT NULL,
    -- Sixteen bytes for each. Null asks every index to rebuild.
    item_ids BLOB
);

-- Events that have committed. Without a broker this is the queue itself.
CREATE TABLE outbox (
    sequence INTEGER PRIMARY KEY,
    message_id BLOB NOT NULL,
    queue TEXT NOT NULL,
    body BLOB NOT NULL,
    failed_attempts INTEGER NOT NULL,
    -- Zero for at once. A claim moves it into the future.
    due_at BIGINT NOT NULL,
    -- It was claimed when the process died.
    interrupted BOOLEAN NOT NULL,
    -- Why a dead letter failed, and in which queue.
    failure TEXT
);
CREATE INDEX outbox_by_queue ON outbox (queue, due_at, sequence);

CREATE TABLE schedules (
    job TEXT PRIMARY KEY NOT NULL,
    cron TEXT NOT NULL,
    due_at BIGINT NOT NULL
);

-- How often an event was started alone without ever ending.
CREATE TABLE event_crashes (
    digest BLOB PRIMARY KEY NOT NULL,
    starts INTEGER NOT NULL
);
