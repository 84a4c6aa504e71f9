-- Snapshots are partitioned by year, and rewritten by a job. Their "day" is a finished day in the project's zone.
CREATE TABLE day_snapshots (
    project_id      integer NOT NULL,
    day             date NOT NULL,
    visitors        integer NOT NULL,
    active_users    integer NOT NULL,
    members         integer NOT NULL,
    dormant_members integer NOT NULL,
    digest          bytea NOT NULL, -- of the day's rows here and in member_snapshots
    PRIMARY KEY (project_id, day)
) PARTITION BY RANGE (day);

CREATE TABLE member_snapshots (
    project_id      integer NOT NULL,
    day             date NOT NULL,
    members         integer NOT NULL,
    dormant_members integer NOT NULL,
    plan            text,
    gender          text,
    age             text,
    region          text
) PARTITION BY RANGE (day);

CREATE INDEX ON member_snapshots (project_id, day);

-- What a project's snapshots were made from, which tells how far they still hold.
CREATE TABLE snapshot_states (
    project_id    integer PRIMARY KEY REFERENCES projects ON DELETE CASCADE,
    version       bigint NOT NULL,
    timezone      text NOT NULL,
    dormancy_days integer NOT NULL,
    until_ms      bigint NOT NULL,
    -- False where traits have so many combinations that member_snapshots leaves days out.
    detailed      boolean NOT NULL
);

-- Any event makes a member of its user. This has the first, and is refreshed with the snapshots.
CREATE TABLE member_namings (
    project_id integer NOT NULL,
    day        date NOT NULL,
    named_at   timestamptz NOT NULL,
    user_id    text COLLATE "C" NOT NULL
) PARTITION BY RANGE (day);

CREATE INDEX ON member_namings (project_id, day);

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
