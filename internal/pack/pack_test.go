package pack

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"testing"

	"github.com/turnout-analytics/turnout/internal/event"
)

func someEvents(seed uint64, n int) []event.Stored {
	r := rand.New(rand.NewPCG(seed, 0))
	number := func() int64 { return []int64{0, 1, r.Int64N(100_000), r.Int64(), math.MinInt64}[r.IntN(5)] }
	text := func() string { return []string{"", "", "a", "요리\n\"", fmt.Sprint(r.IntN(300))}[r.IntN(5)] }
	pairs := func() (pairs []event.Pair) {
		for range r.IntN(4) {
			pairs = append(pairs, event.Pair{Name: text(), Value: text()})
		}
		return pairs
	}
	events := make([]event.Stored, n)
	for i := range events {
		e := &events[i]
		e.Seq, e.Time, e.Received, e.ImportID = int64(i)*20_000, number(), number(), r.Int32N(3)
		e.Passive, e.Expired, e.Traits, e.Properties = r.IntN(2) == 0, r.IntN(2) == 0, pairs(), pairs()
		for _, span := range e.Spans() {
			if r.IntN(2) == 0 {
				*span = event.Millis{Value: number(), Given: true}
			}
		}
		for _, field := range e.Texts() {
			*field = text()
		}
	}
	return events
}

func decode(packed []byte) ([]event.Stored, error) {
	events := []event.Stored{}
	err := Decode(packed, func(e *event.Stored) error { events = append(events, *e); return nil })
	slices.SortFunc(events, func(a, b event.Stored) int { return cmp.Compare(a.Seq, b.Seq) })
	return events, err
}

func TestNothingIsLost(t *testing.T) {
	for seed := range uint64(40) {
		want := someEvents(seed, int(seed*seed))
		packed, err := Encode(slices.Clone(want))
		if err != nil {
			t.Fatal(err)
		}
		if got, err := decode(packed); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("seed %d: the events differ, or %v", seed, err)
		}
		if _, err := decode(packed[:len(packed)-1]); !errors.Is(err, ErrDamaged) {
			t.Fatalf("seed %d: a pack that was cut short gave %v", seed, err)
		}
	}
}

// Raw events exist nowhere else, so a pack from the first release must decode for ever.
func TestFormatOneStaysReadable(t *testing.T) {
	packed, err := os.ReadFile("testdata/format1.pack")
	if err != nil {
		t.Fatal(err)
	}
	if got, err := decode(packed); err != nil || !reflect.DeepEqual(got, someEvents(1, 12)) {
		t.Fatalf("got %v, %v", got, err)
	}
}

func FuzzParse(f *testing.F) {
	packed, _ := Encode(someEvents(1, 5))
	plain, _ := decompressor().DecodeAll(packed[1:], nil)
	f.Add(plain)
	f.Fuzz(func(t *testing.T, plain []byte) {
		if err := parse(plain, func(*event.Stored) error { return nil }); err != nil && !errors.Is(err, ErrDamaged) {
			t.Fatal(err)
		}
	})
}
