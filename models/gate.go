package models

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/turnout-analytics/turnout/internal/privacy"
)

// gate is what a process last knew of whether a project takes events, and whose it does not. Each commit checks it
// under gateLock. So whoever changes it and then outwaits that lock knows that no event will get past the old one.
type gate struct {
	deleted bool
	burials int64
	privacy.Tombstones
}

var errStaleGate = errors.New("a project was deleted or a person erased during the commit")

// throughGates commits what the projects' gates let through, and starts again where one turns out to have changed.
func (db *DB) throughGates(ctx context.Context, now time.Time, arrivals []Arrival) error {
	for {
		gates, admitted := map[int32]*gate{}, make([]Arrival, 0, len(arrivals))
		for _, arrival := range arrivals {
			g, err := db.gate(ctx, arrival.ProjectID)
			switch {
			case err != nil:
				return err
			case g.deleted && arrival.ImportID != 0:
				return fmt.Errorf("the project has been deleted: %w", ErrNotFound)
			case g.deleted: // it must not spoil the commit for the other projects in it
				continue
			}
			if gates[arrival.ProjectID] == nil { // the oldest is the one to check
				gates[arrival.ProjectID] = g
			}
			arrival.Events = g.Admit(arrival.Events, arrival.ImportID != 0)
			admitted = append(admitted, arrival)
		}
		if err := db.commitEvents(ctx, now, admitted, gates); !errors.Is(err, errStaleGate) {
			return err
		}
		for id, g := range gates {
			db.gates.CompareAndDelete(id, g)
		}
	}
}

func (db *DB) gate(ctx context.Context, projectID int32) (*gate, error) {
	if known, ok := db.gates.Load(projectID); ok {
		return known.(*gate), nil
	}
	g := &gate{deleted: true}
	var hash []byte
	var until int64
	err := eachRow(ctx, db.ingest, `
		SELECT burials, hash_key, hash, coalesce(until_ms, 0) FROM projects LEFT JOIN tombstones ON project_id = id WHERE id = $1`,
		[]any{projectID}, []any{&g.burials, &g.Key, &hash, &until}, func() {
			if g.deleted = false; hash != nil {
				g.Add(privacy.Hash(hash), until)
			}
		})
	if err == nil {
		db.gates.Store(projectID, g)
	}
	return g, err
}

// Tombstones gives those whom a project has erased or forgotten so far.
func (db *DB) Tombstones(ctx context.Context, projectID int32) (*privacy.Tombstones, error) {
	db.gates.Delete(projectID)
	g, err := db.gate(ctx, projectID)
	return &g.Tombstones, err
}

// queueGates fails the batch with errStaleGate unless the gates are up to date.
func queueGates(batch *pgx.Batch, gates map[int32]*gate) {
	ids := slices.Sorted(maps.Keys(gates))
	batch.Queue("SELECT pg_advisory_xact_lock_shared(hashtext($1), id) FROM unnest($2::integer[]) AS id", gateLock, ids)
	batch.Queue("SELECT id, burials FROM projects WHERE id = ANY($1)", ids).Query(func(rows pgx.Rows) error {
		var id int32
		var burials int64
		current := 0
		_, err := pgx.ForEachRow(rows, []any{&id, &burials}, func() error {
			if gates[id].burials == burials {
				current++
			}
			return nil
		})
		if err == nil && current < len(gates) {
			return errStaleGate
		}
		return err
	})
}
