-- Summary and history tables are partitioned by year and replaced a day at a time.
-- Their "day" is that of the segment which a row came from. Sessions run
-- past midnight, so a span can have a row from each of two days: always sum, and select by "start".

CREATE TABLE summary_quarters (
    project_id  integer NOT NULL,
    day         date NOT NULL,
    start       timestamptz NOT NULL,
    watch_ms    bigint NOT NULL,
    dwell_ms    bigint NOT NULL,
    visit_ms    bigint NOT NULL,
    events      integer NOT NULL,
    page_views  integer NOT NULL,
    timed_views integer NOT NULL,
    views       integer NOT NULL,
    likes       integer NOT NULL,
    unlikes     integer NOT NULL,
    shares      integer NOT NULL,
    uploads     integer NOT NULL,
    visits      integer NOT NULL,
    visit_pages integer NOT NULL,
    bounces     integer NOT NULL
) PARTITION BY RANGE (day);

CREATE INDEX ON summary_quarters (project_id, day);

CREATE TABLE summary_days (LIKE summary_quarters) PARTITION BY RANGE (day);

CREATE INDEX ON summary_days (project_id, day);

CREATE TABLE summary_contents (
    project_id integer NOT NULL,
    day        date NOT NULL,
    start      timestamptz NOT NULL,
    watch_ms   bigint NOT NULL,
    views      integer NOT NULL,
    likes      integer NOT NULL,
    unlikes    integer NOT NULL,
    shares     integer NOT NULL,
    uploads    integer NOT NULL,
    content    text COLLATE "C"
) PARTITION BY RANGE (day);

CREATE INDEX ON summary_contents (project_id, day);
CREATE INDEX ON summary_contents (project_id, content);

CREATE TABLE content_history (
    project_id  integer NOT NULL,
    day         date NOT NULL,
    occurred_at timestamptz NOT NULL,
    seq         bigint NOT NULL,
    length_ms   bigint,
    event_type  text NOT NULL,
    content     text COLLATE "C" NOT NULL,
    user_id     text,
    title       text,
    category    text
) PARTITION BY RANGE (day);

CREATE INDEX ON content_history (project_id, day);

CREATE TABLE member_history (
    project_id  integer NOT NULL,
    day         date NOT NULL,
    occurred_at timestamptz NOT NULL,
    seq         bigint NOT NULL,
    event_type  text NOT NULL,
    user_id     text COLLATE "C" NOT NULL,
    traits      jsonb
) PARTITION BY RANGE (day);

CREATE INDEX ON member_history (project_id, day);

-- Each piece of content as it was from valid_from until valid_to, which is infinity for its present state.
CREATE VIEW content_states AS
SELECT project_id, content, valid_from, valid_to, title, category, uploader, length_ms, deleted
FROM (
    SELECT project_id, content, occurred_at AS valid_from,
           coalesce(lead(occurred_at) OVER w, 'infinity') AS valid_to,
           jsonb_agg(title) FILTER (WHERE title IS NOT NULL) OVER w ->> -1 AS title,
           jsonb_agg(category) FILTER (WHERE category IS NOT NULL) OVER w ->> -1 AS category,
           jsonb_agg(user_id) FILTER (WHERE event_type = 'content-upload') OVER w ->> -1 AS uploader,
           (jsonb_agg(length_ms) FILTER (WHERE length_ms IS NOT NULL) OVER w ->> -1)::bigint AS length_ms,
           coalesce(jsonb_agg(event_type) FILTER (WHERE event_type <> 'content-update') OVER w ->> -1 = 'content-delete', false) AS deleted
    FROM content_history
    WINDOW w AS (PARTITION BY project_id, content ORDER BY occurred_at, seq)
) states
WHERE valid_from < valid_to;

CREATE VIEW contents AS
SELECT project_id, content, title, category, uploader, length_ms, deleted FROM content_states WHERE valid_to = 'infinity';

-- Moving content to another category rewrites no summary, since these look it up as it is now.
CREATE VIEW summary_categories AS
SELECT project_id, start, category, sum(views) AS views, sum(watch_ms) AS watch_ms,
       sum(likes - unlikes) AS likes, sum(shares) AS shares, sum(uploads) AS uploads
FROM summary_contents LEFT JOIN contents USING (project_id, content)
GROUP BY project_id, start, category;

CREATE VIEW summary_uploaders AS
SELECT project_id, start, uploader, sum(views) AS views, sum(watch_ms) AS watch_ms,
       sum(likes - unlikes) AS likes, sum(shares) AS shares, sum(uploads) AS uploads
FROM summary_contents LEFT JOIN contents USING (project_id, content)
GROUP BY project_id, start, uploader;

-- The value of each user's trait from valid_from until valid_to. A first value held all along, except a plan.
CREATE VIEW member_traits AS
SELECT project_id, user_id, trait, value, valid_from, valid_to
FROM (
    SELECT project_id, user_id, trait, value,
           CASE WHEN trait <> 'plan' AND row_number() OVER w = 1 THEN '-infinity' ELSE occurred_at END AS valid_from,
           coalesce(lead(occurred_at) OVER w, 'infinity') AS valid_to
    FROM member_history, jsonb_each_text(traits) AS given (trait, value)
    WINDOW w AS (PARTITION BY project_id, user_id, trait ORDER BY occurred_at, seq)
) states
WHERE valid_from < valid_to;
