package scan

import (
	"context"

	"github.com/turnout-analytics/turnout/internal/segment"
)

// marked gives the test that passes the sessions of which any row in the tables passes the job's filter.
func (j *job) marked(ctx context.Context, tables []segment.Table) (*test, error) {
	if j.marks != nil {
		return j.marks, nil
	}
	tests := make([]*test, len(tables))
	for i, table := range tables {
		var err error
		if tests[i], err = j.common(ctx, table); err != nil {
			return nil, err
		}
		j.use(table)
	}
	marker := &judge{keyOf("marks", j.filter), func(b *block) *verdict {
		sessions := b.view.Rows[segment.Sessions]
		v := &verdict{passes: make([]uint8, sessions), last: make([]uint32, sessions)}
		for i, table := range tables {
			_ = b.each(table, 0, b.view.Rows[table], tests[i], func() error { // only the visit can fail
				last, times := v.last, b.column(b.timeSlot[table])
				for i, session := range b.sessions()[:len(times)] {
					last[session] = max(last[session], times[i]+1)
				}
				return nil
			})
		}
		for session, last := range v.last {
			v.passes[session] = uint8(min(last, 1))
		}
		return v
	}}
	j.marks = &test{share: 0.5, apart: func(b *block) {
		verdict := marker.verdict(b)
		b.view.last = verdict.last
		b.narrow(b.sessions(), verdict.passes)
	}}
	return j.marks, nil
}
