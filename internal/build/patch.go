package build

import (
	"context"
	"crypto/rand"
	"slices"
	"strings"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/facts"
	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/segment"
	"github.com/turnout-analytics/turnout/internal/store"
	"github.com/turnout-analytics/turnout/models"
)

const (
	// BusyEvents is how many events around a day make a patch cheaper than deriving the day whole.
	BusyEvents = 10_000
	// patchDays is how far back days are patched. Their events are all still in the raw table.
	patchDays = 7
	// mostMergedEvents bounds a merge, which live events wait for.
	mostMergedEvents = 100_000
)

// patch derives again only the events that are linked to the intakes. It masks the
// sessions that have changed, and adds a small part with what they have become.
func (bd *Builder) patch(ctx context.Context, b *models.Build, index *projectIndex, days []models.Day, intakes []models.Intake) (changed []int32, err error) {
	first, last := reachOf(intakes)
	begin, end := margins(first, last)
	linked, err := index.link(ctx, b, days, intakes, event.DayOf(begin), event.DayOf(end-1))
	if err != nil {
		return nil, err
	}
	window, seqs := facts.NewWindow(b.Settings, 0), map[int64]bool{}
	for day, own := range linked {
		slices.Sort(own)
		err := b.EventsBySeq(ctx, day, slices.Compact(own), func(e *event.Event, seq int64) {
			window.Add(e, seq)
			seqs[seq] = true
		})
		if err != nil {
			return nil, err
		}
	}

	version, err := bd.Store.Over(ctx, b.ProjectID, b.Reading())
	if err != nil {
		return nil, err
	}
	p := patcher{version, slices.DeleteFunc(slices.Clone(version.Parts()), func(p *segment.Part) bool { return p.Day < first || p.Day > last })}
	old, err := p.sessionsOf(ctx, seqs)
	if err != nil {
		return nil, err
	}
	fresh := window.Derive(first, last, func(digest int64) bool {
		_, same := old[digest]
		delete(old, digest)
		return same
	})
	gone := map[*segment.Part][]uint32{}
	for _, session := range old {
		gone[session.part] = append(gone[session.part], session.row)
	}
	derived, err := summariseAndTranslate(ctx, b, fresh, window.Names())
	if err != nil {
		return nil, err
	}

	var patched []models.PatchedDay
	for i, d := range derived {
		known, _ := findDay(days, d.Day)
		day, err := p.patchDay(ctx, d, known, fresh[i].Draft, gone)
		if err != nil {
			return nil, err
		}
		if day != nil {
			patched, changed = append(patched, *day), append(changed, d.Day)
		}
	}
	if len(patched) == 0 {
		return nil, nil
	}
	return changed, b.PublishPatches(ctx, patched)
}

// patcher reads the published parts of the days that a patch can change.
type patcher struct {
	version *store.Version
	parts   []*segment.Part
}

type publishedSession struct {
	part *segment.Part
	row  uint32
}

// sessionsOf finds, by digest, the live sessions that begin with one of the events.
func (p patcher) sessionsOf(ctx context.Context, seqs map[int64]bool) (map[int64]publishedSession, error) {
	const table = segment.Sessions
	found := map[int64]publishedSession{}
	read := p.version.Reader(p.parts, []string{segment.FirstSeqHigh, segment.FirstSeqLow, segment.DigestHigh, segment.DigestLow})
	for i, part := range p.parts {
		c, err := read(ctx, i)
		if err != nil {
			return nil, err
		}
		for row := range part.Rows[table] {
			if seqs[segment.Wide(c[0].At(table, row), c[1].At(table, row))] && !part.Superseded(uint32(row)) {
				found[segment.Wide(c[2].At(table, row), c[3].At(table, row))] = publishedSession{part, uint32(row)}
			}
		}
	}
	return found, nil
}

