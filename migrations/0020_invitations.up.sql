ALTER TABLE logins
    ADD id         bigint GENERATED ALWAYS AS IDENTITY,
    ADD device     text NOT NULL DEFAULT '',
    ADD created_at timestamptz NOT NULL DEFAULT now();

CREATE TABLE invitations (
    id         integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    project_id integer NOT NULL REFERENCES projects ON DELETE CASCADE,
    hash       bytea NOT NULL UNIQUE,
    email      text NOT NULL,
    role       text NOT NULL,
    inviter_id integer NOT NULL REFERENCES accounts ON DELETE CASCADE,
    expires_at timestamptz NOT NULL,
    UNIQUE (project_id, email)
);

-- Recent tries of a password that failed or are under way. The target and the client's network are hashed.
CREATE TABLE password_tries (
    id      bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    target  bytea NOT NULL,
    network bytea NOT NULL,
    at      timestamptz NOT NULL
);
CREATE INDEX ON password_tries (target);
CREATE INDEX ON password_tries (network);
CREATE INDEX ON password_tries (at);
