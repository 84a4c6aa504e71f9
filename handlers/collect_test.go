package handlers_test

import (
	"bytes"
	"compress/gzip"
	"crypto/hmac"
	"crypto/sha256"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/turnout-analytics/turnout/internal/app"
	"github.com/turnout-analytics/turnout/internal/importer"
	"github.com/turnout-analytics/turnout/internal/testapp"
	"github.com/turnout-analytics/turnout/static"
)

const pageView = `{"event_type": "page-view", "url": "/"}`

func TestForwardedForIsReadFromTheRight(t *testing.T) {
	t.Parallel()
	c := newCollector(t, trustingLoopback)
	c.Must(c.DB.SaveIngestRules(t.Context(), c.project.ID, `
		set client v4 if ip is 203.0.113.7
		set client v6 if ip is 2001:db8::1
		set client proxy if ip is 127.0.0.1`))
	for _, header := range []string{
		"203.0.113.7:5100, 10.0.0.2", "::ffff:203.0.113.7", "198.51.100.9, 203.0.113.7", "[2001:db8::1]:443", "unknown",
	} {
		c.beacon(pageView, "X-Forwarded-For", header)
	}
	c.expect("prop.client", "events visitors", "v4 3 1", "proxy 1 1", "v6 1 1")

	c.rejected(c.receipt(c.postBeacon(`::ffff:203.0.113.7 ip:2001:db8::1: 2001:db8:0:0:0:0:0:1 12:00:00 GET /`)), "not a JSON object")
	c.Must(c.DB.SaveIngestRules(t.Context(), c.project.ID, "")) // they name the addresses
	if !c.stores("12:00:00 GET /") || c.stores("203.0.113.7") || c.stores("2001:db8") {
		t.Error("want the refused line kept, and no address anywhere")
	}
}

func TestOnePrivateAddressIsNoticed(t *testing.T) {
	t.Parallel()
	for trusted, options := range map[bool][]func(*app.Settings){false: nil, true: {trustingLoopback}} {
		c := newCollector(t, options...)
		noticed := func() bool {
			c.Must(c.Ingester.Tally.Flush(t.Context()))
			return strings.Contains(c.SignIn().Page("/projects/site"), "one private address")
		}
		for range 25 {
			c.beacon(pageView)
		}
		if !noticed() {
			t.Error("25 beacons from loopback went unnoticed")
		}
		c.beacon(pageView, "X-Forwarded-For", "203.0.113.7")
		if noticed() == trusted {
			t.Errorf("with the proxy trusted: %v, the notice stands: %v", trusted, trusted)
		}
	}
}

func TestBotsAreCountedApart(t *testing.T) {
	t.Parallel()
	c := newCollector(t)
	for _, agent := range []string{
		"Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) HeadlessChrome/140.0.0.0 Safari/537.36",
		"Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)",
	} {
		c.rejected(c.receipt(c.postBeacon(pageView, "User-Agent", agent)), "bot")
	}
	const android = "Mozilla/5.0 (Linux; Android 13; %s) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/120.0.0.0 Mobile Safari/537.36"
	c.beacon(pageView, "User-Agent", fmt.Sprintf(android, "CUBOT KingKong 9"))
	c.beacon(pageView, "User-Agent", fmt.Sprintf(android, "SM-S918N; wv")+" NAVER(inapp; search; 2000; 12.1.0)")
	if status, reply := c.project.Call(http.MethodPost, "events", `{"event_type": "page-view", "user": "u1"}`); status != http.StatusOK {
		t.Fatalf("a keyed call from Go's client: %d %s", status, reply)
	}
	c.expect("device", "page_views", "Mobile 2", "- 1")
	c.counted("beacon bot 2, beacon stored 2, keyed stored 1")
	c.pass(12 * time.Hour) // midnight in Seoul
	c.counted("")
}

