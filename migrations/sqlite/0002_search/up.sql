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
