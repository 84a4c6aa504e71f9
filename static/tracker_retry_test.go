package static_test

import (
	"testing"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
)

func TestRetriesWithTheSameID(t *testing.T) {
	t.Parallel()
	s := newSite(t, snippet(""))
	s.Open(s.url + "/a")
	for eventType, status := range map[string]int{"down": 503, "limited": 429} {
		s.answer(status)
		s.Exec(`turnout.track("` + eventType + `")`)
		first := s.await(&s.refused, eventType, 1)[0]
		s.answer(200)
		s.expect(eventType, "event_id", first.text("event_id"))
		if second := s.events(eventType, 1)[0]; second.number("age_ms") <= first.number("age_ms") {
			t.Errorf("the age did not grow: %v, then %v", first, second)
		}
	}
	s.Wait(`Object.keys(localStorage).join() == "turnout.id"`)

	s.answer(403)
	s.Exec(`turnout.track("forbidden")`)
	s.await(&s.refused, "forbidden", 1)
	s.answer(200)
	s.settle()
	s.settle()
	s.expect("forbidden", "url")
}

func TestALaterPageSendsWhatFailed(t *testing.T) {
	t.Parallel()
	s := newSite(t, snippet(""), chromedp.Flag("disable-back-forward-cache", true))
	s.answer(503)
	s.Open(s.url + "/a")
	first := s.await(&s.refused, "page-view", 1)[0]
	s.Wait(`localStorage.length > 1`)
	s.Open("about:blank")
	s.await(&s.refused, "page-leave", 1)
	s.answer(200)
	s.Open(s.url + "/b")
	s.expect("page-view", "url", "/a", "/b")
	s.expect("page-leave", "url", "/a")
	if got := s.events("page-view", 1)[0]; got["event_id"] != first["event_id"] {
		t.Errorf("%v came again as %v", first, got)
	}
}

func TestOffline(t *testing.T) {
	t.Parallel()
	s := newSite(t, snippet(""))
	setOffline := func(offline bool) {
		t.Helper()
		var rules network.EmulateNetworkConditionsByRuleParams
		rules.MatchedNetworkConditions = []*network.Conditions{{Offline: offline, DownloadThroughput: -1, UploadThroughput: -1}}
		if _, err := chromedp.Call(s.Context(), network.EmulateNetworkConditionsByRule, rules); err != nil {
			t.Fatal(err)
		}
		state := network.OverrideNetworkStateParams{Offline: offline, DownloadThroughput: -1, UploadThroughput: -1}
		if _, err := chromedp.Call(s.Context(), network.OverrideNetworkState, state); err != nil {
			t.Fatal(err)
		}
	}
	s.Open(s.url + "/a")
	s.settle()
	setOffline(true)
	// Together these are more than a browser lets keepalive requests carry.
	s.Exec(`for (let n = 0; n < 300; n++) turnout.track("queued", {n, text: "가".repeat(n ? 100 : 30_000)})`)
	s.Wait(`localStorage.length == 301`)
	s.expect("queued", "n")
	setOffline(false)
	s.Wait(`localStorage.length == 1`)
	seen := map[float64]bool{}
	events := s.events("queued", 300)
	for _, e := range events {
		seen[e.number("n")] = true
	}
	if len(seen) != 300 || len(events) != 300 {
		t.Errorf("300 events came as %d, of which %d differ", len(events), len(seen))
	}
}
