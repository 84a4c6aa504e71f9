-- Empty follows the server's default.
ALTER TABLE projects ADD engine text NOT NULL DEFAULT '' CHECK (engine IN ('', 'postgresql', 'clickhouse'));

-- One row, whose name tells this Turnout's tables in ClickHouse from any other's.
CREATE TABLE clickhouse_owner (
    only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    name     text NOT NULL DEFAULT left(gen_random_uuid()::text, 8)
);

-- The copies of parts that ClickHouse has been sent in full. A row outlives its part until the copy is deleted there.
CREATE TABLE clickhouse_copies (
    project_id integer NOT NULL REFERENCES projects ON DELETE CASCADE,
    part_id    bigint NOT NULL,
    id         bigint NOT NULL,
    row_count  bigint NOT NULL,
    edition    bigint NOT NULL,
    copied_at  timestamptz NOT NULL DEFAULT clock_timestamp(),
    PRIMARY KEY (project_id, part_id)
);
