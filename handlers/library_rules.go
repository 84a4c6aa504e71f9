package handlers

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strconv"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/turnout-analytics/turnout/internal/category"
	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/report"
	"github.com/turnout-analytics/turnout/views"
)

func ruleOf(c echo.Context) category.Rule {
	return category.Rule{Field: c.FormValue("field"), Op: c.FormValue("op"), Value: c.FormValue("value"), Category: categoryID(c.FormValue("to"))}
}

// FilingRules lists the rules with what each files, previews a new one, and adds, reorders and removes them.
func (h *Pages) FilingRules() LibraryPage {
	return LibraryPage{h, h.loadFilingRules, func(ctx context.Context, c echo.Context) (url.Values, error) {
		rule, action, next := ruleOf(c), c.FormValue("do"), url.Values{"done": {"saved"}}
		if !slices.Contains([]string{"add", "remove", "up", "down"}, action) {
			return nil, unknownAction(c)
		}
		// A rule is known by its test, as its place may have changed since the page was shown.
		return next, h.changeRules(ctx, func(rules []category.Rule) []category.Rule {
			switch i := slices.IndexFunc(rules, rule.SameTest); {
			case action == "add":
				return append(rules, rule)
			case i >= 0 && action == "remove":
				return slices.Delete(rules, i, i+1)
			case i >= 0:
				j := min(max(i+map[string]int{"up": -1, "down": 1}[action], 0), len(rules)-1)
				rules[i], rules[j] = rules[j], rules[i]
				next.Set("focus", action+strconv.Itoa(j))
			}
			return rules
		})
	}}
}

func (h *Pages) loadFilingRules(ctx context.Context, c echo.Context, r *report.Report, l *views.Library) (templ.Component, error) {
	rules, err := h.DB.CategoryRules(ctx, r.Project.ID)
	if err != nil {
		return nil, err
	}
	if c.Request().Method == http.MethodGet && c.QueryParam("do") == "preview" {
		effects, err := r.PreviewRules(ctx, append(rules, ruleOf(c)))
		refusal, refused := errors.AsType[query.Refusal](err)
		if err == nil {
			return views.FilingRules(l, effects[:len(rules)], &effects[len(rules)]), nil
		} else if !refused {
			return nil, err
		}
		l.Refused = refusal.Error()
	}
	effects, err := r.PreviewRules(ctx, rules)
	return views.FilingRules(l, effects, nil), err
}
