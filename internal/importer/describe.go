package importer

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/ingest"
)

// description is the events of a row about a member or a piece of content. One that the row does not give has no Type.
type description struct {
	update event.Event
	// values are those that update gives.
	values event.Fields

	begin, active, end event.Event
	// hasBeginning is set where the row says when begin was.
	hasBeginning bool
}

// prepareAs makes one of a row's events, dated by the column timeField.
func (t *tableRows) prepareAs(kind event.Kind, row event.Fields, timeField string, more ...event.Pair) (event.Event, error) {
	fields := append(make(event.Fields, 0, 4+len(more)),
		event.Pair{Name: "event_type", Value: kind.String()}, event.Pair{Name: t.id, Value: row.Get(t.id)},
		event.Pair{Name: "timestamp", Value: row.Get(timeField)}, event.Pair{Name: "passive", Value: strconv.FormatBool(kind != event.SignIn)})
	e, err := t.prepare(t.sender, append(fields, more...))
	switch {
	case err == nil || kind == t.update:
		return e, err
	case errors.Is(err, ingest.ErrDropped), ingest.OutcomeOf(err) == ingest.Expired: // a sign-in that is not kept is no reason to lose its member
		return event.Event{}, nil
	}
	return e, fmt.Errorf("%s: %w", timeField, err)
}

// prepareGiven is prepareAs where the row has the time.
func (t *tableRows) prepareGiven(kind event.Kind, row event.Fields, timeField string) (event.Event, error) {
	if row.Get(timeField) == "" {
		return event.Event{}, nil
	}
	return t.prepareAs(kind, row, timeField)
}

func (t *tableRows) member(row event.Fields) (d description, err error) {
	var traits event.Fields
	for _, field := range row {
		if !slices.Contains([]string{"user", "timestamp", "signed_up_at", "withdrawn_at", "last_active_at"}, field.Name) {
			traits = append(traits, event.Pair{Name: event.TraitPrefix + strings.TrimPrefix(field.Name, event.TraitPrefix), Value: field.Value})
		}
	}
	if d.update, err = t.prepareAs(event.ProfileUpdate, row, "timestamp", traits...); err != nil {
		return d, err
	}
	var faults [3]error
	d.begin, faults[0] = t.prepareGiven(event.SignUp, row, "signed_up_at")
	d.active, faults[1] = t.prepareGiven(event.SignIn, row, "last_active_at")
	d.end, faults[2] = t.prepareGiven(event.Withdraw, row, "withdrawn_at")
	d.values, d.hasBeginning = d.update.Traits, d.begin.Type != ""
	return d, cmp.Or(faults[:]...)
}

func (t *tableRows) content(row event.Fields) (d description, err error) {
	var given event.Fields
	for _, field := range row {
		switch n := event.Number(field.Value); {
		case slices.Contains([]string{"content", "timestamp", "uploader", "uploaded_at", "deleted_at"}, field.Name):
			continue
		case slices.Contains(openingFields, field.Name) && !(n >= 0 && n < 1<<53 && n == math.Trunc(n)):
			return d, fmt.Errorf("%s %s is not a whole number of 0 or more", field.Name, event.Quote(field.Value))
		case !slices.Contains(t.columns.fields, field.Name) && (event.IsField(field.Name) || strings.HasPrefix(field.Name, "traits")):
			field.Name = "content_" + field.Name // its language or country is not that of a visitor
		}
		given = append(given, field)
	}
	if d.update, err = t.prepareAs(event.ContentUpdate, row, "timestamp", given...); err != nil {
		return d, err
	}
	d.values = append(event.Fields{{Name: "title", Value: d.update.Title}, {Name: "category", Value: d.update.Category}}, d.update.Properties...)
	if d.update.Length.Given {
		d.values = append(d.values, event.Pair{Name: "length_ms", Value: strconv.FormatInt(d.update.Length.Value, 10)})
	}
	// Only an upload can name an uploader, so a row that has one gives an upload even with no time for it.
	var faults [2]error
	uploader := event.Pair{Name: "user", Value: row.Get("uploader")}
	if d.hasBeginning = row.Get("uploaded_at") != ""; d.hasBeginning {
		d.begin, faults[0] = t.prepareAs(event.ContentUpload, row, "uploaded_at", uploader)
	} else if uploader.Value != "" {
		d.begin, faults[0] = t.prepareAs(event.ContentUpload, row, "timestamp", uploader)
	}
	d.end, faults[1] = t.prepareGiven(event.ContentDelete, row, "deleted_at")
	return d, cmp.Or(faults[:]...)
}

// upload adds a row's upload unless the project has one by that uploader, so that the content counts once among uploads.
func (t *tableRows) upload(d *description) {
	e := d.begin
	if e.Type == "" {
		return
	}
	s := t.standings[e.Content]
	known := s.UploadedAt != 0 && (e.User == "" || e.User == s.Uploader || t.erased.HasUser(e.User))
	if !d.hasBeginning && d.end.Type != "" {
		e.Time = min(e.Time, d.end.Time) // an upload after the deletion would bring it back
	}
	e.Time = max(e.Time, s.UploadedAt) // the last upload names the uploader
	t.batch.add(e, claim{key: t.key(e.Type, e.Content, ""), parts: t.hasher.parts(event.Fields{{Name: "uploader", Value: e.User}}), silent: known})
}
