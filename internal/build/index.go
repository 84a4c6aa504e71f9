package build

import (
	"context"
	"math"
	"time"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/facts"
	"github.com/turnout-analytics/turnout/models"
)

// indexLife is how long an index outlasts its last step.
const indexLife = 5 * time.Minute

// projectIndex is the index of a project's recent days, as of one step. It is only a cache:
// after a failed step, or one by another process, it is made again from raw events.
type projectIndex struct {
	facts.Index
	step   int64
	expiry *time.Timer
}

// takeIndex gives the project's index, which is lost unless the step hands it back.
func (bd *Builder) takeIndex(b *models.Build) *projectIndex {
	index := &projectIndex{step: b.Step}
	if kept, ok := bd.indexes.LoadAndDelete(b.ProjectID); ok {
		old := kept.(*projectIndex)
		if old.expiry.Stop(); old.step == b.Step-1 {
			index.Index = old.Index
		}
	}
	return index
}

func (bd *Builder) keepIndex(projectID int32, index *projectIndex) {
	if !index.Empty() {
		index.expiry = time.AfterFunc(indexLife, func() { bd.indexes.CompareAndDelete(projectID, index) })
		bd.indexes.Store(projectID, index)
	}
}

// link brings the index up to date for the days from first to last, and gives the seqs,
// by day, of the intakes' events and of all that are linked to them.
func (x *projectIndex) link(ctx context.Context, b *models.Build, days []models.Day, intakes []models.Intake, first, last int32) (map[int32][]int64, error) {
	var seeds []facts.Keys
	for _, in := range intakes {
		isOpen := x.Has(in.Day)
		err := b.EventKeys(ctx, in.Day, in.Batches, func(seq int64, id, visitor, user []byte) {
			if seeds = append(seeds, facts.KeysOf(seq, id, visitor, user)); isOpen {
				x.Add(in.Day, seq, seeds[len(seeds)-1])
			}
		})
		if err != nil {
			return nil, err
		}
	}
	for _, d := range days {
		if d.Day < first || d.Day > last || x.Has(d.Day) {
			continue
		}
		x.Open(d.Day, d.RawEvents)
		err := b.EventKeys(ctx, d.Day, nil, func(seq int64, id, visitor, user []byte) { x.Add(d.Day, seq, facts.KeysOf(seq, id, visitor, user)) })
		if err != nil {
			return nil, err
		}
	}
	// Days fall out of use as time moves on. A day's grace keeps those that the events around midnight need.
	x.Forget(math.MinInt32, first-2)
	return x.Linked(seeds, first, last), nil
}

// sortOut lists the project's days, and the intakes that can be patched in. It marks the days of the others stale.
func (bd *Builder) sortOut(ctx context.Context, b *models.Build, intakes []models.Intake, index *projectIndex) (days []models.Day, patchable []models.Intake, err error) {
	var others []models.Intake
	for _, in := range intakes {
		if bd.Store != nil && in.Additive && in.Day >= event.DayOf(bd.Now().UnixMilli())-patchDays {
			patchable = append(patchable, in)
		} else {
			others = append(others, in)
		}
	}
	for {
		for _, in := range others {
			index.Forget(in.Day, in.Day)
		}
		if err := b.MarkStale(ctx, others); err != nil {
			return nil, nil, err
		}
		if days, err = b.Days(ctx); err != nil || len(patchable) == 0 || bd.patchPays(days, patchable) {
			return days, patchable, err
		}
		others, patchable = patchable, nil
	}
}

// patchPays reports whether the intakes are few beside the events around them, and none of their days awaits being derived whole.
func (bd *Builder) patchPays(days []models.Day, intakes []models.Intake) bool {
	first, last := reachOf(intakes)
	for day := first; day <= last; day++ {
		if d, _ := findDay(days, day); d.Stale {
			return false
		}
	}
	added := 0
	for _, in := range intakes {
		added += in.Events
	}
	begin, end := margins(first, last)
	around := rawEvents(days, begin, end)
	return around >= bd.PatchFrom && added <= min(around/2, stepEvents/2)
}

func reachOf(intakes []models.Intake) (first, last int32) {
	first, _ = facts.Reach(intakes[0].Day)
	_, last = facts.Reach(intakes[len(intakes)-1].Day)
	return first, last
}
