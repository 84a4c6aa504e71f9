// Package cookieless names visitors whose browsers store nothing, by a hash of their address and
// user agent under a salt that lasts for one of the project's days.
package cookieless

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"net/netip"
	"time"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/memo"
	"github.com/turnout-analytics/turnout/models"
)

const (
	// recheck is how long a process relies on what the database told it.
	recheck = time.Minute
	// carry outlasts the longest pause in a visit, even counted from the last check.
	carry = 30*time.Minute + recheck

	lookupTimeout = 5 * time.Second
)

// Visitors derives visitor ids. It is safe for concurrent use, and all processes on one database agree.
//
// Shortly before midnight it records, under the id that tomorrow's salt will give, the id in use.
// So a visit goes on past midnight with no need of the old salt, and the link ends with the visit.
type Visitors struct {
	db      *models.DB
	salts   memo.Cache[saltKey, salts]
	checked memo.Cache[string, answer]
}

type saltKey struct {
	project int32
	zone    string
	minute  int64
}

// salts are what holds for a project during one minute.
type salts struct {
	today    []byte
	tomorrow []byte // nil until a visit could last into it
	carrying bool   // some visit from yesterday may still be going on
}

type answer struct {
	visitor string
	at      time.Time
}

// New returns a deriver whose memory is bounded.
func New(db *models.DB) *Visitors {
	return &Visitors{
		db:      db,
		salts:   memo.New[saltKey, salts](10_000, recheck),
		checked: memo.New[string, answer](100_000, carry),
	}
}

// ID gives the visitor id of a client.
func (v *Visitors) ID(ctx context.Context, project *models.Project, now time.Time, address netip.Addr, userAgent string) (string, error) {
	key := saltKey{project.ID, project.Timezone, now.UnixMilli() / recheck.Milliseconds()}
	s, err := v.salts.Load(ctx, key, func(ctx context.Context, _ saltKey) (salts, error) {
		// Other requests wait for this, so it must outlast a client that leaves.
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), lookupTimeout)
		defer cancel()
		return v.load(ctx, project, now.Truncate(recheck))
	})
	if err != nil {
		return "", err
	}
	id := derive(s.today, address, userAgent)
	if !s.carrying && s.tomorrow == nil {
		return id, nil
	}
	// One who was not carried over never will be today.
	known, found := v.checked.Get(id)
	if found && (now.Sub(known.at) < recheck || known.visitor == id && s.tomorrow == nil) {
		return known.visitor, nil
	}

	ctx, cancel := context.WithTimeout(ctx, lookupTimeout)
	defer cancel()
	visitor, err := v.db.ContinueVisit(ctx, project.ID, id, now, now.Add(carry))
	if err == nil && s.tomorrow != nil {
		err = v.db.CarryVisit(ctx, project.ID, derive(s.tomorrow, address, userAgent), visitor, now.Add(carry))
	}
	if err == nil {
		v.checked.Set(id, answer{visitor, now})
	}
	return visitor, err
}

func (v *Visitors) load(ctx context.Context, project *models.Project, now time.Time) (s salts, err error) {
	date := event.Wall(now.UnixMilli(), project.Zone).Truncate(24 * time.Hour)
	midnight := func(days int) time.Time { return time.UnixMilli(event.Instant(date.AddDate(0, 0, days), project.Zone)) }
	s.today, err = v.db.VisitorSalt(ctx, project.ID, midnight(1))
	if err == nil && midnight(1).Sub(now) <= carry {
		s.tomorrow, err = v.db.VisitorSalt(ctx, project.ID, midnight(2))
	}
	// In the day's first minute, another process may yet be recording yesterday's last visits.
	if s.carrying = now.Sub(midnight(0)) < recheck; err == nil && !s.carrying {
		s.carrying, err = v.db.CarriesVisits(ctx, project.ID, now)
	}
	return s, err
}

func derive(salt []byte, address netip.Addr, userAgent string) string {
	mac, bytes := hmac.New(sha256.New, salt), address.As16()
	mac.Write(append(bytes[:], userAgent...))
	return base64.RawURLEncoding.EncodeToString(mac.Sum(nil)[:15])
}
