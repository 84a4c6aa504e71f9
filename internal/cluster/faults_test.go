//go:build cluster

// Package cluster_test runs Turnout with real ClickHouse shards and several processes: task test:cluster.
package cluster_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/turnout-analytics/turnout/internal/app"
	"github.com/turnout-analytics/turnout/internal/community"
	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/testapp"
	"github.com/turnout-analytics/turnout/internal/testclickhouse"
	"github.com/turnout-analytics/turnout/internal/testdb"
)

func TestMain(m *testing.M) { testdb.Main(m) }

var end = time.Date(2026, 3, 6, 12, 0, 0, 0, time.UTC)

// site is a project on a Turnout whose default engine is a ClickHouse of two shards.
type site struct {
	*testapp.App
	t      testing.TB
	p      *testapp.Project
	shards []*testclickhouse.Server
}

func newSite(t testing.TB) *site {
	s := &site{t: t, shards: []*testclickhouse.Server{testclickhouse.Installed(t), testclickhouse.Installed(t)}}
	s.App = s.join("", s.shards...)
	s.p = s.Project("site", "Asia/Seoul")
	return s
}

// join starts a Turnout on a database, or on a new one.
func (s *site) join(database string, shards ...*testclickhouse.Server) *testapp.App {
	a := testapp.New(s.t, func(settings *app.Settings) {
		settings.DatabaseURL, settings.DefaultEngine = database, "clickhouse"
		for _, shard := range shards {
			settings.ClickhouseURL = append(settings.ClickhouseURL, shard.URL("turnout"))
		}
	})
	a.SetNow(end)
	a.Jobs.ClickHouse.Patience = 0
	return a
}

type reply struct {
	Rows   json.RawMessage
	Engine query.Engine
}

// ask gives the engine that answers through a Turnout, whose rows must be those of the segments.
func (s *site) ask(a *testapp.App) query.Engine {
	s.t.Helper()
	q := testapp.Event{"metrics": []string{"events", "visitors", "visits"}, "dimensions": []string{"country"}, "begin": "2026-01-01", "end": "2026-03-31"}
	status, _, body := a.Call(http.MethodPost, "/api/v1/projects/site/query", q, "Authorization", "Bearer "+s.p.SecretKey)
	var got reply
	q["engine"] = query.Segments
	if want := s.p.Rows(q); json.Unmarshal(body, &got) != nil || string(got.Rows) != want || want == "[]" {
		s.t.Fatalf("got %d %s, want %s", status, body, want)
	}
	return got.Engine
}

func (s *site) want(engine query.Engine, when string) {
	s.t.Helper()
	if got := s.ask(s.App); got != engine {
		s.t.Fatalf("%s, %s answered, not %s", when, got, engine)
	}
}

// recover waits until the shards hold the rows of the project's parts and no others, and answer.
func (s *site) recover() {
	s.t.Helper()
	testclickhouse.Await(s.t, "ClickHouse to be in step", func() bool {
		s.Publish()
		recorded := s.Texts("SELECT sum(row_count)::text FROM clickhouse_copies JOIN parts ON parts.id = part_id")[0]
		return fmt.Sprint(s.count("1")) == recorded && s.ask(s.App) == query.ClickHouse
	})
}

func tables(shard *testclickhouse.Server) []string {
	return strings.Fields(shard.SQL("SELECT concat('turnout.', name) FROM system.tables WHERE database = 'turnout'"))
}

// count gives how many rows pass a condition, in all tables of all shards.
func (s *site) count(condition string) (rows int) {
	for _, shard := range s.shards {
		for _, table := range tables(shard) {
			var n int
			_, err := fmt.Sscan(shard.SQL("SELECT count() FROM "+table+" WHERE "+condition), &n)
			s.Must(err)
			rows += n
		}
	}
	return rows
}

