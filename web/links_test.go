package web_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/turnout-analytics/turnout/internal/dashboard"
	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/testapp"
	"github.com/turnout-analytics/turnout/models"
)

// shareLink makes a link in the project "clips" from a form's names and values, and gives its path.
func shareLink(t *testing.T, p *testapp.Project, fields ...string) string {
	t.Helper()
	admin := p.SignInAs(models.Admin)
	submit(t, admin, http.StatusSeeOther, settings+"/links", append(fields, "name", "Partners")...)
	return find(t, admin.Page(settings+"/links"), `/share/\w+`)
}

func studioLink(t *testing.T, p *testapp.Project, request string) string {
	t.Helper()
	var link struct{ URL, Path string }
	status, reply := p.Call(http.MethodPost, "studio-links", request)
	if err := json.Unmarshal(reply, &link); status != http.StatusOK || err != nil || !strings.HasPrefix(link.URL, "http://127.0.0.1:") {
		t.Fatalf("%s: %d %s", request, status, reply)
	}
	return link.Path
}

// clips has two creators with a video each. Text with "Zq" must reach neither ann nor a link that is locked to her category,
// and text with "Zqp" no link at all.
func clips(t *testing.T) (*testapp.App, *testapp.Project) {
	t.Helper()
	a := testapp.New(t)
	a.SetNow(time.Date(2026, 8, 20, 12, 0, 0, 0, time.UTC))
	p, at := a.Project("clips", "UTC"), a.Now().Add(-time.Minute)
	events := []any{
		testapp.Event{"event_type": "content-upload", "timestamp": at.Add(-time.Hour), "user": "ann", "content": "a1", "title": "Morning song", "category": "Music", "length_ms": 60000},
		testapp.Event{"event_type": "content-upload", "timestamp": at.Add(-time.Hour), "user": "Zqp-bob", "content": "b1", "title": "Zq speedrun", "category": "Zq games", "length_ms": 60000},
	}
	for i := range 20 {
		user, content, country := fmt.Sprint("Zqp-user", i), "a1", "KR"
		if i >= 7 {
			content, country = "b1", "ZQ"
		}
		events = append(events,
			testapp.Event{"event_type": "sign-up", "timestamp": at, "user": user, "country": country, "traits": testapp.Event{"gender": "female", "email": user}},
			testapp.Event{"event_type": "page-view", "timestamp": at, "user": user, "url": "/Zq-inbox"},
			testapp.Event{"event_type": "content-play", "timestamp": at, "user": user, "content": content, "url": "/watch", "email": user},
			testapp.Event{"event_type": "content-watch", "timestamp": at, "user": user, "content": content, "url": "/watch", "position_ms": 0, "duration_ms": 30000})
	}
	p.Send(events...)
	return a, p
}

// everyView lists a link's pages, full views, downloads and pickers, those that it does not offer too.
func everyView(link string, pages []dashboard.Page) (paths []string) {
	for _, page := range pages {
		base := strings.TrimSuffix(link+"/"+page.Path, "/") + "?"
		for subject, cards := range map[string][]dashboard.Card{"": page.Cards, "id=a1&": page.Detail, "id=b1&": page.Detail} {
			paths = append(paths, base+subject)
			for _, card := range cards {
				for _, panel := range card.Panels() {
					paths = append(paths, base+subject+"csv="+panel.ID)
					if panel.IsList() && subject == "" {
						paths = append(paths, base+"q=z&view="+panel.ID)
					}
				}
			}
		}
	}
	for _, d := range append([]query.Dimension{{Name: "prop.email"}, {Name: "member.email"}}, query.Dimensions...) {
		paths = append(paths, link+"?pick="+d.Name, link+"/content?csv=top.content&not."+d.Name+"=x")
	}
	return append(paths, link+"/content?is.content=b1&is.content=a1", link+"/content?is.category=Music&is.category=", link+"/content?not.category=Music")
}

func TestNoViewWidensALink(t *testing.T) {
	t.Parallel()
	a, p := clips(t)
	// Being signed in adds nothing to a link.
	v := a.SignIn()
	for _, c := range []struct {
		link, hidden string
		pages        []dashboard.Page
	}{
		{studioLink(t, p, `{"uploader": "ann"}`), `Zq|\bZQ\b`, dashboard.StudioPages()},
		{shareLink(t, p, "dimension0", "category", "op0", "is", "value0", "Music"), `Zq|\bZQ\b`, dashboard.Pages()},
		{shareLink(t, p), `Zqp|\bann\b`, dashboard.Pages()},
	} {
		hidden := regexp.MustCompile(`.{0,80}(` + c.hidden + `).{0,80}`)
		for _, path := range everyView(c.link, c.pages) {
			status, _, page := v.Get(path)
			page = strings.ReplaceAll(page, c.link, "")
			if leak := hidden.FindString(page); leak != "" || status >= 500 || strings.Contains(page, "empty failed") {
				t.Errorf("%s: %d, leaking %q, failed: %t", path, status, leak, strings.Contains(page, "empty failed"))
			}
		}
		shows(t, v.Page(c.link+"/content?csv=top.content"), "Morning song,7,7,210")
		shows(t, v.Page(c.link+"/content?id=a1&csv=member.gender"), ",7,")
		expect(t, v, http.StatusBadRequest, c.link+"?is.user=Zqp-user1")
	}
}

