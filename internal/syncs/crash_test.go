package syncs_test

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"net"
	"os"
	"os/exec"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/turnout-analytics/turnout/internal/app"
	"github.com/turnout-analytics/turnout/internal/testwait"
	"github.com/turnout-analytics/turnout/models"
	"github.com/turnout-analytics/turnout/models/source"
)

const childVariable = "TURNOUT_TEST_SYNC_PROCESS"

// serveIfChild makes the test binary a Turnout process that can be killed.
func serveIfChild() {
	url, data, isChild := strings.Cut(os.Getenv(childVariable), "\n")
	if !isChild {
		return
	}
	a, err := app.Open(context.Background(), app.Settings{DatabaseURL: url, Data: data, CacheMB: 64, QueryMB: 64}, slog.Default(), time.Now)
	if err == nil {
		err = a.Syncs.Run(context.Background())
	}
	fmt.Fprintln(os.Stderr, err)
	os.Exit(1)
}

func (w *world) spawn() (kill func()) {
	child := exec.CommandContext(w.t.Context(), os.Args[0])
	child.Env, child.Stderr = append(os.Environ(), childVariable+"="+w.Settings.DatabaseURL+"\n"+w.Settings.Data), w.t.Output()
	w.Must(child.Start())
	kill = sync.OnceFunc(func() { _, _ = child.Process.Kill(), child.Wait() })
	w.t.Cleanup(kill)
	return kill
}

// valve stands between Turnout and its source, and holds back what the source sends once a budget of bytes is spent.
type valve struct {
	budget atomic.Int64
	// stalled is signalled when it has. Its connections then stay silent until sever ends them.
	stalled chan struct{}
	sever   atomic.Pointer[context.CancelFunc]
}

const unlimited = 1 << 60

func (w *world) valve() *valve {
	listener, port := listen(w.t)
	w.t.Cleanup(func() { w.Must(listener.Close()) })
	v, target := &valve{stalled: make(chan struct{}, 1)}, w.db.Address()
	v.budget.Store(unlimited)
	w.db.Port, w.db.TLS = port, source.TLSOff
	go func() {
		for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
			go v.pass(w.t.Context(), client, target)
		}
	}()
	return v
}

func (v *valve) pass(ctx context.Context, client net.Conn, target string) {
	defer client.Close()
	server, err := (&net.Dialer{}).DialContext(ctx, "tcp", target)
	if err != nil {
		return
	}
	defer server.Close()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	go func() { _, _ = io.Copy(server, client); _ = server.Close() }()
	for buffer := make([]byte, 4096); ; {
		n, err := server.Read(buffer)
		if v.budget.Add(-int64(n)) < 0 {
			v.budget.Store(unlimited)
			v.sever.Store(&cancel)
			v.stalled <- struct{}{}
			<-ctx.Done()
			return
		}
		if _, lost := client.Write(buffer[:n]); lost != nil || err != nil {
			return
		}
	}
}

// midway lets some bytes through after begin, and then calls kill.
func (v *valve) midway(t *testing.T, bytes int64, begin, kill func()) {
	t.Helper()
	v.budget.Store(bytes)
	begin()
	testwait.For(t, "the read to be midway", func() bool { return len(v.stalled) > 0 })
	<-v.stalled
	kill()
	(*v.sever.Load())()
}

// Each read is cut off twice: by SIGKILL to Turnout, and by a crash of the source.
func TestKilledMidway(t *testing.T) {
	t.Parallel()
	eachDriver(t, func(t *testing.T, driver string) {
		s := newServer(t, driver)
		t.Run("full", func(t *testing.T) { killedFull(t, newWorld(t, s), s) })
		t.Run("incremental", func(t *testing.T) { killedIncremental(t, newWorld(t, s), s) })
		if driver == source.PostgreSQL {
			t.Run("cdc", func(t *testing.T) { killedCapture(t, newWorld(t, s), s) })
			t.Run("a slot that cannot be dropped is shown and tried again", func(t *testing.T) { stuckSlot(t, newWorld(t, s), s) })
		}
	})
}

