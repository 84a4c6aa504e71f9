package scan

import (
	"context"
	"slices"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/segment"
)

// changeRow is one row of Changes, with its value in the column that was asked for.
type changeRow struct {
	stamp
	kind          event.Kind
	user, content uint32
	code          uint32
	word          string // where the column has words
}

// eachChange visits the live rows of Changes in an era that have the column, in no set order.
func (e Engine) eachChange(ctx context.Context, in era, column string, visit func(*changeRow)) error {
	const table = segment.Changes
	parts := slices.DeleteFunc(slices.Clone(in.parts), func(p *segment.Part) bool { return !p.Has(column) })
	names := []string{
		column, segment.ChangeTime, segment.ChangeSeqHigh, segment.ChangeSeqLow,
		segment.ChangeKind, segment.ChangeUser, segment.ChangeContent, segment.ChangeSession,
	}
	var c changeRow
	return e.eachPart(ctx, parts, names, func(part *segment.Part, columns []*segment.Column) {
		own, times, high, low, kinds, users, contents, sessions := columns[0], columns[1], columns[2], columns[3], columns[4], columns[5], columns[6], columns[7]
		for row, code := range own.Codes[table] {
			if code == 0 || part.Superseded(sessions.At(table, row)) {
				continue
			}
			c = changeRow{
				stamp: stamp{part.Start() + int64(times.At(table, row)), segment.Wide(high.At(table, row), low.At(table, row))},
				kind:  event.Kind(kinds.At(table, row)), user: users.At(table, row), content: contents.At(table, row), code: code,
			}
			if own.Words != nil {
				c.word = own.Words[code]
			}
			if in.has(c.time) {
				visit(&c)
			}
		}
	})
}

// sessionRow is one row of Sessions.
type sessionRow struct {
	start, end int64
	code, who  uint32 // its values in the columns that were asked for
}

// eachSession visits the live sessions that have a value in a column, day by day.
func (e Engine) eachSession(ctx context.Context, parts []*segment.Part, column, who string, visit func(sessionRow)) error {
	const table = segment.Sessions
	names := []string{column, who, segment.SessionStart, query.Length}
	return e.eachPart(ctx, parts, names, func(part *segment.Part, columns []*segment.Column) {
		day := part.Start()
		for row, code := range columns[0].Codes[table] {
			if code != 0 && !part.Superseded(uint32(row)) {
				start := day + int64(columns[2].At(table, row))
				visit(sessionRow{start, start + int64(columns[3].At(table, row)), code, columns[1].At(table, row)})
			}
		}
	})
}