// patchDay gives the change to one day, or nil for none. The draft has its new sessions, if any.
func (p patcher) patchDay(ctx context.Context, d models.DerivedDay, known models.Day, draft *segment.Draft, gone map[*segment.Part][]uint32) (*models.PatchedDay, error) {
	day := &models.PatchedDay{DerivedDay: d}
	var parts, removed []*segment.Part
	for _, part := range p.parts {
		if part.Day != d.Day {
			continue
		}
		if sessions := gone[part]; sessions != nil {
			// The mask of this copy marks the sessions to take out, not those to leave.
			only := *part
			only.Mask = nil
			removed, part = append(removed, only.Without(sessions)), part.Without(sessions)
			day.Masked = append(day.Masked, part)
		}
		parts = append(parts, part)
	}
	if draft == nil && removed == nil {
		return nil, nil
	}
	lostTraits, err := p.subtract(ctx, day, removed)
	if err != nil {
		return nil, err
	}
	// No digest of a whole day is at hand. One that equals no other has the day published when it is next derived whole.
	day.Digest, day.TraitsDigest = nil, known.TraitsDigest
	if lostTraits || d.TraitsDigest != nil {
		day.TraitsDigest = []byte(rand.Text())
	}
	if draft == nil {
		return day, nil
	}

	// A part is merged with the newer ones once they match its size, so a row is rewritten only a few times.
	size := draft.Events()
	for _, part := range slices.Backward(parts) {
		if part.Events() > 2*size || size+part.Events() > mostMergedEvents {
			break
		}
		size, day.Merged = size+part.Events(), append(day.Merged, part)
	}
	if day.Merged != nil {
		pieces, columns, err := p.pieces(ctx, day.Merged, false)
		if err != nil {
			return nil, err
		}
		pieces = append(pieces, segment.Piece{Part: &draft.Part, Column: draft.Column, Keeps: func(uint32) bool { return true }})
		draft = segment.Merge(pieces, slices.Compact(slices.Sorted(slices.Values(append(columns, draft.Columns...)))))
	}
	day.Part, _ = encode(draft)
	return day, nil
}

// pieces reads parts whole, keeping the sessions that their masks mark or those that they do not. It also lists their columns.
func (p patcher) pieces(ctx context.Context, parts []*segment.Part, marked bool) (pieces []segment.Piece, names []string, err error) {
	for _, part := range parts {
		columns, err := p.version.Reader([]*segment.Part{part}, part.Columns)(ctx, 0)
		if err != nil {
			return nil, nil, err
		}
		column := func(name string) *segment.Column {
			if i, has := slices.BinarySearch(part.Columns, name); has {
				return columns[i]
			}
			return &segment.Column{}
		}
		pieces = append(pieces, segment.Piece{Part: part, Column: column, Keeps: func(session uint32) bool { return part.Superseded(session) == marked }})
		names = append(names, part.Columns...)
	}
	return pieces, slices.Compact(slices.Sorted(slices.Values(names))), nil
}

// subtract takes the marked sessions out of the day's summaries and history, and reports whether they had traits that reach back.
func (p patcher) subtract(ctx context.Context, day *models.PatchedDay, removed []*segment.Part) (lostTraits bool, err error) {
	if removed == nil {
		return false, nil
	}
	pieces, columns, err := p.pieces(ctx, removed, true)
	if err != nil {
		return false, err
	}
	old, names := segment.Merge(pieces, columns), map[string][]string{}
	for _, dictionary := range []string{"event_type", segment.Contents} {
		if names[dictionary], err = p.version.Names(ctx, dictionary); err != nil {
			return false, err
		}
	}
	summaries, err := summarise(ctx, old, names)
	for s, rows := range summaries {
		for _, row := range rows {
			for i := range row.Values {
				row.Values[i] = -row.Values[i]
			}
		}
		day.Summaries[s] = append(day.Summaries[s], rows...)
	}
	high, low := old.Column(segment.ChangeSeqHigh), old.Column(segment.ChangeSeqLow)
	for row := range old.Rows[segment.Changes] {
		day.GoneChanges = append(day.GoneChanges, segment.Wide(high.At(segment.Changes, row), low.At(segment.Changes, row)))
	}
	return slices.ContainsFunc(old.Columns, func(name string) bool {
		trait, isTrait := strings.CutPrefix(name, segment.TraitPrefix)
		return isTrait && query.ReachesBack(trait)
	}), err
}
