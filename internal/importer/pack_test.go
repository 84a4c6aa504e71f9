package importer_test

import (
	"bytes"
	"cmp"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/turnout-analytics/turnout/internal/app"
	"github.com/turnout-analytics/turnout/internal/community"
	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/importer"
)

// raw lists the project's events in order of arrival, less what differs from one import of a file to the next.
func (s *site) raw() (events []event.Stored) {
	s.Must(s.DB.EachEvent(s.t.Context(), s.project.ID, event.Earliest, s.Now().UnixMilli()+event.Day, func(e *event.Stored) error {
		events = append(events, *e)
		return nil
	}))
	slices.SortFunc(events, func(a, b event.Stored) int { return cmp.Compare(a.Seq, b.Seq) })
	for i := range events {
		e := &events[i]
		e.Seq, e.Received, e.ImportID = 0, 0, 0
		for _, pairs := range [][]event.Pair{e.Traits, e.Properties} {
			slices.SortFunc(pairs, func(a, b event.Pair) int { return strings.Compare(a.Name, b.Name) })
		}
	}
	return events
}

func TestOldHistoryIsPackedAsItIsImported(t *testing.T) {
	s := newSite(t, func(settings *app.Settings) { settings.CompactDays = 1 })
	lines := slices.Collect(community.New(community.Options{Events: 40_000, Days: 8, End: s.Now()}).History())
	file, packed := string(bytes.Join(lines, []byte("\n"))), s.project
	const dimensions, metrics = "category member.plan device", "events visits visitors watch_time sum:prop.price"

	s.project, s.Imports.PackAfter = s.Project("rows", "UTC"), 0
	s.load(importer.Options{}, file)
	wantEvents, wantAnswer, rows := s.raw(), s.ask(dimensions, metrics), s.stored()
	if rows != len(wantEvents) {
		t.Fatalf("with no packing, %d of %d events are rows", rows, len(wantEvents))
	}

	s.project, s.Imports.PackAfter = packed, s.Jobs.CompactAfter
	s.load(importer.Options{}, file)
	days := s.Texts("SELECT concat(max(day), ' ', min(events) >= 2000, ' ', count(DISTINCT day) >= 3) FROM packs")
	if !slices.Equal(days, []string{"2026-05-30 t t"}) {
		t.Errorf("the last day packed, whether all packs are large, and whether several days are: %v", days)
	}
	if !reflect.DeepEqual(s.raw(), wantEvents) {
		t.Error("the packed events differ from the rows")
	}
	s.expect(dimensions, metrics, wantAnswer)

	first := s.last
	s.load(importer.Options{}, file)
	s.undo(first)
	s.expect(dimensions, metrics, wantAnswer)
	s.undo(s.last)
	if left := s.Texts("SELECT id::text FROM packs"); len(left) > 0 || s.stored() != rows {
		t.Errorf("undoing left %d packs and %d rows", len(left), s.stored()-rows)
	}
}
