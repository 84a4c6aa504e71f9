package handlers

import (
	"cmp"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/ingest"
	"github.com/turnout-analytics/turnout/models"
	"github.com/turnout-analytics/turnout/views"
)

// maxListed bounds each of a project's lists, which every event is checked against.
const maxListed = 100

// settingList is one of those lists. Its parser gives an entry as it is stored, or "" for a bad one.
type settingList struct {
	name    string
	entries *[]string
	parse   func(string) string
}

func listsOf(p *models.Project) []settingList {
	domain := func(text string) string {
		return ingest.ParseHost(strings.TrimPrefix(event.SplitURL(ingest.ParseOrigin(text)).Host(), "*."))
	}
	eventType := func(text string) string {
		if len(text) > event.MaxIDBytes {
			return ""
		}
		return event.Clean(text)
	}
	return []settingList{
		{"origins", &p.Origins, ingest.ParseOrigin},
		{"domains", &p.Domains, domain},
		{"parameters", &p.PageParameters, regexp.MustCompile(`^[\w.\[\]-]{1,100}$`).FindString},
		{"passive", &p.PassiveTypes, eventType},
	}
}

// Collecting shows how a project takes events.
func (h *Pages) Collecting(c echo.Context) error {
	project := projectOf(c.Request().Context())
	form := views.CollectingForm{SignedUsers: project.SignedUsers, Saved: c.QueryParams().Has("saved")}
	for _, list := range listsOf(project) {
		form.Lists = append(form.Lists, views.ListField{Name: list.name, Text: strings.Join(*list.entries, "\n")})
	}
	return h.Render(c, http.StatusOK, views.Collecting(h.Frame(c), form))
}

// SaveCollecting stores the form, or shows it again with what is wrong.
func (h *Pages) SaveCollecting(c echo.Context) error {
	f, draft := h.Frame(c), *projectOf(c.Request().Context())
	draft.SignedUsers = c.FormValue("signed_users") != ""
	form, problems := views.CollectingForm{SignedUsers: draft.SignedUsers}, ""
	for _, list := range listsOf(&draft) {
		field := views.ListField{Name: list.name, Text: c.FormValue(list.name)}
		field.Problem = list.read(f, field.Text)
		form.Lists, problems = append(form.Lists, field), cmp.Or(problems, field.Problem)
	}
	if problems != "" {
		return h.Render(c, http.StatusBadRequest, views.Collecting(f, form))
	}
	if err := h.DB.SaveCollecting(c.Request().Context(), &draft); err != nil {
		return err
	}
	h.Audit(c.Request().Context(), "collecting_changed", "")
	return c.Redirect(http.StatusSeeOther, f.In("collecting")+"?saved")
}

// read sets the list from text with an entry on each line, or between commas.
func (l settingList) read(f *views.Frame, text string) (problem string) {
	*l.entries = nil
	for entry := range strings.SplitSeq(strings.ReplaceAll(text, ",", "\n"), "\n") {
		entry = strings.TrimSpace(entry)
		switch parsed := l.parse(entry); {
		case entry == "" || slices.Contains(*l.entries, parsed):
		case parsed == "":
			return f.T("collecting."+l.name+"_problem", "Entry", event.Quote(entry))
		case len(*l.entries) == maxListed:
			return f.T("collecting.too_many", "Most", maxListed)
		default:
			*l.entries = append(*l.entries, parsed)
		}
	}
	return ""
}

// RenewSigningSecret replaces the secret that signs users.
func (h *Pages) RenewSigningSecret(c echo.Context) error {
	ctx := c.Request().Context()
	if err := h.DB.RenewSigningSecret(ctx, projectOf(ctx).ID); err != nil {
		return err
	}
	h.Audit(ctx, "signing_secret_renewed", "")
	return c.Redirect(http.StatusSeeOther, h.Frame(c).In("collecting")+"?saved")
}
