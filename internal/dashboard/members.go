package dashboard

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
)

// loadActives gives, for each day, the users active on it, in its calendar week and in its calendar month.
func (v *View) loadActives(ctx context.Context, f *Figure) error {
	days, err := v.Buckets(f, v.Period, query.Daily)
	if err != nil {
		return err
	}
	// Weeks and months are counted whole, even where the range cuts them.
	zone := v.Period.Zone
	first, last := event.Wall(v.Period.Begin, zone), event.Wall(v.Period.End-1, zone)
	whole := map[query.Granularity]query.Period{
		query.Daily:   v.Period,
		query.Weekly:  query.Days(first.AddDate(0, 0, -fromMonday(first)), last.AddDate(0, 0, 6-fromMonday(last)), zone),
		query.Monthly: query.Days(first.AddDate(0, 0, 1-first.Day()), last.AddDate(0, 0, 1-last.Day()).AddDate(0, 1, -1), zone),
	}
	var means []string
	for _, unit := range []query.Granularity{query.Daily, query.Weekly, query.Monthly} {
		result, err := v.Ask(ctx, query.Query{Metrics: f.Metrics, Period: whole[unit], Granularity: unit})
		if err != nil {
			return err
		}
		edges, _ := whole[unit].Edges(unit) // the query had the same
		column, counts := Column{Label: v.Words.T("active." + string(unit))}, firstValues(result)
		var values, finished []float64
		for _, day := range days[:max(0, min(BucketAt(days, v.Now)+1, len(days)-1))] {
			bucket := BucketAt(edges, day)
			if values = append(values, counts[bucket]); edges[bucket+1] > v.Now {
				column.Unfinished++
			} else {
				finished = append(finished, counts[bucket])
			}
		}
		f.addColumn(column, values)
		if len(finished) == 0 {
			finished = values
		}
		means = append(means, v.Words.Number(math.Round(sum(finished)/float64(len(finished)))))
	}
	f.Point = v.Words.T("point.actives", "Day", means[0], "Week", means[1], "Month", means[2])
	return nil
}

func sum(values []float64) (total float64) {
	for _, n := range values {
		total += n
	}
	return total
}

func (v *View) loadMoves(ctx context.Context, f *Figure) error {
	moves, err := v.Source.Moves(ctx, strings.TrimPrefix(f.Dimension, query.MemberPrefix), v.Period, v.filter)
	slices.SortStableFunc(moves, func(a, b query.Move) int { return b.Count - a.Count })
	f.Heads = []string{v.DimensionLabel(f.Dimension), v.Words.T("dashboard.name")}
	f.Columns = []Column{{Label: v.Words.T("dashboard.moves")}, {Label: v.Words.T("dashboard.share"), Format: query.Rate}}
	total := 0
	for _, move := range moves {
		total += move.Count
	}
	for _, move := range moves {
		label := v.ValueLabel(f.Dimension, move.From) + " → " + v.ValueLabel(f.Dimension, move.To)
		f.Rows = append(f.Rows, Row{Key: move.From + " → " + move.To, Label: label, Values: []float64{float64(move.Count), float64(move.Count) / float64(total)}})
	}
	if total > 0 {
		f.Point = v.Words.T("point.moves", "Count", total, "Name", f.Rows[0].Label)
	}
	return err
}

// loadPyramid has a row for each age, oldest first, and columns for the two commonest genders and for the rest.
func (v *View) loadPyramid(ctx context.Context, f *Figure) error {
	const gender = "member.gender"
	result, err := v.Ask(ctx, query.Query{Metrics: f.Metrics, Dimensions: []string{f.Dimension, gender}, Limit: query.MaxLimit})
	if err != nil {
		return err
	}
	genders, ages := map[string]float64{}, map[string][]float64{}
	for _, row := range result.Rows {
		genders[row.Keys[1]] += row.Values[0].Number
		ages[row.Keys[0]] = make([]float64, 3)
	}
	delete(genders, "")
	sides := slices.SortedFunc(maps.Keys(genders), func(a, b string) int { return cmp.Or(cmp.Compare(genders[b], genders[a]), strings.Compare(a, b)) })
	for _, usual := range []string{"female", "male"} {
		if !slices.Contains(sides, usual) {
			sides = append(sides, usual)
		}
	}
	sides = slices.Sorted(slices.Values(sides[:2]))
	for _, row := range result.Rows {
		column := slices.Index(sides, row.Keys[1])
		if column < 0 {
			column = 2
		}
		ages[row.Keys[0]][column] += row.Values[0].Number
	}
	f.Heads = v.Heads(f.Dimension)
	f.Columns = []Column{{Label: v.ValueLabel(gender, sides[0])}, {Label: v.ValueLabel(gender, sides[1])}, {Label: v.Words.T("dashboard.rest")}}
	largest, total := 0.0, sum(firstValues(result))
	for _, age := range slices.Backward(slices.Sorted(maps.Keys(ages))) {
		label := v.ValueLabel(f.Dimension, age)
		f.Rows = append(f.Rows, Row{Key: age, Label: label, Values: ages[age]})
		if n := sum(ages[age]); n > largest && age != "" {
			largest, f.Point = n, v.Words.T("point.pyramid", "Name", label, "Share", v.Words.Percent(n/total))
		}
	}
	return nil
}
