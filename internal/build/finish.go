package build

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"maps"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/turnout-analytics/turnout/internal/facts"
	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/segment"
	"github.com/turnout-analytics/turnout/models"
)

// finish makes drafts ready to publish: summarised, with the project's ids, and encoded.
func finish(ctx context.Context, b *models.Build, days []facts.Day, names map[string][]string) ([]models.DerivedDay, error) {
	derived, err := summariseAndTranslate(ctx, b, days, names)
	if err != nil {
		return nil, err
	}
	return derived, eachDraft(days, func(i int, draft *segment.Draft) error {
		derived[i].Part, derived[i].Digest = encode(draft)
		return nil
	})
}

// summariseAndTranslate gives the days all but their parts, and the drafts the project's ids.
func summariseAndTranslate(ctx context.Context, b *models.Build, days []facts.Day, names map[string][]string) ([]models.DerivedDay, error) {
	ids, err := projectIDs(ctx, b, days, names)
	if err != nil {
		return nil, err
	}
	derived := make([]models.DerivedDay, len(days))
	for i, day := range days {
		derived[i] = models.DerivedDay{Day: day.Day, Changes: day.Changes, TraitsDigest: traitsDigest(day.Changes), Digest: []byte("empty")}
	}
	return derived, eachDraft(days, func(i int, draft *segment.Draft) (err error) {
		derived[i].Summaries, err = summarise(ctx, draft, names)
		draft.Translate(ids)
		return err
	})
}

// eachDraft works on the days that have a draft, on all cores.
func eachDraft(days []facts.Day, do func(i int, draft *segment.Draft) error) error {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, day := range days {
		if day.Draft != nil {
			group.Go(func() error { return do(i, day.Draft) })
		}
	}
	return group.Wait()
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
func traitsDigest(changes []facts.Change) []byte {
	var given []byte
	for _, change := range changes {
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
