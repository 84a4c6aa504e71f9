package report_test

import (
	_ "embed"
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/turnout-analytics/turnout/internal/build"
	"github.com/turnout-analytics/turnout/internal/category"
	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/testapp"
	"github.com/turnout-analytics/turnout/models"
)

//go:embed testdata/oracle_categories.sql
var oracleCategoriesSQL string

// Admins and late events take turns, and each version is read, so that what is cached must follow both.
func TestEnginesAgreeOnCategoriesThatAdminsChange(t *testing.T) {
	for seed := range uint64(3) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			a, w := testapp.New(t), newWorld(20+seed, 6)
			a.SetNow(w.now())
			p := a.Project("world", "UTC")
			events := w.events(500)
			for range 120 {
				events = append(events, w.description())
			}
			w.Shuffle(len(events), func(i, j int) { events[i], events[j] = events[j], events[i] })
			patcher, now := &build.Builder{DB: a.DB, Store: a.Reporter.Store, Now: a.Now}, w.begin
			for wave := range slices.Chunk(events, len(events)/12+1) {
				for range 5 {
					now += w.Int64N(4 * event.Hour)
					err := a.DB.Refile(t.Context(), p.ID, func(r *models.Refiling) error { return w.administer(t, r, now) })
					if _, refused := errors.AsType[query.Refusal](err); !refused {
						a.Must(err)
					}
				}
				p.Accept(wave...)
				if w.IntN(3) > 0 {
					_, err := patcher.Step(t.Context(), p.ID, true)
					a.Must(err)
				}
				p.Settle()
				r := open(t, a, p)
				_, err := r.ContentCounts(t.Context())
				r.Close(t.Context())
				a.Must(err)
			}
			if by := dump(t, a, "SELECT bool_or(ruled_to > 0), bool_or(moved_to <> '{}'), bool_or(merged_into > 0) FROM content_filings, categories"); by[0] != "(t,t,t)" {
				t.Fatalf("rules, moves and merges took effect: %s", by)
			}
			agreeOnCategories(t, a, p, w)
			a.Must(a.DB.Rebuild(t.Context(), p.ID))
			p.Settle()
			agreeOnCategories(t, a, p, w)
		})
	}
}

func (w world) categoryName() string {
	return pick(w, "Music", "요리", "Pets", w.id("New ", 12), w.id("New ", 12))
}

func (w world) description() testapp.Event {
	e := testapp.Event{
		"event_type": pick(w, "content-upload", "content-update"), "timestamp": w.begin + w.Int64N(w.now().UnixMilli()-w.begin), "content": w.id("c", 70),
		"user": w.id("u", 4), "title": w.maybe(3, w.id("Title ", 9)), "url": w.maybe(2, "https://site.example"+w.id("/p", 20)),
	}
	if w.IntN(5) == 0 {
		e["category"] = w.categoryName()
	}
	return e
}

// administer makes one change at random, which may well be refused.
func (w world) administer(t *testing.T, r *models.Refiling, now int64) error {
	if len(r.Tree.All()) < 3 || w.IntN(8) == 0 {
		_, err := r.Tree.Create(w.categoryName(), 0)
		return err
	}
	one, other := pick(w, r.Tree.All()...), pick(w, r.Tree.All()...).ID
	switch w.IntN(12) {
	case 0:
		return r.Tree.Rename(one, w.categoryName())
	case 1, 2, 3:
		return r.Tree.Nest(one, other)
	case 4, 5:
		return r.Tree.Merge(one, other, now)
	case 6:
		return r.Tree.Unmerge(one)
	case 7, 8:
		return r.SetRules(t.Context(), []category.Rule{
			{Field: "title", Op: pick(w, "contains", "matches"), Value: w.id("tle ", 9), Category: one.ID},
			{Field: "url", Op: "starts_with", Value: pick(w, "/p1", "https://site.example/p"), Category: other},
			{Field: "uploader", Op: "is", Value: w.id("u", 4), Category: one.ID},
		}[w.IntN(3):])
	}
	_, err := r.Move(t.Context(), []string{w.id("c", 70), w.id("c", 70), w.id("c", 9)}, pick(w, 0, other, other), time.UnixMilli(now))
	return err
}

func agreeOnCategories(t *testing.T, a *testapp.App, p *testapp.Project, w world) {
	o, r := newOracle(t, a, p), open(t, a, p)
	defer r.Close(t.Context())
	_, err := a.DB.Pool.Exec(t.Context(), oracleCategoriesSQL)
	a.Must(err)
	ask := func(engine query.Engine, dimensions []string, filter *query.Filter, metrics ...string) {
		t.Helper()
		all := query.Days(time.UnixMilli(w.begin).UTC(), w.now().UTC(), time.UTC)
		q := query.Query{Engine: engine, Period: all, Metrics: metrics, Dimensions: dimensions, Filter: filter, Limit: query.MaxLimit}
		got, err := r.Query(t.Context(), q)
		a.Must(err)
		if want, _ := page(q, o.rows(q, r.Now)); !slices.EqualFunc(got.Rows, want, sameRow) {
			t.Fatalf("%s by %v under %s:\n got %v\nwant %v", engine, dimensions, filterSQL(filter), got.Rows, want)
		}
	}
	ask(query.Segments, []string{"content", query.Category, query.CategoryTree, query.CategoryThen}, nil, "events")
	ask(query.Summary, []string{"content", query.Category, query.CategoryTree}, nil, "views", "uploads", "watch_time")
	for range 6 {
		within := query.Is(query.CategoryTree, w.categoryName(), pick(w, "", "Music"))
		filter := pick(w, within, query.Not(within), query.All(query.Test(query.CategoryTree, "contains", "e"), query.Not(within)))
		ask(query.Segments, nil, filter, "viewers", "visits")
		ask(query.Summary, []string{query.Category}, filter, "views")
	}
	viewed := dump(t, a, "SELECT category, sum(views) FROM summary_categories WHERE views > 0 GROUP BY 1")
	if want := dump(t, a, "SELECT category, count(*) FROM facts WHERE event_type = 'content-play' GROUP BY 1"); !slices.Equal(viewed, want) {
		t.Errorf("summary_categories has %v, want %v", viewed, want)
	}
}
