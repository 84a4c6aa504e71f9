package build

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"maps"
	"math"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/facts"
	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/scan"
	"github.com/turnout-analytics/turnout/internal/segment"
	"github.com/turnout-analytics/turnout/models"
)

// finish makes drafts ready to publish: summarised, with the project's ids, and encoded.
func finish(ctx context.Context, b *models.Build, days []facts.Day, names map[string][]string) ([]models.DerivedDay, error) {
	ids, err := projectIDs(ctx, b, days, names)
	if err != nil {
		return nil, err
	}
	derived := make([]models.DerivedDay, len(days))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, day := range days {
		d := &derived[i]
		d.Day, d.History, d.TraitsDigest, d.Digest = day.Day, day.History, traitsDigest(day.History), []byte("empty")
		if day.Draft == nil {
			continue
		}
		group.Go(func() (err error) {
			for s, summary := range models.Summaries {
				if d.Summaries[s], err = summarise(ctx, summary, day.Draft, names); err != nil {
					return err
				}
			}
			day.Draft.Translate(ids)
			d.Part, d.Digest = encode(day.Draft)
			return nil
		})
	}
	return derived, group.Wait()
}

// projectIDs gives, for each dictionary, the project's id of each of the drafts' own ids.
func projectIDs(ctx context.Context, b *models.Build, days []facts.Day, names map[string][]string) (map[string][]uint32, error) {
	ids := make(map[string][]uint32, len(names))
	for dictionary, texts := range names {
		ids[dictionary] = make([]uint32, len(texts))
	}
	for _, day := range days {
		if day.Draft != nil {
			day.Draft.MarkIDs(ids)
		}
	}
	for _, dictionary := range slices.Sorted(maps.Keys(ids)) {
		var own []int
		var texts []string
		for id, used := range ids[dictionary] {
			if used != 0 {
				own, texts = append(own, id), append(texts, names[dictionary][id])
			}
		}
		if len(texts) == 0 {
			continue
		}
		found, err := b.NameIDs(ctx, dictionary, texts)
		if err != nil {
			return nil, err
		}
		for i, id := range own {
			ids[dictionary][id] = found[i]
		}
	}
	return ids, nil
}

// summarise has the column scan work out a summary's rows, so that no metric is defined twice.
func summarise(ctx context.Context, s models.Summary, draft *segment.Draft, names map[string][]string) ([]models.SummaryRow, error) {
	plan := &query.Plan{Query: query.Query{Period: query.Period{Begin: draft.Start(), End: draft.Start() + 2*event.Day}}}
	for t := plan.Period.Begin; t <= plan.Period.End; t += s.Span {
		plan.Edges = append(plan.Edges, t)
	}
	for _, column := range s.Columns {
		plan.Aggregates = append(plan.Aggregates, column.Aggregate)
	}
	if s.ByContent {
		plan.Dimensions = []string{"content"}
	}
	cells, err := scan.Engine{Source: scan.Drafts([]*segment.Draft{draft}, names), Memory: math.MaxInt64}.Run(ctx, plan)
	if err != nil {
		return nil, err
	}
	rows := make([]models.SummaryRow, cells.Len())
	for i := range rows {
		rows[i] = models.SummaryRow{Start: plan.Edges[cells.Buckets[i]], Values: make([]int64, len(s.Columns))}
		for c := range s.Columns {
			rows[i].Values[c] = int64(cells.Numbers[c][i])
		}
		if s.ByContent {
			rows[i].Content = cells.Keys[0][i]
		}
	}
	return rows, nil
}

func encode(draft *segment.Draft) (part models.StoredPart, digest []byte) {
	part.Part = &draft.Part
	hash := sha256.New()
	fmt.Fprintln(hash, draft.Rows, draft.Visits, draft.Columns)
	for _, name := range draft.Columns {
		data := draft.Column(name).Encode()
		part.Data = append(part.Data, data)
		hash.Write(data)
	}
	return part, hash.Sum(nil)
}

// traitsDigest covers the traits whose first values reach back in time. It is nil where there are none.
func traitsDigest(history facts.History) []byte {
	var given []byte
	for _, change := range history.Changes {
		for _, trait := range change.Traits {
			if query.ReachesBack(trait.Name) {
				given = binary.AppendVarint(fmt.Appendf(given, "%s\x00%s\x00%s\x00", change.User, trait.Name, trait.Value), change.Time)
			}
		}
	}
	if given == nil {
		return nil
	}
	digest := sha256.Sum256(given)
	return digest[:]
}
