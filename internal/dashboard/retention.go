package dashboard

import (
	"context"
	"math"

	"github.com/turnout-analytics/turnout/internal/query"
)

// gridSteps is how many buckets after its debut a cohort is followed on the page. A download has them all.
const gridSteps = 31

// askCohorts gives the cohorts that have begun, and the edges of all buckets.
func (v *View) askCohorts(ctx context.Context) (cohorts []query.Cohort, edges []int64, err error) {
	if v.cohorts == nil {
		if v.cohorts, err = v.Source.Retention(ctx, v.Period, v.Unit, v.filter); err != nil {
			return nil, nil, err
		}
	}
	edges, err = v.Period.Edges(v.Unit)
	return v.cohorts[:max(0, min(BucketAt(edges, v.Now)+1, len(v.cohorts)))], edges, err
}

func (v *View) stepLabel(step int) string { return v.Words.T("step."+string(v.Unit), "N", step) }

// loadCohorts has a row for each cohort: its size, and then the share that was active in each later bucket.
func (v *View) loadCohorts(ctx context.Context, f *Figure) error {
	cohorts, edges, err := v.askCohorts(ctx)
	if err != nil {
		return err
	}
	if _, err := v.Buckets(f, v.Period, v.Unit); err != nil {
		return err
	}
	f.Rows = f.Rows[:len(cohorts)]
	values, best := make([]float64, len(cohorts)), 0.0
	for i, cohort := range cohorts {
		values[i] = float64(cohort.Returned[0])
	}
	f.addColumn(Column{Label: v.Words.T("dashboard.cohort_size")}, values)
	for step := 1; step < len(cohorts) && (step <= gridSteps || f.Extent == Whole); step++ {
		values = values[:len(cohorts)-step] // later cohorts have not come this far
		for i := range values {
			values[i] = float64(cohorts[i].Returned[step]) / float64(cohorts[i].Returned[0])
			if step == 1 && values[i] > best {
				best, f.Point = values[i], v.Words.T("point.cohorts", "Name", f.Rows[i].Label, "Share", v.Words.Percent(values[i]), "Step", v.stepLabel(1))
			}
		}
		f.addColumn(Column{Label: v.stepLabel(step), Format: query.Rate, Unfinished: v.unfinished(edges)}, values)
	}
	return nil
}

// loadReturns gives the share of all cohorts together that was active at each step.
func (v *View) loadReturns(ctx context.Context, f *Figure) error {
	cohorts, edges, err := v.askCohorts(ctx)
	if err != nil {
		return err
	}
	f.Heads = []string{v.Words.T("unit." + string(v.Unit))}
	column := Column{Label: v.Words.T("dashboard.returned"), Format: query.Rate}
	share := func(cohorts []query.Cohort, step int) float64 {
		returned, size := 0, 0
		for _, cohort := range cohorts {
			returned, size = returned+cohort.Returned[step], size+cohort.Returned[0]
		}
		return float64(returned) / float64(size)
	}
	var shares []float64
	for step := 1; step < len(cohorts); step++ { // step 0 is always everyone, and would flatten the rest
		// A bucket that is still running would pull the curve down, so it counts only where no other does.
		n := share(cohorts[:len(cohorts)-step-v.unfinished(edges)], step)
		if math.IsNaN(n) {
			if n = share(cohorts[:len(cohorts)-step], step); math.IsNaN(n) {
				break
			}
			column.Unfinished++
		}
		label := v.stepLabel(step)
		shares, f.Rows = append(shares, n), append(f.Rows, Row{Key: label, Label: label, Tick: label})
	}
	f.addColumn(column, shares)
	if finished := shares[:len(shares)-column.Unfinished]; len(finished) > 0 {
		f.Point = v.Words.T("point.returns", "Share", v.Words.Percent(finished[0]), "Step", v.stepLabel(1))
		if last := len(finished); last > 1 {
			f.Point += " " + v.Words.T("point.returns_later", "Share", v.Words.Percent(finished[last-1]), "Step", v.stepLabel(last))
		}
	}
	return nil
}
