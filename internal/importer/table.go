package importer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/turnout-analytics/turnout/internal/build"
	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/privacy"
	"github.com/turnout-analytics/turnout/internal/rowfile"
	"github.com/turnout-analytics/turnout/models"
)

// subject is what a table is about.
type subject struct {
	// id is the field that names one.
	id                 string
	begin, update, end event.Kind
}

var (
	members  = subject{"user", event.SignUp, event.ProfileUpdate, event.Withdraw}
	contents = subject{"content", event.ContentUpload, event.ContentUpdate, event.ContentDelete}
)

func (s subject) idOf(e *event.Event) *string {
	if s == members {
		return &e.User
	}
	return &e.Content
}

// tableRows takes each row as a member or a piece of content. Since the last row for an id stands, it holds them until the end.
type tableRows struct {
	*run
	subject
	rows []rowfile.Row
	// last has the index of the last row for each id, and for each id and timestamp.
	last map[[2]string]int

	// standings are the project's before the import. With Full, listed has the ids that the rows name.
	standings map[string]models.Standing
	listed    map[string]bool
	// erased are those whose content has lost its uploader, which the table must not take for news.
	erased *privacy.Tombstones
	// nameless is the first row that was too broken to tell its id.
	nameless *rowfile.Row
}

// anyTime stands for all of an id's timestamps.
const anyTime = "\x00"

func newTableRows(r *run) *tableRows {
	t := &tableRows{run: r, subject: members, last: map[[2]string]int{}, listed: map[string]bool{}}
	if r.As == AsContent {
		t.subject = contents
	}
	return t
}

func (t *tableRows) add(row rowfile.Row, _ bool) error {
	row.Fields = slices.Clone(slices.DeleteFunc(row.Fields, func(field event.Pair) bool { return field.Value == "" }))
	switch id := row.Fields.Get(t.id); {
	case id == "" && row.Err != nil:
		t.nameless = cmp.Or(t.nameless, &row)
	case id == "":
		row.Err = fmt.Errorf("%s is missing; --map %[1]s=COLUMN reads it from a column of another name", t.id)
	case row.Err == nil:
		t.last[[2]string{id, anyTime}], t.last[[2]string{id, row.Fields.Get("timestamp")}] = len(t.rows), len(t.rows)
	}
	t.rows = append(t.rows, row)
	return nil
}

func (t *tableRows) finish(ctx context.Context) error {
	if err := t.loadStandings(ctx); err != nil {
		return err
	}
	t.sender.Now = t.Now()
	rehearse := t.Ingester.Rehearsal()
	for i, row := range t.rows {
		id := row.Fields.Get(t.id)
		if row.Err == nil && t.last[[2]string{id, row.Fields.Get("timestamp")}] == i {
			row.Err = t.take(row.Fields, t.last[[2]string{id, anyTime}] == i)
		}
		if row.Err != nil && t.Full { // a row that is left out still shows that its id is not missing
			e, _ := rehearse(t.sender, event.Fields{{Name: "event_type", Value: t.update.String()}, {Name: t.id, Value: id}})
			t.listed[cmp.Or(*t.idOf(&e), id)] = true
		}
		t.rows[i].Fields = nil
		if err := t.count(row, row.Err); err != nil {
			return err
		}
	}
	if err := t.checkAnyRead(); err != nil || !t.Full {
		return err
	}
	return t.removeMissing()
}

func (t *tableRows) loadStandings(ctx context.Context) (err error) {
	if t.subject == members && !t.Full {
		return nil
	}
	if err := build.CatchUp(ctx, t.DB, t.Project.ID, func(int) {}); err != nil {
		return err
	}
	if t.subject == contents {
		if t.erased, err = t.DB.Tombstones(ctx, t.Project.ID); err == nil {
			t.standings, err = t.DB.ContentStandings(ctx, t.Project.ID)
		}
		return err
	}
	if t.standings, err = t.DB.MemberStandings(ctx, t.Project.ID); err != nil {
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

// take adds a row's events: all of them or, if one is rejected, none.
func (t *tableRows) take(fields event.Fields, isLast bool) error {
	describe := t.member
	if t.subject == contents {
		describe = t.content
	}
	d, err := describe(fields)
	if err != nil {
		return err
	}
	id := *t.idOf(&d.update)
	var dated string
	if fields.Get("timestamp") != "" {
		dated = strconv.FormatInt(d.update.Time, 10)
	}
	if t.subject == contents && isLast {
		t.upload(&d)
	} else if t.subject == members {
		t.addDated(d.begin)
	}
	t.batch.add(d.update, claim{key: t.key(t.update.String(), id, dated), parts: t.hasher.parts(d.values), describes: true})
	for _, later := range [...]event.Event{d.active, d.end} {
		// A bare date is read as midnight, which must not put it before a beginning later that day.
		if early := d.begin.Time - later.Time; d.hasBeginning && early > 0 && early < event.Day {
			later.Time = d.begin.Time
		}
		t.addDated(later)
	}
	if t.Full && isLast {
		t.listed[id] = true
		t.confirm(id, &d)
	}
	return nil
}

func (t *tableRows) key(purpose, id, at string) digest {
	return t.hasher.sum(purpose, event.Fields{{Name: "id", Value: id}, {Name: "at", Value: at}})
}

// addDated adds an event whose type, id and time say all that there is to it, unless the row did not give it.
func (t *tableRows) addDated(e event.Event) {
	if e.Type == "" {
		return
	}
	key := t.key(e.Type, *t.idOf(&e), strconv.FormatInt(e.Time, 10))
	if t.OnlyChanges {
		t.batch.add(e, claim{key: key})
		return
	}
	e.ID = key.eventID(1)
	t.batch.events = append(t.batch.events, e)
}

// claimStanding says that an id is in the whole table, or is not. Its id has been through the project's rules already.
func (t *tableRows) claimStanding(id string, kind event.Kind, c claim, uploader string) {
	e := event.Event{Type: kind.String(), Time: t.sender.Now.UnixMilli(), Passive: true, User: uploader}
	*t.idOf(&e) = id
	c.key, c.parts = t.key("standing of "+t.id, id, ""), t.hasher.parts(event.Fields{{Name: "standing", Value: e.Type}})
	t.batch.add(e, c)
}

// confirm brings back what an earlier whole table had as gone. What has left by other ways since then stays gone.
func (t *tableRows) confirm(id string, d *description) {
	if d.end.Type != "" {
		t.claimStanding(id, t.end, claim{silent: true}, "")
		return
	}
	s, uploader := t.standings[id], ""
	if t.subject == contents {
		uploader = cmp.Or(d.begin.User, s.Uploader)
	}
	isBack := s.GoneAt == 0 || t.subject == members && d.hasBeginning && d.begin.Time > s.GoneAt
	t.claimStanding(id, t.begin, claim{retort: true, silent: isBack}, uploader)
}

func (t *tableRows) removeMissing() error {
	switch {
	case len(t.rows) == 0:
		return errors.New("the table has no rows, so --full would remove everything")
	case t.nameless != nil:
		t.note(fmt.Sprintf("--full has removed nothing, since there is no telling which %s line %d is about", t.id, t.nameless.Line))
		return nil
	}
	for _, id := range slices.Sorted(maps.Keys(t.standings)) {
		if t.listed[id] {
			continue
		}
		present := t.standings[id].GoneAt == 0
		if present {
			t.record.Removed++
		}
		t.claimStanding(id, t.end, claim{fresh: present, silent: !present}, "")
		if err := t.advance(); err != nil {
			return err
		}
	}
	return nil
}
