package models

import (
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/privacy"
	"github.com/turnout-analytics/turnout/internal/query"
)

// trail is where a user's events can be.
type trail struct {
	projectID int32
	user      string
	// ids are those of the events of the user and visitors, since another with the same can make one a repeat.
	visitors, ids map[string]bool
	days          map[int32]bool
	latest        int64
}

func checkUser(user string) error {
	if user == "" || len(user) > event.MaxIDBytes || event.Clean(user) != user {
		return query.Refuse("a user's id is 1 to %d bytes of text, which %s is not", event.MaxIDBytes, event.Quote(user))
	}
	return nil
}

// findTrail reads all of the project's rows, since an index by user would cost ingest more than requests save.
func (db *DB) findTrail(ctx context.Context, projectID int32, user string) (*trail, error) {
	t := &trail{projectID: projectID, user: user, visitors: map[string]bool{}, ids: map[string]bool{}, days: map[int32]bool{}}
	named := selection{"user_id = $2", "$3 = ANY(users)", []any{projectID, user, userHash(user)}, func(e *event.Stored) bool { return e.User == user }}
	return t, named.each(ctx, db.Pool, func(e *event.Stored) error {
		// Stitching reaches a day back, and repeats a day further either way.
		for day := event.DayOf(e.Time) - 2; day <= event.DayOf(e.Time)+1; day++ {
			t.days[day] = true
		}
		if t.latest = max(t.latest, e.Time); e.Visitor != "" {
			t.visitors[e.Visitor] = true
		}
		return nil
	})
}

func (t *trail) dates() []time.Time { return datesOf(slices.Collect(maps.Keys(t.days))) }

func (t *trail) selection() selection {
	return selection{
		"day = ANY($2) AND (user_id = $3 OR visitor = ANY($4) OR event_id IN (SELECT unnest($5::text[])))", "day = ANY($2)",
		[]any{t.projectID, t.dates(), t.user, slices.Collect(maps.Keys(t.visitors)), slices.Collect(maps.Keys(t.ids))},
		func(e *event.Stored) bool { return e.User == t.user || t.visitors[e.Visitor] || t.ids[e.ID] },
	}
}

func (t *trail) events(ctx context.Context, q querier) ([]event.Stored, error) {
	ids := map[string]bool{}
	err := t.selection().each(ctx, q, func(e *event.Stored) error { ids[strings.Clone(e.ID)] = true; return nil })
	if err != nil {
		return nil, err
	}
	delete(ids, "")
	t.ids = ids
	var events []event.Stored
	err = t.selection().each(ctx, q, gatherInto(&events))
	return privacy.Own(t.user, events), err
}

// PersonEvents gives a user's raw events in order of time, with the anonymous ones that are stitched to them.
func (db *DB) PersonEvents(ctx context.Context, projectID int32, user string) ([]event.Stored, error) {
	if err := checkUser(user); err != nil {
		return nil, err
	}
	t, err := db.findTrail(ctx, projectID, user)
	if err != nil {
		return nil, err
	}
	return t.events(ctx, db.Pool)
}

// ErasePerson deletes a user's events, and counts them. Their content stays, with no uploader.
// Derived data follows once the builder has caught up. After an error it is safe to call again.
func (db *DB) ErasePerson(ctx context.Context, p *Project, user string, now time.Time) (events int, err error) {
	return db.rewritePerson(ctx, p, user, now, privacy.Key(p.HashKey).Erase)
}

// ForgetPerson is like ErasePerson, but keeps the events under random ids, less their properties, city and custom traits.
func (db *DB) ForgetPerson(ctx context.Context, p *Project, user string, now time.Time) (events int, err error) {
	return db.rewritePerson(ctx, p, user, now, privacy.Key(p.HashKey).Forgetter())
}

// rewritePerson does all that needs the id before it returns, so that no queue has to hold the id.
func (db *DB) rewritePerson(ctx context.Context, p *Project, user string, now time.Time, edit func(*event.Event) bool) (int, error) {
	if err := checkUser(user); err != nil {
		return 0, err
	}
	// A burst of requests would otherwise fill the pool with connections that wait for one lock.
	db.privacyTurn.Lock()
	defer db.privacyTurn.Unlock()
	t, err := db.buryPerson(ctx, p, user, now.UnixMilli())
	if err != nil {
		return 0, err
	}
	if err := db.retireRules(ctx, p.ID, user); err != nil {
		return 0, err
	}
	if err := db.forgetInDefinitions(ctx, p.ID, user); err != nil {
		return 0, err
	}
	count := 0
	err = db.afterLock(ctx, rewriteLock, p.ID, func(tx pgx.Tx) error {
		own, err := t.events(ctx, tx)
		if err != nil {
			return err
		}
		var plays []string
		for i := range own {
			plays = append(plays, own[i].Play)
		}
		count = len(own)
		r := newRewriter(tx, p.ID, privacy.Key(p.HashKey).Rewrite(own, edit))
		if err := r.rows(ctx, t.selection()); err != nil {
			return err
		}
		if err := r.packs(ctx, "day = ANY($2)", t.dates()); err != nil {
			return err
		}
		if err := t.deleteTraces(ctx, tx, slices.Compact(plays)); err != nil {
			return err
		}
		return r.finish(ctx)
	})
	return count, err
}

// buryPerson shuts the gate on a user's past, and gives the trail of all that got through before.
func (db *DB) buryPerson(ctx context.Context, p *Project, user string, now int64) (*trail, error) {
	key := privacy.Key(p.HashKey)
	hashes := []privacy.Hash{key.User(user)}
	if err := db.bury(ctx, p.ID, hashes, now); err != nil {
		return nil, err
	}
	t, err := db.findTrail(ctx, p.ID, user)
	if err != nil {
		return nil, err
	}
	for visitor := range t.visitors {
		hashes = append(hashes, key.Visitor(visitor))
	}
	return t, db.bury(ctx, p.ID, hashes, max(now, t.latest))
}

func (db *DB) bury(ctx context.Context, projectID int32, hashes []privacy.Hash, until int64) error {
	values := make([][]byte, len(hashes))
	for i := range hashes {
		values[i] = hashes[i][:]
	}
	_, err := db.Pool.Exec(ctx, `
		WITH counted AS (UPDATE projects SET burials = burials + 1 WHERE id = $1 RETURNING id)
		INSERT INTO tombstones (project_id, hash, until_ms) SELECT id, unnest($2::bytea[]), $3 FROM counted
		ON CONFLICT (project_id, hash) DO UPDATE SET until_ms = greatest(tombstones.until_ms, excluded.until_ms)`, projectID, values, until)
	if err != nil {
		return err
	}
	return db.outwait(ctx, gateLock, projectID)
}
