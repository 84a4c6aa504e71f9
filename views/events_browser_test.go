package views_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/turnout-analytics/turnout/internal/browsertest"
	"github.com/turnout-analytics/turnout/internal/testapp"
)

func TestFromASearchToATimelineAndAFunnel(t *testing.T) {
	t.Parallel()
	a := testapp.New(t)
	a.SetNow(time.Date(2026, 3, 12, 12, 0, 0, 0, time.UTC))
	a.Project("empty", "UTC")
	a.Project("shop", "UTC").Send(
		`{"event_type": "page-view", "timestamp": "2026-03-10T10:00:00Z", "visitor": "a", "url": "/", "country": "KR"}`,
		`{"event_type": "content-play", "timestamp": "2026-03-10T10:01:00Z", "visitor": "a", "content": "c1"}`,
		`{"event_type": "purchase", "timestamp": "2026-03-10T10:02:00Z", "visitor": "a", "user": "ann", "item": "김치 <img src=x> XL"}`,
		`{"event_type": "page-view", "timestamp": "2026-03-11T10:00:00Z", "visitor": "b", "url": "/", "country": "DE"}`,
	)
	v := a.SignIn()
	for _, look := range []browsertest.Look{browsertest.Light, browsertest.Dark} {
		t.Run(string(look), func(t *testing.T) {
			t.Parallel()
			b := browsertest.Browse(t, "UTC", look)
			has := func(n int, selector string) {
				b.Wait(fmt.Sprintf("%s && document.querySelectorAll(%q).length == %d", drawn, selector, n))
			}
			b.Open(v.Link("/projects/empty/events"))
			b.Audit()

			b.Open(a.URL + "/projects/shop/events")
			has(4, ".events time")
			b.Click("#columns summary")
			b.Click("#columns [value='prop.item']")
			b.Audit()
			b.Click("#columns button")
			has(7, ".events thead th")
			b.Type(".words [type=search]", "김치 xl\n")
			has(1, ".events time")
			b.Click(".events a[title=ann]")
			waitFor(b, "h1", "ann")
			has(3, ".events time")
			b.Audit()

			b.Open(a.URL + "/projects/shop/events")
			b.Click(".counts a[href$='view=event_type']")
			has(3, ".ledger tbody tr")
			b.Audit()
			b.Click(".ledger a[title=page-view]")
			has(2, ".events time")

			b.Open(a.URL + "/projects/shop/funnels")
			b.Click("[name=add]")
			has(4, ".funnel li")
			b.Click("[name=drop][value='2']")
			has(3, ".funnel li")
			b.Exec(`document.querySelector("select[name=by]").value = "country"`)
			b.Click(".step:has([value='2'][name=drop]) .value .remove")
			b.Type(".step:has([value='2'][name=drop]) .values input", "purchase\n\n")
			waitFor(b, ".funnel li:last-child", "3. purchase")
			if last := b.Text(".funnel li:last-child b"); last != "1" {
				t.Errorf("%s reached the last step", last)
			}
			has(2, ".parted tbody tr")
			b.Audit()
		})
	}
}
