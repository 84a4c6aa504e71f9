package models

import "context"

// MaxDormancyDays bounds Project.DormancyDays.
const MaxDormancyDays = 3650

// SaveSettings stores a project's name, zone, dormancy days and engine. Answers follow at once, as snapshots made under others are not used.
func (db *DB) SaveSettings(ctx context.Context, project *Project) error {
	_, err := db.NewUpdate().Model(project).Column("name", "timezone", "dormancy_days", "engine").WherePK().Exec(ctx)
	return err
}
