package handlers

import (
	"cmp"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/importer"
	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/syncs"
	"github.com/turnout-analytics/turnout/models"
	"github.com/turnout-analytics/turnout/models/source"
	"github.com/turnout-analytics/turnout/views"
)

const listedRebuilds = 5

// List shows the project's syncs and rebuilds.
func (h Syncs) List(c echo.Context) error {
	schedule, err := h.DB.RebuildSchedule(c.Request().Context(), ScopeOf(c).Project.ID)
	if err != nil {
		return err
	}
	return h.list(c, schedule, "")
}

func (h Syncs) list(c echo.Context, schedule *models.RebuildSchedule, problem string) error {
	ctx, id := c.Request().Context(), ScopeOf(c).Project.ID
	page := views.SyncsPage{Now: h.Now(), Schedule: schedule, Problem: problem}
	var errs [3]error
	page.Syncs, errs[0] = h.DB.Syncs(ctx, id)
	page.Stuck, errs[1] = h.DB.StuckSlots(ctx, id)
	page.Rebuilds, errs[2] = h.DB.Runs(ctx, id, 0, listedRebuilds)
	if err := cmp.Or(errs[:]...); err != nil {
		return err
	}
	return h.Render(c, statusFor(problem), views.Syncs(h.Frame(c), page))
}

// find gives the path's sync or, where it names none, a new one.
func (h Syncs) find(c echo.Context) (*models.Sync, error) {
	if c.Param("id") == "" {
		return &models.Sync{State: models.SyncDraft}, nil
	}
	return h.DB.SyncByID(c.Request().Context(), ScopeOf(c).Project.ID, recordID(c))
}

// Show shows how a sync stands, and its runs.
func (h Syncs) Show(c echo.Context) error { return h.show(c, "") }

func (h Syncs) show(c echo.Context, problem string) error {
	ctx, f := c.Request().Context(), h.Frame(c)
	sync, err := h.find(c)
	if err != nil {
		return err
	}
	if sync.State == models.SyncDraft {
		return c.Redirect(http.StatusSeeOther, f.SyncLink(sync, "plan"))
	}
	page := views.SyncPage{Sync: sync, Now: h.Now(), Problem: problem}
	if page.Runs, err = h.DB.Runs(ctx, sync.ProjectID, sync.ID, listedRuns); err == nil {
		page.Restorable, err = h.DB.RestorableRun(ctx, sync)
	}
	if err != nil {
		return err
	}
	return h.Render(c, statusFor(problem), views.Sync(f, page))
}

// Act does what a button on a sync's page asks for.
func (h Syncs) Act(c echo.Context) error {
	ctx, f := c.Request().Context(), h.Frame(c)
	sync, err := h.find(c)
	if err != nil {
		return err
	}
	next := f.SyncLink(sync)
	run, _ := strconv.ParseInt(c.FormValue("run"), 10, 64) // no run has the id 0
	switch action := c.FormValue("do"); action {
	case "run":
		_, err = h.start(ctx, sync.ID, RunRequest{c.FormValue("reason"), strings.TrimSpace(c.FormValue("begin")), strings.TrimSpace(c.FormValue("end"))})
	case "pause", "resume":
		_, err = h.save(ctx, sync.ID, syncs.Change{Paused: new(action == "pause")})
	case "confirm":
		_, err = h.confirm(ctx, run)
	case "restore":
		_, err = h.restore(ctx, run)
	case "remove":
		next, err = f.In("syncs"), h.remove(ctx, sync.ID)
	default:
		return echo.ErrBadRequest
	}
	if isRefusal(err) {
		return h.show(c, err.Error())
	} else if err != nil {
		return err
	}
	return c.Redirect(http.StatusSeeOther, next)
}

// Server asks where a new or a known sync's database is.
func (h Syncs) Server(c echo.Context) error {
	sync, err := h.find(c)
	if err != nil {
		return err
	}
	return h.Render(c, http.StatusOK, views.SyncServer(h.Frame(c), sync, ""))
}

