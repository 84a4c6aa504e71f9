-- Raw events are dropped once packed. A vacuum set off by inserts alone would rewrite each of their pages for nothing, just as a rush ends.
CREATE OR REPLACE FUNCTION ensure_partition(parent text, suffix text, low text, high text) RETURNS void LANGUAGE plpgsql AS $$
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
        IF parent = 'events' THEN
            EXECUTE format('ALTER TABLE %I SET (autovacuum_vacuum_insert_threshold = -1)', child);
        END IF;
        EXECUTE format('ALTER TABLE %I ATTACH PARTITION %I FOR VALUES FROM (%L) TO (%L)', parent, child, low, high);
    END IF;
END $$;
