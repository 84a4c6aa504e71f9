package replicate_test

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/turnout-analytics/turnout/internal/importer"
	"github.com/turnout-analytics/turnout/internal/replicate"
	"github.com/turnout-analytics/turnout/internal/testapp"
	"github.com/turnout-analytics/turnout/models"
)

// pair is a project, and a blank one in another Turnout.
type pair struct {
	*replicate.Replicator
	t              *testing.T
	here, there    *testapp.App
	source, copied *testapp.Project
}

func newPair(t *testing.T) *pair {
	t.Helper()
	p := &pair{t: t, here: testapp.New(t), there: testapp.New(t)}
	p.source, p.copied = p.here.Project("clips", "Asia/Seoul"), p.there.Project("staging", "UTC")
	p.here.SetNow(time.Date(2026, 3, 6, 12, 0, 0, 0, time.UTC))
	p.there.SetNow(p.here.Now())
	p.Replicator = &replicate.Replicator{DB: p.here.DB, Project: p.source.Project}
	p.mask("", "")
	p.aim(p.there.URL, p.copied.Slug, p.copied.SecretKey)
	return p
}

func (p *pair) mask(hash, drop string) {
	p.t.Helper()
	var err error
	p.Mask, err = replicate.NewMask(p.source.HashKey, strings.Fields(hash), strings.Fields(drop))
	p.here.Must(err)
}

func (p *pair) aim(address, slug, key string) {
	p.t.Helper()
	var err error
	p.Target, err = replicate.NewTarget(address, slug, key)
	p.here.Must(err)
}

func (p *pair) run() replicate.Sent {
	p.t.Helper()
	sent, err := p.Run(p.t.Context())
	p.here.Must(err)
	return sent
}

// agree runs, and checks that only some answers differ.
func (p *pair) agree(after string, except ...string) replicate.Sent {
	p.t.Helper()
	sent := p.run()
	if differences := p.source.Answers().Differences(p.copied.Answers()); !slices.Equal(differences, except) {
		p.t.Errorf("after %s the answers by %v differ", after, differences)
	}
	return sent
}

func (p *pair) wantRefusal(want string) {
	p.t.Helper()
	if _, err := p.Run(p.t.Context()); !errors.Is(err, replicate.ErrRefused) || !strings.Contains(err.Error(), want) {
		p.t.Errorf("got %v; want %q", err, want)
	}
}

func (p *pair) compact(a *testapp.App) {
	a.Must(a.DB.Compact(p.t.Context(), a.Now().Add(time.Second), func(int) {}))
}

func TestACopyFollowsItsSource(t *testing.T) {
	t.Parallel()
	p, ctx := newPair(t), t.Context()
	p.source.Furnish()
	p.agree("the first run")
	p.compact(p.here)
	if sent := p.run(); sent != (replicate.Sent{}) {
		t.Errorf("with nothing new, but compaction, it sent %+v", sent)
	}

	const late = `{"event_type": "page-view", "timestamp": "2026-03-02T11:00:00Z", "visitor": "tie", "url": "/late"}`
	p.source.Accept(late)
	if sent := p.agree("a late event"); sent != (replicate.Sent{Events: 1, Days: 1}) {
		t.Errorf("for one event it sent %+v", sent)
	}
	// A commit that took its place in the order long ago, and only now shows.
	p.source.Accept(strings.Replace(late, "/late", "/first", 1))
	_, err := p.here.DB.Pool.Exec(ctx, "UPDATE events SET seq = 1 WHERE url = '/first'")
	p.here.Must(err)
	p.agree("a late commit")

	im, err := p.here.Imports.Importer(p.source.Project, importer.Options{})
	p.here.Must(err)
	_, err = im.Import(ctx, "old", strings.NewReader(`{"event_type": "misfiled", "timestamp": "2026-01-02", "user": "x"}`+"\n"+late))
	p.here.Must(err)
	p.agree("an import")
	p.compact(p.there)
	p.here.Must(p.here.DB.UndoImport(ctx, p.source.ID, 1))
	p.source.Call(http.MethodPost, "users/amy/forget", nil)
	p.source.Call(http.MethodDelete, "users/007", nil)
	p.source.Call(http.MethodPatch, "categories/2", `{"name": "Other name"}`)
	if sent := p.agree("an undo, two privacy requests and a new name"); sent.Days != 4 {
		t.Errorf("four days changed, and it sent %+v", sent)
	}
	for _, trace := range []string{"Zedville", "misfiled", "amy-1"} {
		if holding := p.there.TablesHolding(trace); len(holding) > 0 {
			t.Errorf("%s is left in %v", trace, holding)
		}
	}

	p.here.Must(p.here.DB.SaveKeepDays(ctx, p.source.ID, 30))
	project, err := p.here.DB.ProjectByID(ctx, p.source.ID)
	p.here.Must(errors.Join(err, p.here.DB.Expire(ctx, project, p.here.Now())))
	p.agree("expiry")
	p.there.Must(p.there.DB.UndoImport(ctx, p.copied.ID, 1))
	p.agree("the copy was undone")
}

