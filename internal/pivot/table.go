package pivot

import (
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/turnout-analytics/turnout/internal/dashboard"
	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
)

// maxLevelRows bounds each level of a page's table.
const maxLevelRows = 2000

// Table has a level of rows for each thing that a report splits by.
type Table struct {
	Levels []string
	// Root has the totals.
	Root *Node
	// Size is the number of rows under the root.
	Size int
}

// Node is one row, with its subtotals.
type Node struct {
	dashboard.Row
	// Start is a bucket's, as the clock reads it.
	Start time.Time
	// Data is by metric.
	Data     []query.Datum
	Children []*Node
	// More is set where children have been left out.
	More bool

	// id is the value of a dimension, or the number of a bucket.
	id string
}

// path gives a row's id in each of its levels.
func (l *loader) path(result *query.Result, row query.Row) []string {
	if result.Query.Granularity == "" {
		return row.Keys
	}
	return append([]string{strconv.Itoa(dashboard.BucketAt(l.edges, row.Time.UnixMilli()))}, row.Keys...)
}

// pathKey joins by NUL, which no stored text holds.
func pathKey(path []string) string { return strings.Join(path, "\x00") }

// name gives the nodes of one level their labels.
func (l *loader) name(ctx context.Context, level string, nodes []*Node) error {
	if level == Time {
		for _, node := range nodes {
			bucket, _ := strconv.Atoi(node.id) // path wrote it
			node.Row, node.Start = l.buckets[bucket], event.Wall(l.edges[bucket], l.Period.Zone)
		}
		return nil
	}
	rows := make([]dashboard.Row, len(nodes))
	for i, node := range nodes {
		rows[i].Key = node.id
	}
	err := l.Label(ctx, level, rows)
	for i, node := range nodes {
		node.Row = rows[i]
	}
	return err
}

// nest gives the top values of each dimension under each row of the level before. With a top of query.MaxLimit it gives all.
func (l *loader) nest(ctx context.Context, levels []string, top int) (*Table, error) {
	total, err := l.Ask(ctx, l.query(nil))
	if err != nil {
		return nil, err
	}
	t := &Table{Levels: levels, Root: &Node{Data: total.Rows[0].Values}}
	parents := map[string]*Node{"": t.Root}
	var shown *query.Filter
	for depth, level := range levels {
		q := l.query(levels[:depth+1])
		if q.Filter = query.All(q.Filter, shown); depth == 0 {
			q.Limit = top
		}
		result, err := l.ask(ctx, q)
		if err != nil {
			return nil, err
		}
		parents = l.adopt(parents, result, level, top)
		nodes := slices.Collect(maps.Values(parents))
		if err := l.name(ctx, level, nodes); err != nil {
			return nil, err
		}
		// Only the rows that are shown need children. Without any that are left out, a filter would only cost time.
		if t.Size += len(nodes); level != Time && top < query.MaxLimit && (result.More || len(nodes) < len(result.Rows)) {
			shown = query.All(shown, among(level, nodes))
		}
	}
	return t, nil
}

// adopt hangs a level's rows under their parents, and gives them by path.
func (l *loader) adopt(parents map[string]*Node, result *query.Result, level string, top int) map[string]*Node {
	children := map[string]*Node{}
	for _, parent := range parents {
		parent.More = result.More
	}
	for _, row := range result.Rows {
		path := l.path(result, row)
		switch parent := parents[pathKey(path[:len(path)-1])]; {
		case parent == nil || level == Time && row.Time.UnixMilli() > l.Now:
		case level != Time && len(parent.Children) >= top || len(children) >= max(top, maxLevelRows):
			parent.More = true
		default:
			node := &Node{Data: row.Values, id: path[len(path)-1]}
			parent.Children, children[pathKey(path)] = append(parent.Children, node), node
		}
	}
	return children
}

// among passes the events that have one of the nodes' values.
func among(dimension string, nodes []*Node) *query.Filter {
	values := make([]string, len(nodes))
	for i, node := range nodes {
		values[i] = node.id
	}
	slices.Sort(values)
	return query.Is(dimension, slices.Compact(values)...)
}

// Walk visits the rows under the root, each before its children, with the rows that lead to it and then itself.
func (t *Table) Walk(visit func(trail []*Node)) { t.Root.walk(nil, visit) }

func (n *Node) walk(trail []*Node, visit func([]*Node)) {
	for _, child := range n.Children {
		longer := append(slices.Clip(trail), child)
		visit(longer)
		child.walk(longer, visit)
	}
}
