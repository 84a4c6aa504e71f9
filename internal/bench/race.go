package main

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/turnout-analytics/turnout/internal/query"
)

// question is one thing to ask of Turnout and of its peers.
type question struct {
	name string
	days int
	zone *time.Location
	// in gives the question for a period.
	in func(query.Period) asking
}

type asking struct {
	operation string
	body      any
	// read turns Turnout's reply into the rows that the SQL gives.
	read func(reply []byte) ([][]any, error)
	sql  string
	// keys is how many columns tell the rows apart.
	keys int
}

// timing has the median time of each who answered, with Turnout last.
type timing struct {
	question
	times []time.Duration
}

// lead is how many times as fast Turnout was as the fastest peer.
func (t timing) lead() float64 {
	last := len(t.times) - 1
	return float64(slices.Min(t.times[:last])) / float64(t.times[last])
}

// race asks all in turn. Each round moves the period by a day, so that no cache of answers could help.
func (b *bench) race(ctx context.Context, q question, peers []string, rounds int) (timing, error) {
	spent := make([][]time.Duration, len(peers)+1)
	for round := range rounds + 1 {
		last := historyEnd.AddDate(0, 0, -2-round)
		asked := q.in(query.Days(last.AddDate(0, 0, 1-q.days), last, q.zone))
		began := time.Now()
		reply, err := b.server.api(ctx, b.project, asked.operation, asked.body)
		if spent[len(peers)] = append(spent[len(peers)], time.Since(began)); err != nil {
			return timing{}, err
		}
		own, err := asked.read(reply)
		if err != nil {
			return timing{}, err
		}
		for i, name := range peers {
			rows, took, err := b.askPeer(ctx, name, asked.sql)
			if spent[i] = append(spent[i], took); err != nil {
				return timing{}, err
			}
			if difference := compare(own, rows, asked.keys); difference != "" {
				fmt.Fprintf(os.Stderr, "%s: Turnout and %s differ at %s\n%s\n", q.name, name, difference, asked.sql)
				b.differ++
			}
		}
	}
	t := timing{question: q}
	for _, times := range spent {
		t.times = append(t.times, median(times[1:]))
	}
	return t, nil
}

func median(times []time.Duration) time.Duration {
	return slices.Sorted(slices.Values(times))[len(times)/2]
}

func (b *bench) askPeer(ctx context.Context, name, sql string) (rows [][]any, took time.Duration, err error) {
	ask := func(sql string) ([][]any, error) {
		found, _ := b.app.DB.Pool.Query(ctx, sql)
		return pgx.CollectRows(found, func(row pgx.CollectableRow) ([]any, error) { return row.Values() })
	}
	if name != rawTable {
		p, err := b.peer(ctx, name)
		if err != nil {
			return nil, 0, err
		}
		ask = p.rows
	}
	began := time.Now()
	rows, err = ask(sql)
	return rows, time.Since(began), err
}

// figures gives the numbers of the rows that have any, by their keys. Null reads as 0.
func figures(rows [][]any, keys int) map[string][]float64 {
	found := map[string][]float64{}
	for _, row := range rows {
		var numbers []float64
		for _, value := range row[keys:] {
			n, _ := strconv.ParseFloat(text(value), 64)
			numbers = append(numbers, n)
		}
		if slices.ContainsFunc(numbers, func(n float64) bool { return n != 0 }) {
			found[each(row[:keys], text, " | ")] = numbers
		}
	}
	return found
}

func text(value any) string {
	switch value := value.(type) {
	case nil:
		return ""
	case float64:
		return strconv.FormatFloat(value, 'f', -1, 64)
	default:
		return fmt.Sprint(value)
	}
}

// compare describes the first difference between two answers, if there is one.
func compare(own, other [][]any, keys int) string {
	a, b := figures(own, keys), figures(other, keys)
	for _, key := range slices.Concat(slices.Sorted(maps.Keys(a)), slices.Sorted(maps.Keys(b))) {
		if !slices.EqualFunc(a[key], b[key], func(x, y float64) bool { return math.Abs(x-y) <= 1e-9*math.Abs(x) }) {
			return fmt.Sprintf("%q: %v against %v", key, a[key], b[key])
		}
	}
	return ""
}

// table races each question, prints its line, and sums up.
func (b *bench) table(ctx context.Context, questions []question, peers []string, rounds int) error {
	var timings []timing
	for _, q := range questions {
		if !strings.Contains(q.name, b.Only) {
			continue
		}
		t, err := b.race(ctx, q, peers, rounds)
		if err != nil {
			return err
		}
		if timings = append(timings, t); len(timings) == 1 {
			printHead(peers)
		}
		t.print()
	}
	printLeads(timings)
	return nil
}

func printHead(peers []string) {
	fmt.Printf("| Question | Days | %s | Turnout | Lead |\n|---|%s\n", strings.Join(peers, " | "), strings.Repeat("--:|", len(peers)+3))
}

func (t timing) print() {
	times := each(t.times, func(d time.Duration) string { return fmt.Sprintf("%.1f", millis(d)) }, " | ")
	fmt.Printf("| %s | %d | %s | %.1f× |\n", t.name, t.days, times, t.lead())
}

func printLeads(timings []timing) {
	logs, worst, behind := 0.0, math.Inf(1), 0
	for _, t := range timings {
		if logs, worst = logs+math.Log(t.lead()), min(worst, t.lead()); t.lead() < 1 {
			behind++
		}
	}
	fmt.Printf("\nOver %d questions Turnout leads by %.1f× as a geometric mean, and %.1f× at worst. It is behind in %d.\n",
		len(timings), math.Exp(logs/float64(len(timings))), worst, behind)
}

// dates gives the fields that name a period in a request.
func dates(period query.Period, more map[string]any) map[string]any {
	more["begin"], more["end"] = period.Local(period.Begin).Format(time.DateOnly), period.Local(period.End-1).Format(time.DateOnly)
	more["timezone"] = period.Zone.String()
	return more
}

// queryAsking asks through the query API.
func queryAsking(q query.Query, sql string) asking {
	body, keys := dates(q.Period, map[string]any{"metrics": q.Metrics}), len(q.Dimensions)
	if keys > 0 {
		body["dimensions"], body["limit"] = q.Dimensions, q.Limit
	}
	if q.Filter != nil {
		body["filter"] = q.Filter
	}
	if q.Granularity != "" {
		body["granularity"], keys = q.Granularity, keys+1
	}
	return asking{"query", body, func(reply []byte) (rows [][]any, err error) {
		var answer struct{ Rows []map[string]any }
		err = json.Unmarshal(reply, &answer)
		for _, found := range answer.Rows {
			var row []any
			if q.Granularity != "" {
				start, _ := time.Parse(time.RFC3339, text(found["time"]))
				if q.Granularity == query.Weekly { // the first is cut to the range
					start = start.AddDate(0, 0, -int(start.Weekday()+6)%7)
				}
				row = append(row, start.UnixMilli())
			}
			for _, name := range slices.Concat(q.Dimensions, q.Metrics) {
				row = append(row, found[name])
			}
			rows = append(rows, row)
		}
		return rows, err
	}, sql, keys}
}
