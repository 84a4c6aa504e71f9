//go:build cluster

package cluster_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/turnout-analytics/turnout/internal/community"
	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/testapp"
	"github.com/turnout-analytics/turnout/internal/testclickhouse"
)

const (
	senders     = 3
	batchEvents = 20
	// mostBatches bounds each sender's load, however long the faults take.
	mostBatches = 3000
)

// fleet is two real servers on a site's database. The site itself runs no job.
type fleet struct {
	*site
	servers []*testclickhouse.Process

	acknowledged sync.Map // by batch
	batches      atomic.Int64
	// byClickHouse and byPostgreSQL count the answers under load.
	byClickHouse, byPostgreSQL atomic.Int64
}

func newFleet(t *testing.T) *fleet {
	binary := filepath.Join(t.TempDir(), "turnout")
	if out, err := exec.CommandContext(t.Context(), "go", "build", "-o", binary, "../..").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	f := &fleet{site: newSite(t)}
	f.p.Populate(community.Options{Seed: 1, Events: 5000, Days: 30, End: end})
	for range 2 {
		f.servers = append(f.servers, testclickhouse.Run(t, "/readyz", func(address string) *exec.Cmd {
			command := exec.CommandContext(t.Context(), binary, "serve", "--listen", address)
			command.Env = append(os.Environ(), "TURNOUT_DATABASE_URL="+f.DB.Pool.Config().ConnString(), "TURNOUT_DEFAULT_ENGINE=clickhouse",
				"TURNOUT_CLICKHOUSE_URL="+f.shards[0].URL("turnout")+","+f.shards[1].URL("turnout"))
			return command
		}))
	}
	return f
}

// call asks one of the servers, and gives the status, or 0 where it did not answer.
func (f *fleet) call(server int, method, path string, body, reply any) int {
	encoded, _ := json.Marshal(body)
	request, _ := http.NewRequestWithContext(f.t.Context(), method, "http://"+f.servers[server%2].Address+"/api/v1/projects/site/"+path, bytes.NewReader(encoded))
	request.Header = http.Header{"Authorization": {"Bearer " + f.p.SecretKey}, "Content-Type": {"application/json"}}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return 0
	}
	defer response.Body.Close()
	if text, err := io.ReadAll(response.Body); err != nil || json.Unmarshal(text, reply) != nil {
		return 0
	}
	return response.StatusCode
}

// send offers each batch to the servers in turn until one acknowledges it, as a client behind a load balancer would.
// Most events are live, and some are a day or two late.
func (f *fleet) send(ctx context.Context, sender int) {
	for n := 0; n < mostBatches && ctx.Err() == nil; n++ {
		name, events := fmt.Sprint(sender, "-", n), make([]testapp.Event, batchEvents)
		for i := range events {
			events[i] = testapp.Event{
				"event_type": "page-view", "event_id": fmt.Sprint(name, "-", i), "batch": name, "visitor": fmt.Sprint("load-", (n*7+i)%500), "url": fmt.Sprint("/", i%5),
				"timestamp": time.Now().Add(-time.Duration(max(n%10-7, 0)) * 24 * time.Hour).UnixMilli(),
			}
		}
		var receipt struct{ Accepted int }
		for try := n; ctx.Err() == nil && receipt.Accepted != batchEvents; try++ {
			f.call(try, http.MethodPost, "events", events, &receipt)
			time.Sleep(40 * time.Millisecond)
		}
		if receipt.Accepted == batchEvents {
			f.acknowledged.Store(name, true)
			f.batches.Add(1)
		}
	}
}

func live(metrics []string, more ...any) testapp.Event {
	day := func(offset int) string { return time.Now().UTC().AddDate(0, 0, offset).Format(time.DateOnly) }
	q := testapp.Event{"metrics": metrics, "begin": day(-4), "end": day(1), "timezone": "UTC", "limit": query.MaxLimit}
	for pair := range slices.Chunk(more, 2) {
		q[pair[0].(string)] = pair[1]
	}
	return q
}

// read keeps asking about the history, which the load does not touch, and about the load, whose batches are committed whole.
func (f *fleet) read(ctx context.Context, history testapp.Event, want string) {
	for n := 0; ctx.Err() == nil; n++ {
		var past reply
		var present struct{ Rows []struct{ Events int } }
		switch status := f.call(n, http.MethodPost, "query", history, &past); {
		case status == 0:
		case string(past.Rows) != want:
			f.t.Errorf("under load %s answered %d %s, want %s", past.Engine, status, past.Rows, want)
			return
		case past.Engine == query.ClickHouse:
			f.byClickHouse.Add(1)
		default:
			f.byPostgreSQL.Add(1)
		}
		status := f.call(n, http.MethodPost, "query", live([]string{"events"}, "dimensions", []string{"prop.batch"}), &present)
		if status != 0 && status != http.StatusOK || slices.ContainsFunc(present.Rows, func(row struct{ Events int }) bool { return row.Events != batchEvents }) {
			f.t.Errorf("under load the batches have %d %v", status, present.Rows)
			return
		}
		time.Sleep(100 * time.Millisecond)
	}
}

