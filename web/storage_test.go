package web_test

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/turnout-analytics/turnout/internal/browsertest"
	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/internal/testapp"
	"github.com/turnout-analytics/turnout/models"
)

var markup = regexp.MustCompile(`(\s|<[^>]*>)+`)

// expectWords compares a page's text, with single spaces for its markup. Words that begin with ! must not be there.
func expectWords(t *testing.T, page string, wanted ...string) {
	t.Helper()
	text := markup.ReplaceAllString(page, " ")
	for _, words := range wanted {
		if words, banned := strings.CutPrefix(words, "!"); strings.Contains(text, words) == banned {
			t.Errorf("%q is wrongly there, or missing, in: %s", words, text)
		}
	}
}

func TestStorageShowsOneProjectsShareAndRebuildsIt(t *testing.T) {
	t.Parallel()
	a := testapp.New(t)
	a.SetNow(time.Date(2026, 3, 6, 12, 0, 0, 0, time.UTC))
	p, other := a.Project("clips", "UTC"), a.Project("other", "UTC")
	admin, operator := p.SignInAs(models.Admin), a.SignIn()
	expectWords(t, admin.Page("/projects/clips/storage"), "Nothing is stored yet")
	p.Send(`{"event_type": "buy", "timestamp": "2026-03-01T10:00:00Z", "item": "a"}`, `{"event_type": "buy", "timestamp": "2026-03-05T10:00:00Z", "item": "a"}`,
		`{"event_type": "buy", "timestamp": "2026-03-05T11:00:00Z", "item": "a"}`, `{"event_type": "buy", "timestamp": "2026-03-05T12:00:00Z", "item": "b"}`)
	other.Send(`{"event_type": "buy", "timestamp": "2026-03-05T10:00:00Z", "secret": 1}`, `{"event_type": "buy", "timestamp": "2019-01-01T10:00:00Z"}`)
	_, err := a.DB.Pool.Exec(t.Context(), `
		INSERT INTO river_job (kind, args, max_attempts, state, attempted_at, finalized_at, errors)
		SELECT kind, args::jsonb, 1, 'discarded', now(), now(), ARRAY[jsonb_build_object('at', now(), 'error', error)] FROM (VALUES
			('chore', '{"name": "expiry"}', 'of any project'), ('snapshots', $1, 'our own'), ('snapshots', $2, 'of the other')) jobs (kind, args, error)`,
		fmt.Sprintf(`{"project_id": %d}`, p.ID), fmt.Sprintf(`{"project_id": %d}`, other.ID))
	a.Must(errors.Join(err, a.DB.RecordBuildFailure(t.Context(), p.ID, errors.New("no room\nstack")), a.DB.RecordBuildFailure(t.Context(), other.ID, errors.New("of the other"))))

	expectWords(t, admin.Page("/projects/clips/storage"), "All 2 days 1 4 0 0 B 2 4 ", "2026-03-05 1 3 0 0 B 1 3 ", "events_2026_03_02 4 ",
		"our own", "no room", "only an operator sees why", "!stack", "!of the other", "!of any project", "!2019", "!All on disk")
	expectWords(t, operator.Page("/projects/clips/storage"), "of any project", "All on disk", "!of the other")
	expectWords(t, admin.Page("/projects/clips/storage/2026-03-05"), "prop.item 3 2 ", "event_type 3 1 ", "!secret")
	expectWords(t, admin.Page("/projects/clips/storage/2019-01-01"), "No session began")

	a.Must(a.DB.Compact(t.Context(), a.Now().Add(time.Second), func(int) {}))
	status, _, page := admin.Post("/projects/clips/storage", url.Values{"first": {"2026-03-05"}, "last": {"2026-03-01"}})
	if expectWords(t, page, "is not a range of dates"); status != http.StatusBadRequest {
		t.Errorf("a range that runs backwards gave %d", status)
	}
	admin.Post("/projects/clips/storage", url.Values{"first": {"2026-03-04"}, "reason": {"a drill"}})
	p.Settle()
	a.Must(a.DB.FinishRebuilds(t.Context()))
	expectWords(t, admin.Page("/projects/clips/storage?page=7"), "2026-03-05 2 3 3 ", "2026-03-01 1 1 1 ", "a drill", admin.Account.Email+" Done", "!events_2026")
	expectWords(t, admin.Page("/projects/clips/settings/audit"), "a drill")
}

func TestALargeShareOfAPartitionIsEstimated(t *testing.T) {
	t.Parallel()
	a := testapp.New(t)
	p := a.Project("clips", "UTC")
	p.Accept(`{"event_type": "buy"}`)
	_, err := a.DB.Pool.Exec(t.Context(), `
		INSERT INTO events (seq, received_at, occurred_at, project_id, day, event_type)
		SELECT n, now(), now(), $1 + n % 4 / 3, now(), 'buy' FROM generate_series(1, 160000) AS n`, p.ID)
	a.Must(err)
	partitions, err := a.DB.Partitions(t.Context(), p.ID)
	if a.Must(err); len(partitions) != 1 || !partitions[0].Estimated || partitions[0].Rows < 110_000 || partitions[0].Rows > 130_000 {
		t.Errorf("120,000 rows came out as %+v", partitions)
	}
}

func TestQualityInABrowser(t *testing.T) {
	t.Parallel()
	a := testapp.New(t)
	p := a.Project("clips", "Asia/Seoul")
	admin := p.SignInAs(models.Admin)
	expectWords(t, admin.Page("/projects/clips/quality"), "No events have arrived yet", "Nothing found")
	const hostile = `<img src=x>{{.Count}}`
	late := testapp.Event{"event_type": hostile, "timestamp": a.Now().UnixMilli() - 3*event.Hour}
	p.Send(late, late)
	expectWords(t, admin.Page("/projects/clips/quality?days=7&until=2020-01-07"), "Jan 1 – Jan 7, 2020", "Over an hour late 0 ")
	if status, _, _ := admin.Get("/projects/clips/quality?until=soon"); status != http.StatusBadRequest {
		t.Errorf("a bad date gave %d", status)
	}

	b := browsertest.New(t)
	b.Open(admin.Link("/projects/clips/quality"))
	b.Wait(`document.querySelector("#timeliness .chart :is(svg, canvas)") !== null`)
	b.Click(`[data-check="late"] summary`)
	expectWords(t, b.Text(`[data-check="late"] summary`), "Over an hour late 2 100%")
	if got := b.Text(`[data-check="late"] li span`); !strings.HasPrefix(got, hostile+", 3h") || len(b.Errors()) > 0 {
		t.Errorf("the example reads %q, with the errors %v", got, b.Errors())
	}
}
