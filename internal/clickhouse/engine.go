package clickhouse

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/scan"
	"github.com/turnout-analytics/turnout/internal/segment"
	"github.com/turnout-analytics/turnout/internal/store"
	"github.com/turnout-analytics/turnout/models"
)

// mostCarried is how many rows of parts that have no copy yet a query takes along.
// Without that, live traffic would keep every question about today from ClickHouse.
const mostCarried = 20_000

// Engine answers about one version of a project. It is safe for concurrent use.
type Engine struct {
	Cluster  *Cluster
	Project  int32
	Version  *store.Version
	Segments scan.Engine

	loading sync.Mutex
	copies  map[int64]models.Copy
}

// Run works out a plan's aggregates. Whatever its error, the segments can answer instead.
func (e *Engine) Run(ctx context.Context, plan *query.Plan) (cells *query.Cells, err error) {
	defer func() { e.Cluster.note(ctx, err) }()
	if slices.ContainsFunc(plan.Aggregates, func(a query.Aggregate) bool { return a.Over == query.Members }) {
		return nil, errUnsupported
	}
	for _, s := range e.Cluster.shards {
		if err := s.ready(ctx); err != nil {
			return nil, err
		}
	}
	q := &question{Engine: e, plan: plan, recipes: e.Segments.Recipes(plan.Period), ids: map[int64]int64{}}
	defer q.recipes.Close()
	if err := q.nameParts(ctx); err != nil {
		return nil, err
	}
	statements, err := q.statements(ctx)
	if err != nil {
		return nil, err
	}
	if err := q.ask(ctx, statements); err != nil {
		return nil, err
	}
	return q.merge(ctx, statements)
}

func (e *Engine) recorded(ctx context.Context) (_ map[int64]models.Copy, err error) {
	e.loading.Lock()
	defer e.loading.Unlock()
	if e.copies == nil {
		e.copies, err = e.Version.Copies(ctx)
	}
	return e.copies, err
}

// question is one plan on its way to the shards.
type question struct {
	*Engine
	plan    *query.Plan
	recipes *scan.Recipes
	// ids has the id that each part's rows go by. For a carried part that is its own, which is far below any copy's.
	ids map[int64]int64
	// stored lists the copies that are read, and rows is how many they should have.
	stored []int64
	rows   int64
	// carried and masked are nil where there is nothing to put in them.
	carried, masked *external
}

func (q *question) nameParts(ctx context.Context) error {
	copies, err := q.recorded(ctx)
	if err != nil {
		return err
	}
	var carried []*segment.Part
	var carriedRows int64
	for _, part := range q.recipes.Parts() {
		if c, copied := copies[part.ID]; copied {
			q.ids[part.ID], q.stored, q.rows = c.ID, append(q.stored, c.ID), q.rows+rowsOf(part)
		} else {
			q.ids[part.ID], carried, carriedRows = part.ID, append(carried, part), carriedRows+rowsOf(part)
		}
		q.mask(part)
	}
	if carriedRows > mostCarried {
		return errBehind
	}
	if len(carried) == 0 && len(q.stored) > 0 {
		return nil
	}
	q.carried = q.external("carried", structure())
	return q.Cluster.encode(ctx, q.Version, carried, q.ids, q.carried.own, func(int) error { return nil })
}

func (q *question) mask(part *segment.Part) {
	for session := range uint32(8 * len(part.Mask)) {
		if !part.Superseded(session) {
			continue
		}
		if q.masked == nil {
			q.masked = q.external("masked", "copy Int64, session UInt32")
		}
		q.masked.shared = put32(put64(q.masked.shared, q.ids[part.ID]), session)
	}
}

func (q *question) external(name, structure string) *external {
	return &external{name: name, structure: structure, own: make([][]byte, len(q.Cluster.shards))}
}

// ask runs the statements on all shards, and then counts the rows of the copies. A recorded copy can only
// lose rows, so if all are there afterwards, the statements saw them all.
func (q *question) ask(ctx context.Context, statements []*statement) error {
	c, check := q.Cluster, q.statement("")
	named := check.among("copy", "Int64", q.stored)
	// A reply is held as bytes and as numbers, and the cells need room too.
	most := q.Segments.Memory / int64(4*len(c.shards)*len(statements))
	var rows atomic.Int64
	err := c.eachShard(ctx, func(ctx context.Context, s *shard) error {
		var running errgroup.Group
		running.SetLimit(4)
		for _, st := range statements {
			running.Go(func() (err error) {
				st.replies[s.index], err = s.numbers(ctx, st.sql(c.table(q.Project, s)), st.tables, most)
				return err
			})
		}
		if err := running.Wait(); err != nil {
			return err
		}
		count := "SELECT toInt64(0)" // which still tells ClickHouse from another server that answers 200
		if len(q.stored) > 0 {
			count = "SELECT toInt64(count()) FROM " + c.table(q.Project, s) + " WHERE " + named
		}
		counts, err := s.numbers(ctx, count, check.tables, mostReply)
		if err != nil || len(counts) != 1 {
			return cmp.Or(err, fmt.Errorf("%s gave %d counts for one", s, len(counts)))
		}
		rows.Add(counts[0])
		return nil
	})
	if err == nil && rows.Load() != q.rows {
		return fmt.Errorf("%w: found %d of %d", errLostRows, rows.Load(), q.rows)
	}
	return err
}
