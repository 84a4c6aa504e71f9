package models

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/turnout-analytics/turnout/internal/event"
)

// SnapshotState is what a project's snapshots were made from. The zero state has none.
type SnapshotState struct {
	Version      int64
	Timezone     string
	DormancyDays int
	// Until is the end of the last day that they cover, in Unix milliseconds.
	Until int64
	// Detailed is set where member_snapshots has all of those days.
	Detailed bool
}

// The columns of the snapshot tables, which are named after their metrics and traits.
var (
	MemberSnapshotColumns = []Column{{"members", aggregateOf("members", 0)}, {"dormant_members", aggregateOf("dormant_members", 0)}}
	PersonSnapshotColumns = []Column{{"visitors", aggregateOf("visitors", 0)}, {"active_users", aggregateOf("active_users", 0)}}
	SnapshotTraits        = []string{"plan", "gender", "age", "region"}
)

// DaySnapshot is one finished local day.
type DaySnapshot struct {
	Day                                     int32
	Visitors, ActiveUsers, Members, Dormant int32
	Groups                                  []MemberGroup
	Digest                                  []byte
}

// MemberGroup counts the members who share a value of each of SnapshotTraits.
type MemberGroup struct {
	Traits           []string
	Members, Dormant int32
}

// Snapshots is a transaction that rewrites a project's snapshots.
type Snapshots struct {
	projectID int32
	tx        pgx.Tx
}

// WriteSnapshots runs write under the project's lock for snapshots, and commits unless it fails.
// It gives ErrBusy rather than wait for the lock.
func (db *DB) WriteSnapshots(ctx context.Context, projectID int32, write func(*Snapshots) error) error {
	return db.withLock(ctx, snapshotsLock, projectID, func(tx pgx.Tx) error { return write(&Snapshots{projectID, tx}) })
}

// DeleteBefore deletes the days before one.
func (s *Snapshots) DeleteBefore(ctx context.Context, day int32) error {
	_, err := s.tx.Exec(ctx, `
		WITH details AS (DELETE FROM member_snapshots WHERE project_id = $1 AND day < $2)
		DELETE FROM day_snapshots WHERE project_id = $1 AND day < $2`, s.projectID, dateOf(day))
	return err
}

// Replace stores those of a run of days whose digests differ from the stored ones.
func (s *Snapshots) Replace(ctx context.Context, snapshots []DaySnapshot) error {
	var day int32
	var digest []byte
	stored := map[int32]string{}
	err := eachRow(ctx, s.tx, "SELECT day - '1970-01-01', digest FROM day_snapshots WHERE project_id = $1 AND day BETWEEN $2 AND $3",
		[]any{s.projectID, dateOf(snapshots[0].Day), dateOf(snapshots[len(snapshots)-1].Day)}, []any{&day, &digest},
		func() { stored[day] = string(digest) })
	if err != nil {
		return err
	}
	var days []int32
	totals, groups := copyRows{}.start(), copyRows{}.start()
	for _, d := range snapshots {
		if stored[d.Day] == string(d.Digest) {
			continue
		}
		days = append(days, d.Day)
		totals = totals.row(7).integer(s.projectID).date(d.Day).integer(d.Visitors).integer(d.ActiveUsers).
			integer(d.Members).integer(d.Dormant).text(string(d.Digest))
		for _, g := range d.Groups {
			groups = groups.row(4 + len(g.Traits)).integer(s.projectID).date(d.Day).integer(g.Members).integer(g.Dormant)
			for _, trait := range g.Traits {
				groups = groups.text(trait)
			}
		}
	}
	if len(days) == 0 {
		return nil
	}
	var batch pgx.Batch
	queueClearDays(&batch, []string{"day_snapshots", "member_snapshots"}, s.projectID, days)
	if err := s.tx.SendBatch(ctx, &batch).Close(); err != nil {
		return err
	}
	conn := s.tx.Conn().PgConn()
	if err := totals.into(ctx, conn, "day_snapshots (project_id, day, visitors, active_users, members, dormant_members, digest)"); err != nil {
		return err
	}
	return groups.into(ctx, conn, "member_snapshots (project_id, day, members, dormant_members, plan, gender, age, region)")
}

// Naming is the first event that was sent with a user.
type Naming struct {
	User string
	Time int64
}

// ReplaceNamings replaces the namings from an instant on.
func (s *Snapshots) ReplaceNamings(ctx context.Context, since int64, namings []Naming) error {
	rows, days := copyRows{}.start(), make([]int32, len(namings))
	for i, n := range namings {
		days[i] = event.DayOf(n.Time)
		rows = rows.row(4).integer(s.projectID).date(days[i]).instant(n.Time).text(n.User)
	}
	var batch pgx.Batch
	queueYearPartitions(&batch, []string{"member_namings"}, days)
	batch.Queue("DELETE FROM member_namings WHERE project_id = $1 AND day >= $2 AND named_at >= $3", s.projectID, dateOf(event.DayOf(since)), time.UnixMilli(since))
	if err := s.tx.SendBatch(ctx, &batch).Close(); err != nil {
		return err
	}
	return rows.into(ctx, s.tx.Conn().PgConn(), "member_namings (project_id, day, named_at, user_id)")
}

// SetState records what the snapshots now stand for.
func (s *Snapshots) SetState(ctx context.Context, state SnapshotState) error {
	_, err := s.tx.Exec(ctx, `
		INSERT INTO snapshot_states (project_id, version, timezone, dormancy_days, until_ms, detailed) VALUES ($1, $2, $3, $4, $5, $6)
		ON CONFLICT (project_id) DO UPDATE SET version = $2, timezone = $3, dormancy_days = $4, until_ms = $5, detailed = $6`,
		s.projectID, state.Version, state.Timezone, state.DormancyDays, state.Until, state.Detailed)
	return err
}

// SumSnapshots totals the snapshots of some local dates, each of which is one bucket. Keys may be any of SnapshotTraits.
func (r *Reading) SumSnapshots(ctx context.Context, dates []time.Time, sums Sums) error {
	table := "day_snapshots"
	if len(sums.Keys) > 0 {
		table = "member_snapshots"
	}
	return sums.run(ctx, r, "width_bucket(day, $2::date[])", table+" WHERE project_id = $1 AND day = ANY($2)", r.projectID, dates)
}
