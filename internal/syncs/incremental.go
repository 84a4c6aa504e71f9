package syncs

import (
	"context"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/models"
	"github.com/turnout-analytics/turnout/models/source"
)

// scale puts a delta column's values on a line: whole numbers as they are, and times as microseconds of the column's own clock.
type scale struct {
	kind source.Kind
	// zone is that of the column's clock.
	zone *time.Location
}

const sqlTime = "2006-01-02 15:04:05.999999"

func (s scale) parse(text string) (int64, bool) {
	if s.kind == source.Integer {
		n, err := strconv.ParseInt(text, 10, 64)
		return n, err == nil
	}
	t, err := time.Parse(sqlTime, strings.TrimSuffix(text, "Z"))
	return t.UnixMicro(), err == nil
}

// bound gives a point as a value for the source.
func (s scale) bound(point int64) any {
	if s.kind == source.Integer {
		return point
	}
	return time.UnixMicro(point).UTC().Format(sqlTime)
}

// at gives the point of an instant.
func (s scale) at(ms int64) int64 { return event.Wall(ms, s.zone).UnixMicro() }

// given reads a backfill's bound: a number, or a time in zone, of which a date means the whole day.
func (s scale) given(text string, zone *time.Location, last bool) (int64, error) {
	if s.kind == source.Integer {
		if n, ok := s.parse(text); ok {
			return n, nil
		}
		return 0, query.Refuse("%s is not a whole number, as the delta column's values are", event.Quote(text))
	}
	if day, err := time.Parse(time.DateOnly, text); err == nil && last {
		return s.at(event.Instant(day.AddDate(0, 0, 1), zone)) - 1, nil
	}
	if ms, ok := event.ParseISO(text, zone); ok {
		return s.at(ms), nil
	}
	return 0, query.Refuse("%s is not a date or a time, as the delta column's values are", event.Quote(text))
}

func (j *job) isBackfill() bool { return j.run.First != "" || j.run.Last != "" }

// walk is a way through the delta column, a window at a time.
type walk struct {
	*job
	scale
	// A run reads what is above after and up to until.
	after, until int64
	// reached is the greatest value that has been read, but never above ceiling: one
	// row that is dated in the future must not make the sync pass over all others.
	reached, ceiling, overlap int64
	seen                      *seenRows
}

const (
	noStart = math.MinInt64
	noEnd   = math.MaxInt64
)

func (r *reading) scale() (s scale, zone *time.Location, err error) {
	im, err := r.importer(false)
	if s = (scale{r.selection.Delta.Kind, im.Zone}); s.kind == source.Instant {
		s.zone = time.UTC
	}
	return s, im.Zone, err
}

// backfill gives the range of a run that is one.
func (r *reading) backfill(run *models.Run) (after, until int64, err error) {
	s, zone, err := r.scale()
	after, until = noStart, noEnd
	if run.First != "" && err == nil {
		after, err = s.given(run.First, zone, false)
		after = max(after, noStart+1) - 1
	}
	if run.Last != "" && err == nil {
		until, err = s.given(run.Last, zone, true)
	}
	if err == nil && until <= after {
		err = query.Refuse("the backfill ends before it begins")
	}
	return after, until, err
}

func (j *job) newWalk(ctx context.Context) (w *walk, err error) {
	w = &walk{job: j, after: noStart, until: noEnd, reached: noStart, ceiling: noEnd, overlap: j.sync.Plan.Overlap}
	if w.scale, _, err = j.scale(); err != nil {
		return nil, err
	}
	if w.kind != source.Integer {
		w.ceiling, w.overlap = w.at(j.Now().UnixMilli()), w.overlap*time.Second.Microseconds()
	}
	if j.isBackfill() {
		w.after, w.until, err = j.backfill(j.run)
		if resumed, unset := strconv.ParseInt(j.run.Position, 10, 64); unset == nil {
			w.after = resumed
		}
		return w, err
	}
	if position, unset := strconv.ParseInt(j.sync.Position, 10, 64); unset == nil {
		w.reached = position
		w.after = w.overlapFrom()
	}
	w.seen, err = j.seenRows(ctx)
	return w, err
}

// overlapFrom gives the point above which the next run reads, for the sake of rows that commit late.
func (w *walk) overlapFrom() int64 { return max(w.reached, noStart+w.overlap) - w.overlap }

// readWindows reads what has changed since the last run, or a backfill's range. Each window is committed with how far it goes.
func (j *job) readWindows(ctx context.Context) error {
	began := j.Now()
	w, err := j.newWalk(ctx)
	for ended := false; err == nil && !ended; {
		window := j.selection
		if w.after != noStart {
			window.After = w.bound(w.after)
		}
		if w.until != noEnd {
			window.Until = w.bound(w.until)
		}
		var nth string
		if nth, err = j.conn.NthDelta(ctx, window, j.sync.Plan.Window); err != nil {
			break
		}
		// A window takes all rows with its last value, so that the next can begin above it.
		edge, more := w.parse(nth)
		if ended = !more || edge <= w.after; !ended {
			window.Until, w.after = w.bound(edge), edge
		}
		window.Unset = ended && !j.isBackfill()
		err = j.load(ctx, false, selected(ctx, j.conn, window, w.meet), func(p *models.Progress) {
			if w.record(p, ended); ended && !j.isBackfill() {
				p.CurrentAt = began
			}
		})
	}
	return err
}

// meet reports whether a row is to be loaded. Its last value is the delta.
func (w *walk) meet(values []string) bool {
	if w.isBackfill() {
		return true
	}
	delta, known := w.parse(values[len(values)-1])
	if !known {
		return w.seen.meet(values, noDelta)
	}
	w.reached = max(w.reached, min(delta, w.ceiling))
	return w.seen.meet(values, delta)
}

func (w *walk) record(p *models.Progress, ended bool) {
	switch {
	case w.isBackfill() && w.after != noStart:
		p.Backfilled = strconv.FormatInt(w.after, 10)
	case !w.isBackfill():
		p.Position, p.Seen = strconv.FormatInt(w.reached, 10), w.seen.keep(w.overlapFrom(), ended)
	}
}
