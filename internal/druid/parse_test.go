package druid

import (
	"errors"
	"regexp"
	"testing"
	"time"
)

func TestBuckets(t *testing.T) {
	for _, c := range [][4]string{
		{`"week"`, "2026-03-08T23:59Z", "2026-03-02T00:00:00.000Z", "2026-03-09T00:00:00.000Z"},
		{`"quarter"`, "2026-06-30T23:59Z", "2026-04-01T00:00:00.000Z", "2026-07-01T00:00:00.000Z"},
		{`{"type":"period","period":"P2W"}`, "2026-03-08", "2026-02-26T00:00:00.000Z", "2026-03-12T00:00:00.000Z"},
		{`{"type":"period","period":"P1M","origin":"2030-01-31"}`, "2026-03-01", "2026-02-28T00:00:00.000Z", "2026-03-31T00:00:00.000Z"},
		{`{"type":"period","period":"P3M","timeZone":"Europe/Berlin","origin":"2020-02-01T00:00+01:00"}`, "2026-03-30", "2026-02-01T00:00:00.000+01:00", "2026-05-01T00:00:00.000+02:00"},
		{`{"type":"period","period":"P1D","timeZone":"+05:30"}`, "2026-03-08T19:00Z", "2026-03-09T00:00:00.000+05:30", "2026-03-10T00:00:00.000+05:30"},
		{`{"type":"period","period":"PT1H30M"}`, "2026-03-08T02:00Z", "2026-03-08T01:30:00.000Z", "2026-03-08T03:00:00.000Z"},
		{`{"type":"period","period":"PT0.750S"}`, "2026-03-08T00:00:01Z", "2026-03-08T00:00:00.750Z", "2026-03-08T00:00:01.500Z"},
		// Santiago has no midnight on this day. The other two zones had other offsets in 1970.
		{`{"type":"period","period":"P1D","timeZone":"America/Santiago"}`, "2026-09-06T12:00Z", "2026-09-06T01:00:00.000-03:00", "2026-09-07T00:00:00.000-03:00"},
		{`{"type":"period","period":"PT1H","timeZone":"Asia/Kathmandu"}`, "2026-03-08T00:00Z", "2026-03-08T05:00:00.000+05:45", "2026-03-08T06:00:00.000+05:45"},
		{`{"type":"period","period":"PT6H","timeZone":"Asia/Singapore"}`, "2026-03-08T00:00Z", "2026-03-08T06:00:00.000+08:00", "2026-03-08T12:00:00.000+08:00"},
	} {
		root, _ := readJSON([]byte(`{"granularity":` + c[0] + `}`))
		g := parseGranularity(root.get("granularity"))
		at, _ := parseInstant(c[1])
		if begin, end := g.bucket(at.UnixMilli()); root.finish() != nil || stamp(begin, g.zone) != c[2] || stamp(end, g.zone) != c[3] {
			t.Errorf("%s at %s: from %s to %s, %v", c[0], c[1], stamp(begin, g.zone), stamp(end, g.zone), root.err)
		}
	}
}

func seeds() (queries []string) {
	const head = `{"dataSource":"shop","intervals":["2026/P1M","PT1H/2027-01-01T00:00+09"],"queryType":`
	const sums = `"aggregations":[{"type":"filtered","filter":{"type":"like","dimension":"a","pattern":"x%"},"aggregator":{"type":"longSum","name":"n","fieldName":"a"}}],
		"postAggregations":[{"type":"arithmetic","name":"p","fn":"/","fields":[{"type":"fieldAccess","fieldName":"n"},{"type":"constant","value":2}]}]`
	for _, seed := range []string{
		`"timeseries","granularity":{"type":"period","period":"P1D","timeZone":"Asia/Seoul","origin":"2020-01-01T09"},` + sums,
		`"topN","granularity":{"type":"duration","duration":5,"origin":-7},"dimension":"a","threshold":3,"metric":{"type":"inverted","metric":"p"},` + sums,
		`"groupBy","dimensions":["a"],"having":{"type":"filter","filter":{"type":"in","dimension":"p","values":["1.0"]}},"limitSpec":{"columns":["n"]},` + sums,
		`"search","query":{"type":"fragment","values":["a"]},"filter":{"type":"not","field":{"type":"bound","dimension":"__time","lower":1,"ordering":"numeric"}}`,
		`"scan","columns":["__time"],"filter":{"type":"or","fields":[{"type":"range","column":"a","matchValueType":"LONG","upper":1}]}`,
		`"select","descending":true,"pagingSpec":{"threshold":2,"pagingIdentifiers":{"shop_events":-3}}`,
		`"segmentMetadata","toInclude":{"type":"list","columns":["a"]}`,
		`"timeBoundary","bound":"maxTime","context":{"timeout":5}`,
	} {
		queries = append(queries, head+seed+"}")
	}
	return queries
}

func FuzzParse(f *testing.F) {
	for _, seed := range seeds() {
		f.Add([]byte(seed))
	}
	f.Fuzz(checkParse)
}

// Changing bytes seldom leaves JSON whole, so this changes values.
func TestParseWithEachValueReplaced(t *testing.T) {
	value := regexp.MustCompile(`"[^"]*"[,\]}]|-?\d+[,\]}]|\[[^][]*\][,}]|\{[^{}]*\}[,\]}]`)
	odd := []string{`null`, `""`, `"__time"`, `"p"`, `"\u0000"`, `-1`, `0`, `1e300`, `1e999`, `true`, `[]`, `[null]`, `[[]]`, `{}`, `{"type":{}}`}
	for _, seed := range seeds() {
		if _, err := parse([]byte(seed), "shop", oneProperty); err != nil {
			t.Errorf("%s: %v", seed, err)
		}
		for from := range len(seed) {
			if at := value.FindStringIndex(seed[from:]); at != nil && at[0] == 0 {
				for _, other := range odd {
					checkParse(t, []byte(seed[:from]+other+seed[from+at[1]-1:]))
				}
			}
		}
	}
}

var oneProperty = schema{func(name string) bool { return name == "prop.a" }, func(string) (columnType, error) { return longType, nil }}

func checkParse(t *testing.T, body []byte) {
	now := time.Date(2026, 3, 8, 7, 0, 0, 0, time.UTC).UnixMilli()
	q, err := parse(body, "shop", oneProperty)
	if err != nil {
		if refusal, ok := errors.AsType[*Error](err); !ok || refusal.Message == "" {
			t.Fatalf("%v is not in Druid's shape", err)
		}
		return
	}
	root, _ := readJSON(body)
	if g := parseGranularity(root.get("granularity")); q.run == nil {
		t.Fatal("there is nothing to run")
	} else if root.err == nil && !g.isAll() {
		if begin, end := g.bucket(now); begin > now || end <= now {
			t.Fatalf("%d is not from %d to %d", now, begin, end)
		}
	}
}
