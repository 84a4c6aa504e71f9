-- Raw events: append-only, and with what admins enter, the truth that all else is derived from.
-- They are partitioned by the week of arrival, so that no timestamp can cause DDL in ingest.
CREATE TABLE events (
    seq             bigint NOT NULL, -- the order of arrival: its batch × 65536 + its place in the batch
    received_at     timestamptz NOT NULL,
    occurred_at     timestamptz NOT NULL,
    project_id      integer NOT NULL,
    day             date NOT NULL, -- of occurred_at, in UTC
    import_id       integer,
    duration_ms     bigint,
    position_ms     bigint,
    end_position_ms bigint,
    length_ms       bigint,
    passive         boolean NOT NULL DEFAULT false,
    event_type      text NOT NULL,
    event_id        text,
    visitor         text,
    user_id         text,
    url             text,
    referrer        text,
    content         text,
    play            text,
    title           text,
    category        text,
    country         text,
    region          text,
    city            text,
    device          text,
    browser         text,
    os              text,
    language        text,
    traits          jsonb,
    properties      jsonb
) PARTITION BY RANGE (received_at);

CREATE INDEX events_by_day ON events (project_id, day, seq);

CREATE SEQUENCE event_batches;

-- Each commit of events leaves a row here for each project and day in it. The builder deletes
-- the rows that it takes, so it misses nothing, in whatever order transactions commit.
CREATE TABLE inbox (
    project_id integer NOT NULL,
    day        date NOT NULL,
    batch      bigint NOT NULL,
    events     integer NOT NULL,
    import_id  integer,
    -- Publish the day again even if it comes out the same.
    rebuild    boolean NOT NULL DEFAULT false,
    -- A running import's rows wait, so that its days are built once rather than once a batch.
    due_at     timestamptz NOT NULL DEFAULT now()
) WITH (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 1000);

CREATE INDEX inbox_by_project ON inbox (project_id);

CREATE TABLE imports (
    id          integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    project_id  integer NOT NULL REFERENCES projects ON DELETE CASCADE,
    name        text NOT NULL,
    accepted    bigint NOT NULL DEFAULT 0,
    rejected    bigint NOT NULL DEFAULT 0,
    started_at  timestamptz NOT NULL DEFAULT now(),
    finished_at timestamptz
);
