package druid

import (
	"cmp"
	"context"
	"encoding/json"
	"math"
	"slices"
	"time"

	"github.com/turnout-analytics/turnout/internal/event"
)

// listing is what scan and select have in common.
type listing struct {
	selection
	descending    bool
	offset, limit int
}

func parseListing(q node) listing {
	l := listing{selection: parseSelection(q, q.need("intervals"))}
	if !l.granularity.isAll() {
		q.fail(&Error{Unsupported, "a granularity other than all is not supported in scan and select"})
	}
	return l
}

// list gives each event's values of some columns, of which any may be the time.
func (l listing) list(ctx context.Context, s *source, f frame, dimensions []dimension, timeAs func(int64) any) ([][]any, error) {
	columns, err := s.withTypes(ctx, dimensions)
	if err != nil {
		return nil, err
	}
	stored := slices.DeleteFunc(columnsOf(dimensions), func(column string) bool { return column == timeColumn })
	most := min(maxRows, maxValues/max(len(columns), 1))
	events, err := s.events(ctx, f, stored, l.descending, l.offset, min(l.limit, most+1))
	if err != nil {
		return nil, err
	}
	if len(events) > most {
		return nil, tooMuch("the answer has more than %d events; page through them with a lower limit", most)
	}
	rows := make([][]any, len(events))
	for i, e := range events {
		for _, c := range columns {
			if c.column == timeColumn {
				rows[i] = append(rows[i], timeAs(e.Time))
			} else {
				rows[i], e.Values = append(rows[i], c.kind.value(e.Values[0])), e.Values[1:]
			}
		}
	}
	return rows, nil
}

func (t columnType) value(text string) any {
	switch {
	case t == stringType || math.IsNaN(event.Number(text)):
		return known(text)
	case t == doubleType:
		return event.Number(text)
	}
	return json.Number(text) // which keeps every digit
}

func isoTime(t int64) any { return stamp(t, time.UTC) }

// legacyTime is the time as select and the old form of scan give it.
var legacyTime = dimension{timeColumn, "timestamp"}

type scan struct {
	listing
	columns           []dimension
	compacted, legacy bool
	batchSize         int
}

func parseScan(q node) runner {
	q.skip("columnTypes", "metrics") // the latter is sent by some clients, and unknown to Druid
	s := &scan{listing: parseListing(q), legacy: q.get("legacy").flag(), batchSize: cmp.Or(q.get("batchSize").whole(0, 0), 20480)}
	s.offset, s.limit = q.get("offset").whole(0, 0), parseLimit(q.get("limit"))
	s.compacted = q.get("resultFormat").oneOf("list", "compactedList") != "list"
	s.descending = q.get("order").oneOf("none", "ascending", "descending") == "descending"
	for _, key := range q.get("orderBy").list() {
		key.need("columnName").oneOf(timeColumn)
		s.descending = key.need("order").oneOf("ascending", "descending") == "descending"
	}
	for _, name := range q.get("columns").list() {
		switch {
		case slices.Contains(namesOf(s.columns), name.text()), s.legacy && name.text() == legacyTime.name:
		case name.text() == timeColumn:
			s.columns = append(s.columns, dimension{timeColumn, timeColumn})
		default:
			s.columns = append(s.columns, parseDimension(name))
		}
		if len(s.columns) > maxColumns {
			q.fail(tooMuch("columns has more than %d names", maxColumns))
			break
		}
	}
	return s.run
}

func (q *scan) run(ctx context.Context, s *source) (batches []any, err error) {
	columns, timeAs := q.columns, func(t int64) any { return t }
	if len(columns) == 0 {
		if columns = s.listed(); !q.legacy {
			columns = slices.Insert(columns, 0, dimension{timeColumn, timeColumn})
		}
	}
	if q.legacy {
		columns, timeAs = slices.Insert(columns, 0, legacyTime), isoTime
	}
	rows, err := q.list(ctx, s, s.cut(q.selection), columns, timeAs)
	names := namesOf(columns)
	for batch := range slices.Chunk(rows, q.batchSize) {
		events := anys(batch)
		for i := 0; i < len(batch) && !q.compacted; i++ {
			events[i] = object{names, batch[i]}
		}
		batches = append(batches, objectOf("segmentId", segmentID(s.Project.Slug), "columns", anys(names), "events", events))
	}
	return batches, err
}
