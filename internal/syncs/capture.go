package syncs

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"iter"
	"strings"

	"github.com/turnout-analytics/turnout/models"
	"github.com/turnout-analytics/turnout/models/source"
)

// capture follows the table's changes until it fails or is stopped.
func (j *job) capture(ctx context.Context) (err error) {
	if _, err := j.conn.CheckPublication(ctx, j.publication()); err != nil {
		return err
	}
	holds := false
	if j.sync.Position != "" {
		if holds, err = j.conn.SlotHolds(ctx, j.sync.Slot, j.sync.Position); err != nil {
			return err
		}
	}
	j.conn.Close()
	if err = j.follow(ctx, !holds); !errors.Is(err, source.ErrCopyAgain) {
		return err
	}
	// The run stays open, and is resumed with no position, which also checks the publication again.
	return cmp.Or(j.DB.NameSlot(ctx, j.sync, j.sync.Slot), models.ErrOvertaken)
}

// follow loads each batch of changes with its place in the log, and only then lets the source forget it.
func (j *job) follow(ctx context.Context, afresh bool) error {
	stream, err := j.login.Stream(ctx, j.publication())
	if err != nil {
		return err
	}
	defer stream.Close()
	position := j.sync.Position
	if afresh {
		if err := j.copyFirst(ctx, stream); err != nil {
			return err
		}
		position = stream.Position()
	}
	for err = stream.Start(ctx, j.sync.Slot, position); err == nil; {
		changes := stream.Batch(ctx)
		if !j.isEvents() {
			changes = completed(changes)
		}
		err = j.load(ctx, false, changes, func(p *models.Progress) { p.Position, p.CurrentAt = stream.Position(), stream.AsOf })
		if err == nil {
			err = stream.Confirm(ctx)
		}
	}
	return err
}

// copyFirst makes a new slot, and loads the table as it is where the slot's changes begin.
func (j *job) copyFirst(ctx context.Context, stream *source.Stream) error {
	began := j.Now()
	if err := j.DB.NameSlot(ctx, j.sync, cmp.Or(j.sync.Slot, "turnout_"+strings.ToLower(rand.Text()[:16]))); err != nil {
		return err
	}
	if err := j.login.DropSlot(ctx, j.sync.Slot); err != nil {
		return err
	}
	if err := stream.CreateSlot(ctx, j.sync.Slot); err != nil {
		return err
	}
	err := j.load(ctx, true, selected(ctx, stream.Conn, j.selection, nil), func(p *models.Progress) { p.Position, p.CurrentAt = stream.Position(), began })
	if err != nil && ctx.Err() == nil && !errors.Is(err, models.ErrOvertaken) {
		// A slot with no copy is of no use, and would make the source keep its log. If this fails, the next try drops it.
		_ = j.login.DropSlot(ctx, j.sync.Slot)
	}
	return err
}

// completed fills in what a change leaves out from an earlier one to the same row, since of a batch's rows for one id only the last counts.
func completed(changes iter.Seq2[source.Change, error]) iter.Seq2[source.Change, error] {
	return func(yield func(source.Change, error) bool) {
		last := map[string][]string{}
		for change, err := range changes {
			if err == nil {
				earlier := last[change.Values[0]]
				for i := range earlier {
					if i >= len(change.Values) {
						change.Values = append(change.Values, earlier[i])
					} else if !change.Deleted && change.Untouched[i] {
						change.Values[i] = earlier[i]
					}
				}
				last[change.Values[0]] = change.Values
			}
			if !yield(change, err) {
				return
			}
		}
	}
}