func TestARunThatIsCutShortDoublesNothing(t *testing.T) {
	t.Parallel()
	p := newPair(t)
	const events = 21_000
	batch := make([]any, events)
	for i := range batch {
		batch[i] = fmt.Sprintf(`{"event_type": "ping", "timestamp": "2026-03-0%dT10:00:00Z"}`, 1+i/20_500)
	}
	p.source.Accept(batch...)
	there, err := url.Parse(p.there.URL)
	p.here.Must(err)
	var chunks atomic.Int32
	// Every second chunk is committed, and its answer lost.
	flaky := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.Contains(r.URL.Path, "/days/") && chunks.Add(1)%2 == 0 {
			w.WriteHeader(http.StatusBadGateway)
			w = httptest.NewRecorder()
		}
		httputil.NewSingleHostReverseProxy(there).ServeHTTP(w, r)
	}))
	defer flaky.Close()
	p.aim(flaky.URL, p.copied.Slug, p.copied.SecretKey)
	failures := 0
	for _, err := p.Run(t.Context()); err != nil; _, err = p.Run(t.Context()) {
		if failures++; failures > 3 || errors.Is(err, replicate.ErrRefused) {
			t.Fatal(err)
		}
	}
	if got := p.there.Texts("SELECT count(*)::text FROM events")[0]; got != fmt.Sprint(events) || failures != 2 || chunks.Load() != 4 {
		t.Errorf("the copy has %s events after %d failures and %d chunks", got, failures, chunks.Load())
	}
	if status, reply := p.copied.Call(http.MethodPost, "replica/days/20513?events=0&after=stale&digest=a", "-"); status != http.StatusConflict {
		t.Errorf("a chunk out of turn: %d %s", status, reply)
	}
}

func TestFieldsAreHashedOrDropped(t *testing.T) {
	t.Parallel()
	p := newPair(t)
	p.source.Furnish()
	p.mask("user visitor content", "city title prop.note traits.Nick")
	p.agree("masking", "city", "content", "prop.note", "prop.title", "title", "uploader", "user")
	for _, trace := range []string{"Zedville", "123456789012345678", "amy", "Secret diary", "세계", "a repeat"} {
		if holding := p.there.TablesHolding(trace); len(holding) > 0 {
			t.Errorf("%s has reached %v", trace, holding)
		}
	}
	p.mask("", "")
	p.wantRefusal("--change-fields")

	p.ChangeFields = true
	p.mask("url", "prop.* traits.* user")
	p.run()
	p.copied.Settle()
	for _, trace := range []string{"reelnest", "own.example", "soon", "paid"} {
		if holding := p.there.TablesHolding(trace); len(holding) > 0 {
			t.Errorf("%s has reached %v", trace, holding)
		}
	}
	const pages = `{"begin": "2026-01-01", "end": "2026-03-31", "metrics": ["page_views", "distinct:page"]}`
	if got, want := p.copied.Rows(pages), p.source.Rows(pages); got != want {
		t.Errorf("got %s; want %s", got, want)
	}
}

func TestWhatIsRefused(t *testing.T) {
	t.Parallel()
	p := newPair(t)
	for flags, want := range map[string]string{"usr/": "use prop.NAME", "/event_id": "--hash event_id", "city/city": "given too", "prop./": "use prop.NAME"} {
		hash, drop, _ := strings.Cut(flags, "/")
		if _, err := replicate.NewMask("", strings.Fields(hash), strings.Fields(drop)); !strings.Contains(cmp.Or(err, errors.ErrUnsupported).Error(), want) {
			t.Errorf("%s: %v", flags, err)
		}
	}
	p.run()
	const line = `{"timestamp":"2026-03-01T00:00:00.000Z","received_at":"2026-03-01T00:00:00.000Z","arrival":1,"event_type":"a"}` + "\n"
	for call, want := range map[[2]string]string{
		{"20513?events=1", "{}"}: "not an export", {"20514?events=1", line}: "another day", {"20513?events=2", line}: "1 of its 2",
		{"20513?events=1", line + line}: "too many", {"20513?events=1", strings.Replace(line, `"a"`, `"sign-up"`, 1)}: "user is required",
	} {
		if status, reply := p.copied.Call(http.MethodPost, "replica/days/"+call[0]+"&digest=a", call[1]); status != http.StatusBadRequest || !strings.Contains(string(reply), want) {
			t.Errorf("%v: %d %s", call, status, reply)
		}
	}

	p.Project = p.here.Project("second", "UTC").Project
	p.wantRefusal("a copy of another")
	p.Project = p.source.Project
	p.aim(p.there.URL, p.copied.Slug, p.copied.Key(models.SendKey))
	p.wantRefusal("scope")
	p.aim(p.here.URL, p.source.Slug, p.source.SecretKey)
	p.wantRefusal("itself")
	used := p.there.Project("used", "UTC")
	used.Accept(`{"event_type": "a"}`)
	p.aim(p.there.URL, used.Slug, used.SecretKey)
	p.wantRefusal("events of its own")
}
