-- The definitions of docs/metrics.md as plain SQL over the raw table, sharing no code with the engines.
-- It reads only URLs without escapes. Times are Unix milliseconds, and :project is the project's id.
DROP TABLE IF EXISTS kept, stitched, placed, sessions, traits, facts CASCADE;

CREATE TABLE kept AS
SELECT * FROM (
    SELECT *, (extract(epoch FROM occurred_at) * 1000)::bigint AS t,
           occurred_at - lag(occurred_at) OVER (PARTITION BY event_id ORDER BY occurred_at, seq) AS since_same_id,
           row_number() OVER (ORDER BY occurred_at, seq) AS n,
           CASE WHEN url IS NOT NULL THEN coalesce(nullif(substring(url FROM '^(?:https://[^/]*)?([^?]*)'), ''), '/') END AS page
    FROM events WHERE project_id = :project) numbered
WHERE event_id IS NULL OR since_same_id IS NULL OR since_same_id > interval '24 hours';

CREATE TABLE stitched AS
SELECT *, CASE WHEN NOT passive AND event_type NOT IN ('profile-update', 'withdraw', 'content-update', 'content-delete')
               THEN coalesce('u' || who, 'v' || visitor) END AS person
FROM (
    SELECT *, coalesce(user_id, (
        SELECT user_id FROM kept later
        WHERE later.visitor = e.visitor AND later.user_id IS NOT NULL AND later.n > e.n AND later.t <= e.t + 86400000
        ORDER BY n LIMIT 1)) AS who
    FROM kept e) claimed;

CREATE TABLE placed AS
WITH devices AS (
    SELECT *, coalesce(visitor, (
        SELECT visitor FROM stitched earlier
        WHERE earlier.person = e.person AND earlier.visitor IS NOT NULL AND earlier.n < e.n AND earlier.t >= e.t - 1800000
        ORDER BY n DESC LIMIT 1), '') AS machine
    FROM stitched e
), openings AS (
    SELECT *, CASE WHEN coalesce(t - lag(t) OVER (PARTITION BY person, machine ORDER BY n) > 1800000, true) THEN t END AS opens FROM devices
), runs AS (
    SELECT *, max(opens) OVER (PARTITION BY person, machine ORDER BY n) AS began FROM openings
)
SELECT *, CASE WHEN person IS NOT NULL THEN concat_ws(' ', person, machine, began, CASE WHEN t - t % 86400000 - began >= 86400000 THEN t / 86400000 END) END AS session
FROM runs;

CREATE TABLE sessions AS
SELECT session, min(person) AS person, min(t) AS t, max(t) AS ended, min(n) AS n,
       count(*) FILTER (WHERE event_type = 'page-view') AS pages,
       bool_or(event_type IN ('page-view', 'content-play')) AS is_visit,
       coalesce(array_agg(event_type) FILTER (WHERE event_type <> 'page-leave') = '{page-view}', false) AS bounced,
       (array_agg(country ORDER BY n) FILTER (WHERE country IS NOT NULL))[1] AS country,
       (array_agg(device ORDER BY n) FILTER (WHERE device IS NOT NULL))[1] AS device,
       (array_agg(page ORDER BY n) FILTER (WHERE event_type = 'page-view'))[1] AS entry_page,
       (array_agg(page ORDER BY n DESC) FILTER (WHERE event_type = 'page-view'))[1] AS exit_page,
       (array_agg(nullif(substring(referrer FROM '^https://(?:www\.)?([^/]*)'), substring(url FROM '^https://([^/]*)')) ORDER BY n)
            FILTER (WHERE event_type = 'page-view'))[1] AS referrer,
       (array_agg(substring(url FROM 'utm_source=([^&]*)') ORDER BY n) FILTER (WHERE event_type = 'page-view'))[1] AS utm_source
FROM placed WHERE session IS NOT NULL GROUP BY session;

CREATE TABLE traits AS SELECT user_id, t, n, key AS trait, value FROM kept, jsonb_each_text(traits) WHERE user_id IS NOT NULL;

CREATE OR REPLACE FUNCTION trait(who text, name text, at bigint) RETURNS text LANGUAGE sql STABLE AS $$
    SELECT coalesce(
        (SELECT value FROM traits WHERE user_id = who AND trait = name AND t <= at ORDER BY n DESC LIMIT 1),
        (SELECT value FROM traits WHERE user_id = who AND trait = name AND name <> 'plan' ORDER BY n LIMIT 1))
