package handlers_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"github.com/turnout-analytics/turnout/internal/event"
	"github.com/turnout-analytics/turnout/web"
)

func TestRequestLimits(t *testing.T) {
	t.Parallel()
	c := newCollector(t)
	full := strings.Repeat(" ", event.MaxRequestBytes-len(pageView)) + pageView
	for name, test := range map[string]struct {
		body   any
		status int
		reply  string
	}{
		"the most bytes":  {full, 200, `"accepted":1,`},
		"a byte more":     {" " + full, 413, "10485760 bytes"},
		"zipped":          {zipped(full), 200, `"accepted":1,`},
		"a gzip bomb":     {[]byte(strings.Repeat(string(zipped(full)), 200)), 413, "unzipped"},
		"cut-off gzip":    {zipped(pageView)[:20], 400, "cannot be read"},
		"the most events": {strings.Repeat(`{"event_type":"x"}`+"\n", event.MaxBatchEvents), 200, `"accepted":10000,`},
		"an event more":   {"[" + strings.Repeat("{},", event.MaxBatchEvents) + "{}]", 413, "10000 events"},
		"one large event": {`[{"event_type":"x","a":"` + strings.Repeat("a", event.MaxEventBytes) + `"},` + pageView + "]", 200, `"accepted":1,"rejected":[{"index":0`},
		"nothing":         {"", 400, "empty"},
		"a cut-off array": {"[" + pageView, 400, "not a JSON array"},
	} {
		status, _, reply := c.postBeacon(test.body)
		keyedStatus, _ := c.project.Call(http.MethodPost, "events", test.body)
		if status != test.status || keyedStatus != status || !strings.Contains(string(reply), test.reply) {
			t.Errorf("%s: %d as a beacon, %d keyed: %.200s", name, status, keyedStatus, reply)
		}
	}
	c.counted("beacon invalid 4, beacon stored 10003, beacon too-large 3, keyed invalid 4, keyed stored 10003, keyed too-large 3")
}

// stalled ends a body only when told to.
type stalled struct{ reached, resume func() }

func (s stalled) Read([]byte) (int, error) {
	s.reached()
	s.resume()
	return 0, io.ErrUnexpectedEOF
}

func TestOutOfRoom(t *testing.T) {
	t.Parallel()
	c := newCollector(t)
	router, large := web.New(c.App.App), strings.Repeat(" ", 9<<20)+pageView
	post := func(body io.Reader) *httptest.ResponseRecorder {
		reply := httptest.NewRecorder()
		router.ServeHTTP(reply, httptest.NewRequestWithContext(t.Context(), http.MethodPost, "/api/v1/beacon?key="+c.project.PublicKey, body))
		return reply
	}
	var uploads sync.WaitGroup
	reached, resume := make(chan struct{}), make(chan struct{})
	for range 8 { // each holds 30 of the 256 MB
		uploads.Go(func() {
			post(io.MultiReader(strings.NewReader(large), stalled{func() { reached <- struct{}{} }, func() { <-resume }}))
		})
		<-reached
	}
	if reply := post(strings.NewReader(large)); reply.Code != http.StatusServiceUnavailable || reply.Header().Get("Retry-After") == "" {
		t.Errorf("with no room: %d %v", reply.Code, reply.Header())
	}
	close(resume)
	uploads.Wait()
	if reply := post(strings.NewReader(large)); reply.Code != http.StatusOK {
		t.Errorf("once there is room again: %d %s", reply.Code, reply.Body)
	}
	c.counted("beacon invalid 8, beacon stored 1, beacon unavailable 1")
}
