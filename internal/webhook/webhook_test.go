package webhook_test

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/turnout-analytics/turnout/internal/app"
	"github.com/turnout-analytics/turnout/internal/testapp"
	"github.com/turnout-analytics/turnout/internal/webhook"
	"github.com/turnout-analytics/turnout/models"
)

// receiver is a mock on loopback that checks signatures as the manual says to.
type receiver struct {
	*httptest.Server
	sync.Mutex
	secret     string
	status     int
	heard, ids []string
}

func newReceiver(t *testing.T) *receiver {
	r := &receiver{status: http.StatusNoContent}
	r.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		r.Lock()
		defer r.Unlock()
		body, _ := io.ReadAll(request.Body)
		key, _ := base64.StdEncoding.DecodeString(strings.TrimPrefix(r.secret, "whsec_"))
		mac, id := hmac.New(sha256.New, key), request.Header.Get("webhook-id")
		fmt.Fprintf(mac, "%s.%s.%s", id, request.Header.Get("webhook-timestamp"), body)
		var m webhook.Message
		if json.Unmarshal(body, &m) != nil || request.Header.Get("webhook-signature") != "v1,"+base64.StdEncoding.EncodeToString(mac.Sum(nil)) {
			t.Errorf("a bad message: %v %s", request.Header, body)
		}
		heard := m.Type
		for _, day := range m.Data.Days {
			heard += " " + day.Date[5:]
		}
		r.heard, r.ids = append(r.heard, heard), append(r.ids, id)
		w.Header().Set("Location", "/elsewhere")
		w.WriteHeader(r.status)
	}))
	t.Cleanup(r.Close)
	return r
}

func (r *receiver) answer(status int) {
	r.Lock()
	defer r.Unlock()
	r.status = status
}

func (r *receiver) take() string {
	r.Lock()
	defer r.Unlock()
	heard := strings.Join(r.heard, "; ")
	r.heard = nil
	return heard
}

const page = "/projects/clips/webhooks"

type fixture struct {
	*testapp.App
	*receiver
	t     *testing.T
	p     *testapp.Project
	admin *testapp.Visitor
}

func march(day, hour, minute int) time.Time {
	return time.Date(2026, 3, day, hour, minute, 0, 0, time.UTC)
}

func newFixture(t *testing.T, networks ...string) *fixture {
	f := &fixture{App: testapp.New(t, func(s *app.Settings) { s.WebhookNetworks = networks }), receiver: newReceiver(t), t: t}
	f.SetNow(march(5, 12, 0))
	f.p = f.Project("clips", "Asia/Seoul")
	f.admin = f.p.SignInAs(models.Admin)
	return f
}

func (f *fixture) add(address string) (status int, reply string) {
	f.Lock()
	defer f.Unlock()
	status, _, reply = f.admin.Post(page, url.Values{"url": {address}})
	f.secret = regexp.MustCompile(`whsec_[\w+/=]+`).FindString(reply)
	return status, reply
}

// at runs the job at a time.
func (f *fixture) at(now time.Time, want string) {
	f.t.Helper()
	f.SetNow(now)
	f.Must(errors.Join(f.Jobs.Webhooks.Announce(f.t.Context()), f.Jobs.Webhooks.Deliver(f.t.Context())))
	if got := f.take(); got != want {
		f.t.Errorf("at %v it heard %q; want %q", now, got, want)
	}
}

func view(at time.Time) testapp.Event {
	return testapp.Event{"event_type": "page-view", "timestamp": at, "user": "amy"}
}

