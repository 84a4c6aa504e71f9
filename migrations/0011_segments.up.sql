-- A project's derived data changes only together with its version, in one transaction.
CREATE TABLE versions (
    project_id integer PRIMARY KEY REFERENCES projects ON DELETE CASCADE,
    version    bigint NOT NULL DEFAULT 0,
    -- Counts the builder's steps, by which a builder knows whether another has worked since its last.
    steps      bigint NOT NULL DEFAULT 0
);

-- One row for each UTC day that has had events. It is the day's ready marker.
CREATE TABLE days (
    project_id     integer NOT NULL,
    day            date NOT NULL,
    raw_events     bigint NOT NULL DEFAULT 0,
    -- When the oldest event that the day does not yet reflect arrived. The day is ready while this is null.
    stale_since    timestamptz,
    -- The project's version at which the day last changed, and a hash of what it then became.
    version        bigint NOT NULL DEFAULT 0,
    digest         bytea,
    -- The same for its traits, whose first values reach back into earlier days.
    traits_version bigint NOT NULL DEFAULT 0,
    traits_digest  bytea,
    PRIMARY KEY (project_id, day)
) WITH (fillfactor = 70);

CREATE INDEX days_stale ON days (project_id) WHERE stale_since IS NOT NULL;

CREATE TABLE parts (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    project_id integer NOT NULL,
    day        date NOT NULL,
    format     smallint NOT NULL,
    row_counts integer[] NOT NULL,
    visits     integer NOT NULL,
    last_ms    integer NOT NULL,
    columns    text[] NOT NULL,
    mask       bytea
);

CREATE INDEX parts_by_day ON parts (project_id, day);

CREATE TABLE part_columns (
    part_id bigint NOT NULL,
    name    text COLLATE "C" NOT NULL,
    data    bytea NOT NULL,
    PRIMARY KEY (part_id, name)
);

ALTER TABLE part_columns ALTER data SET STORAGE EXTERNAL; -- it is compressed already

-- The texts behind the ids in segments. A text can be too long for an index, so its hash stands in.
CREATE TABLE dictionaries (
    id         integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    project_id integer NOT NULL,
    name       text NOT NULL,
    last_id    integer NOT NULL DEFAULT 0,
    UNIQUE (project_id, name)
);

CREATE TABLE names (
    dictionary_id integer NOT NULL,
    id            integer NOT NULL,
    hash          bigint NOT NULL,
    value         text NOT NULL,
    PRIMARY KEY (dictionary_id, id)
);

CREATE INDEX names_by_hash ON names (dictionary_id, hash);
