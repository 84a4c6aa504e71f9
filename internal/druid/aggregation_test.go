package druid_test

import (
	"fmt"
	"strings"
	"testing"
)

func testTimeseries(t *testing.T, c client) {
	const people = `"aggregations":[{"type":"hyperUnique","name":"n","fieldName":"user","round":true}]`
	c.expect(t, "timeseries", [][2]string{
		{count, "[{06T10:00:00.250Z,{n:7}}]"},
		{count + `,"granularity":"DAY"`, "[{06T00:00Z,{n:2}},{07T00:00Z,{n:0}},{08T00:00Z,{n:2}},{09T00:00Z,{n:2}},{10T00:00Z,{n:1}}]"},
		{count + `,"granularity":"day","descending":"true","limit":2`, "[{10T00:00Z,{n:1}},{09T00:00Z,{n:2}}]"},
		{count + `,"granularity":{"type":"period","period":"P1D","timeZone":"America/New_York"}`,
			"[{06T00:00-05:00,{n:2}},{07T00:00-05:00,{n:1}},{08T00:00-05:00,{n:2}},{09T00:00-04:00,{n:2}}]"},
		{count + `,"granularity":{"type":"duration","duration":"172800000","origin":"2026-03-08T05:00Z"}`, "[{06T05:00Z,{n:3}},{08T05:00Z,{n:4}}]"},
		{count + `,"granularity":"none","context":{"skipEmptyBuckets":"true"},"intervals":"2026/2026-03-07"`, "[{06T10:00:00.250Z,{n:1}},{06T23:30Z,{n:1}}]"},
		{people + `,"granularity":"week","context":{"grandTotal":true}`, "[{02T00:00Z,{n:3}},{09T00:00Z,{n:2}},{null,{n:3}}]"},
		// Intervals are half-open, may overlap, and may leave gaps inside a bucket.
		{count + `,"intervals":["2026-03-08T04:59:59Z/2026-03-08T05Z"]`, "[{08T04:59:59.000Z,{n:1}}]"},
		{count + `,"intervals":{"type":"intervals","intervals":["2026-03-06/p1d","2026-03-06T12/P1D","PT2H/2026-03-09T14:00+09:00"]}`, "[{06T10:00:00.250Z,{n:4}}]"},
		{count + `,"granularity":"day","intervals":["2026-03-06T12/P1D","2026-03-10/P1Y"]`, "[{06T00:00Z,{n:1}},{07T00:00Z,{n:0}},{10T00:00Z,{n:1}}]"},
		{count + `,"intervals":"-146136543-09-08T08:23:32.096Z/146140482-04-24T15:36:27.903Z"`, "[{06T10:00:00.250Z,{n:7}}]"},
		{count + `,"granularity":"day","intervals":"2020/2021"`, "[]"},
	})
}

func testAggregators(t *testing.T, c client) {
	const tea = `{"type":"selector","dimension":"item","value":"tea"}`
	var cases [][2]string
	for aggregator, want := range map[string]string{
		`"type":"doubleSum","fieldName":"price"`:                                    "25.5",
		`"type":"longSum","fieldName":"price"`:                                      "25",
		`"type":"longMin","fieldName":"price"`:                                      "-1",
		`"type":"floatMax","fieldName":"prop.price"`:                                "10.0",
		`"type":"doubleMin","fieldName":"absent"`:                                   "null",
		`"type":"longSum","fieldName":"absent"`:                                     "0",
		`"type":"longSum","fieldName":"watch_ms"`:                                   "150",
		`"type":"longMin","fieldName":"__time"`:                                     "1772791200250",
		`"type":"hyperUnique","fieldName":"person"`:                                 "4.0",
		`"type":"cardinality","fieldNames":["item"]`:                                "4.0",
		`"type":"cardinality","fields":["item","gift"],"round":true`:                "5",
		`"type":"cardinality","fields":["item","channel"],"byRow":true`:             "6.0",
		`"type":"filtered","filter":` + tea + `,"aggregator":{"type":"count"}`:      "3",
		`"type":"filtered","filter":{"type":"false"},"aggregator":{"type":"count"}`: "0",
		`"type":"filtered","filter":` + tea + `,"aggregator":{"type":"filtered","aggregator":{"type":"doubleSum","fieldName":"price"},` +
			`"filter":{"type":"interval","dimension":"__time","intervals":["2026-03-06/P1D"]}}`: "6.0",
	} {
		cases = append(cases, [2]string{`"intervals":"2026/2027","aggregations":[{"name":"n",` + aggregator + `}]`, "[{06T10:00:00.250Z,{n:" + want + "}}]"})
	}
	const n, zero, two = `{"type":"fieldAccess","fieldName":"n"}`, `{"type":"constant","value":0}`, `{"type":"constant","name":"two","value":2}`
	const null = `{"type":"finalizingFieldAccess","fieldName":"m"}`
	for post, want := range map[string]string{
		`"type":"arithmetic","fn":"-","fields":[` + n + `,` + two + `,` + two + `]`: "3.0",
		`"type":"arithmetic","fn":"/","fields":[` + n + `,` + zero + `]`:            "0.0",
		`"type":"arithmetic","fn":"quotient","fields":[` + n + `,` + zero + `]`:     "Infinity",
		`"type":"arithmetic","fn":"pow","fields":[` + n + `,` + two + `]`:           "49.0",
		`"type":"arithmetic","fn":"+","fields":[` + n + `,` + null + `]`:            "null",
		`"type":"longLeast","fields":[` + null + `,` + n + `,` + two + `]`:          "2",
		`"type":"hyperUniqueCardinality","fieldName":"n"`:                           "7",
	} {
		cases = append(cases, [2]string{
			`"aggregations":[{"type":"count","name":"n"},{"type":"longMax","name":"m","fieldName":"absent"}],"postAggregations":[{"name":"p",` + post + `}]`,
			"[{06T10:00:00.250Z,{n:7,m:null,p:" + want + "}}]",
		})
	}
	c.expect(t, "timeseries", append(cases, [2]string{
		`"aggregations":[{"type":"longSum","name":"a","fieldName":"absent"},{"type":"longSum","name":"b","fieldName":"price"}],"context":{"sqlCompatibleNulls":true}`,
		"[{06T10:00:00.250Z,{a:null,b:25}}]",
	}))
}

