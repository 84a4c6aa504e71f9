package query_test

import (
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
)

func period(t *testing.T, begin, end, zoneName string) query.Period {
	t.Helper()
	zone, err := query.LoadZone(zoneName)
	if err != nil {
		t.Fatal(err)
	}
	p, err := query.ParsePeriod(begin, end, zone)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestTheComparablePeriod(t *testing.T) {
	for _, c := range []struct{ title, begin, end, zone, now, want string }{
		{"days", "2026-03-08", "2026-03-14", "America/New_York", "2027-01-01", "2026-03-01T00:00 2026-03-08T00:00"},
		{"a month", "2026-03-01", "2026-03-31", "Asia/Seoul", "2027-01-01", "2026-02-01T00:00 2026-03-01T00:00"},
		{"a year", "2025-01-01", "2025-12-31", "UTC", "2027-01-01", "2024-01-01T00:00 2025-01-01T00:00"},
		{"instants", "2026-03-08T01:00", "2026-03-08T03:59:59.999", "America/New_York", "2027-01-01", "2026-03-07T23:00 2026-03-08T01:00"},
		{"today, on a day of 23 hours", "2026-03-08", "2026-03-08", "America/New_York", "2026-03-08T09:00", "2026-03-07T00:00 2026-03-07T09:00"},
		{"after a day with no midnight", "2022-09-11", "2022-09-11", "America/Santiago", "2027-01-01", "2022-09-10T00:00 2022-09-11T01:00"},
		{"this month so far", "2026-03-01", "2026-03-31", "UTC", "2026-03-10T12:00", "2026-02-01T00:00 2026-02-10T12:00"},
		{"past the end of a shorter month", "2026-03-01", "2026-03-31", "UTC", "2026-03-30T12:00", "2026-02-01T00:00 2026-03-01T00:00"},
		{"not yet begun", "2026-03-10", "2026-03-11", "UTC", "2026-03-01", "2026-03-08T00:00 2026-03-08T00:00"},
	} {
		p := period(t, c.begin, c.end, c.zone)
		now, _ := event.ParseISO(c.now, p.Zone)
		previous := p.Comparable(now)
		if got := p.Local(previous.Begin).Format("2006-01-02T15:04 ") + p.Local(previous.End).Format("2006-01-02T15:04"); got != c.want {
			t.Errorf("%s: got %s, want %s", c.title, got, c.want)
		}
	}
}

func TestRangesAreBounded(t *testing.T) {
	period(t, "2024-01-01", "2024-12-31", "America/New_York")
	period(t, "2025-01-01T00:00:00Z", "2026-01-02T00:00:00Z", "UTC")
	for _, c := range [][3]string{{"2025-01-01", "2026-01-02", "366 days"}, {"2025-01-02", "2025-01-01", "before"}, {"2025-02-30", "2025-03-01", "2025-02-30"}} {
		if _, err := query.ParsePeriod(c[0], c[1], time.UTC); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%v: got %v", c, err)
		}
	}
	for _, name := range []string{"", "Local", "../etc/passwd", "Mars/Base"} {
		if _, err := query.LoadZone(name); err == nil {
			t.Errorf("the zone %q was taken", name)
		}
	}
}

// The slow way to find edges is to look at the clock every quarter hour.
func TestBucketsFollowTheLocalClock(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	zones := []string{"America/Santiago", "America/Havana", "America/Sao_Paulo", "Australia/Lord_Howe", "Asia/Kathmandu", "Pacific/Apia", "Europe/London"}
	for i := range 70 {
		first := time.Date(2011+r.IntN(32), time.Month(1+r.IntN(12)), 1+r.IntN(28), 0, 0, 0, 0, time.UTC)
		if i < len(zones) {
			first = time.Date(2011, 9, 1, 0, 0, 0, 0, time.UTC) // Samoa skipped a day that December
		}
		p := period(t, first.Format(time.DateOnly), first.AddDate(0, 0, 200).Format(time.DateOnly), zones[i%len(zones)])
		want := map[query.Granularity][]int64{query.Hourly: {p.Begin}, query.Daily: {p.Begin}, query.Monthly: {p.Begin}}
		latest := p.Local(p.Begin).Format(time.DateOnly)
		for at := p.Begin + event.Quarter; at < p.End; at += event.Quarter {
			date := p.Local(at).Format(time.DateOnly)
			for g, opens := range map[query.Granularity]bool{query.Hourly: p.Local(at).Minute() == 0, query.Daily: date > latest, query.Monthly: date[:7] > latest[:7]} {
				if opens {
					want[g] = append(want[g], at)
				}
			}
			latest = max(latest, date)
		}
		for g, starts := range want {
			edges, _ := p.Edges(g)
			for b, start := range append(starts, p.End) {
				if b >= len(edges) || edges[b] != start {
					t.Fatalf("%s by %s from %s: bucket %d should start at %s", p.Zone, g, first, b, p.Local(start))
				}
			}
		}
	}
}
