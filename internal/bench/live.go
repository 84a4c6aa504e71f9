package main

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/turnout-analytics/turnout/internal/community"
	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
)

// live times what happens while events come in.
func (b *bench) live(ctx context.Context) error {
	for _, trial := range []struct {
		name string
		run  func(context.Context) (string, error)
	}{
		{"Restart", b.restart}, {"Beacons", b.flood}, {"Viewers", b.viewers}, {"Busy day", b.busyDay}, {"Small projects", b.smallProjects},
	} {
		if strings.Contains(trial.name, b.Only) {
			result, err := trial.run(ctx)
			if err != nil {
				return fmt.Errorf("%s: %w", trial.name, err)
			}
			fmt.Printf("- %s: %s.\n", trial.name, result)
		}
	}
	return nil
}

func (b *bench) page(ctx context.Context, cookie, path string) error {
	_, err := b.server.call(ctx, "/projects/bench"+path+"?tz=Asia/Seoul&"+lastDays(year), nil, "Cookie", cookie, "Accept", "text/html")
	return err
}

func (b *bench) restart(ctx context.Context) (string, error) {
	cookie, err := b.signIn(ctx)
	if err := errors.Join(err, b.server.stop()); err != nil {
		return "", err
	}
	if b.server, err = b.serve(ctx); err != nil {
		return "", err
	}
	idle, began := b.server.memory("VmRSS"), time.Now()
	err = b.page(ctx, cookie, "")
	return fmt.Sprintf("%s when idle, and the first overview of a year in %.0f ms", idle, millis(time.Since(began))), err
}

func (b *bench) flood(ctx context.Context) (string, error) {
	const length = 10 * time.Second
	p, err := b.newProject(ctx, "flood")
	if err != nil {
		return "", err
	}
	b.rest(ctx)
	t, err := b.sendBeacons(ctx, p, 0, length)
	if err := errors.Join(err, b.server.settle(ctx, p)); err != nil {
		return "", err
	}
	rate := float64(len(t.latencies)) / length.Seconds()
	results := []string{fmt.Sprintf("%.0f a second on %d connections, median %.0f ms, 99th percentile %.0f ms, %d refused",
		rate, connections, t.percentile(0.5), t.percentile(0.99), t.refused.Load())}
	for _, protocol := range []string{"simple", "prepared"} {
		inserts, clients, err := b.pgbench(ctx, p, protocol, 3*time.Second)
		if err != nil {
			return "", err
		}
		results = append(results, fmt.Sprintf("%.2f× the %.0f of pgbench with %s statements, at best with %d clients", rate/inserts, inserts, protocol, clients))
	}
	return strings.Join(results, "; "), nil
}

// watch sends events one after another for a while, and gives the longest that one took to show.
func (b *bench) watch(ctx context.Context, p *project, length time.Duration) (longest time.Duration, err error) {
	for end := time.Now().Add(length); time.Now().Before(end) && err == nil; time.Sleep(300 * time.Millisecond) {
		mark, sent := rand.Text(), time.Now()
		if _, err := b.server.api(ctx, p, "events", map[string]string{"event_type": "probe", "mark": mark}); err != nil {
			return 0, err
		}
		err = await(ctx, func() (bool, error) {
			time.Sleep(200 * time.Millisecond) // asking counts towards the processor time
			reply, err := b.server.api(ctx, p, "query", map[string]any{
				"metrics": []string{"events"}, "dimensions": []string{"prop.mark"}, "filter": query.Is("event_type", "probe"),
				"begin": sent.Add(-time.Second).Format(time.RFC3339), "end": sent.Add(time.Minute).Format(time.RFC3339),
			})
			return bytes.Contains(reply, []byte(mark)), err
		})
		longest = max(longest, time.Since(sent))
	}
	return longest, err
}

// viewers sends its beacons to the project that is being looked at, on days that no question covers.
func (b *bench) viewers(ctx context.Context) (string, error) {
	const length, rate = 15 * time.Second, 2000
	cookie, err := b.signIn(ctx)
	if err != nil {
		return "", err
	}
	var all errgroup.Group
	var t *traffic
	all.Go(func() (err error) { t, err = b.sendBeacons(ctx, b.project, rate, length); return err })
	paths, end := []string{"", "/audience", "/content", "/members"}, time.Now().Add(length)
	loads := make([][]time.Duration, len(paths))
	for i, path := range paths {
		all.Go(func() (err error) {
			for began := time.Now(); began.Before(end) && err == nil; began = time.Now() {
				err = b.page(ctx, cookie, path)
				loads[i] = append(loads[i], time.Since(began))
			}
			return err
		})
	}
	longest, err := b.watch(ctx, b.project, length)
	if err := errors.Join(err, all.Wait()); err != nil {
		return "", err
	}
	return fmt.Sprintf("%d of %d beacons at %d a second refused, 99th percentile %.0f ms; events show within %.2f s; four viewers load a year's page in %.0f ms",
		t.refused.Load(), len(t.latencies), rate, t.percentile(0.99), longest.Seconds(), millis(median(slices.Concat(loads...)))), nil
}

// fill sends a community's history through the API.
func (b *bench) fill(ctx context.Context, p *project, options community.Options) error {
	for batch := range slices.Chunk(slices.Collect(community.New(options).History()), event.MaxBatchEvents) {
		if err := b.send(ctx, p, batch); err != nil {
			return err
		}
	}
	return b.server.settle(ctx, p)
}

