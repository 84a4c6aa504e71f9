-- The server process that builds the project for as long as it keeps up, and when it last said so.
ALTER TABLE versions ADD builder text, ADD claimed_at timestamptz;