func testFilters(t *testing.T, c client) {
	const tea = `{"type":"selector","dimension":"item","value":"tea"}`
	var cases [][2]string
	for filter, want := range map[string]int{
		`"selector","dimension":"item","value":null`:                                                              1,
		`"selector","dimension":"price","value":"10.0"`:                                                           1,
		`"selector","dimension":"channel","value":"web"`:                                                          4, // the property hides the dimension
		`"selector","dimension":"country","value":"KR"`:                                                           1,
		`"selector","dimension":"absent","value":""`:                                                              7,
		`"in","dimension":"item","values":["tea",null]`:                                                           4,
		`"in","dimension":"item","values":[]`:                                                                     0,
		`"not","field":` + tea:                                                                                    4,
		`"not","field":` + tea + `},"context":{"sqlCompatibleNulls":true`:                                         3,
		`"not","field":{"type":"equals","column":"item","matchValueType":"STRING","matchValue":"tea"}`:            3,
		`"not","field":{"type":"null","column":"item"}`:                                                           6,
		`"or","fields":[` + strings.Repeat(tea+",", 300) + `{"type":"selector","dimension":"user","value":"cy"}]`: 4,
		`"and","fields":[` + tea + `,{"type":"true"}]`:                                                            3,
		`"bound","dimension":"price","lower":"2.5","lowerStrict":true,"upper":"7","ordering":"numeric"`:           3,
		`"bound","dimension":"price","upper":"3.5","upperStrict":true,"ordering":"numeric"`:                       3,
		`"range","column":"price","matchValueType":"DOUBLE","upper":3.5,"upperOpen":true`:                         2,
		`"bound","dimension":"price","lower":"10","upper":"3.5"`:                                                  3,
		`"bound","dimension":"item","lower":"cake 9","lowerStrict":true`:                                          4,
		`"not","field":{"type":"interval","dimension":"__time","intervals":[]}`:                                   7,
		`"regex","dimension":"item","pattern":"ake \\d$"`:                                                         1,
		`"like","dimension":"item","pattern":"_ake%"`:                                                             2,
		`"like","dimension":"item","pattern":"__ 50!%","escape":"!"`:                                              1,
		`"like","dimension":"item","pattern":"t.a"`:                                                               0,
		`"search","dimension":"item","query":{"type":"insensitive_contains","value":"CAKE"}`:                      2,
		`"search","dimension":"item","query":{"type":"contains","value":"Cake","caseSensitive":true}`:             1,
		`"search","dimension":"item","query":{"type":"fragment","values":["9","CA"]}`:                             1,
		`"bound","dimension":"__time","lower":"1772791200250","lowerStrict":true,"ordering":"numeric"`:            6,
		`"or","fields":[` + tea + `,{"type":"interval","dimension":"__time","intervals":["2026-03-08/P1D"]}]`:     5,
	} {
		cases = append(cases, [2]string{count + `,"intervals":"2026/2027","filter":{"type":` + filter + `}`, fmt.Sprintf("[{06T10:00:00.250Z,{n:%d}}]", want)})
	}
	c.expect(t, "timeseries", cases)
}

