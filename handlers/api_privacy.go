package handlers

import (
	"context"
	"net/url"
	"strconv"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/turnout-analytics/turnout/models"
)

// privacyTimeout bounds a request that goes on after its client has left.
const privacyTimeout = 10 * time.Minute

// OfUser is the path parameter of a privacy request.
type OfUser struct {
	InProject
	User string `path:"user" doc:"The user's id, percent-encoded."`
}

// Resolve implements huma.Resolver. Echo leaves a path's parameters encoded where it has an escape such as %2F.
func (in *OfUser) Resolve(ctx huma.Context) []error {
	if ctx.URL().RawPath != "" {
		in.User, _ = url.PathUnescape(in.User) // net/http has refused a bad escape
	}
	return nil
}

// PersonExport is all that a project has stored about a person.
type PersonExport struct {
	User   string           `json:"user"`
	Events []map[string]any `json:"events" doc:"In order of time, with the anonymous ones that are stitched to the user."`
}

// PrivacyReply says what a request to erase or forget has found.
type PrivacyReply struct {
	Events int `json:"events" doc:"How many events were the person's. Answers follow once status has no work pending."`
}

// ExportPerson gives a person's events.
func (h API) ExportPerson() Operation {
	return operation(h.Base, "export-user", "Export a person's events", func(ctx context.Context, in *OfUser) (*PersonExport, error) {
		return h.exportPerson(ctx, in.User)
	})
}

// ErasePerson erases a person.
func (h API) ErasePerson() Operation {
	return operation(h.Base, "erase-user", "Erase a person's events and traits", func(ctx context.Context, in *OfUser) (PrivacyReply, error) {
		return h.removePerson(ctx, "person_erased", h.DB.ErasePerson, in.User)
	})
}

// ForgetPerson forgets a person.
func (h API) ForgetPerson() Operation {
	return operation(h.Base, "forget-user", "Keep a person's counts under random ids", func(ctx context.Context, in *OfUser) (PrivacyReply, error) {
		return h.removePerson(ctx, "person_forgotten", h.DB.ForgetPerson, in.User)
	})
}

func (b Base) exportPerson(ctx context.Context, user string) (*PersonExport, error) {
	events, err := b.DB.PersonEvents(ctx, projectOf(ctx).ID, user)
	if err != nil {
		return nil, err
	}
	export := &PersonExport{user, make([]map[string]any, len(events))}
	for i := range events {
		export.Events[i] = events[i].Object()
	}
	// An export often comes before an erasure, so the log does not name the person here either.
	b.Audit(ctx, "person_exported", countOfEvents(len(events)))
	return export, nil
}

type removal func(ctx context.Context, p *models.Project, user string, now time.Time) (events int, err error)

func (b Base) removePerson(ctx context.Context, action string, remove removal, user string) (PrivacyReply, error) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), privacyTimeout)
	defer cancel()
	events, err := remove(ctx, projectOf(ctx), user, b.Now())
	if err == nil {
		b.Audit(ctx, action, countOfEvents(events))
	}
	return PrivacyReply{events}, err
}

func countOfEvents(n int) string { return "events: " + strconv.Itoa(n) }
