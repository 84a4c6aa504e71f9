-- The token is kept as it is, so that an admin can copy the link again.
CREATE TABLE share_links (
    id            integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    project_id    integer NOT NULL REFERENCES projects ON DELETE CASCADE,
    token         text NOT NULL UNIQUE,
    name          text NOT NULL,
    password_hash text NOT NULL,
    locks         jsonb,
    expires_at    timestamptz
);

-- Signs the studio links that a key asks for, which therefore end with it.
ALTER TABLE api_keys ADD link_secret text NOT NULL DEFAULT gen_random_uuid();
