package views_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/turnout-analytics/turnout/internal/browsertest"
	"github.com/turnout-analytics/turnout/internal/community"
	"github.com/turnout-analytics/turnout/internal/dashboard"
	"github.com/turnout-analytics/turnout/internal/testapp"
)

const drawn = `document.readyState == "complete" && [...document.querySelectorAll(".chart")].every((chart) => chart.querySelector("canvas"))`

// waitFor waits until the page's charts are drawn and an element holds the text.
func waitFor(b *browsertest.Browser, selector, text string) {
	b.Wait(fmt.Sprintf("%s && document.querySelector(%q).textContent.includes(%q)", drawn, selector, text))
}

// point gives where on the screen the first chart has a data index.
func point(b *browsertest.Browser, index int) (x, y float64) {
	at := browsertest.Eval[[2]float64](b, fmt.Sprintf(`{
		const box = document.querySelector(".chart > div"), { left, top, height } = box.getBoundingClientRect();
		[left + echarts.getInstanceByDom(box).convertToPixel({ xAxisIndex: 0 }, %d), top + height / 2]
	}`, index))
	return at[0], at[1]
}

func TestFromSetupToTheFirstView(t *testing.T) {
	t.Parallel()
	a := testapp.New(t)
	a.SetNow(time.Date(2026, 3, 10, 16, 30, 0, 0, time.UTC))
	a.RunJobs()
	token, err := a.DB.CreateSetupLink(t.Context(), a.Now().Add(time.Hour))
	a.Must(err)
	b := browsertest.Browse(t, "Asia/Seoul", browsertest.Light)
	b.Open(a.URL + "/setup/" + token)
	b.Type("[name=email]", "owner@example.com")
	b.Type("[name=password]", "a long password\n")
	b.Wait(`document.querySelector("[name=timezone]")?.value == "Asia/Seoul"`)
	b.Type("[name=name]", "Clips")
	b.Type("[name=slug]", "clips\n")
	b.Wait(`document.querySelector("pre")?.textContent.startsWith("sk_")`)
	b.Click(".button.primary")
	waitFor(b, "pre", "<script")

	snippet := b.Text("pre")
	other := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, "<!doctype html><title>Clips</title>", snippet)
	}))
	defer other.Close()
	b.Open(strings.Replace(other.URL, "127.0.0.1", "localhost", 1) + "/hello")
	// The live page fills by itself, however late the beacon comes.
	b.Open(a.URL + "/projects/clips/live")
	waitFor(b, "[data-panel=page]", "/hello")

	for date, views := range map[string]string{"2026-03-11": "1", "2026-03-10": "0"} {
		b.Open(a.URL + "/projects/clips/audience?begin=" + date + "&end=" + date)
		if got := b.Text("[data-metric=page_views] b"); got != views {
			t.Errorf("%s has %s page views in Seoul", date, got)
		}
	}
}

func TestExploring(t *testing.T) {
	t.Parallel()
	a := testapp.New(t)
	a.SetNow(time.Date(2026, 3, 12, 20, 0, 0, 0, time.UTC))
	p := a.Project("site", "Asia/Seoul")
	p.Send(`{"event_type": "page-view", "timestamp": "2026-03-10T16:30:00Z", "visitor": "a", "url": "/", "country": "KR"}`,
		`{"event_type": "page-view", "timestamp": "2026-03-09T16:30:00Z", "visitor": "b", "url": "/", "country": "DE"}`)
	b := browsertest.Browse(t, "America/Los_Angeles", browsertest.Light)
	const visits = "[data-metric=visits] b"

	b.Open(a.SignIn().Link("/projects/site?range=7d"))
	waitFor(b, "#zone summary", "America/Los_Angeles")
	waitFor(b, visits, "2")

	b.Click("[data-panel=country] a[title=Germany]")
	waitFor(b, ".chip", "Country is Germany")
	waitFor(b, visits, "1")
	b.Exec("history.back()")
	waitFor(b, visits, "2")

	b.Click("#filter summary")
	b.Type("#filter [name=q]", "kor")
	b.Wait(`document.querySelector("#filter ul").textContent == "South Korea"`)
	b.Click("#filter ul a")
	waitFor(b, ".chip", "South Korea")

	b.Do(chromedp.MouseClickXY(point(b, 4)))
	waitFor(b, "#range summary", "Tue, Mar 10, 2026")
	waitFor(b, "[aria-label='Time unit'] [aria-current]", "Hour")
	waitFor(b, visits, "1")

	b.Click("#zone summary")
	b.Type("#zone [list]", "Asia/Seoul\n")
	waitFor(b, "#zone summary", "Asia/Seoul")
	waitFor(b, visits, "0")
	b.Click("[aria-label='Later period']")
	waitFor(b, "#range summary", "Wed, Mar 11, 2026")
	waitFor(b, visits, "1")

	b.Click("nav a[href*='/audience']")
	waitFor(b, "h1", "Audience")
	b.Click("footer [lang=ko]")
	waitFor(b, ".chip", "대한민국")
	waitFor(b, "#range summary", "2026년 3월 11일 (수)")

	p.Send(`{"event_type": "page-view", "visitor": "c", "url": "/first"}`)
	b.Open(a.URL + "/projects/site/live")
	waitFor(b, "[data-panel=page]", "/first")
	p.Send(`{"event_type": "page-view", "visitor": "d", "url": "/second"}`)
	waitFor(b, "[data-panel=page]", "/second")
}

