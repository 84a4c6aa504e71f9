-- Counts a project's builder steps, by which a builder knows whether another has worked since its last.
ALTER TABLE versions ADD steps bigint NOT NULL DEFAULT 0;

-- Any event makes a member of its user. This has the first, and is refreshed with the snapshots.
CREATE TABLE member_namings (
    project_id integer NOT NULL,
    day        date NOT NULL,
    named_at   timestamptz NOT NULL,
    user_id    text COLLATE "C" NOT NULL
) PARTITION BY RANGE (day);

CREATE INDEX ON member_namings (project_id, day);

DROP TABLE member_days CASCADE;

-- Whether each user was a member from valid_from until valid_to.
CREATE VIEW member_states AS
SELECT project_id, user_id, valid_from, valid_to, is_member
FROM (
    SELECT project_id, user_id, occurred_at AS valid_from, is_member,
           coalesce(lead(occurred_at) OVER (PARTITION BY project_id, user_id ORDER BY occurred_at, seq), 'infinity') AS valid_to
    FROM (
        SELECT project_id, user_id, named_at AS occurred_at, -1 AS seq, true AS is_member FROM member_namings
        UNION ALL
        SELECT project_id, user_id, occurred_at, seq, event_type = 'sign-up'
        FROM member_history WHERE event_type IN ('sign-up', 'withdraw')
    ) changes
) states
WHERE valid_from < valid_to;
