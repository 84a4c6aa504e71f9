package syncs

import (
	"cmp"
	"context"
	"maps"
	"time"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/importer"
	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/models"
	"github.com/turnout-analytics/turnout/models/source"
)

// restoreTimeout bounds a restore, which goes on after its client has left.
const restoreTimeout = 30 * time.Minute

// Change is what an admin sets. What is nil stays as it is.
type Change struct {
	Server   *source.Server   `json:"server,omitempty"`
	Password string           `json:"password,omitempty" writeOnly:"true" doc:"Needed whenever server is given."`
	Plan     *models.SyncPlan `json:"plan,omitempty"`
	Paused   *bool            `json:"paused,omitempty"`
}

// Save checks a change against the source, and stores it. With an id of 0 it creates the sync,
// which is a draft until it has a plan. Like all that an admin can ask for, it gives a query.Refusal for bad input.
func (s *Service) Save(ctx context.Context, project *models.Project, id int32, c Change) (sync *models.Sync, err error) {
	sync = &models.Sync{ProjectID: project.ID, State: models.SyncDraft}
	if id != 0 {
		if sync, err = s.DB.SyncByID(ctx, project.ID, id); err != nil {
			return nil, err
		}
	} else if c.Server == nil {
		return nil, query.Refuse("give the server")
	}
	// The source is asked outside the transaction, since it may take long.
	tried := *sync
	if err := s.try(ctx, project, &tried, c); err != nil {
		return nil, err
	}
	apply := func(sync *models.Sync) error { return s.apply(sync, &tried, c) }
	if id != 0 {
		err = s.DB.ChangeSync(ctx, project.ID, id, apply)
	} else if err = apply(sync); err == nil {
		err = s.DB.CreateSync(ctx, sync)
	}
	if err != nil {
		return nil, err
	}
	return s.DB.SyncByID(ctx, project.ID, sync.ID)
}

func (s *Service) try(ctx context.Context, project *models.Project, sync *models.Sync, c Change) (err error) {
	if c.Server != nil {
		sync.Server = *c.Server
	}
	if c.Server != nil || c.Password != "" {
		if err := sync.Server.Check(); err != nil {
			return err
		}
		conn, err := source.Login{Server: sync.Server, Password: c.Password, Networks: s.Networks}.Open(ctx)
		if err != nil {
			return err
		}
		conn.Close()
		if sync.Password, err = s.Key.seal(sync.Server, c.Password); err != nil {
			return err
		}
	}
	if c.Plan != nil {
		before := *sync
		sync.Plan = *c.Plan
		if err = mayBecome(&before, sync); err == nil {
			_, err = s.Preview(ctx, project, sync, false)
		}
	}
	return err
}

// mayBecome refuses a change after which what a sync has stored would no longer suit it.
func mayBecome(before, after *models.Sync) error {
	a, b := before.Plan, after.Plan
	switch {
	case before.State == models.SyncDraft:
	case a.As != b.As || a.Mode != b.Mode || a.Table != b.Table || before.Server.Driver != after.Server.Driver:
		return query.Refuse("a sync keeps its kind of server, its table, its kind of rows and its mode; remove it and add another")
	case a.As == importer.AsEvents && !readAlike(a, b):
		return query.Refuse("a sync of events keeps its columns, type and zone, since its events could otherwise count twice; remove it, undo its import, and add another")
	}
	return nil
}

func readAlike(a, b models.SyncPlan) bool {
	return maps.Equal(a.Columns, b.Columns) && a.Type == b.Type && a.Timezone == b.Timezone && a.Delta == b.Delta
}

// apply makes a change that has been tried.
func (s *Service) apply(sync, tried *models.Sync, c Change) error {
	before := *sync
	if c.Server != nil || c.Password != "" {
		sync.Server, sync.Password = tried.Server, tried.Password
	}
	if c.Plan != nil {
		if sync.Plan = tried.Plan; sync.State == models.SyncDraft {
			sync.State = models.SyncActive
		}
	}
	if c.Paused != nil && sync.State != models.SyncDraft {
		sync.State = map[bool]string{true: models.SyncPaused, false: models.SyncActive}[*c.Paused]
	}
	if sync.Plan.Mode == models.SyncCDC && sync.Server.String() != before.Server.String() {
		sync.Slot, sync.Position = "", ""
	}
	if !readAlike(before.Plan, sync.Plan) || before.Plan.Publication != sync.Plan.Publication {
		sync.Position = ""
	}
	// A sync runs once as soon as it is set up or mended, but one with no schedule does not run merely because it is resumed.
	sync.NextAt, sync.Failures = time.Time{}, 0
	if c.Plan != nil || sync.Plan.Schedule != "" || sync.Plan.Mode == models.SyncCDC {
		sync.NextAt = s.Now()
	}
	return mayBecome(&before, sync)
}