func (b *bench) send(ctx context.Context, p *project, lines [][]byte) error {
	_, err := b.server.api(ctx, p, "events", json.RawMessage("["+string(bytes.Join(lines, []byte(",")))+"]"))
	return err
}

// busyDay goes on with the visitors of a million events, in a request for each event.
func (b *bench) busyDay(ctx context.Context) (string, error) {
	const events, length, rate = 1_000_000, 20 * time.Second, 50
	p, err := b.newProject(ctx, "busy")
	if err != nil {
		return "", err
	}
	now := time.Now().UnixMilli()
	today := event.StartOf(event.DayOf(now))
	line := func(n, at int64) []byte {
		visitor := n/8 - n*n%50 // visits overlap
		return fmt.Appendf(nil, `{"event_type":"page-view","event_id":"e%d","timestamp":%d,"visitor":"v%d","user":"u%d","url":"/post/%d"}`, n, at, visitor, visitor%40_000, n%5000)
	}
	for n := int64(0); n < events && err == nil; {
		var batch [][]byte
		for ; len(batch) < event.MaxBatchEvents; n++ {
			batch = append(batch, line(n, today+(now-today)*n/events))
		}
		err = b.send(ctx, p, batch)
	}
	if err := errors.Join(err, b.server.settle(ctx, p)); err != nil {
		return "", err
	}
	if _, err := b.watch(ctx, p, time.Second); err != nil { // the first patch reads the day's keys
		return "", err
	}
	b.rest(ctx)
	var sender errgroup.Group
	before, began := b.cpu(ctx), time.Now()
	sender.Go(func() (err error) {
		for n := range int64(length.Seconds() * rate) {
			time.Sleep(time.Until(began.Add(time.Duration(n) * time.Second / rate)))
			err = errors.Join(err, b.send(ctx, p, [][]byte{line(events+n, time.Now().UnixMilli())}))
		}
		return err
	})
	longest, err := b.watch(ctx, p, length)
	err = errors.Join(err, sender.Wait())
	return fmt.Sprintf("with %d events today and %d more a second, they show within %.2f s, for %.2f of a core in Turnout and PostgreSQL together",
		events, rate, longest.Seconds(), (b.cpu(ctx)-before).Seconds()/time.Since(began).Seconds()), err
}

// cpu gives the processor time that the server and PostgreSQL have used. Only Linux tells.
func (b *bench) cpu(ctx context.Context) (used time.Duration) {
	var pids []int
	_ = b.app.DB.Pool.QueryRow(ctx, "SELECT array_agg(pid) FROM pg_stat_activity").Scan(&pids)
	var postmaster int
	for _, pid := range pids {
		parent, own := processStat(pid)
		postmaster, used = max(postmaster, parent), used+own
	}
	_, ended := processStat(postmaster) // it inherits the time of connections that have closed
	_, server := processStat(b.server.process.Process.Pid)
	return used + ended + server
}

// processStat gives a process's parent, and the processor time of the process and its ended children.
func processStat(pid int) (parent int, used time.Duration) {
	stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	if fields := strings.Fields(string(stat)); len(fields) > 16 {
		parent, _ = strconv.Atoi(fields[3])
		for _, field := range fields[13:17] {
			ticks, _ := strconv.Atoi(field)
			used += time.Duration(ticks) * 10 * time.Millisecond
		}
	}
	return parent, used
}

// rest waits for the jobs that a start or an earlier trial has left, such as the deletion of its project.
func (b *bench) rest(ctx context.Context) {
	_ = await(ctx, func() (idle bool, err error) { // a trial that cannot wait is only slower
		err = b.app.DB.Pool.QueryRow(ctx, `
			SELECT NOT EXISTS (SELECT FROM river_job WHERE state IN ('available', 'running', 'scheduled'))
				AND NOT EXISTS (SELECT FROM pg_stat_progress_vacuum)`).Scan(&idle)
		return idle, err
	})
}

func (b *bench) smallProjects(ctx context.Context) (string, error) {
	const count, events = 200, 2000
	cookie, err := b.signIn(ctx)
	if err := errors.Join(err, b.server.stop()); err != nil {
		return "", err
	}
	if b.server, err = b.serve(ctx); err != nil {
		return "", err
	}
	var loads []time.Duration
	began := time.Now()
	for i := range count {
		p, err := b.newProject(ctx, fmt.Sprint("small-", i))
		if err != nil {
			return "", err
		}
		if err := b.fill(ctx, p, community.Options{Seed: uint64(i), Events: events, Days: month}); err != nil {
			return "", err
		}
	}
	filled := time.Since(began)
	for i := range count {
		asked := time.Now()
		if _, err := b.server.call(ctx, fmt.Sprintf("/projects/small-%d?tz=Asia/Seoul", i), nil, "Cookie", cookie); err != nil {
			return "", err
		}
		loads = append(loads, time.Since(asked))
	}
	b.rest(ctx)
	before := b.cpu(ctx)
	time.Sleep(10 * time.Second)
	return fmt.Sprintf("%d projects of %d events fill in %.0f s; their first overviews take %.0f ms, %.0f at most; then the server holds %s and uses %.3f of a core",
		count, events, filled.Seconds(), millis(median(loads)), millis(slices.Max(loads)), b.server.memory("VmRSS"), (b.cpu(ctx)-before).Seconds()/10), nil
}
