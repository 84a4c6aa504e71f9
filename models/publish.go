package models

import (
	"context"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/turnout-analytics/turnout/internal/facts"
	"github.com/turnout-analytics/turnout/internal/segment"
)

// DerivedDay is all that is derived for one day. With no Part, the day has become empty.
type DerivedDay struct {
	Day       int32
	Part      StoredPart
	Summaries [len(Summaries)][]SummaryRow
	Changes   []facts.Change
	// Digest and TraitsDigest change whenever the day, or one of its traits that reach back, does.
	Digest, TraitsDigest []byte
}

func derivedTables() []string { return slices.Concat(summaryTables(), historyTables) }

// Publish replaces the days, as the project's next version.
func (b *Build) Publish(ctx context.Context, derived []DerivedDay) error {
	var batch pgx.Batch
	days := b.queueNextVersion(&batch, derived)
	queueClearDays(&batch, derivedTables(), b.ProjectID, days)
	b.queueDeleteParts(&batch, "day = ANY($2)", datesOf(days))
	return b.filing(ctx, derived, true, func() error { return b.insertDerived(ctx, &batch, derived) })
}

// PatchedDay is a change to some of a day's sessions. Its summaries are differences.
type PatchedDay struct {
	DerivedDay
	// Masked are the parts whose masks have grown, and Merged those whose live rows have moved into Part.
	Masked, Merged []*segment.Part
	// GoneChanges are the seqs of the changes in the sessions that were masked.
	GoneChanges []int64
}

// PublishPatches changes the days, as the project's next version.
func (b *Build) PublishPatches(ctx context.Context, patched []PatchedDay) error {
	var batch, folds pgx.Batch
	derived := make([]DerivedDay, len(patched))
	var merged []int64
	for i, p := range patched {
		derived[i] = p.DerivedDay
		for _, part := range p.Masked {
			batch.Queue("UPDATE parts SET mask = $2 WHERE id = $1", part.ID, part.Mask)
		}
		for _, part := range p.Merged {
			merged = append(merged, part.ID)
		}
		b.queueDeleteChanges(&batch, p.Day, p.GoneChanges)
		b.queueFoldSummaries(&folds, p.DerivedDay)
	}
	queueYearPartitions(&batch, derivedTables(), b.queueNextVersion(&batch, derived))
	b.queueDeleteParts(&batch, "id = ANY($2)", merged)
	removes := slices.ContainsFunc(patched, func(p PatchedDay) bool { return len(p.GoneChanges) > 0 })
	if err := b.filing(ctx, derived, removes, func() error { return b.insertDerived(ctx, &batch, derived) }); err != nil {
		return err
	}
	return b.tx.SendBatch(ctx, &folds).Close()
}

// queueNextVersion counts the project's version up and gives it to the days, which it lists.
func (b *Build) queueNextVersion(batch *pgx.Batch, derived []DerivedDay) (days []int32) {
	var digests, traitsDigests [][]byte
	for _, d := range derived {
		days, digests, traitsDigests = append(days, d.Day), append(digests, d.Digest), append(traitsDigests, d.TraitsDigest)
	}
	batch.Queue(`
		WITH next AS (UPDATE versions SET version = version + 1 WHERE project_id = $1 RETURNING version)
		INSERT INTO days AS old (project_id, day, digest, traits_digest, version, traits_version)
		SELECT $1, day, digest, traits_digest, version, CASE WHEN traits_digest IS NULL THEN 0 ELSE version END
		FROM next, unnest($2::date[], $3::bytea[], $4::bytea[]) AS given (day, digest, traits_digest)
		ON CONFLICT (project_id, day) DO UPDATE SET digest = excluded.digest, traits_digest = excluded.traits_digest, version = excluded.version,
			traits_version = CASE WHEN old.traits_digest IS DISTINCT FROM excluded.traits_digest THEN excluded.version ELSE old.traits_version END`,
		b.ProjectID, datesOf(days), digests, traitsDigests)
	return days
}

// insertDerived sends the batch that makes room, and then the days' rows.
func (b *Build) insertDerived(ctx context.Context, batch *pgx.Batch, derived []DerivedDay) error {
	if err := b.tx.SendBatch(ctx, batch).Close(); err != nil {
		return err
	}
	if err := b.insertParts(ctx, derived); err != nil {
		return err
	}
	if err := b.insertSummaries(ctx, derived); err != nil {
		return err
	}
	return b.insertHistory(ctx, derived)
}
