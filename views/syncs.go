package views

import (
	"cmp"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/turnout-analytics/turnout/models"
)

// SyncsPage is a project's syncs and rebuilds.
type SyncsPage struct {
	Now   time.Time
	Syncs []*models.Sync
	// Stuck are the slots that could not be dropped.
	Stuck    []*models.Slot
	Rebuilds []*models.Run
	// Problem is why Schedule was refused.
	Schedule *models.RebuildSchedule
	Problem  string
}

// SyncPage is one sync.
type SyncPage struct {
	*models.Sync
	Now  time.Time
	Runs []*models.Run
	// Restorable is the run that can be taken back, or 0.
	Restorable int64
	Problem    string
}

func syncStyles() []string { return []string{"css/settings.css", "css/imports.css", "css/syncs.css"} }

// SyncLink gives the link to a sync's page.
func (f *Frame) SyncLink(s *models.Sync, more ...string) string {
	return f.In(append([]string{"syncs", strconv.Itoa(int(s.ID))}, more...)...)
}

// syncAction gives the link to which a button of a sync posts.
func (f *Frame) syncAction(s *models.Sync, action string, run int64) string {
	values := url.Values{"do": {action}}
	if run != 0 {
		values.Set("run", strconv.FormatInt(run, 10))
	}
	return WithQuery(f.SyncLink(s), values)
}

func syncName(s *models.Sync) string { return cmp.Or(s.Plan.Table, s.Server.Database) }

// syncStatus gives the one word for how a sync stands.
func syncStatus(s *models.Sync) string {
	switch {
	case s.State != models.SyncActive:
		return s.State
	case s.LastRun == nil:
		return models.RunQueued
	case s.LastRun.State == models.RunRunning && s.Plan.Mode == models.SyncCDC && s.Position != "":
		return "following"
	case slices.Contains([]string{models.RunRunning, models.RunFailed, models.RunUnconfirmed}, s.LastRun.State):
		return s.LastRun.State
	}
	return models.SyncActive
}

func syncTone(status string) string {
	switch status {
	case models.SyncActive, models.RunDone, "following":
		return "good"
	case models.RunFailed:
		return "bad"
	case models.RunUnconfirmed, models.SyncPaused, models.SyncDraft:
		return "warn"
	}
	return ""
}

func (f *Frame) syncLag(s *models.Sync, now time.Time) string {
	if lag, known := s.Lag(now); known {
		return f.Duration(lag.Seconds())
	}
	return "–"
}

func (f *Frame) lastRunTime(s *models.Sync) string {
	if s.LastRun == nil {
		return "–"
	}
	return f.stamp(s.LastRun.QueuedAt)
}

func (f *Frame) nextRunTime(s *models.Sync) string {
	switch {
	case s.State != models.SyncActive || s.LastRun != nil && s.LastRun.Open():
		return "–"
	case s.NextAt.IsZero():
		return f.T("syncs.on_request")
	}
	return f.stamp(s.NextAt)
}

// runRange words the days of a rebuild or the range of a backfill.
func runRange(run *models.Run) string {
	if run.First == "" && run.Last == "" {
		return ""
	}
	return cmp.Or(run.First, "…") + " – " + cmp.Or(run.Last, "…")
}

// MappedAs names what a mapping was made for.
func MappedAs(plan models.SyncPlan) string { return plan.As + " " + plan.Table }

// fieldsOf lists the fields that a column is mapped to.
func fieldsOf(plan models.SyncPlan, column string) string {
	fields := slices.DeleteFunc(slices.Sorted(maps.Keys(plan.Columns)), func(field string) bool { return plan.Columns[field] != column })
	return strings.Join(fields, ", ")
}

// unlessZero leaves a form's number empty where it is not given.
func unlessZero(n int64) string {
	if n <= 0 {
		return ""
	}
	return strconv.FormatInt(n, 10)
}
