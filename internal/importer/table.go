package importer

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/ingest"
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
	rehearse func(*ingest.Sender, event.Fields) (event.Event, error)
}

// anyTime stands for all of an id's timestamps.
const anyTime = "\x00"

func (o Options) subject() subject {
	if o.As == AsContent {
		return contents
	}
	return members
}

func newTableRows(r *run) *tableRows {
	return &tableRows{run: r, subject: r.subject(), last: map[[2]string]int{}, listed: map[string]bool{}, rehearse: r.Ingester.Rehearsal()}
}

func (t *tableRows) add(row rowfile.Row, _ bool) error {
	row.Fields = slices.Clone(slices.DeleteFunc(row.Fields, func(field event.Pair) bool { return field.Value == "" }))
	switch id := row.Fields.Get(t.id); {
	case id == "" && row.Err != nil:
		t.nameless = cmp.Or(t.nameless, &row)
	case id == "" && t.loading:
		row.Err = fmt.Errorf("%s is empty", t.id)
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
	for i, row := range t.rows {
		id := row.Fields.Get(t.id)
		if row.Err == nil && t.last[[2]string{id, row.Fields.Get("timestamp")}] == i {
			row.Err = t.take(row.Fields, t.last[[2]string{id, anyTime}] == i)
		}
		if row.Err != nil && t.Full { // a row that is left out still shows that its id is not missing
			t.listed[t.storedID(id)] = true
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

// take adds a row's events: all of them or, if one is rejected, none.
func (t *tableRows) take(fields event.Fields, isLast bool) error {
	gone := t.loading && fields.Get(Gone) != ""
	if gone {
		fields = slices.DeleteFunc(fields, func(field event.Pair) bool { return field.Name == Gone })
	}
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
	if !gone || len(fields) > 1 {
		t.batch.add(d.update, claim{key: t.key(t.update.String(), id, dated), parts: t.hasher.parts(d.values), describes: true})
	}
	for _, later := range [...]event.Event{d.active, d.end} {
		// A bare date is read as midnight, which must not put it before a beginning later that day.
		if early := d.begin.Time - later.Time; d.hasBeginning && early > 0 && early < event.Day {
			later.Time = d.begin.Time
		}
		t.addDated(later)
	}
	if (t.Full || t.loading) && isLast {
		t.listed[id] = true
		t.confirm(id, &d, gone)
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
