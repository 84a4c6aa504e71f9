-- A project that is a copy of one in another Turnout. The copied events belong to one import.
CREATE TABLE replicas (
    project_id   integer PRIMARY KEY REFERENCES projects ON DELETE CASCADE,
    import_id    integer NOT NULL REFERENCES imports ON DELETE CASCADE,
    source       text NOT NULL,
    -- Which fields the source hashes or drops.
    fields       text NOT NULL,
    setup_digest bytea
);

-- What the copy holds of each UTC day, in the source's own terms. It changes together with the day's events.
CREATE TABLE replica_days (
    project_id integer NOT NULL REFERENCES replicas ON DELETE CASCADE,
    day        date NOT NULL,
    events     bigint NOT NULL,
    digest     text NOT NULL,
    stamp      text NOT NULL,
    PRIMARY KEY (project_id, day)
);

CREATE TABLE webhooks (
    id         integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    project_id integer NOT NULL REFERENCES projects ON DELETE CASCADE,
    url        text NOT NULL,
    secret     text NOT NULL,
    -- By date, the version that it was last told of. It changes together with the deliveries that tell it.
    announced  jsonb NOT NULL DEFAULT '{}',
    created_at timestamptz NOT NULL
);

CREATE TABLE webhook_deliveries (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    project_id integer NOT NULL REFERENCES projects ON DELETE CASCADE,
    webhook_id integer NOT NULL REFERENCES webhooks ON DELETE CASCADE,
    message_id text NOT NULL,
    body       text NOT NULL,
    created_at timestamptz NOT NULL,
    attempts   integer NOT NULL DEFAULT 0,
    -- Null once it has been delivered or given up.
    due_at     timestamptz,
    delivered  boolean NOT NULL DEFAULT false,
    -- The last attempt's HTTP status, or why there was none.
    outcome    text NOT NULL DEFAULT ''
);

CREATE INDEX ON webhook_deliveries (project_id, id);
CREATE INDEX ON webhook_deliveries (due_at) WHERE due_at IS NOT NULL;
