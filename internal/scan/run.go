package scan

import (
	"context"
	"fmt"
	"math"
	"runtime/debug"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// emitter takes one bucket's values, by aggregate and group. They hold only during the call.
type emitter func(bucket int, groups *grouper, values [][]float64) error

// run works the job out on all cores. It never calls emit from two of them at once. Nothing that emit has grown outlasts it.
func (j *job) run(ctx context.Context, emit emitter) error {
	if len(j.passes) == 0 {
		return nil
	}
	if j.wholePasses == nil {
		j.joinPasses()
	}
	defer j.budget.stage()()
	read := j.Source.SparingReader(j.parts, j.columns, j.needless())
	workers := make([]*worker, j.workersFor(j.work()))
	for i := range workers {
		workers[i] = j.worker(read)
	}
	if buckets := len(j.edges) - 1; buckets >= 4*len(workers) {
		return j.shareBuckets(ctx, workers, emit)
	}
	return j.shareParts(ctx, workers, emit)
}

// work gives about how many rows the job reads. Plain totals come from running sums, and so read only the ends of each run.
func (j *job) work() int {
	rows := j.eventsIn(j.edges)
	if len(j.scopes) > 0 || j.readsEachRow {
		return rows
	}
	return min(rows, rows/64+64*len(j.edges))
}

// shareBuckets gives each worker whole buckets, so that there is nothing to merge.
func (j *job) shareBuckets(ctx context.Context, workers []*worker, emit emitter) error {
	var emitting sync.Mutex
	inTurn := func(bucket int, groups *grouper, values [][]float64) error {
		emitting.Lock()
		defer emitting.Unlock()
		return emit(bucket, groups, values)
	}
	buckets := len(j.edges) - 1
	// Neighbouring buckets share parts, so a worker takes a run of them.
	length := max(buckets/(16*len(workers)), 1)
	return share(ctx, workers, (buckets+length-1)/length, func(ctx context.Context, w *worker, task int) error {
		clear(w.views)
		first, _ := overlapping(j.parts, j.edges[task*length], math.MaxInt64)
		for bucket := task * length; bucket < min((task+1)*length, buckets); bucket++ {
			begin, end := j.edges[bucket], j.edges[bucket+1]
			for first < len(j.parts) && j.parts[first].Start()+int64(j.parts[first].Last) < begin {
				w.views[first], first = nil, first+1
			}
			for part := first; part < len(j.parts) && j.parts[part].Start() < end; part++ {
				if err := w.scan(ctx, part, begin, end); err != nil {
					return err
				}
			}
			if err := w.finish(bucket, inTurn); err != nil {
				return err
			}
		}
		return nil
	})
}

// shareParts has the workers split each bucket's parts.
func (j *job) shareParts(ctx context.Context, workers []*worker, emit emitter) error {
	for bucket := range len(j.edges) - 1 {
		begin, end := j.edges[bucket], j.edges[bucket+1]
		first, last := overlapping(j.parts, begin, end)
		err := share(ctx, workers, last-first, func(ctx context.Context, w *worker, task int) error {
			return w.scan(ctx, first+task, begin, end)
		})
		for _, other := range workers[1:] {
			if err == nil {
				err = workers[0].absorb(other)
			}
		}
		if err == nil {
			err = workers[0].finish(bucket, emit)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// share has the workers take numbered tasks in order until none is left or one fails.
func share[W any](ctx context.Context, workers []W, tasks int, do func(ctx context.Context, w W, task int) error) error {
	workers = workers[:max(min(len(workers), tasks), 1)]
	var next atomic.Int64
	next.Store(int64(len(workers)))
	work := func(w W, task int) (err error) {
		defer func() {
			// Nothing above this goroutine could keep a fault in one query from ending the server.
			if fault := recover(); fault != nil {
				err = fmt.Errorf("scan: %v\n%s", fault, debug.Stack())
			}
			if err != nil {
				next.Store(int64(tasks))
			}
		}()
		for ; task < tasks && err == nil; task = int(next.Add(1) - 1) {
			err = do(ctx, w, task)
		}
		return err
	}
	var others errgroup.Group
	for i, w := range workers[1:] {
		others.Go(func() error { return work(w, i+1) })
	}
	err := work(workers[0], 0)
	if failed := others.Wait(); err == nil {
		err = failed
	}
	return err
}
