package druid

import (
	"context"
	"slices"
	"time"

	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/report"
)

func parseTimeBoundary(q node) runner {
	sel, bound := parseSelection(q, q.get("intervals")), q.get("bound")
	sel.granularity = granularity{zone: time.UTC}
	only := ""
	if bound.text() != "" {
		only = bound.oneOf("minTime", "maxTime")
	}
	return func(ctx context.Context, s *source) ([]any, error) {
		first, last, found, err := s.boundary(ctx, s.cut(sel))
		if !found {
			return nil, err
		}
		var bounds object
		if only != "maxTime" {
			bounds.add("minTime", stamp(first, time.UTC))
		}
		if only != "minTime" {
			bounds.add("maxTime", stamp(last, time.UTC))
		}
		return []any{result(bounds.values[0], bounds)}, nil
	}
}

// boundary gives the times of a frame's first and last event.
func (s *source) boundary(ctx context.Context, f frame) (first, last int64, found bool, err error) {
	if len(f.starts) == 0 {
		return 0, 0, false, nil
	}
	if f.filter == nil && slices.Equal(f.intervals, query.Turns{s.extent.Begin, s.extent.End}) {
		return s.extent.Begin, s.extent.End - 1, true, nil
	}
	answer, err := s.ask(ctx, f.query(nil, query.Aggregate{Function: query.Min, Of: query.Time}, query.Aggregate{Function: query.Max, Of: query.Time}))
	if err != nil {
		return 0, 0, false, err
	}
	values := answer.Rows[0].Values
	return int64(values[0].Number), int64(values[1].Number), !values[0].IsNull(), nil
}

func dataSourceMetadata(_ context.Context, s *source) ([]any, error) {
	if s.extent.End == s.extent.Begin {
		return nil, nil
	}
	last := stamp(s.extent.End-1, time.UTC)
	return []any{result(last, objectOf("maxIngestedEventTime", last))}, nil
}

// segmentID names the one segment that a project appears as.
func segmentID(slug string) string { return slug + "_events" }

type segmentMetadata struct {
	selection
	analyses []string
	// only has the columns to describe, and is nil for all.
	only []string
}

func parseSegmentMetadata(q node) runner {
	q.skip("merge", "lenientAggregatorMerge", "aggregatorMergeStrategy", "usingDefaultInterval", "granularity")
	m := &segmentMetadata{intervals: parseIntervals(q.get("intervals")), granularity: granularity{zone: time.UTC}}
	analyses := q.get("analysisTypes")
	if !analyses.given() {
		m.analyses = []string{"cardinality", "interval", "minmax"}
	}
	for _, analysis := range analyses.list() {
		m.analyses = append(m.analyses, analysis.oneOf("cardinality", "interval", "minmax", "timestampSpec", "queryGranularity", "aggregators", "rollup"))
	}
	if include := q.get("toInclude"); include.get("type").oneOf("all", "none", "list") != "all" {
		m.only = []string{}
		for _, name := range include.get("columns").list() {
			m.only = append(m.only, name.text())
		}
	}
	return m.run
}

// wanted gives a value if its analysis was asked for, and else nil.
func (m *segmentMetadata) wanted(analysis string, value any) any {
	if slices.Contains(m.analyses, analysis) {
		return value
	}
	return nil
}

func (m *segmentMetadata) run(ctx context.Context, s *source) ([]any, error) {
	f := s.cut(m.selection)
	if len(f.starts) == 0 {
		return nil, nil
	}
	count, err := s.ask(ctx, f.query(nil, rowCount))
	if err != nil {
		return nil, err
	}
	rows := int64(count.Rows[0].Values[0].Number)
	all := append([]dimension{{timeColumn, timeColumn}}, s.listed()...)
	columns, err := s.withTypes(ctx, slices.DeleteFunc(all, func(d dimension) bool { return m.only != nil && !slices.Contains(m.only, d.name) }))
	if err != nil {
		return nil, err
	}
	var described object
	for _, c := range columns {
		description, err := m.describe(ctx, s, f, c, rows)
		if err != nil {
			return nil, err
		}
		described.add(c.name, description)
	}
	var intervals []any
	for span := range slices.Chunk(f.intervals, 2) {
		intervals = append(intervals, stamp(span[0], time.UTC)+"/"+stamp(span[1], time.UTC))
	}
	return []any{objectOf(
		"id", segmentID(s.Project.Slug), "intervals", m.wanted("interval", intervals), "columns", described, "size", 0, "numRows", rows,
		"aggregators", nil, "timestampSpec", nil, "queryGranularity", m.wanted("queryGranularity", objectOf("type", "none")), "rollup", m.wanted("rollup", false),
	)}, nil
}

func (m *segmentMetadata) describe(ctx context.Context, s *source, f frame, c typed, rows int64) (object, error) {
	var cardinality any
	var ends [2]any
	hasNulls, isText := false, c.kind == stringType
	if c.column != timeColumn {
		aggregates := []query.Aggregate{{Function: query.Count, Of: c.column}}
		if isText && slices.Contains(m.analyses, "cardinality") {
			aggregates = append(aggregates, query.Aggregate{Function: query.Distinct, Of: c.column})
		}
		counts, err := s.ask(ctx, f.query(nil, aggregates...))
		if err != nil {
			return object{}, err
		}
		values := counts.Rows[0].Values
		if hasNulls = int64(values[0].Number) < rows; len(values) > 1 {
			cardinality = int64(values[1].Number)
		}
		isText = isText && values[0].Number > 0
	}
	for i := 0; i < len(ends) && isText && slices.Contains(m.analyses, "minmax"); i++ {
		q := f.query([]string{c.column}, rowCount)
		q.Order, q.Limit = []query.Order{{By: c.column, Descending: i == 1}}, 1
		end, err := s.ask(ctx, q)
		if err != nil {
			return object{}, err
		}
		ends[i] = end.Rows[0].Keys[0]
	}
	return objectOf(
		"typeSignature", string(c.kind), "type", string(c.kind), "hasMultipleValues", false, "hasNulls", hasNulls, "size", 0,
		"cardinality", cardinality, "minValue", ends[0], "maxValue", ends[1], "errorMessage", nil,
	), nil
}

// Columns names a project's columns of text, and those of numbers.
func Columns(ctx context.Context, r *report.Report) (dimensions, metrics []string, err error) {
	texts, numbers, err := newSource(r).byType(ctx)
	return namesOf(texts), namesOf(numbers), err
}
