package importer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/turnout-analytics/turnout/internal/build"
	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/models"
)

// storedID gives an id as the project's rules leave it.
func (t *tableRows) storedID(id string) string {
	e, _ := t.rehearse(t.sender, event.Fields{{Name: "event_type", Value: t.update.String()}, {Name: t.id, Value: id}})
	return cmp.Or(*t.idOf(&e), id)
}

func (t *tableRows) loadStandings(ctx context.Context) (err error) {
	var only []string
	switch {
	case t.loading && !t.Full: // changes come too often to wait for the builder, or to read all standings
		for key := range t.last {
			if key[1] == anyTime {
				only = append(only, t.storedID(key[0]))
			}
		}
		if only == nil {
			return nil
		}
	case t.subject == members && !t.Full:
		return nil
	default:
		if err := build.CatchUp(ctx, t.DB, t.Project.ID, func(int) {}); err != nil {
			return err
		}
	}
	if t.subject == contents {
		if t.erased, err = t.DB.Tombstones(ctx, t.Project.ID); err == nil {
			t.standings, err = t.DB.ContentStandings(ctx, t.Project.ID, only...)
		}
		return err
	}
	if t.standings, err = t.DB.MemberStandings(ctx, t.Project.ID, only...); err != nil || !t.Full {
		return err
	}
	report, err := t.Reporter.Open(ctx, t.Project)
	if err != nil {
		return err
	}
	defer report.Close(ctx)
	users, err := report.Users(ctx) // any event makes a member
	for _, user := range users {
		if _, known := t.standings[user]; !known {
			t.standings[user] = models.Standing{}
		}
	}
	return err
}

// claimStanding says that an id is in the whole table, or is not. Its id has been through the project's rules already.
func (t *tableRows) claimStanding(id string, kind event.Kind, c claim, uploader string) {
	e := event.Event{Type: kind.String(), Time: t.sender.Now.UnixMilli(), Passive: true, User: uploader}
	*t.idOf(&e) = id
	c.key, c.parts = t.key("standing of "+t.id, id, ""), t.hasher.parts(event.Fields{{Name: "standing", Value: e.Type}})
	t.batch.add(e, c)
}

// confirm brings back what an earlier whole table had as gone. What has left by other ways since then stays gone.
func (t *tableRows) confirm(id string, d *description, gone bool) {
	if d.end.Type != "" {
		t.claimStanding(id, t.end, claim{silent: true}, "")
		return
	}
	s, uploader := t.standings[id], ""
	if gone {
		if _, known := t.standings[id]; known && s.GoneAt == 0 && t.Full {
			t.record.Removed++
		}
		t.claimStanding(id, t.end, claim{goneAt: s.GoneAt}, "")
		return
	}
	if t.subject == contents {
		uploader = cmp.Or(d.begin.User, s.Uploader)
	}
	// Among changes, the standings may not yet have a deletion that came just before.
	isBack := s.GoneAt == 0 && t.Full || s.GoneAt != 0 && t.subject == members && d.hasBeginning && d.begin.Time > s.GoneAt
	t.claimStanding(id, t.begin, claim{retort: true, silent: isBack}, uploader)
}

func (t *tableRows) removeMissing() error {
	switch {
	case len(t.rows) == 0 && t.MayRemove == nil:
		return errors.New("the table has no rows, so --full would remove everything")
	case t.nameless != nil:
		t.note(fmt.Sprintf("--full has removed nothing, since there is no telling which %s line %d is about", t.id, t.nameless.Line))
		return nil
	}
	var before int64
	for _, id := range slices.Sorted(maps.Keys(t.standings)) {
		present := t.standings[id].GoneAt == 0
		if present {
			before++
		}
		if t.listed[id] {
			continue
		}
		if present {
			t.record.Removed++
		}
		t.claimStanding(id, t.end, claim{fresh: present, silent: !present}, "")
		if err := t.advance(); err != nil {
			return err
		}
	}
	if t.MayRemove != nil {
		return t.MayRemove(t.record.Removed, before)
	}
	return nil
}