// Start queues a run. With a first or last value of the delta column, it is a backfill.
func (s *Service) Start(ctx context.Context, project *models.Project, id int32, cause models.Cause, first, last string) (*models.Run, error) {
	run := &models.Run{ProjectID: project.ID, SyncID: id, Cause: cause, First: event.Clean(first), Last: event.Clean(last), QueuedAt: s.Now()}
	if first != "" || last != "" {
		if err := s.checkBackfill(ctx, project, run); err != nil {
			return nil, err
		}
	}
	return run, s.DB.QueueRun(ctx, run)
}

func (s *Service) checkBackfill(ctx context.Context, project *models.Project, run *models.Run) (err error) {
	ctx, cancel := context.WithTimeout(ctx, askTimeout)
	defer cancel()
	r := &reading{Service: s, project: project}
	if r.sync, err = s.DB.SyncByID(ctx, project.ID, run.SyncID); err != nil {
		return err
	}
	if r.sync.Plan.Mode != models.SyncIncremental {
		return query.Refuse("only an incremental sync has a range to backfill")
	}
	if err := r.connect(ctx); err != nil {
		return err
	}
	defer r.conn.Close()
	if err = r.lay(ctx); err == nil {
		_, _, err = r.backfill(run)
	}
	return err
}

// syncOf finds a run of a sync, and that sync.
func (s *Service) syncOf(ctx context.Context, project *models.Project, runID int64) (*models.Run, *models.Sync, error) {
	run, err := s.DB.RunByID(ctx, project.ID, runID)
	if err != nil {
		return nil, nil, err
	}
	sync, err := s.DB.SyncByID(ctx, project.ID, run.SyncID)
	return run, sync, err
}

// Confirm queues a run that may remove as many as an unconfirmed one would have. It reads the table anew.
func (s *Service) Confirm(ctx context.Context, project *models.Project, runID int64, cause models.Cause) (*models.Run, error) {
	waiting, sync, err := s.syncOf(ctx, project, runID)
	if err != nil {
		return nil, err
	}
	if waiting.State != models.RunUnconfirmed || sync.LastRun.State != models.RunUnconfirmed {
		return nil, query.Refuse("run %d does not wait for confirmation, or no longer", runID)
	}
	cause.Reason = cmp.Or(cause.Reason, waiting.Reason)
	run := &models.Run{ProjectID: project.ID, SyncID: sync.ID, Cause: cause, MayRemove: waiting.Removed, QueuedAt: s.Now()}
	return run, s.DB.QueueRun(ctx, run)
}

// Restore takes back a full sync's latest run that changed something, all at once.
// It pauses the sync, which would otherwise load the same again.
func (s *Service) Restore(ctx context.Context, project *models.Project, runID int64) (*models.Run, error) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), restoreTimeout)
	defer cancel()
	run, sync, err := s.syncOf(ctx, project, runID)
	if err != nil {
		return nil, err
	}
	// The check comes once the sync is locked, so that no run can commit after it.
	err = s.DB.ChangeSync(ctx, project.ID, sync.ID, func(sync *models.Sync) error {
		latest, err := s.DB.RestorableRun(ctx, sync)
		if sync.State = models.SyncPaused; err == nil && latest != runID {
			return query.Refuse("run %d cannot be taken back: that is for the latest run that changed something, in a full sync of members or content", runID)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	err = s.DB.Load(ctx, sync, func(load *models.Load) error {
		if err := load.Retract(ctx, run); err != nil {
			return err
		}
		return buildAll(ctx, load, project.ID)
	})
	run.State = models.RunRestored
	return run, err
}
