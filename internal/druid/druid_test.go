package druid_test

import (
	"encoding/base64"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/turnout-analytics/turnout/internal/testapp"
	"github.com/turnout-analytics/turnout/internal/testdb"
	"github.com/turnout-analytics/turnout/models"
)

func TestMain(m *testing.M) { testdb.Main(m) }

type client struct {
	*testapp.App
	project *testapp.Project
}

// shop has seven events around the night on which New York's clocks went forward. The last is dated ahead of the clock.
func shop(t *testing.T) client {
	a := testapp.New(t)
	a.SetNow(time.Date(2026, 3, 9, 12, 0, 0, 0, time.UTC))
	p := a.Project("shop", "Asia/Seoul")
	sale := func(at, rest string) string {
		kind := "sale"
		if strings.Contains(rest, "duration_ms") {
			kind = "content-watch"
		}
		return `{"event_type":"` + kind + `","timestamp":"2026-03-` + at + `Z",` + rest + `}`
	}
	p.Send(
		sale("06T10:00:00.250", `"user":"ann","item":"tea","price":2.5,"units":1,"channel":"web","country":"KR"`),
		sale("06T23:30:00", `"user":"bob","item":"tea","price":3.5,"units":2,"channel":"app","country":"US"`),
		sale("08T04:59:59", `"user":"ann","item":"Cake 10","price":10,"units":1,"channel":"web","gift":"tea"`),
		sale("08T05:00:00", `"user":"cy","item":"cake 9","price":-1.5,"units":12,"gift":"pie","content":"c","duration_ms":150`),
		sale("09T03:59:00", `"user":"bob","item":"김치 50%","units":3,"channel":"web"`),
		sale("09T04:00:00", `"user":"ann","price":7,"channel":"app"`),
		sale("10T01:00:00", `"visitor":"v1","item":"tea","price":4,"units":9007199254740993,"channel":"web"`),
	)
	return client{a, p}
}

// ask fills in the data source, and unless they are given, the intervals.
func (c client) ask(kind, rest string) (int, string) {
	if !strings.Contains(rest, `"intervals"`) {
		rest += `,"intervals":"2026/2027"`
	}
	body := fmt.Sprintf(`{"queryType":%q,"dataSource":%q,%s}`, kind, c.project.Slug, strings.TrimPrefix(rest, ","))
	status, _, reply := c.Call(http.MethodPost, "/druid/v2/", body, "Authorization", "Bearer "+c.project.SecretKey)
	return status, string(reply)
}

// brief leaves out of a reply what all have in common.
func brief(reply string) string {
	return strings.NewReplacer(`"version":"v1",`, "", `"timestamp":`, "", `"result":`, "", `"event":`, "", "2026-03-", "", ":00.000", "", `"`, "").Replace(reply)
}

func (c client) expect(t *testing.T, kind string, cases [][2]string) {
	t.Helper()
	for _, tc := range cases {
		if status, reply := c.ask(kind, tc[0]); status != http.StatusOK || brief(reply) != tc[1] {
			t.Errorf("%s %s\n gave %d %s\n want     %s", kind, tc[0], status, brief(reply), tc[1])
		}
	}
}

const count = `"aggregations":[{"type":"count","name":"n"}]`

func TestQueries(t *testing.T) {
	t.Parallel()
	c := shop(t)
	for name, test := range map[string]func(*testing.T, client){
		"timeseries": testTimeseries, "aggregators": testAggregators, "filters": testFilters, "topN": testTopN, "groupBy": testGroupBy,
		"search": testSearch, "scan": testScan, "select": testSelect, "metadata": testMetadata, "refusals": testRefusals, "keys": testKeys,
	} {
		t.Run(name, func(t *testing.T) { test(t, c) })
	}
}

func testKeys(t *testing.T, c client) {
	const body = `{"queryType":"dataSourceMetadata","dataSource":{"type":"table","name":"shop"},"context":{"queryId":"q1","priority":5}}`
	basic := func(key string) string { return "Basic " + base64.StdEncoding.EncodeToString([]byte("anyone:"+key)) }
	status, header, reply := c.Call(http.MethodPost, "/druid/v2?pretty", body, "Authorization", basic(c.project.Key(models.ReadKey)))
	if status != http.StatusOK || header.Get("X-Druid-Query-Id") != "q1" || !strings.Contains(string(reply), "\n      \"maxIngestedEventTime\": ") {
		t.Errorf("%d %v %s", status, header, reply)
	}
	other := c.Project("other", "UTC")
	for key, want := range map[string]int{
		"": http.StatusUnauthorized, c.project.PublicKey: http.StatusUnauthorized,
		c.project.Key(models.SendKey): http.StatusForbidden, other.SecretKey: http.StatusForbidden,
	} {
		status, _, reply := c.Call(http.MethodPost, "/druid/v2/", body, "Authorization", basic(key))
		if status != want || !strings.HasPrefix(string(reply), `{"error":"Unauthorized request","errorMessage":"`) {
			t.Errorf("the key %q gave %d %s", key, status, reply)
		}
	}
	for path, want := range map[string]string{"": `["shop"]`, "/shop": `"metrics":["price","units"]`} {
		if _, _, reply := c.Call(http.MethodGet, "/druid/v2/datasources"+path, nil, "Authorization", basic(c.project.SecretKey)); !strings.Contains(string(reply), want) {
			t.Errorf("datasources%s: %s", path, reply)
		}
	}
	for kind, rest := range map[string]string{
		"timeseries": count, "topN": count + `,"dimension":"item","metric":"n","threshold":1`, "groupBy": count, "search": "", "scan": "",
		"select": `"pagingSpec":{"threshold":1}`, "timeBoundary": "", "dataSourceMetadata": "", "segmentMetadata": "",
	} {
		client{c.App, other}.expect(t, kind, [][2]string{{rest, "[]"}})
	}
}