func TestHostileTextStaysText(t *testing.T) {
	t.Parallel()
	const hostile = `</script><img src=x onerror=alert(1)>{a|b}{{.N}}"'&amp;`
	a := testapp.New(t)
	a.Project("site", "UTC").Send(
		testapp.Event{"event_type": "content-upload", "content": hostile, "title": hostile, "category": hostile, "user": hostile},
		testapp.Event{"event_type": "content-play", "content": hostile, "visitor": "a"},
		testapp.Event{"event_type": "page-view", "url": "/" + hostile, "visitor": "a"})
	b, v := browsertest.Browse(t, "UTC", browsertest.Light), a.SignIn()
	if _, header, _ := v.Get("/projects/site"); strings.Contains(header.Get("Content-Security-Policy"), "unsafe") {
		t.Errorf("the policy is not strict: %v", header)
	}
	shows := func(selector string) {
		t.Helper()
		waitFor(b, selector, hostile)
		if browsertest.Eval[bool](b, `!!document.querySelector("main img")`) {
			t.Errorf("%s became markup", selector)
		}
	}
	b.Open(v.Link("/projects/site/audience"))
	shows("[data-panel=page] tbody")
	b.Click("[data-panel=page] a.name")
	shows(".chip")
	b.Open(a.URL + "/projects/site/categories")
	shows(".legend")
	x, y := point(b, 20)
	b.Do(chromedp.MouseEvent("mouseMoved", x, y))
	shows(".note")
	b.Click(".ledger a.name")
	shows("h1")
	b.Click(".ledger a.name")
	shows(".facts")
}

func TestEveryPageIsDrawnAndAccessible(t *testing.T) {
	t.Parallel()
	a := testapp.New(t)
	a.Project("site", "UTC").Populate(community.Options{Seed: 1, Events: 5000, Days: 30, End: time.Date(2026, 3, 12, 12, 0, 0, 0, time.UTC)})
	a.Project("empty", "UTC")
	v := a.SignIn()
	for _, look := range []browsertest.Look{browsertest.Light, browsertest.Dark} {
		t.Run(string(look), func(t *testing.T) {
			t.Parallel()
			b := browsertest.Browse(t, "UTC", look)
			audit := func() {
				t.Helper()
				b.Wait(drawn)
				b.Audit(fmt.Sprintf(`matchMedia("(prefers-color-scheme: %s)").matches ? [] : ["it has the other look"]`, look))
			}
			b.Open(v.Link("/projects/empty"))
			audit()
			b.Open(a.URL + "/projects/site/audience?view=page&is.country=KR")
			b.Click("#range summary")
			audit()
			for _, page := range dashboard.Pages() {
				b.Open(strings.TrimSuffix(a.URL+"/projects/site/"+page.Path, "/"))
				if audit(); page.Subject != "" {
					b.Click(".ledger a.name")
					b.Wait(`document.querySelector(".crumb")`)
					audit()
				}
			}
		})
	}
}