// SaveServer stores that, once Turnout has been able to connect.
func (h Syncs) SaveServer(c echo.Context) error {
	f := h.Frame(c)
	sync, err := h.find(c)
	if err != nil {
		return err
	}
	get := func(name string) string { return strings.TrimSpace(c.FormValue(name)) }
	sync.Server = source.Server{
		Driver: get("driver"), Host: get("host"), Port: int(wholeNumber(get("port"))), Database: get("database"), User: get("user"), TLS: get("tls"), CA: get("ca"),
	}
	saved, err := h.save(c.Request().Context(), sync.ID, syncs.Change{Server: &sync.Server, Password: c.Request().PostFormValue("password")})
	if isRefusal(err) {
		if strings.Contains(sync.Server.Host, "@") { // a URL that was pasted has a password
			sync.Server.Host = ""
		}
		return h.Render(c, http.StatusBadRequest, views.SyncServer(f, sync, err.Error()))
	} else if err != nil {
		return err
	}
	return c.Redirect(http.StatusSeeOther, f.SyncLink(saved))
}

// wholeNumber gives 0 for no text, and a number that is out of every range for text that is no number.
func wholeNumber(text string) int64 {
	n, err := strconv.ParseInt(cmp.Or(text, "0"), 10, 32)
	if err != nil {
		return -1
	}
	return n
}

// Plan previews the plan in the form, or else the stored one. A post to save it does so unless it cannot run.
func (h Syncs) Plan(c echo.Context) error {
	ctx, f := c.Request().Context(), h.Frame(c)
	sync, err := h.find(c)
	if err != nil {
		return err
	}
	form, err := c.FormParams()
	if err != nil {
		return echo.NewHTTPError(http.StatusBadRequest, err.Error())
	}
	var wrong error
	if form.Has("table") {
		sync.Plan, wrong = planOf(form)
	}
	sync.Plan.As, sync.Plan.Mode = cmp.Or(sync.Plan.As, importer.AsMembers), cmp.Or(sync.Plan.Mode, models.SyncFull)
	saving := c.Request().Method == http.MethodPost
	if saving && wrong == nil {
		if _, wrong = h.save(ctx, sync.ID, syncs.Change{Plan: &sync.Plan}); wrong == nil {
			return c.Redirect(http.StatusSeeOther, f.SyncLink(sync))
		}
	}
	preview, err := h.Service.Preview(ctx, f.Project, sync, true)
	status, problem := http.StatusOK, ""
	if err = cmp.Or(wrong, err); err != nil && !isRefusal(err) {
		return err
	} else if err != nil {
		problem = err.Error()
	}
	if saving {
		status = http.StatusBadRequest
	}
	return h.Render(c, status, views.SyncPlan(f, sync, preview, problem))
}

// planOf reads the plan's form. A mapping that was made for another table or kind of row is dropped.
func planOf(form url.Values) (plan models.SyncPlan, err error) {
	get := func(name string) string { return event.Clean(strings.TrimSpace(form.Get(name))) }
	plan = models.SyncPlan{
		As: get("as"), Mode: get("mode"), Table: form.Get("table"), Type: get("type"), Timezone: get("timezone"), Schedule: get("schedule"),
		Overlap: wholeNumber(get("overlap")), Window: int(wholeNumber(get("window"))), Columns: map[string]string{},
	}
	if form.Get("mapped") != views.MappedAs(plan) {
		return plan, nil
	}
	plan.Delta, plan.Publication = form.Get("delta"), get("publication")
	columns, choices := form["column"], form["field"]
	for i := range min(len(columns), len(choices)) {
		for _, field := range slices.DeleteFunc(strings.Split(choices[i], ","), func(field string) bool { return strings.TrimSpace(field) == "" }) {
			if field = strings.TrimSpace(field); plan.Columns[field] != "" {
				err = query.Refuse("two columns are mapped to %s, which takes one", event.Quote(field))
			}
			plan.Columns[field] = columns[i]
		}
	}
	return plan, err
}
