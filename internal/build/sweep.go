package build

import (
	"context"
	"slices"

	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/segment"
	"github.com/turnout-analytics/turnout/models"
)

// sweepDays are read at a time.
const sweepDays = 8

// sweep follows a removal of events, once no day is stale. It takes out of the dictionaries each text that
// no part holds any more: not only a person's ids, but also a page or a city that was theirs alone.
func sweep(ctx context.Context, b *models.Build) (swept bool, err error) {
	if due, err := b.TakeSweeps(ctx); err != nil || !due {
		return false, err
	}
	reading := b.Reading() // it sees what the step has published, so it must stay away from the store's cache
	dictionaries, err := reading.Dictionaries(ctx)
	if err != nil {
		return false, err
	}
	used := map[string][]uint32{}
	for name, d := range dictionaries {
		used[name] = make([]uint32, d.LastID+1)
	}
	days, err := b.Days(ctx)
	if err != nil {
		return false, err
	}
	for run := range slices.Chunk(days, sweepDays) {
		if err := markUsed(ctx, reading, run, used); err != nil {
			return false, err
		}
	}
	// Content and its categories outlive the events that named them.
	delete(used, segment.Contents)
	delete(used, "category")
	return true, b.Sweep(ctx, dictionaries, used)
}

func markUsed(ctx context.Context, reading *models.Reading, run []models.Day, used map[string][]uint32) error {
	days := make([]int32, len(run))
	for i, d := range run {
		days[i] = d.Day
	}
	parts, err := reading.Parts(ctx, days)
	if err != nil {
		return err
	}
	var keys []models.ColumnKey
	owners := map[int64]*segment.Part{}
	for _, part := range parts {
		owners[part.ID] = part
		for _, name := range part.Columns {
			if segment.DictionaryOf(name) != "" || name == query.Person {
				keys = append(keys, models.ColumnKey{Part: part.ID, Name: name})
			}
		}
	}
	stored := map[models.ColumnKey][]byte{}
	if err := reading.PartColumns(ctx, keys, stored); err != nil {
		return err
	}
	for _, key := range keys {
		column, err := segment.Decode(stored[key], owners[key.Part])
		if err != nil {
			return err
		}
		column.MarkIDs(key.Name, used)
	}
	return nil
}
