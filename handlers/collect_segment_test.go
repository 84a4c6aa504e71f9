package handlers_test

import (
	"encoding/base64"
	"fmt"
	"net/http"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/turnout-analytics/turnout/internal/ingest"
)

func (c *collector) segment(call, key, body string) ingest.Receipt {
	c.t.Helper()
	return c.receipt(c.Call(http.MethodPost, "/v1/"+call, body, "Authorization", "Basic "+base64.StdEncoding.EncodeToString([]byte(key+":"))))
}

// phoneBatch is a file as the Swift and Kotlin libraries write it: the key and sentAt come last, and there is no other authentication.
func (c *collector) phoneBatch(sentAt time.Time, messages ...string) string {
	return fmt.Sprintf("{ \"batch\": [\n%s\n],\"sentAt\":%q,\"writeKey\":%q}\n", strings.Join(messages, "\n,"), sentAt.Format(time.RFC3339Nano), c.project.PublicKey)
}

const (
	swiftContext = `{"library": {"name": "analytics-swift"}, "app": {"name": "Clips", "namespace": "com.example.clips"},
		"device": {"manufacturer": "Apple", "type": "ios", "model": "iPad13,1"}, "os": {"name": "iPadOS", "version": "18.1"},
		"userAgent": "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 (KHTML, like Gecko)",
		"locale": "ko-KR", "timezone": "Asia/Seoul", "traits": {"plan": "paid"}}`
	kotlinContext = `{"library": {"name": "analytics-kotlin"}, "app": {"name": "Clips"}, "device": {"type": "android", "model": "SM-S918N"},
		"os": {"name": "Android"}, "screen": {"density": 2.8125, "height": 2316, "width": 1080}, "ip": "0.0.0.0",
		"userAgent": "Dalvik/2.1.0 (Linux; U; Android 14; SM-S918N)", "locale": "ja-JP", "timezone": "Asia/Tokyo"}`
)

func phoneMessage(id, visitor string, at time.Time, context, rest string) string {
	return fmt.Sprintf(`{"messageId": %q, "anonymousId": %q, "timestamp": %q, "context": %s, "integrations": {}, "_metadata": {"bundled": []}, %s}`,
		id, visitor, at.Format(time.RFC3339Nano), context, rest)
}

// expectOnDashboard looks for texts on the Audience page, with its browsers showing.
func (c *collector) expectOnDashboard(texts ...string) {
	page := c.SignIn().Page("/projects/" + c.project.Slug + "/audience?tz=UTC&tab=browser")
	for _, text := range texts {
		if !strings.Contains(page, ">"+text+"<") {
			c.Must(fmt.Errorf("the dashboard does not show %q", text))
		}
	}
}

func TestSegmentsNodeLibrary(t *testing.T) {
	t.Parallel()
	c := newCollector(t)
	c.SetNow(time.Now())
	if output, err := exec.CommandContext(t.Context(), "node", "testdata/segment-node.js", c.URL, c.project.SecretKey).CombinedOutput(); err != nil {
		t.Fatalf("%v (it needs npm ci): %s", err, output)
	}
	c.expect("user entry_page channel browser country", "visits page_views views watch_time likes", "u1 /watch search Firefox KR 1 1 1 10 1")
	c.expect("member.plan", "members", "paid 1")
	c.expect("prop.country", "sum:prop.total", "Narnia 19.5")
	c.expectOnDashboard("/watch", "Firefox")
	if c.stores("private") {
		t.Error("a query string is stored")
	}
}

func TestSegmentsPhoneLibraries(t *testing.T) {
	t.Parallel()
	c := newCollector(t)
	c.project.Origins = []string{"https://example.com"} // which apps do not have
	c.Must(c.DB.SaveCollecting(t.Context(), c.project.Project))
	status, _, settings := c.Call(http.MethodGet, "/v1/projects/"+c.project.PublicKey+"/settings", nil)
	if want := fmt.Sprintf(`"Segment.io":{"apiHost":"%s/v1","apiKey":%q}`, strings.TrimPrefix(c.URL, "http://"), c.project.PublicKey); status != 200 || !strings.Contains(string(settings), want) {
		t.Errorf("settings: %d %s", status, settings)
	}

	// The iPad was offline for three days, with a sentAt from its first try. Its batch then arrives twice.
	then := c.Now().AddDate(0, 0, -3)
	swift := c.phoneBatch(then.Add(30*time.Second),
		phoneMessage("1", "ipad", then, swiftContext, `"type": "screen", "name": "100% 홈?"`),
		phoneMessage("2", "ipad", then.Add(time.Second), swiftContext, `"type": "identify", "userId": "u1", "traits": {"plan": "paid"}`),
		phoneMessage("3", "ipad", then, swiftContext, `"type": "track", "event": "sign-up", "userId": "u1"`),
		phoneMessage("4", "ipad", then.AddDate(0, 0, -28), swiftContext, `"type": "screen", "name": "Old"`))
	for range 2 {
		c.rejected(c.receipt(c.Call(http.MethodPost, "/v1/b", swift, "User-Agent", "analytics-ios/1.7.3")), "sign-up needs the secret key", "30 days old")
		c.pass(time.Minute)
	}
	// The phone's clock is two days fast.
	fast := c.Now().AddDate(0, 0, 2)
	kotlin := c.phoneBatch(fast, phoneMessage("5", "phone", fast.Add(-time.Minute), kotlinContext, `"type": "screen", "name": "Feed", "userId": ""`))
	c.rejected(c.receipt(c.Call(http.MethodPost, "/v1/b", zipped(kotlin), "Content-Type", "text/plain", "Content-Encoding", "gzip")))

	c.expect("entry_page user member.plan os device browser country language", "page_views bounce_rate",
		"/100% 홈? u1 - iOS Tablet App KR ko-KR 1 1", "/Feed - - Android Mobile App JP ja-JP 1 1")
	c.expect("os", "first_seen", "Android 2026-08-26T12:01:00+09:00", "iOS 2026-08-23T12:00:00+09:00")
	c.expectOnDashboard("/100% 홈?")
}

