-- River's schema, version 8, from github.com/riverqueue/river (MPL-2.0; see LICENSE.river).
-- No-op. Postgres sequences already prevent automatically generated job IDs
-- from being reused.
SELECT 1;