func TestDaysAreAnnouncedWhenTheyCloseOrChange(t *testing.T) {
	t.Parallel()
	f := newFixture(t, "127.0.0.1")
	f.p.Send(view(march(1, 9, 0)), view(march(5, 9, 0)))
	f.add(f.Server.URL)
	f.at(march(6, 0, 29), "")

	f.p.Accept(view(march(5, 23, 0)))
	f.at(march(6, 0, 30), "")
	f.p.Settle()
	f.p.Accept(view(march(6, 0, 30))) // today's traffic never stops, and must not hold yesterday back
	f.at(march(6, 0, 31), "day.closed 03-05")
	f.at(march(6, 0, 32), "")
	_, status := f.p.Call(http.MethodGet, "status?days=true", nil)
	if !regexp.MustCompile(`"2026-03-05","ready":true,"closed":true,"version":2}.{"date":"2026-03-06","ready":false,"closed":false`).Match(status) {
		t.Errorf("status is %s", status)
	}

	f.p.Send(view(march(1, 10, 0)))
	f.at(march(6, 1, 0), "day.changed 03-01")
	f.at(march(9, 1, 0), "day.closed 03-06 03-07 03-08") // after an outage, and with no events in two of them
	f.p.Call(http.MethodDelete, "users/amy", nil)
	f.p.Settle()
	f.at(march(9, 2, 0), "day.changed 03-01 03-05 03-06")
}

func TestADeliveryIsRetriedAndThenGivenUp(t *testing.T) {
	t.Parallel()
	f := newFixture(t, "127.0.0.0/8")
	f.add(f.Server.URL + "/token-in-the-path")
	f.answer(http.StatusTemporaryRedirect) // which is not followed
	f.at(march(6, 1, 0), "day.closed 03-05")
	f.at(march(6, 1, 0), "")
	f.at(march(6, 1, 1), "day.closed 03-05")
	f.at(march(6, 1, 5), "")
	for day := 7; day < 20; day++ {
		f.SetNow(march(day, 0, 0))
		f.Must(f.Jobs.Webhooks.Deliver(t.Context()))
	}
	if f.take(); len(f.ids) != 9 || f.ids[0] != f.ids[8] {
		t.Errorf("the attempts had the ids %v", f.ids)
	}
	f.admin = f.p.SignInAs(models.Admin)
	shown := f.admin.Page(page)
	if !strings.Contains(shown, "try 9: HTTP 307") || !strings.Contains(shown, "Failed") || strings.Contains(shown, "whsec_") || strings.Contains(shown, "token-in") {
		t.Errorf("the page is %s", shown)
	}

	stranger := f.Project("other", "UTC").SignInAs(models.Admin)
	for _, action := range []string{"/deliveries/1", "/1/test", "/1/delete"} {
		if status, _, _ := stranger.Post("/projects/other/webhooks"+action, nil); status != http.StatusNotFound {
			t.Errorf("%s from another project: %d", action, status)
		}
	}
	f.answer(http.StatusOK)
	for action, want := range map[string]string{"/deliveries/1": "day.closed 03-05", "/1/test": "test"} {
		_, header, _ := f.admin.Post(page+action, nil)
		if got := f.take(); got != want || !strings.Contains(f.admin.Page(header.Get("Location")), "was delivered (HTTP 200)") {
			t.Errorf("%s: it heard %q", action, got)
		}
	}
	f.admin.Post(page+"/1/delete", nil)
	f.at(march(25, 0, 0), "")
}

func TestLoopbackIsOutOfReachByDefault(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	for address, want := range map[string]string{f.Server.URL: "is private", "mailto:a": "starts with https", "": "starts with https"} {
		if status, reply := f.add(address); status != http.StatusBadRequest || !strings.Contains(reply, want) {
			t.Errorf("%s: %d", address, status)
		}
	}
	// A name is judged by what it resolves to, when it is dialled.
	for range models.MaxWebhooks {
		f.add(strings.Replace(f.Server.URL, "127.0.0.1", "localhost", 1))
	}
	f.at(march(6, 1, 0), "")
	if shown := f.admin.Page(page); strings.Count(shown, "try 1: "+webhook.ErrPrivate.Error()) != models.MaxWebhooks {
		t.Errorf("the page is %s", shown)
	}
	if status, reply := f.add(f.Server.URL); status != http.StatusBadRequest || !strings.Contains(reply, "Delete one first") {
		t.Errorf("one too many: %d", status)
	}
}