func TestAShareLinksPasswordExpiryAndRevocation(t *testing.T) {
	t.Parallel()
	a, p := clips(t)
	admin, start, v := p.SignInAs(models.Admin), a.Now(), a.Stranger()
	for _, bad := range [][]string{
		{"last_day", "2026-08-19"}, {"last_day", "soon"}, {"password", "short"},
		{"dimension0", "user", "op0", "is", "value0", "u1"}, {"dimension1", "country", "op1", "is"}, {"op2", "is", "value2", "KR"},
	} {
		submit(t, admin, http.StatusBadRequest, settings+"/links", append(bad, "name", "Bad")...)
	}
	twin, link := shareLink(t, p, "password", secret), shareLink(t, p, "password", secret, "last_day", "2026-08-20")
	refused := func(want int) {
		t.Helper()
		for _, path := range everyView(link, dashboard.Pages()) {
			expect(t, v, want, path)
		}
	}
	submit(t, v, http.StatusUnauthorized, link, "password", "a wrong guess")
	submit(t, v, http.StatusSeeOther, twin, "password", secret)
	refused(http.StatusUnauthorized) // the twin's cookie is not this link's
	a.SetNow(start.Add(24 * time.Hour))
	expect(t, v, http.StatusUnauthorized, twin)

	a.SetNow(start)
	submit(t, v, http.StatusSeeOther, link, "password", secret)
	a.Project("other", "UTC").Send(testapp.Event{"event_type": "content-play", "visitor": "v", "content": "elsewhere"})
	if page := v.Page(link + "/content?slug=other&project=other"); strings.Contains(page, "elsewhere") || !strings.Contains(page, "Morning song") {
		t.Errorf("the link left its project: %s", page)
	}
	a.SetNow(start.Add(12 * time.Hour))
	refused(http.StatusForbidden)
	a.SetNow(start)
	submit(t, admin, http.StatusSeeOther, find(t, admin.Page(settings+"/links"), settings+`/links/\d+/revoke`))
	refused(http.StatusForbidden)
}

func TestStudioLinks(t *testing.T) {
	t.Parallel()
	a, p := clips(t)
	for _, bad := range []string{`{}`, `{"uploader": ""}`, `{"uploader": null}`, `{"uploader": "ann", "expires_in": 604801}`, `{"uploader": "ann", "origin": "a.example; script-src *"}`} {
		if status, reply := p.Call(http.MethodPost, "studio-links", bad); status/100 != 4 {
			t.Errorf("%s: %d %s", bad, status, reply)
		}
	}
	p.Send(`{"event_type": "content-upload", "user": "12345678901234567891", "content": "n1", "title": "By number"}`)
	v, start, link := a.Stranger(), a.Now(), studioLink(t, p, `{"uploader": "ann", "origin": "Example.com"}`)
	shows(t, v.Page(studioLink(t, p, `{"uploader": 12345678901234567891}`)+"/content?id=n1"), "By number")
	shows(t, v.Page(studioLink(t, p, `{"uploader": "no uploads yet", "language": "ko"}`)), "내 스튜디오")
	_, header, _ := v.Get(link)
	shows(t, header.Get("Content-Security-Policy"), "frame-ancestors https://example.com")
	expect(t, v, http.StatusNotFound, link+"/content?id=b1")

	bobs, _, _ := strings.Cut(studioLink(t, p, `{"uploader": "Zqp-bob"}`), ".")
	_, signature, _ := strings.Cut(link, ".")
	expect(t, v, http.StatusForbidden, bobs+"."+signature)
	a.SetNow(start.Add(time.Hour))
	expect(t, v, http.StatusForbidden, link)
	a.SetNow(start.Add(time.Hour - time.Second))
	expect(t, v, http.StatusOK, link)
	submit(t, p.SignInAs(models.Admin), http.StatusSeeOther, settings+"/keys/1/revoke")
	expect(t, v, http.StatusForbidden, link)
}
