package static_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/turnout-analytics/turnout/internal/browsertest"
)

type event map[string]any

func (e event) text(name string) string    { s, _ := e[name].(string); return s }
func (e event) number(name string) float64 { n, _ := e[name].(float64); return n }

// A site is a browser, a web site, and on another origin a mock Turnout under /stats/.
type site struct {
	*browsertest.Browser
	t   *testing.T
	url string
	mux *http.ServeMux

	mu       sync.Mutex
	status   int
	accepted []event
	refused  []event
}

// newSite serves body at every path, with {{stats}} standing for Turnout's address.
func newSite(t *testing.T, body string, options ...chromedp.ExecAllocatorOption) *site {
	t.Helper()
	s := &site{t: t, status: http.StatusOK, mux: http.NewServeMux()}
	routes := http.NewServeMux()
	routes.Handle("/stats/", http.StripPrefix("/stats/", http.FileServer(http.Dir("dist"))))
	routes.HandleFunc("/stats/api/v1/beacon", s.beacon)
	stats := httptest.NewServer(routes)
	t.Cleanup(stats.Close)

	s.mux.HandleFunc("/", func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, "<!doctype html>"+strings.ReplaceAll(body, "{{stats}}", stats.URL+"/stats"))
	})
	pages := httptest.NewServer(s.mux)
	t.Cleanup(pages.Close)
	s.url = pages.URL

	s.Browser = browsertest.New(t, options...)
	t.Cleanup(func() {
		for _, message := range s.Errors() {
			if strings.HasPrefix(message, "exception") {
				t.Errorf("the page saw an %s", message)
			}
		}
	})
	return s
}

func snippet(attributes string) string {
	return `<script defer src="{{stats}}/turnout.js" data-key="pk" ` + attributes + `></script>`
}

// skipClock lets a page move performance.now() ahead with skip(ms).
const skipClock = `<script>{
	let ahead = 0; const now = performance.now.bind(performance);
	performance.now = () => now() + ahead;
	window.skip = (ms) => { ahead += ms };
}</script>`

func (s *site) beacon(w http.ResponseWriter, r *http.Request) {
	if r.Method != http.MethodPost || !strings.HasPrefix(r.Header.Get("Content-Type"), "text/plain") || r.URL.RawQuery != "key=pk" {
		s.t.Errorf("unexpected %s %s as %q", r.Method, r.URL, r.Header.Get("Content-Type"))
	}
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return // the browser has closed
	}
	var events []event
	if err := json.Unmarshal(body, &events); err != nil {
		s.t.Errorf("a beacon of %q: %v", body, err)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.status == http.StatusOK {
		s.accepted = append(s.accepted, events...)
	} else {
		s.refused = append(s.refused, events...)
	}
	w.Header().Set("Access-Control-Allow-Origin", "*")
	w.WriteHeader(s.status)
}

func (s *site) answer(status int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.status = status
}

// await returns the events of a type in list once there are at least n.
func (s *site) await(list *[]event, eventType string, n int) []event {
	s.t.Helper()
	for deadline := time.Now().Add(20 * time.Second); ; time.Sleep(10 * time.Millisecond) {
		s.mu.Lock()
		all := slices.Clone(*list)
		s.mu.Unlock()
		found := slices.DeleteFunc(slices.Clone(all), func(e event) bool { return e["event_type"] != eventType })
		if len(found) >= n {
			return found
		}
		if time.Now().After(deadline) {
			s.t.Fatalf("%d of %d %s events came; all: %v; console: %q", len(found), n, eventType, all, s.Errors())
		}
	}
}

func (s *site) events(eventType string, n int) []event {
	s.t.Helper()
	return s.await(&s.accepted, eventType, n)
}

// settle sends a marker through the tracker and waits for it, so that what has not come by then was not sent.
func (s *site) settle() {
	s.t.Helper()
	n := len(s.events("marker", 0))
	s.Exec(`turnout.track("marker"); dispatchEvent(new Event("online"))`)
	s.events("marker", n+1)
}

// expect compares one field of all events of a type, with the site's origin left out and "-" where it is missing.
func (s *site) expect(eventType, field string, want ...string) {
	s.t.Helper()
	var got []string
	for _, e := range s.events(eventType, len(want)) {
		value, ok := e[field]
		if !ok {
			value = "-"
		}
		got = append(got, strings.TrimPrefix(fmt.Sprint(value), s.url))
	}
	if !slices.Equal(got, want) {
		s.t.Errorf("%s of %s: got %q, want %q", field, eventType, got, want)
	}
}

func (s *site) storedKeys() string {
	s.t.Helper()
	return browsertest.Eval[string](s.Browser,
		`[...Object.keys(localStorage), ...Object.keys(sessionStorage)].sort().join() + document.cookie`)
}
