package scan

import (
	"context"
	"slices"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/segment"
)

// route is how a pass finds its rows in a bucket.
type route uint8

const (
	byEvents   route = iota // the table's rows in the bucket
	byStints                // the stints of the bucket's whole quarter hours
	byEdges                 // the table's rows in what byStints leaves at either end
	byCuts                  // the table's rows in the bucket, where that cuts the part
	bySessions              // all sessions, where it does not
	byVisits                // the visits that start in the bucket
	byMatch                 // those visits, each once for each group in which one of its rows in the table passes
)

// pass is one walk over one table. Aggregates that need the same walk share it.
type pass struct {
	route route
	table segment.Table
	// test is the query's filter, which the branches share.
	test     *test
	branches []*branch
}

// branch is the aggregates that have one condition of their own.
type branch struct {
	// where is nil where the table settles it.
	where      *query.Filter
	test       *test
	aggregates []int
	// matches is set where each row stands for its visit.
	matches bool
}

// job is a grouped aggregation over buckets.
type job struct {
	*scanner
	edges []int64
	keys  []*field
	// filter applies to all aggregates, and so does limit, a test on the keys.
	filter *query.Filter
	limit  *test
	// scopes are those of the keys and of the filter's dimensions.
	scopes []query.Scope
	gate   *gate
	marks  *test

	passes []*pass
	// wholePasses are those for a part that lies within one bucket.
	wholePasses      []*pass
	makers           []func() tally
	readsEachRow     bool // some aggregate does
	readsTimes       bool // some aggregate or field does
	readsSessions    bool // likewise
	mostCombinations int
	length           int // the slot of a session's length
}

func (s *scanner) job(edges []int64, keys []*field, filter *query.Filter) *job {
	j := &job{scanner: s, edges: edges, keys: keys, filter: filter, scopes: scopesOf(filter)}
	for _, key := range keys {
		j.scopes = append(j.scopes, key.scope)
	}
	// Numbering groups by their codes saves hashing each row, and costs a walk over all of them in each bucket.
	rows := s.events() / (len(edges) - 1) / 2
	if filter != nil {
		rows /= 8
	}
	j.mostCombinations = min(max(rows, 256), 1<<22)
	return j
}

func (s *scanner) events() int { return eventsOf(s.parts) }

func (s *scanner) eventsIn(edges []int64) int {
	first, last := overlapping(s.parts, edges[0], edges[len(edges)-1])
	return eventsOf(s.parts[first:last])
}

func eventsOf(parts []*segment.Part) (n int) {
	for _, part := range parts {
		n += part.Events()
	}
	return n
}

func scopesOf(filter *query.Filter) (scopes []query.Scope) {
	for _, name := range filter.Dimensions() {
		scopes = append(scopes, scopeOf(name))
	}
	return scopes
}

func within(scopes []query.Scope, allowed ...query.Scope) bool {
	return !slices.ContainsFunc(scopes, func(s query.Scope) bool { return !slices.Contains(allowed, s) })
}

