package ingest

import (
	"slices"

	"github.com/turnout-analytics/turnout/models"
)

func (t *Tally) total(counts []models.IngestCount) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, count := range counts {
		t.totals.add(models.IngestCount{Way: count.Way, Outcome: count.Outcome, Count: count.Count})
	}
}

// Totals gives what has been flushed since the process began, by way and outcome, for all projects and days together.
func (t *Tally) Totals() []models.IngestCount {
	t.mu.Lock()
	defer t.mu.Unlock()
	return slices.Clone(t.totals.Counts)
}
