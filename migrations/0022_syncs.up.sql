CREATE TABLE syncs (
    id         integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    project_id integer NOT NULL REFERENCES projects ON DELETE CASCADE,
    -- "draft" (only its server is known), "active" or "paused".
    state      text NOT NULL,
    server     jsonb NOT NULL,
    -- Encrypted, under a key that is not in the database.
    password   bytea NOT NULL,
    plan       jsonb NOT NULL,
    -- Goes up whenever the sync is changed or a process takes it. Work of an earlier turn cannot commit.
    turn       bigint NOT NULL DEFAULT 0,
    -- How far the source has been read: a value of the delta column, or a place in the write-ahead log.
    position   text NOT NULL DEFAULT '',
    -- Hashes of the rows that the next run will meet again.
    seen       bytea,
    slot       text NOT NULL DEFAULT '',
    -- Its latest import. A full sync has one for each run that changes something, and any other has only one.
    import_id  integer,
    -- All that the source had at this time has been committed.
    current_at timestamptz,
    next_at    timestamptz,
    failures   integer NOT NULL DEFAULT 0,
    created_at timestamptz NOT NULL DEFAULT now()
);

CREATE INDEX ON syncs (project_id);
-- Each of two whole tables would remove what only the other has.
CREATE UNIQUE INDEX ON syncs (project_id, (plan ->> 'as')) WHERE state <> 'draft' AND plan ->> 'as' <> 'events' AND plan ->> 'mode' <> 'incremental';

-- Replication slots in other servers. One that no sync names any more is to be dropped there,
-- so its row outlives both sync and project.
CREATE TABLE sync_slots (
    name     text PRIMARY KEY,
    sync_id  integer NOT NULL,
    owner_id integer REFERENCES projects ON DELETE SET NULL,
    server   jsonb NOT NULL,
    password bytea NOT NULL,
    failures integer NOT NULL DEFAULT 0,
    error    text NOT NULL DEFAULT '',
    next_at  timestamptz
);

-- Runs of a sync or, with no sync_id, of a rebuild.
CREATE TABLE runs (
    id          bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    project_id  integer NOT NULL REFERENCES projects ON DELETE CASCADE,
    sync_id     integer REFERENCES syncs ON DELETE CASCADE,
    -- "schedule", "api", "page" or "command".
    trigger     text NOT NULL,
    actor       text NOT NULL DEFAULT '',
    reason      text NOT NULL DEFAULT '',
    -- "queued", "running", "done", "failed", "unconfirmed", "stopped" or "restored".
    state       text NOT NULL,
    -- A rebuild's first and last day, or a backfill's values of the delta column. Empty for no bound.
    first       text NOT NULL DEFAULT '',
    last        text NOT NULL DEFAULT '',
    position    text NOT NULL DEFAULT '',
    -- The removals that an admin has confirmed.
    may_remove  bigint NOT NULL DEFAULT 0,
    changed     bigint NOT NULL DEFAULT 0,
    removed     bigint NOT NULL DEFAULT 0,
    rejected    bigint NOT NULL DEFAULT 0,
    import_id   integer,
    error       text NOT NULL DEFAULT '',
    queued_at   timestamptz NOT NULL DEFAULT now(),
    finished_at timestamptz
);

CREATE INDEX ON runs (project_id, id);
CREATE INDEX ON runs (sync_id, id);
CREATE INDEX ON runs (sync_id) WHERE state IN ('queued', 'running');

CREATE TABLE rebuild_schedules (
    project_id integer PRIMARY KEY REFERENCES projects ON DELETE CASCADE,
    schedule   text NOT NULL,
    -- How many of the latest days; 0 for all.
    days       integer NOT NULL,
    reason     text NOT NULL,
    next_at    timestamptz NOT NULL
);

-- A sync that follows changes asks for the standing of a few ids at a time.
CREATE INDEX ON content_history (project_id, content);
CREATE INDEX ON member_history (project_id, user_id) WHERE event_type IN ('sign-up', 'withdraw');
