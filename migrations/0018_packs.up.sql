-- Raw events that have been compacted, in the format of internal/pack. Each event is either in "events" or in one pack.
CREATE TABLE packs (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    first_seq  bigint NOT NULL,
    last_seq   bigint NOT NULL,
    project_id integer NOT NULL,
    day        date NOT NULL,
    events     integer NOT NULL,
    import_ids integer[] NOT NULL,
    -- A hash of each user, short enough to fit many ids, by which a privacy request skips the other packs.
    users      smallint[] NOT NULL,
    data       bytea NOT NULL
);

ALTER TABLE packs ALTER data SET STORAGE EXTERNAL; -- it is compressed already

CREATE INDEX packs_by_day ON packs (project_id, day);

-- Keyed hashes of the users and visitors that were erased or forgotten, whose past may not come back.
CREATE TABLE tombstones (
    project_id integer NOT NULL REFERENCES projects ON DELETE CASCADE,
    hash       bytea NOT NULL,
    until_ms   bigint NOT NULL,
    PRIMARY KEY (project_id, hash)
);

ALTER TABLE projects
    -- Goes up with each change to the project's tombstones.
    ADD burials       bigint NOT NULL DEFAULT 0,
    -- How many days events are kept, with 0 for ever, and the day before which they have expired.
    ADD keep_days     integer NOT NULL DEFAULT 0 CHECK (keep_days >= 0),
    ADD expired_until date;

-- Once the builder has caught up with a removal of events, it sweeps away the texts that only they had.
CREATE TABLE sweeps (
    project_id integer NOT NULL,
    due_at     timestamptz NOT NULL DEFAULT now()
);

-- Goes up with each sweep, after which no process may keep what it has cached of the dictionaries.
ALTER TABLE versions ADD edition bigint NOT NULL DEFAULT 0;

-- Projects that are gone, but whose rows in the large tables are not yet.
CREATE TABLE purges (
    project_id integer PRIMARY KEY
);
