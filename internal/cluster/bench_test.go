//go:build cluster

package cluster_test

import (
	"bytes"
	"flag"
	"os"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/turnout-analytics/turnout/internal/community"
	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/report"
	"github.com/turnout-analytics/turnout/internal/store"
)

var (
	benchEvents = flag.Int("events", 100_000, "the size of the community that BenchmarkEngines makes up")
	benchFile   = flag.String("file", "", "events as JSON Lines, in place of that community")
)

// cpu gives the processor time used so far by this process, and by both shards.
func (s *site) cpu() (own, shards time.Duration) {
	var usage syscall.Rusage
	s.Must(syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano()), s.shards[0].CPU() + s.shards[1].CPU()
}

func (s *site) load() {
	if *benchFile == "" {
		s.p.Populate(community.Options{Seed: 1, Events: *benchEvents, End: end})
		return
	}
	lines, err := os.ReadFile(*benchFile)
	s.Must(err)
	s.SetNow(time.Now())
	var events []any
	for line := range bytes.Lines(lines) {
		events = append(events, line)
	}
	s.p.Send(events...)
}

// BenchmarkEngines asks about the last year on segments, on segments that do not fit the cache, and on two shards.
// Beside the processor time it gives the quickest round, which other work on the machine disturbs least.
func BenchmarkEngines(b *testing.B) {
	s := newSite(b)
	s.load()
	own, shards := s.cpu()
	s.Publish()
	ownAfter, shardsAfter := s.cpu()
	b.Logf("publishing took %v of Turnout's processor time and %v of the shards'", ownAfter-own, shardsAfter-shards)
	for _, shard := range s.shards {
		shard.SQL("OPTIMIZE TABLE " + tables(shard)[0] + " FINAL")
		b.Log("rows and bytes on a shard: ", shard.SQL("SELECT sum(rows), sum(bytes_on_disk) FROM system.parts WHERE active"))
	}
	b.Log("bytes of segments: ", s.Texts("SELECT sum(length(data))::text FROM part_columns"))
	last, err := time.Parse(time.DateOnly, s.Texts("SELECT max(day)::text FROM parts")[0])
	s.Must(err)

	by := func(dimension string, metrics ...string) query.Query {
		return query.Query{Metrics: metrics, Dimensions: []string{dimension}, Limit: 10}
	}
	for _, c := range []struct {
		name string
		query.Query
	}{
		{"headlines", query.Query{Metrics: []string{"visitors", "page_views", "views", "watch_time"}}},
		{"visits", query.Query{Metrics: []string{"visits", "bounce_rate", "visit_duration"}}},
		{"visitors by day", query.Query{Metrics: []string{"visitors"}, Granularity: query.Daily}},
		{"filtered by day", query.Query{Metrics: []string{"viewers"}, Granularity: query.Daily, Filter: query.All(query.Is("country", "KR"), query.Is("category", "Music"))}},
		{"top pages", by("page", "visitors", "page_views")},
		{"categories", by("category", "views", "watch_time")},
		{"plans", by("member.plan", "visitors")},
		{"new and returning", query.Query{Metrics: []string{"new_visitors", "returning_visitors"}}},
		{"median by property", by("prop.item", "p50:prop.price")},
	} {
		c.Period = query.Days(last.AddDate(0, 0, -364), last, s.p.Zone)
		uncached := *s.Reporter
		uncached.Store = store.New(s.DB, 1<<20)
		b.Run(c.name+"/segments", func(b *testing.B) { s.time(b, s.Reporter, c.Query, query.Segments) })
		b.Run(c.name+"/uncached", func(b *testing.B) { s.time(b, &uncached, c.Query, query.Segments) })
		b.Run(c.name+"/clickhouse", func(b *testing.B) { s.time(b, s.Reporter, c.Query, query.ClickHouse) })
	}
}

func (s *site) time(b *testing.B, reporter *report.Reporter, q query.Query, engine query.Engine) {
	q.Engine = engine
	ask := func() time.Duration {
		began := time.Now()
		r, err := reporter.Open(b.Context(), s.p.Project)
		s.Must(err)
		defer r.Close(b.Context())
		if result, err := r.Query(b.Context(), q); err != nil || result.Engine != engine || len(result.Rows) == 0 {
			b.Fatalf("%+v: %v", result, err)
		}
		return time.Since(began)
	}
	ask()
	var rounds []time.Duration
	own, shards := s.cpu()
	for b.Loop() {
		rounds = append(rounds, ask())
	}
	ownAfter, shardsAfter := s.cpu()
	b.ReportMetric((ownAfter-own).Seconds()*1000/float64(len(rounds)), "turnout-cpu-ms")
	b.ReportMetric((shardsAfter-shards).Seconds()*1000/float64(len(rounds)), "shards-cpu-ms")
	b.ReportMetric(slices.Min(rounds).Seconds()*1000, "quickest-ms")
}
