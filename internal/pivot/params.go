package pivot

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/turnout-analytics/turnout/internal/catalogue"
	"github.com/turnout-analytics/turnout/internal/dashboard"
	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
)

// Read gives the question in a URL, or the saved one where the URL has none.
//
//	m, d         metrics and dimensions, in order
//	fn, of       one more metric, as a function and its dimension
//	where        the filter, as JSON
//	by, as       the time unit and the shape
//	metric       the one that a chart shows
//	order, top   a column, with "-" before it for descending; how many values of each dimension
//	engine
func Read(p dashboard.Params, saved catalogue.Question) (q catalogue.Question, err error) {
	if p["m"] == nil && p["as"] == nil {
		return saved, nil
	}
	q = catalogue.Question{
		Metrics: p["m"], Dimensions: p["d"], Granularity: query.Granularity(p.Get("by")),
		Engine: query.Engine(p.Get("engine")), Shape: catalogue.Shape(p.Get("as")), Charted: p.Get("metric"),
	}
	if added := p.Get("fn") + ":" + p.Get("of"); p.Get("fn") != "" && !slices.Contains(q.Metrics, added) {
		q.Metrics = append(slices.Clip(q.Metrics), added)
	}
	if len(q.Metrics) > query.MaxMetrics || len(q.Dimensions) > query.MaxDimensions {
		return q, query.Refuse("a report has at most %d metrics and %d dimensions", query.MaxMetrics, query.MaxDimensions)
	}
	q.Order.By, q.Order.Descending = strings.CutPrefix(p.Get("order"), "-")
	if q.Top, err = strconv.Atoi(cmp.Or(p.Get("top"), "0")); err != nil {
		return q, query.Refuse("top %s is not a number", event.Quote(p.Get("top")))
	}
	if where := p.Get("where"); len(where) > catalogue.MaxFilterBytes {
		return q, query.Refuse("the filter takes %d bytes as JSON; the limit is %d", len(where), catalogue.MaxFilterBytes)
	}
	q.Filter, err = catalogue.ParseFilter(p.Get("where"))
	return q.Tidied(), err
}

// Without takes a question out of a URL, which leaves its range, zone and filters.
func Without(p dashboard.Params) dashboard.Params {
	return p.Without("m", "d", "fn", "of", "where", "by", "as", "metric", "order", "top", "engine", "saved")
}

// Write puts a question in a URL, in place of any other.
func Write(p dashboard.Params, q catalogue.Question) dashboard.Params {
	q = q.Tidied()
	p = Without(p).Set("m", q.Metrics...).Set("d", q.Dimensions...)
	if q.Order.Descending {
		q.Order.By = "-" + q.Order.By
	}
	for name, value := range map[string]string{
		"where": catalogue.FilterText(q.Filter), "by": string(q.Granularity), "as": string(cmp.Or(q.Shape, catalogue.Table)),
		"metric": q.Charted, "order": q.Order.By, "engine": string(q.Engine),
	} {
		if value != "" {
			p[name] = []string{value}
		}
	}
	if q.Top != 0 {
		p["top"] = []string{strconv.Itoa(q.Top)}
	}
	return p
}