func TestSegmentsSingleCalls(t *testing.T) {
	t.Parallel()
	c := newCollector(t)
	key := c.project.SecretKey
	c.rejected(c.segment("page", key, `{"anonymousId": "a", "name": "Home", "context": {"campaign": {"source": "news letter"}}}`))
	c.rejected(c.segment("screen", key, "{\n\"anonymousId\": \"a\",\n\"name\": \"Feed\"}"))
	c.rejected(c.segment("alias", key, `{"previousId": "a", "userId": 12345678901234567890}`))
	c.rejected(c.segment("group", key, `{"anonymousId": "a", "groupId": "g", "traits": {"plan": "paid"}}`))
	c.rejected(c.segment("batch", key, `{"context": {"location": {"country": "Japan"}}, "batch": [
		{"type": "track", "userId": "b"}, {"type": "track", "event": "x"}, {"type": "wave", "userId": "b"}, 7,
		{"type": "page", "userId": "b", "timestamp": "yesterday"}, {"type": "page", "userId": "b", "properties": {"path": "/b", "user": "c"}}]}`),
		"event is required", "userId or anonymousId", `type "wave"`, "not a JSON object", `timestamp "yesterday"`)
	c.expect("user exit_page utm_source country member.plan", "page_views", "12345678901234567890 /Feed news letter - - 2", "b /b - JP - 1")

	for body, want := range map[string]int{
		`{"batch": []}`: 401, `{"batch": [], "writeKey": "sk_wrong"}`: 401, `{"batch": [`: 400, `{"writeKey": "` + key + `"}`: 400,
		`{"batch": [], "writeKey": "` + key + `"}`: 200, `{"batch": [` + strings.Repeat("{},", 10_000) + `{}], "writeKey": "` + key + `"}`: 413,
		`{"context": {"a": "` + strings.Repeat("a", 20_000) + `"}, "batch": [` + strings.Repeat("{},", 1000) + `{}], "writeKey": "` + key + `"}`: 413,
	} {
		if status, _, reply := c.Call(http.MethodPost, "/v1/batch", body); status != want {
			t.Errorf("%.80s: %d %s", body, status, reply)
		}
	}
	if status, _, _ := c.Call(http.MethodGet, "/v1/projects/pk_wrong/settings", nil); status != http.StatusUnauthorized {
		t.Errorf("the settings of no project: %d", status)
	}
}

func TestSegmentsVideoEvents(t *testing.T) {
	t.Parallel()
	c := newCollector(t)
	start := c.Now().Add(-time.Hour)
	send := func(second int, name, properties string) {
		t.Helper()
		message := phoneMessage(fmt.Sprint(second, name), "phone", start.Add(time.Duration(second)*time.Second), kotlinContext,
			fmt.Sprintf(`"type": "track", "event": "Video %s", "properties": {"session_id": "s", %s}`, name, properties))
		for range 2 {
			c.rejected(c.receipt(c.Call(http.MethodPost, "/v1/b", c.phoneBatch(c.Now(), message))))
		}
	}
	send(0, "Playback Started", `"content_asset_ids": ["v1", "v2"], "position": 0`)
	send(1, "Ad Started", `"asset_id": "ad", "position": 0`)
	send(30, "Content Started", `"asset_id": "v1", "position": 0`)
	send(37, "Content Playing", `"asset_id": "v1", "position": 7`)
	send(40, "Playback Paused", `"content_asset_id": "v1", "position": 10`)
	send(41, "Playback Seek Started", `"content_asset_id": "v1", "position": 10`)
	send(342, "Playback Seek Completed", `"content_asset_id": "v1", "position": 500`)
	send(352, "Content Completed", `"asset_id": "v1", "position": 520`) // at double speed
	send(400, "Content Started", `"asset_id": "v2", "livestream": true, "position": -30`)
	send(415, "Content Playing", `"asset_id": "v2", "livestream": true, "position": -30`)
	c.expect("content", "views watch_time", "v1 1 20", "v2 1 15")
}
