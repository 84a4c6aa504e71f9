package druid_test

import (
	"strings"
	"testing"
)

func testScan(t *testing.T, c client) {
	const users, batch = `"columns":["user"],"resultFormat":"compactedList"`, "{segmentId:shop_events,columns:[user],events:"
	c.expect(t, "scan", [][2]string{
		{`"columns":["__time","item","price","units","absent"],"order":"descending","limit":1`, "[{segmentId:shop_events,columns:[__time,item,price,units,absent]," +
			"events:[{__time:1773104400000,item:tea,price:4.0,units:9007199254740993,absent:null}]}]"},
		{users + `,"offset":1,"limit":3,"batchSize":2`, "[" + batch + "[[bob],[ann]]}," + batch + "[[cy]]}]"},
		{users + `,"offset":1,"intervals":["2026-03-06T12/PT12H","2026-03-09/P1D"]`, "[" + batch + "[[bob],[ann]]}]"},
		{users + `,"offset":1,"order":"descending","intervals":"2026/2027","filter":{"type":"or","fields":[{"type":"selector","dimension":"user","value":"cy"},` +
			`{"type":"not","field":{"type":"interval","dimension":"__time","intervals":["2026-03-06T12/P3D"]}}]}`, "[" + batch + "[[cy],[ann]]}]"},
		{`"columns":["user"],"legacy":true,"limit":1`, "[{segmentId:shop_events,columns:[timestamp,user],events:[{06T10:00:00.250Z,user:ann}]}]"},
	})
	if _, reply := c.ask("scan", `"limit":1`); !strings.Contains(reply, `"country":"KR"`) || !strings.Contains(reply, `"channel":"web","gift":null,"item":"tea","price":2.5,"units":1}`) {
		t.Errorf("all columns: %s", reply)
	}
}

func testSelect(t *testing.T, c client) {
	const columns = `"dimensions":["user"],"metrics":["price"],`
	reply := func(stop, event string) string {
		if stop == "" {
			return "[{06T10:00:00.250Z,{pagingIdentifiers:{},dimensions:[user],metrics:[price],events:[]}}]"
		}
		return "[{06T10:00:00.250Z,{pagingIdentifiers:{shop_events:" + stop + "},dimensions:[user],metrics:[price]," +
			"events:[{segmentId:shop_events,offset:" + stop + ",{" + event + "}}]}}]"
	}
	c.expect(t, "select", [][2]string{
		{columns + `"pagingSpec":{"pagingIdentifiers":{},"unknown":{},"threshold":1}`, reply("0", "06T10:00:00.250Z,user:ann,price:2.5")},
		{columns + `"pagingSpec":{"pagingIdentifiers":{"shop_events":0},"threshold":1}`, reply("1", "06T23:30Z,user:bob,price:3.5")},
		{columns + `"pagingSpec":{"pagingIdentifiers":{"shop_events":1},"threshold":1,"fromNext":false}`, reply("1", "06T23:30Z,user:bob,price:3.5")},
		{columns + `"pagingSpec":{"pagingIdentifiers":{"shop_events":-1},"threshold":1},"descending":true`, reply("-2", "09T04:00Z,user:ann,price:7.0")},
		{columns + `"pagingSpec":{"pagingIdentifiers":{"shop_events":6},"threshold":1}`, reply("", "")},
	})
}

func testMetadata(t *testing.T, c client) {
	const bob = `"filter":{"type":"selector","dimension":"user","value":"bob"}`
	c.expect(t, "timeBoundary", [][2]string{
		{`"intervals":null`, "[{06T10:00:00.250Z,{minTime:06T10:00:00.250Z,maxTime:10T01:00Z}}]"},
		{bob + `,"bound":"maxTime"`, "[{09T03:59Z,{maxTime:09T03:59Z}}]"},
		{bob + `,"intervals":"2026-03-07/P2D"`, "[]"},
	})
	c.expect(t, "dataSourceMetadata", [][2]string{{"", "[{10T01:00Z,{maxIngestedEventTime:10T01:00Z}}]"}})
	c.expect(t, "segmentMetadata", [][2]string{{`"merge":true,"toInclude":{"type":"list","columns":["item","price"]}`,
		"[{id:shop_events,intervals:[06T10:00:00.250Z/10T01:00:00.001Z],columns:{" +
			"item:{typeSignature:STRING,type:STRING,hasMultipleValues:false,hasNulls:true,size:0,cardinality:4,minValue:Cake 10,maxValue:김치 50%,errorMessage:null}," +
			"price:{typeSignature:DOUBLE,type:DOUBLE,hasMultipleValues:false,hasNulls:true,size:0,cardinality:null,minValue:null,maxValue:null,errorMessage:null}}," +
			"size:0,numRows:7,aggregators:null,timestampSpec:null,queryGranularity:null,rollup:null}]",
	}})
}
