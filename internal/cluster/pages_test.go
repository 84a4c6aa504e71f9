//go:build cluster

package cluster_test

import (
	"encoding/csv"
	"net/http"
	"net/url"
	"path"
	"strings"
	"testing"

	"github.com/turnout-analytics/turnout/internal/dashboard"
	"github.com/turnout-analytics/turnout/internal/query"
	"github.com/turnout-analytics/turnout/internal/testapp"
)

// downloads gives each page and each of its panels as a table, with and without filters.
func downloads(t *testing.T, v *testapp.Visitor) map[string]string {
	found := map[string]string{}
	add := func(link string, cards []dashboard.Card) {
		if page := v.Page(link); strings.Contains(page, "empty failed") {
			t.Errorf("a panel of %s failed", link)
		}
		for _, card := range cards {
			for _, panel := range card.Panels() {
				for _, state := range []string{"", "&tz=America/Havana&not.member.plan=paid"} {
					found[link+state+"&csv="+panel.ID] = v.Page(link + state + "&csv=" + panel.ID)
				}
			}
		}
	}
	for _, page := range dashboard.Pages() {
		link := path.Join("/projects/site", page.Path) + "?"
		if add(link, page.Cards); page.Subject != "" {
			rows, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(v.Page(link+"csv=top."+page.Subject), "\ufeff"))).ReadAll()
			if err != nil {
				t.Fatal(err)
			}
			add(link+"id="+url.QueryEscape(rows[1][0]), page.Detail)
		}
	}
	return found
}

func TestEveryPageAndMetricIsTheSameOnBothEngines(t *testing.T) {
	s := newSite(t)
	s.p.Furnish()
	s.Publish()
	v := s.SignIn()
	choose := func(engine query.Engine) {
		form := url.Values{"name": {"Site"}, "timezone": {s.p.Timezone}, "dormancy_days": {"9"}, "engine": {string(engine)}}
		if status, _, page := v.Post("/projects/site/settings", form); status != http.StatusSeeOther {
			t.Fatalf("choosing %s: %d %s", engine, status, page)
		}
	}
	choose(query.PostgreSQL)
	pages, answers := downloads(t, v), s.p.Answers()
	if outcomes := s.Reporter.ClickHouse.Outcomes(); outcomes.Answered > 0 {
		t.Fatalf("ClickHouse answered for a project that chose PostgreSQL: %+v", outcomes)
	}

	choose("")
	for link, got := range downloads(t, v) {
		if got != pages[link] {
			t.Errorf("%s:\n got %s\nwant %s", link, got, pages[link])
		}
	}
	if differences := answers.Differences(s.p.Answers()); len(differences) > 0 {
		t.Errorf("the answers differ by %v", differences)
	}
	outcomes := s.Reporter.ClickHouse.Outcomes()
	if t.Logf("%d downloads: %+v", len(pages), outcomes); outcomes.Failed+outcomes.Behind > 0 || outcomes.Answered < 4*outcomes.Unsuited {
		t.Errorf("ClickHouse left too much to PostgreSQL: %+v", outcomes)
	}
}
