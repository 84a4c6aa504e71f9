package models

import (
	"context"
	"errors"
	"time"
)

// TryWindow is how long a wrong password counts against later tries.
const TryWindow = 15 * time.Minute

// How many wrong passwords a window allows. The first is the lowest, so that one client cannot lock others out.
const (
	triesOfPair    = 10  // for one target from one network
	triesOfTarget  = 100 // from all networks
	triesOfNetwork = 100 // for all targets
)

// ErrThrottled says that too many wrong passwords were tried of late.
var ErrThrottled = errors.New("too many wrong passwords")

// TryPassword runs a check of a target's password for a client's network, unless too many have failed.
// The target is an email, or the token of a share link.
func (db *DB) TryPassword(ctx context.Context, target, network string, now time.Time, check func() (bool, error)) (right bool, err error) {
	// The try is committed before the count, so that tries made at once see each other.
	var id int64
	targetHash, networkHash := hashToken(normalEmail(target)), hashToken(network)
	err = db.NewRaw(`
		WITH old AS (DELETE FROM password_tries WHERE id IN (SELECT id FROM password_tries WHERE at <= ? FOR UPDATE SKIP LOCKED))
		INSERT INTO password_tries (target, network, at) VALUES (?, ?, ?) RETURNING id`, now.Add(-TryWindow), targetHash, networkHash, now).Scan(ctx, &id)
	if err != nil {
		return false, err
	}
	var throttled bool
	err = db.NewRaw(`
		SELECT count(*) FILTER (WHERE target = ?0 AND network = ?1) > ?2
			OR count(*) FILTER (WHERE target = ?0) > ?3 OR count(*) FILTER (WHERE network = ?1) > ?4
		FROM password_tries WHERE target = ?0 OR network = ?1`, targetHash, networkHash, triesOfPair, triesOfTarget, triesOfNetwork).Scan(ctx, &throttled)
	if err != nil {
		return false, err
	}
	if throttled {
		_, err = db.ExecContext(context.WithoutCancel(ctx), "DELETE FROM password_tries WHERE id = ?", id)
		return false, errors.Join(ErrThrottled, err)
	}
	if right, err = check(); right {
		_, err = db.ExecContext(ctx, "DELETE FROM password_tries WHERE target = ? AND network = ?", targetHash, networkHash)
	}
	return right, err
}
