package event_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/turnout-analytics/turnout/internal/event"
)

func read(object string) (event.Event, error) {
	var flattener event.Flattener
	fields, err := flattener.Flatten([]byte(object))
	if err != nil {
		return event.Event{}, err
	}
	return fields.Read(time.FixedZone("", 9*3600))
}

func TestReadingKeepsWhatWasMeant(t *testing.T) {
	e, err := read(`{"user": 9007199254740993, "visitor": 42.0, "title": "a property here", "event_type": "x", "empty": "", "none": null,
		"a": {"b": {"c": 1e3}}, "list": [1, {"k": "v"}], "odd": "a\u0000\ud83d", "flag": true, "flag": false, "duration_ms": "1500.4",
		"traits": {"plan": "paid", "birth_year": 1999}, "long": "` + strings.Repeat("한", 2500) + `"}`)
	want := event.Event{
		Type: "x", User: "9007199254740993", Visitor: "42", Duration: event.Millis{Value: 1500, Given: true},
		Traits: []event.Pair{{"plan", "paid"}, {"birth_year", "1999"}},
		Properties: []event.Pair{
			{"title", "a property here"}, {"a.b.c", "1000"}, {"list", `[1,{"k":"v"}]`}, {"odd", "a\uFFFD\uFFFD"},
			{"flag", "false"}, {"long", strings.Repeat("한", 2000)},
		},
	}
	if err != nil || !reflect.DeepEqual(e, want) {
		t.Errorf("got %+v, %v\nwant %+v", e, err, want)
	}
}

func TestTimestamps(t *testing.T) {
	const noon = 1_777_636_800_000 // 2026-05-01T12:00:00Z
	for given, want := range map[string]int64{
		`"2026-05-01T12:00:00Z"`: noon, `"2026-05-01t12:00:00.1239z"`: noon + 123, `"2026-05-01T17:45+05:45"`: noon,
		`"2026-05-01 07:00:00-0500"`: noon, `"20260501T120000Z"`: noon, `"2026-05-01T21:00:00"`: noon, `"2026-05-01"`: noon - 21*event.Hour,
		`1777636800`: noon, `1777636800.123`: noon + 123, `1777636800123`: noon + 123, `"1777636800"`: noon,
	} {
		if e, err := read(`{"event_type": "x", "timestamp": ` + given + `}`); err != nil || e.Time != want {
			t.Errorf("%s: got %d, %v; want %d", given, e.Time, err, want)
		}
	}
}

func TestBadEventsNameTheCause(t *testing.T) {
	var many strings.Builder
	for i := range 101 {
		fmt.Fprintf(&many, `,"p%d":1`, i)
	}
	const x = `{"event_type": "x"`
	for object, named := range map[string]string{
		`{}`: "event_type", `7`: "not a JSON object", x: "unreadable JSON", x + `} {}`: "more text",
		`{"event_type": "sign-up"}`: "user", `{"event_type": "content-delete"}`: "content",
		x + `, "timestamp": "later"}`: `"later"`, x + `, "timestamp": "1989-12-31T23:59:59Z"}`: "1990", x + `, "timestamp": 0}`: "1990",
		x + `, "duration_ms": 21600001}`: "6 hours", x + `, "position_ms": -1}`: "position_ms", x + `, "passive": "maybe"}`: "maybe",
		x + `, "position_ms": 5, "end_position_ms": 4}`: "before", x + `, "traits": "paid"}`: "not an object",
		x + `, "user": "` + strings.Repeat("u", 257) + `"}`:                        "256 bytes",
		x + many.String() + `}`:                                                    "100 properties",
		x + `, "text": "` + strings.Repeat("u", 33_000) + `"}`:                     "limit is 32768",
		x + `, "a":` + strings.Repeat(`{"a":`, 20) + `1` + strings.Repeat(`}`, 21): "16 deep",
	} {
		if _, err := read(object); err == nil || !strings.Contains(err.Error(), named) {
			t.Errorf("%.60s: got %v, want it to name %s", object, err, named)
		}
	}
}

