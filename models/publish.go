package models

import (
	"context"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/turnout-analytics/turnout/internal/facts"
)

// DerivedDay is all that is derived for one day. With no Part, the day has become empty.
type DerivedDay struct {
	Day       int32
	Part      StoredPart
	Summaries [len(Summaries)][]SummaryRow
	History   facts.History
	// Digest and TraitsDigest change whenever the day, or one of its traits that reach back, does.
	Digest, TraitsDigest []byte
}

// Publish replaces the days, as the project's next version.
func (b *Build) Publish(ctx context.Context, derived []DerivedDay) error {
	var days []int32
	var parts []StoredPart
	var digests, traitsDigests [][]byte
	for _, d := range derived {
		days, digests, traitsDigests = append(days, d.Day), append(digests, d.Digest), append(traitsDigests, d.TraitsDigest)
		if d.Part.Part != nil {
			parts = append(parts, d.Part)
		}
	}
	var batch pgx.Batch
	queueClearDays(&batch, slices.Concat(summaryTables(), historyTables), b.ProjectID, days)
	batch.Queue(`
		WITH next AS (UPDATE versions SET version = version + 1 WHERE project_id = $1 RETURNING version)
		INSERT INTO days AS old (project_id, day, digest, traits_digest, version, traits_version)
		SELECT $1, day, digest, traits_digest, version, CASE WHEN traits_digest IS NULL THEN 0 ELSE version END
		FROM next, unnest($2::date[], $3::bytea[], $4::bytea[]) AS given (day, digest, traits_digest)
		ON CONFLICT (project_id, day) DO UPDATE SET digest = excluded.digest, traits_digest = excluded.traits_digest, version = excluded.version,
			traits_version = CASE WHEN old.traits_digest IS DISTINCT FROM excluded.traits_digest THEN excluded.version ELSE old.traits_version END`,
		b.ProjectID, datesOf(days), digests, traitsDigests)
	if err := b.tx.SendBatch(ctx, &batch).Close(); err != nil {
		return err
	}
	if err := b.replaceParts(ctx, days, parts); err != nil {
		return err
	}
	if err := b.insertSummaries(ctx, derived); err != nil {
		return err
	}
	return b.insertHistory(ctx, derived)
}
