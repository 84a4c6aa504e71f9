package inspect_test

import (
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"testing"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/inspect"
)

const day = 20_500 // in 2026

func inspected(events []event.Stored) []inspect.Day {
	in := inspect.New(day, day+1, len(events))
	for i := range events {
		_ = in.Add(&events[i])
	}
	return in.Days()
}

func TestWhatIsAFlawAndWhatIsNot(t *testing.T) {
	watch := func(duration, covered int64) func(*event.Stored) {
		return func(e *event.Stored) {
			e.Type, e.Duration = "content-watch", event.Millis{Value: duration, Given: true}
			e.Position, e.EndPosition = event.Millis{Value: 7000, Given: true}, event.Millis{Value: 7000 + covered, Given: true}
		}
	}
	born := func(year string) func(*event.Stored) {
		return func(e *event.Stored) { e.Traits = []event.Pair{{Name: "birth_year", Value: year}} }
	}
	for name, c := range map[string]struct {
		edit func(*event.Stored)
		want inspect.Flaw
	}{
		"a lost variable":      {func(e *event.Stored) { e.Visitor = "undefined" }, inspect.Placeholder},
		"the first user":       {func(e *event.Stored) { e.User = "0" }, ""},
		"a clock a minute on":  {func(e *event.Stored) { e.Received -= event.Minute }, ""},
		"a wrong zone":         {func(e *event.Stored) { e.Received -= 9 * event.Hour }, inspect.Ahead},
		"a queue":              {func(e *event.Stored) { e.Received += 2 * event.Hour }, inspect.Late},
		"a phone in a drawer":  {func(e *event.Stored) { e.Received += 3 * event.Day }, inspect.VeryLate},
		"last year's file":     {func(e *event.Stored) { e.Received, e.ImportID = e.Time+365*event.Day, 1 }, ""},
		"a film":               {watch(3*event.Hour, 3*event.Hour), ""},
		"a tab left open":      {watch(5*event.Hour, 1000), inspect.Long},
		"four times the speed": {watch(10_000, 41_000), ""},
		"a seek":               {watch(10_000, 500_000), inspect.Fast},
		"a newborn":            {born("2026"), ""},
		"two digits":           {born("86"), inspect.BirthYear},
		"a whole date":         {born("1986-04-01"), inspect.BirthYear},
	} {
		e := event.Stored{Type: "x", Time: event.StartOf(day), Received: event.StartOf(day)}
		c.edit(&e)
		got := slices.Collect(maps.Keys(inspected([]event.Stored{e})[0].Flaws))
		if want := slices.DeleteFunc([]inspect.Flaw{c.want}, func(f inspect.Flaw) bool { return f == "" }); !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
}

func TestRepeatsAreThoseOfTheDefinitionInAnyOrder(t *testing.T) {
	for seed := range uint64(50) {
		random, events := rand.New(rand.NewPCG(seed, 0)), make([]event.Stored, 60)
		for i := range events {
			at := event.StartOf(day-2) + random.Int64N(20)*6*event.Hour
			events[i] = event.Stored{Type: "x", Time: at, ID: strconv.Itoa(random.IntN(15)), Seq: int64(i), Received: at, ImportID: random.Int32N(2)}
		}
		days := inspected(events)
		for _, d := range days {
			var counted, reimported int64
			for _, e := range events {
				repeats := slices.ContainsFunc(events, func(other event.Stored) bool {
					return other.ID == e.ID && e.Time-other.Time <= event.Day && (other.Time < e.Time || other.Time == e.Time && other.Seq < e.Seq)
				})
				if event.DayOf(e.Time) == d.Day && repeats {
					reimported += int64(e.ImportID)
				} else if event.DayOf(e.Time) == d.Day {
					counted++
				}
			}
			if d.Counted != counted || d.Flaws[inspect.Reimported].Count != reimported || d.Flaws[inspect.Repeat].Count != d.Events-counted-reimported {
				t.Fatalf("seed %d: got %+v, want %d counted and %d imported again", seed, d, counted, reimported)
			}
		}
		random.Shuffle(len(events), func(i, j int) { events[i], events[j] = events[j], events[i] })
		if again := inspected(events); !reflect.DeepEqual(days, again) {
			t.Fatalf("seed %d: got %+v, and in another order %+v", seed, days, again)
		}
	}
}

// BenchmarkInspector measures what the builder spends on each event beyond deriving it.
func BenchmarkInspector(b *testing.B) {
	events := make([]event.Stored, 400_000)
	for i := range events {
		at := event.StartOf(day) + int64(i)*400
		events[i] = event.Stored{Type: "page-view", Time: at, ID: strconv.Itoa(i), Visitor: "v", Received: at}
	}
	for b.Loop() {
		inspected(events)
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*len(events)), "ns/event")
}
