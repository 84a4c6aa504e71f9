package models

import "context"

// MaxDormancyDays bounds Project.DormancyDays.
const MaxDormancyDays = 3650

// SaveSettings stores a project's name, zone and dormancy days. Answers follow at once, as snapshots made under others are not used.
func (db *DB) SaveSettings(ctx context.Context, project *Project) error {
	_, err := db.NewUpdate().Model(project).Column("name", "timezone", "dormancy_days").WherePK().Exec(ctx)
	return err
}
