package report_test

import (
	"flag"
	"fmt"
	"testing"
	"time"

	"github.com/turnout-analytics/turnout/internal/community"
	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/testapp"
)

var benchEvents = flag.Int("events", 200_000, "the size of the community that BenchmarkEvents reads")

// BenchmarkEvents times funnels, searches and listings over a year, with warm caches.
func BenchmarkEvents(b *testing.B) {
	a := testapp.New(b)
	options := community.Options{Seed: 1, Events: *benchEvents, End: time.Date(2026, 9, 20, 12, 0, 0, 0, time.UTC)}
	p := a.Project("bench", "UTC")
	p.Populate(options)
	a.SetNow(options.End)
	r, err := a.Reporter.Open(b.Context(), p.Project)
	a.Must(err)
	defer r.Close(b.Context())
	year := query.Days(options.End.AddDate(0, 0, -364), options.End, time.UTC)
	funnel := query.Funnel{Period: year, Window: event.Day, Breakdown: "device"}
	for _, kind := range []event.Kind{event.PageView, event.ContentPlay, event.ContentLike} {
		funnel.Steps = append(funnel.Steps, query.Is("event_type", kind.String()))
	}
	run := func(name string, ask func() error) {
		b.Run(name, func(b *testing.B) {
			for a.Must(ask()); b.Loop(); {
				a.Must(ask())
			}
		})
	}
	run("funnel", func() error { _, err := r.Funnel(b.Context(), funnel); return err })
	run("search", func() error {
		_, err := r.Query(b.Context(), query.Query{Metrics: []string{"events"}, Period: year, Granularity: query.Daily, Filter: query.Search("12")})
		return err
	})
	for _, limit := range []int{50, 0} {
		run(fmt.Sprint("list ", limit), func() error {
			return r.Rows(b.Context(), query.Listing{Period: year, Own: true, Descending: true, Limit: limit}, func(*query.Listed) error { return nil })
		})
	}
}
