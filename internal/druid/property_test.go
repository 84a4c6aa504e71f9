package druid_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/turnout-analytics/turnout/internal/testapp"
)

type sale struct {
	at         time.Time
	user, item string
	price      float64
}

// Whether the engine ranks a bucket or all groups are sorted, a top list is that of a plain loop over the events.
func TestTopListsAgainstALoop(t *testing.T) {
	t.Parallel()
	random, start := rand.New(rand.NewPCG(1, 2)), time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
	a := testapp.New(t)
	a.SetNow(start.AddDate(0, 1, 0))
	c, sales, events := client{a, a.Project("shop", "UTC")}, make([]sale, 4000), []any{}
	for i := range sales {
		s := sale{
			start.Add(time.Duration(random.IntN(20*24*60)) * time.Minute),
			fmt.Sprint("u", random.IntN(40)), fmt.Sprint("i", random.IntN(1+random.IntN(400))), float64(random.IntN(90)-30) / 4,
		}
		sales[i], events = s, append(events, testapp.Event{"event_type": "sale", "timestamp": s.at, "user": s.user, "item": s.item, "price": s.price})
	}
	c.project.Send(events...)

	for range 60 {
		hours, threshold := []int{1, 7, 48, 2400}[random.IntN(4)], 1+random.IntN(12)
		by, sign := random.IntN(4), float64(1-2*random.IntN(2))
		gap := start.Add(time.Duration(random.IntN(20*24*60)) * time.Minute)
		resume := gap.Add(time.Duration(random.IntN(3000)) * time.Minute)

		groups := map[string]map[string][]sale{}
		for _, s := range sales {
			if size := time.Duration(hours) * time.Hour; s.at.Before(gap) || !s.at.Before(resume) {
				bucket := start.Add(s.at.Sub(start).Truncate(size)).Format("2006-01-02T15:04:05.000Z")
				if groups[bucket] == nil {
					groups[bucket] = map[string][]sale{}
				}
				groups[bucket][s.item] = append(groups[bucket][s.item], s)
			}
		}
		metric := fmt.Sprintf(`"m%d"`, by)
		if sign < 0 {
			metric = `{"type":"inverted","metric":` + metric + `}`
		}
		asked := fmt.Sprintf(`"dimension":"item","metric":%s,"threshold":%d,"intervals":["2026/%s","%s/2027"],
			"granularity":{"type":"period","period":"PT%dH","origin":"2026"},"aggregations":[
			{"type":"count","name":"m0"},{"type":"longSum","name":"m1","fieldName":"price"},
			{"type":"doubleMax","name":"m2","fieldName":"price"},{"type":"hyperUnique","name":"m3","fieldName":"user"}]`,
			metric, threshold, gap.Format(time.RFC3339), resume.Format(time.RFC3339), hours)
		_, text := c.ask("topN", asked)
		var reply []struct {
			Timestamp string
			Result    []place
		}
		a.Must(json.Unmarshal([]byte(text), &reply))
		for _, bucket := range reply {
			if want := ranked(groups[bucket.Timestamp], by, sign); !slices.Equal(bucket.Result, want[:min(threshold, len(want))]) {
				t.Fatalf("%s\nat %s gave %v, not the first of %v", asked, bucket.Timestamp, bucket.Result, want)
			}
			delete(groups, bucket.Timestamp)
		}
		if len(groups) > 0 {
			t.Fatalf("%s\nleft out %v", asked, slices.Sorted(maps.Keys(groups)))
		}
	}
}

type place struct {
	Item           string
	M0, M1, M2, M3 float64
}

func ranked(items map[string][]sale, by int, sign float64) (places []place) {
	for item, sales := range items {
		p, users := place{Item: item, M0: float64(len(sales)), M2: sales[0].price}, map[string]bool{}
		for _, s := range sales {
			p.M1, p.M2, users[s.user] = p.M1+float64(int(s.price)), max(p.M2, s.price), true
		}
		p.M3 = float64(len(users))
		places = append(places, p)
	}
	score := func(p place) float64 { return sign * []float64{p.M0, p.M1, p.M2, p.M3}[by] }
	slices.SortFunc(places, func(a, b place) int { return cmp.Or(cmp.Compare(score(b), score(a)), cmp.Compare(a.Item, b.Item)) })
	return places
}
