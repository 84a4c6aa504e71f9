-- What a project's admins have defined. Its parts name each other, so one row lock lets a change check them all.
CREATE TABLE definitions (
    project_id integer PRIMARY KEY REFERENCES projects ON DELETE CASCADE,
    -- Custom metrics, labels and saved filters, which every page reads.
    catalogue  jsonb NOT NULL DEFAULT '{}',
    -- Saved reports and boards.
    shelf      jsonb NOT NULL DEFAULT '{}'
);
