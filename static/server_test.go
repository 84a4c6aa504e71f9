package static_test

import (
	"encoding/json"
	"fmt"
	"io"
	"math"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/turnout-analytics/turnout/internal/browsertest"
	"github.com/turnout-analytics/turnout/internal/testapp"
)

// A liveSite is a browser and a web site that reports to a real Turnout.
type liveSite struct {
	*browsertest.Browser
	t       *testing.T
	app     *testapp.App
	project *testapp.Project
	mux     *http.ServeMux
	url     string
	begin   string
	end     string
}

// countSent keeps the requests of the tracker, so that a test can wait until all are answered.
const countSent = `<script>{
	const real = fetch, sent = [];
	window.fetch = (...args) => { const reply = real(...args); sent.push(reply); return reply };
	window.delivered = () => { dispatchEvent(new Event("online")); return Promise.all(sent).then(() => 0) };
}</script>`

func newLiveSite(t *testing.T, attributes, body string) *liveSite {
	t.Helper()
	app := testapp.New(t)
	day := func(offset int) string { return time.Now().AddDate(0, 0, offset).Format(time.DateOnly) }
	s := &liveSite{t: t, app: app, project: app.Project("site", "UTC"), begin: day(-2), end: day(2)}
	tracker := fmt.Sprintf(`<script defer src="%s/turnout.js" data-key=%q %s></script>`, app.URL, s.project.PublicKey, attributes)
	s.mux = http.NewServeMux()
	s.mux.HandleFunc("/wav/{seconds}", serveSilence)
	s.mux.HandleFunc("/", func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, "<!doctype html>"+countSent+skipClock+tracker+tracker+`<script defer src="`+app.URL+`/turnout-media.js"></script>`+body+mediaControls)
	})
	server := httptest.NewServer(s.mux)
	t.Cleanup(server.Close)
	s.url, s.project.Origins = server.URL, []string{server.URL}
	app.Must(app.DB.SaveCollecting(t.Context(), s.project.Project))
	s.Browser = browsertest.New(t, chromedp.Flag("autoplay-policy", "no-user-gesture-required"))
	return s
}

// rows answers a query once all that the page has sent is counted.
func (s *liveSite) rows(dimensions []string, metrics ...string) string {
	s.t.Helper()
	s.Exec("delivered()")
	s.project.Settle()
	return s.project.Rows(map[string]any{"metrics": metrics, "dimensions": dimensions, "begin": s.begin, "end": s.end})
}

// awaitViews waits for the views by page, since a page that has been left cannot tell when its requests are done.
func (s *liveSite) awaitViews(want string) {
	s.t.Helper()
	for deadline := time.Now().Add(20 * time.Second); ; time.Sleep(50 * time.Millisecond) {
		if got := s.rows([]string{"page"}, "page_views", "visitors"); got == want {
			return
		} else if time.Now().After(deadline) {
			s.t.Fatalf("got %s, want %s", got, want)
		}
	}
}

// watch runs the body of an async function that plays v1, and checks the one view and its seconds.
// The function returns the milliseconds that a busy machine let it play beyond what was asked for.
func (s *liveSite) watch(script string, seconds float64) {
	s.t.Helper()
	seconds += browsertest.Eval[float64](s.Browser, "(async () => {"+script+"})()") / 1000
	var rows []map[string]float64
	s.app.Must(json.Unmarshal([]byte(s.rows(nil, "views", "watch_time")), &rows))
	if rows[0]["views"] != 1 || math.Abs(rows[0]["watch_time"]-seconds) > 0.35 {
		s.t.Errorf("got %v, want one view and %v seconds", rows, seconds)
	}
}

func TestServerCountsASinglePageAppsViews(t *testing.T) {
	t.Parallel()
	s := newLiveSite(t, "data-cookieless", "")
	s.Open(s.url + "/a")
	s.Exec(`for (let i = 0; i < 5; i++) history.replaceState(null, "", "?sort=" + i);
		history.pushState(null, "", "/b"); history.back(); once(window, "popstate").then(() => 0)`)
	s.awaitViews(`[{"page":"/a","page_views":2,"visitors":1},{"page":"/b","page_views":1,"visitors":1}]`)
}

func TestServerCountsCachedAndPrerenderedPages(t *testing.T) {
	t.Parallel()
	s := newLiveSite(t, "", prerendering+`<script>onpageshow = (e) => window.restored = e.persisted</script><a href="/b">Next</a>`)
	s.Open(s.url + "/a")
	s.Click("a")
	s.Wait(`location.pathname == "/b" && window.turnoutMedia`)
	s.Exec("setTimeout(() => history.back())")
	s.Wait("window.restored")
	openPrerendering(t, s.Browser, s.mux, s.url)
	s.awaitViews(`[{"page":"/a","page_views":2,"visitors":1},{"page":"/b","page_views":1,"visitors":1},` +
		`{"page":"/first","page_views":1,"visitors":1},{"page":"/shown","page_views":1,"visitors":1}]`)
}

// These play in real time and mostly wait, so they share one place among the parallel tests.
func TestServerCountsWhatWasPlayed(t *testing.T) {
	t.Parallel()
	var playing sync.WaitGroup
	playing.Go(func() { t.Run("pause and seek", playAroundASeek) })
	playing.Go(func() { t.Run("double speed", playFastThenAgain) })
	playing.Wait()
}

func playAroundASeek(t *testing.T) {
	s := newLiveSite(t, "", `<video id=v src="/wav/520" data-turnout-content="v1"></video>`)
	s.Open(s.url)
	s.Exec(`playTo(v, 10).then((played) => { window.first = played })`)
	s.watch(`await seek(v, 500); skip(300_000); return first + await playTo(v, 510) - 20_000`, 20)
}

func playFastThenAgain(t *testing.T) {
	s := newLiveSite(t, "", `<video id=v src="/wav/60" data-turnout-content="v1"></video>`)
	s.project.Accept(testapp.Event{"event_type": "content-upload", "content": "v1", "length_ms": 60_000})
	s.Open(s.url)
	s.Exec(`v.playbackRate = 2; v.play().then(() => 0)`)
	s.Wait("v.currentTime > 30") // in two steps, each within the browser's time limit
	s.Wait("v.ended")
	s.watch(`await seek(v, 0); v.playbackRate = 1; return await playTo(v, 10) - 10_000`, 40)

	_, reply := s.project.Call(http.MethodGet, "curve?content=v1&begin="+s.begin+"&end="+s.end, nil)
	var answer struct{ Curve []float64 }
	s.app.Must(json.Unmarshal(reply, &answer))
	if !slices.Equal(answer.Curve, slices.Repeat([]float64{1}, 100)) {
		t.Errorf("want all of it covered: %s", reply)
	}
}
