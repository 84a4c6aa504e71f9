-- What a look at each UTC day's raw events found. The builder writes the days that it derives whole, and a job the others.
CREATE TABLE inspections (
    inspected_at timestamptz NOT NULL,
    -- The project's version and the day's count in "days" at that time, which tell when the row has fallen behind.
    version      bigint NOT NULL,
    raw_events   bigint NOT NULL,
    project_id   integer NOT NULL,
    day          date NOT NULL,
    found        jsonb NOT NULL,
    PRIMARY KEY (project_id, day)
);

-- The latest failure of each project's builder, which is not one of River's jobs.
CREATE TABLE build_failures (
    project_id integer PRIMARY KEY REFERENCES projects ON DELETE CASCADE,
    at         timestamptz NOT NULL,
    error      text NOT NULL
);
