package static_test

import (
	"bytes"
	"compress/gzip"
	"io/fs"
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"

	"github.com/turnout-analytics/turnout/internal/browsertest"
)

func TestScriptSizes(t *testing.T) {
	for name, limit := range map[string]int{"turnout.js": 2200, "turnout-media.js": 1500} {
		script, err := fs.ReadFile(os.DirFS("dist"), name)
		if err != nil {
			t.Fatal(err)
		}
		var zipped bytes.Buffer
		w := gzip.NewWriter(&zipped)
		if _, err := w.Write(script); err != nil || w.Close() != nil || zipped.Len() > limit {
			t.Errorf("%s is %d bytes gzipped, of %d allowed; error: %v", name, zipped.Len(), limit, err)
		}
	}
}

func TestClassicPages(t *testing.T) {
	t.Parallel()
	s := newSite(t, skipClock+snippet("")+`<a href="/b">Next</a>`, chromedp.Env("TZ=Asia/Seoul"))
	s.Open(s.url + "/a?utm_source=mail#token")
	s.Exec("skip(600_000)")
	s.Click("a")
	s.expect("page-view", "url", "/a?utm_source=mail", "/b")
	s.expect("page-view", "referrer", "", "/a?utm_source=mail")
	s.expect("page-view", "browser_timezone", "Asia/Seoul", "Asia/Seoul")
	s.expect("page-leave", "url", "/a?utm_source=mail")
	if got := s.events("page-leave", 1)[0].number("duration_ms"); got < 600_000 || got > 660_000 {
		t.Errorf("ten minutes on the page gave %v ms", got)
	}
	views := s.events("page-view", 2)
	if a, b := views[0], views[1]; a.text("visitor") == "" || a["visitor"] != b["visitor"] || a["event_id"] == b["event_id"] || a.text("language") == "" {
		t.Errorf("want one visitor, two ids and a language: %v", views)
	}
}

func TestLoadedTwiceInASinglePageApp(t *testing.T) {
	t.Parallel()
	s := newSite(t, snippet("")+snippet(""))
	s.Open(s.url + "/a")
	s.Exec(`for (let i = 0; i < 5; i++) history.replaceState(null, "", "?sort=" + i + "#top" + i);
		history.pushState(null, "", "/b"); history.back()`)
	s.Wait(`location.pathname == "/a"`)
	s.settle()
	s.expect("page-view", "url", "/a", "/b", "/a?sort=4")
	s.expect("page-view", "referrer", "", "/a", "/b")
	s.expect("page-leave", "url", "/a", "/b")
}

func TestParametersAndHashRoutesNamePages(t *testing.T) {
	t.Parallel()
	s := newSite(t, snippet(`data-hash data-params="v, list"`))
	s.Open(s.url + "/watch?v=1")
	s.Exec(`for (const to of ["?v=1&t=9", "?v=2", "?v=2&list=x", "/?a=b"]) history.pushState(null, "", to);
		for (const to of ["#/inbox", "#/inbox?sort=new", "#/inbox?v=3"]) location.hash = to`)
	s.settle()
	s.expect("page-view", "url", "/watch?v=1", "/watch?v=2", "/watch?v=2&list=x", "/?a=b", "/%23/inbox?a=b", "/%23/inbox?v=3&a=b")
}

func TestBackForwardCache(t *testing.T) {
	t.Parallel()
	s := newSite(t, snippet("")+`<script>onpageshow = (e) => window.restored = e.persisted</script><a href="/b">Next</a>`)
	s.Open(s.url + "/a")
	s.events("page-view", 1)
	s.Click("a")
	s.events("page-view", 2)
	s.Exec("setTimeout(() => history.back())")
	s.Wait("window.restored")
	s.settle()
	s.expect("page-view", "url", "/a", "/b", "/a")
}

func TestOnlyVisibleTimeCounts(t *testing.T) {
	t.Parallel()
	// A headless tab is always visible, so the page plays the browser's part.
	s := newSite(t, skipClock+`<script>
		let hidden = true;
		Object.defineProperty(document, "hidden", {get: () => hidden});
		const show = (shown) => { hidden = !shown; document.dispatchEvent(new Event("visibilitychange", {bubbles: true})) };
	</script>`+snippet(""))
	s.Open(s.url + "/opened-in-the-background")
	s.Exec(`history.replaceState(null, "", "/a"); skip(9e6);
		show(true); skip(120_000); show(false); skip(9e6); show(true); skip(120_000); show(false)`)
	s.expect("page-view", "url", "/a")
	s.expect("page-leave", "url", "/a", "/a")
	for _, e := range s.events("page-leave", 2) {
		if got := e.number("duration_ms"); got < 120_000 || got > 150_000 {
			t.Errorf("two visible minutes gave %v ms", got)
		}
	}
}

