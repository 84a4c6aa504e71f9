package handlers

import (
	"cmp"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/turnout-analytics/turnout/internal/ingest"
	"github.com/turnout-analytics/turnout/internal/rules"
	"github.com/turnout-analytics/turnout/views"
)

const sampleEvent = `{
  "event_type": "page-view",
  "url": "https://example.com/videos/v42",
  "uid": "u1",
  "email": "kim@example.com",
  "ip": "203.0.113.7"
}`

// RulesPage edits a project's ingest rules.
type RulesPage struct {
	*Pages
	Ingester *ingest.Ingester
}

// Show gives the rules in force, and what they make of a sample.
func (h RulesPage) Show(c echo.Context) error {
	return h.try(c, views.RulesForm{Rules: projectOf(c.Request().Context()).IngestRules}, false)
}

// Submit tries the rules in the form, and saves them if asked to. It answers in place, so that the sample is not lost.
func (h RulesPage) Submit(c echo.Context) error {
	text := strings.TrimSpace(strings.ReplaceAll(c.FormValue("rules"), "\r\n", "\n"))
	return h.try(c, views.RulesForm{Rules: text, Sample: strings.TrimSpace(c.FormValue("sample"))}, c.FormValue("save") != "")
}

func (h RulesPage) try(c echo.Context, form views.RulesForm, save bool) error {
	ctx := c.Request().Context()
	draft := *projectOf(ctx)
	form.Sample, form.Saved, form.Unsaved = cmp.Or(form.Sample, sampleEvent), save, !save && form.Rules != draft.IngestRules
	if _, err := rules.Parse(form.Rules); err != nil {
		form.Problem = err.Error()
		return h.Render(c, http.StatusBadRequest, views.Rules(h.Frame(c), form))
	}
	if draft.IngestRules = form.Rules; save {
		if err := h.DB.SaveIngestRules(ctx, draft.ID, form.Rules); err != nil {
			return err
		}
		h.Audit(ctx, "ingest_rules_changed", "")
	}
	form.Trial = h.Ingester.Try(&ingest.Sender{Project: &draft, Way: ingest.Keyed, Now: h.Now(), Zone: draft.Zone}, []byte(form.Sample))
	return h.Render(c, http.StatusOK, views.Rules(h.Frame(c), form))
}
