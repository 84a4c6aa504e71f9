-- What admins decide about categories is truth, like raw events: no rebuild touches it. These tables
-- change only together with the project's version, which a changed row records.
CREATE TABLE categories (
    project_id   integer NOT NULL REFERENCES projects ON DELETE CASCADE,
    id           integer NOT NULL,
    name         text NOT NULL,
    former_names text[] NOT NULL DEFAULT '{}',
    parent_id    integer,
    position     integer NOT NULL DEFAULT 0, -- among its siblings; those with 0 follow, by name
    archived     boolean NOT NULL DEFAULT false,
    merged_into  integer,
    merged_at    timestamptz,
    -- The names from the top level down to the category that it counts as: itself, unless it was merged.
    path         text[] NOT NULL,
    version      bigint NOT NULL,
    PRIMARY KEY (project_id, id)
);

CREATE TABLE category_rules (
    project_id  integer NOT NULL REFERENCES projects ON DELETE CASCADE,
    position    integer NOT NULL,
    field       text NOT NULL,
    op          text NOT NULL,
    value       text NOT NULL,
    category_id integer NOT NULL,
    PRIMARY KEY (project_id, position)
);

-- A row for each piece of content that an admin has moved or a rule has matched.
CREATE TABLE content_filings (
    project_id integer NOT NULL REFERENCES projects ON DELETE CASCADE,
    content    text COLLATE "C" NOT NULL,
    -- Each move, in order. One to category 0 hands the content back to its events and the rules.
    moved_to   integer[] NOT NULL DEFAULT '{}',
    moved_at   timestamptz[] NOT NULL DEFAULT '{}',
    -- The category of the first rule that matches, which the builder keeps up to date.
    ruled_to   integer,
    version    bigint NOT NULL,
    PRIMARY KEY (project_id, content)
);

CREATE INDEX content_filings_by_version ON content_filings (project_id, version);

ALTER TABLE content_history ADD url text;

CREATE INDEX ON content_history (project_id, content);

INSERT INTO categories (project_id, id, name, path, version)
SELECT project_id, row_number() OVER (PARTITION BY project_id ORDER BY category), category, ARRAY[category], version
FROM (SELECT DISTINCT project_id, category FROM content_history WHERE category IS NOT NULL) named JOIN versions USING (project_id);

-- Each piece of content as its events described it from valid_from until valid_to, which is infinity for the present.
CREATE OR REPLACE VIEW content_states AS
SELECT project_id, content, valid_from, valid_to, title, category, uploader, length_ms, deleted, url
FROM (
    SELECT project_id, content, occurred_at AS valid_from,
           coalesce(lead(occurred_at) OVER w, 'infinity') AS valid_to,
           jsonb_agg(title) FILTER (WHERE title IS NOT NULL) OVER w ->> -1 AS title,
           jsonb_agg(category) FILTER (WHERE category IS NOT NULL) OVER w ->> -1 AS category,
           jsonb_agg(user_id) FILTER (WHERE event_type = 'content-upload') OVER w ->> -1 AS uploader,
           (jsonb_agg(length_ms) FILTER (WHERE length_ms IS NOT NULL) OVER w ->> -1)::bigint AS length_ms,
           coalesce(jsonb_agg(event_type) FILTER (WHERE event_type <> 'content-update') OVER w ->> -1 = 'content-delete', false) AS deleted,
           jsonb_agg(url) FILTER (WHERE url IS NOT NULL AND event_type <> 'content-delete') OVER w ->> -1 AS url
    FROM content_history
    WINDOW w AS (PARTITION BY project_id, content ORDER BY occurred_at, seq)
) states
WHERE valid_from < valid_to;

-- Each piece of content as it is now. Its category is an admin's choice, else the one that its events name, else a rule's.
CREATE OR REPLACE VIEW contents AS
SELECT project_id, sent.content, sent.title, chosen.path[cardinality(chosen.path)] AS category, sent.uploader, sent.length_ms,
       coalesce(sent.deleted, false) AS deleted, chosen.path[1] AS category_tree, chosen.path AS category_path
FROM ((SELECT * FROM content_states WHERE valid_to = 'infinity') latest FULL JOIN content_filings USING (project_id, content)) sent
LEFT JOIN (SELECT project_id, unnest(name || former_names) AS category, id AS named_as FROM categories) named USING (project_id, category)
LEFT JOIN (SELECT project_id AS owner, id, path FROM categories) chosen
       ON chosen.owner = project_id AND chosen.id = coalesce(nullif(moved_to[cardinality(moved_to)], 0), named_as, ruled_to);