func TestADayInOneHeartbeatAndALiveStream(t *testing.T) {
	t.Parallel()
	c := newCollector(t)
	c.project.Accept(testapp.Event{"event_type": "content-upload", "content": "live"})
	c.rejected(c.receipt(c.postBeacon(`[
		{"event_type": "content-play", "content": "live", "play": "p"},
		{"event_type": "content-watch", "content": "live", "play": "p", "duration_ms": 86400000},
		{"event_type": "content-watch", "content": "live", "play": "p", "duration_ms": 15000}]`)), `duration_ms "86400000" is not a number from 0 to 21600000`)
	c.expect("content", "views watch_time", "live 1 15")
	_, reply := c.project.Call(http.MethodGet, "curve?content=live&begin=2026-08-26&end=2026-08-26", nil)
	if !bytes.Contains(reply, []byte(`"plays":1`)) || !bytes.Contains(reply, []byte(`"completion_rate":null`)) {
		t.Errorf("want a play and no completion: %s", reply)
	}
	c.counted("beacon invalid 1, beacon stored 2, keyed stored 1")
}

func TestBeaconsHaveFewRightsWhateverTheRules(t *testing.T) {
	t.Parallel()
	c := newCollector(t)
	c.Must(c.DB.SaveIngestRules(t.Context(), c.project.ID, "extract data json"))
	c.rejected(c.receipt(c.postBeacon(`[
		{"event_type": "sign-up", "user": "u"}, {"event_type": "x", "traits": {"plan": "paid"}}, {"event_type": "x", "ip": "192.0.2.1"},
		{"event_type": "x", "user": "u", "data": "{\"event_type\": \"withdraw\"}"},
		{"event_type": "x", "timestamp": "junk", "data": "{\"timestamp\": \"2026-08-01\"}", "age_ms": 1000}]`)),
		"sign-up needs", "traits need", "ip needs", "withdraw needs")
	c.expect("event_type", "first_seen", "x 2026-08-26T11:59:59+09:00")
}

func TestAllowedOrigins(t *testing.T) {
	t.Parallel()
	c := newCollector(t)
	c.project.Origins = []string{"https://example.com", "https://*.example.org"}
	c.Must(c.DB.SaveCollecting(t.Context(), c.project.Project))
	for origin, want := range map[string]int{
		"https://example.com": 200, "https://m.example.org": 200, "http://example.com": 403, "https://example.com.evil.test": 403,
		"https://badexample.org": 403, "http://m.example.org": 403, "null": 403, "": 403,
	} {
		status, header, reply := c.postBeacon(pageView, "Origin", origin)
		if status != want || header.Get("Access-Control-Allow-Origin") != "*" || want == 403 && !strings.Contains(string(reply), origin) {
			t.Errorf("%q: %d %s", origin, status, reply)
		}
	}
	c.counted("beacon stored 2, beacon wrong-origin 6")
}

func TestRateLimit(t *testing.T) {
	t.Parallel()
	c := newCollector(t, trustingLoopback, func(s *app.Settings) { s.BeaconLimit = 60 })
	send := func(address string, events, want int) {
		t.Helper()
		status, header, reply := c.postBeacon(strings.Repeat(pageView+"\n", events), "X-Forwarded-For", address)
		if status != want || (header.Get("Retry-After") != "") != (want == 429) {
			t.Errorf("%d events from %s: %d %s", events, address, status, reply)
		}
	}
	send("2001:db8::1", 50, 200)
	send("2001:db8::2", 20, 429) // the same /64
	send("2001:db8:1::1", 20, 200)
	c.pass(20 * time.Second)
	send("2001:db8::2", 20, 200)
	send("203.0.113.7", 100, 200) // more than the limit, yet it must get through some time
	send("203.0.113.7", 1, 429)
	if status, _ := c.project.Call(http.MethodPost, "events", strings.Repeat(pageView+"\n", 200)); status != 200 {
		t.Errorf("a back end was limited: %d", status)
	}
	c.counted("beacon rate-limited 21, beacon stored 190, keyed stored 200")
}