// add has the job work out an aggregate over events or visits. It takes the rows that like would take.
func (j *job) add(ctx context.Context, a, like query.Aggregate) error {
	maker, err := j.tallies(ctx, a, newGrouper(j.keys, j.mostCombinations))
	if err != nil {
		return err
	}
	j.makers = append(j.makers, maker)
	if t, isTotal := maker().(*total); !isTotal || t.of != nil && t.known {
		j.readsEachRow = true
	}
	j.readsTimes = j.readsTimes || a.IsText()
	j.readsSessions = j.readsSessions || a.Over == query.Visits

	scopes := slices.Concat(j.scopes, scopesOf(a.Where))
	stintsSuffice := within(scopes, query.SessionScope, query.MemberScope)
	// A session that has any row that passes can stand for its rows, where they all fall in one group.
	sessionsSuffice := !slices.ContainsFunc(j.keys, func(key *field) bool { return key.scope != query.SessionScope })
	ofPersons := like.Function == query.Distinct && (like.Of == query.Person || like.Of == query.ActiveUser)
	switch {
	case a.Over == query.Visits && sessionsSuffice && within(scopesOf(a.Where), query.SessionScope):
		return j.addPass(ctx, byVisits, segment.Sessions, a.Where)
	case a.Over == query.Visits:
		j.use(segment.Sessions)
		if j.length = j.slot(query.Length); stintsSuffice {
			return j.addPass(ctx, byMatch, segment.Stints, a.Where)
		}
		return j.addEventPasses(ctx, byMatch, a.Where)
	case stintsSuffice && ofPersons:
		if slices.ContainsFunc(j.edges, func(t int64) bool { return t%event.Quarter != 0 }) {
			if err := j.addEventPasses(ctx, byEdges, a.Where); err != nil {
				return err
			}
		}
		return j.addPass(ctx, byStints, segment.Stints, a.Where)
	case sessionsSuffice && ofPersons && (a.Where == nil || a.Where.Dimension == query.IsNew || a.Where.Dimension == query.IsReturning):
		if err := j.addEventPasses(ctx, byCuts, a.Where); err != nil {
			return err
		}
		return j.addPass(ctx, bySessions, segment.Sessions, a.Where)
	default:
		return j.addEventPasses(ctx, byEvents, a.Where)
	}
}

func (j *job) addEventPasses(ctx context.Context, route route, where *query.Filter) error {
	for kind := range event.Kinds {
		if err := j.addPass(ctx, route, segment.Table(kind), where); err != nil {
			return err
		}
	}
	return nil
}

// addPass has the latest aggregate take the rows of one table.
func (j *job) addPass(ctx context.Context, route route, table segment.Table, where *query.Filter) error {
	own, err := j.compile(ctx, where, table, false)
	if err != nil || own == never {
		return err
	}
	if own == nil {
		where = nil
	} else {
		j.readsEachRow = true
	}
	i := slices.IndexFunc(j.passes, func(p *pass) bool { return p.route == route && p.table == table })
	if i < 0 {
		common, err := j.filterFor(ctx, table)
		if common = allOf(j.limit, common); err != nil || common == never {
			return err
		}
		j.use(table)
		i, j.passes = len(j.passes), append(j.passes, &pass{route: route, table: table, test: common})
	}
	p := j.passes[i]
	b := slices.IndexFunc(p.branches, func(b *branch) bool { return b.where == where })
	if b < 0 {
		b, p.branches = len(p.branches), append(p.branches, &branch{where: where, test: own, matches: route == byMatch})
	}
	p.branches[b].aggregates = append(p.branches[b].aggregates, len(j.makers)-1)
	return nil
}

// filterFor gives the job's filter for a table. A session passes where any of its events does.
func (j *job) filterFor(ctx context.Context, table segment.Table) (*test, error) {
	switch scopes := scopesOf(j.filter); {
	case table != segment.Sessions || within(scopes, query.SessionScope):
		return j.common(ctx, table)
	case within(scopes, query.SessionScope, query.MemberScope):
		return j.marked(ctx, []segment.Table{segment.Stints})
	default:
		return j.marked(ctx, eventTables())
	}
}

// joinPasses sets wholePasses. In a whole part every route that reads a table reads all of its rows, so they share one walk.
func (j *job) joinPasses() {
	for _, p := range j.passes {
		i := slices.IndexFunc(j.wholePasses, func(other *pass) bool {
			return other.table == p.table && (other.route == byVisits) == (p.route == byVisits)
		})
		switch {
		case p.route == byEdges || p.route == byCuts:
		case i < 0:
			j.wholePasses = append(j.wholePasses, &pass{p.route, p.table, p.test, p.branches})
		default:
			j.wholePasses[i].branches = slices.Concat(j.wholePasses[i].branches, p.branches)
		}
	}
}
