// Package syncs keeps a project's members, content or events in step with a table in the community's own database.
// Rows go through the importer, and each load commits them together with how far the source has been read.
package syncs

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/turnout-analytics/turnout/internal/enrich"
	"github.com/turnout-analytics/turnout/internal/importer"
	"github.com/turnout-analytics/turnout/models"
	"github.com/turnout-analytics/turnout/models/source"
)

const (
	pollEvery = time.Second
	// mostRuns bounds a process's full and incremental runs at a time. Streams mostly wait, and do not count.
	mostRuns = 3
	// A slot that cannot be dropped is tried at last hourly, and so for about a month.
	mostSlotFailures = 720
	askTimeout       = 20 * time.Second
)

// Service sets syncs up and runs them, and runs the scheduled rebuilds.
type Service struct {
	*importer.Service
	Key      Key
	Networks source.Networks
}

// New checks the operator's settings.
func New(imports *importer.Service, key Key, networks []string) (*Service, error) {
	if key.Text != "" {
		if _, err := key.cipher(); err != nil {
			return nil, err
		}
	}
	allowed, err := enrich.ParseNetworks("--sync-networks", networks)
	if err != nil {
		return nil, err
	}
	return &Service{Service: imports, Key: key, Networks: allowed}, nil
}

func (s *Service) login(server source.Server, sealed []byte) (source.Login, error) {
	password, err := s.Key.open(server, sealed)
	return source.Login{Server: server, Password: password, Networks: s.Networks}, err
}

// Run works until ctx ends. What it leaves unfinished, this process or another resumes.
func (s *Service) Run(ctx context.Context) error {
	var group errgroup.Group
	var working sync.WaitGroup
	defer working.Wait()
	turns := make(chan struct{}, mostRuns)
	group.Go(func() error {
		return s.Repeat(ctx, pollEvery, "start syncs", func(ctx context.Context) error { return s.startDue(ctx, &working, turns) })
	})
	group.Go(func() error { return s.Repeat(ctx, pollEvery, "drop replication slots", s.DropSlots) })
	group.Go(func() error { return s.Repeat(ctx, pollEvery, "start and end rebuilds", s.RunRebuilds) })
	return group.Wait()
}

func (s *Service) startDue(ctx context.Context, working *sync.WaitGroup, turns chan struct{}) error {
	due, err := s.DB.DueSyncs(ctx, s.Now())
	for _, one := range due {
		counts := one.Plan.Mode != models.SyncCDC
		if counts && len(turns) == cap(turns) {
			continue
		} else if counts {
			turns <- struct{}{}
		}
		working.Go(func() {
			if err := s.RunSync(ctx, one.ID); err != nil && ctx.Err() == nil && !models.Unavailable(err) {
				s.Log.ErrorContext(ctx, "background work failed and will be tried again", "task", "run a sync", "sync", one.ID, "error", err)
			}
			if counts {
				<-turns
			}
		})
	}
	return err
}

// RunSync carries out a sync's next run, if it has one and no other process holds it. A run that
// fails is no error here, since its record shows that. One that is interrupted stays open.
func (s *Service) RunSync(ctx context.Context, id int32) error {
	err := s.DB.HoldSync(ctx, id, func(ctx context.Context, held *models.Sync) error {
		run, err := s.DB.TakeRun(ctx, held, s.Now())
		if run == nil {
			return err
		}
		project, err := s.DB.ProjectByID(ctx, held.ProjectID)
		if err != nil {
			return err
		}
		j := &job{Service: s, project: project, sync: held, run: run}
		return j.end(ctx, guarded(func() error { return j.carryOut(ctx) }))
	})
	if errors.Is(err, models.ErrBusy) || errors.Is(err, models.ErrOvertaken) || errors.Is(err, models.ErrErased) {
		return nil
	}
	return err
}

// guarded keeps a fault in reading what another server has sent from ending the process.
func guarded(do func() error) (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("%v\n%s", fault, debug.Stack())
		}
	}()
	return do()
}

// DropSlots drops the replication slots that no sync uses any more, each of which makes its source keep all of its log.
func (s *Service) DropSlots(ctx context.Context) error {
	slots, err := s.DB.LeftSlots(ctx, s.Now())
	for _, slot := range slots {
		err = errors.Join(err, s.dropSlot(ctx, slot))
	}
	return err
}

func (s *Service) dropSlot(ctx context.Context, slot *models.Slot) error {
	login, err := s.login(slot.Server, slot.Password)
	if err == nil {
		asking, cancel := context.WithTimeout(ctx, askTimeout)
		defer cancel()
		err = login.DropSlot(asking, slot.Name)
	}
	if err == nil {
		return s.DB.ForgetSlot(ctx, slot)
	} else if ctx.Err() != nil {
		return ctx.Err()
	}
	s.Log.WarnContext(ctx, "a replication slot is left in a source, which keeps its log until the slot is dropped", "source", slot.Server.String(), "slot", slot.Name, "error", err)
	slot.Error, slot.NextAt = err.Error(), s.Now().Add(backOff(5*time.Second, time.Hour, slot.Failures))
	if slot.Failures++; slot.Failures > mostSlotFailures {
		return s.DB.ForgetSlot(ctx, slot)
	}
	return s.DB.SaveSlot(ctx, slot)
}
