package handlers_test

import (
	"flag"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/turnout-analytics/turnout/internal/community"
	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/testapp"
)

var categoryEvents = flag.Int("category-events", 1_000_000, "the size of BenchmarkCategories' project")

// BenchmarkCategories works on a made-up community with 25,000 more pieces of content.
func BenchmarkCategories(b *testing.B) {
	const pieces, moved = 25_000, 10_000
	a := testapp.New(b)
	p := a.Project("site", "UTC")
	ids := loadLibrary(p, a.Now(), pieces)
	call := func(method, path string, body any) {
		if status, reply := p.Call(method, path, body); status != http.StatusOK {
			b.Fatalf("%s: %d %s", path, status, reply)
		}
	}
	lastYear := func(engine, metric, dimension string) string {
		return p.Rows(map[string]any{
			"engine": engine, "metrics": []string{metric}, "dimensions": []string{dimension},
			"begin": a.Now().UTC().AddDate(0, 0, -364).Format(time.DateOnly), "end": a.Now().UTC().Format(time.DateOnly),
		})
	}
	call(http.MethodPut, "category-rules", `{"rules":[{"field":"title","op":"contains","value":"piece","category_id":1}]}`)

	// From the request that moves 10,000 pieces to a year's answer that shows them in their new category.
	for _, asked := range [][2]string{{"segments", "viewers"}, {"summary", "views"}} {
		b.Run("move/"+asked[0], func(b *testing.B) {
			lastYear(asked[0], asked[1], "category")
			for b.Loop() {
				b.StopTimer()
				tree, err := a.DB.Categories(b.Context(), p.ID)
				a.Must(err)
				id := len(tree.All()) + 1
				name := fmt.Sprint("Shelf ", id)
				call(http.MethodPost, "categories", map[string]any{"name": name})
				b.StartTimer()
				call(http.MethodPost, "contents/move", map[string]any{"contents": ids[:moved], "category_id": id})
				if rows := lastYear(asked[0], asked[1], "category"); !strings.Contains(rows, `"`+name+`"`) {
					b.Fatalf("%s is not in %s", name, rows)
				}
			}
		})
	}

	// What the first question pays after an upload has made a new version. Uploader's look-up is there to compare with.
	for _, dimension := range []string{"uploader", query.Category, query.CategoryThen} {
		b.Run("fold/"+dimension, func(b *testing.B) {
			q := query.Query{Engine: query.Segments, Metrics: []string{"uploads"}, Dimensions: []string{dimension}, Period: query.Days(a.Now(), a.Now(), time.UTC)}
			for b.Loop() {
				b.StopTimer()
				p.Send(testapp.Event{"event_type": "content-upload", "content": fmt.Sprint(a.Now().UnixNano()), "title": "A new piece"})
				r, err := a.Reporter.Open(b.Context(), p.Project)
				a.Must(err)
				b.StartTimer()
				_, err = r.Query(b.Context(), q)
				r.Close(b.Context())
				a.Must(err)
			}
		})
	}
}

// loadLibrary adds to a community's history a year of uploads and their plays, half of them with no category.
func loadLibrary(p *testapp.Project, now time.Time, pieces int) (ids []string) {
	const playsEach = 4
	var batch []any
	add := func(e any) {
		if batch = append(batch, e); len(batch) == event.MaxBatchEvents {
			p.Accept(batch...)
			batch = slices.Delete(batch, 0, len(batch))
		}
	}
	for line := range community.New(community.Options{Events: max(*categoryEvents-pieces*(1+playsEach), 1000), End: now}).History() {
		add(line)
	}
	for i := range pieces {
		id, at := fmt.Sprint("piece-", i), now.UnixMilli()-int64(1+i%360)*event.Day
		add(testapp.Event{"event_type": "content-upload", "timestamp": at, "content": id, "title": "Piece " + id, "user": fmt.Sprint("maker", i%500), "category": []string{"Music", ""}[i%2]})
		for play := range playsEach {
			add(testapp.Event{"event_type": "content-play", "timestamp": at + int64(play)*event.Hour, "content": id, "visitor": fmt.Sprint("fan", (i+play*7919)%20_000)})
		}
		ids = append(ids, id)
	}
	p.Send(batch...)
	return ids
}
