-- An operator runs the installation: creates projects, and has an owner's rights in all of them.
ALTER TABLE accounts ADD operator boolean NOT NULL DEFAULT false;
UPDATE accounts SET operator = true;

CREATE TABLE roles (
    project_id integer NOT NULL REFERENCES projects ON DELETE CASCADE,
    account_id integer NOT NULL REFERENCES accounts ON DELETE CASCADE,
    role       text NOT NULL CHECK (role IN ('viewer', 'admin', 'owner')),
    PRIMARY KEY (project_id, account_id)
);
CREATE INDEX ON roles (account_id);

ALTER TABLE api_keys
    ADD name  text NOT NULL DEFAULT 'First key',
    ADD scope text NOT NULL DEFAULT 'admin' CHECK (scope IN ('send', 'read', 'admin')),
    -- The key's last characters, by which people tell keys apart.
    ADD tail  text NOT NULL DEFAULT '';
ALTER TABLE api_keys ALTER name DROP DEFAULT, ALTER scope DROP DEFAULT;

-- The actor is text, so that an entry outlasts the account or key behind it.
CREATE TABLE audit_entries (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    project_id integer NOT NULL REFERENCES projects ON DELETE CASCADE,
    at         timestamptz NOT NULL,
    actor      text NOT NULL,
    by_key     boolean NOT NULL,
    action     text NOT NULL,
    subject    text NOT NULL
);
CREATE INDEX ON audit_entries (project_id, id);