// crashSource has a run's source killed after some bytes, and checks that the run fails.
func crashSource(t *testing.T, w *world, s *server, v *valve, id int32, bytes int64) {
	t.Helper()
	testwait.For(t, "the killed process's lock to go", func() bool { due, _ := w.DB.DueSyncs(t.Context(), w.Now()); return len(due) == 1 })
	done := make(chan error)
	v.midway(t, bytes, func() { go func() { done <- w.Syncs.RunSync(t.Context(), id) }() }, s.kill)
	w.Must(<-done)
	if run := w.sync(id).LastRun; run.State != models.RunFailed || !strings.Contains(run.Error, "cannot read") {
		t.Errorf("the run ended as %+v", run)
	}
	s.start()
}

func killedFull(t *testing.T, w *world, s *server) {
	w.members(8000)
	v := w.valve()
	id := w.add(membersPlan(models.SyncFull))
	var kill func()
	v.midway(t, 100_000, func() { kill = w.spawn() }, func() { kill() })
	crashSource(t, w, s, v, id, 200_000)

	// Now it has read and stored all rows, and waits to record its import before it can commit.
	w.Must(w.DB.QueueRun(t.Context(), &models.Run{ProjectID: w.p.ID, SyncID: id}))
	holder, err := w.DB.Pool.Begin(t.Context())
	w.Must(err)
	_, err = holder.Exec(t.Context(), "LOCK TABLE imports IN SHARE MODE")
	w.Must(err)
	kill = w.spawn()
	testwait.For(t, "the load to wait", func() bool {
		return len(w.Texts("SELECT mode FROM pg_locks WHERE NOT granted AND relation = 'imports'::regclass AND database = (SELECT oid FROM pg_database WHERE datname = current_database())")) > 0
	})
	kill()
	w.Must(holder.Rollback(t.Context()))
	if w.p.Settle(); w.stored() != "0" || w.answer([]string{"members"}) != "0" {
		t.Errorf("runs that were cut off have left %s events", w.stored())
	}
	w.serve()
	w.ended(w.awaitRun(id, models.RunDone), "done 8000 0 0")
	if w.want("8000 8000", "members new_members"); w.stored() != "16000" {
		t.Errorf("%s events are stored", w.stored())
	}
}

func killedIncremental(t *testing.T, w *world, s *server) {
	w.likes(10_000)
	v, plan := w.valve(), likesPlan(models.SyncIncremental)
	plan.Window = 1000
	id := w.add(plan)
	var kill func()
	v.midway(t, 90_000, func() { kill = w.spawn() }, func() { kill() })
	first := w.stored()
	crashSource(t, w, s, v, id, 90_000)
	if first == "0" || w.stored() == first || w.stored() == "10000" {
		t.Errorf("the windows before each crash have stored %s and %s events", first, w.stored())
	}
	w.Must(w.DB.QueueRun(t.Context(), &models.Run{ProjectID: w.p.ID, SyncID: id}))
	w.work(id)
	if w.want("10000", "likes"); w.stored() != "10000" {
		t.Errorf("%s events are stored", w.stored())
	}
}

func killedCapture(t *testing.T, w *world, s *server) {
	w.likes(8000)
	v := w.valve()
	w.add(likesPlan(models.SyncCDC))
	var kill func()
	v.midway(t, 400_000, func() { kill = w.spawn() }, func() { kill() }) // in the first copy, after its first batch
	// Rows that commit around the next copy are in it or in the stream, and never in both.
	kill = w.spawn()
	last := 8000
	testwait.For(t, "the first copy", func() bool { last++; w.like(last, last); return w.stored() != "0" })

	more := func() {
		for range 3 {
			w.like(last+1, last+2500)
			last += 2500
		}
	}
	v.midway(t, 450_000, more, kill) // in a transaction
	w.spawn()
	w.comesTo(fmt.Sprint(last), "likes")
	v.midway(t, 300_000, more, s.kill) // after which the source has forgotten what was confirmed lately
	s.start()
	if w.comesTo(fmt.Sprint(last), "likes"); w.stored() != fmt.Sprint(last) || w.slots() != 1 {
		t.Errorf("%s events are stored of %d, and there are %d slots", w.stored(), last, w.slots())
	}
}
