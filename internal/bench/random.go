package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/turnout-analytics/turnout/internal/query"
)

// dimensions are those that the peers' tables have.
var dimensions = strings.Fields(`event_type page content user country city device browser entry_page exit_page referrer
	title category uploader member.plan member.gender member.age prop.item`)

// dice makes up questions.
type dice struct {
	*rand.Rand
	// common has the most frequent values of each dimension.
	common map[string][]string
}

func pick[T any](d dice, items ...T) T { return items[d.IntN(len(items))] }

func (d dice) some(names []string, n int) []string {
	names = slices.Clone(names)
	d.Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
	return names[:min(n, len(names))]
}

func (d dice) filter(depth int) *query.Filter {
	switch choice := d.IntN(8); {
	case depth < 2 && choice == 0:
		return query.Not(d.filter(depth + 1))
	case depth < 2 && choice == 1:
		return &query.Filter{Or: []*query.Filter{d.filter(depth + 1), d.filter(depth + 1)}}
	case depth < 2 && choice < 4:
		return query.All(d.filter(depth+1), d.filter(depth+1))
	}
	dimension := pick(d, dimensions...)
	values := d.some(d.common[dimension], 1+d.IntN(3))
	// The underscore and the percent sign would be wildcards to LIKE.
	if op := pick(d, "is", "is", "is", "contains", "starts_with"); op != "is" && !strings.ContainsAny(values[0], "_%") {
		letters := []rune(values[0])
		return query.Test(dimension, op, string(letters[:1+len(letters)/2]))
	}
	return query.Is(dimension, values...)
}

func (d dice) query() query.Query {
	overVisits := d.IntN(4) == 0
	metrics := slices.DeleteFunc(slices.Sorted(maps.Keys(metricsSQL)), func(name string) bool { return metricsSQL[name].visit != overVisits })
	q := query.Query{
		Metrics: d.some(metrics, 1+d.IntN(3)), Dimensions: d.some(dimensions, pick(d, 0, 1, 1, 1, 2, 3)),
		Granularity: pick(d, "", "", "", query.Hourly, query.Daily, query.Weekly), Limit: pick(d, 10, 100, 1000),
	}
	// Sums of fractions round differently, which would break ties at the end of a list in different ways.
	if first := q.Metrics[0]; metricsSQL[first].mean || first == "sum:prop.price" {
		q.Metrics = slices.Insert(slices.DeleteFunc(q.Metrics, func(name string) bool { return name == "visits" || name == "events" }), 0, "events")
		if overVisits {
			q.Metrics[0] = "visits"
		}
	}
	if d.IntN(3) > 0 {
		q.Filter = d.filter(0)
	}
	return q
}

// random asks questions that nobody has tuned for, and lists those in which Turnout leads least.
func (b *bench) random(ctx context.Context) error {
	d := dice{rand.New(rand.NewPCG(b.Seed, 0)), map[string][]string{}}
	for _, name := range dimensions {
		rows, _, err := b.askPeer(ctx, duckDB, fmt.Sprintf("SELECT %q FROM events WHERE %[1]q <> '' GROUP BY 1 ORDER BY count(*) DESC, 1 LIMIT 12", name))
		if err != nil {
			return err
		}
		for _, row := range rows {
			d.common[name] = append(d.common[name], text(row[0]))
		}
	}
	var timings []timing
	for i := range b.Random {
		q, days := d.query(), pick(d, 1, 7, month, 90, year)
		zone, err := time.LoadLocation(pick(d, "Asia/Seoul", "UTC", "Asia/Kathmandu"))
		if err != nil {
			return err
		}
		name := fmt.Sprintf("%d: %s by %s where %s", i, q.Metrics, append(slices.Clone(q.Dimensions), string(q.Granularity)), filterSQL(q.Filter))
		if !strings.Contains(name, b.Only) {
			continue
		}
		t, err := b.race(ctx, b.questionIn(strings.ReplaceAll(name, " || ", " "), days, zone, q, querySQL), []string{duckDB}, b.Rounds)
		if errors.Is(err, errRefused) {
			fmt.Printf("Refused over %d days, %s: %v\n\n", days, name, err)
			continue
		} else if err != nil {
			return err
		}
		timings = append(timings, t)
	}
	slices.SortFunc(timings, func(a, b timing) int { return cmp.Compare(a.lead(), b.lead()) })
	printHead([]string{duckDB})
	for _, t := range timings[:min(len(timings), 20)] {
		t.print()
	}
	printLeads(timings)
	return nil
}
