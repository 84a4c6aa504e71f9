package syncs

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/robfig/cron/v3"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/models"
)

const (
	leastInterval   = 10 * time.Second
	mostRebuildDays = 36_500
)

// nextAfter gives a schedule's next time, or none for an empty one.
func nextAfter(schedule string, now time.Time, zone *time.Location) (next time.Time, err error) {
	if schedule == "" {
		return next, nil
	}
	if !strings.Contains(schedule, "TZ=") && len(schedule) <= 200 { // the zone is the project's
		parsed, err := cron.ParseStandard(schedule)
		if every, is := parsed.(cron.ConstantDelaySchedule); err == nil && (!is || every.Delay >= leastInterval) {
			next = parsed.Next(now.In(zone))
		}
	}
	if next.IsZero() {
		err = query.Refuse(`the schedule %s is neither a cron expression such as "0 4 * * *" nor an interval of 10s or more such as "@every 15m"`, event.Quote(schedule))
	}
	return next, err
}

// backOff doubles a wait with each failure, up to a limit.
func backOff(first, most time.Duration, failures int) time.Duration {
	return min(first<<min(failures, 16), most)
}

// ScheduleRebuilds stores a project's schedule of rebuilds. Bad input gives a query.Refusal.
func (s *Service) ScheduleRebuilds(ctx context.Context, project *models.Project, schedule *models.RebuildSchedule) (err error) {
	schedule.ProjectID, schedule.Schedule = project.ID, strings.TrimSpace(schedule.Schedule)
	if schedule.Days < 0 || schedule.Days > mostRebuildDays {
		return query.Refuse("the number of days must be from 1 to %d, or left out for all", mostRebuildDays)
	}
	if schedule.NextAt, err = nextAfter(schedule.Schedule, s.Now(), project.Zone); err != nil {
		return err
	}
	return s.DB.SaveRebuildSchedule(ctx, schedule)
}

// RunRebuilds ends the rebuilds that are through, and starts those that are due.
func (s *Service) RunRebuilds(ctx context.Context) error {
	if err := s.DB.FinishRebuilds(ctx); err != nil {
		return err
	}
	now := s.Now()
	due, err := s.DB.DueRebuilds(ctx, now)
	for _, schedule := range due {
		project, failure := s.DB.ProjectByID(ctx, schedule.ProjectID)
		var next time.Time
		if failure == nil {
			next, failure = nextAfter(schedule.Schedule, now, project.Zone)
		}
		if failure == nil {
			failure = s.DB.StartDueRebuild(ctx, schedule, now, next)
		}
		err = errors.Join(err, failure)
	}
	return err
}