func testRefusals(t *testing.T, c client) {
	const unsupported, invalid, tooMuch = "Unsupported operation", "Invalid query", "Resource limit exceeded"
	filter := func(f string) string { return `"filter":` + f }
	sum := func(kind, field string) string {
		return fmt.Sprintf(`"aggregations":[{"type":%q,"name":"n","fieldName":%q}]`, kind, field)
	}
	for _, tc := range [][4]string{
		{"movingAverage", "", unsupported, `queryType \"movingAverage\"`},
		{"timeseries", `"virtualColumns":[{"type":"expression"}]`, unsupported, "virtualColumns"},
		{"timeseries", `"where":{"type":"true"}`, unsupported, "where"},
		{"timeseries", `"dataSource":{"type":"query"}`, unsupported, `dataSource.type \"query\"`},
		{"timeseries", `"context":{"bySegment":"true"}`, unsupported, "context.bySegment"},
		{"timeseries", `"context":{"finalize":false}`, unsupported, "context.finalize"},
		{"timeseries", `"granularity":"fortnight"`, unsupported, "fortnight"},
		{"timeseries", `"granularity":{"type":"period","period":"P1M1D"}`, unsupported, "P1M1D"},
		{"timeseries", `"granularity":{"type":"period","period":"P0D"}`, invalid, "P0D"},
		{"timeseries", `"granularity":{"type":"period","period":"P1D","timeZone":"Mars/Base"}`, invalid, "Mars/Base"},
		{"timeseries", `"granularity":"none"`, tooMuch, "buckets"},
		{"timeseries", `"intervals":["2026-02-30/2027"]`, invalid, "intervals[0]"},
		{"timeseries", `"intervals":null`, invalid, "intervals is required"},
		{"timeseries", filter(`{"type":"javascript"}`), unsupported, `filter.type \"javascript\"`},
		{"timeseries", filter(`{"type":"and","fields":[{"type":"selector","dimension":"item","extractionFn":{"type":"upper"}}]}`), unsupported, "filter.fields[0].extractionFn"},
		{"timeseries", filter(`{"type":"regex","dimension":"item","pattern":"(?<=a)b"}`), invalid, "filter.pattern"},
		{"timeseries", filter(`{"type":"regex","dimension":"item","pattern":"[a-z&&[^t]]"}`), unsupported, "filter.pattern"},
		{"timeseries", filter(`{"type":"bound","dimension":"item","lower":"1","ordering":"version"}`), unsupported, "version"},
		{"timeseries", filter(`{"type":"selector","dimension":"visitor","value":"v1"}`), unsupported, "visitor"},
		{"timeseries", filter(strings.Repeat(`{"type":"not","field":`, 50) + `{"type":"true"}` + strings.Repeat("}", 50)), tooMuch, "deep"},
		{"timeseries", sum("thetaSketch", "user"), unsupported, "thetaSketch"},
		{"timeseries", sum("longSum", "units"), unsupported, "2^53"},
		{"timeseries", sum("longSum", "duration_ms"), unsupported, "duration_ms"},
		{"timeseries", count + `,"postAggregations":[{"type":"expression","name":"x"}]`, unsupported, "expression"},
		{"timeseries", count + `,"postAggregations":[{"type":"fieldAccess","name":"x","fieldName":"x"}]`, invalid, "postAggregations[0].fieldName"},
		{"groupBy", count + `,"dimensions":["n"]`, invalid, "used twice"},
		{"groupBy", `"dimensions":[{"type":"extraction","dimension":"item"}]`, unsupported, "extraction"},
		{"groupBy", `"dimensions":[{"dimension":"units","outputType":"LONG"}]`, unsupported, "outputType"},
		{"groupBy", `"dimensions":["item"],"subtotalsSpec":[[]]`, unsupported, "subtotalsSpec"},
		{"topN", count + `,"dimension":"item","metric":"m","threshold":1`, invalid, `metric \"m\"`},
		{"topN", count + `,"dimension":"item","metric":"n","threshold":0`, invalid, "threshold"},
		{"scan", `"orderBy":[{"columnName":"item","order":"ascending"}]`, unsupported, "columnName"},
		{"select", `"pagingSpec":{"threshold":1,"pagingIdentifiers":{"elsewhere":1}}`, unsupported, "elsewhere"},
		{"segmentMetadata", `"analysisTypes":["size"]`, unsupported, "size"},
		{"scan", `"limit":}`, "Json parse failed", "not JSON"},
		{"scan", `"x":"` + strings.Repeat("x", 1<<20) + `"`, tooMuch, "bytes"},
	} {
		status, reply := c.ask(tc[0], tc[1])
		if status != http.StatusBadRequest || !strings.HasPrefix(reply, `{"error":"`+tc[2]+`"`) || !strings.Contains(reply, tc[3]) {
			t.Errorf("%s %.200s gave %d %s", tc[0], tc[1], status, reply)
		}
	}
}
