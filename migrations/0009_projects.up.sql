CREATE TABLE projects (
    id              integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    slug            text NOT NULL UNIQUE,
    name            text NOT NULL,
    timezone        text NOT NULL,
    public_key      text NOT NULL UNIQUE,
    dormancy_days   integer NOT NULL DEFAULT 30 CHECK (dormancy_days > 0),
    passive_types   text[] NOT NULL DEFAULT '{}',
    domains         text[] NOT NULL DEFAULT '{}',
    origins         text[] NOT NULL DEFAULT '{}',
    page_parameters text[] NOT NULL DEFAULT '{}',
    created_at      timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE api_keys (
    id         integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    project_id integer NOT NULL REFERENCES projects ON DELETE CASCADE,
    hash       bytea NOT NULL UNIQUE,
    created_at timestamptz NOT NULL DEFAULT now()
);

-- Makes a partition unless it is there. Attaching a new table, unlike CREATE TABLE ... PARTITION OF,
-- neither waits for a long reader of the parent nor makes writers wait behind itself.
CREATE FUNCTION ensure_partition(parent text, suffix text, low text, high text) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    child text := parent || '_' || suffix;
BEGIN
    IF to_regclass(child) IS NOT NULL THEN
        RETURN;
    END IF;
    PERFORM pg_advisory_xact_lock(hashtext('turnout partitions'), 0);
    -- to_regclass may answer from a cache that predates the wait for the lock.
    IF NOT EXISTS (SELECT FROM pg_inherits JOIN pg_class c ON c.oid = inhrelid WHERE inhparent = parent::regclass AND c.relname = child) THEN
        EXECUTE format('CREATE TABLE %I (LIKE %I INCLUDING DEFAULTS INCLUDING STORAGE)', child, parent);
        EXECUTE format('ALTER TABLE %I ATTACH PARTITION %I FOR VALUES FROM (%L) TO (%L)', parent, child, low, high);
    END IF;
END $$;
