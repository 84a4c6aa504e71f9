package community

import (
	"errors"

	"github.com/turnout-analytics/turnout/internal/catalogue"
	"github.com/turnout-analytics/turnout/internal/query"
)

// Define replaces a project's definitions with the metrics, filters, reports and board that suit the community.
func Define(d *catalogue.Definitions) error {
	*d = catalogue.Definitions{}
	var failures []error
	try := func(err error) { failures = append(failures, err) }
	for dimension, label := range map[string]string{
		"prop.item": "Item", "prop.price": "Price", "prop.quantity": "Quantity", "prop.via": "Shared by way of", "prop.characters": "Comment length",
	} {
		try(d.SetLabel(dimension, label))
	}
	purchases := query.Is("event_type", "purchase")
	for _, formula := range []catalogue.Formula{
		{Label: "Revenue", Description: "The prices of purchases, added up.", Function: "sum", Dimension: "prop.price", Filter: purchases},
		{Label: "Buyers", Description: "Different members who bought something.", Function: "distinct", Dimension: "user", Filter: purchases},
		{Label: "Revenue per buyer", Function: catalogue.Quotient, Dividend: "revenue", Divisor: "buyers"},
		{Label: "Comments", Function: catalogue.Events, Filter: query.Is("event_type", "comment"), Column: true},
		{Label: "Like rate", Description: "Likes for each view.", Function: catalogue.Quotient, Dividend: "likes", Divisor: "views", Percent: true},
	} {
		try(d.SaveMetric(catalogue.CustomMetric{Name: d.NameFor(formula.Label), Formula: formula}))
	}
	try(d.SaveFilter(&catalogue.SavedFilter{Name: "Paying members on phones", Filter: query.All(query.Is("member.plan", "paid"), query.Is("device", "Mobile"))}))
	try(d.SaveFilter(&catalogue.SavedFilter{Name: "Visitors from abroad", Filter: query.Not(query.Is("country", "KR", ""))}))

	type names = []string
	board := catalogue.Board{Name: "Shop and community"}
	for _, pinned := range []struct {
		name string
		wide bool
		catalogue.Question
	}{
		{"Sales in short", true, catalogue.Question{Metrics: names{"revenue", "buyers", "revenue_per_buyer", "comments", "like_rate"}}},
		{"Revenue per buyer by item", false, catalogue.Question{Metrics: names{"revenue_per_buyer", "revenue", "buyers"}, Dimensions: names{"prop.item"}, Shape: catalogue.Bar}},
		{"Weekly revenue by item", false, catalogue.Question{Metrics: names{"revenue"}, Dimensions: names{"prop.item"}, Granularity: query.Weekly, Shape: catalogue.Bar}},
		{"Engagement by category and video", true, catalogue.Question{Metrics: names{"views", "viewers", "comments", "like_rate"}, Dimensions: names{"category", "content"}, Top: 10}},
		{"Views by device", false, catalogue.Question{Metrics: names{"views"}, Dimensions: names{"device"}, Granularity: query.Daily, Shape: catalogue.Line}},
		{"Like rate by category and device", false, catalogue.Question{Metrics: names{"like_rate"}, Dimensions: names{"category", "device"}, Shape: catalogue.Heat}},
	} {
		report := catalogue.SavedReport{Name: pinned.name, Question: pinned.Question}
		try(d.SaveReport(&report))
		board.Pins = append(board.Pins, catalogue.Pin{Report: report.ID, Wide: pinned.wide})
	}
	try(d.SaveBoard(&board))
	return errors.Join(failures...)
}
