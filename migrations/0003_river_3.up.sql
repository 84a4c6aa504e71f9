-- River's schema, version 3, from github.com/riverqueue/river (MPL-2.0; see LICENSE.river).
ALTER TABLE river_job ALTER COLUMN tags SET DEFAULT '{}';
UPDATE river_job SET tags = '{}' WHERE tags IS NULL;
ALTER TABLE river_job ALTER COLUMN tags SET NOT NULL;