func TestPostgreSQLAnswersUntilClickHouseIsWholeAgain(t *testing.T) {
	s := newSite(t)
	s.p.Populate(community.Options{Seed: 1, Events: 24_000, Days: 20, End: end})
	s.want(query.Segments, "with nothing published")
	s.Publish()
	s.want(query.ClickHouse, "once all is published")
	copies := s.Texts("SELECT id::text FROM clickhouse_copies ORDER BY 1")
	if s.Publish(); !slices.Equal(copies, s.Texts("SELECT id::text FROM clickhouse_copies ORDER BY 1")) {
		t.Error("publishing again made new copies")
	}
	s.p.Send(testapp.Event{"event_type": "page-view", "visitor": "late", "timestamp": "2026-02-20T00:00:00Z", "country": "AQ"})
	s.want(query.ClickHouse, "with one small day to carry")
	s.recover()

	shard := s.shards[1]
	thaw := shard.Freeze()
	s.want(query.Segments, "with a shard frozen")
	s.want(query.Segments, "with a shard known to be down")
	thaw()
	s.recover()

	shard.Kill()
	s.want(query.Segments, "with a shard killed")
	if _, err := s.Jobs.ClickHouse.Pass(t.Context()); err == nil || strings.Contains(err.Error(), "secret") {
		t.Errorf("publishing to a shard that is down gave %v", err)
	}
	shard.Start()
	s.recover()

	shard.Empty()
	s.want(query.Segments, "with a shard emptied")
	s.recover()

	table, before := tables(shard)[0], s.count("1")
	shard.SQL("ALTER TABLE " + table + " DELETE WHERE kind = 1 AND session = 7")
	testclickhouse.Await(t, "rows to be lost", func() bool { return s.count("1") < before })
	s.want(query.Segments, "with a few rows lost")
	s.recover()

	shard.SQL("INSERT INTO " + table + " SELECT * FROM " + table + " LIMIT 3")
	s.want(query.Segments, "with a few rows doubled")
	s.recover()

	// As if the publisher had been killed between sending and recording.
	_, err := s.DB.Pool.Exec(t.Context(), "DELETE FROM clickhouse_copies WHERE part_id % 5 = 0")
	s.Must(err)
	s.want(query.ClickHouse, "with rows that are not recorded")
	s.recover()
}

func TestAnotherListOfShardsIsFilledAnew(t *testing.T) {
	s := newSite(t)
	s.p.Populate(community.Options{Seed: 1, Events: 2000, Days: 20, End: end})
	s.Publish()
	for _, shards := range [][]*testclickhouse.Server{{s.shards[1], s.shards[0]}, s.shards[:1]} {
		other := s.join(s.DB.Pool.Config().ConnString(), shards...)
		if engine := s.ask(other); engine != query.Segments {
			t.Errorf("%s answered from rows that were placed otherwise", engine)
		}
		if other.Publish(); s.ask(other) != query.ClickHouse || len(tables(shards[0])) != 1 {
			t.Errorf("on %d shards ClickHouse does not answer, or has kept old tables: %v", len(shards), tables(shards[0]))
		}
	}
}

func TestErasedPeopleAndDeletedProjectsLeaveClickHouse(t *testing.T) {
	s := newSite(t)
	s.p.Furnish()
	s.Publish()
	// Replaced rows have just been deleted, so that only an erasure can bring the next deletion about.
	s.p.Send(testapp.Event{"event_type": "page-view", "user": "007", "timestamp": "2026-02-20T00:00:00Z"})
	s.recover()
	s.Jobs.ClickHouse.Patience = time.Hour

	user := s.Texts("SELECT n.id::text FROM names n JOIN dictionaries d ON d.id = dictionary_id WHERE d.name = 'user' AND value = '007'")[0]
	theirs := "c_user = " + user
	if s.count(theirs) == 0 {
		t.Fatal("the user has no rows to erase")
	}
	if status, body := s.p.Call(http.MethodDelete, "users/007", nil); status != http.StatusOK {
		t.Fatalf("erasing: %d %s", status, body)
	}
	s.p.Settle()
	s.want(query.ClickHouse, "before the erasure has reached ClickHouse")
	testclickhouse.Await(t, "the user's rows and their files to go", func() bool {
		s.Publish()
		return s.count(theirs) == 0 && !slices.ContainsFunc(s.shards, func(shard *testclickhouse.Server) bool {
			return shard.SQL("SELECT count() FROM system.parts WHERE NOT active") != "0"
		})
	})
	s.want(query.ClickHouse, "after the erasure")

	// Another Turnout shares the database, and its project has the same id.
	own, stranger := tables(s.shards[0]), s.join("", s.shards...)
	stranger.Project("site", "UTC").Send(testapp.Event{"event_type": "page-view", "visitor": "v"})
	stranger.Publish()
	s.Must(s.Jobs.DeleteProject(t.Context(), s.p.ID))
	s.Publish()
	if left := tables(s.shards[0]); len(left) != 1 || left[0] == own[0] || s.count("1") != 2 {
		t.Errorf("%v are left with %d rows, and not only the other Turnout's event and visit", left, s.count("1"))
	}
}
