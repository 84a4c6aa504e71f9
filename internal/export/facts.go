package export

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/tablefile"
)

// facts is the table of events as they count: without repeats, stitched, and with every dimension.
const facts = "facts"

// factFields gives what a listing is asked for, and the column of each.
func factFields() (names []string, columns []tablefile.Column) {
	names = slices.Concat(query.SessionFields, query.EventFields)
	counts := map[string]bool{}
	for _, d := range query.Dimensions {
		names, counts[d.Name] = append(names, d.Name), d.Counts
	}
	for _, name := range names {
		column := tablefile.Column{Name: strings.ReplaceAll(name, ".", "_")} // SQL would need quotes for a dot
		if name == query.SessionStart {
			column.Kind = tablefile.Instant
		} else if name == query.Session || counts[name] || strings.HasSuffix(name, "_ms") {
			column.Kind = tablefile.Integer
		}
		columns = append(columns, column)
	}
	return names, columns
}

// facts reads one version of the project throughout.
func (x *Exporter) facts() *source {
	names, fixed := factFields()
	columns := slices.Concat(tablefile.Columns(tablefile.Instant, "timestamp"), fixed, tablefile.Columns(tablefile.Object, "member_traits", "properties"))
	return &source{columns: columns, each: func(ctx context.Context, visit visitor) error {
		r, err := x.Reporter.Open(ctx, x.Project)
		if err != nil {
			return err
		}
		defer r.Close(ctx)
		traits := slices.DeleteFunc(r.Discovered(), func(name string) bool {
			return !strings.HasPrefix(name, query.MemberPrefix) || slices.Contains(names, name)
		})
		period := query.Period{Begin: event.StartOf(x.First), End: event.StartOf(x.Last + 1), Zone: x.Project.Zone}
		var row []tablefile.Cell
		var pairs []event.Pair
		return r.Rows(ctx, query.Listing{Period: period, Columns: slices.Concat(names, traits), Own: true}, func(fact *query.Listed) error {
			row, pairs = append(row[:0], tablefile.NumberCell(fact.Time)), pairs[:0]
			for i, column := range fixed {
				row = append(row, factCell(column.Kind, fact.Values[i]))
			}
			for i, value := range fact.Values[len(fixed):] {
				pairs = withPrefixed(pairs, query.MemberPrefix, event.Pair{Name: traits[i], Value: value})
			}
			row, pairs = append(row, objectCell(pairs)), pairs[:0]
			for _, own := range fact.Own {
				pairs = withPrefixed(pairs, query.PropertyPrefix, own)
			}
			row = append(row, objectCell(pairs))
			return visit(event.DayOf(fact.Time), row)
		})
	}}
}

func factCell(kind tablefile.Kind, text string) tablefile.Cell {
	if kind == tablefile.Text || text == "" {
		return tablefile.TextCell(text)
	}
	n, err := strconv.ParseInt(text, 10, 64)
	return tablefile.Cell{Number: n, Given: err == nil}
}

// withPrefixed adds a pair that has a value and a prefix, less the prefix.
func withPrefixed(pairs []event.Pair, prefix string, pair event.Pair) []event.Pair {
	if name, has := strings.CutPrefix(pair.Name, prefix); has && pair.Value != "" {
		return append(pairs, event.Pair{Name: name, Value: pair.Value})
	}
	return pairs
}