// goOn waits until more batches have been acknowledged, and an engine has answered again.
func (f *fleet) goOn(what string, answers *atomic.Int64) {
	f.t.Helper()
	batches, answered := f.batches.Load(), answers.Load()
	testclickhouse.Await(f.t, what, func() bool { return f.t.Failed() || f.batches.Load() >= batches+100 && answers.Load() >= answered+3 })
}

func TestNoEventIsLostAndAllEnginesAgreeAfterCrashes(t *testing.T) {
	f := newFleet(t)
	history := testapp.Event{"metrics": []string{"visitors", "visits", "watch_time"}, "dimensions": []string{"category"}, "begin": "2026-02-01", "end": "2026-03-31"}
	ctx, stop := context.WithCancel(t.Context())
	var load sync.WaitGroup
	defer load.Wait()
	defer stop()
	want := f.p.Rows(history)
	load.Go(func() { f.read(ctx, history, want) })
	for sender := range senders {
		load.Go(func() { f.send(ctx, sender) })
	}

	f.goOn("ClickHouse to answer", &f.byClickHouse)
	f.shards[0].Kill()
	f.servers[0].Kill()
	f.goOn("PostgreSQL to step in", &f.byPostgreSQL)
	f.servers[0].Start()
	f.shards[0].Start()
	f.goOn("ClickHouse to answer again", &f.byClickHouse)
	f.servers[1].Kill()
	f.shards[1].Empty()
	f.servers[1].Start()
	f.goOn("the empty shard to be filled", &f.byClickHouse)
	stop()
	load.Wait()

	testclickhouse.Await(t, "all to be built and published", func() bool {
		var status struct{ Pending int }
		return f.call(0, http.MethodGet, "status", nil, &status) == http.StatusOK && status.Pending == 0 &&
			len(f.Texts("SELECT id::text FROM parts WHERE id NOT IN (SELECT part_id FROM clickhouse_copies)")) == 0
	})
	f.agree(history, query.Segments)
	f.agree(live([]string{"visitors", "new_visitors", "bounce_rate", "time_on_page"}, "dimensions", []string{"page"}, "granularity", "day"), query.Segments)
	f.agree(live([]string{"events", "visits", "visit_duration"}, "granularity", "hour"), query.Segments, query.Summary)
	f.agree(testapp.Event{"metrics": []string{"visitors", "active_users"}, "granularity": "day", "begin": "2026-02-01", "end": "2026-03-01"}, query.Segments, query.Snapshot)

	var rows []struct {
		Batch  string `json:"prop.batch"`
		Events int
	}
	f.Must(json.Unmarshal(f.agree(live([]string{"events"}, "dimensions", []string{"prop.batch"}), query.Segments), &rows))
	for _, row := range rows {
		if row.Events == batchEvents {
			f.acknowledged.Delete(row.Batch)
		}
	}
	for batch := range f.acknowledged.Range {
		t.Errorf("batch %s was acknowledged, and is not there once and whole", batch)
	}
	t.Logf("%d batches were acknowledged; under load ClickHouse answered %d times and PostgreSQL %d", f.batches.Load(), f.byClickHouse.Load(), f.byPostgreSQL.Load())
}

// agree has ClickHouse and some other engines answer on both servers, and gives the rows that all of them gave.
func (f *fleet) agree(q testapp.Event, engines ...query.Engine) (rows []byte) {
	f.t.Helper()
	for _, engine := range append(engines, query.ClickHouse) {
		for server := range f.servers {
			var got reply
			q["engine"] = engine
			testclickhouse.Await(f.t, fmt.Sprint("an answer to ", q), func() bool {
				return f.call(server, http.MethodPost, "query", q, &got) == http.StatusOK && got.Engine == engine
			})
			if rows == nil {
				rows = got.Rows
			}
			if !bytes.Equal(got.Rows, rows) || len(rows) < 20 {
				f.t.Errorf("%v:\n got %s\nwant %s", q, got.Rows, rows)
			}
		}
	}
	return rows
}
