ALTER TABLE imports
    -- "command", "upload" or "folder", or whatever else gave the rows.
    ADD origin      text NOT NULL DEFAULT 'command',
    -- "uploaded" (waiting for its options), "queued", "running", "done", "failed" or "undone".
    ADD state       text NOT NULL DEFAULT 'done',
    ADD options     jsonb NOT NULL DEFAULT '{}',
    -- Tells the same input when it comes again.
    ADD fingerprint text,
    ADD size        bigint NOT NULL DEFAULT 0,
    ADD read_bytes  bigint NOT NULL DEFAULT 0,
    -- The rows whose events are all committed, after which a run resumes.
    ADD rows_done   bigint NOT NULL DEFAULT 0,
    ADD dropped     bigint NOT NULL DEFAULT 0,
    ADD unchanged   bigint NOT NULL DEFAULT 0,
    ADD removed     bigint NOT NULL DEFAULT 0,
    ADD rejections  jsonb,
    ADD notes       jsonb,
    ADD error       text NOT NULL DEFAULT '';

CREATE INDEX ON imports (project_id, id);
CREATE INDEX ON imports (id) WHERE state IN ('uploaded', 'queued', 'running');
-- A watched folder's batch is imported once, and any other input by one run at a time.
CREATE UNIQUE INDEX ON imports (project_id, fingerprint) WHERE origin = 'folder' OR state = 'running';

-- An uploaded file, until it has been imported.
CREATE TABLE import_chunks (
    import_id integer NOT NULL REFERENCES imports ON DELETE CASCADE,
    number    integer NOT NULL,
    data      bytea NOT NULL,
    PRIMARY KEY (import_id, number)
);

-- What imports have said of rows that carry no time of their own, as hashes. When a row comes
-- again it gets the same time and event id, and so is a repeat.
CREATE TABLE import_versions (
    dated_at   timestamptz NOT NULL,
    key        uuid NOT NULL,
    project_id integer NOT NULL,
    version    integer NOT NULL,
    has_event  boolean NOT NULL,
    parts      bigint[],
    -- The imports that said it. It goes when the last of them is undone.
    imports    integer[] NOT NULL,
    PRIMARY KEY (project_id, key, version)
);
