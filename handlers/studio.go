package handlers

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/url"
	"regexp"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humaecho"
	"github.com/labstack/echo/v4"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/ingest"
	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/report"
	"github.com/turnout-analytics/turnout/internal/signed"
	"github.com/turnout-analytics/turnout/models"
	"github.com/turnout-analytics/turnout/views"
)

// studioPass is what a studio link's token says. The key that asked for it names the project, and signs it.
type studioPass struct {
	Key      int32  `json:"k"`
	Uploader string `json:"u"`
	Expires  int64  `json:"e"` // Unix seconds
	Origin   string `json:"o,omitempty"`
}

// StudioRequest asks for a link to one creator's studio.
type StudioRequest struct {
	Uploader  query.Value `json:"uploader" doc:"The user whose uploads it shows."`
	ExpiresIn int64       `json:"expires_in,omitempty" minimum:"1" maximum:"604800" default:"3600" doc:"Seconds for which it works."`
	Origin    string      `json:"origin,omitempty" example:"https://example.com" doc:"The only origin that may embed it. Default: any."`
	Language  string      `json:"language,omitempty" enum:"en,ko" doc:"Default: the browser's."`
}

// StudioLink is a link to a creator's studio.
type StudioLink struct {
	URL       string    `json:"url" doc:"On the host that this request was sent to."`
	Path      string    `json:"path" doc:"The URL less its scheme and host, for a back end that reaches Turnout under another name than browsers do."`
	ExpiresAt time.Time `json:"expires_at"`
}

type studioInput struct {
	InProject
	Body StudioRequest

	origin string
}

// Resolve implements huma.Resolver.
func (in *studioInput) Resolve(ctx huma.Context) []error {
	in.origin = Origin(humaecho.UnwrapV4(ctx))
	return nil
}

// frameAncestor matches the origins that a Content Security Policy can name.
var frameAncestor = regexp.MustCompile(`^https?://(\*\.)?[a-z0-9.-]{1,253}(:\d+)?$`)

// StudioLink makes a link to a creator's studio.
func (h *Pages) StudioLink() Operation {
	return operation(h.Base, "studio-link", "A signed, expiring link to one creator's studio", h.makeStudioLink)
}

func (h *Pages) makeStudioLink(ctx context.Context, in *studioInput) (*StudioLink, error) {
	key, asked := keyOf(ctx), in.Body
	pass := studioPass{Key: key.ID, Uploader: string(asked.Uploader), Expires: h.Now().Unix() + asked.ExpiresIn}
	if pass.Uploader == "" || len(pass.Uploader) > event.MaxIDBytes {
		return nil, query.Refuse("uploader must be a user's id of 1 to %d bytes, not %s", event.MaxIDBytes, event.Quote(pass.Uploader))
	}
	if asked.Origin != "" {
		if pass.Origin = ingest.ParseOrigin(asked.Origin); !frameAncestor.MatchString(pass.Origin) {
			return nil, query.Refuse("origin must be such as https://example.com, not %s", event.Quote(asked.Origin))
		}
	}
	token, err := signed.Make(pass, key.LinkSecret)
	path := h.Links.To("studio", token)
	if asked.Language != "" {
		path = views.WithQuery(path, url.Values{"lang": {asked.Language}})
	}
	return &StudioLink{in.origin + path, path, time.Unix(pass.Expires, 0).UTC()}, err
}

// OpenStudio gives the scope of the studio link in the path.
func (h *Pages) OpenStudio(c echo.Context) (*Scope, error) {
	ctx, token := c.Request().Context(), c.Param("studio")
	ended := func() (*Scope, error) {
		SetScope(c, &Scope{FrameAncestors: "*"}) // so that the creator reads why, inside the frame
		return nil, echo.NewHTTPError(http.StatusForbidden, h.Frame(c).T("studio.ended"))
	}
	var pass studioPass
	if !signed.Peek(token, &pass) || pass.Uploader == "" || h.Now().Unix() >= pass.Expires {
		return ended()
	}
	key, err := h.DB.KeyByID(ctx, pass.Key)
	if errors.Is(err, models.ErrNotFound) || err == nil && !signed.Valid(token, key.LinkSecret) {
		return ended()
	} else if err != nil {
		return nil, err
	}
	project, err := h.DB.ProjectByID(ctx, key.ProjectID)
	return &Scope{
		Project: project, Base: h.Links.To("studio", token), Limits: &report.Scope{Creator: pass.Uploader}, FrameAncestors: cmp.Or(pass.Origin, "*"),
		Nav:  []views.NavItem{{Label: "nav.overview", Icon: "overview"}, {Path: "content", Label: "nav.content", Icon: "play"}},
		Note: h.Frame(c).T("studio.note", "Least", report.SmallestGroup),
	}, err
}
