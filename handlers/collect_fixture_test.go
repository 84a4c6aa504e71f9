package handlers_test

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/turnout-analytics/turnout/internal/app"
	"github.com/turnout-analytics/turnout/internal/browsertest"
	"github.com/turnout-analytics/turnout/internal/ingest"
	"github.com/turnout-analytics/turnout/internal/testapp"
)

// collector is a Turnout with one project in Seoul, whose clock stands at noon there.
type collector struct {
	*testapp.App
	t       *testing.T
	project *testapp.Project
}

func newCollector(t *testing.T, options ...func(*app.Settings)) *collector {
	t.Helper()
	a := testapp.New(t, options...)
	a.SetNow(time.Date(2026, 8, 26, 3, 0, 0, 0, time.UTC))
	return &collector{a, t, a.Project("site", "Asia/Seoul")}
}

func trustingLoopback(s *app.Settings) { s.TrustedProxies = []string{"127.0.0.1", "10.0.0.0/8"} }

func (c *collector) pass(d time.Duration) { c.SetNow(c.Now().Add(d)) }

func (c *collector) postBeacon(body any, headers ...string) (status int, header http.Header, reply []byte) {
	c.t.Helper()
	headers = append([]string{"Content-Type", "text/plain", "User-Agent", browsertest.UserAgent}, headers...)
	return c.Call(http.MethodPost, "/api/v1/beacon?key="+c.project.PublicKey, body, headers...)
}

func (c *collector) receipt(status int, _ http.Header, reply []byte) (receipt ingest.Receipt) {
	c.t.Helper()
	if status != http.StatusOK {
		c.t.Fatalf("%d %s", status, reply)
	}
	c.Must(json.Unmarshal(reply, &receipt))
	return receipt
}

// beacon sends events that must all be taken.
func (c *collector) beacon(body any, headers ...string) {
	c.t.Helper()
	if receipt := c.receipt(c.postBeacon(body, headers...)); len(receipt.Rejected) > 0 {
		c.t.Fatalf("rejected: %v", receipt.Rejected)
	}
}

// rejected checks that a receipt gives just these reasons, by a part of each.
func (c *collector) rejected(receipt ingest.Receipt, reasons ...string) {
	c.t.Helper()
	if len(receipt.Rejected) != len(reasons) {
		c.t.Fatalf("rejected %v, want %q", receipt.Rejected, reasons)
	}
	for i, reason := range reasons {
		if !strings.Contains(receipt.Rejected[i].Reason, reason) {
			c.t.Errorf("rejected %v, want %q", receipt.Rejected[i], reason)
		}
	}
}

// expect asks for some metrics by some dimensions over the last weeks. Each row is its values in that order: dimensions, then metrics.
func (c *collector) expect(dimensions, metrics string, want ...string) {
	c.t.Helper()
	c.project.Settle()
	query := map[string]any{
		"metrics": strings.Fields(metrics), "dimensions": strings.Fields(dimensions),
		"begin": c.Now().AddDate(0, 0, -60).Format(time.DateOnly), "end": c.Now().AddDate(0, 0, 1).Format(time.DateOnly),
	}
	var rows []map[string]any
	c.Must(json.Unmarshal([]byte(c.project.Rows(query)), &rows))
	var got []string
	for _, row := range rows {
		var values []string
		for name := range strings.FieldsSeq(dimensions + " " + metrics) {
			values = append(values, strings.Replace(fmt.Sprint(row[name]), "<nil>", "-", 1))
		}
		got = append(got, strings.Join(values, " "))
	}
	if fmt.Sprintf("%q", got) != fmt.Sprintf("%q", want) {
		c.t.Errorf("%s by %s: got %q, want %q", metrics, dimensions, got, want)
	}
}

// counted checks the tally of the project's present day.
func (c *collector) counted(want string) {
	c.t.Helper()
	c.Must(c.Ingester.Tally.Flush(c.t.Context()))
	today := c.Now().In(c.project.Zone)
	counts, err := c.DB.IngestCounts(c.t.Context(), c.project.ID, today, today)
	c.Must(err)
	var got []string
	for _, count := range counts {
		got = append(got, fmt.Sprint(count.Way, " ", count.Outcome, " ", count.Count))
	}
	if strings.Join(got, ", ") != want {
		c.t.Errorf("counted %q, want %q", strings.Join(got, ", "), want)
	}
}

// stores reports whether any row of any table holds the text.
func (c *collector) stores(text string) (found bool) {
	c.t.Helper()
	c.Must(c.Ingester.Tally.Flush(c.t.Context()))
	c.Must(c.DB.Pool.QueryRow(c.t.Context(), `
		SELECT bool_or(strpos(query_to_xml(format('TABLE %I', tablename), false, false, '')::text, $1) > 0)
		FROM pg_tables WHERE schemaname = current_schema()`, text).Scan(&found))
	return found
}

func zipped(text string) []byte {
	var out bytes.Buffer
	zipper := gzip.NewWriter(&out)
	_, _ = zipper.Write([]byte(text))
	_ = zipper.Close()
	return out.Bytes()
}