func TestSignedUsers(t *testing.T) {
	t.Parallel()
	c := newCollector(t)
	c.project.SignedUsers = true
	c.Must(c.DB.SaveCollecting(t.Context(), c.project.Project))
	c.Must(c.DB.SaveIngestRules(t.Context(), c.project.ID, "rename uid user\nextract data key=value\ntruncate user 2"))
	mac := hmac.New(sha256.New, []byte(c.project.SigningSecret))
	mac.Write([]byte("u1-long"))
	c.rejected(c.receipt(c.postBeacon(fmt.Sprintf(`[
		{"event_type": "x", "visitor": "a", "user": "u1-long", "user_signature": "%[1]x", "data": "user=u3"},
		{"event_type": "x", "user": "u2", "user_signature": "%[1]x"}, {"event_type": "x", "user": "u2"},
		{"event_type": "x", "visitor": "b", "uid": "u4"}]`, mac.Sum(nil)))), "not the signature", "needs a user_signature")
	c.project.Accept(testapp.Event{"event_type": "x", "user": "u5"})
	c.expect("user", "events", "u1 1", "u5 1", "- 1")
}

func TestRulesCoverEveryWayIn(t *testing.T) {
	t.Parallel()
	c := newCollector(t)
	c.project.IngestRules = "drop if page starts_with /admin or country is DE\nhash email\nset seen yes"
	c.Must(c.DB.SaveIngestRules(t.Context(), c.project.ID, c.project.IngestRules))
	const events = `{"event_type": "x", "url": "https://example.com/admin/1", "timestamp": "2026-08-26"}
		{"event_type": "x", "browser_timezone": "Europe/Berlin", "timestamp": "2026-08-26"}
		{"event_type": "x", "email": "kim@example.com", "timestamp": "2026-08-26"}`
	const want = `{"accepted":1,"dropped":2,"rejected":[]}`
	_, _, fromBrowser := c.postBeacon(events)
	_, fromBackEnd := c.project.Call(http.MethodPost, "events", events)
	if !bytes.HasPrefix(fromBrowser, []byte(want)) || !bytes.HasPrefix(fromBackEnd, []byte(want)) {
		t.Errorf("got %s and %s", fromBrowser, fromBackEnd)
	}
	im := &importer.Importer{DB: c.DB, Ingester: c.Ingester, Project: c.project.Project, Now: c.Now, Zone: time.UTC}
	if counts, err := im.Import(t.Context(), "file", strings.NewReader(events)); err != nil || counts != (importer.Counts{Accepted: 1, Dropped: 2}) {
		t.Errorf("import: %+v, %v", counts, err)
	}
	c.segment("track", c.project.SecretKey, `{"event": "x", "userId": "u", "properties": {"email": "kim@example.com"}}`)
	c.expect("prop.seen", "events count:prop.email distinct:prop.email", "yes 4 4 1")
	if c.stores("kim@example.com") || c.stores("/admin/1") {
		t.Error("what the rules hide is stored")
	}
	c.counted("beacon dropped 2, beacon stored 1, file dropped 2, keyed dropped 2, keyed stored 2")
}

func TestTrackerFilesAreCompressedAndCached(t *testing.T) {
	t.Parallel()
	c := newCollector(t)
	for _, path := range []string{"/turnout.js", "/turnout-media.js", "/turnout.d.ts"} {
		want, err := static.Files.ReadFile("dist" + path)
		c.Must(err)
		_, header, body := c.Call(http.MethodGet, path, nil, "Accept-Encoding", "gzip, br")
		unzipped, err := gzip.NewReader(bytes.NewReader(body))
		c.Must(err)
		got, _ := io.ReadAll(unzipped)
		_, _, plain := c.Call(http.MethodGet, path, nil, "Accept-Encoding", "identity")
		again, _, _ := c.Call(http.MethodGet, path, nil, "If-None-Match", header.Get("ETag"))
		if !bytes.Equal(got, want) || !bytes.Equal(plain, want) || again != http.StatusNotModified || !strings.Contains(header.Get("Cache-Control"), "max-age") {
			t.Errorf("%s: %d bytes unzipped, %d plain, then %d; %v", path, len(got), len(plain), again, header)
		}
	}
}
