package druid_test

import (
	"flag"
	"net/http"
	"testing"
	"time"

	"github.com/turnout-analytics/turnout/internal/community"
	"github.com/turnout-analytics/turnout/internal/testapp"
)

var benchEvents = flag.Int("events", 1_000_000, "the size of BenchmarkTopN's project")

// BenchmarkTopN ranks a year of a made-up community, over HTTP.
func BenchmarkTopN(b *testing.B) {
	a := testapp.New(b)
	c := client{a, a.Project("site", "UTC")}
	c.project.Populate(community.Options{Seed: 1, Events: *benchEvents, Days: 365, End: time.Date(2026, 12, 31, 0, 0, 0, 0, time.UTC)})
	for _, asked := range [][2]string{
		{"pages by count", `"dimension":"page",` + count},
		{"content by people", `"dimension":"content","aggregations":[{"type":"hyperUnique","name":"n","fieldName":"person"},{"type":"longSum","name":"ms","fieldName":"watch_ms"}]`},
		{"countries by day", `"dimension":"country","granularity":"day",` + count},
	} {
		b.Run(asked[0], func(b *testing.B) {
			for b.Loop() {
				if status, reply := c.ask("topN", `"metric":"n","threshold":10,`+asked[1]); status != http.StatusOK {
					b.Fatal(reply)
				}
			}
		})
	}
}