func testTopN(t *testing.T, c client) {
	const items = `"dimension":"item","threshold":2,"metric":`
	const least = `"aggregations":[{"type":"doubleMin","name":"n","fieldName":"price"}]`
	top := func(list string) string { return "[{06T10:00:00.250Z,[" + list + "]}]" }
	c.expect(t, "topN", [][2]string{
		{items + `"n",` + count, top("{item:tea,n:3},{item:Cake 10,n:1}")},
		{items + `{"type":"numeric","metric":"n"},` + least, top("{item:Cake 10,n:10.0},{item:null,n:7.0}")},
		{items + `{"type":"inverted","metric":"n"},` + least, top("{item:김치 50%,n:null},{item:cake 9,n:-1.5}")},
		{items + `{"type":"dimension"}`, top("{item:null},{item:Cake 10}")},
		{items + `{"type":"dimension","ordering":"alphanumeric","previousStop":"c"}`, top("{item:cake 9},{item:Cake 10}")},
		{items + `{"type":"inverted","metric":{"type":"dimension","ordering":"strlen"}}`, top("{item:Cake 10},{item:김치 50%}")},
		{`"dimension":{"dimension":"user","outputName":"who"},"threshold":1,"metric":"n","granularity":"day","intervals":"2026/2026-03-08",` + count,
			"[{06T00:00Z,[{who:ann,n:1}]},{07T00:00Z,[]}]"},
		{items + `"p","postAggregations":[{"type":"arithmetic","name":"p","fn":"*","fields":[{"type":"fieldAccess","fieldName":"n"},{"type":"constant","value":-1}]}],` + least,
			top("{item:cake 9,n:-1.5,p:1.5},{item:tea,n:2.5,p:-2.5}")},
	})
}

func testGroupBy(t *testing.T, c client) {
	const channels, from = `"dimensions":["channel"],` + count, `,"intervals":"2026-03-01/P1M"`
	rows := func(events ...string) string {
		return "[{01T00:00Z,{" + strings.Join(events, "}},{01T00:00Z,{") + "}}]"
	}
	c.expect(t, "groupBy", [][2]string{
		{channels + from, rows("channel:null,n:1", "channel:app,n:2", "channel:web,n:4")},
		{`"dimensions":["gift",{"dimension":"gift","outputName":"again"}]` + from, rows("gift:null,again:null", "gift:pie,again:pie", "gift:tea,again:tea")},
		{count + `,"granularity":"day","intervals":"2026/2026-03-09"`, "[{06T00:00Z,{n:2}},{08T00:00Z,{n:2}}]"},
		{channels + from + `,"limitSpec":{"type":"default","limit":1,"offset":1,"columns":[{"dimension":"n","direction":"DESCENDING"}]}`, rows("channel:app,n:2")},
		{`"dimensions":["price"],"limitSpec":{"limit":2,"columns":[{"dimension":"price","direction":"desc","dimensionOrder":{"type":"numeric"}}]}` + from,
			rows("price:10", "price:7")},
		{channels + `,"granularity":"week","limitSpec":{"limit":2,"columns":["channel"]}`, "[{02T00:00Z,{channel:null,n:1}},{02T00:00Z,{channel:app,n:1}}]"},
		{channels + `,"granularity":"week","limitSpec":{"offset":1,"limit":2,"columns":["channel"]},"context":{"sortByDimsFirst":true}`,
			"[{02T00:00Z,{channel:app,n:1}},{09T00:00Z,{channel:app,n:1}}]"},
		{channels + from + `,"having":{"type":"and","havingSpecs":[{"type":"greaterThan","aggregation":"n","value":1},` +
			`{"type":"not","havingSpec":{"type":"equalTo","aggregation":"n","value":4.0}}]},"limitSpec":{"limit":1,"columns":["n"]}`, rows("channel:app,n:2")},
		{channels + from + `,"having":{"type":"dimSelector","dimension":"channel","value":null}`, rows("channel:null,n:1")},
		{channels + `,"granularity":"week","intervals":"2026/2027","having":{"type":"filter","filter":{"type":"and","fields":[{"type":"selector","dimension":"n","value":"2.0"},` +
			`{"type":"interval","dimension":"__time","intervals":["2026-03-09/P1D"]}]}}`, "[{09T00:00Z,{channel:web,n:2}}]"},
		{`"dimensions":["channel"],"aggregations":[{"type":"cardinality","name":"n","fields":["item","channel"],"round":true}]` + from,
			rows("channel:null,n:1", "channel:app,n:2", "channel:web,n:4")},
	})
}

func testSearch(t *testing.T, c client) {
	const found = "[{06T10:00:00.250Z,[%s]}]"
	c.expect(t, "search", [][2]string{
		{`"query":{"type":"contains","value":"TEA"}`, fmt.Sprintf(found, "{dimension:gift,value:tea,count:1},{dimension:item,value:tea,count:3}")},
		{`"searchDimensions":["item"],"limit":1`, fmt.Sprintf(found, "{dimension:item,value:Cake 10,count:1}")},
		{`"searchDimensions":["item"],"limit":1,"sort":{"type":"alphanumeric"}`, fmt.Sprintf(found, "{dimension:item,value:cake 9,count:1}")},
		{`"searchDimensions":["item"],"query":{"type":"regex","pattern":"^t"},"granularity":"day","filter":{"type":"selector","dimension":"channel","value":"web"}`,
			"[{06T00:00Z,[{dimension:item,value:tea,count:1}]},{10T00:00Z,[{dimension:item,value:tea,count:1}]}]"},
	})
}
