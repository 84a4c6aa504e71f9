package dashboard

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/turnout-analytics/turnout/internal/query"
)

// Position writes a place in a piece of content, as a player does.
func Position(milliseconds int64) string {
	s := milliseconds / 1000
	if s >= 3600 {
		return fmt.Sprintf("%d:%02d:%02d", s/3600, s/60%60, s%60)
	}
	return fmt.Sprintf("%d:%02d", s/60, s%60)
}

// loadCurve has a row for each hundredth of a piece of content.
func (v *View) loadCurve(ctx context.Context, f *Figure) error {
	curve, err := v.Source.Curve(ctx, v.Params.Get("id"), v.Period, v.filter)
	if err != nil {
		return err
	}
	shares := curve.Shares()
	for step := range shares {
		at := Position(curve.Length * int64(step) / query.CurveSteps)
		f.Rows = append(f.Rows, Row{Key: strconv.Itoa(step), Label: fmt.Sprintf("%s (%d%%)", at, step), Tick: at})
	}
	f.Heads = []string{v.Words.T("dashboard.position")}
	f.addColumn(Column{Label: v.Words.T("dashboard.covered"), Format: query.Rate}, shares)
	f.Point = v.Words.T("point.curve", "Share", v.Words.Percent(curve.CompletionRate().Number), "Count", curve.Plays)
	if half := slices.IndexFunc(shares, func(share float64) bool { return share < 0.5 }); half > 0 {
		f.Point += " " + v.Words.T("point.curve_half", "At", f.Rows[half].Tick)
	}
	return nil
}