$$;

CREATE OR REPLACE FUNCTION age_of(who text, at bigint) RETURNS text LANGUAGE sql STABLE AS $$
    SELECT CASE WHEN decade >= 70 THEN '70+' ELSE decade || '-' || decade + 9 END
    FROM (SELECT (extract(year FROM to_timestamp(at / 1000) AT TIME ZONE 'UTC')::integer - trait(who, 'birth_year', at)::integer) / 10 * 10 AS decade) aged
$$;

CREATE OR REPLACE FUNCTION number(value text) RETURNS double precision LANGUAGE sql IMMUTABLE AS $$
    SELECT CASE WHEN value ~ '^-?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?$' THEN value::double precision END
$$;

CREATE TABLE facts AS
SELECT e.n, e.t, e.event_type, e.person, e.session, e.who AS "user", e.page, e.content, e.duration_ms,
       e.properties ->> 'item' AS "prop.item", e.properties ->> 'price' AS "prop.price",
       CASE WHEN e.person IS NULL THEN e.country ELSE s.country END AS country,
       CASE WHEN e.person IS NULL THEN e.device ELSE s.device END AS device,
       s.entry_page, s.exit_page, s.referrer, s.utm_source,
       (SELECT category FROM kept WHERE content = e.content AND category IS NOT NULL ORDER BY n DESC LIMIT 1) AS category,
       (SELECT title FROM kept WHERE content = e.content AND title IS NOT NULL ORDER BY n DESC LIMIT 1) AS title,
       (SELECT user_id FROM kept WHERE content = e.content AND event_type = 'content-upload' ORDER BY n DESC LIMIT 1) AS uploader,
       trait(e.who, 'plan', e.t) AS "member.plan", trait(e.who, 'gender', e.t) AS "member.gender",
       trait(e.who, 'region', e.t) AS "member.region", age_of(e.who, e.t) AS "member.age",
       CASE WHEN NOT old_hand THEN first.t END AS debut, e.n = first.n AND NOT old_hand AS is_debut,
       CASE WHEN NOT old_hand THEN ((e.t - first.t) / 86400000)::text END AS days_since_debut, ((e.t - s.t) / 60000)::text AS session_minutes,
       old_hand OR e.t > first.ended AS is_returning,
       CASE WHEN e.event_type = 'page-view' THEN coalesce(
           (SELECT sum(coalesce(duration_ms, 0)) FROM placed leave
            WHERE leave.session = e.session AND leave.event_type = 'page-leave' AND leave.page IS NOT DISTINCT FROM e.page AND leave.n > e.n
              AND NOT EXISTS (SELECT FROM placed again WHERE again.session = e.session AND again.event_type = 'page-view'
                              AND again.page IS NOT DISTINCT FROM e.page AND again.n > e.n AND again.n < leave.n)),
           (SELECT min(t) FROM placed next WHERE next.session = e.session AND next.event_type = 'page-view' AND next.n > e.n) - e.t) END AS dwell
FROM placed e
LEFT JOIN sessions s USING (session)
LEFT JOIN LATERAL (
    SELECT *, EXISTS (SELECT FROM kept WHERE event_type = 'sign-up' AND 'u' || user_id = own.person AND t < own.t - 86400000) AS old_hand
    FROM sessions own WHERE own.person = e.person ORDER BY n LIMIT 1) first ON true;

CREATE OR REPLACE FUNCTION members_at(at bigint, dormancy bigint)
RETURNS TABLE ("member.plan" text, "member.gender" text, "member.region" text, "member.age" text, dormant boolean) LANGUAGE sql STABLE AS $$
    SELECT trait(user_id, 'plan', at), trait(user_id, 'gender', at), trait(user_id, 'region', at), age_of(user_id, at),
           at - greatest(named, coalesce((SELECT min(t) FROM sessions), at),
                         (SELECT max(t) FROM placed WHERE person = 'u' || named.user_id AND t <= at)) >= dormancy
    FROM (SELECT user_id, min(t) AS named FROM kept WHERE user_id IS NOT NULL AND t <= at GROUP BY user_id) named
    WHERE coalesce((SELECT event_type = 'sign-up' FROM kept
                    WHERE user_id = named.user_id AND event_type IN ('sign-up', 'withdraw') AND t <= at ORDER BY n DESC LIMIT 1), true)
$$;
