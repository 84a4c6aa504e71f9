-- A random UUID has 122 bits from the system's strong source, and needs no extension.
ALTER TABLE projects
    ADD signed_users   boolean NOT NULL DEFAULT false,
    ADD signing_secret text NOT NULL DEFAULT replace(gen_random_uuid()::text || gen_random_uuid(), '-', ''),
    ADD hash_key       text NOT NULL DEFAULT replace(gen_random_uuid()::text || gen_random_uuid(), '-', ''),
    ADD ingest_rules   text NOT NULL DEFAULT '';

-- The salt from which cookieless visitors are derived, for one of a project's days.
CREATE TABLE visitor_salts (
    project_id integer NOT NULL REFERENCES projects ON DELETE CASCADE,
    expires_at timestamptz NOT NULL,
    salt       bytea NOT NULL,
    PRIMARY KEY (project_id, expires_at)
);

-- A visit that is under way as the salt changes keeps its visitor for as long as it goes on.
CREATE TABLE carried_visits (
    project_id integer NOT NULL REFERENCES projects ON DELETE CASCADE,
    successor  text NOT NULL, -- the id that the new salt gives
    visitor    text NOT NULL,
    expires_at timestamptz NOT NULL,
    PRIMARY KEY (project_id, successor)
);

-- What became of what was sent, by the project's day of arrival.
CREATE TABLE ingest_counts (
    project_id integer NOT NULL REFERENCES projects ON DELETE CASCADE,
    day        date NOT NULL,
    way        text NOT NULL,
    outcome    text NOT NULL,
    count      bigint NOT NULL,
    PRIMARY KEY (project_id, day, way, outcome)
);

-- A glimpse of the latest arrivals, for whoever is installing. It names no person and no address.
CREATE UNLOGGED TABLE glimpses (
    id         bigint GENERATED ALWAYS AS IDENTITY,
    project_id integer NOT NULL REFERENCES projects ON DELETE CASCADE,
    at         timestamptz NOT NULL,
    way        text NOT NULL,
    outcome    text NOT NULL,
    event_type text NOT NULL,
    page       text NOT NULL,
    content    text NOT NULL,
    reason     text NOT NULL,
    PRIMARY KEY (project_id, id)
) WITH (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 1000);

-- How many of a project's latest beacons in a row came from one private address.
CREATE TABLE private_streaks (
    project_id integer PRIMARY KEY REFERENCES projects ON DELETE CASCADE,
    beacons    bigint NOT NULL,
    at         timestamptz NOT NULL
);

-- Segment's video events give positions, so the time watched lies between two of them.
CREATE TABLE playback_marks (
    id         bigint GENERATED ALWAYS AS IDENTITY,
    project_id integer NOT NULL REFERENCES projects ON DELETE CASCADE,
    playback   text NOT NULL,
    name       text NOT NULL,
    at         bigint NOT NULL, -- Unix milliseconds, as is since
    position   bigint NOT NULL,
    since      bigint NOT NULL,
    start      bigint NOT NULL,
    duration   bigint NOT NULL,
    expires_at timestamptz NOT NULL,
    PRIMARY KEY (project_id, playback, at, id)
);