func TestSplit(t *testing.T) {
	for body, want := range map[string]string{
		"{\n \"a\": 1\n}": "{\n \"a\": 1\n}", "\uFEFF [{\"a\":1} , 2]": `{"a":1}|2`, "[]": "", "{}\r\n\r\nnot json\n{}": "{}|not json|{}",
	} {
		if items, err := event.Split([]byte(body)); err != nil || string(bytes.Join(items, []byte("|"))) != want {
			t.Errorf("%q: got %q, %v", body, items, err)
		}
	}
	for _, body := range []string{" ", "[{},", "[{}] x", "[" + strings.Repeat("1,", 10_000) + "1]", strings.Repeat("1\n", 10_001)} {
		if _, err := event.Split([]byte(body)); err == nil {
			t.Errorf("%.20q was not refused", body)
		}
	}
}

func TestNumbersFollowJSON(t *testing.T) {
	for _, text := range []string{"", "-", "01", "1.", ".5", "+1", "1e", "0x10", "1_000", "1 ", "NaN", "-Inf", "1e999"} {
		if n := event.Number(text); !math.IsNaN(n) {
			t.Errorf("%q was read as %v", text, n)
		}
	}
	if n := event.Number("-2.5E2"); n != -250 {
		t.Errorf("got %v", n)
	}
}

func TestURLs(t *testing.T) {
	for _, c := range []struct{ url, stored, host, page string }{
		{"https://me:secret@WWW.Site.example:8443/a?token=1&utm_source=x&gclid=abc#top", "https://WWW.Site.example:8443/a?utm_source=x&gclid", "site.example", "/a"},
		{"https://site.example?v=2&list=1", "https://site.example?v=2", "site.example", "/?v=2"},
		{"/%ea%b8%80/a%2Fb/%C7%D1/100%", "/%ea%b8%80/a%2Fb/%C7%D1/100%", "", "/글/a%2Fb/%C7%D1/100%"},
		{"/e\u0301/%00/go/https://other.example", "/e\u0301/%00/go/https://other.example", "", "/é/\uFFFD/go/https://other.example"},
		{"?token=1", "/", "", "/"},
	} {
		stored := event.SplitURL(c.url).Stored([]string{"v"})
		if a := event.SplitURL(stored); stored != c.stored || a.Host() != c.host || a.Page() != c.page {
			t.Errorf("%s: stored as %s, with host %q and page %q", c.url, stored, a.Host(), a.Page())
		}
	}
}

func storable(t *testing.T, text string) {
	if !utf8.ValidString(text) || strings.Contains(text, "\x00") {
		t.Fatalf("%q cannot be stored", text)
	}
}

func FuzzRead(f *testing.F) {
	f.Add([]byte(`[{"event_type":"x","a":{"b":[1,"\u0000"]},"timestamp":"2026-05-01T10:00:00Z","traits":{"\ud800":-0.0}}]`))
	f.Add([]byte("{\"event_type\":\"\xff\"}\n{"))
	f.Fuzz(func(t *testing.T, body []byte) {
		objects, _ := event.Split(body)
		var flattener event.Flattener
		for _, object := range objects {
			fields, err := flattener.Flatten(object)
			if err == nil && !json.Valid(object) {
				t.Fatalf("%q is not JSON", object)
			}
			for _, field := range fields {
				storable(t, field.Name)
				storable(t, field.Value)
			}
			if e, err := fields.Read(time.UTC); err == nil && (e.Type == "" || e.Time != 0 && e.Time < event.Earliest) {
				t.Fatalf("%q gave %+v", object, e)
			}
		}
	})
}

func FuzzURL(f *testing.F) {
	f.Add("https://a@b.example/%ea%b8%80%2f%?utm_source=%ff+x&secret=1#z")
	f.Fuzz(func(t *testing.T, url string) {
		a := event.SplitURL(event.SplitURL(event.Clean(url)).Stored(nil))
		for _, text := range []string{a.Page(), a.Host(), a.Tag("utm_source")} {
			storable(t, text)
		}
		if strings.Contains("&"+a.Query, "&secret=") {
			t.Fatalf("%q kept its query string", url)
		}
	})
}
