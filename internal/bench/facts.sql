-- The peers' tables, derived by DuckDB from the events file with no help from Turnout, so that
-- equal answers mean something. It covers only what the generator sends: lines in time order,
-- repeats that are exact copies, and a visitor on all activity. Unknown is '' or 0, which is faster than NULL.
CREATE OR REPLACE MACRO intDiv(a, b) AS a // b;

CREATE TEMP TABLE sent AS
SELECT * EXCLUDE (timestamp, event_id), epoch_ms(timestamp) AS t, (row_number() OVER ())::UINTEGER AS n, hash(event_id) AS id
FROM read_ndjson('events.jsonl', columns = {
    timestamp: 'TIMESTAMP', event_id: 'TEXT', event_type: 'TEXT', passive: 'BOOLEAN', visitor: 'TEXT', "user": 'TEXT', url: 'TEXT', referrer: 'TEXT',
    content: 'TEXT', title: 'TEXT', category: 'TEXT', duration_ms: 'UINTEGER', country: 'TEXT', city: 'TEXT', device: 'TEXT', browser: 'TEXT',
    item: 'TEXT', price: 'DOUBLE', via: 'TEXT', traits: 'STRUCT(plan TEXT, gender TEXT, birth_year INTEGER)'});
DELETE FROM sent WHERE n NOT IN (SELECT min(n) FROM sent GROUP BY id);

CREATE TEMP TABLE acts AS
WITH claims AS (
    SELECT n, t, visitor, first_value("user" IGNORE NULLS) OVER onwards AS next_user,
           min(t) FILTER ("user" IS NOT NULL) OVER onwards AS next_at
    FROM sent WHERE passive IS NULL AND visitor IS NOT NULL
    WINDOW onwards AS (PARTITION BY visitor ORDER BY n ROWS BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING)
), owned AS (
    SELECT n, t, visitor, if(next_at <= t + 86400000, next_user, NULL) AS who, coalesce('u' || who, 'v' || visitor) AS name FROM claims
), paused AS (
    SELECT *, min(n) OVER (PARTITION BY name) AS person, t - lag(t, 1, 0) OVER (PARTITION BY name, visitor ORDER BY n) > 1800000 AS opens FROM owned
)
SELECT n, who, person, max(if(opens, n, 0)::UINTEGER) OVER (PARTITION BY person, visitor ORDER BY n) AS session FROM paused;

CREATE TEMP VIEW lived AS
SELECT sent.* EXCLUDE ("user"), coalesce(who, sent."user") AS "user", person, session, coalesce(regexp_extract(url, '//[^/]*([^?]*)', 1), '') AS page
FROM sent LEFT JOIN acts USING (n);

CREATE TEMP TABLE sessions AS
SELECT session, min(person) AS person, min("user") AS "user", min(t) AS t, max(t) AS ended,
       count_if(event_type = 'page-view')::UINTEGER AS pages, pages + count_if(event_type = 'content-play') > 0 AS is_visit,
       (pages = 1 AND count_if(event_type <> 'page-leave') = 1)::UINTEGER AS bounced,
       min_by(country, n) AS country, min_by(city, n) AS city, min_by(device, n) AS device, min_by(browser, n) AS browser,
       min_by(page, n) FILTER (event_type = 'page-view') AS entry_page, max_by(page, n) FILTER (event_type = 'page-view') AS exit_page,
       nullif(min_by(coalesce(regexp_extract(referrer, '//(?:www\.)?([^/]*)', 1), ''), n) FILTER (event_type = 'page-view'), 'reelnest.example') AS referrer
FROM lived WHERE session IS NOT NULL GROUP BY session;

CREATE TEMP TABLE members AS
SELECT "user", min(t) FILTER (event_type = 'sign-up') AS joined, min(traits.gender) AS gender, min(traits.birth_year) AS born
FROM sent WHERE traits IS NOT NULL OR event_type = 'sign-up' GROUP BY "user";

-- An old hand has 0 for both times.
CREATE OR REPLACE TABLE debuts AS
SELECT person, if(coalesce(joined < s.t - 86400000, false), 0, s.t) AS debut, if(debut = 0, 0, ended) AS first_ended
FROM sessions s LEFT JOIN members USING ("user") WHERE session = person;

-- Each row holds until the member's next. The plan is NULL while they are withdrawn.
CREATE OR REPLACE TABLE standings AS
SELECT "user", t, if(event_type = 'withdraw', NULL, last_value(traits.plan IGNORE NULLS) OVER so_far) AS plan, lead(t) OVER so_far AS until
FROM sent WHERE traits.plan IS NOT NULL OR event_type IN ('sign-up', 'withdraw') WINDOW so_far AS (PARTITION BY "user" ORDER BY n);

CREATE OR REPLACE TABLE events AS
SELECT e.t, e.n, e.event_type, coalesce(e.person, 0)::UINTEGER AS person, coalesce(e.session, 0)::UINTEGER AS session, coalesce(s.t, 0) AS session_start,
       e.person IS NOT NULL AND e."user" IS NOT NULL AS is_user, coalesce(debut, 0) AS debut, coalesce(e.t > first_ended, false) AS is_returning,
       coalesce(e.duration_ms, 0)::UINTEGER AS duration_ms, e.price AS "prop.price", e.page,
       coalesce(e."user", '') AS "user", coalesce(e.content, '') AS content, coalesce(e.item, '') AS "prop.item", coalesce(e.via, '') AS "prop.via",
       coalesce(s.country, e.country, '') AS country, coalesce(s.city, e.city, '') AS city,
       coalesce(s.device, e.device, '') AS device, coalesce(s.browser, e.browser, '') AS browser,
       coalesce(s.entry_page, '') AS entry_page, coalesce(s.exit_page, '') AS exit_page, coalesce(s.referrer, '') AS referrer,
       coalesce(c.title, '') AS title, coalesce(c.category, '') AS category, coalesce(c.uploader, '') AS uploader,
       coalesce(p.plan, '') AS "member.plan", coalesce(gender, '') AS "member.gender",
       coalesce((SELECT if(decade >= 70, '70+', decade || '-' || decade + 9) FROM (SELECT (year(epoch_ms(e.t)) - born) // 10 * 10 AS decade)), '') AS "member.age"
FROM lived e
LEFT JOIN sessions s USING (session)
LEFT JOIN debuts ON debuts.person = e.person
LEFT JOIN members m ON m."user" = e."user"
LEFT JOIN (SELECT content, max_by(title, n) AS title, max_by(category, n) AS category, max_by("user", n) FILTER (event_type = 'content-upload') AS uploader
           FROM sent WHERE event_type IN ('content-upload', 'content-update') GROUP BY content) c USING (content)
ASOF LEFT JOIN (SELECT "user", t, max_by(traits.plan, n) AS plan FROM sent WHERE traits.plan IS NOT NULL GROUP BY ALL) p ON p."user" = e."user" AND e.t >= p.t
ORDER BY e.n;

CREATE OR REPLACE TABLE visits AS
SELECT t, session, pages, bounced, (ended - t)::UINTEGER AS length, coalesce("user", '') AS "user", country, city, device, browser,
       coalesce(entry_page, '') AS entry_page, coalesce(exit_page, '') AS exit_page, coalesce(referrer, '') AS referrer
FROM sessions WHERE is_visit ORDER BY t;

DROP VIEW lived;
DROP TABLE sent;
DROP TABLE acts;
DROP TABLE sessions;
DROP TABLE members;
CHECKPOINT;
