package handlers

import (
	"math/rand/v2"
	"testing"
	"time"
)

func TestInstantsAreWrittenAsTheLayoutSays(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	steps := []time.Duration{time.Minute, 15 * time.Minute, time.Hour, time.Hour, 24 * time.Hour}
	for _, name := range []string{"UTC", "Australia/Lord_Howe", "America/Havana", "Asia/Kathmandu", "Africa/Monrovia"} {
		zone, err := time.LoadLocation(name)
		if err != nil {
			t.Fatal(err)
		}
		for _, year := range []int{1969, 1971, 2026, 9999} {
			var w instantWriter
			at := time.Date(year, 2, 1, 0, 0, 0, 0, zone)
			for range 3000 {
				at = at.Add(steps[r.IntN(len(steps))])
				written := at.Add([]time.Duration{0, 0, 0, time.Second, 120 * time.Millisecond}[r.IntN(5)])
				if got, want := string(w.append(nil, written)), `"`+written.Format(instantLayout)+`"`; got != want {
					t.Fatalf("got %s, want %s", got, want)
				}
			}
		}
	}
}
