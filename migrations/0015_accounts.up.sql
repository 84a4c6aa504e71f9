CREATE TABLE accounts (
    id            integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    email         text NOT NULL UNIQUE,
    -- Empty where no password opens the account.
    password_hash text NOT NULL,
    created_at    timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE logins (
    hash       bytea PRIMARY KEY,
    account_id integer NOT NULL REFERENCES accounts ON DELETE CASCADE,
    expires_at timestamptz NOT NULL
);
CREATE INDEX ON logins (account_id);

-- A link with no account creates the first one. A link with an account signs it in.
CREATE TABLE account_links (
    hash       bytea PRIMARY KEY,
    account_id integer REFERENCES accounts ON DELETE CASCADE,
    expires_at timestamptz NOT NULL
);
