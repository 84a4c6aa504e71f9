package importer

import (
	"context"
	"time"

	"github.com/turnout-analytics/turnout/internal/rowfile"
	"github.com/turnout-analytics/turnout/models"
)

// Gone names a field that marks a member or a piece of content as deleted, in the rows of a Load. No column can have this name.
const Gone = "\x00gone"

// Load adds rows to a load, under an import's id, and leaves it to the caller to finish that with the progress that it gives.
// Only what is news is stored. Without Full the rows are changes: one that is not Gone brings back what an earlier one removed.
// With DryRun the load is not used.
func (im *Importer) Load(ctx context.Context, load *models.Load, id int32, name string, rows rowfile.Rows) (models.Progress, error) {
	im.OnlyChanges = true
	record := im.newRecord(models.FromSync, name)
	record.ID = id
	r, counted := im.newRun(record), &countedLoad{Load: load, removed: map[string]bool{}}
	if r.loading, r.store = true, counted; im.DryRun {
		r.store = forgetful{counted}
	}
	if r.isTable() {
		counted.subject = new(r.subject())
	}
	err := r.all(ctx, rows)
	record.FinishedAt = im.Now()
	progress := models.Progress{Import: record, Changed: counted.events}
	for _, removed := range counted.removed {
		if removed {
			progress.Removed++
		} else {
			progress.Changed++
		}
	}
	return progress, err
}

// forgetful knows no earlier rows, so that a dry run does not wait for a load that is under way.
type forgetful struct{ store }

func (forgetful) ExtendVersions(_ context.Context, _, _ int32, _ []models.RowKey, decide models.DecideVersions) error {
	decide(map[models.RowKey][]models.RowVersion{})
	return nil
}

// countedLoad counts a load's events or, for a table, the ids that they are about.
type countedLoad struct {
	*models.Load
	subject *subject
	events  int64
	removed map[string]bool
}

func (l *countedLoad) CommitEvents(ctx context.Context, now time.Time, arrivals []models.Arrival) error {
	err := l.Load.CommitEvents(ctx, now, arrivals) // which takes out those who were erased
	for _, arrival := range arrivals {
		if l.subject == nil {
			l.events += int64(len(arrival.Events))
			continue
		}
		for _, e := range arrival.Events {
			id := *l.subject.idOf(&e)
			l.removed[id] = l.removed[id] || e.Type == l.subject.end.String()
		}
	}
	return err
}

// SaveImport does nothing, since the record is stored as the load is finished.
func (*countedLoad) SaveImport(context.Context, *models.Import) error { return nil }
