-- Files the oracle's facts as docs/categories.md defines it, from raw events and what admins entered.
-- It reads neither categories.path nor content_filings.ruled_to, which are derived.
CREATE OR REPLACE FUNCTION category_at(piece text, at bigint) RETURNS integer LANGUAGE sql STABLE AS $$
    WITH RECURSIVE described AS (
        SELECT * FROM kept WHERE content = piece AND event_type IN ('content-upload', 'content-update')
    ), named AS (
        SELECT id, t, n FROM described JOIN categories ON category = name OR category = ANY(former_names)
    ), latest (field, given) AS (
        (SELECT 'title', title FROM described WHERE title IS NOT NULL ORDER BY n DESC LIMIT 1) UNION ALL
        (SELECT 'uploader', user_id FROM described WHERE event_type = 'content-upload' ORDER BY n DESC LIMIT 1) UNION ALL
        (SELECT 'url', unnest(ARRAY[url, page]) FROM (SELECT * FROM described WHERE url IS NOT NULL ORDER BY n DESC LIMIT 1) linked)
    ), chain (id, step) AS (
        SELECT coalesce(
            (SELECT nullif(target, 0) FROM content_filings, unnest(moved_to, moved_at) WITH ORDINALITY AS move (target, made, place)
             WHERE content = piece AND extract(epoch FROM made) * 1000 <= at ORDER BY place DESC LIMIT 1),
            (SELECT id FROM named WHERE t <= at ORDER BY n DESC LIMIT 1),
            (SELECT id FROM named ORDER BY n LIMIT 1),
            (SELECT category_id FROM category_rules JOIN latest USING (field)
             WHERE CASE op WHEN 'is' THEN given = value WHEN 'starts_with' THEN starts_with(given, value)
                           WHEN 'contains' THEN strpos(lower(given), lower(value)) > 0 ELSE given ~ value END
             ORDER BY position LIMIT 1)), 0
        UNION ALL
        SELECT merged_into, step + 1 FROM chain JOIN categories USING (id) WHERE extract(epoch FROM merged_at) * 1000 <= at
    )
    SELECT id FROM chain ORDER BY step DESC LIMIT 1
$$;

CREATE OR REPLACE FUNCTION lineage(leaf integer) RETURNS text[] LANGUAGE sql STABLE AS $$
    WITH RECURSIVE up AS (
        SELECT name, parent_id, 0 AS step FROM categories WHERE id = leaf
        UNION ALL SELECT c.name, c.parent_id, step + 1 FROM up JOIN categories c ON c.id = up.parent_id)
    SELECT array_agg(name ORDER BY step DESC) FROM up
$$;

ALTER TABLE facts ADD lineage text[], ADD category_tree text, ADD category_then text;

WITH filed AS MATERIALIZED (SELECT content, lineage(category_at(content, 1::bigint << 62)) AS names FROM facts GROUP BY content)
UPDATE facts SET lineage = names, category = names[cardinality(names)], category_tree = names[1],
                 category_then = (SELECT name FROM categories WHERE id = (SELECT category_at(facts.content, t)))
FROM filed WHERE filed.content = facts.content;