// prerendering is a page that, at /first, prerenders two others, waits until both have run the tracker, and goes to one.
const prerendering = `<script type="module">
	turnout.track("ran", {prerendered: document.prerendering});
	if (document.prerendering) {
		await new Promise((done) => setTimeout(done, 700));
		await fetch("/prerendered");
	} else if (location.pathname == "/first") {
		const rules = document.createElement("script");
		rules.type = "speculationrules";
		rules.text = JSON.stringify({prerender: [{urls: ["/shown", "/never"]}]});
		document.head.append(rules);
		await fetch("/both");
		location = "/shown";
	}
</script>`

func openPrerendering(t *testing.T, browser *browsertest.Browser, mux *http.ServeMux, url string) {
	t.Helper()
	ready := make(chan struct{}, 2)
	mux.HandleFunc("/prerendered", func(http.ResponseWriter, *http.Request) { ready <- struct{}{} })
	mux.HandleFunc("/both", func(_ http.ResponseWriter, r *http.Request) {
		for range 2 {
			select {
			case <-ready:
			case <-r.Context().Done():
			}
		}
	})
	// Chromium does not prerender in a tab that a debugger is attached to.
	if _, err := chromedp.CallBrowser(browser.Context(), target.CreateTarget, target.CreateTargetParams{URL: url + "/first"}); err != nil {
		t.Fatal(err)
	}
}

func TestPrerenderedPageCountsOnlyWhenShown(t *testing.T) {
	t.Parallel()
	s := newSite(t, snippet("")+prerendering)
	openPrerendering(t, s.Browser, s.mux, s.url)
	s.expect("ran", "prerendered", "false", "true")
	s.expect("page-view", "url", "/first", "/shown")
}

const stub = `<script>
  window.turnout ||= { q: [] };
  for (const method of ["track", "identify", "reset", "optOut"])
    turnout[method] ||= (...args) => turnout.q.push([method, ...args]);
</script>`

func TestCallsBeforeLoad(t *testing.T) {
	t.Parallel()
	if manual, err := os.ReadFile("../docs/tracker.md"); err != nil || !strings.Contains(string(manual), stub) {
		t.Errorf("the manual does not show the stub that is tested; error: %v", err)
	}
	s := newSite(t, stub+`<script>const {track} = turnout; turnout.identify(42); track("early", {n: 1})</script>`+snippet(""))
	s.Open(s.url + "/a")
	s.Exec(`track("early", {n: 2})`)
	s.expect("early", "n", "1", "2")
	s.expect("page-view", "user", "42")
	s.expect("page-leave", "user")
}

func TestDeclaredClicks(t *testing.T) {
	t.Parallel()
	s := newSite(t, snippet("")+`<article data-turnout-content="v1">
		<button id=like data-turnout="like" onclick="event.stopPropagation()"><b>Like</b></button>
		<button id=share data-turnout="share" data-turnout-content="v2" data-turnout-shared-to="kakao">Share</button>
		<button id=plain>Plain</button>
	</article><a data-turnout="upgrade" href="/b">Upgrade</a>`)
	s.Open(s.url + "/a")
	for _, selector := range []string{"#like b", "#share", "#plain", "a"} {
		s.Click(selector)
	}
	s.expect("upgrade", "content", "-")
	s.expect("content-like", "content", "v1")
	s.expect("content-share", "content", "v2")
	s.expect("content-share", "shared_to", "kakao")
}

func TestPropertiesCannotReplaceOwnFields(t *testing.T) {
	t.Parallel()
	s := newSite(t, snippet(""))
	s.Open(s.url + "/a")
	s.Exec(`turnout.track("booking", {content: "c", url: "/x", user: "host", event_type: "x", city: "Paris", price: 19})`)
	for field, want := range map[string]string{
		"content": "c", "price": "19", "url": "/a", "custom_url": "/x", "user": "-", "custom_user": "host", "city": "-", "custom_city": "Paris",
	} {
		s.expect("booking", field, want)
	}
}

func TestNeverThrows(t *testing.T) {
	t.Parallel()
	s := newSite(t, `<script>Object.defineProperty(window, "localStorage", {get() { throw Error("blocked") }})</script>
		<div id=turnout></div>`+snippet(""))
	s.Open(s.url + "/a")
	s.Exec(`const loop = {}; loop.loop = loop;
		turnout.track("bad", loop); turnout.track("bad", {n: 1n}); turnout.track("bad", {get x() { throw Error() }});
		turnout.track(); turnout.identify(); turnout.identify(Symbol()); turnout.reset();
		turnout.identify("u"); turnout.track("good", null); document.dispatchEvent(new Event("click"))`)
	s.expect("good", "user", "u")
	s.expect("good", "visitor", "-")
	s.expect("bad", "url")
	if got := browsertest.Eval[string](s.Browser, `turnout.optOut();
		try { history.pushState(null, "", "https://example.com") } catch (error) { error.name }`); got != "SecurityError" {
		t.Errorf("the page's own error became %q", got)
	}
}
