package dashboard_test

import (
	"net/url"
	"path"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/turnout-analytics/turnout/internal/community"
	"github.com/turnout-analytics/turnout/internal/dashboard"
)

// Whatever the range, zone, unit and filter, each panel loads as a card, as a full view and as a download.
func TestEveryPanelLoads(t *testing.T) {
	a, p, v := site(t, "2026-11-03T12:00:00Z")
	p.Populate(community.Options{Seed: 1, Events: 6000, Days: 40, End: a.Now()})
	type place struct {
		link  string
		panel dashboard.Panel
	}
	var places []place
	for _, page := range dashboard.Pages() {
		link := path.Join("/projects/site", page.Path) + "?"
		add := func(link string, cards []dashboard.Card) {
			for _, card := range cards {
				for _, panel := range card.Panels() {
					places = append(places, place{link, panel})
				}
			}
		}
		if add(link, page.Cards); page.Subject != "" {
			add(link+"id="+url.QueryEscape(readCSV(t, v, link+"csv=top."+page.Subject)[1][0]), page.Detail)
		}
	}
	check := func(t interface{ Errorf(string, ...any) }, at place, state string) {
		links := []string{"&tab="}
		if at.panel.IsList() {
			links = append(links, "&view=")
		}
		for _, link := range links {
			link = at.link + state + link + at.panel.ID
			if page := v.Page(link); strings.Contains(page, "empty failed") || strings.Contains(page, "NaN") || strings.Contains(page, "∞") {
				t.Errorf("%s: %s", link, words(page))
			}
		}
		v.Page(at.link + state + "&csv=" + at.panel.ID)
	}
	for _, at := range places {
		check(t, at, "")
	}
	rapid.Check(t, func(t *rapid.T) {
		pick := func(choices ...string) string { return rapid.SampledFrom(choices).Draw(t, "choice") }
		at := rapid.SampledFrom(places).Draw(t, "place")
		begin := a.Now().Add(time.Duration(rapid.IntRange(-60, 10).Draw(t, "begin")) * day)
		end := begin.Add(time.Duration(rapid.IntRange(0, 70).Draw(t, "days")) * day)
		check(t, at, pick("&range="+pick(dashboard.Presets...), "&begin="+begin.Format(time.DateOnly)+"&end="+end.Format(time.DateOnly))+
			"&tz="+pick("UTC", "America/Havana", "Asia/Kathmandu")+"&unit="+pick("", "day", "week", "month")+"&lang="+pick("en", "ko")+
			"&metric="+pick(append([]string{""}, at.panel.Metrics...)...)+pick("", "&is.member.plan=free", "&not.member.age=", "&has.member.region=none"))
	})
}
